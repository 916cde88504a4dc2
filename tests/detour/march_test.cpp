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

/// The middle of a polygon that the filter lets through.
glm::vec2 any_ground(const support::DetourMesh& level, tactica::Random& random) {
    int polygon = 0;
    do {
        polygon = static_cast<int>(random.below(static_cast<std::uint32_t>(level.polygon_count())));
    } while (level.is_excluded(polygon));
    const std::vector<glm::vec2> corners = level.corners(polygon);
    glm::vec2 sum(0);
    for (const glm::vec2& corner : corners) sum += corner;
    return sum / static_cast<float>(corners.size());
}

TEST_CASE("a formation marches across a Recast mesh through the adapter") {
    const auto level = support::recast_mesh();
    if (!level) return;
    auto finder = support::must(
        tactica::detour::Pathfinder::create(level->query, level->filter, support::recast::settings));
    const auto walls =
        support::must(tactica::avoidance::Walls::create(finder.collect_walls(support::recast::agent_radius)));
    tactica::Random random(6);
    tactica::Path path;
    for (int marches = 0; marches < 8;) {
        const glm::vec2 start = any_ground(*level, random);
        const glm::vec2 goal = any_ground(*level, random);
        const bool is_reachable = finder.find_path(start, goal, path) == tactica::Reach::complete;
        if (!is_reachable || path.points.size() < 5 || glm::distance(start, goal) < 30) continue;
        CAPTURE(marches);
        ++marches;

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
}

} // namespace
} // namespace detour_march
