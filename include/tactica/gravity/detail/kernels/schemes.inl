// The integration schemes, cut into stages so that a single step, a batch and bodies that attract one another
// run the same arithmetic. `V` is a GLM vector or a LaneVector, and `found[i]` is the acceleration at stage
// i. A stage's position and velocity follow from the start and the accelerations before it, so nothing else
// is stored; those of the stage after the last are the result.

namespace TACTICA_NAMESPACE::gravity::detail::TACTICA_DETAIL_SET {

struct Rk4 {
    static constexpr int stages = 4;

    /// How far through the step a stage looks.
    [[nodiscard]] static constexpr float share(int stage) noexcept {
        return stage == 0 ? 0.0f : stage == 3 ? 1.0f : 0.5f;
    }

    template <int Stage, class V, class Found, class T>
    [[nodiscard]] static TACTICA_DETAIL_INLINE V velocity(const V& start, const Found& found, T dt) noexcept {
        if constexpr (Stage == 0) {
            return start;
        } else if constexpr (Stage < stages) {
            return start + found[Stage - 1] * (dt * T(share(Stage)));
        } else {
            const V middle = found[1] + found[2];
            return start + ((found[0] + middle) + (middle + found[3])) * (dt / 6);
        }
    }

    template <int Stage, class V, class Found, class T>
    [[nodiscard]] static TACTICA_DETAIL_INLINE V position(const V& start, const V& moving, const Found& found,
                                                          T dt) noexcept {
        if constexpr (Stage == 0) {
            return start;
        } else if constexpr (Stage < stages) {
            return start + velocity<Stage - 1>(moving, found, dt) * (dt * T(share(Stage)));
        } else {
            // The weighted mean of the four velocities, multiplied out.
            return start + (moving + (found[0] + (found[1] + found[2])) * (dt / 6)) * dt;
        }
    }
};

/// Drift, kick, drift.
struct Leapfrog {
    static constexpr int stages = 1;

    [[nodiscard]] static constexpr float share(int /*stage*/) noexcept { return 0.5f; }

    template <int Stage, class V, class Found, class T>
    [[nodiscard]] static TACTICA_DETAIL_INLINE V velocity(const V& start, const Found& found, T dt) noexcept {
        if constexpr (Stage == 0) {
            return start;
        } else {
            return start + found[0] * dt;
        }
    }

    template <int Stage, class V, class Found, class T>
    [[nodiscard]] static TACTICA_DETAIL_INLINE V position(const V& start, const V& moving, const Found& found,
                                                          T dt) noexcept {
        if constexpr (Stage == 0) {
            return start + moving * (dt / 2);
        } else {
            return start + (moving + found[0] * (dt / 2)) * dt;
        }
    }
};

/// Calls `visit(stage, time of that stage)` in order; `stage()` is a constant.
template <class Scheme, int Stage = 0, class T, class Visit>
TACTICA_DETAIL_INLINE void for_each_stage(T time, T dt, const Visit& visit) {
    visit(std::integral_constant<int, Stage>(), time + dt * T(Scheme::share(Stage)));
    if constexpr (Stage + 1 < Scheme::stages) detail::for_each_stage<Scheme, Stage + 1>(time, dt, visit);
}

} // namespace TACTICA_NAMESPACE::gravity::detail::TACTICA_DETAIL_SET
