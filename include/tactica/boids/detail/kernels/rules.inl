// Separation, alignment and cohesion, with one boid in each lane and each neighbour broadcast to all.

namespace TACTICA_NAMESPACE::boids::detail::TACTICA_DETAIL_SET {

/// Sums over the neighbours of the boids from one slot on, and the urges that follow from them.
template <class L, int D>
class NeighbourSums {
public:
    using V = LaneVector<L, D>;

    /// Call it first.
    TACTICA_DETAIL_INLINE void clear() noexcept {
        const L zero(0.0f);
        for (std::size_t axis = 0; axis < D; ++axis)
            mates_.velocity[axis] = mates_.offset[axis] = crowding_.push[axis] = zero;
        mates_.aligning = mates_.cohering = crowding_.touching = taken_ = tried_ = zero;
    }

    /// Adds every candidate. Separation has a loop of its own, since it is the dearest rule and reaches few.
    /// `IsPlain` compiles out all that `is_plain` rules out.
    template <bool IsPlain>
    void add_all(const SortedFlock<D>& flock, const Rules& rules, const BoidBlock<D>& block,
                 std::uint32_t first, const Candidates& candidates) noexcept {
        const Viewer<IsPlain> viewer(flock, rules, block, first);
        Flockmates mates = mates_;
        for (const std::uint32_t slot : candidates.in_sight) {
            const V offset = viewer.offset_to(slot);
            mates.add(viewer, slot, offset, viewer.hidden_if_behind(offset, detail::dot(offset, offset)));
        }
        if constexpr (IsPlain) mates.cohering = mates.aligning;
        mates_ = mates;

        Crowding crowding = crowding_;
        for (const std::uint32_t slot : candidates.close) {
            const V offset = viewer.offset_to(slot);
            crowding.add(rules, offset, viewer.hidden_if_behind(offset, detail::dot(offset, offset)));
        }
        crowding_ = crowding;
    }

    /// `add_all` takes each boid for its own neighbour, which is cheaper to undo than to prevent.
    void remove_self(const SortedFlock<D>& flock, std::uint32_t first) noexcept {
        mates_.velocity -= V::load(flock.velocities, first);
        mates_.aligning -= 1.0f;
        mates_.cohering -= 1.0f;
        crowding_.touching -= 1.0f;
    }

    /// Adds the slots to each boid until it has as many neighbours as the cap allows.
    template <bool IsPlain>
    void add_sample(const SortedFlock<D>& flock, const Rules& rules, const BoidBlock<D>& block,
                    std::uint32_t first, Slots slots) noexcept {
        const Viewer<IsPlain> viewer(flock, rules, block, first);
        const L cap(static_cast<float>(rules.cap));
        const L sight_squared(rules.sight * rules.sight);
        NeighbourSums sums = *this;
        for (const std::uint32_t slot : slots) {
            const V offset = viewer.offset_to(slot);
            L squared = detail::dot(offset, offset);
            if (slot - first < lane_count<L>) [[unlikely]] {
                squared =
                    hidden_unless(detail::lane_numbers<L>() != L(static_cast<float>(slot - first)), squared);
            }
            const auto has_room = sums.taken_ < cap;
            sums.tried_ += one_if(has_room);
            sums.taken_ += detail::keep(has_room, one_if(squared < sight_squared));
            squared = viewer.hidden_if_behind(offset, hidden_unless(has_room, squared));
            sums.mates_.add(viewer, slot, offset, squared);
            sums.crowding_.add(rules, offset, squared);
        }
        if constexpr (IsPlain) sums.mates_.cohering = sums.mates_.aligning;
        *this = sums;
    }

    [[nodiscard]] static bool is_plain(const SortedFlock<D>& flock, const Rules& rules,
                                       const BoidBlock<D>& block) noexcept {
        return rules.has_one_radius && !rules.has_blind_spot && !flock.has_kinds && !block.is_at_seam &&
               !block.is_remote;
    }

    /// Whether any of the first `boids` lanes is short of the cap.
    [[nodiscard]] bool has_room(const Rules& rules, std::uint32_t boids) const noexcept {
        return detail::any(taken_ < L(static_cast<float>(rules.cap)) &&
                           detail::lane_numbers<L>() < L(static_cast<float>(boids)));
    }

    /// Separation is a sum and not a mean, so a sample must stand for all the candidates that it came from.
    void scale_up(std::size_t candidates) noexcept {
        const L share = L(static_cast<float>(candidates)) / detail::greater(tried_, L(1.0f));
        crowding_.push = crowding_.push * share;
    }

    void write_urges(const SortedFlock<D>& flock, const Rules& rules, std::uint32_t first,
                     std::uint32_t boids, Urges<D>& urges) const noexcept {
        const Flockmates& sum = mates_;
        const L one(1.0f);
        const V mismatch =
            sum.velocity * (one / detail::greater(sum.aligning, one)) - V::load(flock.velocities, first);
        V pull = crowding_.push * L(rules.separation_gain) +
                 detail::keep(sum.aligning > L(0.0f), mismatch * L(rules.alignment_gain)) +
                 sum.offset * (L(rules.cohesion_gain) / detail::greater(sum.cohering, one));

        const auto is_touching = crowding_.touching > L(0.0f);
        if (detail::any(is_touching)) {
            std::array<std::uint32_t, most_lanes> indices{};
            std::copy_n(flock.grid.order().data() + first, boids, indices.data());
            pull = detail::select(is_touching,
                                  pull + detail::own_directions<L, D>(indices) * L(rules.scatter_gain), pull);
        }

        const auto write = [&](std::size_t column, L values) {
            if (boids == lane_count<L>) return detail::store(&urges[column][first], values);
            // The slots after a short block may be another task's.
            std::array<float, lane_count<L>> spare{};
            detail::store(spare.data(), values);
            std::copy_n(spare.data(), boids, &urges[column][first]);
        };
        for (std::size_t axis = 0; axis < D; ++axis) write(axis, pull[axis]);
        write(D, detail::greater(sum.aligning, sum.cohering));
    }

private:
    static constexpr float out_of_sight = 1e30f;

