// Targets behind walls, and walls behind artillery.

#include "field.hpp"
#include "fixture.hpp"

namespace {

/// Moves units over a town's mesh without avoidance, and counts the searches.
struct Pursuit {
    Town& town;
    bool remembers;
    combat::Settings settings{};
    Army army{};
    std::size_t searches = 0;
    std::size_t most_searches_in_a_tick = 0;
    std::uint32_t most_work = 0;

    tactica::Reach find_path(glm::vec2 from, glm::vec2 to, tactica::Path& path) {
        return find_path_within(from, to, {}, path);
    }
    tactica::Reach find_path_within(glm::vec2 from, glm::vec2 to, tactica::SearchLimit limit,
                                    tactica::Path& path) {
        ++searches;
        most_work = (std::max)(most_work, limit.work);
        return town.finder.find_path_within(from, to, limit, path);
    }
    [[nodiscard]] std::optional<glm::vec2> nearest_point(glm::vec2 point) const {
        return town.finder.nearest_point(point);
    }
    [[nodiscard]] tactica::Walk walk(glm::vec2 from, glm::vec2 to) const {
        return town.finder.walk(from, to);
    }

    /// Each tick has a fresh commander, so only the views remember. Returns when unit 0 first fired, or -1.
    float run(float seconds) {
        constexpr float dt = 0.0625f;
        float first_shot = -1;
        for (int tick = 0; static_cast<float>(tick) * dt < seconds; ++tick) {
            combat::Units units = all_views_of(army);
            if (!remembers) units.routes = {};
            const std::size_t before = searches;
            decide(units, settings, dt, *this);
            most_searches_in_a_tick = (std::max)(most_searches_in_a_tick, searches - before);
            if (first_shot < 0 && army[0].firing_at != combat::nobody)
                first_shot = static_cast<float>(tick) * dt;
            for (Soldier& unit : army) {
                if (unit.wanted != glm::vec2(0))
                    unit.wanted =
                        (town.mesh.slide(unit.position, unit.position + unit.wanted * dt) - unit.position) /
                        dt;
            }
            carry_out(army, dt);
        }
        return first_shot;
    }
};

constexpr Soldier raider{.radius = 0.35f, .top_speed = 3, .range = 0, .health = 1e6f};
constexpr Soldier dummy{.team = 1, .radius = 0.35f, .top_speed = 0, .range = 0, .health = 1e4f};

/// Runs a test without and with the view of routes.
void with_and_without_routes(Town& town, const auto& test) {
    for (const bool remembers : {false, true}) {
        CAPTURE(remembers);
        Pursuit pursuit{town, remembers};
        test(pursuit);
    }
}

bool is_hurt(const Soldier& unit) {
    return unit.health < dummy.health;
}

} // namespace

TEST_CASE("a unit takes the shortest path round a wall to its target, with or without orders") {
    Town town(60, {{{29, 20}, {31, 40}}});
    for (const std::uint64_t order : {std::uint64_t{1}, combat::no_target}) {
        for (const Behaviour behaviour :
             {Behaviour::advance_and_hold, Behaviour::overrun, Behaviour::bounce}) {
            with_and_without_routes(town, [&](Pursuit& pursuit) {
                enlist(pursuit.army, raider, {{24, 31}});
                enlist(pursuit.army, dummy, {{36, 30}});
                pursuit.army[0].forced_target = order;
                pursuit.army[0].behaviour = behaviour;
                // By the corners at y = 40.35, less the reach of 0.8, it is 24.1 metres.
                CHECK(pursuit.run(9) == doctest::Approx(24.1 / 3).epsilon(0.04));
                if (pursuit.remembers) CHECK(pursuit.searches <= 12);
            });
        }
    }
}

TEST_CASE("a unit under orders finds its way out of a pocket and through a maze, and faces where it walks") {
    Town town(60, {{{10, 0}, {11, 50}}, {{20, 10}, {21, 60}}, {{30, 0}, {31, 50}}, {{2, 20}, {10, 21}}});
    with_and_without_routes(town, [](Pursuit& pursuit) {
        enlist(pursuit.army, raider, {{9, 19}});
        enlist(pursuit.army, dummy, {{35, 19}});
        pursuit.army[0].forced_target = 1;
        pursuit.run(1);
        CHECK(pursuit.army[0].facing.x < -0.9f);
        CHECK(pursuit.run(56) > 45);
    });
}

TEST_CASE("an archer shoots over a wall rather than walk round it") {
    Town town(60, {{{29, 20}, {31, 40}}});
    Pursuit pursuit{town, true};
    enlist(pursuit.army, {.range = 8}, {{20, 30}});
    enlist(pursuit.army, dummy, {{34, 30}});
    CHECK(pursuit.run(4) == doctest::Approx(2.85).epsilon(0.03));
    CHECK(pursuit.searches == 0);
}

TEST_CASE("a unit passes over enemies that it cannot reach for one that it can") {
    Town town(60, {{{29, 0}, {31, 60}}, {{20, 27}, {21, 33}}});
    for (const std::uint64_t order : {std::uint64_t{2}, combat::no_target}) {
        for (const glm::vec2 place :
             {glm::vec2(27, 42), glm::vec2(16, 30)}) { // In the open, and behind a wall.
            with_and_without_routes(town, [&](Pursuit& pursuit) {
                enlist(pursuit.army, raider, {{27, 30}});
                enlist(pursuit.army, dummy, {place});
                for (int i = 0; i < 40; ++i) enlist(pursuit.army, dummy, {{32 + i / 10, 25 + i % 10}});
                pursuit.army[0].forced_target = order;
                pursuit.run(6);
                CHECK(is_hurt(pursuit.army[1]));
                if (pursuit.remembers) CHECK(pursuit.searches <= 20);
            });
        }
    }
}

