#pragma once

// A Detour navigation mesh as a Navigator. Needs Detour's headers and library; see docs/navigation.md.

#include <tactica/adapters/detour/geometry.hpp>
#include <tactica/core/detail/validation.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/navigator.hpp>

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>
#include <DetourNode.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>

namespace TACTICA_NAMESPACE::detour {

/// Tactica's (x, y) is Detour's (x, z). These say which floor is meant, and how far to look for it.
struct Settings {
    /// Detour's y of the floor, in metres; within 1e7 of 0. Of floors above each other, the nearest counts.
    float height = 0;
    /// How far above and below `height` the floor may lie, in metres; above 0, at most 1e5.
    float height_extent = 4;
    /// How far along x and z to look for ground from a point off the mesh, in metres; above 0, at most 1e5.
    /// Points with none in reach have no nearest point and no path. Larger is slower.
    float search_extent = 4;
};

/// The same settings for an engine whose unit of length is not the metre.
[[nodiscard]] inline Settings scaled(Settings settings, float units_per_metre) noexcept {
    settings.height *= units_per_metre;
    settings.height_extent *= units_per_metre;
    settings.search_extent *= units_per_metre;
    return settings;
}

/// The Navigator of a user's query. The query, its mesh and the filter must outlive it; changes to them count
/// at once. Like the query, it serves one thread.
class Pathfinder {
public:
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

    [[nodiscard]] const Settings& settings() const noexcept { return settings_; }

    Result<> set_settings(const Settings& settings) noexcept {
        detail::Validation validation;
        validation.within("height", settings.height, -detail::largest_coordinate, detail::largest_coordinate)
            .above("height_extent", settings.height_extent, 0)
            .at_most("height_extent", settings.height_extent, 1e5f)
            .above("search_extent", settings.search_extent, 0)
            .at_most("search_extent", settings.search_extent, 1e5f);
        if (validation.result()) settings_ = settings;
        return validation.result();
    }

    /// A start off the mesh is first moved to the nearest point. If the query runs out of nodes, the search
    /// is repeated in one with the most that Detour allows.
    Reach find_path(glm::vec2 from, glm::vec2 to, Path& path) {
        path.points.clear();
        const std::optional<detail::Place> start = nearest_place(from);
        if (!start || !detail::is_finite(to)) return Reach::absent;
        std::optional<detail::Place> end = nearest_place(to);
        std::span<const dtPolyRef> corridor;
        if (end) corridor = find_corridor(*start, *end);
        if (!end || corridor.back() != end->polygon) {
            end = nearest_reachable(*start, to);
            corridor = find_corridor(*start, *end);
        }

        // A path bends at most once in each polygon. Detour calls a full buffer too small, so one is spare.
        const int room = static_cast<int>(corridor.size()) + 3;
        corners_.resize((std::max)(corners_.size(), 3 * static_cast<std::size_t>(room)));
        int count = 0;
        const dtStatus status = query_->findStraightPath(start->position.data(), end->position.data(),
                                                         corridor.data(), static_cast<int>(corridor.size()),
                                                         corners_.data(), nullptr, nullptr, &count, room);
        if (dtStatusFailed(status) || count == 0) return Reach::absent;
        for (std::size_t corner = 0; corner < static_cast<std::size_t>(count); ++corner) {
            path.points.push_back(detail::on_ground(&corners_[3 * corner]));
        }
        if (count == 1) path.points.push_back(path.points.front());
        if (detail::are_together(path.points.front(), from)) path.points.front() = from;
        if (!detail::are_together(path.points.back(), within_range(to))) return Reach::partial;
        path.points.back() = to;
        return Reach::complete;
    }

    /// Nearest on the ground plane, whatever the slope.
    [[nodiscard]] std::optional<glm::vec2> nearest_point(glm::vec2 point) {
        const std::optional<detail::Place> place = nearest_place(point);
        if (!place) return std::nullopt;
        return detail::are_together(place->point(), point) ? point : place->point();
    }

