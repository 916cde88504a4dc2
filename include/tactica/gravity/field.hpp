#pragma once

#include <tactica/core/detail/validation.hpp>
#include <tactica/core/executor.hpp>
#include <tactica/core/result.hpp>
#include <tactica/gravity/bodies.hpp>
#include <tactica/gravity/detail/batch.hpp>
#include <tactica/gravity/detail/mutual.hpp>
#include <tactica/gravity/detail/sources.hpp>
#include <tactica/gravity/detail/sweep.hpp>
#include <tactica/gravity/detail/tick.hpp>
#include <tactica/gravity/integrate.hpp>
#include <tactica/gravity/settings.hpp>
#include <tactica/gravity/trajectory.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace TACTICA_NAMESPACE::gravity {

/// Planets, point masses, a uniform pull and drag, added up. It remembers nothing about a body, and its const
/// calls may run on many threads at once.
template <GlmVector Vec>
class Field {
    using T = ScalarOf<Vec>;

public:
    /// A field, or an error that names the setting that is out of range.
    [[nodiscard]] static Result<Field> create(const Settings<Vec>& settings = {}) {
        Field field;
        if (const Result<> result = field.set_settings(settings); !result) return result.error();
        return field;
    }

    /// The settings in force.
    [[nodiscard]] const Settings<Vec>& settings() const noexcept { return settings_; }

    /// Replaces the settings, unless they are refused. Allocates only for more sources than before, so it can
    /// be called every tick.
    Result<> set_settings(const Settings<Vec>& settings) {
        if (const Result<> result = detail::validate(settings); !result) return result;
        settings_ = settings;
        sources_.assign(settings_);
        return {};
    }

    /// After this, a step of up to `count` bodies allocates nothing. Call it again after turning `tolerance`
    /// on, or adding sources while it is on.
    void reserve(std::size_t count) {
        store_.reserve((std::min)(count, detail::most_bodies));
        mutual_.reserve(count, settings_);
    }

    /// The acceleration of a body; at rest it feels no drag. The time matters only if a source moves.
    /// A NaN or an infinity gives zero.
    [[nodiscard]] Vec operator()(const Vec& position, const Vec& velocity = Vec(0),
                                 T time = 0) const noexcept {
        if (!detail::is_sound(Body<Vec>{position, velocity})) return Vec(0);
        if (sources_.moves() && !detail::is_finite(time)) return Vec(0);
        return detail::acceleration_at(sources_, position, velocity, time);
    }

    /// The centre and the velocity of one of the settings' sources at `time`. Nothing if there is no such
    /// source, or the time is not finite.
    [[nodiscard]] std::optional<Body<Vec>> source_at(SourceKind kind, std::size_t index,
                                                     T time) const noexcept {
        if (kind != SourceKind::planet && kind != SourceKind::point_mass) return std::nullopt;
        const auto& paths = kind == SourceKind::planet ? sources_.planets.paths : sources_.masses.paths;
        if (index >= paths.size() || !detail::is_finite(time)) return std::nullopt;
        return paths[index].at(time);
    }

    /// Moves every body on by `dt` seconds, or back if it is negative, in lockstep with the bits of
    /// `gravity::step`. Solid ground does not stop them: see `first_impact`.
    Result<Report> step(const Bodies<Vec>& bodies, T dt, ExecutorRef executor = {});

    /// The first solid ground that a body of `radius` meets on the straight line of one step, however long.
    /// `time` is when the step started, for ground that moves. A body that starts in the ground meets it at
    /// once, unless it is on its way out. Nothing if an argument is not finite or `radius` is negative.
    [[nodiscard]] std::optional<Impact<Vec>> first_impact(const Body<Vec>& from, const Body<Vec>& to, T dt,
                                                          T radius = 0, T time = 0) const noexcept {
        const bool is_usable = detail::is_sound(from) && detail::is_sound(to) && detail::is_finite(dt) &&
                               detail::is_finite(radius) && radius >= 0 && detail::is_finite(time);
        if (!is_usable) return std::nullopt;
        return detail::Sweep<Vec>({from, to}, time, dt, radius).straight(settings_, sources_);
    }

    /// Writes the positions that steps of `dt` would give, until the first impact or until `points` is full.
    /// With a `tolerance`, impacts are found on the curve of the flight and not on a straight line for each
    /// step. It also ends before a position or a time that would not be finite.
    Result<Prediction<Vec>> predict(const Launch<Vec>& launch, T dt, std::span<Vec> points) const;

private:
    friend struct detail::FieldAccess;

    Field() = default;

    [[nodiscard]] detail::Tick<Vec> tick_of(T time, T dt) const noexcept {
        detail::Tick<Vec> tick{.sources = &sources_, .method = settings_.method, .time = time, .dt = dt};
        if (settings_.tolerance == 0) return tick;
        tick.tolerance = {settings_.tolerance, settings_.tolerance / detail::greater(std::abs(dt), T(1))};
        tick.most_substeps = static_cast<std::uint32_t>(settings_.most_substeps);
        return tick;
    }

    /// For `gravity::step`. The field is read without its check of the arguments, so that an overflow within
    /// the step reaches the result.
    [[nodiscard]] Body<Vec> advanced(const Body<Vec>& body, T time, T dt, Method method) const {
        if (sources_.moves() || settings_.tolerance > 0) return advanced_with_options(body, time, dt, method);
        return detail::advanced(body, time, dt, method, [&](const Vec& position, const Vec& velocity, T now) {
            return detail::sum_of_pulls<false>(sources_, position, velocity, now);
        });
    }

    [[nodiscard]] Body<Vec> advanced_with_options(const Body<Vec>& body, T time, T dt, Method method) const;

    /// Takes a prediction one step on from `elapsed`, but for its count. False if the step would not be
    /// finite.
    [[nodiscard]] bool extend(Prediction<Vec>& prediction, const Launch<Vec>& launch, T elapsed, T dt) const;

    [[nodiscard]] static Result<> validate_pairs(const Bodies<Vec>& bodies);

    [[nodiscard]] static Result<> validate(const Bodies<Vec>& bodies, T dt) noexcept {
        const std::size_t count = bodies.positions.size();
        return detail::Validation()
            .finite("dt", dt)
            .finite("time", bodies.time)
            .counts("positions", bodies.positions, detail::most_bodies)
            .length("velocities", bodies.velocities, count)
            .length_if_given("thrusts", bodies.thrusts, count)
            .length_if_given("strengths", bodies.strengths, count)
            .result();
    }

    [[nodiscard]] static Result<> validate(const Launch<Vec>& launch, T dt) noexcept {
        return detail::Validation()
            .above("dt", dt, 0)
            .finite("position", launch.position)
            .finite("velocity", launch.velocity)
            .within("radius", launch.radius, 0, detail::largest_setting<T>)
            .finite("thrust", launch.thrust)
            .finite("time", launch.time)
            .within("steps_per_point", launch.steps_per_point, 1, detail::steps_per_point_limit)
            .result();
    }

    Settings<Vec> settings_;
    detail::Sources<Vec> sources_;
    detail::BodyStore<Vec> store_;
    detail::Mutual<Vec> mutual_;
};

} // namespace TACTICA_NAMESPACE::gravity

#ifndef TACTICA_COMPILED
#include <tactica/gravity/field.ipp>
#endif
