// The ways that loose units take, on each kind of ground and as it changes.

#include "tests/rts/crowd_field.hpp"
#include "tests/support/helpers.hpp"

#include <tactica/avoidance.hpp>

namespace crowd_test {
namespace {

TEST_CASE("a crowd walks on a mesh, with or without its walls") {
    for (const bool has_walls : {true, false}) {
        Field field({spur});
        const auto mesh = sure(navigation::Mesh::from_grid({100, 60, field.map->grid().areas, 1, radius}));
        const auto walls = sure(tactica::avoidance::Walls::create(mesh.walls()));
        navigation::Pathfinder finder(mesh);
        field.send(field.crowd_at(west, 150), east);
        while (field.seconds < 45)
            field.Tally::tick_on(field, has_walls ? rts::Ground(finder, walls) : rts::Ground(finder));
        CHECK(field.arrived == 150);
        field.check_gathered(east);
    }
}

/// It gives at most 20 m of a path at a time, as Detour does when it runs out of nodes.
struct ShortSighted : navigation::MapPathfinder {
    using MapPathfinder::MapPathfinder;

    tactica::Reach find_path(glm::vec2 from, glm::vec2 to, tactica::Path& path) {
        const tactica::Reach reach = MapPathfinder::find_path(from, to, path);
        if (path.points.size() < 2 || distance(from, path.points[1]) <= 20) return reach;
        path.points = {from, from + (path.points[1] - from) * (20 / distance(from, path.points[1]))};
        return tactica::Reach::partial;
    }
};

TEST_CASE("a navigator that cuts its paths short still brings everyone to the goal") {
    for (const std::size_t count : {1U, 40U}) {
        Field field({spur});
        ShortSighted finder(*field.map);
        field.send(field.crowd_at(west, count), east);
        while (field.seconds < 45) field.Tally::tick_on(field, finder);
        CHECK(field.arrived == count);
        CHECK(furthest_on_foot(field, east) < 5);
    }
}

/// Every third answer is not a number.
struct Faulty : navigation::MapPathfinder {
    using MapPathfinder::MapPathfinder;
    int calls = 0;

