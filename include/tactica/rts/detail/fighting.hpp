#pragma once

// The combat phase. Of a batch, only the packs with an enemy in sight go through the combat module, together
// with those enemies. It overrides the wanted velocities of the units that fight. A batch writes only to its
// own due units, and reads nothing of others that a batch writes.

#include <tactica/rts/detail/combat_rows.hpp>

#include <bitset>

namespace TACTICA_NAMESPACE::rts::detail {

class CombatBatch {
public:
    CombatBatch(const Tick& tick, Worker& worker) noexcept
        : tick_(tick), state_(tick.state), packs_(tick.scratch.packs), worker_(worker), arms_(worker.arms),
          fighters_(worker.combat.roster().fighters) {}

    void run(std::span<const DuePack> batch) {
        worker_.packs.clear();
        bool has_fight = false;
        for (const DuePack& due : batch) {
            const bool may_fight = list_enemies(due.pack);
            has_fight = has_fight || may_fight;
            if (may_fight) continue;
            for (const std::uint32_t unit : packs_.due_units_of(packs_.all[due.pack]))
                state_.minds[unit].target = combat::no_target;
        }
        if (!has_fight) return;
        const std::span<const PackList::Entry> entries = worker_.packs.nearest(packs_);
        CombatRows(tick_, worker_).fill(entries);
        worker_.work += worker_.units.size();
        worker_.combat.begin(arms_, state_.settings.combat);
        decide_all();
        std::uint32_t row = 0;
        for (const PackList::Entry& entry : entries) {
            Pack& pack = packs_.all[entry.pack];
            for (std::uint32_t i = 0; entry.is_own && i < pack.due; ++i) carry_out(row + i, pack, i);
            row += pack.count;
        }
    }

private:
    /// Whether any of its due units has a task for which `holds(task)`.
    [[nodiscard]] bool any_task(const Pack& pack, const auto& holds) const {
        if (pack.group != none) return holds(state_.groups[pack.group].agenda.current);
        const auto units = packs_.due_units_of(pack);
        return std::any_of(units.begin(), units.end(),
                           [&](std::uint32_t unit) { return holds(state_.loose[unit].agenda.current); });
    }

    /// Lists the pack and those that matter to its fight, if it may have one. Returns whether it did.
    [[nodiscard]] bool list_enemies(std::uint32_t index) {
        const Pack& pack = packs_.all[index];
        if (pack.reaches.sight < 0 || !any_task(pack, [](const Task& task) { return task.may_fight(); }))
            return false;
        const bool may_attack_friends =
            any_task(pack, [](const Task& task) { return task.verb == Verb::attack; });
        const auto list = [&](float reach, bool are_enemies) {
            bool has_one = false;
            packs_.for_each_near(grown(pack.box, reach), [&](std::uint32_t other_index) {
                const Pack& other = packs_.all[other_index];
                if (are_enemies && !may_attack_friends &&
                    !combat::detail::is_hostile(state_.settings.combat, pack.team, other.team))
                    return;
                const float squared = pack.box.squared_distance_to(other.box);
                if (squared > combat::detail::square(reach + other.reaches.body)) return;
                worker_.packs.add_seen(other_index, squared, {});
                has_one = true;
            });
            return has_one;
        };
        if (!list(pack.reaches.sight + pack.reaches.body, true)) return false;
        if (pack.reaches.friends > 0) list(pack.reaches.friends, false);
        worker_.packs.add_own(index);
        return true;
    }

    void decide_all() {
        const std::span<const std::uint16_t> parts = worker_.parts;
        std::bitset<combat::most_teams * most_map_kinds> is_done;
        for (const std::uint16_t part : parts) {
            if (part == no_part || is_done[part]) continue;
            is_done[part] = true;
            for (std::size_t row = 0; row < parts.size(); ++row)
                arms_.decides[row] = parts[row] == part ? 1 : 0;
            decide(part / most_map_kinds, part % most_map_kinds);
        }
    }

    void decide(std::uint32_t team, std::uint32_t navigator) {
        Guide guide = tick_.terrain.guide(worker_.finder, navigator, team);
        Guide shots = tick_.terrain.guide_for_shots(worker_.finder, team);
        const NavigatorRef for_shots = shots.lend();
        const auto can_target = [&](std::uint32_t from, std::uint32_t to) {
            // It is also asked whether an enemy is a threat, which any may be.
            return fighters_[from].team != team || has_line_of_fire(from, to, for_shots);
        };
        const auto velocity_of = [&](std::uint32_t row) {
            return state_.bodies[worker_.units[row]].velocity;
        };
        combat::detail::Callbacks callbacks;
        callbacks.velocity_of = velocity_of;
        if (!tick_.terrain.is_open()) callbacks.can_target = can_target;
        worker_.combat.decide(team, worker_.columns, arms_, callbacks, state_.settings.combat, tick_.period(),
                              guide.lend(), {});
    }

