#pragma once

// A formation's saved fields, in two parts (docs/formats.md).
//
// Each `list` is the lasting part: what a player would miss, and all that the getters return. Every later
// release reads it, so a change to it needs a new version of the format and a branch for the old ones.
//
// `list_working_state` is the rest, which lets one release go on bit for bit. Raise `working_state_revision`
// whenever its fields or their meaning change: a save of another revision then drops it and plans again.
// Version 1 mixed the two parts, and its working state is always dropped.

#include <tactica/core/detail/archive/archive.hpp>
#include <tactica/formation/detail/formation_data.hpp>

namespace TACTICA_NAMESPACE::detail {

template <>
struct Fields<formation::Slot> {
    static void list(auto& slot, auto& visit) {
        visit("offset", slot.offset);
        visit("facing", slot.facing);
        visit("role", slot.role);
    }
};

template <>
struct Fields<formation::Order> {
    static void list(auto& order, auto& visit) {
        visit("goal", order.goal);
        visit("facing", order.facing);
    }
};

template <>
struct Fields<formation::Settings> {
    static void list(auto& settings, auto& visit, std::uint32_t version) {
        visit("shape", settings.layout.shape);
        visit("units_per_line", settings.layout.units_per_line);
        visit("spacing", settings.layout.spacing);
        visit("line_spacing", settings.layout.line_spacing);
        visit("stagger", settings.layout.stagger);
        visit("leader_offset", settings.layout.leader_offset);
        visit("turns", settings.layout.turns);
        visit("slots", settings.layout.slots);
        visit("leader", settings.leader);
        visit("matching", settings.matching);
        visit("seed", settings.seed);
        visit("speed_share", settings.speed_share);
        visit("catch_up", settings.catch_up);
        visit("waits_for_stragglers", settings.waits_for_stragglers);
        visit("split_size", settings.split_size);
        visit("patience", settings.patience);
        if (version == 1) return;
        visit("minds_others", settings.minds_others);
        visit("may_divide", settings.may_divide);
    }
};

template <>
struct Fields<formation::detail::Member> {
    static void list(auto& member, auto& visit, std::uint32_t version) {
        visit("id", member.id);
        visit("role", member.role);
        visit("importance", member.importance);
        if (version == 1) visit("body", retired<17>);
        visit("slot", member.assigned.slot);
        if (version == 1) visit("slot_radius", retired<4>);
        visit("target", member.target.point);
        if (version == 1) visit("steering", retired<52>);
    }
};

template <>
struct Fields<formation::detail::Vacancy> {
    static void list(auto& vacancy, auto& visit) {
        visit_each(visit, vacancy.id, vacancy.index, vacancy.role, vacancy.assigned.slot,
                   vacancy.assigned.radius, vacancy.assigned.place);
    }
};

template <>
struct Fields<formation::detail::SlotTable> {
    static void list(auto& table, auto& visit, std::uint32_t version) {
        visit("members", table.members_);
        if constexpr (is_loading<decltype(table)>) table.reindex();
        visit("figurehead", table.figurehead_);
        if (version == 1 && !table.figurehead_) visit("no_figurehead", retired<8>);
        visit("leading_unit", table.leading_unit_);
        if (version == 1 && !table.leading_unit_) visit("no_leading_unit", retired<8>);
        if (version == 1) visit("extent", retired<28>);
    }

    static void list_working_state(auto& table, auto& visit) {
        for (auto& m : table.members_) {
            visit_each(visit, m.is_new, m.body.position, m.body.radius, m.body.speed, m.assigned.radius,
                       m.assigned.place);
            visit_each(visit, m.target.along, m.target.across, m.target.is_waiting, m.target.is_final,
                       m.target.errand);
            visit_each(visit, m.detour.way, m.detour.corner, m.detour.beyond, m.aside);
            visit_each(visit, m.headway.effort, m.headway.from, m.headway.stalled);
        }
        auto& extent = table.extent_;
        visit_each(visit, extent.front, extent.back, extent.left, extent.right, extent.unit_width,
                   extent.tight_width, extent.squeeze, table.is_stale_, table.vacancies_);
    }
};

template <>
struct Fields<formation::detail::Orders> {
    static void list(auto& orders, auto& visit, std::uint32_t version) {
        visit("orders", orders.list_);
        if (version == 1) visit("planned", retired<16>);
        visit("reach", orders.reach_);
        if (version == 1) visit("pending", retired<20>);
    }

