#pragma once

// The units in order of id, each in one struct for the searches to read. A unit's place in that order is its
// ordinal: ties go to the lower one, so nothing depends on where the engine keeps a unit.

#include <tactica/combat/detail/columns.hpp>
#include <tactica/combat/detail/keyed_sort.hpp>
#include <tactica/combat/settings.hpp>
#include <tactica/core/memory.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::combat::detail {

enum class Condition : std::uint8_t { alive, dead, skipped };

struct Fighter {
    glm::vec2 position;
    float radius;
    float reach; ///< From its centre to the edge of the farthest thing it can hit.
    float least_range;
    float top_speed;
    float cooldown;
    float cooldown_left;
    float damage;
    float unclaimed_health; ///< Less the damage in flight and promised this tick.
    glm::vec2 anchor;
    float leash;
    std::uint32_t index; ///< In the engine's views.
    std::uint32_t formation;
    std::uint32_t seen_by;
    std::uint64_t last_target;
    std::uint8_t team;
    TargetSelection selection;
    Behaviour behaviour;
    Condition condition;
    bool is_leader;
    bool holds_fire;
};

/// What one unit is to do; `target` and `victim` are ordinals.
struct Decision {
    glm::vec2 velocity = glm::vec2(0);
    std::uint32_t target = nobody;
    std::uint32_t victim = nobody;
    bool keeps_formation = true;
    bool withdraws = false;
};

[[nodiscard]] inline float square(float value) noexcept {
    return value * value;
}

[[nodiscard]] inline bool is_too_close(const Fighter& attacker, const Fighter& target) noexcept {
    return attacker.least_range > 0 && detail::distance_squared(attacker.position, target.position) <
                                           square(attacker.least_range + attacker.radius + target.radius);
}

[[nodiscard]] inline bool is_too_far(const Fighter& attacker, const Fighter& target) noexcept {
    return detail::distance_squared(attacker.position, target.position) >
           square(attacker.reach + target.radius);
}

[[nodiscard]] inline bool is_in_range(const Fighter& attacker, const Fighter& target) noexcept {
    return !is_too_far(attacker, target) && !is_too_close(attacker, target);
}

class Roster {
public:
    /// By ordinal.
    StdVector<Fighter> fighters;
    StdVector<Decision> decisions;

    void reserve(std::size_t count) {
        fighters.reserve(count);
        decisions.reserve(count);
        by_id_.reserve(count);
        spare_.reserve(count);
        ordinals_.reserve(count);
    }

    /// Call it whenever the ids have changed.
    void order_by_id(const UnitIds& ids) {
        by_id_.resize(ids.size());
        for (std::uint32_t index = 0; index < ids.size(); ++index) by_id_[index] = {ids[index], index};
        sort_by_key(by_id_, spare_);
        ordinals_.resize(ids.size());
        for (std::uint32_t ordinal = 0; ordinal < ids.size(); ++ordinal)
            ordinals_[by_id_[ordinal].value] = ordinal;
    }

    void fill(const UnitColumns& units, const CombatColumns& arms, const Settings& settings) {
        TACTICA_ASSERT(units.size() == ordinals_.size());
        fighters.resize(units.size());
        decisions.assign(units.size(), Decision{});
        for (std::uint32_t i = 0; i < units.size(); ++i) {
            const Condition living = arms.healths[i] > 0 ? Condition::alive : Condition::dead;
            fighters[ordinals_[i]] = {.position = units.positions.at(i),
                                      .radius = units.radii[i],
                                      .reach = units.radii[i] +
                                               (std::max)(arms.ranges[i], settings.contact_distance),
                                      .least_range = arms.least_ranges[i],
                                      .top_speed = units.speeds[i],
                                      .cooldown = arms.cooldowns[i],
                                      .cooldown_left = arms.cooldowns_left[i],
                                      .damage = arms.damages[i],
                                      .unclaimed_health = arms.healths[i] - arms.incoming_damages[i],
                                      .anchor = arms.has_leashes ? arms.anchors.at(i) : glm::vec2(0),
                                      .leash = arms.has_leashes ? arms.leashes[i] : 0,
                                      .index = i,
                                      .formation = arms.formations[i],
                                      .seen_by = arms.seen_by[i],
                                      .last_target = arms.targets[i],
                                      .team = static_cast<std::uint8_t>(arms.teams[i]),
                                      .selection = arms.selections[i],
                                      .behaviour = arms.behaviours[i],
                                      .condition = units.skipped[i] != 0 ? Condition::skipped : living,
                                      .is_leader = arms.leaders[i] != 0,
                                      .holds_fire = arms.holds_fire[i] != 0};
        }
    }

    /// Copies the decisions into the columns.
    [[nodiscard]] Report write(UnitColumns& units, CombatColumns& arms) const noexcept {
        Report report{.skipped = count_skipped(units.skipped.data(), units.size())};
        for (std::size_t i = 0; i < units.size(); ++i) {
            const Decision& decision = decisions[ordinals_[i]];
            arms.targets[i] = decision.target == nobody ? no_target : id_of(decision.target);
            arms.firing_at[i] = decision.victim == nobody ? nobody : by_id_[decision.victim].value;
            arms.keeps_formation[i] = decision.keeps_formation ? 1 : 0;
            if (!decision.keeps_formation) units.wanted_velocities.set(i, decision.velocity);
            report.fighting += decision.target != nobody ? 1 : 0;
            report.firing += decision.victim != nobody ? 1 : 0;
        }
        return report;
    }

    [[nodiscard]] std::uint64_t id_of(std::uint32_t ordinal) const noexcept { return by_id_[ordinal].key; }

    /// `nobody` if there is no such unit.
    [[nodiscard]] std::uint32_t ordinal_of_index(std::uint32_t index) const noexcept {
        return index < ordinals_.size() ? ordinals_[index] : nobody;
    }

private:
    StdVector<Keyed> by_id_; ///< By ordinal: the id and the index.
    StdVector<Keyed> spare_;
    StdVector<std::uint32_t> ordinals_; ///< By index.
};

} // namespace TACTICA_NAMESPACE::combat::detail
