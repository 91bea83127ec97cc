// The stages that bring the shared shading to the main canvas.
#include <numbers>

#include "pipelines/trixel/canvas_surfaces.frag.hpp"
#include "pipelines/trixel/light.frag.hpp"
#include "pipelines/trixel/outlines.frag.hpp"
#include "pipelines/trixel/pixel_depth.frag.hpp"
#include "pipelines/trixel/stages.hpp"
#include "shading/capture.frag.hpp"
#include "shading/daylight.hpp"
#include "shading/direct.hpp"
#include "shading/lines.hpp"
#include "snapshot/extent.hpp"

namespace tessera::trixel {
namespace {

bool is_lit(const FrameInputs& inputs) {
    const Settings& settings = inputs.settings;
    return inputs.has_shadows || (settings.trixel.occlusion && settings.occlusion.strength > 0) ||
           (inputs.has_lamps && !inputs.scene.placed.lights.empty()) || settings.trixel.bands || settings.day.cycle ||
           settings.sky.backdrop;
}

/// The main canvas in the world.
struct CanvasSpace {
    CanvasSpace(const FrameInputs& inputs, const FramePlan& plan)
        : origin(world_from_voxel(inputs.iso.unturned(plan.place.origin))) {
        for (int axis = 0; axis < 3; ++axis)
            world_from_cells[axis] =
                world_from_voxel(inputs.iso.unturned(glm::dmat3(1)[axis])) / plan.lattice.cells_per_voxel();
        const Bounds& bounds = inputs.scene.items.bounds;
        if (!bounds.empty())
            depth_per_cell = 0.25 / ((glm::distance(glm::dvec3(bounds.center()), origin) + bounds.radius() + 1) *
                                     plan.lattice.cells_per_voxel());
    }

    /// For a picture whose corner is at `corner` of the grid of trixels, and whose pixels are `step` of it.
    [[nodiscard]] Viewpoint viewpoint(glm::dvec2 corner, glm::dvec2 step, glm::ivec2 size) const {
        const glm::dmat3 pixel_from_cells = glm::transpose(
            glm::dmat3(glm::dvec3(-1, 1, 0) / step.x, glm::dvec3(1, 1, -2) / step.y, glm::dvec3(depth_per_cell)));
        return parallel(origin, pixel_from_cells * glm::inverse(world_from_cells), -corner / step, size);
    }
    [[nodiscard]] Viewpoint picture_viewpoint(const FramePlan& plan, glm::ivec2 size) const {
        const glsl::TrianglesParams picture = triangles_params(plan);
        return viewpoint(picture.grid_origin, picture.grid_from_pixel, size);
    }
    [[nodiscard]] glm::vec3 forward() const { return -glm::normalize(world_from_cells * glm::dvec3(1)); }

