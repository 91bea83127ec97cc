#include "render/pipeline_cache_file.hpp"

#include "formats/files.hpp"
#include "support/failure.hpp"
#include "support/fingerprint.hpp"
#include "tessera/version.hpp"

namespace tessera {
namespace {

constexpr std::size_t checksum_size = 16;

/// It follows the driver's data, because drivers may crash on data that is damaged.
std::string checksum_of(std::span<const unsigned char> data) {
    return fmt::format("{:0{}x}", Fingerprint().add_bytes(text_of(data)).value(), checksum_size);
}

}  // namespace

PipelineCacheFile::PipelineCacheFile(gpu::Device& device, const std::filesystem::path& folder) : device_(device) {
    if (folder.empty()) return;
    path_ = folder / fmt::format("pipelines-{}-{}", version, device.pipeline_cache_id());
    static_cast<void>(guarded([&] {
        const Bytes file = read_file(path_);
        const auto data = std::span(file).first(file.size() - std::min(file.size(), checksum_size));
        if (!text_of(file).ends_with(checksum_of(data))) return;
        device.add_to_pipeline_cache(data);
        loaded_size_ = data.size();
    }));
}

PipelineCacheFile::~PipelineCacheFile() {
    if (path_.empty()) return;
    static_cast<void>(guarded([&] {
        Bytes file = device_.pipeline_cache();
        if (file.size() == loaded_size_) return;
        const std::string checksum = checksum_of(file);
        file.insert(file.end(), checksum.begin(), checksum.end());
        write_file(path_, file);
    }));
}

}  // namespace tessera
