// The nearest few candidates of several units at once: one lane per unit, each candidate broadcast.

#include <tactica/avoidance/detail/kernels/shortlist.inl>

namespace TACTICA_NAMESPACE::avoidance::detail::TACTICA_DETAIL_SET {

/// A positive float whose lowest bits are replaced by a tag, so that sorting the floats carries the tags.
[[nodiscard]] inline float tagged(float value, std::uint32_t tag) noexcept {
    return detail::from_bits<float>((detail::to_bits(value) & ~tag_bits) | tag);
}

template <class Ops>
[[nodiscard]] TACTICA_DETAIL_INLINE Wide<float, Ops> tagged(Wide<float, Ops> value,
                                                            std::uint32_t tag) noexcept {
    const auto high = Ops::bit_clear(value.lanes, Ops::broadcast(detail::from_bits<float>(tag_bits)));
    return Wide<float, Ops>(Ops::bit_or(high, Ops::broadcast(detail::from_bits<float>(tag))));
}

template <class L>
TACTICA_DETAIL_INLINE void put_in_order(L& low, L& high) noexcept {
    const L smaller = detail::lesser(low, high);
    high = detail::greater(low, high);
    low = smaller;
}

template <class Work, std::size_t... Index>
TACTICA_DETAIL_INLINE void unrolled(const Work& work, std::index_sequence<Index...>) noexcept {
    (work(Index), ...);
}

template <const Network& Pairs, class L, std::size_t... Step>
TACTICA_DETAIL_INLINE void run_network(L* keys, std::index_sequence<Step...>) noexcept {
    (detail::put_in_order(keys[Pairs.pairs[Step].low], keys[Pairs.pairs[Step].high]), ...);
}

/// Keeps each unit's `Size` smallest keys in rising order. A key is the gap to a candidate, tagged. The
/// result is the same whichever units share the block.
template <class L, std::size_t Size>
class Ranking {
public:
    /// `most` is at most `Size`.
    Ranking(const Bodies& crowd, SlotRun block, SlotRun beside, std::size_t most) noexcept
        : seekers_(crowd, block), list_(beside), crowd_(crowd), block_(block), most_(most) {
        for (L& key : keys_) key = L(unseen);
    }

    void search(Neighbours& neighbours) noexcept {
        bool is_plain = crowd_.agilities.empty() && !crowd_.has_masked_pairs &&
                        crowd_.levels[0].largest_reach <= crowd_.range() &&
                        block_.begin < crowd_.levels[0].slots.end;
        is_plain ? offer<Checks::self, true>() : offer<Checks::all, true>();
        for (const Level& level : crowd_.levels) {
            if (!detail::any(still_looking())) break;
            const std::uint32_t earlier = list_.added_count();
            list_.add(crowd_, level, seekers_.position(), limit_in(level));
            is_plain = is_plain && (level.number == 0 || list_.added_count() == earlier);
        }
        if (list_.is_complete()) is_plain ? offer<Checks::none, false>() : offer<Checks::all, false>();
        write(neighbours);
    }

private:
    static constexpr std::uint32_t batch = 8;
    using Batch = std::array<L, batch>;

    /// Clear for a unit that is inside as many others as it can heed.
    [[nodiscard]] TACTICA_DETAIL_INLINE LaneMask<L> still_looking() const noexcept {
        return keys_[most_ - 1] > L(detail::tagged(negligible, tag_bits));
    }

    /// No unit of the level that is further off can beat a lane's last key.
    [[nodiscard]] TACTICA_DETAIL_INLINE L limit_in(const Level& level) const noexcept {
        const L reach = detail::greater(seekers_.reach(), L(level.largest_reach));
        const L to_beat = detail::tagged(keys_[most_ - 1], tag_bits) + L(level.largest_radius);
        return (crowd_.agilities.empty() ? detail::lesser(reach, to_beat) : reach) * L(rounding_room);
    }

    template <Checks Needed>
    [[nodiscard]] TACTICA_DETAIL_INLINE L key_of(std::uint32_t tag) const noexcept {
        return detail::tagged(seekers_.template gap_to<Needed>(list_.slot_of(tag)), tag);
    }

    template <Checks Needed, std::size_t... Index>
    TACTICA_DETAIL_INLINE void find_keys(const std::uint32_t* tags, Batch& keys,
                                         std::index_sequence<Index...>) const noexcept {
        ((keys[Index] = key_of<Needed>(tags[Index])), ...);
    }

    /// Ranks either the slots beside the block, or those that were added.
    template <Checks Needed, bool AreBeside>
    void offer() noexcept {
        const std::uint32_t count = AreBeside ? list_.beside_count() : list_.added_count();
        std::array<std::uint32_t, batch> tags; // NOLINT(*-member-init): filled next
        for (std::uint32_t first = 0; first < count; first += batch) {
            list_.template tags_from<AreBeside>(first, tags);
            Batch fresh; // NOLINT(*-member-init): likewise
            if (Needed != Checks::all && count - first >= batch) {
                find_keys<Needed>(tags.data(), fresh, std::make_index_sequence<batch>());
            } else {
                for (std::uint32_t i = 0; i < batch; ++i)
                    fresh[i] = first + i < count ? key_of<Needed>(tags[i]) : L(unseen);
            }
            merge(fresh, std::make_index_sequence<batch>(), std::make_index_sequence<Size>());
        }
    }