    /// The boids in the lanes, and the options that change what they see.
    template <bool IsPlain>
    struct Viewer {
        const SortedFlock<D>* flock;
        std::array<const float*, D> positions;
        std::array<const float*, D> velocities;
        V position;
        L alignment_squared;
        L cohesion_squared;
        bool is_at_seam;
        bool is_remote;
        bool has_blind_spot;
        bool has_kinds;
        V period = V::zero();
        V remainder = V::zero();
        V heading = V::zero();
        L view_limit = L(0.0f);
        L kind = L(0.0f);

        TACTICA_DETAIL_INLINE Viewer(const SortedFlock<D>& sorted, const Rules& rules,
                                     const BoidBlock<D>& block, std::uint32_t first) noexcept
            : flock(&sorted), positions(sorted.positions.to_read()), velocities(sorted.velocities.to_read()),
              position(V::load(sorted.positions, first)), alignment_squared(rules.alignment_squared),
              cohesion_squared(rules.cohesion_squared), is_at_seam(block.is_at_seam),
              is_remote(block.is_remote), has_blind_spot(rules.has_blind_spot), has_kinds(sorted.has_kinds) {
            if constexpr (!IsPlain) {
                if (is_at_seam) period = V::broadcast(sorted.period);
                if (is_remote) remainder = V::load(sorted.remainders, first);
                if (has_kinds) kind = detail::load<L>(&sorted.kinds[first]);
                if (has_blind_spot) {
                    const Polar<L, D> motion = detail::polar(V::load(sorted.velocities, first));
                    heading = motion.unit;
                    view_limit = detail::keep(motion.has_direction(), L(rules.view_limit));
                }
            }
        }

        [[nodiscard]] TACTICA_DETAIL_INLINE V offset_to(std::uint32_t slot) const noexcept {
            V offset = spread(positions, slot) - position;
            if (!IsPlain && is_at_seam) {
                offset = V::generate([&](std::size_t axis) {
                    const L twice = offset[axis] + offset[axis];
                    return offset[axis] - detail::keep(twice > period[axis], period[axis]) +
                           detail::keep(twice < -period[axis], period[axis]);
                });
            }
            if (!IsPlain && is_remote) offset += spread(flock->remainders, slot) - remainder;
            return offset;
        }

        [[nodiscard]] TACTICA_DETAIL_INLINE L hidden_if_behind(const V& offset, L squared) const noexcept {
            if (IsPlain || !has_blind_spot) return squared;
            const L ahead = detail::dot(offset, heading);
            return hidden_unless(ahead * detail::absolute(ahead) >= view_limit * squared, squared);
        }
    };

    /// The sums for alignment and cohesion.
    struct Flockmates {
        V velocity;
        V offset;
        L aligning;
        L cohering;

        template <bool IsPlain>
        TACTICA_DETAIL_INLINE void add(const Viewer<IsPlain>& viewer, std::uint32_t slot, const V& to_other,
                                       L squared) noexcept {
            if (!IsPlain && viewer.has_kinds) {
                squared = hidden_unless(viewer.kind == L(viewer.flock->kinds[slot]), squared);
            }
            const auto aligns = squared < viewer.alignment_squared;
            const auto coheres = IsPlain ? aligns : squared < viewer.cohesion_squared;
            velocity = detail::add_where(aligns, velocity, spread(viewer.velocities, slot));
            offset = detail::add_where(coheres, offset, to_other);
            aligning = detail::add_where(aligns, aligning, L(1.0f));
            if constexpr (!IsPlain) cohering = detail::add_where(coheres, cohering, L(1.0f));
        }
    };

    /// The sums for separation.
    struct Crowding {
        V push;
        L touching;

        TACTICA_DETAIL_INLINE void add(const Rules& rules, const V& to_other, L squared) noexcept {
            const L closeness =
                L(rules.separation_squared) / detail::greater(squared, L(rules.touching_squared));
            push -= to_other * detail::positive_part(closeness - 1.0f);
            touching = detail::add_where(squared < L(rules.touching_squared), touching, L(1.0f));
        }
    };

    [[nodiscard]] static TACTICA_DETAIL_INLINE L one_if(LaneMask<L> holds) noexcept {
        return detail::keep(holds, L(1.0f));
    }

    template <class ColumnList>
    [[nodiscard]] static TACTICA_DETAIL_INLINE V spread(const ColumnList& columns,
                                                        std::uint32_t slot) noexcept {
        return V::generate([&](std::size_t axis) { return L(columns[axis][slot]); });
    }

    [[nodiscard]] static TACTICA_DETAIL_INLINE L hidden_unless(LaneMask<L> is_seen, L squared) noexcept {
        return detail::select(is_seen, squared, L(out_of_sight));
    }

    Flockmates mates_;
    Crowding crowding_;
    /// Under a cap: the neighbours in the sample, and the candidates that it took to find them.
    L taken_;
    L tried_;
};

} // namespace TACTICA_NAMESPACE::boids::detail::TACTICA_DETAIL_SET
