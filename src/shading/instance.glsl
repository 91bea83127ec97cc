// What every mesh vertex shader starts from. Positions come out relative to the viewpoint's origin.
#include "shading/mesh.shared.h"

layout(binding = 0) uniform Viewpoint { ViewpointParams viewpoint; };

layout(location = 0) in mat4x3 relative_from_mesh;
