// The law-of-cosines quadratic, and Ferrari's closed form for the quartic.

#include "benchmarks/intercept/gun.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace aiming {
namespace {

void aim_straight(Gun& gun) {
    const glm::vec3 offset = gun.target - gun.position;
    const float a = glm::dot(gun.target_velocity, gun.target_velocity) - gun.speed * gun.speed;
    const float b = 2 * glm::dot(offset, gun.target_velocity);
    const float c = glm::dot(offset, offset);
    const float discriminant = b * b - 4 * a * c;
    float time = 0;
    if (discriminant >= 0) {
        const float root = std::sqrt(discriminant);
        const float one = (-b - root) / (2 * a);
        const float other = (-b + root) / (2 * a);
        time = std::min(one, other) > 0 ? std::min(one, other) : std::max(one, other);
    }
    gun.time = time > 0 ? time : 0;
    gun.direction = time > 0 ? glm::normalize(offset + gun.target_velocity * time) : glm::vec3(0);
}

/// Of x^3 + a x^2 + b x + c.
double largest_cubic_root(double a, double b, double c) {
    const double third = a / 3;
    const double p = b / 3 - third * third;
    const double q = (c - third * b) / 2 + third * third * third;
    const double discriminant = q * q + p * p * p;
    if (discriminant < 0) {
        const double size = std::sqrt(-p);
        return 2 * size * std::cos(std::acos(std::clamp(q / (p * size), -1.0, 1.0)) / 3) - third;
    }
    const double part = std::cbrt(-q - std::copysign(std::sqrt(discriminant), q));
    return (part != 0 ? part - p / part : 0) - third;
}

/// The least positive root of t^4 + a t^3 + b t^2 + c t + d, or 0.
double first_quartic_root(double a, double b, double c, double d) {
    const double shift = a / 4;
    const double p = b - 6 * shift * shift;
    const double q = c - 2 * b * shift + 8 * shift * shift * shift;
    const double r = d - c * shift + b * shift * shift - 3 * shift * shift * shift * shift;
    const double z = largest_cubic_root(2 * p, p * p - 4 * r, -q * q);
    if (z <= 0) return 0;
    const double w = std::sqrt(z);
    const double skew = q / w;
    double first = 0;
    for (const double sign : {1.0, -1.0}) {
        const double discriminant = -z - 2 * (p - sign * skew);
        if (discriminant < 0) continue;
        const double half_width = std::sqrt(discriminant) / 2;
        const double centre = -sign * w / 2 - shift;
        const double time = centre - half_width > 0 ? centre - half_width : centre + half_width;
        if (time > 0 && (first == 0 || time < first)) first = time;
    }
    return first;
}

void aim_ballistic(Gun& gun, const glm::vec3& gravity) {
    const glm::dvec3 offset = glm::dvec3(gun.target) - glm::dvec3(gun.position);
    const glm::dvec3 velocity(gun.target_velocity);
    const glm::dvec3 bend = glm::dvec3(gravity) * -0.5;
    const double speed = gun.speed;
    const double scale = 1 / glm::dot(bend, bend);
    const double time = first_quartic_root(
        2 * glm::dot(velocity, bend) * scale,
        (glm::dot(velocity, velocity) + 2 * glm::dot(offset, bend) - speed * speed) * scale,
        2 * glm::dot(offset, velocity) * scale, glm::dot(offset, offset) * scale);
    gun.time = static_cast<float>(time);
    gun.direction =
        time > 0 ? glm::vec3(glm::normalize(offset + (velocity + bend * time) * time)) : glm::vec3(0);
}

} // namespace

void straight_textbook(Guns& guns) {
    for (Gun& gun : guns) aim_straight(gun);
}

void ballistic_textbook(Guns& guns) {
    for (Gun& gun : guns) aim_ballistic(gun, earth());
}

} // namespace aiming
