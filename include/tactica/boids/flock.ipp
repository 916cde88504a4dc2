#pragma once

#include <tactica/boids/detail/kernels.hpp>
#include <tactica/boids/flock.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace TACTICA_NAMESPACE::boids {

template <GlmVector Vec>
void Flock<Vec>::reserve(std::size_t count) {
    count = (std::min)(count, most_boids);
    roster_.reserve(count);
    sorted_.template reserve<Vec>(count);
    urges_.reserve(count);
    pushes_.reserve(count);
    task_neighbours_.reserve(detail::chunk_count(count, detail::slots_per_task));
}

template <GlmVector Vec>
Result<Report> Flock<Vec>::step(const Boids<Vec>& boids, float dt, const Surroundings<Vec>& surroundings,
                                ExecutorRef executor) {
    Result<Report> report = find_urges(boids, boids.outside_accelerations, dt, surroundings, executor);
    if (!report || dt == 0) return report;
    fly(surroundings, true, dt, executor, *report);
    detail::for_each_pass(roster_.count, [&](std::size_t first, std::size_t rows) {
        const std::uint8_t* const gaps = roster_.has_gaps ? roster_.gaps() + first : nullptr;
        detail::scatter(boids.positions, first, rows, roster_.positions.to_read(first), gaps);
        detail::scatter(boids.velocities, first, rows, roster_.velocities.to_read(first), gaps);
    });
    return report;
}

template <GlmVector Vec>
Result<Report> Flock<Vec>::steer(const SteeredBoids<Vec>& boids, float dt,
                                 const Surroundings<Vec>& surroundings, ExecutorRef executor) {
    detail::Validation lengths;
    if (!boids.positions.is_uniform())
        lengths.length("accelerations", boids.accelerations, boids.positions.size());
    if (!lengths.result()) return lengths.result().error();
    Result<Report> report = find_urges(boids, {}, dt, surroundings, executor);
    if (!report) return report;
    fly(surroundings, false, dt, executor, *report);
    detail::scatter(boids.accelerations, 0, roster_.count, roster_.velocities.to_read(), roster_.gaps());
    return report;
}

