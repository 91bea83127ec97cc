#version 450

layout(binding = 0) uniform Params { vec2 display_size; };

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;

layout(location = 0) out vec2 font_uv;
layout(location = 1) out vec4 tint;

void main() {
    font_uv = uv;
    tint = color;
    gl_Position = vec4(2.0 * position / display_size - 1.0, 0.0, 1.0);
}
