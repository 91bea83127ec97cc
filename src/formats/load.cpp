#include "tessera/load.hpp"

#include "formats/demos/demos.hpp"
#include "formats/gltf/gltf.hpp"
#include "formats/vox/vox.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"

namespace tessera {
namespace {

LoadedScene read(const std::filesystem::path& input) {
    const std::string name = lower_case(to_utf8(input));
    if (name == "demo:boxes") return demos::boxes();
    if (name == "demo:swarm") return demos::swarm();
    if (name == "demo:trixels") return demos::trixels();
    if (name.ends_with(".vox")) return read_vox(input);
    if (name.ends_with(".gltf") || name.ends_with(".glb")) return read_gltf(input);
    fail("Tessera reads .gltf, .glb and .vox files, and demo:boxes, demo:trixels and demo:swarm");
}

}  // namespace

Result<LoadedScene> load_scene(const std::filesystem::path& input) {
    return guarded([&] {
        LoadedScene loaded = within(to_utf8(input), [&] { return read(input); });
        for (std::string& warning : loaded.warnings) warning.insert(0, to_utf8(input) + ": ");
        return loaded;
    });
}

}  // namespace tessera
