#pragma once

#include "tests/support/allocations.hpp"

#include <tactica/core/executor.hpp>
#include <tactica/core/random.hpp>
#include <tactica/core/result.hpp>

#include <doctest/doctest.h>

#include <cfenv>
#include <cstddef>
#include <filesystem>
#include <limits>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace support {

inline constexpr float nan = std::numeric_limits<float>::quiet_NaN();
inline constexpr float infinity = std::numeric_limits<float>::infinity();

/// The value of a call that must succeed.
template <class T>
[[nodiscard]] T must(tactica::Result<T> result) {
    REQUIRE_MESSAGE(result.has_value(), std::string(result.error().message));
    return *std::move(result);
}

inline void require(const tactica::Result<>& result) {
    REQUIRE_MESSAGE(result.has_value(), std::string(result.error().message));
}

/// Whether the call was refused with a message that holds `cause`.
template <class T>
[[nodiscard]] bool refused_with(const tactica::Result<T>& result, std::string_view cause) {
    const std::string message = result.error().message;
    if (!result && message.find(cause) != std::string::npos) return true;
    MESSAGE("the message was: ", message);
    return false;
}

/// Whether `work` did what would stop an engine that traps invalid operations and division by zero.
[[nodiscard]] bool would_trap(const auto& work) {
    std::feclearexcept(FE_ALL_EXCEPT);
    work();
    return std::fetestexcept(FE_INVALID | FE_DIVBYZERO) != 0;
}

/// Whether `work` neither allocated nor would trap.
[[nodiscard]] bool runs_cleanly(const auto& work) {
    bool traps = false;
    const std::size_t allocations = allocations_during([&] { traps = would_trap(work); });
    if (traps) MESSAGE("it would trap");
    if (allocations > 0) MESSAGE("it allocated ", allocations, " times");
    return !traps && allocations == 0;
}

/// Marks a case that reads the reference data, and skips it without: `TEST_CASE("..." * ON_REFERENCE_DATA)`.
#define ON_REFERENCE_DATA                                                                                    \
    doctest::test_suite("reference_data") *                                                                  \
        doctest::skip(!std::filesystem::is_directory(TACTICA_DATA_DIRECTORY))

/// A file of the reference data, for a case that is marked so.
[[nodiscard]] inline std::filesystem::path reference_file(const std::string& name) {
    std::filesystem::path file = std::filesystem::path(TACTICA_DATA_DIRECTORY) / name;
    REQUIRE_MESSAGE(std::filesystem::exists(file), "TACTICA_DATA does not hold ", name);
    return file;
}

/// Runs the tasks on the calling thread in a seeded random order.
struct ShuffledExecutor {
    tactica::Random random{1};

    void operator()(std::size_t count, const tactica::Task& task) {
        std::vector<std::size_t> order(count);
        std::iota(order.begin(), order.end(), std::size_t{0});
        random.shuffle(order);
        for (const std::size_t index : order) task(index);
    }
};

} // namespace support
