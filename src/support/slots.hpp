#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "support/fingerprint.hpp"

namespace tessera {

/// Gives each wanted thing the slot that already holds it, or else an empty one, or else one that holds nothing wanted.
/// There must be enough slots.
inline std::vector<int> assign_slots(std::vector<Fingerprint> held, std::span<const Fingerprint> wanted) {
    std::vector<int> slots;
    for (const Fingerprint& thing : wanted) {
        auto slot = std::ranges::find(held, thing);
        if (slot == held.end()) {
            slot = std::ranges::find(held, Fingerprint());
            if (slot == held.end())
                slot = std::ranges::find_if(
                    held, [&](const Fingerprint& old) { return std::ranges::find(wanted, old) == wanted.end(); });
            *slot = thing;
        }
        slots.push_back(static_cast<int>(slot - held.begin()));
    }
    return slots;
}

}  // namespace tessera
