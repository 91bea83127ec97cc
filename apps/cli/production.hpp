#pragma once

#include "model.hpp"

namespace cli {

/// A model made ready to draw as the options ask: its camera, and the animations that play.
class Production : public Model {
public:
    /// With `one_pose`, a framing camera fits the first frame alone.
    Production(const std::string& input, const Options& options, bool one_pose = false);

    [[nodiscard]] const tessera::Scene& scene() const { return loaded.scene; }
    /// What the camera studies.
    [[nodiscard]] tessera::Bounds subject() const;
    [[nodiscard]] double fps() const { return fps_; }
    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] bool isometric() const { return settings.mode == tessera::Settings::Mode::trixel; }
    [[nodiscard]] bool parallel() const { return settings.mode == tessera::Settings::Mode::ortho; }
    [[nodiscard]] const std::vector<tessera::AnimationId>& playing() const { return playing_; }
    /// Of the longest animation that plays.
    [[nodiscard]] tessera::Seconds duration() const { return duration_; }
    /// Every frame up to and including the animation's end; but `to_repeat`, a loop leaves that one out.
    [[nodiscard]] FrameRange whole_animation(bool to_repeat = false) const;
    [[nodiscard]] tessera::Seconds time_of(int frame) const { return tessera::Seconds(frame / fps_); }

    /// Counts the colours of frames from all through the animation, so that a palette derived from them is the same
    /// whichever frames are asked for.
    void count_colors(const tessera::Renderer& renderer, tessera::ColorCensus& census);
    void use_palette(tessera::Palette palette);

    /// Makes a view with the stages that the options name, and first derives its palette if they ask for that.
    tessera::View create_view(const tessera::Renderer& renderer);

    /// Poses the scene, and returns the camera at that time.
    tessera::AnyCamera stage(tessera::Seconds time);
    /// Takes a view through the frames before `frame`, so that it draws that one as a full run would.
    void wind_to(int frame, tessera::View& view);

private:
    [[nodiscard]] tessera::View plain_view(const tessera::Renderer& renderer) const;
    void choose_camera(const Options& options);
    [[nodiscard]] bool insists_on_trixels(const Options& options) const;
    void add_turntable(tessera::Seconds period, bool one_pose);
    void choose_animations(const Options& options);
    void pose(tessera::Seconds time);
    [[nodiscard]] tessera::AnyCamera camera() const;
    void find_subject(int poses);
    template <class AnyFraming>
    AnyFraming take_in_poses(AnyFraming framing, int poses);
    void frame_freely(const Options& options, int poses);
    void frame_isometrically(const Options& options, int poses);

    glm::ivec2 size_;
    double fps_;
    bool loops_ = false;
    tessera::NodeId camera_node_;
    std::optional<double> fixed_zoom_;   // In place of that camera's.
    tessera::AnyCamera framing_camera_;  // Used if there is no node.
    std::vector<tessera::AnimationId> playing_;
    std::vector<tessera::Stage> stages_;
    tessera::Seconds duration_{0};
    std::vector<glm::vec3> subject_;  // Points round it, if it is not all of the scene.
};

}  // namespace cli
