#include <benchmarks/support/detour_crowd.hpp>
#include <benchmarks/support/figures.hpp>

namespace {

const bench::Timed detour_crowd("combat/tick/detour_crowd", bench::time_detour_crowd);
const bench::Ratio tick_ratio("combat.tick", "combat/tick/detour_crowd", "combat/tick/10000");

} // namespace
