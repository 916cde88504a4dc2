#pragma once

#include <tactica/core/memory.hpp>
#include <tactica/core/navigator.hpp>
#include <tactica/formation/detail/muster.hpp>
#include <tactica/formation/settings.hpp>
#include <tactica/formation/units.hpp>

#include <optional>
#include <span>

namespace TACTICA_NAMESPACE::formation {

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

    [[nodiscard]] const Settings& settings() const noexcept { return company_.settings; }

    Result<> set_settings(const Settings& settings);

    /// Changes the layout alone, at rest or on the move.
    Result<> set_layout(const Layout& layout);

    /// Makes room for `step`. Within `capacity`, a step then allocates for one thing only: the track, whose
    /// length follows from the layout, the radii and the speed. Room for that is taken by the step that first
    /// meets them, even one with a `dt` of 0, and never later in the march.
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
    void stop() noexcept {
        if (company_.orders.empty()) return;
        company_.orders.clear();
        company_.needs_plan = false;
        company_.needs_stop = true;
    }

    /// Makes it find its way and its places again. Call it when the navigator's map has changed.
    void map_changed() noexcept {
        company_.needs_fresh_start = true;
        company_.needs_plan = !company_.orders.empty();
    }

    /// Writes each member's wanted velocity and facing. It reads all of `units`, so step many formations that
    /// share an array with a Stepper. A `dt` of 0 gives velocities of 0.
    Result<Report> step(const Units& units, float dt, NavigatorRef navigator = {});

    [[nodiscard]] State state() const noexcept { return company_.state; }
    /// Whether its latest path gets to the goal, only to the nearest reachable place, or nowhere.
    [[nodiscard]] Reach reach() const noexcept { return company_.reach; }
    /// Where the leader is, once the formation has been stepped with a member.
    [[nodiscard]] glm::vec2 leader() const noexcept { return company_.leader; }
    [[nodiscard]] glm::vec2 facing() const noexcept { return company_.facing; }
    /// The member in the leader's place: the leading unit, or else the figurehead.
    [[nodiscard]] std::optional<std::uint64_t> leading_unit() const noexcept {
        return company_.leading_unit ? company_.leading_unit : company_.figurehead;
    }

    [[nodiscard]] std::size_t size() const noexcept { return company_.members.size(); }
    [[nodiscard]] bool contains(std::uint64_t id) const noexcept { return index_of(id) < size(); }

    /// For an index below `size()`. A step may reorder the members.
    [[nodiscard]] Post post(std::size_t index) const noexcept {
        TACTICA_ASSERT(index < size());
        const detail::Member& member = company_.members[index];
        return {member.id, member.slot, member.mark};
    }

    /// Replaces `bytes` with all that it remembers.
    void save(StdVector<std::byte>& bytes) const;

    /// A formation that goes on exactly as the saved one would have.
    [[nodiscard]] static Result<Formation> load(std::span<const std::byte> bytes);

private:
    friend class Stepper;

    Formation() = default;

    [[nodiscard]] static Result<Order> normalised(const Order& order);

    [[nodiscard]] std::size_t index_of(std::uint64_t id) const noexcept {
        std::size_t index = 0;
        while (index < size() && company_.members[index].id != id) ++index;
        return index;
    }

    void reform() noexcept {
        company_.needs_dressing = true;
        company_.state = State::forming;
    }

    void take_first_order() noexcept {
        company_.needs_plan = true;
        company_.since_order = 0;
        if (company_.state != State::forming) company_.state = State::moving;
    }

    detail::Renewed<detail::Company> company_;
    detail::Uncopied<detail::TrackRoom> track_room_;
    detail::Uncopied<detail::Muster> muster_;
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
    detail::Uncopied<detail::Muster> muster_;
};

} // namespace TACTICA_NAMESPACE::formation

#ifndef TACTICA_COMPILED
#include <tactica/formation/formation.ipp>
#endif
