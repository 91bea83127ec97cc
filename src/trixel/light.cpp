#include "trixel/light.hpp"

#include <numbers>

#include "scene/figures.hpp"
#include "shading/capture.frag.hpp"
#include "shading/daylight.hpp"
#include "shading/direct.hpp"
#include "shading/relief.hpp"
#include "trixel/canvas_surfaces.frag.hpp"
#include "trixel/light.frag.hpp"
#include "trixel/outlines.frag.hpp"
#include "trixel/pixel_depth.frag.hpp"
#include "trixel/stages.hpp"

namespace tessera {
namespace {

bool is_lit(const Shot& shot) {
    const Settings& settings = shot.settings;
    return shot.has_shadows() || (settings.trixel.occlusion && settings.occlusion.strength > 0) ||
           (shot.has_lamps() && !shot.scene.lights().empty()) || settings.trixel.bands || settings.day.cycle ||
           settings.sky.backdrop;
}

/// The main canvas in the world.
struct CanvasSpace {
    CanvasSpace(const Shot& shot, const FramePlan& plan)
        : origin(world_from_voxel(shot.iso.unturned(plan.place.origin))) {
        for (int axis = 0; axis < 3; ++axis)
            world_from_cells[axis] =
                world_from_voxel(shot.iso.unturned(glm::dmat3(1)[axis])) / plan.lattice.cells_per_voxel();
        const Bounds& bounds = shot.parts->bounds;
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
    [[nodiscard]] glm::vec3 forward() const { return -glm::normalize(world_from_cells * glm::dvec3(1)); }

    glm::dvec3 origin;
    glm::dmat3 world_from_cells{1};
    double depth_per_cell = 1;
};

Viewpoint canvas_viewpoint(const Shot& shot, const FramePlan& plan) {
    const Rect& area = plan.canvases.front().area;
    return CanvasSpace(shot, plan).viewpoint(glm::dvec2(area.min) - glm::dvec2(0, 0.5), {1, 1}, area.size());
}

glsl::TrixelLightParams light_params(const Shot& shot, const FramePlan& plan, const CanvasSpace& space) {
    const Settings& settings = shot.settings;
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
            .haze = parallel_haze(shot, space.origin, space.forward()),
            .depth_from_nearness = {space.depth_per_cell * cube, 0.5}};
}

glsl::TrixelLightParams light_params(const Shot& shot, const FramePlan& plan) {
    return light_params(shot, plan, {shot, plan});
}

/// A shadow's texels follow from the picture's size and zoom alone, so that nothing else in the scene can move its
/// edge.
ShadowAnchor shadow_anchor(const Shot& shot, const FramePlan& plan) {
    const glsl::TrianglesParams picture = triangles_params(plan);
    const Viewpoint viewpoint =
        CanvasSpace(shot, plan).viewpoint(picture.grid_origin, picture.grid_from_pixel, shot.size);
    ShadowAnchor anchor = anchor_in_sight(viewpoint, shot.parts->bounds);
    // A voxel's diagonal is 4 pixels wide, and level ground is seen at half its depth.
    const glm::dvec2 ground = glm::dvec2(shot.size) * glm::dvec2(1, 2) * std::numbers::sqrt2 / (4 * shot.iso.zoom);
    constexpr double room_for_heights = 1.2;
    const double texel = room_for_heights * glm::length(ground) / shot.settings.shadow.size;
    constexpr double finest = 0.25;  // Voxels. Finer would not show.
    anchor.texel = round_up_size(static_cast<float>(std::max(texel, finest)));
    return anchor;
}

Shading shading_of(const Shot& shot, const Lights& lights, const Viewpoint& viewpoint, glm::ivec2 size) {
    Shading shading = lights.shading(shot, 0, viewpoint, size);
    shading.params.style.sun_steps = 1;  // The faces' shades stand for the sun's slant.
    shading.params.style.gamma = 0;
    shading.params.sun.bias += 0.25f;  // Voxels.
    if (!shot.settings.trixel.bands) shading.params.style.posterize = {};
    return shading;
}

}  // namespace

gpu::Draw TrixelLight::draw(StageContext& context, const CanvasSet& canvases, gpu::Shader shader,
                            const Shading& shading, const gpu::ImageRef& colors) const {
    const CanvasImages& images = canvases.images(canvases.plan().canvases.front());
    return {.program = {.fragment = shader,
                        .variant = shading.variant | (canvases.plan().lattice.block > 1 ? glsl::trixel_subdivided : 0)},
            .bindings = lights_.bind(context.frame, context.shot, shading,
                                     {context.frame.uniforms(light_params(context.shot, canvases.plan())),
                                      gpu::sampled(colors), gpu::sampled(images.ids), gpu::sampled(images.depths)})};
}

void TrixelLight::light(StageContext& context, const CanvasSet& canvases) {
    const Shot& shot = context.shot;
    const CanvasPlan& canvas = canvases.plan().canvases.front();
    const Viewpoint viewpoint = canvas_viewpoint(shot, canvases.plan());
    lights_.update(context.frame, context.assets, shot, std::array{shadow_anchor(shot, canvases.plan())});
    if (!is_lit(shot) || canvas.drawn.empty()) return;

    const CanvasImages& images = canvases.images(canvas);
    Shading shading = shading_of(shot, lights_, viewpoint, canvas.area.size());
    shading.params.sun.lifted = std::ldexp(glsl::face_lift, canvases.plan().lattice.collapse_bits);
    if (shot.settings.trixel.occlusion && shot.settings.occlusion.strength > 0)
        shading.variant |= glsl::trixel_occlusion;
    context.frame.device().ensure(lit_, {canvas.area.size()});
    const auto rest =
        Fingerprint::of(images.state, images.first_id, shading.rest(), light_params(shot, canvases.plan()));
    for (const Rect& area : redraw_.update(rest, canvas.drawn.moved(-canvas.area.min), shading.changing)) {
        gpu::DrawPass pass{.color = {.image = lit_, .clear = glm::vec4(0)}, .area = area};
        images.covered.draw(pass, draw(context, canvases, shaders::light_frag, shading, images.colors),
                            [&](const Rect& band) { return band.moved(-canvas.area.min).clipped(area); });
        context.frame.run(pass);
    }
}

const gpu::ImageRef& TrixelLight::colors(const StageContext& context, const CanvasSet& canvases) const {
    return context.has_stage("light") && is_lit(context.shot)
               ? lit_
               : canvases.images(canvases.plan().canvases.front()).colors;
}

gpu::Draw TrixelLight::outlined(StageContext& context, const CanvasSet& canvases) const {
    Shading shading =
        lights_.shading(context.shot, 0, canvas_viewpoint(context.shot, canvases.plan()), context.shot.size);
    shading.variant = glsl::shade_ink | (context.shot.settings.outline.outside ? glsl::trixel_outside : 0);
    return draw(context, canvases, shaders::outlines_frag, shading, colors(context, canvases));
}

Viewpoint TrixelLight::draw_surfaces(StageContext& context, const CanvasSet& canvases, gpu::DrawPass pass) const {
    const Shot& shot = context.shot;
    const FramePlan& plan = canvases.plan();
    if (!context.has_stage("light")) fail("trixel mode needs its stage \"light\" to give depths");
    // The parts may leave the voxels out, so their bounds will not do.
    CanvasSpace space(shot, plan);
    const glm::dvec3 nearer = shot.iso.unturned(glm::dvec3(1));
    const double middle = glm::dot(plan.place.origin, glm::dvec3(1));
    const double reach =
        std::max({farthest_shown(shot.scene, nearer) - middle, farthest_shown(shot.scene, -nearer) + middle, 1.0});
    space.depth_per_cell = 0.25 / (reach * plan.lattice.cells_per_voxel());
    const glsl::TrianglesParams picture = triangles_params(plan);
    const Viewpoint viewpoint = space.viewpoint(picture.grid_origin, picture.grid_from_pixel, shot.size);

    pass.draws = mesh_draws(context.frame, context.assets, shot,
                            {.viewpoint = viewpoint,
                             .frustum = Frustum(viewpoint),
                             .fragment = shaders::capture_frag,
                             .pixels = shot.size,
                             .only_sprites = true});
    if (const std::vector<glm::uvec4> owners = canvases.owners();
        !owners.empty() && !plan.canvases.front().drawn.empty()) {
        gpu::Draw& canvas = pass.draws.emplace_back(
            draw(context, canvases, shaders::canvas_surfaces_frag, {}, colors(context, canvases)));
        canvas.bindings[4] = context.frame.uniforms(light_params(shot, plan, space));
        canvas.bindings.push_back(gpu::texels(context.frame.stream(std::as_bytes(std::span(owners)))));
    }
    context.frame.run(pass);
    return viewpoint;
}

void TrixelLight::draw_sprites_and_glass(StageContext& context, const CanvasSet& canvases) {
    const Shot& shot = context.shot;
    const bool has_glass = shot.has_glass();
    if (!has_glass && shot.scene.sprites().empty()) return;
    const FramePlan& plan = canvases.plan();
    const CanvasSpace space(shot, plan);
    const glsl::TrianglesParams picture = triangles_params(plan);
    const Viewpoint viewpoint = space.viewpoint(picture.grid_origin, picture.grid_from_pixel, shot.size);
    const Shading shading = shading_of(shot, lights_, viewpoint, shot.size);

    // The depth is needed only where they are.
    std::vector<Mover> panes;
    for (const Part& part : shot.parts->list) {
        if (part.has_glass() || part.finish->billboard) panes.push_back({part.state, part.bounds});
    }
    Coverage covered({.max = shot.size});
    for (const Footprint& pane : footprints(panes, viewpoint, shot.size, 1)) covered.add(pane.pixels);
    context.frame.device().ensure(depth_, {shot.size, gpu::Format::depth});
    gpu::DrawPass depths{.depth = {.image = depth_, .clear = glm::vec4(0)}};
    if (!plan.canvases.front().drawn.empty())
        covered.draw(depths, draw(context, canvases, shaders::pixel_depth_frag, {}, colors(context, canvases)),
                     std::identity());
    context.frame.run(depths);

    MeshPass meshes = direct_pass(context.frame, shot, lights_, shading, viewpoint,
                                  parallel_haze(shot, space.origin, space.forward()));
    meshes.detail.center = shot.parts->bounds.center() - space.forward() * (1e3f * shot.parts->bounds.radius());
    MeshPass sprites = meshes;
    sprites.pixels = shot.size;
    sprites.only_sprites = true;
    context.frame.run(gpu::DrawPass{.color = {context.images.at(picture_image)},
                                    .depth = {depth_},
                                    .draws = mesh_draws(context.frame, context.assets, shot, sprites)});
    if (has_glass) context.blend_glass(meshes, depth_);
}

}  // namespace tessera
