// A lakeside in metres. The sun sets behind the mountains towards -Z.
#include "demos/demos.hpp"
#include "demos/painting.hpp"
#include "formats/toml/paths.hpp"
#include "look/colors.hpp"
#include "support/failure.hpp"
#include "support/scatter.hpp"

namespace tessera::demos {
namespace {

using glm::ivec2;
using glm::vec2;
using glm::vec3;

constexpr Ramp grass{0x3f7d45, 0x529447, 0x6fab4b, 0x93c253};
constexpr Ramp leaves{0x1b3d40, 0x28604a, 0x438a48, 0x78b34c, 0xbad868};
constexpr Ramp autumn{0x5a2a42, 0x9a3f3f, 0xd2683a, 0xeea04a, 0xfad670};
constexpr Ramp timber{0x3f2730, 0x6b4236, 0x8d5c3e, 0xab7a4e};
constexpr float mapped = 44;  // The ground is painted this far each way from the origin.

/// Metres from the water's edge; negative in the lake.
float from_shore(vec2 place) {
    return (glm::length((place - vec2(-19, -42)) / vec2(25, 46)) - 1) * 25 + 4 * noise(place / 9.0f) - 2;
}

float trail_x(float z) { return 5.5f - 0.2f * z + 1.6f * std::sin(z / 5); }

float height(vec2 place) {
    const float shore = from_shore(place);
    return 0.75f * std::tanh(shore / 4) + glm::smoothstep(10.0f, 60.0f, shore) * (4 + 12 * noise(place / 30.0f, 1));
}

vec3 on_ground(float x, float z, float up = 0) { return {x, std::max(height({x, z}), 0.0f) + up, z}; }

Pixel ground_color(vec2 place) {
    const float fine = noise(place * 5.0f, 2) - 0.5f;
    const float shore = from_shore(place) + 0.5f * fine;
    const float trail = std::abs(place.x - trail_x(place.y)) + 0.5f * fine;
    if (shore < 1.3f) return pick({0xa88f70, 0xd6bb88, 0xe8d39c}, shore / 1.3f + 0.1f);
    if (trail < 0.85f)
        return pick({0x96704e, 0xb88f5e, 0xcfaa72, 0xcfaa72, 0xe0c38a}, 0.85f - 0.6f * trail * trail + 0.7f * fine);
    return pick(
        grass, 1.1f * noise(place / 3.5f, 3) + 0.3f * fine - 0.4f * std::exp(2.5f - 3 * std::min(trail, shore - 0.4f)));
}

Pixel water_color(vec2 place) {
    const float ripple = noise(place * vec2(0.7, 3.2), 4);
    const float depth = -from_shore(place) + 1.4f * (ripple - 0.5f);
    if (depth < 0.35f || ripple > 0.9f) return from_hex(0xd8f1f0);
    return pick({0x3a78b8, 0x4494c8, 0x58b2d0, 0x7fd0d2}, 1 - depth / 7 + (ripple > 0.72f ? 0.3f : 0));
}

/// A sheet of `cells` squares, with a vertex from `vertex_at(0..1, 0..1)` at each corner.
template <class Make>
Primitive grid(ivec2 cells, Make vertex_at) {
    Primitive sheet;
    const ivec2 corners = cells + 1;
    for (int index = 0; index < corners.x * corners.y; ++index) {
        const ivec2 corner(index % corners.x, index / corners.x);
        sheet.vertices.push_back(vertex_at(vec2(corner) / vec2(cells)));
        if (corner.x == cells.x || corner.y == cells.y) continue;
        for (const int step : {0, corners.x, 1, 1, corners.x, corners.x + 1}) sheet.indices.push_back(index + step);
    }
    return sheet;
}

class Valley {
public:
    LoadedScene build() {
        add_land();
        add_mountains();
        add_plants();
        add_cabin(on_ground(13.5f, -13));
        add_jetty({5.2f, 0.45f, -17});
        add_campfire(on_ground(0.2f, 1.2f));
        add_walk();
        loaded_.settings = {
            "world.scale=1",          "day.cycle=true",    "day.hour=15.6",       "day.speed=0.15",
            "day.step=0.15",          "sun.azimuth=-62",   "sun.steps=3",         "sun.color=0.66,0.6,0.46",
            "haze.density=0.0009",    "haze.start=40",     "sky.clouds=0.36",     "sky.disc=3",
            "shadow.hue_shift=0.025", "outline.outer=off", "outline.crease=0",    "occlusion.strength=0",
            "lights.shadows=0",       "motion.rate=6",     "fade.duration=0.13",  "edge.parallax=1.5",
            "splat.merge=1",          "shadow.size=1024",  "texture.smooth=false"};
        return std::move(loaded_);
    }

private:
    TextureId texture(Image image) { return unwrap(scene_.add_texture({std::move(image)})); }
    NodeId add(Node node) { return unwrap(scene_.add_node(std::move(node))); }
    void add(const char* name, Primitive primitive, const Material& material, const Transform& transform = {},
             NodeId parent = {}) {
        primitive.material = unwrap(scene_.add_material(material));
        add({.name = name,
             .parent = parent,
             .transform = transform,
             .mesh = unwrap(scene_.add_mesh({{std::move(primitive)}}))});
    }
    /// Its texture repeats every two metres.
    void add_box(NodeId parent, const Transform& transform, vec3 size, const Material& material) {
        Primitive box = box_mesh(size).primitives[0];
        for (Vertex& vertex : box.vertices) {
            const vec3 point = vertex.position / 2.0f;
            vertex.uv = vertex.normal.y != 0 ? vec2(point.z, point.x) : vec2(point.x + point.z, point.y);
        }
        add("box", std::move(box), material, transform, parent);
    }

