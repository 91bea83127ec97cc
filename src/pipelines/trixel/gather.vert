#version 450
#include "pipelines/trixel/params.shared.h"
#define FLAT_UNIFORMS VoxelParams
#include "gpu/flat_uniforms.glsl"
