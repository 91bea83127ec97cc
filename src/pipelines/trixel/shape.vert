#version 450
#include "gpu/quad.glsl"
#include "pipelines/trixel/params.shared.h"
#include "pipelines/trixel/shape.glsl"

layout(binding = 0) uniform Params { CanvasParams canvas; };

layout(location = 0) in vec4 rect;  // Trixels.
layout(location = 1) in vec4 members[7];
layout(location = 8) in vec4 color;
layout(location = 9) in uvec2 source_and_flags;

layout(location = 0) flat out ShapeInstance shape;
layout(location = 7) flat out vec4 shape_color;
layout(location = 8) flat out uvec2 shape_words;

void main() {
    shape = ShapeInstance(members[0], members[1], members[2], mat3x4(members[3], members[4], members[5]), members[6]);
    shape_color = color;
    shape_words = source_and_flags;
    gl_Position = quad_corner(rect - vec2(canvas.corner).xyxy, vec2(canvas.size), gl_VertexIndex);
}
