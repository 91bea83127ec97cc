#include "commands.hpp"
#include "json.hpp"
#include "loading.hpp"
#include "report.hpp"

namespace cli {
namespace {

using namespace tessera;

/// With a float's own digits, not those of the double that it widens to.
Json to_json(float number) { return Json::parse(fmt::format("{}", number + 0.0f), nullptr, false); }
Json to_json(glm::vec3 point) { return {to_json(point.x), to_json(point.y), to_json(point.z)}; }

Json describe(const LoadedScene& loaded) {
    const Scene& scene = loaded.scene;
    Json about{{"triangles", scene.triangle_count()},
               {"voxels", scene.voxel_count()},
               {"bounds", nullptr},
               {"nodes", Json::array()},
               {"cameras", Json::array()},
               {"animations", Json::array()}};
    if (const Bounds bounds = scene.bounds(); !bounds.empty())
        about["bounds"] = {{"min", to_json(bounds.min)}, {"max", to_json(bounds.max)}};
    for (const NodeId id : scene.nodes()) {
        const Node node = value_of(scene.node(id));
        about["nodes"].push_back({{"name", node.name},
                                  {"parent", node.parent ? Json(node.parent.index) : Json()},
                                  {"mesh", static_cast<bool>(node.mesh)}});
    }
    for (const NamedCamera& camera : loaded.cameras) about["cameras"].push_back({{"name", camera.name}});
    for (const AnimationInfo& animation : scene.animations()) {
        about["animations"].push_back({{"name", animation.name},
                                       {"seconds", to_json(static_cast<float>(animation.duration.count()))},
                                       {"loops", animation.loops}});
    }
    return about;
}

void print_text(const Json& about) {
    fmt::print("triangles: {}\nvoxels: {}\n", about["triangles"].dump(), about["voxels"].dump());
    if (!about["bounds"].is_null())
        fmt::print("bounds: {} to {}\n", about["bounds"]["min"].dump(), about["bounds"]["max"].dump());
    for (const char* list : {"nodes", "cameras", "animations"}) {
        fmt::print("{}: {}\n", list, about[list].size());
        for (const Json& item : about[list]) {
            const std::string name = item["name"];
            if (name.empty()) continue;
            fmt::print("  {}{}\n", name,
                       item.contains("seconds") ? fmt::format(" ({:.2f} s)", item["seconds"].get<double>()) : "");
        }
    }
}

}  // namespace

int info(const Options& options) {
    const LoadedScene loaded = load(options.inputs[0], options);
    std::ranges::for_each(loaded.warnings, warn);
    const Json about = describe(loaded);
    options.json ? print_json(about) : print_text(about);
    return 0;
}

}  // namespace cli
