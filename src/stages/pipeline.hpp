#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "present/palette_match.hpp"
#include "present/upscale.hpp"
#include "scene/shot.hpp"
#include "shading/mesh_draws.hpp"
#include "tessera/view.hpp"

namespace tessera {

/// The image that every pipeline makes: display-encoded RGBA at the internal size.
inline constexpr const char* picture_image = "picture";
/// Drawn for a stage that reads them, at any time after the picture.
inline constexpr const char* depth_image = "depth";
inline constexpr const char* normal_image = "normal";
/// The enlarged picture, which a list of stages must write.
inline constexpr const char* output_image = "view.output";

struct StageContext {
    gpu::Frame& frame;
    AssetCache& assets;
    const Shot& shot;
    std::span<const Stage> stages;
    /// This frame's images that any stage may read. Names with a dot are a pipeline's own, and only order its stages.
    std::map<std::string, gpu::ImageRef> images;
    Pattern pattern{};
    bool premultiplied = false;  // Glass was blended onto a clear picture.

    [[nodiscard]] bool has_stage(std::string_view name) const {
        return std::ranges::find(stages, name, &Stage::name) != stages.end();
    }

    /// Blends glass over the picture, where `depth` does not hide it.
    void blend_glass(MeshPass meshes, const gpu::ImageRef& depth) {
        meshes.glass = true;
        frame.run(gpu::DrawPass{
            .color = {images.at(picture_image)}, .depth = {depth}, .draws = mesh_draws(frame, assets, shot, meshes)});
        premultiplied = shot.settings.output.transparent;
    }

    /// Puts what `draw` makes of the picture in its place.
    void filter(const gpu::Draw& draw, gpu::ImageRef& image) {
        frame.run(gpu::DrawPass{.color = {publish(picture_image, image)}, .draws = {draw}});
    }

    /// Makes `image` fit the internal picture, and offers it to later stages as `name`.
    const gpu::ImageRef& publish(const std::string& name, gpu::ImageRef& image) {
        frame.device().ensure(image, {.size = shot.size, .filled = gpu::Filled::by_both});
        return images[name] = image;
    }
};

struct StageDefinition {
    std::string name;
    std::vector<std::string> reads;
    std::vector<std::string> writes;
    std::function<void(StageContext&)> run;
    std::vector<std::string> finishes{};  // What it would be too late for a later stage to change.
};

/// One mode's way from a scene to the picture, with whatever it keeps between frames.
class Pipeline {
public:
    Pipeline() = default;
    Pipeline(const Pipeline&) = delete;
    Pipeline& operator=(const Pipeline&) = delete;
    virtual ~Pipeline() = default;

    /// In their usual order. They refer to this object.
    virtual std::vector<StageDefinition> stages() = 0;
    /// The internal picture's size, and how it covers the output.
    [[nodiscard]] virtual Enlargement enlargement(glm::ivec2 output_size, const Settings& settings) const = 0;
    /// How many output pixels of the enlarged picture lie off the left and the top.
    [[nodiscard]] virtual glm::ivec2 overhang(const Shot& /*shot*/) const { return {0, 0}; }
    /// To homogeneous output pixels. Z is negative for what is behind the camera.
    [[nodiscard]] virtual glm::dmat4 output_from_world(const Shot& shot) const;
    /// Of the internal picture, in a mode that draws meshes.
    [[nodiscard]] virtual Viewpoint viewpoint(const Shot& shot) const { return shot.viewpoint(); }
    /// Once the picture is made, fills `pass` with the surface that each pixel shows, as gbuffer.glsl packs it.
    /// Its depths are those of the viewpoint that is returned.
    virtual Viewpoint draw_surfaces(StageContext& context, const gpu::DrawPass& pass);
    /// What the last frame drew at a pixel of the output, in a mode that keeps that.
    virtual std::optional<Pick> kept_pick(gpu::Device& /*device*/, glm::ivec2 /*pixel*/) { return std::nullopt; }

    /// Draws the scene's own surfaces in the area of `pass`.
    Viewpoint capture_surfaces(gpu::Frame& frame, AssetCache& assets, const Shot& shot, gpu::DrawPass pass) const;

    /// Updates what depends on the camera's past. It is called for every frame, drawn or not.
    /// It may give the shot other parts.
    virtual void follow(Shot& /*shot*/) {}
    virtual void cut() {}
    /// Drops all that was kept on the device, after a frame that failed part way.
    virtual void forget() = 0;
};

}  // namespace tessera
