#pragma once

// A flight's fitness is s^e: the base s rewards getting near, and the exponent e touching down well.
// Among asteroids a pilot is scored by its safety instead.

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

template <class Vec>
double log_fitness(const Flight<Vec>& flight) {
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

/// In landings: what a hit costs, and a close call that all but hits.
inline constexpr double hit_cost = 1.5;
inline constexpr double close_call_cost = 0.75;
/// Small, so that only between equally safe pilots the quicker wins.
inline constexpr double cost_per_second = 0.0005;

/// How near a leg came to disaster, in landings. Real failures are too rare to tell good pilots apart.
inline double risk_of(const Leg& leg) {
    const double closeness = 1 - leg.clearance / close_call;
    const double risk = leg.clearance <= 0 ? hit_cost : close_call_cost * closeness * closeness;
    if (!leg.has_landed()) return risk;
    // Squared shares of the safe speed and of the safe tilt. Squared again, a gentle landing costs nothing.
    const double speed = leg.touchdown->speed / safe_speed;
    const double tilt = (1 - leg.touchdown->uprightness) / (1 - safe_uprightness);
    const double harshness = std::max(speed * speed, tilt);
    return risk + harshness * harshness;
}

/// A point for each landing and one for finishing, less the risks taken. The leg that failed earns up to
/// three quarters of a point, by the terms of s^e.
template <class Vec>
double safety_score(const Flight<Vec>& flight) {
    const Leg& last = flight.legs.back();
    double score = static_cast<double>(flight.landings) +
                   (flight.is_complete() ? 1 : (base_of(last) + exponent_of(last)) / 8);
    for (const Leg& leg : flight.legs) score -= risk_of(leg);
    return score - cost_per_second * flight.steps / steps_per_second;
}

} // namespace lander
