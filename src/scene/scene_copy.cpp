// The part of Scene that takes in another.
#include <algorithm>
#include <map>

#include "scene/scene_data.hpp"
#include "support/failure.hpp"

namespace tessera {

Result<AnimationId> Scene::add_animation(const Scene& model, AnimationId id, const Copy& copy) {
    return guarded([&] {
        Animation clip = model.data().animations.at(id).animation;
        const std::vector<NodeId> originals = model.data().nodes.oldest_first();
        if (originals.size() != copy.nodes.size()) fail("the copy is not of this model as it is now");
        std::erase_if(clip.tracks, [&](const Track& track) { return !model.data().nodes.find(track.node); });
        for (Track& track : clip.tracks)
            track.node = copy.nodes[std::ranges::lower_bound(originals, track.node.stamp, {}, &NodeId::stamp) -
                                    originals.begin()];
        std::erase_if(clip.tracks, [&](const Track& track) { return !data_->nodes.find(track.node); });
        return unwrap(add_animation(std::move(clip)));
    });
}

Result<Copy> Scene::add_copy(const Scene& model, NodeId parent, AnimationId animation) {
    return guarded([&] {
        SceneData& source = model.data();
        if (&source == data_.get()) fail("a scene cannot take a copy of itself");
        if (parent) data_->nodes.at(parent);
        if (animation) source.animations.at(animation);
        data_->check_room(source.tally());

        std::map<std::uint64_t, NodeId> copies{{0, parent}};
        std::map<std::uint64_t, TextureId> textures{{0, {}}};
        Copy copy;
        for (const NodeId id : source.nodes.oldest_first()) {
            const NodeData& original = source.nodes.at(id);
            NodeData data{
                .node = original.node, .surfaces = original.surfaces, .model = original.model, .skin = original.skin};
            for (std::size_t index = 0; index < original.surfaces.size(); ++index)
                data.finishes.push_back(source.finish_of(original, index));
            if (data.node.sprite) {
                TextureId& texture = data.node.sprite->texture;
                if (!textures.contains(texture.stamp))
                    textures[texture.stamp] = data_->textures.add(source.textures.at(texture), data_->new_stamp());
                texture = textures.at(texture.stamp);
            }
            copy.nodes.push_back(copies[id.stamp] = data_->add_node(std::move(data)));
        }
        for (const NodeId id : copy.nodes) {
            NodeId& above = data_->nodes.at(id).node.parent;
            above = copies.at(above.stamp);
            data_->attach(id);
            for (NodeId& joint : data_->nodes.at(id).skin.joints) joint = copies[joint.stamp];
        }
        data_->note_restructuring();
        if (animation) copy.animation = unwrap(add_animation(model, animation, copy));
        return copy;
    });
}

}  // namespace tessera
