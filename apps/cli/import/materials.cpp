#include <fmt/format.h>

#include <cmath>
#include <set>
#include <tessera/tessera.hpp>

#include "import/conversion.hpp"

namespace cli {
namespace {

std::string to_uri(const std::filesystem::path& path) {
    std::string uri;
    for (const unsigned char byte : path.generic_u8string()) uri += fmt::format("%{:02X}", byte);
    return uri;
}

class Materials {
public:
    explicit Materials(Conversion& model) : model_(model) {}

    void add(const aiMaterial& source) {
        // Exporters leave any colour beside a texture, and mean it to be replaced.
        const Json texture = read_texture(source, aiTextureType_DIFFUSE);
        Json color = texture.is_null() ? read_color(source, AI_MATKEY_COLOR_DIFFUSE, 0.8f) : Json{1, 1, 1};
        // Many write 0 where they mean no transparency.
        float opacity = 1;
        source.Get(AI_MATKEY_OPACITY, opacity);
        const bool glass = opacity > 0 && opacity < 0.99f;
        color.push_back(glass ? opacity : 1);

        Json material{{"pbrMetallicRoughness", {{"baseColorFactor", color}}},
                      {"emissiveFactor", read_color(source, AI_MATKEY_COLOR_EMISSIVE, 0)},
                      {"doubleSided", true}};
        if (!texture.is_null()) material["pbrMetallicRoughness"]["baseColorTexture"] = texture;
        if (glass || !texture.is_null()) material["alphaMode"] = glass ? "BLEND" : "MASK";
        if (const Json glow = read_texture(source, aiTextureType_EMISSIVE); !glow.is_null())
            material.update({{"emissiveTexture", glow}, {"emissiveFactor", {1, 1, 1}}});
        model_.glb.add("materials", material);
    }

    void warn_of_missing() const {
        if (missing_.empty()) return;
        fmt::print(stderr, "texture \"{}\"{} not beside the model, so plain colour stands in\n", *missing_.begin(),
                   missing_.size() == 1 ? " is" : fmt::format(" and {} more are", missing_.size() - 1));
    }

private:
    [[nodiscard]] Json read_color(const aiMaterial& source, const char* key, unsigned type, unsigned index,
                                  float fallback) const {
        aiColor3D color(fallback);
        source.Get(key, type, index, color);
        Json channels;
        for (const float channel : {color.r, color.g, color.b}) {
            const float value = channel > 0 ? std::min(channel, 1.0f) : 0;
            channels.push_back(model_.linear_colors ? value : linear_from_srgb(value));
        }
        return channels;
    }

    Json read_texture(const aiMaterial& source, aiTextureType use) {
        aiString name;
        if (source.GetTexture(use, 0, &name) != aiReturn_SUCCESS || name.length == 0) return {};
        const auto [entry, added] = textures_.try_emplace(name.C_Str());
        if (!added) return entry->second;
        Json image;
        if (const aiTexture* embedded = model_.scene.GetEmbeddedTexture(name.C_Str());
            embedded && embedded->mHeight == 0) {
            image["bufferView"] =
                model_.glb.add_view({reinterpret_cast<const std::byte*>(embedded->pcData), embedded->mWidth});
        } else if (const auto path = tessera::find_sidecar(model_.path, name.C_Str())) {
            image["uri"] = to_uri(*path);
        } else {
            missing_.insert(name.C_Str());
            return {};
        }
        image["name"] = name.C_Str();
        return entry->second = {{"index", model_.glb.add("textures", {{"source", model_.glb.add("images", image)}})}};
    }

    Conversion& model_;
    std::map<std::string, Json> textures_;
    std::set<std::string> missing_;
};

}  // namespace

float linear_from_srgb(float value) {
    return value <= 0.04045f ? value / 12.92f : std::pow((value + 0.055f) / 1.055f, 2.4f);
}

void add_materials(Conversion& model) {
    Materials materials(model);
    for (const aiMaterial* source : items(model.scene.mMaterials, model.scene.mNumMaterials)) materials.add(*source);
    materials.warn_of_missing();
}

}  // namespace cli
