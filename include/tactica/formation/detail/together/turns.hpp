#pragma once

// Turns at a gap. Those bound through one go in the order of their distance from it. Each slows so as to come
// up as the last of those before it go in, so most of the wait is spent in ranks and the gap is never empty.
// From the other side, a formation stays well back until those before it are all through.

#include <tactica/formation/detail/together/gaps.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// How the gap of another formation on the march is related to its own.
enum class Sharing : std::uint8_t { none, same_way, opposed };

[[nodiscard]] inline Sharing sharing_of(const FormationData& own, const FormationData& other) noexcept {
    const std::optional<Gap>& gap = own.traffic.gaps.next;
    const std::optional<Gap>& others = other.traffic.gaps.next;
    if (!gap || !others) return Sharing::none;
    if (is_same_gap(*gap, *others, own.extent())) return Sharing::same_way;
    return is_same_gap(*gap, {others->middle, -others->heading, others->width}, own.extent())
               ? Sharing::opposed
               : Sharing::none;
}

/// Of two that share a gap, whether `a` goes first.
[[nodiscard]] inline bool is_before(const Entry& a, const Entry& b) noexcept {
    return std::pair(a.formation->traffic.gaps.distance, &a) <
           std::pair(b.formation->traffic.gaps.distance, &b);
}

/// Whether it has a gap for one file, at which a crowd would jam.
[[nodiscard]] inline bool has_narrow_gap(const FormationData& formation) noexcept {
    const std::optional<Gap>& gap = formation.traffic.gaps.next;
    return gap && gap->width < formation.extent().tight_width;
}

/// Whether it may run into those before it at its gap. If it fills the gap by itself, that gains nothing
/// until its turn is near.
[[nodiscard]] inline bool may_merge(const FormationData& formation) noexcept {
    const Gaps& gaps = formation.traffic.gaps;
    if (!gaps.next || has_narrow_gap(formation)) return false;
    return gaps.next->width > formation.extent().width() + formation.unit_width() ||
           gaps.distance < tuning::merging_distance * formation.extent().sight();
}

/// How long `other` will take to get through its gap, in metres of the march of `own`.
[[nodiscard]] inline float queue_of(const Entry& other, const Entry& own) noexcept {
    const Gaps& gaps = other.formation->traffic.gaps;
    if (!gaps.next) return 0;
    const float slower =
        other.speed > own.speed * tuning::least_pace ? own.speed / other.speed : 1 / tuning::least_pace;
    return static_cast<float>(gaps.waiting) * queue_per_unit(other.formation->extent(), *gaps.next) * slower;
}

/// The pace at which its front is `short_of` its gap when `queue` has gone through.
[[nodiscard]] inline float pace_to_gap(const FormationData& formation, float queue, float short_of) noexcept {
    const float distance = formation.traffic.gaps.distance - formation.extent().ahead() - short_of;
    if (queue <= (std::max)(distance, 0.0f) || formation.traffic.gaps.distance < 0) return 1;
    return distance < tuning::least_pace * queue ? 0 : distance / queue;
}

} // namespace TACTICA_NAMESPACE::formation::detail
