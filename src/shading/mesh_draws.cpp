#include "shading/mesh_draws.hpp"

#include "shading/cutout.frag.hpp"
#include "shading/depth.vert.hpp"
#include "shading/mesh.shared.h"
#include "shading/mesh.vert.hpp"
#include "shading/relief.shared.h"

namespace tessera {
namespace {

using Type = gpu::Attribute::Type;

using glsl::Instance;

constexpr std::array<gpu::Attribute, 5> instance_attributes{
    {{Type::vec3, 0}, {Type::vec3, 12}, {Type::vec3, 24}, {Type::vec3, 36}, {Type::uint, offsetof(Instance, tag)}}};
constexpr std::array<gpu::Attribute, 4> vertex_attributes{{{Type::vec3, offsetof(Vertex, position)},
                                                           {Type::vec3, offsetof(Vertex, normal)},
                                                           {Type::vec4, offsetof(Vertex, uv)},  // And emission_uv.
                                                           {Type::vec4, offsetof(Vertex, color)}}};
constexpr std::array<gpu::Stream, 2> full_streams{
    {{sizeof(Instance), instance_attributes, true}, {sizeof(Vertex), vertex_attributes}}};
constexpr std::array<gpu::Stream, 2> depth_streams{{{sizeof(Instance), std::span(instance_attributes).first(4), true},
                                                    {sizeof(Vertex), std::span(vertex_attributes).first(1)}}};

constexpr std::array<gpu::Stream, 2> bare_streams{{depth_streams[0], {sizeof(glm::vec3), depth_streams[1].attributes}}};

gpu::Sampling::Wrap to_gpu(Wrap wrap) {
    if (wrap == Wrap::clamp) return gpu::Sampling::Wrap::clamp;
    return wrap == Wrap::mirror ? gpu::Sampling::Wrap::mirror : gpu::Sampling::Wrap::repeat;
}

/// The alpha from which a part is solid.
float cutoff_of(const Part& part, const Settings& settings) {
    const Finish& finish = *part.finish;
    if (!finish.material.blend) return finish.material.alpha_cutoff;
    if (settings.glass.blend && part.has_glass()) return finish.has_solid ? solid_alpha : 2;
    return finish.of_voxels ? 0 : 0.5f;
}

std::uint32_t variant_of(const Part& part) {
    return (part.finish->color_texture ? glsl::mesh_color_texture : 0) |
           (part.finish->emission_texture ? glsl::mesh_emission_texture : 0) |
           (part.surface->faceted ? glsl::mesh_faceted : 0) | (part.surface->tinted ? glsl::mesh_tinted : 0) |
           (part.swaps ? glsl::mesh_swapped : 0) | (part.finish->billboard ? glsl::mesh_billboard : 0);
}

std::uint32_t tag_of(const Part& part) {
    return object_number(part.node) | part.ramp << glsl::ramp_shift | to_bits(part.outlines) << glsl::lines_shift;
}

bool has_same_material(const Part& a, const Part& b) {
    return a.finish == b.finish && a.swaps == b.swaps && a.has_glass() == b.has_glass();
}

std::shared_ptr<const Simplified> choose_detail(const Part& part, const Detail& detail) {
    if (part.geometry != part.surface->rest || part.geometry->clusters.size() == 1) return nullptr;
    const glm::mat3 axes(part.world_from_mesh);
    const float scale = std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
    return simplify(*part.surface,
                    (detail.error + detail.error_per_unit * distance_to(part.bounds, detail.center)) / scale);
}

/// Whether a one-sided part's backs must be drawn into a shadow map.
bool backs_cast_shadows(const Part& part, const Shell& lit) {
    if (part.finish->of_voxels || part.is_backdrop()) return false;
    // Light from outside meets a closed mesh's fronts first. The sun is always outside.
    if (std::isinf(lit.outer) || distance_to(part.bounds, lit.outer_center) > 0) return !part.surface->enclosure.closed;
    // What holds a lamp, and glows or is tiny beside the lamp's range, is its bulb.
    constexpr float largest_bulb = 0.03f;
    const Material& material = part.finish->material;
    const bool glows = material.unlit || material.emission != glm::vec3(0);
    return part.surface->enclosure.inside_out || !(glows || part.bounds.radius() < largest_bulb * lit.outer);
}

glsl::ViewpointParams viewpoint_params(const MeshPass& pass) {
    const glm::dmat4 from_clip = glm::inverse(glm::dmat4(pass.viewpoint.clip_from_relative));
    glsl::ViewpointParams params{.clip_from_relative = pass.viewpoint.clip_from_relative,
                                 .viewer = glm::normalize(from_clip[2]),
                                 .half_size = glm::vec2(pass.pixels) / 2.0f};
    if (pass.pixels.x == 0) return params;
    // Steps at right angles to the line of sight.
    const glm::vec3 back(params.viewer);
    for (int axis = 0; axis < 2; ++axis) {
        const glm::vec3 step = glm::vec3(from_clip[axis]) / params.half_size[axis];
        params.pixel_steps[axis] = step - back * glm::dot(step, back);
    }
    return params;
}

class DrawList {
public:
    DrawList(gpu::Frame& frame, AssetCache& assets, const Shot& shot, const MeshPass& pass,
             std::vector<ClusterDraw>* clusters)
        : clusters_(clusters),
          frame_(frame),
          assets_(assets),
          shot_(shot),
          pass_(pass),
          viewpoint_(frame.uniforms(viewpoint_params(pass)).used_by(gpu::Binding::Users::vertex)),
          viewpoint_mirrored_(glm::determinant(glm::dmat4(pass.viewpoint.clip_from_relative)) > 0) {}

