#pragma once

// An engine's units with every field that combat reads or writes.

#include <tactica/combat.hpp>
#include <tactica/core/random.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace soldiers {

namespace combat = tactica::combat;

struct Soldier {
    std::uint64_t id = 0;
    glm::vec2 position = glm::vec2(0);
    std::uint32_t team = 0;
    std::uint32_t formation = 0;
    float radius = 0;
    float top_speed = 2;
    float range = 5;
    float least_range = 0;
    float cooldown = 1;
    float cooldown_left = 0;
    float health = 100;
    float damage = 10;
    float incoming_damage = 0;
    combat::TargetSelection selection = combat::TargetSelection::nearby;
    combat::Behaviour behaviour = combat::Behaviour::advance_and_hold;
    bool is_leader = false;
    std::uint32_t seen_by = 0xffff'ffff;
    std::uint64_t forced_target = combat::no_target;
    bool holds_fire = false;
    glm::vec2 anchor = glm::vec2(0);
    float leash = 1e9f;

    std::uint64_t target = combat::no_target;
    std::uint32_t firing_at = combat::nobody;
    glm::vec2 wanted = glm::vec2(0);
    bool keeps_formation = true;

    glm::vec2 half_extent = glm::vec2(0);
    glm::vec2 footprint_axis = glm::vec2(1, 0);
    bool takes_places = false;
    combat::Route route{};
    glm::vec2 facing = glm::vec2(0);
    bool holds_ground = false;
    /// For avoidance.
    glm::vec2 velocity = glm::vec2(0);
};

using Army = std::vector<Soldier>;

inline combat::Units views_of(Army& army) {
    using tactica::view;
    return {.ids = view(army, &Soldier::id),
            .positions = view(army, &Soldier::position),
            .teams = view(army, &Soldier::team),
            .formations = view(army, &Soldier::formation),
            .radii = view(army, &Soldier::radius),
            .top_speeds = view(army, &Soldier::top_speed),
            .ranges = view(army, &Soldier::range),
            .least_ranges = view(army, &Soldier::least_range),
            .cooldowns = view(army, &Soldier::cooldown),
            .cooldowns_left = view(army, &Soldier::cooldown_left),
            .healths = view(army, &Soldier::health),
            .damages = view(army, &Soldier::damage),
            .incoming_damages = view(army, &Soldier::incoming_damage),
            .selections = view(army, &Soldier::selection),
            .behaviours = view(army, &Soldier::behaviour),
            .leaders = view(army, &Soldier::is_leader),
            .seen_by = view(army, &Soldier::seen_by),
            .forced_targets = view(army, &Soldier::forced_target),
            .holds_fire = view(army, &Soldier::holds_fire),
            .anchors = view(army, &Soldier::anchor),
            .leashes = view(army, &Soldier::leash),
            .targets = view(army, &Soldier::target),
            .firing_at = view(army, &Soldier::firing_at),
            .wanted_velocities = view(army, &Soldier::wanted),
            .keeps_formation = view(army, &Soldier::keeps_formation)};
}

/// With the views for buildings, melee, paths and facings too.
inline combat::Units all_views_of(Army& army) {
    using tactica::view;
    combat::Units units = views_of(army);
    units.half_extents = view(army, &Soldier::half_extent);
    units.footprint_axes = view(army, &Soldier::footprint_axis);
    units.takes_places = view(army, &Soldier::takes_places);
    units.routes = view(army, &Soldier::route);
    units.facings = view(army, &Soldier::facing);
    units.holds_ground = view(army, &Soldier::holds_ground);
    return units;
}

/// The game's half of a tick: damage, cooldowns and movement.
inline void carry_out(Army& army, float dt) {
    for (Soldier& unit : army) {
        if (unit.firing_at != combat::nobody) {
            army[unit.firing_at].health -= unit.damage;
            unit.cooldown_left = unit.cooldown;
        }
        unit.cooldown_left = (std::max)(unit.cooldown_left - dt, 0.0f);
        if (!unit.keeps_formation) unit.position += unit.wanted * dt;
    }
}

/// Three teams mixed over a square, with every built-in policy and option among them.
inline Army random_army(std::size_t count, float side, tactica::Random& random) {
    Army army(count);
    for (std::size_t i = 0; i < count; ++i) {
        Soldier& unit = army[i];
        unit.id = tactica::detail::scramble(i);
        unit.position.x = random.uniform(0, side);
        unit.position.y = random.uniform(0, side);
        unit.team = random.below(3);
        unit.formation = unit.team == 2 ? combat::no_formation : random.below(1 + unit.team * 40);
        unit.radius = random.uniform(0.2f, 0.8f);
        unit.top_speed = random.uniform(1, 4);
        unit.range = random.chance(0.2f) ? 0 : random.uniform(2, 8);
        unit.least_range = random.chance(0.2f) ? unit.range / 3 : 0;
        unit.cooldown = random.chance(0.1f) ? 0 : random.uniform(0.01f, 2);
        unit.cooldown_left = random.uniform(-unit.cooldown, unit.cooldown);
        unit.health = random.uniform(10, 100);
        unit.damage = random.uniform(0, 12);
        unit.incoming_damage = random.chance(0.1f) ? 30 : 0;
        unit.selection = static_cast<combat::TargetSelection>(random.below(5));
        unit.behaviour = static_cast<combat::Behaviour>(random.below(6));
        unit.is_leader = random.chance(0.05f);
        if (unit.team == 1 && random.chance(0.2f)) unit.seen_by = random.below(8);
        if (random.chance(0.02f)) unit.forced_target = tactica::detail::scramble(random.below(50));
        unit.holds_fire = random.chance(0.02f);
        unit.anchor = unit.position;
        if (random.chance(0.2f)) unit.leash = random.uniform(0, 4);
    }
    return army;
}

/// The same, with some buildings, and melee that takes places.
inline Army random_army_with_melee(std::size_t count, float side, tactica::Random& random) {
    Army army = random_army(count, side, random);
    for (Soldier& unit : army) {
        if (random.chance(0.05f)) {
            unit.half_extent.x = random.uniform(0, 3);
            unit.half_extent.y = random.uniform(0, 3);
            unit.footprint_axis.y = random.uniform(-2, 2);
        }
        unit.takes_places = random.chance(0.5f);
        if (!unit.takes_places || random.chance(0.2f)) continue;
        unit.range = unit.least_range = 0;
        unit.behaviour = combat::Behaviour::advance_and_hold;
    }
    return army;
}

/// Walkable ground is the box from `low` to `high`.
struct Yard {
    glm::vec2 low = glm::vec2(-100);
    glm::vec2 high = glm::vec2(100);
    bool knows_normals = true;

    static tactica::Reach find_path(glm::vec2, glm::vec2, tactica::Path&) { return tactica::Reach::absent; }
    static std::optional<glm::vec2> nearest_point(glm::vec2) { return std::nullopt; }

    [[nodiscard]] tactica::Walk walk(glm::vec2 from, glm::vec2 to) const {
        tactica::Walk result{.end = to};
        for (int axis = 0; axis < 2; ++axis) {
            const float wall = std::clamp(result.end[axis], low[axis], high[axis]);
            if (wall == result.end[axis] || from[axis] == result.end[axis]) continue;
            glm::vec2 normal(0);
            if (knows_normals) normal[axis] = wall == low[axis] ? 1 : -1;
            const float share = (wall - from[axis]) / (result.end[axis] - from[axis]);
            result = {from + (result.end - from) * share, true, normal};
        }
        return result;
    }
};

} // namespace soldiers
