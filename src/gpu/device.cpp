#include "gpu/device.hpp"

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
int Device::largest_image() const { return static_cast<int>(context_->properties.limits.maxImageDimension2D); }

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

void Device::wait(const Receipt& receipt) { queue_->wait(receipt); }

}  // namespace tessera::gpu
