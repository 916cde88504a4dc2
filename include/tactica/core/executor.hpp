#pragma once

#include <tactica/core/function_ref.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace TACTICA_NAMESPACE {

/// A batch's work: `task(index)` does one piece of it. Cheap to copy, and safe to call from many threads.
using Task = FunctionRef<void(std::size_t)>;

/// `executor(count, task)` runs `task(0)` to `task(count - 1)` once each, in any order and on any threads,
/// and returns when all are done.
template <class E>
concept Executor = std::invocable<E&, std::size_t, const Task&>;

class ExecutorRef;

namespace detail {
[[nodiscard]] inline bool is_given(const ExecutorRef& executor) noexcept;
}

/// Any Executor, lent for one call. The default runs the tasks in turn on the calling thread.
class ExecutorRef {
public:
    ExecutorRef() noexcept = default;

    /// Copies a small callable and refers to any other, as a FunctionRef does.
    template <class E>
        requires(!std::same_as<std::remove_cvref_t<E>, ExecutorRef> && Executor<E>)
    ExecutorRef(E&& executor) noexcept // NOLINT(bugprone-forwarding-reference-overload): constrained
        : run_(std::forward<E>(executor)) {}

    /// Runs `task(0)` to `task(count - 1)`. A single task always runs on the calling thread.
    void operator()(std::size_t count, const Task& task) const {
        if (run_ && count > 1) return run_(count, task);
        for (std::size_t index = 0; index < count; ++index) task(index);
    }

private:
    friend bool detail::is_given(const ExecutorRef& executor) noexcept;

    FunctionRef<void(std::size_t, const Task&)> run_;
};

namespace detail {

inline bool is_given(const ExecutorRef& executor) noexcept {
    return static_cast<bool>(executor.run_);
}

[[nodiscard]] constexpr std::size_t chunk_count(std::size_t count, std::size_t chunk_size) noexcept {
    return (count + chunk_size - 1) / chunk_size;
}

/// Calls `work(begin, end)` on [0, count) in pieces that depend on the input alone, never on the threads.
template <class Work>
void for_each_chunk(const ExecutorRef& executor, std::size_t count, std::size_t chunk_size,
                    const Work& work) {
    executor(chunk_count(count, chunk_size), [&](std::size_t chunk) {
        const std::size_t begin = chunk * chunk_size;
        work(begin, count - begin < chunk_size ? count : begin + chunk_size);
    });
}

} // namespace detail
} // namespace TACTICA_NAMESPACE
