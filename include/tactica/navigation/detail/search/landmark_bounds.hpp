#pragma once

// Lower bounds on the distance to a goal, from landmarks (Goldberg and Harrelson, 2005). If a vertex lies 80
// m from a landmark and the goal 30 m, then no path between them is shorter than 50 m, whatever lies in the
// way.
//
// Landmarks know their distances to vertices only. But they are vertices themselves, so the last leg of a
// path from one to the goal starts at a vertex that the goal can see. Looking round from the goal therefore
// gives its distances. If that takes too long, they are known only to lie in a range.

#include <tactica/navigation/detail/mesh_data.hpp>
#include <tactica/navigation/detail/search/search_state.hpp>
#include <tactica/navigation/detail/tuning.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

namespace TACTICA_NAMESPACE::navigation::detail {

class LandmarkBounds {
public:
    LandmarkBounds(const MeshData& mesh, const Place& goal, StampedArray<float>& bounds)
        : surface_(mesh.surface), landmarks_(mesh.landmarks), goal_(goal.point), bounds_(bounds) {
        bounds_.clear(surface_.points.size());
        at_least_.fill(3e38f);
        at_most_.fill(3e38f);
        look_round(goal.triangle);
        const float margin = landmark_margin * landmarks_.longest + static_cast<float>(surface_.tolerance);
        for (Index landmark = 0; landmark < landmarks_.count; ++landmark) {
            at_least_[landmark] = (std::min)(at_least_[landmark], at_most_[landmark]) - margin;
            at_most_[landmark] += margin;
        }
    }

    /// No path through the funnel to the goal is shorter. From each end of the mouth, the bound falls by at
    /// most a metre for each metre along it; the worst case is where the two meet.
    [[nodiscard]] double estimate(const PathTree& tree, const Funnel& funnel) noexcept {
        const double left = bound_at(tree[funnel.left].vertex);
        const double right = bound_at(tree[funnel.right].vertex);
        const double width = tree.width_of(funnel);
        const double by_mouth =
            tree.distance_on_mouth(funnel, (left - right + width) / 2, width) + (left + right - width) / 2;
        const PathNode& apex = tree[funnel.apex];
        return funnel.apex == 0 ? by_mouth : (std::max)(by_mouth, apex.distance + bound_at(apex.vertex));
    }

private:
    /// What the goal sees of a side: the part between the lines through two points.
    struct Window {
        Edge side;
        Point right;
        Point left;
    };

    [[nodiscard]] double bound_at(Index vertex) noexcept {
        float& bound = bounds_.at(vertex, -1);
        if (bound >= 0) return static_cast<double>(bound);
        const float* const distances = landmarks_.distances_to(vertex);
        float beyond_goal = 0;
        float before_goal = 0;
        for (Index landmark = 0; landmark < landmarks_.count; ++landmark) {
            beyond_goal = greater(beyond_goal, distances[landmark] - at_most_[landmark]);
            before_goal = greater(before_goal, at_least_[landmark] - distances[landmark]);
        }
        bound = greater(beyond_goal, before_goal);
        return static_cast<double>(bound);
    }

    /// Spreads breadth first through the triangles in sight (Bungiu and others, 2014).
    void look_round(Index triangle) noexcept {
        std::array<Window, 2 * most_triangles_in_sight + 3> windows;
        std::size_t count = 0;
        const auto open = [&](Edge side, Point right, Point left) {
            if (surface_.across(side) != no_edge) windows[count++] = {side, right, left};
        };
        for (Index side = 0; side < 3; ++side) {
            const Edge edge = edge_of(triangle, side);
            see(surface_.origin(edge));
            open(edge, surface_.start(edge), surface_.end(edge));
        }
        std::size_t next = 0;
        for (; next < (std::min)(count, most_triangles_in_sight); ++next) {
            const auto [side, right, left] = windows[next];
            const Edge entry = surface_.across(side);
            const Point tip = surface_.start(before(entry));
            const bool is_past_right = turn(goal_, right, tip) >= 0;
            const bool is_before_left = turn(goal_, left, tip) <= 0;
            if (is_past_right && is_before_left) see(surface_.origin(before(entry)));
            if (is_past_right) open(after(entry), right, is_before_left ? tip : left);
            if (is_before_left) open(before(entry), is_past_right ? tip : right, left);
        }
        for (; next < count; ++next) allow_for(windows[next].side);
    }

    void see(Index vertex) noexcept {
        const auto leg = static_cast<float>(detail::distance(goal_, surface_.point(vertex)));
        const float* const distances = landmarks_.distances_to(vertex);
        for (Index landmark = 0; landmark < landmarks_.count; ++landmark) {
            at_most_[landmark] = lesser(at_most_[landmark], distances[landmark] + leg);
        }
    }

    /// Allows for a last leg that comes through a side which was not looked through.
    void allow_for(Edge side) noexcept {
        const Point start = surface_.start(side);
        const Point end = surface_.end(side);
        const auto extra =
            static_cast<float>(detail::distance(goal_, detail::nearest_on_segment(goal_, start, end)) -
                               detail::distance(start, end) / 2);
        const float* const first = landmarks_.distances_to(surface_.origin(side));
        const float* const second = landmarks_.distances_to(surface_.origin(after(side)));
        for (Index landmark = 0; landmark < landmarks_.count; ++landmark) {
            at_least_[landmark] =
                lesser(at_least_[landmark], (first[landmark] + second[landmark]) / 2 + extra);
        }
    }

    const Surface& surface_;
    const Landmarks& landmarks_;
    Point goal_;
    StampedArray<float>& bounds_;
    /// By landmark: the range of its distance to the goal.
    std::array<float, most_landmarks> at_least_{};
    std::array<float, most_landmarks> at_most_{};
};

} // namespace TACTICA_NAMESPACE::navigation::detail
