#pragma once

#include <glm/vec3.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "tessera/animation.hpp"
#include "tessera/palette.hpp"

namespace tessera {

/// How a view draws: `settings.sun.orbit` here is `sun.orbit` in text. settings.inc declares the members.
struct Settings {
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types
#define TESSERA_GROUP(Type, name) struct Type {
#define TESSERA_END(name) \
    }                     \
    name;
#define TESSERA_REAL(name, value, ...) float name = static_cast<float>(value);
#define TESSERA_INT(name, value, ...) int name = value;
#define TESSERA_BOOL(name, value, help) bool name = value;
#define TESSERA_COLOR(name, red, green, blue, help) glm::vec3 name{red, green, blue};
#define TESSERA_PALETTE(name, help) Palette name;
#define TESSERA_CHOICE(Type, name, value, help, ...) \
    enum class Type { __VA_ARGS__ };                 \
    Type name = Type::value;
// NOLINTEND(bugprone-macro-parentheses)
#include "tessera/settings.inc"
};

/// One setting, in words.
struct SettingInfo {
    enum class Kind { real, whole, on_off, color, palette, choice };

    std::string key;
    std::string value;    ///< In the form that apply_setting reads.
    std::string allowed;  ///< Its range or its choices.
    std::string unit;
    std::string help;
    Kind kind = Kind::real;
    float least = 0;  ///< Of a number.
    float greatest = 0;
};

std::vector<SettingInfo> describe_settings(const Settings& settings = {});

/// Applies `KEY=VALUE`. A colour is three linear numbers, `1,0.5,0`, or sRGB, `#ffbc00`.
Result<> apply_setting(Settings& settings, std::string_view assignment);

/// Names the first setting that is out of its range.
Result<> check_settings(const Settings& settings);

/// The start of the step of `motion.rate` that holds `time`. The sun keeps to it; pass it to Scene::pose for poses to.
Seconds stepped_time(const Settings& settings, Seconds time);

std::vector<std::string> look_names();

/// A built-in set of settings, such as `default`, or `classic` for the published technique.
Result<Settings> look(std::string_view name);

}  // namespace tessera
