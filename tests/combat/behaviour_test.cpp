#include "fixture.hpp"

namespace {

/// One unit at the origin, and a sturdy enemy that stands on the x axis with a range of 5.
Army duel(const Soldier& unit, float enemy_x) {
    Army army;
    enlist(army, unit, {{0, 0}});
    enlist(army, {.team = 1, .health = 1e6f, .behaviour = Behaviour::hold}, {{enemy_x, 0}});
    army[0].health = 1e6f;
    return army;
}

using Times = std::vector<float>;

/// Returns when unit 0 fired.
Times fight_for(Army& army, float seconds, float dt = 0.125f, tactica::NavigatorRef navigator = {}) {
    Times shots;
    for (float now = 0; now < seconds; now += dt) { // NOLINT(bugprone-float-loop-counter): steps are exact
        decide(army, {}, dt, navigator);
        if (army[0].firing_at != combat::nobody) shots.push_back(now);
        carry_out(army, dt);
    }
    return shots;
}

} // namespace

// Unless a test says otherwise, a unit runs at 2, has a range of 5 and fires once a second.

TEST_CASE("overrun keeps pushing and fires when able") {
    Army army = duel({.behaviour = Behaviour::overrun}, 8);
    CHECK(fight_for(army, 3) == Times{1.5f, 2.5f});
    CHECK(is_at(army[0].position, {6, 0}));
    fight_for(army, 3);
    CHECK(is_at(army[0].position, {8, 0}));
}

TEST_CASE("hold stands and lets the enemy come") {
    Army army = duel({.behaviour = Behaviour::hold, .wanted = {1, 1}}, 8);
    army[1].behaviour = Behaviour::overrun;
    CHECK(fight_for(army, 3) == Times{1.5f, 2.5f});
    CHECK(army[0].position == glm::vec2(0));
    CHECK_FALSE(army[0].keeps_formation);
}

TEST_CASE("advance_and_hold stands only while an enemy is in range") {
    Army army = duel({.behaviour = Behaviour::advance_and_hold}, 8);
    CHECK(fight_for(army, 3) == Times{1.5f, 2.5f});
    CHECK(is_at(army[0].position, {3, 0}));
    army[1].position.x = 9;
    fight_for(army, 2);
    CHECK(is_at(army[0].position, {4, 0}));

    // Any enemy will do, not only its target.
    army[0].selection = TargetSelection::centre;
    enlist(army, army[1], {{12, 0}, {15, 0}});
    CHECK(fight_for(army, 2).size() == 2);
    CHECK(army[0].target == 2);
    CHECK(is_at(army[0].position, {4, 0}));
}

TEST_CASE("retreat withdraws for the whole cooldown, then comes back") {
    Army army = duel({.behaviour = Behaviour::retreat}, 5);
    CHECK(fight_for(army, 1) == Times{0});
    CHECK(is_at(army[0].position, {-2, 0}));
    CHECK(fight_for(army, 4) == Times{1, 3});
}

TEST_CASE("a unit withdraws mostly from the nearest enemy, not from its target") {
    Army army = duel({.behaviour = Behaviour::retreat, .forced_target = 1}, 5);
    enlist(army, {.team = 1}, {{0, 2}});
    decide(army);
    // Each pushes by the inverse cube of its distance.
    const glm::vec2 sum(-1.0f / 125, -1.0f / 8);
    CHECK(is_at(army[0].wanted, sum * (2 / tactica::detail::length(sum))));
}

TEST_CASE("a unit that withdraws between two threats gets away from both") {
    for (const Behaviour behaviour : {Behaviour::retreat, Behaviour::bounce}) {
        Army army = duel({.cooldown = 20, .behaviour = behaviour}, 3);
        enlist(army, army[1], {{-4, 0}});
        fight_for(army, 4);
        CHECK(tactica::detail::distance(army[0].position, army[1].position) > 7);
        CHECK(tactica::detail::distance(army[0].position, army[2].position) > 7);
    }
}

TEST_CASE("a unit withdraws from a crowd rather than into it, though one enemy behind is nearer") {
    Army army = duel({.behaviour = Behaviour::retreat}, -4.5f);
    for (int file = -3; file <= 3; ++file) enlist(army, army[1], {{5, file}});
    decide(army);
    CHECK(is_at(army[0].wanted, {-2, 0}));
}

TEST_CASE("bounce withdraws for half the cooldown and advances for the rest, at any tick rate") {
    for (const float dt : {0.5f, 0.125f, 1.0f / 128}) {
        Army army = duel({.behaviour = Behaviour::bounce}, 5);
        CHECK(fight_for(army, 0.5f, dt) == Times{0});
        CHECK(is_at(army[0].position, {-1, 0}));
        CHECK(fight_for(army, 2.5f, dt) == Times{0.5f, 1.5f});
        CHECK(is_at(army[0].position, {0, 0}));
    }
}

