#include "flying.hpp"

#include <cmath>

using doctest::Approx;

namespace {

glm::dvec3 circling_target(double time) {
    return {150 + 60 * std::cos(time / 2), 40, 60 * std::sin(time / 2)};
}

/// The share of shots at 150 m/s that pass within 2 m of a target that circles at 30 m/s. It is seen every
/// 0.02 to 0.2 s, with 0.3 m of noise. `solve(sighting, gap)` gives the shot.
double share_of_circling_hits(const auto& solve) {
    tactica::Random random(61);
    double now = 0;
    int hits = 0;
    for (int i = -50; i < 500; ++i) {
        const double gap = random.uniform(0.02f, 0.2f);
        now += gap;
        glm::dvec3 sighting = circling_target(now);
        for (int axis = 0; axis < 3; ++axis) sighting[axis] += 0.3 * double{random.normal()};
        const auto shot = solve(sighting, gap);
        if (i >= 0 && shot && glm::distance(shot->point, circling_target(now + shot->time)) < 2) ++hits;
    }
    return hits / 500.0;
}

} // namespace

TEST_CASE("an estimator hits a circling target that differencing misses") {
    glm::dvec3 last(0);
    const double differenced = share_of_circling_hits([&](const glm::dvec3& sighting, double gap) {
        return intercept::solve<glm::dvec3>(
            {.target = sighting,
             .target_velocity = (sighting - std::exchange(last, sighting)) / gap,
             .speed = 150});
    });
    const auto tracked = [](intercept::Estimator<glm::dvec3> estimator) {
        return share_of_circling_hits([&](const glm::dvec3& sighting, double gap) {
            support::require(intercept::observe(estimator, sighting, gap));
            return intercept::solve<glm::dvec3>({.speed = 150, .longest_flight = 5},
                                                intercept::path_of(estimator));
        });
    };
    CHECK(differenced < 0.1);
    CHECK(tracked({.noise = 0.3, .agility = 0.5, .sharpest_turn = 1}) > 0.9);
}

TEST_CASE("an estimator finds a steady acceleration, and carries it through ticks with no sighting") {
    const auto falling = [](double time) {
        return glm::dvec2(5 + 20 * time, 100 + 3 * time - 5 * time * time);
    };
    for (const double noise : {0.0, 0.5}) {
        tactica::Random random(62);
        intercept::Estimator<glm::dvec2> estimator{.noise = noise};
        for (int tick = 1; tick <= 600; ++tick) {
            const bool is_seen = tick <= 540 && (tick == 540 || random.chance(0.2f));
            support::require(intercept::observe(
                estimator, is_seen ? std::optional(falling(tick / 60.0)) : std::nullopt, 1 / 60.0));
        }
        CHECK(estimator.unseen == Approx(1));
        CHECK(glm::distance(estimator.position, falling(10)) < 0.01);
        CHECK(glm::distance(estimator.velocity, glm::dvec2(20, -97)) < 0.01);
        CHECK(glm::distance(estimator.acceleration, glm::dvec2(0, -10)) < 0.01);
        CHECK(glm::distance(intercept::path_of(estimator)(2), falling(12)) < 0.05);
    }
}

TEST_CASE("an estimator's errors are as large as its covariance says") {
    tactica::Random random(63);
    intercept::Estimator<glm::dvec2> estimator{.noise = 2, .agility = 4};
    glm::dvec3 truth(0); // position, velocity and acceleration along x
    glm::dvec3 squares(0);
    constexpr int count = 4000;
    for (int i = -20; i < count; ++i) {
        const double gap = random.uniform(0, 0.6f);
        for (int part = 0; part < 32; ++part) {
            const double dt = gap / 32;
            truth += glm::dvec3(truth[1] * dt + truth[2] * dt * dt / 2, truth[2] * dt,
                                4 * std::sqrt(dt) * double{random.normal()});
        }
        support::require(
            intercept::observe(estimator, glm::dvec2(truth[0] + 2 * double{random.normal()}, 0), gap));
        const glm::dvec3 error =
            glm::dvec3(estimator.position.x, estimator.velocity.x, estimator.acceleration.x) - truth;
        if (i >= 0)
            squares += error * error /
                       glm::dvec3(estimator.covariance[0][0], estimator.covariance[1][1],
                                  estimator.covariance[2][2]);
    }
    for (int part = 0; part < 3; ++part) CHECK(std::abs(squares[part] / count - 1) < 0.15);
}

TEST_CASE("an estimator starts from two sightings, and recovers from any gap") {
    for (const float gap : {1e3f, 1e6f, 1e30f}) {
        for (const float sharpest_turn : {0.0f, 2.0f}) {
            intercept::Estimator<glm::vec2> estimator{.sharpest_turn = sharpest_turn};
            const auto see = [&](std::optional<glm::vec2> sighting, float dt) {
                CHECK(support::runs_cleanly([&] { (void)intercept::observe(estimator, sighting, dt); }));
            };
            see(std::nullopt, 1);
            see(glm::vec2(9, 9), 1);
            see(glm::vec2(1, 1), 0);
            see(std::nullopt, 0.25f);
            see(glm::vec2(2, 1), 0.25f);
            CHECK(estimator.velocity == glm::vec2(2, 0));
            see(glm::vec2(3, 2), 0.5f);
            see(glm::vec2(0, 0), gap);
            for (int i = 1; i <= 100; ++i) see(glm::vec2(0, static_cast<float>(i)), 0.1f);
            CHECK(glm::distance(estimator.velocity, glm::vec2(0, 10)) < 0.1f);
        }
    }
}

TEST_CASE("a bad estimator or sighting is named, and changes nothing") {
    const auto refused = [](intercept::Estimator<glm::vec2> estimator, glm::vec2 sighting, float dt,
                            const char* cause) {
        return support::refused_with(intercept::observe(estimator, sighting, dt), cause) &&
               estimator.sightings == 0;
    };
    CHECK(refused({.noise = -1}, {1, 1}, 1, "noise"));
    CHECK(refused({.agility = 0}, {1, 1}, 1, "agility"));
    CHECK(refused({.sharpest_turn = support::nan}, {1, 1}, 1, "sharpest_turn"));
    CHECK(refused({}, {support::infinity, 1}, 1, "sighting"));
    CHECK(refused({}, {1, 1}, -1, "dt"));
}
