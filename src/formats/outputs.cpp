#include "tessera/outputs.hpp"

#include <array>
#include <fstream>

#include "formats/images.hpp"
#include "formats/seal.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"
#include "tessera/scene_file.hpp"

namespace tessera {
namespace {

namespace fs = std::filesystem;

struct Signature {
    std::string_view suffix;
    std::size_t offset;
    std::string_view bytes;
};

constexpr std::array<Signature, 4> signatures{
    {{".png", 0, "\x89PNG"}, {".gif", 0, "GIF8"}, {".mp4", 4, "ftyp"}, {".webm", 0, "\x1a\x45\xdf\xa3"}}};

/// A file too short for a signature is a placeholder, such as mktemp makes, or the stump of a failed copy.
bool holds_its_format(const fs::path& path) {
    std::string start(8, '\0');
    std::ifstream file(path, std::ios::binary);
    if (!file.read(start.data(), std::ssize(start))) return file.is_open();
    const auto* format = std::ranges::find(signatures, lower_case(to_utf8(path.extension())), &Signature::suffix);
    return format != signatures.end() && start.substr(format->offset).starts_with(format->bytes);
}

bool holds_a_look(const fs::path& path) {
    const Result<SceneFile> file = read_scene_file(path);
    return file ? file->nodes.empty() : fs::is_empty(path);
}

bool is_ours(const fs::path& path, std::string_view role) {
    return guarded([&] { return is_sealed(read_file(path), role); }).value_or(false);
}

fs::path folder_of(const fs::path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

template <class Work>
Result<> writing(const fs::path& file, Work work) {
    return guarded([&] { within("cannot write " + to_utf8(file), work); });
}

}  // namespace

OutputGuard::OutputGuard(std::span<const fs::path> inputs, bool force) : force_(force) {
    std::error_code ignored;
    for (const fs::path& input : inputs) {
        for (fs::path& file : files_named_by(input)) inputs_.emplace(fs::file_size(file, ignored), std::move(file));
    }
}

bool OutputGuard::is_input(const fs::path& file) const {
    std::error_code ignored;
    const auto [first, end] = inputs_.equal_range(fs::file_size(file, ignored));
    return std::any_of(first, end, [&](const auto& input) { return fs::equivalent(input.second, file, ignored); });
}

// Names that differ only in case are one file on Windows and macOS, where the folder may yet be copied.
std::string OutputGuard::name_of(const fs::path& file) {
    std::string& folder = real_folders_[folder_of(file)];
    if (folder.empty()) folder = to_utf8(fs::weakly_canonical(fs::absolute(folder_of(file))) / "");
    return lower_case(folder + to_utf8(file.filename()));
}

Result<> OutputGuard::check_folder(const fs::path& file) {
    return writing(file, [&] {
        fs::path nearest = folder_of(file);
        std::error_code ignored;
        while (!fs::exists(fs::symlink_status(nearest, ignored)) && nearest != folder_of(nearest))
            nearest = folder_of(nearest);
        if (writable_folders_.contains(nearest)) return;
        if (!fs::is_directory(nearest, ignored)) fail(Code::system, "{} is not a folder", to_utf8(nearest));
        PartialFile(nearest / ".tessera-trial").write(bytes_of("trial"));
        writable_folders_.insert(nearest);
    });
}

Result<> OutputGuard::check(const Output& output) {
    const fs::path& path = output.path;
    if (Result<> writable = check_folder(path); !writable) return writable;
    return writing(path, [&] {
        std::error_code error;
        const fs::file_status status = fs::status(path, error);
        if (status.type() == fs::file_type::not_found) return;
        if (error) fail(Code::system, "{}", error.message());
        if (!fs::is_regular_file(status)) fail(Code::refused, "it is not a regular file");
        if (is_input(path)) fail(Code::refused, "it is one of the inputs, or one of them names it");
        if (output.kind == Output::Kind::picture && !holds_its_format(path))
            fail(Code::refused, "the file that is there is not a {}; remove it, or choose another name",
                 to_utf8(path.extension()));
        if (output.kind == Output::Kind::look && !holds_a_look(path))
            fail(Code::refused, "the file that is there is not a look; remove it, or choose another name");
        if (output.kind == Output::Kind::companion && !force_ && !is_ours(path, output.role))
            fail(Code::refused,
                 "Tessera did not write it as part of this output, or it has been edited since; --force replaces it");
    });
}

Result<> OutputGuard::claim(const Output& output) {
    return check(output).and_then([&] {
        return writing(output.path, [&] {
            if (!claimed_.insert(name_of(output.path)).second)
                fail(Code::refused, "two of this run's files would have that name");
        });
    });
}

Result<> OutputGuard::remove_stale(const fs::path& file, std::string_view role) {
    return guarded([&] {
        if (claimed_.contains(name_of(file)) || is_input(file) || !is_ours(file, role)) return;
        std::error_code error;
        fs::remove(file, error);
        if (error)
            fail(Code::system, "cannot remove {}, which an earlier run left: {}", to_utf8(file), error.message());
    });
}

OutputGuard OutputGuard::without_claims() const {
    OutputGuard fresh({}, force_);
    fresh.inputs_ = inputs_;
    return fresh;
}

Result<> save_png(const Image& image, const fs::path& path, std::string_view role) {
    return writing(path, [&] { write_file(path, sealed(encode_png(image), role)); });
}

}  // namespace tessera
