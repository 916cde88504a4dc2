#pragma once

// The orders of one loose unit or one group. A *task* is an order as it applies to that one: a group's share
// of an army's goal, or a unit's place on a line. Those that wait are linked in one list that all share.

#include <tactica/core/memory.hpp>
#include <tactica/rts/detail/tuning.hpp>
#include <tactica/rts/reports.hpp>

#include <glm/vec2.hpp>

#include <cstdint>
#include <span>
#include <utility>

namespace TACTICA_NAMESPACE::rts::detail {

enum class Verb : std::uint8_t { stop, move, attack_move, attack, hold, patrol, guard, follow };

struct Task {
    Verb verb = Verb::stop;
    /// Whether a group takes its next queued layout as this starts.
    bool has_layout = false;
    /// For a patrol: whether the round already leads back to where it began.
    bool is_in_round = false;
    /// For a patrol: whether this is the leg that does.
    bool is_way_back = false;
    /// Where it goes, or for a stop where it stands. With a target, where that was when the way was found.
    glm::vec2 goal = glm::vec2(0);
    /// A unit vector, or zero.
    glm::vec2 facing = glm::vec2(0);
    /// Where the player pointed. `goal` must end up on the same side of any wall.
    glm::vec2 anchor = glm::vec2(0);
    /// The target's `Mind::serial`, which tells it from a later unit with its id.
    std::uint32_t target_serial = 0;
    std::uint64_t target = 0;
    /// A hash of the order that it came from, by which a repeat is known, or 0. The stop that follows an
    /// arrival keeps it for as long as the unit is still there.
    std::uint64_t mark = 0;

    [[nodiscard]] static Task stop_at(glm::vec2 place) noexcept { return {.goal = place, .anchor = place}; }

    [[nodiscard]] bool has_target() const noexcept {
        return verb == Verb::attack || verb == Verb::guard || verb == Verb::follow;
    }
    [[nodiscard]] bool has_goal() const noexcept {
        return verb == Verb::move || verb == Verb::attack_move || verb == Verb::patrol;
    }
    [[nodiscard]] bool may_fight() const noexcept { return verb != Verb::move && verb != Verb::follow; }
};

struct Agenda {
    Task current{};
    /// The ends of its list in the Queues, and how many are in it.
    std::uint32_t first = none;
    std::uint32_t last = none;
    std::uint16_t queued = 0;
    /// Whether `current` has changed since the last update.
    bool is_new = false;
    /// With a target: whether it is as near as it needs to be.
    bool has_caught_up = false;
    /// Whether the last task ended blocked, and no other has begun.
    bool was_blocked = false;
    /// If it was sent again to where it has arrived, and has yet to say so: how it was sent. `current` then
    /// holds that order's goal as its `anchor`, and its `facing`. Otherwise `stop`.
    Verb repeated = Verb::stop;
};

/// Which entry holds a task never affects a result.
class Queues {
public:
    void reserve_like(const Queues& other) { entries_.reserve(other.entries_.capacity()); }

    void push(Agenda& agenda, const Task& task) {
        if (unused_ == none) {
            unused_ = static_cast<std::uint32_t>(entries_.size());
            entries_.emplace_back();
        }
        const std::uint32_t entry = std::exchange(unused_, entries_[unused_].next);
        entries_[entry] = {task, none};
        (agenda.queued++ == 0 ? agenda.first : entries_[agenda.last].next) = entry;
        agenda.last = entry;
    }

    /// There must be one.
    Task pop(Agenda& agenda) noexcept {
        const std::uint32_t entry = agenda.first;
        agenda.first = std::exchange(entries_[entry].next, std::exchange(unused_, entry));
        if (--agenda.queued == 0) agenda.last = none;
        return entries_[entry].task;
    }

    /// There must be one.
    [[nodiscard]] const Task& front(const Agenda& agenda) const noexcept {
        return entries_[agenda.first].task;
    }

    /// Puts it before the first waiting task for which `is_later(task)`, or else last.
    void insert(Agenda& agenda, const Task& task, const auto& is_later) {
        bool is_placed = false;
        for (std::uint16_t left = agenda.queued; left > 0; --left) {
            const Task waiting = pop(agenda);
            if (is_later(waiting) && !std::exchange(is_placed, true)) push(agenda, task);
            push(agenda, waiting);
        }
        if (!is_placed) push(agenda, task);
    }

    void keep_if(Agenda& agenda, const auto& keeps) {
        for (std::uint16_t left = agenda.queued; left > 0; --left) {
            if (const Task waiting = pop(agenda); keeps(waiting)) push(agenda, waiting);
        }
    }

    void clear(Agenda& agenda) noexcept {
        while (agenda.queued > 0) pop(agenda);
    }

    /// `visit` gets a copy of each waiting task, and may push to another agenda.
    void for_each(const Agenda& agenda, const auto& visit) const {
        for (std::uint32_t entry = agenda.first; entry != none; entry = entries_[entry].next)
            visit(Task(entries_[entry].task));
    }

    /// An agenda with the same tasks, which starts its current one anew. Layouts stay with their group.
    [[nodiscard]] Agenda copy_of(const Agenda& agenda) {
        Agenda copy{.current = agenda.current, .is_new = true};
        copy.current.has_layout = false;
        copy.current.mark = 0;
        for_each(agenda, [&](Task task) {
            task.has_layout = false;
            push(copy, task);
        });
        return copy;
    }

private:
    struct Entry {
        Task task{};
        std::uint32_t next = none;
    };

