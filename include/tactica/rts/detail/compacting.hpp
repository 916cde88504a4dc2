#pragma once

// Keeps the members of each group together in memory, since an update reads them together. Each group has a
// range of indices, in the order of the groups. A few groups in each step swap their members into theirs.

#include <tactica/rts/detail/roster.hpp>
#include <tactica/rts/detail/tick.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

inline void swap_units(State& state, Rows& rows, std::uint32_t a, std::uint32_t b) {
    state.for_each_column([&](auto& column) { std::swap(column[a], column[b]); });
    note_index(state, a);
    note_index(state, b);
    rows.note_swap(a, b);
}

inline void compact_groups(State& state, Rows& rows) {
    const std::size_t turn = state.steps % steps_to_compact;
    const std::size_t begin = state.groups.size() * turn / steps_to_compact;
    const std::size_t end = state.groups.size() * (turn + 1) / steps_to_compact;
    std::uint32_t first = 0;
    for (std::uint32_t index = 0; index < end && begin < end; ++index) {
        const StdVector<std::uint32_t>& units = state.groups[index].units;
        const auto count = static_cast<std::uint32_t>(units.size());
        for (std::uint32_t member = 0, place = first; index >= begin && member < count; ++member) {
            if (units[member] - first < count) continue;
            while (state.group_of[place] == index) ++place;
            swap_units(state, rows, units[member], place);
        }
        first += count;
    }
}

} // namespace TACTICA_NAMESPACE::rts::detail
