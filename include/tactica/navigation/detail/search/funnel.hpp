#pragma once

#include <tactica/core/memory.hpp>
#include <tactica/navigation/detail/surface.hpp>

#include <cstddef>

namespace TACTICA_NAMESPACE::navigation::detail {

/// The end of a taut string from the start.
struct Knot {
    Point point = Point(0);
    double distance = 0;
    Index parent = no_index;
    Index vertex = no_index;
};

/// The strings to both ends of a side, which run together as far as `apex` (Lee and Preparata, 1984).
struct Funnel {
    Index apex = 0;
    Index left = 0;
    Index right = 0;
};

/// Every string of one search. Funnels share their knots, so one is three numbers, and free to copy.
class Strings {
public:
    void restart(Point start) {
        knots_.clear();
        knots_.push_back({.point = start});
    }

    void reserve(std::size_t count) { knots_.reserve(count); }

    [[nodiscard]] const Knot& operator[](Index knot) const noexcept { return knots_[knot]; }
    [[nodiscard]] std::size_t size() const noexcept { return knots_.size(); }

    Index tie(Index parent, Point point, Index vertex) {
        knots_.push_back({point, distance_via(parent, point), parent, vertex});
        return count_of(knots_) - 1;
    }

    [[nodiscard]] double distance_via(Index knot, Point point) const noexcept {
        return knots_[knot].distance + detail::distance(knots_[knot].point, point);
    }

    /// The last knot of the left string that a string to `point` bends round; the apex if none.
    [[nodiscard]] Index bend_on_left(const Funnel& funnel, Point point) const noexcept {
        Index knot = funnel.left;
        while (knot != funnel.apex && side_of_string(knot, point) <= 0) knot = knots_[knot].parent;
        return knot;
    }

    [[nodiscard]] Index bend_on_right(const Funnel& funnel, Point point) const noexcept {
        Index knot = funnel.right;
        while (knot != funnel.apex && side_of_string(knot, point) >= 0) knot = knots_[knot].parent;
        return knot;
    }

    /// The last knot on the way to a point beyond the funnel's mouth.
    [[nodiscard]] Index bend_towards(const Funnel& funnel, Point point) const noexcept {
        const Index knot = bend_on_left(funnel, point);
        return knot != funnel.apex ? knot : bend_on_right(funnel, point);
    }

private:
    [[nodiscard]] double side_of_string(Index knot, Point point) const noexcept {
        return turn(knots_[knots_[knot].parent].point, knots_[knot].point, point);
    }

    StdVector<Knot> knots_;
};

} // namespace TACTICA_NAMESPACE::navigation::detail
