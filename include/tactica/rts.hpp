#pragma once

// Unit control for a whole game: orders, formations, paths, combat and avoidance in one call a tick. It is
// the one module that includes others.

#include <tactica/avoidance.hpp>
#include <tactica/combat.hpp>
#include <tactica/formation.hpp>
#include <tactica/navigation.hpp>
#include <tactica/rts/world.hpp>
