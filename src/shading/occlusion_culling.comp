// Each thread takes one cluster of one draw, keeps those of its triangles that could show, and writes their command.
// A software driver runs this on every core, but sets up triangles on only one.
#version 450
#include "gpu/indirect.glsl"
#include "gpu/table.glsl"
#include "shading/occlusion_culling.shared.h"

layout(local_size_x_id = 1) in;

layout(binding = 0) uniform Params { CullingParams params; };
TABLE(1, clusters);  // Three entries each, as ClusterDraw.
layout(binding = 2) uniform usampler2D farthest;
layout(binding = 3) readonly buffer Instances { float instances[]; };
WORD_TABLE(4, vertices);
WORD_TABLE(5, indices);
layout(binding = 6) writeonly buffer Kept { uint kept[]; };
layout(binding = 7) writeonly buffer Commands { DrawCommand commands[]; };

// In pixels, with its depth. Nothing hides what passes the near plane.
vec3 on_screen(vec4 clip) {
    return clip.w > clip.z ? vec3((0.5 * clip.xy / clip.w + 0.5) * params.pixels, clip.z / clip.w) : vec3(0, 0, 2);
}

bool could_show(vec3 least, vec3 greatest, bool wanted) {
    // The first and last pixel whose centre the box may hold.

    ivec2 first = ivec2(ceil(clamp(least.xy - 0.5 - params.rounding, vec2(0.0), params.pixels)));
    ivec2 last = ivec2(floor(clamp(greatest.xy - 0.5 + params.rounding, vec2(-1.0), params.pixels - 1.0)));
    bool visible = wanted && greatest.z > 1.0;
    wanted = wanted && all(lessThanEqual(first, last));
    first >>= culling_shift;
    last >>= culling_shift;
    for (ivec2 square = first; wanted && !visible && square.y <= last.y;) {
        visible = greatest.z >= uintBitsToFloat(texelFetch(farthest, square, 0).r);
        square = square.x < last.x ? square + ivec2(1, 0) : ivec2(first.x, square.y + 1);
    }
    return visible;
}

bool cluster_could_show(vec3 least, vec3 greatest) {
    vec3 low = vec3(1e9);
    vec3 high = vec3(-1e9);
    [[unroll]] for (int corner = 0; corner < 8; ++corner) {
        vec3 seen = on_screen(params.clip_from_relative *
                              vec4(mix(least, greatest, bvec3(corner & 1, corner & 2, corner & 4)), 1.0));
        low = min(low, seen);
        high = max(high, seen);
    }
    return could_show(low, high, true);
}

#define THREE_WORDS(table, at) uvec3(table_word(table, at), table_word(table, at + 1), table_word(table, at + 2))

vec3 corner_of(mat4 clip_from_mesh, uint vertex) {
    int at = int(vertex * params.floats_per_vertex);
    return on_screen(clip_from_mesh * vec4(uintBitsToFloat(THREE_WORDS(vertices, at)), 1.0));
}

// An Instance starts with these twelve numbers.
mat4 relative_from_mesh(uint instance) {
    mat4 matrix = mat4(1.0);
    [[unroll]] for (int at = 0; at < 12; ++at) matrix[at / 3][at % 3] =
        instances[instance * params.floats_per_instance + at];
    return matrix;
}

void main() {
    if (gl_GlobalInvocationID.x >= params.count) return;
    int index = int(gl_GlobalInvocationID.x);
    uint first_kept = gl_GlobalInvocationID.x * params.triangles_per_cluster;
    uvec4 run = table_entry(clusters, 3 * index + 2);
    bool open = cluster_could_show(uintBitsToFloat(table_entry(clusters, 3 * index).xyz),
                                   uintBitsToFloat(table_entry(clusters, 3 * index + 1).xyz));

    mat4 clip_from_mesh = params.clip_from_relative * relative_from_mesh(run.z);
    uint count = 0u;
    for (int at = int(run.x); open && at < run.x + run.y; at += 3) {
        uvec3 corners = THREE_WORDS(indices, at);
        vec3 a = corner_of(clip_from_mesh, corners.x);
        vec3 b = corner_of(clip_from_mesh, corners.y);
        vec3 c = corner_of(clip_from_mesh, corners.z);
        vec3 greatest = max(a, max(b, c));
        bool faces_away = greatest.z <= 1.0 && params.back_winding * determinant(mat2(b.xy - a.xy, c.xy - a.xy)) > 0.01;
        if (could_show(min(a, min(b, c)), greatest, !faces_away)) {
            [[unroll]] for (int corner = 0; corner < 3; ++corner) kept[3u * (first_kept + count) + corner] =
                corners[corner];
            ++count;
        }
    }
    commands[gl_GlobalInvocationID.x] = DrawCommand(3u * count, uint(count > 0u), 3u * first_kept, 0, run.z);
}
