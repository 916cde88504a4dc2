#pragma once

// Each unit's nearest few. Units are sorted by cell, and a unit's place in that order is its slot. A block of
// units with consecutive slots shares its candidates: the runs of slots in the rows of cells around it.

#include <tactica/avoidance/detail/bodies.hpp>
#include <tactica/core/detail/spatial/box.hpp>
#include <tactica/core/memory.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::avoidance::detail {

/// Calls `visit(run, level)` by rising slot, with every unit that one of the block may see.
template <class Visit>
void for_each_run_around(const Bodies& crowd, SlotRun block, const Visit& visit) {
    Box box;
    float own_reach = 0;
    for (std::uint32_t slot = block.begin; slot < block.end; ++slot) {
        box.include(crowd.bodies[slot].position());
        own_reach = greater(own_reach, crowd.reach_of(slot));
    }
    for (const Level& level : crowd.levels) {
        const glm::vec2 reach(greater(own_reach, level.largest_reach) * rounding_room);
        const Box around{box.low - reach, box.high + reach};
        if (!around.overlaps(level.bounds)) continue;
        crowd.grid.for_each_run(
            around.low, around.high, [&](SlotRun run) { visit(run, level); }, level.number);
    }
}

/// A block's candidates. Each has a *tag* that rises with its slot, and is short enough for ranking to keep
/// in the low bits of its distance. Tags are handed out in pages, so that a small table leads back to the
/// slots.
class Candidates {
public:
    struct Run {
        std::uint32_t begin;
        std::uint32_t end;
        /// Added to a slot, modulo 2^32, it gives the tag.
        std::uint32_t to_tag;
        const Level* level;
    };

    Candidates(const Bodies& crowd,
               SlotRun block) noexcept { // NOLINT(*-member-init): only counted parts are read
        std::uint32_t pages = 0;
        detail::for_each_run_around(crowd, block, [&](SlotRun run, const Level& level) {
            const std::uint32_t needed = (run.end - run.begin + page_size - 1) / page_size;
            fit_ = fit_ && pages + needed <= most_pages;
            if (!fit_) return;
            if (run.begin <= block.begin) own_row_ = count_;
            const std::uint32_t to_tag = pages * page_size - run.begin;
            runs_[count_++] = {run.begin, run.end, to_tag, &level};
            for (const std::uint32_t end = pages + needed; pages < end; ++pages) to_tags_[pages] = to_tag;
        });
    }

    /// If not, there are more than tags can tell apart.
    [[nodiscard]] bool fit() const noexcept { return fit_; }
    [[nodiscard]] std::span<const Run> runs() const noexcept { return {runs_.data(), count_}; }
    /// The run that holds the block.
    [[nodiscard]] const Run& own_row() const noexcept { return runs_[own_row_]; }
    [[nodiscard]] std::uint32_t slot_of(std::uint32_t tag) const noexcept {
        return tag - to_tags_[tag / page_size];
    }

private:
    static constexpr std::uint32_t page_size = 64;
    static constexpr std::uint32_t most_pages = (tag_bits + 1) / page_size;

    std::array<Run, most_pages> runs_;
    std::array<std::uint32_t, most_pages> to_tags_;
    std::size_t count_ = 0;
    std::size_t own_row_ = 0;
    bool fit_ = true;
};

class Neighbours {
public:
    void reserve(std::size_t count, std::size_t most) {
        slots_.reserve(count * most);
        counts_.reserve(count);
    }

    void prepare(const Bodies& crowd, std::size_t most) {
        reserve(crowd.bodies.capacity(), most);
        most_ = most;
        slots_.resize(crowd.size() * most);
        counts_.resize(crowd.size());
    }

    /// The slots of the units that this one avoids, the most pressing first. What follows them, up to the
    /// most that a unit can have, are valid slots too.
    [[nodiscard]] std::span<const std::uint32_t> of(std::size_t slot) const noexcept {
        return {slots_.data() + slot * most_, counts_[slot]};
    }

    /// How many a unit can have.
    [[nodiscard]] std::size_t most() const noexcept { return most_; }

    /// Where the search writes a unit's list, and then its length. Threads may write different slots.
    [[nodiscard]] std::uint32_t* list_of(std::size_t slot) noexcept { return slots_.data() + slot * most_; }
    void set_count(std::size_t slot, std::size_t count) noexcept {
        counts_[slot] = static_cast<std::uint8_t>(count);
    }

private:
    std::size_t most_ = 0;
    StdVector<std::uint32_t> slots_;
    StdVector<std::uint8_t> counts_;
};

} // namespace TACTICA_NAMESPACE::avoidance::detail
