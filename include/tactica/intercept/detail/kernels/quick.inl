// The lane kernels behind both single solves and batches. They work in the caller's precision and say when
// rounding could have changed the answer; those few problems go to careful.hpp.

#include <tactica/intercept/detail/kernels/chase.inl>

namespace TACTICA_NAMESPACE::intercept::detail::TACTICA_DETAIL_SET {

/// Whether the fields that the kernels do not test themselves let them decide.
template <class L, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE LaneMask<L>
suits_kernels(const Scene<L, Dimensions>& scene, const L& damping, const L& longest_flight) noexcept {
    constexpr LaneScalar<L> zero = 0;
    return detail::is_finite(damping) && detail::is_finite(longest_flight) && damping == zero &&
           longest_flight >= zero && scene.muzzle_length >= zero && scene.delay >= zero &&
           scene.inheritance >= zero && scene.inheritance <= LaneScalar<L>(1);
}

template <class L>
struct Verdict {
    /// Above zero for a hit, and otherwise zero.
    L time;
    /// Set for a hit, and for a miss that rounding cannot explain.
    LaneMask<L> is_sure;
};

/// A bound on the rounding of a sum of products, as a share of its terms.
template <class L>
inline constexpr LaneScalar<L> rounding = 32 * std::numeric_limits<LaneScalar<L>>::epsilon();

/// Whether `value` is small enough for a kernel's products to stay in range. A NaN is not.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE LaneMask<L> is_below(const L& value, LaneScalar<L> limit) noexcept {
    if constexpr (std::floating_point<L>) {
        return detail::to_bits(value) < detail::to_bits(limit);
    } else {
#ifdef __FAST_MATH__
        return value < limit && detail::is_finite(value);
#else
        return value < limit;
#endif
    }
}

/// `base` for float, and its fourth power for double.
template <class L>
[[nodiscard]] constexpr LaneScalar<L> bound(double base) noexcept {
    return static_cast<LaneScalar<L>>(sizeof(LaneScalar<L>) == 4 ? base : base * base * base * base);
}

/// A chase with no bend, as a quadratic in `rate`, which is `outside` over the time and stays finite at equal
/// speeds.
template <class L>
struct Quadratic {
    /// The squared distance less the squared muzzle length, or zero if rounding leaves the answer in doubt.
    L outside;
    L receding, discriminant;
};

template <bool HasMuzzle, class L, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE Quadratic<L> quadratic_of(const Chase<L, Dimensions>& chase) noexcept {
    // A difference keeps enough digits while it is this share of its terms.
    constexpr LaneScalar<L> share = 1.0 / 128;
    const L distance_squared = detail::dot(chase.offset, chase.offset);
    const L target_squared = detail::dot(chase.velocity, chase.velocity);
    L outside = distance_squared;
    L receding = detail::dot(chase.offset, chase.velocity);
    auto is_clear = detail::lesser(distance_squared, chase.speed) > bound<L>(0x1p-36);
    if constexpr (HasMuzzle) {
        outside -= chase.radius * chase.radius;
        receding -= chase.radius * chase.speed;
        is_clear = is_clear && outside > share * distance_squared;
    }
    const L discriminant = receding * receding + (chase.speed * chase.speed - target_squared) * outside;
    const L size = detail::absolute(discriminant);
    is_clear = is_clear && size > share * distance_squared * target_squared &&
               detail::is_below(size + distance_squared, bound<L>(0x1p80));
    return {detail::keep(is_clear, outside), receding, discriminant};
}

template <class L>
struct QuadraticRoot {
    Verdict<L> verdict;
    /// The time's numerator and denominator, or 0 if there is no hit.
    L outside, rate;
};

template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE QuadraticRoot<L> solve_quadratic(const Quadratic<L>& quadratic,
                                                                     Arc arc) noexcept {
    using T = LaneScalar<L>;
    const L root = detail::square_root(detail::absolute(quadratic.discriminant));
    const L noise = 16 * rounding<L> * root;
    L rate = root - quadratic.receding;
    if (arc == Arc::high) {
        const L later = -(root + quadratic.receding);
        rate = detail::select(later > -noise, later, rate);
    }
    const L divisor = detail::greater(detail::absolute(rate), L((std::numeric_limits<T>::min)()));
    const auto is_sure = quadratic.outside > T(0) && divisor > noise;
    const auto hits = is_sure && detail::lesser(quadratic.discriminant, rate) > T(0);
    const L outside = detail::keep(hits, quadratic.outside);
    return {{outside / divisor, is_sure}, outside, detail::keep(hits, rate)};
}

