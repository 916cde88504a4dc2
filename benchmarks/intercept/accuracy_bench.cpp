// How well shots hit in real engines and through forces, each beside a control that makes no allowance.

#include "benchmarks/support/figures.hpp"
#include "benchmarks/support/registry.hpp"
#include "tests/intercept/reachable.hpp"

#ifdef TACTICA_HAS_ENGINES
#include "tests/bullet/bullet_flight.hpp"
#include "tests/support/engine_miss.hpp"
#endif

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace accuracy {
namespace {

void fly_in_engines(benchmark::State& state) {
#ifdef TACTICA_HAS_ENGINES
    using tactica::intercept::DampingRule;
    const auto worst = [](bool allows_for_step) {
        return std::max(engines::worst_miss(engines::fly_in_bullet, DampingRule::power, allows_for_step),
                        engines::worst_miss(engines::fly_in_jolt, DampingRule::linear, allows_for_step));
    };
    for ([[maybe_unused]] const auto turn : state) {
        state.counters["intercept.engine_miss"] = worst(true);
        state.counters["intercept.engine_miss_control"] = worst(false);
    }
#else
    state.SkipWithError((bench::skipped_mark + std::string("Bullet or Jolt was not found")).c_str());
#endif
}

std::vector<reachable::Case> draw_cases(bool has_planets) {
    static const reachable::TwoPlanets planets;
    tactica::Random random(9);
    std::vector<reachable::Case> cases(1'000);
    for (reachable::Case& one : cases)
        one = has_planets ? planets.draw(random) : reachable::draw_in_air(random);
    return cases;
}

/// A shot that meets the ground on its way is no hit.
double share_of_hits(const std::vector<reachable::Case>& cases, bool allows_for_surroundings) {
    const auto hits = std::count_if(cases.begin(), cases.end(), [&](const reachable::Case& one) {
        const auto shot = tactica::intercept::solve_through(
            one.problem, allows_for_surroundings ? one.around : reachable::Surroundings{});
        return reachable::miss_of(one.problem, one.around, shot) < 0.5 &&
               reachable::flown(one.problem, one.around, *shot, shot->time);
    });
    return static_cast<double>(hits) / static_cast<double>(cases.size());
}

void shoot_through_fields(benchmark::State& state) {
    for ([[maybe_unused]] const auto turn : state) {
        const auto air = draw_cases(false);
        const auto space = draw_cases(true);
        state.counters["intercept.field_hits"] =
            std::min(share_of_hits(air, true), share_of_hits(space, true));
        state.counters["intercept.field_hits_control"] =
            std::max(share_of_hits(air, false), share_of_hits(space, false));
    }
}

bench::Body timing_through(bool has_planets) {
    return [=](benchmark::State& state) {
        const auto cases = draw_cases(has_planets);
        for ([[maybe_unused]] const auto turn : state) {
            for (const reachable::Case& one : cases)
                benchmark::DoNotOptimize(tactica::intercept::solve_through(one.problem, one.around));
        }
        state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(cases.size()));
    };
}

const bench::Once engines_run("intercept/engines", fly_in_engines);
const bench::Once fields_run("intercept/fields", shoot_through_fields);
const bench::Timed air_run("intercept/through/air", timing_through(false));
const bench::Timed planets_run("intercept/through/planets", timing_through(true));

const bench::Counted engine_figure("intercept.engine_miss", "intercept/engines");
const bench::Counted engine_control("intercept.engine_miss_control", "intercept/engines");
const bench::Counted field_figure("intercept.field_hits", "intercept/fields");
const bench::Counted field_control("intercept.field_hits_control", "intercept/fields");
const bench::Nanoseconds air_figure("intercept.air_ns", "intercept/through/air");
const bench::Nanoseconds planets_figure("intercept.planets_ns", "intercept/through/planets");

} // namespace
} // namespace accuracy
