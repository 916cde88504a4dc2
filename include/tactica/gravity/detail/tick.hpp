#pragma once

// All that one step needs besides its bodies, and that step for a single body.

#include <tactica/gravity/bodies.hpp>
#include <tactica/gravity/detail/path.hpp>
#include <tactica/gravity/detail/sources.hpp>
#include <tactica/gravity/detail/substeps.hpp>

#include <cstdint>

namespace TACTICA_NAMESPACE::gravity::detail {

template <GlmVector Vec>
struct Tick {
    using T = ScalarOf<Vec>;

    const Sources<Vec>* sources = nullptr;
    /// Null if there is none.
    const CustomField<Vec>* custom = nullptr;
    bool has_thrust = false;
    Method method = Method::rk4;
    T time = 0;
    T dt = 0;
    Tolerance<T> tolerance{};
    std::uint32_t most_substeps = 0;

    [[nodiscard]] bool has_substeps() const noexcept { return tolerance.position > 0; }

    [[nodiscard]] Tick part(const Piece<T>& piece) const noexcept {
        return {sources,  custom,    has_thrust,         method, time + piece.offset,
                piece.dt, tolerance, piece.most_substeps};
    }

    [[nodiscard]] Tick first_half() const noexcept { return part({0, dt / 2, 0}); }
    [[nodiscard]] Tick second_half() const noexcept { return part({dt / 2, dt / 2, 0}); }
};

/// One step with no substeps. The result may not be finite.
template <GlmVector Vec>
[[nodiscard]] Body<Vec> stepped(const Tick<Vec>& tick, const Body<Vec>& body, const Vec& thrust) {
    const auto accelerate = [&](const Vec& position, const Vec& velocity, ScalarOf<Vec> now) {
        Vec sum = detail::acceleration_at(*tick.sources, position, velocity, now);
        if (tick.has_thrust) sum += thrust;
        if (tick.custom != nullptr && detail::is_sound(Body<Vec>{position, velocity}))
            sum += (*tick.custom)(position, velocity, now);
        return sum;
    };
    return detail::advanced(body, tick.time, tick.dt, tick.method, accelerate);
}

template <GlmVector Vec>
struct Flown {
    /// It may not be finite.
    Body<Vec> body;
    bool is_capped = false;
};

/// One step in substeps. `goes_on(leg, offset, dt)` sees each that ends finite, and may end the step there.
template <GlmVector Vec, class Watch>
[[nodiscard]] Flown<Vec> substepped(const Tick<Vec>& tick, const Body<Vec>& body, const Vec& thrust,
                                    const Watch& goes_on) {
    using T = ScalarOf<Vec>;
    Flown<Vec> flown{body};
    Body<Vec> middle;
    Body<Vec> end;
    const auto attempt = [&](const Piece<T>& piece) {
        const Tick<Vec> part = tick.part(piece);
        middle = detail::stepped(part.first_half(), flown.body, thrust);
        end = detail::stepped(part.second_half(), middle, thrust);
        return detail::agree(detail::stepped(part, flown.body, thrust), end, tick.tolerance);
    };
    const auto keep = [&](const Piece<T>& piece, bool agreed) {
        const Body<Vec> start = flown.body;
        flown = {end, flown.is_capped || !agreed};
        const T half = piece.dt / 2;
        return detail::is_sound(end) && goes_on(Leg<Vec>{start, middle}, piece.offset, half) &&
               goes_on(Leg<Vec>{middle, end}, piece.offset + half, half);
    };
    detail::for_each_piece(tick.dt, tick.most_substeps, attempt, keep);
    return flown;
}

template <GlmVector Vec>
[[nodiscard]] Flown<Vec> substepped(const Tick<Vec>& tick, const Body<Vec>& body, const Vec& thrust) {
    return detail::substepped(tick, body, thrust, [](const auto&...) { return true; });
}

} // namespace TACTICA_NAMESPACE::gravity::detail
