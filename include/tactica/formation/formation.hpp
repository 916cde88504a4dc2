#pragma once

#include <tactica/core/debug_shape.hpp>
#include <tactica/core/executor.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/navigator.hpp>
#include <tactica/formation/detail/formation_data.hpp>
#include <tactica/formation/detail/workspace.hpp>
#include <tactica/formation/settings.hpp>
#include <tactica/formation/units.hpp>

#include <concepts>
#include <optional>
#include <span>

namespace TACTICA_NAMESPACE::formation {
namespace detail {
struct FormationAccess;
}

/// What a formation has given one of its members.
struct Post {
    /// The member's id, as given to `Formation::add`.
    std::uint64_t id = 0;
    /// Its slot in the layout.
    Slot slot{};
    /// Where on the map it belongs now: its slot, fitted to the ground and to any queue.
    glm::vec2 place = glm::vec2(0);
    /// Whether it has stopped trying to get there.
    bool has_given_up = false;
};

/// A group of units that forms up, marches and halts as one. Orders and changes take effect at the next step.
/// With no order, it forms up where it stands.
///
/// A copy takes no scratch memory, and a formation that a copy is assigned to keeps all its memory, so a
/// rollback allocates nothing. A move takes the memory along, and leaves a new, empty formation.
class Formation {
public:
    /// A formation with no members. A setting that is out of range is refused.
    [[nodiscard]] static Result<Formation> create(const Settings& settings = {});

    /// The settings in use, with the layout.
    [[nodiscard]] const Settings& settings() const noexcept { return data_.settings; }

    /// Replaces the settings, at rest or on the move. The members and the orders stay.
    Result<> set_settings(const Settings& settings);

    /// Changes the layout alone, at rest or on the move.
    Result<> set_layout(const Layout& layout);

    /// Takes memory ahead, so that steps within `capacity` do not allocate. The exception is the corridor,
    /// the strip of ground that it measures along its path, whose length depends on the layout, the radii and
    /// the speed. The first step that meets those takes that memory, even with a `dt` of 0.
    void reserve(const Capacity& capacity);

    /// Adds the unit with this id, unless it is a member already or the formation is full. Of members with
    /// one role, the more important get the slots that suit it best.
    Result<> add(std::uint64_t id, Role role = Role::any, float importance = 0);

    /// Takes a unit out, and returns whether it was a member. At the next step the one behind steps up, and
    /// so on to the back.
    bool remove(std::uint64_t id);

    /// Shows a member in a virtual leader's place, or nobody.
    Result<> set_figurehead(std::optional<std::uint64_t> id);

    /// Replaces all orders, and is heeded at the next step. It may be called every tick, as in a chase: a
    /// goal that moves a little at a time gets a new path only a few times a second.
    Result<> move_to(const Order& order);

    /// Adds a waypoint after the orders it has. Only the last one's facing counts.
    Result<> queue(const Order& order);

    /// Drops all orders. The leader goes on for at most a quarter of a second's march, and the members take
    /// their slots around it, however far they have to walk.
    void stop() noexcept { data_.orders.stop(); }

    /// Makes it find its way and its places again. Call it when the navigator's map has changed. A march
    /// goes on without a pause, unless the ground under it has been closed.
    void map_changed() noexcept { data_.orders.note_map_change(); }

    /// Writes each member's wanted velocity and facing. It reads all of `units`, so step many formations that
    /// share an array with a Stepper. A `dt` of 0 gives velocities of 0.
    Result<Report> step(const Units& units, float dt, NavigatorRef navigator = {});

    /// What it is doing, as of the last step or order.
    [[nodiscard]] State state() const noexcept { return data_.progress.state(); }
    /// Whether its latest path gets to the goal, only to the nearest reachable place, or nowhere.
    [[nodiscard]] Reach reach() const noexcept { return data_.orders.reach(); }
    /// Where the leader is, once the formation has been stepped with a member.
    [[nodiscard]] glm::vec2 leader() const noexcept { return data_.leader.position; }
    /// The way that the leader faces, as a unit vector.
    [[nodiscard]] glm::vec2 facing() const noexcept { return data_.leader.facing; }
    /// The member in the leader's place: the leading unit, or else the figurehead.
    [[nodiscard]] std::optional<std::uint64_t> leading_unit() const noexcept { return data_.table.head(); }

