// 1,000 units in a blob, matched to a block of slots 500 away.

#include "benchmarks/support/figures.hpp"

#include <tactica/core/random.hpp>
#include <tactica/formation.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace {

using tactica::formation::Matching;

struct Soldier {
    glm::vec2 position = glm::vec2(0);
    glm::vec2 velocity = glm::vec2(0);
    float health = 1;
};

struct Problem {
    std::vector<Soldier> soldiers;
    std::vector<glm::vec2> slots;
    glm::vec2 facing = glm::vec2(1, 0);

    /// A normal blob for an odd seed, and an even disc otherwise.
    explicit Problem(std::uint64_t seed) {
        tactica::Random random(seed);
        while (soldiers.size() < 1000) {
            glm::vec2 point(0);
            for (int axis = 0; axis < 2; ++axis) {
                point[axis] = seed % 2 == 1 ? 10 * random.normal() : random.uniform(-20, 20);
            }
            if (seed % 2 == 1 || glm::length(point) <= 20) soldiers.push_back({.position = point});
        }
        const float angle = random.uniform(0, 6.28f);
        facing = {std::cos(angle), std::sin(angle)};
        const auto block = tactica::formation::lay_out({.units_per_line = 40}, soldiers.size());
        for (const auto& slot : *block) {
            slots.push_back(facing * (500 + slot.offset.x) + glm::vec2(-facing.y, facing.x) * slot.offset.y);
        }
    }

    [[nodiscard]] std::vector<std::uint32_t> solve(Matching matching) const {
        return *tactica::formation::assign(tactica::view(soldiers, &Soldier::position), slots, matching,
                                           facing);
    }

    /// The summed squared distances once both centroids are subtracted.
    [[nodiscard]] double cost(const std::vector<std::uint32_t>& slot_of) const {
        glm::dvec2 sum(0);
        double squares = 0;
        for (std::size_t i = 0; i < soldiers.size(); ++i) {
            const glm::dvec2 trip = glm::dvec2(slots[slot_of[i]]) - glm::dvec2(soldiers[i].position);
            sum += trip;
            squares += glm::dot(trip, trip);
        }
        return squares - glm::dot(sum, sum) / static_cast<double>(soldiers.size());
    }
};

bench::Body timed(Matching matching) {
    return [matching](benchmark::State& state) {
        const std::vector<Problem> problems{Problem(1), Problem(2)};
        for ([[maybe_unused]] auto iteration : state) {
            for (const Problem& problem : problems) benchmark::DoNotOptimize(problem.solve(matching));
        }
        state.SetItemsProcessed(state.iterations() * 2);
    };
}

void compare_costs(benchmark::State& state) {
    double worst = 0;
    for ([[maybe_unused]] auto iteration : state) {
        for (std::uint64_t seed = 1; seed <= 6; ++seed) {
            const Problem problem(seed);
            const std::vector<std::uint32_t> found = problem.solve(Matching::automatic);
            const std::vector<std::uint32_t> best = problem.solve(Matching::exact);
            const double ratio = problem.cost(found) / problem.cost(best);
            const bool is_sound = std::is_permutation(found.begin(), found.end(), best.begin()) && ratio >= 1;
            if (!bench::require(state, is_sound, "the exact solver was beaten, or a slot was given twice"))
                return;
            worst = std::max(worst, ratio);
        }
    }
    state.counters["formation.assign_cost"] = worst;
}

const bench::Once costs("formation/assign/cost", compare_costs);
const bench::Timed automatic("formation/assign/automatic", timed(Matching::automatic));
const bench::Timed exact("formation/assign/exact", timed(Matching::exact));

const bench::Counted assign_cost("formation.assign_cost", "formation/assign/cost");
const bench::Ratio assign_speed("formation.assign_speed", "formation/assign/exact",
                                "formation/assign/automatic");

} // namespace
