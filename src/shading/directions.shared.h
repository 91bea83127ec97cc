// Directions as texels of a cubemap, and as one word.
//
// Face space has X right, Y down and Z out through the face. Texel coordinates run from 0 to `size` across a face.
// A texel's nearness is the near clip distance over its Z, the Chebyshev distance. It is linear across a plane,
// and is what a depth buffer holds.
#ifndef TESSERA_SHADING_DIRECTIONS_SHARED_H
#define TESSERA_SHADING_DIRECTIONS_SHARED_H
#include "support/shared.h"
SHARED_BEGIN

const int face_count = 6;  // +X, -X, +Y, -Y, +Z, -Z

// Face space's axes in the probe's, as in any cubemap.
SHARED_FUNCTION mat3 face_axes(int face) {
    float way = (face & 1) == 0 ? 1.0f : -1.0f;
    if (face < 2) return mat3(vec3(0, 0, -way), vec3(0, -1, 0), vec3(way, 0, 0));
    if (face < 4) return mat3(vec3(1, 0, 0), vec3(0, 0, way), vec3(0, way, 0));
    return mat3(vec3(way, 0, 0), vec3(0, -1, 0), vec3(0, 0, way));
}

SHARED_FUNCTION int face_towards(vec3 direction) {
    vec3 extent = abs(direction);
    if (extent.x >= max(extent.y, extent.z)) return direction.x >= 0.0f ? 0 : 1;
    if (extent.y >= extent.z) return direction.y >= 0.0f ? 2 : 3;
    return direction.z >= 0.0f ? 4 : 5;
}

// In face space, with Z = 1.
SHARED_FUNCTION vec3 ray_through(vec2 texel, float size) { return vec3(texel * (2.0f / size) - 1.0f, 1.0f); }

SHARED_FUNCTION vec2 texel_along(vec3 ray, float size) { return (vec2(ray) / ray.z + 1.0f) * (0.5f * size); }

// For a direction in the probe's axes: the texel, and then the face.
SHARED_FUNCTION ivec3 texel_towards(vec3 direction, float size) {
    int face = face_towards(direction);
    return ivec3(min(texel_along(direction * face_axes(face), size), size - 0.5f), face);
}

// In face space.
SHARED_FUNCTION vec3 point_at(vec2 texel, float size, float nearness, float near_clip) {
    return ray_through(texel, size) * (near_clip / nearness);
}

// The octahedral mapping; zero stands for +Z.
SHARED_FUNCTION uint pack_normal(vec3 normal) {
    vec2 folded = vec2(normal) / max(abs(normal.x) + abs(normal.y) + abs(normal.z), 1e-9f);
    vec2 signs = vec2(folded.x < 0.0f ? -1.0f : 1.0f, folded.y < 0.0f ? -1.0f : 1.0f);
    return packSnorm2x16(normal.z >= 0.0f ? folded : (1.0f - abs(vec2(folded.y, folded.x))) * signs);
}

SHARED_FUNCTION vec3 unpack_normal(uint bits) {
    vec2 folded = unpackSnorm2x16(bits);
    float z = 1.0f - abs(folded.x) - abs(folded.y);
    float back = min(z, 0.0f);
    return normalize(vec3(folded.x + (folded.x < 0.0f ? -back : back), folded.y + (folded.y < 0.0f ? -back : back), z));
}

// The layers of a cubemap's faces, a byte each.
SHARED_FUNCTION int layer_of(uvec2 layers, int face) {
    return int((face < 4 ? layers.x : layers.y) >> 8 * (face & 3) & 255u);
}
SHARED_FUNCTION uvec2 with_layer(uvec2 layers, int face, int layer) {
    layers[face / 4] |= uint(layer) << 8 * (face & 3);
    return layers;
}

SHARED_END
#endif
