#pragma once

#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "tessera/iso.hpp"
#include "tessera/overlay.hpp"
#include "tessera/scene.hpp"
#include "tessera/settings.hpp"

namespace tessera {

/// Trixel mode takes an IsoCamera, and the others a Camera.
using AnyCamera = std::variant<Camera, IsoCamera>;

/// One step of a view's frame: built in, when only `name` is given, or a shader of your own.
struct Stage {
    std::string name;
    /// A whole fragment shader, run once for each pixel of the internal picture. It writes location 0, and may have
    /// one block, `uniform Frame { vec2 size; float time; }`, in pixels and seconds, at a binding after its images.
    std::string glsl;
    /// Images bound as `sampler2D` from binding 0: "picture", "depth", "normal", or what an earlier stage wrote.
    /// If none is given, each sampler reads the image of its own name.
    std::vector<std::string> reads;
    std::string writes = "picture";  ///< The RGBA8 image that the shader makes or replaces.

    bool operator==(const Stage&) const = default;
};

/// A stage from a UTF-8 file of GLSL, named after it.
Result<Stage> load_stage(const std::filesystem::path& path);

/// What one stage did in the last frame.
struct StageReport {
    std::string name;
    int passes = 0;           ///< Faces, maps or pictures drawn; 0 where everything was kept.
    double milliseconds = 0;  ///< On the device. Needs ViewOptions::time_stages.
    std::size_t uploaded_bytes = 0;
};

/// What a pixel shows.
struct Pick {
    NodeId node;
    std::uint64_t entity = 0;            ///< The node's.
    std::optional<std::uint32_t> voxel;  ///< In trixel mode, its number in the node's model.
    glm::ivec3 face{0};                  ///< The outward normal, in voxel space.
    glm::dvec3 point{0};                 ///< On that face, in voxel space, within a trixel of the pixel.
    glm::dvec3 position{0};              ///< The same point in world space.
    glm::vec3 normal{0};                 ///< In world space. Outside trixel mode, `face` is the axis nearest to it.
};

/// A frame with what lies behind its colours. Glass, text and an outline round a shape have no surface. In splat mode
/// the surfaces are the scene's true ones, whose edges may lie a texel from the picture's.
struct Picture {
    struct Surface {
        std::uint32_t id = 0;  ///< Its node's `index` plus one; 0 where there is nothing.
        float depth = 0;       ///< As `clip_from_world` gives it: from 0 to 1, and greater is nearer.
        glm::vec3 normal{0};   ///< In world space.
    };

    Image image;
    std::vector<Surface> surfaces;  ///< One for each pixel.
    glm::dmat4 clip_from_world{1};  ///< To Vulkan's clip space, with Y down.

    [[nodiscard]] const Surface& surface(int x, int y) const {
        return surfaces[static_cast<std::size_t>(y) * image.size.x + x];
    }
    /// In world space, of a pixel that has a surface.
    [[nodiscard]] glm::dvec3 position(int x, int y) const;
};

struct ViewOptions {
    glm::ivec2 size{1280, 720};  ///< Output pixels.
    Settings settings;
    bool time_stages = false;  ///< Stops stages from overlapping on the device.
};

/// Waits for a frame that the device is drawing and returns it. It may outlive its view.
using PendingImage = std::function<Result<Image>()>;
using PendingPicture = std::function<Result<Picture>()>;

class ViewState;

/// One camera's running picture. It keeps probes and shadow maps between frames and redraws only what changed.
/// Give it frames in order of time; a step back in time counts as a cut.
/// It belongs to the thread that is using its renderer, and holds on to no scene.
class View {
public:
    explicit View(std::unique_ptr<ViewState> state);  ///< Use Renderer::create_view.
    View(View&& other) noexcept;
    View& operator=(View&& other) noexcept;
    ~View();

    /// Draws a frame and waits for it.
    Result<Image> render(const Scene& scene, const AnyCamera& camera, Seconds time = {});
    /// Draws a frame without waiting, so that the next one can start. The scene may change at once.
    Result<PendingImage> start_render(const Scene& scene, const AnyCamera& camera, Seconds time = {});
    Result<PendingPicture> start_render_with_depth(const Scene& scene, const AnyCamera& camera, Seconds time = {});
    /// Follows the camera through a frame without drawing it. Later frames come out as if it had been drawn.
    Result<> skip(const Scene& scene, const AnyCamera& camera, Seconds time);
    /// Forgets the camera's past, so that the next frame does not fade from it.
    void cut();

    /// Marks to draw over the next frame. They are then cleared.
    Overlay& overlay();
    /// What is at an output pixel. It waits for the device. Trixel mode answers from the last frame, even if the scene
    /// has changed since; the others look at that frame's scene as it is now, through that frame's camera.
    [[nodiscard]] Result<std::optional<Pick>> pick(glm::ivec2 pixel) const;

    Result<> resize(glm::ivec2 size);
    [[nodiscard]] glm::ivec2 size() const;
    /// The size of the picture before it is enlarged.
    [[nodiscard]] glm::ivec2 internal_size() const;

    Result<> set_settings(const Settings& settings);
    [[nodiscard]] const Settings& settings() const;

    /// The current mode's stages, in order.
    [[nodiscard]] std::vector<Stage> stages() const;
    /// Replaces them. A stage whose input no earlier stage writes is an error that names the input.
    Result<> set_stages(const std::vector<Stage>& stages);
    /// Puts a stage before another, in every mode where it fits. It takes the place of any stage of its name.
    /// On an error in the current mode, such as a line of its shader, nothing changes.
    Result<> add_stage(const Stage& stage, std::string_view before = "palette");
    /// As ViewOptions::time_stages.
    void time_stages(bool timed);
    /// Waits for the last frame.
    [[nodiscard]] Result<std::vector<StageReport>> report() const;

    /// For the library's own use.
    [[nodiscard]] ViewState& state() const { return *state_; }

private:
    std::unique_ptr<ViewState> state_;
};

}  // namespace tessera
