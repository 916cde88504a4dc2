// Walks the sorted flock block by block, and feeds each block's candidates to the rules.

#include <tactica/boids/detail/kernels/candidates.inl>
#include <tactica/boids/detail/kernels/rules.inl>

namespace TACTICA_NAMESPACE::boids::detail::TACTICA_DETAIL_SET {

/// One block, as however many groups of lanes it takes.
template <class L, int D>
class BlockSums {
    static constexpr auto width = static_cast<std::uint32_t>(lane_count<L>);

public:
    /// A register wider than a block takes more boids at once, which `allows_wide_blocks` must permit.
    static constexpr std::uint32_t capacity = width > block_size ? width : block_size;

    BlockSums(const SortedFlock<D>& flock, const Rules& rules, const BoidBlock<D>& block) noexcept
        : flock_(&flock), rules_(&rules), block_(&block), is_plain_(Sums::is_plain(flock, rules, block)) {
        for (Sums& sums : groups_) sums.clear();
    }

    void add_neighbours() noexcept {
        const std::uint32_t cap = width > block_size ? 0 : rules_->cap;
        const std::uint32_t total = cap == 0 ? 0 : block_->slots_in_runs();
        if (total > cap && total > candidate_batch) {
            return add_sample(
                total, [&](const Sampler::Draw& places) { return detail::slots_at<L>(*block_, places); });
        }
        bool is_sampled = false;
        detail::for_each_candidate<L>(
            *flock_, *block_, rules_->sight, rules_->elbow_room, [&](const Candidates& candidates) {
                const Slots slots = candidates.in_sight;
                is_sampled = total > cap && slots.size() > cap;
                if (!is_sampled) return add_all(candidates);
                add_sample(static_cast<std::uint32_t>(slots.size()), [&](Sampler::Draw places) {
                    for (std::uint32_t& place : places) place = slots[place];
                    return places;
                });
            });
        if (is_sampled) return;
        for_each_group(
            [&](Sums& sums, std::uint32_t first, std::uint32_t) { sums.remove_self(*flock_, first); });
    }

    void write_urges(Urges<D>& urges) noexcept {
        for_each_group([&](Sums& sums, std::uint32_t first, std::uint32_t boids) {
            sums.write_urges(*flock_, *rules_, first, boids, urges);
        });
    }

private:
    using Sums = NeighbourSums<L, D>;

    template <class Visit>
    void for_each_group(const Visit& visit) noexcept {
        for (std::uint32_t lane = 0; lane < capacity && lane < block_->count; lane += width) {
            visit(groups_[lane / width], block_->first + lane, (std::min)(width, block_->count - lane));
        }
    }

    void add_all(const Candidates& candidates) noexcept {
        for_each_group([&](Sums& sums, std::uint32_t first, std::uint32_t) {
            if (is_plain_) return sums.template add_all<true>(*flock_, *rules_, *block_, first, candidates);
            sums.template add_all<false>(*flock_, *rules_, *block_, first, candidates);
        });
    }

    /// Says whether any boid had room for them.
    bool offer(Slots slots) noexcept {
        bool had_room = false;
        for_each_group([&](Sums& sums, std::uint32_t first, std::uint32_t boids) {
            if (!sums.has_room(*rules_, boids)) return;
            had_room = true;
            if (is_plain_) return sums.template add_sample<true>(*flock_, *rules_, *block_, first, slots);
            sums.template add_sample<false>(*flock_, *rules_, *block_, first, slots);
        });
        return had_room;
    }

    /// Each boid takes the first `cap` neighbours that it is offered. Only those with few neighbours look
    /// through many candidates, and few such boids fit around a clump, so the time stays linear.
    template <class ToSlots>
    void add_sample(std::uint32_t candidates, const ToSlots& to_slots) noexcept {
        const std::uint64_t index = flock_->grid.order()[block_->first];
        Sampler sampler(candidates, index << 32 | detail::to_bits(flock_->positions[0][block_->first]));
        Sampler::Draw places{};
        while (const std::size_t count = sampler.next(places)) {
            const Sampler::Draw slots = to_slots(places);
            if (!offer(Slots(slots.data(), count))) break;
        }
        for (Sums& sums : groups_) sums.scale_up(candidates);
    }

    const SortedFlock<D>* flock_;
    const Rules* rules_;
    const BoidBlock<D>* block_;
    bool is_plain_;
    std::array<Sums, capacity / width> groups_;
};

/// Writes the urges of the slots [begin, end), and returns how many flockmates they heeded in all.
template <int D, class L = Lanes<float>>
std::uint64_t find_urges(const SortedFlock<D>& flock, const Rules& rules, std::uint32_t begin,
                         std::uint32_t end, Urges<D>& urges) noexcept {
    const auto rows = flock.grid.rows();
    auto row = std::partition_point(rows.begin(), rows.end(), [&](SlotRun run) { return run.end <= begin; });
    for (std::uint32_t first = begin; first < end;) {
        if (first == row->end) ++row;
        const std::uint32_t count = (std::min)(BlockSums<L, D>::capacity, (std::min)(row->end, end) - first);
        const BoidBlock<D> block(flock, first, count, rules.sight);
        if (block.slots_in_runs() == 1) {
            for (StdVector<float>& column : urges.axes) column[first] = 0;
        } else {
            BlockSums<L, D> sums(flock, rules, block);
            sums.add_neighbours();
            sums.write_urges(urges);
        }
        first += count;
    }
    std::uint64_t flockmates = 0;
    for (std::uint32_t slot = begin; slot < end; ++slot)
        flockmates += static_cast<std::uint32_t>(static_cast<std::int32_t>(urges[D][slot]));
    return flockmates;
}

} // namespace TACTICA_NAMESPACE::boids::detail::TACTICA_DETAIL_SET
