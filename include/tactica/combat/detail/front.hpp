#pragma once

// What one team knows in a tick, and the searches that its units make.

#include <tactica/combat/detail/decision.hpp>
#include <tactica/combat/detail/fog.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::combat::detail {

/// The enemies around one group, so that its units need not search from the top of the tree.
struct Surroundings {
    std::array<std::uint32_t, most_nearby_leaves> roots{};
    std::uint32_t count = 0;
    /// How far its units look for a target: from its rear, as far as its front can notice one.
    float horizon = 0;

    [[nodiscard]] std::span<const std::uint32_t> trees() const noexcept { return {roots.data(), count}; }
};

struct Front {
    const Settings& settings;
    const UnitIds& ids;
    const CombatColumns& columns;
    const Callbacks& callbacks;
    const Roster& roster;
    const Groups& groups;
    std::uint32_t enemy_root; ///< Or `nobody`.
    float dt;

    [[nodiscard]] const Fighter& fighter(std::uint32_t ordinal) const noexcept {
        return roster.fighters[ordinal];
    }
    [[nodiscard]] const Forest& forest() const noexcept { return groups.forest(); }

    /// `nobody` if there is no such unit.
    [[nodiscard]] std::uint32_t ordinal_of_id(std::uint64_t id) const noexcept {
        return id == no_target ? nobody : roster.order.ordinal_of(ids.index_of(id));
    }

    [[nodiscard]] std::uint64_t last_target_of(const Fighter& unit) const noexcept {
        return columns.last_targets[unit.index];
    }

    [[nodiscard]] bool decides(const Fighter& unit) const noexcept {
        return columns.decides.empty() || columns.decides[unit.index] != 0;
    }

    [[nodiscard]] bool can_target(const Fighter& attacker, const Fighter& target) const {
        return !callbacks.can_target || callbacks.can_target(attacker.index, target.index);
    }

    /// Whether it could hit an enemy from here, or from somewhere on its leash.
    [[nodiscard]] bool may_attack(const Fighter& attacker, const Fighter& enemy) const {
        if (columns.has_leashes && is_too_far(attacker, enemy)) {
            const Fighter at_anchor = moved_to(attacker, columns.anchors.at(attacker.index));
            const float reach = columns.leashes[attacker.index] + attacker.reach + enemy.radius;
            if (squared_distance_between(at_anchor, enemy) > square(reach)) return false;
        }
        return can_target(attacker, enemy);
    }

    [[nodiscard]] bool is_threat(const Fighter& enemy, const Fighter& unit) const {
        return enemy.damage > 0 && can_target(enemy, unit);
    }

    /// Whether its leash keeps it from all of these enemies.
    [[nodiscard]] bool is_beyond_leash(const Fighter& attacker, const Node& enemies) const noexcept {
        const float body = enemies.largest_of(Extent::body);
        return columns.has_leashes &&
               enemies.box.squared_distance_to(columns.anchors.at(attacker.index)) >
                   square(columns.leashes[attacker.index] + attacker.reach + body) &&
               enemies.box.squared_distance_to(attacker.position) > square(attacker.reach + body);
    }

    /// From its centre to the edge of the farthest enemy that it notices.
    [[nodiscard]] float sight_of(const Fighter& unit) const noexcept {
        return greater(unit.radius + settings.engage_distance, unit.reach);
    }

    /// Whether `ordinal`, which came from outside, is a living unit that `unit` sees.
    [[nodiscard]] bool sees(const Fighter& unit, std::uint32_t ordinal) const noexcept {
        if (ordinal == nobody || fighter(ordinal).condition != Condition::alive) return false;
        return fighter(ordinal).team == unit.team || has_team(fighter(ordinal).seen_by, unit.team);
    }

    [[nodiscard]] bool is_fair_game(const Fighter& unit, std::uint32_t ordinal) const {
        return sees(unit, ordinal) && is_hostile(settings, unit.team, fighter(ordinal).team) &&
               may_attack(unit, fighter(ordinal));
    }

    /// The target that the player forced, if it can be attacked, or `nobody`.
    [[nodiscard]] std::uint32_t forced_target(const Fighter& unit) const {
        if (!columns.has_forced_targets) return nobody;
        const std::uint32_t ordinal = ordinal_of_id(columns.forced_targets[unit.index]);
        const bool holds =
            sees(unit, ordinal) && &fighter(ordinal) != &unit && can_target(unit, fighter(ordinal));
        return holds ? ordinal : nobody;
    }

    [[nodiscard]] Surroundings surroundings_of(const Group& group) const noexcept {
        Surroundings around;
        if (enemy_root == nobody) return around;
        const Lookout own(forest().node(group.root), settings);
        const Node enemies = forest().node(enemy_root);
        around.horizon = own.horizon(enemies);
        if (!collect(enemy_root, own.box, square(own.limit(enemies, settings)), around)) {
            around.roots[0] = enemy_root;
            around.count = 1;
        }
        return around;
    }

    /// The enemy nearest `point` within `limit` that `accepts(ordinal)`.
    template <class Accept>
    [[nodiscard]] Nearest nearest(const Surroundings& around, glm::vec2 point, float limit,
                                  const Accept& accepts) const {
        Nearest best{.squared_distance = square(limit)};
        for (const std::uint32_t root : around.trees()) forest().find_nearest(root, point, accepts, best);
        return best;
    }

    /// As Forest::any_within.
    template <class Stop>
    bool any_within(const Surroundings& around, glm::vec2 point, float distance, Extent extent,
                    const Stop& stops) const {
        for (const std::uint32_t root : around.trees()) {
            if (forest().any_within(root, point, distance, extent, stops)) return true;
        }
        return false;
    }

    /// The same over the enemies in range, without asking `can_target`.
    template <class Stop>
    bool any_in_range(const Surroundings& around, const Fighter& unit, const Stop& stops) const {
        return any_within(around, unit.position, unit.reach, Extent::body, [&](std::uint32_t ordinal) {
            const Fighter& enemy = fighter(ordinal);
            if (columns.has_footprints && is_too_far(unit, enemy)) return false;
            return !is_too_close(unit, enemy) && stops(ordinal);
        });
    }

private:
    /// Lists the leaves near `box`, the nearest first. False if there are too many.
    bool collect(std::uint32_t index, const Box& box, float squared_limit,
                 Surroundings& around) const noexcept {
        const Node node = forest().node(index);
        const float squared = node.box.squared_distance_to(box);
        if (squared > squared_limit) return true;
        if (!node.is_leaf()) {
            return collect(node.left, box, squared_limit, around) &&
                   collect(node.right, box, squared_limit, around);
        }
        if (around.count == around.roots.size()) return false;
        std::uint32_t& added = around.roots[around.count++];
        added = index;
        if (squared < forest().node(around.roots[0]).box.squared_distance_to(box))
            std::swap(added, around.roots[0]);
        return true;
    }
};

} // namespace TACTICA_NAMESPACE::combat::detail
