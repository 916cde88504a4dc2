#pragma once

// What the marching benchmarks share: a grid map to judge against, and units that a Stepper steers, avoidance
// keeps apart, and nothing clamps.

#include "benchmarks/support/scenarios.hpp"

#include <tactica/avoidance.hpp>
#include <tactica/core/random.hpp>
#include <tactica/formation.hpp>
#include <tactica/navigation.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <queue>
#include <set>
#include <tuple>
#include <vector>

namespace marches {

namespace formation = tactica::formation;

inline constexpr float radius = 0.35f;
inline constexpr float speed = 3;
inline constexpr float catch_up = 1.3f;
inline constexpr int ticks_per_second = 20;
inline constexpr float dt = 1.0f / ticks_per_second;
/// The length of a walk that does not exist.
inline constexpr float out_of_reach = 1e9f;

struct Unit {
    /// Also its index in the array.
    std::uint64_t id = 0;
    glm::vec2 position = glm::vec2(0);
    float radius = marches::radius;
    glm::vec2 velocity = glm::vec2(0);
    glm::vec2 wanted = glm::vec2(0);
};

struct World {
    example::GridMap map;
    /// The radius that the mesh is built for.
    float largest_radius;
    tactica::navigation::Mesh mesh;
    tactica::avoidance::Walls walls;

    explicit World(const example::GridMap& grid, float largest = radius)
        : map(grid), largest_radius(largest),
          mesh(*tactica::navigation::Mesh::from_grid(
              {.width = map.width, .height = map.height, .walkable = map.walkable, .agent_radius = largest})),
          walls(*tactica::avoidance::Walls::create(mesh.walls())) {}

    /// The distance to the nearest blocked cell, up to `largest_radius` rounded up.
    [[nodiscard]] float clearance(glm::vec2 point) const {
        const glm::ivec2 cell(glm::floor(point));
        const int reach = static_cast<int>(largest_radius) + 1;
        auto least = static_cast<float>(reach);
        for (int y = cell.y - reach; y <= cell.y + reach; ++y) {
            for (int x = cell.x - reach; x <= cell.x + reach; ++x) {
                if (map.is_walkable(x, y)) continue;
                const glm::vec2 corner(x, y);
                least = std::min(least, glm::distance(point, glm::clamp(point, corner, corner + 1.0f)));
            }
        }
        return least;
    }

    /// Whether the largest unit can walk straight between two points, with a hair to spare.
    [[nodiscard]] bool is_clear(glm::vec2 from, glm::vec2 to) const {
        for (int i = 0; i <= 200; ++i) {
            if (clearance(glm::mix(from, to, static_cast<float>(i) / 200)) < largest_radius * 8 / 7)
                return false;
        }
        return true;
    }

    /// The `count` cell centres nearest on foot to that of `start`.
    [[nodiscard]] std::vector<glm::vec2> cells_near(glm::vec2 start, std::size_t count) const {
        using Entry = std::tuple<float, int, int>;
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
        std::set<std::pair<int, int>> seen;
        std::vector<glm::vec2> centres;
        open.emplace(0.0f, static_cast<int>(start.x), static_cast<int>(start.y));
        while (!open.empty() && centres.size() < count) {
            const auto [distance, x, y] = open.top();
            open.pop();
            if (!seen.emplace(x, y).second) continue;
            centres.push_back(glm::vec2(x, y) + 0.5f);
            for (int dy = -1; dy <= 1; ++dy) {
                for (int dx = -1; dx <= 1; ++dx) {
                    if (map.is_walkable(x + dx, y + dy) && map.is_walkable(x + dx, y) &&
                        map.is_walkable(x, y + dy)) {
                        open.emplace(distance + glm::length(glm::vec2(dx, dy)), x + dx, y + dy);
                    }
                }
            }
        }
        return centres;
    }
};

/// A wall from x = `wall` that is `thickness` cells thick, with a gate half way along it.
[[nodiscard]] inline example::GridMap map_with_gate(glm::ivec2 size, int wall, int thickness,
                                                    int gate_width) {
    example::GridMap map{.width = size.x, .height = size.y};
    const int gate = size.y / 2 - gate_width / 2;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const bool is_wall = x >= wall && x < wall + thickness && (y < gate || y >= gate + gate_width);
            map.walkable.push_back(is_wall ? 0 : 1);
        }
    }
    return map;
}

/// `count` of a map's walkable scenarios, drawn with `seed`.
[[nodiscard]] inline std::vector<bench::Scenario> draw(std::vector<bench::Scenario> scenarios,
                                                       std::size_t count, std::uint64_t seed) {
    std::erase_if(scenarios, [](const bench::Scenario& scenario) { return !scenario.is_walkable(); });
    tactica::Random(seed).shuffle(scenarios);
    scenarios.resize(std::min(count, scenarios.size()));
    return scenarios;
}

[[nodiscard]] inline float on_foot(tactica::navigation::Pathfinder& finder, glm::vec2 from, glm::vec2 to) {
    tactica::Path path;
    if (finder.find_path(from, to, path) != tactica::Reach::complete) return out_of_reach;
    float length = 0;
    for (std::size_t i = 1; i < path.points.size(); ++i)
        length += glm::distance(path.points[i - 1], path.points[i]);
    return length;
}

[[nodiscard]] inline double seconds_allowed(double length) {
    return 60 + 3 * length / double{speed};
}

