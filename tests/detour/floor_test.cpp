#include "recast_mesh.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

using namespace tactica;

namespace {

/// Detour's own answer between two points in 3D: the length of its path, or nothing if that is not complete.
std::optional<float> detours_length(const support::DetourMesh& level, glm::vec3 from, glm::vec3 to) {
    const std::array<float, 3> start{from.x, from.y, from.z};
    const std::array<float, 3> end{to.x, to.y, to.z};
    const std::array<float, 3> extent{0.1f, 1.5f, 0.1f};
    dtPolyRef first = 0;
    dtPolyRef last = 0;
    level.query.findNearestPoly(start.data(), extent.data(), &level.filter, &first, nullptr);
    level.query.findNearestPoly(end.data(), extent.data(), &level.filter, &last, nullptr);
    std::array<dtPolyRef, 256> corridor{};
    int count = 0;
    if (level.query.findPath(first, last, start.data(), end.data(), &level.filter, corridor.data(), &count,
                             256) != DT_SUCCESS)
        return std::nullopt;
    std::array<float, 768> corners{};
    level.query.findStraightPath(start.data(), end.data(), corridor.data(), count, corners.data(), nullptr,
                                 nullptr, &count, 256);
    float length = 0;
    for (std::size_t corner = 1; corner < static_cast<std::size_t>(count); ++corner) {
        length += detail::distance(detour::detail::on_ground(&corners[3 * corner - 3]),
                                   detour::detail::on_ground(&corners[3 * corner]));
    }
    return length;
}

/// A tile of one square, 10 m a side, whose height runs from `west` to `east` along x.
struct Slab {
    std::array<unsigned short, 12> vertices;
    std::array<unsigned short, 8> polygon{0, 1, 2, 3, 0x8000, 0x8001, 0x8002, 0x8003};
    dtNavMeshCreateParams parameters{};

    Slab(glm::ivec2 tile, int layer, unsigned short west, unsigned short east)
        : vertices{0, west, 0, 0, west, 10, 10, east, 10, 10, east, 0} {
        parameters.verts = vertices.data();
        parameters.polys = polygon.data();
        parameters.vertCount = parameters.nvp = 4;
        parameters.polyCount = 1;
        parameters.tileX = tile.x;
        parameters.tileY = tile.y;
        parameters.tileLayer = layer;
        parameters.bmin[0] = 10 * static_cast<float>(tile.x);
        parameters.bmin[2] = 10 * static_cast<float>(tile.y);
        parameters.bmax[0] = parameters.bmin[0] + 10;
        parameters.bmax[1] = 20;
        parameters.bmax[2] = parameters.bmin[2] + 10;
        parameters.cs = parameters.ch = 1;
        parameters.walkableClimb = 0.5f;
    }
};

constexpr dtNavMeshParams slab_layout{
    .orig = {0, 0, 0}, .tileWidth = 10, .tileHeight = 10, .maxTiles = 16, .maxPolys = 4};

} // namespace

TEST_CASE("the floor passes under a bridge and over a hill, and its walls are the field's") {
    Path path;
    for (int variant = 0; variant < 4; ++variant) {
        CAPTURE(variant);
        const auto level = support::recast::build(support::recast::hill_and_bridge(false, variant % 2 == 1),
                                                  variant < 2 ? 0 : 32);
        auto finder = support::must(detour::Pathfinder::create(level->query, level->filter));
        CHECK(!finder.walk({5, 12}, {85, 12}).is_blocked);
        CHECK(!finder.walk({57, 12}, {20, 12}).is_blocked);
        CHECK(finder.find_path({57, 12}, {20, 12}, path) == Reach::complete);
        for (const Wall& wall : finder.collect_walls(0)) {
            const glm::vec2 middle = (wall.from + wall.to) / 2.0f;
            CHECK((middle.x < 2 || middle.x > 88 || middle.y < 2 || middle.y > 22));
        }

        // The bridge is longer than the field is wide.
        CHECK(finder.walk({20, 12}, {20, 28}).is_blocked);
        REQUIRE(finder.set_settings({.height = 2})); // Nearer the bridge, but more than a step below it.
        CHECK(!finder.walk({5, 12}, {85, 12}).is_blocked);
        REQUIRE(finder.set_settings({.height = 2.7f}));
        CHECK(!finder.walk({20, -4}, {20, 28}).is_blocked);
        CHECK(finder.walk({20, 12}, {30, 12}).is_blocked);
    }
}

TEST_CASE("on the ground of a level with many floors, the adapter reaches what Detour does" *
          ON_REFERENCE_DATA) {
    Random random(7);
    Path path;
    for (const int tile_cells : {0, 32}) {
        const auto level = support::recast_mesh(tile_cells);
        auto finder = support::must(detour::Pathfinder::create(level->query, level->filter));
        std::vector<glm::vec3> middles = support::polygon_middles(level->mesh);
        std::erase_if(middles, [](glm::vec3 middle) { return middle.y > 0; });
        float own_total = 0;
        float detours_total = 0;
        for (int trial = 0; trial < 1000; ++trial) {
            const glm::vec3 from = middles[random.below(static_cast<std::uint32_t>(middles.size()))];
            const glm::vec3 to = middles[random.below(static_cast<std::uint32_t>(middles.size()))];
            const std::optional<float> length = detours_length(*level, from, to);
            if (!length || from == to) continue;
            CHECK(finder.find_path({from.x, from.z}, {to.x, to.z}, path) == Reach::complete);
            for (std::size_t leg = 1; leg < path.points.size(); ++leg)
                own_total += detail::distance(path.points[leg - 1], path.points[leg]);
            detours_total += *length;
        }
        CHECK(detours_total > 5000);
        CHECK(own_total < 1.01f * detours_total);
    }
}

