#pragma once

// How a loose unit gets to the goal of its task.
//
// Units with one goal form a *gathering* (gatherings.hpp). One of them searches, and its path is widened into
// a *way* for all who stand near it (seeking_ways.hpp, laying_ways.hpp). Each keeps to its own lane of that
// way (lanes.hpp, keeping_to_ways.hpp), and heads straight for the goal at its end. A unit on its own, or one
// that has lost sight of the way, follows a path of its own. arriving.hpp and patience.hpp say when the walk
// is over.
//
// Most updates ask nothing of the navigator: a unit checks that it sees its aim only when it takes a new one,
// and a few times a second.

#include <tactica/avoidance/detail/intent.hpp>
#include <tactica/rts/detail/arriving.hpp>
#include <tactica/rts/detail/patience.hpp>
#include <tactica/rts/detail/seeking_ways.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

/// What a loose unit does for one update.
struct Stride {
    enum class Kind : std::uint8_t { moving, waiting_for_path, arrived, blocked };

    Kind kind = Kind::moving;
    glm::vec2 velocity = glm::vec2(0);
};

class WalkUpdate : UnitOnWay {
public:
    using UnitOnWay::UnitOnWay;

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

        if (heading->is_at_end || Arrival(*this).has_arrived(heading->left))
            return {walker.ending.is_short ? Stride::Kind::blocked : Stride::Kind::arrived};
        Patience(*this).note_progress(heading->left - aim_beyond_end());
        if (Patience(*this).is_stuck()) seek_again(Reason::stuck);
        if (walker.stage == Stage::alone) look_for_company(heading->left);
        const glm::vec2 velocity = is_driven(kind) ? braked(*heading) : heading->velocity;
        return {Stride::Kind::moving, is_queueing(velocity) ? velocity * queueing_share : velocity};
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

    /// Progress is measured without this, or the larger its crowd, the more ground a unit would seem to lose
    /// as it takes aim.
    [[nodiscard]] float aim_beyond_end() const noexcept {
        return walker.stage == Stage::straight ? detail::distance(walker.aim, walker.ending.point) : 0;
    }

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
        stop_walking(state, unit);
        return {Stride::Kind::blocked};
    }

    void seek_again(Reason reason) const {
        drop_way(crowds, walker, Stage::seeking);
        walker.reason = reason;
    }

    /// Returns false if it gives up instead.
    [[nodiscard]] bool seek() const {
        if (walker.reason >= Reason::stuck && tick.budget.has_some() && Patience(*this).gives_up())
            return false;
        WaySeeker(*this).seek();
        take_new_aim();
        return true;
    }

    void keep_to_way() const {
        const Way& way = crowds.ways[walker.way];
        if (WaySeeker(*this).has_outgrown(way)) return seek_again(Reason::new_start);
        const WayKeeper::Standing standing = WayKeeper(*this, walker.way).keep();
        if (standing == WayKeeper::Standing::at_end) leave_way(way);
        if (standing == WayKeeper::Standing::lost) seek_again(Reason::lost);
    }

    void leave_way(const Way& way) const {
        walker.aim = way.sections[walker.next].point;
        if (way.has_more) return seek_again(Reason::going_on);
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
            const glm::vec2 middle = guide.lend().walk(end, end + shift).end;
            if (is_sound_point(middle) && sees(middle)) return aim_at_middle(middle);
        }
        walker.aim = end;
        if (sees(end)) return;
        drop_way(crowds, walker, Stage::alone);
        walker.follower = {.goal = task.goal};
        take_new_aim();
    }

    /// While the middle comes nearer, the crowd is still taking shape, so the unit is not stalled.
    void aim_at_middle(glm::vec2 middle) const noexcept {
        const float before = aim_beyond_end();
        walker.aim = middle;
        walker.mark += greater(before - aim_beyond_end(), 0.0f);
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
        const glm::vec2 aim = WayKeeper(*this, walker.way).aim();
        const float distance = detail::distance(position, aim);
        // An outer lane ends beside the goal.
        const float left = distance + section.remaining;
        const float squared = detail::distance_squared(position, walker.ending.point);
        return Heading{velocity_to(aim, distance), squared > left * left ? std::sqrt(squared) : left};
    }

    [[nodiscard]] float left_on_own_path(std::span<const glm::vec2> ahead) const noexcept {
        return detail::distance(position, ahead[1]) + length_of_path(ahead.subspan(1)) + walker.beyond;
    }

    /// The Follower asks the navigator in every call, so between looks it is called only near a corner.
    [[nodiscard]] std::optional<Heading> follow_own_path() const {
        const std::span<const glm::vec2> ahead = walker.follower.points_ahead();
        if (walker.look_in <= 0 || ahead.size() < 2) return ask_follower();
        const float distance = detail::distance(position, ahead[1]);
        if (distance <= stray_distance()) return ask_follower();
        return Heading{velocity_to(ahead[1], distance), left_on_own_path(ahead)};
    }

    [[nodiscard]] float stray_distance() const noexcept { return stray_radii * kind.radius + lead(); }

    [[nodiscard]] std::optional<Heading> ask_follower() const {
        // A search that the budget refuses must leave the follower as it was.
        navigation::Follower follower = walker.follower;
        PaidNavigator navigator(*this);
        const auto velocity =
            navigation::follow(follower, position, tick.period(), navigator, tick.scratch.path,
                               {.speed = kind.speed,
                                .arrival_distance = stopping_radii * kind.radius,
                                .stray_distance = stray_distance()});
        if (navigator.was_refused) return std::nullopt;
        walker.follower = follower;
        const std::span<const glm::vec2> ahead = follower.points_ahead();
        if (!velocity || ahead.size() < 2) {
            walker.ending = {position, true};
            return Heading{glm::vec2(0), 0, true};
        }
        return Heading{*velocity, left_on_own_path(ahead),
                       follower.progress == navigation::Progress::arrived ||
                           follower.progress == navigation::Progress::unreachable};
    }

    [[nodiscard]] bool is_queueing(glm::vec2 velocity) const noexcept {
        const std::uint32_t other = walker.stalled_for >= settling_time ? holder() : none;
        return other != none && state.loose[other].walker.is_walking() &&
               detail::dot(state.motions[other].wanted_velocity, velocity) > 0;
    }

    /// Slow enough to stop at the rim of the ground that others have taken, and to turn onto its goal rather
    /// than circle it.
    [[nodiscard]] glm::vec2 braked(const Heading& heading) const noexcept {
        float speed = kind.speed;
        if (kind.acceleration > 0 && !passes_through(state, unit)) {
            const float room = greater(heading.left - Arrival(*this).taken(), kind.radius * stopping_radii);
            speed = avoidance::detail::braking_speed(kind.acceleration, room);
        }
        if (kind.moves_along_facing && kind.turn_rate > 0) {
            const glm::vec2 facing = state.motions[unit].facing;
            const glm::vec2 wanted = direction_or(heading.velocity, facing);
            const float sine = detail::dot(facing, wanted) > 0 ? std::abs(detail::cross(facing, wanted)) : 1;
            const float sideways = turning_share * kind.turn_rate * heading.left;
            if (sideways < speed * sine) speed = sideways / sine;
        }
        return detail::limited(heading.velocity, speed);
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
