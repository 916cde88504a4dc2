#pragma once

// From a player's order to a task for each group and loose unit in the selection. Nothing is searched here:
// the updates that follow find the ways, as the budget allows.

#include <tactica/formation/army.hpp>
#include <tactica/rts/detail/drawn_lines.hpp>
#include <tactica/rts/detail/roster.hpp>
#include <tactica/rts/detail/selection.hpp>
#include <tactica/rts/orders.hpp>

#include <variant>

namespace TACTICA_NAMESPACE::rts::detail {

enum class When : std::uint8_t { now, after_others };

/// The task that an order means before it is shared out, or what is wrong with the order.
struct TaskOf {
    const State& state;

    [[nodiscard]] static Result<Task> going(Verb verb, const glm::vec2& goal, const glm::vec2& facing) {
        const Result<> valid =
            Validation().passes(validate_point("goal", goal, world_limit)).finite("facing", facing).result();
        if (!valid) return valid.error();
        return Task{.verb = verb, .goal = goal, .facing = direction_or(facing, glm::vec2(0)), .anchor = goal};
    }

    [[nodiscard]] Result<Task> after(Verb verb, std::uint64_t target) const {
        const std::uint32_t unit = state.find(target);
        if (unit == none) return make_error("target: ", unknown_unit(target).message);
        const glm::vec2 place = state.bodies[unit].position;
        return Task{.verb = verb,
                    .goal = place,
                    .anchor = place,
                    .target_serial = state.minds[unit].serial,
                    .target = target};
    }

    Result<Task> operator()(const Stop& /*order*/) const { return Task{}; }
    Result<Task> operator()(const Hold& /*order*/) const { return Task{.verb = Verb::hold}; }
    Result<Task> operator()(const Move& order) const { return going(Verb::move, order.goal, order.facing); }
    Result<Task> operator()(const AttackMove& order) const {
        return going(Verb::attack_move, order.goal, order.facing);
    }
    Result<Task> operator()(const Patrol& order) const {
        return going(Verb::patrol, order.goal, glm::vec2(0));
    }
    Result<Task> operator()(const Attack& order) const { return after(Verb::attack, order.target); }
    Result<Task> operator()(const Guard& order) const { return after(Verb::guard, order.target); }
    Result<Task> operator()(const Follow& order) const { return after(Verb::follow, order.target); }

