#pragma once

// A bounding volume hierarchy: a binary tree in which each node has a box around all the items below it, so
// that a search can pass over whole branches. It is built from the top by halving the items until few enough
// are left for a leaf. Items are numbers that the caller chooses, and the caller keeps what they stand for.
//
// One BoxTree holds any number of trees, each known by the index of its root. A node's children come before
// it, so a caller can work out data of its own for each node in one pass.

#include <tactica/core/detail/spatial/box.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/result.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::detail {

struct BoxNode {
    static constexpr std::uint32_t no_child = 0xffff'ffff;

    Box box;
    /// The slots of its items. A node that `join` made has none.
    std::uint32_t first = 0, count = 0;
    std::uint32_t left = no_child, right = no_child;

    [[nodiscard]] bool is_leaf() const noexcept { return left == no_child; }
};

/// How a tree divides its items.
enum class Split : std::uint8_t {
    /// At the median along the longer side. A leaf's items are in rising order.
    by_position,
    /// Keeps the items in the order given, which is quicker where that follows a line, as a wall's sides do.
    in_order,
};

class BoxTree {
public:
    /// How much is in use, for `shrink_to`.
    struct Size {
        std::uint32_t nodes = 0;
        std::uint32_t slots = 0;
    };

    void reserve(std::size_t slots, std::size_t nodes) {
        items_.reserve(slots);
        nodes_.reserve(nodes);
    }

    [[nodiscard]] Size size() const noexcept {
        return {static_cast<std::uint32_t>(nodes_.size()), static_cast<std::uint32_t>(items_.size())};
    }

    /// Drops the trees that were added since.
    void shrink_to(const Size& earlier) {
        nodes_.resize(earlier.nodes);
        items_.resize(earlier.slots);
    }

    [[nodiscard]] const BoxNode& node(std::uint32_t index) const noexcept { return nodes_[index]; }
    [[nodiscard]] std::uint32_t item_at(std::uint32_t slot) const noexcept { return items_[slot]; }

    [[nodiscard]] std::span<const std::uint32_t> items_of(const BoxNode& node) const noexcept {
        return {items_.data() + node.first, node.count};
    }

    [[nodiscard]] std::size_t memory_used() const noexcept {
        return nodes_.capacity() * sizeof(BoxNode) + items_.capacity() * sizeof(std::uint32_t);
    }

    /// Puts the items, at least one, into the next slots, and returns the root of a new tree over them.
    /// `box_of(item)` gives an item's Box.
    template <class BoxOf>
    std::uint32_t add(std::span<const std::uint32_t> items, std::uint32_t leaf_size, Split split,
                      const BoxOf& box_of) {
        TACTICA_ASSERT(!items.empty() && leaf_size > 0);
        const std::uint32_t first = size().slots;
        items_.insert(items_.end(), items.begin(), items.end());
        return build(first, size().slots - first, leaf_size, split, box_of);
    }

    /// Returns one root over these, at least one, which it reorders.
    std::uint32_t join(std::span<std::uint32_t> roots) {
        TACTICA_ASSERT(!roots.empty());
        if (roots.size() == 1) return roots[0];
        halve(roots, [&](std::uint32_t root) { return nodes_[root].box; });
        const std::uint32_t left = join(roots.first(roots.size() / 2));
        return add_parent(left, join(roots.subspan(roots.size() / 2)), 0, 0);
    }

    /// Calls `visit(leaf)` for each leaf whose box overlaps `box`, until it returns false. Returns whether it
    /// never did.
    template <class Visit>
    bool for_each_overlap(std::uint32_t root, const Box& box, const Visit& visit) const {
        for (const BoxNode* at = &nodes_[root]; at->box.overlaps(box); at = &nodes_[at->right]) {
            if (at->is_leaf()) return visit(*at);
            if (!for_each_overlap(at->left, box, visit)) return false;
        }
        return true;
    }

    /// Calls `visit(leaf)` for the leaves, the nearer of two branches first. It enters a node only if
    /// `enters(index, squared distance to its box)`, which should compare with the best found so far.
    template <GlmVector Vec, class Enters, class Visit>
    void for_each_near(std::uint32_t root, const Vec& point, const Enters& enters, const Visit& visit) const {
        if (enters(root, nodes_[root].box.squared_distance_to(point))) descend(root, point, enters, visit);
    }