    tactica::Reach find_path(glm::vec2 from, glm::vec2 to, tactica::Path& path) {
        const tactica::Reach reach = MapPathfinder::find_path(from, to, path);
        if (++calls % 3 == 0) path.points.back().x = support::nan;
        return reach;
    }
    tactica::Walk walk(glm::vec2 from, glm::vec2 to) {
        return ++calls % 3 == 0 ? tactica::Walk{glm::vec2(support::nan), true}
                                : MapPathfinder::walk(from, to);
    }
    float cost(glm::vec2 from, glm::vec2 to) { return ++calls % 3 == 0 ? support::nan : distance(from, to); }
};

TEST_CASE("a navigator's NaNs reach no unit") {
    Field field({spur});
    Faulty finder(*field.map);
    field.send(field.crowd_at(west, 30), east);
    while (field.seconds < 10) {
        field.Tally::tick_on(field, finder);
        REQUIRE(rts::detail::validate(field.state()).has_value());
    }
    for (const Unit& unit : field.units) CHECK(tactica::detail::is_finite(unit.position));
}

TEST_CASE("a crowd keeps to a road if its kind minds the cost, and cuts across if not") {
    for (const bool minds : {true, false}) {
        Field field;
        for (const Cells& part : {Cells{12, 10, 6, 36}, Cells{12, 40, 76, 6}, Cells{82, 10, 6, 36}})
            sure(field.map->paint(part, road));
        const std::array costs{navigation::AreaCost{road, 0.25f}};
        rts::KindSettings kind = footman;
        if (minds) kind.map_kind = sure(field.map->add_kind({.radius = radius, .costs = costs}));
        field.send(spawn_packed(field, {.kind = field.add_kind(kind), .position = west}, 200), east);
        const auto [lowest, highest] = field.crossings(50, 200, 80);
        CHECK(field.arrived == 200);
        CHECK(lowest > (minds ? 39 : 0));
        CHECK(highest < (minds ? 47 : 25));
        CHECK(highest - lowest > 3);
    }
}

TEST_CASE("a gate lets its own team through, and the others stop before it") {
    Field field({{48, 0, 2, 26}, {48, 32, 2, 28}});
    sure(field.map->place(1, Cells{48, 26, 2, 6}, 1U << 1));
    Ids ids = field.crowd_at({30, 50}, 60);
    for (const std::uint64_t id : spawn_packed(field, {.team = 1, .position = {30, 20}}, 60))
        ids.push_back(id);
    field.send(ids, {70, 45});
    field.finish(120, 60);
    CHECK(field.arrived == 60);
    CHECK(field.blocked == 60);
    for (const Unit& unit : field.units)
        REQUIRE(distance(unit.position, glm::vec2(unit.team == 1 ? 70 : 48, 45)) < 8);
    field.check_at_rest();
}

TEST_CASE("large units go round a gap that small ones with the same goal take") {
    Field field({{48, 0, 2, 12}, {48, 14, 2, 30}});
    const rts::Kind large =
        field.add_kind({.radius = 1.2f, .map_kind = sure(field.map->add_kind({.radius = 1.2f}))});
    Ids ids = field.crowd_at(west, 40);
    for (const std::uint64_t id : field.spawn_block({.kind = large, .position = {15, 22}}, 3, 2, 3))
        ids.push_back(id);
    field.send(ids, east);
    const auto [lowest, highest] = field.crossings(49, 46, 60);
    CHECK(field.arrived == 46);
    CHECK(lowest < 14);
    CHECK(highest > 44);
    field.check_at_rest();
}

TEST_CASE("a selection that is scattered over the map gathers, even on a small budget") {
    for (const std::uint32_t budget : {1000U, 5U}) {
        Field field({spur, {20, 25, 3, 35}, {70, 30, 20, 3}, {30, 45, 30, 2}}, footman,
                    {.planning_budget = budget});
        const navigation::MapPathfinder finder(*field.map);
        Ids ids;
        for (int y = 3; y < 60; y += 6) {
            for (int x = 2; x < 100; x += 6)
                ids.push_back(
                    field.spawn({.position = finder.nearest_point(glm::vec2(x, y)).value_or(west)}));
        }
        field.send(ids, {62, 20});
        CHECK(field.Game::tick().planned <
              budget + 2 * rts::detail::search_cost + rts::detail::most_sections);
        for (const Unit& unit : field.units) REQUIRE(unit.velocity != glm::vec2(0));
        field.finish(ids.size(), 60);
        CHECK(field.arrived == ids.size());
        field.check_gathered({62, 20});
    }
}

TEST_CASE("a crowd whose goal is out of reach ends blocked, as near as it can get") {
    for (const std::size_t count : {1U, 150U}) {
        Field field({{60, 0, 3, 60}});
        field.send(field.crowd_at({30, 30}, count), {80, 40});
        field.finish(count, 30);
        CHECK(field.blocked == count);
        field.check_at_rest();
        const glm::vec2 nearest(60 - radius, 40);
        CHECK(furthest_on_foot(field, nearest) <=
              1.5f * packed_distance(*field.map, nearest, count) + radius);
    }
}

TEST_CASE("a unit that is put behind a wall finds a new way") {
    Field field({{30, 20, 30, 2}, {58, 20, 2, 15}});
    field.send(field.crowd_at(west, 30), east);
    field.run(8);
    field.units[7].position = {55, 24};
    field.finish(30, 40);
    CHECK(field.arrived == 30);
    field.check_gathered(east, 2);
}

TEST_CASE("an edit disturbs only those whose way it touches") {
    Field field;
    field.send(field.crowd_at(west, 100), east);
    field.send(field.crowd_at({15, 30}, 1), {85, 30});
    field.run(10);
    field.edit(field.map->place(1, Cells{60, 50, 4, 4}));
    field.edit(field.map->place(2, Cells{15, 8, 4, 26}));
    const std::size_t planned = field.planned;
    field.run(1);
    CHECK(field.planned == planned);
    field.edit(field.map->place(3, Cells{65, 0, 2, 40}));
    field.run(0.2f);
    tactica::Path path;
    for (const Unit& unit : field.units) {
        sure(field.world.path(unit.id, path));
        REQUIRE(std::ranges::any_of(path.points, [](glm::vec2 point) { return point.y > 40; }));
    }
    field.finish(101, 45);
    CHECK(field.arrived == 101);
    field.check_at_rest();
}

TEST_CASE("a crowd goes on where its way's sections end, and with no shared way left") {
    for (const int goals : {1, 30}) {
        Field field({{0, 10, 90, 2}, {10, 22, 90, 2}, {0, 34, 90, 2}, {10, 46, 90, 2}}, {.speed = 8});
        const Ids ids = field.crowd_at({10, 5}, 60);
        for (int i = 0; i < 60; ++i)
            field.send({ids[static_cast<std::size_t>(i)]}, glm::vec2(90 - 2 * (i % goals), 54));
        field.run(1);
        CHECK(field.state().crowds.ways.in_use() <= (goals == 1 ? 2 : rts::detail::most_ways(60) / 2));
        field.finish(60, 80);
        CHECK(field.arrived == 60);
    }
}

TEST_CASE("those whose goal was out of reach take a way that opens anywhere") {
    for (const std::size_t count : {1U, 50U}) {
        Field field({{60, 0, 2, 50}});
        sure(field.map->place(1, Cells{60, 50, 2, 10}));
        field.send(field.crowd_at(west, count), east);
        field.run(3);
        field.edit(field.map->remove(1));
        field.finish(count, 60);
        CHECK(field.arrived == count);
    }
}

} // namespace
} // namespace crowd_test
