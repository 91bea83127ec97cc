#pragma once

#include <future>
#include <map>

#include "formats/gltf/document.hpp"
#include "support/worker_pool.hpp"
#include "tessera/load.hpp"

namespace tessera::gltf {

/// What a primitive needs to know of its material.
struct MaterialUse {
    MaterialId id;
    int color_uv_set = 0;
    int emission_uv_set = 0;
};

/// Adds materials as primitives ask for them. Their images are decoded on other threads in the meantime.
class Materials {
public:
    Materials(const Document& document, LoadedScene& loaded) : document_(document), loaded_(loaded) {}

    /// -1 is glTF's default material.
    MaterialUse use(int index);
    /// Waits for the images and gives each material its textures. One that cannot be read is a warning.
    void finish();

private:
    struct Slot {
        TextureUse use;
        int image = -1;
        int uv_set = 0;
    };
    struct Entry {
        Material material;
        MaterialId id;
        Slot color;
        Slot emission;
    };

    Entry read_material(const tinygltf::Material& source);
    Slot read_slot(int texture_index, int uv_set, const tinygltf::Value& transform);
    void start_decoding(int index);

    const Document& document_;
    LoadedScene& loaded_;
    std::map<int, Entry> entries_;
    std::map<int, std::future<Result<Image>>> images_;
    WorkerPool decoders_;
};

}  // namespace tessera::gltf
