#pragma once

// Finds the buildings that are obstacles in this step. One that has been added, moved, destroyed or healed
// since the last is an edit of the ground.

#include <tactica/rts/detail/map_changes.hpp>
#include <tactica/rts/detail/tick.hpp>

#include <algorithm>

namespace TACTICA_NAMESPACE::rts::detail {

/// By rising id.
inline void list_sites(const State& state, StdVector<Site>& sites) {
    if (std::none_of(state.kinds.begin(), state.kinds.end(), is_building)) return;
    for (std::uint32_t unit = 0; unit < state.size(); ++unit) {
        const KindSettings& kind = state.kind_of(unit);
        if (is_building(kind) && state.bodies[unit].is_present())
            sites.push_back({state.ids[unit], state.bodies[unit].position, state.motions[unit].facing,
                             kind.half_extent, kind.radius});
    }
    std::sort(sites.begin(), sites.end(), [](const Site& a, const Site& b) { return a.id < b.id; });
}

inline void update_sites(Tick& tick) {
    State& state = tick.state;
    StdVector<Site>& sites = tick.scratch.sites;
    sites.clear();
    if (tick.terrain.is_bare()) list_sites(state, sites);
    std::size_t changes = 0;
    Box rest;
    const auto note = [&](const Site& site) {
        const Box box = Outline::of(site).box().bounds();
        ++changes <= most_single_changes ? note_change(state, {box, navigation::all_teams}, tick.scratch.path)
                                         : rest.include(box);
    };
    for_each_missing(state.sites, sites, note);
    for_each_missing(sites, state.sites, note);
    if (changes > most_single_changes) note_change(state, {rest, navigation::all_teams}, tick.scratch.path);
    state.sites = sites;
    tick.scratch.buildings.update(state);
    tick.scratch.finder.corners.reserve(sites.size());
    for (Worker& worker : tick.scratch.workers) worker.finder.corners.reserve(sites.size());
}

} // namespace TACTICA_NAMESPACE::rts::detail
