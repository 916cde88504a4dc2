// The nearest few candidates of several units at once: one lane per unit, each candidate broadcast.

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

/// Keeps each unit's smallest keys in rising order. A key is the gap to a candidate, tagged. The result is
/// the same in whatever order they are offered, and whichever units share the block.
template <class L>
class Ranking {
public:
    Ranking(const Bodies& crowd, SlotRun block, std::size_t most) noexcept
        : seekers_(crowd, block), crowd_(crowd), block_(block), most_(most) {
        for (std::size_t k = 0; k < most; ++k) keys_[k] = L(unseen);
    }

    /// Nearer slots come first, since fewer of the later candidates then need a place.
    void offer(const Candidates& candidates) noexcept {
        constexpr std::uint32_t margin = 6;
        const Candidates::Run& own = candidates.own_row();
        const SlotRun beside{(std::max)(block_.begin, own.begin + margin) - margin,
                             (std::min)(block_.end + margin, own.end)};
        offer(own, beside);
        for (const Candidates::Run& run : candidates.runs()) {
            if (&run != &own) offer(run, {run.begin, run.end});
        }
        offer(own, {own.begin, beside.begin});
        offer(own, {beside.end, own.end});
    }

    void write(const Candidates& candidates, Neighbours& neighbours) const noexcept {
        std::array<Row, most_neighbours> stored; // NOLINT(*-member-init): the used part is filled next
        const std::size_t most = most_;
        for (std::size_t k = 0; k < most; ++k) detail::store(stored[k].data(), keys_[k]);
        const unsigned are_in_piles = detail::mask_bits(!still_looking());
        for (std::uint32_t lane = 0; lane < block_.end - block_.begin; ++lane) {
            std::uint32_t* const slots = neighbours.list_of(block_.begin + lane);
            for (std::size_t k = 0; k < most; ++k)
                slots[k] = candidates.slot_of(detail::to_bits(stored[k][lane]) & tag_bits);
            std::size_t count = most;
            while (count > 0 && stored[count - 1][lane] >= unseen) --count;
            neighbours.set_count(block_.begin + lane, count);
            if ((are_in_piles >> lane & 1) != 0)
                detail::search_alone(crowd_, block_.begin + lane, neighbours);
        }
    }

private:
    static constexpr std::uint32_t batch = 48;
    using Row = std::array<float, lane_count<L>>;

    /// Clear for a unit that is inside as many others as it can heed.
    [[nodiscard]] TACTICA_DETAIL_INLINE LaneMask<L> still_looking() const noexcept {
        return keys_[most_ - 1] > L(detail::tagged(negligible, tag_bits));
    }

    void offer(const Candidates::Run& run, SlotRun part) noexcept {
        const bool is_plain = crowd_.agilities.empty() && !crowd_.has_masked_pairs && run.level->number == 0;
        for (std::uint32_t first = part.begin; first < part.end && detail::any(still_looking());
             first += batch) {
            std::array<std::uint32_t, batch> slots; // NOLINT(*-member-init): the counted part is filled next
            const std::size_t count =
                shortlist({first, (std::min)(first + batch, part.end)}, *run.level, slots.data());
            std::array<L, batch + 1> keys; // NOLINT(*-member-init): likewise
            is_plain ? find_keys<true>({slots.data(), count}, run.to_tag, keys.data())
                     : find_keys<false>({slots.data(), count}, run.to_tag, keys.data());
            keys[count] = L(unseen);
            for (std::size_t i = 0; i < count; i += 2) insert(keys[i], keys[i + 1]);
        }
    }

    /// Those of the run that may beat some lane's last key.
    [[nodiscard]] std::size_t shortlist(SlotRun run, const Level& level,
                                        std::uint32_t* slots) const noexcept {
        L limit = detail::greater(seekers_.reach(), L(level.largest_reach));
        if (crowd_.agilities.empty())
            limit =
                detail::lesser(limit, detail::tagged(keys_[most_ - 1], tag_bits) + L(level.largest_radius));
        const L limit_squared = limit * limit * L(rounding_room);
        const Vec<L> position = seekers_.position();
        const Body* const bodies = crowd_.bodies.data();
        std::size_t count = 0;
        for (std::uint32_t slot = run.begin; slot < run.end; ++slot) {
            const Vec<L> offset = Vec<L>{{L(bodies[slot].x), L(bodies[slot].y)}} - position;
            slots[count] = slot;
            count += detail::any(detail::dot(offset, offset) <= limit_squared) ? 1U : 0U;
        }
        return count;
    }

    template <bool IsPlain>
    TACTICA_DETAIL_INLINE void find_keys(std::span<const std::uint32_t> slots, std::uint32_t to_tag,
                                         L* keys) const noexcept {
        for (const std::uint32_t slot : slots)
            *keys++ = detail::tagged(seekers_.template gap_to<IsPlain>(slot), slot + to_tag);
    }

    /// Two at a time halves the loads and stores.
    TACTICA_DETAIL_INLINE void insert(L first, L second) noexcept {
        for (L *held = keys_.data(), *const end = held + most_; held != end; ++held) {
            const L smaller = detail::lesser(*held, first);
            first = detail::greater(*held, first);
            *held = detail::lesser(smaller, second);
            second = detail::greater(smaller, second);
        }
    }

    std::array<L, most_neighbours> keys_;
    Seekers<L> seekers_;
    const Bodies& crowd_;
    SlotRun block_;
    std::size_t most_;
};

template <class L>
void search_block(const Bodies& crowd, SlotRun block, Neighbours& neighbours) noexcept {
    if (const Candidates candidates(crowd, block); candidates.fit()) {
        Ranking<L> ranking(crowd, block, neighbours.most());
        ranking.offer(candidates);
        ranking.write(candidates, neighbours);
    } else {
        for (std::uint32_t slot = block.begin; slot < block.end; ++slot)
            detail::search_alone(crowd, slot, neighbours);
    }
    for (std::uint32_t slot = block.begin; slot < block.end; ++slot) {
        if (crowd.priorities[slot] == immovable) neighbours.set_count(slot, 0);
    }
}

/// Cuts the slots into blocks, each within one row. Different slots may be searched from different threads.
template <class L = Lanes<float>>
void find_neighbours(const Bodies& crowd, SlotRun slots, Neighbours& neighbours) noexcept {
    const std::span<const SlotRun> rows = crowd.grid.rows();
    auto row =
        std::partition_point(rows.begin(), rows.end(), [&](SlotRun run) { return run.end <= slots.begin; });
    for (std::uint32_t begin = slots.begin; begin < slots.end;) {
        if (begin == row->end) ++row;
        std::uint32_t end = (std::min)({begin + std::uint32_t{lane_count<L>}, row->end, slots.end});
        while (crowd.bodies[end - 1].x - crowd.bodies[begin].x > longest_block * crowd.reach_of(begin)) --end;
        detail::search_block<L>(crowd, {begin, end}, neighbours);
        begin = end;
    }
}

} // namespace TACTICA_NAMESPACE::avoidance::detail::TACTICA_DETAIL_SET
