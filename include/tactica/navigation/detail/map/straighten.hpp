#pragma once

// Pulls a route through portals tight. For three points in a row, the shortest way from the first to the last
// that passes each obstacle on the same side is the convex hull of the walls' corners inside their triangle.
// That hull replaces the middle point, unless it crosses dearer ground, and so on until no point can go. On
// ground of one cost, what is left bends only round corners. It goes over the route in passes, and each tries
// only the points whose neighbours have changed.

#include <tactica/navigation/detail/map/ground.hpp>
#include <tactica/navigation/detail/map/scratch.hpp>
#include <tactica/navigation/detail/map/shapes.hpp>

#include <algorithm>

namespace TACTICA_NAMESPACE::navigation::detail::map {

class Straightener {
public:
    Straightener(const Ground& ground, RouteScratch& scratch) noexcept
        : ground_(ground), done_(scratch.route), pending_(scratch.pending), corners_(scratch.corners),
          hull_(scratch.hull), has_costs_(ground.layer().least_cost < ground.layer().greatest_cost) {}

    /// The route must not be empty.
    void run() {
        pulls_left_ = most_pulls_a_point * done_.size();
        do {
            pass();
        } while (needs_pass_);
    }

private:
    void pass() {
        needs_pass_ = false;
        pending_.assign(done_.rbegin(), done_.rend() - 1);
        done_.resize(1);
        while (!pending_.empty()) {
            if (done_.size() == 1 || done_.back().is_tight || pulls_left_ == 0) {
                advance();
            } else if (pull()) {
                --pulls_left_;
                move_on_after_pull();
            } else {
                done_.back().is_tight = true;
            }
        }
    }

    void advance() {
        done_.push_back(pending_.back());
        pending_.pop_back();
    }

    /// Testing a point reads all the ground along both its legs. So one whose leg may well change again waits
    /// for the next pass, unless it is a corner, which is usually tight at a glance.
    void move_on_after_pull() {
        if (done_.size() > 1 && done_.back().inward != Point(0)) return;
        needs_pass_ = true;
        const Point first = done_.back().point;
        advance();
        if (pending_.empty()) return;
        const double next_leg = detail::distance_squared(done_.back().point, pending_.back().point);
        const double leg = detail::distance_squared(first, done_.back().point);
        if (leg > longest_leg_ratio * longest_leg_ratio * next_leg) advance();
    }

    /// Tries to replace the last finished point. Returns whether it did.
    bool pull() {
        const Point first = done_[done_.size() - 2].point;
        const Waypoint& middle = done_.back();
        const Point last = pending_.back().point;
        const double bend = turn(first, middle.point, last);
        side_ = bend > 0 ? 1 : -1;
        if (bend != 0 && inside(middle.inward, middle.point - first) > 0 &&
            inside(middle.inward, last - middle.point) > 0) {
            return false;
        }
        Waypoint end{last, pending_.back().inward};
        // Where even the straight line costs more, the walls need not be looked at.
        if (has_costs_ && leg_cost(first, end) > cost_to_beat(first)) return false;
        corners_.clear();
        if (bend != 0) gather_corners(first, middle.point, last);
        wrap_corners(first, last);
        hull_.push_back(hull_.empty() ? end : Waypoint{last, end.inward});
        if (has_costs_ && !hull_is_cheaper(first)) return false;
        done_.pop_back();
        done_.back().is_tight = false;
        pending_.pop_back();
        pending_.insert(pending_.end(), hull_.rbegin(), hull_.rend());
        return true;
    }

    /// Above 0 if `offset` points to the inner side of a leg that runs `along`.
    [[nodiscard]] double inside(Point offset, Point along) const noexcept {
        return side_ * detail::cross(along, offset);
    }

    [[nodiscard]] double leg_cost(Point from, Waypoint& to) const noexcept {
        if (to.leg_cost < 0) to.leg_cost = ground_.cost(from, to.point);
        return to.leg_cost;
    }

    /// That of the two legs at the last finished point, and a little for the corner between them.
    [[nodiscard]] double cost_to_beat(Point from) noexcept {
        return leg_cost(from, done_.back()) + leg_cost(done_.back().point, pending_.back()) +
               corner_worth * ground_.frame().cell;
    }

