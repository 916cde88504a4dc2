#pragma once

// The ground of the example: a wall across the middle, with a gate on the main road and a gap at one end.

#include <tactica/navigation.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace town {

namespace navigation = tactica::navigation;

/// In cells of 1 m.
inline constexpr int width = 96;
inline constexpr int height = 54;

inline constexpr std::uint8_t rock = 0;
inline constexpr std::uint8_t grass = 1;
inline constexpr std::uint8_t road = 2;
inline constexpr std::uint8_t swamp = 3;
inline constexpr std::array<navigation::AreaCost, 2> costs{{{road, 0.5f}, {swamp, 3}}};

inline constexpr navigation::Cells gate{47, 17, 2, 6};
inline constexpr std::uint64_t gate_id = 0;
inline constexpr std::uint32_t gate_owner = 0;

struct Unit {
    std::uint32_t team = 0;
    glm::vec2 position = glm::vec2(0);
    glm::vec2 velocity = glm::vec2(0);
    glm::vec2 wanted_velocity = glm::vec2(0);
    navigation::Follower follower{};
    /// When a building last touched its path, in seconds.
    float touched_at = -10;
};

/// A map with one kind of unit.
[[nodiscard]] inline tactica::Result<navigation::Map> create_map(float radius) {
    using navigation::Cells, navigation::RotatedRectangle;
    const std::vector<std::uint8_t> cells(std::size_t{width} * height, grass);
    auto map = navigation::Map::create({.width = width, .height = height, .areas = cells});
    if (!map) return map;

    const std::array<glm::vec2, 6> marsh{{{56, 25}, {70, 24}, {74, 30}, {66, 36}, {58, 42}, {53, 36}}};
    const std::array<std::pair<navigation::Shape, std::uint8_t>, 7> patches{{
        {Cells{47, 0, 2, 43}, rock},
        {gate, grass},
        {marsh, swamp},
        {Cells{0, 18, width, 4}, road},
        {Cells{36, 45, 24, 4}, road},
        {RotatedRectangle{.centre = {24, 33.5f}, .size = {38, 3}, .facing = {1, 1}}, road},
        {RotatedRectangle{.centre = {72, 33.5f}, .size = {38, 3}, .facing = {1, -1}}, road},
    }};
    for (const auto& [shape, area] : patches) {
        if (const auto painted = map->paint(shape, area); !painted) return painted.error();
    }
    if (const auto placed = map->place(gate_id, gate, 1U << gate_owner); !placed) return placed.error();
    if (const auto kind = map->add_kind({.radius = radius, .costs = costs}); !kind) return kind.error();
    return map;
}

} // namespace town
