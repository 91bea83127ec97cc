#pragma once

#include <cstdint>
#include <iterator>
#include <map>
#include <optional>

namespace tessera::gpu {

constexpr std::uint64_t round_up(std::uint64_t value, std::uint64_t step) { return (value + step - 1) / step * step; }

/// Hands out ranges of one block, first fit, and joins them again as they come back.
class FreeList {
public:
    explicit FreeList(std::uint64_t size) : size_(size), gaps_{{0, size}} {}

    std::optional<std::uint64_t> take(std::uint64_t size, std::uint64_t alignment) {
        for (const auto& gap : gaps_) {
            const auto [begin, end] = gap;  // A copy, as the gap is about to go.
            const std::uint64_t offset = round_up(begin, alignment);
            if (offset + size > end) continue;
            gaps_.erase(begin);
            if (begin < offset) gaps_[begin] = offset;
            if (offset + size < end) gaps_[offset + size] = end;
            return offset;
        }
        return std::nullopt;
    }

    void give_back(std::uint64_t offset, std::uint64_t size) {
        std::uint64_t end = offset + size;
        if (const auto after = gaps_.extract(end)) end = after.mapped();
        const auto next = gaps_.lower_bound(offset);
        const bool touches = next != gaps_.begin() && std::prev(next)->second == offset;
        gaps_[touches ? std::prev(next)->first : offset] = end;
    }

    [[nodiscard]] bool unused() const { return gaps_.contains(0) && gaps_.at(0) == size_; }

private:
    std::uint64_t size_;
    std::map<std::uint64_t, std::uint64_t> gaps_;  // From begin to end.
};

}  // namespace tessera::gpu
