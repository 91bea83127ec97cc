#pragma once

#include <cstring>
#include <glm/glm.hpp>
#include <ranges>
#include <span>

#include "gpu/free_list.hpp"
#include "gpu/members.hpp"

namespace tessera::gpu {

/// Copies a struct of 32-bit numbers, GLM's types, arrays and other such structs into the standard layout of a uniform
/// block. The structs that C++ and GLSL share then need no padding in either.
class Std140 {
public:
    /// The bytes of an array's element or a struct start at a multiple of this, and fill one.
    static constexpr std::size_t row = 16;

    /// With no room, it only measures.
    template <class Block>
    static std::size_t write(const Block& block, std::span<std::byte> room = {}) {
        Std140 layout(room.data());
        layout.put_in_rows(block);
        return layout.size_;
    }

private:
    explicit Std140(std::byte* bytes) : bytes_(bytes) {}

    template <class Value>
    void put(const Value& value) {
        if constexpr (std::is_arithmetic_v<Value>) {
            static_assert(sizeof value == 4);
            copy(value, sizeof value);
        } else if constexpr (std::ranges::range<Value>) {
            for (const auto& element : value) put_in_rows(element);
        } else if constexpr (requires { typename Value::col_type; }) {
            for (int column = 0; column < Value::length(); ++column) put_in_rows(value[column]);
        } else if constexpr (requires { Value::length(); }) {
            static_assert(sizeof value[0] == 4);
            copy(value, Value::length() == 3 ? row : sizeof value);
        } else {
            size_ = round_up(size_, row);
            for_each_member(value, [this](const auto& member) { this->put(member); });
            size_ = round_up(size_, row);
        }
    }

    template <class Value>
    void put_in_rows(const Value& value) {
        size_ = round_up(size_, row);
        put(value);
        size_ = round_up(size_, row);
    }

    template <class Value>
    void copy(const Value& value, std::size_t alignment) {
        size_ = round_up(size_, alignment);
        if (bytes_) std::memcpy(bytes_ + size_, &value, sizeof value);
        size_ += sizeof value;
    }

    std::byte* bytes_;
    std::size_t size_ = 0;
};

}  // namespace tessera::gpu
