// Makes and removes things for a long time under the validation layers, and prints the memory in use as it goes.
#include <atomic>
#include <deque>
#include <fstream>
#include <tessera/game.hpp>

#include "benchmarks.hpp"

namespace benchmarks {
namespace {

long resident_kib() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word && word != "VmRSS:";) continue;
    long kib = 0;
    status >> kib;
    return kib;
}

void write_files(int edition) {
    grid_toml(3 + edition % 2, 8, fmt::format("box = {{size = 1.{}}}", edition));
    write(
        "look.toml",
        fmt::format(
            "version = 1\n[settings]\nprobe.size = 64\nshadow.size = 256\nlights.shadow_size = 64\nsun.azimuth = {}\n",
            edition));
    write("tint.frag",
          fmt::format("#version 450\nlayout(binding = 0) uniform sampler2D picture; layout(location = 0) out vec4 c;\n"
                      "void main() {{ c = texelFetch(picture, ivec2(gl_FragCoord.xy), 0) * 0.9{}; }}\n",
                      edition));
}

NodeId add_thing(Scene& scene, int number) {
    const auto shade = static_cast<std::uint8_t>(number);
    const TextureId texture = unwrap(scene.add_texture({{{8, 8}, std::vector(64, Pixel{shade, 99, 99, 255})}}));
    const MaterialId material = unwrap(scene.add_material({.color_texture = {texture}}));
    const MeshId mesh = unwrap(scene.add_mesh(box_mesh(glm::vec3(1 + shade / 255.0f), material)));
    const VoxelsId voxels = unwrap(scene.add_voxel_model({{{0, 0, 2}}}));
    const NodeId node = unwrap(scene.add_node({.transform = {glm::vec3(number % 7, 1, number % 5)},
                                               .mesh = mesh,
                                               .voxels = voxels,
                                               .shape = Shape{.size = glm::vec3(1)},
                                               .text = Text{std::to_string(number)},
                                               .light = Light{.range = 3},
                                               .sprite = Sprite()}));
    unwrap(scene.remove(texture));
    unwrap(scene.remove(mesh));
    unwrap(scene.remove(voxels));
    unwrap(scene.remove(material));
    return node;
}

}  // namespace

void soak() {
    std::atomic<int> messages = 0;
    Window window =
        unwrap(Window::open({.size = {160, 90}, .renderer = {.on_validation_message = [&](std::string_view message) {
                                                    fmt::print(stderr, "{}\n", message);
                                                    ++messages;
                                                }}}));
    View view = unwrap(window.renderer().create_view({.size = {160, 90}}));
    Game game(window, view);
    write_files(0);
    unwrap(game.add_model("grid.toml"));
    unwrap(game.use_look("look.toml"));
    unwrap(game.add_stage("tint.frag"));

    std::deque<NodeId> things;
    for (int frame = 1; frame <= 10'000; ++frame) {
        const int edition = frame / 100;
        if (frame % 100 == 0) {
            write_files(edition);
            unwrap(view.resize({160 + edition % 7 * 9, 90 + edition % 5 * 7}));
        }
        if (const std::string faults = game.refresh(); !faults.empty()) throw std::runtime_error(faults);
        Settings settings = view.settings();
        settings.mode = static_cast<Settings::Mode>(edition % 4);
        unwrap(view.set_settings(settings));
        things.push_back(add_thing(game.scene, frame));
        for (; things.size() > 5; things.pop_front()) unwrap(game.scene.remove(things.front()));

        const Seconds time(frame / 30.0);
        const AnyCamera camera = settings.mode == Settings::Mode::trixel
                                     ? AnyCamera(IsoCamera{.turns = frame / 20, .zoom = 2})
                                     : look_at({9 * std::sin(time.count()), 5, 9}, {});
        unwrap(view.render(game.scene, camera, time));
        if (frame % 1000 == 0) fmt::print("frame {}: {} MiB\n", frame, resident_kib() / 1024);
    }
    if (messages > 0) throw std::runtime_error("the validation layers had messages");
}

}  // namespace benchmarks
