#include "formats/gltf/document.hpp"

#include <array>
#include <nlohmann/json.hpp>
#include <regex>

#include "formats/files.hpp"
#include "formats/gltf/gltf.hpp"
#include "support/text.hpp"
#include "tessera/limits.hpp"

namespace tessera::gltf {
namespace {

using nlohmann::json;

// The names by which tinygltf asks for the folder of the file, and for buffers that have no file of their own.
constexpr std::string_view base_folder = "base/";
constexpr const char* binary_chunk_uri = "tessera-binary-chunk";
constexpr const char* placeholder_uri = "data:application/octet-stream;base64,AA==";

void check_extensions(const json& root) {
    // Those after KHR_lights_punctual change only what Tessera's own lighting replaces.
    constexpr std::array known{
        "EXT_mesh_gpu_instancing",    "EXT_meshopt_compression",         "EXT_texture_webp",
        "KHR_draco_mesh_compression", "KHR_materials_emissive_strength", "KHR_materials_pbrSpecularGlossiness",
        "KHR_materials_unlit",        "KHR_mesh_quantization",           "KHR_texture_transform",
        "KHR_lights_punctual",        "KHR_materials_anisotropy",        "KHR_materials_clearcoat",
        "KHR_materials_ior",          "KHR_materials_iridescence",       "KHR_materials_sheen",
        "KHR_materials_specular",     "KHR_materials_transmission",      "KHR_materials_variants",
        "KHR_materials_volume"};
    for (const std::string& name : root.value("extensionsRequired", std::vector<std::string>())) {
        if (std::ranges::find(known, name) == known.end())
            fail("it requires the extension {}, which Tessera does not support", name);
    }
}

struct Chunks {
    std::span<const unsigned char> text;
    std::span<const unsigned char> binary;
};

Chunks split_container(std::span<const unsigned char> file) {
    const auto word = [&](std::size_t at) -> std::size_t {
        if (at + 4 > file.size()) fail("the file is cut short at byte {}", file.size());
        return file[at] | file[at + 1] << 8 | file[at + 2] << 16 | std::size_t{file[at + 3]} << 24;
    };
    const auto chunk = [&](std::size_t at) {
        if (at + 8 + word(at) > file.size()) fail("the file is cut short: it has {} of {} bytes", file.size(), word(8));
        return file.subspan(at + 8, word(at));
    };
    constexpr std::size_t magic = 0x46546c67;  // "glTF"
    if (file.size() < 4 || word(0) != magic) return {file};
    if (word(4) != 2) fail("it is glTF {}, and Tessera reads glTF 2", word(4));
    const auto text = chunk(12);
    const std::size_t next = 20 + text.size();
    return {text, next < word(8) ? chunk(next) : std::span<const unsigned char>()};
}

/// Copying and printing JSON both recurse.
void check_depth(const json& value, int depth) {
    check_limit(depth, limits::nesting, "levels of JSON");
    if (!value.is_structured()) return;
    for (const json& inner : value) check_depth(inner, depth + 1);
}

json parse_json(std::span<const unsigned char> text) try {
    json root = json::parse(text.begin(), text.end());
    check_depth(root, 0);
    const std::string version = root.is_object() ? root.value("/asset/version"_json_pointer, "") : "";
    if (!version.starts_with("2.")) fail("it is not glTF 2: asset.version is \"{}\"", version);
    return root;
} catch (const json::exception& fault) {
    const std::string_view message = fault.what();
    const std::string_view cause = message.substr(message.find(']') + 2);
    fail("it is not valid glTF: {}", cause.substr(0, cause.find("; last read")));
}

template <class Visit>
void for_each_in(json& object, const char* list, Visit visit) {
    if (object.contains(list)) std::ranges::for_each(object[list], visit);
}

/// Rewrites the valid forms that tinygltf refuses or misreads.
void suit_to_parser(json& root, bool has_binary_chunk) {
    const auto respell_uri = [](json& owner) {
        if (!owner.contains("uri")) return;
        auto& uri = owner["uri"].get_ref<std::string&>();
        if (uri.starts_with("data:")) {
            uri.replace(0, uri.find(';'), "data:application/octet-stream");  // It knows few media types.
        } else {
            uri = std::regex_replace(uri, std::regex("\\+"), "%2B");  // It takes a plus for a space.
        }
    };
    for_each_in(root, "images", respell_uri);
    for_each_in(root, "buffers", [&](json& buffer) {
        respell_uri(buffer);
        if (buffer.value("/extensions/EXT_meshopt_compression/fallback"_json_pointer, false)) {
            buffer = {{"uri", placeholder_uri}, {"byteLength", 1}};
        } else if (!buffer.contains("uri") && has_binary_chunk) {
            buffer["uri"] = binary_chunk_uri;
        }
    });
    // It wants indices to have a buffer view, which compressed and sparse ones lack.
    for_each_in(root, "meshes", [](json& mesh) {
        for_each_in(mesh, "primitives", [](json& primitive) {
            if (primitive.contains("indices")) primitive["attributes"][indices_attribute] = primitive["indices"];
            primitive.erase("indices");
        });
    });
}

std::string percent_decoded(std::string_view uri) {
    std::string name;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        const auto byte = uri[at] == '%' ? parse_number<unsigned char>(uri.substr(at + 1, 2), 16) : std::nullopt;
        name += byte ? static_cast<char>(*byte) : uri[at];
        if (byte) at += 2;
    }
    return name;
}

/// Serves the files that a document names, from beside it and never from the working folder.
struct Files {
    std::filesystem::path folder;
    std::span<const unsigned char> binary_chunk;
    std::vector<std::filesystem::path>& named;
    bool out_of_memory = false;  // tinygltf takes any fault in an image for its absence.

