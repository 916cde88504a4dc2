#include "tests/rts/scene.hpp"

#include <tactica/core/random.hpp>

namespace {

using namespace playing;

/// The most that any unit has asked of its limits in one step, as shares of them.
struct Strain {
    float acceleration = 0;
    float turn = 0;
    float speed = 0;
    /// In metres a second.
    float sideways = 0;

    void tick(Scene& scene) {
        const std::vector<Unit> before = scene.units;
        scene.step_on(scene.ground());
        for (std::size_t i = 0; i < before.size(); ++i) {
            const Unit& unit = scene.units[i];
            const rts::KindSettings& kind = scene.kinds[static_cast<std::size_t>(unit.kind)];
            const float angle = std::atan2(std::abs(tactica::detail::cross(before[i].facing, unit.facing)),
                                           glm::dot(before[i].facing, unit.facing));
            if (kind.acceleration > 0)
                acceleration = std::max(acceleration, glm::distance(unit.velocity, before[i].velocity) /
                                                          (kind.acceleration * scene.dt));
            if (kind.turn_rate > 0) turn = std::max(turn, angle / (kind.turn_rate * scene.dt));
            speed =
                std::max(speed, glm::length(unit.velocity) / (kind.speed * scene.world.settings().sprint));
            if (kind.moves_along_facing)
                sideways = std::max(sideways,
                                    glm::distance(unit.velocity, unit.facing * glm::length(unit.velocity)));
        }
    }
};

constexpr rts::KindSettings horse{.speed = 6, .acceleration = 4, .turn_rate = 2, .moves_along_facing = true};

TEST_CASE("limits are kept in every step at any rate, and units with limits stop at their goal") {
    const std::array<rts::KindSettings, 4> kinds{
        {horse, {.acceleration = 2}, {.turn_rate = 1}, {.turn_rate = 2, .moves_along_facing = true}}};
    for (const Party party : parties) {
        for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
            // With 0, each step has a rate of its own.
            for (const float rate : {60.0f, 30.0f, 20.0f, 0.0f}) {
                CAPTURE(party);
                CAPTURE(kind);
                CAPTURE(rate);
                Scene scene;
                tactica::Random random(7);
                const Ids ids =
                    scene.muster(party, {.kind = scene.add_kind(kinds[kind])},
                                 {.layout = {.units_per_line = 4, .spacing = 1.5f, .line_spacing = 1.5f}});
                Strain strain;
                const auto run = [&](float seconds) {
                    for (float time = 0; time < seconds; time += scene.dt) {
                        scene.dt = 1 / (rate > 0 ? rate : random.uniform(15, 140));
                        strain.tick(scene);
                    }
                };
                scene.order(ids, rts::Move{{40, 0}});
                run(3);
                scene.order(ids, rts::Move{.goal = {-5, 15}, .facing = {1, 0}});
                run(18);
                CHECK(strain.acceleration < 1.05f);
                CHECK(strain.turn < 1.01f);
                CHECK(strain.speed < 1.001f);
                CHECK(strain.sideways < 0.001f);
                CHECK(scene.settles(10));
                CHECK(scene.each_had(ids, {Outcome::arrived}));
                CHECK(scene.distance(ids, {-5, 15}) < 4.5f);
                for (const Unit& unit : scene.units) CHECK(unit.facing.x > 0.99f);
            }
        }
    }
}

TEST_CASE("a rider does not overshoot its goal, nor circle one that is beside it") {
    for (const glm::vec2 goal : {glm::vec2(40, 0), glm::vec2(0, 1.5f), glm::vec2(-1, 0)}) {
        Scene scene;
        const Ids ids{scene.spawn({.kind = scene.add_kind(horse)})};
        scene.order(ids, rts::Move{goal});
        float ridden = 0;
        scene.run(12, [&] { ridden += glm::length(scene.units[0].velocity) * scene.dt; });
        CHECK(scene.each_had(ids, {Outcome::arrived}));
        CHECK(scene.distance(ids, goal) < 0.4f);
        CHECK(ridden < glm::length(goal) + 1.5f);
    }
}

