#pragma once

// Finds the slots that may hold neighbours of a block of boids: all of them, or an even sample.

#include <tactica/boids/detail/sorted_flock.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::boids::detail {

using Slots = std::span<const std::uint32_t>;

inline constexpr std::size_t most_runs = 64;

/// Up to `most_lanes` boids in a row of cells, and the runs of slots around them. Blocks are the same on
/// every instruction set.
template <int D>
class Block {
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
    Block(const SortedFlock<D>& flock, std::uint32_t first_slot, std::uint32_t boids, float sight) noexcept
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
            if (count == most_lanes)
                include(most_lanes);
            else
                include(count);
            if (flock.has_remainders) {
                const float distance = detail::greater(-least, most);
                is_remote = is_remote || distance > 256 * sight;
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

/// For each mask, the lanes that are set and how many they are.
struct SetLanes {
    std::array<std::array<std::uint32_t, most_lanes>, 256> lanes{};
    std::array<std::uint8_t, 256> counts{};

    constexpr SetLanes() noexcept {
        for (std::uint32_t mask = 0; mask < 256; ++mask) {
            for (std::uint32_t lane = 0; lane < most_lanes; ++lane) {
                if ((mask >> lane & 1) != 0) lanes[mask][counts[mask]++] = lane;
            }
        }
    }
};

inline constexpr SetLanes set_lanes;

/// `for_each_candidate` hands over everything at once if the runs hold no more slots than this.
inline constexpr std::uint32_t candidate_batch = 512;

/// Slots near a block's box, by rising slot.
struct Candidates {
    Slots in_sight;
    /// Those of them that separation may reach.
    Slots close;
};

/// The squared distance from each lane's position to a block's box.
template <class L, int D>
class BoxGap {
public:
    using V = LaneVector<L, D>;

    BoxGap(const SortedFlock<D>& flock, const Block<D>& block) noexcept
        : low_(V::broadcast(block.low)), high_(V::broadcast(block.high)), period_(V::broadcast(flock.period)),
          is_at_seam_(block.is_at_seam) {}

    [[nodiscard]] TACTICA_DETAIL_INLINE L operator()(const V& position) const noexcept {
        V gap = V::generate([&](std::size_t axis) {
            return position[axis] - detail::lesser(detail::greater(position[axis], low_[axis]), high_[axis]);
        });
        if (is_at_seam_) {
            gap = V::generate([&](std::size_t axis) {
                const L furthest = detail::greater(high_[axis] - position[axis], position[axis] - low_[axis]);
                return detail::lesser(detail::absolute(gap[axis]),
                                      detail::positive_part(period_[axis] - furthest));
            });
        }
        return detail::dot(gap, gap);
    }

private:
    V low_;
    V high_;
    V period_;
    bool is_at_seam_;
};

/// Writes the slots from `first` on whose bits are set, and one per lane in all. Returns the end of the
/// former.
template <std::size_t Width>
TACTICA_DETAIL_INLINE std::uint32_t* append_slots(std::uint32_t* to, std::uint32_t first,
                                                  unsigned mask) noexcept {
    static_assert(Width == lane_count<Lanes<float>>);
    detail::offset_indices(to, set_lanes.lanes[mask].data(), first);
    return to + set_lanes.counts[mask];
}

/// Runs cut into pieces of one slot per lane, so that a single loop of known length covers them all.
template <class L>
struct Pieces {
    static constexpr auto width = static_cast<std::uint32_t>(lane_count<L>);
    /// How many are written at a time, needed or not.
    static constexpr std::uint32_t stride = 8;
    /// Enough for a batch of slots in any number of runs.
    static constexpr std::size_t enough = candidate_batch / width + most_runs;
    static constexpr std::size_t capacity = enough + stride;

    static constexpr std::array<std::uint32_t, stride> starts{0,         width,     2 * width, 3 * width,
                                                              4 * width, 5 * width, 6 * width, 7 * width};
    static constexpr std::array<std::uint32_t, stride> zeros{};

    std::array<std::uint32_t, capacity> firsts;
    /// Of the run that each is from.
    std::array<std::uint32_t, capacity> ends;
};

/// Keeps the slots of the first `count` pieces that lie near the block. Testing and listing are separate
/// loops, each short enough for the processor to overlap many turns.
template <class L, int D, class Take>
void cull(const SortedFlock<D>& flock, const Block<D>& block, float sight, float elbow_room,
          const Pieces<L>& pieces, std::size_t count, const Take& take) {
    constexpr std::uint32_t width = Pieces<L>::width;
    constexpr std::size_t capacity = Pieces<L>::capacity;
    const BoxGap<L, D> gap_to_box(flock, block);
    const L sight_squared(sight * sight);
    const L close_squared(elbow_room * elbow_room);
    const std::array<const float*, D> positions = flock.positions.to_read();

    std::array<std::array<unsigned, capacity>, 2> masks; // NOLINT(*-member-init): filled below
    for (std::size_t i = 0; i < count; ++i) {
        const L squared = gap_to_box(LaneVector<L, D>::load(positions, pieces.firsts[i]));
        masks[0][i] = detail::mask_bits(squared <= sight_squared);
        masks[1][i] = detail::mask_bits(squared <= close_squared);
    }

    std::array<std::array<std::uint32_t, capacity * width>, 2> lists; // NOLINT(*-member-init): filled below
    std::uint32_t* in_sight_end = lists[0].data();
    std::uint32_t* close_end = lists[1].data();
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t first = pieces.firsts[i];
        const unsigned in_run = (1U << (std::min)(pieces.ends[i] - first, width)) - 1;
        in_sight_end = append_slots<width>(in_sight_end, first, masks[0][i] & in_run);
        close_end = append_slots<width>(close_end, first, masks[1][i] & in_run);
    }
    take(Candidates{{lists[0].data(), in_sight_end}, {lists[1].data(), close_end}});
}

/// Calls `take(Candidates)` with one batch after another.
template <class L, int D, class Take>
TACTICA_DETAIL_INLINE void for_each_candidate(const SortedFlock<D>& flock, const Block<D>& block, float sight,
                                              float elbow_room, const Take& take) {
    constexpr std::uint32_t width = Pieces<L>::width;
    constexpr std::uint32_t stride = Pieces<L>::stride;
    Pieces<L> pieces; // NOLINT(*-member-init): filled below
    std::size_t count = 0;
    for (const auto [begin, end] : block.runs()) {
        for (std::uint32_t slot = begin; slot < end; slot += stride * width) {
            if (count > Pieces<L>::enough) [[unlikely]] {
                detail::cull(flock, block, sight, elbow_room, pieces, count, take);
                count = 0;
            }
            for (std::uint32_t i = 0; i < stride; i += width) {
                detail::offset_indices(&pieces.firsts[count + i], &Pieces<L>::starts[i], slot);
                detail::offset_indices(&pieces.ends[count + i], Pieces<L>::zeros.data(), end);
            }
            count += (std::min)((end - slot + width - 1) / width, stride);
        }
    }
    detail::cull(flock, block, sight, elbow_room, pieces, count, take);
}

/// Deals each of the numbers below a total once, in golden-ratio order from a seeded start, so that however
/// many have been dealt they are spread evenly over all.
class Dealer {
public:
    using Hand = std::array<std::uint32_t, 32>;

