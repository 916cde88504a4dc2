#pragma once

// Crowds of loose units on a map, for tests and benchmarks.

#include <tests/rts/game.hpp>

#include <array>
#include <cmath>
#include <functional>
#include <queue>
#include <set>
#include <tuple>
#include <vector>

namespace crowds {

using namespace playing;

[[nodiscard]] inline float length_of(const tactica::Path& path) {
    float length = 0;
    for (std::size_t i = 1; i < path.points.size(); ++i)
        length += tactica::detail::distance(path.points[i - 1], path.points[i]);
    return length;
}

/// For kind 0 and team 0. Where there is no way, it is that to the nearest point.
[[nodiscard]] inline float distance_on_foot(navigation::MapPathfinder& finder, glm::vec2 from, glm::vec2 to) {
    tactica::Path path;
    finder.find_path(from, to, path);
    return length_of(path);
}

/// The points of a hexagonal lattice that are nearest to `centre` on foot, the nearest first.
[[nodiscard]] inline std::vector<glm::vec2> packed_places(const navigation::Map& map, glm::vec2 centre,
                                                          std::size_t count, float spacing = 0.8f) {
    navigation::MapPathfinder finder(map);
    centre = finder.nearest_point(centre).value_or(centre);
    const auto point_at = [&](int x, int y) {
        return centre +
               glm::vec2(static_cast<float>(2 * x + y) / 2, static_cast<float>(y) * 0.866f) * spacing;
    };
    using Entry = std::tuple<float, int, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    std::set<std::pair<int, int>> seen{{0, 0}};
    std::vector<glm::vec2> places;
    for (open.emplace(0.0f, 0, 0); !open.empty() && places.size() < count;) {
        const auto [distance, x, y] = open.top();
        open.pop();
        places.push_back(point_at(x, y));
        constexpr std::array<std::pair<int, int>, 6> steps{
            {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};
        for (const auto& [right, up] : steps) {
            const glm::vec2 next = point_at(x + right, y + up);
            if (!finder.walk(places.back(), next).is_blocked && seen.emplace(x + right, y + up).second)
                open.emplace(distance_on_foot(finder, next, centre), x + right, y + up);
        }
    }
    return places;
}

/// How far on foot the last of a crowd stands, if it is packed round `centre`.
[[nodiscard]] inline float packed_distance(const navigation::Map& map, glm::vec2 centre, std::size_t count) {
    navigation::MapPathfinder finder(map);
    return distance_on_foot(finder, packed_places(map, centre, count).back(), centre);
}

inline Ids spawn_packed(Game& game, rts::NewUnit unit, std::size_t count, float spacing = 0.8f) {
    Ids ids;
    for (const glm::vec2 place : packed_places(*game.map, unit.position, count, spacing)) {
        unit.position = place;
        ids.push_back(game.spawn(unit));
    }
    return ids;
}

/// Of the nearest `share` of the units.
[[nodiscard]] inline float furthest_on_foot(const Game& game, glm::vec2 point, double share = 1) {
    navigation::MapPathfinder finder(*game.map);
    std::vector<float> distances;
    distances.reserve(game.units.size());
    for (const Unit& unit : game.units) distances.push_back(distance_on_foot(finder, unit.position, point));
    std::ranges::sort(distances);
    return distances[static_cast<std::size_t>(share * static_cast<double>(distances.size() - 1))];
}

/// How far the centre of any unit is off the ground of kind 0 and team 0.
[[nodiscard]] inline float deepest_in_wall(const Game& game) {
    const navigation::MapPathfinder finder(*game.map);
    float deepest = 0;
    for (const Unit& unit : game.units) {
        const glm::vec2 nearest = finder.nearest_point(unit.position).value_or(glm::vec2(1e9f));
        deepest = std::max(deepest, tactica::detail::distance(unit.position, nearest));
    }
    return deepest;
}

[[nodiscard]] inline float fastest_speed(const Game& game) {
    float fastest = 0;
    for (const Unit& unit : game.units) fastest = std::max(fastest, tactica::detail::length(unit.velocity));
    return fastest;
}

/// Runs a game, and counts how its orders end.
struct Tally {
    std::size_t arrived = 0;
    std::size_t blocked = 0;
    std::size_t planned = 0;
    float seconds = 0;

    void tick(Game& game) { tick_on(game, game.ground()); }

    void tick_on(Game& game, const rts::Ground& ground) {
        planned += game.tick_on(ground).planned;
        seconds += game.dt;
        for (const rts::Event& event : game.world.events())
            ++(event.outcome == rts::Outcome::arrived ? arrived : blocked);
    }

    void run_for(Game& game, float time) {
        for (const float end = seconds + time; seconds < end;) tick(game);
    }

    /// Until so many orders have ended in all, or for at most `time` more.
    void run_until_ended(Game& game, std::size_t count, float time) {
        for (const float end = seconds + time; arrived + blocked < count && seconds < end;) tick(game);
    }
};

} // namespace crowds
