#pragma once

#include <tactica/core/executor.hpp>
#include <tactica/core/result.hpp>
#include <tactica/core/vector.hpp>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <type_traits>
#include <utility>

namespace determinism {

/// A flag that remembers being read, which tells whether a scenario has anything to save.
struct WatchedFlag {
    bool value = false;
    mutable bool was_asked = false;

    operator bool() const noexcept {
        was_asked = true;
        return value;
    }
};

/// One run of a module's scenario. Its hash must not depend on the executor, on `reloads` or on the platform.
struct Run {
    tactica::ExecutorRef executor{};
    /// Whether to save all state midway, and go on in new objects loaded from it.
    WatchedFlag reloads{};
    std::uint64_t hash = 0;

    template <class T>
    void record(const T& value) {
        if constexpr (tactica::GlmVector<T>) {
            for (int axis = 0; axis < tactica::detail::dimensions<T>; ++axis) record(value[axis]);
        } else if constexpr (std::is_floating_point_v<T>) {
            record(tactica::detail::to_bits(value));
        } else {
            hash = tactica::detail::scramble(hash ^ static_cast<std::uint64_t>(value));
        }
    }
};

/// The value of a call that must succeed.
template <class T>
T must(tactica::Result<T> result) {
    if (!result) {
        std::fprintf(stderr, "a scenario was refused: %s\n", result.error().message);
        std::abort();
    }
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

} // namespace determinism
