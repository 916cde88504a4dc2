#pragma once

// How a loose unit gets a way. It goes straight if its goal is near and in sight. Otherwise it takes a way of
// its gathering that passes near it, or else searches: for a way to share if others have its goal, and for a
// path of its own if none has, or if it has only strayed from the rest. The planning budget pays for all
// this.

#include <tactica/navigation/follow.hpp>
#include <tactica/rts/detail/gatherings.hpp>
#include <tactica/rts/detail/lanes.hpp>
#include <tactica/rts/detail/laying_ways.hpp>
#include <tactica/rts/detail/tick.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

/// One loose unit in one update.
struct Traveller {
    Traveller(Tick& in_tick, std::uint32_t index) noexcept
        : tick(in_tick), crowds(tick.state.crowds), unit(index), kind(tick.state.kind_of(unit)),
          task(tick.state.loose[unit].agenda.current), walker(tick.state.loose[unit].walker),
          gathering(crowds.gatherings[walker.gathering]), position(tick.state.bodies[unit].position) {}

    Tick& tick;
    Crowds& crowds;
    std::uint32_t unit;
    const KindSettings& kind;
    const Task& task;
    Walker& walker;
    Gathering& gathering;
    glm::vec2 position;

    [[nodiscard]] std::uint32_t team() const noexcept { return tick.state.bodies[unit].team; }

    /// How far ahead of a section it turns to the next.
    [[nodiscard]] float lead() const noexcept {
        const float stop = kind.acceleration > 0 ? kind.speed / greater(kind.acceleration, slowest_rate) : 0;
        return lead_radii * kind.radius + kind.speed * (tick.period() + lead_stops * stop);
    }

    [[nodiscard]] bool sees(glm::vec2 point) const {
        Guide guide = tick.guide_of(unit);
        return !guide.lend().walk(position, point).is_blocked;
    }

    /// Whether it sees section `next` of a way. If so, it notes how widely it may aim there.
    [[nodiscard]] bool looks_at(const Way& way, std::uint32_t next) const {
        Guide guide = tick.guide_of(unit);
        const std::optional<float> widest = widest_in_sight(way, next, position, guide.lend());
        if (!widest) return false;
        walker.widest = *widest;
        walker.look_in = look_interval;
        return true;
    }

    /// A goal against a wall counts as reached if the unit's body can cover it.
    [[nodiscard]] Ending ending_of(Reach reach, glm::vec2 end) const noexcept {
        return {end,
                reach != Reach::complete && detail::distance(end, task.goal) > covering_radii * kind.radius};
    }
};

/// The unit's navigator as its Follower sees it. Each search is paid for, and its whole path is noted.
class PaidNavigator {
public:
    explicit PaidNavigator(const Traveller& traveller)
        : traveller_(traveller), guide_(traveller.tick.guide_of(traveller.unit)) {}

    /// Whether the budget did not allow a search.
    bool was_refused = false;

    Reach find_path(glm::vec2 from, glm::vec2 to, Path& path) {
        was_refused = !traveller_.tick.budget.take(search_cost + 1);
        if (was_refused) return Reach::absent;
        const Reach reach = guide_.lend().find_path(from, to, path);
        const std::span<const glm::vec2> points = path.points;
        const bool is_sound = is_sound_path(reach, points);
        Walker& walker = traveller_.walker;
        walker.ending = is_sound ? traveller_.ending_of(reach, points.back()) : Ending{from, true};
        const std::size_t remembered = (std::min)(points.size(), walker.follower.path.points.size());
        walker.beyond = is_sound ? length_of_path(points.subspan(remembered - 1)) : 0;
        return is_sound ? reach : Reach::absent;
    }
    std::optional<glm::vec2> nearest_point(glm::vec2 point) { return guide_.lend().nearest_point(point); }
    Walk walk(glm::vec2 from, glm::vec2 to) { return guide_.lend().walk(from, to); }
    float cost(glm::vec2 from, glm::vec2 to) { return guide_.lend().cost(from, to); }

    [[nodiscard]] static bool is_sound_path(Reach reach, std::span<const glm::vec2> points) noexcept {
        return reach != Reach::absent && !points.empty() &&
               std::all_of(points.begin(), points.end(), is_sound_point);
    }

private:
    const Traveller& traveller_;
    Guide guide_;
};

class WaySeeker : Traveller {
public:
    explicit WaySeeker(const Traveller& traveller) noexcept : Traveller(traveller) {}

    /// It is still seeking afterwards if the budget is spent.
    void seek() const {
        if (tick.terrain.is_open()) return go_straight();
        if (!tick.budget.take(1)) return;
        if (detail::distance(position, task.goal) <= crowd_reach() && sees_cheaply(task.goal))
            return go_straight();
        if (walker.reason != Walker::Reason::lost && walker.setbacks == 0 && adopt(endless_way)) return;
        if (walker.reason < Walker::Reason::stuck && may_share() && lay_way()) return;
        walker.stage = Walker::Stage::alone;
        walker.follower = {.goal = task.goal};
        walker.look_in = look_interval;
    }

