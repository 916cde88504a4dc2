#include <benchmarks/support/detour_crowd.hpp>
#include <benchmarks/support/figures.hpp>

namespace {

const bench::Timed detour_crowd("rts/detour_crowd", bench::time_detour_crowd);
const bench::Ratio in_the_open("rts.tick", "rts/detour_crowd", "rts/tick/100000");
const bench::Ratio on_map("rts.tick_on_map", "rts/detour_crowd", "rts/on_map/shooters");
const bench::Ratio with_melee("rts.tick_with_melee", "rts/detour_crowd", "rts/on_map/mixed");

} // namespace
