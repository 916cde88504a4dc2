#include "recast_mesh.hpp"
#include "tests/support/allocations.hpp"
#include "tests/support/wild.hpp"

#include <tactica/avoidance/walls.hpp>
#include <tactica/navigation.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <numeric>
#include <vector>

using namespace tactica;

static_assert(BoundedNavigator<detour::Pathfinder>);

namespace {

/// The polygons of the floor, as the built-in mesh, whose answers are exact. It would refuse two floors.
navigation::Mesh exact_copy(const support::DetourMesh& level) {
    std::vector<glm::vec2> vertices;
    std::vector<float> heights;
    std::vector<std::uint32_t> indices;
    std::vector<std::uint32_t> counts;
    detour::detail::Floor(level.query, level.filter)
        .for_each_polygon([&](const detour::detail::Polygon& polygon) {
            counts.push_back(static_cast<std::uint32_t>(polygon.size()));
            for (int corner = 0; corner < polygon.size(); ++corner) {
                indices.push_back(static_cast<std::uint32_t>(vertices.size()));
                vertices.emplace_back(polygon.point(corner));
                heights.push_back(polygon.vertex(corner)[1]);
            }
        });
    return support::must(navigation::Mesh::from_polygons({.vertices = vertices,
                                                          .indices = indices,
                                                          .corner_counts = counts,
                                                          .heights = heights,
                                                          .step_height = 1.9f}));
}

/// Unit squares that wind to and fro: `lanes` rows along x, each joined to the next at alternate ends.
std::unique_ptr<support::DetourMesh> winding_road(int length, int lanes, int nodes) {
    const int rows = 2 * lanes - 1;
    const auto is_road = [&](int x, int z) {
        return x >= 0 && z >= 0 && x < length && z < rows &&
               (z % 2 == 0 || x == (z % 4 == 1 ? length - 1 : 0));
    };
    const auto number_of = [&](int x, int z) {
        return is_road(x, z) ? z / 2 * (length + 1) + (z % 2 == 0 ? x : length) : 0xffff;
    };
    std::vector<unsigned short> vertices;
    std::vector<unsigned short> polygons;
    const auto append = [](std::vector<unsigned short>& numbers, std::initializer_list<int> values) {
        for (const int value : values) numbers.push_back(static_cast<unsigned short>(value));
    };
    for (int z = 0; z <= rows; ++z) {
        for (int x = 0; x <= length; ++x) {
            append(vertices, {x, 0, z});
            if (!is_road(x, z)) continue;
            const int corner = z * (length + 1) + x;
            append(polygons, {corner, corner + length + 1, corner + length + 2, corner + 1});
            append(polygons,
                   {number_of(x - 1, z), number_of(x, z + 1), number_of(x + 1, z), number_of(x, z - 1)});
        }
    }
    dtNavMeshCreateParams parameters{};
    parameters.verts = vertices.data();
    parameters.vertCount = static_cast<int>(vertices.size() / 3);
    parameters.polys = polygons.data();
    parameters.polyCount = static_cast<int>(polygons.size() / 8);
    parameters.nvp = 4;
    parameters.bmax[0] = static_cast<float>(length);
    parameters.bmax[1] = 1;
    parameters.bmax[2] = static_cast<float>(rows);
    parameters.cs = parameters.ch = 1;
    return std::make_unique<support::DetourMesh>(parameters, nodes);
}

glm::vec2 point_near(const navigation::Mesh& mesh, Random& random, float spread) {
    const auto corners = mesh.triangle(random.below(static_cast<std::uint32_t>(mesh.triangle_count())));
    const float x = random.uniform(-spread, spread);
    const float y = random.uniform(-spread, spread);
    return (corners[0] + corners[1] + corners[2]) / 3.0f + glm::vec2(x, y);
}

float length_of_path(const Path& path) {
    float length = 0;
    for (std::size_t leg = 1; leg < path.points.size(); ++leg)
        length += detail::distance(path.points[leg - 1], path.points[leg]);
    return length;
}

void check_against_exact_copy(const support::DetourMesh& level) {
    auto finder = support::must(detour::Pathfinder::create(level.query, level.filter, {.search_extent = 8}));
    const navigation::Mesh mesh = exact_copy(level);
    navigation::Pathfinder exact{mesh};
    Random random(3);
    Path path;
    Path shortest;
    int complete = 0;
    int blocked = 0;
    for (int trial = 0; trial < 1500; ++trial) {
        CAPTURE(trial);
        const glm::vec2 anywhere = point_near(mesh, random, 3);
        const glm::vec2 from = finder.nearest_point(anywhere).value();
        const glm::vec2 to = point_near(mesh, random, trial % 2 == 0 ? 0.0f : 20.0f);
        CHECK(std::abs(detail::distance(anywhere, from) -
                       detail::distance(anywhere, *mesh.nearest_point(anywhere))) < 1e-3f);

        const Reach reach = finder.find_path(from, to, path);
        REQUIRE(reach == exact.find_path(from, to, shortest));
        CHECK(path.points.front() == from);
        CHECK(std::abs(detail::distance(path.points.back(), to) -
                       detail::distance(shortest.points.back(), to)) < 1e-3f);
        if (reach == Reach::complete) CHECK(length_of_path(path) > length_of_path(shortest) - 1e-3f);
        complete += reach == Reach::complete ? 1 : 0;
        for (std::size_t leg = 1; leg < path.points.size(); ++leg) {
            CHECK(!finder.walk(path.points[leg - 1], path.points[leg]).is_blocked);
        }

        const Walk walk = finder.walk(from, to);
        const Walk expected = mesh.walk(from, to);
        CHECK(walk.is_blocked == expected.is_blocked);
        CHECK(detail::distance(walk.end, expected.end) < 0.01f);
        CHECK(!finder.walk(from, walk.end).is_blocked);
        if (walk.is_blocked) CHECK(detail::dot(walk.normal, to - from) < 0);
        blocked += walk.is_blocked ? 1 : 0;
    }
    CHECK(complete > 150);
    CHECK(blocked > 150);

    const std::vector<Wall> walls = finder.collect_walls(support::recast::agent_radius);
    CHECK(walls.size() >= mesh.walls().size());
    for (const Wall& wall : walls) {
        const glm::vec2 left = detail::left_of(detail::direction_or(wall.to - wall.from, glm::vec2(0)));
        CHECK(mesh.contains((wall.from + wall.to) / 2.0f + 0.002f * left));
        CHECK(wall.clearance == support::recast::agent_radius);
    }
}

} // namespace

