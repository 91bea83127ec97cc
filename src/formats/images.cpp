#include "formats/images.hpp"

#include <spng.h>
#include <stb_image.h>
#include <webp/decode.h>

#include <cstdlib>
#include <memory>

#include "formats/files.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"

namespace tessera {
namespace {

using Allocation = std::unique_ptr<void, void (*)(void*)>;

void check_png(int status) {
    if (status != 0) fail("{}", spng_strerror(status));
}

Bytes encode_png(const Image& image) {
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> png(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    check_png(spng_set_option(png.get(), SPNG_ENCODE_TO_BUFFER, 1));
    // Pixel art repeats exact colours, which filters only hide from the compressor.
    check_png(spng_set_option(png.get(), SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING));
    check_png(spng_set_option(png.get(), SPNG_IMG_COMPRESSION_LEVEL, 4));
    spng_ihdr header{.width = static_cast<std::uint32_t>(image.size.x),
                     .height = static_cast<std::uint32_t>(image.size.y),
                     .bit_depth = 8,
                     .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    check_png(spng_set_ihdr(png.get(), &header));
    check_png(spng_encode_image(png.get(), image.pixels.data(), image.pixels.size() * sizeof(Pixel), SPNG_FMT_PNG,
                                SPNG_ENCODE_FINALIZE));

    std::size_t size = 0;
    int status = 0;
    const Allocation encoded(spng_get_png_buffer(png.get(), &size, &status), std::free);
    check_png(status);
    const auto* first = static_cast<const unsigned char*>(encoded.get());
    return {first, first + size};
}

}  // namespace

Image decode_image(std::span<const unsigned char> bytes) {
    glm::ivec2 size(0);
    const bool is_webp = WebPGetInfo(bytes.data(), bytes.size(), nullptr, nullptr) != 0;
    const Allocation decoded =
        is_webp ? Allocation(WebPDecodeRGBA(bytes.data(), bytes.size(), &size.x, &size.y), WebPFree)
                : Allocation(
                      stbi_load_from_memory(bytes.data(), static_cast<int>(bytes.size()), &size.x, &size.y, nullptr, 4),
                      stbi_image_free);
    if (!decoded || size.x < 1 || size.y < 1) fail("it is damaged, or not a PNG, JPEG or WebP image");
    const auto* first = static_cast<const Pixel*>(decoded.get());
    return {size, {first, first + static_cast<std::size_t>(size.x) * size.y}};
}

Result<Image> load_image(const std::filesystem::path& path) {
    return guarded([&] { return within(to_utf8(path), [&] { return decode_image(read_file(path)); }); });
}

Result<> save_png(const Image& image, const std::filesystem::path& path) {
    return guarded([&] { within("cannot write " + to_utf8(path), [&] { write_file(path, encode_png(image)); }); });
}

}  // namespace tessera
