#include "snapshot/sprites.hpp"

#include "look/colors.hpp"
#include "snapshot/queries.hpp"
#include "support/scatter.hpp"

namespace tessera {
namespace {

glm::vec2 frame_size(const NodeData& data) {
    const Sprite sprite = data.node.sprite.value_or(Sprite());
    return sprite.texture ? glm::vec2(data.sprite_material->color_image->size) / glm::vec2(sprite.sheet)
                          : glm::vec2(sprite.size);
}

struct Particle {
    glm::vec3 position{0};
    double frame = 0;  // Counted from the sprite's first; it wraps.
    float scale = 1;
    glm::vec3 tint{1};
};

/// One particle is born again each time that it dies, with new lots.
Particle particle_at(const Emitter& emitter, const Sprite& sprite, int index, double time) {
    const bool still = emitter.lifetime == 0;
    const double lives = still ? 0 : time / emitter.lifetime + static_cast<double>(index) / emitter.count;
    const auto lots = [&](int which) {
        return scatter(
            {index, static_cast<int>(std::fmod(std::floor(lives), 1e9)), static_cast<int>(emitter.seed * 4 + which)});
    };
    const auto life = static_cast<float>(glm::fract(lives));
    const float age = life * emitter.lifetime;
    const glm::vec3 velocity = emitter.velocity + emitter.spread * (2.0f * lots(1) - 1.0f);
    const double start = still || sprite.fps > 0 ? lots(2).x : life;
    return {emitter.area * (lots(0) - 0.5f) + (velocity + emitter.acceleration * (age / 2)) * age,
            start * sprite.frames + time * sprite.fps, glm::mix(1.0f, emitter.end_scale, life),
            glm::mix(glm::vec3(1), to_linear(emitter.end_color), std::floor(life * 4) / 3)};
}

bool drop(Particle& particle, const DrawItems& ground, const NodeData& data) {
    const float height = data.node.emitter->area.y;
    particle.position.y = height / 2;
    const auto hit = first_hit(ground, data.inherited.world_from_node * glm::vec4(particle.position, 1),
                               -data.inherited.world_from_node[1], height, DrawItems::Which::stills);
    if (hit) particle.position.y -= hit->distance;
    return hit.has_value();
}

void add_quad(Primitive& primitive, const Sprite& sprite, glm::vec2 size, float reach, const Particle& particle) {
    const int frame = sprite.first_frame +
                      static_cast<int>(glm::mod(std::floor(particle.frame + 1e-6), static_cast<double>(sprite.frames)));
    const glm::vec2 cell = glm::ivec2(frame % sprite.sheet.x, frame / sprite.sheet.x);
    const auto first = static_cast<std::uint32_t>(primitive.vertices.size());
    for (const glm::vec2 corner : {glm::vec2(0, 0), glm::vec2(0, 1), glm::vec2(1, 1), glm::vec2(1, 0)}) {
        primitive.vertices.push_back({.position = particle.position,
                                      .normal = {sprite.pixel * particle.scale, reach * particle.scale, 1},
                                      .uv = (cell + corner) / glm::vec2(sprite.sheet),
                                      .emission_uv = corner * size - sprite.pivot * size,
                                      .color = {to_linear(sprite.color) * particle.tint, 1}});
    }
    for (const std::uint32_t index : {0, 1, 2, 0, 2, 3}) primitive.indices.push_back(first + index);
}

}  // namespace

bool is_animated(const Node& node) {
    return (node.emitter && node.emitter->lifetime > 0) ||
           (node.sprite && node.sprite->fps > 0 && node.sprite->frames > 1);
}

float sprite_reach(const NodeData& data) {
    const Sprite sprite = data.node.sprite.value_or(Sprite());
    const glm::vec2 size = frame_size(data);
    const glm::vec2 pivot = sprite.pivot * size;
    return sprite.pixel * glm::length(glm::max(glm::abs(pivot), glm::abs(size - pivot)));
}

std::shared_ptr<const MeshData> sprite_mesh(const NodeData& data, Seconds now,
                                            const std::function<DrawItems()>& ground) {
    const Sprite sprite = data.node.sprite.value_or(Sprite());
    const std::optional<Emitter>& emitter = data.node.emitter;
    const double time = now.count();
    const bool drops = emitter && emitter->lifetime == 0 && emitter->drop;
    const DrawItems below = drops ? ground() : DrawItems();
    std::vector<Particle> particles;
    if (!emitter) particles.push_back({.frame = time * sprite.fps});
    for (int index = 0; emitter && index < emitter->count; ++index) {
        Particle particle = particle_at(*emitter, sprite, index, time);
        if (!drops || drop(particle, below, data)) particles.push_back(particle);
    }
    if (particles.empty()) return nullptr;

    // In strips, so that a field's clusters can be culled.
    if (emitter && emitter->lifetime == 0) {
        const float strip = std::max(emitter->area.x, 1e-6f) * std::sqrt(32.0f / static_cast<float>(emitter->count));
        std::ranges::stable_sort(particles, {}, [&](const Particle& particle) {
            return std::pair(std::floor(particle.position.x / strip), particle.position.z);
        });
    }
    Primitive primitive;
    const float reach = sprite_reach(data);
    for (const Particle& particle : particles) add_quad(primitive, sprite, frame_size(data), reach, particle);
    // Rounding to whole pixels can double a sprite's size.
    return prepare_mesh(std::move(primitive), false, 2 * reach * std::max(emitter ? emitter->end_scale : 1, 1.0f));
}

}  // namespace tessera
