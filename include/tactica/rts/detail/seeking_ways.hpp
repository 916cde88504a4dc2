#pragma once

// How a loose unit gets a way. It goes straight if its goal is near and in sight. Otherwise it takes a way of
// its gathering that passes near it, or else searches: for a way to share if others have its goal, and for a
// path of its own if none has, or if it has only strayed from the rest. The planning budget pays for all
// this.

#include <tactica/navigation/follow.hpp>
#include <tactica/rts/detail/keeping_to_ways.hpp>
#include <tactica/rts/detail/laying_ways.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

/// The unit's navigator as its Follower sees it. Each search is paid for, and its whole path is noted.
class PaidNavigator {
public:
    explicit PaidNavigator(const UnitOnWay& on_way)
        : on_way_(on_way), guide_(on_way.tick.guide_of(on_way.unit)) {}

    /// Whether the budget did not allow a search.
    bool was_refused = false;

    Reach find_path(glm::vec2 from, glm::vec2 to, Path& path) {
        was_refused = !on_way_.tick.budget.take(search_cost + 1);
        if (was_refused) return Reach::absent;
        const Reach reach = guide_.lend().find_path(from, to, path);
        const std::span<const glm::vec2> points = path.points;
        const bool is_sound = is_sound_path(reach, points);
        Walker& walker = on_way_.walker;
        walker.ending = is_sound ? on_way_.ending_of(reach, points.back()) : Ending{from, true};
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
    const UnitOnWay& on_way_;
    Guide guide_;
};

class WaySeeker : UnitOnWay {
public:
    explicit WaySeeker(const UnitOnWay& on_way) noexcept : UnitOnWay(on_way) {}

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
            const std::uint32_t way = gathering.ways[i];
            if (!suits(crowds.ways[way])) continue;
            tick.budget.add(i > 0 ? 1 : 0);
            const std::optional<std::uint32_t> next = WayKeeper(*this, way).enter(crowd_reach(), longest);
            if (!next) continue;
            take_way(crowds, walker, way, *next);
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

    /// Half of the ways are kept for large crowds.
    [[nodiscard]] bool may_share() const noexcept {
        const std::size_t most = most_ways(state.loose_room());
        const bool is_crowd = static_cast<double>(gathering.peak_area) >= double{least_crowd} * area_of(kind);
        return gathering.walkers > 1 && crowds.ways.in_use() < (is_crowd ? most : most / 2);
    }

    /// The middle of its crowd if it sees that, since the unit that searches may be at the edge.
    [[nodiscard]] glm::vec2 start_of_way() const {
        const glm::vec2 middle = walker.reason == Walker::Reason::going_on ? walker.aim : gathering.origin;
        return detail::distance(position, middle) <= crowd_reach() && sees(middle) ? middle : position;
    }

    [[nodiscard]] bool lay_way() const {
        tick.budget.add(search_cost);
        Guide guide = tick.guide_of(unit);
        const NavigatorRef navigator = guide.lend();
        Path& path = tick.scratch.path;
        const Reach reach = navigator.find_path(start_of_way(), task.goal, path);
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
        tick.budget.add(way.count * (navigator.is_weighted() ? weighted_section_cost : 1));
        const std::optional<std::uint32_t> next = WayKeeper(*this, index).enter(endless_way, endless_way);
        take_way(crowds, walker, index, next.value_or(0));
        walker.has_fixed_aim = walker.has_fixed_aim || !next;
        if (!next) walker.aim = way.sections[0].point;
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
