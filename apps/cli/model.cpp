#include "model.hpp"

#include <algorithm>
#include <regex>

#include "report.hpp"
#include "system.hpp"

namespace cli {
namespace {

using namespace tessera;

// Files of one clip mostly give it a name that says nothing, such as "mixamo.com".
void add_clips(LoadedScene& model, const std::string& file, const Options& options) {
    const LoadedScene source = load(file, options);
    std::vector<AnimationInfo> clips = source.scene.animations();
    if (clips.empty()) throw std::runtime_error(fmt::format("{}: it has no animations", file));
    if (clips.size() == 1) clips[0].name = std::filesystem::path(file).stem().string();
    for (const AnimationInfo& clip : clips) value_of(model.scene.add_animation(source.scene, clip.id, clip.name), file);
    model.files.emplace_back(file);
}

// A file of that name comes first, so that no new built-in name can change what a script does.
void choose_palette(Model& model, const std::string& choice) {
    if (std::filesystem::exists(choice) || choice.find_first_of("./\\") != std::string::npos) {
        model.settings.palette.colors = value_of(load_palette(model.loaded.files.emplace_back(choice)));
    } else if (std::regex_match(choice, std::regex("\\d{1,9}"))) {
        model.colors_to_derive = std::stoi(choice);
        if (model.colors_to_derive < 1 || model.colors_to_derive > static_cast<int>(largest_palette))
            throw UsageError(fmt::format("--palette derives 1 to {} colours", largest_palette));
        model.settings.palette.colors = {};
    } else {
        model.settings.palette.colors = value_of<UsageError>(built_in_palette(choice));
    }
}

}  // namespace

Settings choose_settings(const Options& options, const LoadedScene* scene) {
    const std::filesystem::path name = options.look ? std::filesystem::path(*options.look) : (scene ? scene->look : "");
    Settings settings = name.has_extension() ? value_of(load_look(name)) : value_of<UsageError>(load_look(name));
    if (scene && options.command == Command::sheet) settings = sprite_settings(settings, scene->scene);
    for (const std::string& assignment : scene ? scene->settings : std::vector<std::string>())
        value_of(apply_setting(settings, assignment));
    for (const std::string& assignment : options.settings) value_of<UsageError>(apply_setting(settings, assignment));
    return settings;
}

LoadedScene load(const std::string& input, const Options& options) {
    if (options.inputs.size() > 1 || options.interactive) return value_of(load_scene(input, {own_program(), true}));
    const std::string line = fmt::format("tessera: {}: it is damaged: a decoder crashed on it\n", input);
    explain_crashes(line.c_str());
    Result<LoadedScene> loaded = load_scene(input, {own_program()});
    explain_crashes(nullptr);
    return value_of(std::move(loaded));
}

bool matches(std::string_view pattern, std::string_view name) {
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return pattern == name;
    if (!name.starts_with(pattern.substr(0, star))) return false;
    for (std::size_t skipped = star; skipped <= name.size(); ++skipped) {
        if (matches(pattern.substr(star + 1), name.substr(skipped))) return true;
    }
    return false;
}

std::vector<NodeId> nodes_matching(const Scene& scene, const std::string& pattern) {
    std::vector<NodeId> nodes = scene.nodes();
    std::erase_if(nodes, [&](NodeId id) { return !matches(pattern, value_of(scene.node(id)).name); });
    return nodes;
}

Model::Model(std::string name, const Options& options)
    : input(std::move(name)), loaded(load(input, options)), settings(choose_settings(options, &loaded)) {
    Scene& scene = loaded.scene;
    if (options.look && std::filesystem::path(*options.look).has_extension()) loaded.files.emplace_back(*options.look);
    for (const std::string& file : options.clip_files) add_clips(loaded, file, options);
    for (const std::string& pattern : options.hidden) {
        const std::vector<NodeId> nodes = nodes_matching(scene, pattern);
        for (const NodeId id : nodes) value_of(scene.set_visible(id, false));
        if (nodes.empty())
            loaded.warnings.push_back(
                fmt::format("{}: no node is named \"{}\"; `tessera info` lists them", input, pattern));
    }
    if ((options.zoom || options.voxels) && settings.mode != Settings::Mode::trixel)
        throw UsageError("--zoom and --voxels are for trixel mode");
    if (options.palette) choose_palette(*this, *options.palette);
    for (const NodeId id : options.swaps.empty() ? std::vector<NodeId>() : scene.nodes()) {
        if (!value_of(scene.node(id)).parent) value_of<UsageError>(scene.set_swaps(id, options.swaps));
    }
    const Bounds bounds = scene.bounds();
    if (bounds.empty() || (bounds.radius() == 0 && scene.triangle_count() > 0))
        throw std::runtime_error(fmt::format("{}: there is nothing to draw", input));
    if (!std::isfinite(bounds.radius())) throw std::runtime_error(fmt::format("{}: it is too large to measure", input));
}

void Model::scale_to_voxels(const Options& options) {
    Scene& scene = loaded.scene;
    const bool figures = std::ranges::any_of(scene.nodes(), [&](NodeId id) {
        const Node node = value_of(scene.node(id));
        return node.voxels || node.shape;
    });
    if (figures && !options.voxels) return;
    const glm::vec3 half = scene.bounds().half_size();
    const float longest = 2 * std::max({half.x, half.y, half.z});
    if (longest > 0)
        value_of(scene.set_scale(static_cast<float>(options.voxels.value_or(usual_voxels)) / longest), input);
}

void protect(std::span<const std::filesystem::path> inputs, const std::filesystem::path& output) {
    std::error_code ignored;
    if (!exists(output, ignored)) return;
    if (std::ranges::any_of(inputs, [&](const auto& file) { return equivalent(file, output, ignored); }))
        throw std::runtime_error(fmt::format("cannot write {}: it is one of the inputs", output.string()));
}

}  // namespace cli
