// Leaders, roles, joining and casualties.

#include "parade.hpp"

#include <set>

namespace parade {
namespace {

/// The ids of those who end more than a hair from where they stood, once `id` is gone.
std::set<std::uint64_t> movers_after_losing(Parade& parade, std::uint64_t id) {
    REQUIRE(parade.finish() == State::arrived);
    parade.kill(id);
    const std::vector<Unit> before = parade.units;
    REQUIRE(parade.finish() == State::arrived);
    std::set<std::uint64_t> movers;
    for (const Unit& unit : before) {
        if (!is_close(unit.position, parade.unit(unit.id).position, 0.2f)) movers.insert(unit.id);
    }
    return movers;
}

TEST_CASE("a virtual leader spawns at the middle of the box, or at the mean") {
    for (const auto& [leader, expected] :
         {std::pair(Leader::box_middle, vec2(6, 3)), std::pair(Leader::mean, vec2(5, 2))}) {
        Parade parade({.leader = leader}, 0);
        for (const vec2 position : {vec2(0, 0), vec2(3, 0), vec2(12, 6)}) parade.enlist(position);
        parade.tick();
        CHECK(is_close(parade.troop.leader(), expected));
        CHECK_FALSE(parade.troop.leading_unit().has_value());
    }
}

TEST_CASE("a random leader follows the seed") {
    std::set<std::uint64_t> leaders;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Parade first({.leader = Leader::random_unit, .seed = seed}, 4);
        Parade second = first;
        first.tick();
        second.tick();
        const std::uint64_t id = *first.troop.leading_unit();
        CHECK(second.troop.leading_unit() == id);
        CHECK(is_close(first.troop.leader(), first.unit(id).position, 0.2f));
        leaders.insert(id);
    }
    CHECK(leaders.size() == 4);
}

TEST_CASE("the most important unit leads, and losing it does not stop the march") {
    Parade parade({.leader = Leader::most_important}, 14);
    const std::uint64_t captain = parade.enlist({-3, 0}, Role::any, 9).id;
    const std::uint64_t sergeant = parade.enlist({-3, 2}, Role::any, 5).id;
    parade.troop.move_to({.goal = {60, 0}});
    parade.run(10);
    CHECK(parade.troop.leading_unit() == captain);
    CHECK(is_close(parade.unit(captain).position, parade.troop.leader(), 0.1f));
    parade.kill(captain);
    REQUIRE(parade.finish() == State::arrived);
    CHECK(parade.troop.leading_unit() == sergeant);
    CHECK(is_close(parade.unit(sergeant).position, {60, 0}, 0.1f));
}

TEST_CASE("a figurehead stands where the virtual leader sits, and is not replaced") {
    Parade parade({.layout = {.units_per_line = 5, .leader_offset = {-2, 0}}}, 25);
    REQUIRE(parade.troop.set_figurehead(0));
    REQUIRE(parade.march_to({20, 0}) == State::arrived);
    CHECK(is_close(parade.unit(0).position, {20, 0}, 0.1f));
    CHECK(parade.count([](const Unit& unit) { return unit.position.x > 20.5f; }) == 10);
    CHECK(parade.troop.remove(0));
    CHECK_FALSE(parade.troop.remove(0));
    CHECK_FALSE(parade.troop.leading_unit().has_value());
    CHECK(refused_with(parade.troop.set_figurehead(0), "not a member"));
}

TEST_CASE("roles go to the front, flanks, core and rear, whichever way it turns") {
    Parade parade({.layout = {.units_per_line = 5}}, 0);
    const auto role_of = [](std::uint64_t id) {
        return id < 5     ? Role::rear
               : id < 10  ? Role::front
               : id < 16  ? Role::flank
               : id == 16 ? Role::core
                          : Role::any;
    };
    for (std::uint64_t id = 0; id < 25; ++id) parade.enlist(vec2(id / 5, id % 5) * -1.2f, role_of(id));
    for (const float x : {30.0f, -10.0f}) {
        REQUIRE(parade.march_to({x, 0}, {x, 0}) == State::arrived);
        for (const Unit& unit : parade.units) {
            const vec2 at = glm::abs(glm::round(unit.position - vec2(x, 0)));
            const Role expected = at.x == 0          ? Role::front
                                  : at.x == 4        ? Role::rear
                                  : at.y == 2        ? Role::flank
                                  : at == vec2(2, 0) ? Role::core
                                                     : Role::any;
            CHECK(role_of(unit.id) == expected);
        }
    }
}

TEST_CASE("a large hero stands in the core with guards around, and nobody overlaps") {
    for (const Shape shape : {Shape::ranks, Shape::circle, Shape::hollow_square}) {
        CAPTURE(static_cast<int>(shape));
        Parade parade({.layout = {.shape = shape, .units_per_line = 5}}, 20);
        const std::uint64_t hero = parade.enlist({-9, 0}, Role::core, 2).id;
        parade.unit(hero).radius = 1;
        for (int i = 0; i < 4; ++i) parade.enlist(vec2(-7, 2 + i), Role::core, 1);
        REQUIRE(parade.march_to({30, 0}, {1, 0}) == State::arrived);
        const vec2 centre = parade.unit(hero).position;
        for (const vec2 way : {vec2(1, 0), vec2(-1, 0), vec2(0, 1), vec2(0, -1)}) {
            CHECK(parade.count([&](const Unit& unit) { return glm::dot(unit.position - centre, way) > 1; }) >=
                  4);
        }
        parade.closest = 9;
        CHECK(parade.stays_still());
        CHECK(parade.closest > 1);
    }
}

TEST_CASE("a custom slot goes to its role, and turns its unit on arrival") {
    const Layout layout{.shape = Shape::custom,
                        .slots = {{{0, 0}}, {{-2, 0}, {0, 1}, Role::front}, {{-4, 0}}}};
    Parade parade({.layout = layout}, 2);
    const std::uint64_t id = parade.enlist({3, 0}, Role::front).id;
    REQUIRE(parade.march_to({0, 20}, {0, 1}) == State::arrived);
    CHECK(is_close(parade.unit(id).position, {0, 18}, 0.1f));
    CHECK(is_close(parade.unit(id).facing, {-1, 0}));
}

TEST_CASE("when a unit dies, only those behind it step up") {
    for (const float stagger : {0.0f, 1.5f}) {
        Parade parade({.layout = {.stagger = stagger}}, 40);
        REQUIRE(parade.march_to({20, 0}, {1, 0}) == State::arrived);
        const vec2 gap = parade.unit(10).position;
        CHECK(movers_after_losing(parade, 10) == std::set<std::uint64_t>{18, 26, 34});
        CHECK(is_close(parade.unit(18).position, gap, 0.1f));
        CHECK(movers_after_losing(parade, 39).empty());
    }
}

TEST_CASE("a line closes toward its centre, and a circle closes its ring") {
    Parade line({.layout = {.shape = Shape::line}}, 9);
    CHECK(movers_after_losing(line, 6) == std::set<std::uint64_t>{7, 8});
    Parade circle({.layout = {.shape = Shape::circle}}, 12);
    movers_after_losing(circle, 3);
    CHECK(circle.stands_in_layout(circle.troop.leader(), {1, 0}));
}

TEST_CASE("units join and leave on the move") {
    Parade parade({}, 16);
    parade.troop.move_to({.goal = {300, 0}});
    parade.run(4);
    for (int i = 0; i < 8; ++i) parade.enlist(vec2(5 * i - 10, 15));
    parade.run(25);
    CHECK(parade.stands_in_layout(parade.troop.leader(), {1, 0}));

    parade.troop.remove(3);
    parade.unit(3).wanted = {7, 7};
    parade.kill(4);
    const Report report = must(parade.troop.step(views_of(parade.units), parade.dt));
    CHECK(report.lost == 1);
    CHECK(parade.troop.size() == 22);
    CHECK_FALSE(parade.troop.contains(4));
    CHECK(parade.unit(3).wanted == vec2(7, 7));
}

TEST_CASE("a unit that joins in the tick of a stop goes to its slot") {
    Parade parade({}, 8);
    parade.troop.move_to({.goal = {30, 0}});
    parade.run(2);
    parade.enlist({-5, 9});
    parade.troop.stop();
    CHECK(parade.finish() == State::arrived);
    CHECK(parade.stands_in_layout(parade.troop.leader(), {1, 0}));
}

TEST_CASE("units step aside for a member crossing to its slot, then close up") {
    Parade parade({.layout = {.units_per_line = 5}}, 24);
    parade.avoids = false;
    parade.finish();
    const vec2 leader = parade.troop.leader();
    const std::uint64_t late = parade.enlist(leader - vec2(14, 0), Role::front).id;
    REQUIRE(parade.finish() == State::arrived);
    CHECK(is_close(parade.unit(late).position, leader, 0.1f));

    CHECK(parade.stands_in_layout(leader, {1, 0}));

    // With the ranks at rest, nobody but the crosser has a reason to move.
    parade.unit(late).position.x -= 10;
    parade.closest = 9;
    float widest = 0;
    parade.after_tick = [&] {
        for (const Unit& unit : parade.units) {
            if (unit.id != late)
                widest = std::max(widest, std::abs(unit.position.y - parade.post_of(unit.id).place.y));
        }
    };
    REQUIRE(parade.finish() == State::arrived);
    CHECK(widest > 0.6f);
    CHECK(parade.closest > 0.8f);
    CHECK(parade.stands_in_layout(leader, {1, 0}));
}

TEST_CASE("a unit that cannot move is left behind, and the rest arrive") {
    for (const bool says_so : {true, false}) {
        Parade parade({.patience = 3}, 16);
        parade.units[12].top_speed = 0;
        if (says_so) parade.units[12].speed = 0;
        CHECK(parade.march_to({40, 0}) == State::blocked);
        CHECK(parade.troop.reach() == Reach::complete);
        CHECK(parade.count([](const Unit& unit) { return unit.position.x > 38; }) == 15);
        CHECK(parade.stays_still());
        parade.units[12] = {.id = 12, .position = parade.units[12].position};
        CHECK(parade.march_to({40, 0}) == State::arrived);
    }
}

} // namespace
} // namespace parade
