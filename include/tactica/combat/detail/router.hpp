#pragma once

// Steers units that have a wall between them and their targets. Each follows the route that it remembers, and
// asks for a search when that is old or no longer fits. Those that have waited longest are served first. A
// unit whose target cannot be reached takes the nearest enemy that can.

#include <tactica/combat/detail/firing.hpp>
#include <tactica/combat/detail/targeting.hpp>
#include <tactica/combat/detail/ways.hpp>
#include <tactica/core/memory.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>

namespace TACTICA_NAMESPACE::combat::detail {

class Router {
public:
    struct Scene {
        const Front& front;
        Ground ground;
        std::span<const Engagement> engagements; ///< By group.
        /// By index; empty if the engine keeps none.
        std::span<const Route> last_routes;
        std::span<Route> routes;
    };

    void reserve(std::size_t count) {
        blocked_.reserve(count);
        ways_.reserve();
    }

    /// Sets the steering of those that are blocked, and may change their targets.
    void steer(std::span<Decision> decisions, const Scene& scene) {
        blocked_.clear();
        for (Decision& decision : decisions) {
            if (is_blocked(decision, scene)) blocked_.push_back(recall(decision, scene));
        }
        const auto turn = [](const Blocked& unit) {
            return std::tuple(unit.fits, -unit.route.age, unit.decision->ordinal);
        };
        std::sort(blocked_.begin(), blocked_.end(),
                  [&](const Blocked& a, const Blocked& b) { return turn(a) < turn(b); });
        ways_.begin(scene.front.settings.searches_per_tick);
        for (Blocked& unit : blocked_) {
            if (!unit.fits || unit.route.age >= route_lifetime) plan(unit, scene);
            follow(unit, scene);
        }
    }

private:
    struct Blocked {
        Decision* decision;
        Route route;
        std::uint32_t substitute = nobody;
        /// Whether the route still leads where the unit must go.
        bool fits = false;
    };

    [[nodiscard]] static bool is_blocked(const Decision& decision, const Scene& scene) {
        const Front& front = scene.front;
        const std::uint32_t target = decision.target;
        return must_close_in(front, scene.engagements[decision.group].around, decision, target) &&
               !scene.ground.has_straight_way(front.fighter(decision.ordinal), front.fighter(target));
    }

    [[nodiscard]] static bool is_sound(const Route& route) noexcept {
        return Ground::is_sound(route.goal) && Ground::is_sound(route.corner) &&
               Ground::is_sound(route.next_corner) && detail::is_finite(route.age) && route.age >= 0 &&
               route.corner_count <= 2;
    }

    [[nodiscard]] static Blocked recall(Decision& decision, const Scene& scene) {
        const Front& front = scene.front;
        const Fighter& unit = front.fighter(decision.ordinal);
        Blocked blocked{&decision, {}};
        if (scene.routes.empty() || !is_sound(scene.last_routes[unit.index])) return blocked;
        Route& route = blocked.route = scene.last_routes[unit.index];
        route.age = lesser(route.age, largest_number) + front.dt;
        const glm::vec2 goal = front.fighter(decision.target).position;
        const bool leads_on = pass_corner(route, unit, scene);
        blocked.fits =
            (route.corner_count > 0 ? leads_on : route.is_unreachable) &&
            detail::distance(route.goal, goal) <= route_drift * detail::distance(unit.position, goal);
        if (!route.has_substitute) return blocked;
        const std::uint32_t last = front.ordinal_of_id(front.last_target_of(unit));
        if (front.is_fair_game(unit, last)) blocked.substitute = last;
        blocked.fits = blocked.fits && blocked.substitute != nobody;
        return blocked;
    }

    /// Drops a corner that the unit has come to or can cut. Returns whether it can walk to the one that is
    /// next.
    static bool pass_corner(Route& route, const Fighter& unit, const Scene& scene) {
        if (route.corner_count == 0) return false;
        const bool has_arrived = detail::distance(unit.position, route.corner) <= arrival_distance(scene);
        if (has_arrived ||
            (route.corner_count == 2 && scene.ground.is_clear(unit.position, route.next_corner))) {
            route.corner = route.next_corner;
            --route.corner_count;
        }
        return route.corner_count > 0 && scene.ground.is_clear(unit.position, route.corner);
    }

    [[nodiscard]] static float arrival_distance(const Scene& scene) noexcept {
        return scene.ground.contact_distance / 4;
    }

    /// Leaves the route as it is if the budget is spent.
    void plan(Blocked& blocked, const Scene& scene) {
        const Decision& decision = *blocked.decision;
        const Fighter& unit = scene.front.fighter(decision.ordinal);
        const std::uint32_t target = decision.target;
        Way* const way = ways_.find(scene.front, scene.ground, unit, target, decision.is_forced);
        if (way == nullptr) return;
        blocked.route = {.goal = scene.front.fighter(target).position, .is_unreachable = !way->arrives};
        blocked.substitute = nobody;
        // Under orders, it goes as near as it can.
        if (way->arrives || decision.is_forced) take_corners(*way, unit, scene, blocked.route);
        if (way->arrives) return;
        if (!way->substitute) way->substitute = find_substitute(decision, target, scene);
        take_substitute(*way->substitute, blocked, scene);
    }

