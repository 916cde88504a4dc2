#pragma once

// One unit among walls. A wall limits a velocity only once a trial move has run into it, so walls beside a
// path, and the corners that it passes through, slow nobody.

#include <tactica/avoidance/detail/tuning.hpp>
#include <tactica/avoidance/detail/wall_sets.hpp>

#include <cmath>
#include <cstdint>
#include <optional>
#include <span>

namespace TACTICA_NAMESPACE::avoidance::detail {

/// How far rounding may leave a unit on the wrong side of a line: a few steps of a float at that place.
[[nodiscard]] inline float skin_at(glm::vec2 position, float radius) noexcept {
    return detail::largest_component(position) * skin_per_coordinate + radius * skin_per_radius + negligible;
}

/// Measured from the nearer end, which keeps the error small at corners.
[[nodiscard]] inline float height_above(const Segment& wall, glm::vec2 point) noexcept {
    const bool is_nearer_start = detail::dot(point - wall.from, wall.direction) < wall.length * 0.5f;
    return detail::cross(wall.direction, point - (is_nearer_start ? wall.from : wall.to));
}

/// A wall as a unit sees it.
struct Bearing {
    float distance = 0;
    /// The unit vector from the wall's nearest point to the unit.
    glm::vec2 away = glm::vec2(0);
    /// Whether the unit is off the ground, supposing that this is its nearest border.
    bool is_behind = false;
};

[[nodiscard]] inline Bearing bearing_of(const Segment& wall, glm::vec2 point) noexcept {
    const bool is_before = detail::dot(point - wall.from, wall.direction) <= 0;
    const bool is_past = detail::dot(point - wall.to, wall.direction) >= 0;
    const float height = detail::height_above(wall, point);
    if (!is_before && !is_past) {
        return {std::abs(height), height < 0 ? -wall.normal() : wall.normal(), height < 0};
    }
    const Joint& joint = is_before ? wall.start : wall.end;
    const glm::vec2 offset = point - (is_before ? wall.from : wall.to);
    const bool is_behind_other = detail::dot(offset, joint.normal) < 0;
    return {detail::length(offset), detail::direction_or(offset, wall.normal()),
            joint.kind == Joint::Kind::closed ? height < 0 || is_behind_other
                                              : height < 0 && is_behind_other};
}

class WallContact {
public:
    /// Trial moves last `horizon` seconds.
    WallContact(const NearbyWalls& walls, glm::vec2 position, float radius, std::uint32_t layers,
                float horizon) noexcept
        : walls_(walls), position_(position), radius_(radius), layers_(layers), horizon_(horizon),
          skin_(detail::skin_at(position, radius)) {}

    /// How far from a unit a wall can matter, if it moves by at most `travel` and no clearance is larger.
    [[nodiscard]] static float reach(float clearance, glm::vec2 position, float radius,
                                     float travel) noexcept {
        return greater(radius, clearance) + travel + lookup_margin * detail::skin_at(position, radius);
    }

    /// The shift that brings back a unit that is slightly behind a border. Later moves start from there.
    [[nodiscard]] glm::vec2 return_to_ground() noexcept {
        const Segment* nearest = nullptr;
        Bearing best;
        const float depth = reach(walls_.largest_clearance(), position_, radius_, 0);
        walls_.for_each(Box::around(position_, depth), layers_, [&](const Segment& wall) {
            if (!wall.is_one_sided()) return;
            const Bearing bearing = detail::bearing_of(wall, position_);
            if (nearest == nullptr || bearing.distance < best.distance ||
                (bearing.distance == best.distance && wall.comes_before(*nearest))) {
                nearest = &wall;
                best = bearing;
            }
        });
        if (nearest == nullptr || !best.is_behind || best.distance <= skin_ ||
            best.distance > greater(radius_, nearest->clearance)) {
            return glm::vec2(0);
        }
        const glm::vec2 shift = best.away * -best.distance;
        position_ += shift;
        return shift;
    }

    struct Hit {
        const Segment* wall = nullptr;
        /// The hit with the least is dealt with first.
        float distance = 0;
        /// How far the unit may come toward the wall; below 0 if it is already too near.
        float room = 0;
        glm::vec2 away = glm::vec2(0);
    };

    /// The nearest wall that a move at this velocity runs into, other than those already `known`.
    [[nodiscard]] std::optional<Hit> first_hit(glm::vec2 velocity,
                                               std::span<const Hit> known) const noexcept {
        const glm::vec2 move = velocity * horizon_;
        const float margin = radius_ + lookup_margin * skin_;
        Box swept = Box::around(position_, margin);
        swept.include(Box::around(position_ + move, margin));
        std::optional<Hit> first;
        walls_.for_each(swept, layers_, [&](const Segment& wall) {
            for (const Hit& hit : known) {
                if (hit.wall == &wall) return;
            }
            const std::optional<Hit> hit = test(wall, move);
            if (hit && (!first || hit->distance < first->distance ||
                        (hit->distance == first->distance && wall.comes_before(*first->wall)))) {
                first = hit;
            }
        });
        return first;
    }

