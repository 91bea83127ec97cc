#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <type_traits>

namespace tessera {

/// A 64-bit digest of everything that went into some kept result. The result is still good while its digest is.
class Fingerprint {
public:
    Fingerprint() = default;

    /// The values must have no padding.
    template <class... Values>
    static Fingerprint of(const Values&... values) {
        return Fingerprint().add(values...);
    }

    template <class... Values>
    Fingerprint& add(const Values&... values) {
        static_assert((std::is_trivially_copyable_v<Values> && ...));
        (add_bytes({reinterpret_cast<const char*>(&values), sizeof(Values)}), ...);
        return *this;
    }

    Fingerprint& add_bytes(std::string_view bytes) {
        constexpr std::uint64_t odd_multiplier = 0x9e3779b97f4a7c15;
        digest_ = ((digest_ >> 29 ^ digest_) + 1) * odd_multiplier + std::hash<std::string_view>()(bytes);
        return *this;
    }

    /// Becomes `wanted`, and returns whether that was a change.
    bool update(Fingerprint wanted) {
        const bool changed = digest_ != wanted.digest_;
        digest_ = wanted.digest_;
        return changed;
    }

    [[nodiscard]] std::uint64_t value() const { return digest_; }
    bool operator==(const Fingerprint&) const = default;

private:
    std::uint64_t digest_ = 0;
};

}  // namespace tessera
