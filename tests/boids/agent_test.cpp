// An agent's turn rate, least speed and facing, and holding a slot.

#include "tests/boids/birds.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace birds {
namespace {

constexpr float frame = 1.0f / 60;

template <class Vec>
double angle_between(const Vec& a, const Vec& b) {
    return 2 * std::asin(std::min<double>(1, glm::distance(glm::normalize(a), glm::normalize(b)) / 2));
}

template <class Vec>
boids::Agent<Vec> fighter(const Vec& position, const Vec& velocity) {
    return {.position = position,
            .velocity = velocity,
            .top_speed = 60,
            .top_acceleration = 45,
            .least_speed = 20,
            .turn_rate = 1.2f};
}

} // namespace

TEST_CASE_TEMPLATE("however it is pushed, an agent keeps to its turn rate, speeds and acceleration", Vec,
                   glm::vec2, glm::dvec3) {
    tactica::Random random(21);
    for (const float least : {0.0f, 3.0f, 8.0f}) {
        boids::Agent<Vec> agent{
            .velocity = at<Vec>(8), .least_speed = least, .turn_rate = 1.5f, .facing = at<Vec>(1)};
        Vec push(0);
        int breaches = 0;
        double fastest_turn = 0;
        for (int tick = 0; tick < 3000; ++tick) {
            if (tick % 50 == 0)
                push = tick % 200 == 0 ? Vec(agent.facing * Vec(-30)) : random_point<Vec>(random, 30);
            const auto before = agent;
            boids::advance(agent, push, frame);
            const double speed = glm::length(agent.velocity);
            fastest_turn = std::max(fastest_turn, angle_between(before.facing, agent.facing) * 60);
            if (speed < least - 1e-4 || speed > 8.0001) ++breaches;
            if (glm::distance(agent.velocity, before.velocity) * 60 > 20.1) ++breaches;
            if (speed > 0.1 && angle_between(agent.velocity, agent.facing) > 1e-3) ++breaches;
        }
        CHECK(breaches == 0);
        CHECK(std::abs(fastest_turn - 1.5) < 1e-3);
    }
}

TEST_CASE_TEMPLATE(
    "an agent that cannot stop turns round for a target dead astern, on a circle of speed over turn rate",
    Vec, glm::vec2, glm::vec3) {
    boids::Agent<Vec> agent{.velocity = at<Vec>(8), .least_speed = 8, .turn_rate = 0.5f};
    int ticks = 0;
    for (; ticks < 1000 && agent.velocity.x > -7.999f; ++ticks)
        boids::advance(agent, boids::seek(agent, at<Vec>(-1e5)), frame);
    CHECK(std::abs(ticks / 60.0 - 2 * std::numbers::pi) < 0.3);
    CHECK(std::abs(glm::length(agent.position) - 32) < 0.5f);
}

TEST_CASE("an agent faces the way that it moves, keeps its facing at rest, and turns on the spot") {
    boids::Agent<glm::vec2> loose;
    for (int tick = 0; tick < 300; ++tick) boids::advance(loose, boids::arrive(loose, {3, 4}, frame), frame);
    CHECK(glm::distance(loose.facing, glm::vec2(0.6f, 0.8f)) < 1e-3f);

    boids::Agent<glm::vec2> tank{.turn_rate = 1, .facing = {0, 5}};
    for (int tick = 0; tick < 60; ++tick) boids::advance(tank, boids::seek(tank, {0, -50}), frame);
    CHECK(tank.position == glm::vec2(0));
    CHECK(std::abs(tank.facing.y - std::cos(1.0f)) < 1e-4f);

    boids::Agent<glm::vec2> launched{.least_speed = 3, .facing = {0, 1}};
    CHECK(boids::advance(launched, {0, 0}, 0));
    CHECK(launched.velocity == glm::vec2(0));
    boids::advance(launched, {0, 0}, frame);
    CHECK(launched.velocity == glm::vec2(0, 3));
}

