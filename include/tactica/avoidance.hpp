#pragma once

// Units that do not bump: wanted velocities in, safe ones out.

#include <tactica/avoidance/crowd.hpp>
#include <tactica/avoidance/settings.hpp>
#include <tactica/avoidance/units.hpp>
#include <tactica/avoidance/walls.hpp>
