#include "tests/rts/scene.hpp"

#include <tactica/core/random.hpp>

namespace {

using namespace playing;
using support::refused_with;

/// Groups and loose units of two teams that are about to fight.
struct Skirmish : Scene {
    Ids group = muster(Party::group, {.kind = sword, .position = {10, 10}});
    Ids loose = muster(Party::loose, {.kind = bow, .position = {10, 18}});
    Ids enemies = muster(Party::group, {.kind = bow, .team = 1, .position = {26, 12}});

    Skirmish() {
        order(joined(group, loose), rts::AttackMove{{40, 14}});
        run(0.5f);
    }

    /// Whether the units that the other has move alike in both for a while.
    [[nodiscard]] bool goes_on_as(Skirmish& other) {
        run(4);
        other.run(4);
        return std::all_of(other.units.begin(), other.units.end(),
                           [&](const Unit& unit) { return at(unit.id) == unit.position; });
    }
};

TEST_CASE("a call with bad input is refused by name, and changes nothing") {
    Skirmish scene;
    Skirmish untouched = scene;
    rts::World& world = scene.world;
    const Ids some{scene.group[0], scene.group[1], scene.loose[0]};
    const Ids unknown = joined(some, {999});
    const rts::Group group = scene.info(scene.group[0]).group.value_or(rts::Group{});
    const glm::vec2 not_finite(0, support::nan);
    tactica::Path path;

    CHECK(refused_with(world.order(unknown, rts::Hold{}), "no unit has the id 999"));
    CHECK(refused_with(world.queue(unknown, rts::Hold{}), "no unit has the id 999"));
    CHECK(refused_with(world.group(unknown), "no unit has the id 999"));
    CHECK(refused_with(world.ungroup(unknown), "no unit has the id 999"));
    CHECK(refused_with(world.remove(999), "no unit has the id 999"));
    CHECK(refused_with(world.inspect(999), "no unit has the id 999"));
    CHECK(refused_with(world.path(999, path), "no unit has the id 999"));
    CHECK(refused_with(world.order(some, rts::Attack{999}), "target: no unit has the id 999"));
    CHECK(refused_with(world.order(some, rts::Guard{tactica::combat::no_target}), "target"));

    CHECK(refused_with(world.order(some, rts::Move{not_finite}), "goal"));
    CHECK(refused_with(world.order(some, rts::Patrol{{2e9f, 0}}), "goal"));
    CHECK(refused_with(world.queue(some, rts::AttackMove{{0, 0}, {support::infinity, 0}}), "facing"));
    CHECK(refused_with(world.order(some, rts::FormLine{}), "points in stroke"));
    CHECK(refused_with(world.order(some, rts::FormLine{std::array{glm::vec2(0), not_finite}}),
                       "point of stroke"));
    CHECK(refused_with(world.order(some, rts::FormLine{std::array{glm::vec2(0), glm::vec2(1e8f)}}),
                       "length of stroke"));

    CHECK(refused_with(world.add(1, {}), "already has the id 1"));
    CHECK(refused_with(world.add(tactica::combat::no_target, {}), "no_target"));
    CHECK(refused_with(world.add(999, {.kind = rts::Kind{3}}), "there is no kind 3"));
    CHECK(refused_with(world.add(999, {.team = 32}), "team"));
    CHECK(refused_with(world.add(999, {.position = not_finite}), "position"));
    CHECK(refused_with(world.add(999, {.facing = not_finite}), "facing"));

    CHECK(refused_with(world.add_kind({.radius = 0}), "radius"));
    CHECK(refused_with(world.add_kind({.speed = support::nan}), "speed"));
    CHECK(refused_with(world.add_kind({.range = 2, .least_range = 3}), "least_range"));
    CHECK(refused_with(world.add_kind({.behaviour = tactica::combat::Behaviour::custom}), "behaviour"));
    CHECK(refused_with(world.add_kind({.half_extent = {1, 1}}), "speed must be 0"));
    CHECK(refused_with(world.set_settings({.planning_budget = 0}), "planning_budget"));
    CHECK(refused_with(rts::World::create({.sprint = support::nan}), "sprint"));

    CHECK(refused_with(world.group({}), "needs a living unit"));
    CHECK(refused_with(world.group(joined(some, scene.enemies)), "one team"));
    CHECK(refused_with(world.group(some, {.speed_share = 0}), "speed_share"));
    CHECK(refused_with(world.set_group_settings(group, {.layout = {.spacing = -1}}), "spacing"));
    CHECK(refused_with(world.set_group_settings(rts::Group{99}, {}), "there is no group 99"));
    CHECK(refused_with(world.map_changed({.low = not_finite}), "low"));
    CHECK(refused_with(world.map_changed({.low = {1, 1}}), "low must not be above high"));

    CHECK(world.size() == untouched.world.size());
    CHECK(scene.goes_on_as(untouched));
}

TEST_CASE("a step with bad input is refused by name, and changes nothing") {
    Skirmish scene;
    Skirmish untouched = scene;
    const auto step = [&](const auto& spoil, float dt = 0.1f, const rts::Ground& ground = {}) {
        rts::Units units = scene.views();
        spoil(units);
        return scene.world.step(units, dt, ground);
    };
    const auto keep = [](const rts::Units& /*units*/) {};
    std::vector<glm::vec2> few(2, glm::vec2(0));
    Ids ids = joined(joined(scene.group, scene.loose), scene.enemies);
    CHECK(refused_with(step(keep, -1), "dt"));
    CHECK(refused_with(step(keep, support::nan), "dt"));
    CHECK(refused_with(step([](rts::Units& units) { units.ids = {}; }), "ids"));
    CHECK(refused_with(step([&](rts::Units& units) { units.positions = few; }), "positions"));
    CHECK(refused_with(step([&](rts::Units& units) { units.facings = few; }), "facings"));
    CHECK(refused_with(step([](rts::Units& units) { units.velocities = {}; }), "velocities"));
    ids.back() = 999;
    CHECK(refused_with(step([&](rts::Units& units) { units.ids = ids; }), "no unit has the id 999"));
    ids.back() = ids.front();
    CHECK(refused_with(step([&](rts::Units& units) { units.ids = ids; }), "must all differ"));

    const std::vector<std::uint8_t> cells(16, 1);
    navigation::Map map = sure(navigation::Map::create({.width = 4, .height = 4, .areas = cells}));
    CHECK(refused_with(step(keep, 0.1f, map), "see Map::add_kind"));
    sure(map.add_kind({.radius = 0.1f}));
    CHECK(refused_with(step(keep, 0.1f, map), "has radius"));
    CHECK(step(keep, 0).has_value());
    CHECK(scene.goes_on_as(untouched));
}

TEST_CASE("a unit with a NaN is left as it is, harms no other, and goes on once it is sound") {
    for (const int field : {0, 1, 2}) {
        CAPTURE(field);
        Skirmish scene;
        const Ids spoilt{scene.group[0], scene.loose[0], scene.enemies[5]};
        const std::vector<Unit> sound = scene.units;
        for (const std::uint64_t id : spoilt) {
            Unit& unit = *scene.find(id);
            (field == 0 ? unit.position.x : field == 1 ? unit.velocity.y : unit.health) = support::nan;
            unit.facing = {7, 7};
        }
        scene.buries = false;
        for (int tick = 0; tick < 400; ++tick) REQUIRE(scene.tick().skipped == 3);
        CHECK(scene.all_are(spoilt, Activity::skipped));
        for (Unit& unit : scene.units) {
            const bool is_spoilt = std::find(spoilt.begin(), spoilt.end(), unit.id) != spoilt.end();
            CHECK((unit.facing == glm::vec2(7, 7)) == is_spoilt);
            if (is_spoilt) unit = sound[unit.id - 1];
            CHECK(tactica::detail::is_finite(unit.position));
        }
        for (const std::uint64_t id : scene.enemies) scene.find(id)->health = 0;
        CHECK(scene.settles(40));
        CHECK(scene.distance({spoilt[0], spoilt[1]}, {40, 14}) < 5);
    }
}

TEST_CASE("extreme but finite input gives no NaN and no trap") {
    tactica::Random random(2);
    const auto any_of = [&](std::initializer_list<float> values) {
        return values.begin()[random.below(static_cast<std::uint32_t>(values.size()))];
    };
    const auto amount = [&] { return any_of({0, 1e-30f, 1e-3f, 1, 1, 1e6f}); };
    const auto point = [&] {
        return glm::vec2{any_of({0, 1e-30f, 3, 5, -1e5f, 1e9f, -1e9f}), any_of({0, 4, 4.001f, 1e9f})};
    };
    for (int round = 0; round < 40; ++round) {
        CAPTURE(round);
        Scene scene({.updates_per_second = any_of({10, 1000}),
                     .sprint = any_of({1, 10}),
                     .chase_distance = any_of({0, 12, 1e9f}),
                     .tile_size = any_of({1e-3f, 64, 1e9f})});
        if (round % 4 == 3) scene.lay_map(8, 8);
        scene.buries = false;
        for (std::uint32_t i = 0; i < 4; ++i) {
            const bool is_building = i == 3 && round % 2 == 0;
            const float range = amount();
            const rts::Kind kind = scene.add_kind(
                {.radius = std::clamp(amount(), 1e-30f, scene.map ? 0.35f : 1e6f),
                 .speed = is_building ? 0 : amount(),
                 .acceleration = amount(),
                 .turn_rate = amount(),
                 .moves_along_facing = random.chance(0.5f),
                 .range = range,
                 .least_range = any_of({0, range}),
                 .cooldown = amount(),
                 .damage = amount(),
                 .half_extent = is_building ? glm::vec2{any_of({1e-30f, 1, 1e6f}), amount()} : glm::vec2(0)});
            const Ids ids = scene.spawn_block({.kind = kind, .team = i % 2, .position = point()}, 2, 2,
                                              any_of({0, 1}), 1e30f);
            if (random.chance(0.5f))
                static_cast<void>(scene.world.group(ids, {.layout = {.spacing = any_of({1e-3f, 1, 1e6f})}}));
        }
        const bool traps = support::would_trap([&] {
            for (int tick = 0; tick < 24; ++tick) {
                Ids ids(8);
                std::iota(ids.begin(), ids.end(), 1 + 4 * random.below(3));
                const std::uint64_t target = 1 + random.below(16);
                const glm::vec2 goal = point();
                const std::array stroke{goal, goal * 0.9999f};
                const std::array<rts::Order, 6> orders{rts::Move{goal, point() * 1e29f},
                                                       rts::AttackMove{goal},
                                                       rts::Attack{target},
                                                       rts::Patrol{goal},
                                                       rts::Guard{target},
                                                       rts::FormLine{stroke}};
                if (tick % 3 == 0) scene.order(ids, orders[random.below(6)]);
                if (tick % 5 == 0) scene.units[target - 1].velocity = point() * 3e29f;
                scene.dt = any_of({1e-30f, 1e-6f, 0.016f, 0.016f, 0.016f, 1, 1e6f});
                sure(scene.world.step(scene.views(), tick == 20 ? 3e38f : scene.dt, scene.ground()));
                for (Unit& unit : scene.units) {
                    REQUIRE(tactica::detail::is_finite(unit.velocity));
                    REQUIRE(std::abs(glm::length(unit.facing) - 1) < 1e-3f);
                    unit.position += glm::clamp(unit.velocity, -1e9f, 1e9f) * scene.dt;
                }
            }
        });
        CHECK(!traps);
    }
}

TEST_CASE("a world that is empty, or has been moved from, works as a new one") {
    Skirmish scene;
    Skirmish untouched = scene;
    rts::World moved = std::move(scene.world);
    Scene empty;
    std::swap(empty.world, scene.world);
    scene.world = std::move(moved);
    CHECK(scene.goes_on_as(untouched));

    CHECK(empty.world.size() == 0);
    CHECK(empty.world.shots().empty());
    CHECK(empty.world.members(rts::Group{1}).empty());
    CHECK(empty.tick().planned == 0);
    CHECK(empty.world.map_changed({.teams = navigation::all_teams}).has_value());
    empty.order({}, rts::Move{});
    empty.order({}, rts::FormLine{std::array{glm::vec2(0)}});
    empty.world.draw([](const tactica::DebugShape& /*shape*/) { FAIL("there is nothing to draw"); });
    const Ids ids = empty.muster(Party::group, {.kind = sure(empty.world.add_kind({}))});
    empty.order(ids, rts::Move{{10, 0}});
    CHECK(empty.settles(10));
    CHECK(empty.each_had(ids, {Outcome::arrived}));
}

TEST_CASE("a call may be given the world's own lists, and ids that repeat") {
    Skirmish scene;
    Skirmish plain = scene;
    rts::Group group = scene.info(scene.group[0]).group.value_or(rts::Group{});
    const auto on_both = [&](std::size_t count, const auto& call) {
        const auto members = scene.world.members(group).first(count);
        const Ids copy(members.begin(), members.end());
        CHECK(call(plain.world, joined(copy, copy)).has_value());
        return sure(call(scene.world, members));
    };
    using Span = std::span<const std::uint64_t>;
    on_both(4, [](rts::World& world, Span ids) { return world.order(ids, rts::Move{{0, 0}}); });
    on_both(6, [](rts::World& world, Span ids) { return world.queue(ids, rts::Hold{}); });
    group = on_both(2, [](rts::World& world, Span ids) { return world.group(ids); });
    on_both(2, [](rts::World& world, Span ids) { return world.ungroup(ids); });
    sure(scene.world.set_settings(scene.world.settings()));
    CHECK(scene.goes_on_as(plain));
}

} // namespace
