#pragma once

// Cuts a step into substeps by step doubling. A piece of the step is taken once whole and once in two halves.
// If the two results agree within the tolerance the halves are kept, and otherwise each half becomes a piece
// of its own. The halves' own error is about a fifteenth of the difference with RK4, and a third with
// leapfrog. Nothing is remembered from one step to the next, so the cuts depend on the input alone.
//
// Half of the cap on substeps is kept for cutting the whole step evenly, so that no part of it is starved.
// The other half goes, first come first served, to finer cuts, such as a close pass needs for an instant.

#include <tactica/gravity/detail/tuning.hpp>
#include <tactica/gravity/integrate.hpp>

#include <algorithm>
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
    std::uint32_t cap = 2;
    while (cap * 2 <= most_substeps) cap *= 2;
    const std::uint32_t even_substeps = (std::max)(cap / 2, 2U);
    std::uint32_t fine_cuts_left = (cap - even_substeps) / 2;
    // Counted in the shortest substeps, a power of two, so that the pieces' shares of the step are exact.
    const std::uint32_t total = even_substeps * finest_division;
    const auto seconds = [&](std::uint32_t count) {
        return dt * (static_cast<T>(count) / static_cast<T>(total));
    };
    for (std::uint32_t done = 0, size = total; done < total;) {
        const Piece<T> piece{seconds(done), seconds(size), (std::max)(size / (total / cap), 2U)};
        const bool agreed = attempt(piece);
        const bool is_fine = size <= 2 * finest_division;
        if (!agreed && (!is_fine || (size > 2 && fine_cuts_left > 0))) {
            if (is_fine) --fine_cuts_left;
            size /= 2;
            continue;
        }
        if (!keep(piece, agreed)) return;
        done += size;
        size = done & (0 - done); // The second half of the smallest piece that is not yet finished.
    }
}

} // namespace TACTICA_NAMESPACE::gravity::detail