    void add(const Part& part) {
        if (pass_.only_movers.value_or(part.mover) != part.mover) return;
        if (pass_.fragment.code.empty() ? !part.finish->casts_shadows : pass_.only_sprites && !part.finish->billboard)
            return;
        if (!pass_.glass && cutoff_of(part, shot_.settings) > 1) return;
        if (!pass_.shell.reaches(part.bounds) || !pass_.frustum.reaches(part.bounds)) return;
        const auto simplified = choose_detail(part, pass_.detail);
        const std::vector<gpu::Run>& runs = visible_runs(part, simplified.get());
        if (runs.empty()) return;

        const bool same_mesh = last_ && last_->geometry == part.geometry && has_same_material(*last_, part) &&
                               last_->mirrored == part.mirrored && last_simplified_ == simplified &&
                               draws_.back().cull_backs == culls_backs(part);
        if (!same_mesh) start_draw(part, simplified);
        last_ = &part;
        last_simplified_ = simplified;
        instances_.push_back({glm::mat4x3(part.world_from_mesh), tag_of(part)});
        instances_.back().relative_from_mesh[3] -= pass_.viewpoint.origin;

        std::vector<gpu::Run>& drawn = draws_.back().runs;
        for (const gpu::Run& run : runs) {
            if (!clusters_ && !drawn.empty() && drawn.back().first == run.first && drawn.back().count == run.count) {
                ++drawn.back().instances;
            } else {
                drawn.push_back(run);
            }
        }
    }

    std::vector<gpu::Draw> finish() {
        const gpu::Slice instances = frame_.stream(std::as_bytes(std::span(instances_)));
        for (gpu::Draw& draw : draws_) draw.vertices[0] = instances;
        return std::move(draws_);
    }

private:
    [[nodiscard]] bool culls_backs(const Part& part) const {
        const bool two_sided_shadow = pass_.fragment.code.empty() && shot_.settings.shadow.two_sided;
        return !part.finish->material.double_sided && !(two_sided_shadow && backs_cast_shadows(part, pass_.shell));
    }

    /// The clusters in the frustum and the shell, for the next instance. Neighbours are joined unless they are to be
    /// listed.
    const std::vector<gpu::Run>& visible_runs(const Part& part, const Simplified* simplified) {
        const std::vector<Bounds>& clusters = simplified ? simplified->clusters : part.geometry->clusters;
        const std::size_t indices = (simplified ? simplified->indices : part.surface->indices).size();
        const auto instance = static_cast<std::uint32_t>(instances_.size());
        runs_.clear();
        if (clusters.size() == 1 && !clusters_) return runs_ = {{0, static_cast<std::uint32_t>(indices), instance}};
        const Frustum local = pass_.frustum.in_space_of(part.world_from_mesh);
        for (std::size_t cluster = 0; cluster < clusters.size(); ++cluster) {
            if (!local.reaches(clusters[cluster])) continue;
            const Bounds bounds = transformed(clusters[cluster], part.world_from_mesh);
            if (!pass_.shell.reaches(bounds)) continue;
            const auto first = static_cast<std::uint32_t>(cluster * cluster_indices);
            const auto count = static_cast<std::uint32_t>(std::min(cluster_indices, indices - first));
            if (clusters_ || runs_.empty() || runs_.back().first + runs_.back().count != first)
                runs_.push_back({first, 0, instance});
            runs_.back().count += count;
            if (clusters_)
                clusters_->push_back({{bounds.min - pass_.viewpoint.origin, 0},
                                      {bounds.max - pass_.viewpoint.origin, 0},
                                      {first, count, instance, 0}});
        }
        return runs_;
    }

