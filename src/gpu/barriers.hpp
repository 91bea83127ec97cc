#pragma once

#include <unordered_map>

#include "gpu/native.hpp"

namespace tessera::gpu {

/// Collects what some commands are about to do to resources, then makes them wait for just what they must.
/// An image is tracked as a whole.
class Barriers {
public:
    void read(const BufferRef& buffer, vk::PipelineStageFlags stages) { write(buffer, stages, {}); }
    void read(const ImageRef& image, vk::PipelineStageFlags stages, vk::ImageLayout layout) {
        write(image, stages, {}, layout);
    }

    void write(const BufferRef& buffer, vk::PipelineStageFlags stages, vk::AccessFlags writes) {
        add(buffer, stages, writes);
    }
    void write(const ImageRef& image, vk::PipelineStageFlags stages, vk::AccessFlags writes, vk::ImageLayout layout) {
        Use& use = add(image, stages, writes);
        use.image = image.get();
        use.layout = layout;
    }

    /// Also adds the resources to `in_use`.
    void record(const vk::raii::CommandBuffer& commands, std::vector<std::shared_ptr<const void>>& in_use) const {
        vk::PipelineStageFlags before;
        vk::PipelineStageFlags after;
        vk::MemoryBarrier memory;
        std::vector<vk::ImageMemoryBarrier> transitions;
        for (const auto& [resource, use] : uses_) {
            in_use.push_back(resource);
            const bool transition = use.image && use.image->layout != use.layout;
            const bool changes = transition || use.writes;
            const bool unseen = (resource->readers_since & use.stages) != use.stages;
            const auto waits_for = changes ? resource->last_writers | resource->readers_since
                                           : (unseen ? resource->last_writers : vk::PipelineStageFlags());
            if (waits_for || transition) {
                before |= waits_for;
                after |= use.stages;
                const vk::AccessFlags accesses = use.writes | vk::AccessFlagBits::eMemoryRead;
                memory.srcAccessMask |= resource->last_writes;
                memory.dstAccessMask |= accesses;
                if (transition) {
                    transitions.push_back(use.image->transition(resource->last_writes, accesses, use.layout));
                    use.image->layout = use.layout;
                }
            }
            if (changes) {
                resource->last_writers = use.stages;
                resource->last_writes = use.writes;
                resource->readers_since = {};
            }
            if (!use.writes) resource->readers_since |= use.stages;
        }
        if (after)
            commands.pipelineBarrier(before | vk::PipelineStageFlagBits::eTopOfPipe, after, {}, memory, {},
                                     transitions);
    }

private:
    struct Use {
        vk::PipelineStageFlags stages;
        vk::AccessFlags writes;
        Image* image = nullptr;
        vk::ImageLayout layout = vk::ImageLayout::eUndefined;
    };

    Use& add(const std::shared_ptr<Resource>& resource, vk::PipelineStageFlags stages, vk::AccessFlags writes) {
        Use& use = uses_[resource];
        use.stages |= stages;
        use.writes |= writes;
        return use;
    }

    std::unordered_map<std::shared_ptr<Resource>, Use> uses_;
};

}  // namespace tessera::gpu
