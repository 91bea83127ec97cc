#include "formats/gltf/lights.hpp"

#include "geometry/math.hpp"

namespace tessera::gltf {

Light read_light(const tinygltf::Light& source) {
    Light light{.color = to_vector(source.color, glm::vec3(1)),
                // A matte surface spreads what it gets over a half sphere.
                .intensity = static_cast<float>(source.intensity) / glm::pi<float>(),
                .range = static_cast<float>(source.range),
                .inner_cone = static_cast<float>(source.spot.innerConeAngle),
                .outer_cone = static_cast<float>(source.spot.outerConeAngle)};
    if (source.type == "spot") light.kind = Light::Kind::spot;
    if (source.type == "directional") light.kind = Light::Kind::directional;
    return light;
}

void expose_lights(Scene& scene) {
    constexpr float across_a_room = 4;  // Metres.
    std::vector<std::pair<NodeId, Light>> lamps;
    for (const NodeId id : scene.nodes()) {
        const std::optional<Light> light = unwrap(scene.node(id)).light;
        if (light && light->kind != Light::Kind::directional) lamps.emplace_back(id, *light);
    }
    const Bounds bounds = lamps.empty() ? Bounds() : scene.bounds();
    if (bounds.radius() == 0) return;

    float brightest = 1;
    for (const auto& [id, light] : lamps) {
        const float distance = std::max(std::min(bounds.radius(), across_a_room),
                                        distance_to(bounds, unwrap(scene.world_from_node(id))[3]));
        brightest = std::max(brightest, light.intensity / (distance * distance));
    }
    for (auto& [id, light] : lamps) {
        light.intensity /= brightest;
        unwrap(scene.set_light(id, light));
    }
}

}  // namespace tessera::gltf
