#pragma once

// Each unit's nearest few, found for a block of units at once: one lane per unit, each candidate broadcast.

#include <tactica/avoidance/detail/bodies.hpp>
#include <tactica/avoidance/detail/half_planes.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace TACTICA_NAMESPACE::avoidance::detail {

/// A positive float whose lowest bits are replaced by a tag, so that sorting the floats carries the tags.
[[nodiscard]] inline float tagged(float value, std::uint32_t tag_bits, std::uint32_t tag) noexcept {
    return detail::from_bits<float>((detail::to_bits(value) & ~tag_bits) | tag);
}

template <class Ops>
[[nodiscard]] TACTICA_DETAIL_INLINE Wide<float, Ops> tagged(Wide<float, Ops> value, std::uint32_t tag_bits,
                                                            std::uint32_t tag) noexcept {
    const auto high = Ops::bit_clear(value.lanes, Ops::broadcast(detail::from_bits<float>(tag_bits)));
    return Wide<float, Ops>(Ops::bit_or(high, Ops::broadcast(detail::from_bits<float>(tag))));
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
                std::uint32_t end = (std::min)(begin + std::uint32_t{most_lanes}, row.end);
                while (crowd.bodies[end - 1].x - crowd.bodies[begin].x > 8 * crowd.reach) --end;
                blocks_.push_back({begin, end});
                begin = end;
            }
        }
    }

    [[nodiscard]] std::span<const SlotRun> blocks() const noexcept { return blocks_; }

    /// The slots of the units that this one avoids, by rising distance to their edges.
    [[nodiscard]] std::span<const std::uint32_t> of(std::size_t slot) const noexcept {
        return {slots_.data() + slot * most_, counts_[slot]};
    }

    /// Different blocks may be searched from different threads.
    template <class L>
    void search(const Bodies& crowd, SlotRun block) noexcept {
        const Candidates candidates = find_candidates(crowd, block);
        for (std::uint32_t first = block.begin; first < block.end; first += std::uint32_t{lane_count<L>}) {
            const SlotRun units{first, (std::min)(first + std::uint32_t{lane_count<L>}, block.end)};
            std::array<L, most_neighbours> keys; // NOLINT(*-member-init): the used part is filled next
            std::fill_n(keys.begin(), most_, L(nobody));
            if (crowd.filters.empty()) {
                rank<L, false>(crowd, units, candidates, keys.data());
            } else {
                rank<L, true>(crowd, units, candidates, keys.data());
            }
            record(crowd, units, candidates, keys.data());
        }
    }

private:
    static constexpr float nobody = 0x1p100f;

    struct Candidates {
        /// Three rows, and room for rounding.
        std::array<SlotRun, 8> runs{};
        std::size_t run_count = 0;
        /// A candidate's tag is its slot less the first run's; these bits hold any tag.
        std::uint32_t tag_bits = 0xff;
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
        crowd.grid.for_each_run(low - glm::vec2(crowd.reach), high + glm::vec2(crowd.reach),
                                [&](SlotRun run) {
                                    if (found.run_count < found.runs.size())
                                        found.runs[found.run_count++] = run;
                                    while (found.tag_bits < run.end - 1 - found.runs[0].begin)
                                        found.tag_bits = found.tag_bits * 2 + 1;
                                });
        return found;
    }

    /// Leaves the smallest keys in rising order. A key is the distance to a candidate's edge, tagged.
    template <class L, bool IsFiltered>
    void rank(const Bodies& crowd, SlotRun units, const Candidates& candidates, L* keys) const noexcept {
        constexpr std::size_t width = lane_count<L>;
        std::array<std::array<float, width>, 3> own{};
        std::array<std::uint32_t, width> masks{};
        for (std::uint32_t lane = 0; lane < width; ++lane) {
            const std::uint32_t slot = (std::min)(units.begin + lane, units.end - 1);
            own[0][lane] = crowd.bodies[slot].x;
            own[1][lane] = crowd.bodies[slot].y;
            own[2][lane] = static_cast<float>(slot);
            if constexpr (IsFiltered) masks[lane] = crowd.filters[slot].mask;
        }
        const Vec<L> position = Vec<L>::load(own, 0);
        const L own_slot = detail::load<L>(own[2].data());
        const L reach(crowd.reach);
        const std::size_t most = most_;
        const Body* const bodies = crowd.bodies.data();
        const std::uint32_t tag_bits = candidates.tag_bits;
        const std::uint32_t first_slot = candidates.runs[0].begin;

        for (const SlotRun run : std::span(candidates.runs.data(), candidates.run_count)) {
            for (std::uint32_t slot = run.begin; slot < run.end; ++slot) {
                const Body& other = bodies[slot];
                const Vec<L> offset = Vec<L>{{L(other.x), L(other.y)}} - position;
                const L distance = detail::square_root(detail::dot(offset, offset));
                LaneMask<L> counts = distance <= reach && own_slot != L(static_cast<float>(slot));
                if constexpr (IsFiltered) counts = counts && avoiders<L>(masks, crowd.filters[slot].layers);
                const L to_edge = detail::greater(distance - L(other.radius), L(negligible));
                L key =
                    detail::select(counts, detail::tagged(to_edge, tag_bits, slot - first_slot), L(nobody));
                for (std::size_t k = 0; k < most; ++k) {
                    const L held = keys[k];
                    keys[k] = detail::lesser(held, key);
                    key = detail::greater(held, key);
                }
            }
        }
    }

    template <class L>
    [[nodiscard]] static LaneMask<L> avoiders(const std::array<std::uint32_t, lane_count<L>>& masks,
                                              std::uint32_t layers) noexcept {
        std::array<float, lane_count<L>> shared{};
        for (std::size_t lane = 0; lane < shared.size(); ++lane) {
            shared[lane] = static_cast<float>(static_cast<std::int32_t>(masks[lane] & layers));
        }
        return detail::load<L>(shared.data()) != L(0);
    }

    template <class L>
    void record(const Bodies& crowd, SlotRun units, const Candidates& candidates, const L* keys) noexcept {
        std::array<std::array<float, lane_count<L>>, most_neighbours>
            stored; // NOLINT(*-member-init): as keys
        const std::size_t most = most_;
        const std::uint32_t tag_bits = candidates.tag_bits;
        const std::uint32_t first_slot = candidates.runs[0].begin;
        for (std::size_t k = 0; k < most; ++k) detail::store(stored[k].data(), keys[k]);
        for (std::uint32_t slot = units.begin; slot < units.end; ++slot) {
            const std::size_t lane = slot - units.begin;
            std::size_t count = crowd.priorities[slot] == immovable ? 0 : most;
            while (count > 0 && stored[count - 1][lane] == nobody) --count;
            std::uint32_t* const found = slots_.data() + slot * most;
            for (std::size_t k = 0; k < count; ++k)
                found[k] = first_slot + (detail::to_bits(stored[k][lane]) & tag_bits);
            counts_[slot] = static_cast<std::uint8_t>(count);
        }
    }

    std::size_t most_ = 0;
    std::vector<std::uint32_t> slots_;
    std::vector<std::uint8_t> counts_;
    std::vector<SlotRun> blocks_;
};

} // namespace TACTICA_NAMESPACE::avoidance::detail
