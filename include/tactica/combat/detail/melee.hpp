#pragma once

// Steers the units that take places. Those that may go round their target are given places on its ring. The
// others walk straight at theirs, but queue behind any friend in the way that fights in melee or queues for
// it. The queue is worked out from the front: each may walk as far as the friend ahead will in this tick. So
// a whole file charges, halts and steps up together, and keeps its spacing. Friends that only stand in the
// way are walked round.

#include <tactica/combat/detail/bystanders.hpp>
#include <tactica/combat/detail/firing.hpp>
#include <tactica/combat/detail/lane.hpp>
#include <tactica/combat/detail/places.hpp>
#include <tactica/combat/detail/targeting.hpp>
#include <tactica/core/memory.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>

namespace TACTICA_NAMESPACE::combat::detail {

class Melee {
public:
    struct Scene {
        const Front& front;
        Ground ground;
        std::span<const Engagement> engagements; ///< By group.
    };

    void reserve(std::size_t count) {
        attackers_.reserve(count);
        if (count > progress_.size()) progress_.resize(count);
        places_.reserve(count);
        bystanders_.reserve(count);
    }

    /// Sets their steering. One that is under orders and has no place may turn on another enemy.
    void steer(std::span<Decision> decisions, const Scene& scene) {
        attackers_.clear();
        for (Decision& decision : decisions) {
            if (scene.front.fighter(decision.ordinal).takes_places) enlist(decision, scene);
        }
        go_round_bystanders(decisions, scene);
        hand_out_places(scene);
        if (!bystanders_.empty()) {
            for (Attacker& attacker : attackers_) fan_out(attacker, scene);
        }
        std::sort(attackers_.begin(), attackers_.end(), [](const Attacker& a, const Attacker& b) {
            return std::tuple(!a.strikes, a.gap, a.decision->ordinal) <
                   std::tuple(!b.strikes, b.gap, b.decision->ordinal);
        });
        for (Attacker& attacker : attackers_) queue(attacker, scene);
        for (const Attacker& attacker : attackers_) progress_[attacker.decision->ordinal] = {};
    }

private:
    struct Progress {
        bool is_on_its_way = false;
        bool strikes = false;
        /// Whether it has had its turn in the queue, and how far it will then walk in this tick.
        bool is_settled = false;
        float step = 0;
    };

    void enlist(Decision& decision, const Scene& scene) {
        const Front& front = scene.front;
        const Fighter& unit = front.fighter(decision.ordinal);
        const std::uint32_t target = decision.target;
        if (target == nobody || !stands_to_fight(unit) || unit.footprint != nullptr) return;
        const Fighter& enemy = front.fighter(target);
        const Engagement& fight = scene.engagements[decision.group];
        const Bearing bearing = bearing_of(unit, enemy, decision.ordinal, target);
        Attacker attacker{&decision, target, bearing.distance - unit.reach - enemy.radius, decision.steering};
        attacker.strikes =
            is_in_range(unit, enemy) || Firing(front, fight.around, decision).has_opportunity();
        const bool waits_for_orders = unit.behaviour == Behaviour::hold && !decision.is_forced;
        if (!attacker.strikes && (waits_for_orders || unit.top_speed == 0 || is_too_close(unit, enemy)))
            return;
        if (!decision.steering.is_given())
            attacker.steering = {bearing.toward,
                                 bearing.distance -
                                     closest_approach(unit, enemy, scene.ground.contact_distance)};
        attacker.goes_round = decision.is_forced || may_go_round(unit, enemy, fight);
        progress_[decision.ordinal] = {.is_on_its_way = !attacker.strikes, .strikes = attacker.strikes};
        attackers_.push_back(attacker);
    }

    [[nodiscard]] static bool is_large(const Fighter& enemy, const Fighter& unit) noexcept {
        return enemy.radius >= large_target_ratio * unit.radius;
    }

    /// Whether it would stand with an enemy in range.
    [[nodiscard]] static bool stands_to_fight(const Fighter& unit) noexcept {
        const bool stands =
            unit.behaviour == Behaviour::advance_and_hold || unit.behaviour == Behaviour::hold;
        return unit.top_speed == 0 || (stands && !unit.holds_fire);
    }

    [[nodiscard]] static bool is_in_second_rank(const Attacker& attacker, const Fighter& unit) noexcept {
        return attacker.gap < second_rank_radii * unit.radius;
    }

    [[nodiscard]] static bool may_go_round(const Fighter& unit, const Fighter& enemy,
                                           const Engagement& fight) noexcept {
        if (is_large(enemy, unit) || fight.foe == nullptr) return true;
        return fight.foe->size() == 1 || fight.own_size >= surrounding_odds * fight.foe->size();
    }

