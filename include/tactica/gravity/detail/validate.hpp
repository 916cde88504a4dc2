#pragma once

// The limits on a source.

#include <tactica/core/detail/validation.hpp>
#include <tactica/core/result.hpp>
#include <tactica/gravity/detail/schemes.hpp>
#include <tactica/gravity/detail/tuning.hpp>
#include <tactica/gravity/sources.hpp>

#include <cstddef>
#include <string_view>

namespace TACTICA_NAMESPACE::gravity::detail {

template <GlmVector Vec>
[[nodiscard]] bool is_in_range(const Vec& v) noexcept {
    return detail::is_finite(v) && detail::largest_component(v) <= largest_setting<ScalarOf<Vec>>;
}

template <GlmVector Vec>
[[nodiscard]] Result<> validate_vector(std::string_view name, const Vec& v) noexcept {
    if (!detail::is_finite(v)) return make_error(name, " must be finite");
    if (detail::is_in_range(v)) return {};
    return make_error(name, " must be within ", largest_setting<ScalarOf<Vec>>, " on every axis");
}

template <GlmVector Vec>
[[nodiscard]] Result<> validate(const Motion<Vec>& motion) noexcept {
    constexpr auto largest = largest_setting<ScalarOf<Vec>>;
    Validation validation;
    validation.passes(detail::validate_vector("motion.velocity", motion.velocity))
        .passes(detail::validate_vector("motion.acceleration", motion.acceleration))
        .passes(detail::validate_vector("motion.pivot", motion.pivot));
    if constexpr (dimensions<Vec> == 2)
        validation.within("motion.angular_velocity", motion.angular_velocity, -largest, largest);
    else
        validation.passes(detail::validate_vector("motion.angular_velocity", motion.angular_velocity));
    return validation.within("motion.time", motion.time, -largest, largest).result();
}

template <GlmVector Vec>
[[nodiscard]] Result<> validate(const Planet<Vec>& planet) noexcept {
    constexpr auto largest = largest_setting<ScalarOf<Vec>>;
    return Validation()
        .passes(detail::validate_vector("centre", planet.centre))
        .within("pull", planet.pull, -largest, largest)
        .within("full_radius", planet.full_radius, 0, largest)
        .within("fade_radius", planet.fade_radius, 0, largest)
        .that(planet.fade_radius >= planet.full_radius, "fade_radius must be at least full_radius, ",
              planet.full_radius, ", got ", planet.fade_radius)
        .within("solid_radius", planet.solid_radius, 0, largest)
        .known("fade", planet.fade, Fade::smoothstep)
        .passes(detail::validate(planet.motion))
        .result();
}

template <GlmVector Vec>
[[nodiscard]] Result<> validate(const PointMass<Vec>& mass) noexcept {
    constexpr auto largest = largest_setting<ScalarOf<Vec>>;
    return Validation()
        .passes(detail::validate_vector("centre", mass.centre))
        .finite("strength", mass.strength)
        .within("softening", mass.softening, 0, largest)
        .within("solid_radius", mass.solid_radius, 0, largest)
        .passes(detail::validate(mass.motion))
        .result();
}

template <class Sources>
[[nodiscard]] Result<> validate_each(std::string_view name, const Sources& sources) noexcept {
    for (std::size_t i = 0; i < sources.size(); ++i) {
        const Result<> result = detail::validate(sources[i]);
        if (!result) return make_error(name, "[", i, "].", result.error().message);
    }
    return {};
}

} // namespace TACTICA_NAMESPACE::gravity::detail
