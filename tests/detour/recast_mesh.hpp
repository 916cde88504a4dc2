#pragma once

// The meshes that Recast builds from a level with its demo's settings, in one tile or many.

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

/// A Detour mesh with a query and a filter. Polygons that are given by number are those of its first tile.
struct DetourMesh {
    static constexpr unsigned short ground = 1;
    static constexpr unsigned short excluded = 2;

    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;

    DetourMesh(const dtNavMeshParams& layout, int nodes) {
        REQUIRE(dtStatusSucceed(mesh.init(&layout)));
        REQUIRE(dtStatusSucceed(query.init(&mesh, nodes)));
        filter.setExcludeFlags(excluded);
    }

    DetourMesh(const dtNavMeshCreateParams& parameters, int nodes)
        : DetourMesh({.orig = {parameters.bmin[0], parameters.bmin[1], parameters.bmin[2]},
                      .tileWidth = parameters.bmax[0] - parameters.bmin[0],
                      .tileHeight = parameters.bmax[2] - parameters.bmin[2],
                      .maxTiles = 1,
                      .maxPolys = parameters.polyCount},
                     nodes) {
        add_tile(parameters);
    }

    dtTileRef add_tile(dtNavMeshCreateParams parameters) {
        const auto count = static_cast<std::size_t>(parameters.polyCount);
        const std::vector<unsigned short> flags(count, ground);
        const std::vector<unsigned char> areas(count, 0);
        parameters.polyFlags = flags.data();
        parameters.polyAreas = areas.data();
        parameters.buildBvTree = true;
        unsigned char* data = nullptr;
        int size = 0;
        dtTileRef added = 0;
        REQUIRE(dtCreateNavMeshData(&parameters, &data, &size));
        REQUIRE(dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, &added)));
        return added;
    }

    [[nodiscard]] const dtMeshTile& tile() const { return *mesh.getTile(0); }
    [[nodiscard]] int polygon_count() const { return tile().header->polyCount; }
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

struct Level {
    std::vector<float> vertices;
    std::vector<int> triangles;

