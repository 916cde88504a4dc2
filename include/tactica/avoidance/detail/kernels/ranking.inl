// The nearest few candidates of several units at once: one lane per unit, each candidate broadcast.

namespace TACTICA_NAMESPACE::avoidance::detail::TACTICA_DETAIL_SET {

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

/// Keeps each unit's smallest keys in rising order. A key is the distance to a candidate's edge, tagged.
template <class L>
class Ranking {
public:
    Ranking(const Bodies& crowd, SlotRun units, Tags tags, std::size_t most) noexcept
        : crowd_(crowd), tags_(tags), most_(most) {
        std::array<Row, 3> own{};
        for (std::uint32_t lane = 0; lane < width; ++lane) {
            const std::uint32_t slot = (std::min)(units.begin + lane, units.end - 1);
            own[0][lane] = crowd.bodies[slot].x;
            own[1][lane] = crowd.bodies[slot].y;
            own[2][lane] = to_float(slot);
            if (!crowd.filters.empty()) masks_[lane] = crowd.filters[slot].mask;
        }
        position_ = Vec<L>::load(own, 0);
        slot_ = detail::load<L>(own[2].data());
        for (std::size_t k = 0; k < most; ++k) keys_[k] = L(nobody);
    }

    /// A unit inside as many others as it can heed looks no further, or a pile would take quadratic time.
    [[nodiscard]] TACTICA_DETAIL_INLINE LaneMask<L> still_looking() const noexcept {
        return keys_[most_ - 1] > L(detail::tagged(negligible, tags_.bits, tags_.bits));
    }

    /// The slots around the block come first, since they hold most of its neighbours.
    void offer(const Candidates& candidates, SlotRun block) noexcept {
        constexpr std::uint32_t margin = 6;
        const SlotRun beside{(std::max)(block.begin, candidates.own_row.begin + margin) - margin,
                             (std::min)(block.end + margin, candidates.own_row.end)};
        offer(beside);
        for (const SlotRun run : std::span(candidates.runs.data(), candidates.run_count)) {
            if (run.begin != candidates.own_row.begin) offer(run);
        }
        offer({candidates.own_row.begin, beside.begin});
        offer({beside.end, candidates.own_row.end});
    }

    /// Nearer runs first is quicker, since fewer of the later candidates then need a place.
    void offer(SlotRun run) noexcept {
        for (std::uint32_t first = run.begin; first < run.end; first += batch) {
            const LaneMask<L> is_looking = still_looking();
            if (!detail::any(is_looking)) return;
            std::array<std::uint32_t, batch> slots; // NOLINT(*-member-init): the counted part is filled next
            const std::size_t count = shortlist({first, (std::min)(first + batch, run.end)}, slots.data());
            std::array<L, batch + 1> keys; // NOLINT(*-member-init): likewise
            for (std::size_t i = 0; i < count; ++i) keys[i] = key_of(slots[i], is_looking);
            keys[count] = L(nobody);
            for (std::size_t i = 0; i < count; i += 2) insert(keys[i], keys[i + 1]);
        }
    }

    void write(SlotRun units, Neighbours& neighbours) const noexcept {
        std::array<Row, most_neighbours> stored; // NOLINT(*-member-init): the used part is filled next
        const std::size_t most = most_;
        const Tags tags = tags_;
        for (std::size_t k = 0; k < most; ++k) detail::store(stored[k].data(), keys_[k]);
        std::uint32_t* slots = neighbours.list_of(units.begin);
        for (std::size_t lane = 0; lane < units.end - units.begin; ++lane, slots += most) {
            for (std::size_t k = 0; k < most; ++k) {
                slots[k] = tags.first_slot + (detail::to_bits(stored[k][lane]) & tags.bits);
            }
            std::size_t count = most;
            while (count > 0 && stored[count - 1][lane] == nobody) --count;
            const bool heeds = crowd_.priorities[units.begin + lane] != immovable;
            neighbours.set_count(units.begin + lane, heeds ? count : 0);
        }
    }

private:
    static constexpr std::size_t width = lane_count<L>;
    static constexpr std::uint32_t batch = 48;
    static constexpr float nobody = 0x1p100f;
    using Row = std::array<float, width>;

