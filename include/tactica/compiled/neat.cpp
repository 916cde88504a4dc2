#include <tactica/compiled/begin.hpp>

#include <tactica/neat/network.ipp>
#include <tactica/neat/population.ipp>
#include <tactica/neat/runner.ipp>
