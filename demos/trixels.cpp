#include "demos/demos.hpp"
#include "support/failure.hpp"
#include "tessera/iso.hpp"

namespace tessera::demos {
namespace {

using Kind = Shape::Kind;
using Align = Text::Align;

constexpr Pixel coral{226, 98, 84, 255};
constexpr Pixel amber{228, 170, 66, 255};
constexpr Pixel moss{122, 182, 92, 255};
constexpr Pixel teal{66, 174, 170, 255};
constexpr Pixel azure{88, 140, 222, 255};
constexpr Pixel violet{156, 116, 212, 255};
constexpr Pixel rose{222, 128, 170, 255};
constexpr Pixel chalk{222, 216, 204, 255};
constexpr Pixel ink{40, 44, 66, 255};

constexpr float period = 4;  // Seconds.

/// A place on the floor, by how far to the right and how far down the picture it is.
glm::vec3 spot(float across, float down) { return {down - across, down + across, 0}; }

class Exhibit {
public:
    LoadedScene build() {
        add_floor();
        add_kinds();
        add_flags();
        add_creature(spot(-20, 40));
        add_balloon(spot(28, 36));
        add({.name = "title",
             .text = Text{"Trixels: voxels, shapes & text",
                          1,
                          ink,
                          0,
                          Align::end,
                          Align::start,
                          glm::vec2(1, 0),
                          {-12, 10}}},
            {});
        unwrap(demo_.scene.add_animation(std::move(animation_)));
        return std::move(demo_);
    }

private:
    NodeId add(Node node, glm::vec3 place) {
        node.transform.translation = world_from_voxel(place);
        return unwrap(demo_.scene.add_node(std::move(node)));
    }

    void label(const char* words, glm::vec3 place) {
        add({.name = std::string(words) + " label",
             .text = Text{.content = words, .size = 1, .color = ink, .horizontal = Align::center}},
            place + spot(0, 8));
    }

    void show(const char* name, const Shape& shape, glm::vec3 place) {
        add({.name = name, .shape = shape}, place + glm::vec3(0, 0, shape.size.z / 2));
        label(name, place);
    }

    /// Moves or turns a node by `amount` times a sine.
    void sway(NodeId node, Track::Property property, glm::vec3 amount, float cycles, float phase) {
        constexpr int keys = 48;
        const glm::vec3 rest = unwrap(demo_.scene.node(node)).transform.translation;
        Track& track = animation_.tracks.emplace_back(Track{node, property});
        for (int key = 0; key <= keys; ++key) {
            const float share = static_cast<float>(key) / keys;
            const glm::vec3 now = world_from_voxel(amount) * std::sin(glm::two_pi<float>() * (cycles * share + phase));
            const glm::quat turn(now);
            track.times.push_back(period * share);
            if (property == Track::Property::rotation) {
                track.values.insert(track.values.end(), {turn.x, turn.y, turn.z, turn.w});
            } else {
                track.values.insert(track.values.end(), {rest.x + now.x, rest.y + now.y, rest.z + now.z});
            }
        }
    }

    void add_floor() {
        std::vector<Voxel> voxels;
        for (int x = -128; x < 128; ++x) {
            for (int y = -128; y < 128; ++y) {
                // Whole tiles of eight, as far as the exhibits go.
                const glm::ivec2 tile(x >> 3, y >> 3);
                if (std::abs(tile.y - tile.x) > 17 || std::abs(tile.x + tile.y) > 14) continue;
                const Pixel top = (tile.x + tile.y) % 2 == 0 ? Pixel{196, 194, 190, 255} : Pixel{186, 185, 184, 255};
                for (int z = -3; z < 0; ++z) voxels.push_back({{x, y, z}, z == -1 ? top : Pixel{150, 138, 140, 255}});
            }
        }
        add({.name = "floor", .voxels = unwrap(demo_.scene.add_voxel_model(std::move(voxels)))}, {});
    }

    void add_kinds() {
        const std::vector<std::pair<const char*, Shape>> kinds{
            {"box", {Kind::box, {10, 10, 10}, coral}},
            {"sphere", {Kind::sphere, {14, 14, 14}, amber}},
            {"cylinder", {Kind::cylinder, {12, 12, 13}, moss}},
            {"ellipsoid", {Kind::ellipsoid, {10, 19, 10}, teal}},
            {"wing", {.kind = Kind::wing, .size = {10, 16, 1.5}, .color = azure, .bend = 7}},
            {"prism", {Kind::prism, {13, 9, 9}, violet}},
            {"tapered", {.kind = Kind::tapered_box, .size = {12, 12, 14}, .color = rose, .taper = 0.35f}},
            {"custom",
             {.kind = Kind::custom,
              .size = {16, 16, 6},
              .color = amber,
              .glsl = "float distance_to_shape(vec3 p) { return length(vec2(length(p.xy) - 5.5, p.z)) - 2.5; }"}}};
        for (float across = -56; const auto& [name, shape] : kinds)
            show(name, shape, spot(std::exchange(across, across + 16), -38));
    }

