#pragma once

// What a flock refuses, and what it passes over.

#include <tactica/boids/detail/obstacles.hpp>
#include <tactica/boids/settings.hpp>
#include <tactica/core/detail/validation.hpp>

#include <cstddef>
#include <span>
#include <string_view>

namespace TACTICA_NAMESPACE::boids::detail {

inline constexpr float greatest_weight = 1000;

[[nodiscard]] inline Result<> validate(const Settings& settings) noexcept {
    Validation validation;
    const auto magnitude = [&](std::string_view name, const float& value) {
        validation.above(name, value, 0).within(name, value, least_setting, greatest_setting);
    };
    magnitude("radius", settings.radius);
    magnitude("top_speed", settings.top_speed);
    magnitude("top_acceleration", settings.top_acceleration);
    magnitude("clearance", settings.clearance);
    magnitude("noise_length", settings.noise_length);
    validation.within("separation_weight", settings.separation_weight, 0, greatest_weight)
        .within("separation_reach", settings.separation_reach, 0.001f, 1)
        .within("alignment_weight", settings.alignment_weight, 0, greatest_weight)
        .within("alignment_reach", settings.alignment_reach, 0.001f, 1)
        .within("cohesion_weight", settings.cohesion_weight, 0, greatest_weight)
        .within("cohesion_reach", settings.cohesion_reach, 0.001f, 1)
        .above("view_angle", settings.view_angle, 0)
        .at_least("least_speed", settings.least_speed, 0)
        .within("look_ahead", settings.look_ahead, 0, 1000)
        .within("neighbour_cap", settings.neighbour_cap, 0, 1'000'000)
        .within("cruise_weight", settings.cruise_weight, 0, greatest_weight)
        .within("noise_weight", settings.noise_weight, 0, greatest_weight)
        .finite("cruise_speed", settings.cruise_speed);
    if (!validation.result()) return validation.result();
    return validation
        .that(settings.least_speed <= settings.top_speed, "least_speed must be at most top_speed (",
              settings.top_speed, "), got ", settings.least_speed)
        .that(settings.cruise_speed == 0 || (settings.cruise_speed >= settings.least_speed &&
                                             settings.cruise_speed <= settings.top_speed),
              "cruise_speed must be 0, or from least_speed (", settings.least_speed, ") to top_speed (",
              settings.top_speed, "), got ", settings.cruise_speed)
        .result();
}

template <GlmVector Vec>
[[nodiscard]] Result<> validate(const Bounds<Vec>& bounds, float sight) noexcept {
    using T = ScalarOf<Vec>;
    Validation validation;
    validation.known("bounds.shape", bounds.shape, BoundsShape::wrap);
    if (bounds.shape == BoundsShape::sphere) {
        validation.finite("bounds.centre", bounds.centre).above("bounds.radius", bounds.radius, 0);
    }
    if (bounds.shape != BoundsShape::box && bounds.shape != BoundsShape::wrap) return validation.result();
    for (int axis = 0; axis < dimensions<Vec>; ++axis) {
        validation.within("bounds.low", bounds.low[axis], T(-1e15), T(1e15))
            .within("bounds.high", bounds.high[axis], T(-1e15), T(1e15));
        if (!validation.result()) break;
        const T side = bounds.high[axis] - bounds.low[axis];
        validation.that(side > 0, "bounds.high must be above bounds.low on every axis, got ",
                        bounds.low[axis], " to ", bounds.high[axis]);
        validation.that(bounds.shape != BoundsShape::wrap || side >= 2 * sight,
                        "bounds that wrap must be at least twice the radius wide (", 2 * sight, "), got ",
                        side);
    }
    return validation.result();
}

template <GlmVector Vec>
[[nodiscard]] bool is_usable(const Goal<Vec>& goal) noexcept {
    return detail::is_finite(goal.position) && detail::is_finite(goal.weight) &&
           (!goal.radius || detail::is_finite(*goal.radius));
}

template <GlmVector Vec>
[[nodiscard]] bool is_usable(const Predator<Vec>& predator) noexcept {
    return detail::is_finite(predator.position) && detail::is_finite(predator.weight) &&
           detail::is_finite(predator.radius);
}

/// How many items hold a NaN or an infinity, or what is wrong with one of the others.
template <GlmVector Vec>
[[nodiscard]] Result<std::size_t> count_unusable(const Surroundings<Vec>& surroundings) noexcept {
    Validation validation;
    std::size_t unusable = 0;
    const auto each = [&](std::string_view name, const auto& items, const auto& inspect) {
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (!detail::is_usable(items[i])) {
                ++unusable;
                continue;
            }
            inspect(items[i], [&](bool holds, const auto&... complaint) {
                validation.that(holds, name, "[", i, "].", complaint...);
            });
        }
    };
    const auto attraction = [](float weight, float radius, const auto& expect) {
        expect(weight >= 0 && weight <= greatest_weight, "weight must be from 0 to ", greatest_weight,
               ", got ", weight);
        expect(radius >= 0, "radius must be at least 0, got ", radius);
    };
    each("goals", surroundings.goals, [&](const Goal<Vec>& goal, const auto& expect) {
        attraction(goal.weight, goal.radius.value_or(0.0f), expect);
    });
    each("predators", surroundings.predators, [&](const Predator<Vec>& predator, const auto& expect) {
        attraction(predator.weight, predator.radius, expect);
    });
    each("spheres", surroundings.spheres, [](const Sphere<Vec>& sphere, const auto& expect) {
        expect(sphere.radius >= 0, "radius must be at least 0, got ", sphere.radius);
    });
    each("planes", surroundings.planes, [](const Plane<Vec>& plane, const auto& expect) {
        expect(detail::direction_or(plane.normal, Vec(0)) != Vec(0), "normal must not be zero");
    });
    if (!validation.result()) return validation.result().error();
    return unusable;
}

} // namespace TACTICA_NAMESPACE::boids::detail
