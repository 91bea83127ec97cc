#include "tessera/load.hpp"

#include "formats/demo_scenes.hpp"
#include "formats/files.hpp"
#include "formats/gltf/gltf.hpp"
#include "formats/vox/vox.hpp"
#include "geometry/math.hpp"
#include "platform/process.hpp"
#include "scene/scene_data.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"
#include "tessera/limits.hpp"
#include "tessera/scene_file.hpp"
#include "tessera/view.hpp"

namespace tessera {
namespace {

/// The trial prints a line if it lives to its end.
void check_in_child(const std::filesystem::path& input, const LoadOptions& options) {
    if (platform::Process({to_utf8(options.importer), "try-scene", "--", to_utf8(input)}).finish().output.empty())
        fail("it is damaged: a decoder crashed on it, or ran out of time");
}

/// The importer prints a .glb, and on each line of its errors a warning or a file that it read.
LoadedScene read_imported(const std::filesystem::path& input, const LoadOptions& options) {
    const auto [status, output, errors] = within("FBX and OBJ files need the tessera program", [&] {
        return platform::Process({to_utf8(options.importer), "import", "--", to_utf8(input)}).finish();
    });
    const bool refused = status == 1 || (status == 0 && output.empty() && !errors.empty());
    if (refused) fail("{}", split(trimmed(errors), "\n").back());
    if (status != 0 || output.empty()) fail("it is damaged: the importer crashed on it, or ran out of time");
    if (options.try_first) {  // Its textures are not yet decoded.
        const PartialFile converted(std::filesystem::temp_directory_path() / "imported.glb");
        converted.write(bytes_of(output));
        check_in_child(converted.partial_path(), options);
    }
    LoadedScene loaded = read_gltf(bytes_of(output), {});
    constexpr std::string_view marker = "read: ";
    for (const std::string_view line : split(errors, "\n")) {
        if (line.starts_with(marker)) {
            loaded.files.push_back(path_from_utf8(line.substr(marker.size())));
        } else if (!line.empty()) {
            loaded.warnings.emplace_back(line);
        }
    }
    return loaded;
}

/// For what a file can ask much of in a few bytes, and a scene does not keep count of.
void check_amounts(const SceneData& scene) {
    std::uint64_t voxels = 0;
    std::uint64_t particles = 0;
    for (const NodeId id : scene.nodes().ids()) {
        const NodeData& data = scene.nodes().at(id);
        if (!is_finite(data.inherited.world_from_node))
            fail("the transforms of node \"{}\" and its parents overflow", data.node.name);
        if (data.model) voxels += data.model->voxels().size();
        if (data.node.emitter) particles += data.node.emitter->count;
    }
    check_limit(voxels, limits::voxels, "voxels");
    check_limit(particles, limits::particles, "particles");
}

LoadedScene read(const std::filesystem::path& input, const LoadOptions& options) {
    const std::string name = lower_case(to_utf8(input));
    if (auto demo = demo_scene(name)) return std::move(*demo);
    if (name.ends_with(".vox")) return read_vox(input);
    if (name.ends_with(".gltf") || name.ends_with(".glb")) {
        if (options.try_first) check_in_child(input, options);
        return read_gltf(read_file(input), input.parent_path());
    }
    if (name.ends_with(".fbx") || name.ends_with(".obj")) return read_imported(input, options);
    fail(
        "Tessera reads .gltf, .glb, .fbx, .obj, .vox and .toml files, and the demos valley, village, boxes, trixels "
        "and swarm, as demo:NAME");
}

}  // namespace

Result<Stage> load_stage(const std::filesystem::path& path) {
    return guarded([&] {
        return within_file(to_utf8(path), [&] {
            const Bytes text = read_file(path);
            if (text.empty()) fail("it is empty");
            return Stage{to_utf8(path.filename()), {text.begin(), text.end()}};
        });
    });
}

Result<LoadedScene> load_scene(const std::filesystem::path& input, const LoadOptions& options) {
    return guarded([&] {
        std::optional<SceneFile> file;
        if (lower_case(to_utf8(input)).ends_with(".toml")) {
            if (options.try_first) within_file(to_utf8(input), [&] { check_in_child(input, options); });
            file = unwrap(read_scene_file(input));
        }
        LoadedScene loaded = within_file(to_utf8(input), [&] {
            LoadedScene built =
                file ? unwrap(build_scene(*file, input.parent_path(), {options.importer})) : read(input, options);
            check_amounts(built.scene.data());
            return built;
        });
        loaded.files.insert(loaded.files.begin(), input);
        for (std::string& warning : loaded.warnings) warning.insert(0, to_utf8(input) + ": ");
        return loaded;
    });
}

}  // namespace tessera
