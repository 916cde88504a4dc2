#include "tests/rts/scene.hpp"

namespace {

using namespace playing;

TEST_CASE("a gate lets its own team through, and the others are blocked before it") {
    for (const Party party : parties) {
        CAPTURE(party);
        Scene scene;
        scene.lay_map(48, 32);
        scene.build(1, {24, 0, 1, 14});
        scene.build(2, {24, 14, 1, 4}, 1U << 1);
        scene.build(3, {24, 18, 1, 14});
        const Ids owners = scene.muster(party, {.kind = scene.dummy, .team = 1, .position = {14, 22}});
        const Ids others = scene.muster(party, {.kind = scene.dummy, .position = {6, 6}});
        scene.order(owners, rts::Move{{40, 22}});
        scene.order(others, rts::Move{{40, 6}});
        scene.run(20, [&] { CHECK(scene.off_ground() < 0.01f); });
        CHECK(scene.settles(20));
        CHECK(scene.each_had(owners, {Outcome::arrived}));
        CHECK(scene.each_had(others, {Outcome::blocked}));
        CHECK(scene.all_are(others, Activity::blocked));
        CHECK(scene.distance(others, {24, 6}) < 5);

        sure(scene.world.map_changed(sure(scene.map->set_open_to(2, 3))));
        scene.order(others, rts::Move{{40, 6}});
        CHECK(scene.settles(30));
        CHECK(scene.each_had(others, {Outcome::blocked, Outcome::arrived}));
    }
}

TEST_CASE("a wall that falls lets through those who were on their way, and followers who wait before it") {
    for (const Party party : parties) {
        for (const bool follows : {false, true}) {
            CAPTURE(party);
            CAPTURE(follows);
            Scene scene;
            scene.lay_map(48, 32);
            scene.build(1, {24, 0, 1, 26});
            scene.build(2, {24, 26, 1, 6});
            const Ids ids = scene.muster(party, {.kind = scene.sword, .position = {6, 6}});
            const std::uint64_t king = scene.spawn({.kind = scene.dummy, .position = {42, 6}});
            scene.order(ids, follows ? rts::Order(rts::Follow{king}) : rts::Order(rts::Move{{40, 6}}));
            scene.run(follows ? 15 : 3);
            CHECK(scene.all_are(ids, follows ? Activity::blocked : Activity::moving));
            scene.raze(2);
            CHECK(scene.settles(45));
            CHECK(scene.distance(ids, {41, 6}) < 7);
            CHECK(scene.each_had(ids, std::vector(follows ? 0U : 1U, Outcome::arrived)));
            CHECK(scene.all_are(ids, Activity::idle));
        }
    }
}

TEST_CASE("an edit turns those whose way it closes, and the others keep their very bits") {
    Scene scene;
    scene.lay_map(64, 96);
    Ids touched, others;
    for (const Party party : parties) {
        const float y = party == Party::group ? 10 : 20;
        for (const float shift : {0.0f, 60.0f}) {
            const Ids ids = scene.muster(party, {.kind = scene.sword, .position = {6, y + shift}});
            scene.order(ids, rts::Move{{56, y + shift}});
            (shift == 0 ? touched : others) = joined(shift == 0 ? touched : others, ids);
        }
    }
    scene.run(3);
    Scene unedited = scene;
    scene.build(1, {30, 0, 2, 26});
    scene.run(30, [&] {
        unedited.tick();
        CHECK(scene.off_ground() < 0.01f);
        CHECK(std::all_of(others.begin(), others.end(),
                          [&](std::uint64_t id) { return scene.at(id) == unedited.at(id); }));
    });
    CHECK(scene.each_had(joined(touched, others), {Outcome::arrived}));
}

TEST_CASE("units leave a building that is put on them, whatever their orders") {
    for (const Party party : parties) {
        for (const rts::Order& order :
             std::initializer_list<rts::Order>{rts::Stop{}, rts::Hold{}, rts::Move{{44, 16}}}) {
            CAPTURE(party);
            CAPTURE(order.index());
            Scene scene;
            scene.lay_map(48, 32);
            const Ids ids = scene.muster(party, {.kind = scene.sword, .position = {16, 16}});
            scene.order(ids, order);
            scene.run(0.5f);
            scene.build(1, {11, 11, 10, 10});
            CHECK(scene.off_ground() > 3);
            CHECK(scene.run_until(2, [&] { return scene.off_ground() < 0.01f; }));
            scene.run(5, [&] { CHECK(scene.off_ground() < 0.01f); });
            CHECK(scene.settles(30));
            CHECK(scene.each_had(
                ids, std::vector(std::holds_alternative<rts::Move>(order) ? 1U : 0U, Outcome::arrived)));
        }
    }
}

TEST_CASE("a unit that is added off the ground, or thrown off it, comes back") {
    Scene scene;
    scene.lay_map(32, 32);
    scene.build(1, {10, 10, 10, 10});
    scene.spawn({.kind = scene.sword, .position = {12, 15}});
    CHECK(scene.run_until(0.8f, [&] { return scene.off_ground() < 0.01f; }));
    scene.run(1);
    scene.units[0].position = {18, 15};
    CHECK(scene.run_until(3, [&] { return scene.off_ground() < 0.01f; }));
    CHECK(scene.units[0].position.x > 20);
}

/// A navigator of the game's own, which knows only the three calls that it must.
struct OwnNavigator {
    navigation::MapPathfinder finder;
    bool is_in_task = false;
    int calls_in_tasks = 0;
    int calls = 0;

