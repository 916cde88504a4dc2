// Saving and loading: by this release, by 0.1.0, by a later one, and by a forger.

#include "parade.hpp"
#include "tests/determinism/formation.hpp"
#include "tests/support/samples.hpp"
#include "version_1.hpp"

#include <array>
#include <cstring>
#include <sstream>
#include <string>
#include <string_view>

namespace parade {
namespace {

using Bytes = std::vector<std::byte>;
namespace inner = tactica::formation::detail;

Bytes bytes_of(const Formation& troop) {
    Bytes bytes;
    troop.save(bytes);
    return bytes;
}

/// The same bytes, as a release with another working state would have written them.
Bytes with_other_working_state(Formation& troop) {
    const inner::FormationData& data = inner::FormationAccess::data(troop);
    Bytes bytes;
    inner::ByteWriter writer(bytes, {"TFRM", 2, "formation"});
    inner::FieldWriter fields(writer, 2);
    fields("formation", data);
    fields.droppable(1000, [](auto& visit) { visit("unheard_of", 1.5); });
    writer.finish();
    return bytes;
}

/// Replaces each run of the floats `from`, and mends the checksum.
template <std::size_t Count>
Bytes forged(Bytes bytes, const std::array<float, Count>& from, const std::array<float, Count>& to) {
    const auto wanted = std::as_bytes(std::span(from));
    for (auto at = bytes.begin();
         (at = std::search(at, bytes.end(), wanted.begin(), wanted.end())) != bytes.end(); ++at) {
        std::memcpy(&*at, to.data(), wanted.size());
    }
    mend_checksum(bytes);
    return bytes;
}

/// A formation that 0.1.0 saved, with its 18 units. NAME_v1.txt holds what the getters said then: the state,
/// reach, leader and facing, and for each post its id, its unit's position, its slot's offset and its place.
Parade load_sample(const std::string& name, Field& field) {
    Parade parade({}, 0, {}, &field);
    const Formation& troop = parade.troop =
        must(Formation::load(support::sample_bytes("formation/samples/" + name + "_v1.bin")));
    std::istringstream text(support::sample("formation/samples/" + name + "_v1.txt"));
    const auto next = [&]<class T>(T value) { return text >> value, value; };
    const auto next_point = [&] { return vec2{next(0.0f), next(0.0f)}; };
    CHECK(static_cast<int>(troop.state()) == next(0));
    CHECK(static_cast<int>(troop.reach()) == next(0));
    CHECK(troop.leader() == next_point());
    CHECK(troop.facing() == next_point());
    REQUIRE(troop.size() == 18);
    for (std::size_t i = 0; i < troop.size(); ++i) {
        parade.units.push_back({.id = next(std::uint64_t{0}), .position = next_point()});
        CHECK(troop.post(i).id == parade.units.back().id);
        CHECK(troop.post(i).slot.offset == next_point());
        CHECK(troop.post(i).place == next_point());
    }
    return parade;
}

void check_as_given_to_the_samples(Formation& troop) {
    const Settings& settings = troop.settings();
    CHECK(settings.layout == Layout{.units_per_line = 6, .spacing = 1.25f, .line_spacing = 1.5f});
    CHECK((settings.leader == Leader::mean && settings.seed == 77 && settings.matching == Matching::exact));
    CHECK(std::array{settings.speed_share, settings.catch_up, settings.split_size, settings.patience} ==
          std::array{0.9f, 1.25f, 0.5f, 8.0f});
    CHECK(troop.leading_unit() == 7U);
    for (const inner::Member& member : inner::FormationAccess::data(troop).members()) {
        CHECK(member.role == (member.id < 5 ? static_cast<Role>(member.id) : Role::any));
        CHECK(member.importance == static_cast<float>(member.id % 3));
    }
}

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

TEST_CASE("a formation that 0.1.0 saved at any point of a march through a gate loads whole, and arrives") {
    Field field(gate(2));
    for (const std::string name :
         {"unstepped", "forming", "marching", "queueing", "reforming", "halting", "arrived"}) {
        CAPTURE(name);
        Parade parade = load_sample(name, field);
        check_as_given_to_the_samples(parade.troop);
        parade.troop = must(Formation::load(bytes_of(parade.troop)));
        CHECK(parade.finish() == State::arrived);
        CHECK((parade.troop.leader() == vec2(65, 31) && parade.troop.facing() == vec2(0, 1)));
        CHECK(parade.disorder() < 0.1f);
        CHECK(parade.ticks_off_mesh == 0);
        if (name == "arrived") CHECK(parade.seconds == parade.dt);
    }
}

TEST_CASE(
    "a formation that 0.1.0 saved keeps its waypoints, its stop, and an order that it could not finish") {
    Field field(gate(2));
    Parade touring = load_sample("waypoints", field);
    const std::array<vec2, 3> waypoints{{{25, 12}, {28, 46}, {65, 31}}};
    std::size_t passed = 0;
    touring.after_tick = [&] {
        passed += passed < 3 && is_close(touring.troop.leader(), waypoints[passed], 3) ? 1 : 0;
    };
    CHECK(touring.finish() == State::arrived);
    CHECK(passed == 3);

    Parade stopping = load_sample("stopping", field);
    const vec2 stopped_at = stopping.troop.leader();
    CHECK(stopping.finish() == State::arrived);
    CHECK(is_close(stopping.troop.leader(), stopped_at));

    field.build(gate(0));
    Parade blocked = load_sample("blocked", field);
    CHECK(blocked.finish() == State::blocked);
    CHECK(blocked.troop.reach() == Reach::partial);
    field.build(gate(2));
    blocked.troop.map_changed();
    CHECK(blocked.finish() == State::arrived);
    CHECK(blocked.troop.leader() == vec2(65, 31));
}

TEST_CASE("a working state of another release is dropped at any point of a march, which is then finished") {
    Field field(gate(2));
    Parade kept({.layout = {.units_per_line = 5}, .leader = Leader::random_unit}, 15, {30, 24}, &field);
    kept.troop.queue({.goal = {50, 31}});
    kept.troop.queue({.goal = {52, 20}, .facing = {0, -1}});
    for (bool is_last = false; !is_last; kept.run(1.5f)) {
        CAPTURE(kept.seconds);
        REQUIRE(kept.seconds < 60);
        is_last = kept.troop.state() == State::arrived;
        Parade resumed = kept;
        resumed.troop = must(Formation::load(with_other_working_state(kept.troop)));
        CHECK(resumed.troop.state() == kept.troop.state());
        CHECK(resumed.troop.leader() == kept.troop.leader());
        CHECK(resumed.troop.leading_unit() == kept.troop.leading_unit());
        CHECK(resumed.finish() == State::arrived);
        CHECK((resumed.troop.leader() == vec2(52, 20) && resumed.troop.facing() == vec2(0, -1)));
        CHECK(resumed.disorder() < 0.1f);
    }
}

TEST_CASE("corrupt, truncated and later bytes are refused") {
    Parade parade({}, 2);
    Bytes bytes = bytes_of(parade.troop);
    CHECK(refused_with(Formation::load({}), "formation"));
    CHECK(refused_with(Formation::load(std::span(bytes).first(bytes.size() - 1)), "truncated"));
    for (std::byte& byte : bytes) {
        byte ^= std::byte{0x10};
        CHECK_FALSE(Formation::load(bytes));
        byte ^= std::byte{0x10};
    }
    bytes[4] = std::byte{3};
    CHECK(refused_with(Formation::load(bytes), "version 3"));
}

TEST_CASE("an order whose facing is neither of length 0 nor 1 is refused") {
    Parade parade({}, 1);
    parade.troop.move_to({.goal = {1.25f, 0.75f}, .facing = {0, 1}});
    const auto load_facing = [&](float y) {
        return Formation::load(forged<4>(bytes_of(parade.troop), {1.25f, 0.75f, 0, 1}, {1.25f, 0.75f, 0, y}));
    };
    CHECK(load_facing(-1));
    CHECK(refused_with(load_facing(0.5f), "facing of length 0 or 1"));
}

TEST_CASE("a state that has stepped out of range is saved as the game gave it") {
    Parade parade({}, 4);
    parade.troop.move_to({.goal = {9, 0}});
    parade.run(1);
    inner::FormationAccess::data(parade.troop).leader.position.x = 1e30f;
    parade.troop = must(Formation::load(bytes_of(parade.troop)));
    CHECK(parade.finish() == State::arrived);
    CHECK(parade.stands_in_layout({9, 0}, parade.troop.facing()));
}

/// Overwrites a few bytes or floats after the header, and mends the checksum.
Bytes fuzzed(Bytes bytes, tactica::Random& random) {
    constexpr std::array<float, 10> numbers{0, 1e-40f, 2e-4f, 0.5f, -1, 1.0004f, 1e6f, -1e9f, 9e16f, -9e16f};
    for (std::uint32_t edits = 1 + random.below(3); edits > 0; --edits) {
        std::byte* const at = &bytes[8 + random.below(static_cast<std::uint32_t>(bytes.size() - 20))];
        if (random.chance(0.6f)) {
            std::memcpy(at, &numbers[random.below(10)], sizeof(float));
        } else {
            *at = static_cast<std::byte>(random.below(random.chance(0.5f) ? 4 : 256));
        }
    }
    mend_checksum(bytes);
    return bytes;
}

TEST_CASE("forged bytes are refused, or step without a NaN and save and load again") {
    Field field(gate(1));
    Parade parade({}, 4, {36, 30}, &field);
    parade.troop.move_to({.goal = {45, 30}, .facing = {0, 1}});
    std::vector<Bytes> originals{from_hex(formation_version_1)};
    for (int i = 0; i < 5; ++i, parade.run(1.2f)) originals.push_back(bytes_of(parade.troop));
    originals.push_back(with_other_working_state(parade.troop));
    int loaded = 0;
    for (std::uint64_t seed = 0; seed < 6000; ++seed) {
        CAPTURE(seed);
        tactica::Random random(seed);
        auto troop = Formation::load(fuzzed(originals[seed % originals.size()], random));
        if (!troop) continue;
        ++loaded;
        for (int tick = 0; tick < 3; ++tick) {
            if (random.chance(0.1f)) troop->stop();
            if (random.chance(0.1f)) troop->move_to({.goal = {20, 20}});
            troop->step(views_of(parade.units), 0.3f, field.finder);
            if (!are_outputs_finite(parade.units)) FAIL("forged bytes gave a NaN");
            const auto again = Formation::load(bytes_of(*troop));
            if (!again) FAIL(std::string(again.error().message));
            if (again->size() != troop->size()) FAIL("members were lost");
        }
    }
    CHECK(loaded > 1500);
}

TEST_CASE("forged bytes of a formation among others are refused, or step without a NaN") {
    Field field(gate(2));
    Host host(4);
    for (Formation& each : host.formations) each.move_to({.goal = {60, 30}});
    tactica::Random random(3);
    int loaded = 0;
    for (std::size_t tick = 0; tick < 300; ++tick) {
        REQUIRE(host.stepper.step(host.formations, views_of(host.units), 0.05f, field.finder));
        host.move();
        // What it knows of the others comes last.
        Bytes bytes = bytes_of(host.formations[tick % 4]);
        bytes[bytes.size() - 9 - random.below(200)] = static_cast<std::byte>(random.below(256));
        mend_checksum(bytes);
        const auto forgery = Formation::load(bytes);
        if (!forgery) continue;
        ++loaded;
        Host copy = host;
        copy.formations[tick % 4] = *forgery;
        for (int step = 0; step < 3; ++step)
            REQUIRE(copy.stepper.step(copy.formations, views_of(copy.units), 0.3f, field.finder));
        REQUIRE(are_outputs_finite(copy.units));
        REQUIRE(Formation::load(bytes_of(copy.formations[tick % 4])));
    }
    CHECK(loaded > 100);
}

TEST_CASE("the hash of the armies' scenario depends neither on reloading nor on the executor") {
    const auto backward = [](std::size_t count, const tactica::Task& task) {
        while (count-- > 0) task(count);
    };
    determinism::Run plain;
    determinism::Run other{.executor = backward, .reloads = {true}};
    determinism::run_armies(plain);
    determinism::run_armies(other);
    CHECK(plain.hash == other.hash);
}

TEST_CASE("the scenario's hash does not depend on reloading") {
    determinism::Run plain;
    determinism::Run reloading{.reloads = {true}};
    CHECK_FALSE(support::would_trap([&] { determinism::run_formation(plain); }));
    determinism::run_formation(reloading);
    CHECK(plain.hash == reloading.hash);
}

} // namespace
} // namespace parade
