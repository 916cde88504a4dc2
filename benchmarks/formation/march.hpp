#pragma once

// One march of 40 units across a grid map, judged against the grid itself.

#include "benchmarks/support/scenarios.hpp"

#include <tactica/avoidance.hpp>
#include <tactica/core/random.hpp>
#include <tactica/formation.hpp>
#include <tactica/navigation.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <queue>
#include <set>
#include <tuple>
#include <vector>

namespace marches {

namespace formation = tactica::formation;

inline constexpr std::size_t unit_count = 40;
inline constexpr float radius = 0.35f;
inline constexpr float speed = 3;
inline constexpr float catch_up = 1.3f;
inline constexpr float dt = 1.0f / 20;

struct Unit {
    std::uint64_t id = 0;
    glm::vec2 position = glm::vec2(0);
    glm::vec2 velocity = glm::vec2(0);
    glm::vec2 wanted = glm::vec2(0);
};

struct World {
    example::GridMap map;
    tactica::navigation::Mesh mesh;
    tactica::avoidance::Walls walls;

    explicit World(const example::GridMap& grid)
        : map(grid),
          mesh(*tactica::navigation::Mesh::from_grid(
              {.width = map.width, .height = map.height, .walkable = map.walkable, .agent_radius = radius})),
          walls(*tactica::avoidance::Walls::create(mesh.walls())) {}

