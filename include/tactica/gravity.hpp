#pragma once

// Bodies in gravity: RK4 and leapfrog, fields that add up, trajectories and a fixed-step clock.

#include <tactica/gravity/clock.hpp>
#include <tactica/gravity/field.hpp>
#include <tactica/gravity/integrate.hpp>
#include <tactica/gravity/settings.hpp>
#include <tactica/gravity/sources.hpp>
