#pragma once

#include <tactica/core/vector.hpp>
#include <tactica/gravity/bodies.hpp>
#include <tactica/gravity/settings.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

namespace TACTICA_NAMESPACE::gravity {

/// The start of a flight to predict. The last three fields mean what they do in Bodies.
template <GlmVector Vec>
struct Launch {
    Vec position = Vec(0);
    Vec velocity = Vec(0);
    /// Metres, 0 or more: the body is a disc or a ball.
    ScalarOf<Vec> radius = 0;
    Vec thrust = Vec(0);
    CustomField<Vec> custom{};
    ScalarOf<Vec> time = 0;
};

enum class SourceKind : std::uint8_t { planet, point_mass };

/// Where a body meets solid ground.
template <GlmVector Vec>
struct Impact {
    SourceKind kind = SourceKind::planet;
    /// Into the settings' `planets` or `point_masses`, as `kind` says.
    std::size_t index = 0;
    /// Seconds from the start of the step, or from the launch.
    ScalarOf<Vec> time = 0;
    /// The body's centre as it touches.
    Vec position = Vec(0);
    Vec velocity = Vec(0);
    /// A unit vector out of the ground.
    Vec normal = Vec(0);
};

template <GlmVector Vec>
struct Prediction {
    /// How many points were written. The first is the launch, and the last is the impact if there is one.
    std::size_t count = 0;
    std::optional<Impact<Vec>> impact{};
};

namespace detail {

/// The share of the way at which a point going straight enters a ball. A point that starts inside enters at
/// once if it is going deeper, and otherwise never, so that it can take off.
template <GlmVector Vec>
[[nodiscard]] std::optional<ScalarOf<Vec>> entry_share(const Vec& from, const Vec& to, const Vec& centre,
                                                       ScalarOf<Vec> radius) noexcept {
    for (int axis = 0; axis < dimensions<Vec>; ++axis) {
        const auto start = from[axis] - centre[axis];
        const auto end = to[axis] - centre[axis];
        if ((start > radius && end > radius) || (start < -radius && end < -radius)) return std::nullopt;
    }
    // From the nearest approach, in double: the usual discriminant cancels when a long step meets a small
    // ball.
    using Precise = std::conditional_t<dimensions<Vec> == 2, glm::dvec2, glm::dvec3>;
    const Precise offset = Precise(centre) - Precise(from);
    const Precise half_way = Precise(to) * 0.5 - Precise(from) * 0.5;
    const Precise direction = detail::direction_or(half_way, Precise(0));
    const double ahead = detail::dot(offset, direction);
    if (!detail::is_finite(ahead) || ahead <= 0) return std::nullopt;

    const auto reach = static_cast<double>(radius);
    const double room = reach * reach - detail::length_squared(Precise(offset - direction * ahead));
    if (!detail::is_finite(room) || room < 0) return std::nullopt;
    const double half_entry = (ahead - std::sqrt(room)) / 2;
    const double half_length = detail::dot(half_way, direction);
    if (half_entry > half_length) return std::nullopt;
    return static_cast<ScalarOf<Vec>>(half_entry > 0 ? half_entry / half_length : 0);
}

/// Exact at both ends, and finite between any two finite vectors.
template <GlmVector Vec>
[[nodiscard]] Vec blended(const Vec& from, const Vec& to, ScalarOf<Vec> share) noexcept {
    return from * (1 - share) + to * share;
}

template <GlmVector Vec>
[[nodiscard]] std::optional<Impact<Vec>> first_impact(const Settings<Vec>& settings, const Body<Vec>& from,
                                                      const Body<Vec>& to, ScalarOf<Vec> dt,
                                                      ScalarOf<Vec> radius) noexcept {
    std::optional<Impact<Vec>> first;
    ScalarOf<Vec> earliest = 2;
    const auto sweep = [&](const auto& sources, SourceKind kind) {
        for (std::size_t i = 0; i < sources.size(); ++i) {
            const auto& source = sources[i];
            if (source.solid_radius == 0) continue;
            const auto share =
                detail::entry_share(from.position, to.position, source.centre, source.solid_radius + radius);
            if (!share || *share >= earliest) continue;
            earliest = *share;
            const Vec position = detail::blended(from.position, to.position, earliest);
            const Vec backward = detail::direction_or(Vec(from.position - source.centre), Vec(0));
            first = Impact<Vec>{kind,
                                i,
                                dt * earliest,
                                position,
                                detail::blended(from.velocity, to.velocity, earliest),
                                detail::direction_or(Vec(position - source.centre), backward)};
        }
    };
    sweep(settings.planets, SourceKind::planet);
    sweep(settings.point_masses, SourceKind::point_mass);
    return first;
}

} // namespace detail
} // namespace TACTICA_NAMESPACE::gravity