TEST_CASE("border steps outside the enemy's range, not its own, and waits there") {
    Army army = duel({.range = 3, .cooldown = 4, .behaviour = Behaviour::border}, 3);
    army[1].range = 4.25f;
    CHECK(fight_for(army, 0.75f) == Times{0});
    CHECK(is_at(army[0].position, {-1.5f, 0}));
    CHECK(fight_for(army, 3.25f).empty());
    CHECK(is_at(army[0].position, {-1.5f, 0}));
    CHECK(fight_for(army, 1) == Times{0.75f});

    Army outranging = duel({.range = 8, .behaviour = Behaviour::border}, 7);
    CHECK(fight_for(outranging, 2) == Times{0, 1});
    CHECK(outranging[0].position == glm::vec2(0));
}

TEST_CASE("border leaves every enemy's range, sideways if it is caught between two") {
    Army army = duel({.cooldown = 9, .behaviour = Behaviour::border}, 3);
    enlist(army, army[1], {{-3, 0}});
    fight_for(army, 4);
    // 5.25 from both.
    CHECK(is_at({army[0].position.x, std::abs(army[0].position.y)}, {0, 4.3084f}, 0.01f));
}

TEST_CASE("border minds no enemy that is hidden, harmless or unable to hit it") {
    Army army = duel({.range = 8, .behaviour = Behaviour::border}, 7);
    enlist(army, {.team = 1}, {{0, 2}});
    combat::Units units = views_of(army);
    decide(units);
    CHECK(is_at(army[0].wanted, {0, -2}));
    SUBCASE("hidden") {
        army[2].seen_by = 0;
    }
    SUBCASE("harmless") {
        army[2].damage = 0;
    }
    SUBCASE("unable") {
        units.can_target = [](std::uint32_t attacker, std::uint32_t) { return attacker != 2; };
    }
    decide(units);
    CHECK(army[0].wanted == glm::vec2(0));
}

TEST_CASE("with no cooldown a unit fires every tick and never withdraws") {
    for (const Behaviour behaviour : {Behaviour::retreat, Behaviour::bounce, Behaviour::border}) {
        Army army = duel({.cooldown = 0, .behaviour = behaviour}, 4);
        CHECK(fight_for(army, 1).size() == 8);
        CHECK(army[0].position == glm::vec2(0));
    }
}

TEST_CASE("a cooldown shorter than the tick counts for its share") {
    const auto moved = [](Behaviour behaviour) {
        Army army = duel({.cooldown = 0.25f, .behaviour = behaviour}, 1.5f);
        CHECK(fight_for(army, 0.5f, 0.5f) == Times{0});
        return army[0].position;
    };
    CHECK(is_at(moved(Behaviour::retreat), {-0.5f, 0}));
    CHECK(is_at(moved(Behaviour::bounce), {0, 0}));
    CHECK(is_at(moved(Behaviour::border), {-0.5f, 0}));
}

TEST_CASE("a dt of 0 gives the velocity of that instant") {
    Army army = duel({.behaviour = Behaviour::bounce}, 4);
    decide(army, {}, 0);
    CHECK(is_at(army[0].wanted, {-2, 0}));
    army[0].cooldown_left = 0.5f;
    decide(army, {}, 0);
    CHECK(is_at(army[0].wanted, {2, 0}));
}

TEST_CASE("melee reaches from edge to edge, and catches an enemy that walks away") {
    Army army = duel({.radius = 0.5f, .range = 0}, 4);
    army[1].radius = 1.5f;
    CHECK(fight_for(army, 1.5f) == Times{1});
    CHECK(is_at(army[0].position, {2, 0}));

    army[1].behaviour = Behaviour::retreat;
    army[1].cooldown_left = 100;
    army[1].top_speed = 1.5f;
    CHECK(fight_for(army, 8).size() >= 6);
}

TEST_CASE("a unit backs out of its least range to fire") {
    for (const Behaviour behaviour : {Behaviour::overrun, Behaviour::advance_and_hold, Behaviour::bounce}) {
        Army army = duel({.least_range = 3, .behaviour = behaviour}, 1);
        CHECK(fight_for(army, 2.5f) == Times{1, 2});
        CHECK(army[0].position.x <= -2);
    }
}

TEST_CASE("coincident enemies fire, and withdraw in opposite directions") {
    for (const TargetSelection selection : combat::Repertoire().selections) {
        Army army = duel({.selection = selection, .behaviour = Behaviour::retreat}, 0);
        army[1].behaviour = Behaviour::border;
        CHECK(decide(army).firing == 2);
        CHECK(tactica::detail::length(army[0].wanted) == doctest::Approx(2));
        CHECK(is_at(army[0].wanted, -army[1].wanted));
    }
}

TEST_CASE("collinear armies meet front to front, and stay on their line") {
    Army army;
    enlist(army, {.selection = TargetSelection::relative, .behaviour = Behaviour::bounce},
           {{0, 0}, {-1, 0}, {-2, 0}});
    enlist(army, {.team = 1, .behaviour = Behaviour::overrun}, {{6, 0}, {8, 0}, {10, 0}});
    CHECK(targets_of(army) == Ids{3, 4, 5});
    fight_for(army, 1);
    for (const Soldier& unit : army) CHECK(unit.position.y == 0);
}

