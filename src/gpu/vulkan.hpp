// Vulkan-Hpp is slow to compile. Only this folder's .cpp files may reach it.
#pragma once

#define VULKAN_HPP_NO_CONSTRUCTORS
#define VULKAN_HPP_NO_SETTERS
#define VULKAN_HPP_NO_SMART_HANDLE
#define VULKAN_HPP_NO_SPACESHIP_OPERATOR
#include <vulkan/vulkan_raii.hpp>

namespace tessera::gpu {

template <class Container>
std::uint32_t count(const Container& container) {
    return static_cast<std::uint32_t>(std::size(container));
}

}  // namespace tessera::gpu
