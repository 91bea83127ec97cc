#version 450
#include "trixel/params.shared.h"
#define RELAYED VoxelParams
#include "gpu/relay.glsl"
