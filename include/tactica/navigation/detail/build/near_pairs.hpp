#pragma once

#include <tactica/core/detail/spatial/box_tree.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/navigation/detail/geometry.hpp>
#include <tactica/navigation/detail/tuning.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::navigation::detail {

[[nodiscard]] inline Box grown(const Box& box, double margin) noexcept {
    return {rounded(widened(box.low) - margin), rounded(widened(box.high) + margin)};
}

/// Finds the pairs of boxes that overlap, by taking a tree over them down against itself.
class NearPairs {
public:
    explicit NearPairs(std::span<const Box> boxes) : boxes_(boxes) {
        if (boxes.empty()) return;
        tree_.reserve(boxes.size(), 2 * (boxes.size() / sides_a_leaf + 1));
        root_ = tree_.add(in_bands(boxes), sides_a_leaf, Split::in_order,
                          [&](Index item) { return boxes[item]; });
    }

    /// Calls `visit(a, b)` once for each pair, until it returns false. Returns whether it never did.
    bool for_each(const auto& visit) const { return boxes_.empty() || within(tree_.node(root_), visit); }

private:
    /// Cuts the boxes into bands by y, and orders each band by x (Leutenegger and others, 1997). That makes
    /// nearly as good a tree as halving does, in a fraction of the time.
    [[nodiscard]] static StdVector<Index> in_bands(std::span<const Box> boxes) {
        StdVector<std::uint64_t> keys(boxes.size());
        for (Index item = 0; item < count_of(boxes); ++item)
            keys[item] = sort_key(boxes[item].low.y) << 32 | item;
        if (!std::is_sorted(keys.begin(), keys.end())) std::sort(keys.begin(), keys.end());
        for (std::uint64_t& key : keys) {
            const auto item = static_cast<Index>(key);
            key = sort_key(boxes[item].low.x) << 32 | item;
        }
        std::size_t band = sides_a_leaf;
        while (band * band < boxes.size() * sides_a_leaf) band *= 2;
        for (std::size_t first = 0; first < keys.size(); first += band) {
            std::sort(keys.data() + first, keys.data() + (std::min)(first + band, keys.size()));
        }
        StdVector<Index> items(keys.size());
        std::transform(keys.begin(), keys.end(), items.begin(),
                       [](std::uint64_t key) { return static_cast<Index>(key); });
        return items;
    }

    bool within(const BoxNode& node, const auto& visit) const {
        if (node.is_leaf()) return between_leaves(node, node, visit);
        const BoxNode& left = tree_.node(node.left);
        const BoxNode& right = tree_.node(node.right);
        return within(left, visit) && within(right, visit) && between(left, right, visit);
    }

    bool between(const BoxNode& first, const BoxNode& second, const auto& visit) const {
        if (!first.box.overlaps(second.box)) return true;
        const bool is_first_larger = first.count >= second.count;
        const BoxNode& larger = is_first_larger ? first : second;
        const BoxNode& smaller = is_first_larger ? second : first;
        if (larger.is_leaf()) return between_leaves(first, second, visit);
        return between(tree_.node(larger.left), smaller, visit) &&
               between(tree_.node(larger.right), smaller, visit);
    }

    bool between_leaves(const BoxNode& first, const BoxNode& second, const auto& visit) const {
        for (Index slot = first.first; slot < first.first + first.count; ++slot) {
            const Index item = tree_.item_at(slot);
            if (!boxes_[item].overlaps(second.box)) continue;
            for (Index other = &first == &second ? slot + 1 : second.first;
                 other < second.first + second.count; ++other) {
                if (boxes_[item].overlaps(boxes_[tree_.item_at(other)]) && !visit(item, tree_.item_at(other)))
                    return false;
            }
        }
        return true;
    }

    std::span<const Box> boxes_;
    BoxTree tree_;
    Index root_ = 0;
};

} // namespace TACTICA_NAMESPACE::navigation::detail
