// What holds for any input: refusals, hard numbers, memory and the same bits.

#include "fixture.hpp"

#include <tests/determinism/combat.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/wild.hpp>

#include <cmath>

namespace {

bool decided_alike(const Soldier& a, const Soldier& b) {
    return a.id == b.id && a.target == b.target && a.wanted == b.wanted &&
           a.keeps_formation == b.keeps_formation && a.facing == b.facing &&
           a.holds_ground == b.holds_ground &&
           (a.firing_at == combat::nobody) == (b.firing_at == combat::nobody);
}

std::array<float*, 18> numbers_of(Soldier& unit) {
    return {&unit.position.x,       &unit.position.y,      &unit.anchor.x,      &unit.anchor.y,
            &unit.radius,           &unit.top_speed,       &unit.range,         &unit.least_range,
            &unit.cooldown,         &unit.cooldown_left,   &unit.health,        &unit.damage,
            &unit.incoming_damage,  &unit.leash,           &unit.half_extent.x, &unit.half_extent.y,
            &unit.footprint_axis.x, &unit.footprint_axis.y};
}

combat::Route wild_route(tactica::Random& random) {
    combat::Route route;
    for (glm::vec2* point : {&route.goal, &route.corner, &route.next_corner})
        *point = support::wild_vector<glm::vec2>(random, random.chance(0.2f));
    route.age = support::wild_vector<glm::vec2>(random, true).x;
    route.corner_count = static_cast<std::uint16_t>(random.below(4));
    route.is_unreachable = random.chance(0.5f);
    route.has_substitute = random.chance(0.5f);
    return route;
}

/// An engine's navigator gone wrong.
struct WildNavigator : Yard {
    tactica::Random random{5};

    tactica::Walk walk(glm::vec2 /*from*/, glm::vec2 /*to*/) {
        return {.end = support::wild_vector<glm::vec2>(random, true),
                .is_blocked = random.chance(0.6f),
                .normal = support::wild_vector<glm::vec2>(random, true)};
    }

    std::optional<glm::vec2> nearest_point(glm::vec2 point) {
        return random.chance(0.5f) ? point : support::wild_vector<glm::vec2>(random, true);
    }

    tactica::Reach find_path(glm::vec2 /*from*/, glm::vec2 /*to*/, tactica::Path& path) {
        path.points.resize(random.below(12));
        for (glm::vec2& point : path.points)
            point = support::wild_vector<glm::vec2>(random, random.chance(0.1f));
        return static_cast<tactica::Reach>(random.below(3));
    }
};

} // namespace

TEST_CASE("bad settings are refused by name and change nothing") {
    CHECK(refused_with(combat::Commander::create({.engage_distance = -1}), "engage_distance"));
    auto commander = must(combat::Commander::create({.engage_distance = 7}));
    CHECK(refused_with(commander.set_settings({.cluster_distance = support::nan}), "cluster_distance"));
    CHECK(refused_with(commander.set_settings({.stickiness = support::infinity}), "stickiness"));
    CHECK(refused_with(commander.set_settings({.focus_stickiness = -1}), "focus_stickiness"));
    CHECK(refused_with(commander.set_settings({.contact_distance = 0}), "contact_distance"));
    CHECK(refused_with(commander.set_settings({.border_margin = 1e30f}), "border_margin"));
    CHECK(refused_with(commander.set_settings({.wall_distance = -1}), "wall_distance"));
    CHECK(refused_with(commander.set_settings({.search_work = 0}), "search_work"));
    for (const float scale : support::bad_scales)
        CHECK(refused_with(commander.set_settings(combat::scaled(combat::Settings{}, scale)), "_distance"));
    CHECK(commander.settings().engage_distance == 7);
}

