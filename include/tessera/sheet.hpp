// Sprite sheets. docs/sheets.md explains the choices.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>

#include "tessera/outputs.hpp"
#include "tessera/renderer.hpp"

namespace tessera {

/// A sheet in the same layout as the colours.
enum class Companion { normal, depth, unlit, emission, shadow };
inline constexpr std::array<std::string_view, 5> companion_names{"normal", "depth", "unlit", "emission", "shadow"};

/// How far a model's poses reach from its pivot as the camera sees them, in scene units.
struct SheetExtent {
    float side = 0;
    float up = 0;
    float down = 0;
    float front = 0;
    float back = 0;
    float footprint = 0;  ///< The longer side of the ground that it covers.

    void include(const SheetExtent& other);
};

struct SheetOptions {
    struct Clip {
        AnimationId animation;
        std::optional<bool> loops{};  ///< Otherwise it loops if it ends on its first pose.
    };
    /// Nodes that get a sheet of their own, on which the rest of the model masks them.
    struct Layer {
        std::string name;
        std::vector<NodeId> nodes;
    };

    /// Start from sprite_settings. Trixel mode is kept where it can draw the sheet; otherwise ortho mode draws it.
    Settings settings;
    std::vector<Clip> clips;  ///< With none, the model is drawn as it stands.
    double fps = 12;
    int directions = 0;  ///< From 1 to 32; 0 is 8, or 4 for trixel mode and tiles.
    float yaw = 45;      ///< Degrees, of the first direction, as in FramingOptions.
    float pitch = 30;

    /// Pixels. A side of 0 is as long as it needs; but if nothing else sets the scale, an ortho cell is 64 tall.
    glm::ivec2 cell{0};
    int padding = 0;      ///< Clear pixels inside the cell, on every side.
    float density = 0;    ///< Pixels to a unit; 0 fits the cell.
    double zoom = 0;      ///< In place of `density`, for voxels: as in IsoCamera.
    int tile = 0;         ///< In place of either: the pixels across an isometric tile's diamond, a multiple of 4.
    float tile_side = 0;  ///< That tile's side in units; 0 takes the model's footprint.
    std::optional<glm::vec3> pivot{};     ///< In world space; otherwise the model's ground origin.
    std::optional<SheetExtent> extent{};  ///< Of a whole set of models, which then share a cell, a scale and a pivot.

    bool in_place = false;  ///< Removes root motion.
    std::vector<Layer> layers;
    std::vector<NodeId> bones;  ///< Whose places in each frame are recorded.
    std::set<Companion> companions;
    bool normals_y_down = false;
    int colors = 0;   ///< Above 0, the sheet is reduced to this many of its own.
    Palette palette;  ///< If there is one, it is reduced to this instead, as other sheets may be.

    /// Is told the sprites done and their number, on the calling thread. Returning false cancels the sheet.
    std::function<bool(int, int)> progress;

    /// With no clips, particles, sprites and the script play for this long, as a loop.
    Seconds duration{0};
    /// Is called before each frame is posed, and may edit the model's voxels, as LoadedScene::script does.
    std::function<Result<>(Seconds)> script;
    bool fit_shadow_size = true;            ///< While `shadow.size` is at its default, a small cell gets smaller maps.
    std::optional<SheetExtent> measured{};  ///< From outline_sheet with these options. It spares measuring again.
};

struct Sheet {
    /// One of the pictures that each frame has.
    struct Variant {
        std::string layer;  ///< Empty for the body.
        std::optional<Companion> companion;
    };
    struct Frame {
        int milliseconds = 0;
        glm::ivec2 corner{0};           ///< Of its images, in the cell.
        std::vector<Image> images;      ///< One for each variant, all trimmed alike.
        std::vector<glm::ivec2> bones;  ///< Pixels of the cell.
    };
    /// One clip from one direction.
    struct Tag {
        std::string name;
        bool loops = false;
        std::vector<Frame> frames;
    };

    glm::ivec2 cell{0};
    glm::ivec2 pivot{0};  ///< Pixels from the cell's top left corner.
    float density = 0;    ///< Pixels to a unit.
    int tile = 0;
    Settings::Mode mode = Settings::Mode::ortho;
    std::vector<Variant> variants;
    std::vector<std::string> bones;
    std::vector<Tag> tags;
    SheetExtent extent;
};

/// Suits to small sprites of this model whatever `look` leaves at its default. Apply your own choices afterwards.
Settings sprite_settings(Settings look, const Scene& model);

/// These change nothing that the model shows, but count as uses of it and of the renderer on this thread.
Result<SheetExtent> measure_sheet(const Scene& model, const SheetOptions& options);
/// The sheet that draw_sheet would give, but with no images and no places of bones.
Result<Sheet> outline_sheet(const Scene& model, const SheetOptions& options);
Result<Sheet> draw_sheet(const Renderer& renderer, const Scene& model, const SheetOptions& options);

/// All in pixels.
struct SheetFiles {
    bool packed = false;  ///< Trimmed, with equal frames stored once; otherwise a uniform grid.
    int border = 0;
    int spacing = 0;
    int extrude = 0;  ///< How often each frame's edge is repeated round it.
    int page_side = 8192;
    bool godot = false;                       ///< Also a SpriteFrames .tres.
    bool tiled = false;                       ///< Also a .tsx. It needs the grid.
    bool aseprite = false;                    ///< Also an .aseprite.
    std::vector<std::filesystem::path> keep;  ///< To replace one of these is an error.
};

/// Claims each file that save_sheet may write for a sheet or its outline. A packed one counts as untrimmed.
Result<> claim_sheet(OutputGuard& guard, const Sheet& sheet, const std::filesystem::path& png, const SheetFiles& files);

/// Writes each page as a PNG with Aseprite's JSON beside it, and returns the files. All are complete before any
/// appears. It replaces only what the guard allows, and removes the further pages of an earlier, longer sheet.
Result<std::vector<std::filesystem::path>> save_sheet(const Sheet& sheet, const std::filesystem::path& png,
                                                      const SheetFiles& files, const OutputGuard& guard);
/// The same, with a guard whose inputs are `files.keep`.
Result<std::vector<std::filesystem::path>> save_sheet(const Sheet& sheet, const std::filesystem::path& png,
                                                      const SheetFiles& files = {});

}  // namespace tessera
