#include <list>
#include <regex>

#include "formats/images.hpp"
#include "formats/seal.hpp"
#include "scene/checks.hpp"
#include "sheet/metadata.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"

namespace tessera::sheet {
namespace {

namespace fs = std::filesystem;

struct File {
    enum class Format { png, json, tiled, godot, aseprite };

    Format format;
    std::size_t variant;
    std::size_t page;
};

/// A file's role is what follows the sheet's stem in its name.
Output output_for(const File& file, const Sheet& sheet, const fs::path& png) {
    std::string name = name_of(sheet.variants[file.variant]);
    // A layer's name may come from the model, and must not steer the path.
    std::ranges::replace_if(
        name = valid_utf8(name),
        [](unsigned char letter) { return letter < 128 && !std::isalnum(letter) && letter != '-'; }, '_');
    const std::array<std::string, 5> suffixes{to_utf8(png.extension()), ".json", ".tsx", ".tres", ".aseprite"};
    const std::string role = (file.page > 0 ? fmt::format("-{}", file.page + 1) : "") +
                             (name.empty() ? "" : "_" + name) + suffixes.at(static_cast<std::size_t>(file.format));
    const bool chosen = file.format == File::Format::png && file.page == 0 && name.empty();
    return {png.parent_path() / png.stem() += path_from_utf8(role),
            chosen ? Output::Kind::picture : Output::Kind::companion, role};
}

std::vector<File> list_files(const Sheet& sheet, const SheetFiles& files, std::size_t pages) {
    using Format = File::Format;
    std::vector<File> all;
    for (std::size_t variant = 0; variant < sheet.variants.size(); ++variant) {
        const std::optional<Companion> companion = sheet.variants[variant].companion;
        for (std::size_t page = 0; page < pages; ++page) {
            all.push_back({Format::png, variant, page});
            if (!companion) all.push_back({Format::json, variant, page});
            if (!companion && files.tiled) all.push_back({Format::tiled, variant, page});
        }
        if (files.godot && (!companion || companion == Companion::shadow)) all.push_back({Format::godot, variant, 0});
    }
    if (files.aseprite) all.push_back({Format::aseprite, 0, 0});
    return all;
}

Bytes contents_of(const File& file, const Sheet& sheet, std::span<const Page> pages, const fs::path& png,
                  const SheetFiles& files) {
    const auto image_name = [&](std::size_t page) {
        return to_utf8(output_for({File::Format::png, file.variant, page}, sheet, png).path.filename());
    };
    std::string text;
    switch (file.format) {
        case File::Format::png: return encode_png(paint_page(pages[file.page], file.variant, files.extrude));
        case File::Format::aseprite: return aseprite_file(sheet);
        case File::Format::json: text = aseprite_json(sheet, pages[file.page], image_name(file.page)); break;
        case File::Format::tiled: text = tiled_tileset(sheet, pages[file.page], files, image_name(file.page)); break;
        case File::Format::godot:
            std::vector<std::string> images;
            while (images.size() < pages.size()) images.push_back(image_name(images.size()));
            text = godot_sprite_frames(sheet, pages, images);
    }
    return {text.begin(), text.end()};
}

void check_outline(const Sheet& sheet, const fs::path& png, const SheetFiles& files) {
    if (files.tiled && files.packed) fail("Tiled needs a grid, not a packed sheet");
    if (sheet.tags.empty() || sheet.variants.empty()) fail("the sheet is empty");
    std::size_t frames = 0;
    for (const Sheet::Tag& tag : sheet.tags) {
        if (tag.frames.empty()) fail("\"{}\" has no frames", tag.name);
        frames += tag.frames.size();
    }
    if (files.aseprite && frames > limits::aseprite_frames)
        fail(Code::limit, "an .aseprite file holds {} frames, and the sheet has {}", limits::aseprite_frames, frames);
    if (const std::string name = to_utf8(png.filename()); (files.tiled || files.godot) && valid_utf8(name) != name)
        fail("cannot write {}: its name is not UTF-8, so a file for Tiled or Godot could not refer to it",
             to_utf8(png));
}

void check_frames(const Sheet& sheet) {
    for (const Sheet::Tag& tag : sheet.tags) {
        const auto is_sound = [&](const Sheet::Frame& frame) {
            for (const Image& image : frame.images) check(image);
            return frame.images.size() == sheet.variants.size() && frame.bones.size() == sheet.bones.size() &&
                   std::ranges::count(frame.images, frame.images[0].size, &Image::size) == std::ssize(frame.images) &&
                   Rect{.max = sheet.cell}.contains({frame.corner, frame.corner + frame.images[0].size});
        };
        if (!std::ranges::all_of(tag.frames, is_sound)) fail("the frames of \"{}\" do not fit the sheet", tag.name);
    }
}

/// How far frames can be trimmed is not known until they are drawn. No tag is ever split.
std::size_t most_pages(const Sheet& sheet, SheetFiles files) {
    const bool packed = std::exchange(files.packed, false);
    Result<std::size_t> count = guarded([&] { return lay_out(sheet, files).size(); });
    return packed ? count.value_or(sheet.tags.size()) : unwrap(std::move(count));
}

void remove_pages_after(std::size_t last, const fs::path& png, OutputGuard& guard) {
    const std::string stem = to_utf8(png.stem());
    const std::regex page_role(R"(-(\d{1,9})[._].*)");
    std::vector<std::pair<fs::path, std::string>> stale;
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(fs::absolute(png).parent_path(), unreadable)) {
        const std::string name = to_utf8(entry.path().filename());
        const std::string role = name.starts_with(stem) ? name.substr(stem.size()) : "";
        if (std::smatch page; std::regex_match(role, page, page_role) && std::stoul(page[1]) > last)
            stale.emplace_back(entry.path(), role);
    }
    for (const auto& [path, role] : stale) unwrap(guard.remove_stale(path, role));
}

}  // namespace
}  // namespace tessera::sheet

