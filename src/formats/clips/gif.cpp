#include <cgif.h>

#include <future>

#include "formats/clips/encoder.hpp"
#include "look/colors.hpp"
#include "support/failure.hpp"
#include "tessera/palette.hpp"

namespace tessera {
namespace {

// In hundredths of a second. Browsers play any shorter delay as ten.
constexpr long long shortest_delay = 2;
constexpr long long longest_delay = 65535;

/// One palette must suit every frame, so the frames wait, compressed, until all of their colours are known.
class GifEncoder final : public ClipEncoder {
public:
    GifEncoder(const PartialFile& file, const ClipFormat& format) : file_(file), format_(format) {}

    void add(const Image& frame) override {
        const long long start = time_of(count_++);
        if (!frames_.empty() && start - frames_.back().start < shortest_delay) return;
        census_.add(frame);
        frames_.push_back({start, deflated(std::as_bytes(std::span(frame.pixels)), 1)});
    }

    void finish() override {
        // One index is clear, or else marks the pixels that a frame leaves as they were.
        const Palette palette = census_.palette(largest_palette - 1);
        places_ = census_.matches(palette);
        Bytes table(census_.has_clear() ? 3 : 0);
        for (const Pixel color : palette) table.insert(table.end(), {color.r, color.g, color.b});

        Bytes encoded;
        CGIF_Config config{.pGlobalPalette = table.data(),
                           .attrFlags = static_cast<std::uint32_t>(
                               CGIF_ATTR_IS_ANIMATED | (census_.has_clear() ? CGIF_ATTR_HAS_TRANSPARENCY : 0)),
                           .width = static_cast<std::uint16_t>(format_.size.x),
                           .height = static_cast<std::uint16_t>(format_.size.y),
                           .numGlobalPaletteEntries = static_cast<std::uint16_t>(table.size() / 3),
                           .pWriteFn = append,
                           .pContext = &encoded};
        std::unique_ptr<CGIF, int (*)(CGIF*)> gif(cgif_newgif(&config), cgif_close);
        if (!gif) throw std::bad_alloc();
        write_frames(gif.get());
        if (cgif_close(gif.release()) != CGIF_OK) throw std::bad_alloc();
        file_.write(encoded);
    }

private:
    struct Frame {
        long long start;
        Bytes pixels;
    };

    static int append(void* bytes, const std::uint8_t* data, std::size_t size) {
        auto& encoded = *static_cast<Bytes*>(bytes);
        return guarded([&] { encoded.insert(encoded.end(), data, data + size); }) ? 0 : -1;
    }

    /// Rounding the running time, not each delay, keeps the clip's length true.
    [[nodiscard]] long long time_of(int frame) const { return std::llround(100 * frame / format_.fps); }

    [[nodiscard]] Bytes indices_of(std::size_t frame) const {
        std::vector<Pixel> pixels(static_cast<std::size_t>(format_.size.x) * format_.size.y);
        inflate_into(frames_[frame].pixels, std::as_writable_bytes(std::span(pixels)));
        Bytes indices;
        indices.reserve(pixels.size());
        for (std::span<const Pixel> rest = pixels; !rest.empty();) {
            const auto run = take_run(rest);
            const int index = run.front().a < 128 ? 0 : places_.at(to_hex(run.front())) + (census_.has_clear() ? 1 : 0);
            indices.insert(indices.end(), run.size(), static_cast<unsigned char>(index));
        }
        return indices;
    }

    void write_frames(CGIF* gif) const {
        std::future<Bytes> next = std::async(std::launch::async, &GifEncoder::indices_of, this, 0);
        for (std::size_t frame = 0; frame < frames_.size(); ++frame) {
            Bytes indices = next.get();
            const bool last = frame + 1 == frames_.size();
            if (!last) next = std::async(std::launch::async, &GifEncoder::indices_of, this, frame + 1);
            const long long delay = (last ? time_of(count_) : frames_[frame + 1].start) - frames_[frame].start;
            CGIF_FrameConfig config{
                .pImageData = indices.data(),
                .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                .delay = static_cast<std::uint16_t>(std::clamp(delay, shortest_delay, longest_delay))};
            if (cgif_addframe(gif, &config) != CGIF_OK) throw std::bad_alloc();
        }
    }

    const PartialFile& file_;
    ClipFormat format_;
    ColorCensus census_;
    std::unordered_map<std::uint32_t, std::uint8_t> places_;
    std::vector<Frame> frames_;
    int count_ = 0;  // With those that were too brief to keep.
};

}  // namespace

std::unique_ptr<ClipEncoder> make_gif_encoder(const PartialFile& file, const ClipFormat& format) {
    return std::make_unique<GifEncoder>(file, format);
}

}  // namespace tessera
