// Walks a trixel's ray from block to block until one is solid.
#version 450
#include "pipelines/trixel/canvas.glsl"
#include "pipelines/trixel/shape.glsl"
#include "voxels/fields.shared.h"

layout(constant_id = 0) const uint variant = 0u;

layout(binding = 0) uniform Params { CanvasParams canvas; };

layout(location = 0) flat in ShapeInstance shape;
layout(location = 7) flat in vec4 shape_color;
layout(location = 8) flat in uvec2 shape_words;

layout(location = 0) out vec4 trixel_color;
layout(location = 1) out uint trixel_id;

const uint shape_kind = variant & (shape_xray_pass - 1u);
const uint custom_kind = 7u;

float distance_to_shape(vec3 point);
#ifndef TESSERA_CUSTOM_SHAPE
float distance_to_shape(vec3 point) { return 0.0; }
#endif

bool shape_is(uint flag) { return (shape_words.y & flag) != 0u; }

float solid_field(vec3 point) {
    float field = shape_kind == custom_kind ? distance_to_shape(point)
                                            : shape_field(shape_kind, point, shape.half_size.xyz, shape.end_block.w);
    if (shape_is(shape_hollow)) field = hollowed(field, max(1.0, shape.least_block.w));
    if (shape_kind == custom_kind) field = max(field, box_field(point, shape.half_size.xyz));
    return max(field, point.z - shape.half_size.w);
}

vec3 surface_color(vec3 point, ivec3 block) {
    if (shape_is(shape_depth_color)) {
        // Most of what can be seen lies in the nearer two thirds of the shape's box.
        float far = dot(shape.end_block.xyz - vec3(block) - 0.5, vec3(1.5)) /
                    dot(shape.end_block.xyz - shape.least_block.xyz, vec3(1.0));
        return clamp(abs(4.0 * min(far, 1.0) - vec3(3, 2, 4)) * vec3(1, -1, -1) + vec3(-1, 2, 2), 0.0, 1.0);
    }
    return shape_color.rgb * (shape_is(shape_checkerboard) ? checker_shade(point, shape.half_size.xyz) : 1.0);
}

void main() {
    ivec2 trixel = ivec2(gl_FragCoord.xy) + canvas.corner;
    int side = int(shape.origin.w);
    ivec3 ray = trixel_ray(trixel) - 3 * ivec3(shape.origin.xyz);
    Crossing box = cross_box(ray, ivec3(shape.least_block.xyz) * side, ivec3(shape.end_block.xyz) * side);

    ivec3 block;
    vec3 point;
    int along = box.enter;
    while (along > box.leave) {
        block = ivec3(floor((vec3(ray + along) - 0.5) / (3.0 * shape.origin.w)));
        point = vec4(block, 1.0) * shape.from_block;
        // The margin keeps a centre that lies on the surface inside, whichever way it was rounded.
        float blocks_away = solid_field(point) / shape.least_block.w - 1e-3;
        if (blocks_away <= 0.0) break;
        // A block's centre is within 0.87 of the ray, and each step of the ray is 0.58 of a cell long.
        along = min(greatest_of(3 * side * block - ray), along - int((blocks_away - 1.75) * 1.73 * shape.origin.w));
    }
    if (along <= box.leave) discard;

    Crossing hit = cross_box(ray, block * side, (block + 1) * side);
    trixel_color = shaded(canvas, vec4(surface_color(point, block), 0.0), hit.axis, shape_words.y >> shape_lines_shift);
    if ((variant & shape_xray_pass) != 0u) trixel_color.a = 0.25;
    trixel_id = pack_id(canvas, shape_words.x, hit.axis) | between_bit;
    gl_FragDepth = pack_depth(hit.enter + trixel.y, top_rank);
}
