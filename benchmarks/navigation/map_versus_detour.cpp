// The editable map against Detour, with the same roads and swamps at the same costs. Detour's polygons are
// made by Recast, which smooths the outlines of walls and areas. With every cell's corner kept, as the map
// keeps them, Detour would be many times slower.

#include "detour_peer.hpp"
#include "map_workload.hpp"

#include <Recast.h>

#include <map>
#include <memory>
#include <optional>
#include <string>

namespace {

using namespace tactica;
using bench::Areas;

/// In cells, and in cells squared; both as in Recast's demo.
constexpr float outline_error = 1.3f;
constexpr int merged_region_area = 400;

bool fill_heightfield(rcContext& context, const reference::CostGrid& grid, rcCompactHeightfield& compact) {
    const std::unique_ptr<rcHeightfield, decltype(&rcFreeHeightField)> field(rcAllocHeightfield(),
                                                                             rcFreeHeightField);
    const std::array<float, 3> low{};
    const std::array<float, 3> high{static_cast<float>(grid.width), 1, static_cast<float>(grid.height)};
    if (!rcCreateHeightfield(&context, *field, grid.width, grid.height, low.data(), high.data(), 1, 1))
        return false;
    for (int cell = 0; cell < grid.width * grid.height; ++cell) {
        const std::uint8_t area = grid.areas[static_cast<std::size_t>(cell)];
        if (area != 0 && !rcAddSpan(&context, *field, cell % grid.width, cell / grid.width, 0, 1, area, 1))
            return false;
    }
    return rcBuildCompactHeightfield(&context, 3, 1, *field, compact);
}

/// None if Recast fails.
bench::DetourPolygons recast_polygons(const reference::CostGrid& grid) {
    rcContext context(false);
    const std::unique_ptr<rcCompactHeightfield, decltype(&rcFreeCompactHeightfield)> field(
        rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const std::unique_ptr<rcContourSet, decltype(&rcFreeContourSet)> outlines(rcAllocContourSet(),
                                                                              rcFreeContourSet);
    const std::unique_ptr<rcPolyMesh, decltype(&rcFreePolyMesh)> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    const bool is_built = fill_heightfield(context, grid, *field) && rcBuildDistanceField(&context, *field) &&
                          rcBuildRegions(&context, *field, 0, 0, merged_region_area) &&
                          rcBuildContours(&context, *field, outline_error, 0, *outlines) &&
                          rcBuildPolyMesh(&context, *outlines, bench::most_corners, *mesh);
    if (!is_built) return {};
    return {.vertices = {mesh->verts, mesh->verts + std::ptrdiff_t{3} * mesh->nverts},
            .polygons = {mesh->polys, mesh->polys + std::ptrdiff_t{2} * mesh->nvp * mesh->npolys},
            .areas = {mesh->areas, mesh->areas + mesh->npolys},
            .reach = 2 * outline_error};
}

/// Each is made once.
bench::DetourPeer& peer_for(const bench::MapJourneys& on) {
    static std::map<const bench::MapJourneys*, bench::DetourPeer> made;
    if (const auto known = made.find(&on); known != made.end()) return known->second;
    bench::DetourPeer& peer = made.try_emplace(&on, on.journeys.map, recast_polygons(on.grid)).first->second;
    for (const navigation::AreaCost& entry : reference::area_costs) peer.set_cost(entry.area, entry.cost);
    return peer;
}

void time_detour_with_areas(benchmark::State& state, std::string_view name) {
    const bench::MapJourneys* const on = bench::MapJourneys::on(state, name, Areas::roads_and_swamps);
    if (on == nullptr) return;
    bench::DetourPeer& peer = peer_for(*on);
    if (!bench::require(state, peer.is_ready, "Recast or Detour refused the map")) return;
    bench::time_scenarios(state, on->journeys.scenarios,
                          [&](const bench::Scenario& scenario) { return peer.find_path(scenario); });
}

void time_map(benchmark::State& state, std::string_view name, Areas areas) {
    const bench::MapJourneys* const on = bench::MapJourneys::on(state, name, areas);
    if (on == nullptr) return;
    navigation::MapPathfinder finder{on->map};
    Path path;
    bench::time_scenarios(state, on->journeys.scenarios, [&](const bench::Scenario& scenario) {
        return finder.find_path(scenario.start, scenario.goal, path) == Reach::complete;
    });
}

std::vector<bench::Ratio::Pair> weighted_races() {
    std::vector<bench::Ratio::Pair> races;
    for (const std::string_view name : bench::rts_maps) {
        const std::string prefix = "navigation/weighted/" + std::string(name);
        const bench::Timed peer(prefix + "/detour",
                                [=](benchmark::State& state) { time_detour_with_areas(state, name); });
        const bench::Timed own(prefix + "/map", [=](benchmark::State& state) {
            time_map(state, name, Areas::roads_and_swamps);
        });
        races.push_back({prefix + "/detour", prefix + "/map"});
    }
    return races;
}

/// On plain ground, against the runs of Detour that a mesh is compared with.
std::vector<bench::Ratio::Pair> plain_races() {
    std::vector<bench::Ratio::Pair> races;
    for (const std::string_view name : bench::rts_maps) {
        const std::string prefix = "navigation/" + std::string(name);
        const bench::Timed own(prefix + "/map",
                               [=](benchmark::State& state) { time_map(state, name, Areas::plain); });
        races.push_back({prefix + "/detour", prefix + "/map"});
    }
    return races;
}

const bench::Ratio weighted_speed_figure("navigation.weighted_speed", weighted_races());
const bench::Ratio map_speed_figure("navigation.map_speed", plain_races());

} // namespace
