#pragma once

// The neighbour search. Boids are sorted by cell, and a boid's place in that order is its slot. A block of
// boids with consecutive slots lies in a small box, and the cells around that box are a few runs of slots.
// The slots in those runs that are within sight of the box are the block's candidates; each boid then tests
// them all, or under a neighbour cap an even sample.

#include <tactica/boids/detail/sorted_flock.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::boids::detail {

using Slots = std::span<const std::uint32_t>;

inline constexpr std::size_t most_runs = 64;

/// A few boids in a row of cells, and the runs of slots around them.
template <int D>
class BoidBlock {
public:
    using Point = typename SortedFlock<D>::Point;

    std::uint32_t first;
    std::uint32_t count;
    /// A box around the boids.
    Point low = Point(0);
    Point high = Point(0);
    /// Whether some may see across the seam of bounds that wrap.
    bool is_at_seam = false;
    /// Whether they are so far from the origin that their remainders matter.
    bool is_remote = false;

    // NOLINTNEXTLINE(*-member-init): runs are written before they are read
    TACTICA_DETAIL_NOINLINE BoidBlock(const SortedFlock<D>& flock, std::uint32_t first_slot,
                                      std::uint32_t boids, float sight) noexcept
        : first(first_slot), count(boids) {
        enclose(flock, sight);
        const auto add = [&](SlotRun run) { add_run(run); };
        flock.grid.for_each_run(low - sight, high + sight, add);
        if (flock.wraps) add_runs_across_seam(flock, sight);
    }

    /// By rising slot, and apart from each other.
    [[nodiscard]] std::span<const std::array<std::uint32_t, 2>> runs() const noexcept {
        return {runs_.data(), run_count_};
    }

    [[nodiscard]] std::uint32_t slots_in_runs() const noexcept {
        std::uint32_t total = 0;
        for (const auto& [begin, end] : runs()) total += end - begin;
        return total;
    }

private:
    void enclose(const SortedFlock<D>& flock, float sight) noexcept {
        for (int axis = 0; axis < D; ++axis) {
            const float* const column = &flock.positions[static_cast<std::size_t>(axis)][first];
            float least = column[0];
            float most = column[0];
            const auto include = [&](std::uint32_t lanes) {
                for (std::uint32_t lane = 1; lane < lanes; ++lane) {
                    least = detail::lesser(least, column[lane]);
                    most = detail::greater(most, column[lane]);
                }
            };
            // The usual, full block gets a loop of known length.
            if (count == block_size)
                include(block_size);
            else
                include(count);
            if (flock.has_remainders) {
                const float distance = detail::greater(-least, most);
                is_remote = is_remote || distance > remote_sights * sight;
                least -= distance * 0x1p-23f;
                most += distance * 0x1p-23f;
            }
            low[axis] = least;
            high[axis] = most;
        }
    }

    /// With no room left the last run grows instead, which costs time but misses nobody.
    void add_run(SlotRun run) noexcept {
        if (run_count_ < runs_.size()) {
            runs_[run_count_++] = {run.begin, run.end};
        } else {
            runs_.back() = {(std::min)(runs_.back()[0], run.begin), (std::max)(runs_.back()[1], run.end)};
        }
    }

    void add_runs_across_seam(const SortedFlock<D>& flock, float sight) noexcept {
        const float rounding =
            (detail::largest_component(flock.wrap_low) + detail::largest_component(flock.wrap_high)) *
            0x1p-22f;
        const Point from = low - (sight + rounding);
        const Point to = high + (sight + rounding);
        std::array<int, 3> down{};
        std::array<int, 3> up{};
        for (int axis = 0; axis < D; ++axis) {
            down[static_cast<std::size_t>(axis)] = to[axis] >= flock.wrap_high[axis] ? -1 : 0;
            up[static_cast<std::size_t>(axis)] = from[axis] <= flock.wrap_low[axis] ? 1 : 0;
        }
        is_at_seam = down != up;
        if (!is_at_seam) return;
        for (int z = down[2]; z <= up[2]; ++z) {
            for (int y = down[1]; y <= up[1]; ++y) {
                for (int x = down[0]; x <= up[0]; ++x) {
                    if (x == 0 && y == 0 && z == 0) continue;
                    const Point shift = Point(glm::vec3(x, y, z)) * flock.period;
                    flock.grid.for_each_run(from + shift, to + shift, [&](SlotRun run) { add_run(run); });
                }
            }
        }
        merge_runs();
    }

    void merge_runs() noexcept {
        std::sort(runs_.data(), runs_.data() + run_count_);
        std::size_t kept = 0;
        for (const auto& run : runs()) {
            if (kept > 0 && run[0] <= runs_[kept - 1][1]) {
                runs_[kept - 1][1] = (std::max)(runs_[kept - 1][1], run[1]);
            } else {
                runs_[kept++] = run;
            }
        }
        run_count_ = kept;
    }

    std::array<std::array<std::uint32_t, 2>, most_runs> runs_;
    std::size_t run_count_ = 0;
};

/// `for_each_candidate` hands over everything at once if the runs hold no more slots than this.
inline constexpr std::uint32_t candidate_batch = 512;

template <std::size_t Count>
[[nodiscard]] constexpr std::array<std::uint32_t, Count> multiples_of(std::uint32_t step) noexcept {
    std::array<std::uint32_t, Count> multiples{};
    for (std::uint32_t i = 0; i < Count; ++i) multiples[i] = i * step;
    return multiples;
}

/// Slots near a block's box, by rising slot.
struct Candidates {
    Slots in_sight;
    /// Those of them that separation may reach.
    Slots close;
};

} // namespace TACTICA_NAMESPACE::boids::detail
