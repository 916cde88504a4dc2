#pragma once

// What is remembered of the ways that loose units take. walking.hpp tells how it is used.

#include <tactica/core/detail/columns/id_map.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/vector.hpp>
#include <tactica/navigation/follower.hpp>
#include <tactica/rts/detail/tuning.hpp>

#include <glm/vec2.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>

namespace TACTICA_NAMESPACE::rts::detail {

/// For what a navigator answers.
[[nodiscard]] inline bool is_sound_point(const glm::vec2& point) noexcept {
    return detail::is_finite(point) && detail::largest_component(point) <= 4 * world_limit;
}

/// A line across a shared way.
struct Section {
    /// On the path that was searched. Each sees the next.
    glm::vec2 point = glm::vec2(0);
    /// A unit vector to the left.
    glm::vec2 across = glm::vec2(0, 1);
    /// The part of the line that units use, in metres from `point` along `across`; `low <= high`.
    float low = 0;
    float high = 0;
    /// The length of the path from here to its end.
    float remaining = 0;

    [[nodiscard]] glm::vec2 at(float offset) const noexcept { return point + across * offset; }
    [[nodiscard]] glm::vec2 forward() const noexcept { return {across.y, -across.x}; }
};

/// Where a path ends.
struct Ending {
    glm::vec2 point = glm::vec2(0);
    /// Whether that is short of the goal, which cannot be reached.
    bool is_short = false;
};

/// A path with a width, which units with one goal share.
struct Way {
    /// The first `count` are used, and there are at least two.
    std::array<Section, most_sections> sections{};
    std::uint32_t count = 0;
    /// Whether the path goes on beyond the last of them.
    bool has_more = false;
    /// What was searched for, and for whom.
    glm::vec2 goal = glm::vec2(0);
    std::uint32_t navigator = 0;
    std::uint32_t team = 0;
    Ending ending{};
    /// A unit vector: the direction from which it comes to its end.
    glm::vec2 approach = glm::vec2(0);
    /// The `peak_area` that its width was chosen for.
    float area = 0;
    /// The time until which its users keep to its right half, since they meet another crowd.
    double keeps_right_until = 0;
    /// How many walkers have it as their `way`. With none, this entry is unused.
    std::uint32_t users = 0;
    /// Theirs.
    std::uint32_t gathering = none;
};

/// The loose units with one goal or target, on their way or at rest there. An area is a sum of squared radii.
struct Gathering {
    /// Made from the goal or the target.
    std::uint64_t key = 0;
    /// How many walkers have it as their `gathering`. With none, this entry is unused.
    std::uint32_t members = 0;
    /// How many of those are on their way.
    std::uint32_t walkers = 0;
    double walking_area = 0;
    /// Of those that rest at the goal, and of those that rest short of it.
    std::array<double, 2> resting_areas{};
    /// The most that `walking_area` has been since it was last 0, or that of a crowd that is about to join.
    float peak_area = 0;
    /// Since then too: the mean `approach` of the ways that were taken, and how many were.
    glm::vec2 approach = glm::vec2(0);
    float approaches = 0;
    /// About the middle of the places where they set out.
    glm::vec2 origin = glm::vec2(0);
    /// The last time that one of them joined, got on freely or arrived, or one that they queue behind.
    double moved_at = 0;
    /// The first `way_count` are ways of its members that others may take, the last one taken first.
    std::array<std::uint32_t, most_offered_ways> ways{};
    std::uint32_t way_count = 0;
};

/// One loose unit on its way, or at rest at its end.
struct Walker {
    enum class Stage : std::uint8_t {
        idle,     ///< It is in no gathering.
        resting,  ///< It has got there.
        joining,  ///< It waits one update for others that got the same order.
        seeking,  ///< It needs a way.
        straight, ///< It sees the end.
        sharing,  ///< It is on `way`.
        alone,    ///< It has a path of its own, in `follower`.
    };

    /// Why it last sought a way.
    enum class Reason : std::uint8_t {
        new_start,
        going_on, ///< From `aim`, where its crowd has passed a queued point or the end of a way's sections.
        stuck,
        lost,
    };

    Stage stage = Stage::idle;
    Reason reason = Reason::new_start;
    /// How often it has sought a new way since it became overdue.
    std::uint8_t setbacks = 0;
    /// While sharing: the section that it heads for.
    std::uint8_t next = 0;
    /// `none` exactly while it is idle.
    std::uint32_t gathering = none;
    /// `none` unless it is sharing.
    std::uint32_t way = none;
    Ending ending{};
    /// Where it heads while it goes straight.
    glm::vec2 aim = glm::vec2(0);
    /// While sharing: whether it heads for `aim`, since it does not see where its lane leads.
    bool has_fixed_aim = false;
    /// In seconds: until it checks again that it sees where it aims.
    float look_in = 0;
    /// The least way that it has had left: ever, and since it last took another aim.
    float record = endless_way;
    float mark = endless_way;
    /// In seconds: since it last beat `mark`.
    float stalled_for = 0;
    /// The last time that it, or one that it queues behind, beat its record.
    double gained_at = 0;
    /// In metres: how far it has gained without being held up.
    float run = 0;
    /// While alone: the length of its path beyond the corners that `follower` remembers.
    float beyond = 0;
    navigation::Follower follower{};

    [[nodiscard]] bool is_walking() const noexcept { return stage > Stage::resting; }
};

/// Entries that keep their index while they are in use.
template <class Entry>
struct Pool {
    StdVector<Entry> entries{};
    /// The indices of those that are not in use, as a heap. The lowest is taken first, so the order in which
    /// they came free need not be saved.
    StdVector<std::uint32_t> unused{};

    [[nodiscard]] Entry& operator[](std::uint32_t index) noexcept { return entries[index]; }
    [[nodiscard]] const Entry& operator[](std::uint32_t index) const noexcept { return entries[index]; }
    [[nodiscard]] std::size_t in_use() const noexcept { return entries.size() - unused.size(); }

    void reserve(std::size_t count) {
        entries.reserve(count);
        unused.reserve(count);
    }

    /// The index of an entry that is as new.
    [[nodiscard]] std::uint32_t take() {
        if (unused.empty()) {
            entries.emplace_back();
            return static_cast<std::uint32_t>(entries.size() - 1);
        }
        std::pop_heap(unused.begin(), unused.end(), std::greater<>());
        const std::uint32_t index = unused.back();
        unused.pop_back();
        return index;
    }

    void give_back(std::uint32_t index) {
        entries[index] = {};
        unused.push_back(index);
        std::push_heap(unused.begin(), unused.end(), std::greater<>());
    }
};

struct Crowds {
    Pool<Gathering> gatherings{};
    Pool<Way> ways{};
    /// By key, of the gatherings in use. It follows from them.
    IdMap gathering_indices{};
};

} // namespace TACTICA_NAMESPACE::rts::detail
