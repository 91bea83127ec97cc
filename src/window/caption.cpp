#include "window/caption.hpp"

#include <imgui.h>

#include <array>

#include "window/caption.frag.hpp"
#include "window/caption.vert.hpp"

namespace tessera {
namespace {

using Type = gpu::Attribute::Type;

constexpr std::array<gpu::Attribute, 3> attributes{{{Type::vec2, offsetof(ImDrawVert, pos)},
                                                    {Type::vec2, offsetof(ImDrawVert, uv)},
                                                    {Type::unorm8x4, offsetof(ImDrawVert, col)}}};
constexpr std::array<gpu::Stream, 1> streams{{{sizeof(ImDrawVert), attributes}}};

gpu::ImageRef upload_font(gpu::Frame& frame) {
    unsigned char* pixels = nullptr;
    glm::ivec2 size;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &size.x, &size.y);
    gpu::ImageRef font = frame.device().create_image({.size = size, .filled = gpu::Filled::by_upload});
    frame.upload(font, std::as_bytes(std::span(pixels, std::size_t{4} * size.x * size.y)));
    return font;
}

void lay_out(const std::string& caption, glm::vec2 size) {
    constexpr float margin = 6;
    ImGui::GetIO().DisplaySize = {size.x, size.y};
    ImGui::NewFrame();
    const ImVec2 extent = ImGui::CalcTextSize(caption.c_str());
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.AddRectFilled({0, 0}, {extent.x + 2 * margin, extent.y + 2 * margin}, IM_COL32(16, 18, 28, 170));
    list.AddText({margin, margin}, IM_COL32_WHITE, caption.c_str());
    ImGui::Render();
}

}  // namespace

Caption::Caption() : context_(ImGui::CreateContext()) {
    ImGui::SetCurrentContext(context_);
    ImGui::GetIO().IniFilename = nullptr;
}

Caption::~Caption() { ImGui::DestroyContext(context_); }

void Caption::draw(gpu::Frame& frame, const gpu::ImageRef& target, const std::string& caption, float scale) {
    if (caption.empty()) return;
    ImGui::SetCurrentContext(context_);
    if (!font_) font_ = upload_font(frame);
    const glm::vec2 size = glm::vec2(gpu::spec_of(target).size) / scale;
    lay_out(caption, size);

    gpu::DrawPass pass{.color = {target}};
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int index = 0; index < data.CmdListsCount; ++index) {
        const ImDrawList& list = *data.CmdLists[index];
        const std::vector<std::uint32_t> indices(list.IdxBuffer.begin(), list.IdxBuffer.end());
        pass.draws.push_back(
            {.program = {.vertex = shaders::caption_vert,
                         .fragment = shaders::caption_frag,
                         .streams = streams,
                         .blend = true},
             .bindings = {frame.uniforms(size).used_by(gpu::Binding::Users::vertex), gpu::sampled(font_)},
             .vertices = {frame.stream(std::as_bytes(std::span(list.VtxBuffer.begin(), list.VtxBuffer.end())))},
             .indices = frame.stream(std::as_bytes(std::span(indices))),
             .runs = {{.count = static_cast<std::uint32_t>(indices.size())}}});
    }
    frame.run(pass);
}

}  // namespace tessera
