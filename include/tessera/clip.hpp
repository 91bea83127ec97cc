#pragma once

#include <filesystem>
#include <memory>

#include "tessera/image.hpp"

namespace tessera {

/// Makes a .gif, or through the ffmpeg program an .mp4 or a .webm, from frames of one size.
/// The file appears at `finish`, whole or not at all. A writer belongs to one thread at a time.
class ClipWriter {
public:
    /// The path's suffix chooses the format.
    static Result<ClipWriter> open(const std::filesystem::path& path, glm::ivec2 size, double frames_per_second);
    ClipWriter(ClipWriter&& other) noexcept;
    ClipWriter& operator=(ClipWriter&& other) noexcept;
    ~ClipWriter();

    /// Encoding goes on in the background. After an error, or `finish`, every call is an error.
    Result<> add(Image frame);
    Result<> finish();

private:
    struct State;
    explicit ClipWriter(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace tessera
