#pragma once

// Separation, alignment and cohesion, with one boid in each lane and each neighbour broadcast to all.

#include <tactica/boids/detail/candidates.hpp>
#include <tactica/boids/settings.hpp>
#include <tactica/core/math.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>

namespace TACTICA_NAMESPACE::boids::detail {

/// The settings in the form that the kernel wants. Distances named `_squared` are compared with `<`.
struct Rules {
    float sight = 0;
    float separation_squared = 0;
    float alignment_squared = 0;
    float cohesion_squared = 0;
    /// Boids closer than this are on one spot.
    float touching_squared = 0;
    float separation_gain = 0;
    float alignment_gain = 0;
    float cohesion_gain = 0;
    /// How hard boids on one spot push off.
    float scatter_gain = 0;
    /// The cosine of half the view angle, times its own size.
    float view_limit = -1;
    bool has_blind_spot = false;
    /// Whether alignment and cohesion heed all that is in sight.
    bool has_one_radius = false;
    std::uint32_t cap = 0;

    explicit Rules(const Settings& settings) noexcept : cap(settings.neighbour_cap) {
        const float separation = settings.radius * settings.separation_reach;
        float alignment = settings.alignment_weight > 0 ? settings.radius * settings.alignment_reach : 0;
        float cohesion = settings.cohesion_weight > 0 ? settings.radius * settings.cohesion_reach : 0;
        sight = (std::max)(alignment, cohesion);
        if (settings.separation_weight > 0 || sight == 0) sight = (std::max)(sight, separation);
        if (alignment == 0) alignment = sight;
        if (cohesion == 0) cohesion = sight;
        has_one_radius = alignment == sight && cohesion == sight;

        separation_squared = separation * separation;
        alignment_squared = alignment * alignment;
        cohesion_squared = cohesion * cohesion;
        touching_squared = separation_squared * 1e-6f;
        separation_gain = settings.separation_weight / separation;
        alignment_gain = settings.alignment_weight / settings.top_speed;
        cohesion_gain = settings.cohesion_weight / cohesion;
        scatter_gain = settings.separation_weight * 100;
        has_blind_spot = settings.view_angle < 2 * std::numbers::pi_v<float>;
        if (has_blind_spot) {
            const float cosine = math::cos(settings.view_angle / 2);
            view_limit = cosine * std::abs(cosine);
        }
    }
};

/// What its neighbours make of one boid.
struct Urge {
    /// In shares of the top acceleration.
    std::array<float, 3> pull{};
    float flockmates = 0;
};

/// Sums over the neighbours of the boids from one slot on, and the urges that follow from them.
template <class L, int D>
class NeighbourSums {
public:
    using V = LaneVector<L, D>;

    /// Adds the given slots. `IsPlain` compiles out all that `is_plain` rules out.
    template <bool IsPlain, bool IsCapped>
    void add(const SortedFlock<D>& flock, const Rules& rules, const Block<D>& block, std::uint32_t first,
             Slots slots) noexcept {
        const Viewer viewer(flock, rules, block, first, IsPlain);
        const std::array<const float*, D> positions = flock.positions.to_read();
        const std::array<const float*, D> velocities = flock.velocities.to_read();
        const Rules limits = rules;
        const L cap(static_cast<float>(rules.cap));
        Totals sum = totals_;
        for (const std::uint32_t slot : slots) {
            V offset = spread(positions, slot) - viewer.position;
            if constexpr (!IsPlain) offset = viewer.corrected(offset, slot);
            L squared = detail::dot(offset, offset);
            if (slot - first < lane_count<L>) [[unlikely]] {
                squared = hidden_unless(lane_numbers() != L(static_cast<float>(slot - first)), squared);
            }
            if constexpr (IsCapped) {
                const auto has_room = sum.taken < cap;
                sum.tried += detail::keep(has_room, L(1.0f));
                sum.taken +=
                    detail::keep(has_room, detail::keep(squared < L(limits.sight * limits.sight), L(1.0f)));
                squared = hidden_unless(has_room, squared);
            }
            if constexpr (!IsPlain) squared = viewer.hidden_if_behind(offset, squared);

            sum.nearest = detail::lesser(sum.nearest, squared);
            const L crowding =
                L(limits.separation_squared) / detail::greater(squared, L(limits.touching_squared));
            sum.push -= offset * detail::positive_part(crowding - 1.0f);

            if constexpr (!IsPlain) squared = viewer.hidden_if_foreign(slot, squared);
            const auto aligns = squared < L(limits.alignment_squared);
            const auto coheres = IsPlain ? aligns : squared < L(limits.cohesion_squared);
            sum.velocity += detail::keep(aligns, spread(velocities, slot));
            sum.offset += detail::keep(coheres, offset);
            sum.aligning += detail::keep(aligns, L(1.0f));
            if constexpr (!IsPlain) sum.cohering += detail::keep(coheres, L(1.0f));
        }
        if constexpr (IsPlain) sum.cohering = sum.aligning;
        totals_ = sum;
    }

    [[nodiscard]] static bool is_plain(const SortedFlock<D>& flock, const Rules& rules,
                                       const Block<D>& block) noexcept {
        return rules.has_one_radius && !rules.has_blind_spot && !flock.has_kinds && !block.is_at_seam &&
               !block.is_remote;
    }

    /// Whether any of the first `boids` lanes is short of the cap.
    [[nodiscard]] bool has_room(const Rules& rules, std::uint32_t boids) const noexcept {
        return detail::any(totals_.taken < L(static_cast<float>(rules.cap)) &&
                           lane_numbers() < L(static_cast<float>(boids)));
    }

