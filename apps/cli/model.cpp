#include "model.hpp"

#include <algorithm>
#include <regex>
#include <sstream>

#include "report.hpp"
#include "system.hpp"
#include "text.hpp"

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
bool names_a_file(const std::string& palette) {
    return std::filesystem::exists(palette) || palette.find_first_of("./\\") != std::string::npos;
}

}  // namespace

std::optional<int> colors_to_derive(const Options& options) {
    if (!options.palette || names_a_file(*options.palette) ||
        !std::regex_match(*options.palette, std::regex("\\d{1,9}")))
        return std::nullopt;
    const int count = std::stoi(*options.palette);
    if (count < 1 || count > static_cast<int>(largest_palette))
        throw UsageError(fmt::format("--palette derives 1 to {} colours", largest_palette));
    return count;
}

ChosenSettings choose_settings(const Options& options, const LoadedScene* scene) {
    const std::filesystem::path name = options.look ? std::filesystem::path(*options.look) : (scene ? scene->look : "");
    const LookLayers look =
        name.has_extension() ? value_of(load_look_layers(name)) : value_of<UsageError>(load_look_layers(name));
    ChosenSettings chosen{scene && options.command == Command::sheet ? sprite_settings(look.base, scene->scene)
                                                                     : look.base};
    const auto apply = [&](const std::string& assignment) {
        std::string key;
        std::istringstream(assignment.substr(0, assignment.find('='))) >> key;
        chosen.named.insert(folded(key));
        return apply_setting(chosen.settings, assignment);
    };
    // Only a scene file chooses a mode. Other inputs merely suit one, and give way to the look.
    const bool authored = scene && suffix_of(scene->files.at(0)) == ".toml";
    for (const std::string& assignment : look.settings) value_of(apply(assignment));
    for (const std::string& assignment : scene ? scene->settings : std::vector<std::string>()) {
        if (authored || !assignment.starts_with("mode=")) {
            value_of(apply(assignment));
        } else if (!chosen.named.contains("mode")) {
            value_of(apply_setting(chosen.settings, assignment));
        }
    }
    for (const std::string& assignment : options.settings) value_of<UsageError>(apply(assignment));
    return chosen;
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

Model::Model(std::string name, const Options& options) : input(std::move(name)), loaded(load(input, options)) {
    ChosenSettings::operator=(choose_settings(options, &loaded));
    Scene& scene = loaded.scene;
    std::ranges::copy(files_named_by(options.look ? std::filesystem::path(*options.look) : loaded.look),
                      std::back_inserter(loaded.files));
    for (const std::string& file : options.clip_files) add_clips(loaded, file, options);
    for (const std::string& pattern : options.hidden) {
        const std::vector<NodeId> nodes = nodes_matching(scene, pattern);
        for (const NodeId id : nodes) value_of(scene.set_visible(id, false));
        if (nodes.empty())
            loaded.warnings.push_back(
                fmt::format("{}: no node is named \"{}\"; `tessera info` lists them", input, pattern));
    }
    const bool trixel_camera = !loaded.cameras.empty() && value_of(scene.node(loaded.cameras[0].node)).camera_zoom;
    if (trixel_camera && !named.contains("mode")) settings.mode = Settings::Mode::trixel;
    if ((options.zoom || options.voxels) && settings.mode != Settings::Mode::trixel)
        throw UsageError("--zoom and --voxels are for trixel mode");
    colors_to_derive = cli::colors_to_derive(options);
    if (colors_to_derive) {
        settings.palette.colors = {};
    } else if (options.palette) {
        settings.palette.colors = names_a_file(*options.palette)
                                      ? value_of(load_palette(loaded.files.emplace_back(*options.palette)))
                                      : value_of<UsageError>(built_in_palette(*options.palette));
    }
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
    const auto longest_side = [](const Bounds& bounds) {
        const glm::vec3 size = bounds.max - bounds.min;
        return std::max({size.x, size.y, size.z});
    };
    const float whole = longest_side(scene.bounds());
    if (!(whole > 0)) return;
    float scale = static_cast<float>(options.voxels.value_or(usual_voxels)) / whole;
    // The subject gets the usual number, as far as its ground can be afforded.
    constexpr float widest_ground = 1024;  // Voxels.
    if (const auto subject =
            options.voxels || options.frame_all || options.command == Command::sheet ? std::nullopt : scene.subject())
        scale = std::min(usual_voxels / longest_side(*subject), widest_ground / whole);
    value_of(scene.set_scale(scene.scale() * scale), input);
}

}  // namespace cli
