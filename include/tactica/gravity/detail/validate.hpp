#pragma once

#include <tactica/core/detail/validation.hpp>
#include <tactica/core/result.hpp>
#include <tactica/gravity/detail/tuning.hpp>
#include <tactica/gravity/settings.hpp>

#include <cstddef>
#include <string_view>

namespace TACTICA_NAMESPACE::gravity::detail {

template <GlmVector Vec>
[[nodiscard]] bool is_in_range(const Vec& v) noexcept {
    return detail::is_finite(v) && detail::largest_component(v) <= largest_setting<ScalarOf<Vec>>;
}

template <GlmVector Vec>
[[nodiscard]] Validation validate_vector(std::string_view name, const Vec& v) noexcept {
    return Validation().finite(name, v).that(detail::is_in_range(v), name, " must be within ",
                                             largest_setting<ScalarOf<Vec>>, " on every axis");
}

template <GlmVector Vec>
[[nodiscard]] Result<> validate(const Planet<Vec>& planet) noexcept {
    constexpr auto largest = largest_setting<ScalarOf<Vec>>;
    return detail::validate_vector("centre", planet.centre)
        .within("pull", planet.pull, -largest, largest)
        .within("full_radius", planet.full_radius, 0, largest)
        .within("fade_radius", planet.fade_radius, 0, largest)
        .that(planet.fade_radius >= planet.full_radius, "fade_radius must be at least full_radius, ",
              planet.full_radius, ", got ", planet.fade_radius)
        .within("solid_radius", planet.solid_radius, 0, largest)
        .known("fade", planet.fade, Fade::smoothstep)
        .result();
}

template <GlmVector Vec>
[[nodiscard]] Result<> validate(const PointMass<Vec>& mass) noexcept {
    constexpr auto largest = largest_setting<ScalarOf<Vec>>;
    return detail::validate_vector("centre", mass.centre)
        .finite("strength", mass.strength)
        .within("softening", mass.softening, 0, largest)
        .within("solid_radius", mass.solid_radius, 0, largest)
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

template <GlmVector Vec>
[[nodiscard]] Result<> validate(const Settings<Vec>& settings) noexcept {
    constexpr auto largest = largest_setting<ScalarOf<Vec>>;
    if (settings.has_bad_scale)
        return make_error("the units_per_metre given to scaled must be finite and above 0");
    return detail::validate_vector("uniform", settings.uniform)
        .passes(detail::validate_each("planets", settings.planets))
        .passes(detail::validate_each("point_masses", settings.point_masses))
        .within("linear_drag", settings.linear_drag, 0, largest)
        .within("quadratic_drag", settings.quadratic_drag, 0, largest)
        .within("mutual_softening", settings.mutual_softening, 0, largest)
        .known("method", settings.method, Method::leapfrog)
        .result();
}

} // namespace TACTICA_NAMESPACE::gravity::detail
