#pragma once

#include <tactica/formation/detail/geometry.hpp>
#include <tactica/formation/slot.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// What the engine last said of a unit.
struct Body {
    /// Its row in the unit columns. Between steps it is only a guess.
    std::uint32_t row = 0;
    /// Whether this step's input for it is usable. If not, the rest is from the last step in which it was.
    bool is_present = false;
    glm::vec2 position = glm::vec2(0);
    float radius = 0;
    float speed = 0;
};

/// The slot that a member holds.
struct Assignment {
    Slot slot{};
    /// The largest unit that fits it.
    float radius = 0;
    /// Where it is on the map at a halt, on free ground.
    glm::vec2 place = glm::vec2(0);
};

/// Where a member is going while it is apart from the formation (move/apart.hpp).
enum class Errand : std::uint8_t { none, to_gap, to_meeting };

/// The point that a member steers for. On the march it is at (`along`, `across`) in the corridor, and moves
/// toward the slot or the member's spot in the queue: never backward, and never far ahead of the unit.
struct Target {
    glm::vec2 point = glm::vec2(0);
    float along = 0;
    float across = 0;
    /// Whether it is ahead of where it belongs, and stands until the others have passed.
    bool is_waiting = false;
    /// Whether it has left the corridor, and is the member's place at the halt.
    bool is_final = false;
    Errand errand = Errand::none;
};

enum class Way : std::uint8_t {
    straight,
    by_corner, ///< `Detour::corner` is the next corner of a path of its own.
    cut_off,   ///< `Detour::corner` is as near as it can get.
};

/// How a member gets to its target.
struct Detour {
    Way way = Way::straight;
    glm::vec2 corner = glm::vec2(0);
    /// The distance left from the corner.
    float beyond = 0;
};

enum class Effort : std::uint8_t { active, resting, given_up };

/// Whether a member is getting anywhere.
struct Headway {
    Effort effort = Effort::active;
    /// Where it last made headway or came to rest, and the seconds since.
    glm::vec2 from = glm::vec2(0);
    float stalled = 0;
};

struct Member {
    std::uint64_t id = 0;
    Role role = Role::any;
    /// Whether it has yet to be stepped, so that it has no slot and no target.
    bool is_new = true;
    float importance = 0;
    Body body{};
    Assignment assigned{};
    Target target{};
    Detour detour{};
    /// Its step out of another's way.
    glm::vec2 aside = glm::vec2(0);
    Headway headway{};

    [[nodiscard]] bool goes_straight() const noexcept { return detour.way == Way::straight; }
    [[nodiscard]] bool is_apart() const noexcept { return target.errand != Errand::none; }
    [[nodiscard]] bool is_aside() const noexcept { return aside != glm::vec2(0); }
    [[nodiscard]] bool is_active() const noexcept { return headway.effort == Effort::active; }
    [[nodiscard]] bool is_resting() const noexcept { return headway.effort == Effort::resting; }
    [[nodiscard]] bool has_given_up() const noexcept { return headway.effort == Effort::given_up; }

    [[nodiscard]] TACTICA_DETAIL_INLINE float distance_to_go() const noexcept {
        return goes_straight() ? detail::distance(body.position, target.point)
                               : detail::distance(body.position, detour.corner) + detour.beyond;
    }

    void wake() noexcept { headway = {.from = body.position}; }

    void stand(Effort effort) noexcept {
        headway.effort = effort;
        headway.from = body.position;
    }
};

} // namespace TACTICA_NAMESPACE::formation::detail
