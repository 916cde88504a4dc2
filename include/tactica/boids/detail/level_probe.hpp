#pragma once

// Feeling for a level through the engine's callables, for flocks and single agents alike.
//
// A boid looks along its course as far as it needs to turn away. If it finds a surface, it looks again the
// way that the surface would turn it, and so finds the other walls of a corner. It is pushed along the sum of
// their normals, which leads out of the corner, where each wall alone would turn it further in. A second push
// keeps it clear of what is beside it: from short slanting rays, or from the slope of the distance.
// Where steering fails, as in a gap narrower than a boid's turn, a flock's step checks the move itself.
// With a distance, looking is sphere tracing (Hart, 1996): stepping on by the distance passes no surface.

#include <tactica/boids/detail/vectors.hpp>
#include <tactica/core/detail/validation.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>

namespace TACTICA_NAMESPACE::boids::detail {

template <GlmVector Vec>
[[nodiscard]] bool is_given(const Level<Vec>& level) noexcept {
    return level.raycast || level.distance;
}

template <GlmVector Vec>
[[nodiscard]] Result<> validate(const Level<Vec>& level) noexcept {
    return Validation()
        .within("level.most_calls", level.most_calls, level.distance ? fewest_distance_calls : 1, 1000)
        .result();
}

/// One boid's questions to the level in one step.
template <GlmVector Vec>
class LevelProbe {
public:
    using T = ScalarOf<Vec>;
    static constexpr int axes = dimensions<Vec>;

    /// The velocity must be bounded. `heading` is its direction, or any unit vector at rest.
    LevelProbe(const Level<Vec>& level, const Vec& position, const Vec& velocity, const Vec& heading,
               T clearance, T look_ahead, T top_acceleration) noexcept
        : level_(&level), position_(position), heading_(heading), clearance_(clearance),
          // A turn takes twice the room of a stop.
          feeler_(V::broadcast(velocity), clearance, look_ahead, top_acceleration / 2),
          range_((std::min)(feeler_.reach(detail::length(velocity)) + clearance, vast<T>)) {}

    /// Keeps back the calls that `deflection` may need, when a later probe will ask for that.
    void save_calls_for_deflection() noexcept {
        saved_calls_ = (level_->raycast ? 1 : 0) + (level_->distance ? 2 + axes : 0);
    }

    /// If going `length` along the heading would meet a surface, a direction that glances off it.
    [[nodiscard]] std::optional<Vec> deflection(T length) {
        const std::optional<Vec> normal = surface_within(length);
        if (!normal) return std::nullopt;
        return detail::direction_or(Vec(detail::side_toward(*normal, heading_) + *normal * T(glancing_slope)),
                                    *normal);
    }

    /// In shares of the top acceleration.
    [[nodiscard]] Vec push() {
        Vec sum(0);
        if (level_->raycast) {
            sum += push_from_ahead([&](const Vec& direction) { return cast(direction, range_); });
            sum += push_from_whiskers();
        }
        if (level_->distance) sum += push_from_distance();
        return sum;
    }

    [[nodiscard]] std::size_t calls() const noexcept { return static_cast<std::size_t>(calls_); }
    /// The answers that held a NaN or an infinity.
    [[nodiscard]] std::size_t bad_answers() const noexcept { return bad_answers_; }

private:
    using V = LaneVector<T, axes>;

    struct Surface {
        Vec normal;
        /// The boid's height above its plane.
        T height;
        /// How far along the line of sight it was found.
        T distance;
    };

    [[nodiscard]] bool can_call(int times) const noexcept {
        return calls_ + times + saved_calls_ <= level_->most_calls;
    }

    /// Its normal. A boid that is inside already is let move.
    [[nodiscard]] std::optional<Vec> surface_within(T length) {
        const T skin = clearance_ * T(skin_share);
        if (level_->raycast) {
            if (const auto surface = cast(heading_, length + skin)) return surface->normal;
        }
        if (!level_->distance) return std::nullopt;
        const T here = measure(Vec(0));
        if (here <= 0 || here > length + skin) return std::nullopt;
        const T there = measure(heading_ * length);
        if (there > skin && here + there > length) return std::nullopt;
        const Vec normal = normal_at(Vec(0), here);
        if (detail::dot(normal, heading_) <= 0) return normal == Vec(0) ? Vec(-heading_) : normal;
        // It is leaving the nearest surface, so only another can be in the way.
        if (there > 0) return std::nullopt;
        return Vec(-heading_);
    }

