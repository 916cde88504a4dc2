#pragma once

// What follows from a kind's settings.

#include <tactica/avoidance/detail/bodies.hpp>
#include <tactica/combat/detail/tuning.hpp>
#include <tactica/core/vector.hpp>
#include <tactica/rts/detail/tuning.hpp>
#include <tactica/rts/settings.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

[[nodiscard]] inline bool is_building(const KindSettings& kind) noexcept {
    return kind.half_extent != glm::vec2(0);
}

/// Of the disc round its body.
[[nodiscard]] inline float outer_radius(const KindSettings& kind) noexcept {
    return is_building(kind) ? kind.radius + detail::length(kind.half_extent) : kind.radius;
}

[[nodiscard]] inline bool is_armed(const KindSettings& kind) noexcept {
    return kind.damage > 0;
}

[[nodiscard]] inline bool is_melee(const KindSettings& kind) noexcept {
    return is_armed(kind) && kind.speed > 0 && kind.range <= combat::detail::melee_range_radii * kind.radius;
}

/// Whether avoidance must know its limits. A turn rate alone changes no velocity.
[[nodiscard]] inline bool is_driven(const KindSettings& kind) noexcept {
    return kind.speed > 0 && (kind.acceleration > 0 || kind.moves_along_facing);
}

[[nodiscard]] inline bool has_limits(const KindSettings& kind) noexcept {
    return is_driven(kind) || kind.turn_rate > 0;
}

/// What scheduling needs of a kind, with lengths in metres. A pack has the largest of its units'.
struct Reaches {
    float body = 0;
    /// From its edge: how far off it notices an enemy. Below 0 if it never fights.
    float sight = -1;
    /// From its edge: how near a friend matters to its fight.
    float friends = 0;
    /// From its centre: how far avoidance has it look.
    float avoidance = 0;
    bool has_building = false;
    bool has_limits = false;

    [[nodiscard]] static Reaches of(const KindSettings& kind, const Settings& settings) noexcept {
        const float least = avoidance::detail::Bodies::least_reach(kind.radius, kind.speed * settings.sprint,
                                                                   kind.acceleration);
        const float notice = greater(settings.combat.engage_distance, settings.combat.contact_distance);
        const float sight = greater(greater(kind.range, notice), closing_radii * kind.radius);
        return {outer_radius(kind),
                is_armed(kind) ? sight : -1,
                is_melee(kind) ? melee_friend_radii * kind.radius : 0,
                greater(least, settings.avoidance.range),
                is_building(kind),
                detail::has_limits(kind)};
    }

    void include(const Reaches& other) noexcept {
        *this = {greater(body, other.body),          greater(sight, other.sight),
                 greater(friends, other.friends),    greater(avoidance, other.avoidance),
                 has_building || other.has_building, has_limits || other.has_limits};
    }
};

} // namespace TACTICA_NAMESPACE::rts::detail
