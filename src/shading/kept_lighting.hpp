#pragma once

#include "shading/kept_gbuffer.hpp"
#include "shading/lights.hpp"

namespace tessera {

/// Finds the lines of a G-buffer's pages, and then lights them. Both are kept, and redone only where they are out of
/// date.
class KeptLighting {
public:
    /// What a pipeline adds to that, for one page.
    struct Job {
        const Page* page;
        Rect area;                          // Stored pixels.
        std::uint32_t line_features = ~0U;  // As LinesPass takes them.
        std::size_t anchor = 0;             // Of the lights.
        /// Its fragment shader includes texel_light.glsl, and its bindings follow that file's. Any vertex shader also
        /// narrows the search for lines.
        gpu::Draw light;
        std::optional<gpu::Draw> background{};
        Fingerprint rest;                   // What those two depend on,
        std::vector<Footprint> changing{};  // but for these.
    };

    /// What was done for one job.
    struct Relit {
        Shading shading;
        std::vector<Rect> areas;
    };

    explicit KeptLighting(gpu::Format format) : format_(format) {}

    std::vector<Relit> update(const FrameContext& context, const GBuffer& gbuffer, const Lights& lights,
                              std::vector<Job> jobs);

    /// With the G-buffer's layers.
    [[nodiscard]] const gpu::ImageRef& colors() const { return colors_; }

private:
    struct Layer {
        gpu::ImageRef lines;
        Redraw lined;
        Redraw lit;
    };

    void add_lines(const FrameContext& context, const GBuffer& gbuffer, Job& job, std::vector<gpu::DrawPass>& passes);
    Relit add_light(const FrameContext& context, const GBuffer& gbuffer, const Lights& lights, Job& job,
                    std::vector<gpu::DrawPass>& passes);

    gpu::Format format_;
    gpu::ImageRef colors_;
    PerLayer<Layer> layers_;
};

}  // namespace tessera
