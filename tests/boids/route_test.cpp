// How a single agent gets along paths, past rows of spheres and through a level.

#include "tests/boids/birds.hpp"
#include "tests/boids/levels.hpp"

#include <array>
#include <cmath>
#include <string_view>

namespace birds {
namespace {

/// Long and very short legs, with bends up to a half turn.
template <class Vec>
std::vector<Vec> crooked_path(tactica::Random& random) {
    std::vector<Vec> path{Vec(0)};
    for (int leg = 0; leg < 6; ++leg)
        path.push_back(path.back() + random_point<Vec>(random, random.chance(0.5f) ? 0.6f : 8));
    path.push_back(path[5]);
    return path;
}

template <class Vec>
double distance_to_path(const Vec& point, const std::vector<Vec>& path) {
    double nearest = 1e30;
    for (std::size_t i = 0; i + 1 < path.size(); ++i)
        nearest = std::min<double>(
            nearest, glm::distance(point, tactica::detail::nearest_on_segment(point, path[i], path[i + 1])));
    return nearest;
}

template <class Vec>
std::vector<boids::Sphere<Vec>> row_across_x(int count, float radius, float gap) {
    std::vector<boids::Sphere<Vec>> row;
    row.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i)
        row.push_back({at<Vec>(0, (i - (count - 1) / 2.0) * (2 * radius + gap)), radius});
    return row;
}

/// Whether `arrive` with `avoid` comes to rest on the goal within 25 s, and touches no sphere.
template <class Vec>
bool arrives_among(const std::vector<boids::Sphere<Vec>>& spheres, const Vec& start, const Vec& goal) {
    boids::Agent<Vec> agent{.position = start};
    for (int tick = 0; tick < 750; ++tick) {
        boids::advance(agent, boids::arrive(agent, goal, 1 / 30.0f) + boids::avoid(agent, spheres) * Vec(3),
                       1 / 30.0f);
        for (const auto& sphere : spheres) {
            if (glm::distance(agent.position, sphere.centre) < sphere.radius) return false;
        }
        if (glm::distance(agent.position, goal) < 0.01 && glm::length(agent.velocity) < 0.1) return true;
    }
    return false;
}

} // namespace

TEST_CASE_TEMPLATE("follow_path keeps within its tolerance of any path, and stops on the end", Vec, glm::vec2,
                   glm::dvec3) {
    using Agent = boids::Agent<Vec>;
    tactica::Random random(31);
    for (const Agent& kind :
         {Agent{}, Agent{.top_acceleration = 3}, Agent{.top_speed = 30, .look_ahead = 2},
          Agent{.turn_rate = 3}, Agent{.path_tolerance = 0.05f}, Agent{.path_tolerance = 1}}) {
        for (int trial = 0; trial < 8; ++trial) {
            const std::vector<Vec> path = crooked_path<Vec>(random);
            const float dt = trial % 2 == 0 ? 1 / 30.0f : 1 / 60.0f;
            Agent agent = kind;
            boids::PathProgress progress;
            double furthest = 0;
            bool has_stopped = false;
            for (int tick = 0; tick < 4000 && !has_stopped; ++tick) {
                boids::advance(agent, boids::follow_path(agent, path, progress, dt), dt);
                furthest = std::max(furthest, distance_to_path(agent.position, path));
                has_stopped =
                    glm::distance(agent.position, path.back()) < 1e-3 && glm::length(agent.velocity) < 0.05;
            }
            CHECK(has_stopped);
            CHECK(furthest <= kind.path_tolerance * 1.1);
        }
    }
}

TEST_CASE("follow_path rounds the end of a wall, at full speed on the straights, and does not pass a last "
          "short leg") {
    const levels::Boxes<glm::vec2> wall{{{{20, 0}, {21, 20}}}};
    const std::vector<glm::vec2> path{{18, 3}, {19.5f, 20.5f}, {21.5f, 20.5f}, {21.5f, 3}, {22, 3}};
    boids::Agent<glm::vec2> agent{.position = path[0]};
    boids::PathProgress progress;
    float gap = 9;
    float fastest = 0;
    for (int tick = 0; tick < 420; ++tick) {
        boids::advance(agent, boids::follow_path(agent, path, progress, 1 / 60.0f), 1 / 60.0f);
        gap = std::min(gap, wall.distance(agent.position));
        fastest = std::max(fastest, glm::length(agent.velocity));
        REQUIRE(agent.position.x < 22.001f);
    }
    CHECK(gap > 0.3f);
    CHECK(fastest > 7.99f);
    CHECK(glm::distance(agent.position, path.back()) < 1e-3f);
}

TEST_CASE("follow_path laps a loop though the agent cannot slow down, or a sphere covers a corner") {
    const std::array<glm::vec2, 4> square{{{0, 0}, {40, 0}, {40, 40}, {0, 40}}};
    const std::array spheres{boids::Sphere<glm::vec2>{.centre = square[1], .radius = 1}};
    for (const bool is_covered : {false, true}) {
        boids::Agent<glm::vec2> agent{.least_speed = is_covered ? 0.0f : 8.0f,
                                      .turn_rate = is_covered ? 0.0f : 1.0f};
        boids::PathProgress progress{.loops = true};
        int laps = 0;
        for (int tick = 0; tick < 1600; ++tick) {
            const std::size_t before = progress.point;
            const glm::vec2 dodge = is_covered ? 3.0f * boids::avoid(agent, spheres) : glm::vec2(0);
            boids::advance(agent, boids::follow_path(agent, square, progress, 1 / 30.0f) + dodge, 1 / 30.0f);
            if (progress.point < before) ++laps;
        }
        CHECK(laps == 2);
    }
}

