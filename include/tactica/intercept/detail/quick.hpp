#pragma once

// The lane kernels behind both single solves and batches. They work in the caller's precision and say when
// rounding could have changed the answer; those few problems go to careful.hpp.

#include <tactica/intercept/detail/chase.hpp>

#include <concepts>
#include <limits>

namespace TACTICA_NAMESPACE::intercept::detail {

template <class L, int Dimensions>
struct Verdict {
    /// These two are zero unless it hits.
    LaneVector<L, Dimensions> direction;
    L time;
    /// Neither is set if the kernel is in doubt.
    LaneMask<L> hits, misses;
};

/// A bound on the rounding of a sum of products, as a share of its terms.
template <class L>
inline constexpr LaneScalar<L> rounding = 32 * std::numeric_limits<LaneScalar<L>>::epsilon();

/// Whether products of a few such squares stay within range. A NaN does not.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE LaneMask<L> is_moderate(const L& square) noexcept {
    constexpr auto most = static_cast<LaneScalar<L>>(sizeof(LaneScalar<L>) == 4 ? 0x1p56 : 0x1p300);
    constexpr auto least = 1 / most;
    if constexpr (std::floating_point<L>) {
        return detail::to_bits(square) - detail::to_bits(least) <
               detail::to_bits(most) - detail::to_bits(least);
    } else {
#ifdef __FAST_MATH__
        return square >= least && square < most && detail::is_finite(square);
#else
        return square >= least && square < most;
#endif
    }
}

/// Points the barrel along `aim`, and counts it a hit only if `aim` is as long as `reach`.
template <class L, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE Verdict<L, Dimensions> confirm(const LaneVector<L, Dimensions>& aim,
                                                                   L reach, L time, LaneMask<L> hits,
                                                                   LaneMask<L> misses) noexcept {
    using T = LaneScalar<L>;
    const L shrink = T(1) / detail::select(hits, reach, L(T(1)));
    const auto rough = aim * shrink;
    const L excess = detail::dot(rough, rough) - T(1);
    hits = hits && detail::absolute(excess) < rounding<L>;
    // One Newton step makes the length 1. Adding zero gives every zero the same sign, whichever terms that
    // vanish the caller left out.
    const auto direction = rough * (T(1) - T(0.5) * excess) + LaneVector<L, Dimensions>::zero();
    return {detail::keep(hits, direction), detail::keep(hits, time), hits, misses};
}

/// A chase with no bend: one quadratic.
template <bool HasMuzzle, class L, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE Verdict<L, Dimensions> solve_straight(const Chase<L, Dimensions>& chase,
                                                                          Arc arc) noexcept {
    using T = LaneScalar<L>;
    const L distance_squared = detail::dot(chase.offset, chase.offset);
    const L target_squared = detail::dot(chase.velocity, chase.velocity);
    const L shot_squared = chase.speed * chase.speed;
    const L speeds = shot_squared + target_squared;
    const L advantage = shot_squared - target_squared;
    const L noise = rounding<L> * speeds;
    L outside = distance_squared;
    L receding = detail::dot(chase.offset, chase.velocity);
    auto is_clear = detail::is_moderate(distance_squared) && detail::is_moderate(speeds) &&
                    chase.speed > T(0) && detail::absolute(advantage) > noise;
    if constexpr (HasMuzzle) {
        outside -= chase.radius * chase.radius;
        receding -= chase.radius * chase.speed;
        is_clear = is_clear && outside > rounding<L> * distance_squared;
    }
    const L discriminant = receding * receding + advantage * outside;
    is_clear = is_clear && detail::absolute(discriminant) > noise * distance_squared;

    const auto approaches = receding < T(0);
    const auto exists = discriminant > T(0) && (approaches || advantage > T(0));
    const L sum = detail::absolute(receding) + detail::square_root(detail::absolute(discriminant));
    const auto is_near_root = arc == Arc::low ? approaches : approaches && advantage > T(0);
    const L divisor = detail::select(is_near_root, sum, detail::absolute(advantage));
    const L time = detail::select(is_near_root, outside, sum) / detail::select(is_clear, divisor, L(T(1)));
    const L reach = HasMuzzle ? chase.radius_at(time) : chase.speed * time;
    return detail::confirm(chase.offset + chase.velocity * time, reach, time, is_clear && exists,
                           is_clear && !exists);
}

/// A walk from 0 to the first root of a quartic that starts above zero. Each step goes to the first root of a
/// parabola that lies below the quartic, so no root is passed.
template <class L>
struct March {
    /// From this close, as a share of the time, one step of Halley's method gives every digit.
    static constexpr auto closeness =
        static_cast<LaneScalar<L>>(sizeof(LaneScalar<L>) == 4 ? 0x1p-9 : 0x1p-19);
    static constexpr int most_steps = 12;

    Quartic<L> quartic;
    L quarter_over_c4;
    L place;
    LaneMask<L> goes_on, has_arrived, has_escaped;

    /// The first step needs no shift of the quartic.
    TACTICA_DETAIL_INLINE void first_step() noexcept { step_along(quartic); }

