#pragma once

#include <tactica/core/memory.hpp>
#include <tactica/navigation/detail/search/funnel.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::navigation::detail {

/// A value for each index that lasts for one search, and is forgotten at no cost.
template <class T>
class Notes {
public:
    void forget_all(std::size_t count) {
        if (++search_ == 0) {
            entries_.clear();
            search_ = 1;
        }
        if (entries_.size() < count) entries_.resize(count);
    }

    [[nodiscard]] T value_or(Index index, T blank) const noexcept {
        return entries_[index].search == search_ ? entries_[index].value : blank;
    }

    /// The value, which starts as `blank`.
    [[nodiscard]] T& at(Index index, T blank) noexcept {
        entries_[index] = {search_, value_or(index, blank)};
        return entries_[index].value;
    }

private:
    struct Entry {
        std::uint32_t search = 0;
        T value{};
    };

    StdVector<Entry> entries_;
    std::uint32_t search_ = 0;
};

/// A* over the junctions of a surface. Each route carries its own funnel, so its cost is its true length, and
/// it runs through corridors without touching the queue. A route is dropped only when another is no longer
/// to both ends of a side, or shorter to its apex; neither can lose the shortest path.
class Search {
public:
    Search() = default;

    /// A search that ties more knots than this for each triangle settles for any way.
    explicit Search(std::size_t knots_a_triangle) noexcept : knots_a_triangle_(knots_a_triangle) {}

    void reserve(const Surface& surface) {
        const std::size_t triangles = surface.triangles.size();
        distances_.forget_all(surface.points.size());
        signposts_.forget_all(triangles);
        arrivals_.forget_all(4 * triangles);
        strings_.reserve(3 * triangles + 4);
        routes_.reserve(2 * triangles + 3);
        queue_.reserve(triangles + 3);
    }

    /// Appends the corners between two places on one island, last first.
    void find_corners(const Surface& surface, const Place& start, const Place& goal,
                      StdVector<glm::vec2>& corners) {
        if (start.triangle == goal.triangle) return;
        surface_ = &surface;
        start_ = start;
        goal_ = goal;
        if (!run(Aim::shortest)) run(Aim::any_way);
        for (Index knot = last_bend_; knot != 0; knot = strings_[knot].parent) {
            corners.push_back(surface.points[strings_[knot].vertex]);
        }
    }

private:
    /// Settling for any way crosses each side once, so it ends and finds the goal whatever the geometry.
    enum class Aim : std::uint8_t { shortest, any_way };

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

    /// Lengths within this factor are ties. A detour must lose by more, or two ties could drop each other.
    static constexpr double tie_factor = 1 + 1e-12;
    static constexpr double detour_factor = 1 + 1e-9;

    bool run(Aim aim) {
        aim_ = aim;
        reserve(*surface_);
        strings_.restart(start_.point);
        routes_.clear();
        queue_.clear();
        shortest_ = endless;
        last_bend_ = 0;
        signpost_goal();
        for (const Index corner : surface_->triangles[start_.triangle].corners) tie(0, corner);
        for (Index side = 0; side < 3; ++side) {
            if ((exits_of(start_.triangle) >> side & 1) == 0) continue;
            offer({.left = 1 + (side + 1) % 3, .right = 1 + side}, edge_of(start_.triangle, side));
        }
        const std::size_t most_knots = knots_a_triangle_ * (surface_->triangles.size() + 256);
        while (!queue_.empty() && queue_.front().estimate < shortest_) {
            if (aim_ == Aim::shortest && strings_.size() > most_knots) return false;
            std::pop_heap(queue_.begin(), queue_.end());
            const Route route = routes_[queue_.back().route];
            queue_.pop_back();
            if (!route.is_beaten && !is_detour(route.funnel)) follow(route.funnel, route.exit);
        }
        return shortest_ < endless;
    }

    /// Opens the one dead end worth entering. Whatever reaches its mouth has no better way to go.
    void signpost_goal() noexcept {
        for (const Triangle* end = &surface_->triangles[goal_.triangle]; end->outlet != no_outlet;) {
            const Edge mouth = end->across[end->outlet];
            signposts_.at(triangle_of(mouth), 0) = bit_of(mouth);
            end = &surface_->triangles[triangle_of(mouth)];
        }
    }