    [[nodiscard]] static bool is_melee(const Fighter& unit) noexcept {
        return unit.reach - unit.radius <= melee_range_radii * unit.radius;
    }

    /// Whether it holds, shoots or is idle, and so makes no room at the front for those behind it.
    [[nodiscard]] bool is_bystander(const Decision& decision, const Scene& scene) const {
        const Front& front = scene.front;
        const Fighter& unit = front.fighter(decision.ordinal);
        const Progress& progress = progress_[decision.ordinal];
        if (progress.is_on_its_way || unit.footprint != nullptr) return false;
        if (decision.target == nobody || unit.holds_fire) return true;
        if (progress.strikes) return !is_melee(unit);
        if (!stands_to_fight(unit)) return false;
        const Surroundings& around = scene.engagements[decision.group].around;
        if (must_close_in(front, around, decision, decision.target)) return false;
        return !is_melee(unit) || !(is_in_range(unit, front.fighter(decision.target)) ||
                                    Firing(front, around, decision).has_opportunity());
    }

    /// The way round counts as a path, which places leave as it is.
    void go_round_bystanders(std::span<const Decision> decisions, const Scene& scene) {
        bystanders_.clear();
        if (attackers_.empty()) return;
        for (const Decision& decision : decisions) {
            if (is_bystander(decision, scene)) bystanders_.add(decision.ordinal);
        }
        for (Attacker& attacker : attackers_) {
            const Fighter& unit = scene.front.fighter(attacker.decision->ordinal);
            if (attacker.strikes || attacker.gap <= 0 || !is_melee(unit)) continue;
            const Steering way{attacker.steering.heading, lesser(attacker.steering.distance, attacker.gap)};
            const Steering round = bystanders_.way_round(unit, way, scene.front, scene.ground);
            if (round.is_given()) attacker.steering = attacker.decision->steering = round;
        }
    }

    void hand_out_places(const Scene& scene) {
        const auto seeks_place = [&](const Attacker& attacker) {
            const Fighter& unit = scene.front.fighter(attacker.decision->ordinal);
            return !attacker.strikes && (attacker.goes_round || is_in_second_rank(attacker, unit));
        };
        const auto end = std::partition(attackers_.begin(), attackers_.end(), seeks_place);
        std::sort(attackers_.begin(), end, [](const Attacker& a, const Attacker& b) {
            return std::tuple(a.target, a.decision->ordinal) < std::tuple(b.target, b.decision->ordinal);
        });
        const auto is_on_its_way = [this](std::uint32_t ordinal) { return progress_[ordinal].is_on_its_way; };
        for (auto first = attackers_.begin(); first != end;) {
            const auto last = std::find_if(
                first, end, [&](const Attacker& other) { return other.target != first->target; });
            places_.hand_out({&*first, static_cast<std::size_t>(last - first)},
                             {scene.front, scene.ground, is_on_its_way});
            first = last;
        }
    }

    /// Units come round bystanders in file, and would all queue for the enemy at the corner. So near
    /// bystanders, one whose way is taken by a friend that strikes turns on an enemy to whom the way is free.
    void fan_out(Attacker& attacker, const Scene& scene) const {
        const Front& front = scene.front;
        Decision& decision = *attacker.decision;
        const Fighter& unit = front.fighter(decision.ordinal);
        if (attacker.strikes || attacker.gap <= 0 || attacker.has_place || decision.has_orders ||
            !is_melee(unit))
            return;
        const auto strikes = [&](std::uint32_t ordinal, float) { return progress_[ordinal].strikes; };
        if (!any_in_lane(front, unit, {attacker.steering.heading, attacker.gap}, strikes) ||
            !bystanders_.any_in_sight_of(unit, front))
            return;
        const auto queues = [this](std::uint32_t ordinal) { return progress_[ordinal].is_on_its_way; };
        const std::uint32_t target =
            enemy_with_free_way(front, scene.engagements[decision.group].around, scene.ground, unit, queues);
        if (target == nobody) return;
        decision.turn_on(target);
        attacker.target = target;
        attacker.fans_out = true;
        attacker.steering = way_into_range(unit, front.fighter(target));
        attacker.gap = attacker.steering.distance;
        attacker.steering.distance += unit.reach;
    }

