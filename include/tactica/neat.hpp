#pragma once

// Neuroevolution of augmenting topologies. A game that only runs a trained genome needs just
// neat/network.hpp, and neat/runner.hpp for many agents at once.

#include <tactica/neat/dot.hpp>
#include <tactica/neat/evolve.hpp>
#include <tactica/neat/genome.hpp>
#include <tactica/neat/network.hpp>
#include <tactica/neat/population.hpp>
#include <tactica/neat/runner.hpp>
#include <tactica/neat/settings.hpp>
