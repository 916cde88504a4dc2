#pragma once

#include <tactica/navigation/detail/funnel.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace TACTICA_NAMESPACE::navigation::detail {

/// A* over the junctions of a surface. Each route carries its own funnel, so its cost is its true length, and
/// it runs through corridors without touching the queue. A route is dropped only when another is no longer
/// to both ends of a side, or shorter to its apex; neither can lose the shortest path.
class Search {
public:
    /// Appends the corners between two places on one island, last first.
    void find_corners(const Surface& surface, const Place& start, const Place& goal,
                      std::vector<glm::vec2>& corners) {
        if (start.triangle == goal.triangle) return;
        surface_ = &surface;
        start_ = start;
        goal_ = goal;
        if (!run(true)) run(false);
        for (Index knot = last_bend_; knot != 0; knot = strings_[knot].parent) {
            corners.push_back(surface.points[strings_[knot].vertex]);
        }
    }

private:
    /// A funnel about to leave a junction.
    struct Route {
        Funnel funnel;
        Edge exit;
        Index rival; ///< The next route through the same side.
        bool is_beaten = false;
    };

    struct Queued {
        double estimate;
        Index route;

        bool operator<(const Queued& other) const noexcept {
            return estimate != other.estimate ? estimate > other.estimate : route < other.route;
        }
    };

    /// Valid only while `search` is the current one, which saves clearing.
    template <class T>
    struct Stamped {
        std::uint32_t search = 0;
        T value{};
    };

    static constexpr double rounding = 1e-11;

    bool run(bool is_exact) {
        is_exact_ = is_exact;
        begin();
        const Triangle& first = surface_->triangles[start_.triangle];
        for (const Index corner : first.corners) tie(0, corner);
        for (Index side = 0; side < 3; ++side) {
            if ((exits_of(start_.triangle) >> side & 1) == 0) continue;
            offer({0, 1 + (side + 1) % 3, 1 + side}, edge_of(start_.triangle, side));
        }
        const std::size_t most_knots = 32 * surface_->triangles.size() + 1024;
        while (!queue_.empty() && queue_.front().estimate < shortest_) {
            if (is_exact_ && strings_.size() > most_knots) return false;
            std::pop_heap(queue_.begin(), queue_.end());
            const Route route = routes_[queue_.back().route];
            queue_.pop_back();
            if (!route.is_beaten && !is_detour(route.funnel)) follow(route.funnel, route.exit);
        }
        return shortest_ < endless;
    }

    void begin() {
        if (++search_ == 0) {
            *this = Search(*surface_, start_, goal_, is_exact_);
        }
        if (distances_.size() < surface_->points.size()) distances_.resize(surface_->points.size());
        if (signposts_.size() < surface_->triangles.size()) {
            signposts_.resize(surface_->triangles.size());
            arrivals_.resize(4 * surface_->triangles.size());
        }
        strings_.restart(start_.point);
        routes_.clear();
        queue_.clear();
        shortest_ = endless;
        last_bend_ = 0;
        for (const Triangle* end = &surface_->triangles[goal_.triangle]; end->outlet != 3;) {
            const Edge mouth = end->across[end->outlet];
            signposts_[triangle_of(mouth)] = {search_, 1U << side_of(mouth)};
            end = &surface_->triangles[triangle_of(mouth)];
        }
    }

    [[nodiscard]] Index exits_of(Index triangle) const noexcept {
        const auto& signpost = signposts_[triangle];
        return signpost.search == search_ ? signpost.value : surface_->triangles[triangle].through_sides;
    }

    Index tie(Index parent, Index vertex) {
        const Index knot = strings_.tie(parent, surface_->point(vertex), vertex);
        auto& best = distances_[vertex];
        if (best.search != search_ || strings_[knot].distance < best.value)
            best = {search_, strings_[knot].distance};
        return knot;
    }

    [[nodiscard]] bool is_detour(const Funnel& funnel) const noexcept {
        const Knot& apex = strings_[funnel.apex];
        return is_exact_ && funnel.apex != 0 && apex.distance > distances_[apex.vertex].value * (1 + 1e-9);
    }

