#pragma once

// How one unit moves against its target. A velocity is the mean over the tick, so a phase that ends inside
// the tick counts for its share, and distances do not depend on the tick rate.

#include <tactica/combat/detail/escape.hpp>
#include <tactica/combat/detail/firing.hpp>

#include <cmath>
#include <cstdint>
#include <optional>

namespace TACTICA_NAMESPACE::combat::detail {

class Manoeuvre {
public:
    Manoeuvre(const Front& front, const Surroundings& around, Decision& decision) noexcept
        : front_(front), around_(around), decision_(decision), unit_(front.fighter(decision.ordinal)),
          target_(front.fighter(decision.target)), fires_(decision.victim != nobody),
          wait_(fires_ ? unit_.cooldown : unit_.cooldown_left),
          bearing_(bearing_of(unit_, target_, decision.ordinal, decision.target)) {}

    /// Fills in the decision's movement and facing.
    void apply() const {
        if (unit_.holds_fire) return;
        const Move move = choose();
        const bool is_leashed =
            front_.columns.has_leashes && !decision_.has_orders && move.stance != Stance::keeps_formation;
        decision_.move = is_leashed ? leashed(move) : move;
        if (front_.columns.has_facings) decision_.facing = facing();
    }

private:
    [[nodiscard]] static Move in_formation() noexcept { return {.stance = Stance::keeps_formation}; }

    /// Toward whom it fires at, or stands to fire at. Otherwise the way it is steered, or toward its target.
    [[nodiscard]] glm::vec2 facing() const {
        const bool stands = decision_.move.velocity == glm::vec2(0);
        const std::uint32_t aim = fires_ || !stands ? decision_.victim : firing().aim(decision_.target);
        if (aim == decision_.target) return bearing_.toward;
        if (aim != nobody) return bearing_of(unit_, front_.fighter(aim), decision_.ordinal, aim).toward;
        if (decision_.move.stance == Stance::keeps_formation) return glm::vec2(0);
        return decision_.steering.distance > 0 ? decision_.steering.heading : bearing_.toward;
    }

    [[nodiscard]] Firing firing() const noexcept { return {front_, around_, decision_}; }

    [[nodiscard]] Move choose() const {
        switch (unit_.behaviour) {
        case Behaviour::overrun: return overrun();
        case Behaviour::hold: return hold();
        case Behaviour::advance_and_hold: return advance_and_hold();
        case Behaviour::retreat: return withdraw_until(0);
        case Behaviour::bounce: return withdraw_until(unit_.cooldown / 2);
        case Behaviour::border: return border();
        case Behaviour::custom: return custom();
        }
        return in_formation();
    }

    /// How much of the tick lies within the next `seconds`.
    [[nodiscard]] float share_within(float seconds) const noexcept {
        if (seconds <= 0) return 0;
        return seconds >= front_.dt ? 1 : seconds / front_.dt;
    }

    /// As fast as the unit can go without passing `distance` in this tick.
    [[nodiscard]] float speed_to_cover(float distance) const noexcept {
        if (distance <= 0) return 0;
        return distance >= unit_.top_speed * front_.dt ? unit_.top_speed : distance / front_.dt;
    }

    /// As it is steered, or else along the line to the target.
    [[nodiscard]] Move overrun() const noexcept {
        const Steering& steering = decision_.steering;
        if (steering.is_given()) return {steering.heading * speed_to_cover(steering.distance)};
        const float excess =
            bearing_.distance - closest_approach(unit_, target_, front_.settings.contact_distance);
        if (excess >= 0) return {bearing_.toward * speed_to_cover(excess)};
        return {bearing_.toward * -speed_to_cover(-excess), Stance::withdraws};
    }

    /// Gets the target into range. Stopping on the very edge would never catch one that walks away.
    [[nodiscard]] Move close_in() const noexcept { return is_in_range(unit_, target_) ? Move{} : overrun(); }

    [[nodiscard]] Move hold() const noexcept {
        return decision_.is_forced && !is_in_range(unit_, target_) ? overrun()
                                                                   : Move{.stance = Stance::holds_ground};
    }

    /// Only melee holds its ground. Those that shoot let the ranks behind push up into range.
    [[nodiscard]] Move advance_and_hold() const {
        const bool stands = fires_ || is_in_range(unit_, target_) || firing().has_opportunity();
        return stands ? Move{.stance = unit_.takes_places ? Stance::holds_ground : Stance::advances}
                      : overrun();
    }

    /// From the enemies in sight that could hurt the unit, or else from its target.
    [[nodiscard]] glm::vec2 away() const {
        const glm::vec2 out = Escape(front_, around_, decision_.ordinal, Falloff::by_nearness).direction();
        return out != glm::vec2(0) ? out : -bearing_.toward;
    }

    /// Withdraws until the cooldown has `turn_at` seconds left, advances until it ends, then closes in.
    [[nodiscard]] Move withdraw_until(float turn_at) const {
        const float withdrawing = share_within(wait_ - turn_at);
        const float waiting = share_within(wait_);
        Move move = waiting < 1 ? close_in() : Move{};
        move.velocity *= 1 - waiting;
        if (waiting > withdrawing) move.velocity += overrun().velocity * (waiting - withdrawing);
        if (withdrawing > 0)
            move = {move.velocity + away() * (unit_.top_speed * withdrawing), Stance::withdraws};
        return move;
    }

    [[nodiscard]] Move border() const {
        const float waiting = share_within(wait_);
        const Move closing = waiting < 1 ? close_in() : Move{};
        if (waiting == 0) return closing;
        const Escape escape(front_, around_, decision_.ordinal, Falloff::by_depth);
        const glm::vec2 way_out = escape.direction() * speed_to_cover(escape.strongest());
        return {way_out * waiting + closing.velocity * (1 - waiting), Stance::withdraws};
    }

    [[nodiscard]] Move custom() const {
        const std::optional<glm::vec2> velocity =
            front_.callbacks.behave({.unit = unit_.index,
                                     .target = target_.index,
                                     .toward = bearing_.toward,
                                     .gap = bearing_.distance - unit_.radius - target_.radius,
                                     .cooldown_left = wait_,
                                     .fires = fires_});
        if (!velocity || !detail::is_finite(*velocity)) return in_formation();
        const glm::vec2 possible = detail::limited(*velocity, unit_.top_speed);
        return Move{possible,
                    detail::dot(possible, bearing_.toward) < 0 ? Stance::withdraws : Stance::advances};
    }

    /// Runs along the end of the leash; a unit already beyond it is handed back to its formation.
    [[nodiscard]] Move leashed(Move move) const noexcept {
        const glm::vec2 offset = unit_.position - front_.columns.anchors.at(unit_.index);
        const float leash = front_.columns.leashes[unit_.index];
        if (detail::length(offset) > leash + front_.settings.contact_distance) return in_formation();
        const glm::vec2 next = offset + move.velocity * front_.dt;
        if (front_.dt == 0 || detail::length_squared(next) <= square(leash)) return move;
        const glm::vec2 step = detail::direction_or(next, glm::vec2(0)) * leash - offset;
        move.velocity = detail::direction_or(step, glm::vec2(0)) * speed_to_cover(detail::length(step));
        return move;
    }

    const Front& front_;
    const Surroundings& around_;
    Decision& decision_;
    const Fighter& unit_;
    const Fighter& target_;
    bool fires_;
    float wait_; ///< Seconds until it can fire again.
    Bearing bearing_;
};

} // namespace TACTICA_NAMESPACE::combat::detail
