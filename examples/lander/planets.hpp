#pragma once

// Five planets to land on, in order, and the clock that everything among them moves by.

#include "examples/lander/space.hpp"

#include <tactica/gravity.hpp>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace lander {

namespace gravity = tactica::gravity;
using gravity::Planet;

inline constexpr std::size_t planet_count = 5;
inline constexpr float surface_gravity = 9.81f;

inline constexpr int steps_per_second = 50;
inline constexpr float dt = 1.0f / steps_per_second;
inline constexpr int steps_per_leg = 120 * steps_per_second;

template <class Vec>
Planet<Vec> planet_of_size(Vec centre, float size) {
    return {.centre = centre,
            .pull = surface_gravity,
            .full_radius = 2 * size,
            .fade_radius = 3 * size,
            .solid_radius = size / 2};
}

/// A chain whose zones of full gravity do not overlap. The origin takes up room like a planet.
template <class Vec>
std::vector<Planet<Vec>> place_planets(tactica::Random& random) {
    std::vector<Planet<Vec>> chain{planet_of_size(Vec(0), random.uniform(40, 90))};
    for (int attempt = 1; chain.size() <= planet_count; ++attempt) {
        if (attempt % 200 == 0) chain.resize(1); // The chain has walled itself in.
        Planet<Vec> next = planet_of_size(chain.back().centre, random.uniform(40, 90));
        const float distance = chain.back().full_radius + next.full_radius + random.uniform(10, 30);
        next.centre += random_direction<Vec>(random) * distance;
        const auto is_clear_of = [&](const Planet<Vec>& earlier) {
            return length(next.centre - earlier.centre) > next.full_radius + earlier.full_radius;
        };
        if (std::all_of(chain.begin(), chain.end(), is_clear_of)) chain.push_back(next);
    }
    chain.erase(chain.begin());
    return chain;
}

} // namespace lander
