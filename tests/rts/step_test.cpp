#include "tests/rts/game.hpp"
#include "tests/support/helpers.hpp"

#include <doctest/doctest.h>

namespace {

using namespace playing;

TEST_CASE("a unit fires as often as its cooldown allows, however seldom it is updated") {
    for (const float cooldown : {0.02f, 0.11f, 1.0f}) {
        for (const float updates : {10.0f, 20.0f, 60.0f}) {
            Game game({.updates_per_second = updates});
            const rts::Kind gun = game.add_kind({.range = 5, .cooldown = cooldown});
            const rts::Kind dummy = game.add_kind({.damage = 0});
            game.spawn({.kind = gun});
            game.spawn({.kind = dummy, .team = 1, .position = {3, 0}}, 1e6f);
            std::size_t shots = 0;
            for (int step = 0; step < 600; ++step) {
                game.tick();
                shots += game.world.shots().size();
            }
            CHECK(std::abs(static_cast<float>(shots) - 10 / cooldown) <= 1 + 0.1f / cooldown);
        }
    }
}

} // namespace