    /// The distance to the nearest blocked cell, up to 1.
    [[nodiscard]] float clearance(glm::vec2 point) const {
        const glm::ivec2 cell(glm::floor(point));
        float least = 1;
        for (int y = cell.y - 1; y <= cell.y + 1; ++y) {
            for (int x = cell.x - 1; x <= cell.x + 1; ++x) {
                if (map.is_walkable(x, y)) continue;
                const glm::vec2 corner(x, y);
                least = std::min(least, glm::distance(point, glm::clamp(point, corner, corner + 1.0f)));
            }
        }
        return least;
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

struct Tally {
    double marches = 0;
    double arrivals = 0;
    double ticks = 0;
    double marching_ticks = 0;
    double ticks_in_shape = 0;
    double unit_ticks_in_walls = 0;
    double unit_ticks_overlapping = 0;
};

[[nodiscard]] inline float spread_of(const std::vector<glm::vec2>& points) {
    const auto count = static_cast<float>(points.size());
    glm::vec2 mean(0);
    for (const glm::vec2& point : points) mean += point / count;
    float sum = 0;
    for (const glm::vec2& point : points) sum += glm::dot(point - mean, point - mean);
    return std::sqrt(sum / count);
}

/// 8 by 5 ranks, 1 apart, behind a leader at `leader`.
[[nodiscard]] inline std::vector<glm::vec2> ranks_at(glm::vec2 leader, glm::vec2 facing) {
    std::vector<glm::vec2> slots;
    for (int line = 0; line < 5; ++line) {
        for (int file = 0; file < 8; ++file) {
            slots.push_back(leader - facing * static_cast<float>(line) +
                            glm::vec2(-facing.y, facing.x) * (static_cast<float>(file) - 3.5f));
        }
    }
    return slots;
}

[[nodiscard]] inline float distance_to_nearest(glm::vec2 point, const std::vector<glm::vec2>& others) {
    float least = 1e9f;
    for (const glm::vec2& other : others) least = std::min(least, glm::distance(point, other));
    return least;
}

class March {
public:
    March(const World& world, const bench::Scenario& scenario)
        : world_(world), scenario_(scenario), finder_(world.mesh) {
        for (const glm::vec2& centre : world.cells_near(scenario.start, unit_count)) {
            units.push_back({.id = units.size(), .position = centre});
            troop.add(units.back().id);
        }
        troop.move_to({.goal = scenario.goal});
    }

    std::vector<Unit> units;
    formation::Formation troop = *formation::Formation::create({.catch_up = catch_up});

    [[nodiscard]] double seconds_allowed() const { return 60 + 3 * scenario_.optimal_length / double{speed}; }

    /// Returns whether all have been still for a second, in their slots.
    bool tick(Tally& tally) {
        using tactica::view;
        troop.step({.ids = view(units, &Unit::id),
                    .positions = view(units, &Unit::position),
                    .radii = radius,
                    .speeds = speed,
                    .wanted_velocities = view(units, &Unit::wanted)},
                   dt, finder_);
        crowd_.step({.positions = view(units, &Unit::position),
                     .velocities = view(units, &Unit::velocity),
                     .wanted_velocities = view(units, &Unit::wanted),
                     .radii = radius,
                     .top_speeds = speed * catch_up},
                    dt, world_.walls);
        bool is_still = true;
        for (Unit& unit : units) {
            unit.position += unit.velocity * dt;
            is_still = is_still && glm::length(unit.velocity) < 0.05f;
        }
        still_ticks_ = is_still ? still_ticks_ + 1 : 0;
        count_faults(tally);
        return still_ticks_ >= 20 && are_all_in_slots();
    }

    /// Why the place where it ended is wrong, or null.
    [[nodiscard]] const char* fault_at_end() {
        if (glm::distance(troop.leader(), scenario_.goal) > 0.01f) return "the leader is not at the goal";
        std::vector<glm::vec2> slots;
        for (std::size_t i = 0; i < troop.size(); ++i) {
            const glm::vec2 slot = troop.post(i).place;
            if (distance_to_nearest(slot, slots) < 0.9f) return "two slots are under 0.9 apart";
            if (world_.clearance(slot) < radius - 0.01f) return "a slot is in a wall";
            slots.push_back(slot);
        }
        const std::vector<glm::vec2> layout = ranks_at(scenario_.goal, troop.facing());
        for (const glm::vec2& slot : layout) {
            if (fits(slot) && distance_to_nearest(slot, slots) > 0.01f) return "a slot that fits was moved";
        }
        float furthest_moved = 0;
        for (const glm::vec2& slot : slots) {
            if (distance_to_nearest(slot, layout) > 0.01f)
                furthest_moved = std::max(furthest_moved, on_foot(slot));
        }
        // Free ground is a cell with a spacing and a radius clear of every slot.
        for (const glm::vec2& centre : world_.cells_near(scenario_.goal, 4 * unit_count)) {
            if (distance_to_nearest(centre, slots) >= 1 + radius && on_foot(centre) < furthest_moved - 1) {
                return "a slot was moved past nearer free ground";
            }
        }
        return nullptr;
    }

    void run(Tally& tally) {
        const auto most_ticks = static_cast<int>(seconds_allowed() / double{dt});
        int ticks = 1;
        while (ticks <= most_ticks && !tick(tally)) ++ticks;
        tally.marches += 1;
        tally.arrivals += ticks <= most_ticks && fault_at_end() == nullptr ? 1 : 0;
    }

private:
    [[nodiscard]] bool are_all_in_slots() const {
        for (std::size_t i = 0; i < troop.size(); ++i) {
            const formation::Post post = troop.post(i);
            if (glm::distance(units[post.id].position, post.place) > 0.5f) return false;
        }
        return true;
    }

    /// Whether a unit can walk straight from the goal to `slot`, with a hair to spare.
    [[nodiscard]] bool fits(glm::vec2 slot) const {
        for (int i = 0; i <= 200; ++i) {
            const glm::vec2 point = glm::mix(scenario_.goal, slot, static_cast<float>(i) / 200);
            if (world_.clearance(point) < radius + 0.05f) return false;
        }
        return true;
    }

    [[nodiscard]] float on_foot(glm::vec2 point) {
        tactica::Path path;
        if (finder_.find_path(scenario_.goal, point, path) != tactica::Reach::complete) return 1e9f;
        float length = 0;
        for (std::size_t i = 1; i < path.points.size(); ++i)
            length += glm::distance(path.points[i - 1], path.points[i]);
        return length;
    }

    void count_faults(Tally& tally) {
        positions_.clear();
        for (const Unit& unit : units) positions_.push_back(unit.position);
        constexpr float too_near = 0.75f * 2 * radius;
        for (const glm::vec2& position : positions_) {
            int touching = -1; // Itself.
            for (const glm::vec2& other : positions_) {
                touching += glm::dot(other - position, other - position) < too_near * too_near ? 1 : 0;
            }
            tally.unit_ticks_overlapping += touching > 0 ? 1 : 0;
            tally.unit_ticks_in_walls += world_.clearance(position) < radius - 0.01f ? 1 : 0;
        }
        tally.ticks += 1;
        if (still_ticks_ > 0 && troop.state() == formation::State::arrived) return;
        tally.marching_ticks += 1;
        tally.ticks_in_shape += spread_of(positions_) <= 1.3f * layout_spread_ ? 1 : 0;
    }

    const World& world_;
    bench::Scenario scenario_;
    tactica::navigation::Pathfinder finder_;
    tactica::avoidance::Crowd crowd_ =
        *tactica::avoidance::Crowd::create({.horizon = 0.5f, .wall_horizon = 0.1f, .range = 3});
    std::vector<glm::vec2> positions_;
    float layout_spread_ = spread_of(ranks_at(glm::vec2(0), glm::vec2(1, 0)));
    int still_ticks_ = 0;
};

/// `count` of a map's walkable scenarios, drawn with `seed`.
[[nodiscard]] inline std::vector<bench::Scenario> draw(std::vector<bench::Scenario> scenarios,
                                                       std::size_t count, std::uint64_t seed) {
    std::erase_if(scenarios, [](const bench::Scenario& scenario) { return !scenario.is_walkable(); });
    tactica::Random(seed).shuffle(scenarios);
    scenarios.resize(std::min(count, scenarios.size()));
    return scenarios;
}

} // namespace marches