    static void list_working_state(auto& orders, auto& visit) {
        visit_each(visit, orders.planned_, orders.needs_path_, orders.needs_fresh_start_, orders.needs_stop_,
                   orders.since_path_, orders.since_order_);
        visit_each(visit, orders.needs_map_check_, orders.is_urgent_, orders.is_new_, orders.is_chase_,
                   orders.jumps_);
    }
};

template <>
struct Fields<formation::detail::Progress> {
    static void list(auto& progress, auto& visit) {
        using formation::State;
        using formation::detail::Phase;
        // A byte and not a flag, since version 1 had the phase here.
        std::uint8_t is_placed = progress.phase_ == Phase::unplaced ? 0 : 1;
        State state = progress.state();
        visit("is_placed", is_placed);
        visit("state", state);
        if constexpr (is_loading<decltype(progress)>) {
            progress.phase_ = is_placed == 0 ? Phase::unplaced : Phase::halting;
            progress.is_forming_ = state == State::forming;
            progress.is_stuck_ = state == State::blocked;
            progress.is_still_ = state == State::blocked || state == State::arrived;
            visit.require(progress.state() == state, "holds an unknown state");
        }
    }

    static void list_working_state(auto& progress, auto& visit) { visit_each(visit, progress.phase_); }
};

template <>
struct Fields<formation::detail::Section> {
    static void list(auto& section, auto& visit) {
        visit_each(visit, section.centre, section.heading, section.left, section.right, section.is_split,
                   section.ceiling);
    }
};

template <>
struct Fields<formation::detail::Corridor> {
    static void list(auto& corridor, auto& visit) {
        auto& route = corridor.route_;
        visit_each(visit, corridor.sections_, corridor.step_, route.corners, route.look_ahead,
                   route.next_corner, route.is_finished);
    }
};

template <>
struct Fields<formation::detail::GapQueue> {
    static void list(auto& queue, auto& visit) {
        visit_each(visit, queue.files_, queue.exit_, queue.is_merged_);
    }
};

template <>
struct Fields<formation::detail::OrientedBox> {
    static void list(auto& box, auto& visit) { visit_each(visit, box.centre, box.axis, box.half); }
};

template <>
struct Fields<formation::detail::Gap> {
    static void list(auto& gap, auto& visit) { visit_each(visit, gap.middle, gap.heading, gap.width); }
};

template <>
struct Fields<formation::detail::Traffic> {
    static void list(auto& traffic, auto& visit) {
        auto& [outlook, claim, obstacles, passing, gaps] = traffic;
        visit_each(visit, outlook.reach.low, outlook.reach.high, outlook.behind, outlook.way_left,
                   outlook.is_due);
        visit_each(visit, claim.point, claim.bearing, claim.ground, claim.is_made, claim.is_settled,
                   claim.offset, claim.facing, claim.shortfall, claim.moves);
        visit_each(visit, obstacles.all, obstacles.firm, obstacles.least_way_left, obstacles.detours);
        visit_each(visit, passing.pace, passing.shift, passing.wanted_shift, passing.straight_until,
                   passing.side_room, passing.waited, passing.pushing);
        visit_each(visit, gaps.next, gaps.distance, gaps.waiting, gaps.weighed, gaps.via, gaps.meeting);
    }
};

template <>
struct Fields<formation::detail::FormationData> {
    static constexpr std::uint32_t working_state_revision = 4;

    static void list(auto& data, auto& visit, std::uint32_t version) {
        visit("settings", data.settings);
        visit("table", data.table);
        visit("orders", data.orders);
        visit("progress", data.progress);
        visit("leader", data.leader.position);
        visit("facing", data.leader.facing);
        visit("bearing", data.leader.bearing);
        if (version == 1) {
            StdVector<Retired<25>> sections;
            StdVector<Retired<8>> route;
            visit_each(visit, sections, route, retired<58>);
        }
    }

    static void list_working_state(auto& data, auto& visit) {
        Fields<formation::detail::SlotTable>::list_working_state(data.table, visit);
        Fields<formation::detail::Orders>::list_working_state(data.orders, visit);
        Fields<formation::detail::Progress>::list_working_state(data.progress, visit);
        visit_each(visit, data.corridor, data.queue, data.march.along, data.march.speed, data.march.bend,
                   data.march.coasting, data.march.free_speed);
        auto& halt = data.halt;
        visit_each(visit, halt.point, halt.this_try.least, halt.this_try.since_gain, halt.all_tries.least,
                   halt.all_tries.since_gain, halt.calm, halt.is_abandoned);
        visit_each(visit, data.patience.advance, data.patience.lost, data.patience.since_gain, data.traffic,
                   data.reviews.elapsed, data.reviews.count);
        visit_each(visit, data.strangers.most, data.strangers.at_last_try, data.strangers.is_stirred);
    }
};

} // namespace TACTICA_NAMESPACE::detail
