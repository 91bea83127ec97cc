// The part of Scene that takes in another.
#include <algorithm>
#include <map>

#include "scene/scene_data.hpp"
#include "support/failure.hpp"

namespace tessera {

Result<AnimationId> Scene::add_animation(const Scene& model, AnimationId id, const Copy& copy) {
    return guarded([&] {
        Animation clip = model.data().animations.at(id).animation;
        const std::vector<NodeId> originals = model.data().nodes().oldest_first();
        if (originals.size() != copy.nodes.size()) fail("the copy is not of this model as it is now");
        std::erase_if(clip.tracks, [&](const Track& track) { return !model.data().nodes().find(track.node); });
        for (Track& track : clip.tracks)
            track.node = copy.nodes[std::ranges::lower_bound(originals, track.node.stamp, {}, &NodeId::stamp) -
                                    originals.begin()];
        std::erase_if(clip.tracks, [&](const Track& track) { return !data_->nodes().find(track.node); });
        return unwrap(add_animation(std::move(clip)));
    });
}

Result<Copy> Scene::add_copy(const Scene& model, NodeId parent, AnimationId animation) {
    return data_->changing([&] {
        const SceneData& source = model.data();
        if (&source == data_.get()) fail("a scene cannot take a copy of itself");
        if (parent) data_->nodes().at(parent);
        if (animation) source.animations.at(animation);
        data_->check_room(source.tally());

        std::map<std::uint64_t, NodeId> copies{{0, parent}};
        std::map<std::uint64_t, TextureId> textures{{0, {}}};
        Copy copy;
        const std::vector<NodeId> originals = source.nodes().oldest_first();
        for (const NodeId id : originals) {
            const NodeData& original = source.nodes().at(id);
            NodeData data{.node = original.node,
                          .primitives = original.primitives,
                          .model = original.model,
                          .swaps = original.swaps};
            data.node.parent = {};  // It may not have been copied yet.
            for (std::size_t index = 0; index < original.primitives.size(); ++index)
                data.materials.push_back(source.material_of(original, index));
            if (data.node.sprite) {
                TextureId& texture = data.node.sprite->texture;
                if (!textures.contains(texture.stamp))
                    textures[texture.stamp] = data_->textures.add(source.textures.at(texture), data_->new_stamp());
                texture = textures.at(texture.stamp);
            }
            copy.nodes.push_back(copies[id.stamp] = data_->add_node(std::move(data)));
        }
        for (const NodeId id : originals) {
            const NodeData& original = source.nodes().at(id);
            data_->set_parent(copies.at(id.stamp), copies.at(original.node.parent.stamp));
            Skin skin = original.skin;
            for (NodeId& joint : skin.joints) joint = copies[joint.stamp];
            data_->set_skin(copies.at(id.stamp), std::move(skin));
        }
        if (animation) copy.animation = unwrap(add_animation(model, animation, copy));
        return copy;
    });
}

}  // namespace tessera
