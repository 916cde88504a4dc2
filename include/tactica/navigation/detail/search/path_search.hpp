#pragma once

// The search for one goal, which is A*. It enters no dead end but the goal's own. Its estimate is the
// straight line to the goal, or what the mesh's landmarks prove if that is more. A search that is swamped by
// routes starts again and settles for any path, which is in practice a few tenths of a percent longer.

#include <tactica/core/navigator.hpp>
#include <tactica/navigation/detail/search/funnel_search.hpp>
#include <tactica/navigation/detail/search/landmark_bounds.hpp>
#include <tactica/navigation/detail/search/queries.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>

namespace TACTICA_NAMESPACE::navigation::detail {

/// The target of a search for one place.
class OneGoal {
public:
    static constexpr bool needs_every_vertex = false;

    /// No path of `longest` or more is accepted.
    OneGoal(const MeshData& mesh, PathScratch& scratch, const Place& goal, double longest) noexcept
        : mesh_(mesh), scratch_(scratch), tree_(scratch.search.tree), goal_(goal), shortest_(longest) {}

    /// Marks the way down the goal's dead end, if it is in one; whatever meets that way has no better one to
    /// go. If that takes until `last_step`, the search is left to try every dead end instead.
    void mark_dead_end(std::uint64_t last_step) {
        const Surface& surface = mesh_.surface;
        scratch_.goal_sides.clear(surface.triangles.size());
        for (const Triangle* end = &surface.triangles[goal_.triangle]; end->outlet != no_outlet;) {
            const Edge mouth = end->across[end->outlet];
            if (shortest_ < endless && is_out_of_range(mouth)) return;
            tries_dead_ends_ = scratch_.search.work >= last_step;
            if (tries_dead_ends_) return;
            ++scratch_.search.work;
            scratch_.goal_sides.at(triangle_of(mouth), 0) = bit_of(mouth);
            end = &surface.triangles[triangle_of(mouth)];
        }
    }

    void use_landmarks() { landmarks_.emplace(mesh_, goal_, scratch_.bounds); }

    /// The last node before the goal, on the shortest path so far.
    [[nodiscard]] std::optional<Index> last_bend() const noexcept { return last_bend_; }
    [[nodiscard]] double bound() const noexcept { return shortest_; }

    [[nodiscard]] Index exits_of(Index triangle) const noexcept {
        const Triangle& own = mesh_.surface.triangles[triangle];
        return scratch_.goal_sides.value_or(triangle,
                                            tries_dead_ends_ ? own.open_sides() : own.through_sides);
    }

    bool enter(Index triangle, const Funnel& funnel) noexcept {
        if (triangle != goal_.triangle) return true;
        const Index bend = tree_.bend_towards(funnel, goal_.point);
        const double length = tree_.distance_via(bend, goal_.point);
        if (length < shortest_) {
            shortest_ = length;
            last_bend_ = bend;
        }
        return false;
    }

    [[nodiscard]] double estimate(const Funnel& funnel) noexcept {
        const double straight = straight_estimate(funnel);
        return landmarks_ ? (std::max)(straight, landmarks_->estimate(tree_, funnel)) : straight;
    }

private:
    [[nodiscard]] bool is_out_of_range(Edge side) const noexcept {
        const Point nearest =
            detail::nearest_on_segment(goal_.point, mesh_.surface.start(side), mesh_.surface.end(side));
        return detail::distance(nearest, goal_.point) > shortest_;
    }

    /// The shortest way through the funnel's mouth to the goal, if nothing else stood in the way. A goal
    /// behind the mouth is as far as its mirror image.
    [[nodiscard]] double straight_estimate(const Funnel& funnel) const noexcept {
        const Point right = tree_[funnel.right].point;
        const Point mouth = tree_[funnel.left].point - right;
        Point goal = goal_.point;
        const double behind = detail::cross(mouth, Point(goal - right));
        if (behind > 0) goal += Point(mouth.y, -mouth.x) * (2 * behind / detail::length_squared(mouth));
        return tree_.distance_through(funnel, goal);
    }

    const MeshData& mesh_;
    PathScratch& scratch_;
    const PathTree& tree_;
    Place goal_;
    double shortest_;
    std::optional<Index> last_bend_;
    bool tries_dead_ends_ = false;
    std::optional<LandmarkBounds> landmarks_;
};

/// One call of `Pathfinder::find_path_within`.
class PathSearch {
public:
    PathSearch(const MeshData& mesh, PathScratch& scratch, SearchLimit limit) noexcept
        : mesh_(mesh), surface_(mesh.surface), queries_(mesh), scratch_(scratch), limit_(limit) {}

    /// The work after which a search settles for any path.
    [[nodiscard]] static std::uint64_t usual_patience(const Surface& surface) noexcept {
        return search_steps_a_triangle * surface.triangles.size() + spare_search_steps;
    }

