// Turning away from spheres and planes, for flocks and single agents alike. A push is a share of the top
// acceleration.

#include <tactica/boids/detail/kernels/lane_math.inl>

namespace TACTICA_NAMESPACE::boids::detail::TACTICA_DETAIL_SET {

/// The way covered while looking ahead and then braking. `braking` is half of one over the acceleration.
template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE L reach_at(L speed, LaneScalar<L> braking,
                                               LaneScalar<L> look_ahead) noexcept {
    return speed * (speed * braking + look_ahead);
}

template <class L, int D>
class Feeler {
public:
    using T = LaneScalar<L>;
    using V = LaneVector<L, D>;

    /// The velocity must be bounded.
    Feeler(const V& velocity, T clearance, T look_ahead, T top_acceleration) noexcept
        : velocity_(velocity), motion_(detail::polar(velocity)), clearance_(clearance),
          per_clearance_(1 / clearance), look_ahead_(look_ahead), braking_(T(0.5) / top_acceleration) {}

    /// `height` is measured along the unit `normal`.
    [[nodiscard]] V push_from_plane(L height, const V& normal) const noexcept {
        return normal * urgency_of_plane(height, normal);
    }

    [[nodiscard]] L urgency_of_plane(L height, const V& normal) const noexcept {
        const L approach = detail::positive_part(-detail::dot(velocity_, normal));
        return urgency(height - reach(approach));
    }

    template <GlmVector Vec>
    [[nodiscard]] V push_from(const Plane<Vec>& plane, const V& position) const noexcept {
        const V normal = V::broadcast(detail::direction_or(plane.normal, Vec(0)));
        return push_from_plane(detail::dot(detail::bounded(position - V::broadcast(plane.point)), normal),
                               normal);
    }

    /// `offset` is bounded, and runs from the sphere's centre to the boid.
    template <GlmVector Vec>
    [[nodiscard]] V push_from(const Sphere<Vec>& sphere, const V& offset) const noexcept {
        const bool is_moving = sphere.velocity != Vec(0);
        const Polar<L, D> motion =
            is_moving ? detail::polar(detail::bounded(velocity_ - V::broadcast(sphere.velocity))) : motion_;
        const L along =
            detail::lesser(detail::positive_part(-detail::dot(offset, motion.unit)), reach(motion.length));
        const V nearest = offset + motion.unit * along;
        const T radius = detail::lesser(sphere.radius, vast<T>);
        const T berth = radius + clearance_;
        const auto is_in_the_way = detail::dot(nearest, nearest) < L(berth * berth);
        if (!detail::any(is_in_the_way)) return V::zero();

        const Polar<L, D> miss = detail::polar(nearest);
        const Polar<L, D> now = detail::polar(offset);
        const V aside =
            detail::select(miss.length > L(berth * T(1e-4)), miss.unit, detail::sideways(motion.unit));
        return detail::keep(is_in_the_way,
                            aside * urgency(miss.length - radius) + now.unit * urgency(now.length - radius));
    }

    /// The summed pushes, at most 1 long. They turn as hard as they brake, since a boid may not be able to
    /// stop.
    [[nodiscard]] V swerve(const V& push) const noexcept {
        const L braking = detail::positive_part(-detail::dot(push, motion_.unit));
        const Polar<L, D> across = detail::polar(push + motion_.unit * braking);
        const V side =
            detail::select(across.length > braking * T(1e-3), across.unit, detail::sideways(motion_.unit));
        return detail::shortened(push + side * braking, T(1));
    }

    [[nodiscard]] L reach(L speed) const noexcept { return detail::reach_at(speed, braking_, look_ahead_); }

    /// 1 at the surface, falling to 0 at the clearance.
    [[nodiscard]] L urgency(L gap) const noexcept {
        return detail::clamped(L(clearance_) - gap, T(0), clearance_) * per_clearance_;
    }

private:
    V velocity_;
    Polar<L, D> motion_;
    T clearance_;
    T per_clearance_;
    T look_ahead_;
    T braking_;
};

} // namespace TACTICA_NAMESPACE::boids::detail::TACTICA_DETAIL_SET
