#include "shading/mesh_draws.hpp"

#include "geometry/back_to_front.hpp"
#include "shading/cutout.frag.hpp"
#include "shading/depth.vert.hpp"
#include "shading/lines.shared.h"
#include "shading/mesh.shared.h"
#include "shading/mesh.vert.hpp"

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

constexpr float never_solid = 2;  // More than any alpha.

/// The alpha from which an item is solid.
float cutoff_of(const DrawItem& item, const Settings& settings) {
    const ResolvedMaterial& material = *item.material;
    if (!material.blend) return material.alpha_cutoff;
    if (settings.glass.blend && item.has_glass()) return material.has_solid ? solid_alpha : never_solid;
    return material.of_voxels ? 0 : 0.5f;
}

std::uint32_t variant_of(const DrawItem& item) {
    return (item.material->color_image ? glsl::mesh_color_texture : 0) |
           (item.material->emission_image ? glsl::mesh_emission_texture : 0) |
           (item.mesh->faceted ? glsl::mesh_faceted : 0) | (item.mesh->tinted ? glsl::mesh_tinted : 0) |
           (item.swaps ? glsl::mesh_swapped : 0) | (item.material->billboard ? glsl::mesh_billboard : 0);
}

std::uint32_t tag_of(const DrawItem& item) {
    return object_number(item.node) | (item.ramp ? item.ramp->number : 0) << glsl::ramp_shift |
           to_bits(item.outlines()) << glsl::lines_shift;
}

bool has_same_material(const DrawItem& a, const DrawItem& b) {
    return a.material == b.material && a.swaps == b.swaps && a.has_glass() == b.has_glass();
}

std::shared_ptr<const Simplified> choose_detail(const DrawItem& item, const Detail& detail) {
    if (item.geometry != item.mesh->rest || item.geometry->clusters.size() == 1) return nullptr;
    const glm::mat3 axes(item.world_from_mesh);
    const float scale = std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
    return simplify(*item.mesh,
                    (detail.error + detail.error_per_unit * distance_to(item.bounds, detail.center)) / scale);
}

