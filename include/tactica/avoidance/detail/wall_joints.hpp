#pragma once

#include <tactica/avoidance/settings.hpp>
#include <tactica/core/detail/spatial/box.hpp>
#include <tactica/core/memory.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <tuple>

namespace TACTICA_NAMESPACE::avoidance::detail {

/// What lies at one end of a wall that has a clearance.
struct Joint {
    enum class Kind : std::uint8_t {
        loose,   ///< No other wall.
        jutting, ///< A corner that units walk around.
        closed,  ///< A straight run or a nook: there is no ground beyond the end.
    };

    Kind kind = Kind::loose;
    /// The normal of the other wall.
    glm::vec2 normal = glm::vec2(0);
};

struct Segment {
    glm::vec2 from = glm::vec2(0);
    glm::vec2 to = glm::vec2(0);
    glm::vec2 direction = glm::vec2(1, 0);
    float length = 0;
    float clearance = 0;
    Joint start{};
    Joint end{};
    /// Its place in the caller's list, which breaks ties: its tile, then 32 bits for its place in that.
    std::uint64_t index = 0;
    /// Those of the units that it stops.
    std::uint32_t layers = every_layer;

    [[nodiscard]] bool comes_before(const Segment& other) const noexcept {
        return std::tie(layers, index) < std::tie(other.layers, other.index);
    }
    [[nodiscard]] glm::vec2 normal() const noexcept { return detail::left_of(direction); }
    [[nodiscard]] bool is_one_sided() const noexcept { return clearance > 0 && length > 0; }

    [[nodiscard]] Box bounds() const noexcept {
        Box box{from, from};
        box.include(to);
        return box;
    }
};

/// Finds which walls with a clearance meet end to end.
class Joiner {
public:
    void clear() noexcept { starts_.clear(); }

    void add(Segment& segment) {
        if (segment.is_one_sided())
            starts_.push_back({segment.from.x, segment.from.y, segment.index, &segment});
    }

    /// Sets the joints that lie in the box. Every wall with an end there must have been added.
    void join(const Box& box) {
        const auto is_inside = [&](glm::vec2 point) { return box.overlaps({point, point}); };
        for (const Start& start : starts_) {
            if (is_inside(start.segment->from)) start.segment->start = {};
            if (is_inside(start.segment->to)) start.segment->end = {};
        }
        // Where several walls lead into one, the last in the caller's order counts.
        std::sort(starts_.begin(), starts_.end(),
                  [](const Start& a, const Start& b) { return a.index < b.index; });
        in_order_.clear();
        for (const Start& start : starts_) in_order_.push_back(start.segment);
        std::sort(starts_.begin(), starts_.end());
        for (Segment* const segment : in_order_) {
            Segment* const next = is_inside(segment->to) ? successor(*segment) : nullptr;
            if (next == nullptr) continue;
            const bool juts = detail::cross(segment->direction, next->direction) < -least_corner_sine ||
                              turn(*segment, *next) < -1;
            const Joint::Kind kind = juts ? Joint::Kind::jutting : Joint::Kind::closed;
            segment->end = {kind, next->normal()};
            next->start = {kind, segment->normal()};
        }
    }

private:
    /// More walls than this from one point are not all compared, so that building stays quick.
    static constexpr std::ptrdiff_t most_at_a_point = 16;

    struct Start {
        float x = 0;
        float y = 0;
        std::uint64_t index = 0;
        Segment* segment = nullptr;

        friend bool operator<(const Start& a, const Start& b) noexcept {
            return std::tie(a.x, a.y, a.index) < std::tie(b.x, b.y, b.index);
        }
    };

    /// Rises with the angle turned to the left, from -2 to 2; turning back counts as the sharpest right.
    [[nodiscard]] static float turn(const Segment& before, const Segment& after) noexcept {
        const float bend = 1 - detail::dot(before.direction, after.direction);
        return detail::cross(before.direction, after.direction) > 0 ? bend : -bend;
    }

    /// Where two patches of ground touch at a point, the leftmost turn stays on the same patch.
    [[nodiscard]] Segment* successor(const Segment& segment) noexcept {
        Segment* best = nullptr;
        const auto first =
            std::lower_bound(starts_.begin(), starts_.end(), Start{segment.to.x, segment.to.y});
        for (auto at = first; at != starts_.end() && at - first < most_at_a_point; ++at) {
            if (at->x != segment.to.x || at->y != segment.to.y) break;
            if (best == nullptr || turn(segment, *at->segment) > turn(segment, *best)) best = at->segment;
        }
        return best;
    }

    StdVector<Start> starts_;
    StdVector<Segment*> in_order_;
};

} // namespace TACTICA_NAMESPACE::avoidance::detail