    void add_flags() {
        const std::vector<std::pair<const char*, Shape>> flags{
            {"hollow", {.kind = Kind::sphere, .size = {15, 15, 15}, .color = coral, .cutaway = 0.45f, .hollow = true}},
            {"mirror X", {.kind = Kind::prism, .size = {13, 9, 9}, .color = violet, .mirror_x = true}},
            {"mirror Y", {.kind = Kind::wing, .size = {10, 16, 1.5}, .color = azure, .bend = 7, .mirror_y = true}},
            {"invisible", {.visible = false}},
            {"checker", {.size = {10, 10, 10}, .color = moss, .checkerboard = true}},
            {"depth", {.kind = Kind::cylinder, .size = {12, 12, 13}, .depth_color = true}},
            {"x-ray", {.kind = Kind::sphere, .size = {11, 11, 11}, .color = {255, 40, 40, 255}, .xray = true}}};
        for (float across = -54; const auto& [name, shape] : flags)
            show(name, shape, spot(std::exchange(across, across + 18), -4));
        add({.name = "screen", .shape = Shape{Kind::box, {1, 11, 11}, chalk}}, spot(54, -4) + glm::vec3(7, 2, 5.5));
    }

    /// A dragonfly: each part is a node that turns about its parent's.
    void add_creature(glm::vec3 place) {
        constexpr auto turn = Track::Property::rotation;
        const NodeId body =
            add({.name = "body", .shape = Shape{Kind::ellipsoid, {11, 6, 6}, teal}}, place + glm::vec3(0, 0, 11));
        sway(body, Track::Property::translation, {0, 0, 1.5}, 1, 0);
        const NodeId head =
            add({.name = "head", .parent = body, .shape = Shape{Kind::sphere, {6, 6, 6}, teal}}, {7, 0, 1});
        NodeId joint = body;
        for (const float width : {4.5f, 4.0f, 3.5f, 3.0f}) {
            joint = add({.name = "tail joint", .parent = joint}, {-4.5, 0, 0});
            sway(joint, turn, {0, 0.12, 0.2}, 1, width);
            add({.name = "tail",
                 .parent = joint,
                 .shape = Shape{Kind::ellipsoid, {6, width, width}, width > 3 ? teal : amber}},
                {-2, 0, 0});
        }
        for (const float side : {1.0f, -1.0f}) {
            add({.name = "eye", .parent = head, .shape = Shape{Kind::sphere, {3, 3, 3}, ink}}, {1.5, 2 * side, 1.5});
            for (const float along : {2.5f, -3.5f}) {
                const NodeId shoulder = add({.name = "shoulder", .parent = body}, {along, 2 * side, 2});
                sway(shoulder, turn, {0.4f * side, 0, 0}, 4, along > 0 ? 0.1f : 0);
                add({.name = "wing",
                     .parent = shoulder,
                     .shape = Shape{.kind = Kind::wing,
                                    .size = {5, 14, 1},
                                    .color = {232, 240, 250, 255},
                                    .mirror_y = side < 0}},
                    {0, 7 * side, 0});
            }
        }
        label("joints", place);
    }

    /// It only moves as a whole, so its canvas is drawn once.
    void add_balloon(glm::vec3 place) {
        std::vector<Voxel> voxels;
        for (int index = 0; index < 14 * 14 * 21; ++index) {
            const glm::ivec3 cell(index % 14 - 7, index / 14 % 14 - 7, index / 196);
            const glm::vec3 center = glm::vec3(cell) + 0.5f;
            const glm::vec2 out = glm::abs(glm::vec2(center));
            const float radius = center.z > 14 ? std::sqrt(49 - (center.z - 14) * (center.z - 14))
                                               : 7 - 0.075f * (14 - center.z) * (14 - center.z);
            if (cell.z >= 6 && glm::length(out) < radius) voxels.push_back({cell, cell.z / 3 % 2 == 0 ? coral : chalk});
            if (cell.z < 3 && std::max(out.x, out.y) < 2) voxels.push_back({cell, {150, 104, 64, 255}});
            if (cell.z >= 3 && cell.z < 7 && out == glm::vec2(1.5)) voxels.push_back({cell, ink});
        }
        const NodeId balloon = add(
            {.name = "balloon", .voxels = unwrap(demo_.scene.add_voxel_model(std::move(voxels))), .canvas = Canvas{}},
            place + spot(0, 4) + glm::vec3(0, 0, 2));
        sway(balloon, Track::Property::translation, {-1.5, 1.5, 1}, 1, 0);
        label("child canvas", place + spot(0, 4));
    }

    LoadedScene demo_{.settings = {"mode=trixel"}};
    Animation animation_{"idle"};
};

}  // namespace

LoadedScene trixels() { return Exhibit().build(); }

}  // namespace tessera::demos
