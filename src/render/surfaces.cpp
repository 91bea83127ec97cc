#include "render/surfaces.hpp"

#include <cstring>

#include "present/normals.frag.hpp"
#include "present/surfaces.frag.hpp"
#include "shading/directions.shared.h"
#include "shading/relief.shared.h"

namespace tessera {
namespace {

gpu::DrawPass cleared_pass(gpu::Device& device, glm::ivec2 size, gpu::ImageRef& gbuffer, gpu::ImageRef& depths) {
    device.ensure(gbuffer, {size, gpu::Format::rgba32ui});
    device.ensure(depths, {size, gpu::Format::depth});
    return {.color = {.image = gbuffer, .clear = glm::vec4(0)}, .depth = {.image = depths, .clear = glm::vec4(0)}};
}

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

void Surfaces::draw(StageContext& context, Pipeline& pipeline) {
    if (!viewpoint_)
        viewpoint_ =
            pipeline.draw_surfaces(context, cleared_pass(context.frame.device(), context.shot.size, gbuffer_, depths_));
}

void Surfaces::offer(StageContext& context, Pipeline& pipeline, const std::string& name) {
    if ((name != depth_image && name != normal_image) || context.images.contains(name)) return;
    draw(context, pipeline);
    if (name == depth_image) {
        context.images[name] = depths_;
    } else {
        context.frame.run(gpu::DrawPass{
            .color = {context.publish(name, normals_)},
            .draws = {{.program = {.fragment = shaders::normals_frag}, .bindings = {gpu::sampled(gbuffer_)}}}});
    }
}

glm::dmat4 Surfaces::enlarge(StageContext& context, Pipeline& pipeline, gpu::DrawPass pass) {
    draw(context, pipeline);
    const Shot& shot = context.shot;
    const glm::vec2 factor = pipeline.enlargement(shot.output_size, shot.settings).factor;
    const glm::ivec2 overhang = pipeline.overhang(shot);
    if (!pass.color.image) {  // The shader writes ids, wanted or not.
        context.frame.device().ensure(spare_ids_, {shot.output_size, gpu::Format::r32ui});
        pass.color.image = spare_ids_;
    }
    pass.depth.clear = glm::vec4(0);
    pass.draws = {upscaled(context.frame, gbuffer_, factor, overhang)};
    pass.draws[0].program.fragment = shaders::surfaces_frag;
    pass.draws[0].bindings.push_back(gpu::sampled(depths_));
    context.frame.run(pass);

    const glm::dvec2 scale = glm::dvec2(shot.size) * glm::dvec2(factor) / glm::dvec2(shot.output_size);
    const glm::dvec2 shift = scale - 1.0 - 2.0 * glm::dvec2(overhang) / glm::dvec2(shot.output_size);
    return glm::dmat4({scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, 1, 0}, {shift, 0, 1}) *
           clip_from_world(*viewpoint_);
}

std::optional<Pick> pick_surface(gpu::Device& device, AssetCache& assets, const Pipeline& pipeline, const Shot& shot,
                                 glm::ivec2 pixel) {
    if (!Rect{.max = shot.output_size}.contains({pixel, pixel + 1})) return std::nullopt;
    const glm::vec2 factor = pipeline.enlargement(shot.output_size, shot.settings).factor;
    const glm::ivec2 texel =
        glm::min(glm::ivec2((glm::vec2(pixel + pipeline.overhang(shot)) + 0.5f) / factor), shot.size - 1);
    gpu::ImageRef gbuffer;
    gpu::ImageRef depths;
    gpu::DrawPass pass = cleared_pass(device, shot.size, gbuffer, depths);
    pass.area = Rect{texel, texel + 1};

    gpu::Frame frame(device);
    const Viewpoint viewpoint = pipeline.capture_surfaces(frame, assets, shot, pass);
    const std::array buffers{frame.read_back(gbuffer, pass.area), frame.read_back(depths, pass.area)};
    const auto receipt = frame.receipt();
    frame.submit();
    device.wait(*receipt);

    const auto bits = first_in<glm::uvec4>(buffers[0]);
    const auto part = std::ranges::find(shot.parts->list, bits.z & glsl::object_mask,
                                        [](const Part& each) { return object_number(each.node); });
    if (part == shot.parts->list.end()) return std::nullopt;
    const glm::dvec4 point =
        glm::inverse(clip_from_world(viewpoint)) *
        glm::dvec4((glm::dvec2(texel) + 0.5) / glm::dvec2(shot.size) * 2.0 - 1.0, first_in<float>(buffers[1]), 1);
    Pick pick{.node = part->node,
              .entity = shot.scene.nodes.at(part->node).node.entity,
              .position = glm::dvec3(point) / point.w,
              .normal = glsl::unpack_normal(bits.y)};
    pick.point = voxel_from_world(pick.position);
    pick.face = voxel_from_world(glsl::face_axes(glsl::face_towards(pick.normal))[2]);
    return pick;
}

}  // namespace tessera