TEST_CASE("riders keep their limits in a fight, and win it") {
    for (const Party party : parties) {
        CAPTURE(party);
        Scene scene;
        scene.buries = false;
        const Ids ids = scene.muster(party, {.kind = scene.add_kind(horse)});
        const Ids enemies =
            scene.spawn_block({.kind = scene.dummy, .team = 1, .position = {25, 4}}, 1, 3, 2, 4);
        scene.order(ids, rts::AttackMove{{50, 0}});
        Strain strain;
        for (int tick = 0; tick < 1500; ++tick) strain.tick(scene);
        CHECK(scene.all_are(enemies, Activity::dead));
        CHECK(strain.acceleration < 1.05f);
        CHECK(strain.turn < 1.01f);
        CHECK(scene.settles(30));
        CHECK(scene.each_had(ids, {Outcome::arrived}));
    }
}

TEST_CASE("riders stay on the ground among walls, also when steps vary") {
    for (const Party party : parties) {
        for (const float acceleration : {0.0f, 2.0f, 4.0f, 9.0f}) {
            CAPTURE(party);
            CAPTURE(acceleration);
            Scene scene;
            scene.lay_map(48, 32);
            scene.build(1, {16, 0, 1, 24});
            scene.build(2, {24, 8, 1, 24});
            rts::KindSettings kind = horse;
            kind.acceleration = acceleration;
            const Ids ids = scene.muster(party, {.kind = scene.add_kind(kind), .position = {6, 6}});
            scene.order(ids, rts::Move{{40, 24}});
            tactica::Random random(3);
            float furthest_off = 0;
            for (int tick = 0; tick < 2500 && scene.events.size() < ids.size(); ++tick) {
                scene.dt = 1 / random.uniform(15, 90);
                scene.step_on(scene.ground());
                furthest_off = std::max(furthest_off, scene.off_ground());
            }
            CHECK(furthest_off < 0.01f);
            CHECK(scene.each_had(ids, {Outcome::arrived}));
        }
    }
}

TEST_CASE("a group of large and small keeps apart, at the speed of its slowest") {
    Scene scene;
    const Ids small = scene.spawn_block({.kind = scene.sword}, 2, 4);
    const Ids large = scene.spawn_block(
        {.kind = scene.add_kind({.radius = 1.2f, .speed = 1.5f}), .position = {-5, 0}}, 1, 2, 3);
    sure(scene.world.group(joined(small, large)));
    scene.order(joined(small, large), rts::Move{{40, 0}});
    float least_gap = 0;
    scene.run(15, [&] {
        for (const Unit& a : scene.units) {
            for (const Unit& b : scene.units) {
                if (a.id < b.id)
                    least_gap =
                        std::min(least_gap, glm::distance(a.position, b.position) - a.radius - b.radius);
            }
        }
    });
    CHECK(least_gap > -0.1f);
    for (const Unit& unit : scene.units) CHECK(std::abs(glm::length(unit.velocity) - 1.5f) < 0.1f);
}

TEST_CASE("a unit backs out of its least range before it fires") {
    Scene scene;
    const std::uint64_t mortar = scene.spawn({.kind = scene.add_kind({.range = 9, .least_range = 4})});
    const std::uint64_t enemy = scene.spawn({.kind = scene.dummy, .team = 1, .position = {2, 0}});
    CHECK(scene.run_until(3, [&] { return scene.shots[mortar] > 0; }));
    CHECK(glm::distance(scene.at(mortar), scene.at(enemy)) > 4.69f);
}

TEST_CASE("a wall stops arrows, but not a catapult or a tower") {
    Scene scene;
    scene.lay_map(32, 32);
    scene.build(1, {16, 0, 1, 32});
    const std::uint64_t archer = scene.spawn({.kind = scene.bow, .position = {13, 16}});
    const std::uint64_t catapult =
        scene.spawn({.kind = scene.add_kind({.range = 8, .fires_over_walls = true}), .position = {13, 18}});
    const std::uint64_t tower =
        scene.spawn({.kind = scene.add_kind({.speed = 0, .range = 8}), .position = {13, 14}});
    scene.spawn({.kind = scene.dummy, .team = 1, .position = {19, 16}});
    scene.run(2.5f);
    CHECK(scene.shots[archer] == 0);
    CHECK(scene.shots[catapult] == 3);
    CHECK(scene.shots[tower] == 3);
    scene.raze(1);
    scene.run(0.2f);
    CHECK(scene.shots[archer] == 1);
}

