#pragma once

#include <tactica/formation/detail/together/neighbours.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// All the memory that a step borrows (memory.hpp).
struct Workspace {
    UnitColumns units{};
    SideColumns sides{};
    OutputColumns outputs{};
    /// One for each formation.
    StdVector<Entry> entries{};
    Scratch scratch{};
    Neighbours neighbours{};

    void add_entry(FormationData& formation, CorridorDemand& demand, NavigatorRef navigator) {
        entries.push_back({&formation, &demand, Terrain(navigator, &formation.traffic.obstacles.all)});
    }
};

} // namespace TACTICA_NAMESPACE::formation::detail
