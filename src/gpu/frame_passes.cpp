// Turns declared passes into commands. Whatever can fail is done before a render pass opens,
// so that an abandoned frame is still a valid one.
#include "gpu/barriers.hpp"
#include "gpu/frame.hpp"
#include "gpu/glsl.hpp"
#include "gpu/pipelines.hpp"
#include "gpu/queue.hpp"
#include "support/failure.hpp"

namespace tessera::gpu {
namespace {

using Access = vk::AccessFlagBits;
using Stage = vk::PipelineStageFlagBits;

constexpr std::size_t triangles_per_handover = 4096;

vk::ImageLayout layout_for(const Binding& binding) {
    return binding.kind == Binding::Kind::sampled ? vk::ImageLayout::eShaderReadOnlyOptimal : vk::ImageLayout::eGeneral;
}

void declare(Barriers& barriers, const Binding& binding, vk::PipelineStageFlags stages) {
    const vk::AccessFlags writes = binding.written ? Access::eShaderWrite : vk::AccessFlags();
    if (binding.image) {
        barriers.write(binding.image, stages, writes, layout_for(binding));
    } else {
        barriers.write(binding.slice.buffer, stages, writes);
    }
}

void declare(Barriers& barriers, const DrawPass& pass) {
    for (const ImageRef& image : {pass.color.image, pass.ids.image}) {
        if (!image) continue;
        barriers.write(image, Stage::eColorAttachmentOutput, Access::eColorAttachmentWrite,
                       vk::ImageLayout::eColorAttachmentOptimal);
    }
    if (pass.depth.image) {
        barriers.write(pass.depth.image, Stage::eEarlyFragmentTests | Stage::eLateFragmentTests,
                       Access::eDepthStencilAttachmentWrite, vk::ImageLayout::eDepthStencilAttachmentOptimal);
    }
    for (const Draw& draw : pass.draws) {
        for (const Binding& binding : draw.bindings) {
            if (binding.users != Binding::Users::fragment) declare(barriers, binding, Stage::eVertexShader);
            if (binding.users != Binding::Users::vertex) declare(barriers, binding, Stage::eFragmentShader);
        }
        for (const Slice& slice : draw.vertices) barriers.read(slice.buffer, Stage::eVertexInput);
        if (draw.indices.buffer) barriers.read(draw.indices.buffer, Stage::eVertexInput);
        if (draw.indirect.buffer) barriers.read(draw.indirect.buffer, Stage::eDrawIndirect);
    }
}

vk::Rect2D to_vulkan(const Rect& rect) { return {{rect.min.x, rect.min.y}, to_extent(rect.size())}; }

void check_table(std::size_t bytes, std::size_t most) {
    if (bytes > most) fail(Code::limit, "a table of {} MiB is more than this device's {}", bytes >> 20, most >> 20);
}

struct Prepared {
    vk::Pipeline pipeline;
    const Layout* layout = nullptr;
    vk::DescriptorSet set;
};

class Recorder {
public:
    Recorder(const Context& context, Pipelines& pipelines, Submission& submission)
        : device_(context.device),
          limits_(context.properties.limits),
          pipelines_(pipelines),
          submission_(submission),
          commands_(submission.commands) {}

    void record(const ComputePass& pass) {
        constexpr auto point = vk::PipelineBindPoint::eCompute;
        const Prepared prepared = prepare(pass.bindings, point);
        commands_.bindPipeline(point, pipelines_.compute(pass, *prepared.layout));
        commands_.bindDescriptorSets(point, *prepared.layout->pipeline, 0, prepared.set, {});
        constexpr int most_groups = 65535;  // On every device.
        if (std::max({pass.groups.x, pass.groups.y, pass.groups.z}) > most_groups)
            fail(Code::limit, "a pass has too much work for one dispatch");
        const glm::uvec3 groups(pass.groups);
        commands_.dispatch(groups.x, groups.y, groups.z);
    }

