#pragma once

#include <tactica/core/detail/validation.hpp>
#include <tactica/core/executor.hpp>
#include <tactica/core/result.hpp>
#include <tactica/gravity/bodies.hpp>
#include <tactica/gravity/detail/batch.hpp>
#include <tactica/gravity/detail/mutual.hpp>
#include <tactica/gravity/detail/sources.hpp>
#include <tactica/gravity/detail/validate.hpp>
#include <tactica/gravity/integrate.hpp>
#include <tactica/gravity/settings.hpp>
#include <tactica/gravity/trajectory.hpp>

#include <cstddef>
#include <optional>
#include <span>

namespace TACTICA_NAMESPACE::gravity {

/// Planets, point masses, a uniform pull and drag, added up. It remembers nothing about a body, and its const
/// calls may run on many threads at once.
template <GlmVector Vec>
class Field {
    using T = ScalarOf<Vec>;

public:
    [[nodiscard]] static Result<Field> create(const Settings<Vec>& settings = {}) {
        Field field;
        if (const Result<> result = field.set_settings(settings); !result) return result.error();
        return field;
    }

    [[nodiscard]] const Settings<Vec>& settings() const noexcept { return settings_; }

    /// Allocates only for more sources than before, so planets can move every tick.
    Result<> set_settings(const Settings<Vec>& settings) {
        if (const Result<> result = detail::validate(settings); !result) return result;
        settings_ = settings;
        sources_.assign(settings_);
        return {};
    }

    /// After this, a step of up to `count` bodies allocates nothing.
    void reserve(std::size_t count) {
        batch_.reserve(count);
        mutual_.reserve(count);
    }

    /// The acceleration of a body; at rest it feels no drag. The time is ignored: it is taken so that a field
    /// can be passed to `gravity::step`. A NaN or an infinity gives zero.
    [[nodiscard]] Vec operator()(const Vec& position, const Vec& velocity = Vec(0),
                                 T /*time*/ = 0) const noexcept {
        return detail::is_sound(Body<Vec>{position, velocity}) ? unchecked_at(position, velocity) : Vec(0);
    }

    /// Moves every body on by `dt` seconds, or back if it is negative, in lockstep with the bits of
    /// `gravity::step`. Solid ground does not stop them: see `first_impact`.
    Result<Report> step(const Bodies<Vec>& bodies, T dt, ExecutorRef executor = {});

    /// The first solid ground that a body of `radius` meets on the straight line of one step, however long.
    /// One that starts in the ground meets it at once, unless it is on its way out. Nothing if an argument is
    /// not finite or `radius` is negative.
    [[nodiscard]] std::optional<Impact<Vec>> first_impact(const Body<Vec>& from, const Body<Vec>& to, T dt,
                                                          T radius = 0) const noexcept {
        const bool is_usable = detail::is_sound(from) && detail::is_sound(to) && detail::is_finite(dt) &&
                               detail::is_finite(radius) && radius >= 0;
        if (!is_usable) return std::nullopt;
        return detail::first_impact(settings_, from, to, dt, radius);
    }

    /// Writes the positions that steps of `dt` would give, until the first impact or until `points` is full.
    /// It also ends before a position or a time that would not be finite.
    Result<Prediction<Vec>> predict(const Launch<Vec>& launch, T dt, std::span<Vec> points) const;

private:
    friend struct detail::FieldAccess;

    Field() = default;

    [[nodiscard]] TACTICA_DETAIL_INLINE Vec unchecked_at(const Vec& position,
                                                         const Vec& velocity) const noexcept {
        return detail::acceleration_at(sources_, position, velocity);
    }

    [[nodiscard]] static Result<> validate(const Bodies<Vec>& bodies, T dt) noexcept {
        const std::size_t count = bodies.positions.size();
        return detail::Validation()
            .finite("dt", dt)
            .finite("time", bodies.time)
            .counts("positions", bodies.positions, detail::most_bodies)
            .that(!bodies.strengths.is_given() || count <= detail::most_mutual_bodies, "at most ",
                  detail::most_mutual_bodies, " bodies can attract one another, got ", count)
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
            .result();
    }

    [[nodiscard]] Body<Vec> coasted(const Launch<Vec>& launch, const Body<Vec>& body, T time, T dt) const {
        return detail::advanced(
            body, time, dt, settings_.method, [&](const Vec& position, const Vec& velocity, T now) {
                const Vec sum = unchecked_at(position, velocity) + launch.thrust;
                const bool asks = launch.custom && detail::is_sound(Body<Vec>{position, velocity});
                return asks ? Vec(sum + launch.custom(position, velocity, now)) : sum;
            });
    }

    Settings<Vec> settings_;
    detail::Sources<Vec> sources_;
    detail::Batch<Vec> batch_;
    detail::Mutual<Vec> mutual_;
};

} // namespace TACTICA_NAMESPACE::gravity

#ifndef TACTICA_COMPILED
#include <tactica/gravity/field.ipp>
#endif
