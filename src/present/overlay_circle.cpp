#include <cmath>
#include <numbers>

#include "tessera/overlay.hpp"

namespace tessera {

void Overlay::circle(glm::vec3 center, float radius, const Style& style) {
    constexpr int sides = 64;
    const glm::vec3 second_axis = style.space == Space::world ? glm::vec3(0, 0, 1) : glm::vec3(0, 1, 0);
    Mark& mark = marks.emplace_back(Mark{.style = style});
    for (int side = 0; side < sides; ++side) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / sides;
        mark.points.push_back(center + radius * (glm::vec3(std::cos(angle), 0, 0) + std::sin(angle) * second_axis));
    }
}

}  // namespace tessera
