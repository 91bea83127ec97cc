// Draws scenes that share meshes and voxel models from two threads at once. scripts/test-threads runs it under
// ThreadSanitizer.
#include <future>
#include <iostream>
#include <tessera/tessera.hpp>

namespace {

using namespace tessera;

/// Fine enough to be simplified, which is done when it is first drawn.
Primitive hills(MaterialId material) {
    constexpr std::uint32_t side = 64;
    Primitive primitive{.material = material};
    for (std::uint32_t index = 0; index < side * side; ++index) {
        const glm::vec2 place = glm::vec2(glm::uvec2(index % side, index / side)) / 8.0f;
        primitive.vertices.push_back(
            {.position = {place.x, std::sin(place.x) * std::sin(place.y), place.y}, .normal = {0, 1, 0}});
        if (index % side == 0 || index < side) continue;
        primitive.indices.insert(primitive.indices.end(),
                                 {index, index - side, index - 1, index - 1, index - side, index - side - 1});
    }
    return primitive;
}

std::vector<Image> draw(const Scene& scene) {
    const Renderer renderer = unwrap(Renderer::create());
    std::vector<Image> images;
    for (const Settings::Mode mode : {Settings::Mode::splat, Settings::Mode::ortho, Settings::Mode::trixel}) {
        Settings settings;
        settings.mode = mode;
        settings.probe.size = settings.shadow.size = 64;
        const AnyCamera camera =
            mode == Settings::Mode::trixel ? AnyCamera(IsoCamera()) : AnyCamera(look_at({20, 12, 20}, {4, 0, 4}));
        images.push_back(unwrap(unwrap(renderer.create_view({{96, 64}, settings})).render(scene, camera)));
    }
    return images;
}

}  // namespace

int main() try {
    Scene model;
    unwrap(model.add_node({.mesh = unwrap(model.add_mesh({{hills(unwrap(model.add_material({})))}}))}));
    unwrap(model.add_node(
        {.voxels = unwrap(model.add_voxel_model({{{0, 0, 2}, {255, 0, 0, 255}}, {{1, 0, 2}, {0, 0, 255, 128}}}))}));
    Scene first;
    Scene second;
    unwrap(first.add_copy(model));
    unwrap(second.add_copy(model));

    std::future<std::vector<Image>> other = std::async(std::launch::async, draw, std::cref(second));
    const std::vector<Image> images = draw(first);
    if (images == other.get()) return 0;
    std::cerr << "the two threads drew different pictures\n";
    return 1;
} catch (const std::exception& fault) {
    std::cerr << fault.what() << '\n';
    return 1;
}