    [[nodiscard]] bool hull_is_cheaper(Point from) noexcept {
        double left = cost_to_beat(from);
        for (Waypoint& corner : hull_) {
            left -= leg_cost(from, corner);
            if (left < 0) return false;
            from = corner.point;
        }
        return true;
    }

    /// Lists the corners whose obstacles reach into the triangle.
    void gather_corners(Point first, Point middle, Point last) {
        const Frame& frame = ground_.frame();
        const Point low((std::min)({first.x, middle.x, last.x}), (std::min)({first.y, middle.y, last.y}));
        const Point high((std::max)({first.x, middle.x, last.x}), (std::max)({first.y, middle.y, last.y}));
        const Range tiles{frame.tile_at(low), frame.tile_at(high)};
        const double step_height = detail::distance(first, last);
        const double least_height = line_hair * step_height;
        const Point base = (first - last) * side_;
        const double apex_height = detail::cross(base, Point(middle - first));
        const auto gather = [&](glm::ivec2 place) {
            for (const Node& corner : ground_.tile(place).corners()) {
                // Triangles are thin, so this one test rules out nearly all.
                const double height = detail::cross(base, Point(corner.point - first));
                if (std::abs(height - apex_height / 2) > apex_height / 2 + step_height ||
                    height <= least_height)
                    continue;
                // A corner that touches a leg counts if its obstacle lies on the inner side.
                const Point within = corner.point + corner.inward() * search_tolerance;
                if (inside(within - first, middle - first) > 0 &&
                    inside(within - middle, last - middle) > 0 && is_between(corner.point, low, high)) {
                    corners_.push_back({corner.point, corner.inward()});
                }
            }
        };
        if (tiles.high.x - tiles.low.x < 2 || tiles.high.y - tiles.low.y < 2) return tiles.for_each(gather);
        for (int row = tiles.low.y; row <= tiles.high.y; ++row) {
            tiles_in_row(row, {first, middle, last}).for_each(gather);
        }
    }

    [[nodiscard]] static bool is_between(Point point, Point low, Point high) noexcept {
        return (std::min)({point.x - low.x, point.y - low.y, high.x - point.x, high.y - point.y}) > -1;
    }

    [[nodiscard]] Range tiles_in_row(int row, const std::array<Point, 3>& triangle) const noexcept {
        const Frame& frame = ground_.frame();
        const Interval band{frame.tile_corner({0, row}).y - 1, frame.tile_corner({0, row + 1}).y + 1};
        Interval span{endless, -endless};
        for (std::size_t i = 0; i < 3; ++i) {
            if (const auto side = extent_in_band(triangle[i], triangle[(i + 1) % 3], band)) {
                span = {(std::min)(span.low, side->low), (std::max)(span.high, side->high)};
            }
        }
        return {{frame.tile_at({span.low - 1, 0}).x, row}, {frame.tile_at({span.high + 1, 0}).x, row}};
    }

    /// Gift wrapping: from each point of the hull, the next is the corner that lies farthest out.
    void wrap_corners(Point from, Point last) {
        hull_.clear();
        while (!corners_.empty()) {
            Waypoint next = corners_.front();
            for (const Waypoint& corner : corners_) {
                if (inside(corner.point - from, next.point - from) < 0) next = corner;
            }
            hull_.push_back(next);
            from = next.point;
            const double least_height = line_hair * detail::distance(from, last);
            std::erase_if(corners_, [&](const Waypoint& corner) {
                return inside(corner.point - from, last - from) >= -least_height;
            });
        }
    }

    const Ground& ground_;
    StdVector<Waypoint>& done_;
    StdVector<Waypoint>& pending_; ///< The rest of the route, last first.
    StdVector<Waypoint>& corners_;
    StdVector<Waypoint>& hull_;
    bool has_costs_;
    bool needs_pass_ = false;
    std::size_t pulls_left_ = 0;
    double side_ = 1; ///< 1 where the route turns left, and -1 where it turns right.
};

} // namespace TACTICA_NAMESPACE::navigation::detail::map