[[nodiscard]] inline glm::vec2 on_map(glm::vec2 offset, glm::vec2 leader, glm::vec2 facing) {
    return leader + facing * offset.x + glm::vec2(-facing.y, facing.x) * offset.y;
}

/// Full ranks, 1 apart, behind a leader at `leader`.
[[nodiscard]] inline std::vector<glm::vec2> ranks_at(glm::vec2 leader, glm::vec2 facing, int files = 8,
                                                     int lines = 5) {
    std::vector<glm::vec2> slots;
    for (int line = 0; line < lines; ++line) {
        for (int file = 0; file < files; ++file) {
            slots.push_back(
                on_map(glm::vec2(-line, static_cast<float>(2 * file + 1 - files) / 2), leader, facing));
        }
    }
    return slots;
}

[[nodiscard]] inline float distance_to_nearest(glm::vec2 point, const std::vector<glm::vec2>& others) {
    float least = out_of_reach;
    for (const glm::vec2& other : others) least = std::min(least, glm::distance(point, other));
    return least;
}

[[nodiscard]] inline bool all_are_near(const std::vector<glm::vec2>& points,
                                       const std::vector<glm::vec2>& others, float reach) {
    return std::ranges::all_of(points,
                               [&](glm::vec2 point) { return distance_to_nearest(point, others) <= reach; });
}

class Field {
public:
    std::vector<Unit> units;
    std::vector<formation::Formation> formations;

    /// Open ground.
    Field() = default;
    explicit Field(const World& world)
        : world_(&world), finder_(std::in_place, world.mesh), crowd_(crowd_for(world.largest_radius)) {}

    /// A formation of new units at `positions`. The reference holds until the next one.
    formation::Formation& add(const std::vector<glm::vec2>& positions,
                              const formation::Settings& settings = {.catch_up = catch_up}) {
        formations.push_back(*formation::Formation::create(settings));
        for (const glm::vec2& position : positions) {
            units.push_back({.id = units.size(), .position = position});
            formations.back().add(units.back().id);
        }
        return formations.back();
    }

    void steer() {
        using tactica::view;
        const auto report =
            stepper_.step(formations,
                          {.ids = view(units, &Unit::id),
                           .positions = view(units, &Unit::position),
                           .radii = view(units, &Unit::radius),
                           .speeds = speed,
                           .wanted_velocities = view(units, &Unit::wanted)},
                          dt, finder_ ? tactica::NavigatorRef(*finder_) : tactica::NavigatorRef());
        has_failed_ = has_failed_ || !report || report->skipped + report->lost > 0;
    }

    void move() {
        using tactica::view;
        const auto report = crowd_.step({.positions = view(units, &Unit::position),
                                         .velocities = view(units, &Unit::velocity),
                                         .wanted_velocities = view(units, &Unit::wanted),
                                         .radii = view(units, &Unit::radius),
                                         .top_speeds = speed * catch_up},
                                        dt, world_ != nullptr ? world_->walls : no_walls_);
        has_failed_ = has_failed_ || !report;
        bool is_still = true;
        for (Unit& unit : units) {
            unit.position += unit.velocity * dt;
            is_still = is_still && glm::length(unit.velocity) < 0.05f;
        }
        ++ticks_;
        still_ticks_ = is_still ? still_ticks_ + 1 : 0;
    }

    void tick() {
        steer();
        move();
    }

    [[nodiscard]] double seconds() const { return static_cast<double>(ticks_) / ticks_per_second; }
    [[nodiscard]] bool is_still() const { return still_ticks_ > 0; }

    /// Whether all have been still for a second, in their slots, and no step was refused or lost a unit.
    [[nodiscard]] bool is_at_rest() const {
        if (has_failed_ || still_ticks_ < ticks_per_second) return false;
        for (const formation::Formation& troop : formations) {
            for (std::size_t i = 0; i < troop.size(); ++i) {
                const formation::Post post = troop.post(i);
                if (!(glm::distance(units[post.id].position, post.place) <= 0.5f)) return false;
            }
        }
        return true;
    }

    /// Ticks until all are at rest, and calls `watch` after each. Gives the time when the last unit stopped,
    /// or nothing if they are not at rest by `limit` seconds.
    std::optional<double> run(double limit, const auto& watch) {
        while (seconds() < limit) {
            tick();
            watch();
            if (is_at_rest()) return static_cast<double>(ticks_ - still_ticks_) / ticks_per_second;
        }
        return std::nullopt;
    }

    std::optional<double> run(double limit) {
        return run(limit, [] {});
    }

    [[nodiscard]] std::vector<glm::vec2> positions_of(const formation::Formation& troop) const {
        std::vector<glm::vec2> positions;
        positions.reserve(troop.size());
        for (std::size_t i = 0; i < troop.size(); ++i) positions.push_back(units[troop.post(i).id].position);
        return positions;
    }

private:
    [[nodiscard]] static tactica::avoidance::Crowd crowd_for(float largest_radius) {
        return *tactica::avoidance::Crowd::create(
            {.horizon = 0.5f, .wall_horizon = 0.1f, .range = 3 + 2 * (largest_radius - radius)});
    }

    const World* world_ = nullptr;
    std::optional<tactica::navigation::Pathfinder> finder_;
    tactica::avoidance::Crowd crowd_ = crowd_for(radius);
    tactica::avoidance::Walls no_walls_;
    formation::Stepper stepper_;
    int ticks_ = 0;
    int still_ticks_ = 0;
    bool has_failed_ = false;
};

} // namespace marches
