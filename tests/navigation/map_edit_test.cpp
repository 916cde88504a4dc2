#include "map_scenes.hpp"
#include "tests/support/samples.hpp"

#include <tactica/core/detail/archive/bytes.hpp>
#include <tactica/core/math.hpp>

#include <glm/vec4.hpp>

#include <array>
#include <deque>
#include <map>

namespace {

using namespace tactica;
using namespace reference;
using glm::vec2;
using navigation::AreaCost;
using navigation::Cells;
using navigation::MapChange;
using navigation::MapGrid;
using navigation::RotatedRectangle;
using navigation::Shape;
using navigation::Teams;
using support::must;
using support::refused_with;

/// The cells that a shape covers, by rows, `#` for each.
std::vector<std::string> picture_of(const Shape& shape) {
    Map map = map_for(meadow(6, 5));
    REQUIRE(map.paint(shape, 0));
    std::vector<std::string> rows(5);
    for (std::size_t cell = 0; cell < 30; ++cell) rows[cell / 6] += map.grid().areas[cell] == 0 ? '#' : '.';
    return rows;
}

TEST_CASE("a shape covers the cells that it reaches into") {
    using Rows = std::vector<std::string>;
    const Rows block{"......", ".####.", ".####.", "......", "......"};
    CHECK(picture_of(Cells{1, 1, 4, 2}) == block);
    CHECK(picture_of(RotatedRectangle{{3, 2}, {4, 2}}) == block);
    CHECK(picture_of(RotatedRectangle{{3, 2}, {1.2f, 3.1f}, {0, -7}}) == block);
    CHECK(picture_of(Cells{-5, 3, 7, 2'000'000'000}) ==
          Rows{"......", "......", "......", "##....", "##...."});
    CHECK(picture_of(RotatedRectangle{{2.5f, 2.5f}, vec2(2.8f), {1, 1}}) ==
          Rows{"..#...", ".###..", "#####.", ".###..", "..#..."});
    std::vector<vec2> hook{{0, 0}, {6, 0}, {6, 5}, {3.5f, 5}, {3.5f, 4.5f}, {5.5f, 4.5f}, {5.5f, 1}, {0, 1}};
    for (int winding = 0; winding < 2; ++winding, std::reverse(hook.begin(), hook.end())) {
        CHECK(picture_of(hook) == Rows{"######", ".....#", ".....#", ".....#", "...###"});
    }
}

TEST_CASE("a rotated building blocks every point inside it, and none a cell's diagonal away") {
    Random random(11);
    Map map = must(Map::create({40, 40, meadow(40, 40).areas, 0.5f, {-10, 30}}));
    REQUIRE(map.add_kind({}));
    const MapPathfinder finder{map};
    for (int building = 0; building < 40; ++building) {
        const float angle = random.uniform(0, 7);
        const vec2 facing(math::cos(angle), math::sin(angle));
        const vec2 centre = random_point(random, map) * 0.5f + vec2(0, 20);
        const vec2 size(1 + angle, random.uniform(0.1f, 6));
        REQUIRE(map.place(1, RotatedRectangle{centre, size, facing}));
        for (int probe = 0; probe < 300; ++probe) {
            const vec2 point = random_point(random, map) * 0.9f + vec2(0, 4);
            const float outside =
                std::max(std::abs(tactica::detail::dot(point - centre, facing)) - size.x / 2,
                         std::abs(tactica::detail::cross(point - centre, facing)) - size.y / 2);
            if (outside < -0.01f || outside > 0.71f)
                CHECK((finder.nearest_point(point) == point) == (outside > 0));
        }
        REQUIRE(map.remove(1));
    }
}

/// Makes seeded edits, and keeps what the map should then hold.
struct MapEditor {
    struct Placed {
        Shape shape;
        Teams open_to = 0;
    };

    Random random;
    std::map<std::uint64_t, Placed> buildings{};
    std::deque<std::array<vec2, 4>> polygons{}; ///< What the shapes point to.

    Shape shape(const Map& map) {
        const MapGrid grid = map.grid();
        const auto any_cell = [&] { return random_point(random, GridMap{grid.width, grid.height}); };
        const auto in_metres = [&](vec2 cell) { return grid.origin + cell * grid.cell_size; };
        const vec2 place = any_cell() * 0.96f + 1.5f;
        const vec2 size = any_cell() / 7.0f + 1.2f;
        if (random.chance(0.3f))
            return RotatedRectangle{in_metres(place), size * grid.cell_size, any_cell() - 30.0f};
        if (random.chance(0.3f)) {
            // An arrowhead, which is concave.
            return polygons.emplace_back(std::array{in_metres(place), in_metres(place + vec2(size.x, 1)),
                                                    in_metres(place + size / 4.0f),
                                                    in_metres(place + vec2(1, size.y))});
        }
        const glm::ivec4 whole(place, size);
        return Cells{whole.x, whole.y, whole.z, whole.w};
    }

    MapChange edit(Map& map) {
        const std::uint64_t id = random.below(24);
        const Teams teams = random.chance(0.5f) ? 0 : random.below(8);
        if (random.chance(0.25f)) {
            const auto area = static_cast<std::uint8_t>(random.below(4));
            return must(map.paint(shape(map), area));
        }
        if (!buildings.contains(id)) {
            buildings[id] = {shape(map), teams};
            return must(map.place(id, buildings[id].shape, teams));
        }
        if (random.chance(0.5f)) return must(map.set_open_to(id, buildings[id].open_to = teams));
        buildings.erase(id);
        return must(map.remove(id));
    }

    /// The same contents, made in another order.
    [[nodiscard]] Map afresh(const Map& map, std::span<const UnitKind> kinds) const {
        Map fresh = must(Map::create(map.grid()));
        for (auto entry = buildings.rbegin(); entry != buildings.rend(); ++entry) {
            REQUIRE(fresh.place(entry->first, entry->second.shape, entry->second.open_to));
        }
        for (const UnitKind& kind : kinds) REQUIRE(fresh.add_kind(kind));
        return fresh;
    }
};

std::vector<vec2> ends_of(std::span<const Wall> walls) {
    std::vector<vec2> ends;
    for (const Wall& wall : walls) ends.insert(ends.end(), {wall.from, wall.to});
    return ends;
}

void check_same_answers(const Map& one, const Map& other, Traveller traveller, Random& random) {
    std::array finders{finder_for(one, traveller), finder_for(other, traveller)};
    std::array<Path, 2> paths;
    for (int query = 0; query < 20; ++query) {
        const vec2 from = random_point(random, one);
        const vec2 to = random_point(random, one);
        CHECK(finders[0].find_path(from, to, paths[0]) == finders[1].find_path(from, to, paths[1]));
        CHECK(paths[0].points == paths[1].points);
        CHECK(finders[0].work_done() == finders[1].work_done());
        CHECK(finders[0].walk(from, to).end == finders[1].walk(from, to).end);
        CHECK(is_walkable_throughout(finders[0], paths[0]));
    }
    for (std::uint32_t tile = 0; tile < one.tile_count(); ++tile) {
        CHECK(ends_of(finders[0].walls(tile)) == ends_of(finders[1].walls(tile)));
    }
}

TEST_CASE("after seeded edits a map answers as one built afresh, and as one that was saved") {
    constexpr std::array<std::uint8_t, 1> no_swamps{swamp};
    const std::array<UnitKind, 2> kinds{
        {{.radius = 0.35f, .costs = area_costs}, {.radius = 2.2f, .barred_areas = no_swamps}}};
    MapEditor editor{Random(12)};
    const CostGrid grid = rocky(editor.random, 150, 70, 30, 9);
    Map map = must(Map::create({grid.width, grid.height, grid.areas, 0.8f, {-73.3f, 410}}));
    for (const UnitKind& kind : kinds) REQUIRE(map.add_kind(kind));
    for (std::uint32_t round = 0; round < 16; ++round) {
        for (int edit = 0; edit < 12; ++edit) editor.edit(map);
        const Map fresh = editor.afresh(map, kinds);
        REQUIRE(bytes_of(map) == bytes_of(fresh));
        require_valid(map, {round % 2, round / 2 % 4});
        for (std::uint32_t i = 0; i < 8; ++i) check_same_answers(map, fresh, {i % 2, i / 2}, editor.random);
        if (round % 5 == 0)
            check_same_answers(map, must(Map::load(bytes_of(map))), {round % 2, 1}, editor.random);
    }
}

TEST_CASE("an edit names every tile whose walls it changes, and every path that it spoils") {
    MapEditor editor{Random(13)};
    Map map = map_for(meadow(120, 70), {.radius = 1.2f, .costs = area_costs});
    MapPathfinder finder = finder_for(map, {.team = 1});
    std::vector<std::vector<vec2>> walls(map.tile_count());
    for (std::uint32_t tile = 0; tile < map.tile_count(); ++tile) walls[tile] = ends_of(finder.walls(tile));
    const auto cost_of = [&](const Path& path) {
        float cost = 0;
        for (std::size_t i = 1; i < path.points.size(); ++i)
            cost += finder.cost(path.points[i - 1], path.points[i]);
        return cost;
    };
    int touched = 0;
    Path path;
    for (int edit = 0; edit < 300; ++edit) {
        const vec2 from = random_point(editor.random, map);
        finder.find_path(from, random_point(editor.random, map), path);
        const float cost = cost_of(path);
        const MapChange change = editor.edit(map);
        CHECK(change.tiles.size() <= 12);
        for (const std::uint32_t tile : change.tiles) walls[tile] = ends_of(finder.walls(tile));
        for (std::uint32_t tile = 0; tile < map.tile_count(); ++tile)
            REQUIRE(walls[tile] == ends_of(finder.walls(tile)));
        if (finder.is_touched(path.points, change)) {
            ++touched;
        } else {
            CHECK(is_walkable_throughout(finder, path));
            CHECK(cost_of(path) == doctest::Approx(cost));
        }
    }
    CHECK(touched > 10);
    CHECK(touched < 100);
}

TEST_CASE("the walls of a map's tiles close into the loops of a mesh") {
    Random random(14);
    for (const float radius : {0.35f, 0.4375f, 1.0f}) {
        const CostGrid grid = rocky(random, 64, 50, 60, 6);
        const Map map = map_for(grid, {.radius = radius});
        MapPathfinder finder{map};
        std::map<std::pair<float, float>, int> unmatched_ends;
        double area = 0;
        for (std::uint32_t tile = 0; tile < map.tile_count(); ++tile) {
            for (const Wall& wall : finder.walls(tile)) {
                CHECK(wall.clearance == radius);
                ++unmatched_ends[{wall.from.x, wall.from.y}];
                --unmatched_ends[{wall.to.x, wall.to.y}];
                area += tactica::detail::cross(glm::dvec2(wall.from), glm::dvec2(wall.to)) / 2;
            }
        }
        for (const auto& [point, count] : unmatched_ends) CHECK(count == 0);
        CHECK(area == doctest::Approx(area_of(mesh_of({grid.width, grid.height, grid.areas}, radius))));
    }
}

TEST_CASE("a gate lets through the teams that it is open to") {
    Map map = map_for(meadow(300, 40), {.radius = 0.5f});
    REQUIRE(map.place(1, Cells{127, 0, 2, 18}));
    REQUIRE(map.place(2, Cells{127, 22, 2, 18}));
    REQUIRE(map.place(3, Cells{127, 17, 2, 6}, 1U << 31 | 1U));
    Path path;
    const auto passes = [&](std::uint32_t team) {
        require_valid(map, {.team = team});
        MapPathfinder finder = finder_for(map, {.team = team});
        const bool arrives = finder.find_path({10, 5}, {290, 5}, path) == Reach::complete;
        CHECK(finder.walk({120, 20}, {135, 20}).is_blocked != arrives);
        return arrives;
    };
    CHECK_FALSE(passes(1));
    CHECK(passes(31));
    CHECK(passes(0));

    const MapChange change = must(map.set_open_to(3, 0b11));
    CHECK_FALSE(finder_for(map, {.team = 0}).is_touched(path.points, change));
    CHECK(finder_for(map, {.team = 31}).is_touched(path.points, change));
    CHECK(passes(1));
    CHECK_FALSE(passes(31));

    REQUIRE(map.remove(3));
    CHECK(passes(31));
    CHECK(finder_for(map, {}).walk({120, 17.5f}, {135, 17.5f}).is_blocked); // where it overlapped the wall
}

TEST_CASE("a map refuses a bad grid by name") {
    const std::vector<std::uint8_t> cells(12, 1);
    CHECK(refused_with(Map::create({0, 3, cells}), "width must be from 1 to 4096"));
    CHECK(refused_with(Map::create({4, 4097, cells}), "height must be from 1 to 4096"));
    CHECK(refused_with(Map::create({4, 4, cells}), "areas must have 16 elements, got 12"));
    CHECK(refused_with(Map::create({4, 3, cells, support::nan}), "cell_size"));
    CHECK(refused_with(Map::create({4, 3, cells, 1, {0, support::infinity}}), "origin must be finite"));
    CHECK(refused_with(Map::create({4, 3, cells, 1, {32'765, 0}}),
                       "origin must keep the map within 32768 cells"));
    CHECK(refused_with(Map().add_kind({}), "the map has no cells"));
    CHECK(refused_with(Map().place(1, Cells{}), "covers no cell"));
}

TEST_CASE("a refused edit or kind leaves a map as it was") {
    Map map = map_for(meadow(300, 300));
    REQUIRE(map.place(1, Cells{2, 2}));
    const std::vector<std::byte> before = bytes_of(map);
    for (const float cost : {0.0f, -1.0f, 0.001f, 101.0f, support::nan, support::infinity}) {
        CHECK(refused_with(map.add_kind({.costs = std::array{AreaCost{7, cost}}}),
                           "the cost of area 7 must be from"));
    }
    CHECK(refused_with(map.add_kind({.costs = std::array{AreaCost{0, 1}}}), "area 0 is blocked"));
    CHECK(refused_with(map.add_kind({.costs = std::array{AreaCost{4, 1}, AreaCost{4, 2}}}),
                       "area 4 is given two"));
    for (const float radius : {-1.0f, 8.1f, support::nan})
        CHECK(refused_with(map.add_kind({radius}), "radius must"));
    CHECK(refused_with(map.place(1, Cells{5, 5}), "the id 1 is already"));
    CHECK(refused_with(map.remove(2), "no building has the id 2"));
    CHECK(refused_with(map.set_open_to(2, 1), "no building has the id 2"));
    CHECK(refused_with(map.place(2, Cells{0, 0, 257, 256}), "a building's cells must be at most 65536"));
    const std::vector<vec2> too_many(1025, vec2(3));
    const std::vector<vec2> broken{{0, 0}, {support::nan, 5}, {5, 5}};
    for (const auto& [shape, cause] : std::vector<std::pair<Shape, const char*>>{
             {Cells{1, 1, 0, 1}, "width must be at least 1"},
             {Cells{300, 0}, "covers no cell"},
             {RotatedRectangle{vec2(3e38f)}, "covers no cell"},
             {RotatedRectangle{vec2(support::nan)}, "centre must be finite"},
             {RotatedRectangle{vec2(5), {1, -1}}, "size.y must be above 0"},
             {RotatedRectangle{vec2(5), vec2(1), vec2(0)}, "facing must be"},
             {too_many, "corners must be from 3 to 1024"},
             {broken, "corner 1 must be finite"}}) {
        CHECK(refused_with(map.place(2, shape), cause));
        CHECK(refused_with(map.paint(shape, 2), cause));
    }
    CHECK(bytes_of(map) == before);
    MapPathfinder finder{map};
    CHECK(refused_with(finder.set_traveller({.kind = 1}), "kind must be below 1"));
    CHECK(refused_with(finder.set_traveller({.team = 32}), "team must be at most 31"));

    Map tiny = map_for(meadow(2, 2));
    for (int kind = 1; kind < 64; ++kind) REQUIRE(tiny.add_kind({}));
    CHECK(refused_with(tiny.add_kind({}), "the number of kinds must be at most 64"));
}

/// Four cells of 2 m in a row from (10, -1), with the areas 1, 2, 1 and 3. Building 77 stands on the third,
/// open to team 1. Its one kind has a radius of 0.5, a cost of 4 for area 2, and is barred from area 3.
std::vector<std::byte> map_of_version_1() {
    return support::sample_bytes("navigation/samples/map_v1.bin");
}

TEST_CASE("a map of format version 1 loads") {
    Map map = must(Map::load(map_of_version_1()));
    CHECK(bytes_of(map) == map_of_version_1());
    CHECK(finder_for(map, {.team = 0}).walk({11, 0}, {20, 0}).end.x == doctest::Approx(13.5));
    CHECK(finder_for(map, {.team = 1}).walk({11, 0}, {20, 0}).end.x == doctest::Approx(15.5));
    CHECK(finder_for(map, {.team = 1}).cost({11, 0}, {15, 0}) == doctest::Approx(1 + 2 * 4 + 1));
    CHECK(map.remove(77));
    CHECK(must(Map::load(bytes_of(Map()))).tile_count() == 0);
}

TEST_CASE("a map's corrupt bytes are refused, or give a sound map") {
    const std::vector<std::byte> sound = map_of_version_1();
    int refused = 0;
    for (std::size_t at = 0; at < sound.size(); ++at) {
        CHECK_FALSE(Map::load(std::span(sound).first(at)));
        for (const int flip : {0x01, 0x04, 0x40, 0x80, 0xff}) {
            std::vector<std::byte> bytes = sound;
            bytes[at] ^= static_cast<std::byte>(flip);
            CHECK_FALSE(Map::load(bytes));
            // With the checksum put right, the fields' own checks must hold.
            const std::size_t end = bytes.size() - 8;
            const std::uint64_t hash = tactica::detail::fnv1a(std::span(bytes).first(end));
            for (std::size_t i = 0; i < 8; ++i) bytes[end + i] = static_cast<std::byte>(hash >> 8 * i);
            const Result<Map> loaded = Map::load(bytes);
            if (loaded) require_valid(*loaded);
            refused += loaded ? 0 : 1;
        }
    }
    CHECK(refused > 200);
}

} // namespace