    /// For tests: says what is wrong with the tree under `root`.
    template <class BoxOf>
    [[nodiscard]] Result<> validate(std::uint32_t root, const BoxOf& box_of) const {
        if (root >= nodes_.size()) return make_error("node ", root, " does not exist");
        const BoxNode& at = nodes_[root];
        if (at.first + at.count > items_.size()) return make_error("node ", root, " has slots past the end");
        Box tight;
        for (const std::uint32_t item : items_of(at)) tight.include(box_of(item));
        if (!at.is_leaf()) {
            for (const std::uint32_t child : {at.left, at.right}) {
                if (child >= root) return make_error("node ", root, " comes before its child ", child);
                if (const Result<> valid = validate(child, box_of); !valid) return valid;
                tight.include(nodes_[child].box);
            }
            if (at.count > 0 && at.count != nodes_[at.left].count + nodes_[at.right].count) {
                return make_error("node ", root, " has other items than its children");
            }
        }
        if (tight.low == at.box.low && tight.high == at.box.high) return {};
        return make_error("the box of node ", root, " does not fit its items");
    }

private:
    /// Moves the lower half along the longer side to the front. The order is total, so every standard
    /// library finds the same halves.
    template <class BoxOf>
    static void halve(std::span<std::uint32_t> items, const BoxOf& box_of) {
        const auto doubled_centre = [&](std::uint32_t item) {
            const Box box = box_of(item);
            return box.low + box.high;
        };
        Box centres;
        for (const std::uint32_t item : items) centres.include(doubled_centre(item));
        const bool along_x = centres.high.x - centres.low.x >= centres.high.y - centres.low.y;
        std::nth_element(items.data(), items.data() + items.size() / 2, items.data() + items.size(),
                         [&](std::uint32_t a, std::uint32_t b) {
                             const float first = along_x ? doubled_centre(a).x : doubled_centre(a).y;
                             const float second = along_x ? doubled_centre(b).x : doubled_centre(b).y;
                             return first < second || (first == second && a < b);
                         });
    }

    template <class BoxOf>
    std::uint32_t build(std::uint32_t first, std::uint32_t count, std::uint32_t leaf_size, Split split,
                        const BoxOf& box_of) {
        const std::span<std::uint32_t> items(items_.data() + first, count);
        if (count <= leaf_size) {
            if (split == Split::by_position && !std::is_sorted(items.begin(), items.end())) {
                std::sort(items.begin(), items.end());
            }
            Box box;
            for (const std::uint32_t item : items) box.include(box_of(item));
            return add_node({box, first, count});
        }
        if (split == Split::by_position) halve(items, box_of);
        // In order, the left branch gets full leaves only.
        const std::uint32_t half =
            split == Split::by_position ? count / 2 : leaf_size * std::bit_floor((count - 1) / leaf_size);
        const std::uint32_t left = build(first, half, leaf_size, split, box_of);
        return add_parent(left, build(first + half, count - half, leaf_size, split, box_of), first, count);
    }

    std::uint32_t add_parent(std::uint32_t left, std::uint32_t right, std::uint32_t first,
                             std::uint32_t count) {
        Box box = nodes_[left].box;
        box.include(nodes_[right].box);
        return add_node({box, first, count, left, right});
    }

    std::uint32_t add_node(const BoxNode& added) {
        nodes_.push_back(added);
        return size().nodes - 1;
    }

    template <GlmVector Vec, class Enters, class Visit>
    void descend(std::uint32_t index, const Vec& point, const Enters& enters, const Visit& visit) const {
        const BoxNode& at = nodes_[index];
        if (at.is_leaf()) return visit(at);
        const auto to_left = nodes_[at.left].box.squared_distance_to(point);
        const auto to_right = nodes_[at.right].box.squared_distance_to(point);
        const bool right_first = to_right < to_left;
        const std::uint32_t nearer = right_first ? at.right : at.left;
        const std::uint32_t farther = right_first ? at.left : at.right;
        if (enters(nearer, right_first ? to_right : to_left)) descend(nearer, point, enters, visit);
        if (enters(farther, right_first ? to_left : to_right)) descend(farther, point, enters, visit);
    }

    StdVector<BoxNode> nodes_;
    StdVector<std::uint32_t> items_; ///< By slot.
};

} // namespace TACTICA_NAMESPACE::detail
