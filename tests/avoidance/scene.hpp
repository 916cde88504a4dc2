#pragma once

#include <tactica/avoidance.hpp>
#include <tactica/core/random.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <numbers>
#include <vector>

namespace scenes {

namespace avoidance = tactica::avoidance;
using glm::vec2;
using tactica::detail::distance;
using tactica::detail::length;

struct Walker {
    vec2 position = vec2(0);
    vec2 goal = vec2(0);
    float radius = 0.5f;
    /// At 0 it wants to stand wherever it is.
    float speed = 2;
    float top_speed = 3;
    std::int32_t priority = 0;
    std::uint32_t layers = 1;
    std::uint32_t mask = 1;
    vec2 velocity = vec2(0);
    vec2 wanted = vec2(0);
    std::uint32_t team = 0;
    bool holds_ground = false;
    std::uint64_t id = 0;
    float acceleration = 0;
    float turn_rate = 0;
    bool moves_along_facing = false;
    vec2 facing = vec2(0);
    bool has_arrived = false;
    std::uint32_t held_up_by = 0;
};

/// A small engine: each walker heads straight for its goal, and moves by velocity times dt with no clamping.
struct Scene {
    std::vector<Walker> walkers{};
    avoidance::Settings settings{};
    avoidance::Walls walls{};
    float dt = 0.05f;
    bool tells_goals = false;
    bool tells_ids = false;
    bool tells_limits = false;

    float seconds = 0;
    /// The deepest overlap seen so far, as a share of the summed radii.
    float worst_overlap = 0;
    avoidance::Crowd crowd = *avoidance::Crowd::create();

    [[nodiscard]] avoidance::Units units() {
        avoidance::Units views{.positions = tactica::view(walkers, &Walker::position),
                               .velocities = tactica::view(walkers, &Walker::velocity),
                               .wanted_velocities = tactica::view(walkers, &Walker::wanted),
                               .radii = tactica::view(walkers, &Walker::radius),
                               .top_speeds = tactica::view(walkers, &Walker::top_speed),
                               .priorities = tactica::view(walkers, &Walker::priority),
                               .layers = tactica::view(walkers, &Walker::layers),
                               .masks = tactica::view(walkers, &Walker::mask),
                               .teams = tactica::view(walkers, &Walker::team),
                               .holds_ground = tactica::view(walkers, &Walker::holds_ground),
                               .held_up_by = tactica::view(walkers, &Walker::held_up_by)};
        if (tells_ids) views.ids = tactica::view(walkers, &Walker::id);
        if (tells_goals) {
            views.goals = tactica::view(walkers, &Walker::goal);
            views.arrived = tactica::view(walkers, &Walker::has_arrived);
        }
        if (tells_limits) {
            views.accelerations = tactica::view(walkers, &Walker::acceleration);
            views.turn_rates = tactica::view(walkers, &Walker::turn_rate);
            views.moves_along_facing = tactica::view(walkers, &Walker::moves_along_facing);
            views.facings = tactica::view(walkers, &Walker::facing);
        }
        return views;
    }

    void aim() {
        for (Walker& walker : walkers) {
            walker.wanted =
                tactica::detail::limited((walker.goal - walker.position) / std::max(dt, 0.2f), walker.speed);
        }
    }

    void move() {
        if (!crowd.set_settings(settings) || !crowd.step(units(), dt, walls)) std::abort();
        for (Walker& walker : walkers) walker.position += walker.velocity * dt;
        seconds += dt;
        worst_overlap = std::max(worst_overlap, overlap());
    }

    void tick() {
        aim();
        move();
    }

    void run(float duration) {
        run_until(duration, [] { return false; });
    }

    /// Whether `is_done` came true within `limit` more seconds.
    template <class Done>
    bool run_until(float limit, const Done& is_done) {
        for (long left = std::lround(limit / dt); left > 0 && !is_done(); --left) tick();
        return is_done();
    }

    [[nodiscard]] bool all_arrive(float limit, float tolerance = 0.1f) {
        return run_until(limit, [&] {
            return std::all_of(walkers.begin(), walkers.end(), [&](const Walker& walker) {
                return walker.speed == 0 || distance(walker.position, walker.goal) < tolerance;
            });
        });
    }

    [[nodiscard]] float overlap() const {
        float deepest = 0;
        for (const Walker& a : walkers) {
            for (const Walker* b = walkers.data(); b != &a; ++b) {
                const float touching = a.radius + b->radius;
                if (std::abs(a.position.x - b->position.x) >= touching) continue;
                deepest = std::max(deepest, 1 - distance(a.position, b->position) / touching);
            }
        }
        return deepest;
    }

    [[nodiscard]] float fastest() const {
        float speed = 0;
        for (const Walker& walker : walkers) speed = std::max(speed, length(walker.velocity));
        return speed;
    }

    void add_block(vec2 corner, int columns, int rows, float spacing, const Walker& kind,
                   vec2 trip = vec2(0)) {
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                Walker& walker = walkers.emplace_back(kind);
                walker.position = corner + vec2(column, row) * spacing;
                walker.goal = walker.position + trip;
            }
        }
    }

    void add_circle(int count, float radius, const Walker& kind = {}) {
        for (int i = 0; i < count; ++i) {
            const float angle =
                2 * std::numbers::pi_v<float> * static_cast<float>(i) / static_cast<float>(count);
            Walker& walker = walkers.emplace_back(kind);
            walker.position = vec2(tactica::math::cos(angle), tactica::math::sin(angle)) * radius;
            walker.goal = -walker.position;
        }
    }
};

/// The walls around a closed outline, with the ground on their left.
[[nodiscard]] inline std::vector<tactica::Wall> outline(const std::vector<vec2>& corners, float clearance) {
    std::vector<tactica::Wall> walls;
    walls.reserve(corners.size());
    for (std::size_t i = 0; i < corners.size(); ++i) {
        walls.push_back({corners[i], corners[(i + 1) % corners.size()], clearance});
    }
    return walls;
}

/// How far a point is outside an outline; 0 inside it.
[[nodiscard]] inline float depth_outside(const std::vector<vec2>& corners, vec2 place) {
    const glm::dvec2 point(place);
    bool is_inside = false;
    double nearest = 1e30;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const glm::dvec2 a(corners[i]);
        const glm::dvec2 b(corners[(i + 1) % corners.size()]);
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)) {
            is_inside = !is_inside;
        }
        nearest = std::min(nearest, distance(point, tactica::detail::nearest_on_segment(point, a, b)));
    }
    return is_inside ? 0 : static_cast<float>(nearest);
}

/// Two rooms as a mesh gives them to units of radius 0.35: the door at x = 0 is 0.3 wide, with bevels.
[[nodiscard]] inline std::vector<vec2> two_rooms(vec2 origin = vec2(0)) {
    std::vector<vec2> corners{{-12, -6},       {-0.85f, -6},    {-0.85f, -0.35f}, {-0.65f, -0.15f},
                              {0.65f, -0.15f}, {0.85f, -0.35f}, {0.85f, -6},      {12, -6}};
    for (std::size_t i = 0; i < 8; ++i) corners.push_back(-corners[i]);
    for (vec2& corner : corners) corner += origin;
    return corners;
}

} // namespace scenes