TEST_CASE("a unit faces whom it aims at, even as it withdraws or reloads") {
    Army army = duel({.behaviour = Behaviour::retreat, .facing = {0, 1}}, 40);
    decide(army);
    CHECK(army[0].facing == glm::vec2(0, 1));
    army[1].position = {3, -4};
    decide(army);
    CHECK(is_at(army[0].facing, {0.6f, -0.8f}));
    CHECK(is_at(army[1].facing, {-0.6f, 0.8f}));

    // Its target is out of range, and another enemy is not.
    enlist(army, army[1], {{12, 0}, {14, 0}});
    army[0].selection = TargetSelection::centre;
    army[0].behaviour = Behaviour::hold;
    army[0].cooldown_left = 1;
    decide(army);
    CHECK(army[0].target == 2);
    CHECK(is_at(army[0].facing, {0.6f, -0.8f}));

    army[0].holds_fire = true;
    army[0].facing = {0, 1};
    decide(army);
    CHECK(army[0].facing == glm::vec2(0, 1));
}

TEST_CASE("a leash limits whom a unit chases and how far") {
    Army army = duel({.behaviour = Behaviour::overrun, .leash = 2}, 6.5f);
    CHECK(fight_for(army, 2) == Times{0.75f, 1.75f});
    CHECK(is_at(army[0].position, {2, 0}));
    army[1].position.x = 7.5f;
    CHECK(targets_of(army) == Ids{combat::no_target});
    CHECK(army[0].keeps_formation);

    // Left beyond its leash, it fires on the way back.
    army[0].position.x = 4;
    army[0].cooldown_left = 0;
    decide(army);
    CHECK(army[0].firing_at == 1);
    CHECK(army[0].keeps_formation);
}

TEST_CASE("a withdrawing unit slides along a wall at full speed") {
    Yard yard{.low = {-0.125f, -100}};
    Army army = duel({.cooldown = 9, .behaviour = Behaviour::retreat}, 4);
    SUBCASE("the way it was leaning") {
        army[1].position.y = -1;
        fight_for(army, 2, 0.125f, yard);
        CHECK(is_at(army[0].position, {0, 4}));
    }
    SUBCASE("head on, to either side") {
        fight_for(army, 2, 0.125f, yard);
        CHECK(is_at(army[0].position, {0, -4}));
    }
    SUBCASE("head on, to the side that is open") {
        yard.low.y = -0.125f;
        fight_for(army, 2, 0.125f, yard);
        CHECK(is_at(army[0].position, {0, 4}));
    }
    SUBCASE("with a navigator that knows no normals") {
        yard.knows_normals = false;
        army[1].position.y = -1;
        fight_for(army, 2, 0.125f, yard);
        CHECK(army[0].position.x >= -0.125f);
        CHECK(std::abs(army[0].position.y) > 3);
    }
    SUBCASE("and stands in a corner") {
        yard.low.y = -2;
        army[1].position.y = 1;
        fight_for(army, 2, 0.125f, yard);
        CHECK(is_at(army[0].position, {0, -1.75f}));
        CHECK(army[0].wanted == glm::vec2(0));
    }
}

TEST_CASE("an advancing unit does not walk into a wall") {
    const Yard yard{.high = {1, 100}};
    Army army = duel({.behaviour = Behaviour::overrun}, 4);
    army[1].position.y = 2;
    fight_for(army, 20, 0.125f, yard);
    CHECK(army[0].position.x <= 1);
    CHECK(army[0].position.y == doctest::Approx(2).epsilon(0.01));
}

TEST_CASE("a custom behaviour is told the duel, and policies change between ticks") {
    Army army = duel({.radius = 0.5f, .cooldown = 3, .behaviour = Behaviour::custom}, 4);
    std::optional<glm::vec2> answer = glm::vec2(0, 50);
    combat::Units units = views_of(army);
    units.behave = [&](const combat::Duel& told) {
        CHECK((told.unit == 0 && told.target == 1 && told.fires));
        CHECK((told.toward == glm::vec2(1, 0) && told.gap == 3.5f && told.cooldown_left == 3));
        return answer;
    };
    auto commander = must(combat::Commander::create());
    REQUIRE(commander.step(units, 0.1f));
    CHECK(is_at(army[0].wanted, {0, 2}));
    for (const auto& none : {std::optional<glm::vec2>(), std::optional(glm::vec2(support::nan))}) {
        answer = none;
        REQUIRE(commander.step(units, 0.1f));
        CHECK(army[0].keeps_formation);
    }
    army[0].behaviour = Behaviour::retreat;
    REQUIRE(commander.step(units, 0.1f));
    CHECK(is_at(army[0].wanted, {-2, 0}));
}
