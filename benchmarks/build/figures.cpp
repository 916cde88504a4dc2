#include "benchmarks/build/variants.hpp"

namespace {

/// Each batch gets figures of its own too, such as build.plain_boids.
struct BatchFigures {
    BatchFigures() {
        std::vector<bench::Ratio::Pair> against_native;
        std::vector<bench::Ratio::Pair> against_avx2;
        for (const Batch& batch : native_batches()) {
            const bench::Timed native("build/" + batch.name + "/native", batch.widest);
        }
        for (const Batch& batch : plain_batches()) {
            const std::string stem = "build/" + batch.name;
            const bench::Timed plain(stem + "/plain", batch.widest);
            const bench::Timed capped(stem + "/avx2", batch.capped);
            against_native.push_back({stem + "/native", stem + "/plain"});
            against_avx2.push_back({stem + "/avx2", stem + "/plain"});
            const bench::Ratio one_plain("build.plain_" + batch.name, {against_native.back()});
            const bench::Ratio one_wide("build.avx512_" + batch.name, {against_avx2.back()});
        }
        const bench::Ratio plain("build.plain", against_native, bench::Ratio::Combined::least);
        const bench::Ratio wide("build.avx512", against_avx2);
    }
} const batch_figures;

const bench::Timed debug("build/battle/debug", debug_battle());
const bench::Timed optimised("build/battle/optimised", optimised_battle());
const bench::Ratio debug_cost("build.debug", "build/battle/debug", "build/battle/optimised");

} // namespace
