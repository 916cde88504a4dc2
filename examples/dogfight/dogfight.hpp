#pragma once

// Ships flock after a rocket, through drifting asteroids and the pull of three planets, while a turret picks
// them off.

#include <tactica/boids.hpp>
#include <tactica/gravity.hpp>
#include <tactica/intercept.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace dogfight {

namespace boids = tactica::boids;
using glm::vec2;

inline constexpr float dt = 1.0f / 60;
inline const vec2 corner(100, 60);
inline const vec2 hangar(-85, -45);
inline const std::array<vec2, 8> course{
    {{-55, -38}, {5, -25}, {55, -46}, {86, -12}, {62, 42}, {8, 22}, {-45, 48}, {-84, 8}}};

inline constexpr float ship_radius = 0.8f;
inline constexpr float turret_range = 48;

struct Ship {
    vec2 position{0};
    vec2 velocity{0};
    /// Seconds until a ship that was shot down is launched again.
    float grounded = 0;
};

struct Bolt {
    vec2 position{0};
    vec2 velocity{0};
    /// Where the turret expects it to hit.
    vec2 mark{0};
    float seconds_left = 0;
};

struct Tally {
    int shots = 0;
    int hits = 0;
    /// Ships lost by flying into rock.
    int crashes = 0;
};

class Dogfight {
public:
    std::vector<Ship> ships;
    /// The planets first, then the asteroids.
    std::vector<boids::Sphere<vec2>> rocks;
    std::vector<Bolt> bolts;
    boids::Agent<vec2> rocket{
        .position = course[0], .top_speed = 15, .top_acceleration = 40, .clearance = 2, .path_tolerance = 5};
    vec2 turret{-28, 9};
    vec2 barrel{0, 1};
    Tally tally;

    Dogfight(int ship_count, int asteroid_count, bool leads, std::uint64_t seed)
        : leads_(leads), random_(seed) {
        for (const auto& planet : planets())
            rocks.push_back({.centre = planet.centre, .radius = planet.solid_radius});
        for (int i = 0; i < asteroid_count; ++i) add_asteroid();
        ships.resize(static_cast<std::size_t>(ship_count));
        for (Ship& ship : ships) launch(ship);
    }

    [[nodiscard]] const std::vector<tactica::gravity::Planet<vec2>>& planets() const {
        return field_.settings().planets;
    }

    tactica::Result<> tick() {
        drift_asteroids();
        if (const auto flown = fly_rocket(); !flown) return flown;
        if (const auto report = fly_ships(); !report) return report.error();
        work_turret();
        fly_bolts();
        for (Ship& ship : ships) crash_or_relaunch(ship);
        return {};
    }

private:
    /// One agent: behaviours are accelerations, and add up.
    tactica::Result<> fly_rocket() {
        const vec2 steering =
            boids::follow_path(rocket, course, progress_, dt) + 3.0f * boids::avoid(rocket, rocks);
        return boids::advance(rocket, steering, dt);
    }

    /// The flock works on the game's own structs. A view may also compute its values.
    tactica::Result<boids::Report> fly_ships() {
        const std::array goals{boids::Goal<vec2>{.position = rocket.position, .weight = 0.7f}};
        const std::array predators{boids::Predator<vec2>{.position = turret, .radius = 16}};
        return flock_.step(
            {.positions = tactica::view(ships, &Ship::position),
             .velocities = tactica::view(ships, &Ship::velocity),
             .active = tactica::view(ships, [](const Ship& ship) { return ship.grounded <= 0; }),
             .outside_accelerations =
                 tactica::view(ships, [this](const Ship& ship) { return field_(ship.position); })},
            dt,
            {.bounds = boids::soft_box(-corner, corner),
             .goals = goals,
             .predators = predators,
             .spheres = rocks});
    }

    /// Fires at the nearest ship that it has a clear shot at.
    void work_turret() {
        reload_ -= dt;
        if (reload_ > 0) return;
        std::optional<tactica::intercept::Shot<vec2>> best;
        for (const Ship& ship : ships) {
            if (ship.grounded > 0 || glm::distance(ship.position, turret) > turret_range) continue;
            const auto shot = tactica::intercept::solve(
                tactica::intercept::Problem<vec2>{.shooter = turret,
                                                  .target = ship.position,
                                                  .target_velocity = leads_ ? ship.velocity : vec2(0),
                                                  .speed = 55});
            if (shot && (!best || shot->time < best->time) && !is_blocked(*shot)) best = shot;
        }
        if (!best) return;
        barrel = best->direction;
        bolts.push_back({.position = turret,
                         .velocity = best->velocity,
                         .mark = best->point,
                         .seconds_left = best->time + 0.05f});
        reload_ = 0.6f;
        ++tally.shots;
    }