    /// The lesser of each kept key and the fresh one opposite are the smallest of all, and they rise and then
    /// fall. It works on copies, which the compiler keeps in registers.
    template <std::size_t... Fresh, std::size_t... Kept>
    void merge(const Batch& given, std::index_sequence<Fresh...>, std::index_sequence<Kept...>) noexcept {
        Batch fresh{L(given[Fresh])...};
        detail::run_network<sorter<batch>>(fresh.data(), std::make_index_sequence<sorter<batch>.size>());
        std::array<L, Size> kept{L(keys_[Kept])...};
        ((kept[Size - 1 - Fresh] = detail::lesser(kept[Size - 1 - Fresh], fresh[Fresh])), ...);
        detail::run_network<merger<Size>>(kept.data(), std::make_index_sequence<merger<Size>.size>());
        ((keys_[Kept] = kept[Kept]), ...);
    }

    void write(Neighbours& neighbours) const noexcept {
        std::array<std::array<float, lane_count<L>>, Size + 1> rows; // NOLINT(*-member-init): filled next
        const std::size_t most = most_;
        L found(0);
        for (std::size_t k = 0; k < most; ++k) {
            detail::store(rows[k].data(), keys_[k]);
            found += detail::keep(keys_[k] < L(unseen), L(1));
        }
        detail::store(rows[Size].data(), found);
        const unsigned are_done = list_.is_complete() ? detail::mask_bits(still_looking()) : 0;
        for (std::uint32_t lane = 0; lane < block_.end - block_.begin; ++lane) {
            const std::uint32_t slot = block_.begin + lane;
            std::uint32_t* const slots = neighbours.list_of(slot);
            const auto copy = [&](std::size_t k) {
                slots[k] = list_.slot_of(detail::to_bits(rows[k][lane]) & tag_bits);
            };
            if (most == Size) {
                detail::unrolled(copy, std::make_index_sequence<Size>());
            } else {
                for (std::size_t k = 0; k < most; ++k) copy(k);
            }
            neighbours.set_count(slot, static_cast<std::uint32_t>(rows[Size][lane]));
            if (crowd_.priorities[slot] == immovable) {
                neighbours.set_count(slot, 0);
            } else if ((are_done >> lane & 1) == 0) {
                detail::search_alone(crowd_, slot, neighbours);
            }
        }
    }

    std::array<L, Size> keys_;
    Seekers<L> seekers_;
    Shortlist<L> list_;
    const Bodies& crowd_;
    SlotRun block_;
    std::size_t most_;
};

/// The slots in and around a block that are ranked first. They hold most of its neighbours.
[[nodiscard]] inline SlotRun beside_block(SlotRun block, SlotRun row, std::uint32_t count) noexcept {
    const std::uint32_t margin = (count - (block.end - block.begin)) / 2;
    const std::uint32_t begin = (std::max)(block.begin, row.begin + margin) - margin;
    const std::uint32_t end = (std::min)(begin + count, row.end);
    return {(std::max)(end, row.begin + count) - count, end};
}

template <class L, std::size_t Size>
void search_blocks(const Bodies& crowd, SlotRun slots, Neighbours& neighbours) noexcept {
    constexpr std::uint32_t width = lane_count<L>;
    constexpr auto beside_count = static_cast<std::uint32_t>(padded(width + Size - 2, 8));
    const std::span<const SlotRun> rows = crowd.grid.rows();
    auto row =
        std::partition_point(rows.begin(), rows.end(), [&](SlotRun run) { return run.end <= slots.begin; });
    for (SlotRun block{slots.begin, slots.begin}; block.begin < slots.end; block.begin = block.end) {
        if (block.begin == row->end) ++row;
        block.end = (std::min)({block.begin + width, row->end, slots.end});
        const float furthest = crowd.bodies[block.begin].x + longest_block * crowd.reach_of(block.begin);
        while (crowd.bodies[block.end - 1].x > furthest) --block.end;
        Ranking<L, Size>(crowd, block, beside_block(block, *row, beside_count), neighbours.most())
            .search(neighbours);
    }
}

/// Cuts the slots into blocks, each within one row. Different slots may be searched from different threads.
template <class L = Lanes<float>>
void find_neighbours(const Bodies& crowd, SlotRun slots, Neighbours& neighbours) noexcept {
    if (neighbours.most() <= few_neighbours)
        return detail::search_blocks<L, few_neighbours>(crowd, slots, neighbours);
    detail::search_blocks<L, most_neighbours>(crowd, slots, neighbours);
}

} // namespace TACTICA_NAMESPACE::avoidance::detail::TACTICA_DETAIL_SET
