#version 450
#include "gpu/quad.glsl"

layout(binding = 0) uniform Params { vec2 output_size; };

layout(location = 0) in vec4 box;  // Corner and size, in pixels.
layout(location = 1) in uvec2 dots;
layout(location = 2) in vec4 color;

layout(location = 0) flat out vec4 letter_box;
layout(location = 1) flat out uvec2 letter_dots;
layout(location = 2) flat out vec4 letter_color;

void main() {
    letter_box = box;
    letter_dots = dots;
    letter_color = color;
    // The top row of trixels reaches a pixel above the box.
    gl_Position = quad_corner(vec4(box.xy - vec2(0, 1), box.xy + box.zw), output_size, gl_VertexIndex);
}
