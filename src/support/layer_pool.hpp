#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "support/fingerprint.hpp"

namespace tessera {

/// Decides which picture each layer of an array image holds. It has only as many layers as were ever wanted at once.
class LayerPool {
public:
    /// Gives each key the layer that already holds it, or else the one that has gone unwanted for longest.
    /// Until there are `room` layers, it adds one in place of that.
    std::vector<int> assign(std::span<const Fingerprint> keys, int room = 0) {
        ++round_;
        for (Layer& layer : layers_) {
            if (std::ranges::find(keys, layer.key) != keys.end()) layer.last_wanted = round_;
        }
        std::vector<int> assigned;
        for (const Fingerprint& key : keys) {
            auto layer = std::ranges::find(layers_, key, &Layer::key);
            if (layer == layers_.end()) {
                layer = std::ranges::min_element(layers_, {}, &Layer::last_wanted);
                if (layers_.empty() || size() < room || layer->last_wanted == round_)
                    layer = layers_.emplace(layers_.end());
                *layer = {key, round_};
            }
            assigned.push_back(static_cast<int>(layer - layers_.begin()));
        }
        return assigned;
    }

    [[nodiscard]] int size() const { return static_cast<int>(layers_.size()); }

private:
    struct Layer {
        Fingerprint key;
        std::uint64_t last_wanted = 0;
    };

    std::vector<Layer> layers_;
    std::uint64_t round_ = 0;
};

}  // namespace tessera
