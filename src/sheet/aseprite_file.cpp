// Follows docs/ase-file-specs.md in Aseprite's repository.
#include "formats/seal.hpp"
#include "sheet/metadata.hpp"
#include "support/failure.hpp"
#include "tessera/limits.hpp"
#include "tessera/palette.hpp"

namespace tessera::sheet {
namespace {

constexpr std::size_t most_words = 65535;

/// Little-endian fields.
struct Record {
    Record& number(int size, std::initializer_list<std::int64_t> values) {
        for (const std::int64_t value : values) {
            for (int byte = 0; byte < size; ++byte) bytes.push_back(static_cast<unsigned char>(value >> 8 * byte));
        }
        return *this;
    }
    template <class... Values>
    Record& byte(Values... values) {
        return number(1, {static_cast<std::int64_t>(values)...});
    }
    template <class... Values>
    Record& word(Values... values) {
        return number(2, {static_cast<std::int64_t>(values)...});
    }
    template <class... Values>
    Record& dword(Values... values) {
        return number(4, {static_cast<std::int64_t>(values)...});
    }
    Record& raw(std::span<const unsigned char> more) {
        std::ranges::copy(more, std::back_inserter(bytes));
        return *this;
    }
    Record& zeros(std::size_t count) { return raw(Bytes(count)); }
    Record& text(std::string_view name) {
        constexpr std::size_t longest = most_words / 3;  // Mending a byte takes three.
        const std::string utf8 = valid_utf8(std::string(name.substr(0, longest)));
        return word(utf8.size()).raw(bytes_of(utf8));
    }

    /// Chunks, frames and the file each start with their whole length.
    [[nodiscard]] Bytes sized() const { return Record().dword(bytes.size() + 4).raw(bytes).bytes; }

    Bytes bytes;
};

Bytes palette_chunk(std::span<const Sheet::Frame* const> frames) {
    ColorCensus census;
    for (const Sheet::Frame* frame : frames) census.add(frame->images[0]);
    Palette colors = census.palette(largest_palette - 1);
    colors.insert(colors.begin(), Pixel());
    Record chunk;
    chunk.word(0x2019).dword(colors.size(), 0, colors.size() - 1).zeros(8);
    for (const Pixel color : colors) chunk.word(0).byte(color.r, color.g, color.b, color.a);
    return chunk.sized();
}

/// What the first frame carries for the whole file.
std::vector<Bytes> opening_chunks(const Sheet& sheet, std::span<const Sheet::Frame* const> frames) {
    constexpr int editable = 2;
    constexpr int has_pivot = 2;
    std::vector<Bytes> chunks{palette_chunk(frames)};
    for (const Sheet::Variant& variant : sheet.variants) {
        const std::string name = name_of(variant);
        chunks.push_back(Record()
                             .word(0x2004, editable | (variant.companion ? 0 : 1), 0, 0, 0, 0, 0)
                             .byte(255)
                             .zeros(3)
                             .text(name.empty() ? "body" : name)
                             .sized());
    }
    Record tags;
    tags.word(0x2018, sheet.tags.size()).zeros(8);
    for (std::size_t first = 0; const Sheet::Tag& tag : sheet.tags) {
        tags.word(first, first + tag.frames.size() - 1).byte(0).word(tag.loops ? 0 : 1).zeros(10).text(tag.name);
        first += tag.frames.size();
    }
    chunks.push_back(tags.sized());
    chunks.push_back(Record()
                         .word(0x2022)
                         .dword(1, has_pivot, 0)
                         .text("pivot")
                         .dword(0, 0, 0, sheet.cell.x, sheet.cell.y, sheet.pivot.x, sheet.pivot.y)
                         .sized());
    for (std::size_t bone = 0; bone < sheet.bones.size(); ++bone) {
        Record slice;
        slice.word(0x2022).dword(frames.size(), has_pivot, 0).text(sheet.bones[bone]);
        for (std::size_t index = 0; const Sheet::Frame* frame : frames)
            slice.dword(index++, frame->bones[bone].x, frame->bones[bone].y, 1, 1, 0, 0);
        chunks.push_back(slice.sized());
    }
    constexpr int has_text = 1;
    chunks.push_back(Record().word(0x2020).dword(has_text).text(blank_seal).sized());  // The last slice's user data.
    return chunks;
}

}  // namespace

Bytes aseprite_file(const Sheet& sheet) {
    constexpr int compressed = 2;
    std::vector<const Sheet::Frame*> frames;
    for (const Sheet::Tag& tag : sheet.tags) {
        for (const Sheet::Frame& frame : tag.frames) frames.push_back(&frame);
    }

    Record file;
    file.word(0xa5e0, frames.size(), sheet.cell.x, sheet.cell.y, 32).dword(1).word(100).zeros(14).byte(1, 1).zeros(92);
    for (const Sheet::Frame* frame : frames) {
        std::vector<Bytes> chunks = frame == frames[0] ? opening_chunks(sheet, frames) : std::vector<Bytes>();
        for (std::size_t layer = 0; const Image& image : frame->images) {
            chunks.push_back(Record()
                                 .word(0x2005, layer++, frame->corner.x, frame->corner.y)
                                 .byte(255)
                                 .word(compressed)
                                 .zeros(7)
                                 .word(image.size.x, image.size.y)
                                 .raw(deflated(std::as_bytes(std::span(image.pixels)), 4))
                                 .sized());
        }
        Record record;
        record.word(0xf1fa, std::min(chunks.size(), most_words), frame->milliseconds, 0).dword(chunks.size());
        for (const Bytes& chunk : chunks) record.raw(chunk);
        file.raw(record.sized());
    }
    return file.sized();
}

}  // namespace tessera::sheet
