#pragma once

#include <tactica/boids/detail/tuning.hpp>
#include <tactica/boids/settings.hpp>
#include <tactica/core/detail/columns/axis_columns.hpp>
#include <tactica/core/math.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>

namespace TACTICA_NAMESPACE::boids::detail {

/// The settings in the form that the kernel wants. Distances named `_squared` are compared with `<`.
struct Rules {
    float sight = 0;
    /// How far separation reaches; 0 if it is off.
    float elbow_room = 0;
    float separation_squared = 0;
    float alignment_squared = 0;
    float cohesion_squared = 0;
    /// Boids closer than this are on one spot.
    float touching_squared = 0;
    float separation_gain = 0;
    float alignment_gain = 0;
    float cohesion_gain = 0;
    /// How hard boids on one spot push off.
    float scatter_gain = 0;
    /// The cosine of half the view angle, times its own size.
    float view_limit = -1;
    bool has_blind_spot = false;
    /// Whether alignment and cohesion heed all that is in sight.
    bool has_one_radius = false;
    std::uint32_t cap = 0;

    explicit Rules(const Settings& settings) noexcept
        : cap(static_cast<std::uint32_t>(settings.neighbour_cap)) {
        const float separation = settings.radius * settings.separation_reach;
        float alignment = settings.alignment_weight > 0 ? settings.radius * settings.alignment_reach : 0;
        float cohesion = settings.cohesion_weight > 0 ? settings.radius * settings.cohesion_reach : 0;
        sight = (std::max)(alignment, cohesion);
        if (settings.separation_weight > 0 || sight == 0) sight = (std::max)(sight, separation);
        if (alignment == 0) alignment = sight;
        if (cohesion == 0) cohesion = sight;
        has_one_radius = alignment == sight && cohesion == sight;

        elbow_room = settings.separation_weight > 0 ? separation : 0;
        separation_squared = separation * separation;
        alignment_squared = alignment * alignment;
        cohesion_squared = cohesion * cohesion;
        touching_squared = separation_squared * touching_share_squared;
        separation_gain = settings.separation_weight / separation;
        alignment_gain = settings.alignment_weight / settings.top_speed;
        cohesion_gain = settings.cohesion_weight / cohesion;
        scatter_gain = settings.separation_weight * scatter_strength;
        has_blind_spot = settings.view_angle < 2 * std::numbers::pi_v<float>;
        if (has_blind_spot) {
            const float cosine = math::cos(settings.view_angle / 2);
            view_limit = cosine * std::abs(cosine);
        }
    }
};

/// What their neighbours make of the boids, by slot: each axis of the pull, in shares of the top
/// acceleration, and then the number of flockmates.
template <int D>
using Urges = AxisColumns<float, D + 1>;

} // namespace TACTICA_NAMESPACE::boids::detail
