#pragma once

#include <tactica/boids/detail/sorted_flock.hpp>

#include <cstddef>
#include <type_traits>

namespace TACTICA_NAMESPACE::boids::detail {

/// Room for summing the pushes of obstacles before the boids fly, which a tick does if there are many spheres
/// or a level. The columns are by slot, and padded to whole lanes.
template <GlmVector Vec>
struct Pushes {
    using Columns = AxisColumns<ScalarOf<Vec>, dimensions<Vec>>;
    static constexpr bool is_double = std::is_same_v<ScalarOf<Vec>, double>;

    /// From the bounds, the spheres and the level, in shares of the top acceleration.
    Columns sums;
    /// Only for a double flock, whose sorted columns are rounded.
    Columns positions;
    Columns velocities;

    /// Where the boids were when the tick began.
    [[nodiscard]] const Columns&
    exact_positions([[maybe_unused]] const SortedFlock<dimensions<Vec>>& sorted) const noexcept {
        if constexpr (is_double)
            return positions;
        else
            return sorted.positions;
    }

    void reserve(std::size_t count) {
        sums.reserve(padded(count));
        if constexpr (is_double) {
            positions.reserve(padded(count));
            velocities.reserve(padded(count));
        }
    }

    void prepare(const Roster<Vec>& roster, const SortedFlock<dimensions<Vec>>& sorted) {
        const auto order = sorted.grid.order();
        sums.resize(padded(order.size()));
        if constexpr (is_double) {
            positions.resize(padded(order.size()));
            velocities.resize(padded(order.size()));
            for (std::size_t axis = 0; axis < dimensions<Vec>; ++axis) {
                for (std::size_t slot = 0; slot < order.size(); ++slot) {
                    positions[axis][slot] = roster.positions[axis][order[slot]];
                    velocities[axis][slot] = roster.velocities[axis][order[slot]];
                }
            }
        }
    }
};

} // namespace TACTICA_NAMESPACE::boids::detail
