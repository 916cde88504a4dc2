// Hard input, and the promises that every module makes.

#include "scene.hpp"
#include "tests/determinism/avoidance.hpp"
#include "tests/support/allocations.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/wild.hpp"

#include <glm/vec3.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

using namespace scenes;

namespace {

/// Two blocks walking into each other in a room, with every optional view in use.
Scene busy_scene(int columns = 6) {
    Scene scene{.walls = support::must(avoidance::Walls::create(outline(two_rooms(), 0.35f))),
                .tells_goals = true,
                .tells_limits = true};
    scene.add_block({-10, -5}, columns, 9, 0.8f, {.radius = 0.35f}, {20, -3});
    scene.add_block({-3, 0}, 5, 1, 0, {.priority = 1}, {-20, 0});
    for (std::size_t i = 0; i < scene.walkers.size(); ++i) {
        Walker& walker = scene.walkers[i];
        walker.id = i;
        walker.team = i % 5 == 0 ? 1 : 0;
        walker.holds_ground = i % 7 == 3;
        walker.acceleration = i % 3 == 0 ? 0.5f : 0;
        walker.moves_along_facing = i % 4 == 0;
    }
    scene.aim();
    return scene;
}

float extreme(tactica::Random& random) {
    constexpr std::array<float, 12> values{0, 1e-44f, 1e-30f, 1e-15f, 1e-7f, 0.35f,
                                           1, 3,      1e9f,   1e15f,  1e25f, 3.4e38f};
    return values[random.below(values.size())];
}

vec2 extreme_point(tactica::Random& random) {
    vec2 point(0);
    for (int axis = 0; axis < 2; ++axis) {
        point[axis] = extreme(random);
        if (random.chance(0.5f)) point[axis] = -point[axis];
    }
    return point;
}

} // namespace

TEST_CASE("bad settings are refused by name, and change nothing") {
    using avoidance::Crowd;
    CHECK(support::refused_with(Crowd::create({.horizon = -1}), "horizon must be from 0 to 1000, got -1"));
    CHECK(support::refused_with(Crowd::create({.wall_horizon = support::nan}), "wall_horizon"));
    CHECK(support::refused_with(Crowd::create({.range = 0}), "range must be above 0"));
    CHECK(support::refused_with(Crowd::create({.range = 1e10f}), "range must be at most"));
    CHECK(support::refused_with(Crowd::create({.neighbour_cap = 0}), "neighbour_cap must be from 1 to 32"));
    CHECK(support::refused_with(Crowd::create({.neighbour_cap = 33}), "neighbour_cap must be from 1 to 32"));
    CHECK(support::refused_with(Crowd::create({.push = 1.5f}), "push"));
    Crowd crowd = support::must(Crowd::create({.horizon = 3}));
    CHECK(support::refused_with(crowd.set_settings({.sidestep = support::infinity}), "sidestep"));
    for (const float scale : support::bad_scales)
        CHECK(support::refused_with(crowd.set_settings(avoidance::scaled({}, scale)), "range"));
    CHECK(crowd.settings().horizon == 3);
}

