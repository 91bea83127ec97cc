#pragma once

#include <set>

#include "snapshot/node_items.hpp"

namespace tessera {

/// Keeps a scene's draw items up to date from its change log, at a cost that follows what changed.
class DrawList {
public:
    explicit DrawList(const DrawContents& contents) : maker_(contents), contents_(contents) {}

    /// Always for the same scene. If it throws, the list must be dropped.
    DrawItems update(const ItemSources& sources);

private:
    using Items = std::vector<std::unique_ptr<DrawItem>>;

    struct Record {
        NodeId id;
        Items items;
        NodeMeshes meshes;
        Change::Kind pending = Change::Kind::none;
    };

    void read_log(const ItemSources& sources);
    void note(std::uint32_t node, Change::Kind kind);
    void relist(std::uint32_t node, const ItemSources& sources);
    void replace_items(Record& record, std::vector<DrawItem> items);
    void enter(const DrawItem& item);
    void leave(std::unique_ptr<DrawItem> item);
    void note_edit(const DrawItem& item, bool changes_shadow);
    void settle();

    ItemMaker maker_;
    DrawContents contents_;
    std::uint64_t revision_ = 0;
    Seconds time_{0};
    std::vector<Record> records_;  // By their nodes' indices.
    std::vector<std::uint32_t> pending_;
    std::map<std::uint32_t, std::uint64_t> voxel_revisions_;  // Of the nodes that show a model.
    std::set<std::uint32_t> animated_sprites_;

    StillItems stills_;
    std::vector<const DrawItem*> movers_;
    std::vector<const DrawItem*> new_movers_;
    std::vector<const DrawItem*> old_movers_;
    Items removed_;  // Kept until `settle`, so that no new item has the address of one that is still listed.
    std::size_t glass_count_ = 0;
    std::uint64_t generation_ = 0;
    std::map<std::uint64_t, StillEdit> edits_;  // By their nodes' stamps.
};

}  // namespace tessera