    Result<Task> operator()(const FormLine& order) const {
        Validation validation;
        validation.within("the number of points in stroke", order.stroke.size(), 1, formation::most_members);
        for (std::size_t i = 0; i < order.stroke.size() && validation.result(); ++i)
            validation.passes(validate_point("each point of stroke", order.stroke[i], world_limit));
        if (!validation.result()) return validation.result().error();
        const float length = formation::detail::length_of(order.stroke);
        if (!validation.at_most("the length of stroke", length, largest_setting).result())
            return validation.result().error();
        return Task{.verb = Verb::move};
    }
};

/// A hash of an order, and of those among whom it is shared out. A stop has none, since it means a new place.
[[nodiscard]] inline std::uint64_t mark_of(const State& state, const Selection& selection, const Task& task,
                                           std::span<const glm::vec2> stroke) noexcept {
    if (task.verb == Verb::stop) return 0;
    auto mark = static_cast<std::uint64_t>(task.verb);
    const auto mix = [&](std::uint64_t value) { mark = scramble(scramble(mark) ^ value); };
    const auto mix_point = [&](glm::vec2 point) {
        mix(std::uint64_t{detail::to_bits(point.x)} << 32 | detail::to_bits(point.y));
    };
    mix(task.target);
    mix(task.target_serial);
    if (task.has_goal()) {
        mix_point(task.goal);
        mix_point(task.facing);
    }
    for (const glm::vec2& point : stroke) mix_point(point);
    // Sums, since the order of the selection means nothing.
    std::uint64_t sharers = 0;
    if (!stroke.empty()) {
        for (const std::uint32_t unit : selection.units()) sharers += scramble(state.ids[unit]);
    } else if (task.has_goal() && selection.groups.size() > 1) {
        for (const std::uint32_t index : selection.groups)
            sharers += scramble(static_cast<std::uint64_t>(state.groups[index].name));
    }
    mix(sharers);
    return mark | 1;
}

[[nodiscard]] inline bool can_carry_out(const State& state, std::uint32_t unit, const Task& task) noexcept {
    const KindSettings& kind = state.kind_of(unit);
    if (task.has_target() && task.target == state.ids[unit]) return false;
    // An unarmed member stays with its group.
    if (task.verb == Verb::attack) return is_armed(kind) || state.group_of[unit] != none;
    return kind.speed > 0 || task.verb == Verb::stop || task.verb == Verb::hold;
}

/// The selected members of a group that is not wholly selected become a group like it, or one a loose unit.
inline void split_groups(State& state, Selection& selection) {
    selection.sort_out(state);
    StdVector<std::uint32_t>& leaving = selection.loose;
    for (const std::uint32_t index : selection.groups) {
        const GroupData& group = state.groups[index];
        leaving.clear();
        for (const std::uint32_t unit : group.units) {
            if (selection.contains(unit)) leaving.push_back(unit);
        }
        if (leaving.size() == group.units.size()) continue;
        if (leaving.size() == 1) make_loose(state, leaving[0]);
        if (leaving.size() > 1) form_group(state, leaving, settings_of(group));
    }
    selection.sort_out(state);
}

/// Where a group will be once it has carried out its orders, as far as is known.
[[nodiscard]] inline glm::vec2 last_goal_of(const State& state, const GroupData& group) {
    glm::vec2 goal = group.agenda.current.goal;
    state.queues.for_each(group.agenda, [&](const Task& task) {
        if (task.has_goal() || task.has_target()) goal = task.goal;
    });
    return goal;
}

/// A goal for each of several groups, side by side. If they do not fit in the world, all get the one goal.
[[nodiscard]] inline StdVector<formation::Order>
side_by_side(const State& state, std::span<const std::uint32_t> groups, const Task& task, When when) {
    StdVector<const formation::Formation*> formations;
    StdVector<std::uint64_t> ids;
    StdVector<glm::vec2> positions;
    StdVector<float> radii;
    StdVector<int> lines;
    for (const std::uint32_t index : groups) {
        const GroupData& group = state.groups[index];
        formations.push_back(&group.formation);
        lines.push_back(is_melee(state.kind_of(group.units[0])) ? 0 : 1);
        ids.insert(ids.end(), group.ids.begin(), group.ids.end());
        const glm::vec2 ahead =
            when == When::now ? glm::vec2(0) : last_goal_of(state, group) - middle_of(state, group.units);
        for (const std::uint32_t unit : group.units) {
            positions.push_back(state.bodies[unit].position + ahead);
            radii.push_back(state.kind_of(unit).radius);
        }
    }
    const float gap = army_gap_radii * *std::max_element(radii.begin(), radii.end());
    auto orders = formation::detail::try_deploy(
        formations, {.ids = ids, .positions = positions, .radii = radii},
        {.goal = task.goal, .facing = task.facing, .lines = lines, .gap = lesser(gap, largest_setting)}, {});
    return orders ? *std::move(orders) : StdVector<formation::Order>(groups.size(), {task.goal, task.facing});
}

/// The point that a crowd of loose units on patrol goes back to, so that they share the way back too.
struct PatrolBase {
    glm::vec2 point = glm::vec2(0);
    /// Those further off go back to their own places.
    float reach = 0;

    /// Where the middlemost stands, which is on the ground.
    [[nodiscard]] static PatrolBase of(const State& state, std::span<const std::uint32_t> units) noexcept {
        if (units.size() < least_crowd) return {};
        const glm::vec2 middle = middle_of(state, units);
        PatrolBase base{state.bodies[units[0]].position};
        double area = 0;
        for (const std::uint32_t unit : units) {
            const glm::vec2 position = state.bodies[unit].position;
            if (detail::distance(position, middle) < detail::distance(base.point, middle))
                base.point = position;
            area += area_of(state.kind_of(unit));
        }
        base.reach = patrol_base_radii * packed_radius(area);
        return base;
    }

