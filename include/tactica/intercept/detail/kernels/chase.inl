// A problem as seen from the shot's own frame, in which the places that it can reach form a growing sphere.

namespace TACTICA_NAMESPACE::intercept::detail::TACTICA_DETAIL_SET {

/// The fields of a Problem that say how things move, in lanes.
template <class L, int Dimensions>
struct Scene {
    LaneVector<L, Dimensions> shooter, target, target_velocity, gravity, target_acceleration,
        shooter_velocity;
    L speed, inheritance, muzzle_length, delay;
    /// The same in every lane.
    LaneScalar<L> time_step;
};

template <class L, GlmVector Vec>
[[nodiscard]] TACTICA_DETAIL_INLINE Scene<L, dimensions<Vec>> scene_of(const Problem<Vec>& problem) noexcept {
    using Lane = LaneVector<L, dimensions<Vec>>;
    return {Lane::broadcast(problem.shooter),
            Lane::broadcast(problem.target),
            Lane::broadcast(problem.target_velocity),
            Lane::broadcast(problem.gravity),
            Lane::broadcast(problem.target_acceleration),
            Lane::broadcast(problem.shooter_velocity),
            L(problem.speed),
            L(problem.inheritance),
            L(problem.muzzle_length),
            L(problem.delay),
            problem.time_step};
}

template <class L, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE LaneVector<L, Dimensions> target_after(const Scene<L, Dimensions>& scene,
                                                                           L flight) noexcept {
    const L time = scene.delay + flight;
    return scene.target + (scene.target_velocity +
                           scene.target_acceleration * ((time + scene.time_step) * LaneScalar<L>(0.5))) *
                              time;
}

template <class L, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE LaneVector<L, Dimensions>
launch_velocity(const Scene<L, Dimensions>& scene, const LaneVector<L, Dimensions>& direction) noexcept {
    return direction * scene.speed + scene.shooter_velocity * scene.inheritance;
}

/// An undamped shot hits after t seconds if |offset + velocity t + bend t^2| = radius + speed t.
template <class L, int Dimensions>
struct Chase {
    LaneVector<L, Dimensions> offset, velocity, bend;
    L radius, speed;

    [[nodiscard]] TACTICA_DETAIL_INLINE LaneVector<L, Dimensions> offset_at(L time) const noexcept {
        return offset + (velocity + bend * time) * time;
    }

    [[nodiscard]] TACTICA_DETAIL_INLINE L radius_at(L time) const noexcept { return radius + speed * time; }

    [[nodiscard]] TACTICA_DETAIL_INLINE Chase after(L time) const noexcept {
        return {offset_at(time), velocity + bend * (time + time), bend, radius_at(time), speed};
    }
};

/// The chase from the moment of firing.
template <class L, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE Chase<L, Dimensions>
chase_of(const Scene<L, Dimensions>& scene) noexcept {
    constexpr LaneScalar<L> half = 0.5;
    Chase<L, Dimensions> chase{
        scene.target - scene.shooter, scene.target_velocity - scene.shooter_velocity * scene.inheritance,
        (scene.target_acceleration - scene.gravity) * L(half), scene.muzzle_length, scene.speed};
    const auto waits = scene.delay != LaneScalar<L>(0);
    if (detail::any(waits)) {
        const auto gained = scene.target_acceleration * scene.delay;
        const auto moved = (scene.target_velocity - scene.shooter_velocity + gained * L(half)) * scene.delay;
        chase.offset = detail::select(waits, chase.offset + moved, chase.offset);
        chase.velocity = detail::select(waits, chase.velocity + gained, chase.velocity);
    }
    // Steps move a body as if it had started with the velocity that it gains in half of one.
    if (scene.time_step != 0) {
        chase.offset += scene.target_acceleration * (scene.delay * (scene.time_step * half));
        chase.velocity += chase.bend * L(scene.time_step);
    }
    return chase;
}

template <class L, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE LaneMask<L> is_zero(const LaneVector<L, Dimensions>& v) noexcept {
    L sum = detail::absolute(v[0]) + detail::absolute(v[1]);
    if constexpr (Dimensions == 3) sum += detail::absolute(v[2]);
    return sum == LaneScalar<L>(0);
}

/// The squared distance to the target less the squared reach, as the polynomial in time
/// c0 + 2 h1 t + c2 t^2 + 2 h3 t^3 + c4 t^4. Its roots are the hits.
template <class L>
struct Quartic {
    L c0, h1, c2, h3, c4;
};

template <class L, int Dimensions>
[[nodiscard]] TACTICA_DETAIL_INLINE Quartic<L> quartic_of(const Chase<L, Dimensions>& chase) noexcept {
    return {detail::dot(chase.offset, chase.offset) - chase.radius * chase.radius,
            detail::dot(chase.offset, chase.velocity) - chase.radius * chase.speed,
            (detail::dot(chase.velocity, chase.velocity) - chase.speed * chase.speed) +
                LaneScalar<L>(2) * detail::dot(chase.offset, chase.bend),
            detail::dot(chase.velocity, chase.bend), detail::dot(chase.bend, chase.bend)};
}

} // namespace TACTICA_NAMESPACE::intercept::detail::TACTICA_DETAIL_SET
