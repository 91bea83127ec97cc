#version 450

layout(binding = 0) uniform sampler2D picture;
layout(binding = 1) uniform Frame {
    vec2 size;
    float time;
};

layout(location = 0) out vec4 pixel;

void main() {
    pixel = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
    pixel.rgb *= 1.0 - 0.3 * smoothstep(0.4, 0.75, length(gl_FragCoord.xy / size - 0.5));
}
