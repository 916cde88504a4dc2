#pragma once

// What a World tells the engine.

#include <tactica/core/config.hpp>
#include <tactica/core/function_ref.hpp>
#include <tactica/rts/orders.hpp>
#include <tactica/rts/units.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace TACTICA_NAMESPACE::rts {

/// A shot or a blow, for the game to deal.
struct Shot {
    /// The id of the unit that fires.
    std::uint64_t from = 0;
    /// The id of the unit that it fires at.
    std::uint64_t at = 0;
    /// The index of `from` in the step's views.
    std::uint32_t from_index = 0;
    /// The index of `at` in the step's views.
    std::uint32_t at_index = 0;
};

/// How an order ended.
enum class Outcome : std::uint8_t {
    arrived,     ///< The unit is at its goal, or among others that are. Queued goals count, patrols do not.
    blocked,     ///< It is as near as it can get.
    target_lost, ///< The unit that it was to attack, guard or follow has died, or is no longer seen.
};

/// The end of one unit's order. When a group's order ends, each member has one. An order that is replaced
/// has none, and nor has that of a unit that dies.
struct Event {
    /// How it ended.
    Outcome outcome = Outcome::arrived;
    /// The unit's id.
    std::uint64_t unit = 0;
};

/// What a unit is doing, which is also why it stands still if it does.
enum class Activity : std::uint8_t {
    idle,              ///< It has nowhere to go.
    moving,            ///< It is on its way.
    fighting,          ///< Combat moves it, or has it stand.
    holding,           ///< It was ordered to hold.
    waiting_for_path,  ///< The planning budget has not come to it yet.
    waiting_for_group, ///< The rest of its group is behind, queues or fights.
    held_up,           ///< Another unit is in its way.
    blocked,           ///< It could not get where it was last sent.
    dead,              ///< Its health is 0 or less.
    skipped,           ///< The last step gave a NaN or an infinity for it.
};

/// The enumerator's name.
[[nodiscard]] constexpr const char* name_of(Activity activity) noexcept {
    constexpr std::array names{
        "idle",    "moving",  "fighting", "holding", "waiting_for_path", "waiting_for_group",
        "held_up", "blocked", "dead",     "skipped"};
    return static_cast<std::size_t>(activity) < names.size() ? names[static_cast<std::size_t>(activity)] : "";
}

/// What a World knows of one unit.
struct UnitInfo {
    /// As it was added.
    Kind kind{};
    /// As it was added.
    std::uint32_t team = 0;
    /// Nothing for a loose unit.
    std::optional<Group> group{};
    /// The order that it or its group is carrying out, with its own goal. A FormLine shows as a Move.
    Order order{};
    /// How many more orders wait behind that one.
    std::size_t queued = 0;
    /// As of its last update.
    Activity activity = Activity::idle;
    /// The id of the enemy that it has chosen.
    std::optional<std::uint64_t> target{};
    /// The id of the unit in its way.
    std::optional<std::uint64_t> held_up_by{};
};

/// The parts of a step, in the order that they run.
enum class Phase : std::uint8_t {
    read,       ///< Copies the units in, and removes those that are gone.
    schedule,   ///< Finds who is due for an update, and who is near them.
    formations, ///< Carries out the orders of groups.
    loose,      ///< Carries out the orders of loose units.
    combat,     ///< Chooses targets, and how to move against them.
    traffic,    ///< Has formations keep clear of each other.
    avoidance,  ///< Makes the velocities safe.
    write,      ///< Copies velocities and facings out.
};

/// How many phases there are.
inline constexpr std::size_t phase_count = 8;

/// The enumerator's name.
[[nodiscard]] constexpr const char* name_of(Phase phase) noexcept {
    constexpr std::array<const char*, phase_count> names{"read",   "schedule", "formations", "loose",
                                                         "combat", "traffic",  "avoidance",  "write"};
    return static_cast<std::size_t>(phase) < phase_count ? names[static_cast<std::size_t>(phase)] : "";
}

/// Called on the calling thread as each phase begins. The last phase ends when the step returns. With an
/// executor, `loose` runs beside `formations` and `traffic` beside `avoidance`, and their time counts as that
/// phase's.
using Profiler = FunctionRef<void(Phase)>;

/// What one step did.
struct Report {
    /// Units with a NaN, an infinity or a position beyond 1e9. They are left as they are, and no other unit
    /// sees them.
    std::size_t skipped = 0;
    /// Units that were removed, since their ids were missing.
    std::size_t removed = 0;
    /// How much of the planning budget was spent.
    std::size_t planned = 0;
    /// By Phase: how many units it worked on.
    std::array<std::size_t, phase_count> work{};
};

} // namespace TACTICA_NAMESPACE::rts