    /// Melee needs none, since it finds a path to its target. A line that ends at the target's own walls is
    /// clear.
    [[nodiscard]] bool has_line_of_fire(std::uint32_t from, std::uint32_t to,
                                        const NavigatorRef& navigator) const {
        const KindSettings& kind = state_.kind_of(worker_.units[from]);
        if (kind.fires_over_walls || kind.speed == 0 || is_melee(kind)) return true;

        const Walk walk = navigator.walk(fighters_[from].position, fighters_[to].position);
        if (!walk.is_blocked) return true;
        if (!combat::detail::Ground::is_sound(walk.end)) return false;
        const KindSettings& target = state_.kind_of(worker_.units[to]);
        const glm::vec2 axis = is_building(target) ? arms_.footprint_axes.at(to) : glm::vec2(1, 0);
        const glm::vec2 offset = walk.end - fighters_[to].position;
        const float beyond = greater(std::abs(detail::dot(offset, axis)) - target.half_extent.x,
                                     std::abs(detail::cross(axis, offset)) - target.half_extent.y);
        const float margin = target.speed == 0 ? kind.radius + tick_.terrain.wall_error() : 0;
        return beyond <= target.radius + margin + state_.settings.combat.contact_distance;
    }

    /// Whether it has no way to the target that it was given. Its task then takes it as near as it can get.
    [[nodiscard]] bool is_thwarted(std::uint32_t row) const noexcept {
        if (!arms_.has_routes) return false;
        const combat::Route& route = arms_.routes[row];
        return route.is_unreachable && !route.has_substitute &&
               arms_.targets[row] == arms_.forced_targets[row];
    }

    /// Whether combat would have it stand without end: it does not fire, and either never closes in, or could
    /// not hit its target from anywhere on its leash.
    [[nodiscard]] bool waits_in_vain(std::uint32_t row, const Mind& mind) const noexcept {
        if (mind.ready_at > state_.time || mind.target == arms_.forced_targets[row]) return false;
        if (fighters_[row].behaviour == combat::Behaviour::hold) return true;
        if (arms_.leashes[row] == Conduct().leash) return false;
        const std::uint32_t target = state_.find(mind.target);
        const KindSettings& kind = state_.kind_of(worker_.units[row]);
        return detail::distance(arms_.anchors.at(row), state_.bodies[target].position) >
               arms_.leashes[row] + kind.radius + kind.range + outer_radius(state_.kind_of(target));
    }

    void carry_out(std::uint32_t row, Pack& pack, std::uint32_t place) const {
        const std::uint32_t unit = worker_.units[row];
        Mind& mind = state_.minds[unit];
        mind.target = arms_.targets[row];
        if (arms_.has_routes) state_.routes[unit] = arms_.routes[row];
        if (arms_.keeps_facing[row] == 0 && fighters_[row].footprint == nullptr)
            mind.wanted_facing = arms_.facings.at(row);
        if (arms_.firing_at[row] != combat::nobody)
            tick_.scratch.volleys[pack.first + place] = {worker_.units[arms_.firing_at[row]],
                                                         fire(mind, fighters_[row].cooldown)};
        if (arms_.keeps_formation[row] != 0 || is_thwarted(row) || waits_in_vain(row, mind)) return;
        Motion& motion = state_.motions[unit];
        motion.wanted_velocity = worker_.columns.wanted_velocities.at(row);
        motion.holds_ground = motion.holds_ground || arms_.holds_ground[row] != 0;
        motion.activity = Activity::fighting;
        pack.has_fought = true;
    }

    /// Returns how many shots. The wait for an update is not added to the cooldown, so the rate of fire is
    /// that of an update in every step.
    [[nodiscard]] std::uint32_t fire(Mind& mind, float cooldown) const noexcept {
        if (mind.ready_at < state_.time - static_cast<double>(tick_.period())) mind.ready_at = state_.time;
        std::uint32_t shots = 0;
        do {
            mind.ready_at += static_cast<double>(greater(cooldown, tick_.dt));
        } while (++shots < tick_.steps_an_update && tick_.time_until(mind.ready_at) == 0);
        return shots;
    }

    const Tick& tick_;
    State& state_;
    Packs& packs_;
    Worker& worker_;
    combat::detail::CombatColumns& arms_;
    const StdVector<combat::detail::Fighter>& fighters_;
};

inline void list_shots(const Tick& tick, const Pack& pack) {
    Scratch& scratch = tick.scratch;
    for (std::uint32_t place = pack.first; place < pack.first + pack.due; ++place) {
        if (scratch.volleys[place].shots == 0) continue;
        const Volley volley = std::exchange(scratch.volleys[place], {});
        const std::uint32_t unit = scratch.packs.units[place];
        scratch.shots.insert(scratch.shots.end(), volley.shots,
                             {tick.state.ids[unit], tick.state.ids[volley.victim], scratch.rows.row_of(unit),
                              scratch.rows.row_of(volley.victim)});
    }
}

inline void run_combat(Tick& tick) {
    tick.for_each_batch(
        Phase::combat, !tick.terrain.is_foreign(),
        [&](Worker& worker, std::span<const DuePack> batch) { CombatBatch(tick, worker).run(batch); }, [] {});
    for (const DuePack& due : tick.scratch.due_packs) {
        const Pack& pack = tick.scratch.packs.all[due.pack];
        list_shots(tick, pack);
        if (!pack.has_fought || pack.group == none) continue;
        GroupData& group = tick.state.groups[pack.group];
        group.fights_until = tick.end_of_period() + static_cast<double>(calm_time);
        group.need = Need::fresh_start;
        forget_arrival(group.agenda);
    }
}

} // namespace TACTICA_NAMESPACE::rts::detail
