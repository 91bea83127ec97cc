// The files that a game uses, and what happens when one is saved.
#include "tessera/game.hpp"

#include <map>
#include <set>

#include "support/failure.hpp"
#include "support/text.hpp"

namespace tessera {
namespace {

namespace fs = std::filesystem;

struct Watched {
    /// Returns the files that it read.
    std::function<std::vector<fs::path>()> read;
    FileWatch watch;
    std::string fault;
};

/// One copy of a model.
struct Placed {
    NodeId holder;
    fs::path file;
    Copy copy;
    std::map<std::string, AnimationId> clips;
};

NodeId find_part(const Scene& scene, const Placed& placed, std::string_view name) {
    for (const NodeId id : placed.copy.nodes) {
        if (const Result<Node> node = scene.node(id); node && node->name == name) return id;
    }
    return {};
}

void replace_copy(Scene& scene, Placed& placed, const Scene& model) {
    const Copy old = std::exchange(placed.copy, unwrap(scene.add_copy(model, placed.holder)));
    std::set<std::uint64_t> stamps;
    for (const NodeId id : old.nodes) stamps.insert(id.stamp);
    for (const NodeId id : scene.nodes()) {
        const NodeId parent = unwrap(scene.node(id)).parent;
        if (stamps.contains(id.stamp) || !stamps.contains(parent.stamp)) continue;
        const NodeId successor = find_part(scene, placed, unwrap(scene.node(parent)).name);
        unwrap(scene.set_parent(id, successor ? successor : placed.holder));
    }
    for (const NodeId id : old.nodes) {
        const Result<Node> node = scene.node(id);
        if (!node) continue;
        const NodeId successor = node->visible ? NodeId() : find_part(scene, placed, node->name);
        if (successor) unwrap(scene.set_visible(successor, false));
    }
    for (const NodeId id : old.nodes) static_cast<void>(scene.remove(id));  // Most go with a parent.
}

}  // namespace

struct Game::Files {
    /// Reads now, and takes the place of whatever last had this role.
    void use(const std::string& role, const std::function<std::vector<fs::path>()>& read) {
        watched.insert_or_assign(role, Watched{read, FileWatch(read())});
    }

    Placed& placed_at(NodeId holder) {
        if (!placed.contains(holder.stamp)) fail("the node is not one that add_model gave");
        return placed.at(holder.stamp);
    }

    static void drop_clips(Scene& scene, Placed& model) {
        for (const auto& entry : std::exchange(model.clips, {})) static_cast<void>(scene.remove(entry.second));
    }

    /// Forgets the copies whose holders the game has removed.
    void prune(Scene& scene) {
        for (auto entry = placed.begin(); entry != placed.end();) {
            const bool gone = !scene.node(entry->second.holder);
            if (gone) drop_clips(scene, entry->second);
            entry = gone ? placed.erase(entry) : std::next(entry);
        }
    }

    LoadOptions options;
    std::map<std::string, Watched> watched;
    std::map<fs::path, Scene> models;
    std::map<std::uint64_t, Placed> placed;  // By their holders' stamps.
    std::optional<Palette> palette;          // It outlasts a reload of the look.
};

Game::Game(Window& its_window, View& its_view, LoadOptions options)
    : window(its_window), view(its_view), files_(std::make_unique<Files>(Files{std::move(options)})) {}
Game::~Game() = default;

Result<NodeId> Game::add_model(const fs::path& file, Node holder) {
    return guarded([&] {
        if (!files_->models.contains(file)) {
            files_->use("model " + to_utf8(file), [this, file] {
                LoadedScene loaded = unwrap(load_scene(file, files_->options));
                const Scene& model = files_->models[file] = std::move(loaded.scene);
                for (auto& [stamp, placed] : files_->placed) {
                    if (placed.file != file) continue;
                    Files::drop_clips(scene, placed);
                    replace_copy(scene, placed, model);
                }
                return loaded.files;
            });
        }
        const NodeId id = unwrap(scene.add_node(std::move(holder)));
        files_->placed[id.stamp] = {id, file, unwrap(scene.add_copy(files_->models.at(file), id))};
        return id;
    });
}

Result<> Game::use_look(const fs::path& name_or_file) {
    return guarded([&] {
        files_->use("look", [this, name_or_file] {
            Settings settings = unwrap(load_look(name_or_file));
            if (settings.mode == Settings().mode) settings.mode = view.settings().mode;  // Most looks serve any.
            if (files_->palette) settings.palette.colors = *files_->palette;
            unwrap(view.set_settings(settings));
            return std::vector{name_or_file};
        });
    });
}

Result<> Game::use_palette(const fs::path& file) {
    return guarded([&] {
        files_->use("palette", [this, file] {
            Settings settings = view.settings();
            files_->palette = settings.palette.colors = unwrap(load_palette(file));
            unwrap(view.set_settings(settings));
            return std::vector{file};
        });
    });
}

Result<> Game::add_stage(const fs::path& file, const std::string& before) {
    return guarded([&] {
        files_->use("stage " + to_utf8(file), [this, file, before] {
            unwrap(view.add_stage(unwrap(load_stage(file)), before));
            return std::vector{file};
        });
    });
}

Result<NodeId> Game::part(NodeId holder, std::string_view name) {
    return guarded([&] {
        const Placed& placed = files_->placed_at(holder);
        const NodeId found = find_part(scene, placed, name);
        if (!found) fail("{}: no node is named \"{}\"", to_utf8(placed.file), name);
        return found;
    });
}

Result<AnimationId> Game::clip(NodeId holder, const std::string& name) {
    return guarded([&] {
        Placed& placed = files_->placed_at(holder);
        if (placed.clips.contains(name)) return placed.clips.at(name);
        const Scene& model = files_->models.at(placed.file);
        const std::vector<AnimationInfo> all = model.animations();
        const auto found = std::ranges::find(all, name, &AnimationInfo::name);
        if (found == all.end()) fail("{}: there is no animation \"{}\"", to_utf8(placed.file), name);
        return placed.clips[name] = unwrap(scene.add_animation(model, found->id, placed.copy));
    });
}

std::string Game::refresh() {
    files_->prune(scene);
    std::string faults;
    for (auto& entry : files_->watched) {
        Watched& file = entry.second;
        if (file.watch.changed()) file.fault = fault_line(guarded([&] { file.watch = FileWatch(file.read()); }));
        faults += file.fault;
    }
    return faults;
}

}  // namespace tessera
