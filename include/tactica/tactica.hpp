#pragma once

#include <tactica/avoidance.hpp>
#include <tactica/boids.hpp>
#include <tactica/combat.hpp>
#include <tactica/formation.hpp>
#include <tactica/gravity.hpp>
#include <tactica/intercept.hpp>
#include <tactica/navigation.hpp>
#include <tactica/neat.hpp>
#include <tactica/rts.hpp>

#include <tactica/core/lockstep.hpp>
#include <tactica/core/math.hpp>
#include <tactica/core/random.hpp>
#include <tactica/core/simd.hpp>
