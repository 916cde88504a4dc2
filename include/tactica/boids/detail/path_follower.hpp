#pragma once

// Following a path by pure pursuit (Coulter, 1992): the agent aims where the path leaves a circle around it.
// The circle's radius, the lead, is about the path tolerance, so that little of a corner is cut; it widens
// while the agent is off the path, so that it rejoins smoothly. Each corner has a speed at which the agent
// swings out by no more than the tolerance, and the agent brakes in time for every corner and for the end.
// Between corners it aims further ahead, so that it can be steered round an obstacle on the path.

#include <tactica/boids/detail/motion.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <span>

namespace TACTICA_NAMESPACE::boids::detail {

/// Where the leg between two offsets from the agent last lies within `lead` of it, or else its nearest point.
template <GlmVector Vec>
[[nodiscard]] Vec aim_on_leg(const Vec& from, const Vec& to, ScalarOf<Vec> lead) noexcept {
    if (detail::length(to) <= lead) return to;
    const Vec along = detail::direction_or(Vec(to - from), Vec(0));
    const auto abreast = -detail::dot(from, along);
    const auto aside_squared = detail::length_squared(Vec(from + along * abreast));
    const auto ahead = abreast + std::sqrt(detail::positive_part(lead * lead - aside_squared));
    return from + along * detail::clamped(ahead, ScalarOf<Vec>(0), detail::distance(from, to));
}

/// Leg `i` runs from point `i` to the next. On a loop the numbers run on past the last point.
template <GlmVector Vec>
class PathFollower {
public:
    using T = ScalarOf<Vec>;

    /// There must be at least two points.
    PathFollower(const Agent<Vec>& agent, std::span<const Vec> points, bool loops, T dt) noexcept
        : agent_(&agent), points_(points), loops_(loops), dt_(dt), speed_(detail::speed_of(agent)),
          tolerance_((std::max)(T(agent.path_tolerance) * T(tolerance_share),
                                T(agent.top_acceleration) * dt * dt)) {}

    /// The acceleration. It brings the two fields of the agent's PathProgress up to date.
    [[nodiscard]] Vec steer(std::size_t& point, float& held_up) const noexcept {
        const std::size_t last_leg = points_.size() - (loops_ ? 1 : 2);
        const std::size_t first = (std::min)(point, last_leg);
        const std::size_t furthest = loops_ ? first + last_leg : last_leg;
        if (!is_sound(first) || !is_sound(first + 1)) return Vec(0);

        T nearest = distance_to_leg(first);
        const bool has_leg_before = (first > 0 || loops_) && is_sound(first + points_.size() - 1);
        const T lead = lead_when_off_by(
            has_leg_before ? (std::min)(nearest, distance_to_leg(first + points_.size() - 1)) : nearest);
        std::size_t own_leg = first;
        std::size_t leg = first;
        while (leg < furthest && (detail::length(way_to(leg + 1)) <= lead || has_passed(leg))) {
            if (!is_sound(++leg + 1)) return Vec(0);
            const T distance = distance_to_leg(leg);
            if (distance <= nearest) own_leg = leg;
            nearest = (std::min)(nearest, distance);
        }
        if (has_lost_patience(held_up)) {
            while (leg < furthest && is_sound(leg + 2) && detail::length(way_to(leg + 1)) <= long_lead())
                own_leg = ++leg;
            held_up = 0;
        }
        const T straight_lead = (std::max)(lead, long_lead());
        const std::size_t straight_end = last_in_line(own_leg, furthest, straight_lead);
        const bool is_cornering = straight_end < leg;
        const Vec aim = is_cornering
                            ? detail::aim_on_leg(way_to(leg), way_to(leg + 1), lead)
                            : detail::aim_on_leg(way_to(own_leg), way_to(straight_end + 1), straight_lead);
        // Where the path doubles back, the aim leads away from a corner that the agent will never pass.
        while (own_leg < leg && detail::dot(aim, way_to(own_leg + 1)) <= 0) ++own_leg;
        point = own_leg % points_.size();
        const Vec direction = detail::direction_or(aim, Vec(0));
        const T speed = detail::speed_to_turn_onto(*agent_, detail::limited(aim, lead),
                                                   safe_speed(own_leg, furthest, lead));
        const bool is_held =
            detail::dot(detail::bounded(agent_->velocity), direction) < speed * T(held_speed_share);
        held_up = is_held && is_within(held_up, 0, longest_dt) ? held_up + static_cast<float>(dt_) : 0;
        if (is_cornering || is_leaving_corner(own_leg, lead)) return turn_then_speed_up(direction, speed);
        return detail::match(*agent_, Vec(direction * speed), dt_);
    }

private:
    [[nodiscard]] const Vec& at(std::size_t point) const noexcept { return points_[point % points_.size()]; }
    [[nodiscard]] bool is_sound(std::size_t point) const noexcept { return detail::is_finite(at(point)); }
    [[nodiscard]] Vec way_to(std::size_t point) const noexcept {
        return detail::way(agent_->position, at(point));
    }
    [[nodiscard]] Vec along(std::size_t leg) const noexcept { return detail::way(at(leg), at(leg + 1)); }