    [[nodiscard]] static TACTICA_DETAIL_INLINE L squared_distance(const Vec<L>& from,
                                                                  const Body& to) noexcept {
        const Vec<L> offset = Vec<L>{{L(to.x), L(to.y)}} - from;
        return detail::dot(offset, offset);
    }

    /// Those of the run that may beat some lane's last key.
    [[nodiscard]] std::size_t shortlist(SlotRun run, std::uint32_t* slots) const noexcept {
        const L last = detail::tagged(keys_[most_ - 1], tags_.bits, tags_.bits);
        const L limit = detail::lesser(last + L(crowd_.largest_radius), L(crowd_.reach)) * L(1.001f);
        const L limit_squared = limit * limit;
        const Vec<L> position = position_;
        const Body* const bodies = crowd_.bodies.data();
        std::size_t count = 0;
        for (std::uint32_t slot = run.begin; slot < run.end; ++slot) {
            slots[count] = slot;
            count += detail::any(squared_distance(position, bodies[slot]) <= limit_squared) ? 1U : 0U;
        }
        return count;
    }

    [[nodiscard]] TACTICA_DETAIL_INLINE L key_of(std::uint32_t slot, LaneMask<L> is_looking) const noexcept {
        const Body& other = crowd_.bodies[slot];
        const L distance = detail::square_root(squared_distance(position_, other));
        LaneMask<L> counts = is_looking && distance <= L(crowd_.reach) && slot_ != L(to_float(slot));
        if (!crowd_.filters.empty()) counts = counts && avoids(crowd_.filters[slot].layers);
        const L to_edge = detail::greater(distance - L(other.radius), L(negligible));
        return detail::select(counts, detail::tagged(to_edge, tags_.bits, slot - tags_.first_slot),
                              L(nobody));
    }

    [[nodiscard]] LaneMask<L> avoids(std::uint32_t layers) const noexcept {
        Row shared{};
        for (std::size_t lane = 0; lane < width; ++lane) {
            shared[lane] = static_cast<float>(static_cast<std::int32_t>(masks_[lane] & layers));
        }
        return detail::load<L>(shared.data()) != L(0);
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
    Vec<L> position_;
    L slot_;
    std::array<std::uint32_t, width> masks_{};
    const Bodies& crowd_;
    Tags tags_;
    std::size_t most_;
};

template <class L>
void search_block(const Bodies& crowd, const Candidates& candidates, SlotRun block,
                  Neighbours& neighbours) noexcept {
    for (std::uint32_t first = block.begin; first < block.end; first += std::uint32_t{lane_count<L>}) {
        const SlotRun units{first, (std::min)(first + std::uint32_t{lane_count<L>}, block.end)};
        Ranking<L> ranking(crowd, units, candidates.tags, neighbours.most());
        ranking.offer(candidates, block);
        ranking.write(units, neighbours);
    }
}

/// Two blocks in one register. It gives up where a unit stopped looking early, since whom that one found
/// depends on the order of the offers.
template <class L>
[[nodiscard]] bool search_pair(const Bodies& crowd, const Candidates& candidates, SlotRun units,
                               Neighbours& neighbours) noexcept {
    Ranking<L> ranking(crowd, units, candidates.tags, neighbours.most());
    ranking.offer(candidates, units);
    if (!detail::all(ranking.still_looking())) return false;
    ranking.write(units, neighbours);
    return true;
}

/// Different blocks may be searched from different threads.
template <class L = Lanes<float>>
void find_neighbours(const Bodies& crowd, std::span<const SlotRun> blocks, Neighbours& neighbours) noexcept {
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        Candidates candidates = detail::find_candidates(crowd, blocks[i]);
        if constexpr (lane_count<L> >= 2 * block_size) {
            if (i + 1 < blocks.size()) {
                const Candidates next = detail::find_candidates(crowd, blocks[++i]);
                const std::optional<Candidates> both = detail::joined(candidates, next);
                if (both &&
                    detail::search_pair<L>(crowd, *both, {blocks[i - 1].begin, blocks[i].end}, neighbours))
                    continue;
                detail::search_block<L>(crowd, candidates, blocks[i - 1], neighbours);
                candidates = next;
            }
        }
        detail::search_block<L>(crowd, candidates, blocks[i], neighbours);
    }
}

} // namespace TACTICA_NAMESPACE::avoidance::detail::TACTICA_DETAIL_SET
