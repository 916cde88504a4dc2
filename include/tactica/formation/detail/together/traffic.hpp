#pragma once

// What a formation remembers about the others around it. minding.hpp tells how the parts work together.

#include <tactica/core/memory.hpp>
#include <tactica/formation/detail/oriented_box.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// What others need to know of where a formation is going, as of its last review.
struct Outlook {
    /// Around its members, the corridor ahead of them, and the ground at its goal once that is near.
    Box reach{glm::vec2(0), glm::vec2(0)};
    /// How far behind the leader its last member is, and how far the leader has yet to go.
    float behind = 0;
    float way_left = 0;
    /// Whether a plan has put it out of date.
    bool is_due = true;
};

/// The ground that a formation is to rest on (claims.hpp).
struct Claim {
    /// Where its leader will stand, the frame of its slots there, and what they cover.
    glm::vec2 point = glm::vec2(0);
    glm::vec2 bearing = glm::vec2(1, 0);
    OrientedBox ground{};
    /// Whether others must keep off that ground.
    bool is_made = false;
    /// Whether it has halted there, and found its places clear.
    bool is_settled = false;
    /// From the goal to the neighbouring ground that it goes to; zero for the goal itself.
    glm::vec2 offset = glm::vec2(0);
    /// The way that it will face, once others have lined up with it or it with them; zero until then.
    glm::vec2 facing = glm::vec2(0);
    /// From the goal to the nearest place to it that can be reached.
    glm::vec2 shortfall = glm::vec2(0);
    /// How often it has moved for this order.
    std::uint32_t moves = 0;

    [[nodiscard]] bool is_moved() const noexcept { return offset != glm::vec2(0); }
};

/// What stands in its way (standing.hpp).
struct Obstacles {
    StdVector<OrientedBox> all{};
    /// How many of them, at the front, are units that hold their ground.
    std::uint32_t firm = 0;
    /// The least way that it has had left to go, and the paths that they have cost it since.
    float least_way_left = world_limit;
    std::uint32_t detours = 0;
};

/// How it keeps clear of other formations on the march (passing.hpp).
struct Passing {
    /// The share of its speed that it keeps.
    float pace = 1;
    /// Metres to the left of the centre line that it marches at, and is heading for.
    float shift = 0;
    float wanted_shift = 0;
    /// The distance along the corridor at which it must be back on the centre line.
    float straight_until = 0;
    /// How much further than usual the corridor is measured to each side.
    float side_room = 0;
    /// Seconds that it has stood for others, and seconds for which it will not.
    float waited = 0;
    float pushing = 0;
};

/// A place where a way has walls on both sides.
struct Gap {
    glm::vec2 middle = glm::vec2(0);
    glm::vec2 heading = glm::vec2(1, 0);
    /// Room for centres.
    float width = 0;
};

/// The gaps on its way (gaps.hpp).
struct Gaps {
    /// The narrowest that it is in or can see coming, or the one that it has turned to.
    std::optional<Gap> next{};
    /// How far the leader is from that, below 0 once past it, and how many members are not yet through.
    float distance = 0;
    std::uint32_t waiting = 0;
    /// The last for which it has weighed other gaps.
    std::optional<glm::vec2> weighed{};
    /// Another gap, which its path must go through.
    std::optional<Gap> via{};
    /// Where the members that were sent through another gap go from there.
    glm::vec2 meeting = glm::vec2(0);
};

struct Traffic {
    Outlook outlook{};
    Claim claim{};
    Obstacles obstacles{};
    Passing passing{};
    Gaps gaps{};

    /// Forgets what it had worked out for another goal. The members may still be marching to one side.
    void forget_goal() noexcept {
        claim = {};
        gaps = {};
        obstacles.all.clear();
        obstacles.firm = obstacles.detours = 0;
        obstacles.least_way_left = world_limit;
        outlook.is_due = true;
    }
};

} // namespace TACTICA_NAMESPACE::formation::detail
