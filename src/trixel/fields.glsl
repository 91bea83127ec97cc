// The shapes, in the order of Shape::Kind. Each field is at most 0 inside, and outside is never more than the
// distance, so that a ray can safely skip that far.

float distance_to_shape(vec3 point);
#ifndef TESSERA_CUSTOM_SHAPE
float distance_to_shape(vec3 point) { return 0.0; }
#endif

float box_field(vec3 point, vec3 half_size) {
    vec3 beyond = abs(point) - half_size;
    return max(beyond.x, max(beyond.y, beyond.z));
}

float wing_field(vec3 point, vec3 half_size, float bend) {
    float span = clamp(0.5 + 0.5 * point.y / half_size.y, 0.0, 1.0);
    // The back edge is straight, and the front one sweeps in to the middle.
    float front = (point.x - half_size.x * (1.0 - span)) / length(vec2(1.0, 0.5 * half_size.x / half_size.y));
    float plate = (abs(point.z - bend * span * span) - half_size.z) / length(vec2(1.0, bend / half_size.y));
    return max(max(front, plate), box_field(vec3(point.xy, 0.0), vec3(half_size.xy, 1e9)));
}

float tapered_box_field(vec3 point, vec3 half_size, float taper) {
    vec2 lean = half_size.xy * (1.0 - taper) / (2.0 * half_size.z);
    vec2 sides = (abs(point.xy) - half_size.xy + lean * (point.z + half_size.z)) * inversesqrt(1.0 + lean * lean);
    return max(max(sides.x, sides.y), abs(point.z) - half_size.z);
}

float shape_field(uint kind, vec3 point, vec3 half_size, float amount) {
    switch (kind) {
        case 0u: return box_field(point, half_size);
        case 1u: return length(point) - half_size.x;
        case 2u: return max(length(point.xy) - half_size.x, abs(point.z) - half_size.z);
        case 3u: return (length(point / half_size) - 1.0) * min(half_size.x, min(half_size.y, half_size.z));
        case 4u: return wing_field(point, half_size, amount);
        case 5u: return max(box_field(point, half_size), dot(point.xz, normalize(half_size.zx)));
        case 6u: return tapered_box_field(point, half_size, amount);
        default: return distance_to_shape(point);
    }
}
