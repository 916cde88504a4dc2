// Built with -ffast-math, under which the compiler assumes that no NaN exists. Every module must still notice
// one, and every scenario must still end.

#include "tests/determinism/scenarios.hpp"

#include <tactica/tactica.hpp>

#include <cstdio>
#include <cstring>
#include <vector>

namespace {

using namespace tactica;
using determinism::must;

int failures = 0;

void expect(bool holds, const char* what) {
    if (holds) return;
    std::printf("FAILED: %s\n", what);
    ++failures;
}

/// Writes the bits straight into memory, as a broken engine or file would.
template <class T>
void poison(T& value, detail::BitsOf<T> bits) {
    const volatile auto hidden = bits;
    const auto copy = hidden;
    std::memcpy(&value, &copy, sizeof value);
}

template <class Object, class Settings>
void expect_refusal(Settings settings, float Settings::* field, std::uint32_t bits, const char* what) {
    poison(settings.*field, bits);
    expect(!Object::create(settings), what);
}

void check_settings(std::uint32_t bits) {
    expect_refusal<boids::Flock<glm::vec2>>(boids::Settings{}, &boids::Settings::radius, bits,
                                            "boids refuse");
    expect_refusal<avoidance::Crowd>(avoidance::Settings{}, &avoidance::Settings::horizon, bits,
                                     "avoidance refuses");
    expect_refusal<formation::Formation>(formation::Settings{}, &formation::Settings::catch_up, bits,
                                         "formation refuses");
    expect_refusal<combat::Commander>(combat::Settings{}, &combat::Settings::stickiness, bits,
                                      "combat refuses");
    using Gravity = gravity::Settings<glm::vec2>;
    expect_refusal<gravity::Field<glm::vec2>>(Gravity{}, &Gravity::linear_drag, bits, "gravity refuses");
}

void check_ticks(std::uint32_t bits) {
    std::vector<glm::vec2> positions;
    std::vector<std::uint64_t> ids;
    auto company = must(formation::Formation::create());
    for (std::uint64_t id = 0; id < 19; ++id) {
        positions.emplace_back(static_cast<float>(id), 1.0f);
        ids.push_back(id);
        company.add(id);
    }
    poison(positions[5].y, bits);
    std::vector<glm::vec2> velocities(ids.size(), glm::vec2(1, 0));
    const auto expect_one_skipped = [&](const auto& report, const char* what) {
        expect(report && report->skipped == 1, what);
        for (const glm::vec2& velocity : velocities) expect(detail::is_finite(velocity), what);
    };
    const auto teams = view(ids.size(), [](std::size_t i) { return i % 2; });

    expect_one_skipped(must(boids::Flock<glm::vec2>::create()).step({positions, velocities}, 0.1f),
                       "boids skip");
    expect_one_skipped(must(gravity::Field<glm::vec2>::create()).step({positions, velocities}, 0.1f),
                       "gravity skips");
    expect_one_skipped(
        must(avoidance::Crowd::create()).step({positions, velocities, glm::vec2(1, 0), 0.4f, 2.0f}, 0.1f),
        "avoidance skips");
    expect_one_skipped(
        company.step({.ids = ids, .positions = positions, .speeds = 2.0f, .wanted_velocities = velocities},
                     0.1f),
        "formation skips");
    expect_one_skipped(must(combat::Commander::create())
                           .step({.ids = ids,
                                  .positions = positions,
                                  .teams = teams,
                                  .top_speeds = 2.0f,
                                  .ranges = 3.0f,
                                  .wanted_velocities = velocities},
                                 0.1f),
                       "combat skips");
    expect_one_skipped(
        intercept::BatchSolver<glm::vec2>().solve(
            {.shooters = glm::vec2(0), .targets = positions, .speeds = 9.0f, .directions = velocities}),
        "intercept skips");
}

void check_questions(std::uint32_t bits) {
    intercept::Problem<glm::vec2> problem{.target = glm::vec2(3, 4), .speed = 5};
    poison(problem.target.x, bits);
    expect(!intercept::solve(problem), "intercept has no shot");

    const std::vector<std::uint8_t> cells(9, 1);
    const auto mesh = must(navigation::Mesh::from_grid({.width = 3, .height = 3, .walkable = cells}));
    Path path;
    expect(navigation::Pathfinder(mesh).find_path(glm::vec2(1), problem.target, path) == Reach::absent,
           "navigation has no path");

    auto population = must(neat::Population::create(neat::paper_settings(2, 1)));
    double fitness = 0;
    poison(fitness, 0x7ff8'0000'0000'0000);
    while (const auto trial = population.ask()) population.tell(*trial, trial->index == 0 ? fitness : 1.0);
    expect(must(population.advance()).skipped == 1, "neat skips");
}

} // namespace

int main() {
    expect(!lockstep::self_check(), "the self-check notices fast math");
    for (const std::uint32_t bits : {0x7fc0'0000U, 0x7f80'0000U, 0xff80'0000U}) {
        check_settings(bits);
        check_ticks(bits);
        check_questions(bits);
    }
    for (const determinism::Scenario& scenario : determinism::scenarios) {
        determinism::Run run;
        scenario.play(run);
    }
    return failures == 0 ? 0 : 1;
}