TEST_CASE("each kind takes the way that its terrain costs make cheapest") {
    for (const Party party : parties) {
        for (const bool minds_swamp : {false, true}) {
            CAPTURE(party);
            Scene scene;
            scene.lay_map(64, 32);
            const std::uint32_t wheeled = sure(scene.map->add_kind(
                {.radius = 0.35f, .costs = std::array{navigation::AreaCost{Scene::swamp, 8}}}));
            scene.paint({22, 0, 20, 20}, Scene::swamp);
            const Ids ids =
                scene.muster(party, {.kind = scene.add_kind({.map_kind = minds_swamp ? wheeled : 0}),
                                     .position = {8, 10}});
            scene.order(ids, rts::Move{{56, 10}});
            CHECK(scene.run_until(20, [&] { return scene.middle(ids).x > 32; }));
            CHECK((scene.middle(ids).y > 19.5f) == minds_swamp);
        }
    }
}

TEST_CASE("a tower is never moved, passes over orders to go, and fires at the target that it is given") {
    Scene scene;
    const Ids tower{scene.spawn({.kind = scene.add_kind({.radius = 1.5f, .speed = 0, .range = 10})})};
    const Ids crowd = scene.spawn_block({.kind = scene.dummy, .position = {-8, 0}}, 3, 3);
    scene.order(joined(tower, crowd), rts::Move{{8, 0}});
    CHECK(scene.all_have<rts::Stop>(tower));
    CHECK(scene.settles(20));
    CHECK(scene.distance(crowd, {8, 0}) < 3);
    const std::uint64_t nearer = scene.spawn({.kind = scene.dummy, .team = 1, .position = {0, 4}});
    const std::uint64_t further = scene.spawn({.kind = scene.dummy, .team = 1, .position = {0, -9}}, 3);
    scene.order(tower, rts::Attack{further});
    CHECK(scene.run_until(3, [&] { return scene.find(further) == nullptr; }));
    CHECK(scene.find(nearer)->health == 40);
    scene.run(2);
    CHECK(scene.find(nearer)->health < 40);
    CHECK(scene.each_had(tower, {Outcome::target_lost}));
    CHECK(scene.at(tower[0]) == glm::vec2(0));
}

TEST_CASE("an alliance ends a fight, and breaking it starts one") {
    Scene scene;
    const Ids first = scene.muster(Party::group, {.kind = scene.sword});
    const Ids second = scene.muster(Party::loose, {.kind = scene.bow, .team = 31, .position = {7, 0}});
    const Ids all = joined(first, second);
    for (Unit& unit : scene.units) unit.health = 1e6f;
    rts::Settings settings = scene.world.settings();
    for (const bool are_allied : {false, true, false}) {
        settings.combat.allies[0] = are_allied ? 1U << 31 : 0;
        settings.combat.allies[31] = are_allied ? 1U : 0;
        sure(scene.world.set_settings(settings));
        scene.run(0.1f);
        scene.shots.clear();
        scene.run(5);
        CHECK((scene.shots_of(first) == 0) == are_allied);
        CHECK((scene.shots_of(second) == 0) == are_allied);
        if (are_allied) CHECK(scene.settles(15));
    }
}

TEST_CASE("a unit in fog is not fought, and is lost as a target") {
    for (const Party party : parties) {
        Scene scene;
        const Ids ids = scene.muster(party, {.kind = scene.bow});
        const std::uint64_t enemy = scene.spawn({.kind = scene.bow, .team = 1, .position = {6, 0}}, 1e6f);
        scene.find(enemy)->seen_by = 2;
        scene.run(2);
        CHECK(scene.shots_of(ids) == 0);
        CHECK(scene.shots[enemy] > 0);
        scene.find(enemy)->seen_by = 3;
        scene.order(ids, rts::Attack{enemy});
        scene.run(2);
        CHECK(scene.shots_of(ids) > 0);
        scene.find(enemy)->seen_by = 2;
        scene.shots.clear();
        scene.run(2);
        CHECK(scene.shots_of(ids) == 0);
        CHECK(scene.each_had(ids, {Outcome::target_lost}));
        CHECK(!scene.info(ids[0]).target);
    }
}

} // namespace
