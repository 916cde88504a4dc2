#pragma once

// Obstacles are boxes that the navigator does not know of: formations at rest, and units that hold their
// ground. One that a line starts in does not block it, so that whoever is inside can leave.
//
// A path that runs into one is mended with A* over a visibility graph. Its nodes are the obstacles' corners,
// and the path's own points about the blocked stretch. An edge is tested only when it would shorten a way.
// For a whole formation, an edge between two obstacles that are too close for its ranks costs extra.

#include <tactica/core/navigator.hpp>
#include <tactica/formation/detail/oriented_box.hpp>
#include <tactica/formation/detail/tuning.hpp>

#include <array>

namespace TACTICA_NAMESPACE::formation::detail {

/// The share of a straight line after which it meets an obstacle; 1 if it meets none.
[[nodiscard]] inline float clear_share(std::span<const OrientedBox> obstacles, glm::vec2 from,
                                       glm::vec2 to) noexcept {
    float share = 1;
    for (const OrientedBox& obstacle : obstacles) {
        const std::optional<float> entry = obstacle.entry(from, to);
        if (entry && *entry > 0) share = (std::min)(share, *entry);
    }
    return share;
}

/// The index of the point that ends the first blocked leg, or nothing if the whole way is clear.
[[nodiscard]] inline std::optional<std::size_t> first_blocked_leg(std::span<const OrientedBox> obstacles,
                                                                  std::span<const glm::vec2> way) noexcept {
    for (std::size_t i = 1; i < way.size(); ++i) {
        if (clear_share(obstacles, way[i - 1], way[i]) < 1) return i;
    }
    return std::nullopt;
}

class WayRound {
public:
    /// The most points that `mend` adds to a path.
    static constexpr std::size_t most_added = 4 * tuning::most_boxes + 2;

    /// It leaves out the obstacles that `points` end in, since there is no way round those.
    WayRound(std::span<const OrientedBox> obstacles, NavigatorRef navigator,
             StdVector<glm::vec2>& points) noexcept
        : navigator_(navigator), points_(points) {
        for (const OrientedBox& obstacle : obstacles) {
            if (!obstacle.contains(points.back())) obstacles_[obstacle_count_++] = obstacle;
        }
    }

    /// Leaves the path as it is if it is clear, or if there is no way round. `width` is that of the ranks.
    void mend(float width) {
        const std::optional<std::size_t> blocked = first_blocked_leg(obstacles(), points_);
        if (!blocked) return;
        const std::size_t first = *blocked - (std::min)(*blocked, tuning::path_points_before);
        const std::size_t last = (std::min)(points_.size(), first + tuning::path_points_mended) - 1;
        add_node(points_[first]);
        add_node(points_[last]);
        for (std::size_t i = first + 1; i < last; ++i) add_node(points_[i]);
        add_points_on_leg(points_[*blocked - 1], points_[*blocked]);
        add_corners();
        find_narrows(width);
        if (search()) splice(first, last);
    }

private:
    struct Node {
        glm::vec2 point = glm::vec2(0);
        float walked = 0;
        std::size_t parent = 0;
        bool is_reached = false;
        bool is_done = false;
    };
    static constexpr std::size_t start = 0;
    static constexpr std::size_t end = 1;

    [[nodiscard]] std::span<const OrientedBox> obstacles() const noexcept {
        return {obstacles_.data(), obstacle_count_};
    }

    void add_node(glm::vec2 point) noexcept { nodes_[node_count_++] = {.point = point}; }

    /// The ends of a long leg may be out of the corners' sight, so it gets a node before and beyond.
    void add_points_on_leg(glm::vec2 from, glm::vec2 to) noexcept {
        add_node(from + (to - from) * (clear_share(obstacles(), from, to) / 2));
        add_node(to + (from - to) * (clear_share(obstacles(), to, from) / 2));
    }