    void add_land() {
        const auto map = [&](int side, Pixel (*color)(vec2)) {
            const auto paint = [&](ivec2 pixel) {
                return color(((vec2(pixel) + 0.5f) / static_cast<float>(side) * 2.0f - 1.0f) * mapped);
            };
            return Material{.color_texture = {texture(painted(ivec2(side), paint)), Wrap::mirror, Wrap::mirror}};
        };
        const auto vertex = [](vec2 place, float y, vec3 normal) {
            return Vertex{{place.x, y, place.y}, normal, place / (2 * mapped) + 0.5f};
        };
        // Finest in the middle, where the walk is.
        add("ground",
            grid({36, 36},
                 [&](vec2 share) {
                     const vec2 place = glm::sinh((share * 2.0f - 1.0f) * 2.9f) * 16.0f;
                     const vec2 slope(height(place + vec2(1, 0)) - height(place),
                                      height(place + vec2(0, 1)) - height(place));
                     return vertex(place, height(place), {-slope.x, 1, -slope.y});
                 }),
            map(1280, ground_color));
        add("lake",
            grid({1, 1},
                 [&](vec2 share) {
                     return vertex(glm::mix(vec2(-50, -95), vec2(12, 10), share), 0, {0, 1, 0});
                 }),
            map(768, water_color));
    }

    void add_mountains() {
        const auto paint = [](ivec2 pixel) {
            const vec2 at(pixel);
            const float level =
                (at.y + 50 * noise(at * vec2(0.05, 0.012), 5) + 14 * noise(at * vec2(0.25, 0.06), 6) - 32) / 256;
            if (level > 0.68f) return from_hex(0xf4f3f6);
            return pick({0x27565a, 0x33685c, 0x565f8c, 0x6a70a0}, level / 0.68f);
        };

        // Outlines would run between the two ranges.
        const Material ranges{.color_texture = {texture(painted({1024, 256}, paint)), Wrap::repeat, Wrap::clamp},
                              .double_sided = true,
                              .outlines = {.inner = false}};
        for (const vec2 range : {vec2(210, 42), vec2(420, 150)}) {
            add("mountains",
                grid({84, 5},
                     [&](vec2 share) {
                         const float angle = share.x * glm::two_pi<float>();
                         const vec2 way(std::sin(angle), std::cos(angle));
                         const vec2 place = way * range.x * (1.3f - 0.65f * share.y);
                         const float ridge = 1 - std::abs(2 * noise(way * 4.5f + range, 7) - 1);
                         const float saddle =
                             1 - 0.6f * std::exp(-30 * glm::dot(way - vec2(-0.45, -0.89), way - vec2(-0.45, -0.89)));
                         const float y = range.y * saddle *
                                         std::array{0.0f, 1.0f, 0.72f, 0.45f, 0.2f, 0.0f}[std::lround(5 * share.y)] *
                                         (0.25f + 0.6f * ridge + 0.35f * noise(place / 22.0f, 8));
                         return Vertex{.position = {place.x, y - 1, place.y}, .uv = {2 * share.x, y / 170 + 0.14f}};
                     }),
                ranges);
        }
    }

