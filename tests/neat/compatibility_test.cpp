#include "tests/neat/genomes.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/samples.hpp"

#include <string>

using namespace neat_support;
using support::must;

namespace {

/// Release 0.1.0 saved one run with the default rates, in generation 4 and after generation 25.
neat::Population released_run(const std::string& stage) {
    return must(neat::Population::load(support::sample_bytes("neat/samples/defaults_" + stage + "_v1.bin")));
}

} // namespace

TEST_CASE("a run that 0.1.0 saved goes on as it did there") {
    neat::Population run = released_run("early");
    CHECK(run.settings().adaptation == neat::Adaptation::off);
    neat::evolve(run, noisy_fitness, {.generations = 25});
    CHECK(run == released_run("late"));
}

TEST_CASE("with adaptation off a run has the bits of 0.1.0") {
    neat::Population run = must(neat::Population::create({.inputs = 3,
                                                          .outputs = 2,
                                                          .population = 12,
                                                          .seed = 7,
                                                          .is_recurrent = true,
                                                          .adaptation = neat::Adaptation::off}));
    neat::evolve(run, noisy_fitness, {.generations = 25});
    CHECK(run == released_run("late"));
}
