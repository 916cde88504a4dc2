#include "tests/boids/birds.hpp"

#include <array>
#include <cmath>

namespace birds {

TEST_CASE("seek and flee head straight for and from a place, at up to the top acceleration") {
    const boids::Agent<glm::vec2> agent{.position = {1, 1}};
    CHECK(boids::seek(agent, {1, 9}) == glm::vec2(0, 20));
    CHECK(boids::flee(agent, {1, 9}) == glm::vec2(0, -20));
    CHECK(boids::flee(agent, agent.position) == glm::vec2(20, 0));
    // 1 m/s short of the top speed, made good over a quarter of a second.
    CHECK(boids::seek(boids::Agent<glm::vec2>{.velocity = {7, 0}, .response_time = 0.25f}, {50, 0}) ==
          glm::vec2(4, 0));
}

TEST_CASE("advance holds the acceleration and the speed to their limits") {
    boids::Agent<glm::vec2> agent;
    CHECK(boids::advance(agent, {1000, 0}, 0.25f));
    CHECK(agent.velocity == glm::vec2(5, 0));
    CHECK(boids::advance(agent, {1000, 0}, 0.25f));
    CHECK(agent.position == glm::vec2(3.25f, 0));
    CHECK(boids::advance(agent, {1000, 0}, 0));
    CHECK(support::refused_with(boids::advance(agent, {support::nan, 0}, 0.25f),
                                "acceleration must be finite"));
    CHECK(support::refused_with(boids::advance(agent, {1, 0}, -1), "dt must be"));
    CHECK(agent.position == glm::vec2(3.25f, 0));
}

TEST_CASE_TEMPLATE("arrive stops on the spot in good time, with no overshoot or jitter", Vec, glm::vec2,
                   glm::dvec3) {
    for (const int rate : {5, 30, 240}) {
        for (const double distance : {0.001, 1.0, 40.0}) {
            const float dt = 1 / static_cast<float>(rate);
            const Vec target = at<Vec>(0.6 * distance, 0.8 * distance);
            boids::Agent<Vec> agent;
            int faults = 0;
            for (int tick = 0; tick < 8 * rate; ++tick) {
                const Vec acceleration = boids::arrive(agent, target, dt);
                boids::advance(agent, acceleration, dt);
                if (glm::length(agent.position) > distance * (1 + 1e-6)) ++faults;
                const bool is_due = tick * static_cast<double>(dt) > distance / 8 + 1.4;
                if (is_due && (glm::distance(agent.position, target) > 1e-6 * distance ||
                               glm::length(acceleration) > 1e-3))
                    ++faults;
            }
            CHECK(faults == 0);
        }
    }
    boids::Agent<Vec> passing{.velocity = at<Vec>(0, 8)};
    for (int tick = 0; tick < 180; ++tick)
        boids::advance(passing, boids::arrive(passing, at<Vec>(1), 1 / 60.0f), 1 / 60.0f);
    CHECK(glm::distance(passing.position, at<Vec>(1)) < 1e-5);
}

TEST_CASE("pursue catches a crossing target about as soon as can be, and sooner than seek") {
    const auto seconds_to_catch = [](bool leads) {
        boids::Agent<glm::vec3> agent{.top_speed = 10, .top_acceleration = 200, .response_time = 0.02f};
        const glm::vec3 velocity(0, 0, 8);
        int tick = 0;
        for (glm::vec3 target(60, 0, 0); tick < 5000 && glm::distance(target, agent.position) > 0.1f;
             ++tick) {
            boids::advance(agent, leads ? boids::pursue(agent, target, velocity) : boids::seek(agent, target),
                           0.01f);
            target += velocity * 0.01f;
        }
        return tick * 0.01;
    };
    // The triangle 6, 8, 10 gives 10 s, and the pursuit curve 60 * 10 / (10^2 - 8^2).
    CHECK(std::abs(seconds_to_catch(true) - 10) < 0.15);
    CHECK(std::abs(seconds_to_catch(false) - 600.0 / 36) < 0.3);
}

TEST_CASE("evade leaves a threat's course, and never turns toward one that is about to pass") {
    const boids::Agent<glm::vec2> agent;
    const glm::vec2 threat(-10, -1);
    CHECK(boids::evade(agent, threat, {20, 0}).y > 2 * boids::flee(agent, threat).y);
    CHECK(glm::dot(boids::evade(agent, threat, {1e4f, 1e3f}), threat) < 0);
    CHECK(boids::evade(agent, threat, {0, 0}) == boids::flee(agent, threat));
}

TEST_CASE_TEMPLATE("wander turns as fast as it is told to, at any rate", Vec, glm::vec2, glm::vec3) {
    for (const int rate : {30, 240}) {
        tactica::Random random(4);
        boids::Agent<Vec> agent;
        boids::Wander<Vec> state{.restlessness = 0.5f, .pace = 0.25f, .direction = at<Vec>(1)};
        const float dt = 1 / static_cast<float>(rate);
        constexpr int seconds = 300;
        double kept = 0;
        for (int second = 0; second < seconds; ++second) {
            const Vec before = state.direction;
            for (int tick = 0; tick < rate; ++tick)
                boids::advance(agent, boids::wander(agent, state, random, dt), dt);
            kept += glm::dot(before, state.direction);
        }
        // A random walk of directions keeps exp(-variance / 2) of its heading.
        CHECK(std::abs(kept / seconds - std::exp(-0.125)) < 0.025);
        CHECK(std::abs(glm::length(agent.velocity) - 2) < 0.2f);
    }
}

TEST_CASE("follow_path visits every corner of a path that crosses itself, and stops at its end") {
    const std::vector<glm::vec2> path{{0, 0},   {0, 0},    {30, 0},    {30, 20},
                                      {15, 20}, {15, -15}, {15.5f, 5}, {0, 0}};
    boids::Agent<glm::vec2> agent{.position = {-10, 12}, .look_ahead = 0.25f};
    boids::PathProgress progress;
    std::size_t visited = 2;
    for (int tick = 0; tick < 1500; ++tick) {
        boids::advance(agent, boids::follow_path(agent, path, progress, 1 / 60.0f), 1 / 60.0f);
        if (visited < path.size() && glm::distance(agent.position, path[visited]) < 2) ++visited;
    }
    CHECK(visited == path.size());
    CHECK(progress.point == 6);
    CHECK(glm::length(agent.position) < 1e-4f);
    CHECK(glm::length(agent.velocity) < 1e-4f);

    CHECK(boids::follow_path(agent, {}, progress, 0.1f) == glm::vec2(0));
    CHECK(boids::follow_path(agent, std::span(path).subspan(2, 1), progress, 0.1f) ==
          boids::arrive(agent, path[2], 0.1f));
}

TEST_CASE("follow_path brakes in time along many short legs, and laps a loop close to its line") {
    std::vector<glm::vec2> line;
    std::vector<glm::vec2> ring;
    for (int i = 0; i <= 200; ++i) {
        line.emplace_back(static_cast<float>(i) / 4, 0);
        ring.push_back(20.0f *
                       glm::vec2(std::cos(static_cast<float>(i) / 32), std::sin(static_cast<float>(i) / 32)));
    }
    boids::Agent<glm::vec2> heavy{.top_acceleration = 2, .look_ahead = 0};
    boids::Agent<glm::vec2> racer{.position = ring[0]};
    boids::PathProgress along_line;
    boids::PathProgress round_ring{.loops = true};
    int laps = 0;
    for (int tick = 0; tick < 1000; ++tick) {
        const std::size_t before = round_ring.point;
        boids::advance(heavy, boids::follow_path(heavy, line, along_line, 0.04f), 0.04f);
        boids::advance(racer, boids::follow_path(racer, ring, round_ring, 0.04f), 0.04f);
        if (round_ring.point < before) ++laps;
        REQUIRE(heavy.position.x < 50.001f);
        REQUIRE(std::abs(glm::length(racer.position) - 20) < 0.5f);
    }
    CHECK(heavy.position.x > 49.999f);
    CHECK(laps == 2);
}

TEST_CASE_TEMPLATE("avoid adds to arrive, and takes an agent round a sphere dead ahead", Vec, glm::vec2,
                   glm::dvec3) {
    using T = typename Vec::value_type;
    const std::array spheres{boids::Sphere<Vec>{.centre = at<Vec>(20), .radius = 4}};
    const std::array planes{boids::Plane<Vec>{.point = at<Vec>(45), .normal = at<Vec>(-1)}};
    boids::Agent<Vec> agent;
    CHECK(boids::avoid(agent, spheres, planes) == Vec(0));
    double nearest = 20;
    const bool traps = support::would_trap([&] {
        for (int tick = 0; tick < 720; ++tick) {
            const Vec sum =
                boids::arrive(agent, at<Vec>(40), 1 / 60.0f) + boids::avoid(agent, spheres, planes) * T(3);
            boids::advance(agent, sum, 1 / 60.0f);
            nearest = std::min<double>(nearest, glm::distance(agent.position, spheres[0].centre));
        }
    });
    CHECK(!traps);
    CHECK(nearest > 4.5);
    CHECK(glm::distance(agent.position, at<Vec>(40)) < 1e-3);
    CHECK(boids::avoid(boids::Agent<Vec>{.position = at<Vec>(42), .velocity = at<Vec>(8)}, {}, planes).x <
          -10);
}

TEST_CASE("a scaled agent steers alike in its own units, and one under a bad scale is refused") {
    const boids::Agent<glm::vec2> metres{.position = {1, 2}, .velocity = {7, 0}};
    auto agent = boids::scaled(metres, 128);
    CHECK((agent.position == metres.position && agent.velocity == metres.velocity));
    agent.position *= 128;
    agent.velocity *= 128;
    CHECK(boids::seek(agent, {9 * 128, 2 * 128}) == boids::seek(metres, {9, 2}) * 128.0f);
    CHECK(boids::flee(agent, {9 * 128, 2 * 128}) == boids::flee(metres, {9, 2}) * 128.0f);
    CHECK(agent.clearance == 192);
    for (const float scale : support::bad_scales) {
        agent = boids::scaled(metres, scale);
        CHECK(boids::seek(agent, {9, 9}) == glm::vec2(0));
        CHECK(support::refused_with(boids::advance(agent, {1, 0}, 1), "top_"));
    }
}

TEST_CASE_TEMPLATE("no behaviour traps or allocates, at rest or on top of its target", Vec, glm::vec3,
                   glm::dvec2) {
    tactica::Random random(8);
    for (int trial = 0; trial < 300; ++trial) {
        CAPTURE(trial);
        const auto point = [&] { return random.chance(0.5f) ? Vec(0) : random_point<Vec>(random, 9); };
        boids::Agent<Vec> agent{point(), point(), extreme(random, 0, 8, 100)};
        agent.look_ahead = extreme(random, 0, 0.5f, 3);
        const std::array path{point(), point(), point()};
        const std::array spheres{boids::Sphere<Vec>{path[0], extreme(random, 0, 1, 20), path[1]}};
        const std::array planes{boids::Plane<Vec>{path[1], at<Vec>(1)}};
        boids::Wander<Vec> state;
        boids::PathProgress progress{.loops = trial % 2 == 0};
        CHECK(support::runs_cleanly([&] {
            const Vec sum =
                boids::seek(agent, path[0]) + boids::flee(agent, path[0]) +
                boids::arrive(agent, path[0], 0.02f) + boids::pursue(agent, path[0], path[1]) +
                boids::evade(agent, path[0], path[1]) + boids::wander(agent, state, random, 0.02f) +
                boids::follow_path(agent, path, progress, 0.02f) + boids::avoid(agent, spheres, planes);
            CHECK(boids::advance(agent, sum, extreme(random, 0, 0.02f, 1)));
        }));
    }
}

TEST_CASE_TEMPLATE("every behaviour stays within the top acceleration on any input", Vec, glm::vec2,
                   glm::vec3, glm::dvec3) {
    tactica::Random random(9);
    int faults = 0;
    for (int trial = 0; trial < 6000; ++trial) {
        const bool may_break = trial % 4 == 0;
        const auto vector = [&] { return wild_vector<Vec>(random, may_break); };
        const auto number = [&](float low, float high) {
            return may_break && random.below(9) == 0 ? wild_number<float>(random, true)
                                                     : extreme(random, low, 1, high);
        };
        boids::Agent<Vec> agent{vector(),
                                vector(),
                                number(0, 1e9f),
                                number(1e-6f, 1e9f),
                                number(1e-6f, 1e9f),
                                number(1e-6f, 1e9f),
                                number(0, 1000)};
        const float dt = number(1e-9f, 1e6f);
        const std::array path{vector(), vector(), agent.position, vector()};
        const std::array spheres{boids::Sphere<Vec>{path[0], number(0, 3e38f), path[1]}};
        const std::array planes{boids::Plane<Vec>{path[1], path[3]}};
        boids::Wander<Vec> state{number(0, 1000), number(0, 1), vector()};
        boids::PathProgress progress{trial % 3 == 0, random.below(6)};
        for (const Vec& pull :
             {boids::seek(agent, path[0]), boids::flee(agent, path[0]), boids::arrive(agent, path[0], dt),
              boids::pursue(agent, path[0], path[1]), boids::evade(agent, path[0], path[1]),
              boids::wander(agent, state, random, dt), boids::follow_path(agent, path, progress, dt),
              boids::avoid(agent, spheres, planes)}) {
            if (pull != Vec(0) && !(glm::length(pull) <= agent.top_acceleration * 1.001)) ++faults;
        }
        if (boids::advance(agent, path[3], dt) && !(tactica::detail::is_finite(agent.position) &&
                                                    glm::length(agent.velocity) <= agent.top_speed * 1.001)) {
            ++faults;
        }
    }
    CHECK(faults == 0);
}

} // namespace birds
