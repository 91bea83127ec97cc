#pragma once

#include <cstdint>
#include <glm/vec3.hpp>

namespace tessera {

/// Three numbers from 0 up to 1 that look random, and are the same for a cell on every platform.
inline glm::vec3 scatter(glm::ivec3 cell) {
    std::uint64_t bits = 0;
    for (int axis = 0; axis < 3; ++axis) {
        bits = (bits + static_cast<std::uint32_t>(cell[axis]) + 1) * 0x9e3779b97f4a7c15;
        bits = (bits ^ bits >> 29) * 0xd6e8feb86659fd93;
        bits ^= bits >> 32;
    }
    constexpr std::uint64_t range = 1 << 21;
    return glm::vec3(bits % range, bits / range % range, bits / range / range % range) / static_cast<float>(range);
}

}  // namespace tessera
