// All that is done differently for some driver's sake.
#pragma once

#include <cstdint>

namespace tessera::gpu {

struct Quirks {
    /// lavapipe sets up a pass's triangles on one thread, and its other threads wait for the pass's end or a timestamp.
    /// So a timestamp that nobody reads follows every few thousand triangles.
    bool hands_over_triangles = false;
    /// Threads in a group of a compute shader whose threads have uneven work. A CPU runs a loop for a whole group while
    /// any one thread needs it, and gives a whole group to one core. A GPU idles with fewer than 64.
    /// Shaders have it as specialisation constant 1.
    std::uint32_t uneven_group = 64;
    /// Tables are texel buffers, which lavapipe reads much faster. SwiftShader allows those only the guaranteed 65,536
    /// entries, so there they are storage buffers. table.glsl reads both.
    bool tables_in_storage_buffers = false;
    /// Pixels by which the rasteriser may move a vertex, if that is enough to matter. SwiftShader keeps only 4 bits of
    /// a vertex's place within a pixel, where lavapipe keeps 8. Culling and the bias of shadows allow for it.
    float vertex_rounding = 0;

    static Quirks of(bool runs_on_cpu, std::uint32_t most_texel_buffer_entries, std::uint32_t subpixel_bits) {
        constexpr std::uint32_t cpu_lanes = 8;
        constexpr std::uint32_t largest_table = 1U << 25;  // A storage buffer of 128 MiB, in words.
        constexpr std::uint32_t usual_bits = 8;
        return {.hands_over_triangles = runs_on_cpu,
                .uneven_group = runs_on_cpu ? cpu_lanes : Quirks().uneven_group,
                .tables_in_storage_buffers = most_texel_buffer_entries < largest_table,
                .vertex_rounding = subpixel_bits < usual_bits ? 0.5f / static_cast<float>(1U << subpixel_bits) : 0};
    }
};

}  // namespace tessera::gpu
