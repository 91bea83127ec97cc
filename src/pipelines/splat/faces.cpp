#include "pipelines/splat/faces.hpp"

#include "pipelines/splat/face_coverage.hpp"

namespace tessera {
namespace {

constexpr int quad_reach = 2;  // The most texels that a quad covers beyond its own.

/// The corners of the camera's picture, as directions that are one unit deep.
std::array<glm::vec3, 4> corner_rays(const FrameInputs& inputs) {
    std::array<glm::vec3, 4> rays{{{-1, -1, 1}, {1, -1, 1}, {1, 1, 1}, {-1, 1, 1}}};
    for (glm::vec3& ray : rays) ray = inputs.camera_axes() * (ray * glm::vec3(inputs.slopes(), 1));
    return rays;
}

/// Up to this depth, the whole frustum is inside the shell's hollow, because its four edges are.
float depth_of_hollow(const FrameInputs& inputs, const Shell& shell) {
    constexpr float overlap = 0.9f;  // Quads reach a little way into the hollow.
    const glm::vec3 to_center = shell.center - inputs.camera.position;
    const float room = overlap * overlap * shell.inner * shell.inner - glm::dot(to_center, to_center);
    if (room <= 0) return 0;
    float depth = std::numeric_limits<float>::infinity();
    for (const glm::vec3 ray : corner_rays(inputs)) {
        const float along = glm::dot(ray, to_center);
        depth = std::min(depth, (along + std::sqrt(along * along + glm::dot(ray, ray) * room)) / glm::dot(ray, ray));
    }
    return depth;
}

/// Nothing that the camera sees of a shell is less deep than this. Starting the frustum there spares the faces behind
/// it.
float nearest_depth(const FrameInputs& inputs, const Shell& shell, float clear_distance) {
    const float depth =
        std::max(clear_distance / glm::length(glm::vec3(inputs.slopes(), 1)), depth_of_hollow(inputs, shell));
    return std::clamp(depth, inputs.near_clip(),
                      std::max(inputs.near_clip(), inputs.settings.probe.far_clip * inputs.metre));
}

// The clip distances are cubes, which must hold the whole shell between them.
constexpr float near_clip_per_radius = 0.5f;
constexpr float far_clip_per_radius = 1.5f;

Face face_of(const FrameInputs& inputs, const Probe& probe, int side) {
    const Shell& shell = probe.shell;
    const float far_clip =
        std::min(inputs.settings.probe.far_clip * inputs.metre,
                 far_clip_per_radius * (shell.outer + glm::distance(shell.center, shell.outer_center)));
    Face face{{.stored_size = glm::ivec2(inputs.settings.probe.size + 2 * glsl::gutter),
               .shell = shell,
               .detail = probe_detail(inputs.settings, probe)},
              probe};
    face.side = side;
    face.axes = probe.placement.axes * glsl::face_axes(side);
    face.near_clip = near_clip_of(inputs, probe);
    face.sky_nearness = face.near_clip / std::max(far_clip, face.near_clip);
    face.viewpoint =
        perspective(probe.placement.origin, face.axes, glm::vec2(1 + 2 * glsl::gutter / face.size()), face.near_clip);
    const float step = 2 / face.size();
    face.relative_from_texel = {glm::vec4(face.axes[0] * step, 0), glm::vec4(face.axes[1] * step, 0),
                                glm::vec4(face.axes * glsl::ray_through(glm::vec2(-glsl::gutter), face.size()), 0),
                                glm::vec4(0, 0, 0, 1 / face.near_clip)};
    face.key = Fingerprint::of(face.viewpoint, shell, probe.splatted, probe.stable);
    return face;
}

Rect visible_texels(const Face& face, const FrameInputs& inputs, float start) {
    // The sky is as if seen from the camera, wherever its probe stands.
    ViewVolume volume{.apex = face.probe.stable ? face.locate(inputs.camera.position) : glm::vec3(0), .start = start};
    std::ranges::transform(corner_rays(inputs), volume.edges.begin(), [&](glm::vec3 ray) { return ray * face.axes; });
    return face_coverage(volume, inputs.settings.probe.size);
}

/// In stored pixels; empty if the camera sees none.
Rect needed_of(const Face& face, const FrameInputs& inputs, float start) {
    const Rect whole = Rect{.max = face.stored_size}.grown(-glsl::gutter);
    if (face.probe.inspected == face.side) return whole;
    const Rect texels = visible_texels(face, inputs, start);
    if (texels.empty()) return {};
    const Rect needed = texels.moved(whole.min).grown(quad_reach).clipped(whole);
    const Rect tiles = tiles_of(needed);
    return face.probe.splatted
               ? Rect{tiles.min * glsl::tile_size, tiles.max * glsl::tile_size}.moved(whole.min).clipped(whole)
               : needed;
}

}  // namespace

float near_clip_of(const FrameInputs& inputs, const Probe& probe) {
    return std::max(inputs.near_clip(), near_clip_per_radius * probe.shell.inner);
}

std::vector<Face> faces_in_sight(const FrameInputs& inputs, const ProbeChoice& choice) {
    const float clear_distance = clearance(inputs.scene.items, Frustum(inputs.viewpoint()), inputs.camera.position);
    std::vector<Face> faces;
    for (std::size_t index = 0; index < choice.probes.size(); ++index) {
        const Probe& probe = choice.probes[index];
        const float start = nearest_depth(inputs, probe.shell, clear_distance);
        for (int side = 0; side < glsl::face_count; ++side) {
            Face face = face_of(inputs, probe, side);
            face.probe_index = index;
            face.needed = needed_of(face, inputs, start);
            if (face.needed.empty()) continue;
            face.contents = contents(inputs.scene.items, Frustum(face.viewpoint), probe.shell);
            // The eye probe's empty faces still hold the sky.
            if (!face.contents.empty || !probe.stable || probe.inspected == side) faces.push_back(std::move(face));
        }
    }
    return faces;
}

}  // namespace tessera