TEST_CASE("on Recast meshes, whole and in tiles, the adapter agrees with the built-in mesh") {
    for (const int tile_cells : {0, 32, 57}) {
        CAPTURE(tile_cells);
        check_against_exact_copy(
            *support::recast::build(support::recast::hill_and_bridge(true, true), tile_cells));
    }
}

TEST_CASE("on a level with many floors, the adapter agrees with the built-in mesh" * ON_REFERENCE_DATA) {
    for (const int tile_cells : {0, 32, 57}) {
        CAPTURE(tile_cells);
        check_against_exact_copy(*support::recast_mesh(tile_cells));
    }
}

TEST_CASE("of floors above each other, the height picks one" * ON_REFERENCE_DATA) {
    const auto level = support::recast_mesh();
    const dtQueryFilter all_floors;
    for (int polygon = 0; polygon < level->polygon_count(); ++polygon) {
        const std::vector<glm::vec2> corners = level->corners(polygon);
        const glm::vec2 centre = std::accumulate(corners.begin(), corners.end(), glm::vec2(0)) /
                                 static_cast<float>(corners.size());
        const std::array<float, 3> position{centre.x, 0, centre.y};
        float height = 0;
        const dtPolyRef reference =
            level->mesh.getPolyRefBase(&level->tile()) | static_cast<dtPolyRef>(polygon);
        REQUIRE(dtStatusSucceed(level->query.getPolyHeight(reference, position.data(), &height)));
        auto finder = support::must(
            detour::Pathfinder::create(level->query, all_floors, {.height = height, .height_extent = 30}));
        for (const glm::vec2& corner : corners) CHECK(!finder.walk(centre, corner).is_blocked);
    }
}

TEST_CASE("no Detour buffer or node pool cuts a path short") {
    const auto road = winding_road(8, 301, 64);
    auto finder = support::must(detour::Pathfinder::create(road->query, road->filter));
    Path path;
    CHECK(finder.find_path({0.5f, 0.5f}, {7.5f, 600.5f}, path) == Reach::complete);
    CHECK(path.points.size() == 602);
    CHECK(finder.find_path({0.5f, 0.5f}, {4, 5000}, path) == Reach::partial);
    CHECK(path.points.back() == glm::vec2(4, 601));
    CHECK(support::allocations_during([&] { finder.find_path({0.5f, 0.5f}, {7.5f, 600.5f}, path); }) == 0);

    CHECK(finder.find_path_within({0.5f, 0.5f}, {0.5f, 2.5f}, {.length = 15.1f}, path) == Reach::complete);
    CHECK(finder.find_path_within({0.5f, 0.5f}, {0.5f, 2.5f}, {.length = 14}, path) == Reach::absent);
    CHECK(finder.find_path_within({0.5f, 0.5f}, {0.5f, 2.5f}, {.length = 3}, path) == Reach::absent);
    CHECK(finder.find_path_within({0.5f, 0.5f}, {7.5f, 600.5f}, {.work = 4}, path) == Reach::partial);
    CHECK(path.points.back() == glm::vec2(5, 1));

    REQUIRE(finder.set_settings({.search_extent = 400}));
    CHECK(finder.nearest_point({-300, 300.5f}) == glm::vec2(0, 300.5f));
}

