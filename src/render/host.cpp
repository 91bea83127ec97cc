#include "render/view_state.hpp"
#include "support/failure.hpp"
#include "tessera/vulkan.hpp"

namespace tessera {

Result<Renderer> create_renderer(const HostDevice& host) {
    return guarded([&] { return Renderer(std::make_shared<RendererState>(host)); });
}

Result<glm::dmat4> render_to(const HostTarget& target, View& view, const Scene& scene, const AnyCamera& camera,
                             Seconds time) {
    return guarded([&] {
        using gpu::Format;
        if (!target.color.image) fail("the target has no colour image");
        if (target.format != VK_FORMAT_R8G8B8A8_UNORM && target.format != VK_FORMAT_B8G8R8A8_UNORM)
            fail("the target's format must be R8G8B8A8_UNORM or B8G8R8A8_UNORM");
        ViewState& state = view.state();
        state.resize(target.size);
        const FrameInputs inputs = state.follow(scene, camera, time);

        gpu::Frame frame(state.renderer()->device);
        const Format colors = target.format == VK_FORMAT_R8G8B8A8_UNORM ? Format::rgba8 : Format::bgra8;
        const gpu::ImageRef color = frame.borrow(target.color, {target.size, colors});
        const gpu::ImageRef depth = frame.borrow(target.depth, {target.size, Format::depth});
        const gpu::ImageRef ids = frame.borrow(target.ids, {target.size, Format::r32ui});
        const glm::dmat4 matrix = state.draw(frame, inputs, color, {.color = {ids}, .depth = {depth}}).clip_from_world;
        frame.hand_back(color, target.color);
        frame.hand_back(depth, target.depth);
        frame.hand_back(ids, target.ids);
        frame.submit();
        return matrix;
    });
}

}  // namespace tessera
