#pragma once

// Combat and avoidance together, on open ground or among walls.

#include <tactica/avoidance.hpp>
#include <tactica/navigation.hpp>
#include <tests/combat/soldiers.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <numbers>
#include <vector>

namespace soldiers {

inline constexpr Soldier swordsman{
    .radius = 0.35f, .top_speed = 3, .range = 0, .health = 1e6f, .takes_places = true};

/// A square map of one-metre cells, open but for some boxes.
class Town {
public:
    struct Box {
        glm::ivec2 low, high;
    };

    Town(int side, std::initializer_list<Box> boxes, float radius = swordsman.radius)
        : mesh(mesh_of(side, boxes, radius)), finder(mesh),
          walls(*tactica::avoidance::Walls::create(mesh.walls())) {}
    Town(const Town&) = delete;
    Town& operator=(const Town&) = delete;

    tactica::navigation::Mesh mesh;
    tactica::navigation::Pathfinder finder;
    tactica::avoidance::Walls walls;

private:
    static tactica::navigation::Mesh mesh_of(int side, std::initializer_list<Box> boxes, float radius) {
        std::vector<std::uint8_t> cells(static_cast<std::size_t>(side) * static_cast<std::size_t>(side), 1);
        for (const Box& box : boxes) {
            for (int y = box.low.y; y < box.high.y; ++y)
                std::fill_n(cells.begin() + y * side + box.low.x, box.high.x - box.low.x, std::uint8_t{0});
        }
        return *tactica::navigation::Mesh::from_grid(
            {.width = side, .height = side, .walkable = cells, .agent_radius = radius});
    }
};

struct Field {
    Army army{};
    Town* town = nullptr;
    float dt = 0.05f;
    combat::Commander commander = *combat::Commander::create({.stickiness = 0.5f});
    tactica::avoidance::Crowd crowd = *tactica::avoidance::Crowd::create({.horizon = 0.5f, .range = 3});

    /// Adds `files` times `ranks` copies. The middle of the first rank is at `front`, and the other ranks
    /// stand `behind` each other.
    void draw_up(Soldier like, int files, int ranks, glm::vec2 front, glm::vec2 behind) {
        for (int rank = 0; rank < ranks; ++rank) {
            for (int file = 0; file < files; ++file) {
                like.id = army.size();
                const float aside = static_cast<float>(file) - static_cast<float>(files - 1) / 2;
                like.position =
                    front + behind * static_cast<float>(rank) + tactica::detail::left_of(behind) * aside;
                army.push_back(like);
            }
        }
    }

    /// The dead stay in the array, on a layer of their own.
    void tick() {
        using tactica::view;
        for (Soldier& unit : army) unit.wanted = glm::vec2(0);
        commander.step(all_views_of(army), dt, town != nullptr ? town->finder : tactica::NavigatorRef());
        const auto layers = view(army, [](const Soldier& unit) { return unit.health > 0 ? 1U : 0U; });
        const tactica::avoidance::Units units{
            .positions = view(army, &Soldier::position),
            .velocities = view(army, &Soldier::velocity),
            .wanted_velocities = view(army, &Soldier::wanted),
            .radii = view(army, &Soldier::radius),
            .top_speeds = view(army, [](const Soldier& unit) { return 1.3f * unit.top_speed; }),
            .layers = layers,
            .masks = layers,
            .teams = view(army, &Soldier::team),
            .holds_ground = view(army, &Soldier::holds_ground)};
        town != nullptr ? crowd.step(units, dt, town->walls) : crowd.step(units, dt);
        for (Soldier& unit : army) {
            unit.wanted = unit.velocity;
            unit.keeps_formation = false;
        }
        carry_out(army, dt);
    }

    void run(float seconds) {
        for (long ticks = std::lround(seconds / dt); ticks > 0; --ticks) tick();
    }

    /// Runs for three seconds. Returns how many struck unit 0 at least twice, and moved under 5 cm in all.
    [[nodiscard]] std::size_t count_standing_strikers() {
        std::vector<float> walked(army.size());
        std::vector<int> blows(army.size());
        for (long ticks = std::lround(3 / dt); ticks > 0; --ticks) {
            tick();
            for (std::size_t i = 0; i < army.size(); ++i) {
                walked[i] += tactica::detail::length(army[i].velocity) * dt;
                blows[i] += army[i].firing_at == 0 ? 1 : 0;
            }
        }
        std::size_t count = 0;
        for (std::size_t i = 0; i < army.size(); ++i) count += blows[i] >= 2 && walked[i] < 0.05f ? 1U : 0U;
        return count;
    }
};

/// Unit 0 is the target, at (40, 40), and 60 swordsmen stand 20 metres off with orders to attack it.
inline Field siege_of(float radius, glm::vec2 half_extent, Town* town, glm::vec2 from = {-1, 0}) {
    Field field{.town = town};
    field.army.push_back({.position = {40, 40},
                          .team = 1,
                          .radius = radius,
                          .top_speed = 0,
                          .range = 0,
                          .health = 1e6f,
                          .half_extent = half_extent});
    Soldier attacker = swordsman;
    attacker.forced_target = 0;
    field.draw_up(attacker, 10, 6, glm::vec2(40) + from * 20.0f, from);
    return field;
}

/// How many swordsmen fit side by side against it, all the way round.
inline float places_round(const Soldier& target) {
    const float curves = 2 * std::numbers::pi_v<float> * (target.radius + swordsman.radius);
    return std::floor((curves + 4 * (target.half_extent.x + target.half_extent.y)) / (2 * swordsman.radius));
}

} // namespace soldiers