/// Whether a one-sided item's backs must be drawn into a shadow map.
bool backs_cast_shadows(const DrawItem& item, const Shell& lit) {
    if (item.material->of_voxels || item.is_backdrop()) return false;
    // Light from outside meets a closed mesh's fronts first. The sun is always outside.
    if (std::isinf(lit.outer) || distance_to(item.bounds, lit.outer_center) > 0) return !item.mesh->enclosure.closed;
    // What holds a lamp, and glows or is tiny beside the lamp's range, is its bulb.
    constexpr float largest_bulb = 0.03f;
    return item.mesh->enclosure.inside_out ||
           !(item.material->glows() || item.bounds.radius() < largest_bulb * lit.outer);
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

class DrawBuilder {
public:
    DrawBuilder(const FrameContext& context, const MeshPass& pass, std::vector<ClusterDraw>* clusters)
        : clusters_(clusters),
          frame_(context.frame),
          assets_(context.assets),
          inputs_(context.inputs),
          pass_(pass),
          viewpoint_(frame_.uniforms(viewpoint_params(pass)).used_by(gpu::Binding::Users::vertex)),
          viewer_(viewpoint_params(pass).viewer),
          viewpoint_mirrored_(glm::determinant(glm::dmat4(pass.viewpoint.clip_from_relative)) > 0) {}

    void add(const DrawItem& item) {
        if (pass_.fragment.code.empty() ? !item.casts_shadow : pass_.only_sprites && !item.material->billboard) return;
        if (!pass_.glass && cutoff_of(item, inputs_.settings) > 1) return;

        const auto simplified = choose_detail(item, pass_.detail);
        const std::vector<gpu::Run>& runs = visible_runs(item, simplified.get());
        if (runs.empty()) return;

        constexpr std::size_t pane_indices = 6;
        const bool sorted = pass_.glass && item.mesh->indices.size() > pane_indices;
        const bool same_mesh = !sorted && last_ && last_->geometry == item.geometry &&
                               has_same_material(*last_, item) && last_->mirrored == item.mirrored &&
                               last_simplified_ == simplified && draws_.back().cull_backs == culls_backs(item);
        if (!same_mesh) start_draw(item, simplified);
        last_ = &item;
        last_simplified_ = simplified;
        instances_.push_back({glm::mat4x3(item.world_from_mesh), tag_of(item)});
        instances_.back().relative_from_mesh[3] -= pass_.viewpoint.origin;

        if (sorted) return sort_triangles(item, simplified ? simplified->indices : item.mesh->indices, runs);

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
    [[nodiscard]] bool culls_backs(const DrawItem& item) const {
        const bool two_sided_shadow = pass_.fragment.code.empty() && inputs_.settings.shadow.two_sided;
        return !item.material->double_sided && !(two_sided_shadow && backs_cast_shadows(item, pass_.shell));
    }

    /// The clusters in the frustum and the shell, for the next instance. Neighbours are joined unless they are to be
    /// listed.
    const std::vector<gpu::Run>& visible_runs(const DrawItem& item, const Simplified* simplified) {
        const std::vector<Bounds>& clusters = simplified ? simplified->clusters : item.geometry->clusters;
        const std::size_t indices = (simplified ? simplified->indices : item.mesh->indices).size();
        const auto instance = static_cast<std::uint32_t>(instances_.size());
        runs_.clear();
        if (clusters.size() == 1 && !clusters_) return runs_ = {{0, static_cast<std::uint32_t>(indices), instance}};
        const Frustum local = pass_.frustum.in_space_of(item.world_from_mesh);
        for (std::size_t cluster = 0; cluster < clusters.size(); ++cluster) {
            if (!local.reaches(clusters[cluster])) continue;
            const Bounds bounds = transformed(clusters[cluster], item.world_from_mesh);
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

    /// Has the latest draw blend the triangles of `runs` from the back to the front.
    void sort_triangles(const DrawItem& item, std::span<const std::uint32_t> indices, std::span<const gpu::Run> runs) {
        std::vector<std::uint32_t> visible;
        for (const gpu::Run& run : runs)
            std::ranges::copy(indices.subspan(run.first, run.count), std::back_inserter(visible));
        std::vector<glm::vec3> positions;
        for (const Vertex& vertex : item.geometry->vertices)
            positions.push_back(instances_.back().relative_from_mesh * glm::vec4(vertex.position, 1));
        const std::vector<std::uint32_t> ordered =
            back_to_front(positions, visible, viewer_, pass_.detail.center - pass_.viewpoint.origin);
        draws_.back().indices = frame_.stream(std::as_bytes(std::span(ordered)));
        draws_.back().runs = {{0, static_cast<std::uint32_t>(ordered.size()), runs[0].first_instance}};
    }

    void start_draw(const DrawItem& item, const std::shared_ptr<const Simplified>& simplified) {
        const bool bare = item.material->of_voxels && item.mesh->faceted;  // Made only to cast a shadow.
        gpu::Draw draw{
            .program = {.vertex = shaders::depth_vert, .streams = bare ? bare_streams : depth_streams},
            .bindings = {viewpoint_},
            .vertices = {{}, bare ? assets_.positions(frame_, item.geometry) : assets_.vertices(frame_, item.geometry)},
            .indices = simplified ? assets_.indices(frame_, simplified) : assets_.indices(frame_, item.mesh),
            .runs = {},
            .front = item.mirrored != viewpoint_mirrored_ ? gpu::Front::clockwise : gpu::Front::anticlockwise,
            .cull_backs = culls_backs(item)};
        const bool depth_alone = pass_.fragment.code.empty();
        const bool cut = cutoff_of(item, inputs_.settings) > 0;
        if (!depth_alone || cut || item.material->billboard) {
            const std::uint32_t alpha_use = pass_.glass ? glsl::mesh_glass : (cut ? glsl::mesh_cutout : 0);
            draw.program = {.vertex = shaders::mesh_vert,
                            .fragment = depth_alone ? shaders::cutout_frag : pass_.fragment,
                            .variant = variant_of(item) | alpha_use | pass_.variant << glsl::mesh_variant_shift,
                            .streams = full_streams,
                            .blend = pass_.glass,
                            .keeps_depth = pass_.glass};
            draw.bindings = last_ && has_same_material(*last_, item) ? draws_.back().bindings : bindings_for(item);
        }
        draws_.push_back(std::move(draw));
    }

    std::vector<gpu::Binding> bindings_for(const DrawItem& item) {
        const ResolvedMaterial& material = *item.material;
        const auto texture = [&](const std::shared_ptr<const Image>& image, const TextureUse& use) {
            const bool smooth = use.smooth && inputs_.settings.texture.smooth;
            return gpu::sampled(assets_.texture(frame_, image), {to_gpu(use.wrap_u), to_gpu(use.wrap_v), smooth,
                                                                 use.mipmaps && inputs_.settings.texture.mipmaps});
        };
        const glsl::MaterialParams params{item.ramp ? glm::vec4(1, 1, 1, material.color.a) : material.color,
                                          material.emission,
                                          cutoff_of(item, inputs_.settings),
                                          material.color_texture.uv_transform,
                                          material.emission_texture.uv_transform,
                                          material.unlit ? 1U : 0U,
                                          viewpoint_mirrored_ ? 1.0f : -1.0f,
                                          item.swaps ? *item.swaps : glsl::Swaps{}};
        std::vector bindings{viewpoint_, frame_.uniforms(params), texture(material.color_image, material.color_texture),
                             texture(material.emission_image, material.emission_texture)};
        bindings.insert(bindings.end(), pass_.bindings.begin(), pass_.bindings.end());
        return bindings;
    }

    std::vector<ClusterDraw>* clusters_;
    gpu::Frame& frame_;
    AssetCache& assets_;
    const FrameInputs& inputs_;
    const MeshPass& pass_;
    gpu::Binding viewpoint_;
    glm::vec4 viewer_;         // As ViewpointParams has it.
    bool viewpoint_mirrored_;  // As a cubemap's faces are.
    std::vector<Instance> instances_;
    std::vector<gpu::Run> runs_;  // Kept for its memory.
    std::vector<gpu::Draw> draws_;
    const DrawItem* last_ = nullptr;
    std::shared_ptr<const Simplified> last_simplified_;
};

}  // namespace

std::uint32_t object_number(NodeId node) { return node.index % glsl::object_mask + 1; }

std::vector<gpu::Draw> mesh_draws(const FrameContext& context, const MeshPass& pass,
                                  std::vector<ClusterDraw>* clusters) {
    DrawBuilder list(context, pass, clusters);
    std::vector<const DrawItem*> items = context.inputs.scene.items.in_order(
        [&](const Bounds& bounds) { return pass.shell.reaches(bounds) && pass.frustum.reaches(bounds); }, pass.which);
    if (pass.glass) {
        std::erase_if(items, std::not_fn(&DrawItem::has_glass));
        std::ranges::stable_sort(items, std::greater(), [&](const DrawItem* item) {
            return glm::distance(glm::dvec3(item->bounds.center()), glm::dvec3(pass.detail.center));
        });
    }
    for (const DrawItem* item : items) list.add(*item);
    return list.finish();
}

}  // namespace tessera
