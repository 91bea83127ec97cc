#include "tessera/load.hpp"

#include "formats/demos/demos.hpp"
#include "formats/files.hpp"
#include "formats/gltf/gltf.hpp"
#include "formats/vox/vox.hpp"
#include "platform/process.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"
#include "tessera/scene_file.hpp"

namespace tessera {
namespace {

/// The importer prints a .glb, and a warning on each line of its errors.
LoadedScene read_imported(const std::filesystem::path& input, const LoadOptions& options) {
    const auto [status, output, errors] = within("FBX and OBJ files need the tessera program", [&] {
        return platform::Process({to_utf8(options.importer), "import", "--", to_utf8(input)}).finish();
    });
    const std::vector<std::string_view> lines = split(trimmed(errors), "\n");
    if (status == 1) fail("{}", lines.back());
    if (status != 0) fail("it is damaged: the importer crashed on it, or ran out of time");
    LoadedScene loaded = read_gltf(bytes_of(output), {});
    if (!errors.empty()) loaded.warnings.insert(loaded.warnings.begin(), lines.begin(), lines.end());
    return loaded;
}

LoadedScene read(const std::filesystem::path& input, const LoadOptions& options) {
    const std::string name = lower_case(to_utf8(input));
    if (name == "demo:boxes") return demos::boxes();
    if (name == "demo:swarm") return demos::swarm();
    if (name == "demo:trixels") return demos::trixels();
    if (name == "demo:valley") return demos::valley();
    if (name == "demo:village") return demos::village();
    if (name.ends_with(".vox")) return read_vox(input);
    if (name.ends_with(".gltf") || name.ends_with(".glb")) return read_gltf(read_file(input), input.parent_path());
    if (name.ends_with(".fbx") || name.ends_with(".obj")) return read_imported(input, options);
    fail(
        "Tessera reads .gltf, .glb, .fbx, .obj, .vox and .toml files, and the demos valley, village, boxes, trixels "
        "and swarm, as "
        "demo:NAME");
}

}  // namespace

Result<LoadedScene> load_scene(const std::filesystem::path& input, const LoadOptions& options) {
    return guarded([&] {
        const auto file = lower_case(to_utf8(input)).ends_with(".toml") ? std::optional(unwrap(read_scene_file(input)))
                                                                        : std::nullopt;
        LoadedScene loaded = within(to_utf8(input), [&] {
            return file ? unwrap(build_scene(*file, input.parent_path(), options)) : read(input, options);
        });
        loaded.files.insert(loaded.files.begin(), input);
        for (std::string& warning : loaded.warnings) warning.insert(0, to_utf8(input) + ": ");
        return loaded;
    });
}

}  // namespace tessera
