// An island in voxel space: X runs to the lower left of the picture, Y to the lower right, and the grass is at Z = 0.
#include "demos/demos.hpp"
#include "demos/painting.hpp"
#include "look/colors.hpp"
#include "support/failure.hpp"
#include "support/scatter.hpp"
#include "tessera/iso.hpp"

namespace tessera::demos {
namespace {

using glm::ivec3;
using glm::vec2;
using glm::vec3;

constexpr int half_side = 58;
constexpr float round_time = 24;  // Seconds after which all that moves is back where it began.

constexpr Ramp stone{0x85849a, 0x9998a8, 0xacabb6};
constexpr Ramp red_tiles{0xb0443f, 0xc45545, 0xd2694b};
constexpr Ramp blue_tiles{0x45608f, 0x52739f, 0x6088b0};
constexpr Ramp thatch{0xc28f45, 0xd4a552, 0xe0b961};
constexpr Ramp green_leaves{0x2c6647, 0x408548, 0x5fa348, 0x86bd50};
constexpr Ramp blossom{0xb85f8a, 0xdb82a2, 0xeea6b8, 0xf7c8cc};
constexpr Ramp pine_needles{0x22524a, 0x2e684c, 0x3f8050};
constexpr std::uint32_t beam = 0x6b4236;
constexpr std::uint32_t plank = 0xa5744a;
constexpr std::uint32_t plaster = 0xecdcbc;

float lot(ivec3 cell) { return scatter(cell).x; }
Transform at(vec3 place, float yaw = 0) { return {world_from_voxel(place), camera_rotation(yaw, 0)}; }

/// Voxels under construction. A later one takes an earlier one's cell.
struct Model {
    /// From one corner up to the other, in `paint(cell)` where that is not clear.
    template <class Paint>
    void fill(ivec3 from, ivec3 to, Paint paint, std::uint8_t glow = 0) {
        const ivec3 size = to - from;
        for (int index = 0; index < size.x * size.y * size.z; ++index) {
            const ivec3 cell = from + ivec3(index, index / size.x, index / (size.x * size.y)) % size;
            if (const Pixel color = paint(cell); color.a > 0)
                voxels.push_back({turned ? ivec3(cell.y, cell.x, cell.z) + origin : cell + origin, color, glow});
        }
    }
    void box(ivec3 from, ivec3 size, std::uint32_t color, std::uint8_t glow = 0) {
        fill(
            from, from + size, [&](ivec3) { return from_hex(color); }, glow);
    }
    void masonry(ivec3 from, ivec3 size) {
        fill(from, from + size,
             [](ivec3 cell) { return pick(stone, lot((cell + 64 + ivec3(cell.z, cell.z, 0)) / ivec3(2, 2, 1))); });
    }
    /// What is added next is placed from here, and with X and Y exchanged if `turn`.
    Model& from(ivec3 place, bool turn = false) {
        origin = place;
        turned = turn;
        return *this;
    }

