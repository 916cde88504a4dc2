#pragma once

// A layout: its planets and its asteroids.

#include "examples/lander/asteroids.hpp"
#include "examples/lander/planets.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace lander {

inline constexpr float drag = 0.1f;

/// Flights only read it, so any number may share one.
template <class Vec>
struct World {
    /// What the rocket feels: the planets' gravity, and drag.
    gravity::Field<Vec> field;
    Asteroids<Vec> asteroids;

    explicit World(const std::vector<Planet<Vec>>& planets, const std::vector<Asteroid<Vec>>& rocks = {})
        : field(*gravity::Field<Vec>::create({.planets = planets, .quadratic_drag = drag})),
          asteroids(planets, rocks) {}

    [[nodiscard]] const std::vector<Planet<Vec>>& planets() const { return field.settings().planets; }
};

/// Each purpose has layouts of its own, so a pilot is never judged on those that shaped it.
enum class Purpose : std::uint8_t { flying, training, choosing };

/// The planets take turns as the asteroids' hosts.
template <class Vec>
World<Vec> make_world(std::uint64_t seed, Purpose purpose = Purpose::flying, std::size_t asteroids = 0) {
    tactica::Random random(seed, static_cast<std::uint64_t>(purpose));
    const std::vector<Planet<Vec>> planets = place_planets<Vec>(random);
    std::vector<Asteroid<Vec>> rocks;
    rocks.reserve(asteroids);
    for (std::size_t i = 0; i < asteroids; ++i)
        rocks.push_back(place_asteroid(planets[i % planet_count], random));
    return World<Vec>(planets, rocks);
}

} // namespace lander
