#pragma once

// Flies shots by the laws of motion in the world's frame, sharing no code with the solvers.

#include <tactica/intercept.hpp>

#include "tests/support/helpers.hpp"
#include <glm/geometric.hpp>

#include <cmath>
#include <limits>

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

} // namespace flying
