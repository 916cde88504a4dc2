#pragma once

#include <tactica/gravity/field.hpp>

#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::gravity {

template <GlmVector Vec>
Result<Report> Field<Vec>::step(const Bodies<Vec>& bodies, T dt, ExecutorRef executor) {
    if (const Result<> result = validate(bodies, dt); !result) return result.error();
    if (const Result<> result = validate_pairs(bodies); !result) return result.error();
    detail::Tick<Vec> tick = tick_of(bodies.time, dt);
    tick.custom = bodies.custom ? &bodies.custom : nullptr;
    tick.has_thrust = bodies.thrusts.is_given();

    const detail::BodyColumns<Vec> columns = store_.lay_out(bodies.positions.size());
    detail::gather_bodies(bodies, columns);
    if (bodies.strengths.is_given())
        mutual_.step(tick, columns, bodies.strengths, settings_.mutual_softening, executor);
    else if (tick.has_substeps())
        detail::substep_all(tick, columns, executor);
    else
        detail::step_all(tick, columns, executor);
    const std::size_t capped = tick.has_substeps() ? detail::take_capped(columns) : 0;
    return Report{.skipped = detail::write_back(columns, bodies), .capped = capped};
}

template <GlmVector Vec>
Result<Prediction<Vec>> Field<Vec>::predict(const Launch<Vec>& launch, T dt, std::span<Vec> points) const {
    if (const Result<> result = validate(launch, dt); !result) return result.error();
    Prediction<Vec> prediction{.end = {launch.position, launch.velocity}};
    if (points.empty()) return prediction;

    points[prediction.count++] = launch.position;
    Prediction<Vec> ahead = prediction;
    for (std::uint64_t steps = 0; prediction.count < points.size() && !prediction.impact;) {
        if (!extend(ahead, launch, static_cast<T>(steps++) * dt, dt)) break;
        if (!ahead.impact && steps % static_cast<std::uint64_t>(launch.steps_per_point) != 0) continue;
        points[ahead.count++] = ahead.end.position;
        prediction = ahead;
    }
    return prediction;
}

template <GlmVector Vec>
bool Field<Vec>::extend(Prediction<Vec>& prediction, const Launch<Vec>& launch, T elapsed, T dt) const {
    if (!detail::is_finite(elapsed + dt)) return false;
    detail::Tick<Vec> tick = tick_of(launch.time + elapsed, dt);
    tick.custom = launch.custom ? &launch.custom : nullptr;
    tick.has_thrust = true;

    std::optional<Impact<Vec>>& impact = prediction.impact;
    const auto is_clear = [&](const detail::Leg<Vec>& leg, T offset, T length) {
        const detail::Sweep<Vec> sweep(leg, tick.time + offset, length, launch.radius);
        impact =
            tick.has_substeps() ? sweep.curved(settings_, sources_) : sweep.straight(settings_, sources_);
        if (impact) impact->time = elapsed + detail::lesser(offset + impact->time, dt);
        return !impact;
    };
    const detail::Flown<Vec> flown =
        tick.has_substeps() ? detail::substepped(tick, prediction.end, launch.thrust, is_clear)
                            : detail::Flown<Vec>{detail::stepped(tick, prediction.end, launch.thrust)};
    if (!detail::is_sound(flown.body)) return false;
    if (!tick.has_substeps()) is_clear({prediction.end, flown.body}, 0, dt);

    prediction.end = impact ? Body<Vec>{impact->position, impact->velocity} : flown.body;
    prediction.duration = impact ? impact->time : elapsed + dt;
    prediction.is_capped = prediction.is_capped || flown.is_capped;
    return true;
}

template <GlmVector Vec>
Body<Vec> Field<Vec>::advanced_with_options(const Body<Vec>& body, T time, T dt, Method method) const {
    if (sources_.moves() && !detail::is_finite(time)) return body;
    detail::Tick<Vec> tick = tick_of(time, dt);
    tick.method = method;
    return tick.has_substeps() ? detail::substepped(tick, body, Vec(0)).body
                               : detail::stepped(tick, body, Vec(0));
}

template <GlmVector Vec>
Result<> Field<Vec>::validate_pairs(const Bodies<Vec>& bodies) {
    const std::size_t count = bodies.positions.size();
    if (!bodies.strengths.is_given() || count <= detail::most_attractors) return {};
    const std::size_t attractors = detail::count_attractors(bodies.strengths, count);
    if (attractors <= detail::most_pairs / count) return {};
    return make_error("strengths make ", attractors, " of ", count, " bodies attract, but a step takes ",
                      detail::most_pairs, " pairs: at most ", detail::most_attractors,
                      " bodies if all attract");
}

} // namespace TACTICA_NAMESPACE::gravity
