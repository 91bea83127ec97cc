#include "pipelines/trixel/plan.hpp"

#include "look/colors.hpp"
#include "voxels/shapes.hpp"

namespace tessera {
namespace {

constexpr double farthest = 1 << 28;  // Trixels or cells. Sums of a few still fit an int.

glm::dvec2 grid_position(glm::dvec3 point) { return iso_project(point) * glm::dvec2(1, -1); }

/// Of a box given by its centre and its half edges, all in cells.
Rect box_footprint(glm::dvec3 center, const glm::dmat3& half_edges, double margin) {
    glm::dvec2 reach = glm::dvec2(1, 2) * margin + 1.0;
    for (int axis = 0; axis < 3; ++axis) reach += glm::abs(grid_position(half_edges[axis]));
    const auto whole = [](glm::dvec2 grid) { return glm::ivec2(glm::floor(glm::clamp(grid, -farthest, farthest))); };
    return {whole(grid_position(center) - reach), whole(grid_position(center) + reach) + 1};
}

glm::dmat3 scaled(glm::dmat3 matrix, glm::dvec3 by) { return {matrix[0] * by.x, matrix[1] * by.y, matrix[2] * by.z}; }

glm::dmat3 rounded(const glm::dmat3& matrix) {
    return {glm::round(matrix[0]) + 0.0, glm::round(matrix[1]) + 0.0, glm::round(matrix[2]) + 0.0};
}
bool is_whole(const glm::dmat3& matrix) { return rounded(matrix) == matrix; }

/// Rotations arrive as quaternions, so a quarter turn is never quite one.
glm::dmat3 tidied(const glm::dmat3& linear) {
    const glm::dmat3 error = linear - rounded(linear);
    return glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) < 1e-4 ? rounded(linear) : linear;
}

/// The shape's box keeps its least corner on the lattice, so that its sizes are exact and it moves as one piece.
ShapeInstance place_shape(const Shape& shape, const glm::dmat3& linear, glm::dvec3 position, const Lattice& lattice) {
    const glm::dvec3 half(half_extent(shape));
    const glm::dvec3 reach = glm::abs(linear[0]) * half.x + glm::abs(linear[1]) * half.y + glm::abs(linear[2]) * half.z;
    // While it turns freely its box changes size, and rounding that would make it wobble.
    const glm::dvec3 to_center = is_whole(linear) ? reach : half;
    const glm::dvec3 origin = lattice.cells(position - to_center);

    const double side = lattice.shape_block / lattice.cells_per_voxel();
    const glm::dvec3 least = glm::floor((to_center - reach) / side);
    const glm::dvec3 end = glm::ceil((to_center + reach) / side);
    const glm::dmat3 inverse = glm::inverse(scaled(linear, {shape.mirror_x ? -1 : 1, shape.mirror_y ? -1 : 1, 1}));
    const glm::dmat4x3 from_block(inverse[0] * side, inverse[1] * side, inverse[2] * side,
                                  inverse * (side / 2 - to_center));
    const glm::dmat3 rows = glm::transpose(inverse);
    const double stretch = std::max({glm::length(rows[0]), glm::length(rows[1]), glm::length(rows[2])});

    const double cells = lattice.shape_block;
    const Rect rect =
        box_footprint(origin + (least + end) / 2.0 * cells, scaled(glm::dmat3(cells / 2), end - least), 0);
    const bool wing = shape.kind == Shape::Kind::wing;
    return {.rect = {rect.min, rect.max},
            .origin = {origin, cells},
            .least_block = {least, side * stretch},
            .end_block = {end, wing ? shape.bend : shape.taper},
            .from_block = glm::transpose(from_block),
            .half_size = {wing ? glm::dvec3(shape.size) / 2.0 : half, half.z * (1 - 2 * shape.cutaway)},
            .color = shape.color,
            .flags = (shape.hollow ? glsl::shape_hollow : 0) | (shape.checkerboard ? glsl::shape_checkerboard : 0) |
                     (shape.depth_color ? glsl::shape_depth_color : 0)};
}

class Planner {
public:
    explicit Planner(const FrameInputs& inputs) : inputs_(inputs) {
        const Settings::Trixel& settings = inputs.settings.trixel;
        plan_.lattice = choose_lattice(inputs);
        plan_.place = place_picture(inputs);
        plan_.shading = {.shades = {settings.left, settings.right, settings.top}, .glow = settings.glow ? 1.0f : 0.0f};
        plan_.grid_from_pixel = glm::dvec2(0.5, 1) * plan_.lattice.cells_per_voxel() / inputs.iso.zoom;
        plan_.solids_only = inputs.settings.glass.blend;
        plan_.canvases.emplace_back();
        origins_.push_back(plan_.place.origin);
    }

