// Formations sent to one place, and members that start far apart.

#include "campaign.hpp"

namespace parade {
namespace {

TEST_CASE("formations sent to one point take neighbouring ground, and rest there in their own shapes") {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        CAPTURE(seed);
        tactica::Random random(seed);
        Campaign campaign;
        const std::size_t count = 2 + 2 * seed;
        for (std::size_t i = 0; i < count; ++i) {
            const float angle = 0.6f * static_cast<float>(i);
            const vec2 way(std::cos(angle), std::sin(angle));
            const Layout layout{.shape = i == 3 ? Shape::hollow_square : Shape::ranks, .units_per_line = 6};
            campaign.raise(24, way * -random.uniform(25, 36), way, {.layout = layout}).move_to({});
        }
        REQUIRE(campaign.finish());
        CHECK(campaign.seconds < 1.5f * 36 / 3);
        std::size_t at_goal = 0;
        for (const Formation& each : campaign.formations) {
            CHECK(campaign.misshape(each) < 0.35f);
            CHECK(campaign.clearance(each) > 0.9f);
            CHECK(is_close(each.leader(), each.waypoint().value_or(vec2(1e9f))));
            // Each takes 7 by 5 m, with the room around it.
            CHECK(glm::length(each.leader()) < 7 * std::sqrt(static_cast<float>(count)) + 2);
            at_goal += each.leader() == vec2(0) ? 1U : 0U;
        }
        CHECK(at_goal == 1);
        CHECK(campaign.stays_still());
    }
}

TEST_CASE("beside a wall, neighbouring ground is on the goal's side, and has room for the layout") {
    Field field(wall_with_gates({2}, 2));
    Campaign campaign(&field);
    for (const float y : {15.0f, 25.0f, 35.0f, 45.0f})
        campaign.raise(24, {20, y}).move_to({.goal = {49, 30}, .facing = eastward});
    REQUIRE(campaign.finish());
    CHECK(campaign.count([](const Unit& unit) { return unit.position.x > 50; }) == 0);
    for (const Formation& each : campaign.formations) {
        CHECK(campaign.misshape(each) < 0.35f);
        CHECK(each.facing() == eastward);
    }
}

TEST_CASE("sent to a goal that none can reach, all rest near it and say so") {
    Field field(wall_with_gates({}, 0));
    Campaign campaign(&field);
    for (const float y : {20.0f, 30.0f, 40.0f}) campaign.raise(16, {25, y}).move_to({.goal = {70, 30}});
    campaign.finish();
    for (const Formation& each : campaign.formations) {
        CHECK((each.state() == State::blocked && each.reach() == Reach::partial));
        CHECK(glm::distance(each.leader(), vec2(50, 30)) < 13);
        CHECK(campaign.clearance(each) > 0.9f);
    }
}

TEST_CASE("one at rest keeps its ground, and a goal that comes free on the way is taken after all") {
    Campaign campaign;
    campaign.raise(16, {40, 0}).move_to({.goal = {40, 0}, .facing = eastward});
    campaign.raise(16, {0, 0});
    campaign.run(1);
    campaign.formations[1].move_to({.goal = {40, 0}});
    campaign.run(2);
    CHECK(campaign.formations[0].state() == State::arrived);
    CHECK(campaign.formations[1].waypoint() != vec2(40, 0));
    campaign.formations[0].move_to({.goal = {70, 0}});
    REQUIRE(campaign.finish());
    CHECK(campaign.formations[1].leader() == vec2(40, 0));
}

TEST_CASE("a ring may stand around another formation") {
    Campaign campaign;
    campaign.raise(4, {15, 0}, eastward, {.layout = {.units_per_line = 2}}).move_to({.goal = {15, 0}});
    campaign.raise(16, {0, 0}, eastward, {.layout = {.shape = Shape::circle, .spacing = 2}})
        .move_to({.goal = {15, 0}});
    REQUIRE(campaign.finish());
    for (const Formation& each : campaign.formations) CHECK(each.leader() == vec2(15, 0));
}

TEST_CASE("formations that start on one ground with no orders move apart") {
    Campaign campaign;
    for (const float offset : {0.0f, 0.4f, 0.8f}) campaign.raise(16, vec2(offset));
    REQUIRE(campaign.finish(30));
    for (const Formation& each : campaign.formations) CHECK(campaign.clearance(each) > 0.9f);
}

TEST_CASE("a formation of another team, or one that minds nobody, goes to the goal as if it were alone") {
    for (const bool is_enemy : {false, true}) {
        CAPTURE(is_enemy);
        Campaign alone;
        alone.avoids = false;
        alone.raise(16, {0, 0}).move_to({.goal = {30, 0}});
        Campaign both = alone;
        both.raise(16, {30, 20}, {0, -1}, {.minds_others = is_enemy}).move_to({.goal = {30, 0}});
        for (std::size_t id = 16; id < 32; ++id) both.units[id].team = is_enemy ? 7 : 0;
        alone.run(15);
        both.run(15);
        CHECK(both.positions_of(both.formations[0]) == alone.positions_of(alone.formations[0]));
        CHECK(both.formations[1].leader() == vec2(30, 0));
    }
}

TEST_CASE("formations that are stepped one by one contend for a goal, and still come to rest") {
    for (const std::size_t count : {2U, 3U, 4U}) {
        CAPTURE(count);
        Campaign campaign;
        for (std::size_t i = 0; i < count; ++i)
            campaign.raise(24, {0, 12 * i}, eastward, {.patience = 3}).move_to({.goal = {25, 12}});
        while (campaign.seconds < 70) {
            for (Formation& each : campaign.formations) each.step(campaign.views(), campaign.dt);
            campaign.move();
        }
        CHECK(campaign.count_in(State::arrived) + campaign.count_in(State::blocked) == count);
        CHECK(campaign.count([](const Unit& unit) { return unit.wanted != vec2(0); }) == 0);
    }
}

/// Runs to the end, and returns the most that any unit's walk to `goal` grew beyond the least it had been.
float most_ground_given(Campaign& campaign, vec2 goal) {
    std::vector<float> least(campaign.units.size(), 1e9f);
    float most = 0;
    tactica::Path path;
    int ticks = 0;
    campaign.after_tick = [&] {
        if (ticks++ % 10 != 0) return;
        for (const Unit& unit : campaign.units) {
            campaign.navigator().find_path(unit.position, goal, path);
            const float walk = tactica::formation::detail::length_of(path.points);
            least[unit.id] = std::min(least[unit.id], walk);
            most = std::max(most, walk - least[unit.id]);
        }
    };
    CHECK(campaign.finish());
    campaign.after_tick = nullptr;
    return most;
}

TEST_CASE("nobody of a scattered group walks away from the goal, or through a gate and back") {
    Field field(wall_with_gates({50}, 4));
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        CAPTURE(seed);
        tactica::Random random(seed);
        const auto somewhere = [&](bool is_west) {
            const float x = is_west ? random.uniform(8, 46) : random.uniform(57, 92);
            return vec2(x, random.uniform(6, 54));
        };
        Campaign campaign(seed < 7 ? &field : nullptr);
        const vec2 goal = somewhere(true);
        Formation& troop = campaign.raise(0, {}, eastward, {.layout = {.units_per_line = 4}});
        // The first two stand close, but with the wall between them.
        for (std::uint64_t group = 0; group < 2 + seed % 3; ++group) {
            const vec2 by_wall(group == 0 ? 48 : 56, 10);
            campaign.enlist(troop, 1 + random.below(10),
                            seed < 2 && group < 2 ? by_wall : somewhere(group % 2 == 0));
        }
        troop.move_to({.goal = goal});
        // The last line of the layout stands up to this far from the goal.
        CHECK(most_ground_given(campaign, goal) < static_cast<float>(troop.size()) / 4 + 4);
        CHECK(troop.leader() == goal);
    }
}

TEST_CASE("groups that are far from the goal gather on the way") {
    Campaign campaign;
    Formation& troop = campaign.raise(16, {0, 0});
    campaign.enlist(troop, 8, {30, 20});
    campaign.enlist(troop, 8, {10, -25});
    troop.move_to({.goal = {150, 0}});
    while (troop.leader().x < 110 && campaign.seconds < 60) campaign.tick();
    CHECK(campaign.misshape(troop) < 0.5f);
    CHECK(campaign.seconds < 1.25f * 110 / 3);
}

TEST_CASE("members that join near the goal during a march wait there") {
    Campaign campaign;
    Formation& troop = campaign.raise(16, {0, 0});
    troop.move_to({.goal = {90, 0}});
    campaign.run(3);
    campaign.enlist(troop, 8, {86, 5});
    CHECK(most_ground_given(campaign, {90, 0}) < 6);
}

} // namespace
} // namespace parade
