#include "splat/probe_set.hpp"

#include "scene/queries.hpp"
#include "splat/face_coverage.hpp"
#include "support/slots.hpp"

namespace tessera {
namespace {

constexpr std::size_t least_slots = 3;  // Eye, grid and previous: room for a fade is there from the start.
constexpr int quad_reach = 2;           // The most texels that a quad covers beyond its own.

Rect whole_face(const Face& face) { return {{0, 0}, glm::ivec2(static_cast<int>(face.params.size))}; }

Rect padded(const Face& face, int border) {
    const Rect texels = face.needed.grown(border).clipped(whole_face(face));
    const Rect tiles = tiles_of(texels);
    return face.probe.splatted
               ? Rect{tiles.min * glsl::tile_size, tiles.max * glsl::tile_size}.clipped(whole_face(face))
               : texels;
}

/// Nothing that the camera sees is less deep than this. Starting the frustum there spares the faces behind it.
float nearest_depth(const Shot& shot) {
    const float distance = clearance(shot.scene.parts(), Frustum(shot.viewpoint()), shot.camera.position);
    const float depth = distance / glm::length(glm::vec3(shot.slopes(), 1));
    return std::clamp(depth, shot.near_clip(), std::max(shot.near_clip(), shot.settings.probe.far_clip * shot.metre));
}

Rect visible_texels(const Face& face, const Shot& shot, float start) {
    ViewVolume volume{.apex = face.locate(shot.camera), .start = start};
    const std::array<glm::vec2, 4> corners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
    for (std::size_t index = 0; index < corners.size(); ++index) {
        volume.edges[index] = shot.camera_axes() * glm::vec3(corners[index] * shot.slopes(), 1) * face.axes;
    }
    return face_coverage(volume, static_cast<int>(face.params.size));
}

/// Keeps the layer's region if it is still good and large enough. A region that is likely to last gets a margin,
/// so that a turning camera does not redraw it each frame.
void choose_region(const Face& face, const Shot& shot) {
    Layer& layer = *face.layer;
    const bool moved = layer.viewpoint.update(Fingerprint::of(face.viewpoint, face.probe.splatted));
    if (moved) {
        layer.region = padded(face, face.probe.stable ? glsl::tile_size : 0);
    } else if (layer.contents != contents(shot.scene.parts(), face.frustum())) {
        layer.region = face.needed;
    } else if (!layer.region.contains(face.needed)) {
        layer.region = layer.region.joined(padded(face, 2 * glsl::tile_size));
    } else {
        return;
    }
    layer.contents = contents(shot.scene.parts(), face.frustum());
}

}  // namespace

void ProbeSet::allocate(gpu::Device& device, int size, std::size_t probes) {
    using gpu::Format;
    const std::size_t slots = std::max({slots_.size(), probes, least_slots});
    const int layers = static_cast<int>(slots) * glsl::face_count;
    const glm::ivec2 stored(size + 2 * glsl::gutter);
    const glm::ivec2 tile_count = tiles_of({{0, 0}, {size, size}}).max;
    if (!device.ensure(gbuffer, {stored, Format::rgba32ui, layers})) return;
    device.ensure(nearness, {stored, Format::depth, layers});
    device.ensure(facets, {stored, Format::rg32ui, layers});
    device.ensure(lit, {stored, Format::rg32ui, layers});
    device.ensure(quads, {tile_count * glsl::tile_size, Format::rgba32ui, layers, gpu::Filled::by_compute});
    device.ensure(tiles, {tile_count, Format::rgba32ui, layers, gpu::Filled::by_compute});
    slots_.assign(slots, {});
    layers_.assign(static_cast<std::size_t>(layers), {});
}

void ProbeSet::plan(gpu::Device& device, const Shot& shot, std::span<const Probe> probes) {
    const Settings::Probe& settings = shot.settings.probe;
    allocate(device, settings.size, probes.size());

    // The eye probe is always somewhere new, so it is known by its role and leaves the other slots alone.
    std::vector<Fingerprint> wanted;
    for (const Probe& probe : probes)
        wanted.push_back(probe.stable ? Fingerprint::of(probe.placement) : Fingerprint::of(0));
    const std::vector<int> slots = assign_slots(slots_, wanted);

    const auto size = static_cast<float>(settings.size);
    const float start = nearest_depth(shot);
    faces_.clear();
    for (std::size_t index = 0; index < probes.size(); ++index) {
        const Probe& probe = probes[index];
        slots_[static_cast<std::size_t>(slots[index])] = wanted[index];
        for (int side = 0; side < glsl::face_count; ++side) {
            const int layer = slots[index] * glsl::face_count + side;
            const glm::mat3 axes = probe.placement.axes * glsl::face_axes(side);
            Face face{.probe = probe,
                      .params = {layer, size, shot.near_clip(), settings.near_clip / settings.far_clip},
                      .axes = axes,
                      .viewpoint = perspective(probe.placement.origin, axes, glm::vec2(1 + 2 * glsl::gutter / size),
                                               shot.near_clip()),
                      .layer = &layers_[static_cast<std::size_t>(layer)]};
            face.needed = probe.inspected == side ? whole_face(face) : visible_texels(face, shot, start);
            if (face.needed.empty()) continue;
            face.needed = padded(face, quad_reach);
            choose_region(face, shot);
            // The eye probe's empty faces still hold the sky.
            if (face.layer->contents != Fingerprint() || !probe.stable || probe.inspected == side)
                faces_.push_back(face);
        }
    }
}

}  // namespace tessera
