#pragma once

// Whom a unit that has a target fires at.

#include <tactica/combat/detail/front.hpp>

#include <array>
#include <cstdint>

namespace TACTICA_NAMESPACE::combat::detail {

class Firing {
public:
    Firing(const Front& front, const Surroundings& around, const Decision& decision) noexcept
        : front_(front), around_(around), unit_(front.fighter(decision.ordinal)), decision_(decision) {}

    /// Whom it fires at now, or `nobody`.
    [[nodiscard]] std::uint32_t victim(std::uint32_t target) const {
        if (target == nobody || unit_.holds_fire || unit_.cooldown_left > 0) return nobody;
        const std::uint32_t aimed_at = aim(target);
        const bool is_doomed =
            aimed_at == target && focuses() && front_.fighter(target).unclaimed_health <= 0;
        return is_doomed ? nobody : aimed_at;
    }

    /// Whom it would fire at if it were ready, or `nobody`.
    [[nodiscard]] std::uint32_t aim(std::uint32_t target) const {
        if (is_in_range(unit_, front_.fighter(target))) return target;
        if (focuses() || !front_.settings.opportunity_fire) return nobody;
        if (decision_.is_forced) return enemy_in_the_way(target);
        return in_range_nearest(front_.fighter(target).position, [](const Fighter&) { return true; });
    }

    /// Whether an enemy other than its target gives it cause to stand, as `advance_and_hold` does.
    [[nodiscard]] bool has_opportunity() const {
        if (decision_.is_forced || focuses() || !front_.settings.opportunity_fire) return false;
        return front_.any_in_range(around_, unit_, [&](std::uint32_t ordinal) {
            return front_.can_target(unit_, front_.fighter(ordinal));
        });
    }

    /// For a unit that cannot get at its target: the nearest enemy in range that can hurt it, or else the
    /// nearest in range, or `nobody`.
    [[nodiscard]] std::uint32_t defence() const {
        if (!front_.settings.opportunity_fire) return nobody;
        const std::uint32_t threat = in_range_nearest(
            unit_.position, [&](const Fighter& enemy) { return front_.is_threat(enemy, unit_); });
        return threat != nobody ? threat
                                : in_range_nearest(unit_.position, [](const Fighter&) { return true; });
    }

    /// If the enemies just left and right of the line to its target leave it no room between them, the nearer
    /// of the two; otherwise `nobody`.
    [[nodiscard]] std::uint32_t barring_enemy(std::uint32_t target) const {
        if (!front_.settings.opportunity_fire) return nobody;
        const Bearing way = bearing_of(unit_, front_.fighter(target), decision_.ordinal, target);
        std::array<Nearest, 2> sides;
        const auto consider = [&](std::uint32_t ordinal) {
            const glm::vec2 offset = front_.fighter(ordinal).position - unit_.position;
            const float along = detail::dot(way.toward, offset);
            const float aside = detail::cross(way.toward, offset);
            Nearest& best = sides[aside < 0 ? 0 : 1];
            const bool is_between =
                along > 0 && along < way.distance && front_.fighter(ordinal).footprint == nullptr;
            if (is_between && best.loses_to(square(aside), ordinal)) best = {square(aside), ordinal};
            return false;
        };
        front_.any_within(around_, unit_.position, (1 + barring_radii) * unit_.radius, Extent::body,
                          consider);
        if (sides[0].ordinal == nobody || sides[1].ordinal == nobody) return nobody;
        const Fighter& right = front_.fighter(sides[0].ordinal);
        const Fighter& left = front_.fighter(sides[1].ordinal);
        if (squared_distance_between(left, right) >= square(left.radius + right.radius + 2 * unit_.radius))
            return nobody;
        const bool is_left = squared_distance_between(unit_, left) < squared_distance_between(unit_, right);
        return front_.can_target(unit_, is_left ? left : right) ? sides[is_left ? 1 : 0].ordinal : nobody;
    }

private:
    [[nodiscard]] bool focuses() const noexcept {
        return unit_.selection == TargetSelection::focus && !decision_.is_forced;
    }

    template <class Counts>
    [[nodiscard]] std::uint32_t in_range_nearest(glm::vec2 point, const Counts& counts) const {
        const auto accepts = [&](std::uint32_t ordinal) {
            const Fighter& enemy = front_.fighter(ordinal);
            return is_in_range(unit_, enemy) && front_.can_target(unit_, enemy) && counts(enemy);
        };
        Nearest best;
        for (const std::uint32_t root : around_.trees())
            front_.forest().find_nearest_within(root, {unit_.position, unit_.reach}, point, accepts, best);
        return best.ordinal;
    }

    /// One that touches the unit on the side of its target.
    [[nodiscard]] std::uint32_t enemy_in_the_way(std::uint32_t target) const {
        const glm::vec2 toward = bearing_of(unit_, front_.fighter(target), decision_.ordinal, target).toward;
        return in_range_nearest(unit_.position, [&](const Fighter& enemy) {
            const Bearing bearing = bearing_of(unit_, enemy);
            return bearing.distance <= unit_.radius + enemy.radius + front_.settings.contact_distance &&
                   detail::dot(bearing.toward, toward) > in_the_way_cosine;
        });
    }

    const Front& front_;
    const Surroundings& around_;
    const Fighter& unit_;
    const Decision& decision_;
};

/// Makes a unit that cannot get at its target turn on an enemy in range. Returns whether there is one.
inline bool defend(const Front& front, const Surroundings& around, Decision& decision) {
    const std::uint32_t enemy = Firing(front, around, decision).defence();
    if (enemy != nobody) decision.turn_on(enemy);
    return enemy != nobody;
}

/// For a unit whose forced target is out of range: turns it on another enemy if it cannot move, or if enemies
/// bar its way.
inline void defend_if_hindered(const Front& front, const Surroundings& around, Decision& decision) {
    const Fighter& unit = front.fighter(decision.ordinal);
    if (unit.top_speed == 0) return static_cast<void>(defend(front, around, decision));
    const std::uint32_t enemy = Firing(front, around, decision).barring_enemy(decision.target);
    if (enemy == nobody || enemy == decision.target) return;
    if (unit.behaviour != Behaviour::hold || is_in_range(unit, front.fighter(enemy))) decision.turn_on(enemy);
}

/// Whether the unit must move before it can fire, and is one that would.
[[nodiscard]] inline bool must_close_in(const Front& front, const Surroundings& around,
                                        const Decision& decision, std::uint32_t target) {
    const Fighter& unit = front.fighter(decision.ordinal);
    if (target == nobody || unit.holds_fire || unit.top_speed == 0) return false;
    if (is_in_range(unit, front.fighter(target)) || unit.behaviour == Behaviour::custom) return false;
    if (unit.behaviour == Behaviour::hold) return decision.is_forced;
    return unit.behaviour != Behaviour::advance_and_hold ||
           !Firing(front, around, decision).has_opportunity();
}

} // namespace TACTICA_NAMESPACE::combat::detail
