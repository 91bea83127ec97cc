#pragma once

#include <span>
#include <vector>

#include "tessera/mesh.hpp"

namespace tessera {

/// Each run of this many indices is culled as one cluster.
constexpr std::size_t cluster_indices = std::size_t{3} * 64;

/// Orders triangles so that clusters are compact, and so are runs of them.
void order_into_clusters(std::vector<std::uint32_t>& indices, std::span<const Vertex> vertices);

std::vector<Bounds> cluster_bounds(std::span<const std::uint32_t> indices, std::span<const Vertex> vertices);

}  // namespace tessera
