// The manual's recipe for Bullet, flown by Bullet.

#include "bullet_flight.hpp"
#include "tests/support/engine_miss.hpp"

#include <tactica/gravity/field.hpp>
#include <tactica/intercept/through.hpp>

#include <doctest/doctest.h>

namespace intercept = tactica::intercept;

TEST_CASE("Bullet flies a shot to within a centimetre, but only with its step and its rule") {
    CHECK(engines::worst_miss(engines::fly_in_bullet, intercept::DampingRule::power) < 0.01f);
    CHECK(engines::worst_miss(engines::fly_in_bullet, intercept::DampingRule::power, false) > 0.5f);
    CHECK(engines::worst_miss(engines::fly_in_bullet, intercept::DampingRule::linear) > 3);
}

TEST_CASE("Bullet flies a shot through a planet's pull, drag and wind to within a centimetre") {
    const auto field = tactica::gravity::Field<glm::vec3>::create(
        {.point_masses = {{.centre = {0, -200, 0}, .strength = 400'000}}});
    REQUIRE(field);
    const intercept::Surroundings<glm::vec3> around{
        .acceleration = *field, .drag = 0.001f, .wind = {0, 0, 8}};
    const auto pull = [&](const glm::vec3& position, const glm::vec3& velocity) {
        const glm::vec3 air = velocity - around.wind;
        return (*field)(position, velocity) - air * (glm::length(air) * around.drag);
    };
    for (const float dt : {1.0f / 30, 1.0f / 60}) {
        for (const intercept::Arc arc : {intercept::Arc::low, intercept::Arc::high}) {
            const intercept::Problem<glm::vec3> problem{.target = {90, -20, 0},
                                                        .target_velocity = {-2, 0, 3},
                                                        .speed = 45,
                                                        .damping = 0.05f,
                                                        .arc = arc,
                                                        .time_step = dt,
                                                        .damping_rule = intercept::DampingRule::power};
            const auto shot = intercept::solve_through(problem, around);
            REQUIRE(shot);
            const glm::vec3 end = engines::fly_in_bullet_under(
                {shot->velocity, problem.gravity, problem.damping, dt, shot->time}, pull);
            CHECK(glm::distance(end, problem.target + problem.target_velocity * shot->time) < 0.01f);
        }
    }
}