    /// A start off the mesh is first moved to the nearest point; with none, the walk is blocked at `from`.
    [[nodiscard]] Walk walk(glm::vec2 from, glm::vec2 to) {
        const std::optional<detail::Place> start = nearest_place(from);
        if (!start || !detail::is_finite(to)) return {.end = from, .is_blocked = true};
        const glm::vec2 target = within_range(to);
        dtRaycastHit hit{};
        const dtStatus status =
            query_->raycast(start->polygon, start->position.data(), lifted(target).data(), filter_, 0, &hit);
        if (dtStatusSucceed(status) && hit.t > 1) return {.end = to};
        return walk_with_tolerance(*start, target);
    }

    /// The walls of this floor, for avoidance. `clearance` is the agent radius that the mesh was built for;
    /// `Walls::create` refuses a bad one.
    [[nodiscard]] StdVector<Wall> collect_walls(float clearance) const {
        StdVector<Wall> walls;
        const auto add = [&](glm::vec2 from, glm::vec2 to, dtPolyRef neighbour) {
            if (neighbour == 0) walls.push_back({from, to, clearance});
        };
        const dtNavMesh& mesh = *query_->getAttachedNavMesh();
        for (int number = 0; number < mesh.getMaxTiles(); ++number) {
            const dtMeshTile& tile = *mesh.getTile(number);
            for (int index = 0; tile.header != nullptr && index < tile.header->offMeshBase; ++index) {
                const dtPolyRef polygon = mesh.getPolyRefBase(&tile) | static_cast<dtPolyRef>(index);
                if (!is_on_floor(polygon) || !query_->isValidPolyRef(polygon, filter_)) continue;
                detail::for_each_side(*query_, *filter_, polygon, add);
            }
        }
        return walls;
    }

private:
    struct FreeQuery {
        void operator()(dtNavMeshQuery* query) const noexcept { dtFreeNavMeshQuery(query); }
    };

    Pathfinder(const dtNavMeshQuery& query, const dtQueryFilter& filter)
        : query_(&query), filter_(&filter), nearby_(128) {}

    [[nodiscard]] detail::Position lifted(glm::vec2 point) const noexcept {
        return {point.x, settings_.height, point.y};
    }

    [[nodiscard]] static glm::vec2 within_range(glm::vec2 point) noexcept {
        const float excess = detail::largest_component(point) / (2 * detail::largest_coordinate);
        return excess > 1 ? point / excess : point;
    }

    /// Detour's own search clamps its box to a tile's, so it also finds polygons outside the box.
    [[nodiscard]] bool is_on_floor(dtPolyRef reference) const noexcept {
        const dtMeshTile* tile = nullptr;
        const dtPoly* polygon = nullptr;
        if (dtStatusFailed(query_->getAttachedNavMesh()->getTileAndPolyByRef(reference, &tile, &polygon)))
            return false;
        bool reaches_down = false;
        bool reaches_up = false;
        for (int corner = 0; corner < polygon->vertCount; ++corner) {
            const float rise = tile->verts[3 * polygon->verts[corner] + 1] - settings_.height;
            reaches_down = reaches_down || rise <= settings_.height_extent;
            reaches_up = reaches_up || rise >= -settings_.height_extent;
        }
        return reaches_down && reaches_up;
    }

    struct Area {
        glm::vec2 middle;
        glm::vec2 extent;
    };

    /// Detour looks up every place for a tile in a box, filled or not. So a box with more places than the
    /// mesh has tiles is cut down to the mesh.
    [[nodiscard]] Area search_area(glm::vec2 point) const noexcept {
        const dtNavMesh& mesh = *query_->getAttachedNavMesh();
        const glm::vec2 tile_size(mesh.getParams()->tileWidth, mesh.getParams()->tileHeight);
        const glm::vec2 extent(settings_.search_extent);
        if (extent.x * extent.y <= tile_size.x * tile_size.y * static_cast<float>(mesh.getMaxTiles()))
            return {point, extent};
        glm::vec2 low = point + extent;
        glm::vec2 high = point - extent;
        for (int number = 0; number < mesh.getMaxTiles(); ++number) {
            const dtMeshHeader* tile = mesh.getTile(number)->header;
            if (tile == nullptr) continue;
            low = (glm::min)(low, detail::on_ground(tile->bmin) - tile_size);
            high = (glm::max)(high, detail::on_ground(tile->bmax) + tile_size);
        }
        low = (glm::max)(low, point - extent);
        high = (glm::min)(high, point + extent);
        return {(low + high) / 2.0f, (high - low) / 2.0f};
    }

