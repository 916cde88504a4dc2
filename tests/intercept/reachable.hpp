#pragma once

// Targets that are known to be within reach: a shot is fired at random and flown in small steps, and a moving
// target is placed so that it meets it. Benchmarks use these too.

#include <tactica/core/random.hpp>
#include <tactica/gravity/field.hpp>
#include <tactica/intercept.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

namespace reachable {

using Problem = tactica::intercept::Problem<glm::vec3>;
using Shot = tactica::intercept::Shot<glm::vec3>;
using Surroundings = tactica::intercept::Surroundings<glm::vec3>;

/// Where a shot is after `seconds`, by the classic Runge-Kutta method; nowhere if it is blocked on the way.
inline std::optional<glm::dvec3> flown(const Problem& problem, const Surroundings& around, const Shot& shot,
                                       double seconds) {
    const auto now = [&](double time) { return around.time + problem.delay + static_cast<float>(time); };
    const auto pull = [&](const glm::dvec3& position, const glm::dvec3& velocity, double time) {
        const glm::dvec3 air = velocity - glm::dvec3(around.wind);
        glm::dvec3 sum = glm::dvec3(problem.gravity) - velocity * double{problem.damping} -
                         air * (glm::length(air) * double{around.drag});
        if (around.acceleration)
            sum += around.acceleration(glm::vec3(position), glm::vec3(velocity), now(time));
        return sum;
    };
    const int steps = std::max(static_cast<int>(seconds * 50), 100);
    const double h = seconds / steps;
    glm::dvec3 x(problem.shooter + problem.shooter_velocity * problem.delay +
                 shot.direction * problem.muzzle_length);
    glm::dvec3 v(shot.velocity);
    for (int i = 0; i < steps; ++i) {
        const glm::dvec3 a = pull(x, v, i * h);
        const glm::dvec3 b = pull(x + v * (h / 2), v + a * (h / 2), (i + 0.5) * h);
        const glm::dvec3 c = pull(x + (v + a * (h / 2)) * (h / 2), v + b * (h / 2), (i + 0.5) * h);
        const glm::dvec3 d = pull(x + (v + b * (h / 2)) * h, v + c * h, (i + 1) * h);
        const glm::dvec3 next = x + (v + (a + b + c) * (h / 6)) * h;
        if (around.is_clear && !around.is_clear(glm::vec3(x), glm::vec3(next), now(i * h)))
            return std::nullopt;
        x = next;
        v += (a + 2.0 * (b + c) + d) * (h / 6);
    }
    return x;
}

inline glm::vec3 draw_direction(tactica::Random& random) {
    glm::vec3 v(0);
    for (int axis = 0; axis < 3; ++axis) v[axis] = random.normal();
    return glm::normalize(v);
}

/// Gives `problem` a target, moving at up to 30% of the shot's speed, that some shot meets within 12 seconds.
inline void place_target(Problem& problem, const Surroundings& around, tactica::Random& random) {
    for (;;) {
        const glm::vec3 direction = draw_direction(random);
        const float time = random.uniform(0.5f, 12);
        const Shot shot{direction,
                        direction * problem.speed + problem.shooter_velocity * problem.inheritance};
        const auto point = flown(problem, around, shot, time);
        if (!point) continue;
        problem.target_velocity = draw_direction(random);
        problem.target_velocity *= random.uniform(0, 0.3f * problem.speed);
        problem.target = glm::vec3(*point) - problem.target_velocity * (time + problem.delay);
        return;
    }
}

/// In metres; huge if there is no shot. It flies on through anything in the way.
inline double miss_of(const Problem& problem, Surroundings around, const std::optional<Shot>& shot) {
    if (!shot) return 1e30;
    around.is_clear = {};
    const glm::dvec3 target =
        glm::dvec3(problem.target) + glm::dvec3(problem.target_velocity) * double{problem.delay + shot->time};
    return glm::distance(*flown(problem, around, *shot, shot->time), target);
}

struct Case {
    Problem problem;
    Surroundings around;
};

/// Shells of 30 to 300 m/s whose terminal speed is 30 to 140 m/s, in a wind of up to 20 m/s.
inline Case draw_in_air(tactica::Random& random) {
    Case drawn{{.speed = random.uniform(30, 300), .gravity = {0, -9.81f, 0}}, {}};
    drawn.around.drag = random.uniform(0.0005f, 0.01f);
    drawn.around.wind = draw_direction(random);
    drawn.around.wind *= random.uniform(0, 20);
    place_target(drawn.problem, drawn.around, random);
    return drawn;
}

/// Two solid planets 240 m apart. Their surface gravity is 10 and 12 m/s^2, and 32 and 27 m/s escape them.
class TwoPlanets {
public:
    /// A gun of 20 to 80 m/s, from just above either planet to 150 m from it.
    [[nodiscard]] Case draw(tactica::Random& random) const {
        const auto is_clear = [this](const glm::vec3& from, const glm::vec3& to, float) {
            return !field_.first_impact({from, to - from}, {to, to - from}, 1);
        };
        Case drawn{{.speed = random.uniform(20, 80), .longest_flight = 15},
                   {.acceleration = field_, .is_clear = is_clear}};
        do {
            const auto& planet = field_.settings().point_masses[random.below(2)];
            const glm::vec3 outward = draw_direction(random);
            drawn.problem.shooter = planet.centre + outward * (planet.solid_radius + random.uniform(1, 150));
        } while (!is_clear(drawn.problem.shooter, drawn.problem.shooter, 0));
        place_target(drawn.problem, drawn.around, random);
        return drawn;
    }

private:
    tactica::gravity::Field<glm::vec3> field_ = *tactica::gravity::Field<glm::vec3>::create(
        {.point_masses = {{.centre = {-120, 0, 0}, .strength = 25'000, .solid_radius = 50},
                          {.centre = {120, 0, 0}, .strength = 10'800, .solid_radius = 30}}});
};

} // namespace reachable
