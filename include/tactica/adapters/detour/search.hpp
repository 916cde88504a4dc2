#pragma once

// A path over a floor. Detour's own search cannot be kept off the polygons that are hidden, and would spoil a
// sliced search in the user's query. So this is A* over its polygons, with the same costs: from the middle of
// one portal to the next, as the filter prices it. The funnel algorithm then pulls the path straight.

#include <tactica/adapters/detour/floor.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/navigator.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <utility>

namespace TACTICA_NAMESPACE::detour::detail {

/// The next corner of the shortest path from `apex` through the portals from `first` on, and the number of
/// the portal that it is an end of. A portal runs from right to left, and the last is the path's end.
[[nodiscard]] inline std::pair<glm::dvec2, std::size_t>
next_corner(glm::dvec2 apex, std::span<const Side> portals, std::size_t first) noexcept {
    const double slack = slack_at(apex);
    const auto is_left_of = [&](glm::dvec2 point, glm::dvec2 bound, double sign) {
        return sign * turn(apex, bound, point) > slack * detail::distance(apex, bound);
    };
    while (first + 1 < portals.size() && portals[first].distance_to(apex) <= slack) ++first;
    std::size_t right = first;
    std::size_t left = first;
    for (std::size_t next = first + 1; next < portals.size(); ++next) {
        if (is_left_of(portals[next].from, portals[left].to, 1) &&
            turn(apex, portals[right].from, portals[next].from) >= 0) {
            return {portals[left].to, left};
        }
        if (is_left_of(portals[next].to, portals[right].from, -1) &&
            turn(apex, portals[left].to, portals[next].to) <= 0) {
            return {portals[right].from, right};
        }
        if (turn(apex, portals[right].from, portals[next].from) >= 0) right = next;
        if (turn(apex, portals[left].to, portals[next].to) <= 0) left = next;
    }
    return {portals.back().to, portals.size() - 1};
}

class Search {
public:
    /// Appends a path of two points or more, to the goal or as near as it gets. False if there is none within
    /// the limit's length.
    [[nodiscard]] bool find_path(Floor& floor, const Place& start, glm::vec2 goal, SearchLimit limit,
                                 StdVector<glm::vec2>& points) {
        std::optional<Place> end = floor.nearest_place(goal);
        // The extent is a square, and nearer ground may lie just outside its sides.
        if (end && detail::distance(glm::vec2(end->point), goal) >
                       floor.settings().search_extent + tolerance_at(goal))
            end.reset();
        last_polygon_ = end ? end->polygon.reference : 0;
        begin(floor, start,
              end ? end->position(floor.query()) : Position{goal.x, floor.settings().height, goal.y});
        longest_ = static_cast<double>(limit.length);
        for (std::uint32_t work = 0; !queue_.empty() && work < limit.work;) {
            std::pop_heap(queue_.begin(), queue_.end(), std::greater());
            const std::uint32_t node = queue_.back().second;
            queue_.pop_back();
            if (std::exchange(nodes_[node].is_closed, true)) continue;
            if (nodes_[node].polygon.reference == last_polygon_) break;
            expand(floor, node);
            ++work;
        }
        const PolygonRecord* const record = end ? &floor.tiles().record_of(end->polygon) : nullptr;
        const bool has_arrived = record != nullptr && record->node_stamp == stamp_;
        if (!has_arrived && queue_.empty() && has_met_limit_) return false;
        const std::uint32_t last = has_arrived ? record->node : nearest_node(glm::dvec2(goal));
        straighten(last, nodes_[last].polygon.nearest_to(glm::dvec2(goal)), points);
        return true;
    }

private:
    /// A polygon that the search has reached. Node 0 is the start, and its own parent.
    struct Node {
        Polygon polygon;
        Side portal; ///< Through which it was entered.
        Position entry;
        float cost = 0;
        std::uint32_t parent = 0;
        bool is_closed = false;
    };

    [[nodiscard]] static float distance_between(const Position& a, const Position& b) noexcept {
        return detail::distance(glm::vec3(a[0], a[1], a[2]), glm::vec3(b[0], b[1], b[2]));
    }

    void begin(Floor& floor, const Place& start, const Position& goal) {
        ++stamp_;
        nodes_.clear();
        queue_.clear();
        goal_ = goal;
        has_met_limit_ = false;
        offer(floor, {start.polygon, {start.point, start.point}, start.position(floor.query())});
    }

