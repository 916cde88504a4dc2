// Living in an engine: stepping many, and bad input.

#include "parade.hpp"

#include <tactica/formation/detail/engine_views.hpp>
#include <tactica/formation/detail/step.hpp>

#include <string>

namespace parade {
namespace {

TEST_CASE(
    "for formations that never meet, a Stepper equals stepping each, however the engine orders its units") {
    Host together(3);
    Host apart(3);
    tactica::Random random(8);
    for (int tick = 0; tick < 100; ++tick) {
        if (tick % 10 == 0) {
            together.units.pop_back();
            std::erase_if(apart.units, [&](const Unit& unit) { return unit.id == together.units.size(); });
            random.shuffle(apart.units);
        }
        CHECK(must(together.stepper.step(together.formations, views_of(together.units), 0.05f)).lost ==
              (tick % 10 == 0 ? 1 : 0));
        for (Formation& each : apart.formations) each.step(views_of(apart.units), 0.05f);
        together.move();
        apart.move();
    }
    for (const Unit& unit : apart.units) CHECK(unit.position == together.units[unit.id].position);
}

TEST_CASE("a fresh Stepper keeps the members of formations of rising size") {
    Host host(3);
    host.formations[0].remove(0);
    host.formations[0].remove(3);
    host.formations[1].remove(1);
    CHECK(must(host.stepper.step(host.formations, views_of(host.units), 0.05f)).lost == 0);
}

TEST_CASE("stepping many formations reads each unit once") {
    Host host(30);
    std::size_t reads = 0;
    Units units = views_of(host.units);
    units.ids = tactica::view(host.units.size(), [&](std::size_t i) {
        ++reads;
        return host.units[i].id;
    });
    REQUIRE(host.stepper.step(host.formations, units, 0.05f));
    CHECK(reads == host.units.size());
}

TEST_CASE("a unit with a NaN is left as it is, and harms no other") {
    Parade parade({}, 16);
    parade.avoids = false;
    parade.units[3].position.x = support::nan;
    parade.units[4].speed = support::infinity;
    parade.units[3].wanted = {0, 7};
    parade.troop.move_to({.goal = {20, 0}});
    CHECK(must(parade.troop.step(views_of(parade.units), 0.05f)).skipped == 2);
    CHECK(parade.finish() == State::arrived);
    CHECK(parade.units[3].wanted == vec2(0, 7));
    parade.units[3].position = {0, 0};
    parade.units[4].speed = 3;
    CHECK(parade.finish() == State::arrived);
    CHECK(parade.stands_in_layout({20, 0}, parade.troop.facing()));
}

TEST_CASE("a radius or a speed below 0 counts as 0, and a member beyond the world is skipped") {
    Parade below({}, 6);
    below.avoids = false;
    below.troop.move_to({.goal = {20, 0}});
    below.units[5].position.y = 2e9f;
    Parade zero = below;
    below.units[1].radius = below.units[2].speed = -3;
    zero.units[1].radius = zero.units[2].speed = 0;
    CHECK(must(Formation(below.troop).step(views_of(below.units), 0)).skipped == 1);
    below.run(3);
    zero.run(3);
    CHECK(below.units[1].position.x > 1);
    CHECK(below.count([&](const Unit& unit) { return unit.position == zero.unit(unit.id).position; }) == 6);
}

TEST_CASE("two units with one id are refused by name, whether or not they are members") {
    Host host(1);
    Formation& troop = host.formations[0];
    troop.remove(4);
    std::vector<std::byte> before;
    std::vector<std::byte> after;
    troop.save(before);
    for (const std::uint64_t id : {3U, 4U}) {
        host.units.push_back({.id = id});
        const std::string cause = "units " + std::to_string(id) + " and 20 both have " + std::to_string(id);
        CHECK(refused_with(troop.step(views_of(host.units), 0.05f), cause));
        CHECK(refused_with(host.stepper.step(host.formations, views_of(host.units), 0.05f), cause));
        host.units.pop_back();
    }
    troop.save(after);
    CHECK(before == after);
    CHECK(host.units[0].facing == vec2(0));
    CHECK(must(troop.step(views_of(host.units), 0.05f)).lost == 0);
}

TEST_CASE("columns that are kept between ticks step as the engine's views do") {
    namespace inner = tactica::formation::detail;
    Host viewed(2);
    std::vector<Formation> formations = viewed.formations;
    inner::Workspace kept;
    REQUIRE(inner::read_units(views_of(viewed.units), 0, kept));
    for (Formation& each : formations)
        kept.add_entry(inner::FormationAccess::data(each), inner::FormationAccess::demand(each), {});
    for (int tick = 0; tick < 60; ++tick) {
        REQUIRE(viewed.stepper.step(viewed.formations, views_of(viewed.units), 0.05f));
        viewed.move();
        kept.outputs.is_untouched.assign(kept.units.size(), 1);
        inner::Batch batch{kept, 0.05f};
        inner::step_formations(batch);
        for (std::size_t row = 0; row < kept.units.size(); ++row) {
            kept.units.positions.set(row, kept.units.positions.at(row) +
                                              kept.units.wanted_velocities.at(row) * 0.05f);
        }
    }
    CHECK(viewed.units[0].position.x > 12);
    for (const Unit& unit : viewed.units) CHECK(kept.units.positions.at(unit.id) == unit.position);
}

TEST_CASE("bad settings, orders and views are refused by name and change nothing") {
    Parade parade({}, 4);
    Formation& troop = parade.troop;
    std::vector<std::byte> before;
    troop.save(before);
    CHECK(refused_with(Formation::create({.leader = static_cast<Leader>(4)}), "leader"));
    CHECK(refused_with(troop.set_settings({.speed_share = 0}), "speed_share"));
    CHECK(refused_with(troop.set_settings({.catch_up = 0.9f}), "catch_up"));
    CHECK(refused_with(troop.set_settings({.split_size = -1}), "split_size"));
    CHECK(refused_with(troop.set_settings({.patience = support::nan}), "patience"));
    CHECK(refused_with(troop.set_layout({.line_spacing = -1}), "line_spacing"));
    CHECK(refused_with(troop.set_layout({.shape = static_cast<Shape>(200)}), "shape"));
    CHECK(refused_with(troop.add(2), "already"));
    CHECK(refused_with(troop.add(9, static_cast<Role>(5)), "role"));
    CHECK(refused_with(troop.add(9, Role::any, support::nan), "importance"));
    CHECK(refused_with(troop.move_to({.goal = {2e9f, 0}}), "goal"));
    CHECK(refused_with(troop.queue({.facing = {support::nan, 0}}), "facing"));
    CHECK(refused_with(troop.step(views_of(parade.units), -1), "dt"));
    CHECK(refused_with(troop.step({}, 1), "ids"));
    Units units = views_of(parade.units);
    units.speeds = {};
    CHECK(refused_with(troop.step(units, 1), "speeds"));
    std::vector<std::byte> after;
    troop.save(after);
    CHECK(before == after);

    for (std::uint64_t id = 4; id < most_members; ++id) troop.add(id);
    CHECK(refused_with(troop.add(most_members), "at most 4096"));
    for (int i = 0; i < 1024; ++i) troop.queue({});
    CHECK(refused_with(troop.queue({}), "at most 1024"));
}

} // namespace
} // namespace parade
