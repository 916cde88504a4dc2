#include "benchmarks/support/detour_crowd.hpp"
#include "benchmarks/support/figures.hpp"

namespace {

const bench::Timed detour("avoidance/1000/detour", bench::time_detour_crowd);
const bench::Ratio speed("avoidance.speed", "avoidance/1000/detour", "avoidance/1000/tactica");

} // namespace
