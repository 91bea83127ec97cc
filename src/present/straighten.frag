// Blending onto a clear picture leaves colours multiplied by their alpha. This divides it out.
#version 450

layout(binding = 0) uniform sampler2D picture;
layout(location = 0) out vec4 pixel;

void main() {
    pixel = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
    pixel.rgb /= max(pixel.a, 1e-6);
}
