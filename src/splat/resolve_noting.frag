#version 450
#define NOTES_TEXELS
#include "splat/resolve.glsl"
