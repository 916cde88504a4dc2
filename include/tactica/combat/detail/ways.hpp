#pragma once

// Finds the way to where a unit can fire at an enemy: toward it round walls, or out of a least range.
// Searches are counted against a budget. A unit takes over the result of one made in this tick if it can walk
// straight to where that one started, and its enemy could walk straight to that one's goal.

#include <tactica/combat/detail/front.hpp>
#include <tactica/core/math.hpp>
#include <tactica/core/navigator.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <optional>
#include <span>
#include <tuple>

namespace TACTICA_NAMESPACE::combat::detail {

/// The result of one search.
struct Way {
    glm::vec2 start = glm::vec2(0);
    std::uint32_t target = nobody;
    bool is_forced = false;
    glm::vec2 end = glm::vec2(0);
    /// Whether it ends at the target, and whether where the target can be hit.
    bool is_complete = false;
    bool arrives = false;
    /// The first corners after the start.
    std::array<glm::vec2, most_shared_corners> corners{};
    std::uint32_t corner_count = 0;
    /// If it does not arrive: whom to attack instead, or `nobody`; nothing until someone has looked.
    std::optional<std::uint32_t> substitute{};
};

/// Straight walks.
struct Ground {
    const NavigatorRef& navigator;
    float contact_distance;

    [[nodiscard]] bool is_clear(glm::vec2 from, glm::vec2 to) const {
        const Walk walk = navigator.walk(from, to);
        return !walk.is_blocked || (is_sound(walk.end) && detail::distance(walk.end, to) <= contact_distance);
    }

    /// Whether the unit could hit the enemy from there.
    [[nodiscard]] static bool can_fire_from(glm::vec2 place, const Fighter& unit, const Fighter& enemy) {
        return is_sound(place) && is_in_range(moved_to(unit, place), enemy);
    }

    /// Whether walking straight at the enemy, or straight away if it is too close, brings it into range.
    [[nodiscard]] bool has_straight_way(const Fighter& unit, const Fighter& enemy) const {
        if (is_in_range(unit, enemy)) return true;
        const Bearing bearing = bearing_of(unit, enemy);
        const float wanted = is_too_far(unit, enemy) ? unit.reach + enemy.radius - contact_distance / 2
                                                     : closest_approach(unit, enemy, contact_distance);
        const Walk walk =
            navigator.walk(unit.position, unit.position + bearing.toward * (bearing.distance - wanted));
        return !walk.is_blocked || can_fire_from(walk.end, unit, enemy);
    }

    /// Whether a point from the navigator or from a saved route is fit to compute with.
    [[nodiscard]] static bool is_sound(const glm::vec2& point) noexcept {
        return detail::is_finite(point) && detail::largest_component(point) <= 4 * largest_number;
    }
};

class Ways {
public:
    void reserve() { path_.points.reserve(usual_most_corners); }

    void begin(std::uint32_t searches) noexcept {
        searches_left_ = searches;
        found_ = 0;
    }

    /// Null if the budget is spent. The result holds until `most_shared_ways` more have been searched.
    [[nodiscard]] Way* find(const Front& front, const Ground& ground, const Fighter& unit,
                            std::uint32_t target, bool is_forced) {
        const bool backs_out = is_too_close(unit, front.fighter(target));
        for (std::size_t i = 0; !backs_out && i < (std::min)(found_, ways_.size()); ++i) {
            if (ways_[i].is_forced == is_forced && serves(ways_[i], front, ground, unit, target))
                return &ways_[i];
        }
        if (!spend_search()) return nullptr;
        Way& way = backs_out ? way_out_ : ways_[found_++ % ways_.size()];
        way = {.start = unit.position, .target = target, .is_forced = is_forced};
        backs_out ? search_way_out(front, ground, unit, way) : search_way_in(front, ground, unit, way);
        return &way;
    }

private:
    [[nodiscard]] bool spend_search() noexcept {
        if (searches_left_ == 0) return false;
        --searches_left_;
        return true;
    }

    /// Whether a way that stops short will do depends on the unit's range, and where the way ends.
    [[nodiscard]] static bool serves(const Way& way, const Front& front, const Ground& ground,
                                     const Fighter& unit, std::uint32_t target) {
        const auto adjoin = [&](glm::vec2 a, glm::vec2 b) {
            return detail::distance(a, b) <= front.sight_of(unit) && ground.is_clear(a, b);
        };
        const Fighter& enemy = front.fighter(target);
        if (!way.is_complete && way.arrives != Ground::can_fire_from(way.end, unit, enemy)) return false;
        return adjoin(unit.position, way.start) &&
               (way.target == target || adjoin(enemy.position, front.fighter(way.target).position));
    }

