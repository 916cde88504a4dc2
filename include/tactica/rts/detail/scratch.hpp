#pragma once

// The memory that a World borrows for a call. Nothing in it affects a result, and a copy takes none of it.

#include <tactica/formation/detail/workspace.hpp>
#include <tactica/rts/detail/rows.hpp>
#include <tactica/rts/detail/selection.hpp>
#include <tactica/rts/detail/worker.hpp>
#include <tactica/rts/reports.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

struct DuePack {
    /// That of its first unit's cell.
    std::uint64_t key;
    std::uint32_t pack;
};

struct DueGroup {
    std::uint32_t index;
    /// How far its formation's clock goes on. That is less than the period for an update ahead of its turn,
    /// or a group would march faster for every order that it got.
    float seconds;
    bool is_due_to_mind = false;
};

/// What a unit fires in one update.
struct Volley {
    std::uint32_t victim = none;
    std::uint32_t shots = 0;
};

struct Scratch {
    /// A loose unit on its way into a pack.
    struct Placed {
        std::uint32_t unit;
        std::uint32_t pack;
        bool is_due;
        /// Among the pack's units that are due, or among the others.
        std::uint32_t place;
    };

    StdVector<Shot> shots;
    StdVector<Event> events;
    Selection selection;
    Path path;

    Rows rows;
    StdVector<std::uint8_t> skipped; ///< By row.
    StdVector<std::uint32_t> fallen;
    StdVector<std::uint32_t> teleported;

    StdVector<Reaches> reaches; ///< By kind.
    Packs packs;
    StdVector<Pack> first_packs; ///< By group.
    StdVector<Placed> placed;
    IdMap pack_in_cell;
    StdVector<DueGroup> due_groups;
    StdVector<DuePack> due_packs;
    /// In `due_packs`, and one more for the end.
    StdVector<std::uint32_t> batch_starts;

    formation::detail::Workspace traffic;
    StdVector<Guide> guides;
    /// For the work that is not shared out.
    Finder finder;

    StdVector<Worker> workers;
    StdVector<Volley> volleys; ///< Beside `Packs::units`.
    MapWalls map_walls;
    StdVector<Site> sites;
    Buildings buildings;
    /// How many units there is room for.
    std::size_t room = 0;
};

} // namespace TACTICA_NAMESPACE::rts::detail