    [[nodiscard]] Index exits_of(Index triangle) const noexcept {
        return signposts_.value_or(triangle, surface_->triangles[triangle].through_sides);
    }

    Index tie(Index parent, Index vertex) {
        const Index knot = strings_.tie(parent, surface_->point(vertex), vertex);
        double& best = distances_.at(vertex, endless);
        best = (std::min)(best, strings_[knot].distance);
        return knot;
    }

    [[nodiscard]] bool is_detour(const Funnel& funnel) const noexcept {
        if (aim_ == Aim::any_way || funnel.apex == 0) return false;
        const Knot& apex = strings_[funnel.apex];
        return apex.distance > distances_.value_or(apex.vertex, endless) * detour_factor;
    }

    /// Carries a funnel down a corridor, as far as the goal or the next junction.
    void follow(Funnel funnel, Edge exit) {
        for (;;) {
            const Edge entry = surface_->across(exit);
            const Index triangle = triangle_of(entry);
            if (triangle == goal_.triangle) return arrive(funnel);
            const Index exits = exits_of(triangle) & ~bit_of(entry);
            if (exits == 0 || triangle == start_.triangle) return;
            const Index tip = surface_->origin(before(entry));
            const Point point = surface_->point(tip);
            if (exits == bit_of(after(entry))) {
                Index bend = strings_.bend_on_left(funnel, point);
                if (bend == funnel.apex) funnel.apex = bend = strings_.bend_on_right(funnel, point);
                funnel.left = tie(bend, tip);
                exit = after(entry);
            } else if (exits == bit_of(before(entry))) {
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

    void arrive(const Funnel& funnel) noexcept {
        const Index bend = strings_.bend_towards(funnel, goal_.point);
        const double length = strings_.distance_via(bend, goal_.point);
        if (length >= shortest_) return;
        shortest_ = length;
        last_bend_ = bend;
    }

    /// Queues a route unless a rival through the same side beats it, and unlinks the rivals that it beats.
    void offer(const Funnel& funnel, Edge exit) {
        if (is_detour(funnel)) return;
        Index& first = arrivals_.at(exit, no_index);
        if (aim_ == Aim::any_way && first != no_index) return;
        const double left = strings_[funnel.left].distance;
        const double right = strings_[funnel.right].distance;
        for (Index* link = &first; *link != no_index;) {
            Route& rival = routes_[*link];
            const double rival_left = strings_[rival.funnel.left].distance;
            const double rival_right = strings_[rival.funnel.right].distance;
            if (rival_left <= left * tie_factor && rival_right <= right * tie_factor) return;
            if (left <= rival_left && right <= rival_right) {
                rival.is_beaten = true;
                *link = rival.rival;
            } else {
                link = &rival.rival;
            }
        }
        routes_.push_back({funnel, exit, first});
        first = count_of(routes_) - 1;
        queue_.push_back({estimate(funnel), first});
        std::push_heap(queue_.begin(), queue_.end());
    }

    /// The shortest way through the funnel's mouth to the goal, if nothing else stood in the way. A goal
    /// behind the mouth is as far as its mirror image.
    [[nodiscard]] double estimate(const Funnel& funnel) const noexcept {
        const Point right = strings_[funnel.right].point;
        const Point mouth = strings_[funnel.left].point - right;
        Point goal = goal_.point;
        const double behind = detail::cross(mouth, Point(goal - right));
        if (behind > 0) goal += Point(mouth.y, -mouth.x) * (2 * behind / detail::length_squared(mouth));
        return strings_.distance_via(strings_.bend_towards(funnel, goal), goal);
    }

    std::size_t knots_a_triangle_ = 16;
    const Surface* surface_ = nullptr;
    Place start_;
    Place goal_;
    Aim aim_ = Aim::shortest;
    double shortest_ = endless;
    Index last_bend_ = 0;
    Strings strings_;
    StdVector<Route> routes_;
    StdVector<Queued> queue_;
    Notes<double> distances_; ///< By vertex: the shortest string so far.
    Notes<Index> signposts_;  ///< By triangle: the bit of the side that leads down the goal's dead end.
    Notes<Index> arrivals_;   ///< By edge: the first route through it.
};

} // namespace TACTICA_NAMESPACE::navigation::detail
