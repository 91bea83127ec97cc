// Finds the files that an input names. It errs towards too many, because its answer only keeps files from harm.
#include <algorithm>
#include <array>

#include "formats/files.hpp"
#include "formats/gltf/gltf.hpp"
#include "formats/toml/names.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"
#include "tessera/outputs.hpp"

namespace tessera {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

std::string_view rest_of_line(std::string_view text, std::size_t from) {
    return trimmed(text.substr(from, text.find_first_of("\r\n", from) - from));
}

/// Options, comments and other names may stand round a name that has spaces of its own, so any run of words may be one.
void add_runs_of_words(std::string_view line, Names& names) {
    constexpr std::size_t most_words = 32;
    std::vector<std::string_view> words = split(line, " \t\"");
    std::erase(words, "");
    words.resize(std::min(words.size(), most_words));
    for (auto first = words.begin(); first != words.end(); ++first) {
        for (auto last = first; last != words.end(); ++last)
            names.emplace_back(first->data(), last->data() + last->size());
    }
}

Names names_in_obj(std::string_view text, const fs::path& model) {
    constexpr std::string_view keyword = "mtllib";
    Names names;
    for (std::size_t at = text.find(keyword); at != std::string_view::npos; at = text.find(keyword, at + 1))
        add_runs_of_words(rest_of_line(text, at + keyword.size()), names);
    // This stands in for a library that is missing.
    if (!names.empty()) names.push_back(to_utf8(model.filename().replace_extension(".mtl")));
    return names;
}

Names names_in_mtl(std::string_view text) {
    constexpr std::array keywords{"map_", "bump", "disp", "decal", "refl", "norm"};
    Names names;
    for (const std::string_view line : split(without_bom(text), "\r\n")) {
        const std::string first = lower_case(line.substr(0, line.find_first_of(" \t")));
        if (std::ranges::any_of(keywords, [&](const char* keyword) { return first.starts_with(keyword); }))
            add_runs_of_words(line.substr(first.size()), names);
    }
    return names;
}

/// The values of FileName, Filename and RelativeFilename: in quotes in a text file, and after their length in a binary
/// one.
Names names_in_fbx(std::string_view text) {
    constexpr std::size_t binary_header = 5;  // An S, and the length in four bytes.
    Names names;
    for (const std::string_view key : {"FileName", "Filename"}) {
        for (std::size_t at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
            const std::string_view rest = text.substr(at + key.size());
            if (rest.starts_with(':')) {
                if (const auto pieces = split(rest_of_line(rest, 0), "\""); pieces.size() > 2)
                    names.emplace_back(pieces[1]);
            } else if (rest.starts_with('S') && rest.size() > binary_header) {
                names.emplace_back(rest.substr(binary_header, bytes_of(rest)[1] | bytes_of(rest)[2] << 8));
            }
        }
    }
    return names;
}

class Search {
public:
    void add(const fs::path& file) {
        std::error_code ignored;
        if (!fs::is_regular_file(file, ignored) || !seen_.insert(fs::canonical(file, ignored)).second) return;
        found.push_back(file);
        // Whoever loads a damaged file reports it.
        static_cast<void>(guarded([&] { add_named_by(file); }));
    }

    std::vector<fs::path> found;

private:
    void add_named_by(const fs::path& file) {
        const std::string suffix = lower_case(to_utf8(file.extension()));
        if (suffix == ".gltf" || suffix == ".glb") add_relative(file, uris_in_gltf(read_file(file)));
        if (suffix == ".toml") add_relative(file, scene_file::names_in(read_file(file)));
        if (suffix == ".fbx") add_sidecars(file, names_in_fbx(text_of(read_file(file))));
        if (suffix != ".obj") return;
        for (const std::string& name : names_in_obj(text_of(read_file(file)), file)) {
            const std::optional<fs::path> library = find_sidecar(file, name);
            if (!library) continue;
            add(*library);
            const Names textures = names_in_mtl(text_of(read_file(*library)));
            add_sidecars(file, textures);
            if (library->parent_path() != fs::absolute(file).parent_path()) add_sidecars(*library, textures);
        }
    }

    void add_relative(const fs::path& file, Names names) {
        for (std::string& name : names) {
            std::ranges::replace(name, '\\', '/');
            if (!name.starts_with("//")) add(file.parent_path() / path_from_utf8(name));  // Not another machine's.
        }
    }

    void add_sidecars(const fs::path& model, const Names& names) {
        for (const std::string& name : std::set(names.begin(), names.end())) {
            if (const std::optional<fs::path> file = find_sidecar(model, name)) add(*file);
        }
    }

    std::set<fs::path> seen_;
};

}  // namespace

std::vector<fs::path> files_named_by(const fs::path& input) {
    Search search;
    search.add(input);
    return std::move(search.found);
}

}  // namespace tessera
