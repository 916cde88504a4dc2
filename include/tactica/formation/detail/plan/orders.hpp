#pragma once

#include <tactica/core/detail/archive/fields.hpp>
#include <tactica/core/navigator.hpp>
#include <tactica/formation/detail/geometry.hpp>
#include <tactica/formation/detail/tuning.hpp>
#include <tactica/formation/slot.hpp>

#include <utility>

namespace TACTICA_NAMESPACE::formation::detail {

inline constexpr std::size_t most_orders = 1024;

/// What the game has asked for, and how much of that the plan phase has yet to act on. The first order is
/// being carried out, and the last stays after arrival.
class Orders {
public:
    void reserve(std::size_t count) { list_.reserve(count); }
    [[nodiscard]] std::size_t capacity() const noexcept { return list_.capacity(); }

    [[nodiscard]] std::span<const Order> all() const noexcept { return list_; }
    [[nodiscard]] bool is_empty() const noexcept { return list_.empty(); }
    [[nodiscard]] const Order& current() const noexcept { return list_.front(); }
    /// Whether the current order is only a waypoint.
    [[nodiscard]] bool has_next() const noexcept { return list_.size() > 1; }
    /// The order that the latest path was found for, and how far that path gets.
    [[nodiscard]] const Order& planned() const noexcept { return planned_; }
    [[nodiscard]] Reach reach() const noexcept { return reach_; }
    [[nodiscard]] bool needs_path() const noexcept { return needs_path_; }

    /// Whether the goal is being moved a little at a time.
    [[nodiscard]] bool is_chasing() const noexcept {
        return is_chase_ && since_order_ < tuning::review_period;
    }

    /// Replaces all orders, and returns whether that needs a path. A repeat does only if it `is_retry`.
    /// An order that hardly changes the one just before it is part of a chase, and may wait for its path.
    /// So may a goal that has jumped several times in a row.
    bool replace(const Order& order, bool is_retry, glm::vec2 leader, float unit_width) {
        const bool is_repeat = !is_empty() && current() == order;
        const bool is_quick = !is_empty() && since_order_ < tuning::review_period;
        const bool is_slight = !is_empty() && differs_slightly(order, leader, unit_width);
        list_.assign(1, order);
        if (is_repeat && !is_retry) return false;
        is_chase_ = is_quick && is_slight;
        jumps_ = is_quick && !is_slight ? (std::min)(jumps_ + 1, tuning::most_jumps) : 0;
        is_urgent_ = is_urgent_ || (!is_chase_ && jumps_ < tuning::most_jumps);
        is_new_ = is_new_ || !is_slight;
        needs_path_ = true;
        since_order_ = 0;
        return true;
    }

    void append(const Order& order) { list_.push_back(order); }

    void drop_current() {
        list_.erase(list_.begin());
        needs_path_ = is_new_ = is_urgent_ = true;
    }

    void stop() noexcept {
        if (is_empty()) return;
        list_.clear();
        needs_path_ = is_new_ = is_urgent_ = is_chase_ = false;
        needs_stop_ = true;
    }

    /// Asks for a plan that keeps nothing of the corridor or the places.
    void start_afresh() noexcept {
        needs_fresh_start_ = true;
        needs_path_ = !is_empty();
    }

    /// Asks for a new path, and a look at whether the corridor is still good.
    void note_map_change() noexcept {
        needs_map_check_ = true;
        needs_path_ = is_urgent_ = !is_empty();
    }

    void pass_time(float dt) noexcept {
        since_path_ = (std::min)(since_path_ + dt, tuning::review_period);
        since_order_ = (std::min)(since_order_ + dt, tuning::review_period);
    }

    /// A goal that keeps moving is planned for only now and then, and less often the further off it is.
    [[nodiscard]] bool is_path_due(glm::vec2 leader, bool is_marching) const noexcept {
        if (!needs_path_) return false;
        if (needs_fresh_start_ || is_urgent_) return true;
        if (since_path_ < tuning::review_period) return false;
        const glm::vec2 goal = current().goal;
        return since_order_ >= tuning::review_period || !is_marching ||
               detail::distance(goal, planned_.goal) > tuning::goal_drift * detail::distance(goal, leader);
    }

    // Each `take` hands a request to the plan phase, and counts it as done.
    [[nodiscard]] bool take_stop() noexcept { return std::exchange(needs_stop_, false); }
    [[nodiscard]] bool take_fresh_start() noexcept { return std::exchange(needs_fresh_start_, false); }

    [[nodiscard]] bool take_map_check() noexcept { return std::exchange(needs_map_check_, false); }

    /// Returns whether it is a new order, and not the last one moved a little.
    [[nodiscard]] bool take_order() noexcept {
        planned_ = current();
        needs_path_ = is_urgent_ = false;
        since_path_ = 0;
        return std::exchange(is_new_, false);
    }

    void set_reach(Reach reach) noexcept { reach_ = reach; }

private:
    friend struct tactica::detail::Fields<Orders>;

    [[nodiscard]] bool differs_slightly(const Order& order, glm::vec2 leader,
                                        float unit_width) const noexcept {
        const float most = (std::max)(unit_width, tuning::goal_drift * detail::distance(order.goal, leader));
        return detail::distance(order.goal, current().goal) <= most &&
               detail::distance(order.facing, current().facing) < tuning::slight_turn;
    }

    StdVector<Order> list_;
    Order planned_;
    Reach reach_ = Reach::complete;
    bool needs_path_ = false;
    bool needs_fresh_start_ = false;
    bool needs_stop_ = false;
    bool needs_map_check_ = false;
    bool is_urgent_ = false;
    bool is_new_ = false;
    bool is_chase_ = false;
    /// Orders in a row that came at once and were far from the one before.
    std::uint32_t jumps_ = 0;
    /// Seconds, counted up to one review period.
    float since_path_ = tuning::review_period;
    float since_order_ = 0;
};

} // namespace TACTICA_NAMESPACE::formation::detail
