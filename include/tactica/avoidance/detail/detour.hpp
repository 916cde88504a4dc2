#pragma once

// The way round units that stand and will not make room.
//
// Half-planes lead a unit past such an obstacle on the nearer side, even if that side is closed by a wall or
// by a second obstacle. So a unit that has one in its way gathers the *barrier*: all those that it sees
// joined to it by gaps too narrow to pass. It then heads for an end of the barrier that no wall closes. Where
// both are open it takes the nearer, or the one that it is already moving toward; where it sees no open end,
// it keeps its wish.

#include <tactica/avoidance/detail/surroundings.hpp>
#include <tactica/avoidance/detail/wall_contact.hpp>
#include <tactica/core/math.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::avoidance::detail {

[[nodiscard]] inline bool is_obstacle_to(const Bodies& crowd, std::uint32_t slot,
                                         std::uint32_t other) noexcept {
    const Standing& standing = crowd.standings[other];
    const float slowest = stalled_speed_share * crowd.top_speeds[slot];
    return (standing.rank_high >= Standing::holding_rank || !standing.is_same_team(crowd.standings[slot])) &&
           detail::length_squared(crowd.bodies[other].velocity()) < slowest * slowest;
}

class Barrier {
public:
    /// `first` is the obstacle in the way of the unit in `slot`, which wants to go `forward`.
    Barrier(const Bodies& crowd, const Surroundings& around, std::uint32_t slot, std::uint32_t first,
            glm::vec2 forward) noexcept
        : crowd_(crowd), around_(around), body_(crowd.bodies[slot]), slot_(slot), forward_(forward) {
        members_[count_++] = first;
        gather();
        for (const std::uint32_t member : std::span(members_.data(), count_))
            look_for_walls(crowd.bodies[member]);
    }

    /// The direction to take, which is `forward` if there is no better.
    [[nodiscard]] glm::vec2 way_round() noexcept {
        // A single obstacle needs no help, and enemies in the open are there to block.
        const bool is_enemy = !crowd_.standings[members_[0]].is_same_team(crowd_.standings[slot_]);
        const bool has_wall = ends_[0].is_closed || ends_[1].is_closed;
        if (!has_wall && (count_ == 1 || is_enemy)) return forward_;
        for (const std::uint32_t member : std::span(members_.data(), count_))
            widen_ends(crowd_.bodies[member]);
        if (ends_[0].is_open() && ends_[1].is_open()) {
            const float drift = detail::cross(forward_, body_.velocity()) / crowd_.top_speeds[slot_];
            return direction_of(ends_[0].angle - drift * detour_commitment < ends_[1].angle ? 0 : 1);
        }
        if (!ends_[0].is_open() && !ends_[1].is_open()) return forward_;
        return direction_of(ends_[0].is_open() ? 0 : 1);
    }

private:
    /// The left, then the right.
    struct End {
        /// How far the unit must turn to pass it, in radians.
        float angle = 0;
        bool is_closed = false;
        /// If not, the barrier may go on.
        bool is_in_sight = false;

        [[nodiscard]] bool is_open() const noexcept {
            return (is_in_sight || angle < widest_blind_detour) && !is_closed;
        }
    };

    [[nodiscard]] float passage() const noexcept { return body_.radius * (2 - resting_overlap); }

    void gather() noexcept {
        const std::span<const std::uint32_t> seen = around_.neighbours.of(slot_);
        std::uint32_t loose = 0;
        for (std::size_t k = 0; k < seen.size(); ++k) {
            if (seen[k] != members_[0] && detail::is_obstacle_to(crowd_, slot_, seen[k])) loose |= 1U << k;
        }
        for (std::size_t next = 0; next < count_ && loose != 0; ++next) {
            const Body& member = crowd_.bodies[members_[next]];
            for (std::size_t k = 0; k < seen.size(); ++k) {
                if ((loose >> k & 1) == 0) continue;
                const Body& other = crowd_.bodies[seen[k]];
                const float apart = member.radius + other.radius + passage();
                if (detail::distance_squared(member.position(), other.position()) >= apart * apart) continue;
                loose ^= 1U << k;
                members_[count_++] = seen[k];
            }
        }
    }