TEST_CASE("a bad tick is refused with its cause and writes nothing") {
    Army army;
    enlist(army, {.target = 77}, {{0, 0}});
    enlist(army, {.team = 1, .health = 0}, {{1, 0}}); // The rules hold for the dead too.
    combat::Units units = views_of(army);
    const std::vector<float> three(3);
    float dt = 0.1f;
    const char* cause = "";
    SUBCASE("dt") {
        dt = -1, cause = "dt must be at least 0";
    }
    SUBCASE("length") {
        units.healths = three, cause = "healths must have 2 elements, got 3";
    }
    SUBCASE("no ids") {
        units.ids = {}, cause = "ids must be given";
    }
    SUBCASE("no ranges") {
        units.ranges = {}, cause = "ranges must have 2";
    }
    SUBCASE("no speeds") {
        units.top_speeds = {}, cause = "top_speeds must be given";
    }
    SUBCASE("no anchors") {
        units.anchors = {}, cause = "anchors and leashes";
    }
    SUBCASE("routes alone") {
        units = all_views_of(army), units.targets = {}, cause = "targets must be given with routes";
    }
    SUBCASE("same id") {
        army[1].id = 0, cause = "units 0 and 1 both have 0";
    }
    SUBCASE("reserved id") {
        army[1].id = combat::no_target, cause = "unit 1: an id";
    }
    SUBCASE("team") {
        army[1].team = 32, cause = "unit 1: team must be from 0 to 31, got 32";
    }
    SUBCASE("selection") {
        army[1].selection = TargetSelection{9}, cause = "unit 1: selection";
    }
    SUBCASE("behaviour") {
        army[1].behaviour = Behaviour{9}, cause = "unit 1: behaviour";
    }
    SUBCASE("no select") {
        army[1].selection = TargetSelection::custom, cause = "needs select";
    }
    SUBCASE("no behave") {
        army[1].behaviour = Behaviour::custom, cause = "needs behave";
    }
    SUBCASE("too many") {
        units.ids = tactica::view(std::size_t{1} << 30, [](std::size_t i) { return std::uint64_t{i}; });
        cause = "at most 4194304";
    }
    CHECK(refused_with(must(combat::Commander::create()).step(units, dt), cause));
    CHECK(army[0].target == 77);
}

TEST_CASE("no units, and the fewest views, work") {
    CHECK(decide(combat::Units{}).fighting == 0);
    const std::array<int, 3> ids{30, 20, 10};
    const std::array<int, 3> teams{0, 1, 1};
    const std::array<glm::dvec3, 3> places{{{0, 9, 0}, {0, 0, 3}, {7, 9, 0}}};
    std::array<int, 3> firing_at{};
    const combat::Report report = decide({.ids = ids,
                                          .positions = tactica::on_xz(tactica::view(places)),
                                          .teams = teams,
                                          .ranges = 4.0f,
                                          .firing_at = firing_at});
    CHECK(firing_at == std::array{1, 0, -1});
    CHECK((report.fighting == 3 && report.firing == 2 && report.skipped == 0));
}

