#include "parade.hpp"

namespace parade {
namespace {

/// Counts calls, and errs as a coarse mesh does: its points are a little off, and its walks a little short.
struct RoughNavigator {
    tactica::navigation::Pathfinder& finder;
    float error = 0;
    int searches = 0;

    [[nodiscard]] vec2 blurred(vec2 point) const {
        return point + error * vec2(std::sin(point.y * 7), std::cos(point.x * 7));
    }

    Reach find_path(vec2 from, vec2 to, tactica::Path& path) {
        ++searches;
        const Reach reach = finder.find_path(from, to, path);
        for (std::size_t i = 0; i + 1 < path.points.size(); ++i) path.points[i] = blurred(path.points[i]);
        return reach;
    }

    [[nodiscard]] std::optional<vec2> nearest_point(vec2 point) const {
        const vec2 nearest = *finder.nearest_point(point);
        if (glm::distance(nearest, point) > 2) return std::nullopt;
        return nearest == point ? point : blurred(nearest);
    }

    [[nodiscard]] tactica::Walk walk(vec2 from, vec2 to) const {
        if (nearest_point(from) != from) return {.end = from, .is_blocked = true};
        const tactica::Walk walk = finder.walk(from, to);
        return {.end = walk.is_blocked ? blurred(walk.end) : to, .is_blocked = walk.is_blocked};
    }
};

/// How many units pass x = 41 above y = 30 on the way to (70, 30).
std::size_t passing_above(Parade& parade) {
    std::vector<std::uint64_t> above;
    parade.after_tick = [&] {
        for (const Unit& unit : parade.units) {
            const bool crosses = unit.position.x >= 41 && unit.position.x - unit.velocity.x * parade.dt < 41;
            if (crosses && unit.position.y > 30) above.push_back(unit.id);
        }
    };
    REQUIRE(parade.march_to({70, 30}, {1, 0}) == State::arrived);
    parade.after_tick = nullptr;
    CHECK(parade.stands_in_layout({70, 30}, {1, 0}));
    CHECK(parade.ticks_off_mesh == 0);
    return above.size();
}

TEST_CASE("all pass an obstacle on one side, unless they may split around it") {
    Field field({{{40, 29}, {42, 31}}});
    Parade together({}, 40, {15, 30}, &field);
    CHECK(passing_above(together) % 40 == 0);

    Parade splitting({.split_size = 4}, 40, {15, 30}, &field);
    const std::size_t above = passing_above(splitting);
    CHECK((above >= 5 && above <= 35));

    field.build({{{36, 25}, {46, 35}}});
    Parade too_large({.split_size = 4}, 40, {15, 30}, &field);
    CHECK(passing_above(too_large) % 40 == 0);
}

TEST_CASE("at a gate it narrows, waits its turn, re-forms beyond and arrives together") {
    for (const int width : {1, 2, 4}) {
        CAPTURE(width);
        Field field(gate(width));
        Parade parade({}, 40, {20, 24}, &field);
        parade.troop.move_to({.goal = {95, 31}});
        float backward = 0;
        while (parade.troop.leader().x < 90 && parade.seconds < 80) {
            parade.tick();
            if (parade.seconds < 3) continue;
            for (const Unit& unit : parade.units) backward = std::max(backward, -unit.wanted.x);
        }
        CHECK(backward < 1.5f);
        CHECK(parade.stands_in_layout(parade.troop.leader(), parade.troop.facing(), 0.5f));
        CHECK(parade.finish(4) == State::arrived);
        CHECK(parade.closest > 0.8f);
        CHECK(parade.ticks_off_mesh == 0);
    }
}

TEST_CASE("every shape gets through a gate, with losses on the way") {
    Field field(gate(2));
    for (int shape = 0; shape < 6; ++shape) {
        CAPTURE(shape);
        Parade parade({.layout = {.shape = static_cast<Shape>(shape), .stagger = 0.5f}}, 20, {28, 28},
                      &field);
        parade.troop.move_to({.goal = {75, 31}, .facing = {1, 0}});
        for (std::uint64_t id = 2; id < 12; id += 3) {
            parade.run(2);
            parade.kill(id);
        }
        CHECK(parade.finish() == State::arrived);
        CHECK(parade.stands_in_layout({75, 31}, {1, 0}));
        CHECK(parade.ticks_off_mesh == 0);
    }
}

TEST_CASE("slots in a wall or across it move to free ground on the leader's side") {
    Field field(gate(3));
    std::vector<std::vector<std::pair<float, float>>> endings;
    for (const vec2 start : {vec2(70, 10), vec2(20, 45)}) {
        Parade parade({}, 40, start, &field);
        REQUIRE(parade.march_to({43.5f, 12}, {1, 0}) == State::arrived);
        CHECK(parade.count([](const Unit& unit) {
            return unit.position.x > 42.3f && is_close(unit.position, {43.5f, 12}, 6);
        }) == 40);
        CHECK(parade.count([](const Unit& unit) { return is_close(unit.position, {42.5f, 15.5f}, 0.3f); }) ==
              1);
        CHECK(parade.stays_still());
        endings.emplace_back();
        for (std::size_t i = 0; i < 40; ++i)
            endings.back().emplace_back(parade.troop.post(i).place.x, parade.troop.post(i).place.y);
        std::sort(endings.back().begin(), endings.back().end());
    }
    CHECK(endings[0] == endings[1]);
}

TEST_CASE("it fills a dead end one cell wide, and leaves it again") {
    Field field({{{40, 0}, {60, 30}}, {{40, 31}, {60, 60}}, {{58, 30}, {60, 31}}});
    Parade parade({}, 24, {25, 25}, &field);
    CHECK(parade.march_to({57.5f, 30.5f}) == State::arrived);
    CHECK(parade.disorder() < 0.5f);
    CHECK(parade.march_to({15, 30}, {-1, 0}) == State::arrived);
    CHECK(parade.stands_in_layout({15, 30}, {-1, 0}));
}

TEST_CASE("a unit that is cut off finds its own way back") {
    Field field(gate(3));
    Parade parade({}, 16, {50, 10}, &field);
    parade.troop.move_to({.goal = {70, 10}});
    parade.run(2);
    parade.units[9].position = {38, 5};
    CHECK(parade.finish() == State::arrived);
    CHECK(parade.stands_in_layout({70, 10}, parade.troop.facing()));
    CHECK(parade.ticks_off_mesh == 0);
}

TEST_CASE("an unreachable goal leads to the nearest place, says so, and is not tried again") {
    Field field(gate(0));
    RoughNavigator counter{field.finder};
    Parade parade({}, 16, {15, 30}, &field);
    parade.navigator = counter;
    CHECK(parade.march_to({70, 30}) == State::blocked);
    CHECK(parade.troop.reach() == Reach::partial);
    CHECK(is_close(parade.troop.leader(), {39.65f, 30}, 0.01f));
    counter.searches = 0;
    parade.after_tick = [&] { parade.troop.move_to({.goal = {70, 30}}); };
    CHECK(parade.stays_still());
    CHECK(counter.searches == 0);

    field.build(gate(3));
    parade.troop.map_changed();
    CHECK(parade.finish() == State::arrived);
    CHECK(parade.troop.leader() == vec2(70, 30));
}

TEST_CASE("a unit on another island gives up, and the rest go on") {
    Field field(gate(0));
    Parade parade({.patience = 2}, 15, {15, 30}, &field);
    parade.enlist({60, 30});
    CHECK(parade.march_to({20, 50}) == State::blocked);
    CHECK(parade.count([](const Unit& unit) { return is_close(unit.position, {20, 50}, 4); }) == 15);
    CHECK(parade.stays_still());
}

TEST_CASE("with no ground at all it is blocked where it stands") {
    const tactica::navigation::Mesh nothing;
    tactica::navigation::Pathfinder finder(nothing);
    Parade parade({.patience = 1}, 8);
    parade.navigator = finder;
    CHECK(parade.march_to({20, 0}) == State::blocked);
    CHECK(parade.troop.reach() == Reach::absent);
    CHECK(parade.count([](const Unit& unit) { return is_close(unit.position, {0, 0}, 4); }) == 8);
}

TEST_CASE("told that the map changed, it finds a new way") {
    Field field(gate(8));
    Parade parade({}, 24, {15, 34}, &field);
    parade.troop.move_to({.goal = {70, 34}, .facing = {1, 0}});
    parade.run(5);
    field.build({{{40, 8}, {42, 60}}});
    parade.troop.map_changed();
    CHECK(parade.finish() == State::arrived);
    CHECK(parade.stands_in_layout({70, 34}, {1, 0}));
    CHECK(parade.ticks_off_mesh == 0);
}

TEST_CASE("a distant chase searches rarely") {
    Field field(gate(8));
    RoughNavigator counter{field.finder};
    Parade parade({}, 24, {10, 34}, &field);
    parade.navigator = counter;
    parade.after_tick = [&] { parade.troop.move_to({.goal = {90, 10 + parade.seconds}}); };
    parade.run(10);
    CHECK(counter.searches < 10);
    CHECK(parade.troop.leader().x > 30);
}

TEST_CASE("seeded fields of blocks are crossed, with an exact navigator and a rough one") {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        tactica::Random random(seed);
        std::vector<Rect> blocks = gate(1 + static_cast<int>(seed % 3));
        for (int i = 0; i < 40; ++i) {
            const int x = (i % 2 == 0 ? 20 : 44) + static_cast<int>(random.below(16));
            const glm::ivec2 low(x, random.below(56));
            blocks.push_back({low, low + 1 + i % 3});
        }
        Field field(blocks);
        RoughNavigator rough{field.finder, 0.05f};
        Parade parade({.split_size = seed % 4 == 3 ? 3.0f : 0}, 24, {12, random.uniform(8, 52)}, &field);
        if (seed % 2 == 0) parade.navigator = rough;
        CHECK(parade.march_to({70, 30}, {1, 0}) == State::arrived);
        CHECK(parade.stands_in_layout({70, 30}, {1, 0}));
        CHECK(parade.ticks_off_mesh == 0);
    }
}

TEST_CASE("at a few ticks a second, nobody is stranded against a wall") {
    std::vector<Rect> teeth{{{0, 6}, {100, 60}}};
    for (int x = 12; x < 88; x += 4) teeth.push_back({{x, x % 8 / 2}, {x + 1, x % 8 / 2 + 4}});
    Field field(teeth);
    for (const float dt : {0.14f, 0.2f, 0.3f, 0.5f}) {
        for (const bool avoids : {false, true}) {
            CAPTURE(dt);
            CAPTURE(avoids);
            Parade parade({.layout = {.units_per_line = 4}}, 8, {6, 3}, &field);
            parade.dt = dt;
            parade.avoids = avoids;
            parade.troop.move_to({.goal = {94, 3}});
            CHECK(parade.finish(300) == State::arrived);
        }
    }
}

TEST_CASE("two formations that meet head-on in a gate pass, and rest clear of each other and the walls") {
    for (const int width : {1, 2, 4}) {
        CAPTURE(width);
        Field field(gate(width));
        Parade parade({.layout = {.units_per_line = 4}}, 12, {32, 31}, &field);
        Formation other = must(Formation::create(parade.troop.settings()));
        for (std::uint64_t id = 0; id < 12; ++id) {
            parade.units.push_back({.id = 100 + id, .position = vec2(82, 62) - parade.units[id].position});
            other.add(100 + id);
        }
        parade.troop.move_to({.goal = {60, 31}});
        other.move_to({.goal = {22, 31}});
        parade.after_tick = [&] { other.step(views_of(parade.units), parade.dt, field.finder); };
        const auto rests = [](State state) { return state == State::arrived || state == State::blocked; };
        while (!(rests(parade.troop.state()) && rests(other.state())) && parade.seconds < 200) parade.tick();
        CHECK((parade.troop.state() == State::arrived && other.state() == State::arrived));
        CHECK(parade.closest > 0.75f); // They press on each other as they pass.
        parade.closest = 1e9f;
        CHECK(parade.stays_still());
        CHECK(parade.closest >= 1);
        CHECK(parade.ticks_off_mesh == 0);
    }
}

} // namespace
} // namespace parade