    std::vector<Voxel> voxels;
    ivec3 origin{0};
    bool turned = false;
};

float from_river(vec2 place) { return std::abs(place.x - 20 - 6 * std::sin(place.y / 17)) - 5; }

bool is_road(vec2 place) {
    const float ragged = 1.6f * noise(place / 2.5f, 1) - 0.8f;
    return (std::abs(place.y - 6) + ragged < 3.4f && place.x > -24) ||
           (std::abs(place.x + 8) + ragged < 3 && place.y > -24 && place.y < 50) ||
           glm::distance(place, vec2(-8, 6)) + ragged < 11;
}

int ground_level(vec2 place) {
    if (from_river(place) < 0) return from_river(place) < -2 ? -5 : -3;
    const float hill = 30 - glm::distance(place, vec2(-46, -46)) + 5 * noise(place / 8.0f, 2);
    return hill > 7 ? 8 : (hill > 0 ? 4 : 0);
}

Pixel land_color(ivec3 cell) {
    const vec2 place(cell);
    const vec2 beyond = glm::max(glm::abs(place + 0.5f) - (half_side - 14.0f), 0.0f);
    const float inland = 13 - glm::length(beyond) - 3 * noise(place / 7.0f, 3);
    const int depth = ground_level(place) - 1 - cell.z;
    if (depth < 0 || inland < 0 || static_cast<float>(-cell.z) > 7 + 6 * noise(place / 4.0f, 4) + inland) return {};
    if (from_river(place) < 0 && depth < 2) return pick({0xb9a678, 0xcdb886}, lot(cell));
    if (depth > (lot({cell.x, cell.y, 0}) > 0.6f ? 1 : 0))
        return pick({0x5d5068, 0x746a7c, 0x7d5440, 0x94653f},
                    1.05f + (static_cast<float>(cell.z) + 3 * noise(place / 5.0f, 5) - 1) / 12);
    if (is_road(place))
        return glm::distance(place, vec2(-8, 6)) < 9 ? pick({0xb3aca8, 0xc2bbb2}, lot((cell + 64) / 2))
                                                     : pick({0xc9a56f, 0xd4b37c, 0xd4b37c}, lot(cell));
    return pick({0x5f9f47, 0x6dab4a, 0x7db64e}, noise(place / 7.0f, 6) + 0.2f * lot(cell) - 0.1f);
}

Pixel water_color(ivec3 cell) {
    if (from_river(vec2(cell)) >= 0 || land_color({cell.x, cell.y, -6}).a == 0 || land_color(cell).a > 0) return {};
    return noise(vec2(cell) * vec2(0.9, 0.3), 7) > 0.82f ? Pixel{196, 236, 240, 225} : Pixel{52, 144, 208, 185};
}

/// Its ridge runs along X, and its door faces +Y. The chimney's top is at (2, 2, the result).
int add_house(Model& model, ivec3 size, Ramp roof) {
    model.masonry({0, 0, 0}, {size.x, size.y, 2});
    const int ridge = size.z + size.y / 2;
    model.fill({0, 0, 2}, {size.x, size.y, ridge}, [&](ivec3 cell) {
        if (cell.z - size.z > std::min(cell.y, size.y - 1 - cell.y)) return Pixel();
        const bool post = (cell.x % 6 == 0 || cell.x == size.x - 1) && (cell.y % 6 == 0 || cell.y == size.y - 1);
        return from_hex((post && cell.z < size.z) || cell.z == size.z - 1 || cell.z == 8 ? beam : plaster);
    });
    model.fill({-1, -2, size.z - 1}, {size.x + 1, size.y + 2, ridge + 2}, [&](ivec3 cell) {
        const int above = cell.z - size.z - std::min(cell.y, size.y - 1 - cell.y);
        return above == 1 || (above == 0 && (cell.x < 0 || cell.x == size.x))
                   ? pick(roof, above == 0 ? 0 : lot({(cell.x + cell.z + 8) / 3, cell.y, cell.z}))
                   : Pixel();
    });
    for (int z = 4; z < size.z - 3; z += 6) {
        for (int x = 2; x < size.x - 3; x += 6) model.box({x, size.y - 1, z}, {3, 1, 3}, 0xffd870, 255);
        for (int y = 2; y < size.y - 3; y += 6) model.box({size.x - 1, y, z}, {1, 3, 3}, 0xffd870, 255);
    }
    model.box({size.x - 1, size.y / 2 - 1, size.z + 1}, {1, 3, 2}, 0xffd870, 255);
    model.box({8, size.y - 1, 0}, {3, 1, 7}, 0x7d3f3a);
    model.masonry({7, size.y, 0}, {5, 2, 1});
    model.box({2, size.y, 3}, {3, 1, 1}, 0xe0607a);
    model.masonry({1, 1, size.z}, {3, 3, size.y / 2 + 4});
    return ridge + 4;
}

void add_tree(Model& model, float radius, Ramp colors) {
    const int top = static_cast<int>(radius) + 5;
    model.box({-1, -1, 0}, {2, 2, top}, beam);
    for (int clump = 0; clump < 7; ++clump) {
        const vec3 center = vec3(0, 0, top) + (scatter(model.origin + clump) - 0.5f) * radius * vec3(1.5, 1.5, 1.1);
        model.fill(center - radius, center + radius, [&](ivec3 cell) {
            const vec3 offset = (vec3(cell) - center) / (0.68f * radius);
            return glm::length(offset) < 1 ? pick(colors, 0.42f + 0.42f * offset.z + 0.25f * (lot(cell) - 0.5f))
                                           : Pixel();
        });
    }
}

void add_pine(Model& model, int height) {
    model.box({0, 0, 0}, {1, 1, 4}, beam);
    model.fill({-7, -7, 3}, {8, 8, height}, [&](ivec3 cell) {
        const int tier = (cell.z - 3) % 4;
        const float radius = 0.27f * static_cast<float>(height - cell.z) + 0.9f - 0.55f * static_cast<float>(tier);
        return glm::length(vec2(cell)) < std::max(radius, 0.5f)
                   ? pick(pine_needles, 0.9f - 0.3f * static_cast<float>(tier))
                   : Pixel();
    });
}

void add_bridge(Model& model) {
    for (int x = -9; x <= 9; ++x) {
        const int rise = (9 - std::abs(x) + 1) / 3 - 1;
        model.box({x, -3, rise}, {1, 7, 1}, x % 2 == 0 ? plank : 0xb58555);
        for (const int y : {-4, 4})
            model.box({x, y, x % 3 == 0 ? rise - 1 : rise + 3}, {1, 1, x % 3 == 0 ? 5 : 1}, beam);
    }
}

void add_well(Model& model) {
    model.masonry({-3, -3, 0}, {6, 6, 3});
    model.box({-2, -2, 2}, {4, 4, 1}, 0x3a78b8);
    for (const int x : {-3, 2}) model.box({x, 0, 3}, {1, 1, 5}, beam);
    for (int step = 0; step < 3; ++step)
        model.box({-4, step - 3, 8 + step}, {8, 6 - 2 * step, 1}, red_tiles.begin()[step]);
}

void add_mill(Model& model) {
    model.fill({-8, -8, 0}, {9, 9, 31}, [](ivec3 cell) {
        const auto z = static_cast<float>(cell.z);
        if (glm::length(vec2(cell)) > (cell.z < 22 ? 7.4f - z / 9 : 6.9f - 0.75f * (z - 22))) return Pixel();
        if (cell.z >= 22) return pick(red_tiles, lot(cell));
        return cell.z < 5 ? pick(stone, lot(cell)) : from_hex(cell.z == 12 ? beam : plaster);
    });
    model.box({6, -1, 0}, {2, 3, 6}, 0x7d3f3a);
    model.box({-1, 5, 7}, {2, 2, 3}, 0xffd870, 255);
    model.box({3, 0, 20}, {6, 1, 1}, beam);
}

void add_field(Model& model, ivec3 size) {
    model.fill({0, 0, -1}, size, [](ivec3 cell) {
        if (cell.z < 0) return from_hex(0x7d5440);
        return cell.y % 3 != 2 && cell.z < (lot({cell.x, cell.y, 0}) > 0.3f ? 3 : 2)
                   ? pick(thatch, static_cast<float>(cell.z) / 2.5f)
                   : Pixel();
    });
}

void add_fence(Model& model, int length) {
    model.box({0, 0, 2}, {length + 1, 1, 1}, plank);
    for (int x = 0; x <= length; x += 4) model.box({x, 0, 0}, {1, 1, 4}, beam);
}

class Village {
public:
    LoadedScene build() {
        land_.fill({-half_side, -half_side, -18}, {half_side, half_side, 8}, land_color);
        land_.fill({0, -half_side, -5}, {40, half_side, -2}, water_color);
        add_buildings();
        add_nature();
        add("island", land_);
        add_sails({-34.5f, -43.5f, 28.5f});
        add_creatures();
        unwrap(loaded_.scene.add_animation(std::move(life_)));
        loaded_.settings = {"mode=trixel",      "sky.backdrop=true",     "sky.clouds=0.33",       "haze.density=0",
                            "sun.elevation=42", "sun.azimuth=-24",       "shadow.hue_shift=0.03", "shadow.size=1024",
                            "motion.rate=10",   "occlusion.strength=0.3"};
        return std::move(loaded_);
    }

private:
    NodeId add(const char* name, const Model& model, const Transform& transform = {}, NodeId parent = {}) {
        return unwrap(loaded_.scene.add_node({.name = name,
                                              .parent = parent,
                                              .transform = transform,
                                              .voxels = unwrap(loaded_.scene.add_voxel_model(model.voxels))}));
    }