    TACTICA_DETAIL_INLINE void step() noexcept {
        using T = LaneScalar<L>;
        const auto& [c0, c1, c2, c3, c4] = quartic;
        const L square = place * place;
        const L lead = c4 * place;
        const L value = (c0 + c1 * place) + square * (c2 + place * (c3 + lead));
        const L slope = (c1 + T(2) * c2 * place) + square * (T(3) * c3 + T(4) * lead);
        step_along({detail::greater(value, L(T(0))), slope, c2 + place * (T(3) * c3 + T(6) * lead),
                    c3 + T(4) * lead, c4});
    }

private:
    TACTICA_DETAIL_INLINE void step_along(const Quartic<L>& here) noexcept {
        using T = LaneScalar<L>;
        // The most that the two highest terms can take from the square term.
        const L falling = detail::lesser(here.c3, L(T(0)));
        const L slack = falling * falling * quarter_over_c4;
        const L curvature = here.c2 - slack;
        const L discriminant = here.c1 * here.c1 - T(4) * here.c0 * curvature;
        const auto descends = here.c1 < T(0);
        const auto crosses = discriminant >= T(0) && (descends || curvature < T(0));
        has_escaped = has_escaped || (goes_on && !crosses && detail::is_finite(discriminant));
        goes_on = goes_on && crosses;

        const L steepness = detail::square_root(detail::absolute(discriminant));
        const L sum = detail::absolute(here.c1) + steepness;
        const L divisor = detail::select(descends, sum, T(-2) * curvature);
        const L stride = detail::keep(goes_on, detail::select(descends, here.c0 + here.c0, sum)) /
                         detail::select(goes_on, divisor, L(T(1)));
        place += stride;

        const L left = stride * stride * (slack + stride * (here.c3 + stride * here.c4));
        const auto is_close =
            left * (steepness + detail::absolute(curvature) * place) < closeness * place * discriminant;
        has_arrived = has_arrived || (goes_on && is_close);
        goes_on = goes_on && !is_close;
    }
};

/// The march is over time for the low arc and over its reciprocal, which reverses the quartic, for the high.
/// The quartic is lowered by its rounding error, so that a march which finds no root proves a miss.
template <class L, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE March<L> begin_march(const Chase<L, Dimensions>& chase,
                                                         Arc arc) noexcept {
    using T = LaneScalar<L>;
    const L distance_squared = detail::dot(chase.offset, chase.offset);
    const L speeds = detail::dot(chase.velocity, chase.velocity) + chase.speed * chase.speed;
    Quartic<L> quartic = detail::quartic_of(chase);
    quartic.c0 -= rounding<L> * distance_squared;
    quartic.c2 -= rounding<L> * speeds;
    const auto is_clear = detail::is_moderate(quartic.c0) && detail::is_moderate(speeds) &&
                          detail::is_moderate(quartic.c4) && chase.speed > T(0);
    if (arc == Arc::high) quartic = {quartic.c4, quartic.c3, quartic.c2, quartic.c1, quartic.c0};
    const LaneMask<L> nowhere(false);
    March<L> march{quartic, T(0.25) / detail::select(is_clear, quartic.c4, L(T(1))), T(0), is_clear, nowhere,
                   nowhere};
    march.first_step();
    return march;
}

/// Polishes the march's root by Halley's method, against the chase itself.
template <class L, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE Verdict<L, Dimensions>
finish_march(const Chase<L, Dimensions>& chase, const March<L>& march, Arc arc) noexcept {
    using T = LaneScalar<L>;
    constexpr T leeway = 2 * March<L>::closeness;
    const L place = detail::select(march.has_arrived, march.place, L(T(1)));
    const L rough = arc == Arc::low ? place : T(1) / place;
    const Quartic<L> here = detail::quartic_of(chase.after(rough));
    const L slope_squared = here.c1 * here.c1;
    const L bow = here.c0 * here.c2;
    const auto is_steep = march.has_arrived && (arc == Arc::low ? here.c1 < T(0) : here.c1 > T(0)) &&
                          detail::absolute(bow) < leeway * slope_squared;
    const L correction = here.c0 * here.c1 / detail::select(is_steep, slope_squared - bow, L(T(1)));
    const auto is_polished = is_steep && detail::absolute(correction) < leeway * rough;
    const L time = rough - detail::keep(is_polished, correction);
    return detail::confirm(chase.offset_at(time), chase.radius_at(time), time, is_polished,
                           march.has_escaped);
}

template <std::floating_point T, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE Verdict<T, Dimensions> solve_quickly(const Chase<T, Dimensions>& chase,
                                                                         Arc arc) noexcept {
    if (detail::is_zero(chase.bend)) return detail::solve_straight<true>(chase, arc);
    March<T> march = detail::begin_march(chase, arc);
    for (int step = 1; march.goes_on && step < March<T>::most_steps; ++step) march.step();
    if (!march.has_arrived) return {LaneVector<T, Dimensions>::zero(), 0, false, march.has_escaped};
    return detail::finish_march(chase, march, arc);
}

} // namespace TACTICA_NAMESPACE::intercept::detail
