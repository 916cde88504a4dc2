#pragma once

// Levels of boxes, as an engine would answer for them. The tests and the benchmark share them.

#include <tactica/boids/surroundings.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

namespace levels {

template <class Vec>
struct Boxes {
    using T = typename Vec::value_type;
    using Hit = tactica::boids::Hit<Vec>;

    struct Box {
        Vec low;
        Vec high;
    };

    std::vector<Box> boxes;

    /// Walls round the cube from -`half` to `half`.
    void add_room(T half, T thickness) {
        for (int axis = 0; axis < Vec::length(); ++axis) {
            Box wall{Vec(-half - thickness), Vec(half + thickness)};
            wall.low[axis] = half;
            boxes.push_back(wall);
            boxes.push_back({-wall.high, -wall.low});
        }
    }

    [[nodiscard]] T distance(const Vec& point) const {
        T nearest = 1000;
        for (const Box& box : boxes) {
            T squared = 0;
            T deepest = -1000;
            for (int axis = 0; axis < Vec::length(); ++axis) {
                const T out = std::max(box.low[axis] - point[axis], point[axis] - box.high[axis]);
                deepest = std::max(deepest, out);
                if (out > 0) squared += out * out;
            }
            nearest = std::min(nearest, deepest > 0 ? std::sqrt(squared) : deepest);
        }
        return nearest;
    }

    /// A ray that starts inside a box does not hit it.
    [[nodiscard]] std::optional<Hit> raycast(const Vec& from, const Vec& direction, T length) const {
        std::optional<Hit> first;
        for (const Box& box : boxes) {
            Hit entry;
            T leave = first ? first->distance : length;
            for (int axis = 0; axis < Vec::length() && entry.distance <= leave; ++axis) {
                const T to_low = box.low[axis] - from[axis];
                const T to_high = box.high[axis] - from[axis];
                if (std::abs(direction[axis]) < T(1e-12)) {
                    if (to_low > 0 || to_high < 0) leave = -1;
                    continue;
                }
                const bool rises = direction[axis] > 0;
                leave = std::min(leave, (rises ? to_high : to_low) / direction[axis]);
                const T enter = (rises ? to_low : to_high) / direction[axis];
                if (enter <= entry.distance) continue;
                entry = {enter, Vec(0)};
                entry.normal[axis] = rises ? T(-1) : T(1);
            }
            if (entry.distance > 0 && entry.distance <= leave) first = entry;
        }
        return first;
    }
};

/// A Level that asks `world` by rays, or else by distance.
template <class Vec, class World>
tactica::boids::Level<Vec> level_of(const World& world, bool by_rays) {
    if (!by_rays) return {.distance = [&world](const Vec& point) { return world.distance(point); }};
    return {.raycast = [&world](const Vec& from, const Vec& direction, typename Vec::value_type length) {
        return world.raycast(from, direction, length);
    }};
}

} // namespace levels
