#pragma once

#include <tactica/avoidance/detail/wall_joints.hpp>
#include <tactica/core/detail/spatial/box_tree.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/navigator.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>

namespace TACTICA_NAMESPACE::avoidance::detail {

/// The walls that are replaced together, under a tree of boxes.
class WallTile {
public:
    /// `indices` is scratch. Joints are left loose.
    void build(std::uint32_t tile, std::uint32_t layers, std::span<const Wall> walls,
               StdVector<std::uint32_t>& indices) {
        segments_.clear();
        segments_.reserve(walls.size());
        for (const Wall& wall : walls) {
            const glm::vec2 along = wall.to - wall.from;
            segments_.push_back({.from = wall.from,
                                 .to = wall.to,
                                 .direction = detail::direction_or(along, glm::vec2(1, 0)),
                                 .length = detail::length(along),
                                 .clearance = wall.clearance,
                                 .index = std::uint64_t{tile} << 32 | segments_.size(),
                                 .layers = layers});
        }
        tree_.shrink_to({});
        if (segments_.empty()) return;
        tree_.reserve(walls.size(), walls.size() + 1);
        indices.resize(walls.size());
        std::iota(indices.begin(), indices.end(), 0U);
        root_ = tree_.add(indices, leaf_size, Split::by_position,
                          [&](std::uint32_t wall) { return segments_[wall].bounds(); });
    }

    [[nodiscard]] std::span<Segment> segments() noexcept { return segments_; }
    [[nodiscard]] std::size_t size() const noexcept { return segments_.size(); }
    [[nodiscard]] Box bounds() const noexcept { return segments_.empty() ? Box() : tree_.node(root_).box; }

    template <class Visit>
    bool for_each(const Box& box, const Visit& visit) const {
        return segments_.empty() || tree_.for_each_overlap(root_, box, [&](const BoxNode& leaf) {
            for (const std::uint32_t wall : tree_.items_of(leaf)) {
                if (segments_[wall].bounds().overlaps(box) && !visit(segments_[wall])) return false;
            }
            return true;
        });
    }

    [[nodiscard]] Result<> validate() const {
        if (segments_.empty()) return {};
        return tree_.validate(root_, [&](std::uint32_t wall) { return segments_[wall].bounds(); });
    }

private:
    static constexpr std::uint32_t leaf_size = 4;

    StdVector<Segment> segments_;
    BoxTree tree_;
    std::uint32_t root_ = 0;
};

/// All the walls with their joints, so that memory follows their number and not their lengths. Above the
/// tiles' own trees is one of a fixed shape, in which node n covers nodes 2n and 2n + 1 and the tiles are the
/// leaves in order. So replacing a tile changes only the nodes above it.
class WallTree {
public:
    explicit WallTree(std::uint32_t layers = every_layer) noexcept : layers_(layers) {}

    /// Those of the units that its walls stop.
    [[nodiscard]] std::uint32_t layers() const noexcept { return layers_; }

    /// These become tile 0, and the only walls.
    void build(std::span<const Wall> walls) {
        tiles_.resize(1);
        nodes_.assign(2, Node{});
        replace(0, walls);
    }

    void replace(std::uint32_t number, std::span<const Wall> walls) {
        if (number >= tiles_.size()) grow(std::bit_ceil(std::size_t{number} + 1));
        WallTile& tile = tiles_[number];
        if (walls.empty() && tile.size() == 0) return;
        Box changed = tile.bounds();
        tile.build(number, layers_, walls, indices_);
        changed.include(tile.bounds());
        refit(number);
        joiner_.clear();
        for_each(changed, [&](const Segment& segment) {
            joiner_.add(tiles_[static_cast<std::size_t>(segment.index >> 32)]
                            .segments()[static_cast<std::uint32_t>(segment.index)]);
            return true;
        });
        joiner_.join(changed);
    }

    [[nodiscard]] std::size_t size() const noexcept { return nodes_.empty() ? 0 : nodes_[1].count; }
    [[nodiscard]] std::size_t size_of(std::uint32_t tile) const noexcept {
        return tile < tiles_.size() ? tiles_[tile].size() : 0;
    }
    [[nodiscard]] float largest_clearance() const noexcept {
        return nodes_.empty() ? 0 : nodes_[1].clearance;
    }

    /// Calls `visit(segment)` for each wall whose bounds overlap the box, in no stated order, until it
    /// returns false. Returns whether it never did.
    template <class Visit>
    bool for_each(const Box& box, const Visit& visit) const {
        for (std::size_t node = nodes_.empty() ? 0 : 1; node != 0;) {
            const bool overlaps = nodes_[node].count > 0 && nodes_[node].box.overlaps(box);
            if (overlaps && node < tiles_.size()) {
                node *= 2;
                continue;
            }
            if (overlaps && !tiles_[node - tiles_.size()].for_each(box, visit)) return false;
            node >>= std::countr_one(node);
            node += node != 0 ? 1 : 0;
        }
        return true;
    }

    /// For tests: says what is wrong with the tree.
    [[nodiscard]] Result<> validate() const {
        for (const WallTile& tile : tiles_) {
            if (const Result<> valid = tile.validate(); !valid) return valid;
        }
        return {};
    }

private:
    struct Node {
        Box box;
        /// The largest, of its one-sided walls.
        float clearance = 0;
        std::uint32_t count = 0;
    };

    void grow(std::size_t count) {
        const std::size_t old_count = tiles_.size();
        tiles_.resize(count);
        nodes_.assign(2 * count, Node{});
        for (std::size_t tile = 0; tile < old_count; ++tile) refit(tile);
    }

    void refit(std::size_t tile) noexcept {
        std::size_t node = tiles_.size() + tile;
        nodes_[node] = {tiles_[tile].bounds(), 0, static_cast<std::uint32_t>(tiles_[tile].size())};
        for (const Segment& segment : tiles_[tile].segments()) {
            if (segment.is_one_sided())
                nodes_[node].clearance = greater(nodes_[node].clearance, segment.clearance);
        }
        while ((node /= 2) > 0) {
            const Node& right = nodes_[2 * node + 1];
            Node& both = nodes_[node] = nodes_[2 * node];
            both.box.include(right.box);
            both.clearance = greater(both.clearance, right.clearance);
            both.count += right.count;
        }
    }

    std::uint32_t layers_;
    StdVector<WallTile> tiles_; ///< A power of two of them, or none.
    StdVector<Node> nodes_;
    StdVector<std::uint32_t> indices_;
    Joiner joiner_;
};

} // namespace TACTICA_NAMESPACE::avoidance::detail
