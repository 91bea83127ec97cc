#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace tessera {

struct Change {
    /// Of a node's kinds, a later one includes the earlier.
    enum class Kind : std::uint8_t {
        none,
        pose,      // Where it stands, or its joints or morph weights.
        contents,  // What it shows, or whether it exists.
        material,
    };

    Kind kind;
    std::uint32_t index;  // Of the node's or the material's handle.
};

/// What has happened to a scene lately. Each reader remembers the revision that it last saw.
class ChangeLog {
public:
    [[nodiscard]] std::uint64_t revision() const { return forgotten_ + changes_.size(); }

    /// None if it no longer reaches back so far. Then anything may have changed.
    [[nodiscard]] std::optional<std::span<const Change>> since(std::uint64_t revision) const {
        if (revision < forgotten_) return std::nullopt;
        return std::span(changes_).subspan(revision - forgotten_);
    }

    /// It remembers at least `most` changes.
    void add(Change change, std::size_t most) {
        if (changes_.size() >= 2 * most) {
            forgotten_ += changes_.size() - most;
            changes_.erase(changes_.begin(), changes_.end() - static_cast<std::ptrdiff_t>(most));
        }
        changes_.push_back(change);
    }

private:
    std::vector<Change> changes_;
    std::uint64_t forgotten_ = 1;  // So that a new reader, at 0, reads everything.
};

}  // namespace tessera