    void add_buildings() {
        const Sprite puff{.texture = unwrap(loaded_.scene.add_texture({paint_puffs()})),
                          .sheet = {painted_frames, 1},
                          .frames = painted_frames,
                          .pixel = 0.35f,
                          .unlit = true};
        const auto house = [&](ivec3 place, bool turn, ivec3 size, Ramp roof, bool smoke) {
            const int top = add_house(land_.from(place, turn), size, roof);
            if (!smoke) return;
            const Emitter rising{.count = 5,
                                 .seed = static_cast<std::uint32_t>(top),
                                 .lifetime = round_time / 6,
                                 .velocity = {0, 3.5, 0},
                                 .spread = vec3(0.4),
                                 .acceleration = {0.6, 0, -0.6}};
            unwrap(loaded_.scene.add_node({.name = "smoke",
                                           .transform = at(vec3(place) + vec3(2.5, 2.5, top)),
                                           .sprite = puff,
                                           .emitter = rising}));
        };
        house({-40, -8, 0}, true, {25, 13, 15}, red_tiles, true);
        house({-14, -42, 0}, false, {19, 13, 15}, blue_tiles, true);
        house({-36, 27, 0}, true, {19, 13, 9}, thatch, false);
        house({32, -24, 0}, false, {19, 13, 9}, red_tiles, true);
        add_mill(land_.from({-44, -44, 8}));
        add_well(land_.from({-8, 6, 0}));
        add_bridge(land_.from({22, 6, 0}));
        add_field(land_.from({-1, 24, 0}), {15, 26, 3});
        add_fence(land_.from({34, 46, 0}), 16);
        add_fence(land_.from({34, 14, 0}), 16);
        add_fence(land_.from({50, 14, 0}, true), 32);
    }

