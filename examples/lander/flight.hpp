#pragma once

// One rocket's attempt at a world, and the record that fitness is worked out from.

#include "examples/lander/rocket.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

namespace lander {

/// The way to one planet. Distances are to its centre.
struct Leg {
    float start_distance = 1;
    float distance = start_distance;
    float least_distance = start_distance;
    float greatest_distance = start_distance;
    float fuel_used = 0;
    /// On the target, safe or not.
    std::optional<Touch> touchdown{};

    [[nodiscard]] bool has_landed() const { return touchdown && touchdown->is_safe(); }
};

inline constexpr int steps_per_leg = 120 * steps_per_second;

struct Flight {
    Rocket rocket{};
    /// Those attempted so far; the last is the one under way.
    std::vector<Leg> legs{};
    std::size_t landings = 0;
    int steps = 0;

    explicit Flight(const World& world) { begin_leg(world); }

    [[nodiscard]] std::size_t target() const { return legs.size() - 1; }
    [[nodiscard]] bool is_complete() const { return landings == planet_count; }

    [[nodiscard]] bool is_over() const {
        const bool is_stranded = rocket.is_dry() && rocket.ground;
        return is_complete() || rocket.is_destroyed || is_stranded ||
               steps >= steps_per_leg * static_cast<int>(landings + 1);
    }

    void step(const World& world, const Throttles& throttles) {
        const float fuel_before = rocket.fuel;
        const std::optional<Touch> touch = rocket.step(world, throttles);
        ++steps;

        Leg& leg = legs.back();
        leg.fuel_used += fuel_before - rocket.fuel;
        leg.distance = distance_to(world, target());
        leg.least_distance = std::min(leg.least_distance, leg.distance);
        leg.greatest_distance = std::max(leg.greatest_distance, leg.distance);
        if (!touch || touch->planet != target()) return;
        leg.touchdown = touch;
        if (leg.has_landed() && ++landings < planet_count) begin_leg(world);
    }

private:
    [[nodiscard]] float distance_to(const World& world, std::size_t planet) const {
        return length(world.settings().planets[planet].centre - rocket.body.position);
    }

    void begin_leg(const World& world) { legs.push_back({distance_to(world, legs.size())}); }
};

} // namespace lander