    glm::dvec3 origin;
    glm::dmat3 world_from_cells{1};
    double depth_per_cell = 1;
};

Viewpoint canvas_viewpoint(const FrameInputs& inputs, const FramePlan& plan) {
    const Rect& area = plan.canvases.front().area;
    return CanvasSpace(inputs, plan).viewpoint(glm::dvec2(area.min) - glm::dvec2(0, 0.5), {1, 1}, area.size());
}

glsl::TrixelLightParams light_params(const FrameInputs& inputs, const FramePlan& plan, const CanvasSpace& space) {
    const Settings& settings = inputs.settings;
    const glm::vec3 side = glm::max((settings.ambient.above + settings.ambient.below) / 2.0f, 1e-3f);
    glsl::OutlineParams outline = outline_params(settings);
    outline.gap = 0;
    const double cube = plan.lattice.block;
    return {.picture = triangles_params(plan),
            .world_from_cubes = space.world_from_cells * cube,
            .cube = static_cast<float>(cube),
            .step = static_cast<float>(cube / plan.lattice.divisions),
            .noon = {side, side + settings.sun.color, glm::max(settings.ambient.above, 1e-3f) + settings.sun.color},
            .occlusion_steps = static_cast<float>(settings.occlusion.steps),
            .outline = outline,
            .haze = parallel_haze(inputs, space.origin, space.forward()),
            .depth_from_nearness = {space.depth_per_cell * cube, 0.5}};
}

/// A shadow's texels follow from the picture's size and zoom alone, so that nothing else in the scene can move its
/// edge.
ShadowAnchor shadow_anchor(const FrameInputs& inputs, const FramePlan& plan) {
    const Viewpoint viewpoint = CanvasSpace(inputs, plan).picture_viewpoint(plan, inputs.size);
    ShadowAnchor anchor = anchor_in_sight(viewpoint, inputs.scene.items.bounds);
    // A voxel's diagonal is 4 pixels wide, and level ground is seen at half its depth.
    const glm::dvec2 ground = glm::dvec2(inputs.size) * glm::dvec2(1, 2) * std::numbers::sqrt2 / (4 * inputs.iso.zoom);
    constexpr double room_for_heights = 1.2;
    const double texel = room_for_heights * glm::length(ground) / inputs.settings.shadow.size;
    constexpr double finest = 0.25;  // Voxels. Finer would not show.
    anchor.texel = round_up_size(static_cast<float>(std::max(texel, finest)));
    return anchor;
}

Shading shading_of(const FrameInputs& inputs, const Lights& lights, const Viewpoint& viewpoint, glm::ivec2 size) {
    Shading shading = lights.shading(inputs, 0, viewpoint, size);
    shading.params.style.sun_steps = 1;  // The faces' shades stand for the sun's slant.
    shading.params.style.gamma = 0;
    shading.params.sun.bias += 0.25f;  // Voxels.
    if (!inputs.settings.trixel.bands) shading.params.style.posterize = {};
    return shading;
}

/// A draw of a shader that includes seen.glsl.
gpu::Draw over_canvas(const FrameContext& context, const CanvasLayers& layers, const LitCanvas& lit, gpu::Shader shader,
                      const Shading& shading, const CanvasSpace& space) {
    const CanvasImages& images = layers.main_images();
    return {
        .program = {.fragment = shader,
                    .variant = shading.variant | (layers.plan().lattice.block > 1 ? glsl::trixel_subdivided : 0)},
        .bindings = lit.lights.bind(context, shading,
                                    {context.frame.uniforms(light_params(context.inputs, layers.plan(), space)),
                                     gpu::sampled(lit.colors), gpu::sampled(images.ids), gpu::sampled(images.depths)})};
}

}  // namespace

LitCanvas Lighting::operator()(const FrameContext& context, const CanvasLayers& layers) {
    const FrameInputs& inputs = context.inputs;
    const FramePlan& plan = layers.plan();
    const CanvasPlan& canvas = layers.main();
    LitCanvas result{{context, std::array{shadow_anchor(inputs, plan)}, maps_}};
    if (canvas.drawn.empty()) return result;
    const CanvasImages& images = layers.main_images();
    result.colors = images.colors;
    if (!is_lit(inputs)) return result;

    Shading shading = shading_of(inputs, result.lights, canvas_viewpoint(inputs, plan), canvas.area.size());
    shading.params.sun.lifted = std::ldexp(glsl::face_lift, plan.lattice.collapse_bits);
    if (inputs.settings.trixel.occlusion && inputs.settings.occlusion.strength > 0)
        shading.variant |= glsl::trixel_occlusion;
    context.device().ensure(lit_, {canvas.area.size()});
    const CanvasSpace space(inputs, plan);
    const auto rest = Fingerprint::of(images.state, images.first_id, shading.rest(), light_params(inputs, plan, space));
    for (const Rect& area : redraw_.update(rest, canvas.drawn.moved(-canvas.area.min), shading.changing)) {
        gpu::DrawPass pass{.color = {.image = lit_, .clear = glm::vec4(0)}, .area = area};
        images.covered.draw(pass, over_canvas(context, layers, result, shaders::light_frag, shading, space),
                            [&](const Rect& band) { return band.moved(-canvas.area.min).clipped(area); });
        context.frame.run(pass);
    }
    result.colors = lit_;
    return result;
}

gpu::Draw outlined_triangles(const FrameContext& context, const CanvasLayers& layers, const LitCanvas& lit) {
    const FrameInputs& inputs = context.inputs;
    Shading shading = lit.lights.shading(inputs, 0, canvas_viewpoint(inputs, layers.plan()), inputs.size);
    shading.variant = glsl::shade_ink | (inputs.settings.outline.outside ? glsl::trixel_outside : 0);
    return over_canvas(context, layers, lit, shaders::outlines_frag, shading, {inputs, layers.plan()});
}

PictureSurfaces DrawSurfaces::operator()(const FrameContext& context, const CanvasLayers& layers,
                                         const LitCanvas& lit) {
    const FrameInputs& inputs = context.inputs;
    const FramePlan& plan = layers.plan();
    // The draw items may leave the voxels out, so their bounds will not do.
    CanvasSpace space(inputs, plan);
    const glm::dvec3 nearer = inputs.iso.unturned(glm::dvec3(1));
    const double middle = glm::dot(plan.place.origin, glm::dvec3(1));
    const double reach =
        std::max({farthest_shown(inputs.scene, nearer) - middle, farthest_shown(inputs.scene, -nearer) + middle, 1.0});
    space.depth_per_cell = 0.25 / (reach * plan.lattice.cells_per_voxel());
    const Viewpoint viewpoint = space.picture_viewpoint(plan, inputs.size);

    gpu::DrawPass pass = surfaces_.start(context);
    pass.draws = mesh_draws(context, {.viewpoint = viewpoint,
                                      .frustum = Frustum(viewpoint),
                                      .fragment = shaders::capture_frag,
                                      .pixels = inputs.size,
                                      .only_sprites = true});
    if (const std::vector<glm::uvec4> owners = layers.canvases.owners();
        !owners.empty() && !layers.main().drawn.empty()) {
        gpu::Draw& canvas =
            pass.draws.emplace_back(over_canvas(context, layers, lit, shaders::canvas_surfaces_frag, {}, space));
        canvas.bindings.push_back(gpu::table(context.frame.stream(std::as_bytes(std::span(owners)))));
    }
    context.frame.run(pass);
    surfaces_.viewpoint = viewpoint;
    return surfaces_;
}

void DrawSpritesAndGlass::operator()(const FrameContext& context, const CanvasLayers& layers, const LitCanvas& lit,
                                     InternalPicture& picture) {
    const FrameInputs& inputs = context.inputs;
    const bool has_glass = inputs.has_glass();
    if (!has_glass && inputs.scene.placed.sprites.empty()) return;
    const CanvasSpace space(inputs, layers.plan());
    const Viewpoint viewpoint = space.picture_viewpoint(layers.plan(), inputs.size);
    const Shading shading = shading_of(inputs, lit.lights, viewpoint, inputs.size);

    // The depth is needed only where they are.
    std::vector<ChangingBox> panes;
    const Frustum frustum(viewpoint);
    inputs.scene.items.for_each([&](const Bounds& bounds) { return frustum.reaches(bounds); },
                                [&](const DrawItem& item) {
                                    if (item.has_glass() || item.material->billboard)
                                        panes.push_back({item.state, item.bounds});
                                });
    Coverage covered({.max = inputs.size});
    for (const Footprint& pane : footprints(panes, viewpoint, inputs.size, 1)) covered.add(pane.pixels);
    context.frame.device().ensure(depth_, {inputs.size, gpu::Format::depth});
    gpu::DrawPass depths{.depth = {.image = depth_, .clear = glm::vec4(0)}};
    if (!layers.main().drawn.empty())
        covered.draw(depths, over_canvas(context, layers, lit, shaders::pixel_depth_frag, {}, space), std::identity());
    context.frame.run(depths);

    MeshPass meshes =
        direct_pass(context, lit.lights, shading, viewpoint, parallel_haze(inputs, space.origin, space.forward()));
    constexpr float radii_away = 1000;  // From there, the order of glass is that of its depths.
    const Bounds& bounds = inputs.scene.items.bounds;
    meshes.detail.center = bounds.center() - space.forward() * (radii_away * bounds.radius());
    MeshPass sprites = meshes;
    sprites.pixels = inputs.size;
    sprites.only_sprites = true;
    context.frame.run(
        gpu::DrawPass{.color = {picture.image}, .depth = {depth_}, .draws = mesh_draws(context, sprites)});
    if (has_glass) picture.blend_glass(context, meshes, depth_);
}

}  // namespace tessera::trixel
