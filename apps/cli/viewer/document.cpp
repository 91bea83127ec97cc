#include "viewer/document.hpp"

#include "report.hpp"
#include "text.hpp"

namespace cli {
namespace {

using namespace tessera;
namespace fs = std::filesystem;

void forget_setting(Options& options, const std::string& key) {
    std::erase_if(options.settings, [&](const std::string& setting) { return setting.starts_with(key + '='); });
}

/// What holds for any model.
Options for_another_input(const Options& old, const std::string& input) {
    Options options{{.purpose = old.purpose,
                     .size = old.size,
                     .look = old.look,
                     .settings = old.settings,
                     .palette = old.palette,
                     .stage_files = old.stage_files}};
    options.inputs = {input};
    options.interactive = true;
    forget_setting(options, "mode");
    return options;
}

}  // namespace

Document::Document(RenderJob job, Options options, Renderer renderer)
    : options_(std::move(options)),
      renderer_(std::move(renderer)),
      job_(std::make_unique<RenderJob>(std::move(job))),
      view_(value_of(job_->create_view(renderer_))),
      watch_(job_->loaded.files) {
    options_.interactive = true;
    std::ranges::for_each(job_->loaded.warnings, warn);
}

void Document::open(const Options& options) try {
    Document fresh(load_job(options.inputs[0], options), options, renderer_);
    fresh.edits = edits + 1;
    *this = std::move(fresh);
} catch (const std::exception& error) {
    print_line(fault = error.what());
}

void Document::set(const std::string& key, const std::string& value) {
    Settings settings = view_.settings();
    if (const Result<> applied = apply_setting(settings, key + '=' + value); !applied) {
        fault = applied.error().message;
        return;
    }
    Options options = options_;
    forget_setting(options, key);
    options.settings.push_back(key + '=' + value);
    if (key == "palette.colors") options.palette.reset();
    if (key == "mode") {
        // Each mode frames the scene in its own way.
        options.zoom.reset();
        options.voxels.reset();
        if (settings.mode == Settings::Mode::trixel) options.yaw = options.pitch = std::nullopt;
        return open(options);
    }
    options_ = std::move(options);
    value_of(view_.set_settings(job_->settings = settings));
    fault.clear();
    ++edits;
}

void Document::use_look(const std::string& look) {
    Options options = options_;
    options.look = look;
    std::erase_if(options.settings, [](const std::string& setting) { return !setting.starts_with("mode="); });
    open(options);
}

void Document::take(const fs::path& file) {
    const std::string suffix = suffix_of(file);
    const auto is_look = [&] {
        const Result<SceneFile> read = read_scene_file(file);
        return read && read->nodes.empty();
    };
    if (suffix == ".toml" && is_look()) return use_look(file.string());
    Options options = options_;
    if (std::set<std::string>{".gpl", ".hex", ".pal", ".txt", ".act", ".png"}.contains(suffix)) {
        options.palette = file.string();
    } else if (suffix == ".frag" || suffix == ".glsl") {
        options.stage_files.push_back(file.string());
    } else {
        options = for_another_input(options_, file.string());
    }
    open(options);
}

void Document::watch() {
    if (watch_.changed()) open(options_);
}

void Document::set_visible(NodeId node, bool visible) {
    Scene& scene = job_->loaded.scene;
    value_of(scene.set_visible(node, visible));
    const std::string name = value_of(scene.node(node)).name;
    std::erase(options_.hidden, name);
    if (!visible && !name.empty()) options_.hidden.push_back(name);
    ++edits;
}

std::string Document::name() const { return fs::path(options_.inputs[0]).filename().string(); }

bool Document::is_animated() const {
    const Settings& settings = view_.settings();
    return job_->duration() > Seconds(0) || settings.sun.orbit != 0 || settings.sky.wind != 0 ||
           (settings.day.cycle && settings.day.speed != 0) || !options_.stage_files.empty();
}

fs::path Document::unused_path(std::string_view purpose, std::string_view suffix) const {
    const fs::path stem = stem_of(options_.inputs[0]);
    std::vector<std::string> taken;
    std::error_code unreadable;
    for (const auto& entry : fs::directory_iterator(absolute(stem).parent_path(), unreadable))
        taken.push_back(folded(entry.path().filename().string()));
    for (int number = 1;; ++number) {
        const std::string name =
            fmt::format("{}-{}{}", stem.filename().string(), purpose, number > 1 ? std::to_string(number) : "");
        const auto is_alike = [&, start = folded(name)](const std::string& other) {
            return other.starts_with(start) &&
                   std::string_view("._-").find(other[start.size()]) != std::string_view::npos;
        };
        if (std::ranges::none_of(taken, is_alike)) return stem.parent_path() / (name + std::string(suffix));
    }
}

}  // namespace cli
