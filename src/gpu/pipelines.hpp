#pragma once

#include <unordered_map>

#include "gpu/context.hpp"
#include "gpu/pass.hpp"
#include "support/fingerprint.hpp"

namespace tessera::gpu {

struct Layout {
    vk::raii::DescriptorSetLayout set;
    vk::raii::PipelineLayout pipeline;
};

/// Makes the fixed objects that a pass needs when it is first run, and keeps them.
class Pipelines {
public:
    explicit Pipelines(const Context& context);

    void add_to_cache(std::span<const std::uint8_t> saved);
    [[nodiscard]] std::vector<std::uint8_t> cache() const { return cache_.getData(); }

    [[nodiscard]] vk::DescriptorType descriptor_type(Binding::Kind kind) const;

    const Layout& layout(std::span<const Binding> bindings, vk::PipelineBindPoint point);
    vk::RenderPass render_pass(const DrawPass& pass);
    vk::Pipeline graphics(const Draw& draw, const Layout& layout, const DrawPass& pass);
    vk::Pipeline compute(const ComputePass& pass, const Layout& layout);
    vk::Sampler sampler(const Sampling& sampling);

private:
    template <class Object>
    using Cache = std::unordered_map<std::uint64_t, Object>;

    const Context& context_;
    const vk::raii::Device& device_;
    vk::raii::PipelineCache cache_;
    Cache<Layout> layouts_;
    Cache<vk::raii::RenderPass> render_passes_;
    Cache<vk::raii::Pipeline> pipelines_;
    Cache<vk::raii::Sampler> samplers_;
    // The keys of pipelines that go with their shaders. Holding on also keeps a new shader from having an old address.
    Cache<std::weak_ptr<const CompiledShader>> passing_;
};

}  // namespace tessera::gpu
