#pragma once

#include <tactica/core/memory.hpp>
#include <tactica/formation/detail/assign/auction.hpp>
#include <tactica/formation/detail/assign/exact_solver.hpp>
#include <tactica/formation/slot.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// Matches units to as many slots, so that the sum of squared distances is small; at its least, no two walks
/// cross. Small groups are solved exactly. Larger ones get a first matching, from an auction or by sorting
/// into lines, and pairs then swap while that lowers the sum. It holds only scratch memory.
class Matcher {
public:
    void reserve(std::size_t count) {
        for (auto* column : {&unit_x_, &unit_y_, &slot_x_, &slot_y_, &held_x_, &held_y_}) {
            column->reserve(count + most_lanes);
        }
        for (auto* column : {&slot_of_, &unit_order_, &slot_order_}) column->reserve(count);
        auction_.reserve(count);
        solver_.reserve(count);
    }

    /// The slot of each unit, until the next call. Both are given in the formation's frame, from any origins.
    std::span<const std::uint32_t> match(std::span<const glm::vec2> units, std::span<const glm::vec2> slots,
                                         Matching rule) {
        TACTICA_ASSERT(units.size() == slots.size());
        const bool is_small = units.size() <= (rule == Matching::automatic ? tuning::most_for_exact : 1);
        if (rule == Matching::exact || is_small) return solver_.solve(units, slots);
        count_ = static_cast<std::uint32_t>(units.size());
        slot_of_.resize(count_);
        centre(units, unit_x_, unit_y_);
        centre(slots, slot_x_, slot_y_);
        if (rule != Matching::automatic || !auction_.run(units, slots, slot_of_)) sort_into_lines();
        if (rule != Matching::quick) swap_pairs();
        return slot_of_;
    }

private:
    static void centre(std::span<const glm::vec2> points, StdVector<float>& xs, StdVector<float>& ys) {
        const glm::vec2 mean = mean_of(points);
        xs.assign(points.size() + most_lanes, 0);
        ys.assign(points.size() + most_lanes, 0);
        for (std::size_t i = 0; i < points.size(); ++i) {
            xs[i] = points[i].x - mean.x;
            ys[i] = points[i].y - mean.y;
        }
    }

    void sort_into_lines() {
        number(unit_order_, count_);
        number(slot_order_, count_);
        sort_by(unit_order_, [&](std::uint32_t i) { return -unit_x_[i]; });
        sort_by(slot_order_, [&](std::uint32_t i) { return -slot_x_[i]; });
        const float depth = slot_x_[slot_order_.front()] - slot_x_[slot_order_.back()];
        const auto [right, left] = std::minmax_element(slot_y_.begin(), slot_y_.end());
        const float width = *left - *right;
        // Slots this near in depth are one line: half the spacing they would have, spread over their box.
        const auto count = static_cast<float>(count_);
        const float thickness = (std::max)(std::sqrt(depth * width / count), depth / count) / 2;
        for (std::uint32_t first = 0, end = 0; first < count_; first = end) {
            const float back = slot_x_[slot_order_[first]] - thickness;
            end = first + 1;
            while (end < count_ && slot_x_[slot_order_[end]] >= back) ++end;
            sort_by(std::span(unit_order_).subspan(first, end - first),
                    [&](std::uint32_t i) { return unit_y_[i]; });
            sort_by(std::span(slot_order_).subspan(first, end - first),
                    [&](std::uint32_t i) { return slot_y_[i]; });
        }
        for (std::uint32_t i = 0; i < count_; ++i) slot_of_[unit_order_[i]] = slot_order_[i];
    }

    void swap_pairs() {
        held_x_.assign(unit_x_.size(), 0);
        held_y_.assign(unit_y_.size(), 0);
        for (std::uint32_t i = 0; i < count_; ++i) {
            held_x_[i] = slot_x_[slot_of_[i]];
            held_y_[i] = slot_y_[slot_of_[i]];
        }
        bool has_swapped = true;
        for (int pass = 0; has_swapped && pass < tuning::most_swap_passes; ++pass) {
            has_swapped = false;
            for (std::uint32_t unit = 0; unit < count_; ++unit) has_swapped |= swap_with_later(unit);
        }
    }

    bool swap_with_later(std::uint32_t unit) {
        const HeldSlots held{unit_x_.data(), unit_y_.data(), held_x_.data(), held_y_.data()};
        bool has_swapped = false;
        for (std::size_t other = unit;
             (other = TACTICA_DETAIL_DISPATCH(find_swap<>)(held, unit, other + 1, count_)) < count_;) {
            std::swap(held_x_[unit], held_x_[other]);
            std::swap(held_y_[unit], held_y_[other]);
            std::swap(slot_of_[unit], slot_of_[other]);
            has_swapped = true;
        }
        return has_swapped;
    }

    std::uint32_t count_ = 0;
    StdVector<float> unit_x_, unit_y_, slot_x_, slot_y_;
    StdVector<float> held_x_, held_y_; ///< The slot that each unit has now.
    StdVector<std::uint32_t> slot_of_, unit_order_, slot_order_;
    Auction auction_;
    ExactSolver solver_;
};

} // namespace TACTICA_NAMESPACE::formation::detail
