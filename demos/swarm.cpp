#include "demos/demos.hpp"
#include "support/failure.hpp"

namespace tessera::demos {

LoadedScene swarm() {
    constexpr int side = 64;
    std::vector<Voxel> voxels;
    std::vector<glm::vec3> rest;
    std::vector<glm::vec2> phases;  // The cosine and sine of each voxel's number.
    for (int index = 0; index < side * side * side; ++index) {
        const glm::ivec3 cell(index / (side * side), index / side % side, index % side);
        const glm::vec<3, std::uint8_t> color(50 + 3 * cell);
        rest.emplace_back(2 * cell - side);
        phases.emplace_back(std::cos(index), std::sin(index));
        voxels.push_back({rest.back(), {color.r, color.g, color.b, 255}});
    }

    LoadedScene demo{.settings = {"mode=trixel"}, .script_period = Seconds(glm::pi<double>())};
    const VoxelsId model = unwrap(demo.scene.add_voxel_model(std::move(voxels)));
    unwrap(demo.scene.add_node({.name = "swarm", .voxels = model}));
    demo.script = [model, rest, phases, moved = rest](Scene& scene, Seconds time) mutable {
        // sin(2t + i), by the sum of angles.
        const glm::vec2 turn(std::sin(2 * time.count()), std::cos(2 * time.count()));
        for (std::size_t i = 0; i < rest.size(); ++i)
            moved[i] = rest[i] + glm::vec3(1.5, 1.5, 3) * glm::dot(turn, phases[i]);
        return scene.move_voxels(model, 0, moved);
    };
    return demo;
}

}  // namespace tessera::demos
