// A Stepper among formations that mind each other: navigators, executors, order, saves and memory.

#include "campaign.hpp"
#include "tests/support/allocations.hpp"

namespace parade {
namespace {

/// Companies of several shapes that cross, share two gates, divide, go round firm lines and want one goal.
Campaign busy_campaign(Field* field, std::uint64_t seed) {
    tactica::Random random(seed);
    Campaign campaign(field);
    campaign.avoids = false;
    campaign.dt = 0.1f;
    for (int i = 0; i < 6; ++i) {
        const bool goes_east = i < 4;
        const Settings settings{
            .layout = {.shape = i == 1 ? Shape::circle : Shape::ranks, .units_per_line = 5},
            .may_divide = i == 2};
        Formation& troop =
            campaign.raise(i == 2 ? 40 : 12, {goes_east ? 22 : 80, 8 + 12 * (i % 4)}, eastward, settings);
        if (i == 3) campaign.enlist(troop, 4, {70, 52});
        troop.move_to({.goal = {goes_east ? 78 : 20, random.uniform(28, 32)}});
    }
    campaign.post_line({64, 22}, {66, random.uniform(28, 36)});
    campaign.post_line({30, 40}, {random.uniform(34, 40), 44});
    return campaign;
}

bool have_same_units(const Campaign& sorted, const Campaign& other) {
    return other.count([&](const Unit& unit) {
        return unit.id >= sorted.units.size() || (unit.position == sorted.units[unit.id].position &&
                                                  unit.facing == sorted.units[unit.id].facing);
    }) == other.units.size();
}

TEST_CASE(
    "formations that mind each other go on alike after a save, a shuffle of the units or a new Stepper") {
    Field field(wall_with_gates({24, 34}, 2));
    for (std::uint64_t seed = 0; seed < 2; ++seed) {
        CAPTURE(seed);
        Campaign kept = busy_campaign(seed == 0 ? &field : nullptr, seed);
        Campaign upset = kept;
        tactica::Random random(seed);
        std::vector<std::byte> bytes;
        for (std::size_t tick = 0; tick < 450; ++tick) {
            Formation& troop = upset.formations[tick % 6];
            troop.save(bytes);
            troop = must(Formation::load(bytes));
            if (tick % 5 == 0) random.shuffle(upset.units);
            if (tick % 31 == 0) upset.stepper = Stepper();
            kept.tick();
            upset.tick();
            if (!have_same_units(kept, upset)) FAIL("they differ at tick ", tick);
        }
        CHECK(kept.finish());
        CHECK(upset.formations[2].settings().may_divide);
    }
}

/// Passes calls on, and notes any that come while it is `is_forbidden`.
struct GuardedNavigator {
    tactica::navigation::Pathfinder& finder;
    bool is_forbidden = false;
    bool was_misused = false;