    /// Separation is a sum and not a mean, so a sample must stand for all the candidates that it came from.
    void scale_up(std::size_t candidates) noexcept {
        totals_.push =
            totals_.push * (L(static_cast<float>(candidates)) / detail::greater(totals_.tried, L(1.0f)));
    }

    void write_urges(const SortedFlock<D>& flock, const Rules& rules, std::uint32_t first,
                     std::uint32_t boids, Urge* urges) const noexcept {
        const Totals& sum = totals_;
        const L one(1.0f);
        const V mismatch =
            sum.velocity * (one / detail::greater(sum.aligning, one)) - V::load(flock.velocities, first);
        V pull = sum.push * L(rules.separation_gain) +
                 detail::keep(sum.aligning > L(0.0f), mismatch * L(rules.alignment_gain)) +
                 sum.offset * (L(rules.cohesion_gain) / detail::greater(sum.cohering, one));

        const auto is_touching = sum.nearest < L(rules.touching_squared);
        if (detail::any(is_touching)) {
            std::array<std::uint32_t, most_lanes> indices{};
            std::copy_n(flock.grid.order().data() + first, boids, indices.data());
            pull = detail::select(is_touching, pull + own_directions<L, D>(indices) * L(rules.scatter_gain),
                                  pull);
        }

        std::array<std::array<float, lane_count<L>>, 4> columns{};
        pull.store(columns, 0);
        detail::store(columns[3].data(), detail::greater(sum.aligning, sum.cohering));
        for (std::size_t lane = 0; lane < boids; ++lane) {
            urges[first + lane] = {{columns[0][lane], columns[1][lane], columns[2][lane]}, columns[3][lane]};
        }
    }

private:
    static constexpr float out_of_sight = 1e30f;

    struct Totals {
        V push = V::zero();
        V velocity = V::zero();
        V offset = V::zero();
        L aligning = L(0.0f);
        L cohering = L(0.0f);
        L nearest = L(out_of_sight);
        /// Under a cap: the neighbours in the sample, and the candidates that it took to find them.
        L taken = L(0.0f);
        L tried = L(0.0f);
    };

    /// The boids in the lanes, and the options that change what they see.
    struct Viewer {
        const SortedFlock<D>* flock;
        V position;
        V remainder = V::zero();
        V heading = V::zero();
        V period = V::zero();
        L view_limit = L(0.0f);
        L kind = L(0.0f);
        bool is_at_seam;
        bool is_remote;
        bool has_blind_spot;
        bool has_kinds;

        TACTICA_DETAIL_INLINE Viewer(const SortedFlock<D>& sorted, const Rules& rules, const Block<D>& block,
                                     std::uint32_t first, bool is_plain) noexcept
            : flock(&sorted), position(V::load(sorted.positions, first)), is_at_seam(block.is_at_seam),
              is_remote(block.is_remote), has_blind_spot(rules.has_blind_spot), has_kinds(sorted.has_kinds) {
            if (is_plain) return;
            if (is_at_seam) period = V::broadcast(sorted.period);
            if (is_remote) remainder = V::load(sorted.remainders, first);
            if (has_kinds) kind = detail::load<L>(&sorted.kinds[first]);
            if (has_blind_spot) {
                const Polar<L, D> motion = detail::polar(V::load(sorted.velocities, first));
                heading = motion.unit;
                view_limit = detail::keep(motion.has_direction(), L(rules.view_limit));
            }
        }

        [[nodiscard]] TACTICA_DETAIL_INLINE V corrected(V offset, std::uint32_t slot) const noexcept {
            if (is_at_seam) {
                offset = V::generate([&](std::size_t axis) {
                    const L twice = offset[axis] + offset[axis];
                    return offset[axis] - detail::keep(twice > period[axis], period[axis]) +
                           detail::keep(twice < -period[axis], period[axis]);
                });
            }
            if (is_remote) offset += spread(flock->remainders, slot) - remainder;
            return offset;
        }

        [[nodiscard]] TACTICA_DETAIL_INLINE L hidden_if_behind(const V& offset, L squared) const noexcept {
            if (!has_blind_spot) return squared;
            const L ahead = detail::dot(offset, heading);
            return hidden_unless(ahead * detail::absolute(ahead) >= view_limit * squared, squared);
        }

        [[nodiscard]] TACTICA_DETAIL_INLINE L hidden_if_foreign(std::uint32_t slot,
                                                                L squared) const noexcept {
            return has_kinds ? hidden_unless(kind == L(flock->kinds[slot]), squared) : squared;
        }
    };

    template <class ColumnList>
    [[nodiscard]] static TACTICA_DETAIL_INLINE V spread(const ColumnList& columns,
                                                        std::uint32_t slot) noexcept {
        return V::generate([&](std::size_t axis) { return L(columns[axis][slot]); });
    }

    [[nodiscard]] static TACTICA_DETAIL_INLINE L hidden_unless(LaneMask<L> is_seen, L squared) noexcept {
        return detail::select(is_seen, squared, L(out_of_sight));
    }

    [[nodiscard]] static TACTICA_DETAIL_INLINE L lane_numbers() noexcept {
        static constexpr std::array<float, most_lanes> numbers{0, 1, 2, 3, 4, 5, 6, 7};
        return detail::load<L>(numbers.data());
    }

    Totals totals_;
};

} // namespace TACTICA_NAMESPACE::boids::detail
