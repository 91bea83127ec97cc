#include <future>

#include "formats/clips/encoder.hpp"
#include "formats/images.hpp"
#include "scene/checks.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"
#include "tessera/clip.hpp"
#include "tessera/limits.hpp"

namespace tessera {

struct ClipWriter::State {
    /// Runs `work` once the last frame has been taken in.
    template <class Work>
    Result<> next(Work work) {
        return guarded([&] {
            within("cannot write " + to_utf8(file.path()), [&] {
                if (std::exchange(closed, true)) fail("the clip has finished or failed");
                if (encoding.valid()) encoding.get();
                work();
            });
        });
    }

    PartialFile file;
    ClipFormat format;
    std::unique_ptr<ClipEncoder> encoder;
    std::future<void> encoding;
    int frames = 0;
    bool closed = false;
};

ClipWriter::ClipWriter(std::unique_ptr<State> state) : state_(std::move(state)) {}
ClipWriter::ClipWriter(ClipWriter&& other) noexcept = default;
ClipWriter& ClipWriter::operator=(ClipWriter&& other) noexcept = default;
ClipWriter::~ClipWriter() = default;

Result<ClipWriter> ClipWriter::open(const std::filesystem::path& path, glm::ivec2 size, double frames_per_second) {
    return guarded([&] {
        return within("cannot write " + to_utf8(path), [&] {
            const std::string suffix = lower_case(to_utf8(path.extension()));
            if (suffix != ".gif" && suffix != ".mp4" && suffix != ".webm") fail("a clip is a .gif, an .mp4 or a .webm");
            if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > limits::image_side)
                fail("a clip cannot be {}x{}", size.x, size.y);
            if (!(frames_per_second >= 1e-3 && frames_per_second <= 1e4))
                fail("a clip cannot have {} frames a second", frames_per_second);
            // NOLINTNEXTLINE(modernize-make-unique): it cannot make an aggregate whose members do not move
            std::unique_ptr<State> state(new State{PartialFile(path), {size, frames_per_second}});
            state->encoder = suffix == ".gif" ? make_gif_encoder(state->file, state->format)
                                              : make_video_encoder(state->file, state->format,
                                                                   suffix == ".mp4" ? Container::mp4 : Container::webm);
            return ClipWriter(std::move(state));
        });
    });
}

Result<> ClipWriter::add(Image frame) {
    return state_->next([&] {
        check(frame);
        if (frame.size != state_->format.size)
            fail("a frame of {}x{} is not the clip's size", frame.size.x, frame.size.y);
        if (++state_->frames > limits::frames) fail("a clip has at most {} frames", limits::frames);
        state_->encoding = std::async(std::launch::async, &ClipEncoder::add, state_->encoder.get(), std::move(frame));
        state_->closed = false;
    });
}

Result<> ClipWriter::finish() {
    return state_->next([&] {
        if (state_->frames == 0) fail("the clip has no frames");
        state_->encoder->finish();
        state_->file.commit();
    });
}

}  // namespace tessera
