// A pass is plain data. Its barriers, descriptor layouts and pipelines all follow from what it declares.
#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <span>
#include <vector>

#include "gpu/resources.hpp"
#include "support/rect.hpp"

namespace tessera::gpu {

class CompiledShader;

struct Shader {
    std::span<const std::uint32_t> code;                       // SPIR-V
    std::uint64_t id = 0;                                      // Different for different code.
    const CompiledShader* compiled = nullptr;                  // That holds the code, unless it is built in.
    std::span<const std::uint32_t> code_for_storage_tables{};  // If it includes table.glsl.
};

/// One resource of a shader. Its place in the list is its binding number in set 0.
struct Binding {
    enum class Kind { uniforms, sampled, storage_image, storage_buffer, table };
    /// Which of a draw's shaders use it. Software drivers are much faster when this is exact.
    enum class Users { fragment, vertex, both };

    Kind kind = Kind::uniforms;
    Users users = Users::fragment;
    Slice slice;
    ImageRef image;
    Sampling sampling;
    bool written = false;
    std::size_t entry_words = 4;

    [[nodiscard]] Binding used_by(Users shaders) const {
        Binding binding = *this;
        binding.users = shaders;
        return binding;
    }
    bool operator==(const Binding&) const = default;
};

inline Binding sampled(ImageRef image, Sampling sampling = {}) {
    return {.kind = Binding::Kind::sampled, .image = std::move(image), .sampling = sampling};
}
inline Binding written(ImageRef image) {
    return {.kind = Binding::Kind::storage_image, .image = std::move(image), .written = true};
}
/// A TABLE of table.glsl.
inline Binding table(Slice slice) { return {.kind = Binding::Kind::table, .slice = std::move(slice)}; }
/// A WORD_TABLE.
inline Binding word_table(Slice slice) {
    return {.kind = Binding::Kind::table, .slice = std::move(slice), .entry_words = 1};
}
/// Every device takes this many bytes as a storage buffer.
constexpr std::size_t most_storage = std::size_t{1} << 27;
inline Binding storage(Slice slice) { return {.kind = Binding::Kind::storage_buffer, .slice = std::move(slice)}; }
inline Binding written(Slice slice) {
    return {.kind = Binding::Kind::storage_buffer, .slice = std::move(slice), .written = true};
}

struct Attribute {
    enum class Type { vec2, vec3, vec4, uint, uvec2, unorm8x4 };
    Type type;
    std::uint32_t offset;
};

/// One vertex buffer. Attributes take consecutive locations, across all of a program's streams.
struct Stream {
    std::uint32_t stride;
    std::span<const Attribute> attributes;
    bool per_instance = false;
};

struct Program {
    Shader vertex;                    // None covers the target with one triangle.
    Shader fragment;                  // None writes depth alone.
    std::uint32_t variant = 0;        // The value of specialisation constant 0.
    std::span<const Stream> streams;  // Must have static storage.
    bool blend = false;               // By the source's alpha.
    bool behind = false;              // Draw only where the depth test fails, and leave the depth alone.
    bool keeps_depth = false;         // Test the depth, but leave it alone.
};

/// Which way round, on screen, the triangles to keep wind.
enum class Front { anticlockwise, clockwise };

struct Run {
    std::uint32_t first = 0;  // Index or vertex.
    std::uint32_t count = 0;
    std::uint32_t first_instance = 0;
    std::uint32_t instances = 1;
};

constexpr std::size_t indirect_command_size = 20;  // Bytes; indirect.glsl has the members.

struct Draw {
    Program program;
    std::vector<Binding> bindings;
    std::vector<Slice> vertices;  // One for each stream.
    Slice indices;                // 32 bits each; optional.
    std::vector<Run> runs{{.count = 3}};
    Slice indirect;  // Indexed draw commands that a shader wrote, in place of `runs`.
    Front front = Front::anticlockwise;
    bool cull_backs = false;
    std::optional<Rect> scissor;
    std::size_t triangles_per_command = 1;  // A rough guess, for `indirect`, by which the work is paced.
};

struct Attachment {
    ImageRef image;
    int layer = 0;
    std::optional<glm::vec4> clear;  // Depth takes the first component.
};

/// With a depth attachment, the greater depth wins and, on a tie, the later draw.
struct DrawPass {
    Attachment color;
    Attachment depth;
    std::optional<Rect> area;  // Pixels outside it are kept. The viewport is always the whole image.
    std::vector<Draw> draws;
    Attachment ids{};  // A second colour attachment, which blended draws leave alone.
};

struct ComputePass {
    Shader shader;
    std::vector<Binding> bindings;
    glm::ivec3 groups{1};
    std::uint32_t variant = 0;
};

}  // namespace tessera::gpu
