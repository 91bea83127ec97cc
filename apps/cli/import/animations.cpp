#include <array>

#include "import/conversion.hpp"

namespace cli {
namespace {

class Clip {
public:
    Clip(Conversion& model, const aiAnimation& source)
        : model_(model), ticks_(source.mTicksPerSecond > 0 ? source.mTicksPerSecond : 25) {
        for (const aiNodeAnim* track : items(source.mChannels, source.mNumChannels)) {
            const auto vector = [](const aiVectorKey& key) {
                return std::array{key.mValue.x, key.mValue.y, key.mValue.z};
            };
            const std::string node = track->mNodeName.C_Str();
            add(node, "translation", items(track->mPositionKeys, track->mNumPositionKeys), vector);
            add(node, "scale", items(track->mScalingKeys, track->mNumScalingKeys), vector);
            add(node, "rotation", items(track->mRotationKeys, track->mNumRotationKeys), [](const aiQuatKey& key) {
                return std::array{key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w};
            });
        }
        for (const aiMeshMorphAnim* track : items(source.mMorphMeshChannels, source.mNumMorphMeshChannels))
            add_morphs(*track);
    }

    Json json{{"samplers", Json::array()}, {"channels", Json::array()}};

private:
    template <class Key, class Read>
    void add(const std::string& node, const char* property, std::span<Key> keys, Read read) {
        if (keys.empty() || !model_.nodes.contains(node)) return;
        std::vector<float> times;
        std::vector<float> values;
        for (const Key& key : keys) {
            times.push_back(static_cast<float>(key.mTime / ticks_));
            std::ranges::copy(read(key), std::back_inserter(values));
        }
        json["channels"].push_back(
            {{"sampler", json["samplers"].size()}, {"target", {{"node", model_.nodes.at(node)}, {"path", property}}}});
        json["samplers"].push_back({{"input", model_.glb.add_accessor(times, "SCALAR")},
                                    {"output", model_.glb.add_accessor(values, "SCALAR")}});
    }

    void add_morphs(const aiMeshMorphAnim& track) {
        const std::string name = track.mName.C_Str();  // The node's, then a star and a number.
        const aiNode* node = model_.scene.mRootNode->FindNode(name.substr(0, name.rfind('*')).c_str());
        if (!node || node->mNumMeshes == 0) return;
        // A key lists only the shapes that have one at its time.
        std::vector<float> weights(model_.scene.mMeshes[node->mMeshes[0]]->mNumAnimMeshes);
        if (weights.empty()) return;
        add(node->mName.C_Str(), "weights", items(track.mKeys, track.mNumKeys), [&](const aiMeshMorphKey& key) {
            for (unsigned index = 0; index < key.mNumValuesAndWeights; ++index) {
                if (key.mValues[index] < weights.size())
                    weights[key.mValues[index]] = static_cast<float>(key.mWeights[index]);
            }
            return weights;
        });
    }

    Conversion& model_;
    double ticks_;  // A second.
};

}  // namespace

void add_animations(Conversion& model) {
    const auto sources = items(model.scene.mAnimations, model.scene.mNumAnimations);
    // Blender writes Armature|Clip.
    const auto short_name = [](const aiAnimation* source) {
        const std::string name = source->mName.C_Str();
        return name.substr(name.rfind('|') + 1);
    };
    for (const aiAnimation* source : sources) {
        Clip clip(model, *source);
        const bool unique = std::ranges::count(sources, short_name(source), short_name) == 1;
        clip.json["name"] = unique ? short_name(source) : source->mName.C_Str();
        if (!clip.json["channels"].empty()) model.glb.add("animations", std::move(clip.json));
    }
}

}  // namespace cli
