// The shapes, in the order of Shape::Kind. Each field is at most 0 inside, and outside is never more than the
// distance, so that a ray can safely skip that far.
#ifndef TESSERA_VOXELS_FIELDS_SHARED_H
#define TESSERA_VOXELS_FIELDS_SHARED_H
#include "support/shared.h"
SHARED_BEGIN

SHARED_FUNCTION float box_field(vec3 point, vec3 half_size) {
    vec3 beyond = abs(point) - half_size;
    return max(beyond.x, max(beyond.y, beyond.z));
}

SHARED_FUNCTION float wing_field(vec3 point, vec3 half_size, float bend) {
    float span = clamp(0.5f + 0.5f * point.y / half_size.y, 0.0f, 1.0f);
    // The back edge is straight, and the front one sweeps in to the middle.
    float front = (point.x - half_size.x * (1.0f - span)) / length(vec2(1.0f, 0.5f * half_size.x / half_size.y));
    float plate = (abs(point.z - bend * span * span) - half_size.z) / length(vec2(1.0f, bend / half_size.y));
    return max(max(front, plate), box_field(vec3(vec2(point), 0.0f), vec3(vec2(half_size), 1e9f)));
}

SHARED_FUNCTION float tapered_box_field(vec3 point, vec3 half_size, float taper) {
    vec2 lean = vec2(half_size) * (1.0f - taper) / (2.0f * half_size.z);
    vec2 sides =
        (abs(vec2(point)) - vec2(half_size) + lean * (point.z + half_size.z)) * inversesqrt(1.0f + lean * lean);
    return max(max(sides.x, sides.y), abs(point.z) - half_size.z);
}

// `amount` is the bend or the taper. For a custom shape this is its box.
SHARED_FUNCTION float shape_field(uint kind, vec3 point, vec3 half_size, float amount) {
    switch (kind) {
        case 1u: return length(point) - half_size.x;
        case 2u: return max(length(vec2(point)) - half_size.x, abs(point.z) - half_size.z);
        case 3u: return (length(point / half_size) - 1.0f) * min(half_size.x, min(half_size.y, half_size.z));
        case 4u: return wing_field(point, half_size, amount);
        case 5u: return max(box_field(point, half_size), dot(point, normalize(vec3(half_size.z, 0.0f, half_size.x))));
        case 6u: return tapered_box_field(point, half_size, amount);
        default: return box_field(point, half_size);
    }
}

SHARED_FUNCTION float hollowed(float field, float thickness) { return max(field, -thickness - field); }

// What a checkerboard multiplies the display colour by.
SHARED_FUNCTION float checker_shade(vec3 point, vec3 half_size) {
    ivec3 square = ivec3(floor(point + half_size));
    return ((square.x + square.y + square.z) & 1) != 0 ? 0.55f : 1.0f;
}

SHARED_END
#endif
