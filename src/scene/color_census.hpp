#pragma once

#include <unordered_map>

#include "tessera/palette.hpp"

namespace tessera {

/// How often each colour occurs in some pictures. A pixel of less than half alpha counts as clear.
class ColorCensus {
public:
    void add(const Image& picture);
    void add(const ColorCensus& other);

    [[nodiscard]] bool has_clear() const { return has_clear_; }
    /// At most `count` colours, darkest first: the very ones counted, if there are no more.
    [[nodiscard]] Palette palette(std::size_t count) const;
    /// For each colour counted, as RRGGBB, the place of its nearest in `palette`.
    [[nodiscard]] std::unordered_map<std::uint32_t, std::uint8_t> matches(const Palette& palette) const;

private:
    std::unordered_map<std::uint32_t, std::uint64_t> counts_;
    bool has_clear_ = false;
};

}  // namespace tessera
