#include "snapshot/draw_list.hpp"

#include <random>

#include "snapshot/sprites.hpp"

namespace tessera {
namespace {

using Kind = Change::Kind;

/// Every kept picture looks at every edit in every frame. Past this many, it is cheaper to draw them all anew, once.
constexpr std::size_t most_edits = 128;

}  // namespace

DrawItems DrawList::update(const ItemSources& sources) {
    const SceneData& scene = sources.scene;
    read_log(sources);
    for (const std::uint32_t index : pending_) {
        Record& record = records_[index];
        const Kind kind = std::exchange(record.pending, Kind::none);
        const NodeData* data = scene.nodes().find(record.id);
        if (kind == Kind::pose && data && std::ranges::all_of(record.items, &DrawItem::mover)) {
            for (const auto& item : record.items) ItemMaker::pose(*item, *data, scene);
        } else {
            relist(index, sources);
        }
    }
    pending_.clear();
    settle();

    DrawItems items{&stills_, movers_, Fingerprint::of(generation_), &edits_, scene.room, maker_.ramps()};
    items.bounds.include(stills_.bounds());
    for (const DrawItem* mover : movers_) items.bounds.include(mover->bounds);
    items.has_ramps = std::ranges::any_of(items.ramps, [](const auto& ramp) { return !ramp.expired(); });
    items.has_glass = glass_count_ > 0;
    return items;
}

void DrawList::note(std::uint32_t node, Kind kind) {
    Kind& pending = records_[node].pending;
    if (pending == Kind::none) pending_.push_back(node);
    pending = std::max(pending, kind);
}

void DrawList::read_log(const ItemSources& sources) {
    const SceneData& scene = sources.scene;
    records_.resize(scene.nodes().room());
    const auto changes = scene.log().since(std::exchange(revision_, scene.log().revision()));
    for (std::uint32_t index = 0; !changes && index < records_.size(); ++index) note(index, Kind::contents);

    std::set<std::uint32_t> materials;
    for (const auto [kind, index] : changes.value_or(std::span<const Change>())) {
        if (kind == Kind::material) {
            materials.insert(index);
        } else {
            note(index, kind);
        }
    }
    std::vector<std::uint32_t> users;
    for (const std::uint32_t material : materials) {
        stills_.list_users(material, users);
        const auto material_of = [](const DrawItem* item) { return item->order.material; };
        for (auto mover = std::ranges::lower_bound(movers_, material, {}, material_of);
             mover != movers_.end() && material_of(*mover) == material; ++mover)
            users.push_back((*mover)->order.node);
    }
    for (const std::uint32_t index : users) note(index, Kind::contents);

    for (const auto& [index, revision] : voxel_revisions_) {
        const NodeData* data = scene.nodes().find(records_[index].id);
        if (data && data->model->summary().revision != revision) note(index, Kind::contents);
    }
    if (std::exchange(time_, sources.time) == sources.time) return;
    for (const std::uint32_t index : animated_sprites_) note(index, Kind::contents);
}

void DrawList::relist(std::uint32_t node, const ItemSources& sources) {
    Record& record = records_[node];
    const NodeId id = sources.scene.nodes().id_at(node);
    if (std::exchange(record.id, id) != id) record.meshes = {};
    replace_items(record, id ? maker_.items_of(id, record.meshes, sources) : std::vector<DrawItem>());

    voxel_revisions_.erase(node);
    animated_sprites_.erase(node);
    const NodeData* data = sources.scene.nodes().find(id);
    if (!data || !data->inherited.shown) return;
    if (data->model && contents_.voxels != DrawContents::Voxels::none)
        voxel_revisions_[node] = data->model->summary().revision;
    if (contents_.sprites && is_animated(data->node)) animated_sprites_.insert(node);
}

/// An item that is the same as before stays, so that nothing is drawn again for it.
void DrawList::replace_items(Record& record, std::vector<DrawItem> items) {
    const auto is_same = [&](std::size_t index) {
        if (index >= std::min(items.size(), record.items.size())) return false;
        const DrawItem& old = *record.items[index];
        const DrawItem& item = items[index];
        return std::tie(old.state, old.mesh, old.mover, old.canvas_shift) ==
               std::tie(item.state, item.mesh, item.mover, item.canvas_shift);
    };
    Items next;
    for (std::size_t index = 0; index < std::max(items.size(), record.items.size()); ++index) {
        if (is_same(index)) {
            record.items[index]->pivot = items[index].pivot;
            next.push_back(std::move(record.items[index]));
            continue;
        }
        const DrawItem* old = index < record.items.size() ? record.items[index].get() : nullptr;
        const DrawItem* item = index < items.size()
                                   ? next.emplace_back(std::make_unique<DrawItem>(std::move(items[index]))).get()
                                   : nullptr;
        const auto still_shadow = [](const DrawItem* any) {
            return any && !any->mover && any->casts_shadow ? any->shadow_state : Fingerprint();
        };
        for (const DrawItem* changed : {old, item}) {
            if (changed && !changed->mover) note_edit(*changed, still_shadow(old) != still_shadow(item));
        }
        if (item) enter(*item);
        if (old) leave(std::move(record.items[index]));
    }
    record.items = std::move(next);
}

void DrawList::enter(const DrawItem& item) {
    glass_count_ += item.has_glass() ? 1 : 0;
    item.mover ? new_movers_.push_back(&item) : stills_.add(item);
}

void DrawList::leave(std::unique_ptr<DrawItem> item) {
    glass_count_ -= item->has_glass() ? 1 : 0;
    item->mover ? old_movers_.push_back(item.get()) : stills_.remove(*item);
    item->ramp = nullptr;  // Its row is free for the next.
    removed_.push_back(std::move(item));
}

void DrawList::note_edit(const DrawItem& item, bool changes_shadow) {
    if (edits_.size() > most_edits) return;
    StillEdit& edit = edits_[item.node.stamp];
    edit.bounds.include(item.bounds);
    edit.state.add(item.state);
    if (changes_shadow) edit.shadow_state.add(item.shadow_state);
}

void DrawList::settle() {
    stills_.settle();
    erase_all(movers_, old_movers_);
    std::ranges::sort(new_movers_, in_draw_order);
    movers_ = StillItems::merged(std::move(movers_), new_movers_, [](const Bounds& /*bounds*/) { return true; });
    new_movers_.clear();
    removed_.clear();
    if (generation_ != 0 && edits_.size() <= most_edits) return;

    // It starts at random so that no two lists are taken for each other. No picture depends on it.
    generation_ = generation_ == 0 ? std::uint64_t{std::random_device()()} << 32 | 1 : generation_ + 1;
    edits_.clear();
}

}  // namespace tessera
