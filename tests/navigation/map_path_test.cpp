#include "map_scenes.hpp"
#include "tests/support/wild.hpp"

#include <array>

namespace {

using namespace tactica;
using namespace reference;
using glm::vec2;
using navigation::AreaCost;
using navigation::Cells;
using navigation::MapSharedSearch;
using navigation::NextCorner;
using navigation::Pathfinder;
using tactica::detail::distance;

static_assert(BoundedNavigator<MapPathfinder> && WeightedNavigator<MapPathfinder>);

/// Holds a walk and a nearest point against those of a mesh of the same cells. Both keep to the same border.
void check_against_mesh(const MapPathfinder& finder, const Mesh& mesh, vec2 from, vec2 to) {
    const vec2 start = *finder.nearest_point(from);
    CHECK(std::abs(distance(start, from) - distance(*mesh.nearest_point(from), from)) < 1e-3f);
    CHECK(*finder.nearest_point(start) == start);
    const Walk walk = finder.walk(start, to);
    const Walk expected = mesh.walk(start, to);
    CHECK(walk.is_blocked == expected.is_blocked);
    // Along a wall, a small difference in where it stands moves the end a long way.
    CHECK(std::abs(tactica::detail::dot(walk.end - expected.end, walk.normal)) < 1e-3f);
    CHECK(distance(walk.end, expected.end) < 0.1f);
    CHECK_FALSE(finder.walk(start, walk.end).is_blocked);
}

TEST_CASE("on plain ground a map agrees with a mesh, and its paths are nearly as short") {
    Random random(5);
    double sum = 0;
    int count = 0;
    int partial = 0;
    for (const float radius : {0.0f, 0.2f, 0.4375f, 0.5f, 0.6f, 1.0f, 1.2f, 3.3f}) {
        for (const auto& [side, rocks, largest] : {std::array{23, 120, 1}, {70, 200, 5}, {150, 200, 14}}) {
            INFO("radius ", radius, ", side ", side);
            const CostGrid grid = rocky(random, side + 9, side, radius > 1 ? rocks / 8 : rocks,
                                        static_cast<std::uint32_t>(largest));
            const Mesh mesh = mesh_of({grid.width, grid.height, grid.areas}, radius);
            const Map map = map_for(grid, {.radius = radius});
            require_valid(map);
            MapPathfinder finder{map};
            Pathfinder exact{mesh};
            REQUIRE(finder.nearest_point(vec2(0)).has_value() == (mesh.triangle_count() > 0));
            Path path;
            Path shortest;
            for (int query = 0; query < 120 && mesh.triangle_count() > 0; ++query) {
                const vec2 from = random_point(random, map);
                const vec2 to = random_point(random, map);
                check_against_mesh(finder, mesh, from, to);
                const Reach reach = finder.find_path(from, to, path);
                CHECK(is_walkable_throughout(finder, path));
                // Where two islands are equally near a start off the ground, each may pick either.
                if (!mesh.contains(from)) continue;
                REQUIRE(reach == exact.find_path(from, to, shortest));
                CHECK(std::abs(distance(path.points.back(), to) - distance(shortest.points.back(), to)) <
                      1e-3f);
                partial += reach == Reach::partial ? 1 : 0;
                if (reach == Reach::partial) continue;
                CHECK(length_of(path) > length_of(shortest) - 1e-2);
                CHECK(length_of(path) < 1.05 * length_of(shortest) + 6);
                sum += length_of(path) / length_of(shortest);
                ++count;
            }
        }
    }
    CHECK(partial > 200);
    CHECK(count > 500);
    CHECK(sum / count < 1.005);
}

TEST_CASE("a map's paths among roads and swamps cost about what Dijkstra's do") {
    Random random(6);
    double sum = 0;
    int count = 0;
    for (const int side : {60, 140, 200}) {
        CostGrid grid = rocky(random, side, side - 11, side / 2, 12);
        grid.add_roads_and_swamps(random);
        const Map map = map_for(grid, {.costs = area_costs});
        require_valid(map);
        MapPathfinder finder{map};
        Path path;
        for (int query = 0; query < 60; ++query) {
            const glm::ivec2 from(random_point(random, map));
            const glm::ivec2 to(random_point(random, map));
            if (grid.cost_of(from) == 0 || grid.cost_of(to) == 0 || from == to) continue;
            const double cheapest = grid.cheapest(from, to);
            const Reach reach = finder.find_path(vec2(from) + 0.5f, vec2(to) + 0.5f, path);
            REQUIRE((reach == Reach::complete) == (cheapest >= 0));
            if (cheapest < 0) continue;
            const double cost = grid.cost_along(path.points);
            // Sixteen directions make a line at most 2.8% longer. Dijkstra's path keeps to the cells'
            // centres, so at each corner it may go a cell's diagonal farther, through swamp.
            CHECK(cost > cheapest / 1.028 - 4.25 * static_cast<double>(path.points.size() - 1));
            CHECK(cost < 1.08 * cheapest + 3);
            double told = 0;
            for (std::size_t leg = 1; leg < path.points.size(); ++leg) {
                told += static_cast<double>(finder.cost(path.points[leg - 1], path.points[leg]));
            }
            CHECK(told == doctest::Approx(cost).epsilon(1e-3));
            sum += cost / cheapest;
            ++count;
        }
    }
    CHECK(count > 80);
    CHECK(sum / count < 1.015);
}

TEST_CASE("the cost of a line is that of its parts, at any slope and over any cells") {
    Random random(15);
    CostGrid grid = meadow(40, 33);
    for (std::uint8_t& area : grid.areas) area = static_cast<std::uint8_t>(1 + random.below(3));
    const Map map = map_for(grid, {.costs = area_costs});
    const MapPathfinder finder{map};
    for (int line = 0; line < 3000; ++line) {
        vec2 from = random_point(random, map) * 0.9f + 1.0f;
        vec2 to = random_point(random, map) * 0.9f + 1.0f;
        // Between cells' centres, lines run along axes and through corners.
        if (line % 2 == 0) from = vec2(glm::ivec2(from / 4.0f) * 4) + 0.5f;
        if (line % 4 == 0) to = vec2(glm::ivec2(to / 4.0f) * 4) + 0.5f;
        CHECK(static_cast<double>(finder.cost(from, to)) ==
              doctest::Approx(grid.cost_along(from, to)).epsilon(1e-5));
    }
    CHECK(finder.cost({0, 0}, {40, 33}) == doctest::Approx(grid.cost_along({0, 0}, {40, 33})));
}

TEST_CASE("each kind of unit has its own costs, and its own barred areas") {
    constexpr std::array<std::uint8_t, 1> water{9};
    constexpr std::array<AreaCost, 1> wading{{{9, 2}}};
    Map map = map_for(meadow(64, 32), {.radius = 0.5f, .barred_areas = water});
    CHECK(support::must(map.add_kind({.radius = 0.5f, .costs = wading})) == 1);
    REQUIRE(map.paint(Cells{30, 0, 5, 32}, 9));
    Path path;
    CHECK(finder_for(map, {.kind = 0}).find_path({5, 16}, {60, 16}, path) == Reach::partial);
    CHECK(distance(path.points.back(), vec2(29.5f, 16)) < 1e-3f);
    MapPathfinder wader = finder_for(map, {.kind = 1});
    CHECK(wader.find_path({5, 16}, {60, 16}, path) == Reach::complete);
    CHECK(path.points.size() == 2);
    CHECK(wader.cost({5, 16}, {60, 16}) == doctest::Approx(55 + 5));
}

TEST_CASE("a map serves any origin and cell size") {
    Random random(7);
    const CostGrid grid = rocky(random, 50, 40, 60, 5);
    const Map plain = map_for(grid, {.radius = 0.3f});
    MapPathfinder expected{plain};
    for (const auto& [origin, size] :
         {std::pair(vec2(-2500, -2000), 100.0f), std::pair(vec2(3000.3f, -7000), 0.25f)}) {
        Map map = support::must(Map::create({grid.width, grid.height, grid.areas, size, origin}));
        REQUIRE(map.add_kind({.radius = 0.3f * size}));
        require_valid(map);
        MapPathfinder finder{map};
        Path path;
        Path same;
        for (int query = 0; query < 200; ++query) {
            const vec2 from = *expected.nearest_point(random_point(random, plain));
            const vec2 to = *expected.nearest_point(random_point(random, plain));
            if (expected.find_path(from, to, same) != Reach::complete) continue;
            CHECK(finder.find_path(origin + from * size, origin + to * size, path) == Reach::complete);
            CHECK(length_of(path) / static_cast<double>(size) ==
                  doctest::Approx(length_of(same)).epsilon(0.02));
            CHECK(is_walkable_throughout(finder, path));
        }
    }
}

TEST_CASE("a point may touch a map's cells, but not pass between two that meet at a corner") {
    CostGrid grid = meadow(32, 32);
    for (int i = 0; i < 32; ++i) grid.areas[grid.index_of({i, 31 - i})] = 0;
    const Map map = map_for(grid);
    MapPathfinder finder{map};
    Path path;
    CHECK(finder.find_path({0, 0}, {31, 0}, path) == Reach::complete);
    CHECK_FALSE(finder.walk({0, 31}, {31, 0}).is_blocked);
    for (int i = 1; i < 32; ++i) {
        const vec2 corner(i, 32 - i);
        CHECK(finder.walk(corner - 0.5f, corner + 0.5f).is_blocked);
        CHECK(finder.walk(finder.walk(corner - 0.5f, corner + 0.5f).end, corner + 0.5f).is_blocked);
        CHECK(finder.find_path(corner - 0.5f, corner + 0.5f, path) == Reach::partial);
    }
}

/// 512 by 384 cells, with a fence across the middle that is open at its far end.
Map fenced_map() {
    Map map = map_for(meadow(512, 384), {.radius = 0.4f});
    REQUIRE(map.place(1, Cells{0, 200, 500, 1}));
    return map;
}

TEST_CASE("a search on a map stops at its limits") {
    const Map map = fenced_map();
    MapPathfinder finder{map};
    Path whole;
    Path path;
    const vec2 from(20, 195);
    const vec2 to(20, 205);
    REQUIRE(finder.find_path(from, to, whole) == Reach::complete);
    const auto work = static_cast<std::uint32_t>(finder.work_done());
    const auto length = static_cast<float>(length_of(whole));
    CHECK(length == doctest::Approx(2 * 480.4 + 1).epsilon(0.002));

    CHECK(finder.find_path_within(from, to, {.length = length + 0.01f}, path) == Reach::complete);
    CHECK(path.points == whole.points);
    CHECK(finder.find_path_within(from, to, {.length = length - 0.01f}, path) == Reach::absent);
    CHECK(finder.find_path_within(from, to, {.length = 20}, path) == Reach::absent);
    CHECK(path.points.empty());
    CHECK(finder.work_done() < work / 20);

    for (const std::uint32_t allowed : {0U, work / 4}) {
        CHECK(finder.find_path_within(from, {480, 350}, {.work = allowed / 8}, path) == Reach::partial);
        CHECK(finder.work_done() < allowed / 8 + 100);
        CHECK(distance(path.points.back(), vec2(480, 350)) < distance(from, vec2(480, 350)));
        CHECK(is_walkable_throughout(finder, path));
    }
}

TEST_CASE("a goal that is cut off costs no search of the map") {
    Map map = fenced_map();
    REQUIRE(map.place(2, Cells{500, 200, 12, 1}));
    MapPathfinder finder{map};
    Path path;
    CHECK(finder.find_path({20, 195}, {24, 300}, path) == Reach::partial);
    CHECK(distance(path.points.back(), vec2(24, 199.6f)) < 1e-3f);
    CHECK(finder.work_done() == 0);
    REQUIRE(map.remove(2));
    CHECK(finder.find_path({20, 195}, {24, 300}, path) == Reach::complete);
}

TEST_CASE("a limit of length keeps exactly those of a map's paths that are short enough") {
    Random random(16);
    CostGrid grid = rocky(random, 400, 150, 150, 30);
    grid.add_roads_and_swamps(random);
    const Map map = map_for(grid, {.radius = 0.35f, .costs = area_costs});
    MapPathfinder finder{map};
    const NavigatorRef navigator = finder;
    Path whole;
    Path path;
    for (int query = 0; query < 200; ++query) {
        const vec2 from = random_point(random, map);
        const vec2 to = random_point(random, map);
        const Reach reach = finder.find_path(from, to, whole);
        const auto length = static_cast<float>(length_of(whole));
        CHECK(navigator.find_path_within(from, to, {.length = length + 0.01f}, path) == reach);
        CHECK(path.points == whole.points);
        CHECK(navigator.find_path_within(from, to, {.length = length - 0.01f}, path) == Reach::absent);
        CHECK(navigator.find_path_within(from, to, {.work = random.below(500)}, path) != Reach::absent);
        CHECK(is_walkable_throughout(finder, path));
    }
}

/// Walks from corner to corner in strides, and returns what that cost; below 0 if it did not arrive.
double cost_of_following(MapSharedSearch& search, const MapPathfinder& finder, vec2 unit, float stride) {
    double cost = 0;
    for (int step = 0; step < 5000; ++step) {
        const auto next = search.next_corner(unit);
        if (!next || finder.walk(unit, next->point).is_blocked) return -1;
        const bool gets_there = distance(unit, next->point) <= stride;
        const vec2 onward =
            gets_there ? next->point : unit + tactica::detail::limited(next->point - unit, stride);
        cost += static_cast<double>(finder.cost(unit, onward));
        unit = onward;
        if (gets_there && next->is_goal) return cost;
    }
    return -1;
}

TEST_CASE("units that share a search on a map arrive about as cheaply as by their own") {
    Random random(8);
    for (const bool has_areas : {false, true}) {
        CostGrid grid = rocky(random, 270, 150, 200, 16);
        if (has_areas) grid.add_roads_and_swamps(random);
        const Map map = map_for(grid, {.radius = 0.35f, .costs = area_costs});
        MapPathfinder finder{map};
        MapSharedSearch search{map};
        Path path;
        double followed = 0;
        double planned = 0;
        vec2 goal(0);
        for (int unit = 0; unit < 120; ++unit) {
            if (unit % 20 == 0) {
                goal = *finder.nearest_point(random_point(random, map));
                REQUIRE(search.set_goal(goal));
                REQUIRE(search.advance());
            }
            const vec2 from = *finder.nearest_point(random_point(random, map));
            const bool can_arrive = finder.find_path(from, goal, path) == Reach::complete;
            REQUIRE(search.next_corner(from).has_value() == can_arrive);
            if (!can_arrive) continue;
            const double own = grid.cost_along(path.points);
            const double cost =
                cost_of_following(search, finder, from, std::array{0.4f, 3.0f, 1e3f}[random.below(3)]);
            INFO("unit ", unit, ", areas ", has_areas);
            CHECK(cost >= 0);
            CHECK(std::abs(static_cast<double>(search.next_corner(from)->distance_to_goal) - own) <
                  0.08 * own + 8);
            followed += cost;
            planned += own;
        }
        CHECK(planned > 5000);
        CHECK(followed < 1.02 * planned);
    }
}

TEST_CASE("a shared search on a map can be spread out, and starts again after an edit") {
    Map map = fenced_map();
    MapSharedSearch search{map};
    CHECK(support::refused_with(search.set_goal({support::nan, 0}), "goal must be finite"));
    CHECK(support::refused_with(search.set_goal({1, 1}, {.kind = 1}), "kind must be below 1"));
    CHECK_FALSE(search.next_corner({1, 1}));
    REQUIRE(search.set_goal({20, 205}));
    int slices = 0;
    for (; !search.advance(1000); ++slices) CHECK_FALSE(search.next_corner({20, 195}));
    CHECK(slices > 3);
    CHECK(search.next_corner({20, 195})->point.x > 50);

    REQUIRE(map.remove(1));
    CHECK_FALSE(search.next_corner({20, 195}));
    REQUIRE(search.advance());
    CHECK(search.next_corner({20, 195})->point == vec2(20, 205));
    CHECK(search.next_corner({20, 195})->is_goal);
}

TEST_CASE("warm queries on a map neither allocate nor trap, whatever the numbers") {
    Random random(9);
    CostGrid grid = rocky(random, 140, 40, 90, 7);
    grid.add_roads_and_swamps(random);
    const Map map = map_for(grid, {.radius = 0.35f, .costs = area_costs});
    MapPathfinder finder{map};
    MapSharedSearch search{map};
    Path path;
    bool is_sound = true;
    const auto ask = [&] {
        Random points(10);
        const auto point = [&] {
            return points.chance(0.5f) ? support::wild_vector<vec2>(points, true) : random_point(points, map);
        };
        for (int query = 0; query < 400; ++query) {
            const vec2 from = point();
            const vec2 to = point();
            const bool is_finite = tactica::detail::is_finite(from) && tactica::detail::is_finite(to);
            is_sound &= (finder.find_path(from, to, path) != Reach::absent) == is_finite;
            is_sound &=
                is_walkable_throughout(finder, path) && tactica::detail::is_finite(finder.cost(from, to));
            is_sound &=
                !is_finite || finder.nearest_point(finder.walk(from, to).end) == finder.walk(from, to).end;
            if (search.set_goal(to) && search.advance() && !is_finite) is_sound &= !search.next_corner(from);
            if (is_finite)
                is_sound &= tactica::detail::is_finite(search.next_corner(from).value_or(NextCorner()).point);
        }
    };
    ask();
    CHECK(support::runs_cleanly(ask));
    CHECK(is_sound);
}

TEST_CASE("a map with no ground, or without the finder's kind, has no answers") {
    CostGrid rock = meadow(20, 20);
    rock.areas.assign(rock.areas.size(), 0);
    for (const Map& map : {Map(), map_for(rock), map_for(meadow(1, 1), {.radius = 0.5f})}) {
        MapPathfinder finder{map};
        Path path;
        CHECK(finder.find_path({0.5f, 0.5f}, {2, 2}, path) == Reach::absent);
        CHECK_FALSE(finder.nearest_point({0.5f, 0.5f}));
        CHECK(finder.walk({0.5f, 0.5f}, {2, 2}).is_blocked);
        CHECK(finder.walls(0).empty());
    }
}

} // namespace
