#include <algorithm>
#include <list>

#include "formats/images.hpp"
#include "scene/checks.hpp"
#include "sheet/metadata.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"

namespace tessera::sheet {
namespace {

namespace fs = std::filesystem;

/// Files that appear together, once all are complete.
class Delivery {
public:
    explicit Delivery(const std::vector<fs::path>& keep) : keep_(keep) {}

    void add(const fs::path& path, std::span<const unsigned char> bytes) {
        within("cannot write " + to_utf8(path), [&] {
            std::error_code ignored;
            if (std::ranges::any_of(keep_, [&](const fs::path& kept) { return fs::equivalent(kept, path, ignored); }))
                fail("it is one of the inputs");
            if (!names_.insert(lower_case(to_utf8(path))).second) fail("two of the sheet's files would have that name");
            files_.emplace_back(path).write(bytes);
        });
    }

    std::vector<fs::path> commit() {
        std::vector<fs::path> paths;
        for (const PartialFile& file : files_)
            within("cannot write " + to_utf8(paths.emplace_back(file.path())), [&] { file.commit(); });
        return paths;
    }

private:
    const std::vector<fs::path>& keep_;
    std::set<std::string> names_;
    std::list<PartialFile> files_;
};

/// A layer's name may come from the model, and must not steer the path.
fs::path path_for(const fs::path& png, const Sheet::Variant& variant, std::size_t page) {
    std::string name = name_of(variant);
    std::ranges::replace_if(
        name, [](unsigned char letter) { return letter < 128 && !std::isalnum(letter) && letter != '-'; }, '_');
    fs::path path = png.parent_path() / png.stem();
    if (page > 0) path += fmt::format("-{}", page + 1);
    if (!name.empty()) path += path_from_utf8(fmt::format("_{}", name));
    return path += png.extension();
}

void check(const Sheet& sheet, const SheetFiles& files) {
    if (files.tiled && files.packed) fail("Tiled needs a grid, not a packed sheet");
    if (sheet.tags.empty() || sheet.variants.empty()) fail("the sheet is empty");
    for (const Sheet::Tag& tag : sheet.tags) {
        const auto is_sound = [&](const Sheet::Frame& frame) {
            for (const Image& image : frame.images) check(image);
            return frame.images.size() == sheet.variants.size() && frame.bones.size() == sheet.bones.size() &&
                   std::ranges::count(frame.images, frame.images[0].size, &Image::size) == std::ssize(frame.images) &&
                   Rect{.max = sheet.cell}.contains({frame.corner, frame.corner + frame.images[0].size});
        };
        if (tag.frames.empty() || !std::ranges::all_of(tag.frames, is_sound))
            fail("the frames of \"{}\" do not fit the sheet", tag.name);
    }
}

}  // namespace
}  // namespace tessera::sheet

namespace tessera {

Result<std::vector<std::filesystem::path>> save_sheet(const Sheet& sheet, const std::filesystem::path& png,
                                                      const SheetFiles& files) {
    using namespace tessera::sheet;
    return guarded([&] {
        check(sheet, files);
        const std::vector<Page> pages = lay_out(sheet, files);
        Delivery delivery(files.keep);
        for (std::size_t index = 0; const Sheet::Variant& variant : sheet.variants) {
            std::vector<std::string> images;
            for (const Page& page : pages) {
                fs::path path = path_for(png, variant, images.size());
                images.push_back(to_utf8(path.filename()));
                delivery.add(path, encode_png(paint_page(page, index, files.extrude)));
                if (variant.companion) continue;
                delivery.add(path.replace_extension(".json"), bytes_of(aseprite_json(sheet, page, images.back())));
                if (files.tiled)
                    delivery.add(path.replace_extension(".tsx"),
                                 bytes_of(tiled_tileset(sheet, page, files, images.back())));
            }
            if (files.godot && variant.companion.value_or(Companion::shadow) == Companion::shadow)
                delivery.add(path_for(png, variant, 0).replace_extension(".tres"),
                             bytes_of(godot_sprite_frames(sheet, pages, images)));
            ++index;
        }
        if (files.aseprite) delivery.add(fs::path(png).replace_extension(".aseprite"), aseprite_file(sheet));
        return delivery.commit();
    });
}

}  // namespace tessera
