#include "shading/occlusion.hpp"

#include "shading/farthest.frag.hpp"
#include "shading/occlusion.comp.hpp"
#include "shading/occlusion.shared.h"

namespace tessera {
namespace {

// A round of culling costs about as much as drawing this many triangles.
constexpr std::size_t triangles_per_round = 8000;

/// The distances at which one round ends and the next begins. Near clusters go first, because they close the gaps
/// through which far ones would seem to show.
std::vector<float> choose_rounds(std::span<const ClusterDraw> clusters) {
    std::vector<float> distances;
    for (const ClusterDraw& cluster : clusters)
        distances.push_back(distance_to({cluster.least, cluster.greatest}, glm::vec3(0)));
    std::vector<float> limits{0};
    for (std::size_t drawn = 3 * triangles_per_round * 3 / cluster_indices; 2 * drawn < distances.size(); drawn *= 6) {
        const auto limit = distances.begin() + static_cast<std::ptrdiff_t>(drawn);
        std::ranges::nth_element(distances, limit);
        limits.push_back(*limit);
    }
    limits.push_back(std::numeric_limits<float>::max());
    return limits;
}

}  // namespace

void Occlusion::draw(gpu::Frame& frame, AssetCache& assets, const Shot& shot, const MeshPass& meshes,
                     gpu::DrawPass target) {
    std::vector<ClusterDraw> clusters;
    target.draws = mesh_draws(frame, assets, shot, meshes, &clusters);
    std::size_t indices = 0;
    for (const ClusterDraw& cluster : clusters) indices += cluster.run.y;
    const auto too_large = [](const gpu::Draw& draw) {
        return std::max({draw.vertices[1].size, draw.indices.size,
                         draw.runs.size() * cluster_indices * sizeof(std::uint32_t)}) > gpu::most_storage;
    };
    if (indices / 3 < triangles_per_round || std::ranges::any_of(target.draws, too_large)) {
        if (!clusters.empty()) frame.run(target);
        return;
    }

    const glm::ivec2 pixels = gpu::spec_of(target.depth.image).size;
    frame.device().ensure(farthest_,
                          {(pixels + glsl::occlusion_square - 1) / glsl::occlusion_square, gpu::Format::r32ui});
    for (auto cluster = clusters.begin(); const gpu::Draw& draw : target.draws) {
        // Where its triangles go among those that are kept.
        for (std::size_t run = 0; run < draw.runs.size(); ++run)
            (cluster++)->run.w = static_cast<std::uint32_t>(run * cluster_indices / 3);
    }
    const gpu::Binding table = gpu::texels(frame.stream(std::as_bytes(std::span(clusters))));

    std::vector<gpu::ComputePass> culling;
    std::vector<glsl::OcclusionParams> params;
    for (std::uint32_t first = 0; gpu::Draw & draw : target.draws) {
        const auto count = static_cast<std::uint32_t>(draw.runs.size());
        const float back_winding = draw.front == gpu::Front::anticlockwise ? 1 : -1;
        params.push_back({meshes.viewpoint.clip_from_relative,
                          pixels,
                          {},
                          std::exchange(first, first + count),
                          count,
                          sizeof(Vertex) / sizeof(float),
                          draw.cull_backs ? back_winding : 0});
        const gpu::Slice all = std::exchange(
            draw.indices, gpu::whole(frame.device().create_buffer(count * cluster_indices * sizeof(std::uint32_t))));
        draw.indirect = gpu::whole(frame.device().create_buffer(count * gpu::indirect_command_size));
        culling.push_back({shaders::occlusion_comp,
                           {{},
                            table,
                            gpu::sampled(farthest_),
                            gpu::storage(draw.vertices[0]),
                            gpu::storage(draw.vertices[1]),
                            gpu::storage(all),
                            gpu::written(draw.indices),
                            gpu::written(draw.indirect)},
                           {(count + glsl::occlusion_group - 1) / glsl::occlusion_group, 1, 1}});
    }

    const std::vector<float> limits = choose_rounds(clusters);
    for (std::size_t round = 1; round < limits.size(); ++round) {
        frame.run(gpu::DrawPass{.color = {farthest_},
                                .draws = {{.program = {.fragment = shaders::farthest_frag},
                                           .bindings = {gpu::sampled(target.depth.image)}}}});
        for (std::size_t index = 0; index < culling.size(); ++index) {
            params[index].distances = {limits[round - 1], limits[round]};
            culling[index].bindings[0] = frame.uniforms(params[index]);
        }
        frame.run(culling);
        frame.run(target);
    }
}

}  // namespace tessera
