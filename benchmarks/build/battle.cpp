#include "benchmarks/build/variants.hpp"
#include "benchmarks/combat/workload.hpp"

bench::Body VARIANT() {
    return warring::time_war<1000>;
}
