// How loose units walk, queue and come to rest.

#include "tests/rts/crowd_field.hpp"
#include "tests/support/helpers.hpp"

namespace crowd_test {
namespace {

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

TEST_CASE("a crowd that takes long to walk its own width still gets to a far goal") {
    for (const bool has_map : {false, true}) {
        CAPTURE(has_map);
        Field field({}, {.radius = radius, .speed = 0.3f, .damage = 0});
        const Ids ids = field.crowd_at(west, 60);
        if (!has_map) field.map.reset();
        field.dt = 0.1f;
        field.send(ids, west + glm::vec2(30, 0));
        field.finish(60, 130);
        CHECK(field.arrived == 60);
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
