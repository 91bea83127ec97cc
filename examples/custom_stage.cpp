// A stage of one's own: one shader and one call. This one lays snow on whatever faces up.
#include <iostream>
#include <tessera/tessera.hpp>

using namespace tessera;

constexpr const char* snow = R"(#version 450
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1) uniform sampler2D normal;
layout(location = 0) out vec4 pixel;

void main() {
    pixel = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
    if (texelFetch(normal, ivec2(gl_FragCoord.xy), 0).y > 0.9)
        pixel.rgb = mix(vec3(0.55, 0.6, 0.8), vec3(1), min(1.6 * pixel.g, 1));
})";

int main() try {
    const Scene scene = unwrap(load_scene("demo:village")).scene;
    const IsoFraming framing = IsoFraming().include(scene);
    Settings settings;
    settings.mode = Settings::Mode::trixel;
    View view = unwrap(unwrap(Renderer::create()).create_view({framing.size(2), settings}));

    unwrap(view.add_stage({.name = "snow", .glsl = snow}));
    unwrap(save_png(unwrap(view.render(scene, framing.camera(2))), "snow.png"));
} catch (const std::exception& fault) {
    std::cerr << fault.what() << '\n';
    return 1;
}
