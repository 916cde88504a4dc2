#include "tests/rts/crowds.hpp"
#include "tests/support/helpers.hpp"

#include <doctest/doctest.h>
#include <tactica/avoidance.hpp>
#include <tactica/navigation.hpp>
#include <tactica/rts/detail/gatherings.hpp>
#include <tactica/rts/detail/invariants.hpp>

namespace crowd_test {
namespace {

using namespace crowds;
using navigation::Cells;
using tactica::detail::distance;

constexpr float radius = 0.35f;
constexpr float speed = 3;
constexpr rts::KindSettings footman{.radius = radius, .speed = speed, .damage = 0};
constexpr rts::KindSettings rider{
    .radius = radius, .speed = 5, .acceleration = 4, .turn_rate = 2, .moves_along_facing = true, .damage = 0};
constexpr std::uint8_t road = 2;

/// A map of 100 by 60, on which every unit is updated in every step.
struct Field : Game, Tally {
    using Tally::tick;

    explicit Field(std::initializer_list<Cells> walls = {}, const rts::KindSettings& kind = footman,
                   const rts::Settings& settings = {})
        : Game(settings) {
        dt = 0.05f;
        const std::vector<std::uint8_t> grass(std::size_t{100} * 60, 1);
        map = sure(navigation::Map::create({100, 60, grass}));
        for (const Cells& wall : walls) sure(map->paint(wall, 0));
        sure(map->add_kind({.radius = radius}));
        add_kind(kind);
    }

    Ids crowd_at(glm::vec2 place, std::size_t count) {
        return spawn_packed(*this, {.position = place}, count);
    }
    void send(const Ids& ids, glm::vec2 goal) { sure(world.order(ids, rts::Move{.goal = goal})); }
    void run(float time) { run_for(*this, time); }
    void finish(std::size_t count, float time) { run_until_ended(*this, count, time); }
    void edit(tactica::Result<navigation::MapChange> change) {
        sure(world.map_changed(sure(std::move(change))));
    }

    [[nodiscard]] const rts::detail::State& state() const { return rts::detail::WorldAccess::state(world); }

    /// Runs until these many orders have ended, and returns the lowest and highest y at which units cross
    /// `x`.
    std::pair<float, float> crossings(float x, std::size_t count, float time) {
        std::pair range(1e9f, -1e9f);
        for (const float end = seconds + time; arrived + blocked < count && seconds < end; tick(*this)) {
            for (const Unit& unit : units) {
                if (std::abs(unit.position.x - x) < 0.5f)
                    range = {std::min(range.first, unit.position.y), std::max(range.second, unit.position.y)};
            }
        }
        return range;
    }

    /// Bodies that were pressed together take a while to part.
    void check_at_rest() {
        for (int second = 0; second < 15 && (second < 2 || fastest_speed(*this) > 0.005f * speed); ++second)
            run(1);
        run(1);
        CHECK(fastest_speed(*this) < 0.01f * speed);
        CHECK(deepest_in_wall(*this) < 0.01f * radius);
        CHECK(rts::detail::validate(state()).has_value());
        CHECK(state().crowds.ways.in_use() == 0);
    }

