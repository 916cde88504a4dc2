#pragma once

// Finds where a step meets solid ground. A straight sweep takes the body and the ground each to go straight
// from their place at the start to their place at the end, and meets the one line with the other's ball.
// A curved sweep halves the step wherever that line, widened by how far the true path may stray from it,
// touches the ball, until the path is as good as straight.

#include <tactica/gravity/detail/path.hpp>
#include <tactica/gravity/detail/sources.hpp>
#include <tactica/gravity/detail/tuning.hpp>
#include <tactica/gravity/settings.hpp>
#include <tactica/gravity/trajectory.hpp>

#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>

namespace TACTICA_NAMESPACE::gravity::detail {

/// The share of the way at which a point enters a ball, as both go straight. A point that starts inside
/// enters at once if it is going deeper, and otherwise never, so that it can take off.
template <GlmVector Vec>
[[nodiscard]] std::optional<ScalarOf<Vec>>
entry_share(const Leg<Vec>& point, const Vec& centre, const Vec& last_centre, ScalarOf<Vec> radius) noexcept {
    // From the nearest approach, in double: the usual discriminant cancels when a long step meets a small
    // ball.
    using Precise = PreciseOf<Vec>;
    const auto half_of = [](const Vec& from, const Vec& to) {
        return Precise(to) * 0.5 - Precise(from) * 0.5;
    };
    const Precise offset = Precise(centre) - Precise(point.from.position);
    const Precise half_way = half_of(point.from.position, point.to.position) - half_of(centre, last_centre);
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

/// Whether the point stays to one side of the ball on some axis, which rules most balls out cheaply.
template <GlmVector Vec>
[[nodiscard]] TACTICA_DETAIL_INLINE bool stays_aside(const Leg<Vec>& point, const Vec& centre,
                                                     const Vec& last_centre, ScalarOf<Vec> radius) noexcept {
    for (int axis = 0; axis < dimensions<Vec>; ++axis) {
        const auto start = point.from.position[axis] - centre[axis];
        const auto end = point.to.position[axis] - last_centre[axis];
        if ((start > radius && end > radius) || (start < -radius && end < -radius)) return true;
    }
    return false;
}

/// Exact at both ends, and finite between any two finite vectors.
template <GlmVector Vec>
[[nodiscard]] Vec blended(const Vec& from, const Vec& to, ScalarOf<Vec> share) noexcept {
    return from * (1 - share) + to * share;
}

/// A straight sweep of one ball. The impact's time is its share of the step.
template <GlmVector Vec>
[[nodiscard]] std::optional<Impact<Vec>> touch(const Leg<Vec>& body, const Leg<Vec>& ground,
                                               ScalarOf<Vec> reach) noexcept {
    if (detail::stays_aside(body, ground.from.position, ground.to.position, reach)) return std::nullopt;
    const auto share = detail::entry_share(body, ground.from.position, ground.to.position, reach);
    if (!share) return std::nullopt;
    // Unlike `blended`, this is exact for ground that stands still.
    const auto between = [&](const Vec& from, const Vec& to) { return Vec(from + (to - from) * *share); };
    const Vec position = detail::blended(body.from.position, body.to.position, *share);
    const Vec outward = position - between(ground.from.position, ground.to.position);
    const Vec backward = detail::direction_or(Vec(body.from.position - ground.from.position), Vec(0));
    return Impact<Vec>{.time = *share,
                       .position = position,
                       .velocity = detail::blended(body.from.velocity, body.to.velocity, *share),
                       .normal = detail::direction_or(outward, backward),
                       .ground_velocity = between(ground.from.velocity, ground.to.velocity)};
}

/// One step of a body of `radius`, to be swept against a field's grounds.
template <GlmVector Vec>
class Sweep {
    using T = ScalarOf<Vec>;
    using Found = std::optional<Impact<Vec>>;

public:
    Sweep(const Leg<Vec>& body, T time, T dt, T radius) noexcept
        : body_(body), time_(time), dt_(dt), radius_(radius) {}

    [[nodiscard]] Found straight(const Settings<Vec>& settings, const Sources<Vec>& sources) const noexcept {
        const auto never = [](const Vec&, T) { return false; };
        const auto is_aside = [&](const Vec& centre, T reach) {
            return detail::stays_aside(body_, centre, centre, reach);
        };
        const auto find = [&](const Vec& centre, const Path<Vec>& path, T reach) {
            return detail::touch(body_, ground_leg(centre, path), reach);
        };
        return sources.moves() ? earliest(settings, sources, never, find)
                               : earliest(settings, sources, is_aside, find);
    }

    /// Follows the body's curve to within the settings' tolerance.
    [[nodiscard]] Found curved(const Settings<Vec>& settings, const Sources<Vec>& sources) const noexcept {
        const Path<Vec> curve(body_, 0, dt_);
        const auto find = [&](const Vec& centre, const Path<Vec>& path, T reach) {
            return search({curve, path, reach, settings.tolerance}, body_, ground_leg(centre, path), 0, 1);
        };
        return earliest(settings, sources, [](const Vec&, T) { return false; }, find);
    }

private:
    struct Curves {
        const Path<Vec>& body;
        const Path<Vec>& ground;
        T reach, tolerance;
    };

    [[nodiscard]] Leg<Vec> ground_leg(const Vec& centre, const Path<Vec>& path) const noexcept {
        if (!path.moves()) return {{centre}, {centre}};
        return {path.at(time_), path.at(time_ + dt_)};
    }

    template <class RulesOut, class Find>
    [[nodiscard]] Found earliest(const Settings<Vec>& settings, const Sources<Vec>& sources,
                                 const RulesOut& rules_out, const Find& find) const noexcept {
        Found first;
        const auto visit = [&](const auto& grounds, const StdVector<Path<Vec>>& paths, SourceKind kind) {
            for (std::size_t i = 0; i < grounds.size(); ++i) {
                const T reach = grounds[i].solid_radius + radius_;
                if (grounds[i].solid_radius == 0 || rules_out(grounds[i].centre, reach)) continue;
                const Found found = find(grounds[i].centre, paths[i], reach);
                if (!found || (first && found->time >= first->time)) continue;
                first = found;
                first->kind = kind;
                first->index = i;
            }
        };
        visit(settings.planets, sources.planets.paths, SourceKind::planet);
        visit(settings.point_masses, sources.masses.paths, SourceKind::point_mass);
        if (first) first->time *= dt_;
        return first;
    }

    /// How far the body may stray from a straight line over `dt`, as the ground sees it.
    [[nodiscard]] static T bend_of(const Leg<Vec>& body, const Leg<Vec>& ground, T dt) noexcept {
        const Vec line =
            (body.to.position - body.from.position) - (ground.to.position - ground.from.position);
        const T early = detail::distance(Vec((body.from.velocity - ground.from.velocity) * dt), line);
        const T late = detail::distance(Vec((body.to.velocity - ground.to.velocity) * dt), line);
        const T bend = (early + late) * static_cast<T>(bend_share);
        return detail::is_finite(bend) ? bend : 0;
    }

    [[nodiscard]] static bool comes_within(const Leg<Vec>& body, const Leg<Vec>& ground, T reach) noexcept {
        if (detail::stays_aside(body, ground.from.position, ground.to.position, reach)) return false;
        return detail::distance(body.from.position, ground.from.position) <= reach ||
               detail::entry_share(body, ground.from.position, ground.to.position, reach);
    }

    /// Within the part of the step that begins at the share `start` and is `width` long.
    [[nodiscard]] Found search(const Curves& curves, const Leg<Vec>& body, const Leg<Vec>& ground, T start,
                               T width) const noexcept {
        const T bend = bend_of(body, ground, dt_ * width);
        if (bend <= curves.tolerance || width <= static_cast<T>(shortest_chord_share)) {
            Found found = detail::touch(body, ground, curves.reach);
            if (found) found->time = start + found->time * width;
            return found;
        }
        if (!comes_within(body, ground, curves.reach + bend)) return std::nullopt;

        const T half = width / 2;
        const T offset = dt_ * (start + half);
        const Body<Vec> middle = curves.body.at(offset, (std::numeric_limits<T>::max)());
        const Body<Vec> centre = curves.ground.at(time_ + offset);
        const Found early = search(curves, {body.from, middle}, {ground.from, centre}, start, half);
        return early ? early : search(curves, {middle, body.to}, {centre, ground.to}, start + half, half);
    }

    Leg<Vec> body_;
    T time_, dt_, radius_;
};

} // namespace TACTICA_NAMESPACE::gravity::detail
