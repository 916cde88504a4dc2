// How quickly ten companies pass a gate, and how the cost of a queue grows with its members.

#include "benchmarks/formation/field.hpp"
#include "benchmarks/support/figures.hpp"

#include <ctime>
#include <functional>
#include <string>

namespace {

/// Seconds until 95% of 400 units are through a gate, or nothing unless all then rest in their ranks, 80 m
/// on.
[[nodiscard]] std::optional<double> pass_gate(int gate_width, bool is_one_formation) {
    constexpr int wall = 79, thickness = 4;
    const glm::vec2 east(1, 0);
    const marches::World world(marches::map_with_gate({160, 120}, wall, thickness, gate_width));
    marches::Field field(world);
    std::vector<glm::vec2> everyone;
    std::vector<std::vector<glm::vec2>> ends;
    for (int i = 0; i < 10; ++i) {
        const glm::vec2 start(50 - 10 * (i / 5), 60 + (i % 5 - 2) * 11);
        const std::vector<glm::vec2> ranks = marches::ranks_at(start, east);
        everyone.insert(everyone.end(), ranks.begin(), ranks.end());
        if (is_one_formation) continue;
        field.add(ranks).move_to({.goal = start + 80.0f * east, .facing = east});
        ends.push_back(marches::ranks_at(start + 80.0f * east, east));
    }
    if (is_one_formation) {
        field.add(everyone, {.layout = {.units_per_line = 40}}).move_to({.goal = {130, 60}, .facing = east});
        ends.push_back(marches::ranks_at({130, 60}, east, 40, 10));
    }
    std::optional<double> through;
    const auto is_past = [](const marches::Unit& unit) { return unit.position.x > wall + thickness; };
    const auto rested = field.run(300, [&] {
        if (!through && std::ranges::count_if(field.units, is_past) >= 380) through = field.seconds();
    });
    for (std::size_t i = 0; i < ends.size(); ++i) {
        if (!marches::all_are_near(ends[i], field.positions_of(field.formations[i]), 0.5f))
            return std::nullopt;
    }
    return rested ? through : std::nullopt;
}

void pass_every_gate(benchmark::State& state) {
    double worst = 0;
    for ([[maybe_unused]] auto iteration : state) {
        for (const int width : {3, 6, 10}) {
            const auto ten = pass_gate(width, false);
            const auto one = pass_gate(width, true);
            if (!bench::require(state, ten && one,
                                "not all arrived beyond a gate of " + std::to_string(width)))
                return;
            state.counters["formation.gates_" + std::to_string(width) + "m_s"] = *ten;
            worst = std::max(worst, *ten / *one);
        }
    }
    state.counters["formation.gates"] = worst;
}

/// The tenth longest step of a square block's first 30 s at a gate of 6 m, in CPU time per member; nothing if
/// none got through.
[[nodiscard]] std::optional<double> queueing_step(int side) {
    constexpr int wall = 200;
    const marches::World world(marches::map_with_gate({600, 200}, wall, 1, 6));
    marches::Field field(world);
    field
        .add(marches::ranks_at({170, 100}, {1, 0}, side, side),
             {.layout = {.units_per_line = side}, .matching = tactica::formation::Matching::quick})
        .move_to({.goal = {500, 100}});
    std::vector<std::clock_t> steps;
    while (field.seconds() < 31) {
        const std::clock_t start = std::clock();
        field.steer();
        if (field.seconds() >= 1) steps.push_back(std::clock() - start);
        field.move();
    }
    if (std::ranges::none_of(field.units,
                             [](const marches::Unit& unit) { return unit.position.x > wall + 1; }))
        return std::nullopt;
    std::ranges::sort(steps, std::greater<>());
    return static_cast<double>(steps[9]) / (side * side);
}

void compare_queues(benchmark::State& state) {
    for ([[maybe_unused]] auto iteration : state) {
        const auto few = queueing_step(20);
        const auto many = queueing_step(60);
        if (!bench::require(state, few && many, "nobody passed the gate")) return;
        state.counters["formation.queue_growth"] = *many / *few;
    }
}

const bench::Once all_gates("formation/gates", pass_every_gate);
const bench::Once queues("formation/queue", compare_queues);

const bench::Counted gates("formation.gates", "formation/gates");
const bench::Counted gate_of_3("formation.gates_3m_s", "formation/gates");
const bench::Counted gate_of_6("formation.gates_6m_s", "formation/gates");
const bench::Counted gate_of_10("formation.gates_10m_s", "formation/gates");
const bench::Counted queue_growth("formation.queue_growth", "formation/queue");

} // namespace
