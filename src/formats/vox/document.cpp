#include "formats/vox/document.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <glm/common.hpp>

#include "support/failure.hpp"
#include "tessera/limits.hpp"

namespace tessera::vox {
namespace {

using Dictionary = std::map<std::string, std::string>;

class Cursor {
public:
    explicit Cursor(std::span<const unsigned char> bytes) : rest_(bytes) {}

    [[nodiscard]] std::size_t left() const { return rest_.size(); }

    std::span<const unsigned char> bytes(std::size_t count) {
        if (count > rest_.size()) fail("it is cut short: {} bytes are needed and {} are left", count, rest_.size());
        return std::exchange(rest_, rest_.subspan(count)).first(count);
    }
    std::uint32_t word() {
        const auto b = bytes(4);
        return b[0] | b[1] << 8 | b[2] << 16 | std::uint32_t{b[3]} << 24;
    }
    int integer() { return static_cast<int>(word()); }
    std::string text(std::size_t count) {
        const auto letters = bytes(count);
        return {letters.begin(), letters.end()};
    }
    Dictionary dictionary() {
        Dictionary entries;
        for (std::uint32_t count = word(); count > 0; --count) {
            const std::string key = text(word());
            entries[key] = text(word());
        }
        return entries;
    }

private:
    std::span<const unsigned char> rest_;
};

/// The numbers that an entry holds as text, or `values` if it is absent.
template <std::size_t count>
std::array<float, count> numbers(const Dictionary& entries, const char* key, std::array<float, count> values) {
    const auto entry = entries.find(key);
    if (entry == entries.end()) return values;
    const char* next = entry->second.data();
    const char* const end = next + entry->second.size();
    for (float& value : values) {
        const auto result =
            std::from_chars(std::find_if(next, end, [](char letter) { return letter != ' '; }), end, value);
        if (result.ec != std::errc() || !(std::abs(value) < 1e9f)) fail("{} should hold {} numbers", key, count);
        next = result.ptr;
    }
    return values;
}

float number(const Dictionary& entries, const char* key, float fallback) {
    return numbers<1>(entries, key, {fallback})[0];
}

int checked_frame(float frame) {
    if (frame < 0 || frame > limits::vox_frame) fail("frame {} is not from 0 to {}", frame, limits::vox_frame);
    return static_cast<int>(frame);
}

/// Two bits each give the column of the first two rows' entries, and three more give the rows' signs.
glm::mat3 to_rotation(int code) {
    const std::array columns{code & 3, code >> 2 & 3, 3 - (code & 3) - (code >> 2 & 3)};
    if (columns[0] == 3 || columns[1] == 3 || columns[0] == columns[1]) fail("{} is not a rotation", code);
    glm::mat3 rotation(0);
    for (int row = 0; row < 3; ++row) rotation[columns[row]][row] = (code >> (4 + row) & 1) != 0 ? -1 : 1;
    return rotation;
}

/// MagicaVoxel's own: a cube of six levels without its black, then ramps of red, green, blue and grey.
Pixel default_color(int index) {
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
    if (const int cube = index - 1; cube < 215)
        return {byte(255 - cube / 36 * 51), byte(255 - cube / 6 % 6 * 51), byte(255 - cube % 6 * 51), 255};
    const int step = (index - 216) % 10;
    const int ramp = (index - 216) / 10;
    const auto level = [&](int channel) {
        return byte(ramp == channel || ramp == 3 ? 0x11 * (14 - step - step / 2) : 0);
    };
    return {level(0), level(1), level(2), 255};
}

class Parser {
public:
    Parser() {
        for (int index = 1; index < 256; ++index) document.palette[index].color = default_color(index);
    }

    void read(const std::string& id, Cursor chunk) {
        if (id == "SIZE") size_ = glm::ivec3{chunk.integer(), chunk.integer(), chunk.integer()};
        if (id == "XYZI") read_model(chunk);
        if (id == "RGBA") read_palette(chunk);
        if (id == "MATL") read_material(chunk);
        if (id == "MATT") read_old_material(chunk);
        if (id == "nTRN" || id == "nGRP" || id == "nSHP") read_node(id, chunk);
        if (id == "META") document.last_frame = checked_frame(numbers<2>(chunk.dictionary(), "_anim_range", {})[1]);
        if (id == "LAYR") {
            const int layer = chunk.integer();
            if (number(chunk.dictionary(), "_hidden", 0) != 0) document.hidden_layers.insert(layer);
        }
    }

