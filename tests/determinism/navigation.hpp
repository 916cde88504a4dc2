#pragma once

#include "scenario.hpp"

#include <tactica/core/random.hpp>
#include <tactica/navigation.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace determinism {

inline void query_mesh(Run& run, const tactica::navigation::Mesh& mesh, float extent,
                       tactica::Random& random) {
    const auto point = [&] {
        const float x = random.uniform(-extent / 8, extent);
        const float y = random.uniform(-extent / 8, extent);
        return glm::vec2(x, y);
    };
    for (const tactica::Wall& wall : mesh.walls()) run.record(wall.from);
    tactica::navigation::Pathfinder finder{mesh};
    tactica::Path path;
    glm::vec2 unit = point();
    for (int query = 0; query < 151; ++query) {
        // A mesh is saved as its input, and a finder holds only scratch memory.
        if (run.reloads && query == 75) finder = tactica::navigation::Pathfinder{mesh};
        const glm::vec2 from = point();
        const glm::vec2 to = point();
        run.record(finder.find_path(from, to, path));
        for (const glm::vec2& corner : path.points) run.record(corner);
        run.record(*finder.nearest_point(to));
        const tactica::Walk walk = finder.walk(from, to);
        run.record(walk.end);
        run.record(walk.normal);
        unit = mesh.slide(unit, to);
        run.record(unit);
    }
}

/// Limits, landmarks, a shared search and a follower.
inline void search_mesh(Run& run, tactica::navigation::Mesh mesh, float extent, tactica::Random& random) {
    namespace navigation = tactica::navigation;
    const auto point = [&] {
        const float x = random.uniform(0, extent);
        return glm::vec2(x, random.uniform(0, extent));
    };
    must(mesh.set_landmarks(5));
    navigation::Pathfinder finder{mesh};
    navigation::SharedSearch shared{mesh};
    navigation::Follower follower{.goal = point()};
    must(shared.set_goal(follower.goal));
    // How the work is divided must not matter.
    while (!shared.advance(run.reloads ? 7 : 1000)) {
    }
    tactica::Path path;
    glm::vec2 unit = point();
    for (std::uint32_t query = 0; query < 60; ++query) {
        const glm::vec2 from = point();
        run.record(finder.find_path_within(from, point(), {.length = extent, .work = 20 * query}, path));
        for (const glm::vec2& corner : path.points) run.record(corner);
        if (const auto next = shared.next_corner(from)) run.record(next->point * next->distance_to_goal);
        unit = mesh.slide(unit, unit + must(navigation::follow(follower, unit, 0.25f, finder, path)) / 4.0f);
        run.record(unit);
    }
}

inline void run_navigation(Run& run) {
    using tactica::navigation::Mesh;
    tactica::Random random(31);
    for (const float radius : {0.0f, 0.23f, 0.61f}) {
        std::vector<std::uint8_t> cells(std::size_t{61} * 47);
        for (std::uint8_t& cell : cells) cell = random.chance(radius > 0.5f ? 0.04f : 0.25f) ? 0 : 1;
        const Mesh mesh = must(Mesh::from_grid(
            {.width = 61, .height = 47, .walkable = cells, .cell_size = 0.7f, .agent_radius = radius}));
        query_mesh(run, mesh, 45, random);
        search_mesh(run, mesh, 40, random);

        // The same ground turned and far from the origin, as loose triangles with some left out.
        std::vector<glm::vec2> vertices;
        std::vector<std::uint32_t> indices;
        for (std::size_t index = 0; index < mesh.triangle_count(); ++index) {
            const auto [a, b, c] = mesh.triangle(index);
            if (random.chance(0.02f) || tactica::detail::cross(glm::vec2(b - a), glm::vec2(c - a)) < 1e-3f)
                continue;
            for (const glm::vec2& corner : {c, b, a}) {
                indices.push_back(static_cast<std::uint32_t>(vertices.size()));
                vertices.push_back(tactica::detail::rotated(corner, glm::vec2(0.96f, 0.28f)) +
                                   glm::vec2(19, 7));
            }
        }
        query_mesh(run, must(Mesh::from_polygons({.vertices = vertices, .indices = indices})), 60, random);
    }
}

} // namespace determinism
