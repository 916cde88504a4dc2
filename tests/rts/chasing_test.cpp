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
