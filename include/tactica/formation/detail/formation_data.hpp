#pragma once

// All that a formation remembers. step.hpp tells how the parts work together.

#include <tactica/formation/detail/assign/slot_table.hpp>
#include <tactica/formation/detail/move/gap_queue.hpp>
#include <tactica/formation/detail/plan/corridor.hpp>
#include <tactica/formation/detail/plan/orders.hpp>
#include <tactica/formation/detail/progress.hpp>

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
    /// How much faster than the leader the outermost slot moves, as a share.
    float bend = 0;
    /// Targets that must wait go on at this speed, which soon falls to 0, so that nobody stops dead.
    float coasting = 0;
};

struct Halt {
    /// Where the leader ends.
    glm::vec2 point = glm::vec2(0);
    /// The least yet of all members' distances to their places, summed, and the seconds since it fell.
    float least_to_go = 0;
    float since_gain = 0;

    void restart_patience() noexcept {
        least_to_go = world_limit;
        since_gain = 0;
    }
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
    ReviewClock reviews{};

    [[nodiscard]] std::span<Member> members() noexcept { return table.members(); }
    [[nodiscard]] std::span<const Member> members() const noexcept { return table.members(); }
    [[nodiscard]] const Extent& extent() const noexcept { return table.extent(); }
    [[nodiscard]] float unit_width() const noexcept { return extent().unit_width; }

    /// Whether the slots turn with the march, or keep their bearing on the map.
    [[nodiscard]] bool rotates() const noexcept {
        return settings.layout.turns && settings.layout.shape != Shape::circle;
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
