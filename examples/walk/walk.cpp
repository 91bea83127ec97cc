// A first-person walk. Start it with scripts/play; then change this file and run scripts/play again, or save
// garden.toml, look.toml or vignette.frag.
#include <tessera/game.hpp>

using namespace tessera;

TESSERA_STATE(struct State {
    Camera eye = look_at({0, 1.7f, 9}, {0, 1.4f, 0});
    std::vector<NodeId> gems;
    int found = 0;
};)

void start(Game& game, State& state) {
    unwrap(game.use_look("look.toml"));
    unwrap(game.add_stage("vignette.frag"));
    unwrap(game.add_model("garden.toml"));

    const MaterialId glow =
        unwrap(game.scene.add_material({.color = {0.1f, 0.7f, 0.6f, 1}, .emission = {0, 0.25f, 0.2f}}));
    const MeshId gem = unwrap(game.scene.add_mesh(box_mesh(glm::vec3(0.35f), glow)));
    for (const glm::vec3 place : {glm::vec3(0, 1, 5), {-5, 1, 0}, {5, 1, -2}, {0, 1, -7}})
        state.gems.push_back(unwrap(game.scene.add_node({.transform = {place}, .mesh = gem})));
}

void walk(Game& game, Camera& eye) {
    constexpr float pace = 4;  // Metres a second.
    constexpr float girth = 0.5f;
    const glm::vec3 from = eye.position;
    eye = FlyControl{.speed = pace}.apply(eye, game.input, game.elapsed);
    eye.position.y = from.y;
    // One axis at a time, so that a wall stops only the part of a step that goes into it.
    for (const int axis : {0, 2}) {
        glm::vec3 way(0);
        way[axis] = glm::sign(eye.position[axis] - from[axis]);
        const auto wall = way[axis] == 0 ? std::nullopt : game.scene.cast_ray(from - glm::vec3(0, 1.3f, 0), way);
        if (wall && wall->distance < girth + std::abs(eye.position[axis] - from[axis])) eye.position[axis] = from[axis];
    }
}

void update(Game& game, State& state) {
    for (const Key key : game.input.pressed) {
        if (key == Key::mouse_left || key == Key::escape) game.window.capture_mouse(key == Key::mouse_left);
        if (key == Key::q) game.quit = true;
    }
    walk(game, state.eye);
    game.camera = state.eye;

    state.found += static_cast<int>(std::erase_if(state.gems, [&](NodeId gem) {
        Transform place = unwrap(game.scene.node(gem)).transform;
        place.rotation = camera_rotation(static_cast<float>(game.time.count()), 0.8f);
        const bool reached = glm::distance(place.translation, state.eye.position) < 1.3f;
        unwrap(reached ? game.scene.remove(gem) : game.scene.set_transform(gem, place));
        return reached;
    }));
    game.window.set_title("Gems found: " + std::to_string(state.found));
    game.caption = "Click to look, W A S D to walk, F5 to restart, Q to quit";
}

TESSERA_GAME(State, start, update)
