#pragma once

// How one unit moves against its target. A velocity is the mean over the tick, so a phase that ends inside
// the tick counts for its share, and distances do not depend on the tick rate.

#include <tactica/combat/detail/front.hpp>
#include <tactica/combat/detail/mirror.hpp>

#include <cmath>
#include <cstdint>
#include <optional>

namespace TACTICA_NAMESPACE::combat::detail {

class Manoeuvre {
public:
    Manoeuvre(const Front& front, const Surroundings& around, std::uint32_t ordinal, const Decision& decision,
              bool is_forced) noexcept
        : front_(front), around_(around), unit_(front.fighter(ordinal)),
          target_(front.fighter(decision.target)), ordinal_(ordinal), target_ordinal_(decision.target),
          is_forced_(is_forced), fires_(decision.victim != nobody),
          wait_(fires_ ? unit_.cooldown : unit_.cooldown_left),
          distance_(detail::distance(unit_.position, target_.position)),
          toward_(direction_between(unit_.position, target_.position, ordinal, decision.target)) {}

    /// Fills in the decision's movement.
    void apply(Decision& decision) const {
        std::optional<Move> move = unit_.holds_fire ? std::nullopt : choose();
        if (move && front_.columns.has_leashes && !is_forced_) move = leashed(*move);
        if (!move) return;
        decision.keeps_formation = false;
        decision.velocity = move->velocity;
        decision.withdraws = move->withdraws;
    }

private:
    struct Move {
        glm::vec2 velocity = glm::vec2(0);
        bool withdraws = false;
    };

