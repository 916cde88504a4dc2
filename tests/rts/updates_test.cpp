// Tiles, packs and batches divide the work. None of them may show in what the units do.

#include "tests/rts/scene.hpp"

#include <tactica/core/random.hpp>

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

/// The least distance between two units, over their summed radii.
float tightest_pair(const Game& game) {
    float least = 1e9f;
    for (const Unit& a : game.units) {
        for (const Unit* b = game.units.data(); b != &a; ++b)
            least = std::min(least, glm::distance(a.position, b->position) / (a.radius + b->radius));
    }
    return least;
}

TEST_CASE("each unit is updated as often as the settings say, and each step updates as many") {
    for (const auto& [rate, steps] :
         {std::pair(15.0f, 4), std::pair(20.0f, 3), std::pair(60.0f, 1), std::pair(200.0f, 1)}) {
        Scene scene({.updates_per_second = rate, .tile_size = 10});
        scene.spawn_block({.kind = scene.dummy, .position = {0, 0}}, 24, 24, 5); // On 12 by 12 tiles.
        for (int step = 0; step < 2 * steps; ++step) scene.tick();
        for (int step = 0; step < 2 * steps; ++step)
            CHECK(scene.tick().work[static_cast<std::size_t>(rts::Phase::avoidance)] ==
                  24 * 24 / static_cast<std::size_t>(steps));
    }
}

TEST_CASE("units that meet across the corner of four tiles pass without running into each other") {
    for (const Party party : parties) {
        Scene scene;
        const Ids east = scene.muster(party, {.kind = scene.dummy, .position = {-10, 0}});
        const Ids west = scene.muster(party, {.kind = scene.dummy, .position = {10, 0.2f}});
        scene.order(east, rts::Move{{14, 0}});
        scene.order(west, rts::Move{{-14, 0}});
        float tightest = 1;
        scene.run(25, [&] { tightest = std::min(tightest, tightest_pair(scene)); });
        CHECK(tightest > 0.85f);
        CHECK(scene.each_had(joined(east, west), {Outcome::arrived}));
    }
}

TEST_CASE("each unit targets its nearest enemy, wherever tiles and batches end") {
    // The second is more than one batch can hold, all on one tile.
    for (const auto& [count, tile_size] : {std::pair(600, 7.0f), std::pair(5000, 120.0f)}) {
        Scene scene({.combat = {.engage_distance = 3}, .tile_size = tile_size});
        const rts::Kind tower = scene.add_kind({.radius = 0.1f, .speed = 0, .range = 3});
        tactica::Random random(5);
        const float side = 1.5f * std::sqrt(static_cast<float>(count));
        for (int i = 0; i < count; ++i) {
            const float x = random.uniform(0, side);
            scene.spawn({.kind = tower,
                         .team = static_cast<std::uint32_t>(i % 3),
                         .position = {x, random.uniform(0, side)}},
                        1e6f);
        }
        scene.tick();
        int wrong = 0;
        for (const Unit& unit : scene.units) {
            std::pair<float, std::uint64_t> nearest(1e9f, 0);
            for (const Unit& other : scene.units) {
                const glm::vec2 way = other.position - unit.position;
                if (other.team != unit.team)
                    nearest = std::min(nearest, {way.x * way.x + way.y * way.y, other.id});
            }
            if (nearest.first < 3 * 3 && scene.info(unit.id).target != nearest.second) ++wrong;
        }
        CHECK(wrong == 0);
    }
}

TEST_CASE("a group that is larger than a pack, and one that is scattered over many tiles, arrive in ranks") {
    for (const auto& [side, spacing] : {std::pair(18, 1.0f), std::pair(4, 30.0f)}) {
        Scene scene;
        scene.dt = 1.0f / 30;
        const Ids ids = scene.spawn_block({.kind = scene.dummy}, side, side, spacing);
        sure(scene.world.group(ids, {.layout = {.units_per_line = side}}));
        scene.order(ids, rts::Move{.goal = {30, 0}, .facing = {1, 0}});
        REQUIRE(scene.settles(90));
        CHECK(scene.each_had(ids, {Outcome::arrived}));
        CHECK(glm::distance(scene.extent(ids), glm::vec2(static_cast<float>(side - 1))) < 0.5f);
        CHECK(tightest_pair(scene) > 1);
    }
}

TEST_CASE("a group whose goal is dragged in every step marches at its own speed") {
    Scene scene;
    const Ids ids = scene.muster(Party::group, {.kind = scene.dummy});
    glm::vec2 goal(100, 0);
    const auto drag = [&] { scene.order(ids, rts::Move{goal += glm::vec2(0.01f, 0)}); };
    scene.run(2, drag);
    const glm::vec2 before = scene.middle(ids);
    scene.run(4, drag);
    CHECK(glm::distance(before, scene.middle(ids)) / 4 ==
          doctest::Approx(rts::KindSettings().speed).epsilon(0.03));
}

TEST_CASE("the members of each group come to lie together in memory, and no unit is mistaken for another") {
    Scene scene;
    std::array<Ids, 5> members;
    for (std::size_t i = 0; i < 60; ++i) {
        const std::size_t rank = i / 6;
        const std::uint64_t id = scene.spawn({.kind = scene.dummy, .position = {30 * (i % 6), rank}});
        if (i % 6 < members.size()) members[i % 6].push_back(id);
    }
    for (const Ids& ids : members) sure(scene.world.group(ids));
    scene.run(3);
    const rts::detail::State& state = rts::detail::WorldAccess::state(scene.world);
    CHECK(std::is_sorted(state.group_of.begin(), state.group_of.end()));
    scene.dt = 0;
    scene.tick();
    for (const Unit& unit : scene.units) CHECK(state.bodies[state.find(unit.id)].position == unit.position);
}

} // namespace
