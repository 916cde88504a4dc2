#pragma once

// One tick of a follower. It remembers the first corners of its path and heads straight for the next, taking
// no shortcuts, so it keeps off whatever the path went round. It looks only one step ahead, so a tick costs
// one short walk. It plans again when that step is blocked, when it has strayed from its leg, and when it
// runs out of corners short of the goal.

#include <tactica/core/navigator.hpp>
#include <tactica/navigation/detail/geometry.hpp>
#include <tactica/navigation/detail/tuning.hpp>
#include <tactica/navigation/follower.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::navigation::detail {

class Following {
public:
    Following(FollowedPath& path, glm::vec2 position, float dt, NavigatorRef navigator, Path& scratch,
              const FollowSettings& settings) noexcept
        : path_(path), position_(position), dt_(dt), navigator_(navigator), scratch_(scratch),
          settings_(settings) {}

    [[nodiscard]] glm::vec2 step(glm::vec2 goal, Progress& progress) {
        const bool is_new = path_.count == 0 || goal != path_.goal;
        const bool was_at_rest = progress == Progress::arrived || progress == Progress::unreachable;
        if (!is_new && was_at_rest && distance_to(corner()) <= stopping_distance() + stray_distance()) {
            return glm::vec2(0);
        }
        path_.goal = goal;
        path_.seconds_since_plan += dt_;
        if (is_new || was_at_rest) {
            path_.seconds_without_gain = 0;
            plan();
        } else {
            pass_corners();
            if (needs_plan()) plan();
        }
        if (is_at_end() && !path_.has_more) {
            progress = path_.ends_at_goal ? Progress::arrived : Progress::unreachable;
            return glm::vec2(0);
        }
        note_gain();
        progress = path_.seconds_without_gain > settings_.patience ? Progress::stuck : Progress::moving;
        return rounded(next_step() / static_cast<double>(dt_));
    }

private:
    [[nodiscard]] glm::vec2 corner() const noexcept { return path_.points[path_.next]; }
    [[nodiscard]] double stray_distance() const noexcept {
        return static_cast<double>(settings_.stray_distance);
    }
    [[nodiscard]] double step_length() const noexcept {
        return static_cast<double>(settings_.speed) * static_cast<double>(dt_);
    }

    [[nodiscard]] double distance_to(glm::vec2 point) const noexcept {
        return detail::distance(widened(position_), widened(point));
    }

    /// How far a step that aims at a point may miss it by rounding.
    [[nodiscard]] double tolerance() const noexcept {
        return relative_tolerance * (detail::largest_component(widened(position_)) + step_length());
    }

    [[nodiscard]] double stopping_distance() const noexcept {
        return static_cast<double>(settings_.arrival_distance) + tolerance();
    }

    /// It ends on the corner and not past it, since the next leg may hug a wall.
    [[nodiscard]] Point next_step() const noexcept {
        return detail::limited(Point(widened(corner()) - widened(position_)), step_length());
    }

    [[nodiscard]] bool is_on_last_leg() const noexcept { return path_.next + 1 == path_.count; }

    [[nodiscard]] bool is_at_end() const {
        if (!is_on_last_leg()) return false;
        if (distance_to(corner()) > stopping_distance()) return false;
        // The end may be near and yet behind a wall.
        return distance_to(corner()) <= tolerance() || is_off_ground() || sees(corner());
    }

    [[nodiscard]] bool is_off_ground() const noexcept { return path_.starts_off_ground && path_.next == 1; }
    [[nodiscard]] bool sees(glm::vec2 point) const { return !navigator_.walk(position_, point).is_blocked; }

    /// A leg may run along the edge of a road, so cutting a corner could put all of it on dearer ground. But
    /// a unit that is held up takes any way that it sees.
    [[nodiscard]] bool may_cut_corner() const {
        const glm::vec2 after = path_.points[path_.next + 1U];
        if (!sees(after)) return false;
        if (!navigator_.is_weighted() || path_.seconds_without_gain > 0) return true;
        return navigator_.cost(position_, after) <= navigator_.cost(position_, corner()) +
                                                        navigator_.cost(corner(), after) +
                                                        settings_.stray_distance;
    }

    void pass_corners() {
        while (!is_on_last_leg()) {
            const double distance = distance_to(corner());
            if (distance > tolerance() && is_off_ground()) return;
            if (distance > tolerance() && (distance > stray_distance() || !may_cut_corner())) return;
            ++path_.next;
            path_.least_distance = static_cast<float>(distance_to(corner()));
        }
    }

    [[nodiscard]] bool needs_plan() const {
        if (is_on_last_leg() && path_.has_more) return true;
        if (is_at_end()) return !path_.ends_at_goal;
        const Point on_leg = detail::nearest_on_segment(
            widened(position_), widened(path_.points[path_.next - 1U]), widened(corner()));
        if (detail::distance(widened(position_), on_leg) > stray_distance() + tolerance()) return true;
        return path_.seconds_since_plan >= seconds_between_plans && !is_off_ground() &&
               !sees(rounded(widened(position_) + next_step()));
    }

    /// With no path, it ends where the unit stands.
    void plan() {
        const Reach reach = navigator_.find_path(position_, path_.goal, scratch_);
        auto& points = scratch_.points;
        const bool is_usable = reach != Reach::absent && !points.empty() &&
                               std::all_of(points.begin(), points.end(),
                                           [](const glm::vec2& point) { return detail::is_finite(point); });
        if (!is_usable) points.assign(1, position_);
        path_.starts_off_ground = distance_to(points.front()) > tolerance();
        const std::size_t first = path_.starts_off_ground || points.size() == 1 ? 0 : 1;
        const std::size_t kept = (std::min)(points.size() - first, path_.points.size() - 1);
        path_.points[0] = position_;
        std::copy_n(points.data() + first, kept, path_.points.data() + 1);
        path_.count = static_cast<std::uint8_t>(kept + 1);
        path_.next = 1;
        path_.has_more = first + kept < points.size();
        path_.ends_at_goal = is_usable && reach == Reach::complete && !path_.has_more;
        path_.seconds_since_plan = 0;
        path_.least_distance = static_cast<float>(distance_to(corner()));
        pass_corners();
    }

    void note_gain() noexcept {
        const double distance = distance_to(corner());
        const bool has_gained =
            distance < static_cast<double>(path_.least_distance) - least_gain_share * step_length();
        if (has_gained) path_.least_distance = static_cast<float>(distance);
        path_.seconds_without_gain =
            has_gained || settings_.speed == 0 ? 0 : path_.seconds_without_gain + dt_;
    }

    FollowedPath& path_;
    glm::vec2 position_;
    float dt_;
    NavigatorRef navigator_;
    Path& scratch_;
    const FollowSettings& settings_;
};

} // namespace TACTICA_NAMESPACE::navigation::detail
