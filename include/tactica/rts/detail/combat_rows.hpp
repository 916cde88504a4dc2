#pragma once

// A batch's packs as the columns that the combat module works on. Each pack is one of its formations.

#include <tactica/rts/detail/pursuit.hpp>
#include <tactica/rts/detail/tick.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

/// In place of the part of a row that decides nothing.
inline constexpr std::uint16_t no_part = 0xffff;

/// Units decide together if they share a team and a navigator.
[[nodiscard]] inline std::uint16_t part_of(std::uint32_t team, std::uint32_t navigator) noexcept {
    return static_cast<std::uint16_t>(team * most_map_kinds + navigator);
}

/// How a task has a unit, or all of a pack, fight.
struct Conduct {
    bool fights = false;
    bool holds = false;
    std::uint64_t forced_target = combat::no_target;
    glm::vec2 anchor = glm::vec2(0);
    float leash = combat::detail::largest_number;

    /// `spread` is how far a group's members stand from its middle.
    [[nodiscard]] static Conduct of(const State& state, const Task& task, const Pack& pack,
                                    float spread) noexcept {
        Conduct conduct{.fights = task.may_fight(), .holds = task.verb == Verb::hold, .anchor = task.goal};
        if (task.verb == Verb::stop || task.verb == Verb::guard)
            conduct.leash = state.settings.chase_distance + spread;
        if (task.verb != Verb::attack) return conduct;
        // From further off, its own way there is better than combat's.
        const std::uint32_t target = target_of(state, task, pack.team);
        conduct.forced_target = task.target;
        conduct.fights = target != none && pack.box.squared_distance_to(state.bodies[target].position) <=
                                               combat::detail::square(pack.reaches.sight + pack.reaches.body +
                                                                      outer_radius(state.kind_of(target)));
        return conduct;
    }

    [[nodiscard]] static Conduct of(const State& state, const GroupData& group, const Pack& pack) noexcept {
        const formation::detail::Extent& extent = group.data().extent();
        return of(state, group.agenda.current, pack, greater(extent.width(), extent.depth()) / 2);
    }
};

class CombatRows {
public:
    CombatRows(const Tick& tick, Worker& worker) noexcept
        : tick_(tick), state_(tick.state), worker_(worker), units_(worker.columns), arms_(worker.arms) {}

    void fill(std::span<const PackList::Entry> entries) {
        const Packs& packs = tick_.scratch.packs;
        std::size_t count = 0;
        for (const PackList::Entry& entry : entries) count += packs.all[entry.pack].count;
        reset(count);
        for (const PackList::Entry& entry : entries) add_pack(entry);
        must_read_ids();
    }

private:
    void reset(std::size_t count) {
        units_.reset(count);
        arms_.for_each_column([&](auto& column) { column.resize(count); });
        arms_.decides.resize(count);
        worker_.units.resize(count);
        worker_.parts.assign(count, no_part);
        arms_.has_leashes = arms_.has_forced_targets = arms_.has_footprints = arms_.has_melee = false;
        arms_.has_routes = !tick_.terrain.is_open();
        arms_.has_facings = true;
        for (auto* column : {&arms_.leaders, &arms_.holds_fire})
            std::fill(column->begin(), column->end(), std::uint8_t{0});
    }

    /// `targets` is free until the solver writes it.
    void must_read_ids() {
        [[maybe_unused]] const Result<bool> read = units_.ids.read(arms_.targets);
        TACTICA_ASSERT(read.has_value());
        worker_.combat.order_as_given(units_.ids);
    }

    void add_pack(const PackList::Entry& entry) {
        const Pack& pack = tick_.scratch.packs.all[entry.pack];
        const std::span<const std::uint32_t> members = tick_.scratch.packs.units_of(pack);
        const GroupData* const group = pack.group != none ? &state_.groups[pack.group] : nullptr;
        const std::size_t deciding = entry.is_own ? pack.due : 0;
        Conduct conduct = group != nullptr ? Conduct::of(state_, *group, pack) : Conduct();
        for (std::size_t i = 0; i < members.size(); ++i, ++row_) {
            if (group == nullptr)
                conduct = i < deciding ? Conduct::of(state_, state_.loose[members[i]].agenda.current, pack, 0)
                                       : Conduct();
            add_body(members[i], entry.pack);
            add_conduct(members[i], group, conduct);
            if (i < deciding && conduct.fights && is_armed(state_.kind_of(members[i])))
                add_mind(members[i], conduct);
        }
    }

    void add_body(std::uint32_t unit, std::uint32_t pack) noexcept {
        const Body& body = state_.bodies[unit];
        const KindSettings& kind = state_.kinds[body.kind];
        worker_.units[row_] = unit;
        arms_.targets[row_] = state_.ids[unit];
        units_.positions.set(row_, body.position);
        units_.radii[row_] = kind.radius;
        units_.speeds[row_] = kind.speed;
        arms_.ranges[row_] = kind.range;
        arms_.least_ranges[row_] = kind.least_range;
        arms_.cooldowns[row_] = kind.cooldown;
        arms_.damages[row_] = kind.damage;
        arms_.healths[row_] = body.health;
        arms_.incoming_damages[row_] = body.incoming_damage;
        arms_.teams[row_] = body.team;
        arms_.formations[row_] = pack;
        arms_.seen_by[row_] = body.seen_by;
        arms_.takes_places[row_] = is_melee(kind) ? 1 : 0;
        arms_.half_extents.set(row_, kind.half_extent);
        if (!is_building(kind)) return;
        arms_.has_footprints = true;
        arms_.footprint_axes.set(row_, state_.motions[unit].facing);
    }

    void add_conduct(std::uint32_t unit, const GroupData* group, const Conduct& conduct) noexcept {
        const KindSettings& kind = state_.kind_of(unit);
        const bool holds = conduct.holds || kind.speed == 0;
        const combat::Behaviour behaviour =
            group != nullptr ? group->behaviour.value_or(kind.behaviour) : kind.behaviour;
        arms_.selections[row_] =
            group != nullptr ? group->selection.value_or(kind.selection) : kind.selection;
        arms_.behaviours[row_] = holds ? combat::Behaviour::hold : behaviour;
        arms_.forced_targets[row_] = conduct.forced_target;
        arms_.anchors.set(row_, conduct.anchor);
        arms_.leashes[row_] = holds ? Conduct().leash : conduct.leash;
        arms_.cooldowns_left[row_] = 0;
        arms_.last_targets[row_] = combat::no_target;
    }

    void add_mind(std::uint32_t unit, const Conduct& conduct) noexcept {
        const Mind& mind = state_.minds[unit];
        worker_.parts[row_] =
            part_of(state_.bodies[unit].team, tick_.terrain.navigator_of(state_.kind_of(unit)));
        arms_.cooldowns_left[row_] = tick_.time_until(mind.ready_at);
        arms_.last_targets[row_] = mind.target;
        if (arms_.has_routes) arms_.last_routes[row_] = state_.routes[unit];
        arms_.has_leashes = arms_.has_leashes || arms_.leashes[row_] < Conduct().leash;
        arms_.has_forced_targets = arms_.has_forced_targets || conduct.forced_target != combat::no_target;
        arms_.has_melee = arms_.has_melee || arms_.takes_places[row_] != 0;
    }

    const Tick& tick_;
    const State& state_;
    Worker& worker_;
    UnitColumns& units_;
    combat::detail::CombatColumns& arms_;
    std::size_t row_ = 0;
};

} // namespace TACTICA_NAMESPACE::rts::detail
