#include <tactica/compiled/begin.hpp>

#include <tactica/combat/commander.ipp>
#include <tactica/combat/detail/solver.ipp>
