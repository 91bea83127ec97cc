#pragma once

#include <tessera/tessera.hpp>

#include "options.hpp"

namespace cli {

/// The look, then what the scene asks for, then the command line.
tessera::Settings choose_settings(const Options& options, const tessera::LoadedScene* scene = nullptr);

/// Prints the file's warnings.
tessera::LoadedScene load(const std::string& input);

/// An input made ready to draw as the options ask: its settings, its camera and the animations that play.
class Production {
public:
    /// Throws if the input has nothing that its mode can draw. With `one_pose`, a framing camera fits the first frame
    /// alone.
    Production(const std::string& input, const Options& options, bool one_pose = false);

    [[nodiscard]] const tessera::Scene& scene() const { return loaded_.scene; }
    [[nodiscard]] const tessera::Settings& settings() const { return settings_; }
    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] bool isometric() const { return settings_.mode == tessera::Settings::Mode::trixel; }
    [[nodiscard]] bool parallel() const { return settings_.mode == tessera::Settings::Mode::ortho; }
    /// Of the longest animation that plays.
    [[nodiscard]] tessera::Seconds duration() const { return duration_; }
    /// Every frame up to and including the animation's end.
    [[nodiscard]] FrameRange whole_animation() const;
    [[nodiscard]] tessera::Seconds time_of(int frame) const { return tessera::Seconds(frame / fps_); }

    /// Makes a view, and first derives its palette if the options ask for that.
    tessera::View create_view(const tessera::Renderer& renderer, bool time_stages = false);

    /// Poses the scene, and returns the camera at that time.
    tessera::AnyCamera stage(tessera::Seconds time);
    /// Takes a view through the frames before `frame`, so that it draws that one as a full run would.
    void wind_to(int frame, tessera::View& view);

private:
    void choose_camera(const Options& options);
    void choose_palette(const std::string& choice);
    void swap_colors(const std::vector<tessera::ColorSwap>& swaps);
    void choose_animations(const Options& options);
    void pose(tessera::Seconds time);
    void check_content() const;
    void scale_to_voxels(const Options& options);
    template <class AnyFraming>
    AnyFraming take_in_poses(AnyFraming framing, int poses);
    void frame_freely(const Options& options, int poses);
    void frame_isometrically(const Options& options, int poses);

    std::string input_;
    tessera::LoadedScene loaded_;
    tessera::Settings settings_;
    glm::ivec2 size_;
    double fps_;
    std::optional<int> colors_to_derive_;
    tessera::NodeId camera_node_;
    tessera::AnyCamera framing_camera_;  // Used if there is no node.
    std::vector<tessera::AnimationId> playing_;
    tessera::Seconds duration_{0};
};

}  // namespace cli