    /// Takes a way of its gathering that it sees, if that leaves it no more than `longest` to go.
    [[nodiscard]] bool adopt(float longest) const {
        for (std::uint32_t i = 0; i < gathering.way_count; ++i) {
            const Way& way = crowds.ways[gathering.ways[i]];
            if (!suits(way)) continue;
            std::uint32_t next = nearest_section(way, position);
            const float gap = detail::distance(position, way.sections[next].point);
            if (next + 1 < way.count && distance_before(way.sections[next], position) <= lead()) ++next;
            const Section& section = way.sections[next];
            const bool is_used_up = way.has_more && next + 2 >= way.count;
            if (is_used_up || gap > crowd_reach() || section.remaining > longest) continue;
            if (!sees(section.point) || !looks_at(way, next)) continue;
            take_way(crowds, walker, gathering.ways[i], next);
            return true;
        }
        return false;
    }

    /// Whether the gathering has grown far beyond what the way was laid for.
    [[nodiscard]] bool has_outgrown(const Way& way) const noexcept {
        return gathering.peak_area > outgrowing_factor * way.area;
    }

private:
    /// How far apart two units of its crowd may well stand.
    [[nodiscard]] float crowd_reach() const noexcept {
        return 2 * packed_radius(static_cast<double>(gathering.peak_area)) +
               section_spacing_radii * kind.radius;
    }

    /// Whether the straight line is free, and on the whole no dearer than the ground at its start.
    [[nodiscard]] bool sees_cheaply(glm::vec2 point) const {
        if (!sees(point)) return false;
        Guide guide = tick.guide_of(unit);
        if (!guide.lend().is_weighted()) return true;
        const float whole = guide.lend().cost(position, point);
        const float first = guide.lend().cost(position, position + (point - position) * first_part);
        return detail::is_finite(whole) && detail::is_finite(first) &&
               whole * first_part <= dearest_lane * first;
    }

    void go_straight() const noexcept {
        walker.stage = Walker::Stage::straight;
        walker.ending = {task.goal};
        walker.aim = task.goal;
        walker.look_in = look_interval;
        note_approach(gathering, direction_or(task.goal - position, glm::vec2(0)));
    }

    /// A way to where a target was will do while the target is still far off.
    [[nodiscard]] bool suits(const Way& way) const noexcept {
        const float drift = target_drift * detail::distance(position, task.goal);
        return way.team == team() && way.navigator == tick.terrain.navigator_of(kind) && !has_outgrown(way) &&
               detail::distance(way.goal, task.goal) <= drift;
    }

    /// Half of the ways are kept for large gatherings.
    [[nodiscard]] bool may_share() const noexcept {
        const std::size_t most = most_ways(tick.state.loose_room());
        return gathering.walkers > 1 &&
               crowds.ways.in_use() < (gathering.walkers < units_a_way ? most / 2 : most);
    }

    [[nodiscard]] bool lay_way() const {
        if (!tick.budget.take(search_cost)) return false;
        Guide guide = tick.guide_of(unit);
        const NavigatorRef navigator = guide.lend();
        Path& path = tick.scratch.path;
        // From the middle of the crowd, since the first to get there may be at its edge.
        const bool goes_on = walker.reason == Walker::Reason::end_of_sections && sees(walker.aim);
        const Reach reach = navigator.find_path(goes_on ? walker.aim : position, task.goal, path);
        if (!PaidNavigator::is_sound_path(reach, path.points) || path.points.size() < 2) return false;

        const std::uint32_t index = crowds.ways.take();
        Way& way = crowds.ways[index];
        way.goal = task.goal;
        way.navigator = tick.terrain.navigator_of(kind);
        way.team = team();
        way.ending = ending_of(reach, path.points.back());
        way.area = gathering.peak_area;
        const float width = lesser(way_width * packed_radius(static_cast<double>(way.area)), world_limit);
        WayLayer(way, navigator, width, kind.radius).lay(path.points);
        way.has_more = way.has_more || (way.ending.is_short && goes_on_from(way.ending.point, navigator));
        tick.budget.add(way.count);
        take_way(crowds, walker, index, 0);
        if (!looks_at(way, 0)) walker.widest = 0;
        return true;
    }

    /// Some navigators cut a long search short, and get further from where it ended.
    [[nodiscard]] bool goes_on_from(glm::vec2 end, const NavigatorRef& navigator) const {
        if (!tick.terrain.is_foreign()) return false;
        tick.budget.add(search_cost);
        Path& path = tick.scratch.path;
        const Reach reach = navigator.find_path(end, task.goal, path);
        return PaidNavigator::is_sound_path(reach, path.points) &&
               detail::distance(path.points.back(), end) > kind.radius;
    }
};

} // namespace TACTICA_NAMESPACE::rts::detail
