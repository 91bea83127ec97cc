#pragma once

#include <cstdint>

namespace tessera {

/// Names something in one Scene. Using it after that thing's removal, or in another scene, is an error value.
template <class Kind>
struct Handle {
    std::uint32_t index = 0;
    std::uint64_t stamp = 0;  ///< Tells the successive owners of an index apart; 0 names nothing.

    explicit operator bool() const { return stamp != 0; }
    bool operator==(const Handle&) const = default;
};

using TextureId = Handle<struct Texture>;
using MaterialId = Handle<struct Material>;
using MeshId = Handle<struct Mesh>;
using VoxelsId = Handle<class VoxelModel>;
using NodeId = Handle<struct Node>;
using AnimationId = Handle<struct Animation>;

}  // namespace tessera
