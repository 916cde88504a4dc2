#pragma once

// A Detour navigation mesh as a Navigator. Needs Detour's headers and library; see docs/navigation.md.

#include <tactica/adapters/detour/floor.hpp>
#include <tactica/adapters/detour/search.hpp>
#include <tactica/adapters/detour/settings.hpp>
#include <tactica/adapters/detour/walk.hpp>
#include <tactica/core/detail/validation.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/navigator.hpp>

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>
#include <DetourNode.h>

#include <optional>

namespace TACTICA_NAMESPACE::detour {

/// The Navigator of one floor of a user's query. The query, its mesh and the filter must outlive it; changes
/// to them count at once. Like the query, it serves one thread. It leaves the query's nodes alone, so a
/// sliced search can go on.
class Pathfinder {
public:
    /// A pathfinder, or an error if the query has no mesh or a setting is out of range.
    [[nodiscard]] static Result<Pathfinder> create(const dtNavMeshQuery& query, const dtQueryFilter& filter,
                                                   const Settings& settings = {}) {
        if (query.getAttachedNavMesh() == nullptr || query.getNodePool() == nullptr) {
            return make_error("the query has no mesh: call its init first");
        }
        Pathfinder finder(query, filter);
        if (const Result<> set = finder.set_settings(settings); !set) return set.error();
        return finder;
    }
    static void create(const dtNavMeshQuery&, const dtQueryFilter&&, const Settings& = {}) = delete;

    /// The settings in force.
    [[nodiscard]] const Settings& settings() const noexcept { return floor_.settings(); }

    /// They apply from the next call. Bad ones are refused, and the old ones stay.
    Result<> set_settings(const Settings& settings) noexcept {
        detail::Validation validation;
        validation.within("height", settings.height, -detail::largest_coordinate, detail::largest_coordinate)
            .above("height_extent", settings.height_extent, 0)
            .at_most("height_extent", settings.height_extent, 1e5f)
            .above("search_extent", settings.search_extent, 0)
            .at_most("search_extent", settings.search_extent, 1e5f);
        if (validation.result()) floor_.set_settings(settings);
        return validation.result();
    }

    /// A start off the floor is first moved to the nearest point.
    Reach find_path(glm::vec2 from, glm::vec2 to, Path& path) { return find_path_within(from, to, {}, path); }

    /// The same, but it gives up at a limit. A step of work is one polygon.
    [[nodiscard]] Reach find_path_within(glm::vec2 from, glm::vec2 to, SearchLimit limit, Path& path) {
        path.points.clear();
        const std::optional<detail::Place> start = floor_.nearest_place(from);
        if (!start || !detail::is_finite(to)) return Reach::absent;
        const glm::vec2 goal = within_range(to);
        if (!search_.find_path(floor_, *start, goal, limit, path.points)) return Reach::absent;
        if (detail::are_together(path.points.front(), from)) path.points.front() = from;
        const bool is_complete = detail::are_together(path.points.back(), goal);
        if (is_complete) path.points.back() = to;
        return detail::absent_if_longer(is_complete ? Reach::complete : Reach::partial, limit.length, path);
    }

    /// Nearest on the ground plane, whatever the slope.
    [[nodiscard]] std::optional<glm::vec2> nearest_point(glm::vec2 point) {
        const std::optional<detail::Place> place = floor_.nearest_place(point);
        if (!place) return std::nullopt;
        const glm::vec2 nearest(place->point);
        return detail::are_together(nearest, point) ? point : nearest;
    }

    /// A start off the floor is first moved to the nearest point; with none, the walk is blocked at `from`.
    [[nodiscard]] Walk walk(glm::vec2 from, glm::vec2 to) {
        const std::optional<detail::Place> start = floor_.nearest_place(from);
        if (!start || !detail::is_finite(to)) return {.end = from, .is_blocked = true};
        return detail::Walker(floor_, *start, within_range(to), visited_).walk();
    }

    /// The walls of this floor, for avoidance. `clearance` is the agent radius that the mesh was built for;
    /// `Walls::create` refuses a bad one.
    [[nodiscard]] StdVector<Wall> collect_walls(float clearance) const {
        StdVector<Wall> walls;
        const auto add = [&](const detail::Side& side, const std::optional<detail::Polygon>& neighbour) {
            if (!neighbour) walls.push_back({glm::vec2(side.from), glm::vec2(side.to), clearance});
        };
        floor_.for_each_polygon([&](const detail::Polygon& polygon) {
            for (int edge = 0; edge < polygon.size(); ++edge) floor_.for_each_part(polygon, edge, add);
        });
        return walls;
    }

private:
    Pathfinder(const dtNavMeshQuery& query, const dtQueryFilter& filter) : floor_(query, filter) {}

    [[nodiscard]] static glm::vec2 within_range(glm::vec2 point) noexcept {
        const float excess = detail::largest_component(point) / (2 * detail::largest_coordinate);
        return excess > 1 ? point / excess : point;
    }

    mutable detail::Floor floor_; ///< It remembers what it has worked out.
    detail::Search search_;
    StdVector<detail::Polygon> visited_;
};

} // namespace TACTICA_NAMESPACE::detour