    void add_corners() noexcept {
        for (const OrientedBox& obstacle : obstacles()) {
            const float margin = tuning::corner_clearance * (std::min)(obstacle.half.x, obstacle.half.y);
            for (int i = 0; i < 4; ++i) add_node(obstacle.grown(margin).corner(i));
        }
    }

    void find_narrows(float width) noexcept {
        narrow_cost_ = tuning::narrow_way * width;
        for (std::size_t a = 0; a < obstacle_count_ && width > 0; ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                if (-overlap_of(obstacles_[a], obstacles_[b]) < width) is_close_[a] |= 1U << b;
            }
        }
    }

    /// For each such pair whose centres it passes between.
    [[nodiscard]] float cost_of_narrows(glm::vec2 from, glm::vec2 to) const noexcept {
        const auto parts = [](glm::vec2 start_point, glm::vec2 end_point, glm::vec2 a, glm::vec2 b) {
            const glm::vec2 line = end_point - start_point;
            return (detail::cross(line, a - start_point) > 0) != (detail::cross(line, b - start_point) > 0);
        };
        float cost = 0;
        for (std::size_t a = 0; a < obstacle_count_; ++a) {
            for (std::size_t b = 0; is_close_[a] >> b != 0; ++b) {
                const glm::vec2 first = obstacles_[a].centre;
                const glm::vec2 second = obstacles_[b].centre;
                if ((is_close_[a] >> b & 1) != 0 && parts(from, to, first, second) &&
                    parts(first, second, from, to))
                    cost += narrow_cost_;
            }
        }
        return cost;
    }

    /// The open node with the shortest way through it, or `node_count_`.
    [[nodiscard]] std::size_t most_promising() const noexcept {
        std::size_t best = node_count_;
        float least = 0;
        for (std::size_t i = 0; i < node_count_; ++i) {
            const Node& node = nodes_[i];
            if (!node.is_reached || node.is_done) continue;
            const float estimate = node.walked + detail::distance(node.point, nodes_[end].point);
            if (best != node_count_ && estimate >= least) continue;
            best = i;
            least = estimate;
        }
        return best;
    }

    [[nodiscard]] bool search() {
        nodes_[start].is_reached = true;
        for (std::size_t at = start; at != node_count_; at = most_promising()) {
            if (at == end) return true;
            Node& from = nodes_[at];
            from.is_done = true;
            for (Node& to : std::span(nodes_).first(node_count_)) {
                float walked = from.walked + detail::distance(from.point, to.point);
                if (to.is_done || (to.is_reached && walked >= to.walked)) continue;
                if (clear_share(obstacles(), from.point, to.point) < 1) continue;
                walked += cost_of_narrows(from.point, to.point);
                if (to.is_reached && walked >= to.walked) continue;
                if (navigator_.walk(from.point, to.point).is_blocked) continue;
                to = {.point = to.point, .walked = walked, .parent = at, .is_reached = true};
            }
        }
        return false;
    }

    /// Puts the way that was found between the points `first` and `last`.
    void splice(std::size_t first, std::size_t last) {
        const auto after_first = static_cast<std::ptrdiff_t>(first + 1);
        points_.erase(points_.begin() + after_first, points_.begin() + static_cast<std::ptrdiff_t>(last));
        for (std::size_t at = nodes_[end].parent; at != start; at = nodes_[at].parent)
            points_.insert(points_.begin() + after_first, nodes_[at].point);
    }

    NavigatorRef navigator_;
    StdVector<glm::vec2>& points_;
    std::array<OrientedBox, tuning::most_boxes> obstacles_{};
    std::size_t obstacle_count_ = 0;
    /// A bit for each earlier obstacle that is too close.
    std::array<std::uint32_t, tuning::most_boxes> is_close_{};
    float narrow_cost_ = 0;
    std::array<Node, tuning::path_points_mended + most_added> nodes_{};
    std::size_t node_count_ = 0;
};

} // namespace TACTICA_NAMESPACE::formation::detail
