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
    /// In metres.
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
    /// In metres.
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
    /// In metres.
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

/// The kinds of Bounds.
enum class BoundsShape : std::uint8_t {
    /// Boids fly anywhere.
    none,
    box,    ///< Boids turn back before its faces.
    sphere, ///< Boids turn back before its surface.
    wrap,   ///< A boid that leaves a box comes in opposite, and sees across the seam.
};

/// Where a flock stays. Make one with `soft_box`, `soft_sphere` or `wrap_around`.
template <GlmVector Vec>
struct Bounds {
    /// It says which of the other fields count.
    BoundsShape shape = BoundsShape::none;
    /// The corner of a box with the least coordinates, within 1e15 of the origin.
    Vec low = Vec(0);
    /// The opposite corner.
    Vec high = Vec(0);
    /// A sphere's centre, in metres.
    Vec centre = Vec(0);
    /// A sphere's radius, in metres.
    ScalarOf<Vec> radius = 0;
};

/// A box between two corners. Boids steer to stay inside, and may stray a little.
template <GlmVector Vec>
[[nodiscard]] Bounds<Vec> soft_box(const Vec& low, const Vec& high) noexcept {
    return {.shape = BoundsShape::box, .low = low, .high = high};
}

/// A ball, or a disc in 2D. Boids steer to stay inside, and may stray a little.
template <GlmVector Vec>
[[nodiscard]] Bounds<Vec> soft_sphere(const Vec& centre, ScalarOf<Vec> radius) noexcept {
    return {.shape = BoundsShape::sphere, .centre = centre, .radius = radius};
}

/// A box that boids leave by one side and enter by the other. Each side must be at least twice the flock's
/// `radius`.
template <GlmVector Vec>
[[nodiscard]] Bounds<Vec> wrap_around(const Vec& low, const Vec& high) noexcept {
    return {.shape = BoundsShape::wrap, .low = low, .high = high};
}

/// What a flock reacts to besides itself, lent for one tick. Every boid is tested against every goal,
/// predator and plane, but only against the spheres near it.
template <GlmVector Vec>
struct Surroundings {
    /// Where the flock stays; by default anywhere.
    Bounds<Vec> bounds{};
    /// Each boid chases the nearest that it notices.
    std::span<const Goal<Vec>> goals{};
    /// Each boid flees all that it notices.
    std::span<const Predator<Vec>> predators{};
    /// Round obstacles, which may move.
    std::span<const Sphere<Vec>> spheres{};
    /// Endless floors and walls.
    std::span<const Plane<Vec>> planes{};
    /// The engine's own geometry; by default none.
    Level<Vec> level{};
};

} // namespace TACTICA_NAMESPACE::boids
