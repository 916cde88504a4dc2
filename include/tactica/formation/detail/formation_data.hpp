#pragma once

// All that a formation remembers. step.hpp tells how the parts work together.

#include <tactica/formation/detail/assign/slot_table.hpp>
#include <tactica/formation/detail/move/gap_queue.hpp>
#include <tactica/formation/detail/plan/corridor.hpp>
#include <tactica/formation/detail/plan/orders.hpp>
#include <tactica/formation/detail/progress.hpp>
#include <tactica/formation/detail/together/traffic.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// The point that the slots are laid out around.
struct LeaderPose {
    glm::vec2 position = glm::vec2(0);
    glm::vec2 facing = glm::vec2(1, 0);
    /// The frame of the slots; `facing`, if the layout turns.
    glm::vec2 bearing = glm::vec2(1, 0);
};

/// The leader's motion in the corridor.
struct March {
    float along = 0;
    float speed = 0;
    /// The speed that it would keep if it gave way to nobody.
    float free_speed = 0;
    /// How much faster than the leader the outermost slot moves, as a share.
    float bend = 0;
    /// Targets that must wait go on at this speed, which soon falls to 0, so that nobody stops dead.
    float coasting = 0;
};

/// Whether the march is getting anywhere (move/patience.hpp).
struct Patience {
    /// The members' summed advance at the last review, unless a plan has changed how it is counted.
    std::optional<float> advance{};
    /// How far that is below its best, and the seconds since it was beaten.
    float lost = 0;
    float since_gain = 0;
};

/// The least yet of all members' distances to their places, summed, and the seconds since it fell.
struct LeastToGo {
    float least = world_limit;
    float since_gain = 0;

    void note(float to_go, float least_gain, float elapsed) noexcept {
        since_gain += elapsed;
        if (to_go < least - least_gain) *this = {to_go, 0};
    }
};

struct Halt {
    /// Where the leader ends.
    glm::vec2 point = glm::vec2(0);
    /// Since all last stood still, and since they last did so for a while.
    LeastToGo this_try{};
    LeastToGo all_tries{};
    /// Seconds for which all have stood still.
    float calm = 0;
    /// Whether members have stopped walking back when they are pushed.
    bool is_abandoned = false;

    void restart_patience() noexcept { *this = {.point = point}; }
};

/// The units that may have held up the members that gave up (plan/retrying.hpp).
struct Strangers {
    /// The most that were counted since the last try, and how many were left at that try.
    std::uint32_t most = 0;
    std::optional<std::uint32_t> at_last_try{};
    /// Whether a member has moved, or been moved, since the last count.
    bool is_stirred = true;
};

struct ReviewClock {
    /// Seconds since the last review.
    float elapsed = 0;
    std::uint32_t count = 0;
};

struct FormationData {
    Settings settings{};
    SlotTable table{};
    Orders orders{};
    Progress progress{};
    LeaderPose leader{};
    Corridor corridor{};
    March march{};
    GapQueue queue{};
    Halt halt{};
    Patience patience{};
    Strangers strangers{};
    Traffic traffic{};
    ReviewClock reviews{};

    [[nodiscard]] std::span<Member> members() noexcept { return table.members(); }
    [[nodiscard]] std::span<const Member> members() const noexcept { return table.members(); }
    [[nodiscard]] const Extent& extent() const noexcept { return table.extent(); }
    [[nodiscard]] float unit_width() const noexcept { return extent().unit_width; }

    /// The unit width as if all were of this member's size, so that a small one among giants is as exact as
    /// ever.
    [[nodiscard]] float width_of(const Member& member) const noexcept {
        const float spacing = (std::min)(settings.layout.spacing, settings.layout.line_spacing);
        return (std::min)(unit_width(), (std::max)(spacing, 2 * member.body.radius * tuning::elbow_room));
    }

    /// Whether the slots turn with the march, or keep their bearing on the map.
    [[nodiscard]] bool rotates() const noexcept {
        return settings.layout.turns && settings.layout.shape != Shape::circle;
    }

    /// Where the current order takes it: the goal, or neighbouring ground.
    [[nodiscard]] glm::vec2 destination() const noexcept {
        return orders.current().goal + traffic.claim.offset;
    }

    /// The way that it is to face at the end of its path; zero for the way it came.
    [[nodiscard]] glm::vec2 final_facing() const noexcept {
        return traffic.claim.facing != glm::vec2(0) ? traffic.claim.facing : orders.planned().facing;
    }

    /// Has the next step hand out the slots again.
    void reshape() noexcept {
        table.make_stale();
        progress.on(Event::reshaped);
    }

    /// Has the next step form up at the leader, and plan from there. It needs a member.
    void restart_at_leader() noexcept {
        const std::uint64_t offset = scramble(members()[0].id) % tuning::review_offsets;
        reviews.elapsed = tuning::review_period * static_cast<float>(offset) / float{tuning::review_offsets};
        orders.start_afresh();
        table.make_stale();
        queue.dissolve();
        halt.point = leader.position;
        progress.on(Event::halt_begun);
    }
};

} // namespace TACTICA_NAMESPACE::formation::detail