    /// The orders that it has, the current one first. The last stays after arrival. They hold until the next
    /// order or step.
    [[nodiscard]] std::span<const Order> orders() const noexcept { return data_.orders.all(); }
    /// Where the current order takes it: the goal or, if others have the ground there, neighbouring ground.
    [[nodiscard]] std::optional<glm::vec2> waypoint() const noexcept {
        return data_.orders.is_empty() ? std::nullopt : std::optional(data_.destination());
    }
    /// Replaces `path` with the way that the leader has yet to go to the waypoint, as of the last step. It is
    /// empty once the leader is there.
    void path(Path& path) const;

    /// How many members it has.
    [[nodiscard]] std::size_t size() const noexcept { return data_.members().size(); }
    /// Whether the unit with this id is a member.
    [[nodiscard]] bool contains(std::uint64_t id) const noexcept { return data_.table.contains(id); }

    /// One member's slot and place, for an index below `size()`. A step may reorder the members.
    [[nodiscard]] Post post(std::size_t index) const noexcept {
        TACTICA_ASSERT(index < size());
        const detail::Member& member = data_.members()[index];
        return {member.id, member.assigned.slot, member.target.point, member.has_given_up()};
    }

    /// Gives `path` lines along the leader's way, a `slot` circle at each member's place with a line to it
    /// from the member, and `status` labels: the state at the leader, and "gave up" at a member that has.
    void draw(DebugDraw show) const;

    /// Replaces `bytes` with all that it remembers.
    void save(StdVector<std::byte>& bytes) const;

    /// A formation that goes on exactly as the saved one would have. One saved by another release keeps its
    /// members, settings, orders and place, but may form up and find its way again.
    [[nodiscard]] static Result<Formation> load(std::span<const std::byte> bytes);

private:
    friend class Stepper;
    friend struct detail::FormationAccess;

    Formation() = default;

    /// `navigators` has one for each formation, or one for all.
    static Result<Report> step_all(std::span<Formation> formations, detail::Workspace& workspace,
                                   const Units& units, float dt, std::span<const NavigatorRef> navigators,
                                   ExecutorRef executor);

    detail::ResetByMove<detail::FormationData> data_;
    detail::NotCopied<detail::CorridorDemand> demand_;
    detail::NotCopied<detail::Workspace> workspace_;
};

/// Steps many formations over one array of units, at a cost that follows the number of units. It holds only
/// scratch memory, which is not copied.
class Stepper {
public:
    /// As `Formation::reserve`, but `formations` share the scratch memory, so do not also call theirs. One
    /// that is not among them takes its own room in its first step.
    void reserve(const Capacity& capacity, std::span<Formation> formations = {});

    /// As each formation's own `step`, but formations that come near each other keep clear, share gaps, and
    /// rest on ground of their own. Steering runs on the executor, and a navigator is called only on this
    /// thread.
    Result<Report> step(std::span<Formation> formations, const Units& units, float dt,
                        NavigatorRef navigator = {}, ExecutorRef executor = {});

    /// With a navigator for each formation, in the same order. It is a template so that `{}` means open
    /// ground.
    template <std::convertible_to<std::span<const NavigatorRef>> Navigators>
    [[nodiscard]] Result<Report> step(std::span<Formation> formations, const Units& units, float dt,
                                      const Navigators& navigators, ExecutorRef executor = {}) {
        return step_each(formations, units, dt, navigators, executor);
    }

private:
    Result<Report> step_each(std::span<Formation> formations, const Units& units, float dt,
                             std::span<const NavigatorRef> navigators, ExecutorRef executor);

    detail::NotCopied<detail::Workspace> workspace_;
};

namespace detail {

/// For code that runs the phases of a step itself, and for tests.
struct FormationAccess {
    static FormationData& data(Formation& formation) noexcept { return formation.data_; }
    static const FormationData& data(const Formation& formation) noexcept { return formation.data_; }
    static CorridorDemand& demand(Formation& formation) noexcept { return formation.demand_; }
};

} // namespace detail
} // namespace TACTICA_NAMESPACE::formation

#ifndef TACTICA_COMPILED
#include <tactica/formation/formation.ipp>
#endif