TEST_CASE("the adapter keeps to the user's filter, height and extent") {
    const auto road = winding_road(8, 2, 64);
    auto finder = support::must(detour::Pathfinder::create(road->query, road->filter));
    Path path;
    CHECK(!finder.walk({0.5f, 0.5f}, {7.5f, 0.5f}).is_blocked);
    CHECK(!finder.walk({0, 0}, {8, 0}).is_blocked);
    CHECK(finder.find_path({1, 0.5f}, {1, 0.5f}, path) == Reach::complete);
    CHECK(path.points.size() == 2);

    road->exclude(4);
    const Walk walk = finder.walk({0.5f, 0.5f}, {7.5f, 0.5f});
    CHECK(walk.end == glm::vec2(4, 0.5f));
    CHECK(walk.normal == glm::vec2(-1, 0));
    CHECK(finder.find_path({0.5f, 0.5f}, {7.5f, 0.25f}, path) == Reach::partial);
    CHECK(path.points.back() == glm::vec2(4, 0.25f));

    CHECK(finder.nearest_point({-3, 0.5f}) == glm::vec2(0, 0.5f));
    CHECK(!finder.nearest_point({-5, 0.5f}));
    CHECK(finder.find_path({-5, 0.5f}, {1, 0.5f}, path) == Reach::absent);
    CHECK(path.points.empty());
    CHECK(finder.walk({-5, 0.5f}, {1, 0.5f}).is_blocked);

    REQUIRE(finder.set_settings(detour::scaled({.height = 5, .height_extent = 1}, 2)));
    CHECK(finder.settings().height == 10);
    CHECK(!finder.nearest_point({0.5f, 0.5f}));
    CHECK(finder.collect_walls(0).empty());
}

TEST_CASE("walks and paths cross between tiles") {
    dtNavMesh mesh;
    const dtNavMeshParams layout{
        .orig = {0, 0, 0}, .tileWidth = 10, .tileHeight = 10, .maxTiles = 4, .maxPolys = 4};
    REQUIRE(dtStatusSucceed(mesh.init(&layout)));
    // One rectangle each. They meet at x = 10, where the second is the narrower.
    const std::array<std::array<unsigned short, 12>, 2> vertices{
        {{0, 0, 0, 0, 0, 10, 10, 0, 10, 10, 0, 0}, {0, 0, 2, 0, 0, 6, 10, 0, 6, 10, 0, 2}}};
    const std::array<unsigned short, 8> polygon{0, 1, 2, 3, 0x8000, 0xffff, 0x8002, 0xffff};
    const unsigned short flags = 1;
    const unsigned char area = 0;
    for (std::size_t tile = 0; tile < vertices.size(); ++tile) {
        dtNavMeshCreateParams parameters{};
        parameters.verts = vertices[tile].data();
        parameters.polys = polygon.data();
        parameters.polyFlags = &flags;
        parameters.polyAreas = &area;
        parameters.vertCount = parameters.nvp = 4;
        parameters.polyCount = 1;
        parameters.tileX = static_cast<int>(tile);
        parameters.bmin[0] = 10 * static_cast<float>(tile);
        parameters.bmax[0] = parameters.bmin[0] + 10;
        parameters.bmax[2] = 10;
        parameters.cs = parameters.ch = parameters.walkableClimb = 1;
        unsigned char* data = nullptr;
        int size = 0;
        REQUIRE(dtCreateNavMeshData(&parameters, &data, &size));
        REQUIRE(dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)));
    }
    dtNavMeshQuery query;
    REQUIRE(dtStatusSucceed(query.init(&mesh, 64)));
    const dtQueryFilter filter;
    auto finder = support::must(detour::Pathfinder::create(query, filter));
    Path path;
    CHECK(finder.find_path({9, 9}, {19, 5}, path) == Reach::complete);
    REQUIRE(path.points.size() == 3);
    CHECK(detail::distance(path.points[1], glm::vec2(10, 6)) < 1e-4f);
    CHECK(!finder.walk(path.points[0], path.points[1]).is_blocked);
    CHECK(!finder.walk(path.points[1], path.points[2]).is_blocked);
    CHECK(!finder.walk({1, 6}, {19, 6}).is_blocked);
    CHECK(finder.walk({1, 7}, {19, 7}).end == glm::vec2(10, 7));
    CHECK(finder.walk({1, 4}, {25, 4}).end == glm::vec2(20, 4));
    CHECK(finder.collect_walls(0).size() == 8);
}

