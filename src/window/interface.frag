#version 450

layout(binding = 1) uniform sampler2D font;

layout(location = 0) in vec2 font_uv;
layout(location = 1) in vec4 tint;

layout(location = 0) out vec4 pixel;

void main() { pixel = tint * texture(font, font_uv); }