    void check_gathered(glm::vec2 goal, float looseness = 1.75f) {
        check_at_rest();
        CHECK(furthest_on_foot(*this, goal) <= looseness * packed_distance(*map, goal, units.size()));
    }
};

/// A wall from the bottom edge, with 30 m of free ground above it.
constexpr Cells spur{48, 0, 4, 30};
constexpr glm::vec2 west(15, 12);
constexpr glm::vec2 east(85, 15);

TEST_CASE("a single unit takes the shortest path and stops on its goal") {
    for (const rts::KindSettings& kind : {footman, rider}) {
        Field field({spur}, kind);
        field.send(field.crowd_at(west, 1), east);
        field.finish(1, 60);
        navigation::MapPathfinder finder(*field.map);
        CHECK(field.arrived == 1);
        CHECK(field.seconds <=
              distance_on_foot(finder, west, east) / kind.speed + (kind.acceleration > 0 ? 3 : 0.3f));
        field.check_at_rest();
        CHECK(distance(field.units[0].position, east) < radius / 2);
    }
}

TEST_CASE("a unit that turns slowly reaches a goal right beside it or behind it") {
    for (const float acceleration : {0.0f, 4.0f}) {
        for (const glm::vec2 offset : {glm::vec2(0, 1), glm::vec2(-3, 0), glm::vec2(1, -4)}) {
            Field field(
                {},
                {.speed = 6, .acceleration = acceleration, .turn_rate = 0.5f, .moves_along_facing = true});
            field.send(field.crowd_at(west, 1), west + offset);
            field.finish(1, 30);
            CHECK(field.arrived == 1);
            field.check_at_rest();
            CHECK(distance(field.units[0].position, west + offset) < radius);
        }
    }
}

TEST_CASE("a crowd shares its searches, rounds a corner abreast, and rests round its goal") {
    Field field({spur});
    field.send(field.crowd_at(west, 400), east);
    const auto [lowest, highest] = field.crossings(50, 400, 60);
    CHECK(field.arrived == 400);
    CHECK(highest - lowest > 8);
    navigation::MapPathfinder finder(*field.map);
    CHECK(field.seconds < 1.5f * distance_on_foot(finder, west, east) / speed);
    CHECK(field.planned < 400 * rts::detail::search_cost / 5);
    field.check_gathered(east);
    glm::vec2 middle(0);
    for (const Unit& unit : field.units) middle += unit.position / 400.0f;
    CHECK(distance(middle, east) < 3);
}

TEST_CASE("a crowd gathers on open ground, in any unit of length") {
    for (const float metre : {1.0f, 100.0f}) {
        Game game(rts::scaled({}, metre));
        game.dt = 0.05f;
        game.add_kind({.radius = radius * metre, .speed = speed * metre});
        const glm::vec2 goal(30 * metre, 0);
        sure(game.world.order(game.spawn_block({}, 15, 15, metre), rts::Move{.goal = goal}));
        Tally tally;
        tally.run_for(game, 22);
        CHECK(tally.arrived == 225);
        CHECK(fastest_speed(game) < 0.01f * speed * metre);
        for (const Unit& unit : game.units)
            REQUIRE(distance(unit.position, goal) < 1.7f * 15 * radius * metre);
    }
}

TEST_CASE("a crowd with limits gets round a corner and comes to rest") {
    Field field({spur}, rider);
    field.send(field.crowd_at(west, 150), east);
    field.finish(150, 50);
    CHECK(field.arrived == 150);
    field.check_gathered(east, 2);
}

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

TEST_CASE("a crowd arrives at a goal against a wall, in a corner, in a small room and in a dead end") {
    for (const glm::vec2 goal :
         {glm::vec2(60, 0.1f), glm::vec2(99.9f, 0.1f), glm::vec2(66, 45), glm::vec2(75, 22)}) {
        Field field({{55, 18, 22, 2},
                     {55, 24, 22, 2},
                     {76, 18, 2, 8}, // The dead end.
                     {60, 40, 12, 1},
                     {60, 50, 12, 1},
                     {71, 40, 1, 11},
                     {60, 40, 1, 4},
                     {60, 47, 1, 4}});
        field.send(field.crowd_at({42, 22}, 250), goal);
        field.finish(250, 60);
        CHECK(field.arrived == 250);
        field.check_gathered(goal);
    }
}

TEST_CASE("nobody gives up in a long queue at a door, whether or not they share a goal") {
    for (const bool shares : {true, false}) {
        Field field({{48, 0, 2, 30}, {48, 31, 2, 29}});
        const Ids ids = field.crowd_at({40, 30}, 150);
        for (std::size_t i = 0; i < ids.size(); ++i) {
            const std::size_t row = i / 25;
            field.send({ids[i]}, shares ? glm::vec2(65, 30) : glm::vec2(75 - 2 * row, 5 + 2 * (i % 25)));
        }
        field.finish(150, 200);
        CHECK(field.seconds > 30);
        CHECK(field.arrived == 150);
        field.check_at_rest();
    }
}

TEST_CASE("units that are sent to points too near each other all come to rest") {
    Field field;
    const Ids ids = field.crowd_at(west, 100);
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const std::size_t row = i / 10;
        field.send({ids[i]}, glm::vec2(40, 30) + 0.3f * glm::vec2(i % 10, row));
    }
    field.finish(100, 45);
    CHECK(field.arrived == 100);
    field.check_gathered({41.5f, 31.5f}, 2);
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

TEST_CASE("those that cannot get past others give up as blocked") {
    for (const std::size_t count : {1U, 60U}) {
        Field field({{48, 0, 4, 28}, {48, 31, 4, 29}});
        sure(field.world.order(field.spawn_block({.team = 1, .position = {50, 29.5f}}, 2, 4, 0.72f),
                               rts::Hold{}));
        field.send(field.crowd_at({40, 30}, count), east);
        field.finish(count, 90);
        CHECK(field.blocked == count);
        field.check_at_rest();
    }
}

TEST_CASE("two crowds pass each other in the open and in a gap") {
    for (const int gap : {56, 8}) {
        Field field({{45, 0, 10, 30 - gap / 2}, {45, 30 + gap / 2, 10, 30 - gap / 2}});
        field.send(field.crowd_at({25, 30}, 250), {80, 30});
        field.send(field.crowd_at({75, 30}, 250), {20, 30});
        field.finish(500, gap == 8 ? 90 : 45);
        CHECK(field.arrived == 500);
        field.check_at_rest();
    }
}

TEST_CASE("a crowd follows a moving unit, and rests round it once it stops") {
    Field field({spur});
    const Ids leader = field.crowd_at({28, 18}, 1);
    sure(field.world.order(field.crowd_at(west, 200), rts::Follow{leader[0]}));
    field.send(leader, east);
    field.run(45);
    CHECK(field.planned < 200 * 45 * rts::detail::search_cost / 4);
    CHECK(distance(field.units[0].position, east) < 5);
    field.check_gathered(field.units[0].position, 2.25f);
}

TEST_CASE("a crowd passes queued points at its own width") {
    Field field({spur});
    const Ids ids = field.crowd_at(west, 300);
    const std::array<glm::vec2, 4> points{{west, {20, 48}, {80, 48}, east}};
    float length = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        sure(field.world.queue(ids, rts::Move{.goal = points[i]}));
        length += distance(points[i - 1], points[i]);
    }
    const auto [lowest, highest] = field.crossings(50, 900, 80);
    CHECK(field.arrived == 900);
    CHECK(field.seconds < 1.25f * length / speed);
    CHECK(lowest > 36);
    CHECK(highest - lowest > 6);
    field.check_gathered(east);
}

TEST_CASE("every unit of a crowd on patrol goes to and fro") {
    Field field;
    const Ids ids = field.crowd_at({25, 30}, 200);
    sure(field.world.order(ids, rts::Patrol{.goal = {65, 30}}));
    std::vector<int> crossings(ids.size());
    while (field.seconds < 90) {
        field.tick(field);
        for (std::size_t i = 0; i < ids.size(); ++i) {
            const float x = field.units[i].position.x;
            crossings[i] += (crossings[i] % 2 == 0 ? x > 53 : x < 37) ? 1 : 0;
        }
    }
    CHECK(field.blocked == 0);
    CHECK(field.planned < 200 * rts::detail::search_cost);
    CHECK(*std::ranges::min_element(crossings) >= 3);
}

TEST_CASE("a crowd that is to hold at its goal gathers there first") {
    Field field;
    const Ids ids = field.crowd_at(west, 150);
    field.send(ids, {50, 30});
    sure(field.world.queue(ids, rts::Hold{}));
    field.finish(150, 40);
    CHECK(field.arrived == 150);
    field.check_gathered({50, 30}, 2);
}

TEST_CASE("latecomers and passers-by stir a crowd at rest only for a while") {
    Field field;
    field.send(field.crowd_at({35, 30}, 200), {50, 30});
    field.finish(200, 20);
    field.send(field.crowd_at({50, 50}, 20), {50, 30});
    field.finish(220, 15);
    field.check_gathered({50, 30});
    field.send(field.crowd_at({30, 30}, 10), {75, 30});
    field.finish(230, 40);
    CHECK(field.arrived == 230);
    field.check_at_rest();
    for (std::size_t i = 0; i < 220; ++i) REQUIRE(distance(field.units[i].position, glm::vec2(50, 30)) < 12);
}

TEST_CASE("a crowd that attacks its way through a gap waits for the fight ahead, and then goes on") {
    Field field({{48, 0, 4, 28}, {48, 30, 4, 30}}, {.damage = 1});
    const Ids guards =
        field.spawn_block({.kind = field.add_kind(footman), .team = 1, .position = {49, 29}}, 1, 2, 0.9f, 60);
    sure(field.world.order(guards, rts::Hold{}));
    sure(field.world.order(field.crowd_at({30, 30}, 100), rts::AttackMove{.goal = {70, 30}}));
    field.finish(100, 150);
    CHECK(field.units.size() == 100);
    CHECK(field.arrived == 100);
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

TEST_CASE("crowds allocate nothing in a warm step, and leave nothing behind") {
    Field field({spur});
    const Ids ids = field.crowd_at(west, 100);
    field.send(ids, east);
    field.run(1);
    for (std::size_t i = 0; i < ids.size(); ++i) field.send({ids[i]}, glm::vec2(70, 5 + i / 2));
    CHECK(support::runs_cleanly([&] { field.run(3); }));
    CHECK(field.state().crowds.gatherings.in_use() == 50);
    field.units.clear();
    field.run(0.1f);
    CHECK(field.state().crowds.gatherings.in_use() == 0);
    CHECK(field.state().crowds.ways.in_use() == 0);
}

} // namespace
} // namespace crowd_test
