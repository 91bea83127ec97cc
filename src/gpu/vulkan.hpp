// Vulkan-Hpp is slow to compile. Only this folder's .cpp files may reach it.
#pragma once

#define VULKAN_HPP_NO_CONSTRUCTORS
#define VULKAN_HPP_NO_SETTERS
#define VULKAN_HPP_NO_SMART_HANDLE
#define VULKAN_HPP_NO_SPACESHIP_OPERATOR
#include <vulkan/vulkan_raii.hpp>

#include "support/failure.hpp"

namespace tessera::gpu {

template <class Container>
std::uint32_t count(const Container& container) {
    return static_cast<std::uint32_t>(std::size(container));
}

/// Throws the fault again in words that tell a user what happened.
[[noreturn]] inline void fail_for(const vk::SystemError& fault) {
    if (fault.code() == vk::Result::eErrorDeviceLost)
        fail(Code::device, "the graphics device was lost, as when its driver restarts; a new renderer is needed");
    if (fault.code() == vk::Result::eErrorOutOfDeviceMemory) fail(Code::out_of_memory, "the device is out of memory");
    if (fault.code() == vk::Result::eErrorOutOfHostMemory) throw std::bad_alloc();
    fail(Code::device, "{}", fault.what());
}

}  // namespace tessera::gpu
