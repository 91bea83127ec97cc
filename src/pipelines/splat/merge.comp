// One group builds one tile's quadtree, from the leaves up. Each thread has a block of 4x4 texels.
// A prefix sum, not a counter, places the quads, so their order and every depth tie are the same on each run.
#version 450
#include "pipelines/splat/params.shared.h"
#include "pipelines/splat/texels.glsl"

layout(local_size_x = 64) in;

layout(binding = 0) uniform Params { MergeParams params; };
layout(binding = 1) uniform usampler2D facets;
layout(binding = 2, rgba32ui) uniform writeonly uimage2D quads;
layout(binding = 3, rgba32ui) uniform writeonly uimage2D tiles;

// A square of texels as one plane: nearness at its centre, slope, and the most that any part strays from them.
#define Patch vec4

const int block_level = 2;
const int tile_level = 5;
const float unmergeable = 1e9;

shared Patch patches[64];
shared int counts[64];
shared int row_counts[8];
shared uint least_nearness;
shared uint greatest_nearness;
shared uint occupied;

bool is_flat(Patch square) { return square.w <= params.tolerance; }
ivec2 quadrant(int index) { return ivec2(index & 1, index >> 1 & 1); }

// Four squares, each `side` texels wide, as one.
Patch join(Patch parts[4], float side) {
    vec3 plane =
        vec3(parts[0].x + parts[1].x + parts[2].x + parts[3].x, parts[1].x + parts[3].x - parts[0].x - parts[2].x,
             parts[2].x + parts[3].x - parts[0].x - parts[1].x) *
        vec3(0.25, vec2(0.5 / side));
    float error = 0.0;
    [[unroll]] for (int index = 0; index < 4; ++index) {
        vec3 expected = vec3(plane.x + dot(plane.yz, (vec2(quadrant(index)) - 0.5) * side), plane.yz);
        // Single texels are taken as points: their slopes are noisy, and only the neighbours' in disguise.
        error = max(error, parts[index].w + dot(abs(parts[index].xyz - expected), vec3(1.0, vec2(0.5 * (side - 1.0)))));
    }
    return Patch(plane, error);
}

bool any_surface = false;

// The sky, for a texel that is not this probe's to show.
Facet facet_at(ivec2 texel) {
    bool on_face = max(texel.x, texel.y) < int(params.face.size);
    Facet facet = unpack_facet(on_face ? texelFetch(facets, texel - params.corner, 0).xy : uvec2(0));
    any_surface = any_surface || facet.nearness > 0.0;
    vec3 point = point_at(vec2(texel) + 0.5, params.face.size, max(facet.nearness, 1e-15), params.face.near_clip);
    return length(point) >= params.inner && distance(point, params.outer_center) <= params.outer
               ? facet
               : Facet(0.0, vec2(0.0), 0u);
}

Quad as_quad(ivec2 corner, int level, Patch square) {
    return Quad(corner, level, Facet(square.x, square.yz, all_joined));
}

void emit(ivec2 tile, inout int slot, Quad quad) {
    imageStore(quads, quad_slot(tile, slot++) - params.corner, pack_quad(quad));
}

void main() {
    int thread = int(gl_LocalInvocationIndex);
    ivec2 tile = params.first_tile + ivec2(gl_WorkGroupID.xy);
    // In Z order, so that each square of the tree is a run of threads.
    ivec2 block = tile * tile_size + 4 * quadrant(thread) + 8 * quadrant(thread >> 2) + 16 * quadrant(thread >> 4);

    Patch pairs[4];
    int count = 0;
    vec2 range = vec2(1.0, 0.0);
    [[unroll]] for (int pair = 0; pair < 4; ++pair) {
        Patch leaves[4];
        int solid = 0;
        [[unroll]] for (int leaf = 0; leaf < 4; ++leaf) {
            Facet facet = facet_at(block + 2 * quadrant(pair) + quadrant(leaf));
            leaves[leaf] = Patch(facet.nearness, facet.slope, facet.joined == all_joined ? 0.0 : unmergeable);
            solid += int(facet.nearness > 0.0);
            range = facet.nearness > 0.0 ? vec2(min(range.x, facet.nearness), max(range.y, facet.nearness)) : range;
        }
        pairs[pair] = join(leaves, 1.0);
        count += is_flat(pairs[pair]) ? 1 : solid;
    }

    // Climb while the square around this block is flat. Errors only grow on the way up.
    Patch square = join(pairs, 2.0);
    Patch best = square;
    int level = block_level;
    if (thread == 0) {
        least_nearness = floatBitsToUint(1.0);
        greatest_nearness = occupied = 0u;
    }
    [[unroll]] for (int parent = block_level + 1; parent <= tile_level; ++parent) {
        patches[thread] = square;
        barrier();
        int stride = 1 << 2 * (parent - block_level - 1);
        int first = thread & -(4 * stride);
        square = join(
            Patch[](patches[first], patches[first + stride], patches[first + 2 * stride], patches[first + 3 * stride]),
            float(1 << parent - 1));
        if (is_flat(square)) {
            best = square;
            level = parent;
        }
        barrier();
    }
    if (is_flat(best)) count = int((thread & (1 << 2 * (level - block_level)) - 1) == 0);

    atomicMin(least_nearness, floatBitsToUint(range.x));
    atomicMax(greatest_nearness, floatBitsToUint(range.y));
    if (any_surface) occupied = 1u;
    counts[thread] = count;
    barrier();
    int slot = 0;
    for (int other = thread & ~7; other < thread; ++other) slot += counts[other];
    if ((thread & 7) == 7) row_counts[thread >> 3] = slot + count;
    barrier();
    for (int row = 0; row < thread >> 3; ++row) slot += row_counts[row];
    if (thread == 63) imageStore(tiles, tile, uvec4(slot + count, least_nearness, greatest_nearness, occupied));

    if (is_flat(best)) {
        if (count > 0) emit(tile, slot, as_quad(block, level, best));
        return;
    }
    // Loops, unlike branches, are really skipped on a software driver.
    for (int leaf = 0; leaf < 16 && count > 0; ++leaf) {
        ivec2 texel = block + 2 * quadrant(leaf >> 2) + quadrant(leaf);
        Patch pair = leaf < 8 ? (leaf < 4 ? pairs[0] : pairs[1]) : (leaf < 12 ? pairs[2] : pairs[3]);
        Quad quad = Quad(texel, 0, facet_at(texel));
        if (is_flat(pair)) {
            quad = as_quad(texel, 1, pair);
            leaf += 3;
        }
        if (quad.facet.nearness > 0.0) emit(tile, slot, quad);
    }
}
