#include "sheet/metadata.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "formats/seal.hpp"
#include "tessera/version.hpp"

namespace tessera::sheet {
namespace {

using Json = nlohmann::ordered_json;

Json box(glm::ivec2 corner, glm::ivec2 size) {
    return {{"x", corner.x}, {"y", corner.y}, {"w", size.x}, {"h", size.y}};
}

Json slices(const Sheet& sheet, const Page& page) {
    const auto key = [](std::size_t frame, const Json& bounds, glm::ivec2 pivot) {
        return Json{{"frame", frame}, {"bounds", bounds}, {"pivot", {{"x", pivot.x}, {"y", pivot.y}}}};
    };
    Json all{{{"name", "pivot"},
              {"color", "#0000ffff"},
              {"keys", Json::array({key(0, box({0, 0}, sheet.cell), sheet.pivot)})}}};
    for (std::size_t bone = 0; bone < sheet.bones.size(); ++bone) {
        Json keys = Json::array();
        for (std::size_t frame = 0; frame < page.places.size(); ++frame)
            keys.push_back(key(frame, box(page.places[frame].frame->bones[bone], {1, 1}), {0, 0}));
        all.push_back({{"name", sheet.bones[bone]}, {"color", "#ff0000ff"}, {"keys", std::move(keys)}});
    }
    return all;
}

std::string xml_text(const std::string& text) {
    const std::regex not_characters("\uFFFE|\uFFFF");
    std::string safe;
    for (const char letter : std::regex_replace(valid_utf8(text), not_characters, "\uFFFD")) {
        if (static_cast<unsigned char>(letter) < ' ') {
            safe += ' ';  // XML has no way to write most of these.
        } else if (std::string_view("&<>\"'").find(letter) != std::string_view::npos) {
            safe += fmt::format("&#{};", static_cast<int>(letter));
        } else {
            safe += letter;
        }
    }
    return safe;
}

/// Godot reads the escapes that JSON writes.
std::string godot_text(const std::string& text) {
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

std::string name_of(const Sheet::Variant& variant) {
    if (!variant.companion) return variant.layer;
    return fmt::format("{}{}{}", variant.layer, variant.layer.empty() ? "" : "_",
                       companion_names.at(static_cast<std::size_t>(*variant.companion)));
}

std::string aseprite_json(const Sheet& sheet, const Page& page, const std::string& image) {
    Json frames = Json::array();
    for (const auto& [frame, area, corner] : page.places) {
        frames.push_back({{"filename", std::to_string(frames.size())},
                          {"frame", box(area.min, area.size())},
                          {"rotated", false},
                          {"trimmed", area.size() != sheet.cell},
                          {"spriteSourceSize", box(corner, area.size())},
                          {"sourceSize", {{"w", sheet.cell.x}, {"h", sheet.cell.y}}},
                          {"duration", frame->milliseconds}});
    }
    Json tags = Json::array();
    for (std::size_t first = 0; const Sheet::Tag& tag : page.tags) {
        tags.push_back(
            {{"name", tag.name}, {"from", first}, {"to", first + tag.frames.size() - 1}, {"direction", "forward"}});
        if (!tag.loops) tags.back()["repeat"] = "1";
        first += tag.frames.size();
    }
    const Json root{{"frames", std::move(frames)},
                    {"meta",
                     {{"app", "Tessera"},
                      {"version", version},
                      {"image", image},
                      {"format", "RGBA8888"},
                      {"size", {{"w", page.size.x}, {"h", page.size.y}}},
                      {"scale", "1"},
                      {"pixelsPerUnit", sheet.density},
                      {"frameTags", std::move(tags)},
                      {"slices", slices(sheet, page)},
                      {"checksum", blank_seal}}}};
    return root.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string tiled_tileset(const Sheet& sheet, const Page& page, const SheetFiles& files, const std::string& image) {
    const int margin = files.border + files.extrude;
    const int spacing = files.spacing + 2 * files.extrude;
    const glm::ivec2 pitch = sheet.cell + spacing;
    const glm::ivec2 count = (page.size - 2 * margin + spacing) / pitch;
    std::string text = fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="{}" tilewidth="{}" tileheight="{}" spacing="{}" margin="{}" tilecount="{}" columns="{}">
)",
                                   xml_text(image.substr(0, image.rfind('.'))), sheet.cell.x, sheet.cell.y, spacing,
                                   margin, count.x * count.y, count.x);
    // Tiled puts a cell's bottom left corner on that of the box round the diamond.
    if (sheet.tile > 0) {
        text += fmt::format(
            " <tileoffset x=\"{}\" y=\"{}\"/>\n <grid orientation=\"isometric\" width=\"{}\" height=\"{}\"/>\n",
            sheet.tile / 2 - sheet.pivot.x, sheet.cell.y - sheet.pivot.y - sheet.tile / 4, sheet.tile, sheet.tile / 2);
    }
    text +=
        fmt::format(" <image source=\"{}\" width=\"{}\" height=\"{}\"/>\n", xml_text(image), page.size.x, page.size.y);
    const auto id_of = [&](const Page::Place& place) {
        const glm::ivec2 slot = (place.area.min - margin) / pitch;
        return slot.y * count.x + slot.x;
    };
    for (std::span<const Page::Place> left = page.places; const Sheet::Tag& tag : page.tags) {
        std::string frames;
        for (const Page::Place& place : left.first(tag.frames.size()))
            frames +=
                fmt::format("   <frame tileid=\"{}\" duration=\"{}\"/>\n", id_of(place), place.frame->milliseconds);
        text += fmt::format(" <tile id=\"{}\" type=\"{}\">\n{} </tile>\n", id_of(left[0]), xml_text(tag.name),
                            tag.frames.size() > 1 ? fmt::format("  <animation>\n{}  </animation>\n", frames) : "");
        left = left.subspan(tag.frames.size());
    }
    return fmt::format("{} <!-- {} -->\n</tileset>\n", text, blank_seal);
}

std::string godot_sprite_frames(const Sheet& sheet, std::span<const Page> pages, std::span<const std::string> images) {
    std::string sources;
    std::string regions;
    std::vector<std::string> animations;
    std::size_t count = 0;
    for (std::size_t page = 0; page < pages.size(); ++page) {
        sources +=
            fmt::format("[ext_resource type=\"Texture2D\" path={} id=\"page{}\"]\n\n", godot_text(images[page]), page);
        for (auto place = pages[page].places.begin(); const Sheet::Tag& tag : pages[page].tags) {
            std::vector<std::string> frames;
            double milliseconds = 0;
            for (const auto end = place + std::ssize(tag.frames); place != end; ++place, ++count) {
                const glm::ivec2 size = place->area.size();
                regions += fmt::format(
                    "[sub_resource type=\"AtlasTexture\" id=\"frame{}\"]\natlas = ExtResource(\"page{}\")\n"
                    "region = Rect2({}, {}, {}, {})\nmargin = Rect2({}, {}, {}, {})\n\n",
                    count, page, place->area.min.x, place->area.min.y, size.x, size.y, place->corner.x, place->corner.y,
                    sheet.cell.x - size.x, sheet.cell.y - size.y);
                frames.push_back(
                    fmt::format("{{\n\"duration\": 1.0,\n\"texture\": SubResource(\"frame{}\")\n}}", count));
                milliseconds += place->frame->milliseconds;
            }
            animations.push_back(fmt::format(
                "{{\n\"frames\": [{}],\n\"loop\": {},\n\"name\": &{},\n\"speed\": {:.4f}\n}}", fmt::join(frames, ", "),
                tag.loops, godot_text(tag.name), 1000 * static_cast<double>(frames.size()) / milliseconds));
        }
    }
    const glm::vec2 offset = glm::vec2(sheet.cell) / 2.0f - glm::vec2(sheet.pivot);
    return fmt::format(
        "[gd_resource type=\"SpriteFrames\" load_steps={} format=3]\n\n{}{}[resource]\nanimations = [{}]\n"
        "metadata/checksum = \"{}\"\nmetadata/offset = Vector2({}, {})\n",
        pages.size() + count + 1, sources, regions, fmt::join(animations, ", "), blank_seal, offset.x, offset.y);
}

}  // namespace tessera::sheet
