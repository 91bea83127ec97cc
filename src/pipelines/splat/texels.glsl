// How each of a probe's images packs a texel.
#include "pipelines/splat/cubemap.shared.h"
#include "shading/gbuffer.glsl"

// A surface that its probe cannot see: written to the screen by fill, with its distance along the face's axis.
// That keeps 12 bits of the object's number, and 20 of the emission and of the distance.
uint short_tag(uint tag) { return tag == 0u ? 0u : ((tag & object_mask) - 1u) % 4095u + 1u | tag & ~object_mask; }

uvec4 pack_hidden(Surface surface, float range) {
    uvec4 bits = pack_surface(surface);
    uint emission = bits.w >> 3 & 0x7fu | bits.w >> 6 & 0x3f80u | bits.w >> 10 & 0xfc000u;
    return uvec4(bits.xy, floatBitsToUint(range) + 0x800u >> 12 << 12 | surface.tag >> ramp_shift,
                 emission | short_tag(surface.tag) << 20);
}

Surface unpack_hidden(uvec4 bits) {
    uint emission = (bits.w & 0x7fu) << 3 | (bits.w & 0x3f80u) << 6 | (bits.w & 0xfc000u) << 10;
    return unpack_surface(uvec4(bits.xy, bits.w >> 20 | (bits.z & 0xfffu) << ramp_shift, emission));
}

float hidden_distance(uvec4 bits) { return uintBitsToFloat(bits.z & ~0xfffu); }

// The edge mask: written by edge_mask, read by merge. A quad has the same members.

const uint all_joined = 15u;
const uint thin_bit = 16u;  // It is part of something at most two texels across, such as a wire.
const uint facet_flags = all_joined | thin_bit;

struct Facet {
    float nearness;  // At the centre; 0 for the sky.
    vec2 slope;      // Nearness per texel.
    uint joined;     // One bit a side: -X, -Y, +X, +Y; and then thin_bit.
};

bvec4 joined_sides(uint joined) { return notEqual(uvec4(joined) & uvec4(1, 2, 4, 8), uvec4(0)); }

uvec2 pack_facet(Facet facet) {
    vec2 relative_slope = clamp(facet.slope / max(facet.nearness, 1e-20), -6e4, 6e4);
    return uvec2(floatBitsToUint(facet.nearness) & ~facet_flags | facet.joined, packHalf2x16(relative_slope));
}

Facet unpack_facet(uvec2 bits) {
    float nearness = uintBitsToFloat(bits.x & ~facet_flags);
    return Facet(nearness, unpackHalf2x16(bits.y) * nearness, bits.x & facet_flags);
}

// Quads: written by merge, read by splat. Each tile lists its own in its own pixels, row by row.

struct Quad {
    ivec2 corner;  // Its first texel.
    int level;     // It is 2^level texels a side.
    Facet facet;
};

uvec4 pack_quad(Quad quad) {
    return uvec4(uint(quad.corner.x | quad.corner.y << 12 | quad.level << 24) | quad.facet.joined << 27,
                 floatBitsToUint(vec3(quad.facet.nearness, quad.facet.slope)));
}

Quad unpack_quad(uvec4 bits) {
    vec3 plane = uintBitsToFloat(bits.yzw);
    return Quad(ivec2(bits.x, bits.x >> 12) & 4095, int(bits.x >> 24 & 7u), Facet(plane.x, plane.yz, bits.x >> 27));
}

ivec2 quad_slot(ivec2 tile, int index) { return tile * tile_size + ivec2(index & (tile_size - 1), index / tile_size); }

// A vertex's index names its tile, its quad and its corner.
int first_vertex_of(ivec2 tile) { return tile.x << 12 | tile.y << 18; }
ivec2 quad_slot_of_vertex(int vertex) { return quad_slot(ivec2(vertex >> 12 & 63, vertex >> 18), vertex >> 2 & 1023); }

// Lit texels: written by lighting, read by resolve.

struct Lit {
    vec3 color;
    float nearness;         // 0 for the sky.
    float eroded_nearness;  // The least among the texel and its four neighbours.
};

// Each nearness keeps the top half of its bits, which rounds it away from the viewer.
uvec2 pack_lit(Lit lit) {
    return uvec2(pack_color(lit.color),
                 floatBitsToUint(lit.nearness) & 0xffff0000u | floatBitsToUint(lit.eroded_nearness) >> 16);
}

Lit unpack_lit(uvec2 bits) {
    return Lit(unpack_color(bits.x), uintBitsToFloat(bits.y & 0xffff0000u), uintBitsToFloat(bits.y << 16));
}

// A texel's address in those images: written to the screen by splat, read by resolve. The gutter keeps it above 0.

const uint hidden_bit = 0x80000000u;  // The pixel shows not that texel, but a surface behind it.

uint pack_address(ivec3 address) { return uint(address.x | address.y << 12 | address.z << 24); }
ivec3 unpack_address(uint bits) { return ivec3(bits & 4095u, bits >> 12 & 4095u, bits >> 24 & 127u); }
