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
#include <optional>
#include <span>

namespace TACTICA_NAMESPACE::avoidance::detail {

/// Ranking keeps a candidate's slot in the low bits of its distance. That tag is the slot less `first_slot`,
/// and fits in `bits`.
struct Tags {
    std::uint32_t first_slot = 0;
    std::uint32_t bits = 0xff;
};

struct Candidates {
    /// Three rows, and room for rounding.
    std::array<SlotRun, 8> runs{};
    std::size_t run_count = 0;
    SlotRun own_row{};
    Tags tags{};
};

[[nodiscard]] inline Candidates find_candidates(const Bodies& crowd, SlotRun block) noexcept {
    Box box;
    for (std::uint32_t slot = block.begin; slot < block.end; ++slot)
        box.include(crowd.bodies[slot].position());
    Candidates found;
    Tags& tags = found.tags;
    const auto take = [&](SlotRun run) {
        if (found.run_count < found.runs.size()) found.runs[found.run_count++] = run;
        if (run.begin <= block.begin) found.own_row = run;
        while (tags.bits < run.end - 1 - found.runs[0].begin) tags.bits = tags.bits * 2 + 1;
    };
    crowd.grid.for_each_run(box.low - glm::vec2(crowd.reach), box.high + glm::vec2(crowd.reach), take);
    tags.first_slot = found.runs[0].begin;
    return found;
}

/// The candidates of two blocks side by side in a row, if ranking them together rounds distances as ranking
/// each alone would.
[[nodiscard]] inline std::optional<Candidates> joined(Candidates first, const Candidates& second) noexcept {
    if (first.run_count != second.run_count || first.tags.bits != second.tags.bits) return std::nullopt;
    std::uint32_t last_end = 0;
    for (std::size_t row = 0; row < first.run_count; ++row) {
        SlotRun& run = first.runs[row];
        const SlotRun other = second.runs[row];
        const bool is_own = run.begin == first.own_row.begin;
        if (run.begin < last_end || other.begin < run.begin || other.begin > run.end || other.end < run.end ||
            is_own != (other.begin == second.own_row.begin)) {
            return std::nullopt;
        }
        last_end = run.end = other.end;
    }
    if (last_end - 1 - first.tags.first_slot > first.tags.bits) return std::nullopt;
    first.own_row.end = second.own_row.end;
    return first;
}

class Neighbours {
public:
    void reserve(std::size_t count, std::size_t most) {
        slots_.reserve(count * most);
        counts_.reserve(count);
        blocks_.reserve(count);
    }

    /// Cuts the grid's rows into blocks, which are the same on every instruction set.
    void prepare(const Bodies& crowd, std::size_t most) {
        reserve(crowd.bodies.capacity(), most);
        most_ = most;
        slots_.resize(crowd.size() * most);
        counts_.resize(crowd.size());
        blocks_.clear();
        for (const SlotRun row : crowd.grid.rows()) {
            for (std::uint32_t begin = row.begin; begin < row.end;) {
                std::uint32_t end = (std::min)(begin + block_size, row.end);
                while (crowd.bodies[end - 1].x - crowd.bodies[begin].x > longest_block * crowd.reach) --end;
                blocks_.push_back({begin, end});
                begin = end;
            }
        }
    }

    [[nodiscard]] std::span<const SlotRun> blocks() const noexcept { return blocks_; }

    /// The slots of the units that this one avoids, by rising distance to their edges. What follows them, up
    /// to the most that a unit can have, are valid slots too.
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
    StdVector<SlotRun> blocks_;
};

} // namespace TACTICA_NAMESPACE::avoidance::detail