    [[nodiscard]] glm::vec2 for_unit_at(glm::vec2 position) const noexcept {
        return detail::distance(position, point) < reach ? point : position;
    }
};

/// Hands tasks to groups and loose units.
struct Dispatcher {
    State& state;
    When when;
    std::uint64_t mark;

    /// Returns false if it was a repeat.
    bool give(Agenda& agenda, Task task, glm::vec2 here) const {
        task.mark = mark;
        if (when == When::now) return replace_tasks(state.queues, agenda, task, here);
        append_task(state.queues, agenda, task, here);
        return true;
    }

    void to_unit(std::uint32_t unit, const Task& task, const PatrolBase& base = {}) const {
        const glm::vec2 position = state.bodies[unit].position;
        Agenda& agenda = state.loose.admit(unit, position).agenda;
        if (state.motions[unit].activity == Activity::fighting) forget_arrival(agenda);
        give(agenda, task, base.for_unit_at(position));
    }

    /// Likewise.
    bool to_group(std::uint32_t index, const Task& task) const {
        GroupData& group = state.groups[index];
        const bool is_taken = give(group.agenda, task, middle_of(state, group.units));
        if (when == When::now) group.layouts.shrink_to(!is_taken && group.agenda.current.has_layout ? 1 : 0);
        return is_taken;
    }

    void to_army(std::span<const std::uint32_t> groups, Task task) const {
        const auto has_it = [&](std::uint32_t index) {
            return state.groups[index].agenda.current.mark == mark;
        };
        if (when == When::now && std::all_of(groups.begin(), groups.end(), has_it)) {
            for (const std::uint32_t index : groups) to_group(index, task);
            return;
        }
        // As `deploy` takes. Armies that share a goal make room for each other.
        constexpr std::size_t most = 1024;
        for (; !groups.empty(); groups = groups.subspan((std::min)(groups.size(), most))) {
            const auto army = groups.first((std::min)(groups.size(), most));
            const auto orders = side_by_side(state, army, task, when);
            for (std::size_t i = 0; i < army.size(); ++i) {
                Task own = task;
                own.goal = orders[i].goal;
                own.facing = orders[i].facing;
                to_group(army[i], own);
            }
        }
    }

    void to_line(const Selection& selection, std::span<const glm::vec2> stroke) const {
        share_line(
            state, selection, stroke,
            [&](std::uint32_t index, const Task& task, const formation::Layout& layout) {
                if (to_group(index, task) && task.has_layout) state.groups[index].queue_layout(layout);
            },
            [&](std::uint32_t unit, const Task& task) { to_unit(unit, task); });
    }
};

[[nodiscard]] inline Result<> give_order(State& state, Selection& selection,
                                         std::span<const std::uint64_t> ids, const Order& order, When when) {
    const Result<Task> task = std::visit(TaskOf{state}, order);
    if (!task) return task.error();
    if (const Result<> read = selection.read(state, ids); !read) return read;
    selection.keep_if([&](std::uint32_t unit) { return can_carry_out(state, unit, *task); });
    for (const std::uint32_t unit : selection.units()) {
        if (when == When::after_others && state.agenda_of(unit).queued >= most_queued)
            return make_error("unit ", state.ids[unit], " already has ", most_queued, " queued orders");
    }

    split_groups(state, selection);
    const auto* const line = std::get_if<FormLine>(&order);
    const Dispatcher dispatcher{
        state, when, mark_of(state, selection, *task, line != nullptr ? line->stroke : FormLine().stroke)};
    if (line != nullptr) {
        dispatcher.to_line(selection, line->stroke);
        return {};
    }
    const PatrolBase base =
        task->verb == Verb::patrol ? PatrolBase::of(state, selection.loose) : PatrolBase();
    for (const std::uint32_t unit : selection.loose) dispatcher.to_unit(unit, *task, base);
    if (task->has_goal() && selection.groups.size() > 1) {
        dispatcher.to_army(selection.groups, *task);
    } else {
        for (const std::uint32_t group : selection.groups) dispatcher.to_group(group, *task);
    }
    return {};
}

} // namespace TACTICA_NAMESPACE::rts::detail
