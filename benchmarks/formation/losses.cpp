// What it costs, per unit that there was, when half of a formation or a selection dies at once.

#include "benchmarks/support/figures.hpp"

#include <tactica/core/random.hpp>
#include <tactica/formation.hpp>

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace {

struct Mortal {
    std::uint64_t id = 0;
    glm::vec2 position = glm::vec2(0);
    glm::vec2 velocity = glm::vec2(0);
};

void step_mortals(tactica::formation::Formation& troop, std::vector<Mortal>& units) {
    using tactica::view;
    constexpr float dt = 1.0f / 30;
    troop.step({.ids = view(units, &Mortal::id),
                .positions = view(units, &Mortal::position),
                .radii = 0.35f,
                .speeds = 3.0f,
                .wanted_velocities = view(units, &Mortal::velocity)},
               dt);
    for (Mortal& unit : units) unit.position += unit.velocity * dt;
}

/// The step in which ranks of 8 on the march lose a random half, with the calls to `remove` if `is_told`.
bench::Body mass_death(std::size_t count, bool is_told) {
    return [=](benchmark::State& state) {
        auto whole =
            *tactica::formation::Formation::create({.matching = tactica::formation::Matching::quick});
        std::vector<Mortal> units;
        for (std::size_t i = 0; i < count; ++i) {
            units.push_back({.id = i, .position = glm::vec2((count - i - 1) / 8, i % 8)});
            whole.add(i);
        }
        whole.move_to({.goal = {1e4f, 0}});
        for (int i = 0; i < 30; ++i) step_mortals(whole, units);
        tactica::Random(1).shuffle(units);
        auto troop = whole;
        troop.reserve({.members = count});
        std::vector<Mortal> living;
        for ([[maybe_unused]] auto iteration : state) {
            state.PauseTiming();
            troop = whole;
            living = units;
            living.resize(count / 2);
            state.ResumeTiming();
            if (is_told) {
                for (const Mortal& dead : std::span(units).subspan(count / 2)) troop.remove(dead.id);
            }
            step_mortals(troop, living);
        }
        if (!bench::require(state, troop.size() == count / 2, "the dead are still members")) return;
        state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(count));
    };
}

/// A random half is forgotten from a selection that is also a group and two control groups.
bench::Body forgetting(std::size_t count) {
    return [=](benchmark::State& state) {
        std::vector<std::uint64_t> ids(count);
        std::iota(ids.begin(), ids.end(), 0);
        tactica::formation::Selection whole;
        whole.select(ids);
        whole.group();
        whole.store(0);
        whole.store(1);
        tactica::Random(1).shuffle(ids);
        tactica::formation::Selection selection;
        std::size_t left = 0;
        for ([[maybe_unused]] auto iteration : state) {
            state.PauseTiming();
            selection = whole;
            state.ResumeTiming();
            selection.forget_each(std::span(ids).first(count / 2));
            left = selection.ids().size();
        }
        if (!bench::require(state, left == count / 2, "the dead are still selected")) return;
        state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(count));
    };
}

const bench::Timed few_die("formation/death/400", mass_death(400, false));
const bench::Timed many_die("formation/death/4000", mass_death(4000, false));
const bench::Timed many_removed("formation/remove/4000", mass_death(4000, true));
const bench::Timed few_forgotten("formation/forget/2000", forgetting(2000));
const bench::Timed many_forgotten("formation/forget/20000", forgetting(20000));

const bench::Nanoseconds death_ns("formation.death_ns", "formation/death/4000");
const bench::Ratio death_growth("formation.death_growth", "formation/death/4000", "formation/death/400");
const bench::Nanoseconds remove_ns("formation.remove_ns", "formation/remove/4000");
const bench::Nanoseconds forget_ns("formation.forget_ns", "formation/forget/20000");
const bench::Ratio forget_growth("formation.forget_growth", "formation/forget/20000",
                                 "formation/forget/2000");

} // namespace
