#pragma once

#include "tests/determinism/scenario.hpp"

#include <tactica/core/math.hpp>
#include <tactica/core/random.hpp>

#include <vector>

namespace determinism {

/// The loop that GCC's vectoriser fuses when it can.
template <class Vec>
void run_rotations(Run& run, tactica::Random& random) {
    using T = typename Vec::value_type;
    std::vector<Vec> points(1001, Vec(0));
    for (Vec& point : points) {
        point.x = static_cast<T>(random.normal());
        point.y = static_cast<T>(random.normal());
    }
    const Vec turn(tactica::math::cos(T(0.3)), tactica::math::sin(T(0.3)));
    for (int round = 0; round < 20; ++round) {
        for (Vec& point : points) point = tactica::detail::rotated(point, turn);
    }
    for (const Vec& point : points) run.record(point);
}

inline void run_core(Run& run) {
    namespace math = tactica::math;
    tactica::Random random(11, 3);
    for (int i = 0; i < 2000; ++i) {
        if (run.reloads && i == 1000) random = tactica::Random(random.state());
        const double x = static_cast<double>(random.normal()) * 7;
        const float y = random.uniform(-1, 1);
        for (const double value : {math::sin(x), math::cos(x * 1e7), math::exp(x), math::expm1(x),
                                   math::tanh(x), math::log(x * x), math::pow(1.5, x), math::atan2(x, 1.0)}) {
            run.record(value);
        }
        run.record(math::acos(y));
        run.record(random.below(1000));
    }
    run_rotations<glm::vec2>(run, random);
    run_rotations<glm::dvec2>(run, random);
}

} // namespace determinism
