#pragma once

#include <tactica/gravity/field.hpp>

#include <span>

namespace TACTICA_NAMESPACE::gravity {

template <GlmVector Vec>
Result<Report> Field<Vec>::step(const Bodies<Vec>& bodies, T dt, ExecutorRef executor) {
    if (const Result<> result = validate(bodies, dt); !result) return result.error();
    if (!bodies.strengths.is_given()) return batch_.step(sources_, bodies, settings_.method, dt, executor);
    const T softening = settings_.mutual_softening;
    return settings_.method == Method::rk4
               ? mutual_.template step<detail::Rk4>(sources_, bodies, softening, dt, executor)
               : mutual_.template step<detail::Leapfrog>(sources_, bodies, softening, dt, executor);
}

template <GlmVector Vec>
Result<Prediction<Vec>> Field<Vec>::predict(const Launch<Vec>& launch, T dt, std::span<Vec> points) const {
    if (const Result<> result = validate(launch, dt); !result) return result.error();
    Prediction<Vec> prediction;
    if (points.empty()) return prediction;

    Body<Vec> body{launch.position, launch.velocity};
    points[prediction.count++] = body.position;
    while (prediction.count < points.size() && !prediction.impact) {
        const T elapsed = static_cast<T>(prediction.count - 1) * dt;
        const Body<Vec> next = coasted(launch, body, launch.time + elapsed, dt);
        if (!detail::is_sound(next) || !detail::is_finite(elapsed + dt)) break;
        prediction.impact = detail::first_impact(settings_, body, next, dt, launch.radius);
        if (prediction.impact) prediction.impact->time += elapsed;
        points[prediction.count++] = prediction.impact ? prediction.impact->position : next.position;
        body = next;
    }
    return prediction;
}

} // namespace TACTICA_NAMESPACE::gravity
