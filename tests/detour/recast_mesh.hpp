#pragma once

// The mesh that Recast builds from nav_test.obj with its demo's settings, reduced to one floor.

#include "tests/support/helpers.hpp"

#include <tactica/adapters/detour.hpp>

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

namespace support {

/// A Detour mesh of one tile, with a query and a filter.
struct DetourMesh {
    static constexpr unsigned short ground = 1;
    static constexpr unsigned short excluded = 2;

    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;

    DetourMesh(dtNavMeshCreateParams parameters, int nodes) {
        const auto count = static_cast<std::size_t>(parameters.polyCount);
        const std::vector<unsigned short> flags(count, ground);
        const std::vector<unsigned char> areas(count, 0);
        parameters.polyFlags = flags.data();
        parameters.polyAreas = areas.data();
        parameters.buildBvTree = true;
        unsigned char* data = nullptr;
        int size = 0;
        REQUIRE(dtCreateNavMeshData(&parameters, &data, &size));
        REQUIRE(dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)));
        REQUIRE(dtStatusSucceed(query.init(&mesh, nodes)));
        filter.setExcludeFlags(excluded);
    }

    [[nodiscard]] const dtMeshTile& tile() const { return *mesh.getTile(0); }
    [[nodiscard]] int polygon_count() const { return tile().header->polyCount; }
    [[nodiscard]] bool is_excluded(int polygon) const { return tile().polys[polygon].flags == excluded; }
    void exclude(int polygon) {
        mesh.setPolyFlags(mesh.getPolyRefBase(&tile()) | static_cast<dtPolyRef>(polygon), excluded);
    }

    /// On the ground plane, clockwise.
    [[nodiscard]] std::vector<glm::vec2> corners(int polygon) const {
        const dtPoly& source = tile().polys[polygon];
        std::vector<glm::vec2> points;
        points.reserve(source.vertCount);
        for (int corner = 0; corner < source.vertCount; ++corner) {
            points.emplace_back(tile().verts[3 * source.verts[corner]],
                                tile().verts[3 * source.verts[corner] + 2]);
        }
        return points;
    }
};

namespace recast {

inline constexpr float cell_size = 0.3f;
inline constexpr float cell_height = 0.2f;
/// How far the mesh stays from the level's walls, which is their clearance.
inline constexpr float agent_radius = 0.6f;
/// These reach the whole floor.
inline constexpr tactica::detour::Settings settings{.height = 0, .height_extent = 30, .search_extent = 8};

struct Level {
    std::vector<float> vertices;
    std::vector<int> triangles;
};

[[nodiscard]] inline Level read_level(const std::filesystem::path& path) {
    Level level;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        std::istringstream words(line);
        std::string kind;
        words >> kind;
        for (float value = 0; kind == "v" && words >> value;) level.vertices.push_back(value);
        std::vector<int> face;
        for (std::string word; kind == "f" && words >> word;) face.push_back(std::stoi(word) - 1);
        for (std::size_t corner = 2; corner < face.size(); ++corner) {
            level.triangles.insert(level.triangles.end(), {face[0], face[corner - 1], face[corner]});
        }
    }
    return level;
}

