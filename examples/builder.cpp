// An isometric builder: picking and text, in a loop of one's own.
#include <algorithm>
#include <iostream>
#include <tessera/tessera.hpp>
#include <tessera/window.hpp>

using namespace tessera;

int main() try {
    Window window = unwrap(Window::open({.title = "Builder", .size = {800, 540}}));
    Settings settings;
    settings.mode = Settings::Mode::trixel;
    settings.trixel.occlusion = settings.trixel.shadows = false;
    View view = unwrap(window.renderer().create_view({.settings = settings}));

    std::vector<Voxel> lawn;
    for (int index = 0; index < 12 * 12; ++index)
        lawn.push_back({glm::ivec3(index % 12 - 6, index / 12 - 6, -1), {111, 171, 75, 255}});
    Scene scene;
    const VoxelsId world = unwrap(scene.add_voxel_model(lawn));
    unwrap(scene.add_node({.voxels = world}));
    const NodeId label = unwrap(scene.add_node({}));

    IsoCamera camera{.zoom = 12};
    for (int blocks = 0; !window.closed();) {
        const Input input = window.poll(Seconds(0.1));
        if (input.held.contains(Key::q)) break;
        if (!input.held.contains(Key::mouse_left)) camera = PanZoomControl{view.size()}.apply(camera, input);

        const std::optional<Pick> pick = unwrap(view.pick(input.pointer));
        if (pick && pick->voxel && std::ranges::count(input.pressed, Key::mouse_left) > 0) {
            const bool digging = input.held.contains(Key::shift);
            const Voxel neighbour{unwrap(scene.voxel(world, *pick->voxel)).position + glm::vec3(pick->face),
                                  {196, 85, 63, 255}};
            digging ? unwrap(scene.remove_voxels(world, *pick->voxel))
                    : void(unwrap(scene.add_voxels(world, {neighbour})));
            blocks += digging ? -1 : 1;
        }
        const std::string count = "Blocks: " + std::to_string(blocks);
        window.set_title(count);
        unwrap(scene.set_text(label, Text{.content = count + "\nClick builds, Shift digs, A and D turn",
                                          .size = 1,
                                          .color = {40, 44, 70, 255},
                                          .screen = glm::vec2(0.02f)}));
        unwrap(window.show(view, scene, camera, {}));
    }
} catch (const std::exception& fault) {
    std::cerr << fault.what() << '\n';
    return 1;
}
