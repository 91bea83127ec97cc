#include "tessera/load.hpp"

#include "formats/demos.hpp"
#include "formats/gltf/gltf.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"

namespace tessera {
namespace {

LoadedScene read(const std::filesystem::path& input) {
    constexpr std::string_view demo_prefix = "demo:";
    const std::string name = lower_case(to_utf8(input));
    if (name.starts_with(demo_prefix)) return build_demo(std::string_view(name).substr(demo_prefix.size()));
    if (name.ends_with(".gltf") || name.ends_with(".glb")) return read_gltf(input);
    fail("Tessera reads .gltf and .glb files, and demo:NAME");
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
