#include "tests/rts/random_game.hpp"
#include "tests/support/helpers.hpp"

#include <doctest/doctest.h>
#include <tactica/rts/detail/saving.hpp>

#include <set>

namespace saving_test {
namespace {

using namespace playing;
namespace inner = rts::detail;
using support::must;
using support::refused_with;
using Bytes = std::vector<std::byte>;

Bytes saved(const rts::World& world) {
    Bytes bytes;
    world.save(bytes);
    return bytes;
}

/// As a release with another working state would find it.
Bytes with_unknown_working_state(const rts::World& world) {
    Bytes bytes;
    inner::ByteWriter writer(bytes, inner::world_format);
    inner::FieldWriter fields(writer, inner::world_format.version);
    inner::list_lasting_part(inner::WorldAccess::state(world), fields);
    fields.droppable(1000, [](auto& visit) { visit("unheard_of", 1.5); });
    writer.finish();
    return bytes;
}

void repair_checksum(Bytes& bytes) {
    const std::uint64_t hash = inner::fnv1a(std::span(bytes).first(bytes.size() - 8));
    for (std::size_t i = 0; i < 8; ++i) bytes[bytes.size() - 8 + i] = static_cast<std::byte>(hash >> (8 * i));
}

RandomGame played(std::uint64_t seed, std::size_t units, int ticks) {
    RandomGame random(seed, units);
    for (int tick = 0; tick < ticks; ++tick) random.play();
    return random;
}

TEST_CASE("an empty world saves and loads") {
    const rts::World world = must(rts::World::create({.sprint = 2}));
    const rts::World loaded = must(rts::World::load(saved(world)));
    CHECK(loaded.settings().sprint == 2);
    CHECK(loaded.hash() == world.hash());
    CHECK(loaded.hash() != must(rts::World::create()).hash());
}

TEST_CASE("a world that is saved and loaded after every call and step goes on with the same bits") {
    RandomGame random(1, 60);
    RandomGame twin = random;
    std::set<std::uint64_t> hashes;
    const auto reload = [&] {
        support::require(inner::validate(inner::WorldAccess::state(random.game.world)));
        const Bytes bytes = saved(twin.game.world);
        REQUIRE(bytes == saved(random.game.world));
        twin.game.world = must(rts::World::load(bytes));
        REQUIRE(twin.game.world.hash() == random.game.world.hash());
        hashes.insert(twin.game.world.hash());
    };
    for (int tick = 0; tick < 300; ++tick) {
        for (int call = 0; call < 3; ++call) {
            random.act();
            if (twin.act()) reload();
        }
        for (RandomGame* each : {&random, &twin}) {
            each->prepare();
            each->game.tick();
        }
        reload();
    }
    CHECK(hashes.size() > 400);
}

TEST_CASE("hashing allocates nothing, and nor does saving into bytes that have room") {
    const RandomGame random = played(2, 60, 100);
    Bytes bytes = saved(random.game.world);
    std::uint64_t hash = 0;
    CHECK(support::runs_cleanly([&] {
        hash = random.game.world.hash();
        random.game.world.save(bytes);
    }));
    CHECK(hash == rts::World(random.game.world).hash());
}

/// Any bit, a whole byte, or a number at the edge of a range.
void mutate(Bytes& bytes, tactica::Random& random) {
    constexpr std::array numbers{0.0f, -1.0f, 1e-30f, 0.5f, 40.0f, 1e6f, -1e9f, 1e9f, 1e16f, 3e38f};
    const std::size_t place = 8 + random.below(static_cast<std::uint32_t>(bytes.size() - 20));
    const std::uint32_t choice = random.below(4);
    if (choice == 0) bytes[place] ^= static_cast<std::byte>(1U << random.below(8));
    if (choice == 1) bytes[place] = static_cast<std::byte>(random.below(random.chance(0.5f) ? 4 : 256));
    if (choice < 2) return;
    const std::uint32_t bits = inner::to_bits(numbers[random.below(numbers.size())]);
    for (std::size_t i = 0; i < 4; ++i) bytes[place + i] = static_cast<std::byte>(bits >> (8 * i));
}

/// Steps and orders a world on the engine of another. Kinds that do not suit the map walk on open ground.
void play_on(rts::World& world, Game& engine, bool on_map) {
    const inner::State& state = inner::WorldAccess::state(world);
    std::vector<Unit>& units = engine.units;
    units.clear();
    for (std::uint32_t unit = 0; unit < state.size(); ++unit)
        units.push_back({.id = state.ids[unit],
                         .position = state.bodies[unit].position,
                         .health = state.bodies[unit].health});
    const Ids ids(state.ids.begin(), state.ids.end());
    for (int tick = 0; tick < 6; ++tick) {
        if (tick == 3) support::require(world.map_changed({{0, 0}, {50, 50}, navigation::all_teams}));
        if (tick == 4)
            support::require(world.order(std::span(ids).first(ids.size() / 2), rts::AttackMove{{9, 9}}));
        if (!on_map || !world.step(engine.views(), 0.1f, *engine.map))
            REQUIRE(world.step(engine.views(), 0.1f));
        for (Unit& unit : units) {
            REQUIRE((inner::is_finite(unit.velocity) && inner::is_finite(unit.facing)));
            unit.position += unit.velocity * 0.1f;
        }
    }
}

#ifndef TACTICA_FUZZ_ROUNDS
#define TACTICA_FUZZ_ROUNDS 2
#endif

TEST_CASE("forged bytes are refused, or load as a world that can be stepped and saved again") {
    std::size_t refused = 0;
    std::size_t stepped = 0;
    for (std::uint64_t seed = 0; seed < TACTICA_FUZZ_ROUNDS; ++seed) {
        RandomGame source = played(seed, 25, 200);
        while (!source.act()) {
        }
        const rts::World& world = source.game.world;
        const Bytes sound = seed % 2 == 0 ? saved(world) : with_unknown_working_state(world);
        tactica::Random random(seed);
        for (int trial = 0; trial < 250; ++trial) {
            INFO("seed ", seed, ", trial ", trial);
            Bytes bytes = sound;
            for (std::uint32_t i = random.below(3); i < 3; ++i) mutate(bytes, random);
            repair_checksum(bytes);
            const std::size_t before = support::allocated_bytes();
            auto loaded = rts::World::load(bytes);
            REQUIRE(support::allocated_bytes() - before < 40 * bytes.size());
            if (!loaded) {
                REQUIRE(refused_with(loaded, "the saved world "));
                ++refused;
                continue;
            }
            if (seed % 2 == 0 && saved(*loaded) != sound) REQUIRE(loaded->hash() != world.hash());
            play_on(*loaded, source.game, trial % 4 == 0);
            CHECK(must(rts::World::load(saved(*loaded))).size() == loaded->size());
            ++stepped;
        }
    }
    CHECK(refused > 100);
    CHECK(stepped > 50);
}

TEST_CASE("damaged bytes are refused by their cause") {
    Game game;
    const Ids ids = game.spawn_block({.kind = game.add_kind({})}, 2, 2);
    sure(game.world.group(std::span(ids).first(2)));
    game.tick();
    const Bytes sound = saved(game.world);
    for (std::size_t size = 0; size < sound.size(); size += 7)
        CHECK_FALSE(rts::World::load(std::span(sound).first(size)));

    const auto with = [&](std::size_t place, std::uint8_t value, bool repairs = true) {
        Bytes bytes = sound;
        bytes[place] = std::byte{value};
        if (repairs) repair_checksum(bytes);
        return rts::World::load(bytes);
    };
    // By docs/formats-rts.md.
    constexpr std::size_t kinds = 8 + 167 + 24 + 20;
    constexpr std::size_t units = kinds + 4 + 49 + 8 + 4;
    constexpr std::size_t member_size = 40;
    CHECK(refused_with(with(0, 'X'), "does not start with TRTS"));
    CHECK(refused_with(with(4, 2), "has version 2"));
    CHECK(refused_with(with(units, 3, false), "checksum"));
    CHECK(refused_with(with(kinds + 3, 0x7f), "more than it holds"));
    CHECK(refused_with(with(units + 3, 0x7f), "more than it holds"));
    CHECK(refused_with(with(kinds + 4 + 3, 0xff), "not finite"));
    CHECK(refused_with(with(kinds + 4 + 3, 0xbf), "kind 0: radius must be"));
    CHECK(refused_with(with(units + 4, 2), "unit 2: it must have an id of its own"));
    CHECK(refused_with(with(units + 4 + 12, 1), "unit 1: its kind must be known"));
    CHECK(refused_with(with(units + 4 + 14, 32), "unit 1: its team must be below 32"));
    CHECK(refused_with(with(units + 4 + 3 * member_size + 1, 99), "unit 3: an order must be"));
    CHECK(refused_with(with(units + 4, 77), "group 1: each member must be a unit of the world"));
    CHECK(refused_with(with(units - 12, 0), "group 1: it must have a number of its own"));
}

TEST_CASE("without its working state, a world keeps all that the player gave it") {
    for (const std::uint64_t seed : {3U, 4U}) {
        RandomGame random = played(seed, 80, 300);
        while (!random.act()) {
        }
        const rts::World& world = random.game.world;
        const Bytes lasting = with_unknown_working_state(world);
        rts::World loaded = must(rts::World::load(lasting));
        REQUIRE(loaded.size() == world.size());
        for (const std::uint64_t id : inner::WorldAccess::state(world).ids) {
            const rts::UnitInfo before = must(world.inspect(id));
            const rts::UnitInfo after = must(loaded.inspect(id));
            CHECK(std::tuple(after.kind, after.team, after.group, after.order.index(), after.queued) ==
                  std::tuple(before.kind, before.team, before.group, before.order.index(), before.queued));
            if (!before.group) continue;
            CHECK(must(loaded.group_settings(*after.group)).layout ==
                  must(world.group_settings(*before.group)).layout);
        }
        random.game.world = loaded;
        for (int tick = 0; tick < 60; ++tick) {
            random.play();
            support::require(inner::validate(inner::WorldAccess::state(world)));
        }
    }
}

TEST_CASE("without its working state, those on their way arrive, and those at rest stay") {
    Game game;
    const rts::Kind kind = game.add_kind({});
    const Ids resting = game.spawn_block({.kind = kind, .position = {0, 40}}, 4, 4);
    const Ids marching = game.spawn_block({.kind = kind}, 4, 4);
    const Ids walking{game.spawn({.kind = kind, .position = {0, -20}})};
    sure(game.world.group(resting, {{.units_per_line = 4}}));
    sure(game.world.group(marching, {{.units_per_line = 4}}));
    sure(game.world.order(resting, rts::Move{{0, 43}, {0, 1}}));
    sure(game.world.order(marching, rts::Move{{40, 0}}));
    const std::array stroke{glm::vec2(50, 10), glm::vec2(50, -10)};
    sure(game.world.queue(marching, rts::FormLine{stroke}));
    sure(game.world.order(walking, rts::Move{{40, -20}}));
    sure(game.world.queue(walking, rts::Move{{40, -30}}));
    game.dt = 0.05f;
    for (int tick = 0; tick < 200; ++tick) game.tick();

    Game before = game;
    game.world = must(rts::World::load(with_unknown_working_state(game.world)));
    for (int tick = 0; tick < 600; ++tick) game.tick();
    for (const std::uint64_t id : resting)
        CHECK(inner::distance(game.find(id)->position, before.find(id)->position) < 0.3f);
    for (const std::uint64_t id : marching) CHECK(std::abs(game.find(id)->position.x - 50) < 0.3f);
    CHECK(inner::distance(game.find(walking[0])->position, glm::vec2(40, -30)) < 0.3f);
}

} // namespace
} // namespace saving_test
