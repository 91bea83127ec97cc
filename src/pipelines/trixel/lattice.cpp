#include "pipelines/trixel/lattice.hpp"

namespace tessera {
namespace {

using Subdivision = Settings::Trixel::Subdivision;

constexpr int most_divisions = 16;

int collapse_bits_at(double zoom) { return std::max(0, -std::ilogb(zoom)); }

bool lies_between_grid_points(const PlacedNode& node, const Lattice& lattice) {
    const auto is_off = [&](int joint) { return !lattice.on_grid(node.voxel_matrix(joint)[3]); };
    if (!node.model) return node.canvas && is_off(-1);
    const VoxelModel::Summary& model = node.model->summary();
    return model.loose > 0 || is_off(-1) ||
           std::ranges::any_of(model.bounds, [&](const auto& entry) { return is_off(entry.first); });
}

}  // namespace

Lattice choose_lattice(const FrameInputs& inputs) {
    const Settings::Trixel& settings = inputs.settings.trixel;
    Lattice lattice{.collapse_bits = collapse_bits_at(inputs.iso.zoom),
                    .level = std::min(level_of_detail(inputs.iso.zoom) + settings.coarsen, 4)};
    const auto zoom = static_cast<int>(inputs.iso.zoom);
    if (settings.subdivision != Subdivision::none && zoom >= 1) {
        // At twice the zoom a step is one pixel wide.
        lattice.divisions = std::min(
            {settings.divisions * (settings.subdivision == Subdivision::full ? zoom : 1), 2 * zoom, most_divisions});
    }

    bool subdivided = false;
    bool odd_offset = false;
    for (const auto& [stamp, node] : inputs.scene.placed.nodes) {
        subdivided = subdivided || node.shape || (lattice.divisions > 1 && lies_between_grid_points(node, lattice));
        odd_offset = odd_offset || (node.canvas && ((node.canvas->offset.x + node.canvas->offset.y) & 1) != 0);
    }
    if (!subdivided) lattice.divisions = 1;
    // Copied across an odd offset, each triangle would land on one that points the other way. With cells half the size,
    // every offset is even.
    lattice.block = lattice.divisions * (odd_offset && lattice.divisions % 2 == 1 ? 2 : 1);
    const int finest = settings.subdivision == Subdivision::full ? lattice.block / lattice.divisions : lattice.block;
    lattice.shape_block = finest << (lattice.level - level_of_detail(inputs.iso.zoom));
    return lattice;
}

PicturePlace place_picture(const FrameInputs& inputs) {
    const double cube = std::ldexp(1, collapse_bits_at(inputs.iso.zoom));
    const double scale = inputs.settings.trixel.scale;
    const glm::dvec3 origin = glm::floor(inputs.iso.turned(inputs.iso.target) / cube) * cube;
    const glm::dvec2 center = inputs.iso.pixels_for(inputs.iso.target - inputs.iso.unturned(origin)) * scale;
    // Framing often centres on half a pixel, which must round the same way wherever the scene is.
    const glm::dvec2 pan = glm::floor(center + 0.501) - glm::dvec2(inputs.output_size / 2);
    const glm::dvec2 corner = glm::floor(pan / scale);
    return {origin, corner, pan - corner * scale};
}

}  // namespace tessera
