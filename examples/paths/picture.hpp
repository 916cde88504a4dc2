#pragma once

#include "examples/support/draw_debug.hpp"
#include "examples/support/draw_map.hpp"
#include "town.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <string>

class Picture {
public:
    explicit Picture(const town::navigation::Map& map) : built_(*town::navigation::Map::create(map.grid())) {
        const auto add = [&](std::uint8_t area, const example::Style& style) {
            example::draw(replay_.backdrop(), replay_.add(style), cells_of(map, area));
        };
        add(town::road, {.name = "road, cost 0.5", .colour = sand, .opacity = 0.3f});
        add(town::swamp, {.name = "swamp, cost 3", .colour = example::colour::green, .opacity = 0.25f});
        const glm::vec2 low(town::gate.x, town::gate.y);
        const auto gate =
            replay_.add({.name = "gate, open to blue", .colour = example::colour::blue, .opacity = 0.45f});
        replay_.backdrop().box(gate, low, low + glm::vec2(town::gate.width, town::gate.height));
    }

    /// The map has already accepted the shape.
    void add_building(const town::navigation::Shape& shape) {
        static_cast<void>(built_.paint(shape, town::rock));
    }

    void draw(std::span<const town::Unit> units, float radius, float seconds, const std::string& caption) {
        example::Drawing& frame = replay_.frame(seconds, caption);
        example::draw(frame, building_, cells_of(built_, town::rock));
        for (const town::Unit& unit : units) {
            const example::Overlay& overlay =
                seconds < unit.touched_at + 0.8f ? new_path_ : paths_[unit.team];
            unit.follower.draw(overlay.on(frame));
        }
        for (const town::Unit& unit : units) frame.disc(teams_[unit.team], unit.position, radius);
    }

    [[nodiscard]] tactica::Result<> save(const std::string& path) const { return replay_.save(path); }

private:
    static constexpr std::uint32_t sand = 0xb8925a;

    /// Those of this area are the blocked ones.
    [[nodiscard]] static example::GridMap cells_of(const town::navigation::Map& map, std::uint8_t area) {
        example::GridMap cells{town::width, town::height};
        for (const std::uint8_t cell : map.grid().areas) cells.walkable.push_back(cell == area ? 0 : 1);
        return cells;
    }

    [[nodiscard]] example::Overlay paths_in(const example::Style& style) {
        return {replay_, {{tactica::DebugCategory::path, style}}};
    }

    /// A copy of the ground on which buildings are painted as rock, which shows the cells that they cover.
    town::navigation::Map built_;
    example::Replay replay_{{.title = "Paths", .high = {town::width, town::height}}};
    std::array<example::Pen, 2> teams_{
        replay_.add({.name = "blue team", .colour = example::colour::blue}),
        replay_.add({.name = "orange team", .colour = example::colour::orange})};
    std::array<example::Overlay, 2> paths_{paths_in({.colour = example::colour::blue, .opacity = 0.5f}),
                                           paths_in({.colour = example::colour::orange, .opacity = 0.5f})};
    example::Overlay new_path_ = paths_in({.name = "path planned again", .colour = example::colour::yellow});
    example::Pen building_ = replay_.add({.name = "wall or building", .colour = example::colour::slate});
};
