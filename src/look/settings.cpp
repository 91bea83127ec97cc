#include "tessera/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/glm.hpp>
#include <optional>

#include "look/colors.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"

namespace tessera {
namespace {

// Each kind of setting says how its values are read, shown and limited.

using Kind = SettingInfo::Kind;

template <class T>
struct Number {
    static constexpr Kind kind = std::is_integral_v<T> ? Kind::whole : Kind::real;
    T least, greatest;

    [[nodiscard]] std::optional<T> parse(std::string_view text) const { return parse_number<T>(text); }
    [[nodiscard]] std::string show(T value) const { return fmt::format("{}", value); }
    [[nodiscard]] bool allows(T value) const { return value >= least && value <= greatest; }
    [[nodiscard]] std::string allowed() const {
        return fmt::format("{}{} to {}", std::is_integral_v<T> ? "a whole number, " : "", least, greatest);
    }
};

struct Switch {
    static constexpr Kind kind = Kind::on_off;

    static std::optional<bool> parse(std::string_view text) {
        if (text == "true" || text == "on" || text == "yes" || text == "1") return true;
        if (text == "false" || text == "off" || text == "no" || text == "0") return false;
        return std::nullopt;
    }
    static std::string show(bool value) { return value ? "true" : "false"; }
    static bool allows(bool /*value*/) { return true; }
    static std::string allowed() { return "true, false"; }
};

struct Color {
    static constexpr Kind kind = Kind::color;

    static constexpr Number<float> channel{0, 100};

    static std::optional<glm::vec3> parse(std::string_view text) {
        if (text.size() == 7 && text.starts_with('#')) {
            const auto hex = parse_number<unsigned>(text.substr(1), 16);
            if (!hex) return std::nullopt;
            return to_linear(from_hex(*hex));
        }
        const auto items = split(text);
        if (items.size() != 3) return std::nullopt;
        const auto read = [&](std::size_t index) { return channel.parse(items[index]).value_or(-1); };
        return glm::vec3(read(0), read(1), read(2));
    }
    static std::string show(glm::vec3 value) { return fmt::format("{},{},{}", value.r, value.g, value.b); }
    static bool allows(glm::vec3 value) {
        return channel.allows(value.r) && channel.allows(value.g) && channel.allows(value.b);
    }
    static std::string allowed() { return "R,G,B or #RRGGBB"; }
};

struct Colors {
    static constexpr Kind kind = Kind::palette;

    static std::optional<Palette> parse(std::string_view text) {
        if (text == "none") return Palette();
        if (const Result<Palette> named = built_in_palette(text)) return *named;
        Palette palette;
        for (const std::string_view item : split(text)) {
            const auto hex =
                item.size() == 7 && item[0] == '#' ? parse_number<unsigned>(item.substr(1), 16) : std::nullopt;
            if (!hex) return std::nullopt;
            palette.push_back(from_hex(*hex));
        }
        return palette;
    }
    static std::string show(const Palette& palette) {
        std::string text;
        for (const Pixel color : palette) text += fmt::format(",#{:06x}", to_hex(color));
        return palette.empty() ? "none" : text.substr(1);
    }
    static bool allows(const Palette& palette) { return palette.size() <= largest_palette; }
    static std::string allowed() {
        return fmt::format("none, {}, or up to {} of #RRGGBB with commas", fmt::join(built_in_palette_names(), ", "),
                           largest_palette);
    }
};

template <class Enum>
struct Choice {
    static constexpr Kind kind = Kind::choice;

    std::string_view names;

    [[nodiscard]] std::optional<Enum> parse(std::string_view text) const {
        const auto all = split(names);
        return static_cast<Enum>(std::ranges::find(all, text) - all.begin());
    }
    [[nodiscard]] std::string show(Enum value) const {
        return allows(value) ? std::string(split(names)[static_cast<std::size_t>(value)]) : "?";
    }
    [[nodiscard]] bool allows(Enum value) const { return static_cast<std::size_t>(value) < split(names).size(); }
    [[nodiscard]] std::string allowed() const { return std::string(names); }
};

/// Calls `visit(key, value, kind, unit, help)` for each setting.
template <class AnySettings, class Visit>
void for_each_setting(AnySettings& settings, Visit visit) {
    auto& group = settings;
    const std::string prefix;
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types
#define TESSERA_GROUP(Type, name) [&visit](auto& group, const std::string& prefix) {
#define TESSERA_END(name) \
    }                     \
    (settings.name, #name ".");
#define TESSERA_REAL(name, value, least, greatest, unit, help) \
    visit(prefix + #name, group.name, Number<float>{least, greatest}, unit, help);
#define TESSERA_INT(name, value, least, greatest, unit, help) \
    visit(prefix + #name, group.name, Number<int>{least, greatest}, unit, help);
#define TESSERA_BOOL(name, value, help) visit(prefix + #name, group.name, Switch{}, "", help);
#define TESSERA_COLOR(name, red, green, blue, help) visit(prefix + #name, group.name, Color{}, "", help);
#define TESSERA_PALETTE(name, help) visit(prefix + #name, group.name, Colors{}, "", help);
#define TESSERA_CHOICE(Type, name, value, help, ...) \
    visit(prefix + #name, group.name, Choice<decltype(group.name)>{#__VA_ARGS__}, "", help);
// NOLINTEND(bugprone-macro-parentheses)
#include "tessera/settings.inc"
}

std::string nearest_key(std::string_view key) {
    std::vector<std::string> keys;
    for (const SettingInfo& info : describe_settings()) keys.push_back(info.key);
    return nearest_name(keys, key);
}

}  // namespace

std::vector<SettingInfo> describe_settings(const Settings& settings) {
    std::vector<SettingInfo> all;
    for_each_setting(settings,
                     [&](const std::string& key, const auto& value, auto kind, const char* unit, const char* help) {
                         all.push_back({key, kind.show(value), kind.allowed(), unit, help, kind.kind});
                         if constexpr (requires { kind.least; }) {
                             all.back().least = static_cast<float>(kind.least);
                             all.back().greatest = static_cast<float>(kind.greatest);
                         }
                     });
    return all;
}

Result<> apply_setting(Settings& settings, std::string_view assignment) {
    return guarded([&] {
        const std::size_t equals = assignment.find('=');
        if (equals == std::string_view::npos) fail("\"{}\" is not of the form KEY=VALUE", assignment);
        const std::string wanted = lower_case(trimmed(assignment.substr(0, equals)));
        const std::string_view text = trimmed(assignment.substr(equals + 1));
        bool found = false;
        for_each_setting(settings, [&](const std::string& key, auto& value, auto kind, auto... /*words*/) {
            if (key != wanted) return;
            const auto parsed = kind.parse(lower_case(text));
            if (!parsed || !kind.allows(*parsed)) fail("{} cannot be \"{}\"; it takes {}", key, text, kind.allowed());
            value = *parsed;
            found = true;
        });
        if (!found) fail("there is no setting \"{}\"; the nearest is {}", wanted, nearest_key(wanted));
    });
}

Seconds stepped_time(const Settings& settings, Seconds time) {
    const double rate = settings.motion.rate;
    return rate > 0 ? Seconds(std::floor(time.count() * rate + 1e-6) / rate) : time;
}

Result<> check_settings(const Settings& settings) {
    return guarded([&] {
        for_each_setting(settings, [](const std::string& key, const auto& value, auto kind, auto... /*words*/) {
            if (!kind.allows(value)) fail("{} cannot be {}; it takes {}", key, kind.show(value), kind.allowed());
        });
    });
}

}  // namespace tessera
