#include "trixel/lattice.hpp"

#include "scene/figures.hpp"

namespace tessera {
namespace {

using Subdivision = Settings::Trixel::Subdivision;

constexpr int most_divisions = 16;

int collapse_bits_at(double zoom) { return std::max(0, -std::ilogb(zoom)); }

bool lies_between_grid_points(SceneData& scene, const NodeData& data, const Lattice& lattice) {
    const auto is_off = [&](int joint) { return !lattice.on_grid(figure_matrix(scene, data, joint)[3]); };
    if (!data.model) return data.node.canvas && is_off(-1);
    const VoxelModel::Summary& model = data.model->summary();
    return model.loose > 0 || is_off(-1) ||
           std::ranges::any_of(model.bounds, [&](const auto& entry) { return is_off(entry.first); });
}

}  // namespace

Lattice choose_lattice(const Shot& shot, bool with_shapes) {
    const Settings::Trixel& settings = shot.settings.trixel;
    Lattice lattice{.collapse_bits = collapse_bits_at(shot.iso.zoom),
                    .level = std::min(level_of_detail(shot.iso.zoom) + settings.coarsen, 4)};
    const auto zoom = static_cast<int>(shot.iso.zoom);
    if (settings.subdivision != Subdivision::none && zoom >= 1) {
        // At twice the zoom a step is one pixel wide.
        lattice.divisions = std::min(
            {settings.divisions * (settings.subdivision == Subdivision::full ? zoom : 1), 2 * zoom, most_divisions});
    }

    bool subdivided = false;
    bool odd_offset = false;
    for (const NodeId id : shot.scene.figures()) {
        const NodeData& data = shot.scene.nodes.at(id);
        subdivided = subdivided || (with_shapes && data.node.shape) ||
                     (lattice.divisions > 1 && lies_between_grid_points(shot.scene, data, lattice));
        odd_offset =
            odd_offset || (data.node.canvas && ((data.node.canvas->offset.x + data.node.canvas->offset.y) & 1) != 0);
    }
    if (!subdivided) lattice.divisions = 1;
    // Copied across an odd offset, each triangle would land on one that points the other way. With cells half the size,
    // every offset is even.
    lattice.block = lattice.divisions * (odd_offset && lattice.divisions % 2 == 1 ? 2 : 1);
    const int finest = settings.subdivision == Subdivision::full ? lattice.block / lattice.divisions : lattice.block;
    lattice.shape_block = finest << (lattice.level - level_of_detail(shot.iso.zoom));
    return lattice;
}

PicturePlace place_picture(const Shot& shot) {
    const double cube = std::ldexp(1, collapse_bits_at(shot.iso.zoom));
    const double scale = shot.settings.trixel.scale;
    const glm::dvec3 origin = glm::floor(shot.iso.turned(shot.iso.target) / cube) * cube;
    const glm::dvec2 center = shot.iso.pixels_for(shot.iso.target - shot.iso.unturned(origin)) * scale;
    // Framing often centres on half a pixel, which must round the same way wherever the scene is.
    const glm::dvec2 pan = glm::floor(center + 0.501) - glm::dvec2(shot.output_size / 2);
    const glm::dvec2 corner = glm::floor(pan / scale);
    return {origin, corner, pan - corner * scale};
}

}  // namespace tessera
