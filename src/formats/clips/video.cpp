#include "formats/clips/encoder.hpp"
#include "platform/process.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"

namespace tessera {
namespace {

std::vector<std::string> ffmpeg_command(const PartialFile& file, const ClipFormat& format, Container container) {
    // Players want 4:2:0, which needs even sides, and guess the colour space unless it is stated. Newer
    // versions of ffmpeg take that from the frames, and older ones from the options.
    const std::string words = fmt::format(
        "ffmpeg -v error -y -f rawvideo -pix_fmt rgba -s {}x{} -framerate {} -i pipe:0 "
        "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2:color=black@0,scale=out_color_matrix=bt709:flags=area+accurate_rnd,"
        "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv "
        "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv {}",
        format.size.x, format.size.y, format.fps,
        container == Container::mp4
            ? "-c:v libx264 -preset veryfast -tune animation -crf 14 -pix_fmt yuv420p -movflags +faststart -f mp4"
            : "-c:v libvpx-vp9 -deadline realtime -cpu-used 6 -row-mt 1 -crf 16 -b:v 0 -pix_fmt yuva420p -f webm");
    const std::vector<std::string_view> pieces = split(words, " ");
    std::vector<std::string> command(pieces.begin(), pieces.end());
    command.push_back(fmt::format("file:{}", to_utf8(file.partial_path())));  // So that no name reads as a protocol.
    return command;
}

class VideoEncoder final : public ClipEncoder {
public:
    explicit VideoEncoder(const std::vector<std::string>& command) : ffmpeg_(command) {}

    void add(const Image& frame) override {
        if (ffmpeg_.write(std::as_bytes(std::span(frame.pixels)))) return;
        finish();
        fail(Code::system, "ffmpeg stopped early");
    }

    // Some versions report a full disk and still succeed.
    void finish() override {
        const auto [status, output, errors] = ffmpeg_.finish();
        if (status != 0 || !errors.empty())
            fail(Code::system, "ffmpeg failed{}{}", errors.empty() ? "" : ": ", split(errors, "\n")[0]);
    }

private:
    platform::Process ffmpeg_;
};

}  // namespace

std::unique_ptr<ClipEncoder> make_video_encoder(const PartialFile& file, const ClipFormat& format,
                                                Container container) {
    return within("video needs the ffmpeg program on the PATH",
                  [&] { return std::make_unique<VideoEncoder>(ffmpeg_command(file, format, container)); });
}

}  // namespace tessera
