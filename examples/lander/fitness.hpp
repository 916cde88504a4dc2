#pragma once

// A flight's fitness is s^e: the base s rewards getting near, and the exponent e touching down well.

#include "examples/lander/flight.hpp"

#include <algorithm>
#include <numbers>

namespace lander {

inline double base_of(const Leg& leg) {
    const auto closed = [&](float distance) { return std::max(1 - distance / leg.start_distance, 0.0f); };
    const auto lost = [&](float distance) {
        return std::clamp(distance / leg.start_distance - 1, 0.0f, 1.0f);
    };
    return 1.5f * (closed(leg.distance) + closed(leg.least_distance)) -
           (leg.fuel_used / full_tank + lost(leg.distance) + lost(leg.greatest_distance));
}

inline double exponent_of(const Leg& leg) {
    if (!leg.touchdown) return 0;
    const float upright = 0.5f + 0.5f * leg.touchdown->uprightness;
    const float slow = std::min(leg.touchdown->speed / 10, 1.0f);
    const float fast = std::min(leg.touchdown->speed / safe_speed, 1.0f);
    return 2 * upright + (1 - slow) + (leg.has_landed() ? 1 - fast : 0);
}

/// The logarithm of s^e. Below s = 1 that power would punish a good landing, and below 0 be no number, so
/// there it goes on as exp((s - 1) / e), which meets it at 1, stays positive, and rises with both.
inline double log_power(double s, double e) {
    return s >= 1 ? e * math::log(s) : (s - 1) / e;
}

inline double log_fitness(const Flight& flight) {
    double s = 1;
    double e = 1;
    double weight = 1;
    for (const Leg& leg : flight.legs) {
        s += base_of(leg);
        e += exponent_of(leg) * weight;
        weight /= 2;
    }
    const bool is_halved = flight.rocket.is_destroyed || flight.rocket.is_dry();
    return log_power(s, e) - (is_halved ? std::numbers::ln2 : 0);
}

} // namespace lander
