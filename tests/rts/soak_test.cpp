#include "tests/rts/soak.hpp"
#include "tests/support/helpers.hpp"

#include <doctest/doctest.h>

namespace soak_test {
namespace {

using namespace playing;

TEST_CASE("minutes of random play keep units on the ground, end at rest, and leave a twin identical") {
    Soak soak(1, 120);
    // A copy takes as much room as the original holds.
    const auto room = [&] {
        return support::bytes_allocated_during(
            [&] { static_cast<void>(rts::World(soak.original.game.world)); });
    };
    soak.play_round(50);
    const std::size_t early = room();
    soak.play_round(50);
    for (const std::string& fault : soak.faults) FAIL_CHECK(fault);
    CHECK(room() < 2 * early);
    CHECK(soak.reloads > 10);
    CHECK(soak.shots > 500);
    CHECK(soak.events > 50);
}

TEST_CASE("a rider that touches a wall and faces it is never pushed further in") {
    Game game;
    const std::vector<std::uint8_t> areas(std::size_t{16} * 16, 1);
    game.map = sure(navigation::Map::create({16, 16, areas}));
    sure(game.map->add_kind({.radius = 0.35f}));
    sure(game.map->add_kind({.radius = 0.6f}));
    const rts::Kind rider = game.add_kind(
        {.radius = 0.6f, .acceleration = 6, .turn_rate = 1, .moves_along_facing = true, .map_kind = 1});
    const Ids ids{game.spawn({.kind = rider, .position = {15.5f, 8}})};
    sure(game.world.order(ids, rts::Move{{4, 8}}));
    float furthest = 0;
    for (int tick = 0; tick < 600; ++tick) {
        game.tick();
        furthest = std::max(furthest, game.units[0].position.x);
    }
    CHECK(furthest <= 15.5f);
    CHECK(game.units[0].position.x < 5);
}

TEST_CASE("groups that stop out of formation can be saved while they wait for the budget") {
    Game game({.updates_per_second = 60, .planning_budget = 1});
    const rts::Kind kind = game.add_kind({});
    Ids all;
    for (const float y : {0.0f, 20.0f, 40.0f}) {
        const Ids ids = game.spawn_block({.kind = kind, .position = {0, y}}, 3, 3);
        sure(game.world.group(ids));
        all.insert(all.end(), ids.begin(), ids.end());
    }
    for (const rts::Order& order : std::array<rts::Order, 3>{rts::Move{{60, 20}}, rts::Hold{}, rts::Stop{}}) {
        sure(game.world.order(all, order));
        for (int tick = 0; tick < 30; ++tick) {
            game.tick();
            support::require(rts::detail::validate(rts::detail::WorldAccess::state(game.world)));
        }
    }
}

} // namespace
} // namespace soak_test
