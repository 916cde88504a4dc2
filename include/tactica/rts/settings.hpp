#pragma once

#include <tactica/avoidance/settings.hpp>
#include <tactica/combat/policy.hpp>
#include <tactica/combat/settings.hpp>
#include <tactica/core/config.hpp>
#include <tactica/formation/settings.hpp>

#include <glm/vec2.hpp>

#include <cstdint>
#include <optional>

namespace TACTICA_NAMESPACE::rts {

/// What holds for the whole world.
struct Settings {
    /// When units fight, and who is allied with whom. Allies also make way for each other.
    /// `cluster_distance` and `clusters_enemies` are not used, and `searches_per_tick` counts for each tile.
    combat::Settings combat{.engage_distance = 10, .stickiness = 0.5f, .searches_per_tick = 2};
    /// How units keep clear of each other.
    avoidance::Settings avoidance{.horizon = 0.5f, .range = 3};
    /// How often each unit decides anew what to do; 10 to 1000. In between it keeps its velocity. A step's
    /// cost grows in proportion, until every unit is updated in every step.
    float updates_per_second = 15;
    /// About how many units may be given a new path in one step; 1 or more. The others head straight for
    /// their goals until it is their turn. More gives paths sooner, and a slower step after a large order.
    std::uint32_t planning_budget = 1000;
    /// How many times its speed a unit may run to catch up or to dodge; 1 to 10.
    float sprint = 1.3f;
    /// How far from its place an idle or guarding unit goes to fight, in metres; 0 to 1e9. It counts from the
    /// edge of a group, and from that of a unit that is guarded.
    float chase_distance = 12;
    /// Units in one square of this side are updated together, in metres; 1e-3 to 1e9. A few times the width
    /// of a formation is quickest. Keep it under 300 unit radii, or units in a dense crowd may miss
    /// neighbours.
    float tile_size = 48;
};

/// The same behaviour in a world whose lengths are not metres: 100 for centimetres.
[[nodiscard]] inline Settings scaled(Settings settings, float units_per_metre) noexcept {
    settings.combat = combat::scaled(settings.combat, units_per_metre);
    settings.avoidance = avoidance::scaled(settings.avoidance, units_per_metre);
    settings.chase_distance *= units_per_metre;
    settings.tile_size *= units_per_metre;
    return settings;
}

/// What all the units of one kind share. Every number is from 0 to 1e6.
struct KindSettings {
    /// In metres; above 0, unless it has a `half_extent`.
    float radius = 0.35f;
    /// In metres a second. A unit of speed 0, such as a tower, is never moved.
    float speed = 3;
    /// The most that its velocity changes in a second; 0 for no limit. Walls win over it.
    float acceleration = 0;
    /// How fast it turns at most, in radians a second; 0 for no limit.
    float turn_rate = 0;
    /// Whether it moves only forward, as a horse or a tank does.
    bool moves_along_facing = false;

    /// How far it can hit, edge to edge, in metres; 0 for melee.
    float range = 0;
    /// A nearer enemy cannot be hit; at most `range`.
    float least_range = 0;
    /// Seconds between shots. A shorter time than the step's `dt` counts as that.
    float cooldown = 1;
    /// Of one shot. The game deals it; here it only guides the choice of targets. With 0, it never fights.
    float damage = 1;
    /// Whether it needs no clear line to its target, as a catapult does not. Nor does a unit of speed 0.
    bool fires_over_walls = false;
    /// Whom it attacks, unless its group says otherwise. It cannot be `custom`.
    combat::TargetSelection selection = combat::TargetSelection::nearby;
    /// How it moves in a fight, unless its group says otherwise. It cannot be `custom`. With `hold`, it keeps
    /// to its order until an enemy is in range.
    combat::Behaviour behaviour = combat::Behaviour::advance_and_hold;

    /// Where in a formation it belongs.
    formation::Role role = formation::Role::any;
    /// How it sees the ground, which gives it its terrain costs: the number from `Map::add_kind`, or its
    /// place in a list of navigators; below 64.
    std::uint32_t map_kind = 0;
    /// For a building, whose speed must be 0: half its length along its facing, and half its width, in
    /// metres. `radius` widens and rounds it. Ground says where it is an obstacle.
    glm::vec2 half_extent = glm::vec2(0);
};

/// How a group stands and fights.
struct GroupSettings {
    /// Its shape.
    formation::Layout layout{};
    /// If given, it replaces that of each member's kind. It cannot be `custom`.
    std::optional<combat::TargetSelection> selection{};
    /// Likewise.
    std::optional<combat::Behaviour> behaviour{};
    /// The share of its slowest member's speed at which it marches; 0.01 to 1.
    float speed_share = 1;
};

} // namespace TACTICA_NAMESPACE::rts
