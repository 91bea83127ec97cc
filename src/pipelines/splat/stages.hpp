// The stages of texel splatting (Ebert, 2026), in order. Each is in the file of its name, with its shaders beside it.
// Those from capture to lighting work on the probes' faces, and redo only the parts that are out of date.
#pragma once

#include "gpu/cropped_image.hpp"
#include "pipelines/splat/faces.hpp"
#include "shading/kept_lighting.hpp"
#include "shading/occlusion_culling.hpp"
#include "stages/products.hpp"

namespace tessera::splat {

/// How many texels from a change the edge mask can differ.
constexpr int edge_reach = 3;

/// How much nearness the eye probe gives up to the stable ones.
inline float eye_bias(const FrameInputs& inputs) { return inputs.settings.eye.bias * inputs.settings.probe.near_clip; }

/// A quad must stay in front of the surface that it stands for, which the fill draws: by as much as it may lie off it.
/// This is the factor and the offset that bring its depth forward.
inline glm::vec2 depth_lead(const FrameInputs& inputs, const Probe& probe) {
    const Settings& settings = inputs.settings;
    const float step = 2 / static_cast<float>(settings.probe.size);
    if (!settings.fill.stable) return {1, 0};
    constexpr float greatest_offset = 0.25f;
    return {1 + 2 * step,
            std::min((settings.edge.parallax + settings.splat.merge) * step * inputs.near_clip() / probe.cell,
                     greatest_offset)};
}

/// Draws the shadow maps round each of the choice's anchors.
class CastShadows {
public:
    Lights operator()(const FrameContext& context, const ProbeChoice& choice) {
        return {context, choice.anchors, maps_};
    }

private:
    ShadowMaps maps_;
};

struct CapturedFaces {
    static constexpr const char* name = "probe.gbuffer";

    std::vector<Face> faces;
    GBuffer gbuffer;

    /// Of one probe of the choice, as `layer_of` reads them. A face that is not in sight has layer 0.
    [[nodiscard]] glm::uvec2 layers_of(std::size_t probe_index) const;
};

/// Draws the scene's surfaces and their nearness into each face.
class Capture {
public:
    CapturedFaces operator()(const FrameContext& context, const ProbeChoice& choice);

private:
    KeptGBuffer gbuffer_;
};

struct FaceEdges {
    static constexpr const char* name = "probe.edges";

    struct Layer {
        gpu::CroppedImage facets;  // As texels.glsl packs them, in stored pixels.
        Redraw redraw;
    };
    const PerLayer<Layer>& layers;
};

/// Finds the sides on which each texel joins its neighbour, and its slope.
class MaskEdges {
public:
    FaceEdges operator()(const FrameContext& context, const CapturedFaces& captured);

private:
    PerLayer<FaceEdges::Layer> layers_;
};

struct FaceQuads {
    static constexpr const char* name = "probe.quads";

    struct Layer {
        gpu::CroppedImage quads;  // As texels.glsl packs them, in slots.
        /// For each tile: its number of quads, their least and greatest nearness, and whether it is not all sky.
        gpu::ImageRef tiles;
        Redraw redraw;
    };
    const PerLayer<Layer>& layers;
};

/// Lists each tile's quads, one for each square of texels that lie in a plane.
class MergeQuads {
public:
    FaceQuads operator()(const FrameContext& context, const CapturedFaces& captured, const FaceEdges& edges);

private:
    PerLayer<FaceQuads::Layer> layers_;
};

struct LitFaces {
    static constexpr const char* name = "probe.lit";

    gpu::ImageRef texels;  // As texels.glsl packs them, in the G-buffer's layers.
};

/// Gives each texel its colour: outlines, occlusion, light, shadow and bands, or the sky.
class Lighting {
public:
    LitFaces operator()(const FrameContext& context, const CapturedFaces& captured, const FaceQuads& quads,
                        const Lights& lights);

private:
    KeptLighting lighting_{gpu::Format::rg32ui};
};

struct ScreenTexels {
    static constexpr const char* name = "screen.texels";

    gpu::ImageRef addresses;  // Of the texel that each pixel shows.
    gpu::ImageRef depth;
    gpu::ImageRef hidden{};  // The surfaces that no probe saw, if the fill ran.
};

/// Draws the quads that the camera can see, and notes at each pixel which texel won it.
class Splat {
public:
    ScreenTexels operator()(const FrameContext& context, const CapturedFaces& captured, const FaceQuads& quads);

private:
    ScreenTexels screen_;
    gpu::BufferRef quad_indices_;
};

/// Shows what no probe can see, in the texels that the probes would give it if they could. It draws the scene from the
/// camera, behind the splats. A fragment that is left takes its probe's texel if the probe saw its surface, goes if the
/// probe saw past it, and otherwise notes its surface as it is at that texel's centre.
class Fill {
public:
    void operator()(const FrameContext& context, const ProbeChoice& choice, const CapturedFaces& captured,
                    ScreenTexels& screen);

private:
    gpu::ImageRef hidden_;
    OcclusionCuller culler_;
};

/// Colours each pixel from its texel, or from the eye probe where there is none, and adds haze and gamma.
class Resolve {
public:
    InternalPicture operator()(const FrameContext& context, const ProbeChoice& choice, const CapturedFaces& captured,
                               const FaceEdges& edges, const LitFaces& lit, const Lights& lights,
                               const ScreenTexels& screen);

private:
    gpu::ImageRef picture_;
    gpu::ImageRef shown_texels_;  // For a palette's dither.
};

/// For Resolve: lights and outlines the surfaces that the fill noted.
void shade_hidden(const FrameContext& context, const ProbeChoice& choice, const CapturedFaces& captured,
                  const Lights& lights, const ScreenTexels& screen, const gpu::ImageRef& picture);

/// For Resolve: shows the inspected face, as `debug.view` asks.
void inspect(const FrameContext& context, const CapturedFaces& captured, const FaceEdges& edges, const LitFaces& lit,
             const gpu::ImageRef& picture);

/// Blends glass over the picture, shaded at the probes' texels.
void blend_glass(const FrameContext& context, const ProbeChoice& choice, const CapturedFaces& captured,
                 const Lights& lights, const ScreenTexels& screen, InternalPicture& picture);

}  // namespace tessera::splat
