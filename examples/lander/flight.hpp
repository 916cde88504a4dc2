#pragma once

// One rocket's attempt at a world, and the record that fitness is worked out from.

#include "examples/lander/rocket.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace lander {

/// Metres. An asteroid that passes nearer than this is a close call.
inline constexpr float close_call = 3;

/// The way to one planet. Distances are to its centre.
struct Leg {
    float start_distance = 1;
    float distance = start_distance;
    float least_distance = start_distance;
    float greatest_distance = start_distance;
    float fuel_used = 0;
    /// On the target, safe or not.
    std::optional<Touch> touchdown{};
    /// The narrowest gap to an asteroid, up to `close_call`; 0 or less is a hit.
    float clearance = close_call;

    [[nodiscard]] bool has_landed() const { return touchdown && touchdown->is_safe(); }
};

enum class Rules : std::uint8_t {
    real,
    /// For training. Steps are taken `practice_stride` at once, which is quicker. An asteroid's hit is only
    /// recorded, so the rest of the flight still tells pilots apart.
    practice,
};

inline constexpr int practice_stride = 5;

template <class Vec>
class Flight {
public:
    Rocket<Vec> rocket{};
    /// Those attempted so far; the last is the one under way.
    std::vector<Leg> legs{};
    std::size_t landings = 0;
    int steps = 0;

    explicit Flight(const World<Vec>& world, Rules rules = Rules::real) : rules_(rules) { begin_leg(world); }

    [[nodiscard]] std::size_t target() const { return legs.size() - 1; }
    [[nodiscard]] bool is_complete() const { return landings == planet_count; }
    [[nodiscard]] bool is_hit() const { return legs.back().clearance <= 0; }

    [[nodiscard]] bool is_over() const {
        const bool is_stranded = rocket.is_dry() && rocket.ground;
        return is_complete() || rocket.is_destroyed || is_stranded ||
               steps >= steps_per_leg * static_cast<int>(landings + 1);
    }

    void step(const World<Vec>& world, const Throttles<Vec>& throttles) {
        const float fuel_before = rocket.fuel;
        const Vec position_before = rocket.body.position;
        const std::optional<Touch> touch =
            rocket.step(world.field, throttles, static_cast<float>(stride()) * dt);
        steps += stride();

        Leg& leg = legs.back();
        leg.fuel_used += fuel_before - rocket.fuel;
        leg.distance = distance_to(world, target());
        leg.least_distance = std::min(leg.least_distance, leg.distance);
        leg.greatest_distance = std::max(leg.greatest_distance, leg.distance);
        if (world.asteroids.size() > 0 && steps > clear_until_) pass(world.asteroids, position_before);
        if (is_hit() && rules_ == Rules::real) {
            rocket.is_destroyed = true;
        } else if (touch && touch->planet == target()) {
            leg.touchdown = touch;
            if (leg.has_landed() && ++landings < planet_count) begin_leg(world);
        }
    }

private:
    [[nodiscard]] int stride() const { return rules_ == Rules::practice ? practice_stride : 1; }

    [[nodiscard]] float distance_to(const World<Vec>& world, std::size_t planet) const {
        return length(world.planets()[planet].centre - rocket.body.position);
    }

    void begin_leg(const World<Vec>& world) { legs.push_back({distance_to(world, legs.size())}); }

    /// Measures the gap to each asteroid over the whole of the last step, so that none is jumped. Then works
    /// out for how many steps none can come close.
    void pass(const Asteroids<Vec>& asteroids, Vec position_before) {
        const auto before = asteroids.at(steps - stride());
        const auto after = asteroids.at(steps);
        const float closing = (asteroids.top_speed() + speed_limit()) * dt;
        float gap = 1000;
        for (std::size_t i = 0; i < asteroids.size(); ++i) {
            const Vec to = after[i] - rocket.body.position;
            const float contact = asteroids.radius(i) + rocket_radius;
            const float reach = gap + contact + closing * static_cast<float>(stride());
            if (dot(to, to) > reach * reach) continue;
            const Vec from = before[i] - position_before;
            gap = std::min(gap, length(from + (to - from) * nearest_share(from, to)) - contact);
        }
        legs.back().clearance = std::min(legs.back().clearance, gap);
        clear_until_ = steps + static_cast<int>((gap - close_call) / closing);
    }

    /// Above this, drag outweighs the main thruster and all the planets together.
    [[nodiscard]] float speed_limit() const {
        return std::max(length(rocket.body.velocity),
                        std::sqrt((full_thrust + planet_count * surface_gravity) / drag));
    }

    Rules rules_;
    int clear_until_ = 0;
};

} // namespace lander
