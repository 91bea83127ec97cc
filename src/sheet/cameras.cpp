#include "sheet/cameras.hpp"

#include "snapshot/extent.hpp"
#include "snapshot/scene_queries.hpp"
#include "support/failure.hpp"
#include "tessera/limits.hpp"

namespace tessera::sheet {
namespace {

using Mode = Settings::Mode;

constexpr int usual_height = 64;
constexpr float root_two = 1.41421356f;
constexpr float density_per_zoom = 2 * root_two;  // A voxel's diagonal is 4 pixels at zoom 1.
constexpr float lowest_sun = 20;                  // Degrees; lower, a ground shadow would swamp the cell.

double zoom_of(float density) { return std::round(density / density_per_zoom * 1024) / 1024; }

void check(const SheetOptions& options) {
    if (options.directions < 0 || options.directions > 32) fail("a sheet has 1 to 32 directions");
    if (!(options.fps > 0) || !std::isfinite(options.fps + options.yaw) || !(std::abs(options.pitch) <= 90))
        fail("the sheet's rate, yaw or pitch is out of range");
    if (!(options.density >= 0 && options.tile_side >= 0) ||
        std::min({options.cell.x, options.cell.y, options.padding, options.tile}) < 0)
        fail("a size of the sheet is negative");
    if (options.zoom != 0 && !is_valid_zoom(options.zoom)) fail("the zoom cannot be {}", options.zoom);
    if (options.tile % 4 != 0) fail("a tile cannot be {} pixels wide: only multiples of 4 join", options.tile);
    if (options.tile > 0 && (options.pitch != 30 || std::fmod(options.yaw - 45, 90.0f) != 0))
        fail("tiles are seen from pitch 30 and yaws 45, 135, 225 and 315");
}

/// By where the model faces on the screen.
std::string compass_name(float yaw, bool by_points) {
    constexpr std::array points{"S", "SW", "W", "NW", "N", "NE", "E", "SE"};
    const int degrees = (static_cast<int>(std::lround(std::fmod(yaw, 360.0f))) + 360) % 360;
    return by_points ? points.at(degrees / 45) : fmt::format("{:03}", degrees);
}

float sun_azimuth(const Settings& settings, float yaw) {
    return std::remainder(settings.sun.azimuth + yaw - 45, 360.0f);
}

/// Each surface then shows its own colour, or with `light` at 0, only what it gives off.
void light_evenly(Settings& settings, float light) {
    settings.sun.color = glm::vec3(0);
    settings.ambient.above = settings.ambient.below = glm::vec3(light);
    settings.trixel.top = settings.trixel.left = settings.trixel.right = glm::vec3(light);
    settings.day.cycle = false;
    settings.shadow.levels = settings.posterize.bands = 0;
    settings.shadow.hue_shift = settings.lights.strength = settings.occlusion.strength = settings.posterize.warmth = 0;
    settings.bloom.strength = settings.shafts.strength = 0;
    if (light > 0) return;
    settings.palette.colors = {};
    settings.outline.outer = Settings::Outline::Outer::off;
    settings.outline.inner = Settings::Outline::Inner::off;
    settings.outline.creases = Settings::Outline::Creases::off;
}

}  // namespace

Cameras::Cameras(const Subject& subject, const SheetOptions& options) : subject_(subject), options_(options) {
    check(options);
    const bool asks_trixels = options.settings.mode == Mode::trixel;
    const int count = options.directions > 0 ? options.directions : (asks_trixels || options.tile > 0 ? 4 : 8);
    const glm::vec3 half = subject.bounds.half_size();
    const float asked = asked_density(options.extent ? options.extent->footprint : 2 * std::max(half.x, half.z));
    const bool suits_trixels = 4 % count == 0 && options.pitch == 30 && std::fmod(options.yaw - 45, 90.0f) == 0 &&
                               (asked == 0 || is_valid_zoom(zoom_of(asked)));
    mode = asks_trixels && suits_trixels ? Mode::trixel : Mode::ortho;
    squashed_ = mode == Mode::trixel || options.settings.ortho.trixel_height;

    const float height = glm::radians(std::max(options.settings.sun.elevation, lowest_sun));
    for (int index = 0; index < count; ++index) {
        const float yaw = options.yaw + 360.0f * static_cast<float>(index) / static_cast<float>(count);
        glm::mat3 view =
            glm::transpose(glm::mat3_cast(camera_rotation(glm::radians(yaw), glm::radians(options.pitch))));
        if (squashed_) view[1] *= std::sqrt(2.0f / 3);
        directions.push_back(
            {compass_name(yaw, 8 % count == 0 && std::fmod(options.yaw, 45.0f) == 0), yaw, view,
             camera_rotation(glm::radians(sun_azimuth(options.settings, yaw)), height) * glm::vec3(0, 0, 1)});
    }
    for (const Timing& clip : subject.clips) sprite_count_ += clip.times.size() * directions.size();
    if (sprite_count_ > limits::frames)
        fail(Code::limit, "the sheet would have {} sprites; the most is {}", sprite_count_, limits::frames);
}

SheetExtent Cameras::measure() const {
    const glm::vec3 half = subject_.bounds.half_size();
    SheetExtent all{.footprint = 2 * std::max(half.x, half.z)};
    const bool has_shadow = options_.companions.contains(Companion::shadow);
    for (const Timing& clip : subject_.clips) {
        Rig rig(subject_, clip, options_.in_place);
        for (const SheetOptions::Layer& layer : options_.layers) rig.wear({}, &layer);
        const auto take_in = [&](const glm::mat3& view) {
            const glm::mat3 axes = glm::transpose(view);
            const auto reach = [&](glm::vec3 way) {
                return static_cast<float>(farthest_shown(*QueriedScene(rig.scene()), voxel_from_world(way)));
            };
            all.include({std::max(reach(axes[0]), reach(-axes[0])), reach(axes[1]), reach(-axes[1]), reach(axes[2]),
                         reach(-axes[2])});
        };
        for (const Seconds time : clip.times) {
            rig.pose(time);
            for (const Direction& direction : directions) {
                take_in(direction.view_from_world);
                const glm::vec3 cast = -direction.to_sun / direction.to_sun.y;
                if (has_shadow) take_in(direction.view_from_world * glm::mat3(1, 0, 0, cast.x, 0, cast.z, 0, 0, 1));
            }
        }
    }
    return all;
}

glm::ivec3 Cameras::room_at(float pixels_per_unit) const {
    const Settings& settings = options_.settings;
    const bool outlined = settings.outline.outer != Settings::Outline::Outer::off && settings.outline.outside &&
                          options_.tile == 0 && (mode == Mode::ortho || settings.trixel.outlines);
    float margin = static_cast<float>(options_.padding + (outlined ? 1 : 0));
    // What does not lie on the lattice is rounded to it.
    const auto zoom = static_cast<float>(zoom_of(pixels_per_unit));
    if (mode == Mode::trixel && (!options_.clips.empty() || options_.script || !subject_.only_voxels || zoom < 1))
        margin += std::max(2 * zoom, 4.0f);
    // A pixel shows what covers its centre.
    return glm::min(glm::ceil(glm::vec3(extent.side, extent.up, extent.down) * pixels_per_unit - 0.45f) + margin, 1e8f);
}

bool Cameras::fits(float pixels_per_unit, glm::ivec2 size) const {
    const glm::ivec3 room = room_at(pixels_per_unit);
    return (size.x == 0 || 2 * room.x <= size.x) && (size.y == 0 || room.y + room.z <= size.y);
}

float Cameras::asked_density(float footprint) const {
    if (options_.tile > 0)
        return static_cast<float>(options_.tile) /
               (root_two * (options_.tile_side > 0 ? options_.tile_side : footprint));
    return options_.zoom > 0 ? static_cast<float>(options_.zoom) * density_per_zoom : options_.density;
}

float Cameras::greatest_density(glm::ivec2 size) const {
    if (mode == Mode::trixel) {
        double zoom = size == glm::ivec2(0) ? 1 : greatest_zoom;
        while (zoom > small_zooms[0] && !fits(static_cast<float>(zoom) * density_per_zoom, size))
            zoom = zoom > 1 ? zoom - 1 : zoom / 2;
        return static_cast<float>(zoom) * density_per_zoom;
    }
    float fitting = 0;
    float too_great = static_cast<float>(std::max(size.x, size.y)) /
                      std::max(std::min(extent.side, extent.up + extent.down), 1e-3f * subject_.bounds.radius());
    for (int halving = 0; halving < 30; ++halving) {
        const float middle = (fitting + too_great) / 2;
        (fits(middle, size) ? fitting : too_great) = middle;
    }
    return fitting;
}

Cameras& Cameras::fit() {
    extent = options_.extent ? *options_.extent : (options_.measured ? *options_.measured : measure());
    cell = options_.cell;
    density = asked_density(extent.footprint);
    if (density == 0 && mode == Mode::ortho && cell == glm::ivec2(0)) cell.y = usual_height;
    if (density == 0) density = greatest_density(cell);
    const glm::ivec3 room = room_at(density);
    const glm::ivec2 needed(2 * room.x, (room.y + room.z + 1) / 2 * 2);
    if (!(density > 0) || !fits(density, cell))
        fail("a cell of {}x{} is too small: at this scale the model needs {}x{}", cell.x, cell.y, needed.x, needed.y);
    for (const int axis : {0, 1}) cell[axis] = cell[axis] > 0 ? cell[axis] : std::max(needed[axis], 2);
    if (std::max(cell.x, cell.y) > limits::image_side)
        fail("a cell would be {}x{}; the most is {} pixels a side", cell.x, cell.y, limits::image_side);
    pivot = {cell.x / 2, cell.y - room.z};
    return *this;
}

Settings Cameras::settings(const Direction& direction, std::optional<Companion> companion) const {
    Settings settings = options_.settings;
    settings.mode = companion == Companion::shadow ? Mode::ortho : mode;
    settings.ortho = {
        .scale = 1, .density = density, .trixel_height = squashed_, .snap_objects = false, .smooth_scroll = false};
    settings.trixel.scale = 1;
    settings.motion.rate = 0;
    if (mode == Mode::ortho)
        settings.sun.azimuth = sun_azimuth(settings, direction.yaw);  // In trixel mode it turns by itself.
    if (options_.fit_shadow_size && settings.shadow.size == Settings().shadow.size)
        settings.shadow.size = std::clamp(4 * std::max(cell.x, cell.y), 256, settings.shadow.size);
    if (options_.tile > 0) settings.outline.outer = Settings::Outline::Outer::off;
    if (companion) light_evenly(settings, companion == Companion::unlit ? 1 : 0);
    if (companion == Companion::shadow) settings.output.transparent = true;
    return settings;
}

AnyCamera Cameras::camera(const Direction& direction, Mode drawn_in) const {
    const glm::vec2 centre = cell / 2 - pivot;  // Pixels right and down from the pivot.
    if (drawn_in == Mode::trixel) {
        IsoCamera camera{.turns = static_cast<int>(std::lround((direction.yaw - 45) / 90)), .zoom = zoom_of(density)};
        camera.target = camera.step_for(centre);
        return camera;
    }
    return Camera{.position = glm::inverse(direction.view_from_world) * glm::vec3(centre.x, -centre.y, 0) / density,
                  .rotation = camera_rotation(glm::radians(direction.yaw), glm::radians(options_.pitch))};
}

glm::ivec2 Cameras::pixel_of(const Direction& direction, glm::vec3 point) const {
    const glm::vec3 seen = direction.view_from_world * point * density;
    return pivot + glm::ivec2(glm::floor(glm::clamp(glm::vec2(seen.x, -seen.y), -1e6f, 1e6f)));
}

}  // namespace tessera::sheet
