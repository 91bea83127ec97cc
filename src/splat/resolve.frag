#version 450
#include "splat/resolve.glsl"