    Dealer(std::uint32_t total, std::uint64_t seed) noexcept : total_(total), left_(total) {
        unsigned bits = 1;
        while ((1U << bits) < total) ++bits;
        mask_ = (1U << bits) - 1;
        step_ = 0x9e37'79b9U >> (32 - bits) | 1;
        next_ = static_cast<std::uint32_t>(scramble(seed)) & mask_;
    }

    /// Fills the start of the hand and says with how many; 0 once all are dealt.
    std::size_t deal(Hand& hand) noexcept {
        const auto wanted = (std::min)(left_, static_cast<std::uint32_t>(hand.size()));
        std::uint32_t number = next_;
        for (std::uint32_t dealt = 0; dealt < wanted; number = (number + step_) & mask_) {
            hand[dealt] = number;
            dealt += number < total_ ? 1 : 0;
        }
        next_ = number;
        left_ -= wanted;
        return wanted;
    }

private:
    std::uint32_t total_;
    std::uint32_t left_;
    std::uint32_t mask_ = 0;
    std::uint32_t step_ = 0;
    std::uint32_t next_ = 0;
};

/// The slots at the given places in the block's runs, laid end to end.
template <int D>
[[nodiscard]] Dealer::Hand slots_at(const Block<D>& block, const Dealer::Hand& places) noexcept {
    Dealer::Hand slots = places;
    std::uint32_t passed = 0;
    std::uint32_t last_end = 0;
    for (const auto [begin, end] : block.runs()) {
        const std::uint32_t skipped = begin - last_end;
        for (std::size_t i = 0; i < slots.size(); ++i) slots[i] += places[i] >= passed ? skipped : 0;
        passed += end - begin;
        last_end = end;
    }
    return slots;
}

} // namespace TACTICA_NAMESPACE::boids::detail
