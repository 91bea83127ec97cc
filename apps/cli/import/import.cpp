// `tessera import MODEL`, which the library runs as a child process. It prints an FBX or OBJ model as a .glb.
#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <assimp/Importer.hpp>
#include <deque>
#include <fstream>
#include <tessera/tessera.hpp>

#include "commands.hpp"
#include "import/conversion.hpp"
#include "report.hpp"
#include "system.hpp"
#include "text.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

std::string read_without_bom(const fs::path& path) {
    if (const auto size = fs::file_size(path); size > tessera::limits::file_bytes)
        throw std::runtime_error(fmt::format("{} has {} bytes; the most is {}", path.filename().string(), size,
                                             tessera::limits::file_bytes));
    std::string text(fs::file_size(path), '\0');
    if (!std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text)))
        throw std::system_error(errno, std::generic_category());
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
        throw std::runtime_error(fmt::format("{} is UTF-16; save it as UTF-8", path.filename().string()));
    return text.erase(0, text.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

/// Gives Assimp the model, and regular files that it names, and nothing else.
class Files final : public Assimp::DefaultIOSystem {
public:
    explicit Files(fs::path model) : model_(std::move(model)) {}

    const std::string& text_of(const fs::path& path) {
        if (!texts_.contains(path)) texts_[path] = read_without_bom(path);
        return texts_.at(path);
    }

    bool Exists(const char* name) const override { return tessera::find_sidecar(model_, name).has_value(); }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const auto path = tessera::find_sidecar(model_, name);
        if (!path && suffix_of(name) == ".mtl" && !std::exchange(warned_, true))
            fmt::print(stderr, "its material file \"{}\" is not beside it\n", name);
        if (!path) return nullptr;
        if (!texts_.contains(*path)) fmt::print(stderr, "read: {}\n", path->string());
        const std::string& text = text_of(*path);
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
    }

private:
    fs::path model_;
    std::map<fs::path, std::string> texts_;
    bool warned_ = false;
};

/// From an FBX file's own units and axes to metres with Y up.
aiMatrix4x4 world_from_file(const aiScene& scene) {
    aiMatrix4x4 matrix;
    const aiMetadata* settings = scene.mMetaData;
    float centimetres = 0;
    double precise = 0;
    if (!settings || !(settings->Get("UnitScaleFactor", centimetres) || settings->Get("UnitScaleFactor", precise)))
        return matrix;
    const float metres = static_cast<float>(centimetres + precise) / 100;
    for (int row = 0; const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        int axis = row;
        int sign = 1;
        settings->Get(name, axis);
        settings->Get(name + "Sign", sign);
        for (int column = 0; column < 3; ++column)
            matrix[row][column] = column == axis ? (sign < 0 ? -metres : metres) : 0;
        ++row;
    }
    if (!std::isnormal(matrix.Determinant())) throw std::runtime_error("its units or its axes make no sense");
    return matrix;
}

Json describe(const aiString& name, const aiMatrix4x4& matrix) {
    aiVector3D scale;
    aiVector3D place;
    aiQuaternion turn;
    matrix.Decompose(scale, turn, place);
    if (!std::isfinite(scale.SquareLength() + place.SquareLength() + turn.x + turn.y + turn.z + turn.w))
        throw std::runtime_error(fmt::format("node \"{}\" holds a number that is not finite", name.C_Str()));
    return {{"name", name.C_Str()},
            {"translation", {place.x, place.y, place.z}},
            {"rotation", {turn.x, turn.y, turn.z, turn.w}},
            {"scale", {scale.x, scale.y, scale.z}}};
}

void add_nodes(Conversion& model) {
    std::deque<const aiNode*> nodes{model.scene.mRootNode};
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const aiNode& source = *nodes[index];
        // Only later versions of Assimp put the units and axes on the root.
        Json node = describe(source.mName, index == 0 ? world_from_file(model.scene) : source.mTransformation);
        for (const aiNode* child : items(source.mChildren, source.mNumChildren)) {
            node["children"].push_back(nodes.size());
            nodes.push_back(child);
        }
        model.nodes.emplace(source.mName.C_Str(), model.glb.add("nodes", std::move(node)));
    }
    for (std::size_t index = 0; index < nodes.size(); ++index) add_mesh(model, *nodes[index], index);
    if (!model.glb.root.contains("meshes") && !model.scene.HasAnimations())
        throw std::runtime_error("it holds no triangles");
}

std::string convert(const fs::path& path) {
    std::error_code error;
    const auto size = fs::file_size(path, error);
    if (error) throw std::runtime_error(fs::exists(path) ? "it is not a regular file" : error.message());
    // A sound file needs a tenth of these.
    limit_process(static_cast<int>(5 + (size >> 20)), (std::size_t{1} << 30) + 400 * size);

    Assimp::Importer importer;
    auto* files = new Files(path);
    importer.SetIOHandler(files);  // Which takes ownership.
    const std::string& text = files->text_of(absolute(path));
    const bool from_blender = text.substr(0, 2048).find("Blender") != std::string::npos;
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool("IMPORT_REMOVE_EMPTY_BONES", false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene = importer.ReadFile(path.filename().string(), aiProcess_Triangulate);
    if (!scene && importer.GetException()) std::rethrow_exception(importer.GetException());
    if (!scene) throw std::runtime_error(importer.GetErrorString());

    Conversion model{*scene, path, from_blender};
    add_materials(model);
    add_nodes(model);
    add_animations(model);
    return model.glb.finish();
}

}  // namespace

int import_model(const Options& options) try {
    const std::string glb = convert(options.inputs[0]);
    make_output_binary();
    if (std::fwrite(glb.data(), 1, glb.size(), stdout) != glb.size() || std::fflush(stdout) != 0)
        throw std::system_error(errno, std::generic_category(), "cannot write a temporary file");
    return 0;
} catch (const std::exception& fault) {
    std::string cause = dynamic_cast<const std::bad_alloc*>(&fault) ? "out of memory" : fault.what();
    std::ranges::replace_if(
        cause, [](unsigned char letter) { return letter < ' '; }, ' ');
    fmt::print(stderr, "{}\n", cause.substr(0, 300));
    return fault_status;
}

}  // namespace cli