    void follow(Funnel funnel, Edge exit) {
        for (;;) {
            const Edge entry = surface_->across(exit);
            const Index triangle = triangle_of(entry);
            if (triangle == goal_.triangle) return arrive(funnel);
            const Index exits = exits_of(triangle) & ~(1U << side_of(entry));
            if (exits == 0 || triangle == start_.triangle) return;
            const Index tip = surface_->origin(before(entry));
            const Point point = surface_->point(tip);
            if (exits == 1U << side_of(after(entry))) {
                Index bend = strings_.bend_on_left(funnel, point);
                if (bend == funnel.apex) funnel.apex = bend = strings_.bend_on_right(funnel, point);
                funnel.left = tie(bend, tip);
                exit = after(entry);
            } else if (exits == 1U << side_of(before(entry))) {
                Index bend = strings_.bend_on_right(funnel, point);
                if (bend == funnel.apex) funnel.apex = bend = strings_.bend_on_left(funnel, point);
                funnel.right = tie(bend, tip);
                exit = before(entry);
            } else {
                const Index left = strings_.bend_on_left(funnel, point);
                const Index right = left == funnel.apex ? strings_.bend_on_right(funnel, point) : funnel.apex;
                const Index knot = tie(left == funnel.apex ? right : left, tip);
                offer({left, funnel.left, knot}, before(entry));
                offer({right, knot, funnel.right}, after(entry));
                return;
            }
        }
    }

    void arrive(const Funnel& funnel) {
        const Index bend = strings_.bend_towards(funnel, goal_.point);
        const double length = strings_.distance_via(bend, goal_.point);
        if (length >= shortest_) return;
        shortest_ = length;
        last_bend_ = bend;
    }

    void offer(const Funnel& funnel, Edge exit) {
        if (is_detour(funnel)) return;
        auto& arrivals = arrivals_[exit];
        if (arrivals.search != search_) arrivals = {search_, no_index};
        const double left = strings_[funnel.left].distance;
        const double right = strings_[funnel.right].distance;
        for (Index* link = &arrivals.value; *link != no_index;) {
            Route& rival = routes_[*link];
            const double rival_left = strings_[rival.funnel.left].distance;
            const double rival_right = strings_[rival.funnel.right].distance;
            if (!is_exact_ || (rival_left <= left * (1 + rounding) && rival_right <= right * (1 + rounding)))
                return;
            if (left <= rival_left && right <= rival_right) {
                rival.is_beaten = true;
                *link = rival.rival;
            } else {
                link = &rival.rival;
            }
        }
        routes_.push_back({funnel, exit, arrivals.value});
        arrivals.value = count_of(routes_) - 1;
        queue_.push_back({estimate(funnel), arrivals.value});
        std::push_heap(queue_.begin(), queue_.end());
    }

    /// The shortest way through the funnel's mouth to the goal, if nothing else stood in the way.
    [[nodiscard]] double estimate(const Funnel& funnel) const noexcept {
        const Point right = strings_[funnel.right].point;
        const Point mouth = strings_[funnel.left].point - right;
        Point goal = goal_.point;
        const double behind = detail::cross(mouth, Point(goal - right));
        if (behind > 0) goal += Point(mouth.y, -mouth.x) * (2 * behind / detail::length_squared(mouth));
        return strings_.distance_via(strings_.bend_towards(funnel, goal), goal);
    }

public:
    Search() = default;

private:
    Search(const Surface& s, const Place& a, const Place& b, bool e)
        : surface_(&s), start_(a), goal_(b), is_exact_(e), search_(1) {}

    const Surface* surface_ = nullptr;
    Place start_;
    Place goal_;
    bool is_exact_ = true;
    std::uint32_t search_ = 0;
    double shortest_ = endless;
    Index last_bend_ = 0;
    Strings strings_;
    std::vector<Route> routes_;
    std::vector<Queued> queue_;
    std::vector<Stamped<double>> distances_; ///< By vertex.
    std::vector<Stamped<Index>> signposts_;  ///< By triangle: the side that leads down the goal's dead end.
    std::vector<Stamped<Index>> arrivals_;   ///< By edge: the first route through it.
};

} // namespace TACTICA_NAMESPACE::navigation::detail
