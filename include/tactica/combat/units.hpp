#pragma once

#include <tactica/combat/policy.hpp>
#include <tactica/core/function_ref.hpp>
#include <tactica/core/view.hpp>

#include <glm/vec2.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace TACTICA_NAMESPACE::combat {

/// In place of a target's id.
inline constexpr std::uint64_t no_target = 0xffff'ffff'ffff'ffff;
/// In place of a unit's index.
inline constexpr std::uint32_t nobody = 0xffff'ffff;
/// In place of a formation's number.
inline constexpr std::uint32_t no_formation = 0xffff'ffff;

/// What a custom behaviour is told.
struct Duel {
    /// The unit that is to move, as an index into the views.
    std::uint32_t unit = nobody;
    /// Its target, as an index into the views.
    std::uint32_t target = nobody;
    /// The unit vector to the target, even if both stand on one spot.
    glm::vec2 toward = glm::vec2(1, 0);
    /// The distance to the target from edge to edge, in metres; below 0 if they overlap.
    float gap = 0;
    /// Seconds until the unit can fire again, counting a shot it fires now.
    float cooldown_left = 0;
    /// Whether the unit fires in this tick.
    bool fires = false;
};

/// What a unit remembers of its way round a wall. Combat reads and writes it; the engine only keeps it, and
/// saves it with the unit.
struct Route {
    /// Where the target stood when the way was searched.
    glm::vec2 goal = glm::vec2(0);
    /// The corner of the path that the unit heads for, if `corner_count` is 1 or more.
    glm::vec2 corner = glm::vec2(0);
    /// The corner after that, if `corner_count` is 2.
    glm::vec2 next_corner = glm::vec2(0);
    /// Seconds since the search, or that the unit has waited for one.
    float age = 0;
    /// How many corners it knows; 0 to 2.
    std::uint16_t corner_count = 0;
    /// Whether the unit has no way to the target that it selected or was ordered to attack.
    bool is_unreachable = false;
    /// Whether the corners lead to another enemy instead.
    bool has_substitute = false;

    /// Whether all fields are exactly equal.
    bool operator==(const Route&) const = default;
};

/// Every team's units. `ids`, `positions`, `teams` and `ranges` must be given, and `top_speeds` with
/// `wanted_velocities`. Ranges run from edge to edge. A length, speed, time or damage below 0 counts as 0.
struct Units {
    /// Your own number for each unit. All must differ, and none may be `no_target`.
    View<const std::uint64_t> ids{};
    /// Where the units' centres are, in metres.
    View<const glm::vec2> positions{};
    /// The side that each fights for; below `most_teams`.
    View<const std::uint32_t> teams{};
    /// Any number that a formation's units share within their team. Those with `no_formation`, the default,
    /// are clustered.
    View<const std::uint32_t> formations{};
    /// The sizes of the units' discs, in metres; 0 by default.
    View<const float> radii{};
    /// How fast each advances and withdraws, in metres a second.
    View<const float> top_speeds{};
    /// How far each can attack, in metres; 0 for melee.
    View<const float> ranges{};
    /// A nearer enemy cannot be hit; 0 by default.
    View<const float> least_ranges{};
    /// Seconds between shots; 0 by default.
    View<const float> cooldowns{};
    /// Seconds until the next shot; 0, the default, is ready.
    View<const float> cooldowns_left{};
    /// A unit at 0 or below is dead: it neither acts nor counts. 1 by default.
    View<const float> healths{};
    /// The health that one shot takes; 1 by default.
    View<const float> damages{};
    /// Damage in flight toward each unit; 0 by default.
    View<const float> incoming_damages{};
    /// How each picks its target; `nearby` by default.
    View<const TargetSelection> selections{};
    /// How each moves once it has a target; `advance_and_hold` by default.
    View<const Behaviour> behaviours{};
    /// Who selects for `TargetSelection::leader`; in a formation with none, the lowest id.
    View<const bool> leaders{};
    /// One bit for each team that sees the unit; to the others it does not exist. All by default.
    View<const std::uint32_t> seen_by{};
    /// The id that the player ordered it to attack, of any team and at any distance, or `no_target`.
    View<const std::uint64_t> forced_targets{};
    /// Such a unit picks a target, but keeps formation and does not fire.
    View<const bool> holds_fire{};
    /// The point that each unit's leash is measured from, such as its slot. Give it with `leashes`.
    View<const glm::vec2> anchors{};
    /// How far from its anchor each may go to fight, in metres.
    View<const float> leashes{};

    /// Read for the last target's id, and written with the new one or `no_target`.
    View<std::uint64_t> targets{};
    /// Written with the index of the unit to fire at now, or `nobody`. It is the target, but for
    /// `Settings::opportunity_fire`.
    View<std::uint32_t> firing_at{};
    /// Written with how the unit should move, only for units that do not keep formation.
    View<glm::vec2> wanted_velocities{};
    /// Written with whether the unit's wanted velocity was left alone.
    View<bool> keeps_formation{};

    // These take indices into the views. If any is given, the whole tick runs on the calling thread, unless
    // `callables_are_thread_safe`.

    /// False rules a pair out, as for anti-air or a blocked line of fire.
    Callback<bool(std::uint32_t attacker, std::uint32_t target)> can_target{};
    /// For `TargetSelection::custom`. It is offered whom it may attack in the nearest enemy formation, at
    /// least one and in order of id, and returns any enemy or `nobody`.
    Callback<std::uint32_t(std::uint32_t attacker, std::span<const std::uint32_t> enemies)> select{};
    /// For `Behaviour::custom`. It returns a wanted velocity, or nothing to keep formation.
    Callback<std::optional<glm::vec2>(const Duel&)> behave{};
    /// Whether the three may be called from an executor's threads, several at once and in any order.
    bool callables_are_thread_safe = false;

    /// Half the length and width of a rectangular body, such as a building, which `radii` then widens and
    /// rounds. Zero, the default, is a disc.
    View<const glm::vec2> half_extents{};
    /// The direction of that length; along x by default.
    View<const glm::vec2> footprint_axes{};
    /// For melee. Such a unit walks to a free place beside its target and strikes standing. If there is none,
    /// it waits behind those in front. It does not apply to `Behaviour::overrun`, nor to those that withdraw.
    View<const bool> takes_places{};

    /// Read and written: what each remembers of its way round a wall. It needs `targets`. Without it, a unit
    /// behind a wall asks for a path each tick.
    View<Route> routes{};
    /// Written with the way to face, as a unit vector, only for units that leave formation or have an enemy
    /// in range.
    View<glm::vec2> facings{};
    /// Written with whether the unit stands and must not be pushed off; pass it on to avoidance.
    View<bool> holds_ground{};
};

/// Counts of what a step decided.
struct Report {
    /// Units with a NaN or an infinity. Nobody targets them, and only their `firing_at` is written.
    std::size_t skipped = 0;
    /// Units that have a target.
    std::size_t fighting = 0;
    /// Units that should fire now.
    std::size_t firing = 0;
};

} // namespace TACTICA_NAMESPACE::combat
