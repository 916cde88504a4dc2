#pragma once

#include "examples/support/replay.hpp"

#include <tactica/neat/genes.hpp>

namespace lander {

/// Inputs on the left, outputs on the right, and hidden nodes between them by depth.
void draw_network(example::Replay& replay, const tactica::neat::Genes& genes, bool is_classic);

} // namespace lander
