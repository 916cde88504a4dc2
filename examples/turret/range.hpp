#pragma once

// What the example simulates, shared with the code that draws it.

#include <tactica/intercept.hpp>

#include <string>
#include <vector>

namespace range {

inline constexpr float dt = 1.0f / 60;
inline constexpr float drone_radius = 1.2f;
inline constexpr float field_of_fire = 30; // metres to either side

struct Body {
    glm::vec2 position = glm::vec2(0);
    glm::vec2 velocity = glm::vec2(0);
    /// Seconds until a shot is spent.
    float life = 0;
};

/// A gun at the origin with its own way of being fair.
struct Booth {
    std::string name;
    tactica::intercept::Fairness fairness;
    tactica::intercept::Gunner<glm::vec2> gunner{};
    glm::vec2 facing = glm::vec2(0, 1);
    std::vector<Body> bullets{};
    int spent = 0;
    int hits = 0;
    float since_hit = 9;

    [[nodiscard]] int hit_percent() const { return spent > 0 ? (100 * hits + spent / 2) / spent : 0; }
};

/// A barrel at the origin that takes the low and the high arc by turns.
struct Mortar {
    tactica::intercept::Turret<glm::vec2> turret{.facing = {0, 1}, .turn_rate = 0.6f};
    tactica::intercept::Problem<glm::vec2> problem{.speed = 50, .gravity = {0, -12}, .muzzle_length = 5};
    std::vector<Body> shells{};
    float reloading = 0;
    int spent = 0;
    int hits = 0;
    float since_hit = 9;
};

struct World {
    Body drone;
    Body truck;
    std::vector<Booth> booths;
    Mortar mortar;
};

} // namespace range
