#pragma once

#include "snapshot/snapshot_cache.hpp"

namespace tessera {

/// A snapshot for answering a question about a scene. Other threads' questions wait until it is dropped.
class QueriedScene {
public:
    explicit QueriedScene(const Scene& scene, const DrawContents& contents = {});

    const Snapshot& operator*() const { return snapshot_; }
    const Snapshot* operator->() const { return &snapshot_; }

private:
    std::scoped_lock<std::mutex> lock_;
    Snapshot snapshot_;
};

}  // namespace tessera
