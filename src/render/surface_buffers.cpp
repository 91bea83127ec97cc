#include "render/surface_buffers.hpp"

#include <cstring>

#include "present/surfaces.frag.hpp"
#include "shading/directions.shared.h"
#include "shading/lines.shared.h"

namespace tessera {
namespace {

glm::dmat4 clip_from_world(const Viewpoint& viewpoint) {
    return glm::translate(glm::dmat4(viewpoint.clip_from_relative), -glm::dvec3(viewpoint.origin));
}

template <class Value>
Value first_in(const gpu::BufferRef& buffer) {
    Value value;
    std::memcpy(&value, gpu::mapped(buffer).data(), sizeof value);
    return value;
}

}  // namespace

glm::dmat4 enlarge_surfaces(const FrameContext& context, const PictureSurfaces& surfaces, const Placing& placing,
                            gpu::DrawPass pass) {
    const FrameInputs& inputs = context.inputs;
    pass.depth.clear = glm::vec4(0);
    pass.draws = {upscaled(context.frame, surfaces.gbuffer, placing.factor, placing.overhang)};
    pass.draws[0].program.fragment = shaders::surfaces_frag;
    pass.draws[0].bindings.push_back(gpu::sampled(surfaces.depths));
    context.frame.run(pass);

    const glm::dvec2 scale = glm::dvec2(inputs.size) * glm::dvec2(placing.factor) / glm::dvec2(inputs.output_size);
    const glm::dvec2 shift = scale - 1.0 - 2.0 * glm::dvec2(placing.overhang) / glm::dvec2(inputs.output_size);
    return glm::dmat4({scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, 1, 0}, {shift, 0, 1}) *
           clip_from_world(surfaces.viewpoint);
}

std::optional<Pick> pick_surface(gpu::Device& device, AssetCache& assets, const Pipeline& pipeline,
                                 const FrameInputs& inputs, glm::ivec2 pixel) {
    if (!Rect{.max = inputs.output_size}.contains({pixel, pixel + 1})) return std::nullopt;
    const Placing placing = pipeline.placing(inputs);
    const glm::ivec2 texel =
        glm::min(glm::ivec2((glm::vec2(pixel + placing.overhang) + 0.5f) / placing.factor), inputs.size - 1);
    const Viewpoint viewpoint = pipeline.viewpoint(inputs);

    gpu::Frame frame(device);
    const FrameContext context{frame, assets, inputs};
    PictureSurfaces surfaces;
    gpu::DrawPass pass = surfaces.start(context);
    pass.area = Rect{texel, texel + 1};
    capture_surfaces(context, viewpoint, pass);
    const std::array buffers{frame.read_back(surfaces.gbuffer, pass.area), frame.read_back(surfaces.depths, pass.area)};
    frame.submit_and_wait();

    const auto bits = first_in<glm::uvec4>(buffers[0]);
    const Frustum sight(viewpoint, *pass.area, inputs.size);
    const DrawItem* item = nullptr;
    inputs.scene.items.for_each([&](const Bounds& bounds) { return sight.reaches(bounds); },
                                [&](const DrawItem& each) {
                                    if (object_number(each.node) == (bits.z & glsl::object_mask)) item = &each;
                                });
    if (!item) return std::nullopt;
    const glm::dvec4 point =
        glm::inverse(clip_from_world(viewpoint)) *
        glm::dvec4((glm::dvec2(texel) + 0.5) / glm::dvec2(inputs.size) * 2.0 - 1.0, first_in<float>(buffers[1]), 1);
    Pick pick{.node = item->node,
              .entity = item->entity,
              .position = glm::dvec3(point) / point.w,
              .normal = glsl::unpack_normal(bits.y)};
    pick.point = voxel_from_world(pick.position);
    pick.face = voxel_from_world(glsl::face_axes(glsl::face_towards(pick.normal))[2]);
    return pick;
}

}  // namespace tessera
