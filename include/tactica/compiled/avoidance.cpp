#include <tactica/compiled/begin.hpp>

#include <tactica/avoidance/crowd.ipp>
#include <tactica/avoidance/detail/solver.ipp>
#include <tactica/avoidance/walls.ipp>