    void add(const PlacedNode& node) {
        const std::size_t canvas = canvas_at(node.canvas ? node.id : node.parent_canvas);
        const Owner owner{node.id, node.entity};
        if (node.model) add_voxels(owner, node, canvas);
        if (node.shape) add_shape(owner, node, canvas);
    }

    void add(const VoxelizedMesh& mesh) {
        const auto turned = [&](int axis) { return inputs_.iso.turned(glm::dmat3(1)[axis]) + 0.0; };
        const PlacedVoxels placed{.owner = {mesh.node, mesh.entity, true},
                                  .model = mesh.model,
                                  .linear = glm::dmat3(turned(0), turned(1), turned(2)),
                                  .offset = inputs_.iso.turned(mesh.origin) - origins_[0],
                                  .lines = to_bits(mesh.outlines)};
        CanvasPlan& canvas = plan_.canvases[0];
        for (const auto& [joint, bounds] : mesh.model->summary().bounds) {
            canvas.drawn = canvas.drawn.joined(plan_.footprint(placed, bounds));
            canvas.state.add(mesh.state, placed.linear, placed.offset);
            canvas.voxels.push_back(placed);
        }
    }

    FramePlan finish() {
        std::vector<CanvasPlan>& canvases = plan_.canvases;
        for (auto canvas = canvases.rbegin(); canvas != canvases.rend(); ++canvas) {
            for (const std::size_t child : canvas->children)
                canvas->drawn = canvas->drawn.joined(canvases[child].drawn.moved(canvases[child].offset));
        }

        // Occlusion looks a voxel or two beyond the picture.
        const int margin = inputs_.settings.trixel.occlusion ? 4 * plan_.lattice.block : 2;
        const glm::ivec2 corner =
            glm::ivec2(glm::floor(glm::vec2(plan_.place.corner) * plan_.grid_from_pixel)) - margin;
        const glm::ivec2 size = glm::ivec2(glm::ceil(glm::vec2(inputs_.size) * plan_.grid_from_pixel)) + 2 * margin + 2;
        canvases[0].area = {corner, corner + size};
        for (CanvasPlan& canvas : canvases) {
            canvas.drawn = canvas.drawn.clipped(canvas.area);
            for (const std::size_t index : canvas.children) {
                // A child is drawn whole, so that it survives panning, unless it is much larger than the picture.
                CanvasPlan& child = canvases[index];
                const Rect seen = child.drawn.clipped(canvas.drawn.moved(-child.offset));
                const bool small = glm::all(glm::lessThanEqual(child.drawn.size(), size * 3 / 2));
                child.area = seen.empty() || canvas.drawn.empty() ? Rect() : (small ? child.drawn : seen);
            }
        }

        for (auto canvas = canvases.rbegin(); canvas != canvases.rend(); ++canvas) {
            std::erase_if(canvas->children, [&](std::size_t child) { return canvases[child].drawn.empty(); });
            std::erase_if(canvas->shapes, [&](const PlacedShape& shape) {
                return shape.instance.trixels().clipped(canvas->drawn).empty();
            });
            canvas->state.add(canvas->area, canvas->drawn, plan_.lattice, plan_.shading);
            for (const std::size_t child : canvas->children)
                canvas->state.add(canvases[child].state, canvases[child].offset, canvases[child].nearness);
        }
        return std::move(plan_);
    }

private:
    /// A node's or joint's matrix, with the camera's turn, about a canvas's origin.
    [[nodiscard]] std::pair<glm::dmat3, glm::dvec3> locate(const PlacedNode& node, int joint,
                                                           std::size_t canvas) const {
        const glm::dmat4 matrix = node.voxel_matrix(joint);
        const auto column = [&](int index) { return inputs_.iso.turned(matrix[index]); };
        return {tidied({column(0), column(1), column(2)}), column(3) - origins_[canvas]};
    }

    static bool is_flat(const glm::dmat3& linear) { return !(std::abs(glm::determinant(linear)) > 1e-9); }

