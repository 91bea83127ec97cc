#include "gpu/device.hpp"

#include "gpu/frame.hpp"
#include "gpu/pipelines.hpp"
#include "gpu/queue.hpp"

namespace tessera::gpu {

Device::Device(const DeviceOptions& options) : Device(std::make_shared<Context>(options)) {}
Device::Device(const HostDevice& host) : Device(std::make_shared<Context>(host)) {}
Device::Device(std::shared_ptr<Context> context)
    : context_(std::move(context)),
      pipelines_(std::make_unique<Pipelines>(*context_)),
      queue_(std::make_unique<Queue>(context_)) {}
Device::~Device() = default;

std::string Device::name() const { return context_->properties.deviceName.data(); }
int Device::largest_image() const { return static_cast<int>(largest_side(context_->properties.limits)); }
const Quirks& Device::quirks() const { return context_->quirks; }
std::size_t Device::peak_memory() const { return context_->allocator->peak(); }

std::vector<std::uint8_t> Device::pipeline_cache() const { return pipelines_->cache(); }
void Device::add_to_pipeline_cache(std::span<const std::uint8_t> saved) { pipelines_->add_to_cache(saved); }

std::string Device::pipeline_cache_id() const {
    const vk::PhysicalDeviceProperties& about = context_->properties;
    return fmt::format(
        "{:016x}",
        Fingerprint::of(about.vendorID, about.deviceID, about.driverVersion, about.pipelineCacheUUID).value());
}

ImageRef Device::create_image(const ImageSpec& spec) const { return std::make_shared<Image>(context_, spec); }

BufferRef Device::create_buffer(std::size_t size, Memory memory) const {
    return std::make_shared<Buffer>(context_, size, memory);
}

bool Device::ensure(ImageRef& image, const ImageSpec& spec) const {
    if (image && image->spec == spec) return false;
    image.reset();
    image = create_image(spec);
    return true;
}

bool Device::ensure_layers(ImageRef& image, const ImageSpec& spec) {
    ImageSpec smaller = spec;
    smaller.layers = image ? image->spec.layers : 0;
    if (!image || image->spec != smaller || smaller.layers >= spec.layers) return ensure(image, spec);

    // A frame of its own lets the old image go at once, before the next one grows.
    std::vector<Frame::Region> regions;
    for (int layer = 0; layer < smaller.layers; ++layer) regions.push_back({{.max = spec.size}, layer, layer});
    const ImageRef larger = create_image(spec);
    Frame frame(*this);
    frame.copy(image, larger, regions);
    frame.submit_and_wait();
    image = larger;
    return false;
}

void Device::wait(const Receipt& receipt) { queue_->wait(receipt); }

}  // namespace tessera::gpu
