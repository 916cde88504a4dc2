// When orders take effect, and what can be read of them.

#include "campaign.hpp"

namespace parade {
namespace {

/// Open ground that counts its searches.
struct SearchCounter {
    int searches = 0;

    Reach find_path(vec2 from, vec2 to, tactica::Path& path) {
        ++searches;
        path.points.assign({from, to});
        return Reach::complete;
    }
    static std::optional<vec2> nearest_point(vec2 point) { return point; }
    static tactica::Walk walk(vec2 /*from*/, vec2 to) { return {.end = to}; }
};

vec2 end_of_path(const Formation& troop) {
    tactica::Path path;
    troop.path(path);
    return path.points.empty() ? troop.leader() : path.points.back();
}

TEST_CASE("a click is heeded at the next step, right after another and in the middle of a chase") {
    Parade parade({}, 24);
    parade.avoids = false;
    for (const vec2 goal : {vec2(100, 0), vec2(100, 20), vec2(-100, 0)}) {
        parade.troop.move_to({.goal = goal});
        parade.tick();
        CHECK(end_of_path(parade.troop) == goal);
    }
    for (int ticks = 20; ticks < 26; ++ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            parade.troop.move_to({.goal = {60, parade.seconds}});
            parade.tick();
        }
        parade.troop.move_to({.goal = {-50, 9}});
        parade.tick();
        CHECK(end_of_path(parade.troop) == vec2(-50, 9));
    }
}

TEST_CASE("a goal that creeps or jumps every tick costs a few searches a second") {
    for (const float jump : {0.1f, 30.0f}) {
        CAPTURE(jump);
        SearchCounter counter;
        Parade parade({}, 8);
        parade.navigator = counter;
        for (int tick = 0; tick < 200; ++tick) {
            parade.troop.move_to({.goal = {80, jump * static_cast<float>(tick % 2)}});
            parade.tick();
        }
        CHECK(counter.searches <= 4 * 10 + 5);
    }
}

TEST_CASE("an order queued at any moment never drops the one under way") {
    for (const vec2 first : {vec2(0, 3.4f), vec2(-2, 0), vec2(9, 0)}) {
        for (int wait = 0; wait < 70; wait += 1 + wait / 4) {
            CAPTURE(wait);
            Parade parade({.layout = {.shape = first.x > 0 ? Shape::circle : Shape::ranks}}, 16);
            parade.avoids = false;
            parade.finish();
            const vec2 goal = parade.troop.leader() + first;
            float nearest = 1e9f;
            parade.after_tick = [&] {
                nearest = std::min(nearest, glm::distance(parade.troop.leader(), goal));
            };
            parade.troop.move_to({.goal = goal});
            parade.run(static_cast<float>(wait) * parade.dt);
            parade.troop.queue({.goal = {0, -12}});
            CHECK(parade.finish() == State::arrived);
            CHECK(parade.troop.leader() == vec2(0, -12));
            // A waypoint on the march is passed once the front is within a spacing of it.
            CHECK(nearest < (first.x > 0 ? 4.0f : 1.2f));
        }
    }
}

TEST_CASE("a chase is smooth in every layout") {
    for (int run = 0; run < 18; ++run) {
        CAPTURE(run);
        const float quarry_speed = std::array{0.8f, 1.5f, 2.6f}.at(static_cast<std::size_t>(run / 6));
        const Layout layout = run % 6 == 5 ? Layout{.units_per_line = 4, .leader_offset = {-5, 0}}
                                           : Layout{.shape = static_cast<Shape>(run % 6), .spacing = 1.6f};
        Parade parade({.layout = layout}, 16);
        parade.avoids = false;
        float slowest = 1e9f;
        while (parade.seconds < 30) {
            parade.troop.move_to({.goal = {12 + quarry_speed * parade.seconds, 0}});
            parade.tick();
            vec2 velocity(0);
            for (const Unit& unit : parade.units) velocity += unit.wanted / 16.0f;
            if (parade.seconds > 2) slowest = std::min(slowest, velocity.x);
        }
        CHECK(slowest > 0.5f * quarry_speed);
    }
}

TEST_CASE("map_changed costs no time while the way is still good") {
    Field field(gate(3));
    for (Field* map : {static_cast<Field*>(nullptr), &field}) {
        const auto seconds_with = [&](int period) {
            Parade parade({}, 24, {12, 20}, map);
            parade.avoids = false;
            int ticks = 0;
            parade.after_tick = [&] {
                if (++ticks % period == 0) parade.troop.map_changed();
            };
            CHECK(parade.march_to({85, 40}) == State::arrived);
            return parade.seconds;
        };
        const float plain = seconds_with(1'000'000);
        for (const int period : {1, 7, 20}) CHECK(seconds_with(period) < 1.05f * plain);
    }
}

TEST_CASE("map_changed takes a way that has opened, and leaves ground that has closed under it") {
    Field field({{{40, 0}, {42, 52}}});
    Parade parade({}, 24, {12, 10}, &field);
    parade.troop.move_to({.goal = {70, 10}});
    parade.run(2);
    field.build({{{14, 15}, {16, 16}}});
    parade.troop.map_changed();
    CHECK(parade.finish() == State::arrived);
    CHECK(parade.seconds < 1.3f * 58 / 3);
}

TEST_CASE("after stop the leader goes on for at most a quarter of a second's march") {
    for (const float speed : {1.0f, 3.0f, 12.0f}) {
        Parade parade({}, 16);
        parade.avoids = false;
        for (Unit& unit : parade.units) unit.speed = speed;
        parade.troop.move_to({.goal = {200, 0}});
        parade.run(4);
        const vec2 leader = parade.troop.leader();
        parade.troop.stop();
        CHECK(parade.troop.orders().empty());
        CHECK(parade.finish() == State::arrived);
        CHECK(is_close(parade.troop.leader(), leader, speed / 4 + 1e-3f));
    }
}

TEST_CASE("the orders, the waypoint and the path can be read") {
    Field field(gate(8));
    Parade parade({}, 8, {10, 10}, &field);
    Formation& troop = parade.troop;
    tactica::Path path{{vec2(1)}};
    troop.path(path);
    CHECK((troop.orders().empty() && !troop.waypoint() && path.points.empty()));

    troop.queue({.goal = {60, 10}});
    troop.queue({.goal = {80, 30}, .facing = {0, 2}});
    parade.run(2);
    REQUIRE(troop.orders().size() == 2);
    CHECK(troop.orders()[1] == Order{{80, 30}, {0, 1}});
    CHECK(troop.waypoint() == vec2(60, 10));
    troop.path(path);
    CHECK((path.points.front() == troop.leader() && path.points.back() == vec2(60, 10)));
    for (std::size_t i = 1; i < path.points.size(); ++i)
        CHECK_FALSE(field.finder.walk(path.points[i - 1], path.points[i]).is_blocked);

    const std::vector<vec2> way(path.points.begin(), path.points.end());
    while (troop.orders().size() == 2 && parade.seconds < 60) {
        float off = 1e9f;
        for (std::size_t i = 1; i < way.size(); ++i) {
            const vec2 nearest = tactica::detail::nearest_on_segment(troop.leader(), way[i - 1], way[i]);
            off = std::min(off, glm::distance(nearest, troop.leader()));
        }
        REQUIRE(off < 4); // It rounds the corners that it had yet to measure.
        parade.tick();
    }
    CHECK(troop.waypoint() == vec2(80, 30));
    CHECK(parade.finish() == State::arrived);
    troop.path(path);
    CHECK((troop.orders().size() == 1 && path.points.empty()));
}

} // namespace
} // namespace parade