    /// The index of a node's canvas, which is added after its ancestors' if it is new. No node gives the main one.
    std::size_t canvas_at(NodeId id) {
        std::vector<const PlacedNode*> missing;
        for (; id && !canvas_of_.contains(id.index); id = missing.back()->parent_canvas)
            missing.push_back(&inputs_.scene.placed.nodes.at(id.stamp));
        std::size_t index = id ? canvas_of_.at(id.index) : 0;
        for (auto node = missing.rbegin(); node != missing.rend(); ++node)
            index = canvas_of_[(*node)->id.index] = add_canvas(**node, index);
        return index;
    }

    std::size_t add_canvas(const PlacedNode& node, std::size_t parent) {
        const glm::dvec3 position = locate(node, -1, parent).second;
        const glm::dvec3 cells = plan_.lattice.cells(position);
        // Zoomed out, an offset keeps to whole cubes.
        const glm::ivec3 extra =
            (glm::ivec3(node.canvas->offset, node.canvas->distance) >> plan_.lattice.collapse_bits) *
            plan_.lattice.block;
        glm::ivec2 offset =
            glm::ivec2(glm::clamp(grid_position(cells), -farthest, farthest)) + glm::ivec2(extra.x, -extra.y);
        offset.y += (offset.x + offset.y) & 1;
        plan_.canvases[parent].children.push_back(plan_.canvases.size());
        plan_.canvases.push_back(
            {.node = node.id,
             .offset = offset,
             .nearness = static_cast<int>(std::clamp(-iso_distance(cells), -farthest, farthest)) - extra.z});
        origins_.push_back(origins_[parent] + position);
        return plan_.canvases.size() - 1;
    }

    void add_voxels(const Owner& owner, const PlacedNode& node, std::size_t index) {
        CanvasPlan& canvas = plan_.canvases[index];
        const VoxelModel::Summary& model = node.model->summary();
        for (const auto& [joint, bounds] : model.bounds) {
            const auto [linear, position] = locate(node, joint, index);
            if (is_flat(linear)) continue;
            const PlacedVoxels placed{owner,
                                      node.model,
                                      joint,
                                      linear,
                                      plan_.lattice.steps(position) / static_cast<double>(plan_.lattice.divisions),
                                      glm::transpose(linear) * linear == glm::dmat3(1) && is_whole(linear),
                                      to_bits(node.outlines),
                                      node.swaps};
            canvas.drawn = canvas.drawn.joined(plan_.footprint(placed, bounds));
            canvas.state.add(owner.node.stamp, model.revision, placed.linear, placed.offset, placed.lines,
                             plan_.solids_only);
            if (placed.swaps) canvas.state.add(*placed.swaps);
            canvas.voxels.push_back(placed);
        }
    }

    void add_shape(const Owner& owner, const PlacedNode& node, std::size_t index) {
        const Shape& shape = *node.shape;
        const auto [linear, position] = locate(node, -1, index);
        if (!shape.visible || is_flat(linear) || plan_.lattice.level < shape.finest_level ||
            plan_.lattice.level > shape.coarsest_level)
            return;
        CanvasPlan& canvas = plan_.canvases[index];
        ShapeInstance instance = place_shape(shape, linear, position, plan_.lattice);
        instance.flags |= to_bits(node.outlines) << glsl::shape_lines_shift;
        if (node.swaps) instance.color = swapped(*node.swaps, instance.color);
        canvas.drawn = canvas.drawn.joined(instance.trixels());
        canvas.state.add(owner.node.stamp, instance, shape.kind, shape.xray).add_bytes(shape.glsl);
        canvas.shapes.push_back({owner, &node, instance});
    }

    const FrameInputs& inputs_;
    FramePlan plan_;
    std::vector<glm::dvec3> origins_;  // Of each canvas, in turned voxel space.
    std::map<std::uint32_t, std::size_t> canvas_of_;
};

}  // namespace

Rect FramePlan::footprint(const PlacedVoxels& placed, const Bounds& bounds) const {
    const double scale = lattice.cells_per_voxel();
    return box_footprint((placed.offset + glm::dvec3(placed.linear * bounds.center())) * scale,
                         scaled(placed.linear, glm::dvec3(bounds.half_size()) * scale),
                         2 * lattice.block);  // Room for rounding.
}

FramePlan plan_frame(const FrameInputs& inputs, std::span<const VoxelizedMesh> meshes) {
    Planner planner(inputs);
    for (const VoxelizedMesh& mesh : meshes) planner.add(mesh);
    for (const auto& [stamp, node] : inputs.scene.placed.nodes) planner.add(node);
    return planner.finish();
}

}  // namespace tessera
