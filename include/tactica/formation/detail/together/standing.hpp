#pragma once

// What stands in a formation's way: units that hold their ground, and formations that have halted or will
// have by the time it comes. Each review lists those nearby as boxes, which `Terrain` treats as walls.
// So paths go round them, and the corridor narrows beside them. A new path is found only when one comes to
// lie on the route, or one that was in the way has gone.

#include <tactica/formation/detail/together/claims.hpp>
#include <tactica/formation/detail/together/firm_lines.hpp>

namespace TACTICA_NAMESPACE::formation::detail {

[[nodiscard]] inline bool is_about_same(const OrientedBox& a, const OrientedBox& b,
                                        float unit_width) noexcept {
    const float tolerance = squared(tuning::same_obstacle * unit_width);
    return distance_squared(a.corner(0), b.corner(0)) < tolerance &&
           distance_squared(a.corner(1), b.corner(1)) < tolerance &&
           distance_squared(a.centre, b.centre) < tolerance;
}

/// Looking far for firm units is costly, so it is done only once one is near, and then now and again.
inline void add_firm_units(const FormationData& formation, Neighbours& neighbours, NearestBoxes& found) {
    const std::span<const OrientedBox> known = firm_obstacles(formation);
    if (!known.empty() && formation.reviews.count % tuning::firm_reviews != 0) {
        for (const OrientedBox& line : known) found.add(line);
        return;
    }
    const auto is_own = [&](std::uint32_t row) {
        return formation.table.contains(neighbours.units().ids[row]);
    };
    const Box& reach = formation.traffic.outlook.reach;
    if (known.empty() && neighbours.for_each_firm_unit(reach, is_own)) return;
    Box around = Box::around(formation.leader.position, tuning::firm_sight * formation.extent().sight());
    around.include(reach);
    add_firm_lines(formation, around, neighbours, found);
}

/// The ground on which `other` stands, or will before `formation` gets there.
[[nodiscard]] inline std::optional<OrientedBox> standing_ground(const FormationData& formation,
                                                                const FormationData& other) noexcept {
    const Claim& claim = other.traffic.claim;
    if (other.progress.state() == State::blocked) return body_of(other);
    if (!claim.is_made || other.orders.is_chasing()) return std::nullopt;
    const Outlook& own = formation.traffic.outlook;
    const float way_there = own.way_left - claim.ground.distance_to(formation.traffic.claim.point);
    const bool is_first = other.progress.is_halting() ||
                          (formation.traffic.claim.is_made && other.traffic.outlook.way_left < way_there);
    return is_first ? std::optional(claim.ground) : std::nullopt;
}

inline void add_standing_formations(const Entry& own, Neighbours& neighbours, NearestBoxes& found) {
    const FormationData& formation = *own.formation;
    const Claim& claim = formation.traffic.claim;
    Box around = Box::around(formation.leader.position, formation.extent().sight());
    around.include(formation.traffic.outlook.reach);
    neighbours.find(own, around);
    for (const Entry* other : neighbours.found) {
        const std::optional<OrientedBox> ground = standing_ground(formation, *other->formation);
        // It has to get in among those that it is to stand among.
        if (!ground || (claim.is_made && overlap_of(*ground, claim.ground) > formation.unit_width() / 2))
            continue;
        if (ground->bounds().overlaps(around)) found.add(ground->grown(formation.extent().tight_width / 2));
    }
}

/// The first point at which the way ahead runs into one of `obstacles`.
[[nodiscard]] inline std::optional<Gap> blockage_of(const FormationData& formation,
                                                    std::span<const OrientedBox> obstacles) noexcept {
    std::optional<Gap> blockage;
    formation.corridor.for_each_leg(formation.march.along, [&](glm::vec2 from, glm::vec2 to) {
        const float share = clear_share(obstacles, from, to);
        if (share < 1)
            blockage = {from + (to - from) * share, direction_or(to - from, formation.leader.facing)};
        return !blockage;
    });
    return blockage;
}

/// Whether a new path is allowed. One that keeps changing its mind without getting nearer stops asking.
[[nodiscard]] inline bool take_detour(FormationData& formation) noexcept {
    Traffic& traffic = formation.traffic;
    Obstacles& obstacles = traffic.obstacles;
    if (traffic.outlook.way_left < obstacles.least_way_left - formation.extent().sight()) {
        obstacles.least_way_left = traffic.outlook.way_left;
        obstacles.detours = 0;
    }
    if (obstacles.detours >= tuning::most_detours) return false;
    ++obstacles.detours;
    return true;
}

struct ObstacleChange {
    bool is_changed = false;
    /// Whether one near its way has gone.
    bool has_cleared = false;
};

[[nodiscard]] inline ObstacleChange list_obstacles(const Entry& own, Neighbours& neighbours) {
    FormationData& formation = *own.formation;
    Obstacles& obstacles = formation.traffic.obstacles;
    NearestBoxes found(formation.leader.position);
    add_firm_units(formation, neighbours, found);
    const std::size_t firm = found.all().size();
    found.keep_all();
    add_standing_formations(own, neighbours, found);

    ObstacleChange change{.is_changed = found.all().size() != obstacles.all.size() || firm != obstacles.firm};
    for (const OrientedBox& old : obstacles.all) {
        const auto is_same = [&](const OrientedBox& now) {
            return is_about_same(old, now, formation.unit_width());
        };
        const auto covers = [&](const OrientedBox& now) { return now.contains(old.centre); };
        if (std::any_of(found.all().begin(), found.all().end(), is_same)) continue;
        change.is_changed = true;
        change.has_cleared =
            change.has_cleared || (old.bounds().overlaps(formation.traffic.outlook.reach) &&
                                   std::none_of(found.all().begin(), found.all().end(), covers));
    }
    if (!change.is_changed) return change;
    obstacles.all.assign(found.all().begin(), found.all().end());
    obstacles.firm = static_cast<std::uint32_t>(firm);
    return change;
}

/// Finds a new way if a `change` calls for one.
inline void go_round_obstacles(const Tick& tick, const Entry& own, Neighbours& neighbours,
                               ObstacleChange change) {
    FormationData& formation = tick.formation;
    if (!change.is_changed || !formation.progress.is_marching()) return;
    tick.corridor_builder().measure_again();
    const bool may_be_shorter = change.has_cleared && (formation.corridor.route().corners.size() > 2 ||
                                                       formation.progress.is_still());
    if (!(may_be_shorter || blockage_of(formation, formation.traffic.obstacles.all)) ||
        !take_detour(formation))
        return;
    const Traffic& traffic = formation.traffic;
    const float way_before = traffic.outlook.way_left;
    plan_again(tick, own, neighbours);
    // Ground that it chose only for being near is not worth a long way round.
    if (traffic.claim.is_moved() && traffic.claim.is_made && traffic.claim.moves < tuning::most_claim_moves &&
        traffic.outlook.way_left > way_before + formation.extent().sight())
        move_claim(tick, own, neighbours);
}

} // namespace TACTICA_NAMESPACE::formation::detail
