#pragma once

#include <tactica/core/memory.hpp>
#include <tactica/core/navigator.hpp>
#include <tactica/formation/detail/formation_data.hpp>
#include <tactica/formation/detail/memory.hpp>
#include <tactica/formation/settings.hpp>
#include <tactica/formation/units.hpp>

#include <optional>
#include <span>

namespace TACTICA_NAMESPACE::formation {
namespace detail {
struct FormationAccess;
}

/// What a formation has given one of its members.
struct Post {
    std::uint64_t id = 0;
    /// Its slot in the layout.
    Slot slot{};
    /// Where on the map it belongs now: its slot, fitted to the ground and to any queue.
    glm::vec2 place = glm::vec2(0);
};

/// A group of units that forms up, marches and halts as one. Orders and changes take effect at the next step.
/// With no order, it forms up where it stands.
///
/// A copy takes no scratch memory, and a formation that a copy is assigned to keeps all its memory, so a
/// rollback allocates nothing. A move takes the memory along, and leaves a new, empty formation.
class Formation {
public:
    [[nodiscard]] static Result<Formation> create(const Settings& settings = {});

    [[nodiscard]] const Settings& settings() const noexcept { return data_.settings; }

    Result<> set_settings(const Settings& settings);

    /// Changes the layout alone, at rest or on the move.
    Result<> set_layout(const Layout& layout);

    /// Makes room for `step`. Within `capacity`, a step then allocates for one thing only: the corridor,
    /// whose length follows from the layout, the radii and the speed. Room for that is taken by the step that
    /// first meets them, even one with a `dt` of 0, and never later in the march.
    void reserve(const Capacity& capacity);

    /// Of members with one role, the more important get the slots that suit it best.
    Result<> add(std::uint64_t id, Role role = Role::any, float importance = 0);

    /// Whether it was a member. The one behind steps up, and so on to the back.
    bool remove(std::uint64_t id);

    /// Shows a member in a virtual leader's place, or nobody.
    Result<> set_figurehead(std::optional<std::uint64_t> id);

    /// Replaces all orders. It may be called every tick, as in a chase.
    Result<> move_to(const Order& order);

    /// Adds a waypoint after the orders it has. Only the last one's facing counts.
    Result<> queue(const Order& order);

    /// Drops all orders, and halts within a step.
    void stop() noexcept { data_.orders.stop(); }

    /// Makes it find its way and its places again. Call it when the navigator's map has changed.
    void map_changed() noexcept { data_.orders.start_afresh(); }

    /// Writes each member's wanted velocity and facing. It reads all of `units`, so step many formations that
    /// share an array with a Stepper. A `dt` of 0 gives velocities of 0.
    Result<Report> step(const Units& units, float dt, NavigatorRef navigator = {});

    [[nodiscard]] State state() const noexcept { return data_.progress.state(); }
    /// Whether its latest path gets to the goal, only to the nearest reachable place, or nowhere.
    [[nodiscard]] Reach reach() const noexcept { return data_.orders.reach(); }
    /// Where the leader is, once the formation has been stepped with a member.
    [[nodiscard]] glm::vec2 leader() const noexcept { return data_.leader.position; }
    [[nodiscard]] glm::vec2 facing() const noexcept { return data_.leader.facing; }
    /// The member in the leader's place: the leading unit, or else the figurehead.
    [[nodiscard]] std::optional<std::uint64_t> leading_unit() const noexcept { return data_.table.head(); }

    [[nodiscard]] std::size_t size() const noexcept { return data_.members().size(); }
    [[nodiscard]] bool contains(std::uint64_t id) const noexcept { return data_.table.contains(id); }

    /// For an index below `size()`. A step may reorder the members.
    [[nodiscard]] Post post(std::size_t index) const noexcept {
        TACTICA_ASSERT(index < size());
        const detail::Member& member = data_.members()[index];
        return {member.id, member.assigned.slot, member.target.point};
    }

    /// Replaces `bytes` with all that it remembers.
    void save(StdVector<std::byte>& bytes) const;

    /// A formation that goes on exactly as the saved one would have. One saved by another release keeps its
    /// members, settings, orders and place, but may form up and find its way again.
    [[nodiscard]] static Result<Formation> load(std::span<const std::byte> bytes);

private:
    friend class Stepper;
    friend struct detail::FormationAccess;

    Formation() = default;

    static Result<Report> step_all(std::span<Formation> formations, detail::Workspace& workspace,
                                   const Units& units, float dt, NavigatorRef navigator);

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

    /// The same as each formation's own `step`, in turn.
    Result<Report> step(std::span<Formation> formations, const Units& units, float dt,
                        NavigatorRef navigator = {});

private:
    detail::NotCopied<detail::Workspace> workspace_;
};

namespace detail {

/// For code that runs the phases of a step itself, and for tests.
struct FormationAccess {
    static FormationData& data(Formation& formation) noexcept { return formation.data_; }
    static CorridorDemand& demand(Formation& formation) noexcept { return formation.demand_; }
};

} // namespace detail
} // namespace TACTICA_NAMESPACE::formation

#ifndef TACTICA_COMPILED
#include <tactica/formation/formation.ipp>
#endif
