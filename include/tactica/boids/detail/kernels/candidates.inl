// Narrows the runs of slots around a block to its candidates.

namespace TACTICA_NAMESPACE::boids::detail::TACTICA_DETAIL_SET {

/// The squared distance from each lane's position to a block's box.
template <class L, int D>
class BoxGap {
public:
    using V = LaneVector<L, D>;

    BoxGap(const SortedFlock<D>& flock, const BoidBlock<D>& block) noexcept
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

/// Runs cut into pieces of one slot per lane, so that a single loop of known length covers them all.
template <class L>
struct Pieces {
    static constexpr auto width = static_cast<std::uint32_t>(lane_count<L>);
    /// How many are written at a time, needed or not.
    static constexpr std::uint32_t stride = width > 8 ? width : 8;
    /// Enough for a batch of slots in any number of runs.
    static constexpr std::size_t enough = candidate_batch / width + most_runs;
    static constexpr std::size_t capacity = enough + stride;

    static constexpr std::array<std::uint32_t, stride> starts = multiples_of<stride>(width);
    static constexpr std::array<std::uint32_t, stride> zeros{};

    std::array<std::uint32_t, capacity> firsts;
    /// Of the run that each is from.
    std::array<std::uint32_t, capacity> ends;
};

/// Keeps the slots of the first `count` pieces that lie near the block. Testing and listing are separate
/// loops, each short enough for the processor to overlap many turns.
template <class L, int D, class Take>
void cull(const SortedFlock<D>& flock, const BoidBlock<D>& block, float sight, float elbow_room,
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
        in_sight_end += detail::compress_indices(in_sight_end, first, masks[0][i] & in_run);
        close_end += detail::compress_indices(close_end, first, masks[1][i] & in_run);
    }
    take(Candidates{{lists[0].data(), in_sight_end}, {lists[1].data(), close_end}});
}

/// Calls `take(Candidates)` with one batch after another.
template <class L, int D, class Take>
TACTICA_DETAIL_INLINE void for_each_candidate(const SortedFlock<D>& flock, const BoidBlock<D>& block,
                                              float sight, float elbow_room, const Take& take) {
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

/// The slots at the given places in the block's runs, laid end to end. A flock has at most 2^24 slots, which
/// floats count exactly.
template <class L, int D>
[[nodiscard]] Sampler::Draw slots_at(const BoidBlock<D>& block, const Sampler::Draw& places) noexcept {
    constexpr std::size_t parts = std::tuple_size_v<Sampler::Draw> / lane_count<L>;
    std::array<float, std::tuple_size_v<Sampler::Draw>> numbers; // NOLINT(*-member-init): filled below
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = to_float(places[i]);
    Sampler::Draw slots; // NOLINT(*-member-init): likewise
    for (std::size_t part = 0; part < parts; ++part) {
        const L place = detail::load<L>(&numbers[part * lane_count<L>]);
        L slot = place;
        std::uint32_t passed = 0;
        std::uint32_t last_end = 0;
        for (const auto [begin, end] : block.runs()) {
            slot = detail::add_where(place >= L(to_float(passed)), slot, L(to_float(begin - last_end)));
            passed += end - begin;
            last_end = end;
        }
        detail::store_integers(&slots[part * lane_count<L>], slot);
    }
    return slots;
}

} // namespace TACTICA_NAMESPACE::boids::detail::TACTICA_DETAIL_SET
