#include <imgui.h>

#include <algorithm>

#include "report.hpp"
#include "viewer/panels.hpp"

namespace cli {
namespace {

using namespace tessera;

/// Unlike a label, it may hold "##".
void show_name(const std::string& name) {
    ImGui::SameLine();
    ImGui::TextUnformatted(name.c_str());
}

void choose_clip(Document& document) {
    const RenderJob& job = document.job();
    const std::vector<AnimationInfo> clips = job.scene().animations();
    if (clips.empty()) return;
    const auto current = std::ranges::find(clips, job.playing().at(0), &AnimationInfo::id);
    if (!ImGui::BeginCombo("clip", current->name.c_str(), ImGuiComboFlags_HeightLarge)) return;
    Options options = document.options();
    for (const AnimationInfo& clip : clips) {
        ImGui::PushID(static_cast<int>(clip.id.index));
        if (ImGui::Selectable("", clip.id == current->id)) options.animations = {clip.name};
        show_name(clip.name);
        ImGui::PopID();
    }
    ImGui::EndCombo();
    if (options.animations != document.options().animations) document.open(options);
}

}  // namespace

void show_timeline(Document& document, Timeline& timeline) {
    choose_clip(document);
    const auto duration = static_cast<float>(document.job().duration().count());
    if (duration > 0) {
        auto time = static_cast<float>(timeline.time.count());
        if (time > duration) time = std::fmod(time, duration);
        if (ImGui::SliderFloat("##time", &time, 0, duration, "%.2f s", ImGuiSliderFlags_AlwaysClamp))
            timeline = {Seconds(time), false};
        ImGui::SameLine();
    }
    if (document.is_animated() && ImGui::Button(timeline.playing ? "Pause###play" : "Play###play"))
        timeline.playing = !timeline.playing;
}

void show_nodes(Document& document) {
    const Scene& scene = document.job().scene();
    const std::vector<NodeId> nodes = scene.nodes();
    const float rows = std::min(static_cast<float>(nodes.size()), 12.0f);
    ImGui::BeginChild("nodes", {0, rows * ImGui::GetFrameHeightWithSpacing()});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(nodes.size()));
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            Node node = value_of(scene.node(nodes[row]));
            std::string indent;
            for (NodeId above = node.parent; above && indent.size() < 12; indent += ' ')
                above = value_of(scene.node(above)).parent;
            ImGui::PushID(row);
            if (ImGui::Checkbox("##shown", &node.visible)) document.set_visible(nodes[row], node.visible);
            show_name(indent + (node.name.empty() ? fmt::format("(node {})", row) : node.name));
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
}

void show_pass_times(const View& view) {
    const std::vector<StageReport> stages = view.report().value_or(std::vector<StageReport>());
    double total = 0;
    for (const StageReport& stage : stages) total += stage.milliseconds;
    for (const StageReport& stage : stages) {
        ImGui::ProgressBar(static_cast<float>(stage.milliseconds / std::max(total, 1e-6)), {ImGui::CalcItemWidth(), 0},
                           fmt::format("{:.2f} ms", stage.milliseconds).c_str());
        show_name(stage.name);
    }
}

}  // namespace cli