    [[nodiscard]] std::optional<detail::Place> nearest_place(const glm::vec2& point) {
        if (!detail::is_finite(point) || detail::largest_component(point) > detail::largest_coordinate) {
            return std::nullopt;
        }
        const detail::Position centre = lifted(point);
        const detail::Position column{detail::tolerance_at(point), settings_.height_extent,
                                      detail::tolerance_at(point)};
        detail::Place place;
        query_->findNearestPoly(centre.data(), column.data(), filter_, &place.polygon, place.position.data());
        // Finding nothing also counts as a success, with reference 0.
        if (place.polygon != 0 && detail::are_together(place.point(), point) && is_on_floor(place.polygon))
            return place;

        const auto [middle, extent] = search_area(point);
        const detail::Position box{extent.x, settings_.height_extent, extent.y};
        int count = 0;
        while (dtStatusDetail(query_->queryPolygons(lifted(middle).data(), box.data(), filter_,
                                                    nearby_.data(), &count, static_cast<int>(nearby_.size())),
                              DT_BUFFER_TOO_SMALL)) {
            nearby_.resize(2 * nearby_.size());
        }
        const auto end = std::remove_if(nearby_.begin(), nearby_.begin() + count,
                                        [&](dtPolyRef polygon) { return !is_on_floor(polygon); });
        place = nearest_of({nearby_.begin(), end}, point);
        const bool is_in_reach =
            detail::largest_component(glm::vec2(place.point() - point)) <= settings_.search_extent;
        return place.polygon != 0 && is_in_reach ? std::optional(place) : std::nullopt;
    }

    [[nodiscard]] float height_gap(dtPolyRef polygon, glm::vec2 point) const {
        detail::Position nearest{};
        query_->closestPointOnPoly(polygon, lifted(point).data(), nearest.data(), nullptr);
        return std::abs(nearest[1] - settings_.height);
    }

    /// Unlike in findNearestPoly, height only breaks ties.
    [[nodiscard]] detail::Place nearest_of(std::span<const dtPolyRef> polygons, glm::vec2 point) const {
        detail::Place nearest;
        double least = 0;
        for (const dtPolyRef polygon : polygons) {
            detail::Place place{polygon};
            query_->closestPointOnPolyBoundary(polygon, lifted(point).data(), place.position.data());
            const double squared = detail::distance_squared(glm::dvec2(point), glm::dvec2(place.point()));
            if (nearest.polygon != 0 && squared > least) continue;
            if (nearest.polygon != 0 && squared == least &&
                height_gap(polygon, point) >= height_gap(nearest.polygon, point)) {
                continue;
            }
            least = squared;
            nearest = place;
        }
        return nearest;
    }

    /// Runs `search(query, polygons, count, room)`, which lists at most one polygon for each node.
    std::span<const dtPolyRef> run_search(dtPolyRef start, const auto& search) {
        int count = 0;
        const auto is_cut_short = [&](const dtNavMeshQuery& query) {
            const int room = query.getNodePool()->getMaxNodes();
            polygons_.resize((std::max)(polygons_.size(), static_cast<std::size_t>(room)));
            polygons_[0] = start;
            return dtStatusDetail(search(query, polygons_.data(), &count, room), DT_OUT_OF_NODES);
        };
        if (is_cut_short(*query_) && prepare_large_query()) is_cut_short(*large_query_);
        return std::span(polygons_).first(static_cast<std::size_t>((std::max)(count, 1)));
    }

