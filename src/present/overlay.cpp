#include "present/overlay.hpp"

#include <array>
#include <glm/geometric.hpp>

#include "present/overlay.frag.hpp"
#include "present/overlay.vert.hpp"

namespace tessera {
namespace {

struct Corner {
    glm::vec4 clip;
    Pixel color;
};

constexpr std::array<gpu::Attribute, 2> attributes{
    {{gpu::Attribute::Type::vec4, offsetof(Corner, clip)}, {gpu::Attribute::Type::unorm8x4, offsetof(Corner, color)}}};
constexpr std::array<gpu::Stream, 1> streams{{{sizeof(Corner), attributes}}};

/// Turns marks into triangles. Points are homogeneous output pixels, with a negative Z behind the camera.
struct Triangles {
    void add_fan(std::span<const glm::dvec4> points, Pixel color) {
        for (std::size_t last = 2; last < points.size(); ++last) {
            for (const glm::dvec4& point : {points[0], points[last - 1], points[last]}) {
                corners.push_back({glm::dvec4(2.0 * glm::dvec2(point) / size - point.w, point.z / 2, point.w), color});
            }
        }
    }

    /// One pixel thick along whichever axis it runs least, so that it sets one pixel for each step along the other.
    void add_line(glm::dvec4 from, glm::dvec4 to, Pixel color) {
        if (from.z < 0 && to.z < 0) return;
        if (from.z < 0 || to.z < 0) (from.z < 0 ? from : to) = glm::mix(from, to, from.z / (from.z - to.z));
        const glm::dvec4 run = glm::abs(to / to.w - from / from.w);
        const glm::dvec4 half = run.x > run.y ? glm::dvec4(0, 0.5, 0, 0) : glm::dvec4(0.5, 0, 0, 0);
        add_fan(std::array{from - half * from.w, to - half * to.w, to + half * to.w, from + half * from.w}, color);
    }

    glm::dvec2 size;
    std::vector<Corner> corners;
};

}  // namespace

void draw_overlay(gpu::Frame& frame, const Overlay& overlay, const Palette& palette,
                  const glm::dmat4& output_from_world, const gpu::ImageRef& output) {
    Triangles triangles{gpu::spec_of(output).size};
    for (const auto& [places, style] : overlay.marks) {
        std::vector<glm::dvec4> points;
        for (const glm::vec3 place : places) {
            points.push_back(style.space == Overlay::Space::world ? output_from_world * glm::dvec4(place, 1)
                                                                  : glm::dvec4(place.x, place.y, 0, 1));
        }
        if (style.filled && points.size() > 2) {
            triangles.add_fan(points, in_palette(palette, style.color));
            continue;
        }
        for (std::size_t index = points.size() == 2 ? 1 : 0; index < points.size(); ++index) {
            triangles.add_line(points[index], points[(index + 1) % points.size()], in_palette(palette, style.color));
        }
    }
    if (triangles.corners.empty()) return;
    frame.run(gpu::DrawPass{.color = {output},
                            .draws = {{.program = {.vertex = shaders::overlay_vert,
                                                   .fragment = shaders::overlay_frag,
                                                   .streams = streams,
                                                   .blend = true},
                                       .vertices = {frame.stream(std::as_bytes(std::span(triangles.corners)))},
                                       .runs = {{.count = static_cast<std::uint32_t>(triangles.corners.size())}}}}});
}

}  // namespace tessera
