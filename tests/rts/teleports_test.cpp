// Units that the engine puts somewhere else, or brings back to life.

#include "tests/rts/scene.hpp"

namespace teleports_test {
namespace {

using namespace playing;

void teleport(Scene& scene, const Ids& ids, glm::vec2 offset) {
    for (const std::uint64_t id : ids) scene.find(id)->position += offset;
}

TEST_CASE("idle units stay where they are teleported to, also if they are stopped in that tick") {
    for (const Party party : parties) {
        for (const bool stops : {false, true}) {
            CAPTURE(party);
            CAPTURE(stops);
            Scene scene;
            const Ids ids = scene.muster(party, {.kind = scene.sword});
            CHECK(scene.settles(10));
            teleport(scene, ids, {100, 0});
            if (stops) scene.order(ids, rts::Stop{});
            CHECK(scene.settles(5));
            CHECK(scene.distance(ids, {100, 0}) < 4);
        }
    }
}

TEST_CASE("units that are teleported on the march go straight on from there") {
    for (const Party party : parties) {
        for (const float jump : {180.0f, -100.0f}) {
            CAPTURE(party);
            CAPTURE(jump);
            Scene scene;
            scene.dt = 0.05f;
            const Ids ids = scene.muster(party, {.kind = scene.sword});
            const glm::vec2 goal(jump > 0 ? 200 : 30, 0);
            scene.order(ids, rts::Move{goal});
            scene.run(2);
            teleport(scene, ids, {jump, 0});
            CHECK(scene.settles(glm::distance(scene.middle(ids), goal) / rts::KindSettings().speed + 8));
            CHECK(scene.each_had(ids, {Outcome::arrived}));
            CHECK(scene.distance(ids, goal) < 4);
        }
    }
}

TEST_CASE("units that have arrived and are teleported away obey the same order again") {
    for (const Party party : parties) {
        for (const float wait : {0.0f, 1.0f}) {
            CAPTURE(party);
            CAPTURE(wait);
            Scene scene;
            const Ids ids = scene.muster(party, {.kind = scene.sword});
            scene.order(ids, rts::AttackMove{{10, 0}});
            CHECK(scene.settles(15));
            teleport(scene, ids, {0, 30});
            scene.run(wait);
            scene.order(ids, rts::AttackMove{{10, 0}});
            scene.run(1);
            CHECK(scene.all_have<rts::AttackMove>(ids));
            CHECK(scene.settles(20));
            CHECK(scene.each_had(ids, {Outcome::arrived, Outcome::arrived}));
            CHECK(scene.distance(ids, {10, 0}) < 4);
        }
    }
}

TEST_CASE("units that are teleported out of a fight do not walk back to it") {
    for (const Party party : parties) {
        Scene scene;
        const Ids ids = scene.muster(party, {.kind = scene.sword});
        scene.spawn({.kind = scene.dummy, .team = 1, .position = {6, 0}}, 1e6f);
        scene.run(3);
        REQUIRE(scene.any_is(ids, Activity::fighting));
        teleport(scene, ids, {-100, 0});
        CHECK(scene.settles(10));
        CHECK(scene.distance(ids, {-95, 0}) < 6);
    }
}

TEST_CASE("a few members that are teleported run back to their group") {
    Scene scene;
    const Ids ids = scene.muster(Party::group, {.kind = scene.sword});
    CHECK(scene.settles(10));
    const glm::vec2 place = scene.middle(ids);
    teleport(scene, {ids[0], ids[1]}, {0, 20});
    CHECK(scene.settles(15));
    CHECK(glm::distance(scene.middle(ids), place) < 0.2f);
}

TEST_CASE("a unit that is removed and added as it is revived takes an order in the same tick") {
    Scene scene;
    scene.buries = false;
    const std::uint64_t id = scene.spawn({.kind = scene.sword}, 0);
    scene.run(0.1f);
    scene.find(id)->health = 10;
    sure(scene.world.remove(id));
    sure(scene.world.add(id, {.kind = scene.sword}));
    scene.order({id}, rts::Move{{10, 0}});
    CHECK(scene.settles(10));
    CHECK(scene.each_had({id}, {Outcome::arrived}));
}

} // namespace
} // namespace teleports_test
