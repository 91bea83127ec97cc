#include "formats/gltf/materials.hpp"

#include "formats/files.hpp"
#include "formats/images.hpp"

namespace tessera::gltf {
namespace {

constexpr const char* texture_transform = "KHR_texture_transform";

Wrap to_wrap(int code) {
    if (code == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::clamp;
    return code == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror : Wrap::repeat;
}

glm::mat3x2 read_uv_transform(const tinygltf::Value& transform) {
    const auto angle = static_cast<float>(number(member(transform, "rotation"), 0));
    const glm::vec2 scale = to_vector(numbers(member(transform, "scale")), glm::vec2(1));
    return {glm::vec2(std::cos(angle), -std::sin(angle)) * scale.x,
            glm::vec2(std::sin(angle), std::cos(angle)) * scale.y,
            to_vector(numbers(member(transform, "offset")), glm::vec2(0))};
}

}  // namespace

MaterialUse Materials::use(int index) {
    if (index < 0) return {};
    if (!entries_.contains(index)) {
        const tinygltf::Material& source = item(document_.materials, index, "material");
        entries_[index] = reading("material", index, [&] { return read_material(source); });
    }
    const Entry& entry = entries_.at(index);
    return {entry.id, entry.color.uv_set, entry.emission.uv_set};
}

Materials::Entry Materials::read_material(const tinygltf::Material& source) {
    const auto slot = [&](const tinygltf::TextureInfo& info) {
        return read_slot(info.index, info.texCoord, extension(info.extensions, texture_transform));
    };
    Entry entry{.emission = slot(source.emissiveTexture)};
    Material& material = entry.material;
    if (const auto& older = extension(source.extensions, "KHR_materials_pbrSpecularGlossiness"); older.IsObject()) {
        const tinygltf::Value& info = member(older, "diffuseTexture");
        material.color = to_vector(numbers(member(older, "diffuseFactor")), material.color);
        entry.color = read_slot(index_in(member(info, "index")), index_in(member(info, "texCoord"), 0),
                                member(member(info, "extensions"), texture_transform));
    } else {
        material.color = to_vector(source.pbrMetallicRoughness.baseColorFactor, material.color);
        entry.color = slot(source.pbrMetallicRoughness.baseColorTexture);
    }
    material.double_sided = source.doubleSided;
    material.unlit = source.extensions.contains("KHR_materials_unlit");
    if (!material.unlit) {
        const double strength =
            number(member(extension(source.extensions, "KHR_materials_emissive_strength"), "emissiveStrength"), 1);
        material.emission = to_vector(source.emissiveFactor, material.emission) * static_cast<float>(strength);
    }
    if (source.alphaMode == "MASK") material.alpha_cutoff = static_cast<float>(source.alphaCutoff);
    material.blend = source.alphaMode == "BLEND";
    entry.id = unwrap(loaded_.scene.add_material(material));
    return entry;
}

Materials::Slot Materials::read_slot(int texture_index, int uv_set, const tinygltf::Value& transform) {
    if (texture_index < 0) return {};
    const tinygltf::Texture& texture = item(document_.textures, texture_index, "texture");
    Slot slot{.use = {.uv_transform = read_uv_transform(transform)},
              .image = index_in(member(extension(texture.extensions, "EXT_texture_webp"), "source"), texture.source),
              .uv_set = index_in(member(transform, "texCoord"), uv_set)};
    if (texture.sampler >= 0) {
        const tinygltf::Sampler& sampler = item(document_.samplers, texture.sampler, "sampler");
        slot.use.wrap_u = to_wrap(sampler.wrapS);
        slot.use.wrap_v = to_wrap(sampler.wrapT);
        slot.use.smooth = sampler.magFilter != TINYGLTF_TEXTURE_FILTER_NEAREST;
        slot.use.mipmaps =
            sampler.minFilter != TINYGLTF_TEXTURE_FILTER_NEAREST && sampler.minFilter != TINYGLTF_TEXTURE_FILTER_LINEAR;
    }
    if (slot.image < 0) {
        loaded_.warnings.push_back(
            fmt::format("texture {} is left out: it has no PNG, JPEG or WebP image", texture_index));
    } else if (!images_.contains(slot.image)) {
        start_decoding(slot.image);
    }
    return slot;
}

void Materials::start_decoding(int index) {
    const tinygltf::Image& image = item(document_.images, index, "image");
    // A copy, because decompressing meshes adds to the document's buffers.
    const auto encoded = image.bufferView >= 0 ? view_bytes(document_, image.bufferView) : std::span(image.image);
    images_[index] = decoders_.add([bytes = Bytes(encoded.begin(), encoded.end())] {
        return guarded([&] {
            if (bytes.empty()) fail("the file is missing, empty or unreadable");
            return decode_image(bytes);
        });
    });
}

void Materials::finish() {
    std::map<int, TextureId> textures;
    for (auto& [index, decoding] : images_) {
        if (Result<Image> image = decoding.get()) {
            textures[index] = unwrap(loaded_.scene.add_texture({std::move(*image)}));
        } else if (image.error().code == Code::out_of_memory) {
            fail(Code::out_of_memory, "image {}: out of memory", index);
        } else {
            const tinygltf::Image& source = item(document_.images, index, "image");
            loaded_.warnings.push_back(fmt::format("image {} \"{}\" is left out: {}", index,
                                                   source.uri.empty() ? source.name : source.uri,
                                                   image.error().message));
        }
    }
    for (auto& [index, entry] : entries_) {
        for (Slot* slot : {&entry.color, &entry.emission}) slot->use.texture = textures[slot->image];
        entry.material.color_texture = entry.color.use;
        entry.material.emission_texture = entry.emission.use;
        // Without its texture to say where, the whole surface would glow.
        if (entry.emission.image >= 0 && !entry.emission.use.texture) entry.material.emission = glm::vec3(0);
        unwrap(loaded_.scene.set_material(entry.id, entry.material));
    }
}

}  // namespace tessera::gltf
