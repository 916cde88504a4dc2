#include "benchmarks/combat/workload.hpp"

namespace warring {
namespace {

const bench::Timed large_war("combat/tick/10000", time_war<10'000>);
const bench::Timed small_war("combat/tick/1000", time_war<1000>);

const bench::Ratio growth("combat.growth", "combat/tick/10000", "combat/tick/1000");
const bench::Nanoseconds tick_time("combat.tick_ns", "combat/tick/10000");

} // namespace
} // namespace warring
