// The canvas's depth at each pixel of the picture, for glass to be tested against.
#version 450
#include "pipelines/trixel/seen.glsl"

void main() { gl_FragDepth = pixel_depth(texel_under(params.picture, gl_FragCoord.xy)); }
