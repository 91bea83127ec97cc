#include <fmt/format.h>

#include <fstream>

#include "benchmarks.hpp"

namespace benchmarks {
namespace {

float height(float x, float z) { return std::sin(9 * x) * std::cos(7 * z) / 10 + std::sin(40 * x + 31 * z) / 80; }

/// A unit square of hills.
struct Hills {
    explicit Hills(int triangles) {
        const int side = static_cast<int>(std::sqrt(triangles / 2)) + 1;
        for (int index = 0; index < side * side; ++index) {
            const glm::ivec2 cell(index % side, index / side);
            const glm::vec2 place = glm::vec2(cell) / static_cast<float>(side - 1);
            positions.insert(positions.end(), {place.x, height(place.x, place.y), place.y});
            if (cell.x > 0 && cell.y > 0)
                indices.insert(indices.end(),
                               {index, index - side, index - 1, index - 1, index - side, index - side - 1});
        }
    }

    std::vector<float> positions;
    std::vector<int> indices;
};

template <class T>
std::string bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

std::string chunk(const char* name, const std::string& content, const std::string& children = "") {
    return name + bytes_of(std::vector{static_cast<int>(content.size()), static_cast<int>(children.size())}) + content +
           children;
}

}  // namespace

std::string write(const std::string& name, std::string_view bytes) {
    std::ofstream(name, std::ios::binary) << bytes;
    return name;
}

std::string hills_gltf(int triangles, bool skinned) {
    const Hills hills(triangles);
    std::string binary;
    std::vector<std::string> views;
    std::vector<std::string> accessors;
    const auto add = [&](const auto& values, int component, const char* type, std::size_t width) {
        accessors.push_back(fmt::format(R"({{"bufferView": {}, "componentType": {}, "type": "{}", "count": {}}})",
                                        views.size(), component, type, values.size() / width));
        views.push_back(fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}}})", binary.size(),
                                    values.size() * sizeof values[0]));
        binary += bytes_of(values);
    };
    std::vector<std::uint8_t> joints;
    std::vector<float> weights;
    for (std::size_t x = 0; x < hills.positions.size(); x += 3) {
        joints.insert(joints.end(), {0, 1, 0, 0});
        weights.insert(weights.end(), {1 - hills.positions[x], hills.positions[x], 0, 0});
    }
    add(hills.positions, 5126, "VEC3", 3);
    add(hills.indices, 5125, "SCALAR", 1);
    add(joints, 5121, "VEC4", 4);
    add(weights, 5126, "VEC4", 4);
    add(std::vector<float>{0, 1}, 5126, "SCALAR", 1);
    add(std::vector<float>{0, 0, 0, 0, 0.3f, 0}, 5126, "VEC3", 3);
    write("hills.bin", binary);
    const char* const rig = R"("nodes": [{"mesh": 0, "skin": 0}, {}, {}], "skins": [{"joints": [1, 2]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}, "indices": 1}]}],
        "animations": [{"samplers": [{"input": 4, "output": 5}],
                        "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]}])";
    const char* const still =
        R"("nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}])";
    return write("hills.gltf",
                 fmt::format(R"({{"asset": {{"version": "2.0"}}, {}, "accessors": [{}], "bufferViews": [{}],
        "buffers": [{{"uri": "hills.bin", "byteLength": {}}}]}})",
                             skinned ? rig : still, fmt::join(accessors, ","), fmt::join(views, ","), binary.size()));
}

std::string hills_obj(int triangles) {
    const Hills hills(triangles);
    std::string text;
    for (auto point = hills.positions.begin(); point != hills.positions.end(); point += 3)
        text += fmt::format("v {} {} {}\n", point[0], point[1], point[2]);
    for (auto corner = hills.indices.begin(); corner != hills.indices.end(); corner += 3)
        text += fmt::format("f {} {} {}\n", corner[0] + 1, corner[1] + 1, corner[2] + 1);
    return write("hills.obj", text);
}

std::string hills_fbx(int triangles) {
    Hills hills(triangles);
    for (std::size_t last = 2; last < hills.indices.size(); last += 3) hills.indices[last] = ~hills.indices[last];
    return write("hills.fbx", fmt::format(R"(FBXHeaderExtension: {{ FBXVersion: 7400
}}
Objects: {{
    Geometry: 1, "Geometry::", "Mesh" {{
        Vertices: *{} {{ a: {}
        }}
        PolygonVertexIndex: *{} {{ a: {}
        }}
    }}
    Model: 2, "Model::hills", "Mesh" {{ Version: 232
    }}
}}
Connections: {{
    C: "OO",2,0
    C: "OO",1,2
}}
)",
                                          hills.positions.size(), fmt::join(hills.positions, ","), hills.indices.size(),
                                          fmt::join(hills.indices, ",")));
}

std::string hills_vox(int voxels) {
    const int side = std::min(static_cast<int>(std::cbrt(voxels * 5)), 256);
    std::vector<int> cells{0};
    for (int column = 0; column < side * side; ++column) {
        const glm::ivec2 cell(column % side, column / side);
        const glm::vec2 place = glm::vec2(cell) / static_cast<float>(side);
        for (int z = 0; z < static_cast<int>((0.2f + height(place.x, place.y)) * static_cast<float>(side)); ++z)
            cells.push_back(cell.x | cell.y << 8 | z << 16 | (40 + z / 3) << 24);
    }
    cells[0] = static_cast<int>(cells.size()) - 1;
    return write(
        "hills.vox",
        "VOX " + bytes_of(std::vector{150}) +
            chunk("MAIN", "", chunk("SIZE", bytes_of(std::vector{side, side, side})) + chunk("XYZI", bytes_of(cells))));
}

std::string grid_toml(int nodes, float side, std::string_view keys) {
    std::string text =
        fmt::format("version = 1\n[[node]]\nbox = {{size = [{0}, 1, {0}], color = \"#80a060\"}}\n", side);
    const int columns = static_cast<int>(std::ceil(std::sqrt(nodes)));
    for (int index = 0; index < nodes; ++index) {
        const glm::ivec2 cell(index % columns, index / columns);
        const glm::vec2 place = ((glm::vec2(cell) + 0.5f) / static_cast<float>(columns) - 0.5f) * side;
        text += fmt::format("[[node]]\nposition = [{}, 1.5, {}]\n{}\n", place.x, place.y, keys);
    }
    return write("grid.toml", text);
}

}  // namespace benchmarks
