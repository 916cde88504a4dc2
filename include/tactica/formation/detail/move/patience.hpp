#pragma once

// Whatever holds a formation up, it ends as blocked. A member that gets nowhere gives up by itself
// (steering.hpp), but members that are jostled to and fro never do. So the formation also watches the sum of
// all their ways to go, and once that has not fallen for long, all stand still.

#include <tactica/formation/detail/tick.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

/// The least fall of that sum that counts. The jostling in it grows with the root of the number of members,
/// but one member that walks on by itself is always enough.
[[nodiscard]] inline float least_gain(const Tick& tick) noexcept {
    const FormationData& formation = tick.formation;
    const auto count = static_cast<float>(formation.members().size());
    return (std::min)(tuning::least_gain * formation.unit_width() * std::sqrt(count),
                      tick.speed * formation.settings.patience / 2);
}

/// How far along the corridor the members are, summed.
[[nodiscard]] inline float summed_advance(const FormationData& formation) noexcept {
    float sum = 0;
    for (const Member& member : formation.members())
        sum += (member.is_apart() ? 0 : member.target.along) - member.distance_to_go();
    return sum;
}

/// Whether the leader's way leads through units that hold their ground, and it has come up to them.
[[nodiscard]] inline bool is_at_firm_units(const FormationData& formation) noexcept {
    const LeaderPose& leader = formation.leader;
    const glm::vec2 reach = leader.facing * (tuning::firm_reach * formation.unit_width());
    const Obstacles& obstacles = formation.traffic.obstacles;
    const auto firm = std::span(obstacles.all).first(obstacles.firm);
    return std::any_of(firm.begin(), firm.end(), [&](const OrientedBox& line) {
        return line.entry(leader.position - reach, leader.position + reach).has_value();
    });
}

/// Call it before a review changes the corridor, and `Patience::advance` must be set after it.
inline void watch_march(const Tick& tick, float elapsed) {
    FormationData& formation = tick.formation;
    Patience& patience = formation.patience;
    const auto count = static_cast<float>(formation.members().size());
    const float advance = summed_advance(formation);
    patience.lost = (std::min)(patience.lost + patience.advance.value_or(advance) - advance,
                               tuning::most_lost * formation.unit_width() * count);
    patience.since_gain += (std::min)(elapsed, tuning::most_stall_per_review);
    // Members that close up on a line which none gets through have gained nothing.
    if (formation.march.free_speed < tuning::crawl_share * tick.speed && is_at_firm_units(formation))
        patience.lost = (std::max)(patience.lost, 0.0f);
    if (patience.lost < -least_gain(tick)) patience.lost = patience.since_gain = 0;
    if (patience.since_gain < tuning::halt_patience * formation.settings.patience) return;
    for (Member& member : formation.members()) member.stand(Effort::given_up);
}

inline void stand_all(FormationData& formation) noexcept {
    for (Member& member : formation.members()) {
        const bool is_close = member.target.is_final &&
                              member.distance_to_go() < tuning::on_target * formation.width_of(member);
        if (member.is_active()) member.stand(is_close ? Effort::resting : Effort::given_up);
    }
}

/// Abandons a halt in which members keep moving but the whole gets no nearer, or keeps being pushed back.
/// They then stay where they are pushed, so two formations that want one ground cannot keep each other going.
inline void watch_halt(const Tick& tick, float elapsed) {
    FormationData& formation = tick.formation;
    Halt& halt = formation.halt;
    if (halt.is_abandoned) return stand_all(formation);
    if (formation.progress.is_still() && halt.all_tries.least == world_limit) return;
    float to_go = 0;
    bool is_still = true;
    for (const Member& member : formation.members()) {
        if (!member.body.is_present) continue;
        const float in_corridor =
            member.target.is_final ? 0 : formation.corridor.length() - member.target.along;
        to_go += member.distance_to_go() + in_corridor;
        is_still = is_still && !member.is_active();
    }
    const float patience = formation.settings.patience;
    halt.calm = is_still ? (std::min)(halt.calm + elapsed, size_limit) : 0;
    if (halt.calm >= tuning::calm_time) return halt.restart_patience();
    if (is_still) {
        halt.this_try = {};
        return;
    }
    halt.this_try.note(to_go, least_gain(tick), elapsed);
    halt.all_tries.note(to_go, least_gain(tick), elapsed);
    halt.is_abandoned = halt.this_try.since_gain >= tuning::halt_patience * patience ||
                        halt.all_tries.since_gain >= tuning::tries_patience * patience;
}

} // namespace TACTICA_NAMESPACE::formation::detail
