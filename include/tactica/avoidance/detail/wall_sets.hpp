#pragma once

#include <tactica/avoidance/detail/wall_tree.hpp>
#include <tactica/core/memory.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::avoidance::detail {

/// Walls for every layer also stop a unit that has none.
[[nodiscard]] inline bool stops(std::uint32_t wall_layers, std::uint32_t unit_layers) noexcept {
    return wall_layers == every_layer || (wall_layers & unit_layers) != 0;
}

/// A tree of walls for each value of layers. A border joins only those of its own tree, so the borders of two
/// teams may share their corners.
class WallSets {
public:
    /// These become the only walls, and stop everyone.
    void build(std::span<const Wall> walls) {
        std::erase_if(trees_, [](const WallTree& tree) { return tree.layers() != every_layer; });
        if (trees_.empty()) trees_.emplace_back();
        trees_[0].build(walls);
        sum_up();
    }

    void replace(std::uint32_t tile, std::uint32_t layers, std::span<const Wall> walls) {
        const std::size_t place = place_of(layers);
        if (place == trees_.size()) {
            if (walls.empty()) return;
            std::erase_if(trees_, [](const WallTree& tree) { return tree.size() == 0; });
            trees_.emplace_back(layers).replace(tile, walls);
        } else {
            trees_[place].replace(tile, walls);
        }
        sum_up();
    }

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] std::size_t size_of(std::uint32_t tile, std::uint32_t layers) const noexcept {
        const std::size_t place = place_of(layers);
        return place < trees_.size() ? trees_[place].size_of(tile) : 0;
    }
    [[nodiscard]] float largest_clearance() const noexcept { return largest_clearance_; }

    /// As WallTree's, for the walls that stop a unit with these layers.
    template <class Visit>
    bool for_each(const Box& box, std::uint32_t layers, const Visit& visit) const {
        return std::all_of(trees_.begin(), trees_.end(), [&](const WallTree& tree) {
            return !detail::stops(tree.layers(), layers) || tree.for_each(box, visit);
        });
    }

    /// Whether such a wall crosses the line between two points.
    [[nodiscard]] bool separate(glm::vec2 a, glm::vec2 b, std::uint32_t layers) const noexcept {
        Box box{a, a};
        box.include(b);
        return !for_each(box, layers, [&](const Segment& wall) {
            return (detail::cross(wall.direction, a - wall.from) < 0) ==
                       (detail::cross(wall.direction, b - wall.from) < 0) ||
                   (detail::cross(b - a, wall.from - a) < 0) == (detail::cross(b - a, wall.to - a) < 0);
        });
    }

private:
    [[nodiscard]] std::size_t place_of(std::uint32_t layers) const noexcept {
        std::size_t place = 0;
        while (place < trees_.size() && trees_[place].layers() != layers) ++place;
        return place;
    }

    void sum_up() noexcept {
        size_ = 0;
        largest_clearance_ = 0;
        for (const WallTree& tree : trees_) {
            size_ += tree.size();
            largest_clearance_ = greater(largest_clearance_, tree.largest_clearance());
        }
    }

    StdVector<WallTree> trees_;
    std::size_t size_ = 0;
    float largest_clearance_ = 0;
};

/// The walls in one box, looked up once for several queries inside it.
class NearbyWalls {
public:
    /// `layers` holds those of all the queries.
    NearbyWalls(const WallSets& sets, const Box& box, std::uint32_t layers) noexcept : sets_(sets) {
        is_complete_ = sets.for_each(box, layers, [&](const Segment& wall) {
            if (count_ == walls_.size()) return false;
            walls_[count_++] = &wall;
            return true;
        });
    }

    [[nodiscard]] bool empty() const noexcept { return count_ == 0; }
    [[nodiscard]] float largest_clearance() const noexcept { return sets_.largest_clearance(); }

    template <class Visit>
    void for_each(const Box& box, std::uint32_t layers, const Visit& visit) const {
        if (!is_complete_) {
            sets_.for_each(box, layers, [&](const Segment& wall) {
                visit(wall);
                return true;
            });
            return;
        }
        for (const Segment* wall : std::span(walls_.data(), count_)) {
            if (wall->bounds().overlaps(box) && detail::stops(wall->layers, layers)) visit(*wall);
        }
    }

private:
    const WallSets& sets_;
    std::array<const Segment*, 32> walls_; // NOLINT(*-member-init): only the counted part is read
    std::size_t count_ = 0;
    bool is_complete_ = false;
};

} // namespace TACTICA_NAMESPACE::avoidance::detail
