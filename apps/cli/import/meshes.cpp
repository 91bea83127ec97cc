#include <meshoptimizer.h>

#include <array>

#include "import/conversion.hpp"

namespace cli {
namespace {

/// The joints of all of one node's meshes.
struct Skin {
    std::vector<std::size_t> joints;
    std::vector<aiMatrix4x4> inverse_binds;  // By columns.

    std::uint16_t place_of(const Conversion& model, const aiBone& bone) {
        const auto node = model.nodes.find(bone.mName.C_Str());
        if (node == model.nodes.end())
            throw std::runtime_error(fmt::format("there is no bone \"{}\"", bone.mName.C_Str()));
        const auto place = std::ranges::find(joints, node->second) - joints.begin();
        if (place == std::ssize(joints)) {
            joints.push_back(node->second);
            inverse_binds.push_back(aiMatrix4x4(bone.mOffsetMatrix).Transpose());
        }
        return static_cast<std::uint16_t>(place);
    }
};

/// The strongest of a vertex's bones.
struct Pulls {
    static constexpr std::size_t most = 8;
    std::array<std::uint16_t, most> joints{};
    std::array<float, most> weights{};
};

std::vector<Pulls> read_pulls(const Conversion& model, const aiMesh& mesh, Skin& skin) {
    std::vector<Pulls> all(mesh.HasBones() ? mesh.mNumVertices : 0);
    for (const aiBone* bone : items(mesh.mBones, mesh.mNumBones)) {
        const std::uint16_t joint = skin.place_of(model, *bone);
        for (const aiVertexWeight& pull : items(bone->mWeights, bone->mNumWeights)) {
            Pulls& pulls = all.at(pull.mVertexId);
            const auto weakest = std::ranges::min_element(pulls.weights) - pulls.weights.begin();
            if (pull.mWeight > pulls.weights[weakest])
                std::tie(pulls.joints[weakest], pulls.weights[weakest]) = std::tie(joint, pull.mWeight);
        }
    }
    return all;
}

/// Assimp gives each corner of each face a vertex of its own.
struct Welding {
    Welding(const aiMesh& mesh, const std::vector<Pulls>& pulls) {
        std::vector<meshopt_Stream> streams;
        const auto compare = [&](const auto* values) {
            if (values) streams.push_back({values, sizeof *values, sizeof *values});
        };
        for (const aiVector3D* values : {mesh.mVertices, mesh.mNormals, mesh.mTextureCoords[0]}) compare(values);
        compare(mesh.mColors[0]);
        compare(pulls.empty() ? nullptr : pulls.data());
        for (const aiFace& face : items(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices == 3) indices.insert(indices.end(), face.mIndices, face.mIndices + 3);
        }
        std::vector<unsigned> places(mesh.mNumVertices);
        sources.resize(meshopt_generateVertexRemapMulti(places.data(), indices.data(), indices.size(), places.size(),
                                                        streams.data(), streams.size()));
        for (std::uint32_t& index : indices) {
            sources[places[index]] = index;
            index = places[index];
        }
    }

    template <class Read>
    auto gather(Read read) const {
        std::vector<decltype(read(0U))> values;
        std::ranges::transform(sources, std::back_inserter(values), read);
        return values;
    }

    std::vector<unsigned> sources;  // For each welded vertex, one of Assimp's.
    std::vector<std::uint32_t> indices;
};

void add_pulls(Glb& glb, const Welding& welding, const std::vector<Pulls>& pulls, Json& attributes) {
    for (std::size_t first = 0; first < Pulls::most; first += 4) {
        if (std::ranges::none_of(pulls, [&](const Pulls& each) { return each.weights[first] > 0; })) return;
        const auto four = [&](const auto& all) {
            return std::array{all[first], all[first + 1], all[first + 2], all[first + 3]};
        };
        attributes[fmt::format("JOINTS_{}", first / 4)] =
            glb.add_accessor(welding.gather([&](unsigned at) { return four(pulls[at].joints); }), "VEC4", Glb::uint16);
        attributes[fmt::format("WEIGHTS_{}", first / 4)] =
            glb.add_accessor(welding.gather([&](unsigned at) { return four(pulls[at].weights); }), "VEC4");
    }
}

Json add_primitive(Conversion& model, const aiMesh& mesh, Skin& skin) {
    Glb& glb = model.glb;
    const std::vector<Pulls> pulls = read_pulls(model, mesh, skin);
    const Welding welding(mesh, pulls);
    const auto add = [&](const char* type, auto read) { return glb.add_accessor(welding.gather(read), type); };
    Json primitive{{"indices", glb.add_accessor(welding.indices, "SCALAR", Glb::uint32)},
                   {"material", mesh.mMaterialIndex}};
    Json attributes{{"POSITION", add("VEC3", [&](unsigned at) { return mesh.mVertices[at]; })}};
    if (mesh.mNormals) attributes["NORMAL"] = add("VEC3", [&](unsigned at) { return mesh.mNormals[at]; });
    if (const aiVector3D* uvs = mesh.mTextureCoords[0])
        attributes["TEXCOORD_0"] = add("VEC2", [&](unsigned at) { return std::array{uvs[at].x, 1 - uvs[at].y}; });
    if (const aiColor4D* colors = mesh.mColors[0]) {
        attributes["COLOR_0"] = add("VEC3", [&](unsigned at) {
            return std::array{linear_from_srgb(colors[at].r), linear_from_srgb(colors[at].g),
                              linear_from_srgb(colors[at].b)};
        });
    }
    add_pulls(glb, welding, pulls, attributes);
    primitive["attributes"] = attributes;
    for (const aiAnimMesh* shape : items(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
        const bool fits = shape->mVertices && shape->mNumVertices == mesh.mNumVertices;
        const auto offset = [&](unsigned at) {
            return fits ? shape->mVertices[at] - mesh.mVertices[at] : aiVector3D();
        };
        primitive["targets"].push_back({{"POSITION", add("VEC3", offset)}});
    }
    return primitive;
}

}  // namespace

void add_mesh(Conversion& model, const aiNode& source, std::size_t node) {
    Json primitives;
    Skin skin;
    for (const unsigned index : items(source.mMeshes, source.mNumMeshes)) {
        const aiMesh& mesh = *model.scene.mMeshes[index];
        if (mesh.mPrimitiveTypes & aiPrimitiveType_TRIANGLE) primitives.push_back(add_primitive(model, mesh, skin));
    }
    if (primitives.empty()) return;
    Json added{{"mesh", model.glb.add("meshes", {{"primitives", primitives}})}};
    if (!skin.joints.empty()) {
        const std::size_t matrices = model.glb.add_accessor(skin.inverse_binds, "MAT4");
        added["skin"] = model.glb.add("skins", {{"joints", skin.joints}, {"inverseBindMatrices", matrices}});
    }
    model.glb.root["nodes"][node].update(added);
}

}  // namespace cli
