// From any input to the pictures that its author meant. The `tessera` program is built on this.
#pragma once

#include <optional>
#include <set>

#include "tessera/load.hpp"
#include "tessera/palette.hpp"
#include "tessera/renderer.hpp"

namespace tessera {

/// Each stands for the program's option of the same name. Names of files are UTF-8.
struct JobOptions {
    enum class Purpose {
        still,  ///< A camera that has to be found frames the first pose. A trixel picture takes its model's size.
        clip,   ///< Likewise, but the camera takes in the whole animation.
        live,   ///< Likewise, at a fixed size, as in a window.
        sheet,  ///< The look is fitted to sprites.
    };

    Purpose purpose = Purpose::still;
    std::optional<glm::ivec2> size;
    std::optional<std::string> look;     ///< A file or a built-in name.
    std::vector<std::string> settings;   ///< As KEY=VALUE.
    std::optional<std::string> palette;  ///< A file, a built-in name or a number of colours.
    std::vector<ColorSwap> swaps;
    std::vector<std::string> stage_files;
    std::optional<std::string> camera;
    std::optional<float> yaw;    ///< Degrees.
    std::optional<float> pitch;  ///< Degrees.
    bool frame_all = false;
    std::optional<double> zoom;
    std::optional<int> voxels;  ///< Along the longest side.
    std::vector<std::string> animations;
    std::vector<std::string> clip_files;
    std::optional<double> fps;
    std::optional<double> turntable;  ///< Seconds a turn.
    std::vector<std::string> hidden;  ///< Patterns of nodes' names.
    LoadOptions loading{};
};

/// Settings, and which of them the options, the look or the scene named.
struct ChosenSettings {
    Settings settings;
    std::set<std::string> named;
};

/// Takes the look, then what the scene asks for, and then the options' own settings.
Result<ChosenSettings> choose_settings(const JobOptions& options, const LoadedScene* scene = nullptr);

/// The number that `palette` gives, if it is one.
Result<std::optional<int>> colors_to_derive(const JobOptions& options);

/// In a pattern, `*` stands for any text.
bool matches_pattern(std::string_view pattern, std::string_view name);
std::vector<NodeId> nodes_matching(const Scene& scene, std::string_view pattern);

/// An input with the options' clips, colours and settings, and without the nodes that they hide.
struct Model : ChosenSettings {
    /// One that has nothing to draw is an error.
    static Result<Model> load(const std::filesystem::path& input, const JobOptions& options = {});
    /// For a scene that has already been read from `input`.
    static Result<Model> prepare(const std::filesystem::path& input, LoadedScene loaded,
                                 const JobOptions& options = {});

    /// Scales it for trixel mode. Voxels and shapes have a size of their own, but meshes alone may be in any units.
    Result<> scale_to_voxels(const JobOptions& options);

    std::string input;
    LoadedScene loaded;
    std::optional<int> colors_to_derive;
};

/// From `first` up to, but not including, `end`.
struct FrameRange {
    int first = 0;
    int end = 1;
};

/// A model that is ready to draw: with its camera, the animations that play, and the mode that suits it.
class RenderJob : public Model {
public:
    static Result<RenderJob> load(const std::filesystem::path& input, const JobOptions& options = {});
    static Result<RenderJob> create(Model model, const JobOptions& options = {});

    /// Draws it at a time of its animation, with a renderer and a view of its own, which the first call makes.
    Result<Image> render(Seconds time = {});

    // The rest is for drawing it in a view of yours.

    /// With the job's size, settings and stages. It first derives a palette, if the options ask for one.
    Result<View> create_view(const Renderer& renderer);
    /// Poses the scene, and returns the camera at that time.
    Result<AnyCamera> pose(Seconds time);
    /// Takes a view through the frames before `frame`, so that it draws that one as a full run would.
    Result<> wind_to(int frame, View& view);

    /// Counts the colours of frames from all through the animation, so that a palette derived from them is the same
    /// whichever frames are asked for.
    Result<> count_colors(const Renderer& renderer, ColorCensus& census);
    Result<> use_palette(Palette palette);

    [[nodiscard]] const Scene& scene() const { return loaded.scene; }
    /// What the camera studies.
    [[nodiscard]] Bounds subject() const;
    [[nodiscard]] double fps() const { return fps_; }
    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] bool isometric() const { return settings.mode == Settings::Mode::trixel; }
    [[nodiscard]] bool parallel() const { return settings.mode == Settings::Mode::ortho; }
    [[nodiscard]] const std::vector<AnimationId>& playing() const { return playing_; }
    /// Of the longest animation that plays.
    [[nodiscard]] Seconds duration() const { return duration_; }
    /// Every frame up to and including the animation's end. With `to_repeat`, a loop leaves that last one out.
    [[nodiscard]] Result<FrameRange> whole_animation(bool to_repeat = false) const;
    [[nodiscard]] Seconds time_of(int frame) const { return Seconds(frame / fps_); }

private:
    friend class JobSetUp;
    explicit RenderJob(Model model) : Model(std::move(model)) {}

    [[nodiscard]] View plain_view(const Renderer& renderer) const;
    [[nodiscard]] AnyCamera camera() const;

    glm::ivec2 size_{0};
    double fps_ = 30;
    bool loops_ = false;
    NodeId camera_node_;
    std::optional<double> fixed_zoom_;  // In place of that camera's.
    AnyCamera framing_camera_;          // Used if there is no node.
    std::vector<AnimationId> playing_;
    std::vector<Stage> stages_;
    Seconds duration_{0};
    std::vector<glm::vec3> subject_;  // Points round it, if it is not all of the scene.
    std::optional<View> own_view_;
};

}  // namespace tessera