    void add_nature() {
        add_tree(land_.from({3, -14, 0}), 7, blossom);
        add_tree(land_.from({40, -42, 0}), 8, green_leaves);
        add_tree(land_.from({-47, 22, 0}), 7, green_leaves);
        add_tree(land_.from({-46, 44, 0}), 6, thatch);
        for (const ivec3 place :
             {ivec3(-24, -49, 4), {-50, -22, 4}, {-49, -13, 0}, {-12, -50, 0}, {3, -49, 0}, {30, -50, 0}, {49, -33, 0}})
            add_pine(land_.from(place), 18 + static_cast<int>(8 * lot(place)));
        for (int index = 0; index < 260; ++index) {
            const vec3 lots = scatter({index, 9, 9});
            ivec3 cell((vec2(lots) - 0.5f) * 100.0f, 0);
            cell.z = ground_level(vec2(cell));
            if (cell.z < 0 || is_road(vec2(cell)) || land_color(cell - ivec3(0, 0, 1)).a == 0) continue;
            land_.from(cell).fill({0, 0, 0}, {1, 1, 1}, [&](ivec3) {
                return pick({0x4f9045, 0x4f9045, 0x8fc455, 0x8fc455, 0xfff3d6, 0xffd650, 0xf07a8c}, lots.z);
            });
        }
    }