    void record(const DrawPass& pass) {
        constexpr auto point = vk::PipelineBindPoint::eGraphics;
        std::vector<Prepared> prepared;
        for (std::size_t index = 0; index < pass.draws.size(); ++index) {
            const Draw& draw = pass.draws[index];
            const bool same_bindings = index > 0 && draw.bindings == pass.draws[index - 1].bindings;
            prepared.push_back(same_bindings ? prepared.back() : prepare(draw.bindings, point));
            prepared.back().pipeline = pipelines_.graphics(draw, *prepared.back().layout, pass);
            if (const auto* compiled = draw.program.fragment.compiled)
                submission_.in_use.push_back(compiled->shared_from_this());
        }

        const Rect area = open(pass);
        Prepared bound;
        for (std::size_t index = 0; index < pass.draws.size(); ++index) {
            const Prepared& next = prepared[index];
            if (next.pipeline != bound.pipeline) commands_.bindPipeline(point, next.pipeline);
            if (next.set != bound.set) commands_.bindDescriptorSets(point, *next.layout->pipeline, 0, next.set, {});
            bound = next;
            set_state(pass.draws[index], index > 0 ? &pass.draws[index - 1] : nullptr, area);
            issue(pass.draws[index]);
        }
        commands_.endRenderPass();
    }

private:
    Prepared prepare(std::span<const Binding> bindings, vk::PipelineBindPoint point) {
        const Layout& layout = pipelines_.layout(bindings, point);
        const vk::DescriptorSet set = submission_.allocate_set(*layout.set);
        std::vector<vk::DescriptorImageInfo> images(bindings.size());
        std::vector<vk::DescriptorBufferInfo> buffers(bindings.size());
        std::vector<vk::BufferView> views(bindings.size());
        std::vector<vk::WriteDescriptorSet> writes;
        for (const Binding& binding : bindings) {
            const std::uint32_t slot = count(writes);
            const vk::DescriptorType type = pipelines_.descriptor_type(binding.kind);
            if (binding.image) {
                images[slot] = vk::DescriptorImageInfo{pipelines_.sampler(binding.sampling), binding.image->view(),
                                                       layout_for(binding)};
            } else if (type == vk::DescriptorType::eUniformTexelBuffer) {
                views[slot] = view_of(binding.slice, binding.entry_words);
            } else {
                if (type == vk::DescriptorType::eStorageBuffer)
                    check_table(binding.slice.size, limits_.maxStorageBufferRange);
                buffers[slot] =
                    vk::DescriptorBufferInfo{*binding.slice.buffer->handle, binding.slice.offset, binding.slice.size};
            }
            writes.push_back({.dstSet = set,
                              .dstBinding = slot,
                              .descriptorCount = 1,
                              .descriptorType = type,
                              .pImageInfo = &images[slot],
                              .pBufferInfo = &buffers[slot],
                              .pTexelBufferView = &views[slot]});
        }
        device_.updateDescriptorSets(writes, {});
        return {.layout = &layout, .set = set};
    }

    vk::BufferView view_of(const Slice& slice, std::size_t words) {
        check_table(slice.size, sizeof(std::uint32_t) * words * limits_.maxTexelBufferElements);
        const auto view = std::make_shared<vk::raii::BufferView>(
            device_.createBufferView({.buffer = *slice.buffer->handle,
                                      .format = words == 1 ? vk::Format::eR32Uint : vk::Format::eR32G32B32A32Uint,
                                      .offset = slice.offset,
                                      .range = slice.size}));
        submission_.in_use.push_back(view);
        return **view;
    }

    Rect open(const DrawPass& pass) {
        std::vector<vk::ImageView> views;
        std::vector<vk::ClearValue> clears;
        glm::ivec2 size(0);
        for (const Attachment* attachment : {&pass.color, &pass.ids, &pass.depth}) {
            if (!attachment->image) continue;
            views.push_back(attachment->image->view(attachment->layer));
            // Depth shares the first float's place in the union, and zero is the same in every format.
            const glm::vec4 clear = attachment->clear.value_or(glm::vec4(0));
            clears.push_back({.color = {.float32 = std::array{clear.r, clear.g, clear.b, clear.a}}});
            size = attachment->image->spec.size;
        }
        const vk::RenderPass render_pass = pipelines_.render_pass(pass);
        const auto framebuffer =
            std::make_shared<vk::raii::Framebuffer>(device_.createFramebuffer({.renderPass = render_pass,
                                                                               .attachmentCount = count(views),
                                                                               .pAttachments = views.data(),
                                                                               .width = to_extent(size).width,
                                                                               .height = to_extent(size).height,
                                                                               .layers = 1}));
        submission_.in_use.push_back(framebuffer);
        const Rect area = pass.area.value_or(Rect{{0, 0}, size});
        commands_.beginRenderPass({.renderPass = render_pass,
                                   .framebuffer = **framebuffer,
                                   .renderArea = to_vulkan(area),
                                   .clearValueCount = count(clears),
                                   .pClearValues = clears.data()},
                                  vk::SubpassContents::eInline);
        commands_.setViewport(0, vk::Viewport{0, 0, static_cast<float>(size.x), static_cast<float>(size.y), 0, 1});
        return area;
    }

