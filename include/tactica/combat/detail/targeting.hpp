#pragma once

// Whom to attack: first a group's foe, then each unit's target.

#include <tactica/combat/detail/front.hpp>
#include <tactica/combat/detail/mirror.hpp>
#include <tactica/core/memory.hpp>

#include <algorithm>
#include <cstdint>

namespace TACTICA_NAMESPACE::combat::detail {

/// What a group's units share.
struct Engagement {
    Surroundings around;
    /// The nearest enemy group; null while no enemy is near enough to fight.
    const Group* foe = nullptr;
    std::uint32_t own_size = 0;
    Mirror mirror;
    std::uint32_t leaders_target = nobody;
    /// The foe's unit nearest its centre.
    std::uint32_t central_target = nobody;
};

class Targeting {
public:
    explicit Targeting(const Front& front) noexcept : front_(front) {}

    [[nodiscard]] Engagement engage(const Group& group) const {
        Engagement fight;
        if (!has_decider(group)) return fight;
        fight.around = front_.surroundings_of(group);
        const Fighter* const spotter = find_spotter(group, fight.around);
        if (spotter == nullptr) return fight;
        const Nearest closest = nearest_around(fight, group.centre, attackable_by(*spotter));
        if (closest.ordinal == nobody) return fight;
        fight.foe = &front_.groups[front_.groups.group_at(closest.slot)];
        fight.own_size = group.size();

        unsigned used = 0;
        for (std::uint32_t slot = group.first; slot < group.end; ++slot) used |= bit(member(slot).selection);
        if ((used & (bit(TargetSelection::relative) | bit(TargetSelection::leader))) != 0) {
            fight.mirror = Mirror(front_.forest(), group, *fight.foe, front_.settings.contact_distance);
        }
        if ((used & bit(TargetSelection::leader)) != 0) {
            const Fighter& leader = front_.fighter(group.leader);
            fight.leaders_target = front_.forced_target(leader);
            if (fight.leaders_target == nobody) fight.leaders_target = relative(leader, fight);
        }
        if ((used & bit(TargetSelection::centre)) != 0) {
            Nearest best;
            front_.forest().find_nearest(
                fight.foe->root, fight.foe->centre, [](std::uint32_t) { return true; }, best);
            fight.central_target = best.ordinal;
        }
        return fight;
    }

    /// An ordinal, or `nobody`. Only a custom selection uses `offered`.
    [[nodiscard]] std::uint32_t select(const Fighter& unit, const Engagement& fight,
                                       StdVector<std::uint32_t>& offered) const {
        switch (unit.selection) {
        case TargetSelection::relative: return relative(unit, fight);
        case TargetSelection::leader: return shared(unit, fight);
        case TargetSelection::centre: return central(unit, fight);
        case TargetSelection::nearby: return nearby(unit, fight);
        case TargetSelection::focus: return focus(unit, fight);
        case TargetSelection::custom: return custom(unit, fight, offered);
        }
        return nobody;
    }

private:
    struct Attackable {
        const Front& front;
        const Fighter& attacker;
        bool spares_the_doomed = false;

        bool operator()(std::uint32_t ordinal) const {
            const Fighter& enemy = front.fighter(ordinal);
            return (!spares_the_doomed || enemy.unclaimed_health > 0) && front.may_attack(attacker, enemy);
        }
        [[nodiscard]] bool rules_out(const Node& node) const noexcept {
            return front.is_beyond_leash(attacker, node);
        }
    };

    [[nodiscard]] Attackable attackable_by(const Fighter& unit) const noexcept { return {front_, unit}; }
    [[nodiscard]] static unsigned bit(TargetSelection selection) noexcept {
        return 1U << static_cast<unsigned>(selection);
    }
    [[nodiscard]] const Fighter& member(std::uint32_t slot) const noexcept {
        return front_.fighter(front_.forest().ordinal_at(slot));
    }

    [[nodiscard]] bool has_decider(const Group& group) const noexcept {
        for (std::uint32_t slot = group.first; slot < group.end; ++slot) {
            if (front_.decides(member(slot))) return true;
        }
        return false;
    }

    /// A member that has an enemy to attack near enough for the group to fight, or null.
    [[nodiscard]] const Fighter* find_spotter(const Group& group, const Surroundings& around) const {
        if (around.count == 0) return nullptr;
        for (std::uint32_t slot = group.first; slot < group.end; ++slot) {
            const Fighter& unit = member(slot);
            if (!front_.decides(unit)) continue;
            const float sight = front_.sight_of(unit);
            const auto is_noticed = [&](std::uint32_t ordinal) {
                const Fighter& enemy = front_.fighter(ordinal);
                return squared_distance_between(unit, enemy) <= square(sight + enemy.radius) &&
                       front_.may_attack(unit, enemy);
            };
            if (front_.any_within(around, unit.position, sight, Extent::body, is_noticed)) return &unit;
        }
        return nullptr;
    }

    [[nodiscard]] Nearest nearest_around(const Engagement& fight, glm::vec2 point,
                                         const Attackable& accepts) const {
        return front_.nearest(fight.around, point, fight.around.horizon, accepts);
    }

    [[nodiscard]] std::uint32_t nearest_enemy(const Fighter& unit, const Engagement& fight) const {
        return nearest_around(fight, unit.position, attackable_by(unit)).ordinal;
    }

