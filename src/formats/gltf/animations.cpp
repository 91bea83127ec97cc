#include "formats/gltf/animations.hpp"

#include "formats/gltf/accessors.hpp"

namespace tessera::gltf {
namespace {

Animation read_animation(const Document& document, const tinygltf::Animation& source, std::span<const NodeId> nodes) {
    using Interpolation = Track::Interpolation;
    using Property = Track::Property;
    const std::map<std::string, Property> properties{{"translation", Property::translation},
                                                     {"rotation", Property::rotation},
                                                     {"scale", Property::scale},
                                                     {"weights", Property::morph_weights}};
    const std::map<std::string, Interpolation> interpolations{
        {"STEP", Interpolation::step}, {"LINEAR", Interpolation::linear}, {"CUBICSPLINE", Interpolation::cubic}};

    Animation animation{source.name};
    for (const tinygltf::AnimationChannel& channel : source.channels) {
        // Extensions add targets of other kinds.
        if (channel.target_node < 0 || !properties.contains(channel.target_path)) continue;
        const NodeId node = item(nodes, channel.target_node, "node");
        const tinygltf::AnimationSampler& sampler = item(source.samplers, channel.sampler, "sampler");
        if (!interpolations.contains(sampler.interpolation))
            fail("there is no interpolation \"{}\"", sampler.interpolation);
        if (!node) continue;
        animation.tracks.push_back({node, properties.at(channel.target_path), interpolations.at(sampler.interpolation),
                                    read_floats(document, sampler.input), read_floats(document, sampler.output)});
    }
    return animation;
}

}  // namespace

void add_animations(const Document& document, std::span<const NodeId> nodes, Scene& scene) {
    for (int index = 0; index < std::ssize(document.animations); ++index) {
        reading("animation", index, [&] {
            Animation animation = read_animation(document, item(document.animations, index, "animation"), nodes);
            if (animation.name.empty()) animation.name = fmt::format("animation{}", index);
            unwrap(scene.add_animation(std::move(animation)));
        });
    }
}

}  // namespace tessera::gltf