    void set_state(const Draw& draw, const Draw* last, const Rect& area) {
        if (!last || draw.scissor != last->scissor) commands_.setScissor(0, to_vulkan(draw.scissor.value_or(area)));
        for (std::uint32_t slot = 0; slot < draw.vertices.size(); ++slot) {
            commands_.bindVertexBuffers(slot, *draw.vertices[slot].buffer->handle, draw.vertices[slot].offset);
        }
        if (draw.indices.buffer)
            commands_.bindIndexBuffer(*draw.indices.buffer->handle, draw.indices.offset, vk::IndexType::eUint32);
    }

    void issue(const Draw& draw) {
        // Every device takes this many commands in one call.
        const std::size_t most = std::min<std::size_t>(65535, triangles_per_handover / draw.triangles_per_command);
        const std::size_t commands = draw.indirect.size / indirect_command_size;
        for (std::size_t done = 0; done < commands; done += most) {
            const auto now = static_cast<std::uint32_t>(std::min(commands - done, most));
            commands_.drawIndexedIndirect(*draw.indirect.buffer->handle,
                                          draw.indirect.offset + done * indirect_command_size, now,
                                          indirect_command_size);
            note_drawn(now * draw.triangles_per_command);
        }
        if (draw.indirect.buffer) return;
        for (const Run& run : draw.runs) {
            if (draw.indices.buffer) {
                commands_.drawIndexed(run.count, run.instances, run.first, 0, run.first_instance);
            } else {
                commands_.draw(run.count, run.instances, run.first, run.first_instance);
            }
            note_drawn(std::size_t{run.count} / 3 * run.instances);
        }
    }

    void note_drawn(std::size_t triangles) {
        waiting_triangles_ += triangles;
        if (waiting_triangles_ < triangles_per_handover) return;
        submission_.hand_over();
        waiting_triangles_ = 0;
    }

    const vk::raii::Device& device_;
    const vk::PhysicalDeviceLimits& limits_;
    std::size_t waiting_triangles_ = 0;
    Pipelines& pipelines_;
    Submission& submission_;
    const vk::raii::CommandBuffer& commands_;
};

}  // namespace

void Frame::run(std::span<const DrawPass> passes) try {
    // Passes that draw on the same layer go in successive waves, each behind one barrier.
    std::map<std::tuple<const Image*, int, const Image*, int>, std::size_t> uses;
    std::vector<std::vector<const DrawPass*>> waves;
    for (const DrawPass& pass : passes) {
        const std::size_t wave =
            uses[{pass.color.image.get(), pass.color.layer, pass.depth.image.get(), pass.depth.layer}]++;
        waves.resize(std::max(waves.size(), wave + 1));
        waves[wave].push_back(&pass);
    }
    for (const auto& wave : waves) {
        Barriers barriers;
        for (const DrawPass* pass : wave) declare(barriers, *pass);
        barriers.record(submission_->commands, submission_->in_use);
        for (const DrawPass* pass : wave) Recorder(*device_.context_, *device_.pipelines_, *submission_).record(*pass);
    }
    pass_count_ += static_cast<int>(passes.size());
} catch (const vk::SystemError& fault) {
    fail_for(fault);
}

void Frame::run(std::span<const ComputePass> passes) try {
    Barriers barriers;
    for (const ComputePass& pass : passes) {
        for (const Binding& binding : pass.bindings) declare(barriers, binding, Stage::eComputeShader);
    }
    barriers.record(submission_->commands, submission_->in_use);
    for (const ComputePass& pass : passes) Recorder(*device_.context_, *device_.pipelines_, *submission_).record(pass);
    pass_count_ += static_cast<int>(passes.size());
} catch (const vk::SystemError& fault) {
    fail_for(fault);
}

}  // namespace tessera::gpu
