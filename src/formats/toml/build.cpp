// Makes a scene, or settings, of what a file says.
#include <map>

#include "formats/toml/paths.hpp"
#include "look/colors.hpp"
#include "scene/scene_data.hpp"
#include "support/failure.hpp"
#include "support/fingerprint.hpp"
#include "support/text.hpp"
#include "tessera/limits.hpp"

namespace tessera::scene_file {
namespace {

namespace fs = std::filesystem;
using Item = SceneFile::Item;

bool is_toml(const fs::path& path) { return lower_case(to_utf8(path.extension())) == ".toml"; }

fs::path located(const fs::path& folder, std::string name) {
    std::ranges::replace(name, '\\', '/');
    return lower_case(name).starts_with("demo:") ? path_from_utf8(name) : folder / path_from_utf8(name);
}

fs::path look_of(const SceneFile& file, const fs::path& folder) {
    return is_toml(path_from_utf8(file.look)) ? located(folder, file.look) : path_from_utf8(file.look);
}

std::vector<std::string> settings_of(const SceneFile& file, const fs::path& folder) {
    std::vector<std::string> settings = file.settings;
    if (file.palette.empty()) return settings;
    std::string colors;
    for (const Pixel color : unwrap(load_palette(located(folder, file.palette))))
        colors += fmt::format(",#{:06x}", to_hex(color));
    settings.push_back(fmt::format("palette.colors={}", colors.substr(1)));
    return settings;
}

LookLayers read_look(const fs::path& name, int depth) {
    if (!is_toml(name)) return {unwrap(look(name.empty() ? "default" : to_utf8(name)))};
    if (depth > limits::file_nesting)
        fail(Code::limit, "looks are built on each other in a circle, or over {} deep", limits::file_nesting);
    const SceneFile file = unwrap(read_scene_file(name));
    return within_file(to_utf8(name), [&] {
        LookLayers layers = read_look(look_of(file, name.parent_path()), depth + 1);
        std::ranges::copy(settings_of(file, name.parent_path()), std::back_inserter(layers.settings));
        return layers;
    });
}

void set_lens(Node& node, const SceneFile::Lens& lens) {
    if (!(lens.fov > 0 && lens.fov < 180)) fail("fov must lie between 0 and 180 degrees");
    if (lens.zoom != 0 && !is_valid_zoom(lens.zoom)) fail("trixel mode has no zoom {}", lens.zoom);
    if (lens.focus < 0) fail("a camera's focus cannot be negative");
    node.camera_focus = lens.focus;
    if (lens.zoom > 0) {
        node.camera_zoom = lens.zoom;
    } else if (lens.height > 0) {
        node.camera_height = lens.height;
    } else {
        node.camera_fov_y = glm::radians(lens.fov);
    }
}

class Builder {
public:
    Builder(fs::path folder, const LoadOptions& options, int depth)
        : folder_(std::move(folder)), options_(options), depth_(depth) {}

    LoadedScene build(const SceneFile& file) {
        loaded_.look = look_of(file, folder_);
        read_look(loaded_.look, 0);
        loaded_.settings = settings_of(file, folder_);
        if (is_toml(loaded_.look)) loaded_.files.push_back(loaded_.look);
        if (!file.palette.empty()) loaded_.files.push_back(located(folder_, file.palette));
        loaded_.script_period = Seconds(file.duration);
        for (const Item& item : file.nodes)
            within(item.line > 0 ? fmt::format("line {}", item.line) : fmt::format("node \"{}\"", item.name),
                   [&] { add(item); });
        unwrap(loaded_.scene.set_scale(file.scale));
        take_scripts();
        return std::move(loaded_);
    }

private:
    /// A script edits its own model's voxels, which the copies share.
    void take_scripts() {
        const auto scripted = std::make_shared<std::vector<LoadedScene>>();
        for (auto& [name, model] : models_) {
            loaded_.script_period = std::max(loaded_.script_period, model.script_period);
            if (model.script) scripted->push_back(std::move(model));
        }
        if (scripted->empty()) return;
        loaded_.script = [scripted](Scene& /*scene*/, Seconds time) {
            return guarded([&] {
                for (LoadedScene& model : *scripted) unwrap(model.script(model.scene, time));
            });
        };
    }

    void add(const Item& item) {
        const Node shown = what_it_shows(item);
        Node node = item.instances.empty() ? shown : Node{.name = item.name};
        node.transform = to_transform(item);
        node.visible = item.visible;
        node.canvas = item.canvas;
        node.outlines = item.outlines;
        node.swaps = item.swaps;
        if (!item.parent.empty()) node.parent = named(item.parent);
        if (item.camera) set_lens(node, *item.camera);
        const NodeId id = unwrap(loaded_.scene.add_node(std::move(node)));
        if (!item.name.empty()) names_[item.name] = id;
        if (item.camera)
            loaded_.cameras.push_back(
                {item.name.empty() ? fmt::format("camera{}", loaded_.cameras.size()) : item.name, id});
        if (!item.keys.empty()) loaded_.playing.push_back(unwrap(loaded_.scene.add_animation(path_of(item, id))));

        if (item.instances.empty()) add_model(item, id);
        if (!item.model.empty())
            loaded_.scene.data().check_room(model(item.model).scene.data().tally(), item.instances.size());
        for (const SceneFile::Place& place : item.instances) {
            Node instance = shown;
            instance.parent = id;
            instance.transform = to_transform(place);
            if (instance.emitter) instance.emitter->seed += static_cast<std::uint32_t>(&place - item.instances.data());
            add_model(item, unwrap(loaded_.scene.add_node(std::move(instance))));
        }
    }

