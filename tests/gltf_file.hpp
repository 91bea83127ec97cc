#pragma once

#include <nlohmann/json.hpp>

#include "support.hpp"

namespace tessera::test {

using nlohmann::json;

template <class T>
std::string bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// A glTF file under construction. It starts as one node with a square from (-1, -1) to (1, 1) that faces +Z.
struct GltfFile {
    GltfFile() {
        primitive()["attributes"] = {{"POSITION", floats({-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0}, "VEC3", 4)},
                                     {"TEXCOORD_0", floats({0, 1, 1, 1, 0, 0, 1, 0}, "VEC2", 4)}};
        primitive()["indices"] = accessor(bytes_of<std::uint8_t>({0, 1, 2, 2, 1, 3}), 5121, "SCALAR", 6);
        primitive()["material"] = 0;
    }

    json& primitive() { return root["meshes"][0]["primitives"][0]; }
    json& material() { return root["materials"][0]; }

    int add(const char* list, const json& item) {
        root[list].push_back(item);
        return static_cast<int>(root[list].size()) - 1;
    }
    int view(const std::string& bytes) {
        const int index =
            add("bufferViews", {{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", bytes.size()}});
        binary += bytes + std::string(-bytes.size() % 4, '\0');
        root["buffers"][0]["byteLength"] = binary.size();
        return index;
    }
    int accessor(const std::string& bytes, int component, const char* type, int count) {
        return add("accessors",
                   {{"bufferView", view(bytes)}, {"componentType", component}, {"type", type}, {"count", count}});
    }
    int floats(const std::vector<float>& values, const char* type, int count) {
        return accessor(bytes_of(values), 5126, type, count);
    }

    [[nodiscard]] std::string glb() const {
        std::string text = root.dump();
        text.append(-text.size() % 4, ' ');
        const auto word = [](std::size_t value) {
            return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(value)});
        };
        return "glTF" + word(2) + word(28 + text.size() + binary.size()) + word(text.size()) + "JSON" + text +
               word(binary.size()) + std::string("BIN\0", 4) + binary;
    }
    [[nodiscard]] Result<LoadedScene> load() const { return load_scene(folder.write("model.glb", glb())); }

    json root = json::parse(
        R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "square", "mesh": 0}], "materials": [{}]})");
    std::string binary;
    Folder folder;
};

}  // namespace tessera::test
