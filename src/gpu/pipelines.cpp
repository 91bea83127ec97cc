#include "gpu/pipelines.hpp"

#include "gpu/fullscreen.vert.hpp"
#include "gpu/glsl.hpp"
#include "gpu/native.hpp"

namespace tessera::gpu {
namespace {

using Stage = vk::ShaderStageFlagBits;

template <class Cache, class Make>
const auto& find_or_make(Cache& cache, Fingerprint key, Make make) {
    auto entry = cache.find(key.value());
    if (entry == cache.end()) entry = cache.emplace(key.value(), make()).first;
    return entry->second;
}

vk::ShaderStageFlags stages_of(Binding::Users users, vk::PipelineBindPoint point) {
    if (point == vk::PipelineBindPoint::eCompute) return Stage::eCompute;
    if (users == Binding::Users::both) return Stage::eVertex | Stage::eFragment;
    return users == Binding::Users::vertex ? Stage::eVertex : Stage::eFragment;
}

vk::Format format_of(Attribute::Type type) {
    switch (type) {
        case Attribute::Type::vec2: return vk::Format::eR32G32Sfloat;
        case Attribute::Type::vec3: return vk::Format::eR32G32B32Sfloat;
        case Attribute::Type::vec4: return vk::Format::eR32G32B32A32Sfloat;
        case Attribute::Type::uint: return vk::Format::eR32Uint;
        case Attribute::Type::uvec2: return vk::Format::eR32G32Uint;
        case Attribute::Type::unorm8x4: return vk::Format::eR8G8B8A8Unorm;
    }
    return vk::Format::eUndefined;
}

vk::Format format_of(const Attachment& attachment) {
    return attachment.image ? to_vulkan(attachment.image->spec.format) : vk::Format::eUndefined;
}

std::uint32_t color_count(const DrawPass& pass) { return (pass.color.image ? 1 : 0) + (pass.ids.image ? 1 : 0); }

/// Our shaders use more of some kinds of binding than Vulkan guarantees, though fewer than known devices allow.
void check_within_limits(std::span<const vk::DescriptorSetLayoutBinding> slots,
                         const vk::PhysicalDeviceLimits& limits) {
    using Type = vk::DescriptorType;
    const auto check = [&](std::initializer_list<Type> types, std::uint32_t most, std::string_view things) {
        const auto used = std::ranges::count_if(
            slots, [&](const auto& slot) { return std::ranges::count(types, slot.descriptorType) > 0; });
        if (used > most) fail(Code::device, "a shader needs {} {}, and this device allows {}", used, things, most);
    };
    check({Type::eUniformBuffer}, limits.maxPerStageDescriptorUniformBuffers, "uniform blocks");
    check({Type::eStorageBuffer}, limits.maxPerStageDescriptorStorageBuffers, "storage buffers");
    check({Type::eCombinedImageSampler, Type::eUniformTexelBuffer}, limits.maxPerStageDescriptorSampledImages,
          "sampled images");
}

/// A pipeline's shaders, for as long as it takes to create it.
class ShaderStages {
public:
    ShaderStages(const Context& context, std::uint32_t variant)
        : context_(context),
          values_{variant, context.quirks.uneven_group},
          constants_{count(entries), entries.data(), sizeof values_, values_.data()} {}

    void add(Stage stage, const Shader& shader) {
        const bool other = context_.quirks.tables_in_storage_buffers && !shader.code_for_storage_tables.empty();
        const std::span<const std::uint32_t> code = other ? shader.code_for_storage_tables : shader.code;
        modules_.push_back(context_.device.createShaderModule({.codeSize = code.size_bytes(), .pCode = code.data()}));
        infos.push_back(
            {.stage = stage, .module = *modules_.back(), .pName = "main", .pSpecializationInfo = &constants_});
    }

