// Which files a run may write. docs/commands.md gives the rule in words.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <span>

#include "tessera/image.hpp"

namespace tessera {

/// Finds a regular file that an FBX or OBJ model names, perhaps by another machine's path, with backslashes or in
/// other letter case.
std::optional<std::filesystem::path> find_sidecar(const std::filesystem::path& model, std::string name);

/// The input, and each existing file that it names, directly or through another, whether or not it is ever drawn.
/// It decodes nothing, and gives what it can find in a damaged file.
std::vector<std::filesystem::path> files_named_by(const std::filesystem::path& input);

/// A file that a run is going to write.
struct Output {
    enum class Kind {
        picture,    ///< A PNG, GIF, MP4 or WebM at a path that the user chose. It may replace another of its format.
        look,       ///< Likewise, a look file.
        companion,  ///< It goes beside such a path, and may replace only what Tessera wrote in the same role.
    };

    std::filesystem::path path;
    Kind kind = Kind::picture;
    std::string role{};  ///< What its checksum vouches for, such as "_normal.png" or a frame_role.
};

/// Sees to it that a run loses no file. Claim all of a run's outputs before drawing any of them.
class OutputGuard {
public:
    /// No output may replace one of the `inputs`, or a file that they name. With `force`, a companion may replace a
    /// file that Tessera did not write, or that was edited since.
    explicit OutputGuard(std::span<const std::filesystem::path> inputs = {}, bool force = false);

    /// Whether a file can be made there. It leaves nothing behind.
    Result<> check_folder(const std::filesystem::path& file);
    /// Whether the output may be written now.
    Result<> check(const Output& output);
    /// As `check`, and keeps the name from later claims, in any letter case.
    Result<> claim(const Output& output);
    /// Removes what an earlier run left, but only if Tessera wrote it in that role, nobody has edited it, and this run
    /// neither reads nor has claimed it.
    Result<> remove_stale(const std::filesystem::path& file, std::string_view role);

    /// With the same inputs, to check files again just before they are written.
    [[nodiscard]] OutputGuard without_claims() const;

private:
    [[nodiscard]] bool is_input(const std::filesystem::path& file) const;
    std::string name_of(const std::filesystem::path& file);

    std::multimap<std::uintmax_t, std::filesystem::path> inputs_;  // By size, so that few have to be compared.
    std::map<std::filesystem::path, std::string> real_folders_;
    std::set<std::filesystem::path> writable_folders_;
    std::set<std::string> claimed_;
    bool force_;
};

/// The role of one numbered frame of a clip.
inline std::string frame_role(int frame) { return "frame " + std::to_string(frame); }

/// As save_png, with a checksum by which a later run knows the file as its own.
Result<> save_png(const Image& image, const std::filesystem::path& path, std::string_view role);

}  // namespace tessera
