#pragma once

// Where to aim: see docs/intercept.md.

#include <tactica/intercept/batch.hpp>
#include <tactica/intercept/estimator.hpp>
#include <tactica/intercept/fair_aim.hpp>
#include <tactica/intercept/launch.hpp>
#include <tactica/intercept/missile.hpp>
#include <tactica/intercept/mount.hpp>
#include <tactica/intercept/path.hpp>
#include <tactica/intercept/problem.hpp>
#include <tactica/intercept/solve.hpp>
#include <tactica/intercept/surroundings.hpp>
#include <tactica/intercept/through.hpp>
#include <tactica/intercept/trajectory.hpp>
#include <tactica/intercept/turret.hpp>