    [[nodiscard]] T distance_to_leg(std::size_t leg) const noexcept {
        return detail::length(detail::nearest_on_segment(Vec(0), way_to(leg), way_to(leg + 1)));
    }

    [[nodiscard]] T long_lead() const noexcept { return T(agent_->top_speed) * T(agent_->look_ahead); }

    /// Whether it has gone by the end of the leg, as it may when it aims further along a straight.
    [[nodiscard]] bool has_passed(std::size_t leg) const noexcept {
        const Vec end = way_to(leg + 1);
        return detail::dot(end, along(leg)) < 0 && is_sound(leg + 2) &&
               detail::dot(end, along(leg + 1)) < 0 && detail::dot(along(leg), along(leg + 1)) > 0 &&
               detail::length(end) <= long_lead();
    }

    /// Whether something has held it up for longer than it takes to turn and get going.
    [[nodiscard]] bool has_lost_patience(const float& held_up) const noexcept {
        const T turning = agent_->turn_rate > 0 ? std::numbers::pi_v<T> / T(agent_->turn_rate) : T(0);
        const T patience = T(path_patience) + turning + T(agent_->top_speed) / T(agent_->top_acceleration);
        return detail::is_finite(held_up) && T(held_up) > patience;
    }

    [[nodiscard]] bool is_leaving_corner(std::size_t leg, T lead) const noexcept {
        const std::size_t before = leg + points_.size() - 1;
        const T turn_length =
            lead * T(corner_leads) + speed_ * speed_ / detail::turning_acceleration(*agent_, speed_);
        if ((leg == 0 && !loops_) || !is_sound(before) || detail::length(way_to(leg)) > turn_length)
            return false;
        return detail::distance(detail::direction_or(along(before), Vec(0)),
                                detail::direction_or(along(leg), Vec(0))) > T(least_sine);
    }

    /// The last leg from `leg` on that starts within `lead` and keeps to its line.
    [[nodiscard]] std::size_t last_in_line(std::size_t leg, std::size_t furthest, T lead) const noexcept {
        const Vec from = way_to(leg);
        const Vec direction = detail::direction_or(along(leg), Vec(0));
        for (; leg < furthest && is_sound(leg + 2) && detail::length(way_to(leg + 1)) < lead; ++leg) {
            const T aside = detail::length(detail::part_across(Vec(way_to(leg + 2) - from), direction));
            if (aside > tolerance_ / 2 || detail::dot(along(leg + 1), direction) < 0) break;
        }
        return leg;
    }

