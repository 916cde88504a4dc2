#pragma once

// Finds the nearest point on any wall. It looks in the point's own tile first, then halves the map again and
// again, nearer half first, and passes over whatever is farther than the best so far.

#include <tactica/core/navigator.hpp>
#include <tactica/navigation/detail/map/ground.hpp>

#include <algorithm>
#include <optional>

namespace TACTICA_NAMESPACE::navigation::detail::map {

/// `enters(part)` may rule out a part, and `accepts(point)` a point of a wall.
template <class Enters, class Accepts>
class NearestWall {
public:
    NearestWall(const Ground& ground, Point point, const Enters& enters, const Accepts& accepts) noexcept
        : ground_(ground), point_(point), enters_(enters), accepts_(accepts) {}

    [[nodiscard]] std::optional<Point> find() && {
        const Frame& frame = ground_.frame();
        own_ = {0, frame.tile_at(point_)};
        if (enters_(own_)) scan(ground_.tile(own_.tile));
        // A tile keeps every wall that is this near.
        if (least_ < wall_margin * wall_margin) return nearest_;
        Part whole{block_level};
        while (1 << whole.level / 2 < (std::max)(frame.columns, frame.rows)) whole.level += 2;
        descend(whole);
        return nearest_;
    }

private:
    [[nodiscard]] double squared_distance_to(const Part& part) const noexcept {
        const Frame& frame = ground_.frame();
        if (part.tile.x >= frame.columns || part.tile.y >= frame.rows) return endless;
        const glm::ivec2 beyond = part.tile + (glm::ivec2(1) << Part::shifts(part.level));
        return Box{rounded(frame.tile_corner(part.tile)), rounded(frame.tile_corner(beyond))}
            .squared_distance_to(point_);
    }

    void descend(const Part& part) {
        if (part == own_ || !enters_(part)) return;
        if (part.level == 0) return scan(ground_.tile(part.tile));
        const std::array squares{squared_distance_to(part.half(0)), squared_distance_to(part.half(1))};
        const std::size_t nearer = squares[1] < squares[0] ? 1 : 0;
        for (const std::size_t half : {nearer, 1 - nearer}) {
            if (squares[half] < least_) descend(part.half(half));
        }
    }

    void scan(const Tile& tile) {
        if (tile.walls.empty()) return;
        const auto is_nearer = [&](Index, double squared) { return squared < least_; };
        tile.wall_tree.for_each_near(tile.wall_root, point_, is_nearer, [&](const BoxNode& leaf) {
            for (const TileWall& wall : std::span(tile.walls).subspan(leaf.first, leaf.count)) {
                const Point on_wall =
                    detail::nearest_on_segment(point_, widened(wall.from), widened(wall.to));
                const double squared = detail::distance_squared(point_, on_wall);
                if (squared >= least_ || !accepts_(on_wall)) continue;
                least_ = squared;
                nearest_ = on_wall;
            }
        });
    }

    const Ground& ground_;
    Point point_;
    const Enters& enters_;
    const Accepts& accepts_;
    Part own_;
    double least_ = endless;
    std::optional<Point> nearest_;
};

/// The point itself if it is on the ground, or else the nearest one that is. Nothing if there is no ground.
[[nodiscard]] inline std::optional<Point> settle(const Ground& ground, Point point) noexcept {
    const Tile& tile = ground.tile(ground.frame().tile_at(point));
    if (tile.walls.empty() ? !tile.nodes.empty() : ground.is_inside(point)) return point;
    const auto any = [](const auto&) { return true; };
    return NearestWall(ground, point, any, any).find();
}

/// The same for a caller's point, which may not be finite, on ground that may not exist.
[[nodiscard]] inline std::optional<Point> settle(const std::optional<Ground>& ground,
                                                 const glm::vec2& point) noexcept {
    if (!ground || !detail::is_finite(point)) return std::nullopt;
    return settle(*ground, ground->frame().to_steps(point));
}

[[nodiscard]] inline bool are_together(Point one, Point other) noexcept {
    return detail::distance_squared(one, other) <= tolerance * tolerance;
}

/// `settled` in metres; but `wanted` itself, if only rounding kept it off the ground.
[[nodiscard]] inline glm::vec2 in_place_of(const Frame& frame, glm::vec2 wanted, Point settled) noexcept {
    return are_together(settled, frame.to_steps(wanted)) ? wanted : frame.to_metres(settled);
}

[[nodiscard]] inline Walk walk(const Ground& ground, Point from, glm::vec2 to) noexcept {
    const Point target = ground.frame().to_steps(to);
    const Hit hit = ground.cast(from, target, tolerance);
    if (hit.wall == nullptr) return {.end = to};
    const Point along = widened(hit.wall->to) - widened(hit.wall->from);
    const Point normal = Point(-along.y, along.x) / detail::length(along);
    // The hit is a little inside the obstacle, so go back to the wall itself.
    const double height = detail::dot(normal, Point(from - widened(hit.wall->from)));
    const double descent = detail::dot(normal, Point(from - target));
    const double share = height > 0 && descent > 0 ? (std::min)(height / descent, hit.share) : 0;
    return {.end = ground.frame().to_metres(from + (target - from) * share),
            .is_blocked = true,
            .normal = rounded(normal)};
}

} // namespace TACTICA_NAMESPACE::navigation::detail::map