    template <class Look>
    [[nodiscard]] Vec push_from_ahead(const Look& look) {
        Vec normals(0);
        Vec last_normal(0);
        Vec direction = heading_;
        T strength = 0;
        T first_distance = 0;
        for (int wall = 0; wall < axes; ++wall) {
            const std::optional<Surface> surface = look(direction);
            if (!surface) break;
            if (wall == 1) {
                // Between two side walls, each would turn it back toward the other. It takes the roomier
                // side.
                const std::optional<Surface> opposite = look(Vec(-direction));
                if (opposite && opposite->distance < surface->distance) break;
            }
            const Vec& normal = surface->normal;
            strength = (std::max)(strength, feeler_.urgency_of_plane(surface->height, V::broadcast(normal)));
            // Leaving a corner may take a half turn, however slowly the boid nears each wall.
            if (wall == 0) first_distance = surface->distance;
            if (detail::dot(normal, last_normal) < T(corner_cosine) && wall > 0)
                strength = (std::max)(strength, feeler_.urgency(first_distance + clearance_ - range_));
            normals += normal;
            direction = detail::side_toward(normal, direction);
            if constexpr (axes == 3) {
                if (detail::dot(direction, last_normal) < 0) {
                    const Vec crease = detail::direction_or(detail::cross(normal, last_normal), direction);
                    direction = detail::dot(crease, heading_) < 0 ? Vec(-crease) : crease;
                }
            }
            last_normal = normal;
        }
        return detail::direction_or(normals, Vec(-heading_)) * strength;
    }

    /// A hit at distance 0 is how engines say that the ray starts inside; the boid is then let out.
    [[nodiscard]] std::optional<Surface> cast(const Vec& direction, T length) {
        if (!can_call(1)) return std::nullopt;
        ++calls_;
        const std::optional<Hit<Vec>> hit = level_->raycast(position_, direction, length);
        if (!hit) return std::nullopt;
        if (!detail::is_finite(hit->distance) || !detail::is_finite(hit->normal)) {
            ++bad_answers_;
            return std::nullopt;
        }
        if (hit->distance <= 0 || hit->distance > length) return std::nullopt;
        const Vec normal = detail::direction_or(hit->normal, Vec(-direction));
        const T cosine = detail::dot(normal, direction);
        return Surface{cosine > 0 ? Vec(-normal) : normal, hit->distance * detail::absolute(cosine),
                       hit->distance};
    }

    [[nodiscard]] Vec push_from_whiskers() {
        const T length = clearance_ * T(whisker_clearances);
        Vec sum(0);
        detail::for_each_side(heading_, [&](const Vec& side) {
            const auto surface = cast(heading_ * T(whisker_cosine) + side * T(whisker_sine), length);
            if (!surface) return;
            // Also away from the whisker, or an edge that faces the boid would only slow it.
            const Vec away = detail::direction_or(Vec(surface->normal - side), Vec(-side));
            sum += away * (1 - surface->distance / length);
        });
        return sum;
    }

    [[nodiscard]] T measure(const Vec& offset) {
        ++calls_;
        const T distance = level_->distance(position_ + offset);
        if (detail::is_finite(distance)) return detail::clamped(distance, -vast<T>, vast<T>);
        ++bad_answers_;
        return vast<T>;
    }

    /// The way in which the distance grows, or zero. It takes one call for each axis.
    [[nodiscard]] Vec normal_at(const Vec& offset, T distance) {
        Vec slope(0);
        for (int axis = 0; axis < axes; ++axis) {
            Vec beside = offset;
            beside[axis] += clearance_ * T(slope_step_share);
            slope[axis] = measure(beside) - distance;
        }
        return detail::direction_or(slope, Vec(0));
    }

    [[nodiscard]] Vec push_from_distance() {
        if (!can_call(1 + axes)) return Vec(0);
        const T here = measure(Vec(0));
        if (here >= range_) return Vec(0);
        const Vec off_nearest =
            here < clearance_ ? Vec(normal_at(Vec(0), here) * feeler_.urgency(here)) : Vec(0);
        if (here <= 0) return off_nearest;
        return off_nearest + push_from_ahead([&](const Vec& direction) { return trace(direction, here); });
    }

    /// Finds where the line first comes much nearer to a surface than the boid, which is `here` from one.
    [[nodiscard]] std::optional<Surface> trace(const Vec& direction, T here) {
        const T margin = (std::min)(here, clearance_) * T(near_miss_share);
        for (T along = here; along < range_ && can_call(1 + axes);) {
            const Vec offset = direction * along;
            const T distance = measure(offset);
            if (distance <= margin) {
                Vec normal = normal_at(offset, distance);
                // On a thin wall, the slope may be that of its far side.
                if (normal == Vec(0) || detail::dot(normal, direction) > T(far_side_cosine))
                    normal = -direction;
                return Surface{normal, distance - detail::dot(offset, normal), along};
            }
            along += distance;
        }
        return std::nullopt;
    }

    const Level<Vec>* level_;
    Vec position_;
    Vec heading_;
    T clearance_;
    Feeler<T, axes> feeler_;
    T range_;
    int calls_ = 0;
    int saved_calls_ = 0;
    std::size_t bad_answers_ = 0;
};

} // namespace TACTICA_NAMESPACE::boids::detail