    /// They fall on dry land only.
    void plant(const char* name, const Sprite& sprite, vec2 center, vec2 area, int count) {
        constexpr float tallest = 40;
        add({.name = name,
             .transform = {{center.x, 0.3f + tallest / 2, center.y}},
             .sprite = sprite,
             .emitter = Emitter{
                 .count = count, .seed = ++seed_, .area = {area.x, tallest, area.y}, .lifetime = 0, .drop = true}});
    }
    Sprite sheet(Image image, float pixel, bool shadows = true) {
        return {.texture = texture(std::move(image)),
                .sheet = {painted_frames, 1},
                .frames = painted_frames,
                .pixel = pixel,
                .pivot = {0.5f, 0.97f},
                .shadows = shadows};
    }

    void add_plants() {
        const Sprite pines = sheet(paint_pines(), 0.085f);
        plant("pines", pines, {-25, -100}, {110, 12}, 40);
        plant("pines", pines, {-54, -40}, {12, 100}, 30);
        plant("pines", pines, {27, -42}, {24, 44}, 13);
        plant("pines", pines, {0, 42}, {90, 14}, 30);
        plant("pines", pines, {36, 6}, {14, 50}, 14);
        const Sprite oaks = sheet(paint_leafy_trees(leaves), 0.065f);
        plant("oaks", oaks, {21, -12}, {6, 22}, 3);
        plant("oaks", oaks, {-16, 16}, {22, 8}, 5);
        const Sprite maples = sheet(paint_leafy_trees(autumn), 0.06f);
        plant("maples", maples, {10, -27}, {4, 8}, 2);
        plant("maples", maples, {-6.6, 3}, {1, 1}, 1);
        plant("maples", maples, {-44, -70}, {14, 24}, 4);
        plant("bushes", sheet(paint_bushes(leaves), 0.04f), {12, -1}, {5, 14}, 3);
        const Sprite tufts = sheet(paint_tufts({0x3f7d45, 0x6fab4b, 0xb1d462}), 0.026f, false);
        const Sprite flowers =
            sheet(paint_tufts({0x3f7d45, 0x6fab4b}, {0xfff6e0, 0xffd650, 0xf07a8c, 0xfff6e0}), 0.026f, false);
        for (const float z : {12.0f, 5.0f, -2.0f, -9.0f}) {
            for (const float side : {-3.2f, 3.2f}) {
                plant("grass", tufts, {trail_x(z) + side, z}, {3.0f, 7}, 6);
                plant("flowers", flowers, {trail_x(z) + side * 0.8f, z}, {2, 3}, 3);
            }
        }
    }

    Material boards(Ramp colors, int length) {
        return {.color_texture = {texture(painted({48, 48}, [&](ivec2 pixel) {
                    const int along = pixel.x + pixel.y / 6 * 17;
                    const bool seam = pixel.y % 6 == 0 || along % length == 0;
                    return pick(colors, seam ? 0
                                             : 0.3f + 0.45f * scatter({along / length, pixel.y / 6, 0}).x +
                                                   0.04f * static_cast<float>(pixel.y % 6));
                }))}};
    }

    void add_cabin(vec3 place) {
        const NodeId cabin = add({.name = "cabin", .transform = {place, camera_rotation(-0.6f, 0)}});
        const Material logs = boards(timber, 48);
        const Material tiles = boards({0x54263a, 0x8f3a40, 0xb44d42, 0xcf6a4a}, 8);
        const Material dark{.color = {to_linear(from_hex(0x3f2730)), 1}};
        const auto roll = [](float angle) { return glm::angleAxis(angle, vec3(0, 0, 1)); };
        add_box(cabin, {{0, 1.1, 0}}, {4.2, 2.8, 5}, logs);
        add_box(cabin, {{0, 2.5, 0}, roll(glm::quarter_pi<float>())}, {2.95, 2.95, 4.96}, logs);
        add_box(cabin, {{1.1, 4.1, -1}}, {0.7, 2.2, 0.7}, boards({0x4a465c, 0x77738a, 0x9a96a6}, 12));
        add_box(cabin, {{0.8, 0.95, 2.5}}, {0.95, 1.9, 0.12}, dark);
        for (const float side : {-1.0f, 1.0f})
            add_box(cabin, {{1.3 * side, 3.42, 0}, roll(-side * glm::quarter_pi<float>())}, {3.85, 0.18, 5.9}, tiles);
        for (const Transform& window : {Transform{{-0.9, 1.45, 2.5}}, Transform{{0, 3.2, 2.48}},
                                        Transform{{-2.1, 1.45, 0.9}, camera_rotation(glm::half_pi<float>(), 0)},
                                        Transform{{-2.1, 1.45, -0.9}, camera_rotation(glm::half_pi<float>(), 0)}}) {
            add_box(cabin, window, {1.05, 1, 0.08}, dark);
            for (const float side : {-0.23f, 0.23f})
                add_box(cabin, {window.translation + window.rotation * vec3(side, 0, 0), window.rotation},
                        {0.37, 0.78, 0.12}, {.color = {0, 0, 0, 1}, .emission = {1, 0.66, 0.2}});
        }
        add({.name = "porch light",
             .parent = cabin,
             .transform = {{-0.6, 1.7, 3.6}},
             .light = Light{.color = {1, 0.55, 0.18}, .intensity = 2.2f, .range = 6}});
    }