    tactica::navigation::Pathfinder& used() {
        was_misused = was_misused || is_forbidden;
        return finder;
    }
    Reach find_path(vec2 from, vec2 to, tactica::Path& path) { return used().find_path(from, to, path); }
    std::optional<vec2> nearest_point(vec2 point) { return used().nearest_point(point); }
    tactica::Walk walk(vec2 from, vec2 to) { return used().walk(from, to); }
};

TEST_CASE("steering runs on an executor with the same bits, and never calls the navigator there") {
    Field field(wall_with_gates({24, 34}, 2));
    Campaign plain = busy_campaign(&field, 3);
    REQUIRE(plain.formations[5].add(0));
    // Enough units for each formation to be a task.
    while (plain.units.size() < 6200) plain.units.push_back({{.id = plain.units.size()}});
    Campaign tasked = plain;
    GuardedNavigator navigator{field.finder};
    std::size_t tasks = 0;
    const auto backward = [&](std::size_t count, const tactica::Task& task) {
        navigator.is_forbidden = true;
        for (tasks += count; count-- > 0;) task(count);
        navigator.is_forbidden = false;
    };
    for (int tick = 0; tick < 400; ++tick) {
        plain.dt = tasked.dt = tick % 40 == 39 ? 0.5f : 0.1f;
        REQUIRE(plain.stepper.step(plain.formations, plain.views(), plain.dt, navigator));
        REQUIRE(tasked.stepper.step(tasked.formations, tasked.views(), tasked.dt, navigator, backward));
        plain.move();
        tasked.move();
    }
    CHECK(tasks == 6 * 400);
    CHECK_FALSE(navigator.was_misused);
    CHECK(have_same_units(plain, tasked));
}

TEST_CASE("each formation may have a navigator of its own") {
    Field field(wall_with_gates({54}, 4));
    Campaign campaign;
    campaign.avoids = false;
    for (const float y : {8.0f, 20.0f}) campaign.raise(8, {30, y}).move_to({.goal = {70, y}});
    std::vector<tactica::NavigatorRef> navigators{{}, field.finder};
    std::array<float, 2> furthest{};
    while (campaign.count_in(State::arrived) < 2 && campaign.seconds < 60) {
        REQUIRE(campaign.stepper.step(campaign.formations, campaign.views(), campaign.dt, navigators));
        campaign.move();
        for (std::size_t i = 0; i < 2; ++i)
            furthest[i] = std::max(furthest[i], campaign.formations[i].leader().y);
    }
    CHECK(furthest[0] < 9);
    CHECK(furthest[1] > 54);
    CHECK(campaign.count_in(State::arrived) == 2);

    navigators.pop_back();
    CHECK(refused_with(campaign.stepper.step(campaign.formations, campaign.views(), 1, navigators),
                       "navigators must have 2"));
    CHECK(campaign.stepper.step(campaign.formations, campaign.views(), 1, {}));
    const std::vector<std::uint32_t> too_few{0};
    Units units = campaign.views();
    units.teams = too_few;
    CHECK(refused_with(campaign.stepper.step(campaign.formations, units, 1), "teams"));
}

TEST_CASE("formations far away change nothing, and each finds only those near it") {
    namespace inner = tactica::formation::detail;
    Campaign few = busy_campaign(nullptr, 4);
    Campaign many = few;
    for (int i = 0; i < 100; ++i) {
        const vec2 start(1000 + 100 * (i / 10), 100 * (i % 10));
        many.raise(2, start).move_to({.goal = start + vec2(60, 0)});
    }
    few.run(12);
    many.run(12);
    CHECK(have_same_units(few, many));

    inner::Workspace work;
    for (Formation& each : many.formations) {
        work.add_entry(inner::FormationAccess::data(each), inner::FormationAccess::demand(each), {});
        work.entries.back().is_present = true;
    }
    work.neighbours.begin_step(work.entries, work.units, work.sides);
    for (const inner::Entry& own : work.entries) {
        const auto box = tactica::detail::Box::around(own.formation->leader.position, 80);
        std::vector<const inner::Entry*> expected;
        for (const inner::Entry& other : work.entries) {
            if (&other != &own && other.formation->traffic.outlook.reach.overlaps(box))
                expected.push_back(&other);
        }
        work.neighbours.find(own, box);
        CHECK(std::ranges::equal(work.neighbours.found, expected));
    }
}

TEST_CASE("after reserve, formations that mind each other allocate nothing") {
    Field field(wall_with_gates({24, 34}, 2));
    const auto allocations = [&] {
        Campaign campaign = busy_campaign(&field, 5);
        campaign.stepper.reserve({.members = 40, .units = campaign.units.size()}, campaign.formations);
        return support::allocations_during([&] { campaign.run(50); });
    };
    allocations(); // Warms the finder.
    CHECK(allocations() == 0);
}

TEST_CASE("formations that mind each other do not trap, even from one spot") {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        CAPTURE(seed);
        Campaign campaign = busy_campaign(nullptr, seed);
        for (Unit& unit : campaign.units) {
            if (seed % 2 == 1) unit.position = vec2(50, 30);
            if (seed == 2) unit.radius = 0;
            if (seed == 3 && unit.id < 24) unit.speed = 0;
        }
        CHECK_FALSE(support::would_trap([&] { campaign.run(25); }));
    }
}

} // namespace
} // namespace parade