    Document document;

private:
    void read_model(Cursor& chunk) {
        if (size_ != glm::clamp(size_, 0, limits::vox_side)) fail("no valid SIZE chunk comes before it");
        document.models.push_back({std::exchange(size_, glm::ivec3(-1)), chunk.bytes(std::size_t{4} * chunk.word())});
    }

    void read_palette(Cursor& chunk) {
        for (Voxel& entry : std::span(document.palette).subspan(1)) {
            const auto rgba = chunk.bytes(4);
            entry.color = {rgba[0], rgba[1], rgba[2], entry.color.a};  // Only a material makes a colour transparent.
        }
    }

    void set_material(int index, float emission, float transparency) {
        if (index < 1 || index > 255) return;  // Files also list 0 or 256, which no voxel uses.
        // MagicaVoxel's emission multiplies, so even a little looks self-lit.
        document.palette[index].glow = static_cast<std::uint8_t>(255 * std::sqrt(std::clamp(2 * emission, 0.0f, 1.0f)));
        // There, reflections show even the clearest glass. Here it has to keep some colour.
        document.palette[index].color.a =
            static_cast<std::uint8_t>(255 - std::lround(200 * std::clamp(transparency, 0.0f, 1.0f)));
    }

    void read_material(Cursor& chunk) {
        const int index = chunk.integer();
        Dictionary material = chunk.dictionary();
        const std::string type = material["_type"];
        const float weight = type == "_blend" ? 0 : number(material, "_weight", 0);
        set_material(
            index, type == "_emit" || type == "_blend" ? number(material, "_emit", weight) : 0,
            type == "_glass" || type == "_blend" ? number(material, "_trans", number(material, "_alpha", weight)) : 0);
    }

    void read_old_material(Cursor& chunk) {
        constexpr int glass = 2;
        constexpr int emissive = 3;
        const int index = chunk.integer();
        const int type = chunk.integer();
        const auto weight = std::bit_cast<float>(chunk.word());
        if (std::isfinite(weight)) set_material(index, type == emissive ? weight : 0, type == glass ? weight : 0);
    }

    void read_node(const std::string& id, Cursor& chunk) {
        GraphNode& node = document.nodes[chunk.integer()];
        Dictionary attributes = chunk.dictionary();
        node = {attributes["_name"], number(attributes, "_hidden", 0) != 0};
        if (id == "nTRN") {
            node.children = {chunk.integer()};
            chunk.word();  // Reserved.
            node.layer = chunk.integer();
        }
        for (std::uint32_t count = chunk.word(); count > 0; --count) {
            if (id == "nGRP") {
                node.children.push_back(chunk.integer());
            } else if (id == "nSHP") {
                const int model = chunk.integer();
                node.models.emplace(checked_frame(number(chunk.dictionary(), "_f", 0)), model);
            } else {
                const Dictionary key = chunk.dictionary();
                const auto [x, y, z] = numbers<3>(key, "_t", {});
                node.poses.push_back({checked_frame(number(key, "_f", 0)),
                                      to_rotation(static_cast<int>(number(key, "_r", 4))),
                                      {x, y, z}});
            }
        }
        std::ranges::stable_sort(node.poses, {}, &Pose::frame);
    }

    glm::ivec3 size_{-1};
};

}  // namespace

Document parse_document(std::span<const unsigned char> bytes) {
    Cursor file(bytes);
    if (bytes.size() < 4 || file.text(4) != "VOX ")
        fail("it is not a MagicaVoxel file: it does not start with \"VOX \"");
    file.word();  // The version says nothing about which chunks follow.
    if (file.text(4) != "MAIN") fail("it has no MAIN chunk");
    const std::size_t own_size = file.word();
    const std::size_t children_size = file.word();
    file.bytes(own_size);
    const std::size_t end = bytes.size() - file.left() + children_size;

    Parser parser;
    for (Cursor children(file.bytes(children_size)); children.left() > 0;) {
        const std::size_t start = end - children.left();
        std::string id = children.text(4);
        std::ranges::replace_if(
            id, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
        within(fmt::format("{} chunk at byte {}", id, start), [&] {
            const std::size_t size = children.word();
            const std::size_t nested = children.word();
            parser.read(id, Cursor(children.bytes(size)));
            children.bytes(nested);
        });
    }
    return std::move(parser.document);
}

}  // namespace tessera::vox
