#include "pipelines/splat/cull.comp.hpp"
#include "pipelines/splat/splat.frag.hpp"
#include "pipelines/splat/splat.vert.hpp"
#include "pipelines/splat/stages.hpp"

namespace tessera::splat {
namespace {

constexpr int cull_group_size = 64;
constexpr std::size_t usual_tile_triangles = 80;  // Over all of the tiles in view, most of which are empty.

gpu::BufferRef upload_quad_indices(gpu::Frame& frame) {
    std::vector<std::uint32_t> indices;
    for (std::uint32_t quad = 0; quad < glsl::tile_size * glsl::tile_size; ++quad) {
        for (const std::uint32_t corner : {0, 1, 2, 2, 1, 3}) indices.push_back(4 * quad + corner);
    }
    return frame.upload(std::as_bytes(std::span(indices)));
}

glsl::SplatParams splat_params(const Face& face, const FrameInputs& inputs) {
    const Settings::Splat& splat = inputs.settings.splat;
    const glm::vec3 offset = face.probe.placement.origin - inputs.camera.position;
    const float step = 2 / face.size();
    const glm::mat4 relative_from_texel(glm::vec4(face.axes[0] * step, 0), glm::vec4(face.axes[1] * step, 0),
                                        glm::vec4(face.axes * glsl::ray_through({0, 0}, face.size()), 0),
                                        glm::vec4(offset, 1) / face.near_clip);
    const float ramp =
        splat.widen_ramp > 0 ? std::min(1.0f, glm::length(offset) / (splat.widen_ramp * face.probe.cell)) : 1;
    const Placement successor = face.probe.successor.value_or(face.probe.placement);
    glm::mat4x3 successor_from_texel(relative_from_texel);
    successor_from_texel[3] = (face.probe.placement.origin - successor.origin) / face.near_clip;

    const glm::vec2 lead = depth_lead(inputs, face.probe);
    return {.face = face.params(),
            .clip_from_texel = inputs.viewpoint().clip_from_relative * relative_from_texel,
            .successor_from_texel = glm::transpose(successor.axes) * successor_from_texel,
            .camera = face.locate(inputs.camera.position),
            .first_tile = tiles_of(face.needed).min,
            .tiles = tiles_of(face.needed).size(),
            .widen = splat.widen * ramp,
            .widen_thin = splat.widen_thin * ramp,
            .overlap = splat.overlap * ramp,
            .grazing = splat.grazing,
            .grazing_limit = splat.grazing_limit,
            .lookup_reach = splat.flat ? 0.0f : 1.0f,
            .tie_break = splat.tie_break,
            .depth_scale = lead.x,
            .depth_bias = face.probe.stable ? lead.y : -eye_bias(inputs),
            .thresholds = face.probe.thresholds};
}

std::uint32_t dither_variant(const Probe& probe, const Settings& settings) {
    if (probe.thresholds == glm::vec2(0, 1)) return 0;
    if (!settings.fade.by_texel) return glsl::splat_dither_by_pixel;
    return probe.successor ? glsl::splat_dither_by_successor : glsl::splat_dither_by_texel;
}

}  // namespace

ScreenTexels Splat::operator()(const FrameContext& context, const CapturedFaces& captured, const FaceQuads& quads) {
    using Users = gpu::Binding::Users;
    gpu::Frame& frame = context.frame;
    frame.device().ensure(screen_.addresses, {context.inputs.size, gpu::Format::r32ui});
    frame.device().ensure(screen_.depth, {context.inputs.size, gpu::Format::depth});
    if (!quad_indices_) quad_indices_ = upload_quad_indices(frame);

    std::vector<gpu::ComputePass> culling;
    gpu::DrawPass pass{.color = {.image = screen_.addresses, .clear = glm::vec4(0)},
                       .depth = {.image = screen_.depth, .clear = glm::vec4(0)}};
    for (const Face& face : captured.faces) {
        if (!face.probe.splatted || face.probe.ahead_of_need) continue;
        glsl::SplatParams params = splat_params(face, context.inputs);
        params.first_slot = quads.layers[face].quads.area.min;
        const gpu::Binding uniforms = frame.uniforms(params);
        const int tiles = params.tiles.x * params.tiles.y;
        const gpu::Slice commands = gpu::whole(frame.device().create_buffer(tiles * gpu::indirect_command_size));
        culling.push_back({shaders::cull_comp,
                           {uniforms, gpu::sampled(quads.layers[face].tiles), gpu::written(commands)},
                           {(tiles + cull_group_size - 1) / cull_group_size, 1, 1}});

        const std::uint32_t variant =
            dither_variant(face.probe, context.inputs.settings) | (params.grazing > 0 ? glsl::splat_grazing : 0);
        pass.draws.push_back({.program = {shaders::splat_vert, shaders::splat_frag, variant},
                              .bindings = {uniforms.used_by(Users::both),
                                           gpu::sampled(quads.layers[face].quads.image).used_by(Users::vertex)},
                              .indices = gpu::whole(quad_indices_),
                              .indirect = commands,
                              .triangles_per_command = usual_tile_triangles});
    }
    frame.run(culling);
    frame.run(pass);
    return screen_;
}

}  // namespace tessera::splat
