#pragma once

#include "model.hpp"

namespace cli {

/// A model made ready to draw as the options ask: its camera, and the animations that play.
class Production : public Model {
public:
    /// With `one_pose`, a framing camera fits the first frame alone.
    Production(const std::string& input, const Options& options, bool one_pose = false);

    [[nodiscard]] const tessera::Scene& scene() const { return loaded.scene; }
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

    /// Makes a view with the stages that the options name, and first derives its palette if they ask for that.
    tessera::View create_view(const tessera::Renderer& renderer);

    /// Poses the scene, and returns the camera at that time.
    tessera::AnyCamera stage(tessera::Seconds time);
    /// Takes a view through the frames before `frame`, so that it draws that one as a full run would.
    void wind_to(int frame, tessera::View& view);

private:
    void choose_camera(const Options& options);
    void add_turntable(tessera::Seconds period, const Options& options);
    void choose_animations(const Options& options);
    void pose(tessera::Seconds time);
    template <class AnyFraming>
    AnyFraming take_in_poses(AnyFraming framing, int poses);
    void frame_freely(const Options& options, int poses);
    void frame_isometrically(const Options& options, int poses);

    glm::ivec2 size_;
    double fps_;
    bool loops_ = false;
    tessera::NodeId camera_node_;
    tessera::AnyCamera framing_camera_;  // Used if there is no node.
    std::vector<tessera::AnimationId> playing_;
    std::vector<tessera::Stage> stages_;
    tessera::Seconds duration_{0};
};

}  // namespace cli
