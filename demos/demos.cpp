#include "demos/demos.hpp"

#include "formats/demo_scenes.hpp"

namespace tessera {

std::optional<LoadedScene> demo_scene(std::string_view name) {
    if (name == "demo:boxes") return demos::boxes();
    if (name == "demo:swarm") return demos::swarm();
    if (name == "demo:trixels") return demos::trixels();
    if (name == "demo:valley") return demos::valley();
    if (name == "demo:village") return demos::village();
    return std::nullopt;
}

}  // namespace tessera