    void start_draw(const Part& part, const std::shared_ptr<const Simplified>& simplified) {
        const bool bare = part.finish->of_voxels && part.surface->faceted;  // Made only to cast a shadow.
        gpu::Draw draw{
            .program = {.vertex = shaders::depth_vert, .streams = bare ? bare_streams : depth_streams},
            .bindings = {viewpoint_},
            .vertices = {{}, bare ? assets_.positions(frame_, part.geometry) : assets_.vertices(frame_, part.geometry)},
            .indices = simplified ? assets_.indices(frame_, simplified) : assets_.indices(frame_, part.surface),
            .runs = {},
            .front = part.mirrored != viewpoint_mirrored_ ? gpu::Front::clockwise : gpu::Front::anticlockwise,
            .cull_backs = culls_backs(part)};
        const bool depth_alone = pass_.fragment.code.empty();
        const bool cut = cutoff_of(part, shot_.settings) > 0;
        if (!depth_alone || cut || part.finish->billboard) {
            const std::uint32_t alpha_use = pass_.glass ? glsl::mesh_glass : (cut ? glsl::mesh_cutout : 0);
            draw.program = {.vertex = shaders::mesh_vert,
                            .fragment = depth_alone ? shaders::cutout_frag : pass_.fragment,
                            .variant = variant_of(part) | alpha_use | pass_.variant << glsl::mesh_variant_shift,
                            .streams = full_streams,
                            .blend = pass_.glass,
                            .keeps_depth = pass_.glass};
            draw.bindings = last_ && has_same_material(*last_, part) ? draws_.back().bindings : bindings_for(part);
        }
        draws_.push_back(std::move(draw));
    }

    std::vector<gpu::Binding> bindings_for(const Part& part) {
        const Finish& finish = *part.finish;
        const Material& material = finish.material;
        const auto texture = [&](const std::shared_ptr<const Image>& image, const TextureUse& use) {
            const bool smooth = use.smooth && shot_.settings.texture.smooth;
            return gpu::sampled(assets_.texture(frame_, image), {to_gpu(use.wrap_u), to_gpu(use.wrap_v), smooth,
                                                                 use.mipmaps && shot_.settings.texture.mipmaps});
        };
        const glsl::MaterialParams params{part.ramp > 0 ? glm::vec4(1, 1, 1, material.color.a) : material.color,
                                          material.emission,
                                          cutoff_of(part, shot_.settings),
                                          material.color_texture.uv_transform,
                                          material.emission_texture.uv_transform,
                                          material.unlit ? 1U : 0U,
                                          viewpoint_mirrored_ ? 1.0f : -1.0f,
                                          part.swaps ? *part.swaps : glsl::Swaps{}};
        std::vector bindings{viewpoint_, frame_.uniforms(params), texture(finish.color_texture, material.color_texture),
                             texture(finish.emission_texture, material.emission_texture)};
        bindings.insert(bindings.end(), pass_.bindings.begin(), pass_.bindings.end());
        return bindings;
    }

    std::vector<ClusterDraw>* clusters_;
    gpu::Frame& frame_;
    AssetCache& assets_;
    const Shot& shot_;
    const MeshPass& pass_;
    gpu::Binding viewpoint_;
    bool viewpoint_mirrored_;  // As a cubemap's faces are.
    std::vector<Instance> instances_;
    std::vector<gpu::Run> runs_;  // Kept for its memory.
    std::vector<gpu::Draw> draws_;
    const Part* last_ = nullptr;
    std::shared_ptr<const Simplified> last_simplified_;
};

}  // namespace

std::uint32_t object_number(NodeId node) { return node.index % glsl::object_mask + 1; }

std::vector<gpu::Draw> mesh_draws(gpu::Frame& frame, AssetCache& assets, const Shot& shot, const MeshPass& pass,
                                  std::vector<ClusterDraw>* clusters) {
    DrawList list(frame, assets, shot, pass, clusters);
    std::vector<const Part*> glass;
    for (const Part& part : shot.parts->list) {
        if (!pass.glass) list.add(part);
        if (pass.glass && part.has_glass()) glass.push_back(&part);
    }
    std::ranges::stable_sort(glass, std::greater(), [&](const Part* part) {
        return glm::distance(glm::dvec3(part->bounds.center()), glm::dvec3(pass.detail.center));
    });
    for (const Part* part : glass) list.add(*part);
    return list.finish();
}

}  // namespace tessera