    /// From the farthest corner in view, since the way may have been searched by another unit.
    static void take_corners(const Way& way, const Fighter& unit, const Scene& scene, Route& route) {
        std::uint32_t first = way.start == unit.position || way.corner_count == 0 ? 0 : way.corner_count - 1;
        while (first > 0 && !scene.ground.is_clear(unit.position, way.corners[first])) --first;
        while (first < way.corner_count &&
               detail::distance(unit.position, way.corners[first]) <= arrival_distance(scene))
            ++first;
        route.corner_count = static_cast<std::uint16_t>((std::min)(way.corner_count - first, 2U));
        if (route.corner_count == 0) return;
        route.corner = way.corners[first];
        route.next_corner = way.corners[first + route.corner_count - 1];
        if (first > 0 || way.start == unit.position || scene.ground.is_clear(unit.position, route.corner))
            return;
        route.next_corner = std::exchange(route.corner, way.start);
        route.corner_count = 2;
    }

    void take_substitute(std::uint32_t enemy, Blocked& blocked, const Scene& scene) {
        const Fighter& unit = scene.front.fighter(blocked.decision->ordinal);
        if (!scene.front.is_fair_game(unit, enemy)) return;
        if (scene.ground.has_straight_way(unit, scene.front.fighter(enemy))) {
            blocked.route.corner_count = 0;
        } else {
            const Way* const way = ways_.find(scene.front, scene.ground, unit, enemy, false);
            if (way == nullptr || !way->arrives) return;
            take_corners(*way, unit, scene, blocked.route);
        }
        blocked.substitute = enemy;
    }

    /// Accepts the enemies that are worth a try: not those that could walk straight to one that has failed.
    struct Candidates {
        const Scene& scene;
        const Fighter& unit;
        std::span<const std::uint32_t> failed;
        std::uint32_t& looks_left;

        bool operator()(std::uint32_t ordinal) const {
            const Fighter& enemy = scene.front.fighter(ordinal);
            if (looks_left == 0 || !scene.front.may_attack(unit, enemy)) return false;
            --looks_left;
            const auto adjoins = [&](std::uint32_t other) {
                return other == ordinal ||
                       scene.ground.is_clear(scene.front.fighter(other).position, enemy.position);
            };
            return scene.ground.has_straight_way(unit, enemy) ||
                   std::none_of(failed.begin(), failed.end(), adjoins);
        }
        [[nodiscard]] bool rules_out(const Node& /*node*/) const noexcept { return looks_left == 0; }
    };

    /// The nearest enemy that the unit has a way to, or `nobody`.
    [[nodiscard]] std::uint32_t find_substitute(const Decision& decision, std::uint32_t target,
                                                const Scene& scene) {
        const Front& front = scene.front;
        const Fighter& unit = front.fighter(decision.ordinal);
        const Engagement& fight = scene.engagements[decision.group];
        std::array<std::uint32_t, most_substitutes_searched + 1> failed{target};
        std::uint32_t looks_left = most_substitutes_seen;
        for (std::size_t count = 1; fight.foe != nullptr && count < failed.size(); ++count) {
            const Candidates candidates{scene, unit, std::span(failed).first(count), looks_left};
            const std::uint32_t enemy =
                front.nearest(fight.around, unit.position, fight.around.horizon, candidates).ordinal;
            if (enemy == nobody || scene.ground.has_straight_way(unit, front.fighter(enemy))) return enemy;
            const Way* const way = ways_.find(front, scene.ground, unit, enemy, false);
            if (way == nullptr || way->arrives) return enemy;
            failed[count] = enemy;
        }
        return nobody;
    }

    static void follow(Blocked& blocked, const Scene& scene) {
        Decision& decision = *blocked.decision;
        const Fighter& unit = scene.front.fighter(decision.ordinal);
        Route& route = blocked.route;
        if (route.has_substitute && blocked.substitute == nobody) route.corner_count = 0;
        route.has_substitute = blocked.substitute != nobody;
        if (!scene.routes.empty()) scene.routes[unit.index] = route;

        if (route.has_substitute) {
            decision.turn_on(blocked.substitute);
        } else if (route.is_unreachable) {
            if (defend(scene.front, scene.engagements[decision.group].around, decision)) return;
            if (!decision.is_forced) decision.target = nobody;
        }
        if (route.corner_count == 0) return;
        const glm::vec2 offset = route.corner - unit.position;
        decision.steering = {detail::direction_or(offset, glm::vec2(0)), detail::length(offset)};
    }

    StdVector<Blocked> blocked_;
    Ways ways_;
};

} // namespace TACTICA_NAMESPACE::combat::detail
