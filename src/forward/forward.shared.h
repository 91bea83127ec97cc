#ifndef TESSERA_FORWARD_FORWARD_SHARED_H
#define TESSERA_FORWARD_FORWARD_SHARED_H
#include "shading/light.shared.h"
SHARED_BEGIN

struct ForwardParams {
    LightParams light;
    float gamma;
};

SHARED_END
#endif
