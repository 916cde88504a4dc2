#pragma once

#include <tactica/core/navigator.hpp>
#include <tactica/formation/detail/geometry.hpp>
#include <tactica/formation/detail/tuning.hpp>
#include <tactica/formation/detail/way_round.hpp>

#include <cmath>
#include <optional>

namespace TACTICA_NAMESPACE::formation::detail {

/// The caller's navigator for one step of one formation, with its answers checked before they are trusted.
/// Obstacles that it does not know of (way_round.hpp) block sight and paths as its walls do.
class Terrain {
public:
    /// `obstacles`, if given, must outlive it.
    explicit Terrain(NavigatorRef navigator, const StdVector<OrientedBox>* obstacles = nullptr) noexcept
        : navigator_(navigator), obstacles_(obstacles) {}

    [[nodiscard]] Terrain without_obstacles() const noexcept { return Terrain(navigator_); }

    [[nodiscard]] bool is_open() const noexcept { return navigator_.is_open_ground() && obstacles().empty(); }
    [[nodiscard]] bool has_costs() const noexcept { return navigator_.is_weighted(); }

    [[nodiscard]] bool sees(glm::vec2 from, glm::vec2 to) const {
        return is_open() ||
               (clear_share(obstacles(), from, to) == 1 && !navigator_.walk(from, to).is_blocked);
    }

    /// How far one can walk along the unit vector `way`, up to `limit`.
    [[nodiscard]] float room(glm::vec2 from, glm::vec2 way, float limit) const {
        if (is_open()) return limit;
        limit *= clear_share(obstacles(), from, from + way * limit);
        const Walk walk = navigator_.walk(from, from + way * limit);
        if (!walk.is_blocked) return limit;
        return is_within(walk.end, world_limit) ? clamped(detail::dot(walk.end - from, way), 0, limit) : 0;
    }

    /// The walkable point nearest `point`, if it is within `limit`.
    [[nodiscard]] std::optional<glm::vec2> ground_near(glm::vec2 point, float limit) const {
        const std::optional<glm::vec2> ground = navigator_.nearest_point(point);
        if (!ground || !is_within(*ground, world_limit)) return std::nullopt;
        return detail::distance(*ground, point) <= limit ? ground : std::nullopt;
    }

    [[nodiscard]] glm::vec2 grounded(glm::vec2 point) const {
        return ground_near(point, world_limit).value_or(point);
    }

    /// The mean cost of a metre of a walkable line. Nothing if it has no length, or the answer makes no
    /// sense.
    [[nodiscard]] std::optional<float> mean_cost(glm::vec2 from, glm::vec2 to) const {
        const float length = detail::distance(from, to);
        if (length == 0) return std::nullopt;
        const float cost = navigator_.cost(from, to);
        if (!detail::is_finite(cost) || cost <= 0 || cost / size_limit > length) return std::nullopt;
        return cost / length;
    }

    /// Unless it is absent, the path has two points or more. It goes through obstacles that it cannot go
    /// round, and if it can, not between two that leave less than `width`.
    [[nodiscard]] Reach find_path(glm::vec2 from, glm::vec2 to, Path& path, float width = 0) const {
        const Reach reach = checked(navigator_.find_path(from, to, path), from, path);
        if (reach != Reach::absent) go_round_obstacles(path, width);
        return reach;
    }

    /// Whether it found a path all the way that meets no obstacle and, but for them, is within `limit`.
    [[nodiscard]] bool find_clear_path(glm::vec2 from, glm::vec2 to, float limit, Path& path) const {
        if (checked(navigator_.find_path_within(from, to, {.length = limit}, path), from, path) !=
            Reach::complete)
            return false;
        go_round_obstacles(path, 0);
        return !first_blocked_leg(obstacles(), path.points);
    }

    /// Whether `to` can be reached on foot within `limit`. `path` is scratch.
    ///
    /// A navigator that cannot stop early may search the whole map to say no. Once it has, it is not asked
    /// again in this step, and a few straight walks answer in its place.
    [[nodiscard]] bool is_near_on_foot(glm::vec2 from, glm::vec2 to, float limit, Path& path) const {
        if (has_searched_far_) return can_walk_round(from, to, limit);
        const bool is_bounded = navigator_.is_bounded();
        const Reach reach = is_bounded ? navigator_.find_path_within(from, to, {.length = limit}, path)
                                       : navigator_.find_path(from, to, path);
        const bool is_complete = checked(reach, from, path) == Reach::complete;
        const float length = is_complete ? length_of(path.points) : world_limit;
        has_searched_far_ = !is_bounded && length > tuning::far_search * limit;
        return is_complete && length <= limit;
    }

private:
    [[nodiscard]] std::span<const OrientedBox> obstacles() const noexcept {
        return obstacles_ != nullptr ? std::span(*obstacles_) : std::span<const OrientedBox>();
    }

    void go_round_obstacles(Path& path, float width) const {
        if (first_blocked_leg(obstacles(), path.points))
            WayRound(obstacles(), navigator_, path.points).mend(width);
    }

    [[nodiscard]] static Reach checked(Reach reach, glm::vec2 from, Path& path) {
        if (reach == Reach::absent || path.points.empty()) return Reach::absent;
        for (const glm::vec2& point : path.points) {
            if (!is_within(point, 2 * world_limit)) return Reach::absent;
        }
        if (path.points.size() == 1) path.points.insert(path.points.begin(), from);
        return reach;
    }

    /// Tries ways of two legs and of three, on either side of the straight line and no longer than `limit`.
    [[nodiscard]] bool can_walk_round(glm::vec2 from, glm::vec2 to, float limit) const {
        const float direct = detail::distance(from, to);
        if (direct >= limit) return false;
        const glm::vec2 middle = (from + to) * 0.5f;
        const glm::vec2 left = left_of(direction_or(to - from, glm::vec2(0)));
        for (const float share : tuning::walk_round_shares) {
            const glm::vec2 apex = middle + left * (share * std::sqrt(squared(limit) - squared(direct)) / 2);
            if (sees(from, apex) && sees(apex, to)) return true;
            const glm::vec2 side = left * (share * (limit - direct) / 2);
            if (sees(from, from + side) && sees(from + side, to + side) && sees(to + side, to)) return true;
        }
        return false;
    }

    NavigatorRef navigator_;
    const StdVector<OrientedBox>* obstacles_;
    mutable bool has_searched_far_ = false;
};

} // namespace TACTICA_NAMESPACE::formation::detail
