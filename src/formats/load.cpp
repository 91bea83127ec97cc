#include "tessera/load.hpp"

#include "formats/demos/demos.hpp"
#include "formats/gltf/gltf.hpp"
#include "formats/vox/vox.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"
#include "tessera/scene_file.hpp"

namespace tessera {
namespace {

LoadedScene read(const std::filesystem::path& input) {
    const std::string name = lower_case(to_utf8(input));
    if (name == "demo:boxes") return demos::boxes();
    if (name == "demo:swarm") return demos::swarm();
    if (name == "demo:trixels") return demos::trixels();
    if (name == "demo:valley") return demos::valley();
    if (name == "demo:village") return demos::village();
    if (name.ends_with(".vox")) return read_vox(input);
    if (name.ends_with(".gltf") || name.ends_with(".glb")) return read_gltf(input);
    fail(
        "Tessera reads .gltf, .glb, .vox and .toml files, and the demos valley, village, boxes, trixels and swarm, as "
        "demo:NAME");
}

}  // namespace

Result<LoadedScene> load_scene(const std::filesystem::path& input) {
    return guarded([&] {
        const auto file = lower_case(to_utf8(input)).ends_with(".toml") ? std::optional(unwrap(read_scene_file(input)))
                                                                        : std::nullopt;
        LoadedScene loaded = within(
            to_utf8(input), [&] { return file ? unwrap(build_scene(*file, input.parent_path())) : read(input); });
        for (std::string& warning : loaded.warnings) warning.insert(0, to_utf8(input) + ": ");
        return loaded;
    });
}

}  // namespace tessera