/// Where the barrel points: the target's offset at the hit, over the shot's reach then. Both are multiplied
/// by `rate`, so that this need not wait for the division that gives the time. Only rounding keeps the
/// quotient from unit length, so one step of Newton's method does the work of a square root.
template <bool HasMuzzle, class L, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE LaneVector<L, Dimensions>
straight_direction(const Chase<L, Dimensions>& chase, L outside, L rate) noexcept {
    using T = LaneScalar<L>;
    const L reach = HasMuzzle ? chase.radius * rate + chase.speed * outside : chase.speed * outside;
    // A lane with no hit has no reach.
    const L scale = T(1) / detail::greater(reach, L((std::numeric_limits<T>::min)()));
    const auto direction = chase.offset * (rate * scale) + chase.velocity * (outside * scale);
    return direction * (T(1.5) - T(0.5) * detail::dot(direction, direction));
}

/// Whether nothing accelerates, by a test of bits that costs less than `is_zero` of the bend.
template <std::floating_point T, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE bool is_weightless(const Scene<T, Dimensions>& scene) noexcept {
    const auto bits_on = [&](std::size_t axis) {
        return detail::to_bits(scene.gravity[axis]) | detail::to_bits(scene.target_acceleration[axis]);
    };
    return (bits_on(0) | bits_on(1) | bits_on(Dimensions - 1)) == 0;
}

/// Whether a straight chase is the commonest kind: no muzzle, ordinary sizes, and a shot that is clearly
/// faster than its target. It has one hit, and passes every test of `quadratic_of` and `solve_quadratic`.
template <std::floating_point T, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE bool is_outrun(const Chase<T, Dimensions>& chase) noexcept {
    // One comparison of bits tests both ends, and fails for a NaN or a negative number.
    const auto is_between = [](const T& value, T low, T high) {
        return detail::to_bits(value) - detail::to_bits(low) < detail::to_bits(high) - detail::to_bits(low);
    };
    return chase.radius == 0 && is_between(detail::dot(chase.offset, chase.offset), T(0x1p-30), T(0x1p44)) &&
           is_between(chase.speed, T(0x1p-15), T(0x1p17)) &&
           detail::to_bits(detail::dot(chase.velocity, chase.velocity)) <
               detail::to_bits(T(0.98) * (chase.speed * chase.speed));
}

/// What `solve_quadratic` gives for such a chase, without its tests.
template <std::floating_point T, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE QuadraticRoot<T>
solve_outrun(const Chase<T, Dimensions>& chase) noexcept {
    const Quadratic<T> quadratic = detail::quadratic_of<false>(chase);
    const T outside = detail::dot(chase.offset, chase.offset);
    const T rate = detail::square_root(detail::absolute(quadratic.discriminant)) - quadratic.receding;
    return {{outside / rate, true}, outside, rate};
}

/// A walk from 0 to the first root of a quartic that starts above zero. Each step goes to the first root of a
/// parabola that lies below the quartic, so no root is passed.
template <class L>
struct March {
    Quartic<L> quartic;
    L quarter_over_c4;
    L place;
    /// Neither is set once the march has arrived, or if it is in doubt.
    LaneMask<L> goes_on, has_escaped;

    /// Takes the first step. The march is over time for the low arc and over its reciprocal, which reverses
    /// the quartic, for the high. The quartic is lowered by its rounding error, so that finding no root
    /// proves a miss.
    template <int Dimensions>
    TACTICA_DETAIL_INLINE void begin(const Chase<L, Dimensions>& chase, Arc arc) noexcept {
        using T = LaneScalar<L>;
        const L distance_squared = detail::dot(chase.offset, chase.offset);
        const L speeds = detail::dot(chase.velocity, chase.velocity) + chase.speed * chase.speed;
        auto [c0, h1, c2, h3, c4] = detail::quartic_of(chase);
        c0 -= rounding<L> * distance_squared;
        goes_on = detail::lesser(c0, c4) > bound<L>(0x1p-48) && chase.speed > bound<L>(0x1p-24) &&
                  detail::is_below(distance_squared + speeds + c4, bound<L>(0x1p56));
        has_escaped = LaneMask<L>(false);
        c2 -= rounding<L> * speeds;
        quartic = arc == Arc::low ? Quartic<L>{c0, h1, c2, h3, c4} : Quartic<L>{c4, h3, c2, h1, c0};
        quarter_over_c4 = T(0.25) / detail::select(goes_on, quartic.c4, L(T(1)));
        place = stride_along(quartic);
    }

