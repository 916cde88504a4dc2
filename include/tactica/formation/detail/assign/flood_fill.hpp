#pragma once

#include <tactica/core/detail/columns/id_map.hpp>
#include <tactica/formation/detail/terrain.hpp>
#include <tactica/formation/detail/tuning.hpp>

#include <utility>

namespace TACTICA_NAMESPACE::formation::detail {

/// Lists walkable points in order of their distance on foot from a start: Dijkstra's search over a lattice
/// whose points move onto nearby ground, so that it gets through gaps narrower than its step.
class FloodFill {
public:
    void reserve(std::size_t members) {
        indices_.reserve(points_for(members));
        nodes_.reserve(points_for(members));
        open_.reserve(points_for(members));
    }

    /// `step` is one edge of the lattice. It looks at no more points than so many `members` could need.
    void begin(glm::vec2 start, glm::vec2 step, std::size_t members) {
        start_ = start;
        step_ = step;
        most_points_ = points_for(members);
        indices_.reset(most_points_);
        indices_.insert(key_of(0, 0), 0);
        nodes_.assign(1, {.point = start, .is_ground = true, .is_reached = true});
        open_.assign(1, {0.0f, 0U});
    }

    /// The next nearest point, or nothing when there are no more. `probe` is scratch.
    [[nodiscard]] std::optional<glm::vec2> next(const Terrain& terrain, Path& probe) {
        if (open_.empty()) return std::nullopt;
        std::pop_heap(open_.begin(), open_.end(), is_further);
        const auto [distance, index] = open_.back();
        open_.pop_back();
        distance_ = distance;
        const Node from = nodes_[index];
        for (int y = from.y - 1; y <= from.y + 1; ++y) {
            for (int x = from.x - 1; x <= from.x + 1; ++x) {
                const std::uint32_t found = node_at(x, y, terrain);
                if (found == IdMap::absent) continue;
                Node& node = nodes_[found];
                if (node.is_reached || !node.is_ground) continue;
                if (!terrain.sees(from.point, node.point) &&
                    !terrain.is_near_on_foot(from.point, node.point,
                                             tuning::lattice_walk * detail::length(step_), probe)) {
                    continue;
                }
                node.is_reached = true;
                const float on_foot = terrain.sees(start_, node.point)
                                          ? detail::distance(start_, node.point)
                                          : distance + detail::distance(from.point, node.point);
                open_.emplace_back(on_foot, found);
                std::push_heap(open_.begin(), open_.end(), is_further);
            }
        }
        return from.point;
    }

    /// How far on foot the point is that `next` gave last.
    [[nodiscard]] float distance() const noexcept { return distance_; }

private:
    struct Node {
        glm::vec2 point = glm::vec2(0);
        int x = 0;
        int y = 0;
        bool is_ground = false;
        bool is_reached = false;
    };
    using Entry = std::pair<float, std::uint32_t>;

    static std::size_t points_for(std::size_t members) noexcept {
        return tuning::lattice_points + tuning::lattice_points_per_member * members;
    }

    static bool is_further(const Entry& a, const Entry& b) noexcept { return b < a; }

    static std::uint64_t key_of(int x, int y) noexcept {
        return std::uint64_t{static_cast<std::uint32_t>(x)} << 32 | static_cast<std::uint32_t>(y);
    }

    std::uint32_t node_at(int x, int y, const Terrain& terrain) {
        const std::uint32_t known = indices_.find(key_of(x, y));
        if (known != IdMap::absent || nodes_.size() == most_points_) return known;
        const glm::vec2 point =
            start_ + rotated(glm::vec2(static_cast<float>(x), static_cast<float>(y)), step_);
        const float step = detail::length(step_);
        std::optional<glm::vec2> ground = terrain.ground_near(point, tuning::lattice_snap * step);
        if (ground && detail::distance(*ground, point) > tuning::lattice_on_edge * step) {
            ground = terrain.grounded(*ground + direction_or(*ground - point, glm::vec2(0)) *
                                                    (tuning::lattice_inset * step));
        }
        const auto index = static_cast<std::uint32_t>(nodes_.size());
        indices_.insert(key_of(x, y), index);
        nodes_.push_back({.point = ground.value_or(point), .x = x, .y = y, .is_ground = ground.has_value()});
        return index;
    }

    glm::vec2 start_ = glm::vec2(0);
    glm::vec2 step_ = glm::vec2(1, 0);
    std::size_t most_points_ = 0;
    float distance_ = 0;
    IdMap indices_;
    StdVector<Node> nodes_;
    StdVector<Entry> open_;
};

} // namespace TACTICA_NAMESPACE::formation::detail
