#include <iostream>
#include <tessera/tessera.hpp>

int fail(const tessera::Error& error) {
    std::cerr << error.message << '\n';
    return 1;
}

int main(int count, char** arguments) {
    const auto loaded = tessera::load_scene(count > 1 ? arguments[1] : "demo:boxes");
    if (!loaded) return fail(loaded.error());
    const tessera::Camera camera = tessera::Framing().include(loaded->scene).camera();

    const auto saved = tessera::Renderer::create()
                           .and_then([](const tessera::Renderer& renderer) { return renderer.create_view(); })
                           .and_then([&](tessera::View view) { return view.render(loaded->scene, camera); })
                           .and_then([](const tessera::Image& image) { return save_png(image, "picture.png"); });
    return saved ? 0 : fail(saved.error());
}
