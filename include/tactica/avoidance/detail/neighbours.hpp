#pragma once

#include <tactica/avoidance/detail/bodies.hpp>
#include <tactica/avoidance/detail/ranking.hpp>
#include <tactica/core/memory.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::avoidance::detail {

/// Each unit's nearest few.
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
                std::uint32_t end = (std::min)(begin + std::uint32_t{most_lanes}, row.end);
                while (crowd.bodies[end - 1].x - crowd.bodies[begin].x > 8 * crowd.reach) --end;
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

    /// Different blocks may be searched from different threads.
    template <class L>
    void search(const Bodies& crowd, SlotRun block) noexcept {
        // The slots around the block come first, since they hold most of its neighbours.
        constexpr std::uint32_t margin = 6;
        const Candidates candidates = find_candidates(crowd, block);
        for (std::uint32_t first = block.begin; first < block.end; first += std::uint32_t{lane_count<L>}) {
            const SlotRun units{first, (std::min)(first + std::uint32_t{lane_count<L>}, block.end)};
            Ranking<L> ranking(crowd, units, candidates.tags, most_);
            const SlotRun beside{(std::max)(block.begin, candidates.own_row.begin + margin) - margin,
                                 (std::min)(block.end + margin, candidates.own_row.end)};
            ranking.offer(beside);
            for (const SlotRun run : std::span(candidates.runs.data(), candidates.run_count)) {
                if (run.begin != candidates.own_row.begin) ranking.offer(run);
            }
            ranking.offer({candidates.own_row.begin, beside.begin});
            ranking.offer({beside.end, candidates.own_row.end});
            const auto set_count = [&](std::size_t lane, std::size_t count) {
                const bool heeds = crowd.priorities[first + lane] != immovable;
                counts_[first + lane] = static_cast<std::uint8_t>(heeds ? count : 0);
            };
            ranking.write(units.end - first, slots_.data() + first * most_, set_count);
        }
    }

private:
    struct Candidates {
        /// Three rows, and room for rounding.
        std::array<SlotRun, 8> runs{};
        std::size_t run_count = 0;
        SlotRun own_row{};
        Tags tags{};
    };

    [[nodiscard]] static Candidates find_candidates(const Bodies& crowd, SlotRun block) noexcept {
        glm::vec2 low = crowd.bodies[block.begin].position();
        glm::vec2 high = low;
        for (std::uint32_t slot = block.begin; slot < block.end; ++slot) {
            const Body& body = crowd.bodies[slot];
            low = {lesser(low.x, body.x), lesser(low.y, body.y)};
            high = {greater(high.x, body.x), greater(high.y, body.y)};
        }
        Candidates found;
        Tags& tags = found.tags;
        const auto take = [&](SlotRun run) {
            if (found.run_count < found.runs.size()) found.runs[found.run_count++] = run;
            if (run.begin <= block.begin) found.own_row = run;
            while (tags.bits < run.end - 1 - found.runs[0].begin) tags.bits = tags.bits * 2 + 1;
        };
        crowd.grid.for_each_run(low - glm::vec2(crowd.reach), high + glm::vec2(crowd.reach), take);
        tags.first_slot = found.runs[0].begin;
        return found;
    }

    std::size_t most_ = 0;
    StdVector<std::uint32_t> slots_;
    StdVector<std::uint8_t> counts_;
    StdVector<SlotRun> blocks_;
};

} // namespace TACTICA_NAMESPACE::avoidance::detail
