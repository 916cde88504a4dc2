// The searches against brute force.

#include "fixture.hpp"

#include <numeric>
#include <set>

namespace {

/// Whole-numbered places make ties common; every fourth army has a unit very far away.
Army scattered_army(std::uint64_t seed, TargetSelection selection) {
    tactica::Random random(seed);
    const std::size_t count = 2 + random.below(700);
    Army army = random_army(count, random.uniform(3, 150), random);
    for (Soldier& unit : army) {
        if (seed % 2 == 0)
            unit.position = glm::vec2(std::floor(unit.position.x), std::floor(unit.position.y));
        unit.selection = selection;
        unit.forced_target = combat::no_target;
        if (seed % 8 < 6) unit.leash = 1e12f;
    }
    if (seed % 4 == 1) army[0].position.x = 1e7f;
    for (Soldier& unit : army) unit.anchor = unit.position;
    return army;
}

bool is_seen_enemy(const Soldier& unit, const Soldier& other) {
    return other.team != unit.team && (other.seen_by >> unit.team & 1) != 0;
}

/// The id of the unit that `counts` with the least `cost`.
std::uint64_t cheapest(const Army& army, const auto& counts, const auto& cost) {
    std::pair best(support::infinity, combat::no_target);
    for (std::uint32_t i = 0; i < army.size(); ++i) {
        if (counts(i)) best = (std::min)(best, std::pair(cost(army[i]), army[i].id));
    }
    return best.second;
}

} // namespace

TEST_CASE("the trees over groups are sound") {
    namespace inner = combat::detail;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        std::vector<inner::Fighter> fighters;
        for (const Soldier& unit : scattered_army(seed, TargetSelection::nearby)) {
            inner::Fighter& fighter = fighters.emplace_back();
            fighter.position = unit.position;
            fighter.radius = unit.radius;
            fighter.reach = unit.radius + unit.range;
            fighter.team = static_cast<std::uint8_t>(unit.team);
            fighter.formation = unit.formation;
            fighter.seen_by = unit.seen_by;
        }
        inner::Groups groups;
        groups.reserve(fighters.size(), fighters.size());
        groups.form(fighters, {});
        for (const inner::Group& group : groups.of_team(0))
            support::require(groups.forest().validate(group.root, fighters));
        inner::Fog fog;
        fog.begin(groups);
        const std::uint32_t enemies = fog.observe(0, {groups, fighters, {}});
        if (enemies != combat::nobody) support::require(groups.forest().validate(enemies, fighters));
    }
}

TEST_CASE("the work that fog causes does not grow with the number of teams") {
    namespace inner = combat::detail;
    constexpr std::uint32_t count = 1280;
    const auto work_with = [&](std::uint32_t teams, float apart) {
        std::vector<inner::Fighter> fighters(count);
        for (std::uint32_t i = 0; i < count; ++i) {
            const std::uint32_t team = i % teams;
            const std::uint32_t rank = i / teams / 8;
            fighters[i].position =
                glm::vec2(static_cast<float>(team) * apart, rank) + glm::vec2(i / teams % 8, 0);
            fighters[i].team = static_cast<std::uint8_t>(team);
            fighters[i].formation = combat::no_formation;
            fighters[i].seen_by = i < teams ? 1U << team : 0xffff'ffff;
        }
        inner::Groups groups;
        groups.reserve(count, count);
        groups.form(fighters, {});
        inner::Fog fog;
        fog.begin(groups);
        for (std::uint32_t team = 0; team < teams; ++team) fog.observe(team, {groups, fighters, {}});
        return fog.work_done();
    };
    for (const std::uint32_t teams : {2U, 8U, 32U}) {
        CHECK(work_with(teams, 1000) == 0);
        CHECK(work_with(teams, 0.1f) == count - teams);
    }
}

TEST_CASE("the nearest enemy equals brute force") {
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        Army army = scattered_army(seed, TargetSelection::nearby);
        const auto allows = [seed](std::uint32_t a, std::uint32_t b) {
            return seed % 3 != 0 || (a + b) % 5 == 0;
        };
        combat::Units units = views_of(army);
        if (seed % 3 == 0) units.can_target = allows;
        decide(units, {.engage_distance = 1e9f});
        std::size_t wrong = 0;
        for (std::uint32_t i = 0; i < army.size(); ++i) {
            const auto counts = [&](std::uint32_t other) {
                const float reach =
                    army[i].leash + (army[i].radius + (std::max)(army[i].range, 0.1f)) + army[other].radius;
                return is_seen_enemy(army[i], army[other]) && allows(i, other) &&
                       tactica::detail::distance(army[i].anchor, army[other].position) <= reach;
            };
            const auto cost = [&](const Soldier& other) {
                return tactica::detail::distance_squared(army[i].position, other.position);
            };
            wrong += army[i].target != cheapest(army, counts, cost);
        }
        CHECK_MESSAGE(wrong == 0, "seed ", seed);
    }
}

TEST_CASE("a unit fires exactly when it is ready and an enemy is in range") {
    for (std::uint64_t seed = 0; seed < 16; ++seed) {
        Army army = scattered_army(seed, static_cast<TargetSelection>(seed / 4));
        decide(army, {.engage_distance = 0});
        std::size_t wrong = 0;
        for (const Soldier& unit : army) {
            const auto is_in_range = [&](const Soldier& other) {
                const float gap =
                    tactica::detail::distance(unit.position, other.position) - unit.radius - other.radius;
                return is_seen_enemy(unit, other) && gap <= (std::max)(unit.range, 0.1f) &&
                       (std::max)(gap, 0.0f) >= unit.least_range;
            };
            const bool should = unit.cooldown_left <= 0 && !unit.holds_fire &&
                                std::any_of(army.begin(), army.end(), is_in_range);
            wrong +=
                unit.firing_at == combat::nobody ? should : !should || !is_in_range(army[unit.firing_at]);
        }
        CHECK_MESSAGE(wrong == 0, "seed ", seed);
    }
}

TEST_CASE("clusters equal single linkage by brute force") {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Army army = scattered_army(seed, TargetSelection::custom);
        std::vector<std::uint32_t> cluster(army.size());
        std::iota(cluster.begin(), cluster.end(), 0U);
        for (std::size_t a = 0; a < army.size(); ++a) {
            army[a].team = a % 9 == 0 ? 0 : 1;
            army[a].leash = 1e12f;
            for (std::size_t b = 0; b < a; ++b) {
                if (!is_seen_enemy({}, army[a]) || !is_seen_enemy({}, army[b]) || cluster[a] == cluster[b])
                    continue;
                if (tactica::detail::distance_squared(army[a].position, army[b].position) > 16) continue;
                std::replace(cluster.begin(), cluster.end(), +cluster[a], +cluster[b]);
            }
        }
        std::size_t asked = 0;
        combat::Units units = views_of(army);
        units.formations = {};
        units.select = [&](std::uint32_t attacker, std::span<const std::uint32_t> enemies) {
            if (army[attacker].team != 0) return combat::nobody;
            std::set<std::uint32_t> expected;
            for (std::uint32_t i = 0; i < army.size(); ++i) {
                if (cluster[i] == cluster[enemies[0]]) expected.insert(i);
            }
            CHECK(std::set(enemies.begin(), enemies.end()) == expected);
            ++asked;
            return combat::nobody;
        };
        decide(units, {.engage_distance = 1e9f});
        CHECK(asked == (army.size() + 8) / 9);
    }
}
