#pragma once

// The memory that a step borrows. It is taken ahead of need, so that a march allocates nothing, it stays with
// the object that took it, and nothing in it affects a result.

#include <tactica/core/detail/columns/unit_columns.hpp>
#include <tactica/formation/detail/assign/flood_fill.hpp>
#include <tactica/formation/detail/assign/matcher.hpp>
#include <tactica/formation/detail/member.hpp>
#include <tactica/formation/units.hpp>

#include <utility>

namespace TACTICA_NAMESPACE::formation::detail {

inline constexpr std::size_t most_units = 1 << 24;
inline constexpr std::size_t most_corners = 1 << 16;

/// A value that a move leaves as new, so that no count or flag outlives the list that it describes.
template <class T>
struct ResetByMove : T {
    ResetByMove() = default;
    ResetByMove(const ResetByMove&) = default;
    ResetByMove(ResetByMove&& other) noexcept : T(std::exchange<T>(other, {})) {}
    ResetByMove& operator=(const ResetByMove&) = default;
    ResetByMove& operator=(ResetByMove&& other) noexcept {
        T::operator=(std::exchange<T>(other, {}));
        return *this;
    }
};

/// A copy starts as new, and one that is assigned to keeps what it has.
template <class T>
struct NotCopied : ResetByMove<T> {
    NotCopied() = default;
    NotCopied(const NotCopied& /*other*/) noexcept : ResetByMove<T>() {}
    NotCopied(NotCopied&&) noexcept = default;
    NotCopied& operator=(const NotCopied& /*other*/) noexcept { return *this; }
    NotCopied& operator=(NotCopied&&) noexcept = default;
};

/// Working lists that formations share. Nothing in them outlasts a call.
struct Scratch {
    Matcher matcher{};
    FloodFill flood{};
    /// The formation's own path, and any other.
    Path path{};
    Path probe{};
    StdVector<Slot> slots{};
    StdVector<float> radii{}, offsets{};
    StdVector<glm::vec2> points{}, from{}, to{};
    StdVector<std::uint32_t> order{}, slot_order{}, slot_of{};
    StdVector<Member> members{};
    Capacity reserved{.members = 0};

    void reserve(std::size_t member_count, std::size_t corner_count) {
        const std::size_t count = reserved.members = (std::max)(reserved.members, member_count);
        const std::size_t corners = reserved.corners = (std::max)(reserved.corners, corner_count);
        matcher.reserve(count);
        flood.reserve((std::max)(count, tuning::claim_lattice_members));
        // A navigator may list an end twice before it tidies the path.
        for (Path* each : {&path, &probe}) each->points.reserve(corners + 4 + WayRound::most_added);
        slots.reserve(count);
        radii.reserve(count);
        offsets.reserve(corners + 2 + WayRound::most_added);
        for (auto* column : {&points, &from, &to}) column->reserve(count);
        for (auto* column : {&order, &slot_order, &slot_of}) column->reserve(count);
        members.reserve(count);
    }
};

/// What a step writes for each row of the unit columns, besides their wanted velocities.
struct OutputColumns {
    GroundColumns facings{};
    /// A step sets it to 0 for each unit that it steers.
    StdVector<std::uint8_t> is_untouched{};
};

/// The most that one formation has asked of its corridor so far, from which room for the sections is taken.
struct CorridorDemand {
    float most_steps = 0;
    float least_unit_width = world_limit;
    float most_unit_width = 0;
};

} // namespace TACTICA_NAMESPACE::formation::detail
