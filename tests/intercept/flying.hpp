#pragma once

// Flies shots by the laws of motion in the world's frame, sharing no code with the solvers.

#include <tactica/intercept.hpp>

#include "tests/support/helpers.hpp"
#include <glm/geometric.hpp>

#include <cmath>
#include <limits>
#include <vector>

namespace intercept = tactica::intercept;

namespace flying {

template <class Vec>
glm::dvec3 widened(const Vec& v) {
    glm::dvec3 wide(0);
    for (int axis = 0; axis < Vec::length(); ++axis) wide[axis] = static_cast<double>(v[axis]);
    return wide;
}

template <class Vec>
Vec narrowed(const glm::dvec3& wide) {
    Vec v(0);
    for (int axis = 0; axis < Vec::length(); ++axis)
        v[axis] = static_cast<typename Vec::value_type>(wide[axis]);
    return v;
}

template <class Vec>
inline constexpr double epsilon = std::numeric_limits<typename Vec::value_type>::epsilon();

template <class Vec>
bool is_unit(const Vec& v) {
    return std::abs(glm::length(widened(v)) - 1) <= 3 * epsilon<Vec>;
}

template <class Vec>
double angle_between(const Vec& a, const Vec& b) {
    return std::atan2(glm::length(glm::cross(widened(a), widened(b))), glm::dot(widened(a), widened(b)));
}

/// Where a shot is `time` after firing.
template <class Vec>
glm::dvec3 shot_at(const intercept::Problem<Vec>& problem, const intercept::Shot<Vec>& shot, double time) {
    const long double damping = problem.damping;
    const long double decay = damping * time;
    const long double coasted = damping > 0 ? -std::expm1(-decay) / damping : time;
    const long double fallen = decay > 1e-4L
                                   ? (time - coasted) / damping
                                   : time * time * (0.5L - decay / 6 + decay * decay * (5 - decay) / 120);
    return widened(problem.shooter) + widened(problem.shooter_velocity) * double{problem.delay} +
           widened(shot.direction) * double{problem.muzzle_length} +
           widened(shot.velocity) * static_cast<double>(coasted) +
           widened(problem.gravity) * static_cast<double>(fallen);
}

/// Where the target is `time` after firing.
template <class Vec>
glm::dvec3 target_at(const intercept::Problem<Vec>& problem, double time) {
    time += problem.delay;
    return widened(problem.target) + widened(problem.target_velocity) * time +
           widened(problem.target_acceleration) * (time * time / 2);
}

/// Whether the shot is launched as the problem allows and ends at `target`, to within the rounding of the
/// distances covered.
template <class Vec>
bool hits(const intercept::Problem<Vec>& problem, const intercept::Shot<Vec>& shot,
          const glm::dvec3& target) {
    const auto size = [](const Vec& v) { return glm::length(widened(v)); };
    const double time = double{shot.time} + double{problem.delay};
    const double speeds = double{shot.speed} + size(problem.shooter_velocity);
    const double covered = glm::distance(widened(problem.shooter), widened(problem.target)) +
                           double{problem.muzzle_length} + (speeds + size(problem.target_velocity)) * time +
                           (size(problem.gravity) + size(problem.target_acceleration)) * time * time;
    const double place = size(problem.shooter) + glm::length(target);
    const double allowed = 24 * epsilon<Vec> * covered + 4 * epsilon<glm::dvec3> * place;
    const double miss = glm::distance(shot_at(problem, shot, shot.time), target);
    const glm::dvec3 launch = widened(shot.direction) * double{shot.speed} +
                              widened(problem.shooter_velocity) * double{problem.inheritance};
    const bool is_right = miss <= allowed && is_unit(shot.direction) && shot.time >= 0 &&
                          shot.time <= problem.longest_flight &&
                          glm::distance(widened(shot.velocity), launch) <= 4 * epsilon<Vec> * speeds &&
                          glm::distance(widened(shot.point), target) <= allowed + epsilon<Vec> * place;
    if (!is_right) MESSAGE("missed by ", miss, " of ", allowed, " allowed, after ", shot.time, " s");
    return is_right;
}

template <class Vec>
bool hits(const intercept::Problem<Vec>& problem, const intercept::Shot<Vec>& shot) {
    return hits(problem, shot, target_at(problem, shot.time));
}

template <class Vec>
Vec draw_vector(tactica::Random& random, double size) {
    glm::dvec3 v(0);
    for (int axis = 0; axis < 3; ++axis) v[axis] = size * double{random.uniform(-1, 1)};
    return narrowed<Vec>(v);
}

/// A problem with some of every feature but damping, in a world about `metres` across.
template <class Vec>
intercept::Problem<Vec> draw_problem(tactica::Random& random, double metres = 100) {
    using T = typename Vec::value_type;
    const auto number = [&](double size) { return static_cast<T>(size * double{random.uniform(0.02f, 1)}); };
    const double seconds = std::pow(10.0, double{random.uniform(-1, 1.5f)});
    const double speed = metres / seconds;
    intercept::Problem<Vec> problem;
    problem.shooter = draw_vector<Vec>(random, metres);
    problem.target = draw_vector<Vec>(random, metres);
    if (random.chance(0.9f)) problem.target_velocity = draw_vector<Vec>(random, speed);
    problem.speed = number(4 * speed);
    if (random.chance(0.7f)) problem.gravity = draw_vector<Vec>(random, speed / seconds);
    if (random.chance(0.3f)) problem.target_acceleration = draw_vector<Vec>(random, speed / seconds);
    if (random.chance(0.4f)) problem.shooter_velocity = draw_vector<Vec>(random, speed);
    if (random.chance(0.5f)) problem.inheritance = random.chance(0.5f) ? 0 : number(1);
    if (random.chance(0.4f)) problem.muzzle_length = number(metres / 2);
    if (random.chance(0.4f)) problem.delay = number(seconds);
    if (random.chance(0.2f)) problem.longest_flight = number(4 * seconds);
    if (random.chance(0.5f)) problem.arc = intercept::Arc::high;
    if (random.chance(0.1f)) {
        // A fast diver can be hit four times: twice in passing, and twice as the shot falls after it.
        problem.target_velocity =
            (problem.shooter - problem.target) * number(4 / seconds) + draw_vector<Vec>(random, speed / 4);
        problem.gravity = problem.target_velocity * number(0.2 / seconds);
    }
    return problem;
}

/// Gives it a damping that takes a noticeable share of the speed on the way.
template <class Vec>
intercept::Problem<Vec> damped(intercept::Problem<Vec> problem, tactica::Random& random) {
    const double distance = glm::distance(widened(problem.shooter), widened(problem.target));
    problem.damping =
        static_cast<decltype(problem.damping)>(double{problem.speed * random.uniform()} / distance);
    return problem;
}

/// How far beyond the shot's reach `target` is, `time` after firing.
template <class Vec>
double gap(const intercept::Problem<Vec>& problem, const glm::dvec3& target, double time) {
    const glm::dvec3 dropped =
        shot_at(problem, {.velocity = problem.shooter_velocity * problem.inheritance}, time);
    const double damping = problem.damping;
    const double coasted = damping > 0 ? -std::expm1(-damping * time) / damping : time;
    return glm::distance(dropped, target) - double{problem.muzzle_length} - double{problem.speed} * coasted;
}

/// The times up to `end` just after which `gap_at` changes sign, by plain sampling.
inline std::vector<double> crossings(const auto& gap_at, double end, int samples) {
    std::vector<double> times;
    bool was_outside = gap_at(0.0) > 0;
    for (int i = 1; i <= samples; ++i) {
        const double time = end * i / samples;
        if ((gap_at(time) > 0) == was_outside) continue;
        was_outside = !was_outside;
        times.push_back(time);
    }
    return times;
}

template <class Vec>
bool are_equal(const intercept::Shot<Vec>& a, const intercept::Shot<Vec>& b) {
    return a.direction == b.direction && a.velocity == b.velocity && a.time == b.time && a.point == b.point;
}

} // namespace flying
