#version 450
#include "splat/params.shared.h"
#define RELAYED ResolveParams
#include "gpu/relay.glsl"