[[nodiscard]] inline std::unique_ptr<DetourMesh> build(const Level& level) {
    constexpr int height = 10;
    constexpr int climb = 4;
    constexpr int radius = 2;
    const int vertex_count = static_cast<int>(level.vertices.size() / 3);
    const int triangle_count = static_cast<int>(level.triangles.size() / 3);
    std::array<float, 3> low{};
    std::array<float, 3> high{};
    int columns = 0;
    int rows = 0;
    rcCalcBounds(level.vertices.data(), vertex_count, low.data(), high.data());
    rcCalcGridSize(low.data(), high.data(), cell_size, &columns, &rows);

    rcContext context(false);
    const std::unique_ptr<rcHeightfield, decltype(&rcFreeHeightField)> solid(rcAllocHeightfield(),
                                                                             rcFreeHeightField);
    REQUIRE(rcCreateHeightfield(&context, *solid, columns, rows, low.data(), high.data(), cell_size,
                                cell_height));
    std::vector<unsigned char> areas(level.triangles.size() / 3);
    rcMarkWalkableTriangles(&context, 45, level.vertices.data(), vertex_count, level.triangles.data(),
                            triangle_count, areas.data());
    REQUIRE(rcRasterizeTriangles(&context, level.vertices.data(), vertex_count, level.triangles.data(),
                                 areas.data(), triangle_count, *solid, climb));
    rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
    rcFilterLedgeSpans(&context, height, climb, *solid);
    rcFilterWalkableLowHeightSpans(&context, height, *solid);

    const std::unique_ptr<rcCompactHeightfield, decltype(&rcFreeCompactHeightfield)> open(
        rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const std::unique_ptr<rcContourSet, decltype(&rcFreeContourSet)> contours(rcAllocContourSet(),
                                                                              rcFreeContourSet);
    const std::unique_ptr<rcPolyMesh, decltype(&rcFreePolyMesh)> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    REQUIRE(rcBuildCompactHeightfield(&context, height, climb, *solid, *open));
    REQUIRE(rcErodeWalkableArea(&context, radius, *open));
    REQUIRE(rcBuildDistanceField(&context, *open));
    REQUIRE(rcBuildRegions(&context, *open, 0, 64, 400));
    REQUIRE(rcBuildContours(&context, *open, 1.3f, 40, *contours));
    REQUIRE(rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons));

    dtNavMeshCreateParams parameters{};
    parameters.verts = polygons->verts;
    parameters.vertCount = polygons->nverts;
    parameters.polys = polygons->polys;
    parameters.polyCount = polygons->npolys;
    parameters.nvp = polygons->nvp;
    std::copy_n(polygons->bmin, 3, parameters.bmin);
    std::copy_n(polygons->bmax, 3, parameters.bmax);
    parameters.walkableHeight = height * cell_height;
    parameters.walkableRadius = agent_radius;
    parameters.walkableClimb = climb * cell_height;
    parameters.cs = cell_size;
    parameters.ch = cell_height;
    return std::make_unique<DetourMesh>(parameters, 2048);
}

/// Whether some side of the clockwise polygon `a` has all of `b` beyond it.
[[nodiscard]] inline bool shuts_out(const std::vector<glm::vec2>& a, const std::vector<glm::vec2>& b) {
    for (std::size_t side = 0; side < a.size(); ++side) {
        const glm::vec2 along = a[(side + 1) % a.size()] - a[side];
        const auto is_beyond = [&](glm::vec2 point) {
            return tactica::detail::cross(along, point - a[side]) > -1e-3f;
        };
        if (std::all_of(b.begin(), b.end(), is_beyond)) return true;
    }
    return false;
}

inline void exclude_upper_floors(DetourMesh& level) {
    const auto height_of = [&](int polygon) {
        return level.tile().verts[3 * level.tile().polys[polygon].verts[0] + 1];
    };
    for (int first = 0; first < level.polygon_count(); ++first) {
        const std::vector<glm::vec2> corners = level.corners(first);
        for (int second = 0; second < first; ++second) {
            const std::vector<glm::vec2> others = level.corners(second);
            if (shuts_out(corners, others) || shuts_out(others, corners)) continue;
            level.exclude(height_of(first) > height_of(second) ? first : second);
        }
    }
}

} // namespace recast

/// Its filter leaves out every polygon that lies above another. Null if the reference data is missing.
[[nodiscard]] inline std::unique_ptr<DetourMesh> recast_mesh() {
    const auto path = reference_file("meshes/nav_test.obj");
    if (!path) return nullptr;
    std::unique_ptr<DetourMesh> level = recast::build(recast::read_level(*path));
    recast::exclude_upper_floors(*level);
    return level;
}

} // namespace support