TEST_CASE("a bad step is refused by name, and changes nothing") {
    Scene scene = busy_scene();
    const auto refuses = [&](const auto& spoil, const char* cause, float dt = 0.05f) {
        avoidance::Units units = scene.units();
        spoil(units);
        return support::refused_with(scene.crowd.step(units, dt), cause);
    };
    const std::vector<vec2> points(3, vec2(0));
    const std::vector<std::uint32_t> numbers(3);
    CHECK(refuses([](auto&) {}, "dt must be at least 0", -1));
    CHECK(refuses([](auto&) {}, "dt must be finite", support::nan));
    CHECK(refuses([](auto& units) { units.positions = vec2(0); }, "positions must be a view"));
    CHECK(refuses(
        [](auto& units) { units.positions = tactica::view(5'000'000, [](std::size_t) { return vec2(0); }); },
        "positions must have at most 4194304"));
    CHECK(refuses([](auto& units) { units.velocities = {}; }, "velocities must have 59 elements, got 0"));
    CHECK(refuses([&](auto& units) { units.wanted_velocities = points; }, "wanted_velocities must have 59"));
    CHECK(refuses([](auto& units) { units.radii = {}; }, "radii"));
    CHECK(refuses([](auto& units) { units.top_speeds = {}; }, "top_speeds"));
    CHECK(refuses([&](auto& units) { units.priorities = numbers; }, "priorities"));
    CHECK(refuses([&](auto& units) { units.layers = numbers; }, "layers"));
    CHECK(refuses([&](auto& units) { units.masks = numbers; }, "masks"));
    CHECK(refuses([&](auto& units) { units.goals = points; }, "goals"));
    CHECK(refuses([&](auto& units) { units.teams = numbers; }, "teams"));
    CHECK(refuses([&](auto& units) { units.ids = numbers; }, "ids"));
    CHECK(refuses([&](auto& units) { units.accelerations = numbers; }, "accelerations"));
    CHECK(refuses([&](auto& units) { units.turn_rates = numbers; }, "turn_rates"));
    std::array<bool, 3> flags{};
    std::array<vec2, 3> facings{};
    std::array<std::uint32_t, 3> indices{};
    CHECK(refuses([&](auto& units) { units.holds_ground = flags; }, "holds_ground"));
    CHECK(refuses([&](auto& units) { units.moves_along_facing = flags; }, "moves_along_facing"));
    CHECK(refuses([&](auto& units) { units.facings = facings; }, "facings"));
    CHECK(refuses([&](auto& units) { units.arrived = flags; }, "arrived"));
    CHECK(refuses([&](auto& units) { units.held_up_by = indices; }, "held_up_by"));
    CHECK(refuses([](auto& units) { units.facings = {}; }, "need facings"));
    CHECK(refuses([](auto& units) { units.goals = {}; }, "arrived needs goals"));
    CHECK(scene.fastest() == 0);
}

TEST_CASE("no units, and a dt of 0, change nothing") {
    Scene scene = busy_scene();
    CHECK(support::must(scene.crowd.step({}, 0.05f)).skipped == 0);
    scene.walkers[0].velocity = {7, 0};
    CHECK(scene.crowd.step(scene.units(), 0, scene.walls));
    CHECK(scene.walkers[0].velocity == vec2(7, 0));
    CHECK(scene.walkers[1].velocity == vec2(0));
}

TEST_CASE("a unit with a bad number is left as it is, counted, and harms no other") {
    Scene clean = busy_scene();
    clean.move();
    for (const float bad : {support::nan, support::infinity, -support::infinity}) {
        const vec2 spot(-9, -4.5f);
        Scene scene = busy_scene();
        const std::vector<Walker> spoilt{{.position = {bad, 0}},
                                         {.position = spot, .goal = {0, bad}},
                                         {.position = spot, .radius = bad},
                                         {.position = spot, .top_speed = bad},
                                         {.position = spot, .velocity = {bad, 1}},
                                         {.position = spot, .wanted = {1, bad}},
                                         {.position = spot, .acceleration = bad},
                                         {.position = spot, .turn_rate = bad},
                                         {.position = spot, .facing = {bad, 0}}};
        scene.walkers.insert(scene.walkers.begin(), spoilt.begin(), spoilt.end());
        const avoidance::Report report =
            support::must(scene.crowd.step(scene.units(), scene.dt, scene.walls));
        CHECK(report.skipped == spoilt.size());
        for (std::size_t i = 0; i < spoilt.size(); ++i) {
            CHECK(tactica::detail::to_bits(scene.walkers[i].velocity.x) ==
                  tactica::detail::to_bits(spoilt[i].velocity.x));
            CHECK(scene.walkers[i].velocity.y == spoilt[i].velocity.y);
        }
        for (std::size_t i = 0; i < clean.walkers.size(); ++i) {
            CHECK(scene.walkers[spoilt.size() + i].velocity == clean.walkers[i].velocity);
        }
    }
}

