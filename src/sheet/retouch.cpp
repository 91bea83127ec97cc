#include "sheet/retouch.hpp"

#include <algorithm>

namespace tessera::sheet {
namespace {

// The first four are in the order in which an outline looks for its surface.
constexpr std::array<glm::ivec2, 8> around{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};

std::size_t index_of(const Image& image, glm::ivec2 pixel) {
    return static_cast<std::size_t>(pixel.y) * image.size.x + pixel.x;
}
bool inside(const Image& image, glm::ivec2 pixel) { return Rect{.max = image.size}.contains({pixel, pixel + 1}); }
Pixel color_at(const Image& image, glm::ivec2 pixel) {
    return inside(image, pixel) ? image.at(pixel.x, pixel.y) : Pixel();
}

template <class Visit>
void for_each_shown(const Image& image, Visit visit) {
    for (glm::ivec2 pixel(0); pixel.y < image.size.y; ++pixel.y) {
        for (pixel.x = 0; pixel.x < image.size.x; ++pixel.x) {
            if (image.at(pixel.x, pixel.y).a > 0) visit(pixel, index_of(image, pixel));
        }
    }
}

template <class Paint>
Image painted(const Picture& picture, Paint paint) {
    Image image{picture.image.size, std::vector<Pixel>(picture.image.pixels.size())};
    for_each_shown(picture.image, [&](glm::ivec2 pixel, std::size_t index) {
        const glm::vec<3, std::uint8_t> levels(glm::clamp(paint(pixel, picture.surfaces[index]), 0.0f, 1.0f) * 255.0f +
                                               0.501f);
        image.pixels[index] = {levels.r, levels.g, levels.b, picture.image.pixels[index].a};
    });
    return image;
}

int contrast(Pixel a, Pixel b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

/// A surface with no other beside it, and its outline.
void clear_crumbs(Picture& picture) {
    const auto is_solid = [&](glm::ivec2 pixel) {
        return inside(picture.image, pixel) && picture.surface(pixel.x, pixel.y).id != 0;
    };
    const auto touches_solid = [&](glm::ivec2 pixel, std::size_t ways) {
        return std::any_of(around.begin(), around.begin() + ways,
                           [&](glm::ivec2 step) { return is_solid(pixel + step); });
    };
    std::vector<glm::ivec2> crumbs;
    std::size_t solids = 0;
    for_each_shown(picture.image, [&](glm::ivec2 pixel, std::size_t /*index*/) {
        if (!is_solid(pixel)) return;
        ++solids;
        if (!touches_solid(pixel, around.size())) crumbs.push_back(pixel);
    });
    if (2 * crumbs.size() > solids) return;  // Then they are the picture.
    for (const glm::ivec2 crumb : crumbs) picture.surfaces[index_of(picture.image, crumb)] = {};
    for (const glm::ivec2 crumb : crumbs) {
        for (const glm::ivec2 step : {glm::ivec2(0), around[0], around[1], around[2], around[3]}) {
            if (inside(picture.image, crumb + step) && !touches_solid(crumb + step, 4))
                picture.image.pixels[index_of(picture.image, crumb + step)] = {};
        }
    }
}

}  // namespace

void extend_surfaces(Picture& picture) {
    const std::vector<Picture::Surface> own = picture.surfaces;
    for_each_shown(picture.image, [&](glm::ivec2 pixel, std::size_t index) {
        for (const glm::ivec2 step : std::span(around).first(4)) {
            if (picture.surfaces[index].id == 0 && inside(picture.image, pixel + step))
                picture.surfaces[index] = own[index_of(picture.image, pixel + step)];
        }
    });
}

void remove_specks(Picture& picture) {
    constexpr int detail = 56;  // Levels. What stands out by more, such as an eye, is meant to.
    clear_crumbs(picture);
    const Image before = picture.image;
    for_each_shown(before, [&](glm::ivec2 pixel, std::size_t index) {
        std::array<Pixel, around.size()> others;
        std::ranges::transform(around, others.begin(), [&](glm::ivec2 step) { return color_at(before, pixel + step); });
        const Pixel own = before.pixels[index];
        if (picture.surfaces[index].id == 0 || std::ranges::count(others, own) > 0) return;
        // The neighbour that is most like it, and among those the commonest.
        const Pixel best = std::ranges::min(std::span(others).first(4), {}, [&](Pixel other) {
            return contrast(own, other) - 6 * static_cast<int>(std::ranges::count(others, other));
        });
        if (contrast(own, best) < detail && std::ranges::count(others, best) > 1) picture.image.pixels[index] = best;
    });
}

void keep_only(Picture& picture, const std::vector<bool>& ids) {
    for_each_shown(picture.image, [&](glm::ivec2 /*pixel*/, std::size_t index) {
        if (!ids.at(picture.surfaces[index].id)) picture.image.pixels[index] = {};
    });
}

Image normal_map(const Picture& picture, const Direction& direction, bool y_down) {
    const glm::mat3 turn = glm::transpose(glm::inverse(direction.view_from_world));
    return painted(picture, [&](glm::ivec2 /*pixel*/, const Picture::Surface& surface) {
        const glm::vec3 normal = surface.id != 0 ? glm::normalize(turn * surface.normal) : glm::vec3(0, 0, 1);
        return normal * glm::vec3(0.5f, y_down ? -0.5f : 0.5f, 0.5f) + 0.5f;
    });
}

Image depth_map(const Picture& picture, const Direction& direction, const SheetExtent& extent) {
    const glm::dmat4 view_from_clip =
        glm::dmat4(glm::dmat3(direction.view_from_world)) * glm::inverse(picture.clip_from_world);
    return painted(picture, [&](glm::ivec2 pixel, const Picture::Surface& surface) {
        const glm::dvec2 clip = (glm::dvec2(pixel) + 0.5) / glm::dvec2(picture.image.size) * 2.0 - 1.0;
        const double nearness = surface.id != 0 ? (view_from_clip * glm::dvec4(clip, surface.depth, 1)).z : 0;
        return glm::vec3(static_cast<float>(nearness + extent.back) / std::max(extent.front + extent.back, 1e-20f));
    });
}

Image in_shape_of(Image image, const Picture& picture) {
    for (std::size_t index = 0; index < image.pixels.size(); ++index) {
        const std::uint8_t alpha = picture.image.pixels[index].a;
        image.pixels[index].a = alpha;
        if (alpha == 0) image.pixels[index] = {};
    }
    return image;
}

Image silhouette(Image image) {
    for (Pixel& pixel : image.pixels) pixel = pixel.a == 255 ? Pixel{0, 0, 0, 255} : Pixel();
    return image;
}

Rect used_area(const Image& image) {
    Rect area;
    for_each_shown(image, [&](glm::ivec2 pixel, std::size_t /*index*/) { area = area.joined({pixel, pixel + 1}); });
    return area;
}

Image cropped(const Image& image, const Rect& area) {
    Image part{area.size()};
    part.pixels.reserve(static_cast<std::size_t>(part.size.x) * part.size.y);
    for (int y = area.min.y; y < area.max.y; ++y)
        std::copy_n(&image.pixels[index_of(image, {area.min.x, y})], part.size.x, std::back_inserter(part.pixels));
    return part;
}

}  // namespace tessera::sheet