    StdVector<Entry> entries_;
    /// The first of a list of those that hold no task.
    std::uint32_t unused_ = none;
};

/// Makes `task` the current one. A first patrol queues the way back to `here`; any other task ends a round.
inline void begin_task(Queues& queues, Agenda& agenda, Task task, glm::vec2 here) {
    const bool was_in_round = agenda.current.is_in_round;
    if (task.verb == Verb::patrol && !task.is_in_round && !was_in_round) {
        const Task way_back{.verb = Verb::patrol,
                            .is_in_round = true,
                            .is_way_back = true,
                            .goal = here,
                            .anchor = here,
                            .mark = task.mark};
        queues.insert(agenda, way_back, [](const Task& waiting) { return waiting.verb != Verb::patrol; });
    }
    if (was_in_round && task.verb != Verb::patrol)
        queues.keep_if(agenda, [](const Task& waiting) { return !waiting.is_in_round; });
    task.is_in_round = task.verb == Verb::patrol;
    if (task.verb == Verb::stop || task.verb == Verb::hold) task.goal = task.anchor = here;
    agenda.current = task;
    agenda.is_new = true;
    agenda.has_caught_up = agenda.was_blocked = false;
}

/// For one that has left the place where it arrived.
inline void forget_arrival(Agenda& agenda) noexcept {
    if (agenda.current.verb == Verb::stop) agenda.current.mark = 0;
}

/// Whether `task` is the order that it is carrying out or has just carried out. A point that was queued onto
/// a patrol is not, since it has no way back of its own.
[[nodiscard]] inline bool is_repeat(const Queues& queues, const Agenda& agenda, const Task& task) {
    if (task.mark == 0 || task.mark != agenda.current.mark) return false;
    bool has_other_leg = false;
    queues.for_each(agenda, [&](const Task& waiting) {
        has_other_leg = has_other_leg || (waiting.is_in_round && waiting.mark == task.mark);
    });
    return task.verb != Verb::patrol || has_other_leg;
}

/// Drops all that it has, unless `task` is a repeat. Beginning that anew would cost a search, turn a patrol
/// round, and stir up a crowd that has come to rest. Returns whether the task was begun.
inline bool replace_tasks(Queues& queues, Agenda& agenda, const Task& task, glm::vec2 here) {
    if (is_repeat(queues, agenda, task)) {
        queues.keep_if(agenda,
                       [&](const Task& waiting) { return waiting.is_in_round && waiting.mark == task.mark; });
        if (agenda.current.verb != Verb::stop) return false;
        agenda.repeated = task.verb;
        agenda.current.anchor = task.goal;
        agenda.current.facing = task.facing;
        return false;
    }
    queues.clear(agenda);
    agenda = {};
    begin_task(queues, agenda, task, here);
    return true;
}

/// Goes on to the next task, or else stops. A patrol goes to the back of the queue, unless it is blocked.
inline void end_task(Queues& queues, Agenda& agenda, glm::vec2 here, bool is_blocked = false) {
    const Task ended = agenda.current;
    const bool has_arrived = ended.has_goal() && ended.verb != Verb::patrol && !is_blocked;
    const Task next = agenda.queued > 0 ? queues.pop(agenda) : Task{.mark = has_arrived ? ended.mark : 0};
    if (ended.verb == Verb::patrol && next.verb == Verb::patrol && !is_blocked) queues.push(agenda, ended);
    begin_task(queues, agenda, next, here);
    agenda.was_blocked = is_blocked && next.verb == Verb::stop;
}

/// For one that the engine has put somewhere else. It starts its task anew, and if it was standing, it stands
/// there.
inline void restart_at(Agenda& agenda, glm::vec2 here) noexcept {
    Task& task = agenda.current;
    agenda.is_new = true;
    if (task.verb != Verb::stop && task.verb != Verb::hold) return;
    if (task.verb == Verb::stop && agenda.repeated != Verb::stop) {
        task.verb = std::exchange(agenda.repeated, Verb::stop);
        task.goal = task.anchor;
        return;
    }
    task.goal = task.anchor = here;
    forget_arrival(agenda);
}

/// Adds the events that are owed for a repeated order.
inline void report_repeat(StdVector<Event>& events, Agenda& agenda, std::span<const std::uint64_t> ids) {
    if (std::exchange(agenda.repeated, Verb::stop) == Verb::stop) return;
    for (const std::uint64_t id : ids) events.push_back({Outcome::arrived, id});
}

/// Adds the events for the end of the current task.
inline void report_end(StdVector<Event>& events, const Agenda& agenda, Outcome outcome,
                       std::span<const std::uint64_t> ids) {
    if (agenda.current.verb == Verb::patrol && outcome == Outcome::arrived) return;
    for (const std::uint64_t id : ids) events.push_back({outcome, id});
}

inline void append_task(Queues& queues, Agenda& agenda, const Task& task, glm::vec2 here) {
    const Verb verb = agenda.current.verb;
    if (agenda.queued == 0 && (verb == Verb::stop || verb == Verb::hold))
        return begin_task(queues, agenda, task, here);
    // A further point of a patrol comes before the way back, unless another order comes between.
    bool joins_round = task.verb == Verb::patrol && verb == Verb::patrol;
    queues.for_each(agenda,
                    [&](const Task& waiting) { joins_round = joins_round && waiting.verb == Verb::patrol; });
    if (!joins_round) return queues.push(agenda, task);
    queues.insert(agenda, task, [](const Task& waiting) { return waiting.is_way_back; });
}

} // namespace TACTICA_NAMESPACE::rts::detail
