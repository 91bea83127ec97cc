// A file named *.shared.h is compiled both as C++ and as GLSL, so that what they share is written once.
// Its structs hold 32-bit members only: gpu/std140.hpp lays them out as uniform blocks.
#ifndef TESSERA_SUPPORT_SHARED_H
#define TESSERA_SUPPORT_SHARED_H

// clang-format off
#ifdef __cplusplus
#include <glm/glm.hpp>
#define SHARED_BEGIN namespace tessera::glsl { using namespace glm;
#define SHARED_END }
#define SHARED_FUNCTION inline
#else
#extension GL_EXT_control_flow_attributes : require
#define SHARED_BEGIN
#define SHARED_END
#define SHARED_FUNCTION
#endif
// clang-format on

#endif