    void queue(Attacker& attacker, const Scene& scene) {
        Decision& decision = *attacker.decision;
        const Front& front = scene.front;
        const Fighter& unit = front.fighter(decision.ordinal);
        if (decision.is_forced && !attacker.strikes && !attacker.has_place)
            attacker.strikes = defend(front, scene.engagements[decision.group].around, decision);
        float step = 0;
        if (!attacker.strikes) {
            const float time = greater(front.dt, shortest_step_time);
            step = lesser(attacker.steering.distance, unit.top_speed * time);
            step = lesser(step, settling_speed(attacker, unit, front) * time);
            if (!passes_friends(attacker, unit, front))
                step = step_behind_friends(attacker, unit, step, front);
            decision.steering = {attacker.steering.heading, step};
            step = lesser(step, greater(attacker.gap, 0.0f) * lesser(time / braking_time, 1.0f));
        }
        progress_[decision.ordinal].is_settled = true;
        progress_[decision.ordinal].step = step;
    }

    /// From the rear ranks, a unit gets to its place in a line only by stepping up.
    [[nodiscard]] static bool passes_friends(const Attacker& attacker, const Fighter& unit,
                                             const Front& front) noexcept {
        if (attacker.fans_out) return true;
        return attacker.has_place && (attacker.decision->is_forced || is_in_second_rank(attacker, unit) ||
                                      is_large(front.fighter(attacker.target), unit));
    }

    /// A unit slows down for the last step to its target. At full speed, avoidance would look for a way past
    /// the target, and between two bodies find none. It does not for a target that may be running away, and
    /// it adds the speed of one that is known to be.
    [[nodiscard]] float settling_speed(const Attacker& attacker, const Fighter& unit,
                                       const Front& front) const {
        const float speed = (greater(attacker.gap, 0.0f) + unit.radius / 2) / settling_time;
        if (speed >= unit.top_speed || !attacker.turns_in) return unit.top_speed;
        const Fighter& enemy = front.fighter(attacker.target);
        const bool stays =
            will_stand(enemy, unit, front) || (is_large(enemy, unit) && is_beside_striker(unit, front));
        if (!stays) return unit.top_speed;
        if (!front.callbacks.velocity_of) return speed;
        return speed +
               greater(detail::dot(front.callbacks.velocity_of(enemy.index), bearing_of(unit, enemy).toward),
                       0.0f);
    }

    [[nodiscard]] static bool will_stand(const Fighter& enemy, const Fighter& unit, const Front& front) {
        if (enemy.top_speed == 0) return true;
        if (!stands_to_fight(enemy) || !front.can_target(enemy, unit)) return false;
        const std::uint32_t order = front.forced_target(enemy);
        return order == nobody || &front.fighter(order) == &unit || is_in_range(enemy, front.fighter(order));
    }

    [[nodiscard]] bool is_beside_striker(const Fighter& unit, const Front& front) const {
        const auto strikes = [&](std::uint32_t ordinal) { return progress_[ordinal].strikes; };
        return front.forest().any_within(front.groups.everyone(), unit.position, beside_radii * unit.radius,
                                         Extent::body, strikes);
    }

    /// Shortens a step for the friends in the way that have had their turn.
    [[nodiscard]] float step_behind_friends(const Attacker& attacker, const Fighter& unit, float step,
                                            const Front& front) const {
        if (step == 0) return 0;
        const glm::vec2 heading = attacker.steering.heading;
        const float narrowest = narrowest_queue_gap * unit.radius;
        const float widest = widest_queue_gap * unit.radius;
        const float ahead = lesser(lesser(widest + step, largest_number), greater(attacker.gap, 0.0f));
        std::uint32_t looks_left = most_queue_neighbours;
        const auto heed = [&](std::uint32_t ordinal) {
            if (looks_left-- == 0) return true;
            if (!progress_[ordinal].is_settled) return false;
            if (bystanders_.contains(ordinal) && is_melee(unit)) return false;
            const Fighter& other = front.fighter(ordinal);
            const glm::vec2 offset = other.position - unit.position;
            const float along = detail::dot(heading, offset);
            const float aside = std::abs(detail::cross(heading, offset));
            const float touching = unit.radius + other.radius;
            if (aside >= lane_share * touching) return false;
            const float gap = along - std::sqrt(square(touching) - square(aside));
            const float excess = gap - lesser(greater(gap, narrowest), widest);
            if (gap < ahead) step = lesser(step, greater(progress_[ordinal].step + excess, 0.0f));
            return step == 0;
        };
        front.forest().any_in_strip(front.groups.everyone(), {{unit.position, unit.radius}, heading, ahead},
                                    heed);
        return step;
    }

    StdVector<Attacker> attackers_;
    StdVector<Progress> progress_; ///< By ordinal. Between calls, all are as made.
    Places places_;
    Bystanders bystanders_;
};

} // namespace TACTICA_NAMESPACE::combat::detail