    navigation::MapPathfinder& use() {
        ++(is_in_task ? calls_in_tasks : calls);
        return finder;
    }
    tactica::Reach find_path(glm::vec2 from, glm::vec2 to, tactica::Path& path) {
        return use().find_path(from, to, path);
    }
    std::optional<glm::vec2> nearest_point(glm::vec2 point) { return use().nearest_point(point); }
    tactica::Walk walk(glm::vec2 from, glm::vec2 to) { return use().walk(from, to); }
};

TEST_CASE("on a navigator with or without walls, a crowd squeezes through a gap and stays on the ground") {
    for (const bool has_walls : {false, true}) {
        CAPTURE(has_walls);
        Scene scene;
        scene.dt = 1.0f / 30;
        scene.lay_map(48, 32);
        scene.build(1, {24, 0, 1, 20});
        scene.build(2, {24, 23, 1, 9});
        OwnNavigator navigator{navigation::MapPathfinder(*scene.map)};
        tactica::avoidance::Walls walls;
        for (std::uint32_t tile = 0; tile < scene.map->tile_count(); ++tile)
            sure(walls.assign_tile(tile, navigator.finder.walls(tile)));
        const rts::Ground ground = has_walls ? rts::Ground(navigator, walls) : rts::Ground(navigator);
        const Ids group = scene.muster(Party::group, {.kind = scene.sword, .position = {16, 6}});
        const Ids loose = scene.spawn_block({.kind = scene.sword, .position = {16, 16}}, 5, 6);
        const Ids riders = scene.spawn_block(
            {.kind = scene.add_kind({.acceleration = 4, .turn_rate = 3, .moves_along_facing = true}),
             .position = {16, 26}},
            2, 2);
        const Ids stranded{scene.spawn({.kind = scene.sword, .position = {24.6f, 2}})};
        scene.order(group, rts::Move{{40, 6}});
        scene.order(joined(loose, riders), rts::Move{{40, 20}});
        float furthest_off = 0;
        for (int tick = 0; tick < 1500 && scene.events.size() + 1 < scene.units.size(); ++tick) {
            scene.step_on(ground);
            if (tick > 15) furthest_off = std::max(furthest_off, scene.off_ground());
        }
        CHECK(furthest_off < 0.01f);
        CHECK(scene.each_had(joined(joined(group, loose), riders), {Outcome::arrived}));
    }
}

TEST_CASE("the game's own navigator is never asked from within an executor's task") {
    Scene scene({.updates_per_second = 60, .tile_size = 8});
    scene.lay_map(64, 64);
    OwnNavigator navigator{navigation::MapPathfinder(*scene.map)};
    for (std::uint32_t i = 0; i < 12; ++i)
        scene.order(
            scene.muster(parties[i / 2 % 2],
                         {.kind = scene.bow, .team = i % 2, .position = {26 + 12 * (i % 2), 6 + 4 * i}}),
            rts::AttackMove{{32, 32}});
    int tasks = 0;
    auto executor = [&](std::size_t count, const tactica::Task& task) {
        navigator.is_in_task = true;
        for (std::size_t i = 0; i < count; ++i, ++tasks) task(i);
        navigator.is_in_task = false;
    };
    for (int tick = 0; tick < 60; ++tick) scene.tick_on(navigator, executor);
    CHECK(tasks > 0);
    CHECK(navigator.calls > 0);
    CHECK(navigator.calls_in_tasks == 0);
}

TEST_CASE("with a navigator for each kind, the large go round a gap that the small go through") {
    Scene scene;
    scene.lay_map(48, 32);
    const std::uint32_t wide = sure(scene.map->add_kind({.radius = 1.2f}));
    scene.build(1, {24, 0, 1, 5});
    scene.build(2, {24, 7, 1, 17});
    navigation::MapPathfinder for_small(*scene.map), for_large(*scene.map);
    sure(for_large.set_traveller({.kind = wide}));
    tactica::avoidance::Walls walls;
    for (std::uint32_t tile = 0; tile < scene.map->tile_count(); ++tile)
        sure(walls.assign_tile(tile, for_small.walls(tile)));
    const std::array<tactica::NavigatorRef, 2> navigators{for_small, for_large};
    const Ids ids{
        scene.spawn({.kind = scene.sword, .position = {16, 6}}),
        scene.spawn({.kind = scene.add_kind({.radius = 1.2f, .map_kind = 1}), .position = {12, 6}})};
    scene.order(ids, rts::Move{{36, 6}});
    glm::vec2 furthest(0);
    for (int tick = 0; tick < 1200; ++tick) {
        scene.step_on({navigators, walls});
        furthest = glm::max(furthest, glm::vec2(scene.at(ids[0]).y, scene.at(ids[1]).y));
    }
    CHECK(furthest[0] < 7);
    CHECK(furthest[1] > 25);
    CHECK(scene.each_had(ids, {Outcome::arrived}));
}

TEST_CASE("an order to everyone spends a bounded amount a step, and all set off at once and get a way") {
    constexpr std::uint32_t budget = 60;
    Scene scene({.planning_budget = budget});
    scene.lay_map(96, 192);
    scene.build(1, {48, 4, 1, 184});
    Ids all;
    for (int i = 0; i < 44; ++i) {
        const float y = 6 + 4.1f * static_cast<float>(i);
        const Ids ids = scene.muster(parties[static_cast<std::size_t>(i % 2)],
                                     {.kind = scene.sword, .position = {10 + 12 * (i % 3), y}});
        scene.order(ids, rts::Move{{80, y}});
        all = joined(all, ids);
    }
    std::size_t most = 0;
    for (int tick = 0; tick < 3; ++tick) most = std::max(most, scene.tick().planned);
    CHECK(scene.any_is(all, Activity::waiting_for_path));
    for (const Unit& unit : scene.units) CHECK(unit.velocity != glm::vec2(0));
    for (int tick = 0; tick < 120; ++tick) most = std::max(most, scene.tick().planned);
    CHECK(most >= budget);
    CHECK(most <= 3 * budget);
    CHECK(!scene.any_is(all, Activity::waiting_for_path));
}

TEST_CASE("nobody starves while others use up the budget in every step") {
    Scene scene({.updates_per_second = 60, .planning_budget = 1});
    scene.lay_map(64, 64);
    scene.build(1, {32, 4, 1, 56});
    std::array<Ids, 4> restless;
    for (std::size_t i = 0; i < restless.size(); ++i)
        restless[i] = scene.muster(parties[i % 2], {.kind = scene.sword, .position = {12, 12 + 8 * i}});
    const Ids patient = joined({scene.spawn({.kind = scene.sword, .position = {14, 12}})},
                               scene.muster(Party::group, {.kind = scene.sword, .position = {12, 50}}));
    scene.order({patient[0]}, rts::Move{{60, 60}});
    scene.order({patient.begin() + 1, patient.end()}, rts::Move{{50, 50}});
    float y = 10;
    CHECK(scene.run_until(2, [&] {
        y = y > 50 ? 10 : y + 7.3f;
        for (const Ids& ids : restless) scene.order(ids, rts::Move{{50, y}});
        return !scene.any_is(patient, Activity::waiting_for_path);
    }));
}

} // namespace
