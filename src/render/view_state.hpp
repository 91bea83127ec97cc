#pragma once

#include <map>
#include <optional>

#include "render/renderer_state.hpp"
#include "snapshot/world_scale.hpp"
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
    void add_stage(const Stage& stage, std::string_view before);
    void time_stages(bool timed) { options_.time_stages = timed; }
    void cut();

    /// Moves on to a frame without drawing it.
    FrameInputs follow(const Scene& scene, const AnyCamera& camera, Seconds time);
    /// Records the frame's stages. The output is `target` if there is one, otherwise an image of the view's.
    /// `surfaces`, if it has an attachment, is filled as enlarge_surfaces does.
    struct Drawn {
        gpu::ImageRef output;
        glm::dmat4 clip_from_world{1};  // Only with `surfaces`.
    };
    Drawn draw(gpu::Frame& frame, const FrameInputs& inputs, const gpu::ImageRef& target = nullptr,
               gpu::DrawPass surfaces = {});
    std::vector<StageReport> report();
    std::optional<Pick> pick(glm::ivec2 pixel);

    Overlay overlay;

private:
    struct Mode {
        explicit Mode(std::unique_ptr<Pipeline> own) : pipeline(std::move(own)), stages(*pipeline) {}

        std::unique_ptr<Pipeline> pipeline;
        StageList stages;
    };

    /// They are good until the renderer next looks at the scene.
    FrameInputs take_inputs(const SceneData& scene, const AnyCamera& camera, Seconds time);

    std::shared_ptr<RendererState> renderer_;
    ViewOptions options_;
    std::map<Settings::Mode, Mode> modes_;
    WorldScale world_scale_;
    struct Followed {
        std::weak_ptr<const SceneData> scene;
        AnyCamera camera;
        Seconds time;
        float metre;
    };
    std::optional<Followed> last_;
    gpu::ImageRef spare_ids_;
    std::vector<StageReport> report_;
    std::shared_ptr<const gpu::Receipt> last_frame_;
};

}  // namespace tessera
