#include "viewer/sheet_panel.hpp"

#include <imgui.h>

#include <bit>

#include "report.hpp"
#include "sheet_plan.hpp"

namespace cli {

using namespace tessera;

Options SheetPanel::options_for(const Document& document, bool all_clips) const {
    Options options = document.options();
    options.purpose = Options::Purpose::sheet;
    options.size = cell_;
    options.fps = fps_;
    options.zoom.reset();
    options.sheet = {.directions = directions_, .in_place = in_place_};
    if (normals_) options.sheet.companions = {Companion::normal};
    options.sheet_files = files_;
    const std::vector<AnimationInfo> clips = document.job().scene().animations();
    if (options.animations.empty() && !clips.empty()) options.animations = {clips[0].name};
    if (all_clips) options.animations.clear();
    return options;
}

void SheetPanel::start(const Options& options, const std::filesystem::path& png) {
    progress_ = 0;
    cancelled_ = false;
    job_ = std::async(std::launch::async, [this, options, png]() -> Outcome {
        try {
            if (!renderer_) renderer_ = value_of(Renderer::create(device_));
            Model model = load_model(options.inputs[0], options);
            SheetOptions wanted = plan_sheet(model, options);
            wanted.progress = [this](int done, int total) {
                progress_ = static_cast<float>(done) / static_cast<float>(total);
                return !cancelled_;
            };
            OutputGuard guard(png.empty() ? std::vector<std::filesystem::path>() : options.files_read());
            if (!png.empty()) {
                const Sheet outline = value_of(outline_sheet(model.loaded.scene, wanted));
                value_of(claim_sheet(guard, outline, png, options.sheet_files));
                wanted.measured = outline.extent;
            }
            Sheet sheet = value_of(draw_sheet(*renderer_, model.loaded.scene, wanted));
            const std::string news = fmt::format("Cells of {}x{}", sheet.cell.x, sheet.cell.y);
            if (png.empty()) return {std::move(sheet), news};
            value_of(save_sheet(sheet, png, options.sheet_files, guard));
            return {{}, "Saved " + png.string()};
        } catch (const std::exception& fault) {
            return {{}, fault.what()};
        }
    });
}

void SheetPanel::show_preview(Window& window) const {
    if (!outcome_.preview) return;
    const Sheet& sheet = *outcome_.preview;
    const float width = ImGui::GetContentRegionAvail().x;
    const float fit = width / 2 / static_cast<float>(sheet.cell.x);
    const float scale = fit < 1 ? fit : std::floor(fit);
    const glm::vec2 cell = glm::vec2(sheet.cell) * scale;
    const auto columns = static_cast<int>(width / cell.x + 0.01f);
    for (int index = 0; const Sheet::Tag& tag : sheet.tags) {
        const auto number = static_cast<std::size_t>(1000 * ImGui::GetTime() / tag.frames[0].milliseconds);
        const Sheet::Frame& frame = tag.frames[number % tag.frames.size()];
        if (index++ % columns > 0) ImGui::SameLine(0, 0);
        ImGui::Dummy({cell.x, cell.y});
        if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", tag.name.c_str());
        const glm::vec2 from =
            glm::vec2(ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y) + glm::vec2(frame.corner) * scale;
        const glm::vec2 to = from + glm::vec2(frame.images[0].size) * scale;
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), IM_COL32(110, 122, 138, 255));
        list.AddImage(std::bit_cast<ImTextureID>(window.widget_image(frame.images[0])), {from.x, from.y}, {to.x, to.y});
    }
}

void SheetPanel::show(Document& document, Window& window) {
    constexpr auto clamped = ImGuiSliderFlags_AlwaysClamp;
    bool changed = ImGui::DragInt2("cell (0 fits)", &cell_.x, 0.5f, 0, 1024, "%d", clamped);
    changed |= ImGui::SliderInt("directions", &directions_, 1, 32, "%d", clamped);
    changed |= ImGui::SliderInt("fps", &fps_, 1, 60, "%d", clamped);
    changed |= ImGui::Checkbox("in place", &in_place_);
    if (changed) previewed_edits_ = -1;
    const std::array<std::pair<const char*, bool*>, 5> switches{{{"all clips", &all_clips_},
                                                                 {"normals", &normals_},
                                                                 {"pack", &files_.packed},
                                                                 {"Godot", &files_.godot},
                                                                 {"Aseprite", &files_.aseprite}}};
    for (int index = 1; const auto& [label, value] : switches) {
        if (index++ % 3 > 0) ImGui::SameLine();
        ImGui::Checkbox(label, value);
    }

    if (job_.valid() && job_.wait_for(Seconds(0)) == std::future_status::ready) {
        Outcome outcome = job_.get();
        if (outcome.preview) outcome_.preview = std::move(outcome.preview);
        outcome_.news = outcome.news;
    }
    if (job_.valid()) {
        if (ImGui::Button("Cancel")) cancelled_ = true;
        ImGui::SameLine();
        ImGui::ProgressBar(progress_);
    } else if (ImGui::Button("Export")) {
        start(options_for(document, all_clips_), document.unused_path("sheet", ".png"));
    } else if (std::exchange(previewed_edits_, document.edits) != document.edits) {
        start(options_for(document, false), {});
    }
    ImGui::TextWrapped("%s", outcome_.news.c_str());
    show_preview(window);
}

}  // namespace cli
