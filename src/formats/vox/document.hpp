// A .vox file's chunks, parsed but still in its own terms: Z is up and the front faces -Y.
#pragma once

#include <array>
#include <glm/mat3x3.hpp>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "tessera/voxels.hpp"

namespace tessera::vox {

struct Model {
    glm::ivec3 size;
    std::span<const unsigned char> voxels;  // X, Y, Z and colour index, in the file's bytes.
};

struct Pose {
    int frame = 0;
    glm::mat3 rotation{1};  // It may mirror.
    glm::vec3 translation{0};
};

/// A transform, a group or a shape: the members that its kind lacks are empty.
struct GraphNode {
    std::string name;
    bool hidden = false;
    int layer = -1;
    std::vector<Pose> poses;  // In order of frame.
    std::vector<int> children;
    std::map<int, int> models;  // By the frame at which each takes over.
};

struct Document {
    std::vector<Model> models;
    std::map<int, GraphNode> nodes;  // Empty in old files, whose models are the frames of an animation.
    std::set<int> hidden_layers;
    std::array<Voxel, 256> palette;  // By colour index, with materials applied.
    int last_frame = 0;              // As the file states it.
};

/// The result refers to `bytes`.
Document parse_document(std::span<const unsigned char> bytes);

}  // namespace tessera::vox
