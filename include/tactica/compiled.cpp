// The compiled library as one file, for builds without CMake. Build it optimised, and define TACTICA_COMPILED
// for it and for every file that includes Tactica. The parts can also be built one by one.

// NOLINTBEGIN(bugprone-suspicious-include)
#include <tactica/compiled/avoidance.cpp>
#include <tactica/compiled/boids.cpp>
#include <tactica/compiled/combat.cpp>
#include <tactica/compiled/core.cpp>
#include <tactica/compiled/formation.cpp>
#include <tactica/compiled/gravity.cpp>
#include <tactica/compiled/intercept.cpp>
#include <tactica/compiled/navigation.cpp>
#include <tactica/compiled/neat.cpp>
#include <tactica/compiled/rts.cpp>
// NOLINTEND(bugprone-suspicious-include)