    void expand(Floor& floor, std::uint32_t number) {
        const Node node = nodes_[number];
        const Polygon previous = number == 0 ? Polygon() : nodes_[node.parent].polygon;
        node.polygon.for_each_link([&](const dtLink& link) {
            const Polygon neighbour = Polygon::at(floor.tiles().mesh(), link.ref);
            if (link.ref == previous.reference || !floor.includes(neighbour)) return;
            Node next = entered(node.polygon, link, neighbour);
            if (next.portal.distance_to(nodes_[0].portal.from) > longest_) {
                has_met_limit_ = true;
                return;
            }
            next.parent = number;
            next.cost = node.cost +
                        cost_of(floor.filter(), node.entry, next.entry, {previous, node.polygon, neighbour});
            if (link.ref == last_polygon_)
                next.cost += cost_of(floor.filter(), next.entry, goal_, {node.polygon, neighbour, Polygon()});
            offer(floor, next);
        });
    }

    void offer(Floor& floor, const Node& node) {
        PolygonRecord& record = floor.tiles().record_of(node.polygon);
        if (std::exchange(record.node_stamp, stamp_) != stamp_) {
            record.node = static_cast<std::uint32_t>(nodes_.size());
            nodes_.push_back(node);
        } else if (!nodes_[record.node].is_closed && node.cost < nodes_[record.node].cost) {
            nodes_[record.node] = node;
        } else {
            return;
        }
        const float rest = node.polygon.reference == last_polygon_ ? 0 : distance_between(node.entry, goal_);
        queue_.emplace_back(node.cost + rest, record.node);
        std::push_heap(queue_.begin(), queue_.end(), std::greater());
    }

    /// The portal of an off-mesh connection is one of its ends.
    [[nodiscard]] static Node entered(const Polygon& polygon, const dtLink& link,
                                      const Polygon& neighbour) noexcept {
        if (polygon.is_ground() && neighbour.is_ground()) {
            const Side side = polygon.side(link.edge);
            const auto [first, last] = opening_of(side, link, neighbour);
            const double share = (first + last) / 2;
            const glm::vec2 middle(side.at(share));
            const float height = polygon.vertex(link.edge + 1)[1];
            const float rise = polygon.vertex(link.edge)[1] - height;
            return {neighbour,
                    {side.at(first), side.at(last)},
                    {middle.x, height + rise * static_cast<float>(share), middle.y}};
        }
        const float* end = polygon.is_ground() ? neighbour.vertex(0) : polygon.vertex(link.edge);
        if (polygon.is_ground()) {
            // Both ends may lie on this polygon, and then either will do.
            neighbour.for_each_link([&](const dtLink& back) {
                if (back.ref == polygon.reference) end = neighbour.vertex(back.edge);
            });
        }
        const glm::dvec2 point(on_ground(end));
        return {neighbour, {point, point}, {end[0], end[1], end[2]}};
    }

    /// Of a leg across the second of three polygons. Detour exports `getCost` only where it is virtual.
    [[nodiscard]] static float cost_of(const dtQueryFilter& filter, const Position& from, const Position& to,
                                       const std::array<Polygon, 3>& polygons) {
#ifdef DT_VIRTUAL_QUERYFILTER
        const auto& [previous, own, next] = polygons;
        return filter.getCost(from.data(), to.data(), previous.reference, previous.tile, previous.data,
                              own.reference, own.tile, own.data, next.reference, next.tile, next.data);
#else
        return distance_between(from, to) * filter.getAreaCost(polygons[1].data->getArea());
#endif
    }

    [[nodiscard]] std::uint32_t nearest_node(glm::dvec2 goal) const noexcept {
        std::uint32_t nearest = 0;
        double least = detail::distance_squared(nodes_[0].polygon.nearest_to(goal), goal);
        for (std::uint32_t node = 1; node < nodes_.size(); ++node) {
            const double squared = detail::distance_squared(nodes_[node].polygon.nearest_to(goal), goal);
            if (squared >= least || !nodes_[node].polygon.is_ground()) continue;
            least = squared;
            nearest = node;
        }
        return nearest;
    }

    void straighten(std::uint32_t last, glm::dvec2 end, StdVector<glm::vec2>& points) {
        portals_.assign(1, {end, end});
        for (std::uint32_t node = last; node != 0; node = nodes_[node].parent)
            portals_.push_back(nodes_[node].portal);
        std::reverse(portals_.begin(), portals_.end());
        glm::dvec2 apex = nodes_[0].portal.from;
        points.emplace_back(apex);
        for (std::size_t first = 0; first < portals_.size();) {
            const auto [corner, portal] = next_corner(apex, portals_, first);
            apex = corner;
            first = portal + 1;
            if (points.size() == 1 || glm::vec2(corner) != points.back()) points.emplace_back(corner);
        }
    }

    std::uint64_t stamp_ = 0;
    Position goal_{};
    dtPolyRef last_polygon_ = 0;
    double longest_ = 0;
    bool has_met_limit_ = false;
    StdVector<Node> nodes_;
    StdVector<std::pair<float, std::uint32_t>> queue_; ///< A heap of estimates and nodes.
    StdVector<Side> portals_;
};

} // namespace TACTICA_NAMESPACE::detour::detail
