#pragma once

#include "gpu/device.hpp"
#include "render/pipeline_cache_file.hpp"
#include "shading/asset_cache.hpp"
#include "snapshot/snapshot_cache.hpp"

namespace tessera {

/// What a renderer's views share.
class RendererState {
public:
    template <class Source>
    explicit RendererState(const Source& source, const std::filesystem::path& cache_folder = {})
        : device(source), cache_file_(device, cache_folder) {}

    /// It is good until the next one of that scene.
    Snapshot take_snapshot(const SceneData& scene, const DrawContents& contents, Seconds time);

    gpu::Device device;
    AssetCache assets;

private:
    PipelineCacheFile cache_file_;
    std::map<std::weak_ptr<const SceneData>, SnapshotCache, std::owner_less<>> snapshots_;
};

}  // namespace tessera