TEST_CASE("the adapter refuses bad settings and survives bad points") {
    const auto road = winding_road(8, 2, 64);
    const dtNavMeshQuery blank;
    CHECK(support::refused_with(detour::Pathfinder::create(blank, road->filter), "no mesh"));
    CHECK(support::refused_with(
        detour::Pathfinder::create(road->query, road->filter, {.height = support::nan}), "height"));
    auto finder = support::must(detour::Pathfinder::create(road->query, road->filter));
    CHECK(support::refused_with(finder.set_settings({.search_extent = 0}), "search_extent"));
    CHECK(support::refused_with(finder.set_settings({.height_extent = 1e9f}), "height_extent"));
    for (const float scale : support::bad_scales)
        CHECK(support::refused_with(finder.set_settings(detour::scaled({}, scale)), "height"));
    CHECK(finder.settings().search_extent == 4);
    for (const float clearance : {-1.0f, 3e38f, support::nan})
        CHECK(support::refused_with(avoidance::Walls::create(finder.collect_walls(clearance)), "clearance"));

    Path path;
    const glm::vec2 good(0.5f, 0.5f);
    for (const float bad : {support::nan, support::infinity, 3e38f, -1e12f}) {
        const glm::vec2 point(bad, 0.5f);
        CHECK(!finder.nearest_point(point));
        CHECK(finder.find_path(point, good, path) == Reach::absent);
        CHECK(finder.find_path(good, point, path) ==
              (detail::is_finite(bad) ? Reach::partial : Reach::absent));
        const Walk walk = finder.walk(good, point);
        CHECK(walk.is_blocked);
        CHECK(finder.nearest_point(walk.end) == walk.end);
    }
}

TEST_CASE("under extreme settings, any two points give an answer on the mesh or none") {
    const auto road = winding_road(8, 2, 64);
    auto finder = support::must(detour::Pathfinder::create(road->query, road->filter));
    Random random(4);
    const auto extent = [&] { return std::array{1e-44f, 4.0f, 1e5f}[random.below(3)]; };
    const auto point = [&] {
        return random.chance(0.3f) ? glm::vec2(7.5f, 1.5f) : support::wild_vector<glm::vec2>(random, true);
    };
    const auto is_on_mesh = [](glm::vec2 p) {
        return std::abs(p.x - 4) < 4.001f && std::abs(p.y - 1.5f) < 1.501f;
    };
    Path path;
    for (int trial = 0; trial < 2000; ++trial) {
        CAPTURE(trial);
        REQUIRE(finder.set_settings({trial % 9 == 0 ? -1e7f : 0, extent(), extent()}));
        const glm::vec2 from = point();
        const glm::vec2 to = point();
        const auto nearest = finder.nearest_point(from);
        REQUIRE((!nearest || is_on_mesh(*nearest)));
        const bool has_answer = nearest && detail::is_finite(to);
        REQUIRE((finder.find_path(from, to, path) != Reach::absent) == has_answer);
        for (const glm::vec2 corner : path.points) REQUIRE(is_on_mesh(corner));
        const Walk walk = finder.walk(from, to);
        REQUIRE((has_answer ? is_on_mesh(walk.end) : walk.is_blocked));
        REQUIRE(detail::is_finite(walk.normal));
    }
    REQUIRE(finder.set_settings({.search_extent = 1e5f}));
    CHECK(finder.nearest_point({-9e4f, 9e4f}) == glm::vec2(0, 3));
    CHECK(!finder.nearest_point({-2e5f, 0}));
}

TEST_CASE("ordinary queries raise no trap, and allocate nothing when asked again") {
    const auto road = winding_road(8, 3, 64);
    auto finder = support::must(detour::Pathfinder::create(road->query, road->filter));
    Path path;
    const auto ask = [&] {
        // Half metres put points on corners, along edges, off the mesh and on each other.
        Random random(5);
        const auto place = [&] { return static_cast<float>(random.below(20)) / 2 - 1; };
        for (int trial = 0; trial < 500; ++trial) {
            const glm::vec2 from{place(), place()};
            const glm::vec2 to = trial % 9 == 0 ? from : glm::vec2{place(), place()};
            CHECK((finder.nearest_point(from) && finder.find_path(from, to, path) != Reach::absent));
            CHECK(detail::is_finite(finder.walk(from, to).end));
        }
    };
    CHECK_FALSE(support::would_trap([&] { CHECK(!finder.collect_walls(0.5f).empty()); }));
    ask();
    CHECK(support::runs_cleanly(ask));
}
