#include "tests/rts/scene.hpp"

namespace {

using namespace playing;

TEST_CASE("a move ends at its goal, facing as ordered, with one event") {
    for (const Party party : parties) {
        CAPTURE(party);
        Scene scene;
        const Ids ids = scene.muster(party, {.kind = scene.sword});
        scene.order(ids, rts::Move{.goal = {30, 10}, .facing = {0, -5}});
        scene.run(2);
        CHECK(scene.all_have<rts::Move>(ids));
        CHECK(scene.all_are(ids, Activity::moving));
        CHECK(scene.settles(20));
        CHECK(scene.distance(ids, {30, 10}) < 3);
        CHECK(scene.each_had(ids, {Outcome::arrived}));
        CHECK(scene.all_have<rts::Stop>(ids));
        CHECK(scene.all_are(ids, Activity::idle));
        for (const Unit& unit : scene.units) CHECK(unit.facing.y < -0.99f);
    }
}

TEST_CASE("a move passes an enemy by, and an attack-move kills it and goes on") {
    for (const Party party : parties) {
        for (const bool attacks : {false, true}) {
            CAPTURE(party);
            Scene scene;
            const Ids ids = scene.muster(party, {.kind = scene.sword});
            const std::uint64_t enemy =
                scene.spawn({.kind = scene.dummy, .team = 1, .position = {20, 6}}, 10);
            scene.order(ids, attacks ? rts::Order(rts::AttackMove{{50, 0}}) : rts::Order(rts::Move{{50, 0}}));
            CHECK(scene.settles(45));
            CHECK((scene.find(enemy) == nullptr) == attacks);
            CHECK((scene.shots_of(ids) > 0) == attacks);
            CHECK(scene.distance(ids, {50, 0}) < 3);
            CHECK(scene.each_had(ids, {Outcome::arrived}));
        }
    }
}

TEST_CASE("queued goals are visited in turn, however near they are") {
    for (const Party party : parties) {
        CAPTURE(party);
        Scene scene;
        const Ids ids = scene.muster(party, {.kind = scene.sword});
        const std::array<glm::vec2, 4> goals{{{20, 0}, {20, 20}, {20, 23}, {0, 23}}};
        for (const glm::vec2 goal : goals) scene.queue(ids, rts::Move{goal});
        CHECK(scene.info(ids[0]).queued == 3);
        for (std::size_t leg = 0; leg < goals.size(); ++leg) {
            CHECK(scene.run_until(15, [&] { return scene.events.size() >= (leg + 1) * ids.size(); }));
            CHECK(glm::distance(scene.middle(ids), goals[leg]) < 3);
        }
        CHECK(scene.settles(10));
        CHECK(scene.each_had(ids, std::vector(4, Outcome::arrived)));
    }
}

TEST_CASE("an order drops those that wait, and a stop ends a march, with no event") {
    for (const Party party : parties) {
        CAPTURE(party);
        Scene scene;
        const Ids ids = scene.muster(party, {.kind = scene.sword});
        scene.order(ids, rts::Move{{50, 0}});
        scene.queue(ids, rts::Move{{50, 50}});
        scene.run(4);
        const glm::vec2 there = scene.middle(ids);
        scene.order(ids, rts::Stop{});
        CHECK(scene.info(ids[0]).queued == 0);
        CHECK(scene.settles(6));
        CHECK(glm::distance(scene.middle(ids), there) < 1.5f);
        CHECK(scene.events.empty());
    }
}

TEST_CASE("an attack goes past other enemies to its target, and a queued one follows") {
    for (const Party party : parties) {
        CAPTURE(party);
        Scene scene;
        const Ids ids = scene.muster(party, {.kind = scene.sword});
        const std::uint64_t bystander = scene.spawn({.kind = scene.dummy, .team = 1, .position = {15, 6}});
        const std::uint64_t enemy = scene.spawn({.kind = scene.dummy, .team = 1, .position = {40, 0}}, 6);
        const std::uint64_t traitor = scene.spawn({.kind = scene.dummy, .position = {60, 20}}, 6);
        scene.order(ids, rts::Attack{enemy});
        scene.queue(ids, rts::Attack{traitor});
        CHECK(scene.run_until(25, [&] { return scene.find(enemy) == nullptr; }));
        CHECK(scene.settles(30));
        CHECK(scene.find(traitor) == nullptr);
        CHECK(scene.find(bystander)->health == 40);
        CHECK(scene.each_had(ids, {Outcome::target_lost, Outcome::target_lost}));
        CHECK(scene.distance(ids, {60, 20}) < 8);
    }
}

TEST_CASE("an attack is carried through with no engage distance") {
    for (const Party party : parties) {
        Scene scene({.combat = {.engage_distance = 0}});
        const Ids ids = scene.muster(party, {.kind = scene.sword});
        const std::uint64_t enemy = scene.spawn({.kind = scene.dummy, .team = 1, .position = {20, 0}}, 6);
        scene.order(ids, rts::Attack{enemy});
        scene.run(5);
        scene.find(enemy)->position.x += 1.3f;
        CHECK(scene.settles(20));
        CHECK(scene.each_had(ids, {Outcome::target_lost}));
    }
}

TEST_CASE("a unit that takes over an id does not inherit those who were after it") {
    Scene scene;
    const Ids ids = scene.muster(Party::loose, {.kind = scene.sword});
    const std::uint64_t enemy = scene.spawn({.kind = scene.dummy, .team = 1, .position = {40, 0}});
    scene.order(ids, rts::Attack{enemy});
    scene.run(1);
    sure(scene.world.remove(enemy));
    sure(scene.world.add(enemy, {.kind = scene.dummy, .position = {40, 0}}));
    CHECK(scene.settles(4));
    CHECK(scene.each_had(ids, {Outcome::target_lost}));
}

TEST_CASE("units on hold stand, make way for nobody, and fire only at what is in range") {
    for (const Party party : parties) {
        CAPTURE(party);
        Scene scene;
        const Ids ids = scene.muster(party, {.kind = scene.bow});
        scene.order(ids, rts::Hold{});
        const std::vector<Unit> before = scene.units;
        const std::uint64_t enemy =
            scene.spawn({.kind = scene.dummy, .team = 1, .position = {10.5f, 0}}, 1e6f);
        const Ids friends = scene.spawn_block({.kind = scene.dummy, .position = {-10, 0}}, 2, 2);
        scene.order(friends, rts::Move{{6, 0}});
        scene.run(12);
        CHECK(scene.shots_of(ids) == 0);
        CHECK(scene.all_are(ids, Activity::holding));
        CHECK(scene.each_had(friends, {Outcome::arrived}));
        scene.find(enemy)->position.x = 5;
        scene.run(2.5f);
        CHECK(scene.shots_of(ids) == 3 * static_cast<int>(ids.size()));
        for (const Unit& unit : before) CHECK(scene.at(unit.id) == unit.position);
        scene.queue(ids, rts::Move{{-30, 0}});
        CHECK(scene.settles(20));
        CHECK(scene.each_had(ids, {Outcome::arrived}));
    }
}

TEST_CASE("a group forms up before a queued hold") {
    Scene scene;
    const Ids ids = scene.muster(Party::group, {.kind = scene.sword});
    scene.order(ids, rts::Move{.goal = {20, 0}, .facing = {0, 1}});
    scene.queue(ids, rts::Hold{});
    CHECK(scene.settles(20));
    CHECK(scene.all_are(ids, Activity::holding));
    CHECK(glm::distance(scene.extent(ids), glm::vec2(3, 2)) < 0.4f);
}

TEST_CASE("a patrol goes round its points in the order given, fights, and has no events") {
    for (const Party party : parties) {
        CAPTURE(party);
        Scene scene;
        const Ids ids = scene.muster(party, {.kind = scene.sword});
        const std::uint64_t enemy = scene.spawn({.kind = scene.dummy, .team = 1, .position = {20, 10}}, 4);
        scene.order(ids, rts::Patrol{{15, 0}});
        scene.queue(ids, rts::Patrol{{15, 15}});
        const std::array<glm::vec2, 3> points{{{15, 0}, {15, 15}, {0, 0}}};
        for (std::size_t leg = 0; leg < 6; ++leg) {
            const glm::vec2 goal = points[leg % 3];
            const auto heads_there = [&] {
                return glm::distance(std::get<rts::Patrol>(scene.info(ids[0]).order).goal, goal) < 2;
            };
            CHECK(heads_there());
            CHECK(scene.run_until(25, [&] { return !heads_there(); }));
            CHECK(glm::distance(scene.at(ids[0]), goal) < 5);
        }
        CHECK(scene.find(enemy) == nullptr);
        CHECK(scene.events.empty());
        scene.queue(ids, rts::Move{{-20, 0}});
        CHECK(scene.settles(45));
        CHECK(scene.each_had(ids, {Outcome::arrived}));
        CHECK(scene.distance(ids, {-20, 0}) < 3);
    }
}

TEST_CASE("a patrol to the point of an earlier round that a unit is heading for starts a new round") {
    for (const Party party : parties) {
        Scene scene;
        const Ids ids = scene.muster(party, {.kind = scene.sword});
        scene.order(ids, rts::Patrol{{20, 0}});
        scene.queue(ids, rts::Patrol{{20, 20}});
        scene.run(10);
        REQUIRE(std::get<rts::Patrol>(scene.info(ids[0]).order).goal == glm::vec2(20, 20));
        scene.order(ids, rts::Patrol{{20, 20}});
        scene.run(20);
        CHECK(scene.all_have<rts::Patrol>(ids));
    }
}

TEST_CASE("a queue holds 64 orders, also as a patrol goes round") {
    Scene scene;
    const Ids full{scene.spawn({.kind = scene.sword})};
    const Ids other{scene.spawn({.kind = scene.sword, .position = {0, 30}})};
    scene.order(full, rts::Move{{1, 0}});
    for (int i = 0; i < 64; ++i) scene.queue(full, rts::Patrol{{i % 2, 0}});
    scene.run(30, [&] {
        CHECK(scene.info(full[0]).queued == 64);
        CHECK(!scene.world.queue(joined(other, full), rts::Patrol{{5, 5}}));
    });
    CHECK(support::refused_with(scene.world.queue(full, rts::Hold{}), "unit 1 already has 64 queued orders"));
    CHECK(scene.all_have<rts::Stop>(other));
}

} // namespace
