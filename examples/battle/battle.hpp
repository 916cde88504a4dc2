#pragma once

// A small real-time strategy engine. Its tick shows how formation, combat and avoidance fit together.

#include <tactica/avoidance.hpp>
#include <tactica/combat.hpp>
#include <tactica/core/random.hpp>
#include <tactica/formation.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <vector>

namespace battle {

namespace avoidance = tactica::avoidance;
namespace combat = tactica::combat;
namespace formation = tactica::formation;

/// Every call here is given sound input, so a refusal is a bug.
template <class T>
T must(tactica::Result<T> result) {
    if (!result) {
        std::fprintf(stderr, "refused: %s\n", result.error().message);
        std::abort();
    }
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

[[nodiscard]] inline float squared_distance(glm::vec2 a, glm::vec2 b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

struct Soldier {
    std::uint64_t id = 0;
    std::uint64_t target = combat::no_target;
    std::uint32_t team = 0;
    std::uint32_t formation = 0;
    std::uint32_t firing_at = combat::nobody;
    combat::TargetSelection selection{};
    combat::Behaviour behaviour{};
    glm::vec2 position = glm::vec2(0);
    glm::vec2 velocity = glm::vec2(0);
    glm::vec2 wanted_velocity = glm::vec2(0);
    glm::vec2 facing = glm::vec2(1, 0);
    float radius = 0.35f;
    float speed = 3;
    float sprint_speed = 3.9f; ///< For catching up and dodging.
    float range = 7;
    float cooldown = 1.2f;
    float cooldown_left = 0;
    float health = 40;
    float damage = 10;
    float least_range = 0;
    bool is_melee = false;
    bool holds_ground = false;
    glm::vec2 half_extent = glm::vec2(0); ///< Of a building.
};

/// A kind of soldier. The default is the archer.
struct Troops {
    float speed = 3;
    float range = 7;
    float least_range = 0;
    float cooldown = 1.2f;
    float health = 40;
    float damage = 10;

    [[nodiscard]] bool is_melee() const { return range < 1; }
};

inline constexpr Troops swordsmen{.range = 0.2f, .health = 60};

/// Open ground by default.
struct Terrain {
    tactica::NavigatorRef navigator{};
    avoidance::Walls walls{};
};

[[nodiscard]] inline formation::Layout layout_of(const combat::Tactics& tactics) {
    return {.units_per_line = tactics.units_per_line,
            .spacing = tactics.spacing,
            .line_spacing = tactics.line_spacing,
            .stagger = tactics.stagger};
}

class Battle {
public:
    std::vector<Soldier> soldiers;
    std::vector<formation::Formation> formations;

    explicit Battle(std::uint64_t seed) : luck_(seed) {}

    /// Adds a formation with a soldier near each of `places`.
    void deploy(std::uint32_t team, const combat::Tactics& tactics, const formation::Layout& layout,
                std::span<const glm::vec2> places, const Troops& troops = {}) {
        const auto number = static_cast<std::uint32_t>(formations.size());
        formations.push_back(
            must(formation::Formation::create({.layout = layout, .speed_share = tactics.speed_share})));
        teams_.push_back(team);
        for (glm::vec2 place : places) {
            place.x += luck_.uniform(-0.1f, 0.1f);
            place.y += luck_.uniform(-0.1f, 0.1f);
            soldiers.push_back({.id = next_id_++,
                                .team = team,
                                .formation = number,
                                .selection = tactics.selection,
                                .behaviour = tactics.behaviour,
                                .position = place,
                                .speed = troops.speed,
                                .sprint_speed = 1.3f * troops.speed,
                                .range = troops.range,
                                .cooldown = troops.cooldown,
                                .health = troops.health,
                                .damage = troops.damage,
                                .least_range = troops.least_range,
                                .is_melee = troops.is_melee()});
            must(formations.back().add(soldiers.back().id));
        }
        stepper_.reserve({.members = formations.back().size(), .units = soldiers.size()});
        has_melee_ = has_melee_ || troops.is_melee();
        has_artillery_ = has_artillery_ || troops.least_range > 0;
    }

    /// Adds a building that does not fire. The terrain must have walls round it, which keep the soldiers out.
    void build(std::uint32_t team, glm::vec2 centre, glm::vec2 half_extent, float health) {
        soldiers.push_back({.id = next_id_++,
                            .team = team,
                            .formation = combat::no_formation,
                            .behaviour = combat::Behaviour::hold,
                            .position = centre,
                            .radius = 0,
                            .speed = 0,
                            .sprint_speed = 0,
                            .range = 0,
                            .health = health,
                            .damage = 0,
                            .half_extent = half_extent});
        has_melee_ = true;
    }

    /// Sends each formation at the enemy nearest its leader.
    void seek_enemies() {
        for (std::size_t i = 0; i < formations.size(); ++i) {
            const auto cost = [&](const Soldier& soldier) {
                return std::pair(soldier.team == teams_[i],
                                 squared_distance(soldier.position, formations[i].leader()));
            };
            const auto enemy =
                std::min_element(soldiers.begin(), soldiers.end(),
                                 [&](const Soldier& a, const Soldier& b) { return cost(a) < cost(b); });
            if (enemy != soldiers.end() && enemy->team != teams_[i])
                must(formations[i].move_to({.goal = enemy->position}));
        }
    }

    /// Formations say where everyone wants to go, combat overrides those who fight, and avoidance makes it
    /// safe.
    combat::Report tick(float dt, const Terrain& terrain = {}) {
        std::erase_if(soldiers, [](const Soldier& soldier) { return soldier.health <= 0; });
        march(dt, terrain);
        const combat::Report report = fight(dt, terrain);
        avoid(dt, terrain);
        fire_and_move(dt);
        return report;
    }

    /// Plays until a side has fallen or the time is up, or until the armies have faced each other for a while
    /// without a shot. `watch(seconds, report)` is called after each tick.
    void play(float time_limit, int ticks_a_second, const Terrain& terrain, const auto& watch) {
        constexpr float longest_standoff = 8;
        const float dt = 1 / static_cast<float>(ticks_a_second);
        float standoff = 0;
        for (int ticks = 1; static_cast<float>(ticks) * dt <= time_limit && standoff < longest_standoff;
             ++ticks) {
            const combat::Report report = tick(dt, terrain);
            watch(static_cast<float>(ticks) * dt, report);
            if (report.firing > 0 && (survivors(0) == 0 || survivors(1) == 0)) return;
            standoff = report.fighting > 0 && report.firing == 0 && is_still() ? standoff + dt : 0;
            if ((ticks - 1) % ticks_a_second == 0) seek_enemies();
        }
    }

    [[nodiscard]] std::size_t survivors(std::uint32_t team) const {
        const auto counts = [&](const Soldier& soldier) {
            return soldier.team == team && soldier.health > 0;
        };
        return static_cast<std::size_t>(std::count_if(soldiers.begin(), soldiers.end(), counts));
    }

    /// Each formation's way and slots, and each soldier's target.
    void draw(tactica::DebugDraw show) const {
        for (const formation::Formation& each : formations) each.draw(show);
        commander_.draw(show);
    }

private:
    static constexpr float hit_chance = 0.8f;

    template <class Field>
    [[nodiscard]] auto all(Field Soldier::* member) {
        return tactica::view(soldiers, member);
    }

    /// Armies that only shoot do without these views, which take time.
    template <class Field>
    [[nodiscard]] tactica::View<const Field> for_melee(Field Soldier::* member) {
        return has_melee_ ? all(member) : tactica::View<const Field>();
    }

    void march(float dt, const Terrain& terrain) {
        must(stepper_.step(formations,
                           {.ids = all(&Soldier::id),
                            .positions = all(&Soldier::position),
                            .radii = all(&Soldier::radius),
                            .speeds = all(&Soldier::speed),
                            .wanted_velocities = all(&Soldier::wanted_velocity),
                            .facings = all(&Soldier::facing),
                            .teams = all(&Soldier::team),
                            .holds_ground = for_melee(&Soldier::holds_ground)},
                           dt, terrain.navigator));
    }

    combat::Report fight(float dt, const Terrain& terrain) {
        combat::Units fighters{.ids = all(&Soldier::id),
                               .positions = all(&Soldier::position),
                               .teams = all(&Soldier::team),
                               .formations = all(&Soldier::formation),
                               .radii = all(&Soldier::radius),
                               .top_speeds = all(&Soldier::speed),
                               .ranges = all(&Soldier::range),
                               .cooldowns = all(&Soldier::cooldown),
                               .cooldowns_left = all(&Soldier::cooldown_left),
                               .healths = all(&Soldier::health),
                               .damages = all(&Soldier::damage),
                               .selections = all(&Soldier::selection),
                               .behaviours = all(&Soldier::behaviour),
                               .targets = all(&Soldier::target),
                               .firing_at = all(&Soldier::firing_at),
                               .wanted_velocities = all(&Soldier::wanted_velocity),
                               .half_extents = for_melee(&Soldier::half_extent),
                               .takes_places = for_melee(&Soldier::is_melee),
                               .facings = all(&Soldier::facing)};
        if (has_artillery_) fighters.least_ranges = all(&Soldier::least_range);
        if (has_melee_) fighters.holds_ground = all(&Soldier::holds_ground);
        // Melee needs none, since it finds a path to its target.
        const auto has_line_of_fire = [&](std::uint32_t from, std::uint32_t to) {
            return soldiers[from].is_melee || soldiers[to].half_extent != glm::vec2(0) ||
                   !terrain.navigator.walk(soldiers[from].position, soldiers[to].position).is_blocked;
        };
        if (!terrain.navigator.is_open_ground()) fighters.can_target = has_line_of_fire;
        return must(commander_.step(fighters, dt, terrain.navigator));
    }

    void avoid(float dt, const Terrain& terrain) {
        must(crowd_.step({.positions = all(&Soldier::position),
                          .velocities = all(&Soldier::velocity),
                          .wanted_velocities = all(&Soldier::wanted_velocity),
                          .radii = all(&Soldier::radius),
                          .top_speeds = all(&Soldier::sprint_speed),
                          .teams = for_melee(&Soldier::team),
                          .holds_ground = for_melee(&Soldier::holds_ground)},
                         dt, terrain.walls));
    }

    /// The fallen stay until the next tick, so that neither side has the first shot.
    void fire_and_move(float dt) {
        for (Soldier& soldier : soldiers) {
            if (soldier.firing_at != combat::nobody) {
                if (luck_.chance(hit_chance)) soldiers[soldier.firing_at].health -= soldier.damage;
                soldier.cooldown_left = soldier.cooldown;
            }
            soldier.cooldown_left -= dt;
            soldier.position += soldier.velocity * dt;
        }
    }

    [[nodiscard]] bool is_still() const {
        return std::all_of(soldiers.begin(), soldiers.end(), [](const Soldier& soldier) {
            return squared_distance(soldier.velocity, glm::vec2(0)) < 0.01f;
        });
    }

    formation::Stepper stepper_;
    combat::Commander commander_ =
        must(combat::Commander::create({.engage_distance = 10, .stickiness = 0.5f}));
    avoidance::Crowd crowd_ = must(avoidance::Crowd::create({.horizon = 0.5f, .range = 3}));
    std::vector<std::uint32_t> teams_; ///< By formation.
    tactica::Random luck_;
    std::uint64_t next_id_ = 0;
    bool has_melee_ = false; ///< Or buildings.
    bool has_artillery_ = false;
};

} // namespace battle
