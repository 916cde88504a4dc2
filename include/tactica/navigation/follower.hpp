#pragma once

// What `follow` takes and keeps for one unit.

#include <tactica/core/config.hpp>
#include <tactica/core/debug_shape.hpp>
#include <tactica/navigation/detail/tuning.hpp>

#include <glm/vec2.hpp>

#include <array>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::navigation {

/// How fast a unit follows its path, and how exactly.
struct FollowSettings {
    /// How fast it walks, in metres a second; 0 or more.
    float speed = 3;
    /// How near the end of its path a unit stops, in metres; 0 or more. Raise it for units that share a goal.
    float arrival_distance = 0.05f;
    /// How far a unit may be pushed from its path, or from where it stopped, before it plans again, in
    /// metres; above 0. Within this of a corner, it also turns as soon as it sees the next.
    float stray_distance = 0.5f;
    /// How long a unit may get no nearer to its next corner before it is stuck, in seconds; above 0.
    float patience = 2;
};

/// The same settings for an engine whose unit of length is not the metre.
[[nodiscard]] inline FollowSettings scaled(FollowSettings settings, float units_per_metre) noexcept {
    settings.speed *= units_per_metre;
    settings.arrival_distance *= units_per_metre;
    settings.stray_distance *= units_per_metre;
    return settings;
}

/// How a follower is getting on.
enum class Progress : std::uint8_t {
    moving,      ///< It is on its way.
    arrived,     ///< It stands at the goal.
    unreachable, ///< It stands as near the goal as it can get.
    stuck,       ///< Something that the navigator does not know of holds it up. It keeps trying.
};

namespace detail {

/// Under some of its settings, GLM leaves a vector unset.
[[nodiscard]] inline std::array<glm::vec2, remembered_points> zero_points() noexcept {
    std::array<glm::vec2, remembered_points> points{};
    points.fill(glm::vec2(0));
    return points;
}

/// The part of its path that a follower remembers.
struct FollowedPath {
    glm::vec2 goal = glm::vec2(0);
    /// Where it was planned from, then the first corners.
    std::array<glm::vec2, remembered_points> points = zero_points();
    std::uint8_t count = 0; ///< Of `points`; 0 before the first plan.
    std::uint8_t next = 0;  ///< The point that it heads for.
    bool has_more = false;  ///< Whether the path goes on beyond `points`.
    bool ends_at_goal = false;
    bool starts_off_ground = false;
    float least_distance = 0; ///< To the next point, so far.
    float seconds_without_gain = 0;
    float seconds_since_plan = 0;
};

} // namespace detail

/// All that one unit remembers on its way. It is plain data, so a copy is a save. Assign `{.goal = goal}` to
/// make it plan afresh.
struct Follower {
    /// Where it is going. Changing it costs a search at the next call.
    glm::vec2 goal = glm::vec2(0);
    /// How it was getting on at the last call of `follow`.
    Progress progress = Progress::moving;
    /// The corners that it remembers. This is not API; read `points_ahead()`.
    detail::FollowedPath path{};

    /// Where its present leg starts, then the corners that it remembers. None before its first plan.
    [[nodiscard]] std::span<const glm::vec2> points_ahead() const noexcept {
        if (path.next == 0 || path.next >= path.count || path.count > path.points.size()) return {};
        return std::span(path.points).first(path.count).subspan(path.next - 1U);
    }

    /// Gives a `path` line for each leg of `points_ahead()`.
    void draw(DebugDraw show) const { tactica::detail::draw_legs(points_ahead(), show); }
};

} // namespace TACTICA_NAMESPACE::navigation
