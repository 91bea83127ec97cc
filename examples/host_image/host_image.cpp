// Drawing into images that a host owns, on the host's own Vulkan device.
#include <iostream>
#include <tessera/tessera.hpp>

#include "host.hpp"

using namespace tessera;

int main() try {
    Host host;
    constexpr glm::ivec2 size(640, 360);
    constexpr VkImageLayout wanted = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    const HostTarget target{.size = size,
                            .color = {host.create_image(size, VK_FORMAT_R8G8B8A8_UNORM), wanted},
                            .depth = {host.create_image(size, VK_FORMAT_D32_SFLOAT), wanted}};

    const Scene scene = unwrap(load_scene("demo:boxes")).scene;
    View view = unwrap(unwrap(create_renderer(host.handles)).create_view());
    const glm::dmat4 clip_from_world = unwrap(render_to(target, view, scene, look_at({4, 3, 7}, {0, 1, 0})));

    // The host would now draw with that matrix, against those depths. This one only looks at them.
    const float depth =
        host.read<float>(target.depth.image, size, VK_IMAGE_ASPECT_DEPTH_BIT)[size.y / 2 * size.x + size.x / 2];
    const glm::dvec4 point = glm::inverse(clip_from_world) * glm::dvec4(0, 0, depth, 1);
    std::cout << "The middle of the picture is " << point.y / point.w << " m up.\n";
    unwrap(save_png({size, host.read<Pixel>(target.color.image, size)}, "hosted.png"));
} catch (const std::exception& fault) {
    std::cerr << fault.what() << '\n';
    return 1;
}