    /// Without orders, a unit takes no way on which it would lose sight of the enemy, and so turn back.
    void search_way_in(const Front& front, const Ground& ground, const Fighter& unit, Way& way) {
        const Fighter& enemy = front.fighter(way.target);
        const float sight =
            greater(front.sight_of(unit) + enemy.radius, detail::distance(way.start, enemy.position));
        SearchLimit limit{.work = front.settings.search_work};
        if (!way.is_forced) limit.length = sight * longest_detour;
        way.is_complete = search(ground, enemy.position, limit, way) == Reach::complete;
        way.arrives = way.is_complete || !is_too_far(moved_to(unit, way.end), enemy);
        const auto is_out_of_sight = [&](glm::vec2 corner) {
            return detail::distance(corner, enemy.position) > sight * search_margin;
        };
        if (way.is_forced || std::none_of(path_.points.begin(), path_.points.end(), is_out_of_sight)) return;
        way.end = way.start;
        way.is_complete = way.arrives = false;
    }

    /// Tries spots all round the enemy, just outside the least range: the nearest that a straight walk
    /// reaches, or else the nearest with a path.
    void search_way_out(const Front& front, const Ground& ground, const Fighter& unit, Way& way) {
        const Fighter& enemy = front.fighter(way.target);
        const float distance = closest_approach(unit, enemy, ground.contact_distance);
        std::array<glm::vec2, firing_spots> spots{};
        for (std::size_t i = 0; i < spots.size(); ++i) {
            const float angle = 2 * std::numbers::pi_v<float> * to_float(i) / to_float(spots.size());
            spots[i] = enemy.position + glm::vec2(math::cos(angle), math::sin(angle)) * distance;
        }
        const auto rank = [&](glm::vec2 spot) {
            return std::tuple(detail::distance_squared(way.start, spot), spot.x, spot.y);
        };
        std::sort(spots.begin(), spots.end(), [&](glm::vec2 a, glm::vec2 b) { return rank(a) < rank(b); });
        for (const glm::vec2& spot : spots) {
            const Walk walk = ground.navigator.walk(way.start, spot);
            if (!Ground::can_fire_from(walk.end, unit, enemy)) continue;
            way.corners[way.corner_count++] = walk.end;
            way.arrives = true;
            return;
        }
        search_paths_out(front, ground, unit, spots, way);
    }

    /// A spot that can be walked to from one that has failed would fail too.
    void search_paths_out(const Front& front, const Ground& ground, const Fighter& unit,
                          std::span<const glm::vec2> spots, Way& way) {
        const Fighter& enemy = front.fighter(way.target);
        std::optional<glm::vec2> failed;
        for (const glm::vec2& spot : spots) {
            const std::optional<glm::vec2> goal = ground.navigator.nearest_point(spot);
            if (!goal || !Ground::can_fire_from(*goal, unit, enemy)) continue;
            if (failed && ground.is_clear(*failed, *goal)) continue;
            if (failed && !spend_search()) break;
            search(ground, *goal, {.work = front.settings.search_work}, way);
            way.arrives = Ground::can_fire_from(way.end, unit, enemy);
            if (way.arrives) return;
            failed = goal;
        }
        way.corner_count = 0;
    }

    /// Fills in the corners and the end.
    Reach search(const Ground& ground, glm::vec2 goal, SearchLimit limit, Way& way) {
        path_.points.clear();
        Reach reach = ground.navigator.find_path_within(way.start, goal, limit, path_);
        if (!std::all_of(path_.points.begin(), path_.points.end(), Ground::is_sound)) reach = Reach::absent;
        if (reach == Reach::absent) path_.points.clear();
        way.end = path_.points.empty() ? way.start : path_.points.back();
        way.corner_count = 0;
        for (std::size_t i = 1; i < path_.points.size() && way.corner_count < way.corners.size(); ++i)
            way.corners[way.corner_count++] = path_.points[i];
        return reach;
    }

    std::array<Way, most_shared_ways> ways_{};
    Way way_out_;
    std::size_t found_ = 0;
    std::uint32_t searches_left_ = 0;
    Path path_;
};

} // namespace TACTICA_NAMESPACE::combat::detail
