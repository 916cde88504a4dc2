#pragma once

// The workloads of gravity.batch and gravity.mutual, in types that both sides can use.

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

namespace orbiting {

inline constexpr std::size_t body_count = 10'000;
inline constexpr std::size_t star_count = 4096;
inline constexpr float dt = 0.02f;
inline constexpr float softening = 2;

struct Rock {
    glm::vec3 position;
    glm::vec3 velocity;
};

struct Star {
    glm::vec3 position;
    glm::vec3 velocity;
    float strength;
};

struct Mass {
    glm::vec3 centre;
    float strength;
};

using Masses = std::array<Mass, 5>;

struct Contender {
    virtual ~Contender() = default;
    virtual void step() = 0;
    [[nodiscard]] virtual glm::vec3 position(std::size_t rock) const = 0;
};

using MakeContender = std::unique_ptr<Contender>(const std::vector<Rock>&, const Masses&);

MakeContender odeint_body_by_body;
/// Takes `body_count` rocks.
MakeContender odeint_vectorised;

/// Takes `star_count` stars.
std::unique_ptr<Contender> all_pairs(const std::vector<Star>& stars);

} // namespace orbiting
