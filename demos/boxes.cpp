#include <array>

#include "demos/demos.hpp"
#include "support/failure.hpp"

namespace tessera::demos {
namespace {

Track spin(NodeId node, float radians_a_second) {
    Track track{.node = node, .property = Track::Property::rotation};
    for (const float quarter : {0.0f, 1.0f, 2.0f, 3.0f, 4.0f}) {
        const float angle = quarter * glm::half_pi<float>();
        track.times.push_back(angle / radians_a_second);
        track.values.insert(track.values.end(), {0, std::sin(angle / 2), 0, std::cos(angle / 2)});
    }
    return track;
}

}  // namespace

LoadedScene boxes() {
    struct Box {
        const char* name;
        glm::vec3 center, size, color;
    };
    const std::array<Box, 8> all{{
        {"ground", {0, -0.5, 0}, {20, 1, 20}, {0.7, 0.7, 0.7}},
        {"red", {2, 0.5, -2}, {1, 1, 1}, {0.9, 0.3, 0.3}},
        {"green", {-1, 1, -1}, {1, 2, 1}, {0.3, 0.9, 0.3}},
        {"blue", {0, 0.25, 2}, {2, 0.5, 1}, {0.3, 0.3, 0.9}},
        {"yellow", {-3, 0.75, 0}, {1, 1.5, 1}, {0.9, 0.9, 0.3}},
        {"magenta", {3, 1.5, 1}, {0.5, 3, 0.5}, {0.9, 0.3, 0.9}},
        {"cyan", {-2, 0.5, 3}, {1.5, 1, 0.5}, {0.3, 0.9, 0.9}},
        {"orange", {0, 1, -4}, {1.2, 1.2, 1.2}, {1, 0.6, 0.1}},
    }};
    LoadedScene demo{.settings = {"sun.orbit=0.3"}};
    Scene& scene = demo.scene;
    NodeId last;
    for (const Box& box : all) {
        const MeshId mesh =
            unwrap(scene.add_mesh(box_mesh(box.size, unwrap(scene.add_material({.color = {box.color, 1}})))));
        last = unwrap(scene.add_node({.name = box.name, .transform = {box.center}, .mesh = mesh}));
    }
    unwrap(scene.add_animation({"spin", {spin(last, 0.8f)}}));
    const Node camera{.name = "start", .transform = {{0, 2, 5}}, .camera_fov_y = glm::radians(60.0f)};
    demo.cameras.push_back({camera.name, unwrap(scene.add_node(camera))});

    // A second camera, which sways and creeps, to show how still the picture holds.
    const Node creeping{
        .name = "path", .transform = {{}, camera_rotation(0.35f, 0.33f)}, .camera_fov_y = glm::radians(40.0f)};
    demo.cameras.push_back({creeping.name, unwrap(scene.add_node(creeping))});
    const Track there_and_back{
        .node = demo.cameras.back().node, .times = {0, 1.5, 3}, .values = {2.7, 4, 8.2, 3.3, 4, 7.7, 2.7, 4, 8.2}};
    unwrap(scene.add_animation({"path", {there_and_back}}));
    return demo;
}

}  // namespace tessera::demos
