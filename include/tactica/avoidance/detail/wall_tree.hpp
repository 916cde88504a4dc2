#pragma once

#include <tactica/avoidance/settings.hpp>
#include <tactica/core/detail/spatial/box_tree.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/navigator.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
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
    /// Its place in the caller's list, which breaks ties.
    std::uint32_t index = 0;

    [[nodiscard]] glm::vec2 normal() const noexcept { return detail::left_of(direction); }
    [[nodiscard]] bool is_one_sided() const noexcept { return clearance > 0 && length > 0; }

    [[nodiscard]] Box bounds() const noexcept {
        Box box{from, from};
        box.include(to);
        return box;
    }
};

/// The walls with their joints, under a tree of boxes, so that memory follows their number and not their
/// lengths.
class WallTree {
public:
    void reserve(std::size_t count) {
        segments_.reserve(count);
        starts_.reserve(count);
        indices_.reserve(count);
        tree_.reserve(count, count + 1);
    }

    void build(std::span<const Wall> walls) {
        reserve(walls.size());
        segments_.clear();
        for (const Wall& wall : walls) {
            const glm::vec2 along = wall.to - wall.from;
            segments_.push_back({.from = wall.from,
                                 .to = wall.to,
                                 .direction = detail::direction_or(along, glm::vec2(1, 0)),
                                 .length = detail::length(along),
                                 .clearance = wall.clearance,
                                 .index = static_cast<std::uint32_t>(segments_.size())});
        }
        find_joints();
        tree_.shrink_to({});
        if (segments_.empty()) return;
        indices_.resize(segments_.size());
        std::iota(indices_.begin(), indices_.end(), 0U);
        root_ = tree_.add(indices_, leaf_size, Split::by_position,
                          [&](std::uint32_t wall) { return segments_[wall].bounds(); });
    }

    [[nodiscard]] std::size_t size() const noexcept { return segments_.size(); }
    [[nodiscard]] float largest_clearance() const noexcept { return largest_clearance_; }

    /// Calls `visit(segment)` for each wall whose bounds overlap the box, in no stated order, until it
    /// returns false. Returns whether it never did.
    template <class Visit>
    bool for_each(const Box& box, const Visit& visit) const {
        return segments_.empty() || tree_.for_each_overlap(root_, box, [&](const BoxNode& leaf) {
            for (const std::uint32_t wall : tree_.items_of(leaf)) {
                if (segments_[wall].bounds().overlaps(box) && !visit(segments_[wall])) return false;
            }
            return true;
        });
    }

    /// For tests: says what is wrong with the tree.
    [[nodiscard]] Result<> validate() const {
        if (segments_.empty()) return {};
        return tree_.validate(root_, [&](std::uint32_t wall) { return segments_[wall].bounds(); });
    }

private:
    static constexpr std::uint32_t leaf_size = 4;
    /// More walls than this from one point are not all compared, so that building stays quick.
    static constexpr std::ptrdiff_t most_at_a_point = 16;

    struct Start {
        float x = 0;
        float y = 0;
        std::uint32_t index = 0;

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
            Segment& next = segments_[at->index];
            if (best == nullptr || turn(segment, next) > turn(segment, *best)) best = &next;
        }
        return best;
    }

    void find_joints() {
        starts_.clear();
        largest_clearance_ = 0;
        for (const Segment& segment : segments_) {
            if (!segment.is_one_sided()) continue;
            starts_.push_back({segment.from.x, segment.from.y, segment.index});
            largest_clearance_ = greater(largest_clearance_, segment.clearance);
        }
        std::sort(starts_.begin(), starts_.end());
        for (Segment& segment : segments_) {
            Segment* const next = segment.is_one_sided() ? successor(segment) : nullptr;
            if (next == nullptr) continue;
            const bool juts = detail::cross(segment.direction, next->direction) < -least_corner_sine ||
                              turn(segment, *next) < -1;
            const Joint::Kind kind = juts ? Joint::Kind::jutting : Joint::Kind::closed;
            segment.end = {kind, next->normal()};
            next->start = {kind, segment.normal()};
        }
    }

    StdVector<Segment> segments_;
    StdVector<Start> starts_;
    StdVector<std::uint32_t> indices_;
    BoxTree tree_;
    std::uint32_t root_ = 0;
    float largest_clearance_ = 0;
};

/// The walls in one box, looked up once for several queries inside it.
class NearbyWalls {
public:
    NearbyWalls(const WallTree& tree, const Box& box) noexcept : tree_(tree) {
        is_complete_ = tree.for_each(box, [&](const Segment& wall) {
            if (count_ == walls_.size()) return false;
            walls_[count_++] = &wall;
            return true;
        });
    }

    [[nodiscard]] bool empty() const noexcept { return count_ == 0; }
    [[nodiscard]] float largest_clearance() const noexcept { return tree_.largest_clearance(); }

    template <class Visit>
    void for_each(const Box& box, const Visit& visit) const {
        if (!is_complete_) {
            tree_.for_each(box, [&](const Segment& wall) {
                visit(wall);
                return true;
            });
            return;
        }
        for (const Segment* wall : std::span(walls_.data(), count_)) {
            if (wall->bounds().overlaps(box)) visit(*wall);
        }
    }

private:
    const WallTree& tree_;
    std::array<const Segment*, 32> walls_; // NOLINT(*-member-init): only the counted part is read
    std::size_t count_ = 0;
    bool is_complete_ = false;
};

} // namespace TACTICA_NAMESPACE::avoidance::detail