TEST_CASE("follow_path with avoid gets round a sphere on the path, whether its legs are long or short") {
    const std::array spheres{boids::Sphere<glm::vec2>{.centre = {20, 0}, .radius = 2}};
    for (const int legs : {1, 100}) {
        std::vector<glm::vec2> line;
        for (int i = 0; i <= legs; ++i) line.push_back(at<glm::vec2>(40.0 * i / legs));
        boids::Agent<glm::vec2> agent;
        boids::PathProgress progress;
        for (int tick = 0; tick < 600; ++tick) {
            const glm::vec2 along = boids::follow_path(agent, line, progress, 1 / 60.0f);
            boids::advance(agent, along + 3.0f * boids::avoid(agent, spheres), 1 / 60.0f);
        }
        CHECK(glm::distance(agent.position, line.back()) < 1e-3f);
    }
}

TEST_CASE_TEMPLATE("arrive with avoid gets past a row of spheres, and still stops short of one", Vec,
                   glm::vec2, glm::vec3) {
    for (const int count : {2, 5, 10}) {
        for (const float gap : {-1.0f, 0.0f, 1.0f, 2.0f}) {
            CAPTURE(count);
            CAPTURE(gap);
            const auto row = row_across_x<Vec>(count, 2, gap);
            CHECK(arrives_among(row, at<Vec>(-20), at<Vec>(20)));
            CHECK(arrives_among(row, at<Vec>(-3.5, 1), at<Vec>(15, -2)));
            CHECK(arrives_among(row, at<Vec>(-20, 3), at<Vec>(-6)));
        }
    }
}

TEST_CASE("arrive with avoid gets past a wall of spheres in 3D") {
    std::vector<boids::Sphere<glm::vec3>> wall;
    for (const float z : {-6.0f, -2.0f, 2.0f, 6.0f}) {
        for (const auto& sphere : row_across_x<glm::vec3>(6, 2, 0))
            wall.push_back({{0, sphere.centre.y, z}, 2});
    }
    CHECK(arrives_among(wall, {-20, 0, 0}, {20, 0, 0}));
}

TEST_CASE_TEMPLATE("avoid_level keeps an agent inside thin walls, though it is lured into a corner", Vec,
                   glm::vec2, glm::vec3) {
    using Agent = boids::Agent<Vec>;
    levels::Boxes<Vec> room;
    room.add_room(25, 0.05f);
    for (const bool by_rays : {true, false}) {
        const auto level = levels::level_of<Vec>(room, by_rays);
        for (Agent agent : {Agent{}, Agent{.least_speed = 6}, Agent{.least_speed = 4, .turn_rate = 2}}) {
            CHECK(boids::avoid_level(agent, level) == Vec(0));
            float furthest = 0;
            for (int tick = 0; tick < 1500; ++tick) {
                const Vec lure = tick < 750 ? Vec(40) : at<Vec>(-90, 5);
                boids::advance(agent, boids::seek(agent, lure) + 3.0f * boids::avoid_level(agent, level),
                               1 / 60.0f);
                furthest = std::max(furthest, tactica::detail::largest_component(agent.position));
            }
            CHECK(furthest > 18);
            CHECK(furthest < 24.9f);
        }
    }
}

TEST_CASE("a level with too few calls for its distance is refused by name") {
    const levels::Boxes<glm::vec2> hall{{{{10, 2}, {11, 50}}}};
    auto level = levels::level_of<glm::vec2>(hall, false);
    CHECK(boids::validate(level));
    level.most_calls = 8;
    CHECK(std::string_view(boids::validate(level).error().message).starts_with("level.most_calls"));
}

TEST_CASE("avoid_level lets an agent through a door and round a pillar, in any unit of length") {
    for (const bool by_rays : {true, false}) {
        for (const float unit : {1.0f, 100.0f}) {
            levels::Boxes<glm::vec2> hall{{{{10, 2}, {11, 50}}, {{10, -50}, {11, -2}}, {{30, -2}, {34, 2}}}};
            for (auto& box : hall.boxes) box = {box.low * unit, box.high * unit};
            const auto level = levels::level_of<glm::vec2>(hall, by_rays);
            auto agent = boids::scaled(boids::Agent<glm::vec2>{.position = {0, unit}}, unit);
            const glm::vec2 goal(50 * unit, 0);
            for (int tick = 0; tick < 1200; ++tick) {
                boids::advance(
                    agent, boids::arrive(agent, goal, 1 / 60.0f) + 3.0f * boids::avoid_level(agent, level),
                    1 / 60.0f);
                REQUIRE(hall.distance(agent.position) > 0.1f * unit);
            }
            CAPTURE(by_rays);
            CHECK(glm::distance(agent.position, goal) < 0.01f * unit);
        }
    }
}

} // namespace birds