    Reach find_path(glm::vec2 from, glm::vec2 to, std::uint64_t patience, Path& path) {
        path.points.clear();
        scratch_.search.work = 0;
        if (!queries_.can_answer(from) || !detail::is_finite(to)) return Reach::absent;
        if (!detail::is_finite(limit_.length) && !is_positive_infinity(limit_.length)) return Reach::absent;
        const Place start = queries_.nearest_place(from);
        const Place goal = nearest_reachable(start, to);
        const std::optional<End> end = search(start, goal, patience);
        if (!end) return Reach::absent;

        const bool is_complete = surface_.are_together(end->point, widened(to));
        path.points.push_back(is_complete ? to : rounded(end->point));
        const PathTree& tree = scratch_.search.tree;
        for (Index node = end->last_bend; node != 0; node = tree[node].parent) {
            path.points.push_back(surface_.points[tree[node].vertex]);
        }
        path.points.push_back(surface_.are_together(start.point, widened(from)) ? from
                                                                                : rounded(start.point));
        std::reverse(path.points.begin(), path.points.end());
        // An end that lies on a corner would be there twice.
        path.points.erase(std::unique(path.points.begin(), path.points.end()), path.points.end());
        if (path.points.size() == 1) path.points.push_back(path.points.front());
        const Reach reach = is_complete ? Reach::complete : Reach::partial;
        return limits_length() ? absent_if_longer(reach, limit_.length, path) : reach;
    }

private:
    /// Where a path ends, and the node before that.
    struct End {
        Point point;
        Index last_bend;
    };

    [[nodiscard]] static bool is_positive_infinity(const float& value) noexcept {
        return to_bits(value) == 0x7f80'0000;
    }

    [[nodiscard]] bool limits_length() const noexcept { return limit_.length < SearchLimit().length; }

    [[nodiscard]] Place nearest_reachable(const Place& start, glm::vec2 to) const noexcept {
        const Index island = surface_.triangles[start.triangle].island;
        const std::optional<Place> goal = queries_.locate(widened(to));
        if (goal && surface_.triangles[goal->triangle].island == island) return *goal;
        const Place nearest = queries_.nearest_on_walls(to, island);
        return surface_.are_together(nearest.point, widened(to)) ? nearest : queries_.settled(nearest);
    }

    [[nodiscard]] std::optional<End> search(const Place& start, const Place& goal, std::uint64_t patience) {
        if (start.triangle == goal.triangle) return End{goal.point, 0};
        const std::uint64_t most_work = limit_.work == SearchLimit().work ? endless_work : limit_.work;
        // The path's ends may yet move by the tolerance, so its own length has the last word.
        const double longest =
            limits_length() ? static_cast<double>(limit_.length) * detour_factor + 4 * surface_.tolerance
                            : endless;
        for (const Aim aim : {Aim::shortest, Aim::any_path}) {
            OneGoal target(mesh_, scratch_, goal, longest);
            const std::uint64_t last_step =
                aim == Aim::shortest ? (std::min)(patience, most_work) : most_work;
            const bool is_over = run(target, start, aim, last_step);
            if (target.last_bend()) return End{goal.point, *target.last_bend()};
            if (is_over && limits_length()) return std::nullopt;
            if (scratch_.search.work >= most_work) break;
        }
        return nearest_reached(goal.point, longest);
    }

    bool run(OneGoal& target, const Place& start, Aim aim, std::uint64_t last_step) {
        const std::uint64_t stride = limits_length() ? steps_between_checks : endless_work;
        target.mark_dead_end(last_step / 2);
        FunnelSearch search(surface_, scratch_.search, target, aim);
        search.start(start);
        if (mesh_.landmarks.count > 0) {
            const std::uint64_t trial = scratch_.search.work + steps_before_landmarks;
            if (search.run_until((std::min)(trial, last_step), stride)) return true;
            target.use_landmarks();
        }
        const SearchState& state = scratch_.search;
        while (!search.run_until((std::min)(state.work + steps_between_crowding_checks, last_step), stride)) {
            const bool is_crowded = state.routes.size() > most_routes_a_side * state.sides_reached;
            if (state.work >= last_step || (aim == Aim::shortest && is_crowded)) return false;
        }
        return true;
    }

    /// For a search that has run out of work: the vertex nearest the goal that it has a path to.
    [[nodiscard]] End nearest_reached(Point goal, double longest) const noexcept {
        const PathTree& tree = scratch_.search.tree;
        const auto rank = [&](Index node) {
            return std::pair(detail::distance_squared(tree[node].point, goal), tree[node].distance);
        };
        Index best = 0;
        for (Index node = 1; node < tree.size(); ++node) {
            if (tree[node].distance < longest && rank(node) < rank(best)) best = node;
        }
        if (best == 0) return {tree[0].point, 0};
        const Place corner{tree[best].point, triangle_of(surface_.fans[tree[best].vertex])};
        const Point from = tree[tree[best].parent].point;
        return {queries_.is_pinched(corner) ? queries_.backed_off(corner.point, from) : corner.point,
                tree[best].parent};
    }

    const MeshData& mesh_;
    const Surface& surface_;
    Queries queries_;
    PathScratch& scratch_;
    SearchLimit limit_;
};

} // namespace TACTICA_NAMESPACE::navigation::detail