TEST_CASE("with 32-bit ids, 0xffffffff stands for no target both ways") {
    const std::array<std::uint32_t, 3> ids{7, 8, 9};
    const std::array<int, 3> teams{0, 1, 1};
    const std::array<glm::vec2, 3> places{{{0, 0}, {3, 0}, {90, 0}}};
    const std::array<std::uint32_t, 3> orders{0xffff'ffff, 0xffff'ffff, 0xffff'ffff};
    std::array<std::uint32_t, 3> targets{0xffff'ffff, 0xffff'ffff, 7};
    decide({.ids = ids,
            .positions = places,
            .teams = teams,
            .ranges = 4.0f,
            .forced_targets = orders,
            .targets = targets},
           {.stickiness = 1});
    CHECK(targets == std::array<std::uint32_t, 3>{8, 7, 0xffff'ffff});
}

TEST_CASE("a unit with a NaN or an infinity is left alone and harms no other") {
    tactica::Random random(2);
    for (std::size_t field = 0; field < 18; ++field) {
        Army army = random_army_with_melee(70, 20, random);
        Army without(army.begin(), army.end() - 1);
        *numbers_of(army.back())[field] = field % 2 == 0 ? support::nan : -support::infinity;
        army.back().target = 5;
        army.back().firing_at = 5;
        CHECK(decide(army).skipped == 1);
        decide(without);
        CHECK(std::equal(without.begin(), without.end(), army.begin(), decided_alike));
        CHECK(army.back().target == 5);
        CHECK(army.back().firing_at == combat::nobody);
    }
}

TEST_CASE("the dead decide nothing, and the living decide as if they were gone") {
    tactica::Random random(9);
    Army army = random_army(140, 20, random);
    Army living(army.begin(), army.begin() + 70);
    for (std::size_t i = 70; i < army.size(); ++i) army[i].health = 0;
    CHECK(decide(army).fighting == decide(living).fighting);
    CHECK(std::equal(living.begin(), living.end(), army.begin(), decided_alike));
    for (std::size_t i = 70; i < army.size(); ++i)
        CHECK((army[i].firing_at == combat::nobody && army[i].wanted == glm::vec2(0)));
}

TEST_CASE("huge, tiny, negative and coincident numbers give finite velocities within top speed") {
    constexpr std::array hard{0.0f, 1e-44f, 1e-30f, 1e-19f, 1e-7f, 1.0f, 1e9f, 1e19f, 3e38f};
    tactica::Random random(3);
    const auto pick = [&] { return hard[random.below(hard.size())]; };
    const Yard yard;
    WildNavigator wild;
    const std::array<tactica::NavigatorRef, 4> navigators{yard, {}, wild, {}};
    std::size_t wrong = 0;
    for (int round = 0; round < 600; ++round) {
        const std::size_t count = random.below(round % 10 == 0 ? 300 : 30);
        Army army = random_army_with_melee(count, round % 3 == 0 ? 10 : pick(), random);
        for (Soldier& unit : army) {
            for (float* number : numbers_of(unit)) {
                if (random.chance(0.15f)) *number = pick();
                if (random.chance(0.05f)) *number = -*number;
            }
            if (random.chance(0.3f)) unit.route = wild_route(random);
        }
        const auto length = [&] { return (std::min)(pick(), 1e15f); };
        const combat::Settings settings{length(),          length(), length(), 1,
                                        length() + 1e-44f, length(), length()};
        decide(army, settings, pick(), navigators[random.below(4)]);
        for (const Soldier& unit : army) {
            const float limit = (std::max)(unit.top_speed, 0.0f) * 1.001f + 1e-18f;
            wrong += !(std::hypot(unit.wanted.x, unit.wanted.y) <= limit);
            wrong += !(std::hypot(unit.facing.x, unit.facing.y) <= 1.01f);
        }
    }
    CHECK(wrong == 0);
}

TEST_CASE("ordinary and coincident armies raise no floating-point flag") {
    tactica::Random random(4);
    const Yard yard{.low = glm::vec2(0)};
    for (const float side : {0.0f, 40.0f}) {
        for (const float dt : {0.0f, 0.05f}) {
            Army army = random_army_with_melee(333, side, random);
            CHECK_FALSE(support::would_trap([&] { decide(army, {.stickiness = 1}, dt, yard); }));
        }
    }
}

TEST_CASE("a copy's ticks with callables and a navigator neither allocate nor trap") {
    tactica::Random random(10);
    Army army = random_army_with_melee(333, 40, random);
    for (std::size_t i = 0; i < army.size(); i += 3) {
        army[i].selection = TargetSelection::custom;
        army[i + 1].behaviour = Behaviour::custom;
    }
    combat::Units units = all_views_of(army);
    auto original = must(combat::Commander::create());
    original.reserve(army.size());
    auto commander = original; // A copy has lost the room.
    SUBCASE("reserved") {
        commander.reserve(army.size());
        commander.reserve(1);
    }
    SUBCASE("warm") {
        units.can_target = [](std::uint32_t, std::uint32_t) { return false; };
        units.select = [](std::uint32_t, std::span<const std::uint32_t>) { return combat::nobody; };
        units.behave = [](const combat::Duel&) { return std::optional<glm::vec2>(); };
        REQUIRE(commander.step(units, 0.1f));
    }
    units.can_target = [](std::uint32_t attacker, std::uint32_t target) {
        return (attacker + target) % 3 != 0;
    };
    units.select = [](std::uint32_t, std::span<const std::uint32_t> enemies) { return enemies.back(); };
    units.behave = [](const combat::Duel& duel) { return std::optional(duel.toward * duel.gap); };
    const Yard yard{.low = glm::vec2(0), .high = glm::vec2(40)};
    CHECK(support::runs_cleanly([&] { CHECK(must(commander.step(units, 0.1f, yard)).firing > 50); }));
}

TEST_CASE("decisions do not depend on the order of units, nor on the unit of length") {
    tactica::Random random(6);
    Army army = random_army_with_melee(500, 60, random);
    Army shuffled = army;
    Army enlarged = army;
    const combat::Settings settings{.stickiness = 1};
    CHECK(decide(army, settings).firing > 100);

    random.shuffle(shuffled);
    decide(shuffled, settings);
    CHECK(std::is_permutation(army.begin(), army.end(), shuffled.begin(), decided_alike));

    for (Soldier& unit : enlarged) {
        for (std::size_t i = 0; i < 8; ++i) *numbers_of(unit)[i] *= 128;
        unit.leash *= 128;
        unit.half_extent *= 128;
    }
    decide(enlarged, combat::scaled(settings, 128));
    for (Soldier& unit : enlarged) unit.wanted /= 128;
    CHECK(std::equal(army.begin(), army.end(), enlarged.begin(), decided_alike));
}

TEST_CASE("callables are called on the calling thread") {
    tactica::Random random(7);
    Army army = random_army(2000, 100, random);
    combat::Units units = views_of(army);
    std::size_t batches = 0;
    const auto executor = [&](std::size_t count, const tactica::Task& task) {
        ++batches;
        support::ShuffledExecutor()(count, task);
    };
    auto commander = must(combat::Commander::create());
    REQUIRE(commander.step(units, 0.1f, {}, executor));
    CHECK(std::exchange(batches, 0) > 0);
    units.can_target = [](std::uint32_t, std::uint32_t) { return true; };
    REQUIRE(commander.step(units, 0.1f, {}, executor));
    CHECK(batches == 0);
}

TEST_CASE("callables that are declared safe run on the executor, with the same result") {
    tactica::Random random(7);
    Army army = random_army(5000, 150, random);
    for (std::size_t i = 0; i < army.size(); i += 2) army[i].selection = TargetSelection::custom;
    Army serial = army;
    bool is_in_task = false;
    std::size_t calls_in_tasks = 0;
    const auto executor = [&](std::size_t count, const tactica::Task& task) {
        is_in_task = true;
        support::ShuffledExecutor()(count, task);
        is_in_task = false;
    };
    for (Army* const each : {&serial, &army}) {
        combat::Units units = views_of(*each);
        units.can_target = [](std::uint32_t attacker, std::uint32_t target) {
            return (attacker + target) % 3 != 0;
        };
        units.select = [&](std::uint32_t attacker, std::span<const std::uint32_t> enemies) {
            calls_in_tasks += is_in_task ? 1 : 0;
            return enemies[attacker % enemies.size()];
        };
        units.callables_are_thread_safe = each == &army;
        REQUIRE(must(combat::Commander::create()).step(units, 0.1f, {}, executor));
    }
    CHECK(calls_in_tasks > 2000);
    CHECK(std::equal(army.begin(), army.end(), serial.begin(), decided_alike));
}

TEST_CASE("a commander that has seen other ids decides as a fresh one does") {
    tactica::Random random(11);
    const Army reserves = random_army_with_melee(400, 30, random);
    Army army;
    std::size_t enlisted = 0;
    auto veteran = must(combat::Commander::create());
    for (int tick = 0; tick < 12; ++tick) {
        std::erase_if(army, [&](const Soldier&) { return random.chance(0.2f); });
        for (std::uint32_t i = random.below(3) * 15; i > 0; --i) army.push_back(reserves[enlisted++]);
        if (tick % 3 == 0) random.shuffle(army);
        Army copy = army;
        REQUIRE(veteran.step(all_views_of(army), 0.125f));
        decide(copy);
        CHECK(std::equal(army.begin(), army.end(), copy.begin(), decided_alike));
    }
}

TEST_CASE("after reserve no tick allocates, and memory follows the number of units") {
    tactica::Random random(8);
    auto commander = must(combat::Commander::create({.clusters_enemies = true}));
    const std::size_t usual = support::bytes_allocated_during([&] { commander.reserve(1000); });
    for (const float side : {1.0f, 100.0f, 1e6f}) {
        Army army = random_army(1000, side, random);
        // Nearly every unit is then a group of its own, both to its team and to the enemy.
        for (Soldier& unit : army) unit.team = unit.id % 100 == 0 ? 0 : 2;
        const combat::Units units = views_of(army);
        CHECK(support::allocations_during([&] { REQUIRE(commander.step(units, 0.1f)); }) == 0);
    }
    Army army = random_army(10'000, 1e6f, random);
    CHECK(support::bytes_allocated_during([&] { decide(army); }) < 11 * usual);
}

TEST_CASE("the scenario's hash depends neither on the executor nor on reloading") {
    determinism::Run plain;
    determinism::run_combat(plain);
    determinism::run_combat_siege(plain);
    support::ShuffledExecutor shuffled;
    determinism::Run varied{.executor = shuffled, .reloads = {true}};
    determinism::run_combat(varied);
    determinism::run_combat_siege(varied);
    CHECK(plain.hash == varied.hash);
}