    void add_sails(vec3 hub) {
        Model sails;
        for (const int way : {-1, 1}) {
            sails.box({0, way > 0 ? 4 : -16, way > 0 ? 1 : -4}, {1, 13, 4}, 0xf6efe0);
            sails.box({0, way > 0 ? -4 : 1, way > 0 ? 4 : -16}, {1, 4, 13}, 0xf6efe0);
        }
        sails.box({0, -16, 0}, {1, 33, 1}, beam);
        sails.box({0, 0, -16}, {1, 1, 33}, beam);
        Track turning{add("sails", sails, at(hub)), Track::Property::rotation};
        for (int key = 0; key <= 8; ++key) {
            const float half_turn = glm::quarter_pi<float>() * static_cast<float>(key);
            turning.times.push_back(round_time * static_cast<float>(key) / 8);
            turning.values.insert(turning.values.end(), {0, 0, std::sin(half_turn), std::cos(half_turn)});
        }
        life_.tracks.push_back(std::move(turning));
    }

    /// Round the corners at an even pace, facing along +X. Each leg must run along an axis.
    void roam(const char* name, const Model& model, std::vector<vec3> corners) {
        const NodeId node = add(name, model, at(corners[0]));
        corners.push_back(corners[0]);
        Track moves{node, Track::Property::translation};
        Track turns{node, Track::Property::rotation, Track::Interpolation::step};
        for (std::size_t key = 0; key < corners.size(); ++key) {
            const vec3 way = corners[key % (corners.size() - 1) + 1] - corners[key];
            const auto [place, turn, scale] = at(corners[key], std::atan2(way.y, way.x));
            moves.times.push_back(key == 0 ? 0 : moves.times.back() + glm::distance(corners[key], corners[key - 1]));
            moves.values.insert(moves.values.end(), {place.x, place.y, place.z});
            turns.values.insert(turns.values.end(), {turn.x, turn.y, turn.z, turn.w});
        }
        for (const float length = moves.times.back(); float& time : moves.times) time *= round_time / length;
        turns.times = moves.times;
        life_.tracks.insert(life_.tracks.end(), {moves, turns});
    }

    void add_creatures() {
        const auto person = [](std::uint32_t coat, std::uint32_t hair) {
            Model model;
            for (const int y : {-1, 1}) model.box({0, y, 0}, {1, 1, 2}, 0x3f3550);
            model.box({-1, -1, 2}, {2, 3, 3}, coat);
            model.box({-1, -1, 5}, {2, 3, 2}, 0xf2c29a);
            model.box({-1, -1, 7}, {2, 3, 1}, hair);
            return model;
        };
        roam("baker", person(0xd0453f, 0x5c3a35), {{-1, 13, 0}, {-15, 13, 0}, {-15, -1, 0}, {-1, -1, 0}});
        roam("farmer", person(0x3f6fc0, 0xe8c060), {{-8, 44, 0}, {-8, 18, 0}});
        roam("miller", person(0x8a4fa0, 0xd8d8e0), {{-8, -22, 0}, {-8, -5, 0}});
        Model sheep;
        for (const ivec3 leg : {ivec3(-2, -1, 0), {-2, 1, 0}, {1, -1, 0}, {1, 1, 0}})
            sheep.box(leg, {1, 1, 1}, 0x3f3550);
        sheep.box({-2, -1, 1}, {4, 3, 3}, 0xf2eee4);
        sheep.box({2, -1, 2}, {2, 2, 2}, 0x4a4058);
        roam("sheep", sheep, {{37, 20, 0}, {45, 20, 0}, {45, 27, 0}, {37, 27, 0}});
        roam("sheep", sheep, {{44, 40, 0}, {44, 32, 0}});
        roam("sheep", sheep, {{37, 33, 0}, {37, 41, 0}});
        Model duck;
        duck.box({-2, -1, 0}, {3, 2, 1}, 0xfaf6ea);
        duck.box({0, -1, 1}, {1, 2, 2}, 0xfaf6ea);
        duck.box({1, -1, 2}, {1, 2, 1}, 0xf5a13f);
        roam("duck", duck, {{26, 18, -2}, {26, 38, -2}});
    }

    LoadedScene loaded_;
    Model land_;
    Animation life_{"life"};
};

}  // namespace

LoadedScene village() { return Village().build(); }

}  // namespace tessera::demos
