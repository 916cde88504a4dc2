// What a step costs per unit, for formations in one array on open ground.

#include "benchmarks/support/figures.hpp"

#include <tactica/formation.hpp>

#include <cstdint>
#include <vector>

namespace {

namespace formation = tactica::formation;

struct Marcher {
    std::uint64_t id = 0;
    glm::vec2 position = glm::vec2(0);
    glm::vec2 velocity = glm::vec2(0);
    glm::vec2 facing = glm::vec2(1, 0);
};

struct Army {
    std::vector<Marcher> units;
    std::vector<formation::Formation> formations;
    formation::Stepper stepper;

    Army(int formation_count, int members, int per_line) {
        for (int i = 0; i < formation_count; ++i) {
            formations.push_back(*formation::Formation::create({.layout = {.units_per_line = per_line}}));
            for (int member = 0; member < members; ++member) {
                units.push_back({.id = units.size(),
                                 .position = glm::vec2(member / per_line, i * 12 + member % per_line)});
                formations.back().add(units.back().id);
            }
            formations.back().move_to({.goal = glm::vec2(1e6, i * 12)});
        }
    }

    void tick() {
        using tactica::view;
        constexpr float dt = 1.0f / 30;
        stepper.step(formations,
                     {.ids = view(units, &Marcher::id),
                      .positions = view(units, &Marcher::position),
                      .radii = 0.35f,
                      .speeds = 3.0f,
                      .wanted_velocities = view(units, &Marcher::velocity),
                      .facings = view(units, &Marcher::facing)},
                     dt);
        for (Marcher& unit : units) unit.position += unit.velocity * dt;
    }
};

/// In a chase each goal changes every tick, and stays just ahead.
bench::Body stepping(int formation_count, bool is_chase, int members = 50, int per_line = 10) {
    return [=](benchmark::State& state) {
        Army army(formation_count, members, per_line);
        for (int i = 0; i < 10; ++i) army.tick();
        for ([[maybe_unused]] auto iteration : state) {
            if (is_chase) {
                for (auto& troop : army.formations)
                    troop.move_to({.goal = troop.leader() + glm::vec2(10, 0)});
            }
            army.tick();
        }
        state.SetItemsProcessed(state.iterations() * formation_count * members);
    };
}

const bench::Timed marching("formation/tick/10000", stepping(200, false));
const bench::Timed chasing("formation/tick/10000/chase", stepping(200, true));
const bench::Timed marching_tenfold("formation/tick/100000", stepping(2000, false));
const bench::Timed marching_as_one("formation/members/400", stepping(1, false, 400, 20));
const bench::Timed marching_as_one_tenfold("formation/members/4000", stepping(1, false, 4000, 50));

const bench::Nanoseconds tick_ns("formation.tick_ns", "formation/tick/10000");
const bench::Nanoseconds chase_ns("formation.chase_ns", "formation/tick/10000/chase");
const bench::Ratio growth("formation.growth", "formation/tick/100000", "formation/tick/10000");
const bench::Ratio member_growth("formation.member_growth", "formation/members/4000",
                                 "formation/members/400");

} // namespace
