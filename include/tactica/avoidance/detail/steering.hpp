#pragma once

// The safe velocities of a few consecutive slots: first among units, in lanes, then one by one among walls.

#include <tactica/avoidance/detail/bodies.hpp>
#include <tactica/avoidance/detail/neighbours.hpp>
#include <tactica/avoidance/detail/reciprocal.hpp>
#include <tactica/avoidance/detail/wall_contact.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace TACTICA_NAMESPACE::avoidance::detail {

template <class L>
class Steering {
public:
    Steering(Bodies& crowd, const Neighbours& neighbours, const WallTree& walls,
             const Tuning& tuning) noexcept
        : crowd_(crowd), neighbours_(neighbours), walls_(walls), tuning_(tuning) {}

    /// Steers `count` units from slot `first`; at most one per lane.
    void steer(std::size_t first, std::size_t count) noexcept {
        for (std::size_t lane = 0; lane < width; ++lane) slots_[lane] = first + (std::min)(lane, count - 1);
        const Mover<L> own = load_movers(slots_);
        const L top_speed = each([&](std::size_t lane) { return top_speed_of(lane); });
        const L traffic = find_limits(own);
        const Vec<L> wanted = detail::sidestepped(limits_.of_neighbours(), own, traffic, tuning_.sidestep);
        const Choice<L> choice = detail::choose_velocity(limits_, wanted, top_speed);

        std::array<Row, 2> safe{};
        std::array<Row, 2> aims{};
        detail::keep(choice.is_found, choice.velocity).store(safe, 0);
        wanted.store(aims, 0);
        const bool has_walls = are_walls_in_reach(count);
        for (std::size_t lane = 0; lane < count; ++lane) {
            glm::vec2 velocity(safe[0][lane], safe[1][lane]);
            if (has_walls) velocity = among_walls(lane, {aims[0][lane], aims[1][lane]}, velocity);
            crowd_.set_velocity(slots_[lane], velocity);
        }
    }

private:
    static constexpr std::size_t width = lane_count<L>;
    using Row = std::array<float, width>;
    using Slots = std::array<std::size_t, width>;

    template <class Get>
    [[nodiscard]] static TACTICA_DETAIL_INLINE L each(const Get& get) noexcept {
        Row row{};
        for (std::size_t lane = 0; lane < width; ++lane) row[lane] = get(lane);
        return detail::load<L>(row.data());
    }

    [[nodiscard]] static float lane_of(L value, std::size_t lane) noexcept {
        Row row{};
        detail::store(row.data(), value);
        return row[lane];
    }

    [[nodiscard]] const Body& body(std::size_t lane) const noexcept { return crowd_.bodies[slots_[lane]]; }
    [[nodiscard]] float top_speed_of(std::size_t lane) const noexcept {
        return crowd_.top_speeds[slots_[lane]];
    }

    [[nodiscard]] TACTICA_DETAIL_INLINE Mover<L> load_movers(const Slots& slots) const noexcept {
        const Body* const bodies = crowd_.bodies.data();
        const auto field = [&](float Body::* member) {
            return each([&](std::size_t lane) { return bodies[slots[lane]].*member; });
        };
        return {{{field(&Body::x), field(&Body::y)}},
                {{field(&Body::velocity_x), field(&Body::velocity_y)}},
                {{field(&Body::wanted_x), field(&Body::wanted_y)}},
                field(&Body::radius),
                field(&Body::per_pace)};
    }

    [[nodiscard]] float share_by_rank(std::size_t slot, std::size_t other) const noexcept {
        if (!crowd_.filters.empty() && !crowd_.filters[other].avoids(crowd_.filters[slot])) return 1;
        const std::int32_t mine = crowd_.priorities[slot];
        const std::int32_t theirs = crowd_.priorities[other];
        return 0.5f * static_cast<float>((mine <= theirs ? 1 : 0) + (mine < theirs ? 1 : 0));
    }

    /// Units on one spot act as if each stood a hair's breadth off it, in a direction of its own.
    [[nodiscard]] Vec<L> pretended_offset(const Slots& others) const noexcept {
        const auto coordinate = [](std::size_t slot, int axis) {
            return static_cast<float>(static_cast<std::uint32_t>(detail::scramble(slot) >> (32 * axis)) >> 8);
        };
        const auto along = [&](int axis) {
            return each([&](std::size_t lane) {
                const float order = others[lane] > slots_[lane] ? 0.5f : -0.5f;
                return (coordinate(others[lane], axis) - coordinate(slots_[lane], axis) + order) *
                       (8 * negligible);
            });
        };
        return {{along(0), along(1)}};
    }

