#pragma once

#include "stages/pipeline.hpp"

namespace tessera {

/// An order of one pipeline's stages in which each finds what it reads, with all that they keep between frames.
class StageList {
public:
    /// Starts with all of the built-in stages. The pipeline must outlive it.
    explicit StageList(Pipeline& pipeline);

    /// It changes nothing if it throws, and compiles only the shaders that are new.
    void assign(const std::vector<Stage>& stages);
    /// Likewise. The stage takes the place of any of its name, and otherwise goes in front of `before`.
    void insert(const Stage& stage, std::string_view before);
    [[nodiscard]] const std::vector<Stage>& stages() const { return stages_; }

    /// Records one frame. With `timed`, a mark stands before the first stage and after each that `did_work`.
    std::vector<StageReport> run(const FrameContext& context, const Destination& destination, bool timed);
    /// Of the frame that `run` has just recorded.
    const PictureSurfaces& surfaces(const FrameContext& context);
    [[nodiscard]] const Products& last_frame() const { return products_; }

    /// Drops all that the built-in stages have kept on the device, as after a frame that failed part way.
    void forget();

private:
    [[nodiscard]] StageDefinition define(const Stage& stage) const;
    void offer_surface_image(const FrameContext& context, const std::string& name);

    Pipeline& pipeline_;
    PipelineStages built_in_;
    std::vector<Stage> stages_;
    std::vector<StageDefinition> definitions_;  // Of those.
    Products products_;
    gpu::ImageRef normals_;
};

/// Other stages are not timed, because a mark makes the device wait.
inline bool did_work(const StageReport& stage) { return stage.passes > 0 || stage.uploaded_bytes > 0; }

}  // namespace tessera
