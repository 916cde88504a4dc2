#pragma once

// A small engine: soldiers in one array, their formations, and a map.

#include "examples/support/grid_map.hpp"

#include <tactica/avoidance.hpp>
#include <tactica/formation.hpp>
#include <tactica/navigation.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

struct Soldier {
    /// Also its index in the array.
    std::uint64_t id = 0;
    glm::vec2 position = glm::vec2(0);
    glm::vec2 velocity = glm::vec2(0);
    glm::vec2 wanted_velocity = glm::vec2(0);
    glm::vec2 facing = glm::vec2(1, 0);
};

/// A company that starts in ranks behind `leader`.
struct NewCompany {
    glm::vec2 leader = glm::vec2(0);
    glm::vec2 facing = glm::vec2(1, 0);
    int files = 8;
    std::size_t count = 40;
    std::optional<tactica::formation::Order> order{};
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

    tactica::Result<> raise(const NewCompany& fresh) {
        const tactica::formation::Layout layout{.units_per_line = fresh.files};
        auto company = tactica::formation::Formation::create({.layout = layout});
        if (!company) return company.error();
        const auto slots = tactica::formation::lay_out(layout, fresh.count, radius);
        if (!slots) return slots.error();
        const glm::vec2 left(-fresh.facing.y, fresh.facing.x);
        for (const tactica::formation::Slot& slot : *slots) {
            const glm::vec2 position = fresh.leader + fresh.facing * slot.offset.x + left * slot.offset.y;
            soldiers.push_back({.id = soldiers.size(), .position = position, .facing = fresh.facing});
            if (const auto added = company->add(soldiers.back().id); !added) return added;
        }
        companies.push_back(std::move(*company));
        return fresh.order ? companies.back().move_to(*fresh.order) : tactica::Result<>();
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
        for (std::size_t i = 0; i < companies.size(); ++i) {
            if (const auto sent = companies[i].move_to((*orders)[i]); !sent) return sent;
        }
        return {};
    }

    /// One Stepper steers all the companies, avoidance makes that safe, and the engine moves the soldiers.
    tactica::Result<> tick() {
        using tactica::view;
        if (const auto steered = stepper_.step(companies, units(), dt, finder); !steered)
            return steered.error();
        const auto avoided = crowd_.step({.positions = view(soldiers, &Soldier::position),
                                          .velocities = view(soldiers, &Soldier::velocity),
                                          .wanted_velocities = view(soldiers, &Soldier::wanted_velocity),
                                          .radii = radius,
                                          .top_speeds = speed * tactica::formation::Settings{}.catch_up},
                                         dt, walls_);
        if (!avoided) return avoided.error();
        for (Soldier& soldier : soldiers) soldier.position += soldier.velocity * dt;
        return {};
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
