// What stands in a formation's way: units that hold their ground, and formations at rest.

#include "campaign.hpp"

namespace parade {
namespace {

TEST_CASE("a firm line is walked round without a touch, at any angle and length") {
    for (const float half : {2.0f, 10.0f, 30.0f}) {
        for (const float angle : {0.0f, 0.4f, -0.9f}) {
            CAPTURE(half);
            CAPTURE(angle);
            Campaign campaign;
            campaign.avoids = false;
            Formation& troop = campaign.raise(40, {-40, 0});
            const vec2 end = half * vec2(std::sin(angle), std::cos(angle));
            campaign.post_line(-end, end);
            troop.move_to({.goal = {40, 0}});
            float clearance = 1e9f;
            campaign.after_tick = [&] { clearance = std::min(clearance, campaign.clearance(troop)); };
            REQUIRE(campaign.finish());
            CHECK(troop.leader() == vec2(40, 0));
            CHECK(clearance > 0.7f);
            const float by_end = glm::distance(vec2(-40, 0), end) + glm::distance(end, vec2(40, 0));
            CHECK(campaign.seconds < 1.5f * by_end / 3);
        }
    }
}

TEST_CASE("it finds its way out of a pocket of firm units, stepped by itself") {
    Campaign campaign;
    Formation& troop = campaign.raise(24, {5, 0});
    campaign.post_line({20, -12}, {20, 12});
    campaign.post_line({0, 12}, {19, 12});
    campaign.post_line({0, -12}, {19, -12});
    troop.move_to({.goal = {45, 0}});
    while (troop.state() != State::arrived && campaign.seconds < 60) {
        troop.step(campaign.views(), campaign.dt);
        campaign.move();
    }
    CHECK((troop.state() == State::arrived && troop.leader() == vec2(45, 0)));
}

TEST_CASE("a line that forms during the march is walked round, and one that leaves is not") {
    for (const bool leaves : {false, true}) {
        CAPTURE(leaves);
        Campaign campaign;
        Formation& troop = campaign.raise(24, {0, 0});
        troop.move_to({.goal = {70, 0}});
        campaign.run(4);
        campaign.post_line({34, -15}, {34, 15});
        campaign.run(1);
        if (leaves) campaign.units.resize(24);
        float furthest = 0;
        campaign.after_tick = [&] { furthest = std::max(furthest, std::abs(troop.leader().y)); };
        REQUIRE(campaign.finish());
        CHECK((leaves ? furthest < 8 : furthest > 15));
    }
}

TEST_CASE("a goal among firm units is left to them, and its own members may hold their ground") {
    Campaign campaign;
    Formation& troop = campaign.raise(24, {0, 0});
    for (auto& unit : campaign.units) unit.holds_ground = true;
    campaign.post_line({30, -6}, {30, 6});
    troop.move_to({.goal = {31, 0}});
    REQUIRE(campaign.finish(15));
    CHECK(campaign.clearance(troop) > 0.7f);
    CHECK(glm::distance(troop.leader(), vec2(31, 0)) < 6);
    CHECK(campaign.misshape(troop) < 0.35f);
}

TEST_CASE("a formation at rest is walked round and not disturbed") {
    Campaign campaign;
    campaign.raise(40, {30, 0});
    campaign.raise(40, {0, 1}).move_to({.goal = {60, 0}});
    float moved = 0;
    campaign.after_tick = [&] {
        for (std::size_t id = 0; id < 40; ++id)
            moved = std::max(moved, glm::length(campaign.units[id].velocity));
    };
    campaign.run(2);
    moved = 0;
    REQUIRE(campaign.finish(30));
    CHECK(moved < 0.1f);
    CHECK(campaign.formations[1].leader() == vec2(60, 0));
}

TEST_CASE("a formation at rest in the only gate is pushed through") {
    Field field(wall_with_gates({27}, 6));
    Campaign campaign(&field);
    campaign.raise(15, {52, 30}, eastward, {.layout = {.units_per_line = 5}});
    campaign.raise(24, {25, 30}).move_to({.goal = {80, 30}});
    campaign.run(3);
    CHECK(campaign.finish(60));
    CHECK(campaign.formations[1].leader() == vec2(80, 30));
}

TEST_CASE("a gate that firm units close is left for another, or else the march ends as blocked") {
    for (const bool has_second : {false, true}) {
        CAPTURE(has_second);
        Field field(wall_with_gates(has_second ? std::vector{18, 42} : std::vector{18}, 4));
        Campaign campaign(&field);
        Formation& troop = campaign.raise(24, {20, 20}, eastward, {.patience = 3});
        campaign.post_line({51, 18.4f}, {51, 21.6f});
        troop.move_to({.goal = {80, 20}});
        campaign.finish(60);
        CHECK(troop.state() == (has_second ? State::arrived : State::blocked));
        CHECK(campaign.stays_still());
    }
}

TEST_CASE("held up by what it is not told of, it ends as blocked, and tries again when ordered to") {
    for (const float half : {10.0f, 25.0f}) {
        CAPTURE(half);
        Campaign campaign;
        campaign.tells = false;
        Formation& troop = campaign.raise(40, {0, 0}, eastward, {.patience = 4});
        campaign.post_line({12, -half}, {12, half});
        troop.move_to({.goal = {50, 0}});
        campaign.finish(90);
        CHECK(troop.state() == State::blocked);
        CHECK(troop.post(0).has_given_up);
        CHECK(campaign.stays_still());
        campaign.units.resize(40);
        troop.move_to({.goal = {50, 0}});
        CHECK(campaign.finish());
        CHECK_FALSE(troop.post(0).has_given_up);
    }
}

TEST_CASE("members that are shaken about without getting on end as blocked") {
    Parade parade({.patience = 2}, 16);
    parade.avoids = false;
    const std::vector<Unit> start = parade.units;
    parade.troop.move_to({.goal = {50, 0}});
    parade.after_tick = [&] {
        for (Unit& unit : parade.units)
            unit.position = start[unit.id].position + vec2(0, 0.45f * std::sin(4 * parade.seconds));
    };
    CHECK(parade.finish(20) == State::blocked);
}

} // namespace
} // namespace parade
