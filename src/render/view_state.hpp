#pragma once

#include <map>
#include <optional>

#include "present/glow.hpp"
#include "present/upscale.hpp"
#include "render/renderer_state.hpp"
#include "scene/world_scale.hpp"
#include "stages/stage_list.hpp"

namespace tessera {

/// A View's workings. Faults are thrown.
class ViewState {
public:
    ViewState(std::shared_ptr<RendererState> renderer, const ViewOptions& options);
    ViewState(const ViewState&) = delete;
    ViewState& operator=(const ViewState&) = delete;

    [[nodiscard]] const std::shared_ptr<RendererState>& renderer() const { return renderer_; }
    [[nodiscard]] const ViewOptions& options() const { return options_; }
    [[nodiscard]] Pipeline& pipeline() const { return *modes_.at(options_.settings.mode).pipeline; }
    [[nodiscard]] Enlargement enlargement() const { return pipeline().enlargement(options_.size, options_.settings); }
    StageList& stages() { return modes_.at(options_.settings.mode).stages; }

    void resize(glm::ivec2 size);
    void set_settings(const Settings& settings);
    void cut();

    /// Moves on to a frame without drawing it.
    Shot follow(const Scene& scene, const AnyCamera& camera, Seconds time);
    /// Records the frame's stages and returns its output: `target` if there is one, otherwise an image of the view's.
    gpu::ImageRef draw(gpu::Frame& frame, const Shot& shot, const gpu::ImageRef& target = nullptr);
    std::vector<StageReport> report();

    Overlay overlay;

private:
    struct Mode {
        std::unique_ptr<Pipeline> pipeline;
        StageList stages;
    };

    void add_mode(Settings::Mode name, std::unique_ptr<Pipeline> pipeline);

    void add_effects(StageContext& context);
    void match_palette(StageContext& context);
    void enlarge(StageContext& context);

    std::shared_ptr<RendererState> renderer_;
    ViewOptions options_;
    std::map<Settings::Mode, Mode> modes_;
    WorldScale world_scale_;
    std::optional<Seconds> last_time_;
    Glow glow_;
    PaletteMatch palette_;
    gpu::ImageRef straightened_;
    gpu::ImageRef glowing_;
    gpu::ImageRef matched_;
    gpu::ImageRef output_;
    std::vector<StageReport> report_;
    std::shared_ptr<const gpu::Receipt> last_frame_;
};

}  // namespace tessera
