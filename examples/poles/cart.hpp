#pragma once

// Two poles hinged on one cart (Wieland, 1991), in metres, radians and seconds.

#include <tactica/core/math.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>

namespace poles {

inline constexpr double degree = std::numbers::pi / 180;
inline constexpr double track_limit = 2.4;
inline constexpr double angle_limit = 36 * degree;
inline constexpr double top_force = 10;
inline constexpr double seconds_per_action = 0.02;

inline constexpr double cart_mass = 1;
inline constexpr std::array<double, 2> pole_masses{0.1, 0.01};
inline constexpr std::array<double, 2> half_lengths{0.5, 0.05};
inline constexpr double gravity = 9.8;
inline constexpr double hinge_friction = 2e-6;

/// The long pole comes first. Angles are from upright, positive towards +x.
struct Cart {
    double position = 0;
    double velocity = 0;
    std::array<double, 2> angles{0.07, 0};
    std::array<double, 2> spins{0, 0};
};

[[nodiscard]] inline bool has_failed(const Cart& cart) {
    return std::abs(cart.position) > track_limit || std::abs(cart.angles[0]) > angle_limit ||
           std::abs(cart.angles[1]) > angle_limit;
}

struct SineCosine {
    double sine;
    double cosine;
};

/// Training is mostly this function, and a standing pole's angle is small: Taylor's series is within 1e-12.
[[nodiscard]] inline SineCosine sine_cosine(double angle) {
    if (std::abs(angle) > 0.65) return {tactica::math::sin(angle), tactica::math::cos(angle)};
    const double a2 = angle * angle;
    const double a4 = a2 * a2;
    const double a8 = a4 * a4;
    const double sine = (1 - a2 * (1.0 / 6)) + a4 * (1.0 / 120 - a2 * (1.0 / 5040)) +
                        a8 * (1.0 / 362880 - a2 * (1.0 / 39916800));
    const double cosine = (1 - a2 * 0.5) + a4 * (1.0 / 24 - a2 * (1.0 / 720)) +
                          a8 * ((1.0 / 40320 - a2 * (1.0 / 3628800)) + a4 * (1.0 / 479001600));
    return {angle * sine, cosine};
}

/// How fast each field changes.
[[nodiscard]] inline Cart rates(const Cart& cart, double force) {
    std::array<double, 2> cosines{};
    std::array<double, 2> topples{};
    double mass = cart_mass;
    for (std::size_t pole = 0; pole < 2; ++pole) {
        const auto [sine, cosine] = sine_cosine(cart.angles[pole]);
        const double moment = pole_masses[pole] * half_lengths[pole];
        const double spin = cart.spins[pole];
        cosines[pole] = cosine;
        topples[pole] = gravity * sine - hinge_friction / moment * spin;
        force += moment * spin * spin * sine - 0.75 * pole_masses[pole] * cosine * topples[pole];
        mass += pole_masses[pole] * (1 - 0.75 * cosine * cosine);
    }
    Cart rate{.position = cart.velocity, .velocity = force / mass, .angles = cart.spins};
    for (std::size_t pole = 0; pole < 2; ++pole) {
        rate.spins[pole] = 0.75 / half_lengths[pole] * (topples[pole] - rate.velocity * cosines[pole]);
    }
    return rate;
}

[[nodiscard]] inline Cart moved(const Cart& cart, const Cart& rate, double dt) {
    return {cart.position + rate.position * dt,
            cart.velocity + rate.velocity * dt,
            {cart.angles[0] + rate.angles[0] * dt, cart.angles[1] + rate.angles[1] * dt},
            {cart.spins[0] + rate.spins[0] * dt, cart.spins[1] + rate.spins[1] * dt}};
}

/// One action: two Runge-Kutta steps under a steady force.
inline void push(Cart& cart, double force) {
    constexpr double dt = seconds_per_action / 2;
    for (int step = 0; step < 2; ++step) {
        const Cart first = rates(cart, force);
        const Cart second = rates(moved(cart, first, dt / 2), force);
        const Cart third = rates(moved(cart, second, dt / 2), force);
        const Cart fourth = rates(moved(cart, third, dt), force);
        cart = moved(moved(moved(moved(cart, first, dt / 6), second, dt / 3), third, dt / 3), fourth, dt / 6);
    }
}

} // namespace poles
