#pragma once

#include "tests/determinism/avoidance.hpp"
#include "tests/determinism/boids.hpp"
#include "tests/determinism/combat.hpp"
#include "tests/determinism/core.hpp"
#include "tests/determinism/formation.hpp"
#include "tests/determinism/gravity.hpp"
#include "tests/determinism/intercept.hpp"
#include "tests/determinism/navigation.hpp"
#include "tests/determinism/neat.hpp"

#include <tactica/core/lockstep.hpp>

#include <array>
#include <cstdint>

namespace determinism {

struct Scenario {
    const char* name;
    void (*play)(Run&);
    std::uint64_t hash;
};

// When a change to the library changes a hash, peers must be able to tell: raise lockstep::version.
static_assert(tactica::lockstep::version == 1);
inline constexpr std::array<Scenario, 9> scenarios{{
    {"core", run_core, 0x0},
    {"intercept", run_intercept, 0x0},
    {"boids", run_boids, 0x0},
    {"gravity", run_gravity, 0x0},
    {"navigation", run_navigation, 0x0},
    {"avoidance", run_avoidance, 0x0},
    {"formation", run_formation, 0x0},
    {"combat", run_combat, 0x0},
    {"neat", run_neat, 0x0},
}};

} // namespace determinism
