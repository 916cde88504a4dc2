// Living in an engine: saving, stepping many, and bad input.

#include "parade.hpp"
#include "tests/determinism/formation.hpp"
#include "version_1.hpp"

#include <string_view>

namespace parade {
namespace {

std::vector<std::byte> from_hex(std::string_view hex) {
    const auto digit = [](char letter) { return letter <= '9' ? letter - '0' : letter - 'a' + 10; };
    std::vector<std::byte> bytes;
    for (std::size_t i = 0; i < hex.size(); i += 2)
        bytes.push_back(static_cast<std::byte>(digit(hex[i]) * 16 + digit(hex[i + 1])));
    return bytes;
}

TEST_CASE("a formation saved at any point of a march goes on identically") {
    Field field(gate(2));
    Parade kept({.leader = Leader::random_unit}, 20, {28, 24}, &field);
    kept.troop.queue({.goal = {55, 31}});
    kept.troop.queue({.goal = {43, 20}, .facing = {1, 1}});
    Parade reloaded = kept;
    std::vector<std::byte> bytes;
    while (kept.troop.state() != State::arrived && kept.seconds < 60) {
        reloaded.troop.save(bytes);
        reloaded.troop = must(Formation::load(bytes));
        kept.tick();
        reloaded.tick();
        REQUIRE(kept.count([&](const Unit& unit) { return unit.wanted == reloaded.unit(unit.id).wanted; }) ==
                20);
    }
    CHECK(reloaded.troop.state() == State::arrived);
}

TEST_CASE("bytes saved by version 1 still load") {
    Parade parade({}, 3);
    parade.troop = must(Formation::load(from_hex(formation_version_1)));
    CHECK(parade.troop.state() == State::moving);
    CHECK(parade.troop.settings().layout.spacing == 2);
    CHECK(parade.finish() == State::arrived);
    CHECK(parade.stands_in_layout({4, 6}, {0, 1}));

    Selection selection = must(Selection::load(from_hex(selection_version_1)));
    CHECK(selection.contains(9));
    selection.recall(2);
    CHECK((selection.ids().size() == 2 && selection.contains(4) && selection.contains(5)));
}

TEST_CASE("corrupt bytes are refused, and forged ones are refused or harmless") {
    Field field(gate(1));
    Parade parade({}, 6, {36, 30}, &field);
    parade.troop.move_to({.goal = {50, 30}});
    parade.run(1);
    std::vector<std::byte> good;
    parade.troop.save(good);
    CHECK(refused_with(Formation::load({}), "formation"));
    CHECK(refused_with(Formation::load(std::span(good).first(good.size() - 1)), "truncated"));
    int loaded = 0;
    for (std::size_t at = 0; at + 8 < good.size(); ++at) {
        CAPTURE(at);
        for (const std::byte flip : {std::byte{0x01}, std::byte{0x80}, std::byte{0x1c}}) {
            std::vector<std::byte> bytes = good;
            bytes[at] ^= flip;
            if (Formation::load(bytes)) FAIL("corrupt bytes were accepted");
            mend_checksum(bytes);
            auto forged = Formation::load(bytes);
            if (!forged) continue;
            ++loaded;
            for (int tick = 0; tick < 2; ++tick) forged->step(views_of(parade.units), 0.3f, field.finder);
            if (!are_outputs_finite(parade.units)) FAIL("forged bytes gave a NaN");
        }
    }
    CHECK(loaded > 100);
}

TEST_CASE("the scenario's hash does not depend on reloading") {
    determinism::Run plain;
    determinism::Run reloading{.reloads = true};
    CHECK_FALSE(support::would_trap([&] { determinism::run_formation(plain); }));
    determinism::run_formation(reloading);
    CHECK(plain.hash == reloading.hash);
}

TEST_CASE("a Stepper equals stepping each formation, however the engine orders its units") {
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
