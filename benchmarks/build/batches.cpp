#include "benchmarks/avoidance/workload.hpp"
#include "benchmarks/boids/workload.hpp"
#include "benchmarks/build/variants.hpp"
#include "benchmarks/gravity/workload.hpp"
#include "benchmarks/intercept/workload.hpp"
#include "benchmarks/neat/workload.hpp"
#include "benchmarks/support/registry.hpp"

#include <tactica/core/simd.hpp>

#include <string_view>

namespace {

Batch on_each_set(const std::string& name, const bench::Body& body) {
    const auto capped = [body](benchmark::State& state) {
        if (tactica::active_instruction_set() != std::string_view("AVX-512")) {
            return state.SkipWithError((bench::skipped_mark + std::string("no AVX-512")).c_str());
        }
        tactica::cap_instruction_set(tactica::InstructionSet::avx2);
        body(state);
        tactica::cap_instruction_set(tactica::InstructionSet::avx512);
    };
    return {name, body, capped};
}

void time_boids(benchmark::State& state) {
    flocking::time_flock(state, flocking::open_flock<glm::vec3>(10'000));
}

void time_networks(benchmark::State& state) {
    thinking::time_agents(state, thinking::in_a_batch(thinking::random_genome(thinking::Wiring::tangled)));
}

} // namespace

std::vector<Batch> VARIANT() {
    return {on_each_set("boids", time_boids), on_each_set("avoidance", crowding::time_crowd(1000)),
            on_each_set("gravity", orbiting::time_tactica()),
            on_each_set("ballistic", aiming::timing(aiming::ballistic_in_a_batch)),
            on_each_set("neat", time_networks)};
}
