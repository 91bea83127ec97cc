#include <toml++/toml.h>

#include "formats/files.hpp"
#include "formats/toml/fields.hpp"
#include "formats/toml/names.hpp"
#include "look/colors.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"
#include "tessera/limits.hpp"

namespace tessera::scene_file {
namespace {

static_assert(TOML_MAX_NESTED_VALUES == limits::toml_nesting);

[[noreturn]] void reject(const toml::node& node, std::string_view key, std::string_view wanted) {
    fail("line {}: {} takes {}", node.source().begin.line, key, wanted);
}

Pixel read_color(const toml::node& node, std::string_view key) {
    const std::string text = node.value_or(std::string());
    const auto hex = text.starts_with('#') && (text.size() == 7 || text.size() == 9)
                         ? parse_number<std::uint32_t>(text.substr(1), 16)
                         : std::nullopt;
    if (!hex) reject(node, key, "a colour, \"#RRGGBB\" or \"#RRGGBBAA\"");
    Pixel color = from_hex(text.size() == 7 ? *hex : *hex >> 8);
    if (text.size() == 9) color.a = static_cast<std::uint8_t>(*hex);
    return color;
}

template <class T>
void read(const toml::node& node, std::string_view key, T& value);

template <glm::length_t Length, class T>
void read(const toml::node& node, std::string_view key, glm::vec<Length, T>& value);

void read(const toml::node& node, std::string_view key, Degrees angle) {
    read(node, key, angle.radians);
    angle.radians = glm::radians(angle.radians);
}

template <class T>
void read(const toml::node& node, std::string_view key, std::optional<T>& value) {
    read(node, key, *(value = T{}));
}

template <class T>
void read(const toml::node& node, std::string_view key, std::vector<T>& values) {
    if (!node.is_array()) reject(node, key, "a list");
    for (const toml::node& item : *node.as_array()) read(item, key, values.emplace_back());
}

/// One number stands for all of them. A light's colour may also be given in sRGB.
template <glm::length_t Length, class T>
void read(const toml::node& node, std::string_view key, glm::vec<Length, T>& value) {
    const toml::array* list = node.as_array();
    if (key == "color" && node.is_string()) {
        value = to_linear(read_color(node, key));
        return;
    }
    if (list ? list->size() != Length : !node.is_number() || key == "position" || key == "rotation")
        reject(node, key, fmt::format("a list of {} numbers", Length));
    for (int index = 0; index < Length; ++index) read(list ? (*list)[index] : node, key, value[index]);
}

/// `known` starts as the keys that the caller reads.
template <class T>
void read_record(const toml::table& table, T& value, std::vector<std::string> known = {}) {
    fields(value, [&](const char* name, auto&& /*member*/) { known.emplace_back(name); });
    for (const auto& entry : table) {
        const std::string key = lower_case(entry.first.str());
        if (std::ranges::find(known, key) == known.end())
            fail("line {}: there is no key \"{}\" here; the nearest is {}", entry.first.source().begin.line,
                 entry.first.str(), nearest_name(known, key));
        fields(value, [&](const char* name, auto&& member) {
            if (key == name) read(entry.second, name, member);
        });
    }
}

template <class T>
void read(const toml::node& node, std::string_view key, T& value) {
    if constexpr (Record<T>) {
        if (!node.is_table()) reject(node, key, "a table");
        read_record(*node.as_table(), value);
        if constexpr (std::is_same_v<T, SceneFile::Item>) value.line = static_cast<int>(node.source().begin.line);
    } else if constexpr (std::is_same_v<T, Pixel>) {
        value = read_color(node, key);
    } else if constexpr (std::is_enum_v<T>) {
        const std::vector<std::string_view> names = split(names_of<T>);
        const std::string text = lower_case(node.value_or(std::string()));
        const auto found = std::ranges::find(names, text);
        if (found == names.end())
            reject(node, key, fmt::format("one of {}; the nearest is {}", names_of<T>, nearest_name(names, text)));
        value = static_cast<T>(found - names.begin());
    } else if constexpr (std::is_same_v<T, float>) {
        value = static_cast<float>(node.is_number() ? node.value_or(NAN + 0.0) : NAN);
        if (!std::isfinite(value)) reject(node, key, "a number");
    } else if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, std::string>) {
        if (!node.is<T>()) reject(node, key, std::is_same_v<T, bool> ? "true or false" : "text in quotes");
        value = *node.value<T>();
    } else {
        // TOML has no unsigned numbers, so the upper half of an entity's range is written as negative.
        const auto whole =
            node.is_number() ? node.value<std::conditional_t<sizeof(T) == 8, std::int64_t, T>>() : std::nullopt;
        if (!whole) reject(node, key, "a whole number");
        value = static_cast<T>(*whole);
    }
}

std::string as_text(const toml::node& node) {
    if (const toml::array* list = node.as_array()) {
        std::string text;
        for (const toml::node& item : *list) text += fmt::format("{}{}", text.empty() ? "" : ",", as_text(item));
        return list->empty() ? "none" : text;
    }
    if (node.is_boolean()) return node.value_or(false) ? "true" : "false";
    return node.is_number() ? fmt::format("{}", node.value_or(0.0)) : node.value_or(std::string());
}

void read_settings(const toml::node& node, const std::string& key, std::vector<std::string>& settings) {
    if (const toml::table* table = node.as_table()) {
        for (const auto& [name, value] : *table)
            read_settings(value, key + (key.empty() ? "" : ".") + std::string(name.str()), settings);
        return;
    }
    Settings trial;
    within(fmt::format("line {}", node.source().begin.line),
           [&] { unwrap(apply_setting(trial, settings.emplace_back(key + "=" + as_text(node)))); });
}

/// toml++ bounds the depth of lists and inline tables, but recurses for each part of a dotted key, however many.
void check_depth(const Bytes& bytes) {
    std::size_t dots = 0;
    for (unsigned char last = 0; const unsigned char letter : bytes) {
        if (letter == '\n' || letter == ',' || letter == '=') dots = 0;
        if (std::exchange(last, letter) != '.' && letter == '.')
            check_limit(++dots, limits::nesting, "levels in a key");
    }
}

toml::table parse(const Bytes& bytes) try {
    check_depth(bytes);
    return toml::parse(text_of(bytes));
} catch (const toml::parse_error& error) {
    fail("line {}: {}", error.source().begin.line, error.description());
}

/// Tessera 0.2 saved a look by listing every setting that it had, bar the mode.
void migrate_saved_look(std::vector<std::string>& settings) {
    constexpr std::size_t settings_then = 131;
    const auto says = [&](std::string_view start) {
        return std::ranges::any_of(settings, [&](const std::string& setting) { return setting.starts_with(start); });
    };
    if (settings.size() < settings_then || says("shadow.two_sided=")) return;
    std::erase(settings, "output.transparent=false");  // Nobody chose it, and sheets did not obey it.
    if (says("fill.stable=false") && says("shadow.follow=false"))
        settings.emplace_back("shadow.two_sided=false");  // It is classic.
}

SceneFile read_document(const toml::table& root) {
    const auto find = [&](std::string_view key) -> const toml::node* {
        for (const auto& [name, value] : root) {
            if (lower_case(name.str()) == key) return &value;
        }
        return nullptr;
    };
    int found = 0;
    if (!find("version")) fail("it needs a first line that says version = {}", version);
    read(*find("version"), "version", found);
    if (found < 1 || found > version) fail("it has version {}, and this Tessera reads up to {}", found, version);
    SceneFile file;
    read_record(root, file, {"version", "settings", "node"});
    if (find("look") && !lower_case(file.look).ends_with(".toml"))
        within(fmt::format("line {}", find("look")->source().begin.line), [&] { unwrap(look(file.look)); });
    if (find("settings")) read_settings(*find("settings"), "", file.settings);
    migrate_saved_look(file.settings);
    if (find("node")) read(*find("node"), "node", file.nodes);
    return file;
}

void add_names(const toml::node& node, const std::string& key, std::vector<std::string>& names) {
    if (const toml::table* table = node.as_table()) {
        for (const auto& [name, value] : *table) add_names(value, lower_case(name.str()), names);
    } else if (const toml::array* list = node.as_array()) {
        for (const toml::node& item : *list) add_names(item, key, names);
    } else if (key == "look" || key == "palette" || key == "model" || key == "image") {
        names.push_back(node.value_or(std::string()));
    }
}

}  // namespace

std::vector<std::string> names_in(const Bytes& file) {
    std::vector<std::string> names;
    add_names(parse(file), "", names);
    return names;
}

}  // namespace tessera::scene_file

namespace tessera {

Result<SceneFile> read_scene_file(const std::filesystem::path& path) {
    return guarded([&] {
        return within_file(to_utf8(path),
                           [&] { return scene_file::read_document(scene_file::parse(read_file(path))); });
    });
}

}  // namespace tessera
