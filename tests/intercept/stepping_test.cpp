#include "flying.hpp"

#include <array>
#include <cmath>
#include <vector>

using doctest::Approx;

namespace {

using intercept::DampingRule;
using Stepped = intercept::Problem<glm::dvec3>;

constexpr std::array damping_rules{DampingRule::linear, DampingRule::linear_before_gravity,
                                   DampingRule::power, DampingRule::reciprocal};

glm::dvec3 velocity_after_step(const Stepped& problem, const glm::dvec3& velocity,
                               const glm::dvec3& acceleration) {
    const double dt = problem.time_step;
    const double damping = problem.damping;
    if (problem.damping_rule == DampingRule::linear)
        return (velocity + acceleration * dt) * (1 - damping * dt);
    if (problem.damping_rule == DampingRule::linear_before_gravity)
        return velocity * (1 - damping * dt) + acceleration * dt;
    if (problem.damping_rule == DampingRule::power)
        return velocity * std::pow(1 - damping, dt) + acceleration * dt;
    return velocity / (1 + damping * dt) + acceleration * dt;
}

/// Steps a body as an engine does, and goes straight within the last step.
glm::dvec3 stepped_to(const Stepped& problem, glm::dvec3 position, glm::dvec3 velocity, double time,
                      const auto& acceleration) {
    for (int step = 0; step * problem.time_step < time; ++step) {
        const double now = step * problem.time_step;
        velocity = velocity_after_step(problem, velocity, acceleration(position, velocity, now));
        position += velocity * std::min(problem.time_step, time - now);
    }
    return position;
}

glm::dvec3 stepped_shot(const Stepped& problem, const intercept::Shot<glm::dvec3>& shot, double time) {
    return stepped_to(problem,
                      problem.shooter + problem.shooter_velocity * problem.delay +
                          shot.direction * problem.muzzle_length,
                      shot.velocity, time, [&](auto...) { return problem.gravity; });
}

double stepped_miss(const Stepped& problem, const intercept::Shot<glm::dvec3>& shot) {
    const glm::dvec3 target =
        stepped_to({.time_step = problem.time_step}, problem.target, problem.target_velocity,
                   problem.delay + shot.time, [&](auto...) { return problem.target_acceleration; });
    return std::max(glm::distance(stepped_shot(problem, shot, shot.time), target),
                    glm::distance(shot.point, target));
}

Stepped draw_stepped(tactica::Random& random) {
    Stepped problem{.speed = random.uniform(40, 90), .time_step = 1.0 / 30};
    problem.shooter = flying::draw_vector<glm::dvec3>(random, 40);
    problem.target = flying::draw_vector<glm::dvec3>(random, 60);
    problem.target_velocity = flying::draw_vector<glm::dvec3>(random, 8);
    problem.shooter_velocity = flying::draw_vector<glm::dvec3>(random, 8);
    if (random.chance(0.9f)) problem.gravity = {0, -9.81, 0};
    if (random.chance(0.3f)) problem.target_acceleration = flying::draw_vector<glm::dvec3>(random, 1);
    if (random.chance(0.5f)) problem.muzzle_length = 2;
    if (random.chance(0.5f)) problem.delay = 0.4;
    if (random.chance(0.7f)) problem.damping = random.uniform(0, 0.3f);
    if (random.chance(0.5f)) problem.arc = intercept::Arc::high;
    problem.damping_rule = damping_rules[random.below(4)];
    problem.longest_flight = 40;
    return problem;
}

/// Between two steps an engine's straight line strays from the curve by up to acceleration * dt^2 / 8.
constexpr double between_steps = 0.006;

} // namespace

TEST_CASE("every solver allows for an engine's steps, under every rule of damping") {
    tactica::Random random(21);
    int shots = 0;
    for (int i = 0; i < 300; ++i) {
        INFO("case ", i);
        Stepped problem = draw_stepped(random);
        const auto check = [&](const std::optional<intercept::Shot<glm::dvec3>>& shot) {
            if (!shot) return;
            ++shots;
            CHECK(stepped_miss(problem, *shot) < between_steps);
        };
        check(intercept::solve(problem));
        for (const auto& shot : intercept::solve_all(problem)) check(shot);
        check(intercept::solve_for_time(problem, 3));
        check(intercept::solve_for_apex(problem, 120));
        check(intercept::solve_for_least_speed(problem));
        problem.target_acceleration = glm::dvec3(0);
        const auto on_path = intercept::solve(
            problem, [&](double time) { return problem.target + problem.target_velocity * time; });
        if (problem.gravity.y < 0) CHECK(on_path.has_value() == intercept::solve(problem).has_value());
        check(on_path);
    }
    CHECK(shots > 1500);
}

