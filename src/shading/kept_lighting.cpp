#include "shading/kept_lighting.hpp"

#include "shading/lines.hpp"

namespace tessera {
namespace {

/// Puts a job's own bindings after the shared ones, where its shaders expect them.
gpu::Draw with_shared(gpu::Draw draw, std::vector<gpu::Binding> shared) {
    if (!draw.bindings.empty()) shared.resize(glsl::texel_light_bindings, gpu::Binding(shared.front()));
    draw.bindings.insert(draw.bindings.begin(), shared.begin(), shared.end());
    return draw;
}

}  // namespace

std::vector<KeptLighting::Relit> KeptLighting::update(const FrameContext& context, const GBuffer& gbuffer,
                                                      const Lights& lights, std::vector<Job> jobs) {
    const gpu::ImageSpec& spec = gpu::spec_of(gbuffer.nearness);
    if (context.device().ensure_layers(colors_, {spec.size, format_, spec.layers})) layers_ = {};
    layers_.fit(gbuffer);

    std::vector<gpu::DrawPass> lines;
    std::vector<gpu::DrawPass> lit;
    std::vector<Relit> done;
    for (Job& job : jobs) {
        if (!job.page->contents.empty) add_lines(context, gbuffer, job, lines);
        done.push_back(add_light(context, gbuffer, lights, job, lit));
    }
    context.frame.run(lines);
    context.frame.run(lit);
    return done;
}

/// It also tells the job that its light depends on them.
void KeptLighting::add_lines(const FrameContext& context, const GBuffer& gbuffer, Job& job,
                             std::vector<gpu::DrawPass>& passes) {
    const Page& page = *job.page;
    Layer& layer = layers_[page];
    context.device().ensure(layer.lines, {page.stored_size, gpu::Format::r32ui});
    const LinesPass lines(context.inputs.settings, page.space(), job.line_features);
    const std::vector<Footprint> changing = page.changing(lines.reach());
    for (const Rect& area : layer.lined.update(Fingerprint::of(page.captured, lines), job.area, changing)) {
        const gpu::Draw whole = lines.draw(context.frame, gbuffer.surfaces, gbuffer.nearness);
        gpu::Draw draw = with_shared(job.light, whole.bindings);
        draw.program.fragment = whole.program.fragment;
        draw.program.variant = whole.program.variant;
        passes.push_back({.color = {layer.lines}, .area = area, .draws = {std::move(draw)}});
    }
    job.rest.add(layer.lined.rest());
    job.changing.insert(job.changing.end(), changing.begin(), changing.end());
}

KeptLighting::Relit KeptLighting::add_light(const FrameContext& context, const GBuffer& gbuffer, const Lights& lights,
                                            Job& job, std::vector<gpu::DrawPass>& passes) {
    const Page& page = *job.page;
    Layer& layer = layers_[page];
    Relit relit;
    Shading& shading = relit.shading;
    if (!page.contents.empty) {
        shading = lights.shading(context.inputs, job.anchor, page.viewpoint, page.stored_size, page.shell);
        job.rest.add(shading.rest());
        job.changing.insert(job.changing.end(), shading.changing.begin(), shading.changing.end());
    }
    job.light.program.variant |= shading.variant;
    relit.areas = layer.lit.update(job.rest.add(page.key), job.area, std::move(job.changing));
    for (const Rect& area : relit.areas) {
        gpu::DrawPass& pass = passes.emplace_back(gpu::DrawPass{.color = {colors_, page.layer}, .area = area});
        if (job.background) pass.draws.push_back(*job.background);
        if (page.contents.empty) continue;
        pass.draws.push_back(
            with_shared(job.light, lights.bind(context, shading,
                                               {context.frame.uniforms(page.space()), gpu::sampled(gbuffer.surfaces),
                                                gpu::sampled(gbuffer.nearness), gpu::sampled(layer.lines)})));
    }
    return relit;
}

}  // namespace tessera
