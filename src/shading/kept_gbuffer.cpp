#include "shading/kept_gbuffer.hpp"

#include "shading/capture.frag.hpp"

namespace tessera {

void KeptGBuffer::place(gpu::Device& device, glm::ivec2 stored_size, std::span<Page* const> pages) {
    if (images_.nearness && gpu::spec_of(images_.nearness).size != stored_size) *this = {};
    std::vector<Fingerprint> keys;
    for (const Page* page : pages) keys.push_back(page->key);
    for (auto page = pages.begin(); const int layer : pool_.assign(keys)) (*page++)->layer = layer;

    // Growing copies the images, and holds both the old and the new for a moment, so it is done in steps.
    constexpr int step = 6;
    int layers = std::max(pool_.size(), 1);  // Shaders need an image to bind.
    if (const auto held = static_cast<int>(layers_.size()); held > 0)
        layers = layers > held ? (layers + step - 1) / step * step : held;
    device.ensure_layers(images_.surfaces, {stored_size, gpu::Format::rgba32ui, layers});
    device.ensure_layers(images_.nearness, {stored_size, gpu::Format::depth, layers});
    layers_.resize(layers);
}

GBuffer KeptGBuffer::capture(const FrameContext& context, std::span<Page* const> pages) {
    std::vector<KeptDrawing::Job> jobs;
    for (Page* page : pages) {
        Layer& layer = layers_[page->layer];
        if (layer.key.update(page->key)) layer.kept = {};
        // It grows as the camera turns or pans, and each stage then draws only the new strips.
        page->kept = layer.kept = layer.kept.joined(page->needed);
        page->captured = Fingerprint::of(page->key, page->contents.generation, page->sky_nearness, page->detail,
                                         context.inputs.material_settings());
        jobs.push_back({&layer.drawing,
                        page->captured,
                        &page->contents,
                        {.viewpoint = page->viewpoint,
                         .frustum = Frustum(page->viewpoint),
                         .fragment = shaders::capture_frag,
                         .detail = page->detail,
                         .shell = page->shell,
                         .pixels = context.inputs.parallel ? page->stored_size : glm::ivec2(0)},
                        {.color = {images_.surfaces, page->layer, glm::vec4(0)},
                         .depth = {images_.nearness, page->layer, glm::vec4(page->sky_nearness)},
                         .area = page->kept.grown(glsl::gutter)}});
    }
    KeptDrawing::update(context, jobs);
    return images_;
}

}  // namespace tessera
