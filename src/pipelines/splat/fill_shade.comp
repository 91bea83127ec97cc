// Few pixels need this, and they lie in slivers. Each group first lists those of its own, and then deals them out
// evenly, so that no thread idles.
#version 450
layout(constant_id = 0) const uint variant = 0u;
#define SHADE_VARIANT variant
#define SHADE_BINDING 0
#include "pipelines/splat/params.shared.h"
#include "pipelines/splat/texels.glsl"
#include "shading/shade.glsl"

layout(local_size_x_id = 1) in;
layout(binding = 4) uniform Params { HiddenParams params; };
layout(binding = 5) uniform usampler2D addresses;
layout(binding = 6) uniform sampler2D depths;
layout(binding = 7) uniform usampler2D hidden_surfaces;
layout(binding = 8) uniform usampler2DArray gbuffer;
layout(binding = 9, rgba8) uniform writeonly image2D picture;

shared uint listed;
shared uint list[fill_columns * fill_rows];

const int fill_run = 32;  // Pixels, one for each bit of a word.

// What is nearer or farther by more than this share of the distance is not the same surface.
const float gap = 0.1;
const float steepest = 16.0;  // The most texel widths in depth from one texel to the next.

// The pixel of a point that is relative to the camera, and its depth.
ivec2 pixel_of(vec3 point, out float depth) {
    vec4 clip = params.clip_from_relative * vec4(point, 1.0);
    depth = clip.z / clip.w;
    return ivec2(clamp((0.5 * clip.xy / clip.w + 0.5) * vec2(params.pixels), vec2(0.0), vec2(params.pixels - 1)));
}

// Judges a neighbouring texel by what the screen shows in its place. Whatever is in front there says nothing.
uint outline_towards(vec3 neighbour, Surface surface, vec3 sight) {
    float depth;
    ivec2 pixel = pixel_of(neighbour, depth);
    uint address = texelFetch(addresses, pixel, 0).r;
    float there = texelFetch(depths, pixel, 0).r;
    bool hidden = (address & hidden_bit) != 0u;
    bool level = there > depth * (1.0 - gap);
    // A splat that is about as near has drawn the line between them already.
    bool says_nothing = there > depth * (1.0 + gap) || (level && !hidden);
    // A software driver reads both images regardless, so the one that is not needed is read at a place that is cached.
    uvec4 noted = texelFetch(hidden_surfaces, hidden && !says_nothing ? pixel : ivec2(0), 0);
    uvec4 captured = texelFetch(gbuffer, hidden || says_nothing ? ivec3(0) : unpack_address(address), 0);
    if (says_nothing) return no_line;

    Surface other = hidden ? unpack_hidden(noted) : unpack_surface(captured);
    vec3 seen = neighbour * (depth / max(there, 1e-20));
    OutlineSample beside = address == 0u ? OutlineSample(0u, 0.0, vec3(0, 0, 1), seen)
                                         : OutlineSample(short_tag(other.tag), there, other.normal, seen);
    // Depths on the screen are too rough to show a gap of less than `gap`.
    return line_towards(params.outline, OutlineSample(surface.tag, depth, surface.normal, neighbour), beside, sight,
                        length(neighbour) * (level ? 1e9 : 2.0 / params.size));
}

void shade(ivec2 pixel) {
    uint address = texelFetch(addresses, pixel, 0).r;
    ivec3 texel = unpack_address(address);
    LayerUse layer = params.layers[texel.z];
    ProbeParams probe = params.probes[layer.probe];
    mat3 axes = probe.axes * face_axes(layer.side);
    vec3 ray = axes * ray_through(vec2(texel.xy - gutter) + 0.5, params.size);
    uvec4 bits = texelFetch(hidden_surfaces, pixel, 0);

    // Several small triangles may share a texel. All of its pixels take the one at its centre, but for a crease.
    float unused;
    ivec2 center = pixel_of(probe.origin + ray * hidden_distance(bits), unused);
    uvec4 central = texelFetch(hidden_surfaces, center, 0);
    if (texelFetch(addresses, center, 0).r == address &&
        abs(hidden_distance(central) / hidden_distance(bits) - 1.0) < gap && central.y != bits.y &&
        dot(unpack_normal(central.y), unpack_normal(bits.y)) > params.outline.crease_cosine)
        bits = central;

    Surface surface = unpack_hidden(bits);
    vec3 point = ray * hidden_distance(bits);
    // A hidden surface ends where its geometry does, so its outline is measured from the pixel, not from the texel.
    vec3 spot = params.ray_from_pixel * vec3(vec2(pixel) + 0.5, 1.0) / texelFetch(depths, pixel, 0).r;
    uint line = no_line;
    [[unroll]] for (int side = 0; side < 4; ++side) {
        // To where the next texel's ray meets this surface.
        vec3 aside = axes * vec3(sides[side], 0.0);
        vec3 step = (aside - ray * clamp(dot(aside, surface.normal) / dot(ray, surface.normal), -steepest, steepest)) *
                    (hidden_distance(bits) * 2.0 / params.size);
        if (line == no_line) line = outline_towards(spot + step, surface, point);
    }
    Incident light = daylight(params.shadows[layer.probe], point, surface);
    add_lamps(light, probe.origin + point, surface, vec2(pixel));
    vec3 color = clamp(paint(surface, light, 0.0, line), 0.0, 1.0);
    imageStore(picture, pixel, vec4(to_display(hazed(params.haze, color, length(probe.origin + point))), 1.0));
}

// A thread takes a row, so that neighbouring threads wait for different lines of memory at once.
void list_run(ivec2 first) {
    ivec2 last = params.pixels - 1;
    if (any(greaterThan(first, last))) return;
    uint columns = 0u;
    for (int column = 0; column < fill_run; column += 4) {
        [[unroll]] for (int step = 0; step < 4; ++step) {
            columns |= texelFetch(addresses, ivec2(min(first.x + column + step, last.x), first.y), 0).r / hidden_bit
                       << column + step;
        }
    }
    columns &= ~0u >> max(first.x + fill_run - 1 - last.x, 0);
    for (uint slot = atomicAdd(listed, bitCount(columns)); columns != 0u; columns &= columns - 1u) {
        list[slot++] = uint(first.x + findLSB(columns) | first.y << 16);
    }
}

void main() {
    if (gl_LocalInvocationIndex == 0u) listed = 0u;
    barrier();
    ivec2 group = ivec2(gl_WorkGroupID.x, gl_WorkGroupID.y * gl_NumWorkGroups.z + gl_WorkGroupID.z);
    for (uint run = gl_LocalInvocationIndex; run < fill_rows * fill_columns / fill_run; run += gl_WorkGroupSize.x) {
        list_run(group * ivec2(fill_columns, fill_rows) + ivec2(run / fill_rows * fill_run, run % fill_rows));
    }
    barrier();
    for (uint slot = gl_LocalInvocationIndex; slot < listed; slot += gl_WorkGroupSize.x) {
        shade(ivec2(list[slot] & 0xffffu, list[slot] >> 16));
    }
}
