#version 450

layout(binding = 0) uniform Params { ivec3 stored_from_picture; };
layout(binding = 1) uniform sampler2DArray tiles;
layout(location = 0) out vec4 pixel;

void main() {
    pixel = texelFetch(tiles, ivec3(gl_FragCoord.xy, 0) + stored_from_picture, 0);
    pixel.rgb /= max(pixel.a, 1e-6);
}