    void add_jetty(vec3 place) {
        const NodeId jetty = add({.name = "jetty", .transform = {place, camera_rotation(-0.25f, 0)}});
        const Material planks = boards(timber, 48);
        add_box(jetty, {{-3, 0, 0}}, {7, 0.14, 1.6}, planks);
        for (int post = 0; post < 6; ++post)
            add_box(jetty, {vec3(ivec2(post / 2, 0), post % 2) * vec3(-2.6, 0, 1.6) - vec3(1.1, 0, 0.8)},
                    {0.2, 1.1, 0.2}, planks);
    }

    void add_campfire(vec3 place) {
        const NodeId fire = add({.name = "campfire", .transform = {place}});
        for (int stone = 0; stone < 8; ++stone) {
            const glm::quat turn = camera_rotation(0.785f * static_cast<float>(stone), 0);
            add_box(fire, {turn * vec3(0, 0.02, 0.6), turn}, vec3(0.26, 0.2, 0.2) + 0.12f * scatter({stone, 0, 0}),
                    {.color = {0.27, 0.26, 0.33, 1}});
        }
        add_box(fire, {{-0.3, 0.15, -1.7}, camera_rotation(0.25f, 0)}, {1.9, 0.4, 0.4}, boards(timber, 48));
        Sprite flames = sheet(paint_flames(), 0.042f, false);
        flames.fps = 6;
        flames.unlit = true;
        add({.name = "flames", .parent = fire, .sprite = flames});
        add({.name = "sparks",
             .parent = fire,
             .transform = {{0, 0.8, 0}},
             .light = Light{.color = {1, 0.42, 0.1}, .intensity = 4.5f, .range = 6.5f},
             .sprite = Sprite{.pixel = 0.05f, .color = from_hex(0xffd870), .unlit = true},
             .emitter = Emitter{.count = 7,
                                .area = vec3(0.3),
                                .lifetime = 1.5f,
                                .velocity = {0, 0.7, 0},
                                .spread = vec3(0.2),
                                .end_color = from_hex(0xe05030)}});
    }

    /// Down the trail and back, facing the sunset.
    void add_walk() {
        SceneFile::Item walk;
        walk.name = "walk";
        const std::array<vec2, 7> steps{
            {{11, 0.08}, {4, 0.1}, {-4, 0.35}, {-8, 0.6}, {-1, 0.45}, {7, 0.15}, {11, 0.08}}};  // Z and yaw.
        for (const vec2 step : steps) {
            SceneFile::Key& key = walk.keys.emplace_back();
            key.time = 8 * static_cast<float>(walk.keys.size() - 1);
            key.position = on_ground(trail_x(step.x), step.x, 1.7f);
            key.rotation = {glm::degrees(step.y), -2, 0};
        }
        const NodeId camera = add(
            {.name = "walk", .transform = scene_file::to_transform(walk.keys[0]), .camera_fov_y = glm::radians(58.0f)});
        loaded_.cameras = {{"walk", camera}};
        unwrap(scene_.add_animation(scene_file::path_of(walk, camera)));
    }

    LoadedScene loaded_;
    Scene& scene_ = loaded_.scene;
    std::uint32_t seed_ = 0;
};

}  // namespace

LoadedScene valley() { return Valley().build(); }

}  // namespace tessera::demos
