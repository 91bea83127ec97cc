#include "formats/images.hpp"

#include <spng.h>
#include <stb_image.h>
#include <webp/decode.h>

#include <bit>
#include <cerrno>
#include <cstdlib>
#include <memory>
#include <unordered_map>

#include "look/colors.hpp"
#include "scene/checks.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"
#include "tessera/limits.hpp"

namespace tessera {
namespace {

using Allocation = std::unique_ptr<void, void (*)(void*)>;

void check_png(int status) {
    if (status != 0) fail("{}", spng_strerror(status));
}

struct Indexed {
    spng_plte colors{};
    spng_trns alphas{};
    Bytes pixels;
};

/// None if there are more than 256 colours.
std::optional<Indexed> index_colors(const Image& image) {
    Indexed indexed;
    indexed.pixels.reserve(image.pixels.size());
    std::unordered_map<std::uint32_t, unsigned char> indices;
    for (std::span<const Pixel> rest = image.pixels; !rest.empty();) {
        const auto run = take_run(rest);
        const Pixel color = run.front();
        const auto [entry, added] = indices.try_emplace(std::bit_cast<std::uint32_t>(color), indices.size());
        if (indices.size() > std::size(indexed.colors.entries)) return std::nullopt;
        if (added) {
            indexed.alphas.type3_alpha[indexed.colors.n_entries] = color.a;
            indexed.colors.entries[indexed.colors.n_entries++] = {color.r, color.g, color.b};
            if (color.a < 255) indexed.alphas.n_type3_entries = indexed.colors.n_entries;
        }
        indexed.pixels.insert(indexed.pixels.end(), run.size(), entry->second);
    }
    return indexed;
}

}  // namespace

Bytes encode_png(const Image& image) {
    check(image);
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> png(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    check_png(spng_set_option(png.get(), SPNG_ENCODE_TO_BUFFER, 1));
    // Pixel art repeats exact colours, which filters only hide from the compressor.
    check_png(spng_set_option(png.get(), SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING));
    check_png(spng_set_option(png.get(), SPNG_IMG_COMPRESSION_LEVEL, 4));
    std::optional<Indexed> indexed = index_colors(image);
    spng_ihdr header{
        .width = static_cast<std::uint32_t>(image.size.x),
        .height = static_cast<std::uint32_t>(image.size.y),
        .bit_depth = 8,
        .color_type = static_cast<std::uint8_t>(indexed ? SPNG_COLOR_TYPE_INDEXED : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA)};
    check_png(spng_set_ihdr(png.get(), &header));
    if (indexed) check_png(spng_set_plte(png.get(), &indexed->colors));
    if (indexed && indexed->alphas.n_type3_entries > 0) check_png(spng_set_trns(png.get(), &indexed->alphas));
    const auto rows =
        indexed ? std::as_bytes(std::span(std::as_const(indexed->pixels))) : std::as_bytes(std::span(image.pixels));
    check_png(spng_encode_image(png.get(), rows.data(), rows.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE));

    std::size_t size = 0;
    int status = 0;
    const Allocation encoded(spng_get_png_buffer(png.get(), &size, &status), std::free);
    check_png(status);
    const auto* first = static_cast<const unsigned char*>(encoded.get());
    return {first, first + size};
}

Result<Image> enlarged(const Image& image, int factor) {
    return guarded([&] {
        check(image);
        if (factor < 1 || std::max(image.size.x, image.size.y) > limits::image_side / factor)
            fail("a {}x{} image cannot be enlarged {} times: the most is {} pixels a side", image.size.x, image.size.y,
                 factor, limits::image_side);
        Image large{image.size * factor, std::vector<Pixel>(image.pixels.size() * factor * factor)};
        auto next = large.pixels.begin();
        for (int y = 0; y < image.size.y; ++y) {
            for (int x = 0; x < image.size.x; ++x) next = std::fill_n(next, factor, image.at(x, y));
            for (int copy = 1; copy < factor; ++copy) next = std::copy(next - large.size.x, next, next);
        }
        return large;
    });
}

Image decode_image(std::span<const unsigned char> bytes) {
    glm::ivec2 size(0);
    if (bytes.size() > std::numeric_limits<int>::max()) fail(Code::limit, "an image file must be under 2 GiB");
    const bool is_webp = WebPGetInfo(bytes.data(), bytes.size(), &size.x, &size.y) != 0;
    if (!is_webp) stbi_info_from_memory(bytes.data(), static_cast<int>(bytes.size()), &size.x, &size.y, nullptr);
    if (std::max(size.x, size.y) > limits::image_side)
        fail(Code::limit, "it is {}x{}; the most is {} pixels a side", size.x, size.y, limits::image_side);
    errno = 0;  // Neither decoder says reliably why it failed, but malloc does.
    const Allocation decoded =
        is_webp ? Allocation(WebPDecodeRGBA(bytes.data(), bytes.size(), &size.x, &size.y), WebPFree)
                : Allocation(
                      stbi_load_from_memory(bytes.data(), static_cast<int>(bytes.size()), &size.x, &size.y, nullptr, 4),
                      stbi_image_free);
    if (!decoded && errno == ENOMEM) throw std::bad_alloc();
    if (!decoded || size.x < 1 || size.y < 1) fail("it is damaged, or not a PNG, JPEG or WebP image");
    const auto* first = static_cast<const Pixel*>(decoded.get());
    return {size, {first, first + static_cast<std::size_t>(size.x) * size.y}};
}

Result<Image> load_image(const std::filesystem::path& path) {
    return guarded([&] { return within_file(to_utf8(path), [&] { return decode_image(read_file(path)); }); });
}

Result<> save_png(const Image& image, const std::filesystem::path& path) {
    return guarded([&] { within("cannot write " + to_utf8(path), [&] { write_file(path, encode_png(image)); }); });
}

}  // namespace tessera
