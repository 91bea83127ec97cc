#version 450
#include "pipelines/splat/params.shared.h"
#define FLAT_UNIFORMS ResolveParams
#include "gpu/flat_uniforms.glsl"
