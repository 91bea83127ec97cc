// Widgets made from the settings' declarations.
#include <imgui.h>

#include <glm/gtc/color_space.hpp>
#include <sstream>

#include "report.hpp"
#include "text.hpp"
#include "viewer/panels.hpp"

namespace cli {
namespace {

using namespace tessera;
using Kind = SettingInfo::Kind;
using Edit = std::optional<std::string>;

std::istringstream words_of(std::string list) {
    std::ranges::replace(list, ',', ' ');
    return std::istringstream(list);
}

Edit choose(const char* label, const std::string& current, const std::vector<std::string>& choices) {
    if (!ImGui::BeginCombo(label, current.c_str())) return {};
    Edit chosen;
    for (const std::string& choice : choices) {
        if (ImGui::Selectable(choice.c_str(), choice == current)) chosen = choice;
    }
    ImGui::EndCombo();
    return chosen;
}

Edit edit_number(const char* label, const SettingInfo& setting) {
    float value = 0;
    words_of(setting.value) >> value;
    const bool whole = setting.kind == Kind::whole;
    // Ranges span many powers of ten, so a drag goes by the size of the value.
    const float least_size =
        setting.unit == "degrees" ? 90 : (whole ? 10 : std::min(setting.greatest - setting.least, 1.0f));
    const float pace = std::max(std::abs(value), least_size) / 150;
    if (!ImGui::DragFloat(label, &value, pace, setting.least, setting.greatest, whole ? "%.0f" : "%.4g",
                          ImGuiSliderFlags_AlwaysClamp))
        return {};
    return whole ? fmt::format("{}", std::lround(value)) : fmt::format("{}", value);
}

Edit edit_color(const char* label, const SettingInfo& setting) {
    glm::vec3 linear(0);
    words_of(setting.value) >> linear.r >> linear.g >> linear.b;
    const float strength = std::max({linear.r, linear.g, linear.b, 1.0f});
    glm::vec3 shown = glm::convertLinearToSRGB(linear / strength);
    if (!ImGui::ColorEdit3(label, &shown.r, ImGuiColorEditFlags_DisplayHex)) return {};
    linear = glm::convertSRGBToLinear(shown) * strength;
    return fmt::format("{:.4g},{:.4g},{:.4g}", linear.r, linear.g, linear.b);
}

Edit edit(const char* label, const SettingInfo& setting) {
    switch (setting.kind) {
        case Kind::real:
        case Kind::whole: return edit_number(label, setting);
        case Kind::color: return edit_color(label, setting);
        case Kind::on_off: {
            bool on = setting.value == "true";
            return ImGui::Checkbox(label, &on) ? Edit(on ? "true" : "false") : Edit();
        }
        case Kind::palette: {
            std::vector<std::string> names = built_in_palette_names();
            names.insert(names.begin(), "none");
            return choose(label, setting.value, names);
        }
        case Kind::choice: break;
    }
    std::istringstream choices = words_of(setting.allowed);
    return choose(label, setting.value, {std::istream_iterator<std::string>(choices), {}});
}

void show_setting(Document& document, const SettingInfo& setting, const std::string& label) {
    ImGui::PushID(setting.key.c_str());
    const Edit value = edit(label.c_str(), setting);
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(26 * ImGui::GetFontSize());
        ImGui::Text("%s\n%s: %s %s", setting.help.c_str(), setting.key.c_str(), setting.allowed.c_str(),
                    setting.unit.c_str());
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
    ImGui::PopID();
    if (value) document.set(setting.key, *value);
}

}  // namespace

void show_mode_and_look(Document& document, std::span<const SettingInfo> settings) {
    show_setting(document, settings.front(), "mode");
    const std::string current = document.options().look.value_or(document.job().loaded.look.string());
    if (const Edit look = choose("look", current.empty() ? "default" : current, look_names())) document.use_look(*look);
}

void show_settings(Document& document, std::span<const SettingInfo> settings, const std::string& filter) {
    std::string group;
    bool open = false;
    for (const SettingInfo& setting : settings) {
        const std::size_t dot = setting.key.find('.');
        if (dot == std::string::npos) continue;
        if (!filter.empty()) {
            if (folded(setting.key + ' ' + setting.help).find(folded(filter)) != std::string::npos)
                show_setting(document, setting, setting.key);
            continue;
        }
        if (std::exchange(group, setting.key.substr(0, dot)) != setting.key.substr(0, dot)) {
            if (open) ImGui::TreePop();
            open = ImGui::TreeNode(group.c_str());
        }
        if (open) show_setting(document, setting, setting.key.substr(dot + 1));
    }
    if (open) ImGui::TreePop();
}

}  // namespace cli
