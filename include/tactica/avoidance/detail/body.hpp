#pragma once

// What the solver knows of one unit. Lanes load these structs four floats at a time.

#include <tactica/avoidance/detail/tuning.hpp>
#include <tactica/avoidance/units.hpp>
#include <tactica/core/detail/simd/scalar.hpp>
#include <tactica/core/vector.hpp>

#include <cstdint>

namespace TACTICA_NAMESPACE::avoidance::detail {

/// What a unit's neighbours read of it, in half a cache line.
struct Body {
    float x = 0;
    float y = 0;
    float velocity_x = 0;
    float velocity_y = 0;
    float wanted_x = 0;
    float wanted_y = 0;
    float radius = 0;
    /// Scales the wanted velocity to a heading: of length 1 for a unit on its way, shorter for one that
    /// idles. It is 0 for one that rests at its goal.
    float per_pace = 0;

    [[nodiscard]] glm::vec2 position() const noexcept { return {x, y}; }
    [[nodiscard]] glm::vec2 velocity() const noexcept { return {velocity_x, velocity_y}; }
    [[nodiscard]] glm::vec2 wanted() const noexcept { return {wanted_x, wanted_y}; }

    void set_velocity(glm::vec2 velocity) noexcept {
        velocity_x = velocity.x;
        velocity_y = velocity.y;
    }

    /// Sets the wanted velocity, cut to the top speed.
    TACTICA_DETAIL_INLINE void want(glm::vec2 wanted, float top_speed) noexcept {
        float speed = detail::square_root(detail::length_squared(wanted));
        if (speed > top_speed) {
            wanted = detail::limited(wanted, top_speed);
            speed = top_speed;
        }
        wanted_x = wanted.x;
        wanted_y = wanted.y;
        per_pace = 1 / greater(speed, walking_speed_share * top_speed + negligible);
    }
};

struct Filter {
    std::uint32_t layers = 0;
    std::uint32_t mask = 0;

    [[nodiscard]] bool avoids(const Filter& other) const noexcept { return (mask & other.layers) != 0; }
};

/// A unit's rank and team, which decide who gives way. Each is split into halves that a float holds exactly,
/// so that lanes can compare them.
struct Standing {
    static constexpr float half = 0x1p16f;
    /// The upper halves of two ranks that lie above every priority.
    static constexpr float holding_rank = half;
    static constexpr float immovable_rank = half + 1;

    float rank_high = 0;
    float rank_low = 0;
    float team_high = 0;
    float team_low = 0;

    [[nodiscard]] static Standing of(std::int32_t priority, bool holds_ground, std::uint32_t team) noexcept {
        const std::uint32_t rank = static_cast<std::uint32_t>(priority) ^ 0x8000'0000;
        Standing made{to_float(rank >> 16), to_float(rank & 0xffff), to_float(team >> 16),
                      to_float(team & 0xffff)};
        if (holds_ground || priority == immovable) {
            made.rank_high = priority == immovable ? immovable_rank : holding_rank;
            made.rank_low = 0;
        }
        return made;
    }

    [[nodiscard]] bool is_same_team(const Standing& other) const noexcept {
        return team_high == other.team_high && team_low == other.team_low;
    }
};

/// How quickly a unit can change its velocity and its facing.
struct Agility {
    float acceleration = no_limit;
    /// From its present speed, in seconds. 0 with no limit.
    float stopping_time = 0;
    float turn_rate = no_limit;
    /// 1 or 0.
    float moves_along_facing = 0;

    [[nodiscard]] bool is_limited() const noexcept {
        return acceleration < no_limit || moves_along_facing > 0;
    }
};

} // namespace TACTICA_NAMESPACE::avoidance::detail
