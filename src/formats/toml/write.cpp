// toml++ would sort the keys and print 0.1 with seventeen digits, and people read and edit these files.
#include <fmt/format.h>

#include "formats/files.hpp"
#include "formats/toml/fields.hpp"
#include "look/colors.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"

namespace tessera::scene_file {
namespace {

std::string quoted(std::string_view text) {
    if (valid_utf8(std::string(text)) != text) fail("\"{}\" is not UTF-8, as TOML requires", text);
    std::string written;
    for (const char letter : text) {
        const bool control = static_cast<unsigned char>(letter) < ' ' || letter == '\x7f';
        if (letter == '"' || letter == '\\') written += '\\';
        written += control ? fmt::format("\\u{:04x}", static_cast<int>(letter)) : std::string(1, letter);
    }
    return fmt::format("\"{}\"", written);
}

template <class T>
std::string text_of(T value);

template <glm::length_t Length, class T>
std::string text_of(glm::vec<Length, T> value);

/// Rounded, so that 30 stays 30 after a trip through radians.
std::string text_of(Degrees angle) { return fmt::format("{:.6g}", glm::degrees(angle.radians)); }

template <class T>
std::string text_of(std::optional<T> value) {
    return value ? text_of(*value) : "";
}

template <class T>
std::string text_of(std::vector<T> values) {
    std::vector<std::string> items;
    items.reserve(values.size());
    for (const T& value : values) items.push_back(text_of(value));
    return Record<T> ? fmt::format("[\n    {}\n]", fmt::join(items, ",\n    "))
                     : fmt::format("[{}]", fmt::join(items, ", "));
}

template <glm::length_t Length, class T>
std::string text_of(glm::vec<Length, T> value) {
    return text_of(std::vector<T>(&value[0], &value[0] + Length));
}

/// Those that differ from the default.
template <class T>
std::vector<std::string> assignments(T value) {
    const auto all = [](T record) {
        std::vector<std::string> lines;
        fields(record, [&](const char* name, auto&& member) {
            lines.push_back(fmt::format("{} = {}", name, text_of(member)));
        });
        return lines;
    };
    std::vector<std::string> lines = all(std::move(value));
    for (const std::string& usual : all(T{})) std::erase(lines, usual);
    return lines;
}

template <class T>
std::string text_of(T value) {
    if constexpr (Record<T>) {
        return fmt::format("{{ {} }}", fmt::join(assignments(std::move(value)), ", "));
    } else if constexpr (std::is_same_v<T, Pixel>) {
        return fmt::format("\"#{:06x}{}\"", to_hex(value), value.a == 255 ? "" : fmt::format("{:02x}", value.a));
    } else if constexpr (std::is_enum_v<T>) {
        return quoted(split(names_of<T>).at(static_cast<std::size_t>(value)));
    } else if constexpr (std::is_same_v<T, std::string>) {
        return quoted(std::string_view(value));
    } else if constexpr (std::is_same_v<T, std::uint64_t>) {
        return fmt::format("{}", static_cast<std::int64_t>(value));
    } else {
        return fmt::format("{}", value);
    }
}

/// In the form that Settings itself shows, whichever form it was given in.
std::string setting_line(const std::string& assignment) {
    Settings settings;
    unwrap(apply_setting(settings, assignment));
    const std::vector<SettingInfo> all = describe_settings(settings);
    const SettingInfo& setting = *std::ranges::find(all, lower_case(split(assignment, "=")[0]), &SettingInfo::key);
    const std::vector<std::string_view> items = split(setting.value);
    const bool bare = parse_number<double>(items[0]) || items[0] == "true" || items[0] == "false";
    const std::string value = items.size() > 1 ? fmt::format("[{}]", fmt::join(items, ", ")) : setting.value;
    return fmt::format("{} = {}\n", setting.key, bare ? value : quoted(std::string_view(setting.value)));
}

std::string document(const SceneFile& file) {
    std::string text = fmt::format("version = {}\n", version);
    for (const std::string& line : assignments(file)) text += line + '\n';
    if (!file.settings.empty()) text += "\n[settings]\n";
    // TOML allows a key once, and the last one is the one that holds.
    for (auto setting = file.settings.begin(); setting != file.settings.end(); ++setting) {
        const auto is_same = [&](const std::string& other) {
            return lower_case(split(other, "=")[0]) == lower_case(split(*setting, "=")[0]);
        };
        if (std::none_of(setting + 1, file.settings.end(), is_same)) text += setting_line(*setting);
    }
    for (const SceneFile::Item& item : file.nodes)
        text += fmt::format("\n[[node]]\n{}\n", fmt::join(assignments(item), "\n"));
    return text;
}

}  // namespace
}  // namespace tessera::scene_file

namespace tessera {

Result<> save_scene_file(const SceneFile& file, const std::filesystem::path& path) {
    return guarded([&] {
        within("cannot write " + to_utf8(path), [&] {
            const std::string text = scene_file::document(file);
            write_file(path, bytes_of(text));
        });
    });
}

Result<> save_look(const Settings& settings, const std::filesystem::path& path) {
    SceneFile file;
    for (const SettingInfo& setting : describe_settings(settings)) {
        const bool unchosen = (setting.key == "mode" && settings.mode == Settings().mode) ||
                              (setting.key == "output.transparent" && !settings.output.transparent);
        if (!unchosen) file.settings.push_back(setting.key + "=" + setting.value);
    }
    return save_scene_file(file, path);
}

}  // namespace tessera
