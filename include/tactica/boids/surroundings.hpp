#pragma once

#include <tactica/core/function_ref.hpp>
#include <tactica/core/vector.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace TACTICA_NAMESPACE::boids {

/// A place to fly to. Each boid chases the nearest goal that it heeds.
template <GlmVector Vec>
struct Goal {
    Vec position = Vec(0);
    /// From 0, which turns it off, to 1000. Near 1 it bends a flock; at 5 it breaks it into a stream.
    float weight = 1;
    /// From how far it is noticed, in metres; 0 or more. From anywhere if not given.
    std::optional<float> radius{};
    /// The only kind that heeds it; every kind if not given.
    std::optional<std::uint32_t> kind{};
};

/// Something to flee, the harder the nearer it is.
template <GlmVector Vec>
struct Predator {
    Vec position = Vec(0);
    /// From 0, which turns it off, to 1000. It must outweigh a goal to drive boids off it.
    float weight = 5;
    /// From how far it is noticed, in metres; 0 or more.
    float radius = 10;
    /// The only kind that heeds it; every kind if not given.
    std::optional<std::uint32_t> kind{};
};

/// A ball to steer around; a disc in 2D.
template <GlmVector Vec>
struct Sphere {
    Vec centre = Vec(0);
    /// In metres; 0 or more.
    ScalarOf<Vec> radius = 1;
    /// In metres per second. Boids allow for it; they do not move the sphere.
    Vec velocity = Vec(0);
};

/// An endless floor or wall; a line in 2D.
template <GlmVector Vec>
struct Plane {
    /// Any point on it.
    Vec point = Vec(0);
    /// Points to the free side. It must be set, and may have any length but 0.
    Vec normal = Vec(0);
};

/// Where a ray meets the level.
template <GlmVector Vec>
struct Hit {
    /// From the ray's start, in metres. At 0, as for a ray that starts inside, the hit is passed over.
    ScalarOf<Vec> distance = 0;
    /// Square to the surface, of any length. Zero stands for a surface that faces the ray.
    Vec normal = Vec(0);
};

/// The engine's own geometry, which is taken to stand still. Give either callable, or both if they know
/// different parts. They are called only on the calling thread. An answer with a NaN or an infinity counts as
/// open space.
template <GlmVector Vec>
struct Level {
    /// The first surface within `length` metres of `from` along the unit `direction`, if there is one.
    Callback<std::optional<Hit<Vec>>(const Vec& from, const Vec& direction, ScalarOf<Vec> length)> raycast{};
    /// How far `point` is from the nearest surface, in metres; below 0 inside. It may fall short of the
    /// truth.
    Callback<ScalarOf<Vec>(const Vec& point)> distance{};
    /// The most calls for one boid in one step; up to 1000, and at least 1, or 16 with `distance`. Fewer see
    /// less. Rays never take more than 9 in 3D and 6 in 2D.
    int most_calls = 32;
};

enum class BoundsShape : std::uint8_t {
    none,
    box,    ///< Boids turn back before its faces.
    sphere, ///< Boids turn back before its surface.
    wrap,   ///< A boid that leaves a box comes in opposite, and sees across the seam.
};

/// Where a flock stays. Make one with `soft_box`, `soft_sphere` or `wrap_around`.
template <GlmVector Vec>
struct Bounds {
    BoundsShape shape = BoundsShape::none;
    /// The corners of a box, within 1e15 of the origin.
    Vec low = Vec(0);
    Vec high = Vec(0);
    /// Those of a sphere.
    Vec centre = Vec(0);
    ScalarOf<Vec> radius = 0;
};

template <GlmVector Vec>
[[nodiscard]] Bounds<Vec> soft_box(const Vec& low, const Vec& high) noexcept {
    return {.shape = BoundsShape::box, .low = low, .high = high};
}

template <GlmVector Vec>
[[nodiscard]] Bounds<Vec> soft_sphere(const Vec& centre, ScalarOf<Vec> radius) noexcept {
    return {.shape = BoundsShape::sphere, .centre = centre, .radius = radius};
}

/// Each side must be at least twice the flock's `radius`.
template <GlmVector Vec>
[[nodiscard]] Bounds<Vec> wrap_around(const Vec& low, const Vec& high) noexcept {
    return {.shape = BoundsShape::wrap, .low = low, .high = high};
}

/// What a flock reacts to besides itself, lent for one tick. Every boid is tested against every goal,
/// predator and plane, but only against the spheres near it.
template <GlmVector Vec>
struct Surroundings {
    Bounds<Vec> bounds{};
    std::span<const Goal<Vec>> goals{};
    std::span<const Predator<Vec>> predators{};
    std::span<const Sphere<Vec>> spheres{};
    std::span<const Plane<Vec>> planes{};
    Level<Vec> level{};
};

} // namespace TACTICA_NAMESPACE::boids
