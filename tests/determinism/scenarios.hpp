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

#include <array>
#include <cstdint>

namespace determinism {

struct Scenario {
    const char* name;
    void (*play)(Run&);
    std::uint64_t hash;
};

// If one of these changes, released.hpp asks for a new lockstep::version.
inline constexpr std::array<Scenario, 19> scenarios{{
    {"core", run_core, 0x754640862862b291},
    {"intercept", run_intercept, 0xcd3b086b73aab77e},
    {"gunnery", run_gunnery, 0x2516fb931ee67aa7},
    {"boids", run_boids, 0x759d25dab1a8c327},
    {"boids_wing", run_boids_wing, 0xef379fa0189cc1d5},
    {"boids_level", run_boids_level, 0x025c85e2972f598b},
    {"gravity", run_gravity, 0x952d2cc22481ed9e},
    {"orbits", run_orbits, 0x3dcddfb9547bd7a8},
    {"navigation", run_navigation, 0x5afc6ddcf634b63f},
    {"map", run_map, 0xa94426097aacdfd6},
    {"avoidance", run_avoidance, 0xee6ab8e346430aaf},
    {"cavalry", run_avoidance_armies, 0x0},
    {"formation", run_formation, 0x57767ad93cfe1244},
    {"armies", run_armies, 0x0},
    {"deployment", run_army, 0x0},
    {"combat", run_combat, 0xb4789f42ab902cfb},
    {"siege", run_combat_siege, 0x0},
    {"neat", run_neat, 0x736fb8565a992bf1},
    {"adaptation", run_neat_adaptation, 0x0},
}};

} // namespace determinism
