#pragma once

// Formations: layouts, who stands where, marching through real maps, and selection. See docs/formation.md.

#include <tactica/formation/army.hpp>
#include <tactica/formation/assignment.hpp>
#include <tactica/formation/formation.hpp>
#include <tactica/formation/layout.hpp>
#include <tactica/formation/selection.hpp>
