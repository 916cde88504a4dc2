// The CPU time to compile a file that runs a battle's tick.

#include "benchmarks/support/figures.hpp"

#include <sys/resource.h>

#include <cstdlib>
#include <string>

namespace {

double seconds_in_children() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/// 0 if it fails.
double seconds_to_compile(const std::string& flags) {
    const std::string root = "'" TACTICA_SOURCE_DIRECTORY "'";
    const std::string command = "'" COMPILER "' -std=c++20 -O2 -DNDEBUG " + flags + " -I" + root + " -I" +
                                root + "/include -idirafter '" GLM_DIRECTORY "' -c -o /dev/null " + root +
                                "/benchmarks/build/tick_to_compile.cpp";
    const double before = seconds_in_children();
    // NOLINTNEXTLINE(bugprone-command-processor): the command holds only this build's own paths
    return std::system(command.c_str()) == 0 ? seconds_in_children() - before : 0;
}

void compare_compile_times(benchmark::State& state) {
    for ([[maybe_unused]] const auto iteration : state) {
        const double header_only = seconds_to_compile("");
        const double compiled = seconds_to_compile("-DTACTICA_COMPILED");
        const double undispatched = seconds_to_compile("-DTACTICA_NO_DISPATCH");
        if (!bench::require(state, header_only * compiled * undispatched > 0, "the file did not compile"))
            return;
        state.counters["build.compile"] = compiled / header_only;
        state.counters["build.compile_dispatch"] = header_only / undispatched;
        state.counters["build.compile_seconds"] = header_only;
    }
}

const bench::Once compilations("build/compile", compare_compile_times);
const bench::Counted compile("build.compile", "build/compile");
const bench::Counted compile_dispatch("build.compile_dispatch", "build/compile");
const bench::Counted compile_seconds("build.compile_seconds", "build/compile");

} // namespace
