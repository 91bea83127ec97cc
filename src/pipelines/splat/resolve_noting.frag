#version 450
#define NOTES_TEXELS
#include "pipelines/splat/resolve.glsl"