    Node what_it_shows(const Item& item) {
        Node node{.name = item.name,
                  .shape = item.shape,
                  .text = item.text,
                  .entity = item.entity,
                  .light = item.light,
                  .sprite = item.sprite,
                  .emitter = item.emitter};
        Scene& scene = loaded_.scene;
        if (item.box) node.mesh = mesh_of(*item.box);
        if (item.sprite && !item.sprite->image.empty()) {
            TextureId& texture = textures_[item.sprite->image];
            if (!texture)
                texture = unwrap(scene.add_texture(
                    {unwrap(load_image(loaded_.files.emplace_back(located(folder_, item.sprite->image))))}));
            node.sprite->texture = texture;
        }
        if (item.emitter) last_at_least(item.emitter->lifetime);
        if (item.sprite && item.sprite->fps > 0)
            last_at_least(static_cast<float>(item.sprite->frames) / item.sprite->fps);
        return node;
    }

    /// Boxes that are alike share a mesh, and so a draw.
    MeshId mesh_of(const SceneFile::Box& box) {
        Fingerprint key = Fingerprint::of(box.size, box.color, box.emission, box.unlit);
        for (const Pixel color : box.ramp) key.add(color);
        MeshId& mesh = boxes_[key.value()];
        if (mesh) return mesh;
        const Material material{.color = {to_linear(box.color), static_cast<float>(box.color.a) / 255},
                                .emission = to_linear(box.emission),
                                .unlit = box.unlit,
                                .blend = box.color.a < 255,
                                .ramp = box.ramp};
        return mesh = unwrap(loaded_.scene.add_mesh(box_mesh(box.size, unwrap(loaded_.scene.add_material(material)))));
    }

    void last_at_least(float seconds) { loaded_.script_period = std::max(loaded_.script_period, Seconds(seconds)); }

    [[nodiscard]] NodeId named(const std::string& name) const {
        if (names_.contains(name)) return names_.at(name);
        std::vector<std::string> earlier;
        for (const auto& entry : names_) earlier.push_back(entry.first);
        fail("no earlier node is named \"{}\"{}", name,
             earlier.empty() ? "" : fmt::format("; the nearest is {}", nearest_name(earlier, name)));
    }

    const LoadedScene& model(const std::string& name) {
        if (models_.contains(name)) return models_.at(name);
        if (depth_ > limits::file_nesting)
            fail(Code::limit, "scenes hold each other in a circle, or over {} deep", limits::file_nesting);
        const fs::path path = located(folder_, name);
        LoadedScene loaded =
            is_toml(path) ? Builder(path.parent_path(), options_, depth_ + 1).build(unwrap(read_scene_file(path)))
                          : unwrap(load_scene(path, options_));
        if (is_toml(path)) loaded_.files.push_back(path);
        loaded_.files.insert(loaded_.files.end(), loaded.files.begin(), loaded.files.end());
        loaded_.warnings.insert(loaded_.warnings.end(), loaded.warnings.begin(), loaded.warnings.end());
        return models_[name] = std::move(loaded);
    }

    void add_model(const Item& item, NodeId parent) {
        if (item.model.empty()) return;
        const Scene& source = model(item.model).scene;
        std::vector<std::string> names{"none"};
        AnimationId chosen;
        for (const AnimationInfo& animation : source.animations()) {
            names.push_back(animation.name);
            if (!chosen && (item.animation.empty() || animation.name == item.animation)) chosen = animation.id;
        }
        if (!chosen && !item.animation.empty() && item.animation != "none")
            fail("{} has no animation \"{}\"; the nearest is {}", item.model, item.animation,
                 nearest_name(names, item.animation));
        std::vector<AnimationId> playing =
            item.animation.empty() ? model(item.model).playing : std::vector<AnimationId>();
        if (playing.empty() && chosen) playing = {chosen};
        const Copy copy = unwrap(loaded_.scene.add_copy(source, parent));
        for (const AnimationId animation : playing)
            loaded_.playing.push_back(unwrap(loaded_.scene.add_animation(source, animation, copy)));
        for (const std::string& hidden : item.hide) hide(copy.nodes, hidden);
    }

    void hide(const std::vector<NodeId>& nodes, const std::string& name) {
        std::vector<std::string> names{""};
        for (const NodeId id : nodes) {
            if (names.emplace_back(unwrap(loaded_.scene.node(id)).name) == name)
                unwrap(loaded_.scene.set_visible(id, false));
        }
        if (std::ranges::find(names, name) == names.end())
            fail("its model has no node \"{}\"; the nearest is {}", name, nearest_name(names, name));
    }

    fs::path folder_;
    const LoadOptions& options_;
    int depth_;
    LoadedScene loaded_;
    std::map<std::string, NodeId> names_;
    std::map<std::string, TextureId> textures_;
    std::map<std::uint64_t, MeshId> boxes_;
    std::map<std::string, LoadedScene> models_;
};

}  // namespace
}  // namespace tessera::scene_file

namespace tessera {

Result<LoadedScene> build_scene(const SceneFile& file, const std::filesystem::path& folder,
                                const LoadOptions& options) {
    return guarded([&] { return scene_file::Builder(folder, options, 0).build(file); });
}

Result<LookLayers> load_look_layers(const std::filesystem::path& name) {
    return guarded([&] { return scene_file::read_look(name, 0); });
}

Result<Settings> load_look(const std::filesystem::path& name) {
    return guarded([&] {
        auto [settings, assignments] = scene_file::read_look(name, 0);
        for (const std::string& assignment : assignments) unwrap(apply_setting(settings, assignment));
        return settings;
    });
}

}  // namespace tessera
