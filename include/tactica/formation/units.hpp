#pragma once

#include <tactica/core/view.hpp>

#include <glm/vec2.hpp>

#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::formation {

/// The engine's units, in any order. Only members of the formations being stepped are written to.
struct Units {
    /// Your own number for each unit. If two are alike, the step is refused. A member whose id is not among
    /// them has died, and leaves its formation.
    View<const std::uint64_t> ids{};
    /// Where the units' centres are, in metres.
    View<const glm::vec2> positions{};
    /// Optional. The units' sizes, in metres. Without them, slots are only as far apart as the layout says.
    View<const float> radii{};
    /// Marching speeds, in metres a second. A straggler is asked for up to `Settings::catch_up` times the
    /// slowest in its formation. A unit of speed 0 is left behind.
    View<const float> speeds{};
    /// Written: how each member should move, in metres a second. It takes no account of collisions.
    View<glm::vec2> wanted_velocities{};
    /// Optional, and written: the way that each member should face, as a unit vector.
    View<glm::vec2> facings{};
    /// Optional. A formation makes way only for those of its own team, which is that of its members.
    View<const std::uint32_t> teams{};
    /// Optional. Formations walk round such units, of any team, and do not halt on them.
    View<const bool> holds_ground{};
};

/// What `reserve` makes room for. A number beyond its range counts as the most.
struct Capacity {
    /// Members of the largest formation; up to `most_members`.
    std::size_t members = 64;
    /// Units in the array, if they are more than `members`; up to 2^24.
    std::size_t units = 0;
    /// Corners of the longest path that the navigator gives; up to 65,536.
    std::size_t corners = 128;
};

/// What a step found among the members.
struct Report {
    /// Members left as they were, for a NaN, an infinity or a position beyond 1e9. They keep their slots.
    std::size_t skipped = 0;
    /// Members that left because their ids were gone.
    std::size_t lost = 0;
};

} // namespace TACTICA_NAMESPACE::formation
