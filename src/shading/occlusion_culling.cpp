#include "shading/occlusion_culling.hpp"

#include "shading/farthest.comp.hpp"
#include "shading/occlusion_culling.comp.hpp"
#include "shading/occlusion_culling.shared.h"

namespace tessera {
namespace {

// Culling has a cost of its own: about that of this many triangles for a round, and for each draw in it.
constexpr std::size_t triangles_per_round = 8000;
constexpr std::size_t triangles_per_draw = 200;
constexpr float least_rounding = 0.01f;  // Pixels.

float distance_of(const ClusterDraw& cluster) { return distance_to({cluster.least, cluster.greatest}, glm::vec3(0)); }

std::size_t triangles_in(std::span<const ClusterDraw> clusters) {
    std::size_t indices = 0;
    for (const ClusterDraw& cluster : clusters) indices += cluster.run.y;
    return indices / 3;
}

/// The distances at which one round ends and the next begins. Near clusters go first, because they close the gaps
/// through which far ones would seem to show.
std::vector<float> choose_rounds(std::span<const ClusterDraw> clusters) {
    std::vector<float> distances;
    std::ranges::transform(clusters, std::back_inserter(distances), distance_of);
    std::vector<float> limits{0};
    for (std::size_t drawn = 5 * triangles_per_round * 3 / cluster_indices; 2 * drawn < distances.size(); drawn *= 6) {
        const auto limit = distances.begin() + static_cast<std::ptrdiff_t>(drawn);
        std::ranges::nth_element(distances, limit);
        limits.push_back(*limit);
    }
    limits.push_back(std::numeric_limits<float>::max());
    return limits;
}

/// One draw's share of one round.
struct Share {
    const gpu::Draw* draw;
    std::vector<ClusterDraw> clusters;
};

/// Turns a share into a draw of only the triangles that `culling` will keep, if that is worth while.
gpu::Draw culled(gpu::Frame& frame, Share share, glsl::CullingParams params, const gpu::ImageRef& farthest,
                 std::vector<gpu::ComputePass>& culling) {
    gpu::Draw draw{share.draw->program, share.draw->bindings,  share.draw->vertices, share.draw->indices, {}, {},
                   share.draw->front,   share.draw->cull_backs};
    const std::size_t kept_size = share.clusters.size() * cluster_indices * sizeof(std::uint32_t);
    // A sprite's corners are not known until it is drawn.
    if (triangles_in(share.clusters) < triangles_per_draw || (draw.program.variant & glsl::mesh_billboard) != 0 ||
        std::max({draw.vertices[1].size, draw.indices.size, kept_size}) > gpu::most_storage) {
        for (const ClusterDraw& cluster : share.clusters)
            draw.runs.push_back({cluster.run.x, cluster.run.y, cluster.run.z});
        return draw;
    }

    params.count = static_cast<std::uint32_t>(share.clusters.size());
    if (draw.cull_backs) params.back_winding = draw.front == gpu::Front::anticlockwise ? 1 : -1;
    const gpu::Slice all = std::exchange(draw.indices, gpu::whole(frame.device().create_buffer(kept_size)));
    draw.indirect = gpu::whole(frame.device().create_buffer(params.count * gpu::indirect_command_size));
    draw.triangles_per_command = params.triangles_per_cluster / 2;
    const std::uint32_t group = frame.device().quirks().uneven_group;
    culling.push_back({shaders::occlusion_culling_comp,
                       {frame.uniforms(params), gpu::table(frame.stream(std::as_bytes(std::span(share.clusters)))),
                        gpu::sampled(farthest), gpu::storage(draw.vertices[0]), gpu::word_table(draw.vertices[1]),
                        gpu::word_table(all), gpu::written(draw.indices), gpu::written(draw.indirect)},
                       {(params.count + group - 1) / group, 1, 1}});
    return draw;
}

}  // namespace

void OcclusionCuller::draw(const FrameContext& context, const MeshPass& meshes, gpu::DrawPass target) {
    gpu::Frame& frame = context.frame;
    std::vector<ClusterDraw> clusters;
    target.draws = mesh_draws(context, meshes, &clusters);
    if (triangles_in(clusters) < triangles_per_round) {
        if (!clusters.empty()) frame.run(target);
        return;
    }

    const std::vector<gpu::Draw> draws = std::move(target.draws);
    const std::vector<float> limits = choose_rounds(clusters);
    std::vector<std::vector<Share>> rounds(limits.size() - 1);
    for (auto cluster = clusters.begin(); const gpu::Draw& draw : draws) {
        for (std::size_t run = 0; run < draw.runs.size(); ++run, ++cluster) {
            const auto later = std::upper_bound(limits.begin() + 1, limits.end() - 1, distance_of(*cluster));
            std::vector<Share>& round = rounds[later - limits.begin() - 1];
            if (round.empty() || round.back().draw != &draw) round.push_back({&draw});
            round.back().clusters.push_back(*cluster);
        }
    }

    const glm::ivec2 pixels = gpu::spec_of(target.depth.image).size;
    const glm::ivec2 squares = (pixels + glsl::culling_square - 1) / glsl::culling_square;
    const int groups = (squares.x + glsl::farthest_group - 1) / glsl::farthest_group;
    frame.device().ensure(farthest_, {.size = {groups * glsl::farthest_group, squares.y},
                                      .format = gpu::Format::r32ui,
                                      .filled = gpu::Filled::by_compute});
    const glsl::CullingParams params{.clip_from_relative = meshes.viewpoint.clip_from_relative,
                                     .pixels = pixels,
                                     .triangles_per_cluster = cluster_indices / 3,
                                     .floats_per_vertex = sizeof(Vertex) / sizeof(float),
                                     .floats_per_instance = sizeof(glsl::Instance) / sizeof(float),
                                     .rounding = least_rounding + frame.device().quirks().vertex_rounding};
    for (std::vector<Share>& round : rounds) {
        frame.run(gpu::ComputePass{shaders::farthest_comp,
                                   {gpu::sampled(target.depth.image), gpu::written(farthest_)},
                                   {groups, squares.y, 1}});
        std::vector<gpu::ComputePass> culling;
        target.draws.clear();
        for (Share& share : round) target.draws.push_back(culled(frame, std::move(share), params, farthest_, culling));
        frame.run(culling);
        frame.run(target);
    }
}

}  // namespace tessera