    /// Returns how heavy the oncoming traffic is.
    [[nodiscard]] L find_limits(const Mover<L>& own) noexcept {
        std::array<std::span<const std::uint32_t>, width> lists{};
        std::size_t longest = 0;
        for (std::size_t lane = 0; lane < width; ++lane) {
            lists[lane] = neighbours_.of(slots_[lane]);
            longest = (std::max)(longest, lists[lane].size());
        }
        const L counts = each([&](std::size_t lane) { return static_cast<float>(lists[lane].size()); });
        limits_.neighbours = 0;
        L traffic(0);
        for (std::size_t k = 0; k < longest; ++k) {
            Slots others{};
            for (std::size_t lane = 0; lane < width; ++lane) {
                others[lane] = k < lists[lane].size() ? lists[lane][k] : slots_[lane];
            }
            const Mover<L> other = load_movers(others);
            const LaneMask<L> exists = L(static_cast<float>(k)) < counts;
            Vec<L> offset = other.position - own.position;
            const LaneMask<L> coincides =
                exists && detail::dot(offset, offset) < L(4 * negligible * negligible);
            if (detail::any(coincides)) offset = detail::select(coincides, pretended_offset(others), offset);
            const auto seen = Sighting<L>::of(offset, own.radius + other.radius);
            L share = detail::share_by_right_of_way(own, other, seen.toward);
            if (!crowd_.are_equals) {
                const L ranked =
                    each([&](std::size_t lane) { return share_by_rank(slots_[lane], others[lane]); });
                share = detail::select(ranked == L(0.5f), share, ranked);
            }
            traffic = detail::greater(traffic, detail::keep(exists, detail::oncoming(own, other, seen)));

            Demand<L> demand = detail::demand_of(own, other, seen, share, tuning_);
            demand.foresight.bound = detail::select(exists, demand.foresight.bound, L(no_bound));
            demand.contact.bound = detail::select(exists && !coincides, demand.contact.bound, L(no_bound));
            limits_.add(demand);
        }
        return traffic;
    }

    [[nodiscard]] Box surroundings(std::size_t lane) const noexcept {
        const glm::vec2 position = body(lane).position();
        const float travel = top_speed_of(lane) * tuning_.wall_horizon;
        return Box::around(position, WallContact::reach(walls_, position, body(lane).radius, travel));
    }

    [[nodiscard]] bool are_walls_in_reach(std::size_t count) const noexcept {
        if (walls_.size() == 0) return false;
        Box box = surroundings(0);
        for (std::size_t lane = 1; lane < count; ++lane) box.include(surroundings(lane));
        return walls_.has_any_in(box);
    }

    void copy_limits(std::size_t lane, Limits<float>& to) const noexcept {
        const auto plane = [&](const HalfPlane<L>& from) {
            return HalfPlane<float>{{{lane_of(from.normal[0], lane), lane_of(from.normal[1], lane)}},
                                    lane_of(from.bound, lane)};
        };
        for (std::size_t k = 0; k < neighbours_.of(slots_[lane]).size(); ++k) {
            to.add({plane(limits_.foresights[most_wall_limits + k]),
                    plane(limits_.contacts[most_wall_limits + k]), lane_of(limits_.urgencies[k], lane)});
        }
    }

    /// Chooses again with each wall that the velocity runs into, until it runs into none.
    [[nodiscard]] glm::vec2 among_walls(std::size_t lane, glm::vec2 wanted,
                                        glm::vec2 velocity) const noexcept {
        if (!walls_.has_any_in(surroundings(lane))) return velocity;
        WallContact contact(walls_, body(lane).position(), body(lane).radius, tuning_.wall_horizon);
        const glm::vec2 homing = contact.return_to_ground() * tuning_.per_tick;
        const float top_speed = top_speed_of(lane) - detail::length(homing);
        if (top_speed <= 0) return detail::limited(homing, top_speed_of(lane));
        if (top_speed < top_speed_of(lane)) velocity = detail::limited(velocity, top_speed);

        Limits<float> limits;
        std::array<WallContact::Hit, most_wall_limits> hits;
        while (const auto hit = contact.first_hit(velocity, {hits.data(), limits.walls})) {
            if (limits.walls == most_wall_limits) return homing;
            if (limits.walls == 0) copy_limits(lane, limits);
            hits[limits.walls] = *hit;
            const float retreat = lesser(-hit->room / tuning_.wall_horizon, 0.5f * top_speed);
            limits.add_wall({detail::to_lane(hit->away), retreat});
            Choice<float> choice = detail::choose_velocity(limits, detail::to_lane(wanted), top_speed);
            if (!choice.is_found) {
                // There is no room to back away from a wall, so the unit only comes no nearer.
                for (std::size_t i = most_wall_limits - limits.walls; i < most_wall_limits; ++i) {
                    limits.foresights[i].bound = limits.contacts[i].bound =
                        lesser(limits.contacts[i].bound, 0.0f);
                }
                choice = detail::choose_velocity(limits, detail::to_lane(wanted), top_speed);
            }
            if (!choice.is_found) return homing;
            velocity = detail::to_glm<glm::vec2>(choice.velocity);
        }
        return velocity + homing;
    }

    Bodies& crowd_;
    const Neighbours& neighbours_;
    const WallTree& walls_;
    Tuning tuning_;
    Slots slots_{};
    Limits<L> limits_;
};

} // namespace TACTICA_NAMESPACE::avoidance::detail
