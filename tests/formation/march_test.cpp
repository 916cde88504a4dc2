// Orders, pace and turning, on open ground.

#include "parade.hpp"

namespace parade {
namespace {

/// The leader's fastest turn, in radians a second, and the most that anyone is out of place, in a left wheel.
std::pair<float, float> wheel(int units_per_line) {
    Parade parade({.layout = {.units_per_line = units_per_line}},
                  2 * static_cast<std::size_t>(units_per_line));
    parade.avoids = false;
    parade.troop.move_to({.goal = {200, 0}});
    parade.run(3);
    parade.troop.move_to({.goal = {20, 90}});
    float fastest = 0;
    float disorder = 0;
    vec2 facing = parade.troop.facing();
    vec2 leader = parade.troop.leader();
    parade.after_tick = [&] {
        fastest = std::max(fastest, glm::distance(facing, parade.troop.facing()) / parade.dt);
        disorder = std::max(disorder, parade.disorder());
        if (leader == parade.troop.leader()) FAIL("the leader turned on the spot");
        facing = parade.troop.facing();
        leader = parade.troop.leader();
    };
    parade.run(20);
    CHECK(parade.troop.facing().y > 0.9f);
    CHECK(parade.closest > 1);
    return {fastest, disorder};
}

TEST_CASE("a scattered group forms up without bumping, even with no avoidance") {
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        Parade parade({}, 0);
        parade.avoids = false;
        tactica::Random random(seed);
        while (parade.units.size() < 24) {
            const float x = random.uniform(-8, 8);
            const vec2 point(x, random.uniform(-8, 8));
            if (parade.count([&](const Unit& unit) { return is_close(unit.position, point, 1); }) == 0)
                parade.enlist(point);
        }
        CHECK(parade.troop.state() == State::forming);
        REQUIRE(parade.finish() == State::arrived);
        CHECK(parade.stands_in_layout(parade.troop.leader(), {1, 0}));
        CHECK(parade.closest > 0.85f);
    }
}

TEST_CASE("a march reports forming, moving and arrived, keeps its ranks, and ends still") {
    Parade parade({}, 40);
    parade.troop.move_to({.goal = {30, 30}});
    std::vector<State> states;
    while (parade.seconds < 25) {
        parade.tick();
        if (states.empty() || states.back() != parade.troop.state()) states.push_back(parade.troop.state());
        if (parade.seconds < 6 || parade.seconds > 12) continue;
        REQUIRE(parade.stands_in_layout(parade.troop.leader(), parade.troop.facing()));
        REQUIRE(parade.count([&](const Unit& unit) { return unit.facing == parade.troop.facing(); }) == 40);
    }
    CHECK(states == std::vector{State::forming, State::moving, State::arrived});
    CHECK(parade.troop.leader() == vec2(30, 30));
    CHECK(parade.troop.reach() == Reach::complete);
    CHECK(parade.stays_still());
}

TEST_CASE("every shape arrives with the facing it was given") {
    for (int shape = 0; shape < 6; ++shape) {
        CAPTURE(shape);
        Parade parade({.layout = {.shape = static_cast<Shape>(shape), .stagger = 0.5f}}, 14);
        REQUIRE(parade.march_to({25, 5}, {0, -2}) == State::arrived);
        CHECK(parade.stands_in_layout({25, 5}, {0, -1}));
        CHECK(parade.closest > 0.9f);
    }
}

TEST_CASE("a circle keeps its bearing on the way, and faces outward at the end") {
    Parade parade({.layout = {.shape = Shape::circle}}, 12);
    const vec2 spoke = parade.units[0].position - parade.units[6].position;
    parade.troop.queue({.goal = {0, 15}});
    parade.troop.queue({.goal = {-15, 15}});
    parade.after_tick = [&] {
        REQUIRE(is_close(parade.units[0].position - parade.units[6].position, spoke, 0.1f));
    };
    REQUIRE(parade.finish() == State::arrived);
    for (const Unit& unit : parade.units)
        CHECK(is_close(unit.facing, glm::normalize(unit.position - vec2(-15, 15)), 0.05f));
}

TEST_CASE("a drawn line and a group as it stands are marched to") {
    Parade parade({}, 5);
    const std::vector<vec2> stroke{{20, 10}, {20, 2}};
    const Placement line = must(drawn_line(stroke, 5));
    parade.troop.set_layout(line.layout);
    parade.troop.move_to(line.order);
    REQUIRE(parade.finish() == State::arrived);
    for (std::uint64_t id = 0; id < 5; ++id)
        CHECK(is_close(parade.units[id].position, vec2(20, 10 - 2 * id), 0.05f));

    parade.units[2].position.x += 3;
    parade.troop.set_layout(must(as_they_stand(tactica::view(parade.units, &Unit::position))).layout);
    REQUIRE(parade.march_to({50, 6}) == State::arrived);
    CHECK(is_close(parade.units[2].position - parade.units[0].position, {3, -4}, 0.1f));
}

TEST_CASE("the formation goes at its slowest unit's speed, times its share") {
    for (const float share : {1.0f, 0.5f}) {
        Parade parade({.speed_share = share}, 16);
        parade.units[5].speed = 2;
        parade.troop.move_to({.goal = {100, 0}});
        parade.run(4);
        for (const Unit& unit : parade.units) CHECK(is_close(unit.wanted, {2 * share, 0}, 0.01f));
    }
}

TEST_CASE("a straggler speeds up by a bounded factor, the leader slows for it, or both") {
    for (const auto& [catch_up, waits] :
         {std::pair(1.3f, false), std::pair(1.0f, true), std::pair(1.2f, true)}) {
        Parade parade({.catch_up = catch_up, .waits_for_stragglers = waits}, 16);
        parade.troop.move_to({.goal = {200, 0}});
        parade.run(3);
        parade.units[15].position.x -= 6;
        parade.run(1);
        CHECK(glm::length(parade.units[15].wanted) == doctest::Approx(3 * catch_up));
        CHECK((glm::length(parade.units[0].wanted) < 2.9f) == waits);
        parade.run(15);
        CHECK(parade.stands_in_layout(parade.troop.leader(), {1, 0}, 0.8f));
        CHECK(parade.units[0].wanted.x == doctest::Approx(3).epsilon(0.02));
    }
}

TEST_CASE("a wider formation wheels more slowly, so that its outer slots keep up") {
    const auto [narrow_rate, narrow_disorder] = wheel(4);
    const auto [wide_rate, wide_disorder] = wheel(16);
    CHECK(wide_rate < narrow_rate / 2);
    CHECK(wide_rate * 7.5f < 3.9f);
    CHECK(narrow_disorder < 0.5f);
    CHECK(wide_disorder < 0.5f);
}

TEST_CASE("the leader never orbits a goal, wherever that is put") {
    for (const float distance : {0.5f, 3.0f, 7.0f, 14.0f}) {
        for (int eighth = 0; eighth < 8; ++eighth) {
            Parade parade({.layout = {.units_per_line = 12}}, 24);
            parade.avoids = false;
            parade.troop.move_to({.goal = {100, 0}});
            parade.run(2);
            const float angle = 0.785f * static_cast<float>(eighth);
            const vec2 goal = parade.troop.leader() + distance * vec2(std::cos(angle), std::sin(angle));
            CHECK(parade.march_to(goal) == State::arrived);
            CHECK(parade.troop.leader() == goal);
            CHECK(parade.seconds < 2 + 8 + distance / 2);
        }
    }
}

TEST_CASE("an order to the rear is an about-turn: the last line leads and nobody crosses") {
    Parade parade({}, 40);
    parade.avoids = false;
    parade.troop.move_to({.goal = {100, 0}});
    parade.run(4);
    REQUIRE(parade.march_to({-30, 0}) == State::arrived);
    CHECK(is_close(parade.unit(32).position, {-30, 3.5f}, 0.05f));
    CHECK(is_close(parade.unit(0).position, {-26, 3.5f}, 0.05f));
    CHECK(parade.closest > 1.35f);
}

TEST_CASE("waypoints are passed in order without a halt") {
    Parade parade({.layout = {.units_per_line = 4}}, 12);
    const std::vector<vec2> waypoints{{20, 0}, {20, 20}, {20, 8}, {0, 8}};
    for (const vec2& waypoint : waypoints) REQUIRE(parade.troop.queue({.goal = waypoint}));
    std::size_t passed = 0;
    parade.after_tick = [&] {
        if (passed < 4 && is_close(parade.troop.leader(), waypoints[passed], 1.5f)) ++passed;
    };
    CHECK(parade.finish() == State::arrived);
    CHECK(passed == 4);
    parade.troop.queue({.goal = {-10, 8}});
    parade.finish();
    CHECK(parade.troop.leader() == vec2(-10, 8));
}

TEST_CASE("stop drops all orders, and it forms up where it is") {
    Parade parade({}, 16);
    parade.troop.move_to({.goal = {100, 0}});
    parade.troop.queue({.goal = {100, 50}});
    parade.run(4);
    const vec2 leader = parade.troop.leader();
    parade.troop.stop();
    CHECK(parade.finish(1.5f) == State::arrived);
    CHECK(is_close(parade.troop.leader(), leader, 1));
    CHECK(parade.stands_in_layout(parade.troop.leader(), {1, 0}));
    CHECK(parade.stays_still());
}

TEST_CASE("a chase is smooth, for a quarry that is fast or slow") {
    for (const float quarry_speed : {0.5f, 2.0f, 3.5f}) {
        CAPTURE(quarry_speed);
        Parade parade({}, 24);
        parade.avoids = false;
        vec2 quarry(12, 0);
        vec2 last_wanted(0);
        float jerk = 0;
        while (parade.seconds < 25) {
            quarry +=
                quarry_speed * parade.dt * vec2(std::cos(parade.seconds / 20), std::sin(parade.seconds / 20));
            parade.troop.move_to({.goal = quarry});
            parade.tick();
            if (parade.seconds > 2) jerk = std::max(jerk, glm::distance(parade.units[3].wanted, last_wanted));
            last_wanted = parade.units[3].wanted;
        }
        CHECK(jerk < 1);
        CHECK(parade.closest > 1);
        CHECK(glm::distance(parade.troop.leader(), quarry) < (quarry_speed < 3 ? 2 : 32));
        CHECK(parade.march_to(quarry) == State::arrived);
        CHECK(glm::dot(parade.troop.facing(), vec2(std::cos(1.25f), std::sin(1.25f))) > 0.7f);
        parade.after_tick = [&] { parade.troop.move_to({.goal = quarry}); };
        CHECK(parade.stays_still());
    }
}

TEST_CASE("the layout changes on the move") {
    Parade parade({}, 24);
    parade.troop.move_to({.goal = {400, 0}});
    parade.run(3);
    for (const Shape shape :
         {Shape::line, Shape::hollow_square, Shape::column, Shape::circle, Shape::ranks}) {
        CAPTURE(static_cast<int>(shape));
        const float before = parade.troop.leader().x;
        REQUIRE(parade.troop.set_layout({.shape = shape}));
        parade.run(16);
        CHECK(parade.troop.leader().x > before + 15);
        CHECK(parade.stands_in_layout(parade.troop.leader(), {1, 0}));
    }
    CHECK(parade.closest > 0.85f);
}

TEST_CASE("no units, one, two, or all on one spot") {
    for (const std::size_t count : {0U, 1U, 2U, 20U}) {
        Parade parade({}, 0);
        for (std::size_t i = 0; i < count; ++i) parade.enlist({3, 3});
        CHECK(parade.march_to({15, 3}, {1, 0}) == State::arrived);
        if (count > 0) CHECK(parade.stands_in_layout({15, 3}, {1, 0}));
    }
}

TEST_CASE("a goal under the leader moves nobody") {
    Parade parade({}, 16);
    parade.finish();
    parade.troop.move_to({.goal = parade.troop.leader()});
    CHECK(parade.stays_still());
    CHECK(parade.troop.state() == State::arrived);
}

TEST_CASE("a dt of 0 is a pause") {
    Parade parade({}, 16);
    parade.avoids = false;
    parade.troop.move_to({.goal = {30, 9}});
    parade.run(2);
    Parade paused = parade;
    paused.dt = 0;
    CHECK(paused.stays_still());
    paused.dt = parade.dt;
    paused.tick();
    parade.tick();
    for (std::size_t i = 0; i < 16; ++i) CHECK(paused.units[i].position == parade.units[i].position);
}

TEST_CASE("the same march ends alike at 20 Hz, at 144 Hz and with 1-second hitches") {
    Field field(gate(3));
    std::vector<float> times;
    for (const float dt : {1.0f / 20, 1.0f / 144, 1.0f}) {
        CAPTURE(dt);
        Parade parade({}, 24, {25, 22}, &field);
        parade.troop.move_to({.goal = {62, 36}, .facing = {1, 0}});
        int ticks = 0;
        parade.dt = std::min(dt, 0.05f);
        if (dt == 1) parade.after_tick = [&] { parade.dt = ++ticks % 40 == 0 ? 1 : 0.05f; };
        CHECK(parade.finish() == State::arrived);
        CHECK(parade.stands_in_layout({62, 36}, {1, 0}));
        CHECK(parade.ticks_off_mesh == 0);
        times.push_back(parade.seconds);
    }
    CHECK(times[1] == doctest::Approx(times[0]).epsilon(0.1));
    CHECK(times[2] == doctest::Approx(times[0]).epsilon(0.4));
}

TEST_CASE("scaled settings give the same march in centimetres") {
    const Settings metres{.layout = {.stagger = 0.5f, .leader_offset = {-1, 0}}, .split_size = 2};
    Parade small_scale(metres, 16);
    Parade large_scale(scaled(metres, 100), 16);
    CHECK(large_scale.troop.settings().split_size == 200);
    small_scale.avoids = large_scale.avoids = false;
    for (Unit& unit : large_scale.units)
        unit = {.id = unit.id, .position = unit.position, .radius = 35, .speed = 300};
    small_scale.troop.move_to({.goal = {20, 7}});
    large_scale.troop.move_to({.goal = {2000, 700}});
    small_scale.run(5);
    large_scale.run(5);
    for (std::size_t i = 0; i < 16; ++i)
        CHECK(is_close(large_scale.units[i].position / 100.0f, small_scale.units[i].position, 0.02f));
}

} // namespace
} // namespace parade
