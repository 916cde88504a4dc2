#pragma once

// A copy of a State takes as much room in each list as the original has, and no list ever gives room back.
// So whatever the original can do without allocating, its copy can too, and so can a later copy either way.

#include <tactica/rts/detail/state.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

template <class T>
void reserve_like(StdVector<T>& list, const StdVector<T>& model) {
    list.reserve(model.capacity());
}

template <class Entry>
void reserve_like(Pool<Entry>& pool, const Pool<Entry>& model) {
    pool.reserve(model.entries.capacity());
}

inline void reserve_like(formation::detail::FormationData& data,
                         const formation::detail::FormationData& model) {
    reserve_like(data.settings.layout.slots, model.settings.layout.slots);
    if (model.table.capacity() > 0) data.table.reserve(model.table.capacity());
    data.orders.reserve(model.orders.capacity());
    data.corridor.reserve_like(model.corridor);
    reserve_like(data.traffic.obstacles.all, model.traffic.obstacles.all);
}

inline void reserve_like(GroupData& group, const GroupData& model) {
    reserve_like(group.data(), model.data());
    reserve_like(group.units, model.units);
    reserve_like(group.ids, model.ids);
    group.layouts.reserve_like(model.layouts, [](formation::Layout& own, const formation::Layout& other) {
        reserve_like(own.slots, other.slots);
    });
}

inline void reserve_like(State& state, const State& model) {
    reserve_like(state.kinds, model.kinds);
    reserve_like(state.sites, model.sites);
    reserve_like(state.teams_of_kind, model.teams_of_kind);
    state.for_each_column([&](auto& column) { column.reserve(model.ids.capacity()); });
    state.groups.reserve_like(model.groups,
                              [](GroupData& own, const GroupData& other) { reserve_like(own, other); });
    reserve_like(state.loose.pool, model.loose.pool);
    state.queues.reserve_like(model.queues);
    reserve_like(state.crowds.gatherings, model.crowds.gatherings);
    reserve_like(state.crowds.ways, model.crowds.ways);
    state.crowds.gathering_indices.reserve_like(model.crowds.gathering_indices);
    state.unit_indices.reserve_like(model.unit_indices);
    state.group_indices.reserve_like(model.group_indices);
}

/// A State that is copied so.
struct KeptState : ResetByMove<State> {
    KeptState() = default;
    // NOLINTNEXTLINE(bugprone-copy-constructor-init): the room is taken first
    KeptState(const KeptState& other) : ResetByMove<State>() { *this = other; }
    KeptState(KeptState&&) noexcept = default;
    ~KeptState() = default;
    KeptState& operator=(KeptState&&) noexcept = default;

    KeptState& operator=(const KeptState& other) {
        if (this == &other) return *this;
        reserve_like(*this, other);
        ResetByMove<State>::operator=(other);
        return *this;
    }
};

} // namespace TACTICA_NAMESPACE::rts::detail
