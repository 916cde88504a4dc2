#include "tests/rts/random_game.hpp"
#include "tests/support/helpers.hpp"

#include <doctest/doctest.h>

namespace rollback_test {
namespace {

using namespace playing;
using support::allocations_during;

/// Runs the tasks from the last to the first in one call, and the other way in the next.
struct TurningExecutor {
    bool is_reversed = false;

    void operator()(std::size_t count, const tactica::Task& task) {
        is_reversed = !is_reversed;
        for (std::size_t i = 0; i < count; ++i) task(is_reversed ? count - 1 - i : i);
    }
};

struct Replay {
    std::vector<std::uint64_t> hashes;
    std::size_t allocations_in_steps = 0;
};

Replay play(RandomGame& random, int ticks) {
    Replay replay;
    for (int tick = 0; tick < ticks; ++tick) {
        for (int call = 0; call < 3; ++call) random.act();
        random.prepare();
        replay.allocations_in_steps += allocations_during([&] { random.game.tick(); });
        replay.hashes.push_back(random.game.world.hash());
    }
    return replay;
}

TEST_CASE("a rollback of the world and its map allocates nothing, and the game then repeats") {
    RandomGame random(5, 80);
    play(random, 20);
    for (int round = 0; round < 4; ++round) {
        INFO("round ", round);
        const RandomGame start = random;
        const Replay first = play(random, 60);
        rts::World snapshot = random.game.world;

        CHECK(allocations_during([&] { random.game.world = start.game.world; }) == 0);
        CHECK(allocations_during([&] { snapshot = random.game.world; }) == 0);
        CHECK(snapshot.hash() == start.game.world.hash());
        random = start;
        const Replay second = play(random, 60);
        CHECK(second.hashes == first.hashes);
        CHECK(second.allocations_in_steps == 0);
        CHECK(allocations_during([&] { snapshot = random.game.world; }) == 0);
        CHECK(snapshot.hash() == first.hashes.back());
    }
}

TEST_CASE("a snapshot needs no more room for groups that are made, ended and marched") {
    Game game;
    const Ids ids = game.spawn_block({.kind = game.add_kind({})}, 10, 12);
    const auto part = [&](std::size_t first, std::size_t count) {
        return std::span(ids).subspan(first, count);
    };
    sure(game.world.group(part(0, 20)));
    sure(game.world.group(part(20, 60)));
    sure(game.world.group(part(80, 40)));
    for (int tick = 0; tick < 6; ++tick) game.tick();
    rts::World snapshot = game.world;
    const auto march = [&](glm::vec2 goal) {
        sure(game.world.order(ids, rts::Move{goal}));
        for (int tick = 0; tick < 90; ++tick) {
            game.tick();
            REQUIRE(allocations_during([&] { snapshot = game.world; }) == 0);
            REQUIRE(allocations_during([&] { game.world = snapshot; }) == 0);
        }
    };
    march({40, 0});
    sure(game.world.ungroup(ids));
    march({-40, 10});
    sure(game.world.group(part(0, 15)));
    sure(game.world.group(part(60, 50)));
    march({0, 50});
}

/// Two armies of groups and loose units, on their way to meet.
Game clash(bool has_map) {
    Game game;
    const std::array kinds{game.add_kind({.damage = 10}), game.add_kind({.range = 6, .damage = 10}),
                           game.add_kind({.acceleration = 6, .moves_along_facing = true, .damage = 10})};
    if (has_map) {
        const std::vector<std::uint8_t> areas(std::size_t{64} * 64, 1);
        game.map = sure(navigation::Map::create({64, 64, areas}));
        sure(game.map->place(1, navigation::Cells{30, 12, 3, 14}));
        sure(game.map->place(2, navigation::Cells{30, 30, 3, 20}));
        sure(game.map->add_kind({.radius = 0.35f}));
    }
    for (const std::uint32_t team : {0U, 1U}) {
        for (std::size_t i = 0; i < 4; ++i) {
            const glm::vec2 place(team == 0 ? 14 : 50, 16 + 9 * i);
            const Ids ids = game.spawn_block({kinds[i % 3], team, place}, 3, team == 0 ? 6 : 3);
            if (i < 3) sure(game.world.group(ids));
            sure(game.world.order(ids, rts::AttackMove{{64 - place.x, place.y}}));
            const std::array stroke{glm::vec2(44, place.y - 3), glm::vec2(44, place.y + 3)};
            sure(game.world.queue(ids, rts::FormLine{stroke}));
        }
    }
    game.dt = 0.05f;
    return game;
}

TEST_CASE("warm steps allocate nothing, through fights, deaths and arrivals") {
    for (const int variant : {0, 1, 2}) {
        INFO("variant ", variant);
        Game game = clash(variant > 0);
        TurningExecutor turning;
        const tactica::ExecutorRef executor =
            variant == 2 ? tactica::ExecutorRef(turning) : tactica::ExecutorRef();
        for (int tick = 0; tick < 10; ++tick) game.tick(executor);
        std::size_t arrivals = 0;
        const std::size_t before = game.units.size();
        CHECK(support::runs_cleanly([&] {
            for (int tick = 0; tick < 800; ++tick) {
                game.tick(executor);
                arrivals += game.world.events().size();
            }
        }));
        CHECK(arrivals > 30);
        CHECK(game.units.size() + 30 < before);
    }
}

TEST_CASE("a world that was moved from is empty, and can be used again") {
    RandomGame random(6, 30);
    rts::World moved = std::move(random.game.world);
    CHECK(random.game.world.hash() == sure(rts::World::create()).hash());
    random.game.world = moved;
    CHECK(random.game.world.hash() == moved.hash());
    CHECK(random.game.tick().removed == 0);
}

} // namespace
} // namespace rollback_test
