#pragma once

// Getting a single agent past spheres that stand too close together to pass between. Each alone would turn
// the agent toward its neighbour, and so hold it in the notch between them. Instead the line of its course
// is swung to each side, from tangent to tangent along the row, until it is clear. The agent takes the side
// that needs the least swing, and is driven along it, since its goal soon pulls it back.

#include <tactica/boids/detail/motion.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

namespace TACTICA_NAMESPACE::boids::detail {

template <GlmVector Vec>
[[nodiscard]] bool is_solid(const Sphere<Vec>& sphere) noexcept {
    return detail::is_usable(sphere) && sphere.radius >= 0;
}

template <GlmVector Vec>
class SphereRow {
public:
    using T = ScalarOf<Vec>;

    /// The row of `first`, which is one of the spheres.
    SphereRow(const Agent<Vec>& agent, std::span<const Sphere<Vec>> spheres,
              const Sphere<Vec>& first) noexcept
        : agent_(&agent), spheres_(spheres), first_(&first),
          velocity_(detail::way(first.velocity, agent.velocity)),
          heading_(detail::direction_or(velocity_, detail::facing_of(agent))) {}

    /// `swerve`, changed to lead along the row. Both are shares of the top acceleration.
    [[nodiscard]] Vec lead_past(const Vec& swerve) const noexcept {
        if (std::none_of(spheres_.begin(), spheres_.end(),
                         [&](const Sphere<Vec>& other) { return are_joined(*first_, other); }))
            return swerve;
        Flat swing(-1, 0);
        Vec side(0);
        detail::for_each_side(heading_, [&](const Vec& candidate) {
            if (const std::optional<Flat> clear = swing_clear(candidate, swing.x)) {
                swing = *clear;
                side = candidate;
            }
        });
        if (side == Vec(0)) return swerve;

        const T pace = T(agent_->top_speed) * T(row_pace);
        const T speed = detail::length(velocity_);
        const Vec wanted = (heading_ * swing.x + side * swing.y) * (std::max)(speed, pace);
        const T per_speed = 1 / (T(agent_->top_acceleration) * T(agent_->response_time));
        const Vec drive = detail::limited(Vec((wanted - velocity_) * per_speed), T(1));
        // It fades at rest, so that an agent can stay on a goal beside the row.
        const T strength = (std::min)(
            {T(1), detail::length(swerve) * T(row_gain), speed / (pace * T(row_rest_share) + negligible<T>)});
        const T against = swing.y > 0 ? detail::positive_part(-detail::dot(swerve, side)) : T(0);
        return detail::limited(Vec(swerve + (side * against + drive) * strength), T(1));
    }

private:
    /// In the plane of a swing: x is ahead, and y to the side.
    using Flat = glm::vec<2, T>;

    [[nodiscard]] bool are_joined(const Sphere<Vec>& sphere, const Sphere<Vec>& other) const noexcept {
        return &other != &sphere && detail::is_solid(other) &&
               detail::length(detail::way(sphere.centre, other.centre)) - sphere.radius - other.radius <
                   T(agent_->clearance);
    }

    /// The direction that passes the sphere with clearance on `side`, if `line` does not pass it.
    [[nodiscard]] std::optional<Flat> tangent(const Sphere<Vec>& sphere, const Vec& side,
                                              const Flat& line) const noexcept {
        const Vec offset = detail::way(agent_->position, sphere.centre);
        const Flat centre(detail::dot(offset, heading_), detail::dot(offset, side));
        const T berth = (std::min)(sphere.radius, vast<T>)+T(agent_->clearance);
        const T squared = detail::length_squared(centre);
        // The plane cuts a disc from the sphere. From inside it, the tangent is square to the centre.
        const T disc = (std::min)(berth * berth - detail::length_squared(offset) + squared, squared);
        const T miss = detail::cross(line, centre);
        if (detail::dot(line, centre) <= 0 || miss * miss >= disc) return std::nullopt;
        const T sine_squared = disc / squared;
        const Flat turned = detail::rotated(detail::direction_or(centre, line),
                                            Flat(std::sqrt(1 - sine_squared), std::sqrt(sine_squared)));
        if (detail::cross(line, turned) < T(least_sine)) return std::nullopt;
        return turned;
    }

    /// The first clear direction toward `side`, unless its cosine would be `least_cosine` or below.
    [[nodiscard]] std::optional<Flat> swing_clear(const Vec& side, T least_cosine) const noexcept {
        Flat line = tangent(*first_, side, Flat(1, 0)).value_or(Flat(1, 0));
        const Sphere<Vec>* last = first_;
        for (int link = 0; link < longest_row && line.x > least_cosine && line.y >= 0; ++link) {
            const Sphere<Vec>* const before = last;
            for (const Sphere<Vec>& other : spheres_) {
                if (!are_joined(*before, other)) continue;
                if (const std::optional<Flat> turned = tangent(other, side, line)) {
                    line = *turned;
                    last = &other;
                }
            }
            if (last == before) break;
        }
        if (line.x > least_cosine && line.y >= 0) return line;
        return std::nullopt;
    }

    const Agent<Vec>* agent_;
    std::span<const Sphere<Vec>> spheres_;
    const Sphere<Vec>* first_;
    /// Relative to the row.
    Vec velocity_;
    Vec heading_;
};

} // namespace TACTICA_NAMESPACE::boids::detail