    [[nodiscard]] bool is_blocked(const tactica::intercept::Shot<vec2>& shot) const {
        return std::any_of(rocks.begin(), rocks.end(), [&](const boids::Sphere<vec2>& rock) {
            const float along =
                std::clamp(glm::dot(rock.centre - turret, shot.direction), 0.0f, shot.time * shot.speed);
            return glm::distance(turret + shot.direction * along, rock.centre) < rock.radius;
        });
    }

    void fly_bolts() {
        for (Bolt& bolt : bolts) {
            bolt.position += bolt.velocity * dt;
            bolt.seconds_left -= dt;
            for (Ship& ship : ships) {
                if (ship.grounded > 0 || glm::distance(ship.position, bolt.position) > ship_radius) continue;
                ship.grounded = 3;
                bolt.seconds_left = 0;
                ++tally.hits;
                break;
            }
        }
        std::erase_if(bolts, [](const Bolt& bolt) { return bolt.seconds_left <= 0; });
    }

    void crash_or_relaunch(Ship& ship) {
        if (ship.grounded > 0) {
            ship.grounded -= dt;
            if (ship.grounded <= 0) launch(ship);
        } else if (!is_clear(ship.position, 0)) {
            ship.grounded = 3;
            ++tally.crashes;
        }
    }

    void launch(Ship& ship) {
        do {
            ship = {.position = hangar + random_point(vec2(12)), .velocity = {10, 0}};
        } while (!is_clear(ship.position, 3) && random_.below(50) != 0);
    }

    void add_asteroid() {
        boids::Sphere<vec2> asteroid{.radius = random_.uniform(1.2f, 3.5f),
                                     .velocity = random_point(vec2(1.2f))};
        do {
            asteroid.centre = random_point(corner);
        } while (!is_clear(asteroid.centre, 8) && random_.below(50) != 0);
        rocks.push_back(asteroid);
    }

    /// They bounce off the edges, the hangar and the planets.
    void drift_asteroids() {
        for (std::size_t i = planets().size(); i < rocks.size(); ++i) {
            boids::Sphere<vec2>& rock = rocks[i];
            const auto bounce = [&](vec2 outward) {
                if (glm::dot(rock.velocity, outward) < 0)
                    rock.velocity = glm::reflect(rock.velocity, glm::normalize(outward));
            };
            if (std::abs(rock.centre.x) > corner.x) bounce({-rock.centre.x, 0});
            if (std::abs(rock.centre.y) > corner.y) bounce({0, -rock.centre.y});
            if (glm::distance(rock.centre, hangar) < 22) bounce(rock.centre - hangar);
            for (const auto& planet : planets()) {
                if (glm::distance(rock.centre, planet.centre) < planet.full_radius)
                    bounce(rock.centre - planet.centre);
            }
            rock.centre += rock.velocity * dt;
        }
    }

    [[nodiscard]] bool is_clear(vec2 place, float gap) const {
        return std::all_of(rocks.begin(), rocks.end(), [&](const boids::Sphere<vec2>& rock) {
            return glm::distance(place, rock.centre) > rock.radius + gap;
        });
    }

    vec2 random_point(vec2 reach) {
        const float x = random_.uniform(-reach.x, reach.x);
        return {x, random_.uniform(-reach.y, reach.y)};
    }

    bool leads_;
    tactica::Random random_;
    float reload_ = 0;
    boids::PathProgress progress_{.loops = true};
    boids::Flock<vec2> flock_ = *boids::Flock<vec2>::create({.radius = 6,
                                                             .separation_reach = 0.55f,
                                                             .cohesion_weight = 0.6f,
                                                             .least_speed = 8,
                                                             .top_speed = 16,
                                                             .top_acceleration = 45,
                                                             .clearance = 2,
                                                             .look_ahead = 0.35f});
    tactica::gravity::Field<vec2> field_ = *tactica::gravity::Field<vec2>::create(
        {.planets = {
             {.centre = {-28, 3}, .pull = 12, .full_radius = 14, .fade_radius = 32, .solid_radius = 5},
             {.centre = {48, -4}, .pull = 14, .full_radius = 18, .fade_radius = 38, .solid_radius = 10},
             {.centre = {22, 44}, .pull = 10, .full_radius = 10, .fade_radius = 22, .solid_radius = 5}}});
};

} // namespace dogfight
