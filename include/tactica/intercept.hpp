#pragma once

// Where to aim: see docs/intercept.md.

#include <tactica/intercept/problem.hpp>
#include <tactica/intercept/solve.hpp>
