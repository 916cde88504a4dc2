#pragma once

// Cuts a step into substeps by step doubling. A piece of the step is taken once whole and once in two halves.
// If the two results agree within the tolerance the halves are kept, and otherwise each half becomes a piece
// of its own. The halves' own error is about a fifteenth of the difference with RK4, and a third with
// leapfrog. Nothing is remembered from one step to the next, so the cuts depend on the input alone.

#include <tactica/gravity/detail/tuning.hpp>
#include <tactica/gravity/integrate.hpp>

#include <cmath>
#include <cstdint>

namespace TACTICA_NAMESPACE::gravity::detail {

/// What the two results may differ by on each axis, in metres and in metres per second.
template <class T>
struct Tolerance {
    T position = 0;
    T velocity = 0;
};

template <GlmVector Vec>
[[nodiscard]] bool agree(const Vec& whole, const Vec& halves, ScalarOf<Vec> tolerance) noexcept {
    for (int axis = 0; axis < dimensions<Vec>; ++axis) {
        const auto allowed = tolerance + std::abs(halves[axis]) * rounding_share<ScalarOf<Vec>>;
        if (std::abs(whole[axis] - halves[axis]) > allowed) return false;
    }
    return true;
}

template <GlmVector Vec>
[[nodiscard]] bool agree(const Body<Vec>& whole, const Body<Vec>& halves,
                         const Tolerance<ScalarOf<Vec>>& tolerance) noexcept {
    return detail::is_sound(whole) && detail::is_sound(halves) &&
           detail::agree(whole.position, halves.position, tolerance.position) &&
           detail::agree(whole.velocity, halves.velocity, tolerance.velocity);
}

template <class T>
struct Piece {
    /// Seconds from the start of the step, and seconds long.
    T offset, dt;
    /// Its share of the step's cap.
    std::uint32_t most_substeps;
};

/// Goes through a step in order. `attempt(piece)` says whether the results agree. Once they do, or the piece
/// may be cut no further, `keep(piece, agreed)` is called, and says whether to go on. There are fewer
/// attempts than `most_substeps`.
template <class T, class Attempt, class Keep>
void for_each_piece(T dt, std::uint32_t most_substeps, const Attempt& attempt, const Keep& keep) {
    // Counted in the shortest substeps, a power of two, so that the pieces' shares of the step are exact.
    std::uint32_t total = 2;
    while (total * 2 <= most_substeps) total *= 2;
    const auto seconds = [&](std::uint32_t count) {
        return dt * (static_cast<T>(count) / static_cast<T>(total));
    };
    for (std::uint32_t done = 0, size = total; done < total;) {
        const Piece<T> piece{seconds(done), seconds(size), size};
        const bool agreed = attempt(piece);
        if (!agreed && size > 2) {
            size /= 2;
            continue;
        }
        if (!keep(piece, agreed)) return;
        done += size;
        size = done & (0 - done); // The second half of the smallest piece that is not yet finished.
    }
}

} // namespace TACTICA_NAMESPACE::gravity::detail
