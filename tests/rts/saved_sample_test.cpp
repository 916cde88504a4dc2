#include "tests/rts/game.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/samples.hpp"

#include <doctest/doctest.h>

namespace saved_sample_test {
namespace {

using namespace playing;
using support::must;

// It was saved a second after these orders. Units 1 to 6 are a group that is to move and then form a line, 7
// is to move and then follow 1, and 8 attacks 9 and has just fired. No release reads its working state.
rts::World load_sample() {
    return must(rts::World::load(support::sample_bytes("rts/samples/world_v1.bin")));
}

TEST_CASE("a world saved in version 1 has its settings, units, groups and orders") {
    rts::World world = load_sample();
    const rts::Settings& settings = world.settings();
    CHECK(std::tuple(settings.updates_per_second, settings.planning_budget, settings.tile_size) ==
          std::tuple(30.0f, 77U, 48.0f));
    CHECK(std::tuple(settings.combat.allies[2], settings.combat.search_work, settings.avoidance.sidestep) ==
          std::tuple(8U, 1234U, 0.25f));
    REQUIRE(world.size() == 9);

    const rts::UnitInfo member = must(world.inspect(3));
    REQUIRE(member.group == rts::Group{2});
    CHECK(world.members(rts::Group{2}).size() == 6);
    CHECK(std::get<rts::Move>(member.order).goal == glm::vec2(10, 0));
    CHECK(std::get<rts::Move>(member.order).facing == glm::vec2(0, 1));
    CHECK(member.queued == 1);
    const rts::GroupSettings group = must(world.group_settings(rts::Group{2}));
    CHECK(std::tuple(group.layout.units_per_line, group.layout.spacing, group.speed_share) ==
          std::tuple(3, 1.5f, 0.5f));
    CHECK(group.selection == tactica::combat::TargetSelection::focus);
    CHECK_FALSE(group.behaviour);

    CHECK(std::get<rts::Attack>(must(world.inspect(8)).order).target == 9);
    CHECK(must(world.inspect(8)).kind == rts::Kind{1});
    CHECK(must(world.inspect(9)).team == 5);
    CHECK(must(world.group(Ids{7})) == rts::Group{3});
    CHECK(must(world.add_kind({})) == rts::Kind{3});
}

TEST_CASE("a world saved in version 1 carries out its orders") {
    Game game;
    game.world = load_sample();
    for (std::uint64_t id = 1; id <= 6; ++id) game.units.push_back({.id = id, .position = {id % 2, id / 2}});
    game.units.push_back({.id = 7, .position = {3, 30}});
    game.units.push_back({.id = 8, .position = {0, -40}});
    game.units.push_back({.id = 9, .position = {4, -40}});
    game.dt = 0.1f;
    int first_shot = 0;
    for (int tick = 0; tick < 400; ++tick) {
        game.tick();
        if (first_shot == 0 && !game.world.shots().empty()) first_shot = tick;
    }
    CHECK(std::abs(first_shot - 90) <= 2); // Of a cooldown of 10 s.
    for (std::uint64_t id = 1; id <= 6; ++id) CHECK(std::abs(game.find(id)->position.x - 20) < 0.3f);
    CHECK(tactica::detail::distance(game.find(7)->position, game.find(1)->position) < 4);
}

} // namespace
} // namespace saved_sample_test
