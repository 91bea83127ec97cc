#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "support/failure.hpp"
#include "tessera/handle.hpp"

namespace tessera {

/// Values of one kind, found by handle.
template <class Id, class Value>
class Pool {
public:
    explicit Pool(const char* kind) : kind_(kind) {}

    /// `stamp` must be new.
    Id add(Value value, std::uint64_t stamp) {
        if (vacant_.empty()) {
            vacant_.push_back(static_cast<std::uint32_t>(slots_.size()));
            slots_.emplace_back();
        }
        const Id id{vacant_.back(), stamp};
        vacant_.pop_back();
        slots_[id.index] = {stamp, std::move(value)};
        return id;
    }

    void remove(Id id) {
        at(id) = {};
        slots_[id.index].stamp = 0;
        vacant_.push_back(id.index);
    }

    [[nodiscard]] const Value* find(Id id) const {
        return id && id.index < slots_.size() && slots_[id.index].stamp == id.stamp ? &slots_[id.index].value : nullptr;
    }
    Value* find(Id id) { return const_cast<Value*>(std::as_const(*this).find(id)); }

    const Value& at(Id id) const {
        if (const Value* value = find(id)) return *value;
        fail("the {} handle is empty, removed or from another scene", kind_);
    }
    Value& at(Id id) { return const_cast<Value&>(std::as_const(*this).at(id)); }

    /// Every index is below this.
    [[nodiscard]] std::size_t room() const { return slots_.size(); }
    /// What now has that index, if anything does.
    [[nodiscard]] Id id_at(std::uint32_t index) const { return {index, slots_[index].stamp}; }

    [[nodiscard]] std::vector<Id> ids() const {
        std::vector<Id> live;
        for (std::uint32_t index = 0; index < slots_.size(); ++index) {
            if (slots_[index].stamp != 0) live.push_back({index, slots_[index].stamp});
        }
        return live;
    }

    /// The order that settles ties, and in which a copy lists its nodes.
    [[nodiscard]] std::vector<Id> oldest_first() const {
        std::vector<Id> live = ids();
        std::ranges::sort(live, {}, &Id::stamp);
        return live;
    }

private:
    struct Slot {
        std::uint64_t stamp = 0;
        Value value;
    };
    const char* kind_;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> vacant_;
};

}  // namespace tessera
