#pragma once

// How a loose unit gets to the goal of its task.
//
// Units with one goal form a *gathering* (gatherings.hpp). One of them searches, and its path is widened into
// a *way* for all who stand near it (seeking_ways.hpp, laying_ways.hpp). Each keeps to its own lane of that
// way (lanes.hpp), and heads straight for the goal at its end. A unit on its own, or one that has lost sight
// of the way, follows a path of its own. arriving.hpp says when the walk is over.
//
// Most updates ask nothing of the navigator: a unit checks that it sees its aim only when it takes a new one,
// and a few times a second.

#include <tactica/avoidance/detail/intent.hpp>
#include <tactica/rts/detail/arriving.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

/// What a loose unit does for one update.
struct Stride {
    enum class Kind : std::uint8_t { moving, waiting_for_path, arrived, blocked };

    Kind kind = Kind::moving;
    glm::vec2 velocity = glm::vec2(0);
};

class WalkUpdate : Traveller {
public:
    using Traveller::Traveller;

    [[nodiscard]] Stride run() const {
        walker.look_in -= tick.period();
        if (walker.stage == Stage::sharing) keep_to_way();
        if (walker.stage == Stage::straight) keep_end_in_sight();
        if (walker.stage == Stage::seeking) {
            if (!seek()) return give_up();
            // A way that it has just laid starts where it stands.
            if (walker.stage == Stage::sharing && walker.next == 0) keep_to_way();
        }
        const std::optional<Heading> heading = find_heading();
        if (!heading) return wait_for_path();

        const Arrival arrival(*this);
        if (heading->is_at_end || arrival.has_arrived(heading->left))
            return {walker.ending.is_short ? Stride::Kind::blocked : Stride::Kind::arrived};
        arrival.note_progress(heading->left);
        if (arrival.is_stuck()) seek_again(Reason::stuck);
        if (walker.stage == Stage::alone) look_for_company(heading->left);
        const bool brakes = kind.acceleration > 0 && !arrival.passes_through();
        return {Stride::Kind::moving, brakes ? braked(*heading) : heading->velocity};
    }

private:
    using Stage = Walker::Stage;
    using Reason = Walker::Reason;

    struct Heading {
        glm::vec2 velocity;
        /// On foot, to the end of its path.
        float left;
        bool is_at_end = false;
    };

    /// It stops on the point, and never goes past it.
    [[nodiscard]] glm::vec2 velocity_to(glm::vec2 point, float distance) const noexcept {
        return (point - position) *
               (kind.speed / greater(distance, greater(kind.speed * tick.period(), shortest_leg)));
    }

    [[nodiscard]] Stride wait_for_path() const noexcept {
        if (walker.stage == Stage::joining) walker.stage = Stage::seeking;
        return {Stride::Kind::waiting_for_path,
                velocity_to(task.goal, detail::distance(position, task.goal))};
    }

    [[nodiscard]] Stride give_up() const {
        stop_walking(tick.state, unit);
        return {Stride::Kind::blocked};
    }

    void take_new_aim() const noexcept { walker.mark = endless_way; }

    void seek_again(Reason reason) const {
        drop_way(crowds, walker, Stage::seeking);
        walker.reason = reason;
    }

    /// Returns false if it gives up instead.
    [[nodiscard]] bool seek() const {
        if (walker.reason >= Reason::stuck && tick.budget.has_some() && Arrival(*this).gives_up())
            return false;
        WaySeeker(*this).seek();
        take_new_aim();
        return true;
    }

    void keep_to_way() const {
        const Way& way = crowds.ways[walker.way];
        while (distance_before(way.sections[walker.next], position) <= lead()) {
            if (walker.next + 1U == way.count) return leave_way(way);
            const Section& section = way.sections[walker.next];
            if (!looks_at(way, walker.next + 1U) &&
                detail::distance(position, section.point) > stopping_radii * kind.radius)
                return close_in(section);
            ++walker.next;
            take_new_aim();
        }
        if (walker.look_in > 0) return;
        if (WaySeeker(*this).has_outgrown(way)) return seek_again(Reason::new_start);
        if (!looks_at(way, walker.next)) seek_again(Reason::lost);
    }

    /// It is at a section, but does not see the next. So it goes to the section's point, which does.
    void close_in(const Section& section) const {
        if (walker.widest == 0 && walker.look_in > 0) return;
        walker.widest = 0;
        walker.look_in = look_interval;
        if (!sees(section.point)) seek_again(Reason::lost);
    }

