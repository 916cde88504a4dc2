// Choosing a velocity among half-planes, one unit per lane. No lane's result depends on another's.

namespace TACTICA_NAMESPACE::avoidance::detail::TACTICA_DETAIL_SET {

template <class L>
using Vec = LaneVector<L, 2>;

/// The velocities v with dot(normal, v) >= bound. The normal has length 1.
template <class L>
struct HalfPlane {
    Vec<L> normal;
    L bound;

    [[nodiscard]] TACTICA_DETAIL_INLINE L shortfall(const Vec<L>& velocity) const noexcept {
        return bound - detail::dot(normal, velocity);
    }
};

// GCC copies a whole struct of lanes in halves of a register, which stalls the next load.
template <class L>
TACTICA_DETAIL_INLINE void assign(Vec<L>& to, const Vec<L>& from) noexcept {
    to[0] = from[0];
    to[1] = from[1];
}

template <class L>
TACTICA_DETAIL_INLINE void assign(HalfPlane<L>& to, const HalfPlane<L>& from) noexcept {
    detail::assign(to.normal, from.normal);
    to.bound = from.bound;
}

/// A bound that every velocity meets.
inline constexpr float no_bound = -1e20f;

template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE Vec<L> to_the_left(const Vec<L>& v) noexcept {
    return {{-v[1], v[0]}};
}

/// Never 0, so that it can divide.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE L size_of(const Vec<L>& v) noexcept {
    return detail::greater(detail::square_root(detail::dot(v, v)), L(negligible));
}

template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE Vec<L> no_faster_than(const Vec<L>& velocity, L top_speed) noexcept {
    return velocity * detail::lesser(top_speed / detail::size_of(velocity), L(1));
}

template <class L>
struct Choice {
    Vec<L> velocity;
    /// Where this is clear, the half-planes leave no velocity and `velocity` meets only the first few.
    LaneMask<L> is_found;
};

/// The velocity nearest `target` in all the half-planes and within the top speed (Seidel's incremental
/// method): whenever one more excludes the best so far, the new best lies on its edge.
template <class L>
[[nodiscard]] Choice<L> nearest_allowed(std::span<const HalfPlane<L>> planes, const Vec<L>& target,
                                        L top_speed) noexcept {
    Vec<L> best = detail::no_faster_than(target, top_speed);
    LaneMask<L> is_found(true);
    const L target_size = detail::absolute(best[0]) + detail::absolute(best[1]);
    for (std::size_t i = 0; i < planes.size(); ++i) {
        const HalfPlane<L>& edge = planes[i];
        const LaneMask<L> is_excluded = is_found && edge.shortfall(best) > L(0);
        if (!detail::any(is_excluded)) continue;

        const L bound = detail::keep(is_excluded, edge.bound);
        const Vec<L> foot = edge.normal * bound;
        const Vec<L> along = detail::to_the_left(edge.normal);
        const L half_chord_squared = top_speed * top_speed - bound * bound;
        L high = detail::square_root(detail::greater(half_chord_squared, L(0)));
        L low = -high;
        // Without it, rounding would decide whether an edge lies in a half-plane equal to its own.
        const L tolerance = (target_size + detail::absolute(bound)) * L(4e-6f);
        for (std::size_t j = 0; j < i; ++j) {
            const L slope = detail::dot(planes[j].normal, along);
            const L step =
                (planes[j].shortfall(foot) - tolerance) / detail::greater(detail::absolute(slope), L(1e-7f));
            const LaneMask<L> rises = slope >= L(0);
            low = detail::select(rises, detail::greater(low, step), low);
            high = detail::select(rises, high, detail::lesser(high, -step));
        }
        const LaneMask<L> has_room = low <= high && half_chord_squared >= L(0);
        const L place = detail::lesser(detail::greater(detail::dot(target, along), low), high);
        best = detail::select(is_excluded && has_room, foot + along * place, best);
        is_found = is_found && (has_room || !is_excluded);
    }
    return {best, is_found};
}

/// For half-planes that leave no velocity: Newton steps from `start` toward the least weighted sum of squared
/// shortfalls, with a weak pull toward `target`.
template <class L>
[[nodiscard]] Vec<L> compromise(std::span<const HalfPlane<L>> planes, const L* weights, const Vec<L>& target,
                                const Vec<L>& start) noexcept {
    Vec<L> velocity = start;
    for (int step = 0; step < compromise_steps; ++step) {
        L xx(wanted_urgency);
        L xy(0);
        L yy(wanted_urgency);
        Vec<L> sum = target * L(wanted_urgency);
        for (std::size_t i = 0; i < planes.size(); ++i) {
            const HalfPlane<L>& plane = planes[i];
            const Vec<L> weighted = plane.normal * detail::keep(plane.shortfall(velocity) > L(0), weights[i]);
            xx += weighted[0] * plane.normal[0];
            xy += weighted[0] * plane.normal[1];
            yy += weighted[1] * plane.normal[1];
            sum += weighted * plane.bound;
        }
        const Vec<L> solved{{yy * sum[0] - xy * sum[1], xx * sum[1] - xy * sum[0]}};
        velocity +=
            (solved * (L(1) / (xx * yy - xy * xy)) - velocity) * L(step == 0 ? 1 : compromise_damping);
    }
    return velocity;
}

} // namespace TACTICA_NAMESPACE::avoidance::detail::TACTICA_DETAIL_SET
