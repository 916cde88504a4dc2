// Units that go after one that moves.

#include "tests/rts/scene.hpp"

namespace chasing_test {
namespace {

using namespace playing;

TEST_CASE("melee catches and strikes a slower unit that walks away") {
    const rts::KindSettings rider{.radius = 0.6f,
                                  .speed = 6,
                                  .acceleration = 6,
                                  .turn_rate = 4,
                                  .moves_along_facing = true,
                                  .range = 0.8f};
    for (const rts::KindSettings& chaser : {rts::KindSettings{}, rts::KindSettings{.range = 0.3f}, rider}) {
        for (const float speed : {0.5f, 2.0f}) {
            for (const Party party : parties) {
                CAPTURE(chaser.range);
                CAPTURE(speed);
                CAPTURE(party);
                Scene scene;
                const Ids ids{scene.spawn({.kind = scene.add_kind(chaser)})};
                if (party == Party::group) sure(scene.world.group(ids));
                const std::uint64_t target =
                    scene.spawn({.kind = scene.add_kind({.speed = speed}), .team = 1, .position = {6, 0}}, 8);
                scene.order({target}, rts::Move{{900, 0}});
                scene.order(ids, rts::Attack{target});
                CHECK(scene.run_until(30, [&] { return scene.find(target) == nullptr; }));
            }
        }
    }
}

TEST_CASE("a guard keeps near its charge and fights for it, and a follower only keeps near") {
    for (const Party party : parties) {
        for (const bool guards : {false, true}) {
            CAPTURE(party);
            CAPTURE(guards);
            Scene scene;
            const Ids ids = scene.muster(party, {.kind = scene.sword});
            const std::uint64_t king =
                scene.spawn({.kind = scene.add_kind({.speed = 2, .damage = 0}), .position = {10, 0}});
            scene.order(ids, guards ? rts::Order(rts::Guard{king}) : rts::Order(rts::Follow{king}));
            scene.order({king}, rts::Move{{40, 20}});
            scene.run(10);
            CHECK(scene.distance(ids, scene.at(king)) < 9);
            CHECK(scene.settles(20));
            CHECK(scene.distance(ids, {40, 20}) < 7);
            const std::uint64_t enemy =
                scene.spawn({.kind = scene.dummy, .team = 1, .position = {44, 24}}, 6);
            scene.run(8);
            CHECK(scene.settles(20));
            CHECK((scene.find(enemy) == nullptr) == guards);
            CHECK(scene.distance(ids, scene.at(king)) < 7);
            CHECK(scene.each_had(ids, {}));
            scene.find(king)->health = 0;
            scene.run(0.2f);
            CHECK(scene.each_had(ids, {Outcome::target_lost}));
        }
    }
}

TEST_CASE("a queued order starts once a follower has caught up") {
    for (const Party party : parties) {
        Scene scene;
        const Ids ids = scene.muster(party, {.kind = scene.sword});
        const std::uint64_t king = scene.spawn({.kind = scene.dummy, .position = {20, 0}});
        scene.order(ids, rts::Follow{king});
        scene.queue(ids, rts::Move{{20, 20}});
        CHECK(scene.run_until(15, [&] { return scene.all_have<rts::Move>(ids); }));
        CHECK(scene.distance(ids, {20, 0}) < 6);
        CHECK(scene.settles(15));
        CHECK(scene.each_had(ids, {Outcome::arrived}));
    }
}

TEST_CASE("units that follow each other, or one of their own group, come to rest") {
    Scene scene;
    const Ids first = scene.muster(Party::group, {.kind = scene.sword});
    const Ids second = scene.muster(Party::group, {.kind = scene.sword, .position = {30, 5}});
    scene.order(first, rts::Follow{second[0]});
    scene.order(second, rts::Follow{first[0]});
    CHECK(scene.settles(30));
    sure(scene.world.group(joined(first, second)));
    CHECK(scene.settles(20));
    CHECK(scene.each_had(joined(first, second), {Outcome::target_lost}));
}

TEST_CASE("small followers come to rest round a large unit, and leave it where it stopped") {
    for (const float radius : {0.1f, 0.2f, 0.35f}) {
        for (const int rows : {4, 10}) {
            CAPTURE(radius);
            CAPTURE(rows);
            Scene scene;
            scene.dt = 1.0f / 30;
            const Ids ids =
                scene.spawn_block({.kind = scene.add_kind({.radius = radius})}, 5, rows, 3 * radius);
            const std::uint64_t cart =
                scene.spawn({.kind = scene.add_kind({.radius = 1.2f, .speed = 1.5f}), .position = {15, 5}});
            scene.order({cart}, rts::Move{{30, 5}});
            scene.order(ids, rts::Follow{cart});
            CHECK(scene.settles(30));
            CHECK(scene.distance({cart}, {30, 5}) < 1.2f);
            CHECK(scene.distance(ids, scene.at(cart)) < 10);
        }
    }
}

TEST_CASE("a large guard stands near enough to notice who attacks its charge") {
    Scene scene;
    const Ids guard{scene.spawn({.kind = scene.add_kind({.radius = 3, .range = 5})})};
    const std::uint64_t charge = scene.spawn({.kind = scene.dummy, .position = {40, 0}}, 1e6f);
    scene.order(guard, rts::Guard{charge});
    CHECK(scene.settles(20));
    const std::uint64_t raider = scene.spawn({.kind = scene.sword, .team = 1, .position = {42, 0}}, 3);
    CHECK(scene.run_until(10, [&] { return scene.find(raider) == nullptr; }));
}

} // namespace
} // namespace chasing_test
