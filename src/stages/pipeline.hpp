#pragma once

#include <variant>

#include "present/upscale.hpp"
#include "stages/products.hpp"
#include "tessera/view.hpp"

namespace tessera {

struct PipelineStages {
    /// Works out, with no drawing, what the listed stages start from. It is in no list, and always runs first.
    std::optional<StageDefinition> plan;
    std::vector<StageDefinition> listed;  // In their usual order. The last product is the InternalPicture.
    StageDefinition surfaces;             // Makes the PictureSurfaces. It runs only when they are asked for.
};

/// One mode's way from a snapshot to the picture. It keeps only what follows from the camera's past: all that is on the
/// device belongs to its stages.
class Pipeline {
public:
    Pipeline() = default;
    Pipeline(const Pipeline&) = delete;
    Pipeline& operator=(const Pipeline&) = delete;
    virtual ~Pipeline() = default;

    /// New ones, which have kept nothing. They may refer to this object.
    virtual PipelineStages stages() = 0;
    [[nodiscard]] virtual DrawContents contents(const Settings& settings) const {
        return {.voxels = DrawContents::Voxels::all, .sprites = true, .glass_blends = settings.glass.blend};
    }
    /// The internal picture's size, and how it covers the output.
    [[nodiscard]] virtual Enlargement enlargement(glm::ivec2 output_size, const Settings& settings) const = 0;

    /// Checks the camera, and gives the inputs it and whatever else is particular to the mode.
    virtual void aim(FrameInputs& inputs, const AnyCamera& camera) const;
    /// Moves the inputs' movers to where this mode draws them.
    virtual void place_movers(FrameInputs& /*inputs*/) {}
    /// Updates what depends on the camera's past. It is called for every frame, drawn or not.
    virtual void follow(const FrameInputs& /*inputs*/) {}
    virtual void cut() {}

    [[nodiscard]] virtual Placing placing(const FrameInputs& inputs) const;
    /// Of the internal picture, in a mode that draws meshes.
    [[nodiscard]] virtual Viewpoint viewpoint(const FrameInputs& inputs) const { return inputs.viewpoint(); }

    /// Whether a pick reads what the last frame drew. Otherwise it draws its one pixel from `viewpoint`.
    [[nodiscard]] virtual bool picks_from_last_frame() const { return false; }
    [[nodiscard]] virtual std::optional<Pick> pick(gpu::Device& /*device*/, const Products& /*last_frame*/,
                                                   glm::ivec2 /*pixel*/) const {
        return std::nullopt;
    }
};

/// Draws the scene's meshes into the area of `pass`, as gbuffer.glsl packs them.
void capture_surfaces(const FrameContext& context, const Viewpoint& viewpoint, gpu::DrawPass pass);

/// For a mode that keeps no surfaces of the picture's pixels: draws them from the camera.
StageDefinition surfaces_from_camera();

}  // namespace tessera
