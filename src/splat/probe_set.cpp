#include "splat/probe_set.hpp"

#include "scene/queries.hpp"
#include "splat/face_coverage.hpp"
#include "support/slots.hpp"

namespace tessera {
namespace {

constexpr int quad_reach = 2;  // The most texels that a quad covers beyond its own.

Rect whole_face(const Face& face) { return {{0, 0}, glm::ivec2(static_cast<int>(face.params.size))}; }

Rect padded(const Face& face, int border) {
    const Rect texels = face.needed.grown(border).clipped(whole_face(face));
    const Rect tiles = tiles_of(texels);
    return face.probe.splatted
               ? Rect{tiles.min * glsl::tile_size, tiles.max * glsl::tile_size}.clipped(whole_face(face))
               : texels;
}

/// Nothing that the camera sees of a shell is less deep than this. Starting the frustum there spares the faces behind
/// it.
float nearest_depth(const Shot& shot, const Shell& shell, float clear_distance) {
    const float distance =
        std::max(clear_distance, 0.9f * shell.inner - glm::distance(shell.center, shot.camera.position));
    const float depth = distance / glm::length(glm::vec3(shot.slopes(), 1));
    return std::clamp(depth, shot.near_clip(), std::max(shot.near_clip(), shot.settings.probe.far_clip * shot.metre));
}

/// The clip distances are cubes, which must hold the whole shell between them.
glsl::FaceParams first_face(const Shot& shot, const Probe& probe, int slot) {
    const Shell& shell = probe.shell;
    const float near_clip = std::max(shot.near_clip(), 0.5f * shell.inner);
    const float far_clip = std::min(shot.settings.probe.far_clip * shot.metre,
                                    1.5f * (shell.outer + glm::distance(shell.center, shell.outer_center)));
    return {slot * glsl::face_count, static_cast<float>(shot.settings.probe.size), near_clip,
            near_clip / std::max(far_clip, near_clip)};
}

Rect visible_texels(const Face& face, const Shot& shot, float start) {
    // The sky is as if seen from the camera, wherever its probe stands.
    ViewVolume volume{.apex = face.probe.stable ? face.locate(shot.camera.position) : glm::vec3(0), .start = start};
    const std::array<glm::vec2, 4> corners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
    for (std::size_t index = 0; index < corners.size(); ++index) {
        volume.edges[index] = shot.camera_axes() * glm::vec3(corners[index] * shot.slopes(), 1) * face.axes;
    }
    return face_coverage(volume, static_cast<int>(face.params.size));
}

Fingerprint viewpoint_key(const Face& face) {
    return Fingerprint::of(face.viewpoint, face.probe.shell, face.probe.splatted);
}

}  // namespace

void ProbeSet::allocate(gpu::Device& device, const Settings::Probe& settings) {
    using gpu::Format;
    const int slots = 1 + 2 * settings.levels;
    const int layers = slots * glsl::face_count;
    const glm::ivec2 stored(settings.size + 2 * glsl::gutter);
    const glm::ivec2 tile_count = tiles_of({.max = glm::ivec2(settings.size)}).max;
    if (!device.ensure(gbuffer, {stored, Format::rgba32ui, layers})) return;
    device.ensure(nearness, {stored, Format::depth, layers});
    device.ensure(facets, {stored, Format::rg32ui, layers});
    device.ensure(relief, {stored, Format::r32ui, layers});
    device.ensure(lit, {stored, Format::rg32ui, layers});
    device.ensure(quads, {tile_count * glsl::tile_size, Format::rgba32ui, layers, gpu::Filled::by_compute});
    device.ensure(tiles, {tile_count, Format::rgba32ui, layers, gpu::Filled::by_compute});
    slots_.assign(static_cast<std::size_t>(slots), {});
    layers_.assign(static_cast<std::size_t>(layers), {});
}

void ProbeSet::plan(gpu::Device& device, const Shot& shot, std::span<const Probe> probes) {
    allocate(device, shot.settings.probe);
    std::vector<Fingerprint> wanted;
    for (const Probe& probe : probes) wanted.push_back(probe.identity());
    const std::vector<int> slots = assign_slots(slots_, wanted);

    const float clear_distance = clearance(shot.parts->list, Frustum(shot.viewpoint()), shot.camera.position);
    bool worked_ahead = false;
    faces_.clear();
    first_faces_.clear();
    for (std::size_t index = 0; index < probes.size(); ++index) {
        const Probe& probe = probes[index];
        slots_[static_cast<std::size_t>(slots[index])] = wanted[index];
        const float start = nearest_depth(shot, probe.shell, clear_distance);
        first_faces_.push_back(first_face(shot, probe, slots[index]));
        for (int side = 0; side < glsl::face_count; ++side) {
            Face face{
                .probe = probe, .params = first_faces_.back(), .axes = probe.placement.axes * glsl::face_axes(side)};
            face.layer = &layers_[static_cast<std::size_t>(face.params.layer += side)];
            face.viewpoint = perspective(probe.placement.origin, face.axes,
                                         glm::vec2(1 + 2 * glsl::gutter / face.params.size), face.params.near_clip);
            face.needed = probe.inspected == side ? whole_face(face) : visible_texels(face, shot, start);
            if (face.needed.empty()) continue;
            face.needed = padded(face, quad_reach);
            face.contents = contents(shot.parts->list, Frustum(face.viewpoint), probe.shell);
            // The eye probe's empty faces still hold the sky.
            if (face.contents.empty() && probe.stable && probe.inspected != side) continue;
            if (probe.ahead_of_need &&
                (face.layer->viewpoint == viewpoint_key(face) || std::exchange(worked_ahead, true)))
                continue;
            if (face.layer->viewpoint.update(viewpoint_key(face))) face.layer->region = {};
            // A region grows as the camera turns, and the stages then draw only the new strips.
            face.layer->region = face.layer->region.joined(face.needed);
            faces_.push_back(std::move(face));
        }
    }
}

}  // namespace tessera