namespace tessera {

using namespace tessera::sheet;

Result<> claim_sheet(OutputGuard& guard, const Sheet& sheet, const fs::path& png, const SheetFiles& files) {
    return guarded([&] {
        check_outline(sheet, png, files);
        for (const File& file : list_files(sheet, files, most_pages(sheet, files)))
            unwrap(guard.claim(output_for(file, sheet, png)));
    });
}

Result<std::vector<fs::path>> save_sheet(const Sheet& sheet, const fs::path& png, const SheetFiles& files,
                                         const OutputGuard& guard) {
    return guarded([&] {
        check_outline(sheet, png, files);
        check_frames(sheet);
        const std::vector<Page> pages = lay_out(sheet, files);
        const std::vector<File> all = list_files(sheet, files, pages.size());
        // Drawing may have taken long enough for someone to save over a file that was claimed.
        OutputGuard own = guard.without_claims();
        for (const File& file : all) unwrap(own.claim(output_for(file, sheet, png)));

        std::list<PartialFile> partials;
        for (const File& file : all) {
            const Output output = output_for(file, sheet, png);
            within("cannot write " + to_utf8(output.path), [&] {
                partials.emplace_back(output.path)
                    .write(sealed(contents_of(file, sheet, pages, png, files), output.role));
            });
        }
        std::vector<fs::path> paths;
        for (const PartialFile& file : partials)
            within("cannot write " + to_utf8(paths.emplace_back(file.path())), [&] { file.commit(); });
        remove_pages_after(pages.size(), png, own);
        return paths;
    });
}

Result<std::vector<fs::path>> save_sheet(const Sheet& sheet, const fs::path& png, const SheetFiles& files) {
    return save_sheet(sheet, png, files, OutputGuard(files.keep));
}

}  // namespace tessera
