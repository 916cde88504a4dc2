#pragma once

// Asteroids fall through the planets' gravity and bounce off their ground. Nothing that the rocket does moves
// them, so their paths are worked out once for a layout, and every flight on it reads the same table.

#include "examples/lander/planets.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

namespace lander {

template <class Vec>
struct Asteroid {
    Vec position = Vec(0);
    Vec velocity = Vec(0);
    float radius = 1;
};

/// On a circle round its host, in any plane and either sense, until other planets pull it off. Out to 5/6 of
/// the full radius it has too little energy ever to leave the planets.
template <class Vec>
Asteroid<Vec> place_asteroid(const Planet<Vec>& host, tactica::Random& random) {
    const Vec outward = random_direction<Vec>(random);
    Vec sideways(0);
    while (length(sideways) < 0.1f) sideways = across(random_direction<Vec>(random), outward);
    const float distance = host.full_radius * random.uniform(0.5f, 0.8f);
    return {.position = host.centre + outward * distance,
            .velocity = unit(sideways) * std::sqrt(host.pull * distance),
            .radius = random.uniform(2, 5)};
}

/// The table has a row this many of the rocket's steps apart. The straight line between two rows is within
/// 5 cm of an orbit.
inline constexpr int steps_per_row = 10;
inline constexpr float seconds_per_row = steps_per_row * dt;
/// The longest flight, and some seconds for the radar to look past its end.
inline constexpr int asteroid_steps = steps_per_leg * static_cast<int>(planet_count) + 5 * steps_per_second;

template <class Vec>
class Asteroids {
public:
    /// Where all of them are at one step.
    struct Positions {
        const Vec* before = nullptr;
        const Vec* after = nullptr;
        float share = 0;

        Vec operator[](std::size_t i) const { return before[i] + (after[i] - before[i]) * share; }
    };

    /// They feel no drag, which would bring every one to the ground within seconds.
    Asteroids(const std::vector<Planet<Vec>>& planets, std::vector<Asteroid<Vec>> asteroids) {
        if (asteroids.empty()) return;
        auto field = *gravity::Field<Vec>::create({.planets = planets});
        for (const Asteroid<Vec>& asteroid : asteroids) radii_.push_back(asteroid.radius);
        table_.reserve(row_count * size());
        std::vector<Asteroid<Vec>> before;
        for (std::size_t row = 0; row < row_count; ++row) {
            for (const Asteroid<Vec>& asteroid : asteroids) table_.push_back(asteroid.position);
            before = asteroids;
            field.step({.positions = tactica::view(asteroids, &Asteroid<Vec>::position),
                        .velocities = tactica::view(asteroids, &Asteroid<Vec>::velocity)},
                       seconds_per_row);
            for (std::size_t i = 0; i < size(); ++i) bounce(field, before[i], asteroids[i]);
        }
        top_speed_ = longest_move() / seconds_per_row;
    }

    [[nodiscard]] std::size_t size() const { return radii_.size(); }
    [[nodiscard]] float radius(std::size_t i) const { return radii_[i]; }
    /// Of any of them, at any time.
    [[nodiscard]] float top_speed() const { return top_speed_; }

    /// From step 0. After `asteroid_steps` they stand still.
    [[nodiscard]] Positions at(int step) const {
        step = std::min(step, asteroid_steps);
        const Vec* const row = table_.data() + static_cast<std::size_t>(step / steps_per_row) * size();
        return {row, row + size(), static_cast<float>(step % steps_per_row) / steps_per_row};
    }

private:
    static constexpr std::size_t row_count = asteroid_steps / steps_per_row + 2;

    /// If a step met the ground, takes it again in two parts, with a bounce between that loses no speed.
    static void bounce(const gravity::Field<Vec>& field, const Asteroid<Vec>& before, Asteroid<Vec>& after) {
        gravity::Body<Vec> body{before.position, before.velocity};
        const auto impact =
            field.first_impact(body, {after.position, after.velocity}, seconds_per_row, before.radius);
        if (!impact) return;
        body = gravity::step(body, 0, impact->time, field);
        body.velocity -= impact->normal * (2 * std::min(dot(body.velocity, impact->normal), 0.0f));
        body = gravity::step(body, 0, seconds_per_row - impact->time, field);
        after = {body.position, body.velocity, before.radius};
    }

    [[nodiscard]] float longest_move() const {
        float squared = 0;
        for (std::size_t i = size(); i < table_.size(); ++i) {
            const Vec move = table_[i] - table_[i - size()];
            squared = std::max(squared, dot(move, move));
        }
        return std::sqrt(squared);
    }

    std::vector<float> radii_;
    std::vector<Vec> table_;
    float top_speed_ = 0;
};

} // namespace lander