    /// Of the trial moves that follow, in seconds.
    void set_horizon(float horizon) noexcept { horizon_ = horizon; }

    /// For a curve of more short walls than can limit one unit.
    [[nodiscard]] glm::vec2 slowed_until_clear(glm::vec2 velocity,
                                               std::span<const Hit> known) const noexcept {
        for (int halving = 0; halving < most_halvings; ++halving) {
            velocity *= 0.5f;
            if (!first_hit(velocity, known)) return velocity;
        }
        return glm::vec2(0);
    }

private:
    [[nodiscard]] std::optional<Hit> test(const Segment& wall, glm::vec2 move) const noexcept {
        const float spare = radius_ - wall.clearance;
        if (!wall.is_one_sided()) {
            if (wall.clearance > 0 && spare <= 4 * skin_) return std::nullopt;
            return test_body(wall, move, greater(spare, 4 * skin_));
        }
        if (spare <= 4 * skin_) return test_line(wall, move);
        // On the line itself, rounding must not decide which way is out.
        if (detail::bearing_of(wall, position_).distance <= 2 * skin_) {
            return Hit{&wall, -spare, -spare, wall.normal()};
        }
        if (detail::height_above(wall, position_) < 0) return std::nullopt;
        return test_body(wall, move, spare);
    }

    /// For a centre that may go right up to the line.
    [[nodiscard]] std::optional<Hit> test_line(const Segment& wall, glm::vec2 move) const noexcept {
        const float height = detail::height_above(wall, position_);
        const float rise = detail::cross(wall.direction, move);
        if (height < -2 * skin_ || rise >= 0 || height + rise >= -0.5f * skin_) return std::nullopt;

        const float room = greater(height, 0.0f);
        const glm::vec2 to_line = move * (room / -rise);
        const auto clears = [&](const Joint& joint, glm::vec2 corner, glm::vec2 outward) {
            const glm::vec2 offset = position_ - corner;
            const float beyond = detail::dot(offset + to_line, outward);
            if (joint.kind == Joint::Kind::closed) {
                return beyond > lesser(joint_overhang * skin_, greater(wall.clearance, 2 * skin_));
            }
            // A move that only grazes a jutting corner is never behind the wall on its other side.
            return beyond > 2 * skin_ || (joint.kind == Joint::Kind::jutting &&
                                          detail::dot(offset + to_line, joint.normal) >= -2 * skin_ &&
                                          detail::dot(offset + move, joint.normal) >= -2 * skin_);
        };
        if (clears(wall.start, wall.from, -wall.direction) || clears(wall.end, wall.to, wall.direction)) {
            return std::nullopt;
        }
        return Hit{&wall, detail::length(to_line), room, wall.normal()};
    }

    /// For a centre that keeps `gap` from the wall.
    [[nodiscard]] std::optional<Hit> test_body(const Segment& wall, glm::vec2 move,
                                               float gap) const noexcept {
        const Bearing bearing = detail::bearing_of(wall, position_);
        const float room = bearing.distance - gap;
        const bool is_too_near = room < -2 * skin_;
        const Hit hit{&wall, room, is_too_near ? room : greater(room, 0.0f), bearing.away};
        const float approach = -detail::dot(move, bearing.away);
        if (approach <= hit.room) return std::nullopt;
        if (is_too_near || closest_approach(wall, move) < gap - skin_) return hit;
        return std::nullopt;
    }

    [[nodiscard]] float closest_approach(const Segment& wall, glm::vec2 move) const noexcept {
        const glm::vec2 origin(0);
        const glm::vec2 from = wall.from - position_;
        const glm::vec2 to = wall.to - position_;
        const float height = detail::height_above(wall, position_);
        if ((height < 0) != (height + detail::cross(wall.direction, move) < 0) &&
            (detail::cross(move, from) < 0) != (detail::cross(move, to) < 0)) {
            return 0;
        }
        return lesser(detail::bearing_of(wall, position_ + move).distance,
                      lesser(detail::distance(from, detail::nearest_on_segment(from, origin, move)),
                             detail::distance(to, detail::nearest_on_segment(to, origin, move))));
    }

    const NearbyWalls& walls_;
    glm::vec2 position_;
    float radius_;
    std::uint32_t layers_;
    float horizon_;
    float skin_;
};

} // namespace TACTICA_NAMESPACE::avoidance::detail
