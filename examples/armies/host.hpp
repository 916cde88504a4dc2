#pragma once

// A small engine: soldiers in one array, their formations, and a map.

#include "examples/support/grid_map.hpp"

#include <tactica/avoidance.hpp>
#include <tactica/formation.hpp>
#include <tactica/navigation.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

struct Soldier {
    /// Also its index in the array.
    std::uint64_t id = 0;
    glm::vec2 position = glm::vec2(0);
    glm::vec2 velocity = glm::vec2(0);
    glm::vec2 wanted_velocity = glm::vec2(0);
    glm::vec2 facing = glm::vec2(1, 0);
};

class Host {
public:
    static constexpr float dt = 1.0f / 20;
    static constexpr float radius = 0.35f;
    static constexpr float speed = 3;

    example::GridMap map;
    tactica::navigation::Mesh mesh = *tactica::navigation::Mesh::from_grid(
        {.width = map.width, .height = map.height, .walkable = map.walkable, .agent_radius = radius});
    tactica::navigation::Pathfinder finder{mesh};
    std::vector<Soldier> soldiers;
    std::vector<tactica::formation::Formation> companies;

    explicit Host(example::GridMap ground) : map(std::move(ground)) {}
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;

    /// A company that stands in ranks behind `leader`. The reference holds until the next one.
    tactica::formation::Formation& raise(glm::vec2 leader, glm::vec2 facing, int files = 8,
                                         std::size_t count = 40) {
        const tactica::formation::Layout layout{.units_per_line = files};
        companies.push_back(*tactica::formation::Formation::create({.layout = layout}));
        const auto slots = tactica::formation::lay_out(layout, count, radius);
        for (const tactica::formation::Slot& slot : *slots) {
            const glm::vec2 position =
                leader + facing * slot.offset.x + glm::vec2(-facing.y, facing.x) * slot.offset.y;
            soldiers.push_back({.id = soldiers.size(), .position = position, .facing = facing});
            companies.back().add(soldiers.back().id);
        }
        return companies.back();
    }

    [[nodiscard]] tactica::formation::Units units() {
        using tactica::view;
        return {.ids = view(soldiers, &Soldier::id),
                .positions = view(soldiers, &Soldier::position),
                .radii = radius,
                .speeds = speed,
                .wanted_velocities = view(soldiers, &Soldier::wanted_velocity),
                .facings = view(soldiers, &Soldier::facing)};
    }

    /// Gives all the companies one order.
    tactica::Result<> deploy(const tactica::formation::ArmyOrder& order) {
        std::vector<const tactica::formation::Formation*> chosen;
        chosen.reserve(companies.size());
        for (const tactica::formation::Formation& company : companies) chosen.push_back(&company);
        const auto orders = tactica::formation::deploy(chosen, units(), order, finder);
        if (!orders) return orders.error();
        for (std::size_t i = 0; i < companies.size(); ++i) companies[i].move_to((*orders)[i]);
        return {};
    }

    /// One Stepper steers all the companies, avoidance makes that safe, and the engine moves the soldiers.
    void tick() {
        using tactica::view;
        stepper_.step(companies, units(), dt, finder);
        crowd_.step({.positions = view(soldiers, &Soldier::position),
                     .velocities = view(soldiers, &Soldier::velocity),
                     .wanted_velocities = view(soldiers, &Soldier::wanted_velocity),
                     .radii = radius,
                     .top_speeds = speed * tactica::formation::Settings{}.catch_up},
                    dt, walls_);
        for (Soldier& soldier : soldiers) soldier.position += soldier.velocity * dt;
    }

    [[nodiscard]] std::size_t count(tactica::formation::State state) const {
        return static_cast<std::size_t>(
            std::ranges::count(companies, state, &tactica::formation::Formation::state));
    }

private:
    tactica::formation::Stepper stepper_;
    tactica::avoidance::Walls walls_ = *tactica::avoidance::Walls::create(mesh.walls());
    tactica::avoidance::Crowd crowd_ = *tactica::avoidance::Crowd::create({.horizon = 0.5f, .range = 3});
};