TEST_CASE("position_at passes through each step exactly, and a stepped throw reaches its apex") {
    for (const DampingRule rule : damping_rules) {
        for (const double damping : {0.0, 1e-12, 0.1, 0.9}) {
            const Stepped problem{.target = {30, 0, 0},
                                  .gravity = {0, -9.81, 0},
                                  .damping = damping,
                                  .time_step = 0.02,
                                  .damping_rule = rule};
            const auto shot = intercept::solve_for_apex(problem, 10);
            REQUIRE(shot);
            double highest = 0;
            for (int step = 0; step < 120; ++step) {
                const glm::dvec3 position = stepped_shot(problem, *shot, step * 0.02);
                CHECK(glm::distance(support::must(intercept::position_at(problem, *shot, step * 0.02)),
                                    position) < 1e-9);
                highest = std::max(highest, position.y);
            }
            CHECK(std::abs(highest - 10) < 0.001);
        }
    }
}

TEST_CASE("a shot through surroundings is flown in the engine's steps") {
    tactica::Random random(22);
    const auto gust = [](const glm::dvec3& position, const glm::dvec3&, double time) {
        return glm::dvec3(std::sin(time), 0, -0.01 * position.z);
    };
    const intercept::Surroundings<glm::dvec3> around{.acceleration = gust, .drag = 0.001, .wind = {5, 0, 0}};
    int shots = 0;
    for (int i = 0; i < 40; ++i) {
        Stepped problem = draw_stepped(random);
        problem.muzzle_length = problem.delay = 0;
        const auto shot = intercept::solve_through(problem, around);
        if (!shot) continue;
        ++shots;
        const glm::dvec3 end =
            stepped_to(problem, problem.shooter, shot->velocity, shot->time,
                       [&](const glm::dvec3& position, const glm::dvec3& velocity, double time) {
                           const glm::dvec3 air = velocity - around.wind;
                           return problem.gravity + gust(position, velocity, time) -
                                  air * glm::length(air) * around.drag;
                       });
        CHECK(glm::distance(end, shot->point) < 0.002);
        CHECK(glm::distance(end, support::must(intercept::position_at(problem, around, *shot, shot->time))) <
              1e-8);
    }
    CHECK(shots > 25);
}

TEST_CASE("a batch under a time step gives the very shots of single calls") {
    tactica::Random random(23);
    std::vector<Stepped> problems(200);
    for (Stepped& problem : problems) problem = draw_stepped(random);
    std::vector<intercept::Shot<glm::dvec3>> shots(problems.size());
    using tactica::view;
    intercept::Batch<glm::dvec3> batch{.shooters = view(problems, &Stepped::shooter),
                                       .targets = view(problems, &Stepped::target),
                                       .speeds = 70.0,
                                       .gravities = glm::dvec3(0, -9.81, 0),
                                       .directions = view(shots, &intercept::Shot<glm::dvec3>::direction),
                                       .points = view(shots, &intercept::Shot<glm::dvec3>::point),
                                       .time_step = 0.02,
                                       .damping_rule = DampingRule::power};
    intercept::BatchSolver<glm::dvec3> solver;
    for (const bool has_extras : {false, true}) {
        if (has_extras) {
            batch.target_accelerations = view(problems, &Stepped::target_acceleration);
            batch.delays = view(problems, &Stepped::delay);
            batch.dampings = view(problems, &Stepped::damping);
        }
        CHECK(support::must(solver.solve(batch)).solved > 150);
        for (std::size_t i = 0; i < problems.size(); ++i) {
            const Stepped extras = has_extras ? problems[i] : Stepped{};
            const auto single =
                intercept::solve<glm::dvec3>({.shooter = problems[i].shooter,
                                              .target = problems[i].target,
                                              .speed = 70,
                                              .gravity = {0, -9.81, 0},
                                              .target_acceleration = extras.target_acceleration,
                                              .delay = extras.delay,
                                              .damping = extras.damping,
                                              .time_step = 0.02,
                                              .damping_rule = DampingRule::power})
                    .value_or(intercept::Shot<glm::dvec3>{});
            CHECK((shots[i].direction == single.direction && shots[i].point == single.point));
        }
    }
    batch.time_step = -1;
    CHECK(support::refused_with(solver.solve(batch), "time_step"));
}

TEST_CASE("a step or a damping that no engine could use is named, and has no shot") {
    const auto refused = [](Stepped problem, const char* cause) {
        problem.target = {0.1, 0, 0};
        return support::refused_with(intercept::validate(problem), cause) && !intercept::solve(problem);
    };
    CHECK(refused({.time_step = -0.1}, "time_step must be at least 0"));
    CHECK(refused({.time_step = support::infinity}, "time_step must be finite"));
    CHECK(refused({.damping = 2, .time_step = 0.5}, "damping times time_step must be below 1"));
    CHECK(refused({.damping = 1, .damping_rule = DampingRule::power}, "damping must be below 1"));
    CHECK(refused({.damping_rule = static_cast<DampingRule>(4)}, "damping_rule"));
}
