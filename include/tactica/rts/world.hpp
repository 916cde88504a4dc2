#pragma once

#include <tactica/core/debug_shape.hpp>
#include <tactica/core/executor.hpp>
#include <tactica/core/result.hpp>
#include <tactica/rts/detail/copying.hpp>
#include <tactica/rts/detail/scratch.hpp>
#include <tactica/rts/ground.hpp>
#include <tactica/rts/orders.hpp>
#include <tactica/rts/reports.hpp>
#include <tactica/rts/settings.hpp>
#include <tactica/rts/units.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::rts {

namespace detail {
struct WorldAccess;
}

/// All the units of a game, with their groups and orders. Each step it decides how they move and whom they
/// fire at. The engine owns the entities, moves them and deals the damage.
///
/// A call that is refused changes nothing. A copy goes on with the same bits, and takes no scratch memory.
/// Assigning one world to another, as for a rollback, allocates only where the source has more room than the
/// target has ever had.
class World {
public:
    /// A world with no kinds and no units.
    [[nodiscard]] static Result<World> create(const Settings& settings = {});

    /// As they were last given.
    [[nodiscard]] const Settings& settings() const noexcept { return state_.settings; }
    /// Takes effect at each unit's next update, as when an alliance is made or broken.
    [[nodiscard]] Result<> set_settings(const Settings& settings);

    /// Takes up to 4,096 kinds.
    [[nodiscard]] Result<Kind> add_kind(const KindSettings& settings);

    /// Adds a loose, idle unit under an id of your choice, which cannot be `combat::no_target`. The next
    /// step must list it. A world holds up to 4,194,304 units.
    [[nodiscard]] Result<> add(std::uint64_t id, const NewUnit& unit);
    /// Forgets a unit at once, so that its id can be used again. Leaving it out of a step does the same.
    [[nodiscard]] Result<> remove(std::uint64_t id);

    /// Replaces the orders of these units. Where they are only some of a group, they split off from it.
    /// Those that cannot carry it out, such as the dead, are passed over. An order may be repeated every
    /// tick: it then only drops those that are queued.
    [[nodiscard]] Result<> order(std::span<const std::uint64_t> ids, const Order& order);
    /// The same, but it waits behind the orders that they have, of which there may be 64.
    [[nodiscard]] Result<> queue(std::span<const std::uint64_t> ids, const Order& order);

    /// Makes a group of up to 4,096 units of one team, taking them out of any others. That is also how to
    /// split and merge. It has the orders of the first unit. Dead units and those of speed 0 are passed over.
    [[nodiscard]] Result<Group> group(std::span<const std::uint64_t> ids, const GroupSettings& settings = {});
    /// Makes these units loose, each with the orders of its group. A group ends with its last member.
    [[nodiscard]] Result<> ungroup(std::span<const std::uint64_t> ids);
    /// The ids of its members; none if it has ended. They hold until the next call that changes the world.
    [[nodiscard]] std::span<const std::uint64_t> members(Group group) const noexcept;
    /// As they were last given, but with the layout of any line that it has formed since.
    [[nodiscard]] Result<GroupSettings> group_settings(Group group) const;
    /// Takes effect at rest, on the move or in a fight. A layout waits for the end of a fight or a Hold.
    [[nodiscard]] Result<> set_group_settings(Group group, const GroupSettings& settings);

    /// Call it after each edit of the ground. Units whose way passes the change find a new one. For a
    /// navigator of your own, fill in `low`, `high` and `teams`.
    [[nodiscard]] Result<> map_changed(const navigation::MapChange& change);

    /// Writes each unit's velocity and facing for the next `dt` seconds, and lists the shots and events. A
    /// `dt` of 0 only reads. The result is the same on any executor.
    [[nodiscard]] Result<Report> step(const Units& units, float dt, const Ground& ground = {},
                                      ExecutorRef executor = {}, const Profiler& profiler = {});

    /// Those of the last step. They hold until the next step, whatever else is called.
    [[nodiscard]] std::span<const Shot> shots() const noexcept { return scratch_.shots; }
    /// Likewise.
    [[nodiscard]] std::span<const Event> events() const noexcept { return scratch_.events; }

    /// How many units it has, living or dead.
    [[nodiscard]] std::size_t size() const noexcept { return state_.ids.size(); }
    /// What a unit is doing, and why.
    [[nodiscard]] Result<UnitInfo> inspect(std::uint64_t id) const;
    /// Replaces `path` with the way that the unit, or its group's leader, has yet to go, as far as is known.
    [[nodiscard]] Result<> path(std::uint64_t id, Path& path) const;
    /// Draws every path, slot and target, who is held up by whom, and why units stand still.
    void draw(const DebugDraw& draw) const;

    /// Of all that it remembers, for finding a desync. Under lockstep, worlds of one release that were given
    /// the same calls and input have the same hash, on any platform. It allocates nothing.
    [[nodiscard]] std::uint64_t hash() const noexcept;
    /// Replaces `bytes` with the whole world, at any time between calls. Save the Map beside it.
    void save(StdVector<std::byte>& bytes) const;
    /// The release that saved it goes on with the same bits. A later one keeps the settings, kinds, units,
    /// groups and orders, and may plan anew.
    [[nodiscard]] static Result<World> load(std::span<const std::byte> bytes);

private:
    friend struct detail::WorldAccess;

    World() = default;

    detail::KeptState state_;
    detail::NotCopied<detail::Scratch> scratch_;
};

namespace detail {

/// For tests.
struct WorldAccess {
    static const State& state(const World& world) noexcept { return world.state_; }
};

} // namespace detail
} // namespace TACTICA_NAMESPACE::rts

#ifndef TACTICA_COMPILED
#include <tactica/rts/saving.ipp>
#include <tactica/rts/world.ipp>
#endif
