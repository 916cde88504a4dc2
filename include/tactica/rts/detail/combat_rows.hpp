#pragma once

// A batch's packs as the fighters and columns that the combat module works on. Each pack is one of its
// formations.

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
        if (task.verb != Verb::guard && task.verb != Verb::attack) return conduct;
        const std::uint32_t target = target_of(state, task, pack.team);
        if (task.verb == Verb::guard) {
            if (target != none) conduct.leash += outer_radius(state.kind_of(target));
            return conduct;
        }
        conduct.forced_target = task.target;
        // From further off, its own way there is better than combat's.
        conduct.fights = target != none && pack.box.squared_distance_to(state.bodies[target].position) <=
                                               combat::detail::square(pack.reaches.sight + pack.reaches.body +
                                                                      outer_radius(state.kind_of(target)));
        return conduct;
    }

    /// For a loose unit. One that cannot move fires at others while its target is out of range.
    [[nodiscard]] static Conduct of(const State& state, std::uint32_t unit, const Pack& pack) noexcept {
        const Task& task = state.loose[unit].agenda.current;
        Conduct conduct = of(state, task, pack, 0);
        conduct.fights = conduct.fights || (task.verb == Verb::attack && state.kind_of(unit).speed == 0);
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
        : tick_(tick), state_(tick.state), worker_(worker), arms_(worker.arms),
          fighters_(worker.combat.roster().fighters) {}

    void fill(std::span<const PackList::Entry> entries) {
        const Packs& packs = tick_.scratch.packs;
        std::size_t count = 0;
        bool has_building = false;
        for (const PackList::Entry& entry : entries) {
            count += packs.all[entry.pack].count;
            has_building = has_building || packs.all[entry.pack].reaches.has_building;
        }
        for (const PackList::Entry& entry : entries) fetch(entry);
        reset(count);
        for (const PackList::Entry& entry : entries) add_pack(entry);
        if (has_building) add_footprints();
        worker_.columns.ids.index(arms_.targets);
        worker_.combat.roster().order.keep_as_given(worker_.columns.ids);
    }

private:
    /// Asks the cache for all of a pack's units at once, so that their waits overlap.
    TACTICA_DETAIL_INLINE void fetch(const PackList::Entry& entry) const noexcept {
        const Packs& packs = tick_.scratch.packs;
        for (const std::uint32_t unit : packs.units_of(packs.all[entry.pack])) {
            detail::prefetch(&state_.bodies[unit]);
            detail::prefetch(&state_.ids[unit]);
            if (!entry.is_own) continue;
            detail::prefetch(&state_.minds[unit]);
            detail::prefetch(&state_.motions[unit]);
        }
    }

    void reset(std::size_t count) {
        arms_.for_each_decision_column([&](auto& column) { column.resize(count); });
        arms_.decides.resize(count);
        worker_.columns.wanted_velocities.resize(count);
        worker_.units.resize(count);
        worker_.parts.resize(count);
        fighters_.resize(count);
        arms_.has_leashes = arms_.has_forced_targets = arms_.has_footprints = arms_.has_melee = false;
        arms_.has_routes = !tick_.terrain.is_open();
        arms_.has_facings = true;
    }

    /// In runs of units that are alike but for their bodies and minds.
    void add_pack(const PackList::Entry& entry) {
        const Pack& pack = tick_.scratch.packs.all[entry.pack];
        const std::span<const std::uint32_t> units = tick_.scratch.packs.units_of(pack);
        const GroupData* const group = pack.group != none ? &state_.groups[pack.group] : nullptr;
        const std::size_t deciding = entry.is_own ? pack.due : 0;
        Conduct conduct = group != nullptr ? Conduct::of(state_, *group, pack) : Conduct();
        for (std::size_t first = 0, end = 0; first < units.size(); first = end) {
            const bool decides = first < deciding;
            const std::size_t most = !decides ? units.size() : group != nullptr ? deciding : first + 1;
            const std::uint16_t kind = state_.bodies[units[first]].kind;
            while (end < most && state_.bodies[units[end]].kind == kind) ++end;
            if (group == nullptr) conduct = decides ? Conduct::of(state_, units[first], pack) : Conduct();
            const auto run = units.first(end).subspan(first);
            add_fighters(run, model_of(state_.kinds[kind], entry.pack, group, conduct));
            add_conduct(run.size(), conduct);
            if (decides && conduct.fights && is_armed(state_.kinds[kind])) add_minds(run, conduct);
            row_ += static_cast<std::uint32_t>(run.size());
        }
    }

    [[nodiscard]] combat::detail::Fighter model_of(const KindSettings& kind, std::uint32_t pack,
                                                   const GroupData* group,
                                                   const Conduct& conduct) const noexcept {
        const combat::Behaviour behaviour =
            group != nullptr ? group->behaviour.value_or(kind.behaviour) : kind.behaviour;
        combat::detail::Fighter model{};
        model.radius = kind.radius;
        model.reach = combat::detail::reach_of(kind.radius, kind.range, state_.settings.combat);
        model.least_range = kind.least_range;
        model.top_speed = kind.speed;
        model.cooldown = kind.cooldown;
        model.damage = kind.damage;
        model.formation = pack;
        model.team = tick_.scratch.packs.all[pack].team;
        model.selection = group != nullptr ? group->selection.value_or(kind.selection) : kind.selection;
        model.behaviour = conduct.holds || kind.speed == 0 ? combat::Behaviour::hold : behaviour;
        model.takes_places = is_melee(kind);
        return model;
    }

    /// `targets` holds the ids until the solver writes it.
    void add_fighters(std::span<const std::uint32_t> run, const combat::detail::Fighter& model) noexcept {
        std::copy(run.begin(), run.end(), worker_.units.data() + row_);
        for (std::uint32_t i = 0; i < run.size(); ++i) {
            const Body& body = state_.bodies[run[i]];
            combat::detail::Fighter& fighter = fighters_[row_ + i] = model;
            fighter.position = body.position;
            fighter.unclaimed_health = body.health - body.incoming_damage;
            fighter.index = row_ + i;
            fighter.seen_by = body.seen_by;
            arms_.targets[row_ + i] = state_.ids[run[i]];
        }
    }

    void add_conduct(std::size_t count, const Conduct& conduct) noexcept {
        const bool stands = conduct.holds || fighters_[row_].top_speed == 0;
        fill_column(&arms_.forced_targets[row_], count, conduct.forced_target);
        fill_column(&arms_.anchors[0][row_], count, conduct.anchor.x);
        fill_column(&arms_.anchors[1][row_], count, conduct.anchor.y);
        fill_column(&arms_.leashes[row_], count, stands ? Conduct().leash : conduct.leash);
        fill_column(&arms_.last_targets[row_], count, combat::no_target);
        fill_column(&worker_.parts[row_], count, no_part);
    }

    void add_minds(std::span<const std::uint32_t> run, const Conduct& conduct) noexcept {
        const combat::detail::Fighter& first = fighters_[row_];
        fill_column(&worker_.parts[row_], run.size(),
                    part_of(first.team, tick_.terrain.navigator_of(state_.kind_of(run[0]))));
        for (std::size_t i = 0; i < run.size(); ++i) {
            const Mind& mind = state_.minds[run[i]];
            fighters_[row_ + i].cooldown_left = tick_.time_until(mind.ready_at);
            arms_.last_targets[row_ + i] = mind.target;
        }
        for (std::size_t i = 0; arms_.has_routes && i < run.size(); ++i)
            arms_.last_routes[row_ + i] = state_.routes[run[i]];
        arms_.has_leashes = arms_.has_leashes || arms_.leashes[row_] < Conduct().leash;
        arms_.has_forced_targets = arms_.has_forced_targets || conduct.forced_target != combat::no_target;
        arms_.has_melee = arms_.has_melee || first.takes_places;
    }

    void add_footprints() {
        arms_.has_footprints = true;
        arms_.half_extents.resize(row_);
        arms_.footprint_axes.resize(row_);
        for (std::uint32_t row = 0; row < row_; ++row) {
            arms_.half_extents.set(row, state_.kind_of(worker_.units[row]).half_extent);
            arms_.footprint_axes.set(row, state_.motions[worker_.units[row]].facing);
        }
        if (tick_.terrain.map() != nullptr) grow_buildings();
        worker_.combat.roster().add_footprints(arms_);
    }

    /// The most that any kind's paths end short of its reach, since it shares those of a wider kind.
    [[nodiscard]] float largest_shortfall() const noexcept {
        const combat::Settings& settings = state_.settings.combat;
        float most = 0;
        for (const KindSettings& kind : state_.kinds) {
            if (kind.speed == 0 || !is_armed(kind)) continue;
            const float needed = tick_.terrain.clearance_of(kind) + settings.contact_distance;
            most = greater(most, needed - combat::detail::reach_of(kind.radius, kind.range, settings));
        }
        return most;
    }

    /// A Map keeps units further from a building than its edge does. So that melee can reach it, it counts as
    /// that much larger.
    void grow_buildings() noexcept {
        const float shortfall = largest_shortfall();
        for (std::uint32_t row = 0; row < row_; ++row) {
            const glm::vec2 half = arms_.half_extents.at(row);
            if (half == glm::vec2(0)) continue;
            fighters_[row].radius += shortfall + tick_.terrain.overhang(fighters_[row].position,
                                                                        arms_.footprint_axes.at(row), half);
        }
    }

    const Tick& tick_;
    const State& state_;
    Worker& worker_;
    combat::detail::CombatColumns& arms_;
    StdVector<combat::detail::Fighter>& fighters_;
    std::uint32_t row_ = 0;
};

} // namespace TACTICA_NAMESPACE::rts::detail
