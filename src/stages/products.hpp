// The products that every mode has.
#pragma once

#include "present/palette_match.hpp"
#include "shading/mesh_draws.hpp"
#include "stages/stage.hpp"
#include "tessera/overlay.hpp"

namespace tessera {

/// Display-encoded RGBA at the internal size. The images of users' stages are these too, under their own names.
struct InternalPicture {
    static constexpr const char* name = "picture";

    gpu::ImageRef image;
    Pattern pattern{};
    bool premultiplied = false;  // Glass was blended onto a clear picture.

    /// Makes `image` fit to hold one.
    static const gpu::ImageRef& fit(const FrameContext& context, gpu::ImageRef& image) {
        context.device().ensure(image, {.size = context.inputs.size, .filled = gpu::Filled::by_both});
        return image;
    }

    /// Has `draw` fill `target`, which then holds the picture.
    void filter(const FrameContext& context, const gpu::Draw& draw, gpu::ImageRef& target) {
        context.frame.run(gpu::DrawPass{.color = {image = fit(context, target)}, .draws = {draw}});
    }

    /// Blends glass over it, where `depth` does not hide that.
    void blend_glass(const FrameContext& context, MeshPass meshes, const gpu::ImageRef& depth) {
        meshes.glass = true;
        context.frame.run(gpu::DrawPass{.color = {image}, .depth = {depth}, .draws = mesh_draws(context, meshes)});
        premultiplied = context.inputs.settings.output.transparent;
    }
};

/// How the internal picture lies on the output. Every frame starts with one.
struct Placing {
    static constexpr const char* name = "view.placing";

    glm::vec2 factor{1};     // Output pixels for each internal one.
    glm::ivec2 overhang{0};  // Output pixels of the enlarged picture that lie off the left and the top.
    /// To homogeneous output pixels. Z is negative for what is behind the camera.
    glm::dmat4 output_from_world{1};
};

/// What the view's owner adds to a frame, which starts with this too.
struct Destination {
    static constexpr const char* name = "view.destination";

    gpu::ImageRef image;  // With none, the output is an image of the view's.
    const Overlay* overlay = nullptr;
};

/// The enlarged picture, which a list of stages must make.
struct EnlargedPicture {
    static constexpr const char* name = "view.output";

    gpu::ImageRef image;
};

/// What each pixel of the internal picture shows. It is made only when something asks for depths, normals or ids.
struct PictureSurfaces {
    static constexpr const char* name = "view.surfaces";

    gpu::ImageRef gbuffer;  // As gbuffer.glsl packs it.
    gpu::ImageRef depths;
    Viewpoint viewpoint;  // Of those depths.

    /// Fits the images to the picture, and returns a pass that clears them.
    gpu::DrawPass start(const FrameContext& context) {
        context.device().ensure(gbuffer, {context.inputs.size, gpu::Format::rgba32ui});
        context.device().ensure(depths, {context.inputs.size, gpu::Format::depth});
        return {.color = {.image = gbuffer, .clear = glm::vec4(0)}, .depth = {.image = depths, .clear = glm::vec4(0)}};
    }
};

}  // namespace tessera