    /// A wall too near a member closes the end on whose side of the unit's line the gap lies.
    void look_for_walls(const Body& member) noexcept {
        const float touching = member.radius + body_.radius;
        const Box box = Box::around(member.position(), member.radius + passage());
        around_.walls.for_each(box, crowd_.layers_of(slot_), [&](const Segment& wall) {
            const Bearing bearing = detail::bearing_of(wall, member.position());
            const bool is_behind = wall.is_one_sided() && bearing.is_behind;
            const float room =
                (is_behind ? -bearing.distance : bearing.distance) + lesser(wall.clearance, body_.radius);
            if (room >= member.radius + passage() || (is_behind && bearing.distance > wall.clearance))
                return true;
            const glm::vec2 gap = member.position() + bearing.away * (is_behind ? touching : -touching);
            ends_[detail::cross(forward_, gap - body_.position()) > 0 ? 0 : 1].is_closed = true;
            return true;
        });
    }

    void widen_ends(const Body& member) noexcept {
        const glm::vec2 offset = member.position() - body_.position();
        const float distance = detail::length(offset);
        const float touching = member.radius + body_.radius;
        const float bearing = math::atan2(detail::cross(forward_, offset), detail::dot(forward_, offset));
        const float tangent = std::sqrt(greater((distance - touching) * (distance + touching), 0.0f));
        const float half_width = math::atan2(touching, tangent);
        for (std::size_t side = 0; side < 2; ++side) {
            const float angle = half_width + (side == 0 ? bearing : -bearing);
            if (angle <= ends_[side].angle) continue;
            ends_[side].angle = angle;
            ends_[side].is_in_sight = count_ == 1 || distance - member.radius + 2 * passage() < sight();
        }
    }

    /// The gap within which the unit sees every other.
    [[nodiscard]] float sight() const noexcept {
        const std::span<const std::uint32_t> seen = around_.neighbours.of(slot_);
        if (seen.size() < around_.neighbours.most()) return crowd_.reach_of(slot_) - body_.radius;
        const Body& last = crowd_.bodies[seen.back()];
        return detail::distance(last.position(), body_.position()) - last.radius;
    }

    [[nodiscard]] glm::vec2 direction_of(std::size_t side) const noexcept {
        const float angle = side == 0 ? ends_[0].angle : -ends_[1].angle;
        return detail::rotated(forward_, glm::vec2(math::cos(angle), math::sin(angle)));
    }

    const Bodies& crowd_;
    const Surroundings& around_;
    const Body& body_;
    std::uint32_t slot_;
    glm::vec2 forward_;
    std::array<std::uint32_t, most_neighbours> members_{};
    std::size_t count_ = 0;
    std::array<End, 2> ends_{};
};

/// `wanted`, turned toward the open end of any barrier in its way.
[[nodiscard]] inline glm::vec2 detoured(const Bodies& crowd, const Surroundings& around, std::uint32_t slot,
                                        glm::vec2 wanted) noexcept {
    if (around.rates.sidestep == 0 || (around.walls.size() == 0 && !crowd.has_unmoving)) return wanted;
    const auto is_obstacle = [&](std::uint32_t other) { return detail::is_obstacle_to(crowd, slot, other); };
    const std::uint32_t first = detail::first_in_the_way(crowd, around, slot, wanted, is_obstacle);
    if (first == nobody) return wanted;
    const float speed = detail::length(wanted);
    const glm::vec2 forward = wanted / speed;
    const Body& obstacle = crowd.bodies[first];
    const bool stops_short =
        !crowd.goals.empty() && detail::distance(crowd.goals[slot], crowd.bodies[slot].position()) <
                                    detail::dot(obstacle.position() - crowd.bodies[slot].position(), forward);
    if (stops_short) return wanted;
    const glm::vec2 way = Barrier(crowd, around, slot, first, forward).way_round();
    return way == forward ? wanted : way * speed;
}

} // namespace TACTICA_NAMESPACE::avoidance::detail
