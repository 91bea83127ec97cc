#include "pipelines/ortho/grid.hpp"

namespace tessera {

PixelGrid::PixelGrid(const FrameInputs& inputs, int scale) {
    const Settings::Ortho& settings = inputs.settings.ortho;
    const double density = settings.density > 0
                               ? settings.density
                               : static_cast<double>(inputs.output_size.y) / scale / inputs.camera.height;
    // At a pitch of 30 degrees, a cube's upright edge is this much longer than a trixel cube's.
    const double squash = settings.trixel_height ? std::sqrt(2.0 / 3) : 1;
    const glm::dmat3 view =
        glm::transpose(glm::dmat3(inputs.camera_axes())) * glm::dmat3(1, 0, 0, 0, squash, 0, 0, 0, 1);
    const Bounds& bounds = inputs.scene.items.bounds;
    const float reach = bounds.radius() > 0 ? round_up_size(1.5f * bounds.radius()) : 1;
    pixel_from_world = glm::dmat3(density, 0, 0, 0, density, 0, 0, 0, -0.5 / reach) * view;
    middle_depth = bounds.empty() ? 0 : (pixel_from_world * glm::dvec3(snapped(bounds.center(), reach / 4))).z;

    const glm::dvec2 center = glm::clamp(pixel_from_world * glm::dvec3(inputs.camera.position), -1e15, 1e15);
    const auto factor = static_cast<double>(scale);
    const glm::dvec2 pan = (settings.smooth_scroll ? glm::round(center * factor) : glm::round(center) * factor) -
                           glm::dvec2(inputs.output_size / 2);
    corner = glm::floor(pan / factor);
    overhang = pan - glm::dvec2(corner) * factor;
}

Viewpoint PixelGrid::viewpoint(glm::i64vec2 first, glm::ivec2 size) const {
    const glm::dvec2 half = glm::dvec2(size) / 2.0;
    return parallel(glm::inverse(pixel_from_world) * glm::dvec3(glm::dvec2(first) + half, middle_depth),
                    pixel_from_world, half, size);
}

glm::vec3 PixelGrid::snap(glm::vec3 pivot) const {
    // Seen from above, the step is level, so that what stands on the ground stays on it.
    const glm::dmat3 world_from_pixel = glm::inverse(pixel_from_world);
    const glm::dvec3 sight = glm::normalize(world_from_pixel[2]);
    const glm::dvec2 place = pixel_from_world * glm::dvec3(pivot);
    const glm::dvec3 step = world_from_pixel * glm::dvec3(glm::round(place) - place, 0);
    constexpr double least_slant = 0.25;  // A sine.
    return std::abs(sight.y) > least_slant ? step - sight * (step.y / sight.y) : step;
}

}  // namespace tessera