    [[nodiscard]] T lead_when_off_by(T distance) const noexcept {
        const T least = agent_->least_speed;
        const T tightest_turn = least * least / detail::turning_acceleration(*agent_, least);
        const T on_path = (std::max)({tolerance_ * T(lead_tolerances), speed_ * dt_, tightest_turn});
        // Long enough to pass a point that an obstacle keeps it from, and to rejoin without swinging across.
        const T to_pass = (std::min)(distance * T(lead_per_offset), long_lead());
        const T to_rejoin = speed_ * std::sqrt(distance / detail::turning_acceleration(*agent_, speed_));
        return (std::min)(on_path + (std::max)(to_pass, to_rejoin), vast<T>);
    }

    /// The speed for a corner where the unit direction changes by `bend`, beside a leg only `room` long.
    [[nodiscard]] T corner_speed(T bend, T room) const noexcept {
        const T top_speed = agent_->top_speed;
        if (bend < T(least_sine)) return top_speed;
        // Short legs are a curve, whose bends add up.
        const T radius = (std::max)(room, tolerance_) / bend;
        const T swing_radius = tolerance_ / (bend * bend);
        const T tightest = (std::min)(radius, swing_radius * 2) * T(turning_share);
        const T speed = (std::min)(top_speed, std::sqrt(tightest * T(agent_->top_acceleration)));
        return agent_->turn_rate > 0 ? (std::min)(speed, tightest * T(agent_->turn_rate)) : speed;
    }

    /// The greatest speed from which it can slow for each corner after `leg`, and stop at the end.
    [[nodiscard]] T safe_speed(std::size_t leg, std::size_t furthest, T lead) const noexcept {
        const T braking = T(agent_->top_acceleration) * T(path_braking_share);
        T speed = agent_->top_speed;
        T distance = detail::length(way_to(leg + 1));
        // Cutting corners shortens the way, though never to less than the straight line.
        const auto room_before = [&](std::size_t point) {
            return (std::max)(distance - lead,
                              point > furthest && !loops_ ? detail::length(way_to(point)) : T(0));
        };
        Vec before = along(leg);
        for (; leg < furthest && is_sound(leg + 2); ++leg) {
            if (distance - lead > speed * (speed / (2 * braking) + dt_)) return speed;
            const Vec after = along(leg + 1);
            const T length = detail::length(after);
            if (length == 0) continue;
            const Vec direction = detail::direction_or(after, Vec(0));
            const T bend = detail::distance(detail::direction_or(before, direction), direction);
            const T corner = corner_speed(bend, (std::min)(length, detail::length(before)));
            const T room = room_before(leg + 1) + corner * corner / (2 * braking);
            speed = (std::min)(
                speed, (std::max)(corner, detail::braking_speed((std::min)(room, vast<T>), braking, dt_)));
            distance += length;
            before = after;
        }
        if (loops_) return speed;
        return (std::min)(speed,
                          detail::braking_speed((std::min)(room_before(leg + 1), vast<T>), braking, dt_));
    }

    /// Speeding up gets only the acceleration that turning leaves, or the agent would run wide out of
    /// corners.
    [[nodiscard]] Vec turn_then_speed_up(const Vec& direction, T speed) const noexcept {
        const T top = agent_->top_acceleration;
        const Vec velocity = detail::bounded(agent_->velocity);
        const T onward = detail::dot(velocity, direction);
        if (onward <= 0 || onward >= speed || speed < T(agent_->least_speed))
            return detail::match(*agent_, Vec(direction * speed), dt_);
        const Vec turning = detail::limited(Vec(detail::part_across(velocity, direction) / -dt_), top);
        const T spare = std::sqrt(detail::positive_part(top * top - detail::length_squared(turning)));
        return detail::limited(Vec(turning + direction * (std::min)(spare, (speed - onward) / dt_)), top);
    }

    const Agent<Vec>* agent_;
    std::span<const Vec> points_;
    bool loops_;
    T dt_;
    T speed_;
    /// What it plans with; no finer than one step can steer.
    T tolerance_;
};

} // namespace TACTICA_NAMESPACE::boids::detail
