#include "batching.hpp"
#include "tests/support/allocations.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <vector>

namespace {

/// An ordinary problem with some of its numbers made huge, tiny, zero, negative or not finite.
template <class Vec>
intercept::Problem<Vec> draw_wild_problem(tactica::Random& random) {
    using T = typename Vec::value_type;
    using Limits = std::numeric_limits<T>;
    auto problem = flying::draw_problem<Vec>(random);
    const auto spoil = [&](T& number) {
        const T anything = std::ldexp(T(1), static_cast<int>(random.uniform(-1, 1) * Limits::max_exponent));
        const std::array<T, 12> choices{0,
                                        Limits::max(),
                                        Limits::lowest(),
                                        Limits::min(),
                                        Limits::denorm_min(),
                                        anything,
                                        anything,
                                        anything,
                                        anything,
                                        -anything,
                                        Limits::infinity(),
                                        Limits::quiet_NaN()};
        if (random.chance(0.08f)) number = choices[random.below(choices.size())];
    };
    for (Vec* v : {&problem.shooter, &problem.target, &problem.target_velocity, &problem.gravity,
                   &problem.target_acceleration, &problem.shooter_velocity}) {
        for (int axis = 0; axis < Vec::length(); ++axis) spoil((*v)[axis]);
    }
    for (T* number : {&problem.speed, &problem.inheritance, &problem.muzzle_length, &problem.delay,
                      &problem.longest_flight, &problem.damping})
        spoil(*number);
    if (random.chance(0.1f)) problem.target = problem.shooter;
    return problem;
}

/// Makes every single call, and says whether all that came back was finite, with directions of unit length.
template <class Vec>
bool calls_are_sound(const intercept::Problem<Vec>& problem) {
    using tactica::detail::is_finite;
    const bool is_valid = intercept::validate(problem).has_value();
    bool is_sound = true;
    const auto look_at = [&](const std::optional<intercept::Shot<Vec>>& shot) {
        if (!shot) return;
        is_sound = is_sound && flying::is_unit(shot->direction) && is_finite(shot->velocity) &&
                   is_finite(shot->point) && is_finite(shot->speed) && shot->time >= 0 &&
                   shot->time <= problem.longest_flight;
    };
    const auto path = [&](auto time) { return Vec(problem.target + problem.target_velocity * time); };
    look_at(intercept::solve(problem));
    look_at(intercept::solve(problem, path));
    for (const auto& shot : intercept::solve_all(problem)) look_at(shot);
    look_at(intercept::solve_for_time(problem, problem.speed));
    look_at(intercept::solve_for_apex(problem, problem.speed));
    look_at(intercept::solve_for_least_speed(problem));

    intercept::Turret<Vec> turret{.turn_rate = problem.speed};
    const auto tracking = intercept::track(problem, turret, problem.delay);
    if (tracking) look_at(tracking->shot);
    intercept::Gunner<Vec> gunner{.firing_time = problem.delay};
    const auto aim = intercept::aim(problem, {.accuracy = 0.7f, .honing_time = 1, .spread = 0.1f}, gunner);
    return is_sound && flying::is_unit(turret.facing) && tracking.has_value() == is_valid &&
           aim.has_value() == is_valid &&
           (!is_valid || (flying::is_unit(aim->direction) && is_finite(tracking->wait))) &&
           (is_valid || !intercept::solve(problem));
}

template <class Vec>
void survive_wild_problems() {
    tactica::Random random(9);
    std::vector<intercept::Problem<Vec>> problems(3'000);
    for (std::size_t i = 0; i < problems.size(); ++i) {
        INFO("case ", i);
        problems[i] = draw_wild_problem<Vec>(random);
        CHECK(calls_are_sound(problems[i]));
    }
    batching::check_against_singles(problems);
}

} // namespace

TEST_CASE("huge, tiny, coincident and non-finite input gives a sound answer or none") {
    survive_wild_problems<glm::vec3>();
    survive_wild_problems<glm::dvec2>();
}

TEST_CASE("ordinary single calls raise no trap and allocate nothing") {
    tactica::Random random(10);
    for (int i = 0; i < 600; ++i) {
        INFO("case ", i);
        auto problem = flying::draw_problem<glm::vec3>(random);
        if (i % 5 == 0) problem = flying::damped(problem, random);
        if (i % 23 == 0) problem.target = problem.shooter;
        if (i == 0) problem = {};
        bool is_sound = false;
        bool traps = false;
        CHECK(support::allocations_during(
                  [&] { traps = support::would_trap([&] { is_sound = calls_are_sound(problem); }); }) == 0);
        CHECK(is_sound);
        CHECK_FALSE(traps);
    }
}
