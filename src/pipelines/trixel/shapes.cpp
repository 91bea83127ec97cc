#include "pipelines/trixel/shape.frag.hpp"
#include "pipelines/trixel/shape.vert.hpp"
#include "pipelines/trixel/stages.hpp"
#include "shading/shape_field.hpp"

namespace tessera::trixel {
namespace {

using Type = gpu::Attribute::Type;

constexpr std::array<gpu::Attribute, 10> attributes{{{Type::vec4, 0},
                                                     {Type::vec4, 16},
                                                     {Type::vec4, 32},
                                                     {Type::vec4, 48},
                                                     {Type::vec4, 64},
                                                     {Type::vec4, 80},
                                                     {Type::vec4, 96},
                                                     {Type::vec4, 112},
                                                     {Type::unorm8x4, offsetof(ShapeInstance, color)},
                                                     {Type::uvec2, offsetof(ShapeInstance, source)}}};
constexpr std::array<gpu::Stream, 1> streams{{{sizeof(ShapeInstance), attributes, true}}};

constexpr const char* shape_source =
#include "pipelines/trixel/shape.frag.text"
    ;

/// Neighbours with the same program share a draw; the order stays, because it settles ties.
void append(gpu::DrawPass& pass, const gpu::Draw& draw) {
    gpu::Draw* last = pass.draws.empty() ? nullptr : &pass.draws.back();
    if (last && last->program.fragment.id == draw.program.fragment.id &&
        last->program.variant == draw.program.variant &&
        last->runs[0].first_instance + last->runs[0].instances == draw.runs[0].first_instance) {
        ++last->runs[0].instances;
    } else {
        pass.draws.push_back(draw);
    }
}

}  // namespace

gpu::Shader DrawShapes::shader_for(const PlacedNode& node) {
    const Shape& shape = *node.shape;
    if (shape.kind != Shape::Kind::custom) return shaders::shape_frag;
    auto& compiled = drawn_[shape.glsl];
    if (!compiled && kept_.contains(shape.glsl)) compiled = kept_.at(shape.glsl);
    if (!compiled) {
        compiled =
            within(fmt::format("node \"{}\"", node.name), [&] { return compile_with_shape(shape_source, shape.glsl); });
    }
    return compiled->shader();
}

void DrawShapes::operator()(const FrameContext& context, CanvasLayers& layers) {
    gpu::Frame& frame = context.frame;
    drawn_.clear();
    std::vector<gpu::DrawPass> solids;
    std::vector<gpu::DrawPass> tints;
    for (const Drawing& drawing : layers.canvases.drawings()) {
        if (drawing.plan->shapes.empty()) continue;
        std::vector<ShapeInstance> instances;
        for (const PlacedShape& shape : drawing.plan->shapes) {
            instances.push_back(shape.instance);
            instances.back().source = drawing.images->voxel_ids() + static_cast<std::uint32_t>(instances.size() - 1);
        }
        gpu::Draw draw{.bindings = {frame.uniforms(drawing.params.canvas).used_by(gpu::Binding::Users::both)},
                       .vertices = {frame.stream(std::as_bytes(std::span(instances)))}};
        gpu::DrawPass& solid = solids.emplace_back(drawing.pass());
        gpu::DrawPass tint = solid;
        for (std::uint32_t index = 0; const PlacedShape& placed : drawing.plan->shapes) {
            const Shape& shape = *placed.node->shape;
            draw.program = {shaders::shape_vert, shader_for(*placed.node), static_cast<std::uint32_t>(shape.kind),
                            streams};
            draw.runs = {{.count = 6, .first_instance = index++}};
            append(solid, draw);
            if (!shape.xray) continue;
            draw.program.variant |= glsl::shape_xray_pass;
            draw.program.blend = draw.program.behind = true;
            append(tint, draw);
        }
        if (!tint.draws.empty()) tints.push_back(std::move(tint));
    }
    frame.run(solids);
    frame.run(tints);
    if (!std::ranges::all_of(drawn_, [&](const auto& entry) { return kept_.contains(entry.first); })) kept_ = drawn_;
}

}  // namespace tessera::trixel
