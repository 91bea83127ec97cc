#pragma once

#include <filesystem>

#include "gpu/device.hpp"

namespace tessera {

/// Gives a device the pipelines that earlier runs compiled, and saves any new ones when it goes. A cache is only a
/// saving, so one that cannot be read or written is passed over.
class PipelineCacheFile {
public:
    /// With no folder, it does nothing.
    PipelineCacheFile(gpu::Device& device, const std::filesystem::path& folder);
    PipelineCacheFile(const PipelineCacheFile&) = delete;
    PipelineCacheFile& operator=(const PipelineCacheFile&) = delete;
    ~PipelineCacheFile();

private:
    gpu::Device& device_;
    std::filesystem::path path_;
    std::size_t loaded_size_ = 0;
};

}  // namespace tessera