    /// A rectangle of ground, whose height runs from `west` to `east` along x.
    void add_slope(glm::vec2 low, glm::vec2 high, float west, float east) {
        const int first = static_cast<int>(vertices.size() / 3);
        vertices.insert(vertices.end(),
                        {low.x, west, low.y, low.x, west, high.y, high.x, east, high.y, high.x, east, low.y});
        triangles.insert(triangles.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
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

/// The part of a level that one tile covers, in cells, with `border` more all round.
struct Window {
    std::array<float, 3> low{};
    std::array<float, 3> high{};
    glm::ivec2 cells = glm::ivec2(0);
    glm::ivec2 tile = glm::ivec2(0);
    int border = 0;
};

inline void add_tile(const Level& level, const Window& window, DetourMesh& mesh) {
    constexpr int height = 10;
    constexpr int climb = 4;
    constexpr int radius = 2;
    const int vertex_count = static_cast<int>(level.vertices.size() / 3);
    const int triangle_count = static_cast<int>(level.triangles.size() / 3);

    rcContext context(false);
    const std::unique_ptr<rcHeightfield, decltype(&rcFreeHeightField)> solid(rcAllocHeightfield(),
                                                                             rcFreeHeightField);
    REQUIRE(rcCreateHeightfield(&context, *solid, window.cells.x, window.cells.y, window.low.data(),
                                window.high.data(), cell_size, cell_height));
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
    REQUIRE(rcBuildRegions(&context, *open, window.border, 64, 400));
    REQUIRE(rcBuildContours(&context, *open, 1.3f, 40, *contours));
    REQUIRE(rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons));
    if (polygons->npolys == 0) return;
    const std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> heights(rcAllocPolyMeshDetail(),
                                                                                     rcFreePolyMeshDetail);
    REQUIRE(rcBuildPolyMeshDetail(&context, *polygons, *open, 6 * cell_size, cell_height, *heights));

    dtNavMeshCreateParams parameters{};
    parameters.tileX = window.tile.x;
    parameters.tileY = window.tile.y;
    parameters.detailMeshes = heights->meshes;
    parameters.detailVerts = heights->verts;
    parameters.detailVertsCount = heights->nverts;
    parameters.detailTris = heights->tris;
    parameters.detailTriCount = heights->ntris;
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
    mesh.add_tile(parameters);
}

/// In tiles of `tile_cells` a side, or in one for 0.
[[nodiscard]] inline std::unique_ptr<DetourMesh> build(const Level& level, int tile_cells = 0) {
    Window whole;
    rcCalcBounds(level.vertices.data(), static_cast<int>(level.vertices.size() / 3), whole.low.data(),
                 whole.high.data());
    whole.high[1] += 1;
    rcCalcGridSize(whole.low.data(), whole.high.data(), cell_size, &whole.cells.x, &whole.cells.y);
    const int side = tile_cells > 0 ? tile_cells : std::max(whole.cells.x, whole.cells.y);
    const glm::ivec2 tiles = (whole.cells + side - 1) / side;
    const float width = static_cast<float>(side) * cell_size;
    auto mesh = std::make_unique<DetourMesh>(
        dtNavMeshParams{{whole.low[0], whole.low[1], whole.low[2]}, width, width, tiles.x * tiles.y, 1024},
        2048);
    for (int tile = 0; tile < tiles.x * tiles.y; ++tile) {
        Window window = whole;
        if (tile_cells > 0) {
            window.tile = {tile % tiles.x, tile / tiles.x};
            window.border = 5;
            window.cells = glm::ivec2(side + 2 * window.border);
            const glm::vec2 low = glm::vec2(whole.low[0], whole.low[2]) +
                                  glm::vec2(window.tile * side - window.border) * cell_size;
            const glm::vec2 high = low + glm::vec2(window.cells) * cell_size;
            window.low = {low.x, whole.low[1], low.y};
            window.high = {high.x, whole.high[1], high.y};
        }
        add_tile(level, window, *mesh);
    }
    return mesh;
}

/// A field 90 by 24 m. A footbridge runs 3 m over it from x = 15 to 25, and may have a ramp from the ground.
/// Then a ridge 6 m high crosses the whole field, and may be hollow, with the field going on beneath.
[[nodiscard]] inline Level hill_and_bridge(bool has_ramp, bool is_hollow) {
    Level level;
    level.add_slope({0, 0}, {is_hollow ? 90 : 40, 24}, 0, 0);
    if (!is_hollow) level.add_slope({75, 0}, {90, 24}, 0, 0);
    level.add_slope({15, -6}, {25, 30}, 3, 3);
    if (has_ramp) level.add_slope({5, 0}, {15, 4}, 0, 3);
    level.add_slope({40, 0}, {55, 24}, 0, 6);
    level.add_slope({55, 0}, {60, 24}, 6, 6);
    level.add_slope({60, 0}, {75, 24}, 6, 0);
    return level;
}

} // namespace recast

/// nav_test.obj, with all its floors. It is part of the reference data.
[[nodiscard]] inline std::unique_ptr<DetourMesh> recast_mesh(int tile_cells = 0) {
    return recast::build(recast::read_level(reference_file("meshes/nav_test.obj")), tile_cells);
}

/// The mean of the corners of each polygon of every tile.
[[nodiscard]] inline std::vector<glm::vec3> polygon_middles(const dtNavMesh& mesh) {
    std::vector<glm::vec3> middles;
    for (int number = 0; number < mesh.getMaxTiles(); ++number) {
        const dtMeshTile& tile = *mesh.getTile(number);
        for (int index = 0; tile.header != nullptr && index < tile.header->polyCount; ++index) {
            const dtPoly& polygon = tile.polys[index];
            glm::vec3 sum(0);
            for (int corner = 0; corner < polygon.vertCount; ++corner) {
                const float* const vertex = &tile.verts[3 * polygon.verts[corner]];
                sum += glm::vec3(vertex[0], vertex[1], vertex[2]);
            }
            middles.push_back(sum / static_cast<float>(polygon.vertCount));
        }
    }
    return middles;
}

} // namespace support
