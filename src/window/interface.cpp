#include "window/interface.hpp"

#include <backends/imgui_impl_glfw.h>

#include <array>
#include <bit>

#include "window/interface.frag.hpp"
#include "window/interface.vert.hpp"

namespace tessera {
namespace {

using Type = gpu::Attribute::Type;

constexpr std::array<gpu::Attribute, 3> attributes{{{Type::vec2, offsetof(ImDrawVert, pos)},
                                                    {Type::vec2, offsetof(ImDrawVert, uv)},
                                                    {Type::unorm8x4, offsetof(ImDrawVert, col)}}};
constexpr std::array<gpu::Stream, 1> streams{{{sizeof(ImDrawVert), attributes}}};

gpu::ImageRef upload(gpu::Frame& frame, glm::ivec2 size, const void* pixels) {
    gpu::ImageRef image = frame.device().create_image({.size = size, .filled = gpu::Filled::by_upload});
    frame.upload(image, {static_cast<const std::byte*>(pixels), sizeof(Pixel) * size.x * size.y});
    return image;
}

}  // namespace

Interface::Interface() : context_(ImGui::CreateContext()) {
    ImGui::SetCurrentContext(context_);
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    ImGui::GetIO().Fonts->Build();
}

Interface::~Interface() { ImGui::DestroyContext(context_); }

void Interface::start(float content_scale) {
    ImGui::SetCurrentContext(context_);
    if (std::exchange(started_, true)) return;
    images_.clear();
    ImGui_ImplGlfw_NewFrame();
    // The font is pixel art too, so it grows by whole numbers.
    ImGuiIO& io = ImGui::GetIO();
    io.FontGlobalScale = std::max(1.0f, std::round(content_scale)) / std::max(io.DisplayFramebufferScale.x, 1.0f);
    if (std::exchange(scale_, io.FontGlobalScale) != io.FontGlobalScale) {
        ImGuiStyle& style = ImGui::GetStyle() = {};
        style.ScaleAllSizes(scale_);
        style.AntiAliasedLinesUseTex = false;  // That needs a smooth sampler.
    }
    ImGui::NewFrame();
}

std::uintptr_t Interface::add_image(Image image) {
    if (!image.well_formed()) image = {{1, 1}, {Pixel()}};
    images_.push_back(std::move(image));
    return images_.size();
}

void Interface::finish(const std::string& caption) {
    if (!caption.empty()) {
        const float margin = 6 * scale_;
        const float width = ImGui::GetIO().DisplaySize.x - 2 * margin;
        const ImVec2 extent = ImGui::CalcTextSize(caption.c_str(), nullptr, false, width);
        ImDrawList& list = *ImGui::GetForegroundDrawList();
        list.AddRectFilled({0, 0}, {extent.x + 2 * margin, extent.y + 2 * margin}, IM_COL32(16, 18, 28, 190));
        list.AddText(nullptr, 0, {margin, margin}, IM_COL32_WHITE, caption.c_str(), nullptr, width);
    }
    ImGui::Render();
    started_ = false;
}

void Interface::draw(gpu::Frame& frame, gpu::DrawPass& pass) {
    if (!font_) {
        unsigned char* pixels = nullptr;
        glm::ivec2 size;
        ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &size.x, &size.y);
        font_ = upload(frame, size, pixels);
    }
    std::vector<gpu::ImageRef> textures{font_};
    for (const Image& image : images_) textures.push_back(upload(frame, image.size, image.pixels.data()));

    const ImDrawData& data = *ImGui::GetDrawData();
    const glm::vec2 units(data.DisplaySize.x, data.DisplaySize.y);
    const glm::vec2 pixels = gpu::spec_of(pass.color.image).size;
    const auto pixel_at = [&](float x, float y) {
        return glm::ivec2(glm::clamp(glm::vec2(x, y) / units, 0.0f, 1.0f) * pixels + 0.5f);
    };
    const gpu::Binding display = frame.uniforms(units).used_by(gpu::Binding::Users::vertex);
    for (int index = 0; index < data.CmdListsCount; ++index) {
        const ImDrawList& list = *data.CmdLists[index];
        const gpu::Slice vertices =
            frame.stream(std::as_bytes(std::span(list.VtxBuffer.begin(), list.VtxBuffer.end())));
        for (const ImDrawCmd& command : list.CmdBuffer) {
            const ImVec4& clip = command.ClipRect;
            const Rect scissor{pixel_at(clip.x, clip.y), pixel_at(clip.z, clip.w)};
            const auto texture = std::bit_cast<std::uintptr_t>(command.TextureId);
            if (scissor.empty() || command.ElemCount == 0 || texture >= textures.size()) continue;
            std::vector<std::uint32_t> indices;
            for (const ImDrawIdx vertex : std::span(list.IdxBuffer.begin() + command.IdxOffset, command.ElemCount))
                indices.push_back(command.VtxOffset + vertex);
            pass.draws.push_back({.program = {.vertex = shaders::interface_vert,
                                              .fragment = shaders::interface_frag,
                                              .streams = streams,
                                              .blend = true},
                                  .bindings = {display, gpu::sampled(textures[texture])},
                                  .vertices = {vertices},
                                  .indices = frame.stream(std::as_bytes(std::span(indices))),
                                  .runs = {{.count = command.ElemCount}},
                                  .scissor = scissor});
        }
    }
}

}  // namespace tessera
