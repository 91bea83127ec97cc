// What every mesh vertex shader starts from. Positions come out relative to the viewpoint's origin.
#include "support/shared.h"

layout(binding = 0) uniform Viewpoint { mat4 clip_from_relative; };

layout(location = 0) in mat4x3 relative_from_mesh;
