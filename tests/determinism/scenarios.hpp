#pragma once

#include "tests/determinism/army.hpp"
#include "tests/determinism/avoidance.hpp"
#include "tests/determinism/boids.hpp"
#include "tests/determinism/combat.hpp"
#include "tests/determinism/core.hpp"
#include "tests/determinism/formation.hpp"
#include "tests/determinism/gravity.hpp"
#include "tests/determinism/intercept.hpp"
#include "tests/determinism/map.hpp"
#include "tests/determinism/navigation.hpp"
#include "tests/determinism/neat.hpp"
#include "tests/determinism/rts.hpp"

#include <array>
#include <cstdint>

namespace determinism {

struct Scenario {
    const char* name;
    void (*play)(Run&);
    std::uint64_t hash;
};

// If one of these changes, released.hpp asks for a new lockstep::version.
inline constexpr std::array<Scenario, 21> scenarios{{
    {"core", run_core, 0x754640862862b291},
    {"intercept", run_intercept, 0xcae482922b988ed3},
    {"gunnery", run_gunnery, 0xa3baf47c959683c2},
    {"boids", run_boids, 0x759d25dab1a8c327},
    {"boids_wing", run_boids_wing, 0xef379fa0189cc1d5},
    {"boids_level", run_boids_level, 0x025c85e2972f598b},
    {"gravity", run_gravity, 0x952d2cc22481ed9e},
    {"orbits", run_orbits, 0xc8d2daf4ec0246ab},
    {"navigation", run_navigation, 0x5afc6ddcf634b63f},
    {"map", run_map, 0xa94426097aacdfd6},
    {"avoidance", run_avoidance, 0x3ca01c6b102eb086},
    {"cavalry", run_avoidance_armies, 0xb6da6bdddc2432fb},
    {"formation", run_formation, 0x20043a4bd25dc495},
    {"armies", run_armies, 0xc5d724419f89c6fb},
    {"deployment", run_army, 0xcfffddd0a55b8cfc},
    {"combat", run_combat, 0xa5dcecae0be901cf},
    {"siege", run_combat_siege, 0x8da1e7b240423e4f},
    {"neat", run_neat, 0x84b1ee319ef5d4b8},
    {"adaptation", run_neat_adaptation, 0x1a15e867ddacb7f0},
    {"rts", run_rts, 0x96092bf9329f06bb},
    {"rts_open", run_rts_buildings, 0x31961ffe19e1b33d},
}};

} // namespace determinism
