#include "recast_mesh.hpp"

#include <tactica/avoidance.hpp>
#include <tactica/core/random.hpp>
#include <tactica/formation.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace detour_march {
namespace {

namespace formation = tactica::formation;

constexpr float radius = 0.5f;
constexpr float dt = 0.05f;

/// Twelve units that start on one spot.
struct Squad {
    formation::Formation troop = support::must(formation::Formation::create(
        {.layout = {.units_per_line = 4, .spacing = 1.4f, .line_spacing = 1.4f}}));
    tactica::avoidance::Crowd crowd = support::must(tactica::avoidance::Crowd::create({.horizon = 0.5f}));
    std::vector<std::uint64_t> ids;
    std::vector<glm::vec2> positions, velocities, wanted;
    float furthest_off_mesh = 0;

    explicit Squad(glm::vec2 start) : positions(12, start), velocities(12, glm::vec2(0)), wanted(velocities) {
        for (std::uint64_t id = 0; id < 12; ++id) {
            ids.push_back(id);
            troop.add(id);
        }
    }

    void tick(tactica::detour::Pathfinder& finder, const tactica::avoidance::Walls& walls) {
        troop.step({.ids = ids,
                    .positions = positions,
                    .radii = radius,
                    .speeds = 3.0f,
                    .wanted_velocities = wanted},
                   dt, finder);
        crowd.step({.positions = positions,
                    .velocities = velocities,
                    .wanted_velocities = wanted,
                    .radii = radius,
                    .top_speeds = 3.9f},
                   dt, walls);
        for (std::size_t i = 0; i < positions.size(); ++i) {
            positions[i] += velocities[i] * dt;
            furthest_off_mesh = std::max(
                furthest_off_mesh, glm::distance(positions[i], finder.nearest_point(positions[i]).value()));
        }
    }
};

void check_march(tactica::detour::Pathfinder& finder, glm::vec2 start, glm::vec2 goal) {
    const auto walls =
        support::must(tactica::avoidance::Walls::create(finder.collect_walls(support::recast::agent_radius)));
    Squad squad(start);
    squad.troop.move_to({.goal = goal});
    for (int tick = 0; tick < 2400 && squad.troop.state() != formation::State::arrived; ++tick)
        squad.tick(finder, walls);
    CHECK(squad.troop.state() == formation::State::arrived);
    CHECK(glm::distance(squad.troop.leader(), goal) < 0.01f);
    CHECK(squad.furthest_off_mesh < 0.01f);
    for (std::size_t i = 0; i < squad.troop.size(); ++i) {
        const formation::Post post = squad.troop.post(i);
        CHECK(glm::distance(squad.positions[post.id], post.place) < 0.7f);
        CHECK(glm::distance(post.place, goal) < 17);
    }
}

TEST_CASE("with default settings, a formation marches under a bridge and over a hill") {
    for (int variant = 0; variant < 8; ++variant) {
        CAPTURE(variant);
        const auto level = support::recast::build(
            support::recast::hill_and_bridge((variant & 1) != 0, (variant & 2) != 0), variant < 4 ? 0 : 32);
        auto finder = support::must(tactica::detour::Pathfinder::create(level->query, level->filter));
        check_march(finder, {5, 14}, {83, 12});
        check_march(finder, {57, 12}, {20, 14});
    }
}

TEST_CASE("with default settings, a formation marches across a level with all its floors" *
          ON_REFERENCE_DATA) {
    tactica::Random random(6);
    tactica::Path path;
    for (const int tile_cells : {0, 32, 57}) {
        CAPTURE(tile_cells);
        const auto level = support::recast_mesh(tile_cells);
        auto finder = support::must(tactica::detour::Pathfinder::create(level->query, level->filter));
        // The yard, over which the level's bridges and roofs run.
        std::vector<glm::vec3> yard = support::polygon_middles(level->mesh);
        std::erase_if(yard,
                      [](glm::vec3 middle) { return middle.y > -2 || middle.x > 27 || middle.z < -25; });
        const auto any_ground = [&] {
            const glm::vec3 middle = yard[random.below(static_cast<std::uint32_t>(yard.size()))];
            return glm::vec2(middle.x, middle.z);
        };
        for (int marches = 0; marches < 8;) {
            const glm::vec2 start = any_ground();
            const glm::vec2 goal = any_ground();
            const bool is_reachable = finder.find_path(start, goal, path) == tactica::Reach::complete;
            if (!is_reachable || path.points.size() < 5 || glm::distance(start, goal) < 30) continue;
            CAPTURE(marches);
            ++marches;
            check_march(finder, start, goal);
        }
    }
}

} // namespace
} // namespace detour_march
