#include <algorithm>

#include "job/job_support.hpp"
#include "support/text.hpp"
#include "tessera/outputs.hpp"

namespace tessera {
namespace {

// Files of one clip mostly give it a name that says nothing, such as "mixamo.com".
void add_clips(LoadedScene& model, const std::string& file, const JobOptions& options) {
    const std::filesystem::path path = path_from_utf8(file);
    const LoadedScene source = unwrap(load_scene(path, options.loading));
    std::vector<AnimationInfo> clips = source.scene.animations();
    if (clips.empty()) fail(Code::bad_file, "{}: it has no animations", file);
    if (clips.size() == 1) clips[0].name = to_utf8(path.stem());
    for (const AnimationInfo& clip : clips)
        unwrap_for(file, model.scene.add_animation(source.scene, clip.id, clip.name));
    model.files.push_back(path);
}

// A file of that name comes first, so that no new built-in name can change what a script does.
bool names_a_file(const std::string& palette) {
    return std::filesystem::exists(path_from_utf8(palette)) || palette.find_first_of("./\\") != std::string::npos;
}

void hide_nodes(Model& model, const JobOptions& options) {
    Scene& scene = model.loaded.scene;
    for (const std::string& pattern : options.hidden) {
        const std::vector<NodeId> nodes = nodes_matching(scene, pattern);
        for (const NodeId id : nodes) unwrap(scene.set_visible(id, false));
        if (nodes.empty())
            model.loaded.warnings.push_back(
                fmt::format("{}: no node is named \"{}\"; `tessera info` lists them", model.input, pattern));
    }
}

void choose_colors(Model& model, const JobOptions& options) {
    Palette& colors = model.settings.palette.colors;
    model.colors_to_derive = unwrap(colors_to_derive(options));
    if (model.colors_to_derive) {
        colors = {};
    } else if (options.palette) {
        colors = names_a_file(*options.palette)
                     ? unwrap(load_palette(model.loaded.files.emplace_back(path_from_utf8(*options.palette))))
                     : unwrap_option(built_in_palette(*options.palette));
    }
    Scene& scene = model.loaded.scene;
    for (const NodeId id : options.swaps.empty() ? std::vector<NodeId>() : scene.nodes()) {
        if (!unwrap(scene.node(id)).parent) unwrap_option(scene.set_swaps(id, options.swaps));
    }
}

}  // namespace

Result<std::optional<int>> colors_to_derive(const JobOptions& options) {
    return guarded([&]() -> std::optional<int> {
        constexpr std::size_t most_digits = 9;  // That always fit an int.
        const std::string palette = options.palette.value_or("");
        if (palette.empty() || palette.size() > most_digits ||
            palette.find_first_not_of("0123456789") != std::string::npos || names_a_file(palette))
            return std::nullopt;
        const int count = std::stoi(palette);
        if (count < 1 || count > static_cast<int>(largest_palette))
            fail(Code::bad_option, "--palette derives 1 to {} colours", largest_palette);
        return count;
    });
}

bool matches_pattern(std::string_view pattern, std::string_view name) {
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return pattern == name;
    if (!name.starts_with(pattern.substr(0, star))) return false;
    for (std::size_t skipped = star; skipped <= name.size(); ++skipped) {
        if (matches_pattern(pattern.substr(star + 1), name.substr(skipped))) return true;
    }
    return false;
}

std::vector<NodeId> nodes_matching(const Scene& scene, std::string_view pattern) {
    std::vector<NodeId> nodes = scene.nodes();
    std::erase_if(nodes, [&](NodeId id) { return !matches_pattern(pattern, unwrap(scene.node(id)).name); });
    return nodes;
}

Result<Model> Model::load(const std::filesystem::path& input, const JobOptions& options) {
    return load_scene(input, options.loading).and_then([&](LoadedScene&& loaded) {
        return prepare(input, std::move(loaded), options);
    });
}

Result<Model> Model::prepare(const std::filesystem::path& input, LoadedScene loaded, const JobOptions& options) {
    return guarded([&] {
        Model model{unwrap(choose_settings(options, &loaded)), to_utf8(input), std::move(loaded)};
        const Scene& scene = model.loaded.scene;
        std::ranges::copy(files_named_by(options.look ? path_from_utf8(*options.look) : model.loaded.look),
                          std::back_inserter(model.loaded.files));
        for (const std::string& file : options.clip_files) add_clips(model.loaded, file, options);
        hide_nodes(model, options);

        const std::vector<NamedCamera>& cameras = model.loaded.cameras;
        const bool trixel_camera = !cameras.empty() && unwrap(scene.node(cameras[0].node)).camera_zoom;
        if (trixel_camera && !model.named.contains("mode")) model.settings.mode = Settings::Mode::trixel;
        if ((options.zoom || options.voxels) && model.settings.mode != Settings::Mode::trixel)
            fail(Code::bad_option, "--zoom and --voxels are for trixel mode");
        choose_colors(model, options);

        const Bounds bounds = scene.bounds();
        if (bounds.empty() || (bounds.radius() == 0 && scene.triangle_count() > 0))
            fail("{}: there is nothing to draw", model.input);
        if (!std::isfinite(bounds.radius())) fail(Code::limit, "{}: it is too large to measure", model.input);
        return model;
    });
}

Result<> Model::scale_to_voxels(const JobOptions& options) {
    return guarded([&] {
        Scene& scene = loaded.scene;
        const bool has_own_size = std::ranges::any_of(scene.nodes(), [&](NodeId id) {
            const Node node = unwrap(scene.node(id));
            return node.voxels || node.shape;
        });
        if (has_own_size && !options.voxels) return;
        const auto longest_side = [](const Bounds& bounds) {
            const glm::vec3 size = bounds.max - bounds.min;
            return std::max({size.x, size.y, size.z});
        };
        const float whole = longest_side(scene.bounds());
        if (!(whole > 0)) return;
        float scale = static_cast<float>(options.voxels.value_or(usual_voxels)) / whole;
        // The subject gets the usual number, as far as its ground can be afforded.
        constexpr float widest_ground = 1024;  // Voxels.
        if (const auto subject = options.voxels || options.frame_all || options.purpose == JobOptions::Purpose::sheet
                                     ? std::nullopt
                                     : scene.subject())
            scale = std::min(usual_voxels / longest_side(*subject), widest_ground / whole);
        unwrap_for(input, scene.set_scale(scene.scale() * scale));
    });
}

}  // namespace tessera