    [[nodiscard]] bool prepare_large_query() {
        if (!large_query_) large_query_.reset(dtAllocNavMeshQuery());
        return large_query_ &&
               dtStatusSucceed(large_query_->init(query_->getAttachedNavMesh(), detail::most_nodes));
    }

    std::span<const dtPolyRef> find_corridor(const detail::Place& start, const detail::Place& end) {
        return run_search(start.polygon,
                          [&](const dtNavMeshQuery& query, dtPolyRef* polygons, int* count, int room) {
                              return query.findPath(start.polygon, end.polygon, start.position.data(),
                                                    end.position.data(), filter_, polygons, count, room);
                          });
    }

    /// Detour's own partial paths end by the nearest edge midpoint, which may be far from the nearest point.
    [[nodiscard]] detail::Place nearest_reachable(const detail::Place& start, glm::vec2 goal) {
        const auto reachable = run_search(
            start.polygon, [&](const dtNavMeshQuery& query, dtPolyRef* polygons, int* count, int room) {
                return query.findPolysAroundCircle(start.polygon, start.position.data(),
                                                   4 * detail::largest_coordinate, filter_, polygons, nullptr,
                                                   nullptr, count, room);
            });
        return nearest_of(reachable, within_range(goal));
    }

    /// Detour's ray stops at any corner or wall that it grazes, so even at the legs of its own paths. This
    /// visits every polygon that the line comes within the tolerance of.
    [[nodiscard]] Walk walk_with_tolerance(const detail::Place& start, glm::vec2 to) {
        const glm::dvec2 origin(start.point());
        const glm::dvec2 target(to);
        const glm::dvec2 direction = detail::direction_or(glm::dvec2(target - origin), glm::dvec2(0));
        Walk walk{.end = start.point(), .is_blocked = true};
        double best_score = -1e30;
        visited_.assign(1, start.polygon);
        for (std::size_t next = 0; next < visited_.size(); ++next) {
            bool holds_target = true;
            bool touches_target = false;
            const auto visit = [&](glm::vec2 side_from, glm::vec2 side_to, dtPolyRef neighbour) {
                const glm::dvec2 a(side_from);
                const glm::dvec2 b(side_to);
                const auto tolerance = static_cast<double>(detail::tolerance_at(side_from));
                holds_target = holds_target && detail::cross(glm::dvec2(b - a), glm::dvec2(target - a)) >= 0;
                touches_target =
                    touches_target ||
                    detail::are_together(glm::vec2(detail::nearest_on_segment(target, a, b)), to);
                const auto point = detail::contact(origin, target, a, b, tolerance);
                if (!point) return;
                if (neighbour != 0) {
                    if (std::find(visited_.begin(), visited_.end(), neighbour) == visited_.end())
                        visited_.push_back(neighbour);
                    return;
                }
                // The farthest wall stops the walk; in a corner, the one that faces it more squarely.
                const glm::dvec2 normal =
                    detail::direction_or(glm::dvec2(a.y - b.y, b.x - a.x), glm::dvec2(0));
                const double score = detail::dot(direction, glm::dvec2(*point - origin)) -
                                     4 * tolerance * detail::dot(direction, normal);
                if (score <= best_score) return;
                best_score = score;
                walk = {.end = glm::vec2(*point), .is_blocked = true, .normal = glm::vec2(normal)};
            };
            detail::for_each_side(*query_, *filter_, visited_[next], visit);
            if (holds_target || touches_target) return {.end = to};
        }
        return walk;
    }

    const dtNavMeshQuery* query_;
    const dtQueryFilter* filter_;
    Settings settings_;
    std::unique_ptr<dtNavMeshQuery, FreeQuery> large_query_;
    StdVector<dtPolyRef> nearby_;
    StdVector<dtPolyRef> visited_;
    StdVector<dtPolyRef> polygons_;
    StdVector<float> corners_;
};

} // namespace TACTICA_NAMESPACE::detour