    static bool exists(const std::string& name, void* /*files*/) { return name.starts_with(base_folder); }
    static std::string expand(const std::string& name, void* /*files*/) { return name; }
    static bool write(std::string* /*error*/, const std::string& /*name*/, const Bytes& /*bytes*/, void* /*files*/) {
        return false;
    }
    static bool read(Bytes* bytes, std::string* error, const std::string& name, void* files) {
        Files& self = *static_cast<Files*>(files);
        std::string relative = name.substr(base_folder.size());
        std::ranges::replace(relative, '\\', '/');
        auto result = guarded([&] {
            if (relative.starts_with("//")) fail("it is on another machine");
            return relative == binary_chunk_uri
                       ? Bytes(self.binary_chunk.begin(), self.binary_chunk.end())
                       : read_file(self.named.emplace_back(self.folder / path_from_utf8(relative)));
        });
        if (result) *bytes = std::move(*result);
        if (!result) *error = result.error().message;
        self.out_of_memory |= !result && result.error().code == Code::out_of_memory;
        return result.has_value();
    }

    /// Later versions of tinygltf have one more, and ignore them all unless each is set.
    template <class Callbacks>
    Callbacks callbacks() {
        Callbacks all{exists, expand, read, write};
        all.user_data = this;
        if constexpr (requires { all.GetFileSizeInBytes; }) {
            all.GetFileSizeInBytes = [](std::size_t* size, auto&&... /*file*/) {
                *size = 1;  // It is only compared with a limit, and read_file has its own.
                return true;
            };
        }
        return all;
    }
};

// Images are decoded later, and only if a material uses them. A buffer view's bytes are not checked yet.
bool keep_encoded(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                  int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*user*/) {
    if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
    return true;
}

}  // namespace

Document parse_document(std::span<const unsigned char> file, const std::filesystem::path& folder,
                        std::vector<std::filesystem::path>& named) {
    Chunks chunks = split_container(file);
    json root = parse_json(chunks.text);
    check_extensions(root);
    suit_to_parser(root, !chunks.binary.empty());
    // The chunk may be padded, and tinygltf wants the exact length.
    chunks.binary = chunks.binary.first(
        std::min(chunks.binary.size(), root.value("/buffers/0/byteLength"_json_pointer, std::size_t{0})));

    Files files{folder, chunks.binary, named};
    tinygltf::TinyGLTF parser;
    parser.SetFsCallbacks(files.callbacks<tinygltf::FsCallbacks>());
    parser.SetImageLoader(keep_encoded, nullptr);
    Document document;
    std::string error;
    std::string warning;
    const std::string text = root.dump();
    const bool parsed = parser.LoadASCIIFromString(&document, &error, &warning, text.data(),
                                                   static_cast<unsigned>(text.size()), std::string(base_folder));
    if (files.out_of_memory || error.starts_with(std::bad_alloc().what())) throw std::bad_alloc();
    if (!parsed) {
        fail("{}", std::regex_replace(error.substr(0, std::min<std::size_t>(error.find('\n'), 300)),
                                      std::regex(" : (base/)?"), ": "));
    }
    return document;
}

std::span<const unsigned char> buffer_bytes(const Document& document, int buffer, std::size_t offset,
                                            std::size_t size) {
    const std::span<const unsigned char> bytes = item(document.buffers, buffer, "buffer").data;
    if (offset > bytes.size() || size > bytes.size() - offset) fail("it runs past the end of buffer {}", buffer);
    return bytes.subspan(offset, size);
}

std::span<const unsigned char> view_bytes(const Document& document, int view) {
    const tinygltf::BufferView& range = item(document.bufferViews, view, "buffer view");
    return reading("buffer view", view,
                   [&] { return buffer_bytes(document, range.buffer, range.byteOffset, range.byteLength); });
}

const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions, std::string_view name) {
    static const tinygltf::Value absent;
    const auto found = extensions.find(std::string(name));
    return found == extensions.end() ? absent : found->second;
}

const tinygltf::Value& member(const tinygltf::Value& object, std::string_view name) {
    return extension(object.Get<tinygltf::Value::Object>(), name);
}

double number(const tinygltf::Value& value, double fallback) {
    return value.IsNumber() ? value.GetNumberAsDouble() : fallback;
}

int index_in(const tinygltf::Value& value, int fallback) { return value.IsInt() ? value.GetNumberAsInt() : fallback; }

std::vector<double> numbers(const tinygltf::Value& array) {
    std::vector<double> list;
    for (const tinygltf::Value& element : array.Get<tinygltf::Value::Array>()) list.push_back(number(element, 0));
    return list;
}

}  // namespace tessera::gltf

namespace tessera {

std::vector<std::string> uris_in_gltf(std::span<const unsigned char> file) {
    using nlohmann::json;
    std::vector<std::string> names;
    bool after_uri = false;
    const auto note = [&](int /*depth*/, json::parse_event_t event, json& value) {
        if (std::exchange(after_uri, event == json::parse_event_t::key && value == "uri") && value.is_string() &&
            !value.get_ref<const std::string&>().starts_with("data:"))
            names.push_back(gltf::percent_decoded(value.get_ref<const std::string&>()));
        return event != json::parse_event_t::object_end;  // Nothing needs to be kept.
    };
    const auto text = gltf::split_container(file).text;
    [[maybe_unused]] const json rest = json::parse(text.begin(), text.end(), note, false);
    return names;
}

}  // namespace tessera
