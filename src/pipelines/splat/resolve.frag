#version 450
#include "pipelines/splat/resolve.glsl"
