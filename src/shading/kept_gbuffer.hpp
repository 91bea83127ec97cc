#pragma once

#include "shading/kept_drawing.hpp"
#include "shading/lines.shared.h"
#include "support/layer_pool.hpp"

namespace tessera {

/// One picture in a kept G-buffer: a probe's face, or a tile of a parallel view. Its rectangles are in stored pixels,
/// which count from the corner of the gutter.
struct Page {
    Fingerprint key;  // Stands for its viewpoint, and all else that makes it a different page.
    Viewpoint viewpoint;
    glm::mat4 relative_from_texel{1};  // As in TexelSpace.
    glm::ivec2 stored_size{0};
    Shell shell{};
    Detail detail{};
    float sky_nearness = 0;  // What an empty texel holds.
    Rect needed;             // By this frame.
    Contents contents;

    // KeptGBuffer fills these in.
    int layer = 0;
    Rect kept;             // All that has been needed since the page got its layer.
    Fingerprint captured;  // Changes whenever its texels do, but for what is changing in `contents`.

    [[nodiscard]] glsl::TexelSpace space() const { return {relative_from_texel, layer}; }
    /// The pixels within `border` of each thing that may have changed.
    [[nodiscard]] std::vector<Footprint> changing(int border) const {
        return footprints(contents.changing, viewpoint, stored_size, border);
    }
};

/// The images that hold every page, a layer each.
struct GBuffer {
    gpu::ImageRef surfaces;  // As gbuffer.glsl packs them.
    gpu::ImageRef nearness;
};

/// Keeps the scene's surfaces, as seen from several viewpoints, between frames.
class KeptGBuffer {
public:
    /// Gives each page a layer. Memory is taken only when more pages are wanted at once than ever before.
    void place(gpu::Device& device, glm::ivec2 stored_size, std::span<Page* const> pages);
    /// Whether a placed page has been captured in some earlier frame.
    [[nodiscard]] bool holds(const Page& page) const { return layers_[page.layer].key == page.key; }
    /// Draws the parts of placed pages that are needed and out of date.
    GBuffer capture(const FrameContext& context, std::span<Page* const> pages);

private:
    struct Layer {
        Fingerprint key;
        Rect kept;
        KeptDrawing drawing;
    };

    GBuffer images_;
    LayerPool pool_;
    std::vector<Layer> layers_;
};

/// For a list of a pipeline's own kind of page.
template <class Pages>
std::vector<Page*> pointers_to(Pages& pages) {
    std::vector<Page*> pointers;
    for (Page& page : pages) pointers.push_back(&page);
    return pointers;
}

/// What a later stage keeps for each layer of a G-buffer.
template <class Record>
class PerLayer {
public:
    Record& operator[](const Page& page) { return records_[page.layer]; }
    const Record& operator[](const Page& page) const { return records_.at(page.layer); }

    /// Call it in each frame, first. The records start again if the G-buffer has.
    void fit(const GBuffer& gbuffer) {
        const gpu::ImageSpec& spec = gpu::spec_of(gbuffer.nearness);
        if (std::exchange(size_, spec.size) != spec.size) records_.clear();
        records_.resize(spec.layers);
    }

private:
    glm::ivec2 size_{0};
    std::vector<Record> records_;
};

}  // namespace tessera
