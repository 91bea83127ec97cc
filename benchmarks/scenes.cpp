// Each kind of scene through the library, a window and the command.
#include <tessera/window.hpp>

#include "benchmarks.hpp"

namespace benchmarks {
namespace {

constexpr int frames = 20;

struct Case {
    std::string name;
    int usual;
    std::function<std::string(int)> write;
    std::string mode = "splat";
};

auto grid_of(const char* keys, float side) {
    return [=](int count) { return grid_toml(count, side, keys); };
}

std::vector<Case> cases() {
    const auto hills = [](int count) { return hills_gltf(count); };
    const auto with_palette = [](int count) {
        std::string colors;
        for (int index = 0; index < count; ++index) colors += fmt::format("{:06x}\n", index * 0x9e3779U & 0xffffff);
        write("colors.hex", colors);
        return write("inked.toml",
                     "version = 1\npalette = \"colors.hex\"\n[[node]]\nmodel = \"" + hills_gltf(2000) + "\"\n");
    };
    const auto textured = [](int thousands) {
        const int side = static_cast<int>(std::sqrt(1000.0 * thousands));
        Image image{{side, side}};
        for (int index = 0; index < side * side; ++index)
            image.pixels.push_back(
                {static_cast<std::uint8_t>(index), static_cast<std::uint8_t>(index / side), 90, 255});
        unwrap(save_png(image, "texture.png"));
        return grid_toml(1, 10, fmt::format("sprite = {{image = \"texture.png\", pixel = {}}}", 4.0 / side));
    };
    const auto particles = [](int count) {
        return grid_toml(1, 20,
                         fmt::format("emitter = {{count = {}, area = [18, 0, 18], velocity = [0, 2, 0]}}", count));
    };
    return {{"Start-up: triangles", 50, hills},
            {"glTF triangles", 100'000, hills},
            {"glTF triangles, ortho", 100'000, hills, "ortho"},
            {"OBJ triangles", 100'000, hills_obj},
            {"FBX triangles", 100'000, hills_fbx},
            {"Skinned triangles", 10'000, [](int count) { return hills_gltf(count, true); }},
            {"Voxelised triangles", 100'000, hills, "trixel"},
            {"Voxels", 300'000, hills_vox, "trixel"},
            {"Meshed voxels", 300'000, hills_vox},
            {"Texture, thousand pixels", 1000, textured},
            {"Boxes in a scene file", 500, grid_of("box = {size = 0.4}", 60)},
            {"Shapes", 100, grid_of("shape = {kind = \"sphere\", size = 5}", 200), "trixel"},
            {"Texts", 30, grid_of("text = {content = \"A label\", size = 1}", 200), "trixel"},
            {"Canvases", 10, grid_of("canvas = {}\nshape = {size = 8}", 200), "trixel"},
            {"Lights", 12, grid_of("light = {range = 4, intensity = 2}", 40)},
            {"Particles", 1000, particles},
            {"Palette colours", 25, with_palette}};
}

/// A scene, with a camera that keeps moving round it.
class Shoot {
public:
    Shoot(LoadedScene loaded, const std::string& mode) : scene(std::move(loaded.scene)) {
        for (const std::string& setting : loaded.settings) unwrap(apply_setting(settings, setting));
        unwrap(apply_setting(settings, "mode=" + mode));
        if (mode != "trixel") {
            camera_ = Framing({.size = picture_size, .parallel = mode == "ortho"}).include(scene).camera();
            return;
        }
        if (scene.bounds().radius() < 1) unwrap(scene.set_scale(96));
        const IsoFraming framing = IsoFraming().include(scene);
        camera_ = framing.camera(framing.zoom(picture_size));
    }

    AnyCamera at(Seconds time) {
        for (const AnimationInfo& animation : scene.animations()) unwrap(scene.pose(animation.id, time));
        AnyCamera moved = camera_;
        if (auto* iso = std::get_if<IsoCamera>(&moved)) iso->turns = static_cast<int>(std::lround(30 * time.count()));
        if (auto* lens = std::get_if<Camera>(&moved)) {
            const glm::vec3 target = lens->position + lens->forward() * lens->focus;
            lens->rotation = camera_rotation(0.3f * static_cast<float>(time.count()), 0) * lens->rotation;
            lens->position = target - lens->forward() * lens->focus;
        }
        return moved;
    }

    Scene scene;
    Settings settings;

private:
    AnyCamera camera_;
};

void time_case(const Case& row, int count, Window& window) {
    const std::string file = row.write(count);
    const auto command = [&](const std::string& output) {
        const std::string line = fmt::format("\"{}\" render {} --mode {} --size {}x{} -o {}", TESSERA_PROGRAM, file,
                                             row.mode, picture_size.x, picture_size.y, output);
        return milliseconds([&] {
            if (std::system(line.c_str()) != 0) throw std::runtime_error(line + " failed");
        });
    };
    command("warm.png");  // The driver's shader cache.
    const double still = command("still.png");

    LoadedScene loaded;
    const double load = milliseconds([&] { loaded = unwrap(load_scene(file, {TESSERA_PROGRAM})); });
    Shoot shoot(std::move(loaded), row.mode);
    View view = unwrap(window.renderer().create_view({picture_size, shoot.settings}));
    const auto in_memory = [&](Seconds time) { unwrap(view.render(shoot.scene, shoot.at(time), time)); };
    const auto on_screen = [&](Seconds time) {
        window.poll();
        unwrap(window.show(view, shoot.scene, shoot.at(time), time, row.name));
    };
    const auto mean = [&](const auto& draw) {
        draw(Seconds(0));
        draw(Seconds(1.0 / 30));
        unwrap(view.report());  // Which waits for the device.
        return milliseconds([&] {
                   for (int frame = 2; frame < 2 + frames; ++frame) draw(Seconds(frame / 30.0));
                   unwrap(view.report());
               }) /
               frames;
    };
    const double first = milliseconds([&] { in_memory({}); });
    const double frame = mean(in_memory);
    fmt::print("| {} | {} | {:.0f} | {:.0f} | {:.1f} | {:.1f} | {:.0f} |\n", row.name, count, load, first, frame,
               mean(on_screen), still);
}

}  // namespace

void time_scenes(std::string_view filter) {
    Window window = unwrap(Window::open({.size = picture_size}));
    fmt::print(
        "{}\n\n| Scene | Count | Load | First frame | Frame | In a window | Command to PNG "
        "|\n|---|---|---|---|---|---|---|\n",
        window.renderer().device_name());
    for (const Case& row : cases()) {
        if (row.name.find(filter) == std::string::npos) continue;
        for (const int factor : {1, 10}) time_case(row, row.usual * factor, window);
    }
}

}  // namespace benchmarks
