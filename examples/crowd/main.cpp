// A circle of units swaps sides, two columns meet in a corridor, and fifty riders charge through fifty. Each
// unit only wants to walk straight to its goal; avoidance turns that into a safe velocity.

#include "examples/support/arguments.hpp"
#include "picture.hpp"
#include "scene.hpp"

#include <tactica/avoidance.hpp>
#include <tactica/core/math.hpp>
#include <tactica/core/random.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <numbers>
#include <vector>

namespace {

constexpr float dt = 1.0f / 30;

void add_circle(Scene& scene, int count, float radius, tactica::Random& random) {
    const int important = static_cast<int>(random.below(static_cast<std::uint32_t>(count)));
    for (int i = 0; i < count; ++i) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / static_cast<float>(count);
        const glm::vec2 place = glm::vec2(tactica::math::cos(angle), tactica::math::sin(angle)) * radius;
        Walker walker{.position = place, .goal = -place, .team = place.x < 0 ? 0 : 1};
        if (i == important) {
            walker.priority = 1;
            walker.team = 2;
        }
        scene.walkers.push_back(walker);
    }
}

/// Each column is three files wide, and fills the corridor alone.
void add_corridor(Scene& scene, float y, tactica::Random& random) {
    for (const float side : {-1.9f, 1.9f}) scene.walls.push_back({{-42, y + side}, {42, y + side}});
    for (int line = 0; line < 10; ++line) {
        for (const float file : {-1.2f, 0.0f, 1.2f}) {
            const float x = 20 + 2 * static_cast<float>(line);
            const float dawdle = random.uniform(0, 0.5f);
            scene.walkers.push_back(
                {.position = {-x - dawdle, y + file}, .goal = {58 - x, y + file}, .team = 0});
            scene.walkers.push_back({.position = {x, y + file}, .goal = {x - 58, y + file}, .team = 1});
        }
    }
}

/// Five ranks of ten on each side, with every file aimed at one of the other's.
void add_charge(Scene& scene, float y, float spacing, tactica::Random& random) {
    for (const float way : {1.0f, -1.0f}) {
        for (int rank = 0; rank < 5; ++rank) {
            for (int file = 0; file < 10; ++file) {
                const float x = 25 + spacing * static_cast<float>(rank);
                const float aside = spacing * (static_cast<float>(file) - 4.5f) + random.uniform(-0.1f, 0.1f);
                scene.walkers.push_back({.position = {-way * x, y + aside},
                                         .goal = {way * (50 + 4 * spacing - x), y + aside},
                                         .radius = 0.6f,
                                         .speed = 6,
                                         .top_speed = 7,
                                         .team = way > 0 ? 0 : 1,
                                         .is_rider = true,
                                         .acceleration = 4,
                                         .turn_rate = 2 * std::numbers::pi_v<float> / 3,
                                         .facing = {way, 0}});
            }
        }
    }
}

[[nodiscard]] tactica::avoidance::Units units_of(std::vector<Walker>& walkers) {
    using tactica::view;
    return {.positions = view(walkers, &Walker::position),
            .velocities = view(walkers, &Walker::velocity),
            .wanted_velocities = view(walkers, &Walker::wanted_velocity),
            .radii = view(walkers, &Walker::radius),
            .top_speeds = view(walkers, &Walker::top_speed),
            .priorities = view(walkers, &Walker::priority),
            .goals = view(walkers, &Walker::goal),
            .accelerations = view(walkers, &Walker::acceleration),
            .turn_rates = view(walkers, &Walker::turn_rate),
            .moves_along_facing = view(walkers, &Walker::is_rider),
            .facings = view(walkers, &Walker::facing)};
}

/// Points each walker at its goal, slowing over the last half second. Returns how many are there.
std::size_t aim(Scene& scene) {
    std::size_t arrived = 0;
    for (Walker& walker : scene.walkers) {
        const glm::vec2 way = walker.goal - walker.position;
        walker.wanted_velocity = way * (walker.speed / std::max(glm::length(way), walker.speed / 2));
        if (glm::length(way) < 0.1f) ++arrived;
    }
    return arrived;
}

} // namespace

int main(int argc, char** argv) {
    namespace avoidance = tactica::avoidance;

    int count = 250;
    float spacing = 3;
    avoidance::Settings settings;
    example::Arguments arguments(
        "crowd", "A circle of units swaps sides, two columns meet in a corridor, and cavalry charges.");
    arguments.number("--units", count, 2, 1000, "how many stand in the circle");
    arguments.number("--horizon", settings.horizon, 0.5f, 5, "how many seconds ahead units look");
    arguments.number("--spacing", spacing, 1.5f, 4, "how many metres apart the riders start");
    if (const auto status = arguments.parse(argc, argv)) return *status;

    tactica::Random random(arguments.seed);
    const float radius = std::max(5.0f, 0.2f * static_cast<float>(count));
    Scene scene;
    add_circle(scene, count, radius, random);
    add_corridor(scene, -radius - 5, random);
    add_charge(scene, -radius - 12 - 5 * spacing, spacing, random);

    auto crowd = avoidance::Crowd::create(settings);
    if (!crowd) return arguments.refuse(crowd.error().message);
    const auto walls = avoidance::Walls::create(scene.walls);
    if (!walls) return arguments.refuse(walls.error().message);
    const float half_width = std::max(radius + 3, 44.0f);
    Picture picture(*walls, {-half_width, -radius - 15 - 10 * spacing}, {half_width, radius + 3});

    std::size_t arrived = 0;
    float seconds = 0;
    for (int tick = 0; arrived < scene.walkers.size() && seconds < 120 + 2 * radius; ++tick) {
        seconds = static_cast<float>(tick) * dt;
        arrived = aim(scene);
        const auto report = crowd->step(units_of(scene.walkers), dt, *walls);
        if (!report) return arguments.refuse(report.error().message);
        if (tick % 3 == 0 || arrived == scene.walkers.size()) picture.draw(scene, *crowd, seconds, arrived);
        for (Walker& walker : scene.walkers) walker.position += walker.velocity * dt;
    }

    std::printf("%zu of %zu units reached their goals in %.1f s.\n", arrived, scene.walkers.size(),
                static_cast<double>(seconds));
    if (const auto saved = picture.save(arguments.out); !saved)
        return arguments.refuse(saved.error().message);
    return 0;
}
