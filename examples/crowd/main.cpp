// A circle of units swaps sides while two columns meet in a corridor. Each unit only wants to walk straight
// to its goal; avoidance turns that into a safe velocity.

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

namespace {

constexpr float dt = 1.0f / 30;
constexpr float walking_speed = 2;
constexpr float top_speed = 3;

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

/// Points each walker at its goal, slowing over the last half second. Returns how many are there.
std::size_t aim(Scene& scene) {
    std::size_t arrived = 0;
    for (Walker& walker : scene.walkers) {
        const glm::vec2 way = walker.goal - walker.position;
        walker.wanted_velocity = way * (walking_speed / std::max(glm::length(way), walking_speed / 2));
        if (glm::length(way) < 0.1f) ++arrived;
    }
    return arrived;
}

} // namespace

int main(int argc, char** argv) {
    namespace avoidance = tactica::avoidance;
    using tactica::view;

    int count = 250;
    avoidance::Settings settings;
    example::Arguments arguments("crowd",
                                 "A circle of units swaps sides, and two columns meet in a corridor.");
    arguments.number("--units", count, 2, 1000, "how many stand in the circle");
    arguments.number("--horizon", settings.horizon, 0.5f, 5, "how many seconds ahead units look");
    if (const auto status = arguments.parse(argc, argv)) return *status;

    tactica::Random random(arguments.seed);
    const float radius = std::max(5.0f, 0.2f * static_cast<float>(count));
    Scene scene;
    add_circle(scene, count, radius, random);
    add_corridor(scene, -radius - 5, random);
    Picture picture(scene, {std::max(radius + 3, 44.0f), radius + 9});

    auto crowd = avoidance::Crowd::create(settings);
    if (!crowd) return arguments.refuse(crowd.error().message);
    const auto walls = avoidance::Walls::create(scene.walls);
    if (!walls) return arguments.refuse(walls.error().message);

    std::size_t arrived = 0;
    float seconds = 0;
    for (int tick = 0; arrived < scene.walkers.size() && seconds < 120 + 2 * radius; ++tick) {
        seconds = static_cast<float>(tick) * dt;
        arrived = aim(scene);
        if (tick % 3 == 0 || arrived == scene.walkers.size()) picture.draw(scene, seconds, arrived);
        const auto report = crowd->step({.positions = view(scene.walkers, &Walker::position),
                                         .velocities = view(scene.walkers, &Walker::velocity),
                                         .wanted_velocities = view(scene.walkers, &Walker::wanted_velocity),
                                         .radii = view(scene.walkers, &Walker::radius),
                                         .top_speeds = top_speed,
                                         .priorities = view(scene.walkers, &Walker::priority)},
                                        dt, *walls);
        if (!report) return arguments.refuse(report.error().message);
        for (Walker& walker : scene.walkers) walker.position += walker.velocity * dt;
    }

    std::printf("%zu of %zu units reached their goals in %.1f s.\n", arrived, scene.walkers.size(),
                static_cast<double>(seconds));
    if (const auto saved = picture.save(arguments.out); !saved)
        return arguments.refuse(saved.error().message);
    return 0;
}