    std::vector<vk::PipelineShaderStageCreateInfo> infos;

private:
    static constexpr std::size_t word = sizeof(std::uint32_t);
    static constexpr std::array<vk::SpecializationMapEntry, 2> entries{{{0, 0, word}, {1, word, word}}};
    const Context& context_;
    std::array<std::uint32_t, entries.size()> values_;
    vk::SpecializationInfo constants_;
    std::vector<vk::raii::ShaderModule> modules_;
};

vk::raii::Pipeline create_graphics(const Context& context, const vk::raii::PipelineCache& cache, const Draw& draw,
                                   const Layout& layout, vk::RenderPass render_pass, std::uint32_t colors) {
    const Program& program = draw.program;
    ShaderStages stages(context, program.variant);
    stages.add(Stage::eVertex, program.vertex.code.empty() ? shaders::fullscreen_vert : program.vertex);
    if (!program.fragment.code.empty()) stages.add(Stage::eFragment, program.fragment);

    std::vector<vk::VertexInputBindingDescription> buffers;
    std::vector<vk::VertexInputAttributeDescription> attributes;
    for (const Stream& stream : program.streams) {
        for (const Attribute& attribute : stream.attributes) {
            attributes.push_back({count(attributes), count(buffers), format_of(attribute.type), attribute.offset});
        }
        buffers.push_back({count(buffers), stream.stride,
                           stream.per_instance ? vk::VertexInputRate::eInstance : vk::VertexInputRate::eVertex});
    }
    const vk::PipelineVertexInputStateCreateInfo input{.vertexBindingDescriptionCount = count(buffers),
                                                       .pVertexBindingDescriptions = buffers.data(),
                                                       .vertexAttributeDescriptionCount = count(attributes),
                                                       .pVertexAttributeDescriptions = attributes.data()};
    const vk::PipelineInputAssemblyStateCreateInfo assembly{.topology = vk::PrimitiveTopology::eTriangleList};
    const vk::PipelineViewportStateCreateInfo viewport{.viewportCount = 1, .scissorCount = 1};
    const vk::PipelineRasterizationStateCreateInfo raster{
        .cullMode = draw.cull_backs ? vk::CullModeFlagBits::eBack : vk::CullModeFlagBits::eNone,
        .frontFace = draw.front == Front::clockwise ? vk::FrontFace::eClockwise : vk::FrontFace::eCounterClockwise,
        .lineWidth = 1};
    const vk::PipelineMultisampleStateCreateInfo samples;
    const vk::PipelineDepthStencilStateCreateInfo depth{
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = program.behind || program.keeps_depth ? VK_FALSE : VK_TRUE,
        .depthCompareOp = program.behind ? vk::CompareOp::eLess : vk::CompareOp::eGreaterOrEqual};
    using Channel = vk::ColorComponentFlagBits;
    const vk::PipelineColorBlendAttachmentState mixing{
        .blendEnable = program.blend ? VK_TRUE : VK_FALSE,
        .srcColorBlendFactor = vk::BlendFactor::eSrcAlpha,
        .dstColorBlendFactor = vk::BlendFactor::eOneMinusSrcAlpha,
        .srcAlphaBlendFactor = vk::BlendFactor::eOne,
        .dstAlphaBlendFactor = vk::BlendFactor::eOneMinusSrcAlpha,
        .colorWriteMask = Channel::eR | Channel::eG | Channel::eB | Channel::eA};
    const std::array mixings{mixing, program.blend ? vk::PipelineColorBlendAttachmentState() : mixing};
    const vk::PipelineColorBlendStateCreateInfo blend{.attachmentCount = colors, .pAttachments = mixings.data()};
    constexpr std::array changing{vk::DynamicState::eViewport, vk::DynamicState::eScissor};
    const vk::PipelineDynamicStateCreateInfo dynamic{.dynamicStateCount = count(changing),
                                                     .pDynamicStates = changing.data()};
    return context.device.createGraphicsPipeline(cache, {.stageCount = count(stages.infos),
                                                         .pStages = stages.infos.data(),
                                                         .pVertexInputState = &input,
                                                         .pInputAssemblyState = &assembly,
                                                         .pViewportState = &viewport,
                                                         .pRasterizationState = &raster,
                                                         .pMultisampleState = &samples,
                                                         .pDepthStencilState = &depth,
                                                         .pColorBlendState = &blend,
                                                         .pDynamicState = &dynamic,
                                                         .layout = *layout.pipeline,
                                                         .renderPass = render_pass});
}

}  // namespace

Pipelines::Pipelines(const Context& context)
    : context_(context), device_(context.device), cache_(device_.createPipelineCache({})) {}

void Pipelines::add_to_cache(std::span<const std::uint8_t> saved) {
    cache_.merge(*device_.createPipelineCache({.initialDataSize = saved.size(), .pInitialData = saved.data()}));
}

vk::DescriptorType Pipelines::descriptor_type(Binding::Kind kind) const {
    switch (kind) {
        case Binding::Kind::uniforms: return vk::DescriptorType::eUniformBuffer;
        case Binding::Kind::sampled: return vk::DescriptorType::eCombinedImageSampler;
        case Binding::Kind::storage_image: return vk::DescriptorType::eStorageImage;
        case Binding::Kind::table:
            return context_.quirks.tables_in_storage_buffers ? vk::DescriptorType::eStorageBuffer
                                                             : vk::DescriptorType::eUniformTexelBuffer;
        case Binding::Kind::storage_buffer: break;
    }
    return vk::DescriptorType::eStorageBuffer;
}

const Layout& Pipelines::layout(std::span<const Binding> bindings, vk::PipelineBindPoint point) {
    Fingerprint key = Fingerprint::of(point);
    for (const Binding& binding : bindings) key.add(binding.kind, binding.users);
    return find_or_make(layouts_, key, [&] {
        std::vector<vk::DescriptorSetLayoutBinding> slots;
        for (const Binding& binding : bindings) {
            slots.push_back({count(slots), descriptor_type(binding.kind), 1, stages_of(binding.users, point)});
        }
        check_within_limits(slots, context_.properties.limits);
        auto set = device_.createDescriptorSetLayout({.bindingCount = count(slots), .pBindings = slots.data()});
        auto pipeline = device_.createPipelineLayout({.setLayoutCount = 1, .pSetLayouts = &*set});
        return Layout{std::move(set), std::move(pipeline)};
    });
}

vk::RenderPass Pipelines::render_pass(const DrawPass& pass) {
    const auto key = Fingerprint::of(format_of(pass.color), format_of(pass.depth), pass.color.clear.has_value(),
                                     pass.depth.clear.has_value(), format_of(pass.ids), pass.ids.clear.has_value());
    return *find_or_make(render_passes_, key, [&] {
        std::vector<vk::AttachmentDescription> attachments;
        const auto describe = [&](const Attachment& attachment, vk::ImageLayout layout) {
            if (!attachment.image) return vk::AttachmentReference{VK_ATTACHMENT_UNUSED};
            attachments.push_back(
                {.format = format_of(attachment),
                 .loadOp = attachment.clear ? vk::AttachmentLoadOp::eClear : vk::AttachmentLoadOp::eLoad,
                 .stencilLoadOp = vk::AttachmentLoadOp::eDontCare,
                 .stencilStoreOp = vk::AttachmentStoreOp::eDontCare,
                 .initialLayout = layout,
                 .finalLayout = layout});
            return vk::AttachmentReference{count(attachments) - 1, layout};
        };
        const std::array colors{describe(pass.color, vk::ImageLayout::eColorAttachmentOptimal),
                                describe(pass.ids, vk::ImageLayout::eColorAttachmentOptimal)};
        const auto depth = describe(pass.depth, vk::ImageLayout::eDepthStencilAttachmentOptimal);
        const vk::SubpassDescription subpass{.colorAttachmentCount = color_count(pass),
                                             .pColorAttachments = colors.data(),
                                             .pDepthStencilAttachment = &depth};
        return device_.createRenderPass({.attachmentCount = count(attachments),
                                         .pAttachments = attachments.data(),
                                         .subpassCount = 1,
                                         .pSubpasses = &subpass});
    });
}

vk::Pipeline Pipelines::graphics(const Draw& draw, const Layout& layout, const DrawPass& pass) {
    const Program& program = draw.program;
    const auto key = Fingerprint::of(program.vertex.id, program.fragment.id, program.variant,
                                     static_cast<const void*>(program.streams.data()), program.blend, program.behind,
                                     program.keeps_depth, draw.cull_backs, draw.front, *layout.pipeline,
                                     format_of(pass.color), format_of(pass.ids), format_of(pass.depth));
    if (program.fragment.compiled) {
        std::erase_if(passing_, [&](const auto& entry) {
            if (entry.second.expired()) pipelines_.erase(entry.first);
            return entry.second.expired();
        });
        passing_.try_emplace(key.value(), program.fragment.compiled->weak_from_this());
    }
    return *find_or_make(pipelines_, key, [&] {
        return create_graphics(context_, cache_, draw, layout, render_pass(pass), color_count(pass));
    });
}

vk::Pipeline Pipelines::compute(const ComputePass& pass, const Layout& layout) {
    return *find_or_make(pipelines_, Fingerprint::of(pass.shader.id, pass.variant, *layout.pipeline), [&] {
        ShaderStages stages(context_, pass.variant);
        stages.add(Stage::eCompute, pass.shader);
        return device_.createComputePipeline(cache_, {.stage = stages.infos[0], .layout = *layout.pipeline});
    });
}

vk::Sampler Pipelines::sampler(const Sampling& sampling) {
    const auto key = Fingerprint::of(sampling.wrap_u, sampling.wrap_v, sampling.smooth, sampling.mipmaps);
    return *find_or_make(samplers_, key, [&] {
        const auto address = [](Sampling::Wrap wrap) {
            if (wrap == Sampling::Wrap::clamp) return vk::SamplerAddressMode::eClampToEdge;
            return wrap == Sampling::Wrap::mirror ? vk::SamplerAddressMode::eMirroredRepeat
                                                  : vk::SamplerAddressMode::eRepeat;
        };

        return device_.createSampler({.magFilter = sampling.smooth ? vk::Filter::eLinear : vk::Filter::eNearest,
                                      .minFilter = vk::Filter::eNearest,
                                      .mipmapMode = vk::SamplerMipmapMode::eNearest,
                                      .addressModeU = address(sampling.wrap_u),
                                      .addressModeV = address(sampling.wrap_v),
                                      .maxLod = sampling.mipmaps ? VK_LOD_CLAMP_NONE : 0});
    });
}

}  // namespace tessera::gpu
