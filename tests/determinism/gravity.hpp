#pragma once

#include "tests/determinism/scenario.hpp"

#include <tactica/core/random.hpp>
#include <tactica/gravity.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace determinism {
namespace gravity_scenario {

namespace gravity = tactica::gravity;

template <class Vec>
Vec random_vector(tactica::Random& random, float size) {
    Vec v(0);
    for (int axis = 0; axis < tactica::detail::dimensions<Vec>; ++axis) v[axis] = random.uniform(-size, size);
    return v;
}

template <class Vec, class T = typename Vec::value_type>
gravity::Settings<Vec> make_settings(tactica::Random& random) {
    gravity::Settings<Vec> settings{
        .linear_drag = T(0.01f), .quadratic_drag = T(0.003f), .mutual_softening = 1};
    settings.uniform = random_vector<Vec>(random, 1);
    for (int i = 0; i < 3; ++i) {
        const auto fade = i == 1 ? gravity::Fade::smoothstep : gravity::Fade::linear;
        settings.planets.push_back({random_vector<Vec>(random, 40), 9, 15, 42, 8, fade});
        settings.point_masses.push_back({random_vector<Vec>(random, 40), 700, T(i), 2});
    }
    return settings;
}

template <class Vec>
void record_prediction(Run& run, const gravity::Field<Vec>& field, const gravity::Body<Vec>& body) {
    std::array<Vec, 40> points{};
    const auto [count, impact] = must(field.predict({body.position, body.velocity, 1}, 0.3f, points));
    run.record(count);
    run.record(points[count - 1]);
    if (!impact) return;
    run.record(impact->time);
    run.record(impact->velocity);
    run.record(impact->normal);
}

template <class Vec, class T = typename Vec::value_type>
void run_bodies(Run& run) {
    using Body = gravity::Body<Vec>;
    tactica::Random random(7);
    gravity::Settings<Vec> settings = make_settings<Vec>(random);
    auto field = must(gravity::Field<Vec>::create(settings));
    auto clock = must(gravity::Clock::create({.dt = 0.05, .most_steps = 2}));
    std::vector<Body> bodies(2091);
    for (Body& body : bodies) {
        body.position = random_vector<Vec>(random, 60);
        body.velocity = random_vector<Vec>(random, 9);
    }
    const auto swirl = [](const Vec& p, const Vec& v, T time) { return (v * time - p) * T(0.01f); };

    for (std::size_t frame = 0; frame < 24; ++frame) {
        if (run.reloads && frame == 11) {
            field = must(gravity::Field<Vec>::create(field.settings()));
            clock = must(gravity::Clock::create(clock.settings(), clock.state()));
        }
        settings.planets[0].centre.x += T(0.1f);
        settings.method = frame % 4 == 3 ? gravity::Method::leapfrog : gravity::Method::rk4;
        must(field.set_settings(settings));
        const bool is_mutual = frame % 3 == 1;
        const auto moved = std::span(bodies).first(is_mutual ? 67 : bodies.size());
        gravity::Bodies<Vec> views{tactica::view(moved, &Body::position),
                                   tactica::view(moved, &Body::velocity)};
        if (is_mutual) views.strengths = T(20);
        if (frame % 2 == 0) views.thrusts = random_vector<Vec>(random, 2);
        if (frame % 5 == 0) views.custom = swirl;

        const gravity::Steps steps = must(clock.advance(static_cast<double>(random.uniform(0, 0.16f))));
        for (auto i = steps.begin; i < steps.end; ++i) {
            views.time = static_cast<T>(i) * T(0.05f);
            run.record(must(field.step(views, T(0.05f), run.executor)).skipped);
        }
        run.record(clock.blend());
        record_prediction(run, field, bodies[frame]);
        run.record(gravity::step(bodies[frame], 1, T(0.3f), swirl).position);
        run.record(
            gravity::rk4(bodies[frame].position, 0, T(0.3f), [&](const Vec& p, T) { return field(p); }));
    }
    for (const Body& body : bodies) {
        run.record(body.position);
        run.record(body.velocity);
    }
}

/// Moving sources, substeps, and a few attractors among grains.
template <class Vec, class T = typename Vec::value_type>
void run_orbits(Run& run) {
    using Body = gravity::Body<Vec>;
    tactica::Random random(8);
    gravity::Settings<Vec> settings = make_settings<Vec>(random);
    settings.planets[0].motion = {random_vector<Vec>(random, 5), random_vector<Vec>(random, 1)};
    settings.point_masses[1].motion = {.pivot = random_vector<Vec>(random, 9),
                                       .angular_velocity = typename gravity::Motion<Vec>::Spin(T(0.3f)),
                                       .time = 1};
    settings.most_substeps = 8;
    std::vector<Body> bodies(301);
    std::vector<T> strengths(bodies.size());
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        bodies[i] = {random_vector<Vec>(random, 50), random_vector<Vec>(random, 9)};
        if (i % 50 == 3) strengths[i] = 200;
    }
    for (std::size_t frame = 0; frame < 8; ++frame) {
        settings.tolerance = frame % 2 == 0 ? T(0.001f) : 0;
        settings.method = frame < 4 ? gravity::Method::rk4 : gravity::Method::leapfrog;
        auto field = must(gravity::Field<Vec>::create(settings));
        const T time = static_cast<T>(frame) / 4;
        gravity::Bodies<Vec> views{.positions = tactica::view(bodies, &Body::position),
                                   .velocities = tactica::view(bodies, &Body::velocity),
                                   .time = time};
        if (frame % 4 < 2) views.strengths = strengths;
        if (frame == 3) views.strengths = T(20);
        run.record(must(field.step(views, T(0.25f), run.executor)).capped);
        for (const Body& body : std::span(bodies).subspan(8 * frame, 8)) {
            std::array<Vec, 6> points{};
            const auto prediction = must(field.predict({.position = body.position,
                                                        .velocity = body.velocity,
                                                        .radius = 4,
                                                        .time = time,
                                                        .steps_per_point = 2},
                                                       T(0.5f), points));
            run.record(prediction.end.position);
            run.record(prediction.end.velocity);
            run.record(prediction.duration);
            if (prediction.impact) run.record(prediction.impact->ground_velocity);
        }
    }
    for (const Body& body : bodies) {
        run.record(body.position);
        run.record(body.velocity);
    }
}

} // namespace gravity_scenario

inline void run_orbits(Run& run) {
    gravity_scenario::run_orbits<glm::vec2>(run);
    gravity_scenario::run_orbits<glm::vec3>(run);
    gravity_scenario::run_orbits<glm::dvec2>(run);
    gravity_scenario::run_orbits<glm::dvec3>(run);
}

inline void run_gravity(Run& run) {
    gravity_scenario::run_bodies<glm::vec2>(run);
    gravity_scenario::run_bodies<glm::vec3>(run);
    gravity_scenario::run_bodies<glm::dvec2>(run);
    gravity_scenario::run_bodies<glm::dvec3>(run);
}

} // namespace determinism
