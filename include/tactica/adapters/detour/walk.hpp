#pragma once

// A straight walk over a floor. Detour's own ray stops at any corner or wall that it grazes, so even at the
// legs of its own paths. This one visits every polygon that the line comes within the tolerance of. It
// arrives if one of them holds the destination, and otherwise stops at the farthest wall that it touched.

#include <tactica/adapters/detour/floor.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/navigator.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>

namespace TACTICA_NAMESPACE::detour::detail {

class Walker {
public:
    /// `visited` is scratch.
    Walker(Floor& floor, const Place& start, glm::vec2 to, StdVector<Polygon>& visited)
        : floor_(floor), line_{start.point, glm::dvec2(to)}, visited_(visited),
          stop_{.end = glm::vec2(start.point), .is_blocked = true} {
        visited_.assign(1, start.polygon);
    }

    [[nodiscard]] Walk walk() && {
        const glm::vec2 to(line_.to);
        for (std::size_t next = 0; next < visited_.size(); ++next) {
            const Polygon polygon = visited_[next];
            if (polygon.contains(line_.to)) return {.end = to};
            for (int edge = 0; edge < polygon.size(); ++edge) {
                if (!contact(line_, polygon.side(edge))) continue;
                if (are_together(glm::vec2(polygon.side(edge).nearest_to(line_.to)), to)) return {.end = to};
                floor_.for_each_part(polygon, edge,
                                     [&](const Side& part, const std::optional<Polygon>& neighbour) {
                                         meet(part, neighbour);
                                     });
            }
        }
        return stop_;
    }

private:
    /// In tolerances: how much farther a wall counts for facing the line, which settles a tie in a corner.
    static constexpr double facing_bonus = 4;

    void meet(const Side& part, const std::optional<Polygon>& neighbour) {
        const std::optional<glm::dvec2> point = contact(line_, part);
        if (!point) return;
        if (neighbour) {
            const auto is_same = [&](const Polygon& seen) { return seen.reference == neighbour->reference; };
            if (std::none_of(visited_.rbegin(), visited_.rend(), is_same)) visited_.push_back(*neighbour);
            return;
        }
        const glm::dvec2 direction = detail::direction_or(glm::dvec2(line_.to - line_.from), glm::dvec2(0));
        const glm::dvec2 normal =
            detail::direction_or(glm::dvec2(part.from.y - part.to.y, part.to.x - part.from.x), glm::dvec2(0));
        const double reach = detail::dot(direction, glm::dvec2(*point - line_.from)) -
                             facing_bonus * part.tolerance() * detail::dot(direction, normal);
        if (farthest_ && reach <= *farthest_) return;
        farthest_ = reach;
        stop_ = {.end = glm::vec2(*point), .is_blocked = true, .normal = glm::vec2(normal)};
    }

    Floor& floor_;
    Side line_;
    StdVector<Polygon>& visited_;
    Walk stop_;
    std::optional<double> farthest_;
};

} // namespace TACTICA_NAMESPACE::detour::detail