TEST_CASE("with nobody else to attack, a unit keeps formation, or under orders goes as near as it can") {
    Town town(60, {{{29, 0}, {31, 60}}});
    with_and_without_routes(town, [](Pursuit& pursuit) {
        enlist(pursuit.army, raider, {{22, 24}});
        enlist(pursuit.army, dummy, {{33, 30}});
        const Soldier& unit = pursuit.army[0];
        pursuit.run(2);
        CHECK(
            (unit.keeps_formation && unit.target == combat::no_target && unit.position == glm::vec2(22, 24)));
        pursuit.army[0].forced_target = 1;
        pursuit.run(5);
        CHECK(is_at(unit.position, {28.65f, 30}, 0.05f));
        CHECK((is_at(unit.wanted, {0, 0}, 0.01f) && unit.route.is_unreachable == pursuit.remembers));

        enlist(pursuit.army, dummy, {{27.9f, 30}});
        CHECK(pursuit.run(1) >= 0);
    });
}

TEST_CASE("a unit notices when a wall opens") {
    Town closed(60, {{{29, 0}, {31, 60}}});
    Town open(60, {{{29, 0}, {31, 34}}});
    Pursuit before{closed, true};
    enlist(before.army, raider, {{26, 30}});
    enlist(before.army, dummy, {{33, 30}});
    before.run(0.5f);
    Pursuit after{open, true, {}, before.army};
    CHECK(after.run(6) > 0);
}

TEST_CASE("a crowd shares its searches, and all get round") {
    Town town(60, {{{29, 20}, {31, 40}}});
    with_and_without_routes(town, [](Pursuit& pursuit) {
        pursuit.settings = {.searches_per_tick = 2, .search_work = 500};
        enlist(pursuit.army, dummy, {{36, 30}});
        for (int i = 0; i < 50; ++i) enlist(pursuit.army, raider, {{18 + i / 10, 25 + i % 10}});
        for (Soldier& unit : pursuit.army) unit.forced_target = 0;
        pursuit.run(13);
        CHECK(std::all_of(pursuit.army.begin() + 1, pursuit.army.end(),
                          [](const Soldier& unit) { return unit.position.x > 34; }));
        CHECK((pursuit.most_searches_in_a_tick <= 2 && pursuit.most_work == 500));
    });
}

TEST_CASE("units that cannot share a search take turns") {
    Town town(200, {{{99, 3}, {101, 197}}});
    Pursuit pursuit{town, true, {.engage_distance = 5, .searches_per_tick = 1}};
    for (int i = 0; i < 12; ++i) {
        enlist(pursuit.army, raider, {{95, 15 + 15 * i}});
        pursuit.army.back().forced_target = pursuit.army.size();
        enlist(pursuit.army, dummy, {{105, 15 + 15 * i}});
    }
    pursuit.run(0.75f);
    CHECK(pursuit.most_searches_in_a_tick == 1);
    for (const Soldier& unit : pursuit.army) CHECK((unit.route.corner_count > 0) == (unit.team == 0));

    pursuit.settings.searches_per_tick = 0;
    pursuit.searches = 0;
    pursuit.run(2);
    CHECK(pursuit.searches == 0);
}

TEST_CASE("cornered artillery finds a spot to fire from") {
    // A corner, a wall, and a yard whose only way out is a bent alley.
    Town town(60, {{{34, 26}, {48, 28}},
                   {{34, 28}, {38, 32}},
                   {{42, 28}, {48, 30}},
                   {{34, 32}, {43, 34}},
                   {{44, 30}, {48, 40}},
                   {{34, 34}, {43, 40}}});
    const std::array<std::array<glm::vec2, 2>, 3> scenes{
        {{{{1, 1.2f}, {3.2f, 3.4f}}}, {{{1, 20}, {4.2f, 20}}}, {{{38.6f, 28.6f}, {40.5f, 30}}}}};
    for (const auto& scene : scenes) {
        for (const std::uint64_t order : {std::uint64_t{1}, combat::no_target}) {
            with_and_without_routes(town, [&](Pursuit& pursuit) {
                enlist(
                    pursuit.army,
                    {.radius = 0.35f, .top_speed = 3, .range = 12, .least_range = 4, .forced_target = order},
                    {scene[0]});
                enlist(pursuit.army, dummy, {scene[1]});
                CAPTURE(scene[0].x);
                CHECK(pursuit.run(5) > 0);
                CHECK(tactica::detail::distance(pursuit.army[0].position, scene[1]) < 6);
            });
        }
    }
}

TEST_CASE("artillery that has no such spot fires at another enemy") {
    Town town(60, {{{0, 4}, {5, 5}}, {{4, 0}, {5, 4}}});
    with_and_without_routes(town, [](Pursuit& pursuit) {
        enlist(pursuit.army, {.radius = 0.35f, .range = 12, .least_range = 4, .forced_target = 1}, {{1, 1}});
        enlist(pursuit.army, dummy, {{2, 2}, {9, 1}});
        CHECK(pursuit.run(1) == 0);
        CHECK(is_hurt(pursuit.army[2]));
    });
}
