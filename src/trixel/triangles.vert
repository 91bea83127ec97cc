#version 450
#include "trixel/params.shared.h"
#define RELAYED PlainTrianglesParams
#include "gpu/relay.glsl"
