#version 450

layout(binding = 0) uniform Params {
    vec2 picture_from_output;
    vec2 overhang;
};
layout(binding = 1) uniform sampler2D picture;

layout(location = 0) out vec4 pixel;

void main() { pixel = texelFetch(picture, ivec2((gl_FragCoord.xy + overhang) * picture_from_output), 0); }