    /// The foe's unit nearest `point`; if the unit may attack none of those, the nearest enemy that it may.
    [[nodiscard]] std::uint32_t nearest_foe(const Fighter& unit, glm::vec2 point,
                                            const Engagement& fight) const {
        Nearest best;
        front_.forest().find_nearest(fight.foe->root, point, attackable_by(unit), best);
        return best.ordinal != nobody ? best.ordinal : nearest_enemy(unit, fight);
    }

    /// The unit's last target, if it differs from `chosen` and is there at all; otherwise `nobody`.
    [[nodiscard]] std::uint32_t rival_of(std::uint32_t chosen, const Fighter& unit) const {
        if (chosen == nobody || front_.roster.order.id_of(chosen) == front_.last_target_of(unit))
            return nobody;
        return front_.ordinal_of_id(front_.last_target_of(unit));
    }

    /// Keeps the last target while it is nearly as close to `point` as the chosen one.
    [[nodiscard]] std::uint32_t steadied(const Fighter& unit, glm::vec2 point, std::uint32_t chosen) const {
        const std::uint32_t last = front_.settings.stickiness > 0 ? rival_of(chosen, unit) : nobody;
        if (last == nobody) return chosen;
        const float limit =
            detail::distance(point, front_.fighter(chosen).position) + front_.settings.stickiness;
        const bool stays =
            detail::distance(point, front_.fighter(last).position) <= limit &&
            (unit.selection != TargetSelection::focus || front_.fighter(last).unclaimed_health > 0);
        return stays && front_.is_fair_game(unit, last) ? last : chosen;
    }

    [[nodiscard]] std::uint32_t nearby(const Fighter& unit, const Engagement& fight) const {
        const bool keeps_to_foe = front_.settings.nearby_keeps_to_foe;
        return steadied(unit, unit.position,
                        keeps_to_foe ? nearest_foe(unit, unit.position, fight) : nearest_enemy(unit, fight));
    }

    [[nodiscard]] std::uint32_t relative(const Fighter& unit, const Engagement& fight) const {
        const glm::vec2 opposite = fight.mirror(unit.position);
        return steadied(unit, opposite, nearest_foe(unit, opposite, fight));
    }

    [[nodiscard]] std::uint32_t shared(const Fighter& unit, const Engagement& fight) const {
        if (fight.leaders_target == nobody) return relative(unit, fight);
        if (front_.is_fair_game(unit, fight.leaders_target)) return fight.leaders_target;
        const glm::vec2 point = front_.fighter(fight.leaders_target).position;
        return steadied(unit, point, nearest_foe(unit, point, fight));
    }

    [[nodiscard]] std::uint32_t central(const Fighter& unit, const Engagement& fight) const {
        const glm::vec2 point = fight.foe->centre;
        const bool is_allowed = attackable_by(unit)(fight.central_target);
        return steadied(unit, point, is_allowed ? fight.central_target : nearest_foe(unit, point, fight));
    }

    /// Damage per second per unclaimed health; below 0 for an enemy that is as good as dead.
    [[nodiscard]] float urgency(const Fighter& enemy) const noexcept {
        // Nothing fires more than once a tick.
        const float interval = greater(enemy.cooldown, greater(front_.dt, shortest_cooldown));
        const float score = enemy.damage / (interval * greater(enemy.unclaimed_health, least_health));
        return enemy.unclaimed_health > 0 ? score : -1;
    }

    [[nodiscard]] std::uint32_t focus(const Fighter& unit, const Engagement& fight) const {
        std::uint32_t chosen = nobody;
        float most = 0;
        front_.any_in_range(fight.around, unit, [&](std::uint32_t ordinal) {
            const float score = urgency(front_.fighter(ordinal));
            const bool is_better = score > most || (score == most && ordinal < chosen);
            if (is_better && front_.can_target(unit, front_.fighter(ordinal))) {
                most = score;
                chosen = ordinal;
            }
            return false;
        });
        if (chosen == nobody) return nearest_survivor(unit, fight);
        const std::uint32_t last = front_.settings.focus_stickiness > 0 ? rival_of(chosen, unit) : nobody;
        const bool stays = last != nobody && is_in_range(unit, front_.fighter(last)) &&
                           urgency(front_.fighter(last)) * (1 + front_.settings.focus_stickiness) >= most;
        return stays && front_.is_fair_game(unit, last) ? last : chosen;
    }

    /// The nearest enemy that the shots under way will not kill, or failing that the nearest.
    [[nodiscard]] std::uint32_t nearest_survivor(const Fighter& unit, const Engagement& fight) const {
        const Nearest best = nearest_around(fight, unit.position, {front_, unit, true});
        return best.ordinal != nobody ? steadied(unit, unit.position, best.ordinal)
                                      : nearest_enemy(unit, fight);
    }

    [[nodiscard]] std::uint32_t custom(const Fighter& unit, const Engagement& fight,
                                       StdVector<std::uint32_t>& offered) const {
        offered.clear();
        for (std::uint32_t slot = fight.foe->first; slot < fight.foe->end; ++slot) {
            if (front_.may_attack(unit, member(slot))) offered.push_back(front_.forest().ordinal_at(slot));
        }
        if (offered.empty()) offered.push_back(nearest_enemy(unit, fight));
        if (offered[0] == nobody) return nobody;
        std::sort(offered.begin(), offered.end());
        for (std::uint32_t& enemy : offered) enemy = front_.fighter(enemy).index;
        const std::uint32_t chosen =
            front_.roster.order.ordinal_of(front_.callbacks.select(unit.index, offered));
        return front_.is_fair_game(unit, chosen) ? chosen : nobody;
    }

    const Front& front_;
};

} // namespace TACTICA_NAMESPACE::combat::detail
