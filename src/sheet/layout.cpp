#include "sheet/layout.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "support/failure.hpp"
#include "support/fingerprint.hpp"
#include "tessera/limits.hpp"

namespace tessera::sheet {
namespace {

std::size_t frame_count(std::span<const Sheet::Tag> tags) {
    return std::transform_reduce(tags.begin(), tags.end(), std::size_t{0}, std::plus(),
                                 [](const Sheet::Tag& tag) { return tag.frames.size(); });
}

class Arranger {
public:
    Arranger(const Sheet& sheet, const SheetFiles& files)
        : sheet_(sheet),
          files_(files),
          gap_(files.spacing + 2 * files.extrude),
          margin_(files.border + files.extrude),
          room_(files.page_side - 2 * margin_ + gap_) {}

    /// None if they do not fit a page.
    [[nodiscard]] std::optional<Page> arrange(std::span<const Sheet::Tag> tags) const {
        Page page = files_.packed ? packed(tags) : grid(tags);
        for (Page::Place& place : page.places) {
            place.area = place.area.moved(glm::ivec2(margin_));
            page.size = glm::max(page.size, place.area.max + margin_);
        }
        return std::max(page.size.x, page.size.y) <= files_.page_side ? std::optional(std::move(page)) : std::nullopt;
    }

private:
    /// A row for each tag, if that fits and is not mostly empty. Otherwise frames run on like text.
    [[nodiscard]] Page grid(std::span<const Sheet::Tag> tags) const {
        const glm::ivec2 pitch = sheet_.cell + gap_;
        const glm::ivec2 most = glm::max(room_ / pitch, 1);
        const auto count = static_cast<int>(frame_count(tags));
        int longest = 0;
        for (const Sheet::Tag& tag : tags) longest = std::max(longest, static_cast<int>(tag.frames.size()));
        const bool by_rows =
            longest > 1 && longest <= most.x && std::ssize(tags) <= most.y && longest * std::ssize(tags) <= 3 * count;
        const auto square = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(count) * pitch.y / pitch.x)));
        const int flowing = count <= 32 ? count : std::max(square, (count + most.y - 1) / most.y);

        Page page{.tags = tags, .columns = by_rows ? longest : std::min(flowing, most.x)};
        int slot = 0;
        for (const Sheet::Tag& tag : tags) {
            for (const Sheet::Frame& frame : tag.frames) {
                const glm::ivec2 corner =
                    glm::ivec2(slot % page.columns, std::min(slot / page.columns, most.y)) * pitch;
                page.places.push_back({&frame, {corner, corner + sheet_.cell}, {0, 0}});
                ++slot;
            }
            if (by_rows) slot += longest - static_cast<int>(tag.frames.size());
        }
        return page;
    }

    /// On shelves, tallest first, which wastes little among sprites of one model.
    [[nodiscard]] Page packed(std::span<const Sheet::Tag> tags) const {
        Page page{tags};
        for (const Sheet::Tag& tag : tags) {
            for (const Sheet::Frame& frame : tag.frames)
                page.places.push_back({&frame, {.max = frame.images[0].size}, frame.corner});
        }
        std::unordered_map<std::uint64_t, Page::Place*> first_of;
        std::vector<Page::Place*> originals;
        std::vector<std::pair<Page::Place*, const Page::Place*>> twins;
        double area = 0;
        int width = 0;
        for (Page::Place& place : page.places) {
            Fingerprint look = Fingerprint::of(place.area);
            for (const Image& image : place.frame->images)
                look.add_bytes(
                    {reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size() * sizeof(Pixel)});
            if (const auto [first, added] = first_of.emplace(look.value(), &place); !added) {
                twins.emplace_back(&place, first->second);
                continue;
            }
            originals.push_back(&place);
            area += static_cast<double>(place.area.max.x + gap_) * (place.area.max.y + gap_);
            width = std::max(width, place.area.max.x + gap_);
        }
        width = std::max(width, static_cast<int>(std::min<double>(std::sqrt(area) * 1.15, room_)));
        std::ranges::stable_sort(originals, std::greater(), [](const Page::Place* place) { return place->area.max.y; });
        glm::ivec2 next(0);
        int shelf_end = 0;
        for (Page::Place* place : originals) {
            if (next.x + place->area.max.x + gap_ > width) next = {0, std::min(shelf_end, room_)};
            place->area = place->area.moved(next);
            next.x = place->area.max.x + gap_;
            shelf_end = std::max(shelf_end, place->area.max.y + gap_);
        }
        for (const auto& [twin, original] : twins) twin->area = original->area;
        return page;
    }

    const Sheet& sheet_;
    const SheetFiles& files_;
    int gap_;     // Between frames.
    int margin_;  // Between a frame and the page's edge.
    int room_;    // For frames, each with a gap after it.
};

}  // namespace

std::vector<Page> lay_out(const Sheet& sheet, const SheetFiles& files) {
    if (std::min({files.border, files.spacing, files.extrude, files.page_side - 1}) < 0 ||
        std::max({files.border, files.spacing, files.extrude, files.page_side}) > limits::image_side)
        fail("a page's side, border, spacing and extrusion must lie between 0 and {} pixels", limits::image_side);
    const Arranger arranger(sheet, files);
    std::vector<Page> pages;
    for (std::span<const Sheet::Tag> left = sheet.tags; !left.empty(); left = left.subspan(pages.back().tags.size())) {
        std::optional<Page> best = arranger.arrange(left);
        for (std::size_t fitting = best ? left.size() : 0, too_many = left.size(); fitting + 1 < too_many;) {
            const std::size_t count = (fitting + too_many) / 2;
            std::optional<Page> page = arranger.arrange(left.first(count));
            (page ? fitting : too_many) = count;
            if (page) best = std::move(page);
        }
        if (!best)
            fail("the {} frames of \"{}\", in cells of {}x{}, do not fit a page of {} pixels a side",
                 left[0].frames.size(), left[0].name, sheet.cell.x, sheet.cell.y, files.page_side);
        pages.push_back(std::move(*best));
    }
    return pages;
}

Image paint_page(const Page& page, std::size_t variant, int extrude) {
    Image sheet{page.size, std::vector<Pixel>(static_cast<std::size_t>(page.size.x) * page.size.y)};
    const auto row = [&](int y) { return &sheet.pixels[static_cast<std::size_t>(y) * page.size.x]; };
    for (const auto& [frame, area, corner] : page.places) {
        const Image& image = frame->images[variant];
        const glm::ivec2 start = area.min + frame->corner - corner;
        for (int y = 0; y < image.size.y; ++y)
            std::copy_n(&image.pixels[static_cast<std::size_t>(y) * image.size.x], image.size.x,
                        row(start.y + y) + start.x);
        if (extrude == 0) continue;
        const Rect outer = area.grown(extrude);
        for (int y = outer.min.y; y < outer.max.y; ++y) {
            const Pixel* source = row(std::clamp(y, area.min.y, area.max.y - 1));
            for (int x = outer.min.x; x < outer.max.x; ++x)
                row(y)[x] = source[std::clamp(x, area.min.x, area.max.x - 1)];
        }
    }
    return sheet;
}

}  // namespace tessera::sheet
