#pragma once

// The search for one unit's neighbours, where lanes do not serve: in a pile, or among more candidates than
// tags can tell apart. It ranks as they do, by rounded gap and then by slot. But a unit that is inside as
// many others as it can heed looks no further, or a pile would take quadratic time. Whom it has found by then
// depends on the order of the search, so that goes outward from its own slot, which no distant unit changes.

#include <tactica/avoidance/detail/limits.hpp>
#include <tactica/avoidance/detail/neighbours.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::avoidance::detail {

class LoneSearch {
public:
    LoneSearch(const Bodies& crowd, std::uint32_t slot, std::size_t most) noexcept
        : seeker_(crowd, {slot, slot + 1}), slot_(slot), most_(most) {
        keys_.fill(key_of(unseen, slot));
        const auto is_own = [&](SlotRun run) { return run.begin <= slot && slot < run.end; };
        for_each_run(crowd, [&](SlotRun run) {
            if (is_own(run)) offer_outward(run);
        });
        if (!is_looking()) return;
        for_each_run(crowd, [&](SlotRun run) {
            if (is_own(run)) return;
            for (std::uint32_t other = run.begin; other < run.end && is_looking(); ++other) offer(other);
        });
    }

    void write(Neighbours& neighbours) const noexcept {
        std::size_t count = 0;
        for (std::size_t k = 0; k < most_; ++k) {
            neighbours.list_of(slot_)[k] = static_cast<std::uint32_t>(keys_[k]);
            if (keys_[k] < key_of(unseen, 0)) ++count;
        }
        neighbours.set_count(slot_, count);
    }

private:
    [[nodiscard]] static std::uint64_t key_of(float gap, std::uint32_t slot) noexcept {
        return std::uint64_t{detail::to_bits(gap) & ~tag_bits} << 32 | slot;
    }

    [[nodiscard]] bool is_looking() const noexcept { return keys_[most_ - 1] > key_of(negligible, ~0U); }

    /// By rising slot, over every unit that it may see.
    template <class Visit>
    void for_each_run(const Bodies& crowd, const Visit& visit) const {
        for (const Level& level : crowd.levels) {
            const float reach = greater(crowd.reach_of(slot_), level.largest_reach) * rounding_room;
            const Box box = Box::around(crowd.bodies[slot_].position(), reach);
            crowd.grid.for_each_run(box.low, box.high, visit, level.number);
        }
    }

    void offer_outward(SlotRun run) noexcept {
        const std::uint32_t before = slot_ - run.begin;
        const std::uint32_t after = run.end - 1 - slot_;
        for (std::uint32_t step = 1; step <= (std::max)(before, after) && is_looking(); ++step) {
            if (step <= before) offer(slot_ - step);
            if (step <= after) offer(slot_ + step);
        }
    }

    void offer(std::uint32_t other) noexcept {
        const std::uint64_t key = key_of(seeker_.gap_to<Checks::all>(other), other);
        if (key >= keys_[most_ - 1]) return;
        std::size_t place = most_ - 1;
        for (; place > 0 && key < keys_[place - 1]; --place) keys_[place] = keys_[place - 1];
        keys_[place] = key;
    }

    Seekers<float> seeker_;
    std::uint32_t slot_;
    std::size_t most_;
    std::array<std::uint64_t, most_neighbours> keys_{};
};

TACTICA_DETAIL_NOINLINE inline void search_alone(const Bodies& crowd, std::uint32_t slot,
                                                 Neighbours& neighbours) noexcept {
    LoneSearch(crowd, slot, neighbours.most()).write(neighbours);
}

} // namespace TACTICA_NAMESPACE::avoidance::detail
