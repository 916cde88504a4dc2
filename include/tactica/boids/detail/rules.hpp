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
    /// How far separation reaches; 0 if it is off.
    float elbow_room = 0;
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

    explicit Rules(const Settings& settings) noexcept
        : cap(static_cast<std::uint32_t>(settings.neighbour_cap)) {
        const float separation = settings.radius * settings.separation_reach;
        float alignment = settings.alignment_weight > 0 ? settings.radius * settings.alignment_reach : 0;
        float cohesion = settings.cohesion_weight > 0 ? settings.radius * settings.cohesion_reach : 0;
        sight = (std::max)(alignment, cohesion);
        if (settings.separation_weight > 0 || sight == 0) sight = (std::max)(sight, separation);
        if (alignment == 0) alignment = sight;
        if (cohesion == 0) cohesion = sight;
        has_one_radius = alignment == sight && cohesion == sight;

        elbow_room = settings.separation_weight > 0 ? separation : 0;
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

/// What their neighbours make of the boids, by slot: each axis of the pull, in shares of the top
/// acceleration, and then the number of flockmates.
template <int D>
using Urges = AxisColumns<float, D + 1>;

/// Sums over the neighbours of the boids from one slot on, and the urges that follow from them.
template <class L, int D>
class NeighbourSums {
public:
    using V = LaneVector<L, D>;

    /// Adds every candidate. Separation has a loop of its own, since it is the dearest rule and reaches few.
    /// `IsPlain` compiles out all that `is_plain` rules out.
    template <bool IsPlain>
    void add_all(const SortedFlock<D>& flock, const Rules& rules, const Block<D>& block, std::uint32_t first,
                 const Candidates& candidates) noexcept {
        const Viewer<IsPlain> viewer(flock, rules, block, first);
        Company company = company_;
        for (const std::uint32_t slot : candidates.in_sight) {
            const V offset = viewer.offset_to(slot);
            company.add(viewer, slot, offset, viewer.hidden_if_behind(offset, detail::dot(offset, offset)));
        }
        if constexpr (IsPlain) company.cohering = company.aligning;
        company_ = company;

        Crowding crowding = crowding_;
        for (const std::uint32_t slot : candidates.close) {
            const V offset = viewer.offset_to(slot);
            crowding.add(rules, offset, viewer.hidden_if_behind(offset, detail::dot(offset, offset)));
        }
        crowding_ = crowding;
    }

    /// `add_all` takes each boid for its own neighbour, which is cheaper to undo than to prevent.
    void remove_self(const SortedFlock<D>& flock, std::uint32_t first) noexcept {
        company_.velocity -= V::load(flock.velocities, first);
        company_.aligning -= 1.0f;
        company_.cohering -= 1.0f;
        crowding_.touching -= 1.0f;
    }

    /// Adds the slots to each boid until it has as many neighbours as the cap allows.
    template <bool IsPlain>
    void add_sample(const SortedFlock<D>& flock, const Rules& rules, const Block<D>& block,
                    std::uint32_t first, Slots slots) noexcept {
        const Viewer<IsPlain> viewer(flock, rules, block, first);
        const L cap(static_cast<float>(rules.cap));
        const L sight_squared(rules.sight * rules.sight);
        NeighbourSums sums = *this;
        for (const std::uint32_t slot : slots) {
            const V offset = viewer.offset_to(slot);
            L squared = detail::dot(offset, offset);
            if (slot - first < lane_count<L>) [[unlikely]] {
                squared = hidden_unless(lane_numbers() != L(static_cast<float>(slot - first)), squared);
            }
            const auto has_room = sums.taken_ < cap;
            sums.tried_ += one_if(has_room);
            sums.taken_ += detail::keep(has_room, one_if(squared < sight_squared));
            squared = viewer.hidden_if_behind(offset, hidden_unless(has_room, squared));
            sums.company_.add(viewer, slot, offset, squared);
            sums.crowding_.add(rules, offset, squared);
        }
        if constexpr (IsPlain) sums.company_.cohering = sums.company_.aligning;
        *this = sums;
    }

    [[nodiscard]] static bool is_plain(const SortedFlock<D>& flock, const Rules& rules,
                                       const Block<D>& block) noexcept {
        return rules.has_one_radius && !rules.has_blind_spot && !flock.has_kinds && !block.is_at_seam &&
               !block.is_remote;
    }

    /// Whether any of the first `boids` lanes is short of the cap.
    [[nodiscard]] bool has_room(const Rules& rules, std::uint32_t boids) const noexcept {
        return detail::any(taken_ < L(static_cast<float>(rules.cap)) &&
                           lane_numbers() < L(static_cast<float>(boids)));
    }

    /// Separation is a sum and not a mean, so a sample must stand for all the candidates that it came from.
    void scale_up(std::size_t candidates) noexcept {
        const L share = L(static_cast<float>(candidates)) / detail::greater(tried_, L(1.0f));
        crowding_.push = crowding_.push * share;
    }

    void write_urges(const SortedFlock<D>& flock, const Rules& rules, std::uint32_t first,
                     std::uint32_t boids, Urges<D>& urges) const noexcept {
        const Company& sum = company_;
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
            pull = detail::select(is_touching, pull + own_directions<L, D>(indices) * L(rules.scatter_gain),
                                  pull);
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

        TACTICA_DETAIL_INLINE Viewer(const SortedFlock<D>& sorted, const Rules& rules, const Block<D>& block,
                                     std::uint32_t first) noexcept
            : flock(&sorted), positions(sorted.positions.to_read()), velocities(sorted.velocities.to_read()),
              position(V::load(sorted.positions, first)), alignment_squared(rules.alignment_squared),
              cohesion_squared(rules.cohesion_squared), is_at_seam(block.is_at_seam),
              is_remote(block.is_remote), has_blind_spot(rules.has_blind_spot), has_kinds(sorted.has_kinds) {
            if constexpr (IsPlain) return;
            if (is_at_seam) period = V::broadcast(sorted.period);
            if (is_remote) remainder = V::load(sorted.remainders, first);
            if (has_kinds) kind = detail::load<L>(&sorted.kinds[first]);
            if (has_blind_spot) {
                const Polar<L, D> motion = detail::polar(V::load(sorted.velocities, first));
                heading = motion.unit;
                view_limit = detail::keep(motion.has_direction(), L(rules.view_limit));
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
    struct Company {
        V velocity = V::zero();
        V offset = V::zero();
        L aligning = L(0.0f);
        L cohering = L(0.0f);

        template <bool IsPlain>
        TACTICA_DETAIL_INLINE void add(const Viewer<IsPlain>& viewer, std::uint32_t slot, const V& to_other,
                                       L squared) noexcept {
            if (!IsPlain && viewer.has_kinds) {
                squared = hidden_unless(viewer.kind == L(viewer.flock->kinds[slot]), squared);
            }
            const auto aligns = squared < viewer.alignment_squared;
            const auto coheres = IsPlain ? aligns : squared < viewer.cohesion_squared;
            velocity += detail::keep(aligns, spread(viewer.velocities, slot));
            offset += detail::keep(coheres, to_other);
            aligning += one_if(aligns);
            if constexpr (!IsPlain) cohering += one_if(coheres);
        }
    };

    /// The sums for separation.
    struct Crowding {
        V push = V::zero();
        L touching = L(0.0f);

        TACTICA_DETAIL_INLINE void add(const Rules& rules, const V& to_other, L squared) noexcept {
            const L closeness =
                L(rules.separation_squared) / detail::greater(squared, L(rules.touching_squared));
            push -= to_other * detail::positive_part(closeness - 1.0f);
            touching += one_if(squared < L(rules.touching_squared));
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

    [[nodiscard]] static TACTICA_DETAIL_INLINE L lane_numbers() noexcept {
        static constexpr std::array<float, most_lanes> numbers{0, 1, 2, 3, 4, 5, 6, 7};
        return detail::load<L>(numbers.data());
    }

    Company company_;
    Crowding crowding_;
    /// Under a cap: the neighbours in the sample, and the candidates that it took to find them.
    L taken_ = L(0.0f);
    L tried_ = L(0.0f);
};

} // namespace TACTICA_NAMESPACE::boids::detail
