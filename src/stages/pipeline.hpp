#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "scene/shot.hpp"
#include "shading/asset_cache.hpp"

namespace tessera {

/// The image that every pipeline makes: display-encoded RGBA at the internal size.
inline constexpr const char* picture_image = "picture";
/// The enlarged picture, which a list of stages must end by writing.
inline constexpr const char* output_image = "view.output";

struct StageContext {
    gpu::Frame& frame;
    AssetCache& assets;
    const Shot& shot;
    /// This frame's images that any stage may read. Names with a dot are a pipeline's own, and only order its stages.
    std::map<std::string, gpu::ImageRef> images;

    /// Makes `image` fit the internal picture, and offers it to later stages as `name`.
    const gpu::ImageRef& publish(const std::string& name, gpu::ImageRef& image) {
        frame.device().ensure(image, {.size = shot.size});
        return images[name] = image;
    }
};

struct StageDefinition {
    std::string name;
    std::vector<std::string> reads;
    std::vector<std::string> writes;
    std::function<void(StageContext&)> run;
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
    /// Whether the picture has `output.lines`, and not the output's own size.
    [[nodiscard]] virtual bool low_resolution() const = 0;

    /// Updates what depends on the camera's past. It is called for every frame, drawn or not.
    virtual void follow(const Shot& /*shot*/) {}
    virtual void cut() {}
    /// Drops all that was kept on the device, after a frame that failed part way.
    virtual void forget() = 0;
};

}  // namespace tessera
