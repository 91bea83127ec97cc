#version 450
#include "pipelines/trixel/params.shared.h"
#define FLAT_UNIFORMS PlainTrianglesParams
#include "gpu/flat_uniforms.glsl"