    TACTICA_DETAIL_INLINE void step() noexcept {
        using T = LaneScalar<L>;
        const auto& [c0, h1, c2, h3, c4] = quartic;
        const L square = place * place;
        const L top = c4 * place;
        const L upper = h3 + top;
        const L cubic = upper + top;
        const L lower = h1 + c2 * place;
        const L value = (c0 + (h1 + lower) * place) + (square * place) * (h3 + upper);
        place += stride_along({detail::greater(value, L(T(0))), lower + square * ((h3 + h3) + cubic),
                               c2 + (T(6) * place) * upper, cubic, c4});
    }

    /// `here` is the quartic with its origin moved to `place`.
    [[nodiscard]] TACTICA_DETAIL_INLINE L stride_along(const Quartic<L>& here) noexcept {
        using T = LaneScalar<L>;
        // The two highest terms can take no more than this from the square term.
        const L falling = here.h3 - detail::absolute(here.h3);
        const L curvature = here.c2 - falling * quarter_over_c4 * falling;
        // The bias makes rounding shorten the stride, never lengthen it.
        constexpr T bias = 1 + 8 * std::numeric_limits<T>::epsilon();
        const L discriminant = bias * here.h1 * here.h1 - here.c0 * curvature;
        const L rate = detail::square_root(detail::absolute(discriminant)) - here.h1;
        const auto crosses = detail::lesser(discriminant, rate) > T(0);
        has_escaped = has_escaped || (goes_on && !crosses && detail::is_finite(discriminant));
        goes_on = goes_on && crosses;
        return detail::keep(goes_on, here.c0) / detail::select(goes_on, rate, L(T(1)));
    }
};

/// Ends the march where one step of Halley's method, against the chase itself, gives every digit of the time.
/// Returns those hits, and every miss so far.
template <class L, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE Verdict<L> try_to_arrive(const Chase<L, Dimensions>& chase,
                                                             March<L>& march, Arc arc) noexcept {
    using T = LaneScalar<L>;
    constexpr auto closeness = static_cast<T>(sizeof(T) == 4 ? 0x1p-8 : 0x1p-18);
    const L rough = arc == Arc::low ? march.place : T(1) / detail::greater(march.place, L(bound<L>(0x1p-60)));
    const L time = detail::keep(march.goes_on, rough);
    const Quartic<L> here = detail::quartic_of(chase.after(time));
    // The bow needs few digits, so the march's own terms give it, at a third of the cost.
    const auto& [c0, h1, c2, h3, c4] = march.quartic;
    const L curvature = c2 + (T(6) * time) * (arc == Arc::low ? h3 + c4 * time : h1 + c0 * time);
    const L slope = here.h1 + here.h1;
    const L slope_squared = slope * slope;
    const L bow = here.c0 * curvature;
    const auto is_steep = march.goes_on && (arc == Arc::low ? slope < T(0) : slope > T(0)) &&
                          detail::absolute(bow) < closeness * slope_squared;
    const L correction = here.c0 * slope / detail::select(is_steep, slope_squared - bow, L(T(1)));
    const auto arrives =
        is_steep && detail::absolute(correction) < closeness * rough && detail::is_finite(slope_squared);
    march.goes_on = march.goes_on != arrives;
    return {detail::keep(arrives, rough - correction), arrives || march.has_escaped};
}

template <std::floating_point T, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE Verdict<T> solve_curved(const Chase<T, Dimensions>& chase,
                                                            Arc arc) noexcept {
    March<T> march{};
    march.begin(chase, arc);
    for (int step = 1; march.goes_on && step < most_march_steps; ++step) {
        march.step();
        if (!march.goes_on) break;
        if (const Verdict<T> verdict = detail::try_to_arrive(chase, march, arc); !march.goes_on) [[likely]]
            return verdict;
    }
    return {0, march.has_escaped};
}

/// Where the barrel points for a verdict's time; zero if that is.
template <class L, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE LaneVector<L, Dimensions>
curved_direction(const Chase<L, Dimensions>& chase, L time) noexcept {
    using T = LaneScalar<L>;
    const auto aim = chase.offset_at(time);
    return aim * (detail::keep(time > T(0), L(T(1))) /
                  detail::square_root(detail::dot(aim, aim) + (std::numeric_limits<T>::min)()));
}

} // namespace TACTICA_NAMESPACE::intercept::detail::TACTICA_DETAIL_SET
