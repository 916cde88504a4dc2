#pragma once

// Roots and minima of a function of time, from its values alone.

#include <tactica/core/detail/bits.hpp>
#include <tactica/intercept/detail/tuning.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace TACTICA_NAMESPACE::intercept::detail {

struct Sample {
    double time;
    double value;

    [[nodiscard]] bool is_above() const noexcept { return value > 0; }
};

/// Halves a short span of times, and the orders of magnitude in a long one.
[[nodiscard]] inline double middle_of(double a, double b) noexcept {
    const double early = (std::min)(a, b);
    const double late = (std::max)(a, b);
    if (late / long_span <= early) return early + (late - early) / 2;
    return early > 0 ? std::sqrt(early) * std::sqrt(late) : late / long_span;
}

/// Where `function` changes side between two times of 0 or more (Dekker's method with Brent's safeguard,
/// 1973). The value at the result is never above zero.
template <class Function>
[[nodiscard]] double root_between(const Function& function, Sample best, Sample other,
                                  double precision = std::numeric_limits<double>::epsilon()) {
    Sample previous = other;
    double last_stride = std::abs(other.time - best.time);
    double older_stride = last_stride;
    for (int step = 0; step < most_root_steps; ++step) {
        if (std::abs(other.value) < std::abs(best.value)) {
            previous = best;
            std::swap(best, other);
        }
        const double span = other.time - best.time;
        const double least_stride = precision * best.time;
        if (best.value == 0 || std::abs(span) <= 2 * least_stride) break;

        const double rise = previous.value - best.value;
        double stride = rise != 0 ? (best.time - previous.time) * (best.value / rise) : span;
        if (std::abs(stride) < least_stride) stride = span > 0 ? least_stride : -least_stride;
        const bool is_useful =
            stride / span > 0 && stride / span < 0.75 && std::abs(stride) < older_stride / 2;
        const double time = is_useful ? best.time + stride : middle_of(best.time, other.time);
        older_stride = is_useful ? last_stride : std::abs(span);
        last_stride = is_useful ? std::abs(stride) : std::abs(span);

        previous = best;
        best = {time, function(time)};
        if (best.is_above() == other.is_above()) other = previous;
    }
    return best.is_above() ? other.time : best.time;
}

/// The bottom of a dip around `lowest`, by golden sections (Kiefer, 1953). It stops early below `enough`.
template <class Function>
[[nodiscard]] Sample lowest_between(const Function& function, double early, Sample lowest, double late,
                                    double enough) {
    constexpr double section = 0.381966011250105;
    for (int step = 0; step < dip_steps && lowest.value >= enough; ++step) {
        const bool tries_later = late - lowest.time > lowest.time - early;
        const double time = lowest.time + section * ((tries_later ? late : early) - lowest.time);
        const Sample trial{time, function(time)};
        if (trial.value < lowest.value) {
            (tries_later ? early : late) = lowest.time;
            lowest = trial;
        } else {
            (tries_later ? late : early) = time;
        }
    }
    return lowest;
}

/// Hands `take` the roots of `function` in order, until it returns false. `next_time(sample)` says where to
/// look next, and ends the search by not moving on. A dip between samples is searched for a pair of roots.
/// Returns the last sample.
template <class Function, class NextTime, class Take>
Sample scan_for_roots(const Function& function, double start, NextTime next_time, const Take& take,
                      double precision = std::numeric_limits<double>::epsilon()) {
    Sample here{start, function(start)};
    Sample before = here;
    if (!tactica::detail::is_finite(here.value) || (here.value == 0 && !take(start))) return here;
    for (int count = 0; count < most_samples; ++count) {
        const double time = next_time(here);
        if (!(time > here.time)) break;
        const Sample next{time, function(time)};
        if (!tactica::detail::is_finite(next.value)) break;

        const double side = here.is_above() ? 1 : -1;
        if (next.is_above() != here.is_above()) {
            if (here.value != 0 && !take(detail::root_between(function, here, next, precision))) break;
        } else if (side * here.value < side * before.value && side * here.value <= side * next.value) {
            const auto height = [&](double when) { return side * function(when); };
            Sample bottom =
                detail::lowest_between(height, before.time, {here.time, side * here.value}, time, 0);
            bottom.value *= side;
            if (bottom.is_above() != here.is_above() &&
                !(take(detail::root_between(function, before, bottom, precision)) &&
                  take(detail::root_between(function, bottom, next, precision))))
                break;
        }
        before = here;
        here = next;
    }
    return here;
}

} // namespace TACTICA_NAMESPACE::intercept::detail