template <GlmVector Vec>
template <class Views>
Result<Report> Flock<Vec>::find_urges(const Views& boids, const View<const Vec>& outside, const float& dt,
                                      const Surroundings<Vec>& surroundings, const ExecutorRef& executor) {
    const std::size_t count = boids.positions.size();
    const auto unusable = detail::count_unusable(surroundings);
    const Result<> valid = detail::Validation()
                               .counts("positions", boids.positions, most_boids)
                               .length("velocities", boids.velocities, count)
                               .length_if_given("kinds", boids.kinds, count)
                               .length_if_given("active", boids.active, count)
                               .length_if_given("outside_accelerations", outside, count)
                               .length_if_given("speed_factors", boids.speed_factors, count)
                               .within("dt", dt, 0, detail::longest_dt)
                               .passes(detail::validate(surroundings.bounds, settings_.radius))
                               .passes(detail::validate(surroundings.level))
                               .result();
    if (!valid) return valid.error();
    if (!unusable) return unusable.error();

    reserve(detail::room_for(count, urges_[0].capacity()));
    if (const Result<> read = roster_.read(boids, outside); !read) return read.error();
    if (surroundings.bounds.shape == BoundsShape::wrap) roster_.wrap(surroundings.bounds, 0, count);
    sorted_.sort(roster_, surroundings.bounds, rules_.sight, executor);

    const std::size_t slots = sorted_.grid.size();
    urges_.resize(slots);
    task_neighbours_.resize(detail::chunk_count(slots, detail::slots_per_task));
    detail::for_each_chunk(executor, slots, detail::slots_per_task, [&](std::size_t begin, std::size_t end) {
        const detail::SlotRun run{static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
        task_neighbours_[begin / detail::slots_per_task] =
            detail::allows_wide_blocks(sorted_, rules_)
                // NOLINTNEXTLINE(bugprone-branch-clone): they differ where there is dispatch
                ? TACTICA_DETAIL_DISPATCH(find_urges<axes>)(sorted_, rules_, run.begin, run.end, urges_)
                : TACTICA_DETAIL_DISPATCH_8(find_urges<axes>)(sorted_, rules_, run.begin, run.end, urges_);
    });
    Report report{.skipped = roster_.broken, .ignored = *unusable};
    for (const std::uint64_t neighbours : task_neighbours_) report.neighbours += neighbours;
    return report;
}

template <GlmVector Vec>
void Flock<Vec>::fly(const Surroundings<Vec>& surroundings, bool moves, float dt, const ExecutorRef& executor,
                     Report& report) {
    detail::Flight<Vec> flight{roster_, sorted_, urges_, settings_, surroundings, report.ignored > 0,
                               moves,   dt};
    const bool has_level = detail::is_given(surroundings.level);
    if (has_level || surroundings.spheres.size() > detail::few_spheres) {
        pushes_.prepare(roster_, sorted_);
        flight.pushes = &pushes_;
        detail::for_each_chunk(executor, sorted_.grid.size(), detail::slots_per_sweep,
                               [&](std::size_t begin, std::size_t end) {
                                   TACTICA_DETAIL_DISPATCH(sweep_spheres<Vec>)(flight, begin, end);
                               });
        if (has_level) probe(surroundings.level, moves, report);
    }
    detail::for_each_chunk(executor, roster_.count, detail::boids_per_task,
                           [&](std::size_t begin, std::size_t end) {
                               TACTICA_DETAIL_DISPATCH(fly<Vec>)(flight, begin, end);
                               if (moves && surroundings.bounds.shape == BoundsShape::wrap)
                                   roster_.wrap(surroundings.bounds, begin, end);
                           });
    if (has_level && moves) deflect(surroundings.level, dt, report);
}

template <GlmVector Vec>
detail::LevelProbe<Vec> Flock<Vec>::probe_for(const Level<Vec>& level, const Vec& position,
                                              std::size_t boid) const noexcept {
    const Vec velocity = detail::bounded(detail::vector_at<Vec>(roster_.velocities, boid));
    return detail::LevelProbe<Vec>(level, position, velocity,
                                   detail::direction_or(velocity, detail::x_axis<Vec>()), settings_.clearance,
                                   settings_.look_ahead, settings_.top_acceleration);
}

template <GlmVector Vec>
void Flock<Vec>::probe(const Level<Vec>& level, bool moves, Report& report) {
    for (std::size_t i = 0; i < roster_.count; ++i) {
        if (roster_.left_out[i] != 0) continue;
        detail::LevelProbe<Vec> one = probe_for(level, detail::vector_at<Vec>(roster_.positions, i), i);
        if (moves) one.save_calls_for_deflection();
        const std::uint32_t slot = sorted_.grid.slot_of(i);
        detail::put(pushes_.sums, slot, Vec(detail::vector_at<Vec>(pushes_.sums, slot) + one.push()));
        report.level_calls += one.calls();
        report.ignored += one.bad_answers();
    }
}

template <GlmVector Vec>
void Flock<Vec>::deflect(const Level<Vec>& level, float dt, Report& report) {
    using T = ScalarOf<Vec>;
    for (std::size_t i = 0; i < roster_.count; ++i) {
        if (roster_.left_out[i] != 0) continue;
        const std::uint32_t slot = sorted_.grid.slot_of(i);
        const T speed = detail::length(detail::vector_at<Vec>(roster_.velocities, i));
        // A distance that gave no push has shown that nothing is within the clearance.
        const bool is_clear = !level.raycast && detail::vector_at<Vec>(pushes_.sums, slot) == Vec(0) &&
                              2 * speed * T(dt) < T(settings_.clearance);
        if (speed == 0 || is_clear) continue;
        const Vec start = detail::vector_at<Vec>(pushes_.exact_positions(sorted_), slot);
        detail::LevelProbe<Vec> one = probe_for(level, start, i);
        if (const std::optional<Vec> direction = one.deflection(speed * T(dt))) {
            detail::put(roster_.positions, i, start);
            detail::put(roster_.velocities, i, Vec(*direction * speed));
        }
        report.level_calls += one.calls();
        report.ignored += one.bad_answers();
    }
}

} // namespace TACTICA_NAMESPACE::boids
