// The part of Scene that takes in another.
#include <algorithm>
#include <map>

#include "scene/scene_data.hpp"
#include "support/failure.hpp"

namespace tessera {

Result<Copy> Scene::add_copy(const Scene& model, NodeId parent, AnimationId animation) {
    return guarded([&] {
        SceneData& source = model.data();
        if (&source == data_.get()) fail("a scene cannot take a copy of itself");
        if (parent) data_->nodes.at(parent);
        std::optional<Animation> clip;
        if (animation) clip = source.animations.at(animation).animation;

        // Oldest first, which is the order that settles ties.
        std::vector<NodeId> originals = source.nodes.ids();
        std::ranges::sort(originals, {}, &NodeId::stamp);
        std::map<std::uint64_t, NodeId> copies{{0, parent}};
        std::map<std::uint64_t, TextureId> textures{{0, {}}};
        Copy copy;
        for (const NodeId id : originals) {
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
            copy.nodes.push_back(copies[id.stamp] = data_->nodes.add(std::move(data), data_->new_stamp()));
        }
        for (const NodeId id : copy.nodes) {
            NodeId& above = data_->nodes.at(id).node.parent;
            above = copies.at(above.stamp);
            if (above) data_->nodes.at(above).children.push_back(id);
            for (NodeId& joint : data_->nodes.at(id).skin.joints) joint = copies[joint.stamp];
        }
        data_->note_restructuring();
        if (!clip) return copy;
        for (Track& track : clip->tracks) track.node = copies[track.node.stamp];
        std::erase_if(clip->tracks, [](const Track& track) { return !track.node; });
        copy.animation = unwrap(add_animation(std::move(*clip)));
        return copy;
    });
}

}  // namespace tessera
