#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace flocking {

inline constexpr float dt = 1.0f / 60;

template <class Vec>
struct Bird {
    Vec position;
    Vec velocity;
    float health = 1;
    std::uint32_t kind = 0;
};

/// The baseline's step, for glm::vec2 or glm::vec3.
template <class Vec>
std::function<void(std::vector<Bird<Vec>>&)> tree_flock();

} // namespace flocking
