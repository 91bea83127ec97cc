#include "shading/shape_field.hpp"

#include <cstring>

#include "gpu/frame.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"

namespace tessera {
namespace {

constexpr const char* sampling_source =
#include "shading/shape_field.frag.text"
    ;

}  // namespace

std::shared_ptr<const gpu::CompiledShader> compile_with_shape(std::string_view shader, std::string_view glsl) {
    return gpu::CompiledShader::compile("shape", fmt::format("{}\n#line 1 \"shape\"\n{}", shader, without_bom(glsl)));
}

std::vector<float> sample_field(gpu::Device& device, const std::string& glsl, const FieldGrid& grid) {
    const auto compiled = compile_with_shape(sampling_source, glsl);
    const gpu::ImageRef slices = device.create_image({{grid.count.x, grid.count.y * grid.count.z}, gpu::Format::r32ui});
    gpu::Frame frame(device);
    frame.run(
        gpu::DrawPass{.color = {slices},
                      .draws = {{.program = {.fragment = compiled->shader()}, .bindings = {frame.uniforms(grid)}}}});
    const gpu::BufferRef buffer = frame.read_back(slices);
    frame.submit_and_wait();

    std::vector<float> field(gpu::mapped(buffer).size() / sizeof(float));
    std::memcpy(field.data(), gpu::mapped(buffer).data(), gpu::mapped(buffer).size());
    return field;
}

}  // namespace tessera