TEST_CASE("a radius or a top speed below 0 counts as 0") {
    const auto moved_with = [](float size) {
        Scene scene = busy_scene();
        scene.walkers[0].radius = size;
        scene.walkers[1].top_speed = size;
        CHECK(support::must(scene.crowd.step(scene.units(), scene.dt, scene.walls)).skipped == 0);
        return scene.walkers;
    };
    const std::vector<Walker> negative = moved_with(-1);
    const std::vector<Walker> zero = moved_with(0);
    for (std::size_t i = 0; i < zero.size(); ++i) CHECK(negative[i].velocity == zero[i].velocity);
}

TEST_CASE("a dead unit stands in the way unless its layers are 0") {
    for (const std::uint32_t layers : {1U, 0U}) {
        Scene scene{.walkers = {{.position = {-1.5f, 0}, .velocity = {2, 0}, .wanted = {2, 0}},
                                {.speed = 0, .top_speed = 0, .layers = layers}}};
        scene.move();
        CHECK((scene.walkers[0].velocity == vec2(2, 0)) == (layers == 0));
        CHECK(scene.walkers[1].velocity == vec2(0));
    }
}

TEST_CASE("finite input of any size gives finite velocities within the top speed") {
    tactica::Random random(7);
    for (int trial = 0; trial < 3000; ++trial) {
        Scene scene{.walkers = std::vector<Walker>(random.below(20)),
                    .tells_goals = trial % 2 == 0,
                    .tells_limits = trial % 3 == 0};
        for (Walker& walker : scene.walkers) {
            for (vec2* field :
                 {&walker.position, &walker.velocity, &walker.wanted, &walker.goal, &walker.facing}) {
                *field = random.chance(0.5f) ? extreme_point(random) : vec2(random.uniform(-2, 2), 0);
            }
            if (random.chance(0.3f)) walker.radius = extreme(random);
            if (random.chance(0.5f)) walker.top_speed = extreme(random);
            walker.priority = static_cast<std::int32_t>(random.below(2));
            walker.team = random.below(2);
            walker.holds_ground = random.chance(0.2f);
            walker.acceleration = extreme(random);
            walker.turn_rate = extreme(random);
            walker.moves_along_facing = random.chance(0.5f);
        }
        std::vector<tactica::Wall> walls(random.below(6));
        vec2 last(0);
        for (tactica::Wall& wall : walls) {
            wall = {last, tactica::detail::limited(extreme_point(random), 9e8f),
                    std::min(extreme(random), 1e9f)};
            last = wall.to;
        }
        REQUIRE(scene.walls.assign(walls));
        REQUIRE(scene.crowd.set_settings({.horizon = std::min(extreme(random), 1000.0f),
                                          .wall_horizon = std::min(extreme(random), 1000.0f),
                                          .range = std::clamp(extreme(random), 1e-44f, 1e9f),
                                          .neighbour_cap = 1 + static_cast<int>(random.below(32)),
                                          .push = std::min(extreme(random), 1.0f),
                                          .sidestep = std::min(extreme(random), 1.0f)}));
        const float dt = std::max(extreme(random), 1e-44f);
        REQUIRE_FALSE(support::would_trap(
            [&] { CHECK(support::must(scene.crowd.step(scene.units(), dt, scene.walls)).skipped == 0); }));
        for (const Walker& walker : scene.walkers) {
            REQUIRE(tactica::detail::is_finite(walker.velocity));
            if (scene.tells_limits) REQUIRE(length(walker.facing) == doctest::Approx(1));
            REQUIRE(length(glm::dvec2(walker.velocity)) <=
                    static_cast<double>(walker.top_speed) * 1.001 + 1e-14);
        }
    }
}

