#include "tessera/camera.hpp"

#include <cmath>

namespace tessera {

glm::quat camera_rotation(float yaw, float pitch) {
    return glm::angleAxis(yaw, glm::vec3(0, 1, 0)) * glm::angleAxis(-pitch, glm::vec3(1, 0, 0));
}

Camera look_at(glm::vec3 position, glm::vec3 target) {
    const glm::vec3 back = position - target;
    return {position, camera_rotation(std::atan2(back.x, back.z), std::atan2(back.y, std::hypot(back.x, back.z)))};
}

}  // namespace tessera
