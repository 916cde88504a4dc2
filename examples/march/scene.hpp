#pragma once

// The parade ground, and how the march is drawn.

#include "examples/support/draw_debug.hpp"
#include "examples/support/draw_map.hpp"
#include "examples/support/grid_map.hpp"
#include "examples/support/replay.hpp"

#include <tactica/formation.hpp>

#include <cstdint>
#include <string>
#include <vector>

struct Soldier {
    std::uint64_t id = 0;
    glm::vec2 position = glm::vec2(0);
    glm::vec2 velocity = glm::vec2(0);
    glm::vec2 wanted_velocity = glm::vec2(0);
    glm::vec2 facing = glm::vec2(1, 0);
    float radius = 0.35f;
};

/// A field with a wall across it, and a gate `gate_width` cells wide in the wall.
[[nodiscard]] inline example::GridMap parade_ground(int gate_width) {
    example::GridMap map{.width = 120, .height = 48};
    for (int y = 0; y < map.height; ++y) {
        for (int x = 0; x < map.width; ++x) {
            const bool is_wall = x >= 70 && x < 72 && (y < 22 || y >= 22 + gate_width);
            map.walkable.push_back(is_wall ? 0 : 1);
        }
    }
    return map;
}

class Scene {
public:
    example::Replay replay;

    explicit Scene(const example::GridMap& map)
        : replay({.title = "March", .high = glm::vec2(map.width, map.height)}),
          soldier_(replay.add({.name = "soldier", .colour = example::colour::blue})),
          fallen_(replay.add({.name = "fallen", .colour = example::colour::red, .opacity = 0.5f})),
          overlay_(replay, {{tactica::DebugCategory::slot, {.name = "slot", .colour = example::colour::grey}},
                            {tactica::DebugCategory::path,
                             {.name = "path", .colour = example::colour::yellow, .opacity = 0.5f}}}),
          leader_(replay.add({.name = "virtual leader", .colour = example::colour::yellow})) {
        example::draw(replay.backdrop(), replay.add({.name = "wall", .colour = example::colour::slate}), map);
    }

    void add_fallen(const Soldier& soldier) { dead_.push_back(soldier); }

    void draw(float seconds, const std::string& caption, const std::vector<Soldier>& soldiers,
              const tactica::formation::Formation& company) {
        example::Drawing& frame = replay.frame(seconds, caption);
        for (const Soldier& soldier : dead_) frame.disc(fallen_, soldier.position, soldier.radius);
        company.draw(overlay_.on(frame));
        glm::vec2 middle(0);
        for (const Soldier& soldier : soldiers) {
            frame.unit(soldier_, soldier.position, soldier.radius, soldier.facing);
            middle += soldier.position / static_cast<float>(soldiers.size());
        }
        frame.dart(leader_, company.leader(), 0.35f, company.facing());
        replay.follow(middle, 22);
    }

private:
    example::Pen soldier_;
    example::Pen fallen_;
    example::Overlay overlay_;
    example::Pen leader_;
    std::vector<Soldier> dead_;
};