TEST_CASE("views may be one value for all, and the ground of an engine's 3D doubles") {
    Scene scene{
        .walkers = {{.position = {-1, 0}, .wanted = {2, 0}}, {.position = {1, 0}, .wanted = {-2, 0}}}};
    const std::vector<glm::dvec3> positions{{-1, 5, 0}, {1, 6, 0}};
    std::vector<glm::dvec3> velocities{{0, -9, 0}, {0, -8, 0}};
    CHECK(scene.crowd.step({.positions = tactica::on_xz(tactica::view(positions)),
                            .velocities = tactica::on_xz(tactica::view(velocities)),
                            .wanted_velocities = tactica::view(scene.walkers, &Walker::wanted),
                            .radii = 0.5f,
                            .top_speeds = 3.0f,
                            .masks = 1U},
                           scene.dt));
    scene.move();
    CHECK(velocities[0] == glm::dvec3(scene.walkers[0].velocity.x, -9, scene.walkers[0].velocity.y));
    CHECK(velocities[0].z < 0);
}

TEST_CASE("ordinary input raises no floating-point trap") {
    Scene scene = busy_scene();
    scene.walkers.push_back({.position = {-12, -6}, .radius = 0, .speed = 0, .top_speed = 0});
    scene.walkers.push_back({.position = {400, 0}, .speed = 0});
    CHECK_FALSE(support::would_trap([&] { scene.run(5); }));
}

TEST_CASE("indexing no walls, points, twins and borders raises no trap") {
    std::vector<tactica::Wall> walls = outline(two_rooms(), 0.35f);
    walls.insert(walls.end(), 20, {vec2(1), vec2(1)});
    walls.insert(walls.end(), 2, {vec2(2), vec2(2), 0.35f});
    walls.insert(walls.end(), 20, walls.front());
    avoidance::Walls index;
    CHECK_FALSE(support::would_trap([&] { index = support::must(avoidance::Walls::create(walls)); }));
    CHECK(support::runs_cleanly([&] { CHECK((index.assign({}) && index.assign(walls))); }));
}

TEST_CASE("a warm or reserved step allocates nothing, nor does indexing as many walls again") {
    Scene scene = busy_scene();
    scene.tells_ids = true;
    SUBCASE("warm") {
        scene.tick();
    }
    SUBCASE("reserved") {
        scene.crowd.reserve(scene.walkers.size());
    }
    SUBCASE("a reserved copy") {
        scene.crowd.reserve(scene.walkers.size());
        scene.crowd = avoidance::Crowd(scene.crowd);
        scene.crowd.reserve(scene.walkers.size());
    }
    SUBCASE("a warm copy") {
        scene.tells_goals = false;
        scene.tick();
        scene.crowd = avoidance::Crowd(scene.crowd);
        scene.tick();
        scene.tells_goals = true;
    }
    CHECK(support::allocations_during([&] { scene.run(3); }) == 0);
    const std::vector<tactica::Wall> moved = outline(two_rooms({1, 1}), 0.35f);
    CHECK(support::allocations_during([&] { CHECK(scene.walls.assign(moved)); }) == 0);
}

TEST_CASE("memory follows the number of units and walls, not the size of the world") {
    const auto bytes = [](int rows, float spacing) {
        Scene scene;
        scene.add_block({0, 0}, 40, rows, spacing, {});
        std::vector<tactica::Wall> walls;
        walls.reserve(scene.walkers.size());
        for (const Walker& walker : scene.walkers)
            walls.push_back({walker.position, walker.position + vec2(spacing / 2)});
        return support::bytes_allocated_during([&] {
            CHECK(scene.walls.assign(walls));
            CHECK(scene.crowd.step(scene.units(), scene.dt, scene.walls));
        });
    };
    CHECK(bytes(250, 2) < 11 * bytes(25, 2));
    CHECK(bytes(25, 1e5f) == bytes(25, 2));
}

TEST_CASE("avoidance gives the same bits in any task order, and in a new crowd") {
    determinism::Run plain;
    determinism::run_avoidance(plain);
    determinism::run_avoidance_armies(plain);
    support::ShuffledExecutor shuffled;
    determinism::Run varied{.executor = shuffled, .reloads = {true}};
    determinism::run_avoidance(varied);
    determinism::run_avoidance_armies(varied);
    CHECK(plain.hash == varied.hash);
}