TEST_CASE("a slow turner arrives at a target inside its turning circle, and then holds still") {
    for (const float rate : {0.5f, 2.0f, 10.0f}) {
        for (const float aside : {0.5f, 5.0f, 30.0f}) {
            boids::Agent<glm::vec2> agent{.velocity = {8, 0}, .turn_rate = rate};
            glm::vec2 facing(0);
            for (int tick = 0; tick < 720; ++tick) {
                boids::advance(agent, boids::arrive(agent, {0, aside}, frame), frame);
                if (tick == 600) facing = agent.facing;
            }
            CHECK(glm::distance(agent.position, {0, aside}) < 1e-3f);
            CHECK(glm::distance(agent.facing, facing) < 1e-5f);
        }
    }
}

TEST_CASE_TEMPLATE(
    "a fighter joins from anywhere, and holds its slot as the leader flies straight or circles", Vec,
    glm::vec2, glm::dvec3) {
    using T = typename Vec::value_type;
    for (const double turn : {0.0, 0.35}) {
        for (const double start : {-100.0, 200.0}) {
            boids::Agent<Vec> leader;
            auto wingman = fighter(at<Vec>(start, 50, 30), at<Vec>(-30));
            boids::Slot<Vec> slot{.offset = at<Vec>(-10, -12, 3), .up = at<Vec>(0, 0, 1)};
            double worst = 0;
            for (int tick = 0; tick < 1800; ++tick) {
                const Vec ahead = at<Vec>(std::cos(turn * tick / 60), std::sin(turn * tick / 60));
                leader.velocity = ahead * T(40);
                const Vec place = leader.position - ahead * T(10) + at<Vec>(12 * ahead.y, -12 * ahead.x, 3);
                if (tick > 1200) worst = std::max<double>(worst, glm::distance(wingman.position, place));
                boids::advance(wingman, boids::hold_slot(wingman, leader, slot, frame), frame);
                leader.position += leader.velocity * T(frame);
            }
            CHECK(worst < (turn == 0 ? 0.01 : 0.15));
        }
    }
}

TEST_CASE("a wingman stays on its own side through a loop") {
    boids::Agent<glm::vec3> leader;
    auto wingman = fighter<glm::vec3>({0, 0, -10}, {40, 0, 0});
    boids::Slot<glm::vec3> slot{.offset = {0, 10, 0}, .last_up = {0, 1, 0}};
    float worst = 0;
    for (int tick = 0; tick < 800; ++tick) {
        const float pitch = static_cast<float>(tick) / 120;
        leader.velocity = 40.0f * glm::vec3(std::cos(pitch), std::sin(pitch), 0);
        worst = std::max(worst, glm::distance(wingman.position, leader.position - glm::vec3(0, 0, 10)));
        boids::advance(wingman, boids::hold_slot(wingman, leader, slot, frame), frame);
        leader.position += leader.velocity * frame;
    }
    CHECK(worst < 0.1f);
}

TEST_CASE("an up that is set once keeps the wing level through a climbing turn") {
    boids::Agent<glm::vec3> leader;
    auto wingman = fighter<glm::vec3>({0, 10, 0}, {30, 0, 20});
    boids::Slot<glm::vec3> slot{.offset = {0, 10, 0}, .up = {0, 0, 2}};
    for (int tick = 0; tick < 1200; ++tick) {
        const float yaw = static_cast<float>(tick) / 240;
        leader.velocity = {30 * std::cos(yaw), 30 * std::sin(yaw), 20};
        boids::advance(wingman, boids::hold_slot(wingman, leader, slot, frame), frame);
        leader.position += leader.velocity * frame;
    }
    CHECK(std::abs(wingman.position.z - leader.position.z) < 0.1f);
    CHECK(slot.up == glm::vec3(0, 0, 2));
}

TEST_CASE("a slot stays where it was when a leader with no facing stops") {
    boids::Agent<glm::vec2> leader{.velocity = {0, 1}};
    boids::Agent<glm::vec2> escort;
    boids::Slot<glm::vec2> slot{.offset = {-2, 1}};
    for (int tick = 0; tick < 300; ++tick) {
        boids::advance(escort, boids::hold_slot(escort, leader, slot, frame), frame);
        leader.velocity = glm::vec2(0);
    }
    CHECK(glm::distance(escort.position, {-1, -2}) < 1e-3f);
}