    [[nodiscard]] std::optional<Move> choose() const {
        switch (unit_.behaviour) {
        case Behaviour::overrun: return overrun();
        case Behaviour::hold: return is_forced_ ? close_in() : Move{};
        case Behaviour::advance_and_hold: return has_something_in_range() ? Move{} : close_in();
        case Behaviour::retreat: return withdraw_until(0);
        case Behaviour::bounce: return withdraw_until(unit_.cooldown / 2);
        case Behaviour::border: return border();
        case Behaviour::custom: return custom();
        }
        return std::nullopt;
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

    /// Along the line to the target, until the centres are `wanted` apart.
    [[nodiscard]] Move go_to_distance(float wanted) const noexcept {
        if (distance_ >= wanted) return {toward_ * speed_to_cover(distance_ - wanted), false};
        return {toward_ * -speed_to_cover(wanted - distance_), true};
    }

    /// The closest the centres should come: just outside a least range, if there is one.
    [[nodiscard]] float closest_approach() const noexcept {
        if (unit_.least_range == 0) return 0;
        const float inner = unit_.least_range + unit_.radius;
        return lesser(inner + front_.settings.contact_distance, (inner + unit_.reach) / 2) + target_.radius;
    }

    [[nodiscard]] Move overrun() const noexcept { return go_to_distance(closest_approach()); }

    /// Gets the target into range. Stopping on the very edge would never catch one that walks away.
    [[nodiscard]] Move close_in() const noexcept { return is_in_range(unit_, target_) ? Move{} : overrun(); }

    [[nodiscard]] bool has_something_in_range() const {
        if (fires_) return true;
        if (is_forced_ || unit_.selection == TargetSelection::focus || !front_.settings.opportunity_fire)
            return false;
        return is_in_range(unit_, target_) || front_.any_in_range(around_, unit_, [&](std::uint32_t ordinal) {
            return front_.can_target(unit_, front_.fighter(ordinal));
        });
    }

    [[nodiscard]] bool is_threat(const Fighter& enemy) const {
        return enemy.damage > 0 && front_.can_target(enemy, unit_);
    }

    /// From the nearest enemy in sight that could hurt the unit, or else from its target.
    [[nodiscard]] glm::vec2 away() const {
        const auto threatens = [&](std::uint32_t enemy) { return is_threat(front_.fighter(enemy)); };
        const float limit = front_.sight_of(unit_) + target_.radius;
        std::uint32_t ordinal = front_.nearest(around_, unit_.position, limit, threatens).ordinal;
        if (ordinal == nobody) ordinal = target_ordinal_;
        return -direction_between(unit_.position, front_.fighter(ordinal).position, ordinal_, ordinal);
    }

    /// Withdraws until the cooldown has `turn_at` seconds left, advances until it ends, then closes in.
    [[nodiscard]] Move withdraw_until(float turn_at) const {
        const float withdrawing = share_within(wait_ - turn_at);
        const float waiting = share_within(wait_);
        Move move = waiting < 1 ? close_in() : Move{};
        move.velocity *= 1 - waiting;
        if (waiting > withdrawing) move.velocity += overrun().velocity * (waiting - withdrawing);
        if (withdrawing > 0) move = {move.velocity + away() * (unit_.top_speed * withdrawing), true};
        return move;
    }

    [[nodiscard]] Move border() const {
        const float waiting = share_within(wait_);
        const Move closing = waiting < 1 ? close_in() : Move{};
        if (waiting == 0) return closing;
        return {way_out() * waiting + closing.velocity * (1 - waiting), true};
    }

    /// Each enemy pushes by how deep the unit stands in its range.
    [[nodiscard]] glm::vec2 way_out() const {
        const float clearance = unit_.radius + front_.settings.border_margin;
        glm::vec2 push(0);
        glm::vec2 from_deepest(0);
        float total = 0;
        float deepest = 0;
        front_.any_within(around_, unit_.position, clearance, Extent::reach, [&](std::uint32_t ordinal) {
            const Fighter& enemy = front_.fighter(ordinal);
            const float depth = clearance + enemy.reach - detail::distance(unit_.position, enemy.position);
            if (depth <= 0 || !is_threat(enemy)) return false;
            const glm::vec2 out = -direction_between(unit_.position, enemy.position, ordinal_, ordinal);
            push += out * depth;
            total += depth;
            if (depth > deepest) from_deepest = out;
            deepest = greater(deepest, depth);
            return false;
        });
        if (total == 0) return glm::vec2(0);
        push /= total;
        // Between enemies the pushes cancel, and the way out is to the side.
        if (detail::length_squared(push) < square(cancelled_push)) {
            push = left_of(from_deepest) * (detail::cross(from_deepest, push) < 0 ? -1.0f : 1.0f);
        }
        return push * (speed_to_cover(deepest) / detail::length(push));
    }

    [[nodiscard]] std::optional<Move> custom() const {
        const std::optional<glm::vec2> velocity =
            front_.callbacks.behave({.unit = unit_.index,
                                     .target = target_.index,
                                     .toward = toward_,
                                     .gap = distance_ - unit_.radius - target_.radius,
                                     .cooldown_left = wait_,
                                     .fires = fires_});
        if (!velocity || !detail::is_finite(*velocity)) return std::nullopt;
        const glm::vec2 possible = detail::limited(*velocity, unit_.top_speed);
        return Move{possible, detail::dot(possible, toward_) < 0};
    }

    /// Runs along the end of the leash; a unit already beyond it is handed back to its formation.
    [[nodiscard]] std::optional<Move> leashed(Move move) const noexcept {
        const glm::vec2 offset = unit_.position - unit_.anchor;
        if (detail::length(offset) > unit_.leash + front_.settings.contact_distance) return std::nullopt;
        const glm::vec2 next = offset + move.velocity * front_.dt;
        if (front_.dt == 0 || detail::length_squared(next) <= square(unit_.leash)) return move;
        const glm::vec2 step = detail::direction_or(next, glm::vec2(0)) * unit_.leash - offset;
        move.velocity = detail::direction_or(step, glm::vec2(0)) * speed_to_cover(detail::length(step));
        return move;
    }

    const Front& front_;
    const Surroundings& around_;
    const Fighter& unit_;
    const Fighter& target_;
    std::uint32_t ordinal_;
    std::uint32_t target_ordinal_;
    bool is_forced_;
    bool fires_;
    float wait_; ///< Seconds until it can fire again.
    float distance_;
    glm::vec2 toward_;
};

} // namespace TACTICA_NAMESPACE::combat::detail
