#include "pipelines/trixel/pick.hpp"

#include <cstring>

namespace tessera::trixel {
namespace {

std::array<std::uint32_t, 2> read_texel(gpu::Device& device, const CanvasImages& images, glm::ivec2 texel) {
    gpu::Frame frame(device);
    const std::array buffers{frame.read_back(images.ids, Rect{texel, texel + 1}),
                             frame.read_back(images.depths, Rect{texel, texel + 1})};
    frame.submit_and_wait();
    std::array<std::uint32_t, 2> words{};
    for (std::size_t index = 0; index < words.size(); ++index)
        std::memcpy(&words[index], gpu::mapped(buffers[index]).data(), sizeof words[index]);
    return words;
}

}  // namespace

std::optional<Pick> pick_trixel(gpu::Device& device, const ShownCanvas& shown, glm::ivec2 pixel) {
    if (!Rect{.max = shown.output_size}.contains({pixel, pixel + 1})) return std::nullopt;
    const FramePlan& plan = shown.layers.plan();
    const CanvasPlan& canvas = shown.layers.main();
    const glm::ivec2 texel =
        glsl::texel_under(triangles_params(plan), glm::vec2((pixel + plan.place.overhang) / shown.scale) + 0.5f);
    const glm::ivec2 trixel = texel + canvas.area.min;
    if (!canvas.drawn.contains({trixel, trixel + 1})) return std::nullopt;

    const auto [id, depth] = read_texel(device, shown.layers.main_images(), texel);
    if (depth == 0) return std::nullopt;
    const auto [owner, voxel] = shown.layers.canvases.identify(id >> glsl::face_bits);
    const int nearness = static_cast<int>(depth >> glsl::rank_bits) - glsl::zero_nearness;
    const glm::dvec3 cells = glm::dvec3(glsl::trixel_ray(trixel) + nearness - trixel.y) / 3.0;
    const glm::dvec3 normal = glm::dmat3(1)[static_cast<int>(id & glsl::axis_mask)];
    const glm::dvec3 face = shown.camera.unturned(normal);
    const glm::dvec3 point = shown.camera.unturned(plan.place.origin + cells / plan.lattice.cells_per_voxel());
    return Pick{owner.node,
                owner.entity,
                owner.mesh ? std::nullopt : voxel,
                face,
                point,
                world_from_voxel(point),
                world_from_voxel(face)};
}

}  // namespace tessera::trixel