TEST_CASE("the adapter leaves a sliced search in the same query undisturbed") {
    const auto level = support::recast::build(support::recast::hill_and_bridge(true, false), 32);
    auto finder = support::must(detour::Pathfinder::create(level->query, level->filter));
    const std::array<float, 3> start{3, 0, 20};
    const std::array<float, 3> end{87, 0, 3};
    const std::array<float, 3> extent{1, 1, 1};
    dtPolyRef first = 0;
    dtPolyRef last = 0;
    level->query.findNearestPoly(start.data(), extent.data(), &level->filter, &first, nullptr);
    level->query.findNearestPoly(end.data(), extent.data(), &level->filter, &last, nullptr);
    const auto sliced = [&](const auto& between_slices) {
        level->query.initSlicedFindPath(first, last, start.data(), end.data(), &level->filter);
        while (dtStatusInProgress(level->query.updateSlicedFindPath(2, nullptr))) between_slices();
        std::vector<dtPolyRef> corridor(256);
        int count = 0;
        CHECK(level->query.finalizeSlicedFindPath(corridor.data(), &count, 256) == DT_SUCCESS);
        corridor.resize(static_cast<std::size_t>(count));
        return corridor;
    };
    const std::vector<dtPolyRef> alone = sliced([] {});
    CHECK(alone.size() > 8);
    Path path;
    CHECK(alone == sliced([&] {
              CHECK(finder.find_path({80, 20}, {10, 10}, path) == Reach::complete);
              CHECK(finder.find_path({80, 20}, {10, 100}, path) == Reach::partial);
              CHECK(finder.walk({80, 20}, {10, 100}).is_blocked);
          }));
}

TEST_CASE("the floor follows tiles that come and go, and flags that change") {
    support::DetourMesh level(slab_layout, 64);
    auto finder = support::must(detour::Pathfinder::create(level.query, level.filter));
    CHECK(!finder.nearest_point({5, 5}));
    level.add_tile(Slab({0, 0}, 0, 0, 0).parameters);
    level.add_tile(Slab({2, 0}, 0, 8, 8).parameters);
    CHECK(!finder.nearest_point({25, 5})); // A roof, so far.

    level.add_tile(Slab({1, 0}, 0, 0, 8).parameters);
    CHECK(finder.nearest_point({25, 5}) == glm::vec2(25, 5));
    CHECK(!finder.walk({5, 5}, {25, 5}).is_blocked);

    // A road under the plateau hides it, unless the filter leaves the road out.
    level.add_tile(Slab({3, 0}, 0, 0, 0).parameters);
    level.add_tile(Slab({4, 0}, 0, 0, 0).parameters);
    const dtTileRef road = level.add_tile(Slab({2, 0}, 1, 0, 0).parameters);
    CHECK(!finder.walk({25, 5}, {45, 5}).is_blocked);
    CHECK(finder.walk({5, 5}, {25, 5}).end == glm::vec2(20, 5));
    level.mesh.setPolyFlags(road, support::DetourMesh::excluded);
    CHECK(!finder.walk({5, 5}, {25, 5}).is_blocked);
    level.mesh.setPolyFlags(road, support::DetourMesh::ground);
    CHECK(finder.walk({5, 5}, {25, 5}).is_blocked);
    level.mesh.removeTile(road, nullptr, nullptr);
    CHECK(!finder.walk({5, 5}, {25, 5}).is_blocked);
}

TEST_CASE("paths keep to the filter's area costs, and take off-mesh connections that it allows") {
    support::DetourMesh level(slab_layout, 64);
    for (int tile = 0; tile < 6; ++tile) level.add_tile(Slab({tile % 3, tile / 3}, 0, 0, 0).parameters);
    auto finder = support::must(detour::Pathfinder::create(level.query, level.filter));
    Path path;
    finder.find_path({5, 5}, {25, 5}, path);
    CHECK(path.points.size() == 2);
    level.mesh.setPolyArea(level.mesh.getTileRefAt(1, 0, 0), 3);
    level.filter.setAreaCost(3, 10);
    finder.find_path({5, 5}, {25, 5}, path);
    CHECK(path.points == std::vector<glm::vec2>{{5, 5}, {10, 10}, {20, 10}, {25, 5}});

    // A ledge 2 m up, and a ladder to it.
    Slab ledge({3, 0}, 0, 2, 2);
    const std::array<float, 6> ends{31, 2, 2, 29, 0, 1};
    const float radius = 0.5f;
    const unsigned short flags = 4;
    const unsigned char area = 0;
    const unsigned char direction = DT_OFFMESH_CON_BIDIR;
    ledge.parameters.offMeshConVerts = ends.data();
    ledge.parameters.offMeshConRad = &radius;
    ledge.parameters.offMeshConFlags = &flags;
    ledge.parameters.offMeshConAreas = &area;
    ledge.parameters.offMeshConDir = &direction;
    ledge.parameters.offMeshConCount = 1;
    level.add_tile(ledge.parameters);
    CHECK(finder.find_path({25, 5}, {35, 8}, path) == Reach::complete);
    CHECK(path.points == std::vector<glm::vec2>{{25, 5}, {29, 1}, {31, 2}, {35, 8}});
    level.filter.setExcludeFlags(flags);
    CHECK(finder.find_path({25, 5}, {35, 8}, path) == Reach::partial);
}
