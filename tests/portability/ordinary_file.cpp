// A file built without lockstep that uses all the same library functions as the hash test.

// The scenarios are the game's code, so they get other names here.
#define determinism ordinary_scenarios
#include "tests/determinism/scenarios.hpp"

void run_without_lockstep() {
    for (const auto& scenario : determinism::scenarios) {
        determinism::Run run;
        scenario.play(run);
    }
}
