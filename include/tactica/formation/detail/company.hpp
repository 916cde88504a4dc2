#pragma once

// All that a formation remembers, and what it borrows for a tick.

#include <tactica/core/memory.hpp>
#include <tactica/formation/detail/flood.hpp>
#include <tactica/formation/detail/matcher.hpp>
#include <tactica/formation/detail/track.hpp>
#include <tactica/formation/settings.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// Seconds between the costlier decisions: sight tests, narrowing, trading slots, new paths in a chase.
inline constexpr float review_period = 0.25f;
inline constexpr std::size_t most_orders = 1024;
/// Seconds. A shorter tick counts as a pause; a longer one covers only this much of the march.
inline constexpr float shortest_tick = 1e-6f;
inline constexpr float longest_tick = 2;

enum class Effort : std::uint8_t { active, resting, given_up };

/// How a member gets to its mark.
enum class Way : std::uint8_t {
    straight,
    by_corner, ///< `detour` is the next corner of a path of its own.
    cut_off,   ///< `detour` is as near as it can get.
};

struct Member {
    std::uint64_t id = 0;
    Role role = Role::any;
    float importance = 0;

    /// Where it was last found in the caller's arrays; only a guess.
    std::uint32_t index = 0;
    bool is_new = true;
    bool is_present = false; ///< Whether this tick's input for it is usable.
    glm::vec2 position = glm::vec2(0);
    float radius = 0;
    float speed = 0;

    Slot slot{};
    float slot_radius = 0; ///< The largest unit that fits the slot.

    /// The point it steers for. On the march that is at (`along`, `across`) on the track: it moves toward the
    /// slot, never backward, and never far ahead of the unit. Once released it is `place`.
    glm::vec2 mark = glm::vec2(0);
    float along = 0;
    float across = 0;
    bool is_waiting = false;
    bool is_released = false;
    glm::vec2 place = glm::vec2(0); ///< Its slot at the halt, on free ground.

    Way way = Way::straight;
    glm::vec2 detour = glm::vec2(0);
    float beyond_detour = 0;
    glm::vec2 aside = glm::vec2(0); ///< Its step out of another's way.

    Effort effort = Effort::active;
    glm::vec2 anchor = glm::vec2(0); ///< Where it last made headway, or came to rest.
    float stalled = 0;               ///< Seconds since.

    [[nodiscard]] float distance_to_go() const noexcept {
        return way == Way::straight ? detail::distance(position, mark)
                                    : detail::distance(position, detour) + beyond_detour;
    }

    void wake() noexcept {
        effort = Effort::active;
        anchor = position;
        stalled = 0;
    }
};

/// The box around the slots, in the formation's frame, and the sizes that follow from them.
struct Extent {
    float front = 0;
    float back = 0;
    float left = 0;
    float right = 0;
    /// The length that all tolerances scale with: about one unit and its elbow room.
    float pitch = 1;
    /// How near files may be squeezed, and the share of its width that the layout then has.
    float tight_pitch = 1;
    float squeeze = 1;

    [[nodiscard]] float width() const noexcept { return left - right; }
    [[nodiscard]] float depth() const noexcept { return front - back; }
    /// The depth with the leader, who may stand outside the box.
    [[nodiscard]] float span() const noexcept { return (std::max)(front, 0.0f) - (std::min)(back, 0.0f); }
    [[nodiscard]] float reach() const noexcept { return (std::max)({left, -right, pitch}); }
    /// Wide enough that the innermost file keeps walking.
    [[nodiscard]] float turn_radius() const noexcept { return 1.5f * reach(); }
};

enum class Phase : std::uint8_t {
    unformed, ///< No member has been seen yet.
    marching,
    halting, ///< Members go to their places, or stand in them.
};

struct Company {
    Settings settings{};
    /// In a queue, line by line from the front.
    StdVector<Member> members{};
    std::optional<std::uint64_t> figurehead{};
    std::optional<std::uint64_t> leading_unit{};
    Extent extent{};

    /// The first is being carried out; the last stays after arrival.
    StdVector<Order> orders{};
    Order planned{};
    Reach reach = Reach::complete;
    bool needs_plan = false;
    bool needs_fresh_start = false;
    bool needs_stop = false;
    bool needs_dressing = false;
    float since_plan = review_period;
    float since_order = 0;
    float since_review = 0;
    std::uint32_t reviews = 0;

    Phase phase = Phase::unformed;
    State state = State::forming;
    glm::vec2 leader = glm::vec2(0);
    glm::vec2 facing = glm::vec2(1, 0);
    glm::vec2 bearing = glm::vec2(1, 0); ///< The frame of the slots; `facing`, if the layout turns.

    Track track{};
    float along = 0; ///< The leader's distance along the track.
    float pace = 0;  ///< Its speed.
    float bend = 0;  ///< How much faster than the leader the outermost slot moves, as a share.
    /// Marks that must wait go on at this speed, which soon falls to 0, so that nobody stops dead.
    float coasting = 0;
    /// The width of the queue at a choke point, or 0 if the layout fits.
    std::uint32_t files = 0;
    /// If set, members leave the queue for their slots from this distance along the track.
    std::optional<float> reform_from{};

    glm::vec2 halt = glm::vec2(0); ///< Where the leader ends.
    float least_to_go = 0;         ///< The best yet of all members' distances to their places, summed.
    float since_gain = 0;
};

/// Memory that formations share. Nothing in it outlasts a call.
struct Scratch {
    Matcher matcher{};
    Flood flood{};
    Path path{};
    Path probe{};
    StdVector<Slot> slots{};
    StdVector<float> radii{}, offsets{};
    StdVector<glm::vec2> points{}, from{}, to{};
    StdVector<std::uint32_t> order{}, slot_order{}, slot_of{};
    StdVector<Member> members{};

    [[nodiscard]] static std::size_t flood_size(std::size_t count) noexcept { return 64 + 24 * count; }

    void reserve(std::size_t count, std::size_t corners) {
        matcher.reserve(count);
        flood.reserve(flood_size(count));
        // A navigator may list an end twice before it tidies the path.
        for (Path* each : {&path, &probe}) each->points.reserve(corners + 4);
        slots.reserve(count);
        radii.reserve(count);
        offsets.reserve(corners + 2);
        for (auto* column : {&points, &from, &to}) column->reserve(count);
        for (auto* column : {&order, &slot_order, &slot_of}) column->reserve(count);
        members.reserve(count);
    }
};

/// One formation's share of a step.
struct Tick {
    Company& company;
    Scratch& scratch;
    const Terrain& terrain;
    float dt = 0;
    /// The formation's full speed, and what its slowest member may run at to catch up.
    float speed = 0;
    float hurry = 0;
    /// The wanted velocity and facing of each of the caller's units.
    std::span<glm::vec2> velocities{};
    std::span<glm::vec2> facings{};

    [[nodiscard]] float top_speed_of(const Member& member) const noexcept {
        return member.speed > 0 ? (std::max)(member.speed, hurry) : 0;
    }

    [[nodiscard]] Scout scout() const noexcept {
        const Extent& extent = company.extent;
        const float range = (std::max)({extent.width(), extent.left, -extent.right}) + extent.pitch;
        const Gauge gauge{extent.pitch, extent.turn_radius(), range, company.settings.split_size};
        return {company.track, gauge, terrain, scratch.probe};
    }
};

} // namespace TACTICA_NAMESPACE::formation::detail
