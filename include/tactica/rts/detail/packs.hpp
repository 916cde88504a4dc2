#pragma once

// The living units of one step, in *packs* that are near each other: a group or a part of one, or one team's
// loose units in a cell of a grid. A tree of the packs' boxes finds who is near whom.

#include <tactica/core/detail/spatial/box_tree.hpp>
#include <tactica/rts/detail/kinds.hpp>
#include <tactica/rts/detail/state.hpp>

#include <array>
#include <numeric>
#include <span>

namespace TACTICA_NAMESPACE::rts::detail {

struct Pack {
    /// Round its units' centres.
    Box box{};
    Reaches reaches{};
    /// Its units in `Packs::units`. Those that are due for an update come first.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::uint32_t due = 0;
    /// Or `none`.
    std::uint32_t group = none;
    std::uint8_t team = 0;
    /// Whether any of its units may be holding its ground.
    bool may_be_firm = false;
    /// Whether combat has moved or halted any of its units in this step.
    bool has_fought = false;
};

[[nodiscard]] inline Box grown(const Box& box, float margin) noexcept {
    return {box.low - margin, box.high + margin};
}

/// It holds only scratch memory.
class Packs {
public:
    StdVector<Pack> all;
    StdVector<std::uint32_t> units;

    /// For so many packs.
    void reserve(std::size_t count) {
        all.reserve(count);
        numbers_.reserve(count);
        boxes_.reserve(count);
        tree_.reserve(count, 4 * count / packs_a_leaf + 1);
    }

    [[nodiscard]] std::span<const std::uint32_t> units_of(const Pack& pack) const noexcept {
        return {units.data() + pack.first, pack.count};
    }
    [[nodiscard]] std::span<const std::uint32_t> due_units_of(const Pack& pack) const noexcept {
        return {units.data() + pack.first, pack.due};
    }

    /// Each box is grown to hold the bodies, and whatever avoidance reaches beyond its usual `range`.
    void build_tree(float range) {
        numbers_.resize(all.size());
        std::iota(numbers_.begin(), numbers_.end(), 0U);
        tree_.shrink_to({});
        boxes_.clear();
        for (const Pack& pack : all)
            boxes_.push_back(grown(pack.box, greater(pack.reaches.body, pack.reaches.avoidance - range)));
        const auto box_of = [boxes = boxes_.data()](std::uint32_t index) { return boxes[index]; };
        if (!all.empty()) root_ = tree_.add(numbers_, packs_a_leaf, Split::by_position, box_of);
    }

    /// Calls `visit(index)` for each pack whose grown box overlaps `box`.
    void for_each_near(const Box& box, const auto& visit) const {
        if (all.empty()) return;
        tree_.for_each_overlap(root_, box, [&](const BoxNode& leaf) {
            // Which overlap cannot be predicted, so they are found without a branch.
            std::array<std::uint32_t, packs_a_leaf> found{};
            std::size_t count = 0;
            for (const std::uint32_t index : tree_.items_of(leaf)) {
                found[count] = index;
                count += std::size_t{boxes_[index].overlaps(box)};
            }
            for (std::size_t i = 0; i < count; ++i) visit(found[i]);
            return true;
        });
    }

private:
    BoxTree tree_;
    std::uint32_t root_ = 0;
    StdVector<std::uint32_t> numbers_;
    StdVector<Box> boxes_;
};

} // namespace TACTICA_NAMESPACE::rts::detail