TEST_CASE("an agent's turning limits are refused by name, and scaled") {
    using Agent = boids::Agent<glm::vec2>;
    const auto is_refused = [](Agent agent, const char* cause) {
        return boids::seek(agent, {9, 9}) == glm::vec2(0) &&
               support::refused_with(boids::advance(agent, {1, 0}, 1), cause);
    };
    CHECK(is_refused({.least_speed = 9}, "least_speed must be from 0 to 8, got 9"));
    CHECK(is_refused({.facing = {support::nan, 0}}, "facing must be finite"));
    for (const float bad : {-1.0f, support::nan, support::infinity}) {
        CHECK(is_refused({.least_speed = bad}, "least_speed"));
        CHECK(is_refused({.turn_rate = bad}, "turn_rate"));
        CHECK(is_refused({.path_tolerance = bad}, "path_tolerance"));
    }
    const Agent big = boids::scaled(Agent{.least_speed = 2, .turn_rate = 3, .path_tolerance = 0.5f}, 100);
    CHECK((big.least_speed == 200 && big.turn_rate == 3 && big.path_tolerance == 50));

    boids::Slot<glm::vec2> slot{.offset = {1, 1}};
    CHECK(boids::hold_slot(Agent{}, Agent{.velocity = {support::nan, 0}}, slot, frame) == glm::vec2(0));
    CHECK(slot.last_facing == glm::vec2(0));
}

TEST_CASE_TEMPLATE("an agent with turning limits neither traps nor breaks a limit, on any finite input", Vec,
                   glm::vec2, glm::vec3, glm::dvec3) {
    tactica::Random random(22);
    int faults = 0;
    for (int trial = 0; trial < 4000; ++trial) {
        const bool is_wild = trial % 2 == 0;
        const auto vector = [&] {
            return is_wild               ? wild_vector<Vec>(random)
                   : random.chance(0.4f) ? Vec(0)
                                         : random_point<Vec>(random, 4);
        };
        const auto number = [&](float low, float high) {
            return is_wild ? extreme(random, low, 1, high) : 1.0f;
        };
        boids::Agent<Vec> agent{vector(),
                                vector(),
                                number(0, 1e9f),
                                number(1e-6f, 1e9f),
                                number(1e-6f, 1e9f),
                                number(1e-6f, 1e9f),
                                number(0, 1000)};
        agent.least_speed = agent.top_speed * extreme(random, 0, 0.5f, 1);
        agent.turn_rate = random.chance(0.3f) ? 0 : number(1e-6f, 1e9f);
        agent.facing = vector();
        agent.path_tolerance = extreme(random, 0, 0.2f, 1e9f);
        const float dt = is_wild ? extreme(random, 1e-9f, 1, 1e6f) : frame;
        const std::array path{vector(), vector(), agent.position, vector()};
        const std::array spheres{boids::Sphere<Vec>{path[0], number(0, 3e38f), path[1]},
                                 boids::Sphere<Vec>{path[3], number(0, 3e38f)}};
        const boids::Agent<Vec> leader{.position = vector(), .velocity = vector(), .facing = vector()};
        boids::Slot<Vec> slot{vector(), vector(), vector(), vector()};
        boids::PathProgress progress{trial % 3 == 0, random.below(6)};
        const boids::Level<Vec> level{
            .raycast = [&](const Vec&, const Vec&,
                           auto length) { return std::optional(boids::Hit<Vec>{length / 2, vector()}); },
            .distance = [&](const Vec&) { return vector().x; }};
        const auto act = [&] {
            for (const Vec& pull :
                 {boids::arrive(agent, path[0], dt), boids::follow_path(agent, path, progress, dt),
                  boids::hold_slot(agent, leader, slot, dt), boids::avoid(agent, spheres),
                  boids::avoid_level(agent, level)}) {
                if (!(glm::length(pull) <= agent.top_acceleration * 1.001)) ++faults;
            }
            if (!boids::advance(agent, path[3], dt)) ++faults;
        };
        if (is_wild) {
            act();
        } else if (!support::runs_cleanly(act)) {
            ++faults;
        }
        const double speed = glm::length(agent.velocity);
        if (!(speed <= agent.top_speed * 1.001 && speed >= agent.least_speed * 0.999) ||
            !tactica::detail::is_finite(agent.facing))
            ++faults;
    }
    CHECK(faults == 0);
}

} // namespace birds
