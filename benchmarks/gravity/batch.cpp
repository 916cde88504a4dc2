#include "benchmarks/gravity/workload.hpp"

namespace orbiting {
namespace {

bool agrees_with_tactica(MakeContender* make) {
    WithTactica reference(make_rocks(), make_masses());
    return move_alike(reference, *make(make_rocks(), make_masses()), body_count);
}

template <MakeContender* Make>
void time_baseline(benchmark::State& state) {
    static const bool agrees = agrees_with_tactica(Make);
    if (!bench::require(state, agrees, "odeint and Tactica moved the bodies differently")) return;
    time_steps(state, *Make(make_rocks(), make_masses()), body_count);
}

const bench::Timed with_tactica("gravity/batch/tactica", time_tactica());
const bench::Timed ten_times("gravity/batch/tactica_100000", time_tactica(10 * body_count));
const bench::Timed body_by_body("gravity/batch/odeint", time_baseline<odeint_body_by_body>);
const bench::Timed vectorised("gravity/batch/odeint_vectorised", time_baseline<odeint_vectorised>);

const bench::Ratio batch("gravity.batch", "gravity/batch/odeint", "gravity/batch/tactica");
const bench::Ratio batch_vs_vectorised("gravity.batch_vs_vectorised", "gravity/batch/odeint_vectorised",
                                       "gravity/batch/tactica");
const bench::Ratio growth("gravity.growth", "gravity/batch/tactica_100000", "gravity/batch/tactica");
const bench::Nanoseconds step_time("gravity.step_ns", "gravity/batch/tactica");

} // namespace
} // namespace orbiting
