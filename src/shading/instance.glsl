// What every mesh vertex shader starts from. Positions come out relative to the viewpoint's origin.
#include "shading/mesh.shared.h"

layout(binding = 0) uniform Viewpoint { ViewpointParams viewpoint; };

// Some validation layers miscount the locations of a matrix.
layout(location = 0) in vec3 instance_columns[4];
#define relative_from_mesh mat4x3(instance_columns[0], instance_columns[1], instance_columns[2], instance_columns[3])
