// What is not a frame of a scene file: edits, picking and the writers.
#include "benchmarks.hpp"

namespace benchmarks {
namespace {

/// Boxes that all move in every frame.
struct Crowd {
    Crowd(const Renderer& renderer, int count, Settings::Mode mode = Settings::Mode::splat)
        : view(unwrap(renderer.create_view({picture_size, {.mode = mode}}))) {
        const MeshId box = unwrap(scene.add_mesh(box_mesh(glm::vec3(0.6f))));
        for (int index = 0; index < count; ++index) nodes.push_back(unwrap(scene.add_node({.mesh = box})));
        move(0);
        camera = Framing({.size = picture_size}).include(scene).camera();
        if (mode == Settings::Mode::trixel) camera = IsoFraming().include(scene).camera(1);
        unwrap(view.render(scene, camera));
    }

    void move(int frame) {
        const auto columns = static_cast<int>(std::sqrt(nodes.size()));
        for (int index = 0; index < std::ssize(nodes); ++index) {
            const glm::ivec2 cell(index % columns, index / columns);
            unwrap(scene.set_transform(nodes[index], {glm::vec3(cell.x, std::sin(index + 0.2 * frame), cell.y)}));
        }
    }

    /// The mean milliseconds of a frame: the whole, and the caller's part of it.
    glm::dvec2 time_frames() {
        constexpr int frames = 10;
        glm::dvec2 total(0);
        for (int frame = 1; frame <= frames; ++frame) {
            PendingImage pending;
            total += milliseconds([&] {
                move(frame);
                pending = unwrap(view.start_render(scene, camera, Seconds(frame / 30.0)));
            });
            total.x += milliseconds([&] { unwrap(pending()); });
        }
        return total / double{frames};
    }

    Scene scene;
    std::vector<NodeId> nodes;
    AnyCamera camera;
    View view;
};

/// The milliseconds for a change to one of many still boxes, and for the next snapshot.
double time_one_change(const Renderer& renderer, int count, const std::function<Result<>(Scene&, NodeId)>& change) {
    Scene scene;
    const MeshId box = unwrap(scene.add_mesh(box_mesh(glm::vec3(0.6f))));
    const auto columns = static_cast<int>(std::sqrt(count));
    std::vector<NodeId> nodes(count);
    for (int index = 0; index < count; ++index)
        nodes[index] =
            unwrap(scene.add_node({.transform = {glm::ivec3(index % columns, 0, index / columns)}, .mesh = box}));
    View view = unwrap(renderer.create_view({picture_size}));
    const Camera camera = look_at({-3, 3, -3}, {5, 0, 5});
    unwrap(view.skip(scene, camera, Seconds(0)));

    constexpr int changes = 20;
    return milliseconds([&] {
               for (int index = 0; index < changes; ++index) {
                   unwrap(change(scene, nodes[count / 2 + index]));
                   unwrap(view.skip(scene, camera, Seconds(0)));
               }
           }) /
           changes;
}

std::vector<Image> village_frames(const Renderer& renderer) {
    const Scene scene = unwrap(load_scene("demo:village")).scene;
    View view = unwrap(renderer.create_view({picture_size, {.mode = Settings::Mode::trixel}}));
    IsoCamera camera = IsoFraming().include(scene).camera(2);
    std::vector<Image> frames;
    for (; frames.size() < 10; camera.target.x += 1) frames.push_back(unwrap(view.render(scene, camera)));
    return frames;
}

}  // namespace

void time_operations(std::string_view filter) {
    const Renderer renderer = unwrap(Renderer::create());
    fmt::print("\n| Operation | Count | Time | With ten times as many |\n|---|---|---|---|\n");
    const auto row = [&](std::string_view name, int usual, const std::function<double(int)>& time) {
        if (name.find(filter) == std::string_view::npos) return;
        time(usual);
        const double first = time(usual);
        fmt::print("| {} | {} | {:.1f} | {:.1f} |\n", name, usual, first, time(10 * usual));
    };
    row("Moving instances: a frame", 1000, [&](int count) { return Crowd(renderer, count).time_frames().x; });
    row("Moving instances: the CPU's part", 1000, [&](int count) { return Crowd(renderer, count).time_frames().y; });
    row("Moving one node of many", 10'000, [&](int count) {
        return time_one_change(renderer, count, [](Scene& scene, NodeId id) {
            return scene.set_transform(id, {{1, 1, 1}});
        });
    });
    row("Hiding one node of many", 10'000, [&](int count) {
        return time_one_change(renderer, count, [](Scene& scene, NodeId id) { return scene.set_visible(id, false); });
    });
    row("Adding and removing nodes", 10'000, [](int count) {
        return milliseconds([&] {
            Scene scene;
            const Node child{.parent = unwrap(scene.add_node({}))};
            std::vector<NodeId> nodes(count);
            for (NodeId& node : nodes) node = unwrap(scene.add_node(child));
            for (const NodeId node : nodes) unwrap(scene.remove(node));
        });
    });
    for (const auto mode : {Settings::Mode::splat, Settings::Mode::trixel}) {
        row(mode == Settings::Mode::splat ? "A pick among instances" : "A pick among instances, trixel", 1000,
            [&](int count) {
                const Crowd crowd(renderer, count, mode);
                unwrap(crowd.view.pick({0, 0}));
                return milliseconds([&] { unwrap(crowd.view.pick(picture_size / 2)); });
            });
    }

    const std::vector<Image> frames = village_frames(renderer);
    row("Deriving colours", 25,
        [&](int count) { return milliseconds([&] { unwrap(derive_palette(frames, count)); }); });
    row("PNG frames", 10, [&](int count) {
        return milliseconds([&] {
            for (int frame = 0; frame < count; ++frame) unwrap(save_png(frames[frame % frames.size()], "frame.png"));
        });
    });
    for (const std::string suffix : {"gif", "mp4", "webm"}) {
        row("Frames of a ." + suffix, 10, [&](int count) {
            return milliseconds([&] {
                ClipWriter clip = unwrap(ClipWriter::open("clip." + suffix, picture_size, 30));
                for (int frame = 0; frame < count; ++frame) unwrap(clip.add(frames[frame % frames.size()]));
                unwrap(clip.finish());
            });
        });
    }

    const Scene model = unwrap(load_scene(hills_gltf(5000, true))).scene;
    Sheet sheet;
    const auto draw = [&](int count) {
        const SheetOptions options{sprite_settings({}, model), {{model.animations()[0].id}}, count / 8.0 - 1};
        return milliseconds([&] { sheet = unwrap(draw_sheet(renderer, model, options)); });
    };
    row("Sprites drawn", 200, draw);
    for (const bool packed : {false, true}) {
        row(packed ? "Sprites packed and saved" : "Sprites saved, with every export", 200, [&](int count) {
            draw(count);
            const SheetFiles files{.packed = packed, .godot = !packed, .tiled = !packed, .aseprite = !packed};
            return milliseconds([&] { unwrap(save_sheet(sheet, "sheet.png", files)); });
        });
    }
}

}  // namespace benchmarks