    void leave_way(const Way& way) const {
        walker.aim = way.sections[walker.next].point;
        if (way.has_more) return seek_again(Reason::end_of_sections);
        // A way to a target may end a little beside it.
        if (way.goal != task.goal && !way.ending.is_short) walker.ending.point = task.goal;
        drop_way(crowds, walker, Stage::straight);
        walker.look_in = 0;
        take_new_aim();
    }

    /// It aims at the middle of the crowd if it sees that, or else at the end itself.
    void keep_end_in_sight() const {
        if (walker.look_in > 0) return;
        walker.look_in = look_interval;
        const glm::vec2 end = walker.ending.point;
        if (const glm::vec2 shift = Arrival(*this).shift(); shift != glm::vec2(0)) {
            Guide guide = tick.guide_of(unit);
            walker.aim = guide.lend().walk(end, end + shift).end;
            if (is_sound_point(walker.aim) && sees(walker.aim)) return;
        }
        walker.aim = end;
        if (sees(end)) return;
        drop_way(crowds, walker, Stage::alone);
        walker.follower = {.goal = task.goal};
        take_new_aim();
    }

    /// A unit on its own goes back to the others' way where that is no longer.
    void look_for_company(float left) const {
        if (walker.look_in > 0) return;
        walker.look_in = look_interval;
        if (gathering.way_count == 0 || walker.stalled_for >= settling_time || !tick.budget.take(1)) return;
        if (WaySeeker(*this).adopt(left)) take_new_aim();
    }

    /// Nothing while it has no way.
    [[nodiscard]] std::optional<Heading> find_heading() const {
        if (walker.stage == Stage::alone) return follow_own_path();
        if (walker.stage == Stage::straight) {
            const float distance = detail::distance(position, walker.aim);
            return Heading{velocity_to(walker.aim, distance), distance};
        }
        if (walker.stage != Stage::sharing) return std::nullopt;
        const Way& way = crowds.ways[walker.way];
        const Section& section = way.sections[walker.next];
        const glm::vec2 aim =
            section.at(std::clamp(lane_offset(way, walker.next, position), -walker.widest, walker.widest));
        const float distance = detail::distance(position, aim);
        return Heading{velocity_to(aim, distance), greater(distance + section.remaining,
                                                           detail::distance(position, walker.ending.point))};
    }

    [[nodiscard]] std::optional<Heading> follow_own_path() const {
        // A search that the budget refuses must leave the follower as it was.
        navigation::Follower follower = walker.follower;
        PaidNavigator navigator(*this);
        const auto velocity =
            navigation::follow(follower, position, tick.period(), navigator, tick.scratch.path,
                               {.speed = kind.speed,
                                .arrival_distance = stopping_radii * kind.radius,
                                .stray_distance = stray_radii * kind.radius + lead()});
        if (navigator.was_refused) return std::nullopt;
        walker.follower = follower;
        const std::span<const glm::vec2> ahead = follower.points_ahead();
        if (!velocity || ahead.size() < 2) {
            walker.ending = {position, true};
            return Heading{glm::vec2(0), 0, true};
        }
        return Heading{*velocity,
                       detail::distance(position, ahead[1]) + length_of_path(ahead.subspan(1)) +
                           walker.beyond,
                       follower.progress == navigation::Progress::arrived ||
                           follower.progress == navigation::Progress::unreachable};
    }

    /// It brakes for the rim of the ground that others have taken.
    [[nodiscard]] glm::vec2 braked(const Heading& heading) const noexcept {
        const float room = greater(heading.left - Arrival(*this).taken(), kind.radius * stopping_radii);
        return detail::limited(heading.velocity, avoidance::detail::braking_speed(kind.acceleration, room));
    }
};

/// For a unit that is walking. After `arrived` or `blocked`, call `come_to_rest`.
[[nodiscard]] inline Stride walk_on(Tick& tick, std::uint32_t unit) {
    return WalkUpdate(tick, unit).run();
}

/// Replaces `path` with the way that it has yet to go. For a shared way, that is the path that was searched.
inline void way_of_walker(const State& state, std::uint32_t unit, Path& path) {
    const Walker& walker = state.loose[unit].walker;
    const auto ahead = walker.follower.points_ahead();
    path.points.assign(ahead.begin(), ahead.end());
    if (walker.stage == Walker::Stage::straight) path.points.assign(2, walker.ending.point);
    if (walker.stage == Walker::Stage::sharing) {
        const Way& way = state.crowds.ways[walker.way];
        path.points.resize(1);
        for (std::uint32_t i = walker.next; i < way.count; ++i) path.points.push_back(way.sections[i].point);
    }
    if (!path.points.empty()) path.points[0] = state.bodies[unit].position;
}

} // namespace TACTICA_NAMESPACE::rts::detail
