#pragma once

// Where the castle, the road and the armies go on any grid. The grid is cut into square plots, each with room
// for one company. The keep stands in the middle of the largest piece of open plots, and the wall is a square
// round it that is just large enough for the defenders.

#include "examples/support/grid_map.hpp"
#include "troops.hpp"

#include <tactica/core/random.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <optional>
#include <tuple>
#include <utility>

namespace siege {

/// In cells, which are a metre wide.
inline constexpr int plot_side = 10;
inline constexpr std::array<glm::ivec2, 4> sides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

using Plots = std::vector<glm::ivec2>;

[[nodiscard]] inline glm::vec2 middle_of(glm::ivec2 plot) {
    return (glm::vec2(plot) + 0.5f) * float{plot_side};
}

[[nodiscard]] inline std::uint8_t& cell_of(example::GridMap& grid, glm::ivec2 at) {
    return grid.walkable[static_cast<std::size_t>(at.y) * static_cast<std::size_t>(grid.width) +
                         static_cast<std::size_t>(at.x)];
}

[[nodiscard]] example::GridMap make_grid(int width, int height, const auto& is_walkable) {
    example::GridMap grid{.width = width, .height = height};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) grid.walkable.push_back(is_walkable(x, y) ? 1 : 0);
    }
    return grid;
}

struct Field {
    example::GridMap grid{};
    glm::ivec2 keep = glm::ivec2(0);
    /// How many plots lie between the keep's and the wall.
    int reach = 0;
    /// From the attackers' side to the keep.
    Plots road{};
    /// By team: its companies, and a plot for each.
    std::array<std::vector<Company>, 2> armies{};
    std::array<Plots, 2> plots{};

    [[nodiscard]] bool is_inside(glm::ivec2 plot) const {
        return std::max(std::abs(plot.x - keep.x), std::abs(plot.y - keep.y)) <= reach;
    }

    /// The nearest point that is not outside the wall.
    [[nodiscard]] glm::vec2 nearest_in_castle(glm::vec2 point) const {
        const float half = (static_cast<float>(reach) + 0.5f) * plot_side;
        return glm::clamp(point, middle_of(keep) - half, middle_of(keep) + half);
    }
};

/// Open ground with a ring of small woods.
[[nodiscard]] inline Result<example::GridMap> countryside(std::uint64_t seed) {
    constexpr int side = 270;
    tactica::Random random(seed);
    std::vector<glm::vec3> woods; // The radius is z.
    while (woods.size() < 24) {
        const glm::vec3 wood{random.uniform(0, side), random.uniform(0, side), random.uniform(3, 7)};
        if (std::max(std::abs(wood.x - side / 2.0f), std::abs(wood.y - side / 2.0f)) > 65)
            woods.push_back(wood);
    }
    return make_grid(side, side, [&](int x, int y) {
        return std::none_of(woods.begin(), woods.end(), [&](glm::vec3 wood) {
            return glm::distance(glm::vec2(x, y), glm::vec2(wood)) < wood.z;
        });
    });
}

/// A grid with one cell for each plot, which is walkable if all of the plot is.
[[nodiscard]] inline example::GridMap open_plots(const example::GridMap& grid) {
    return make_grid(grid.width / plot_side, grid.height / plot_side, [&](int x, int y) {
        for (int i = 0; i < plot_side * plot_side; ++i) {
            if (!grid.is_walkable(x * plot_side + i % plot_side, y * plot_side + i / plot_side)) return false;
        }
        return true;
    });
}

/// The plots that can be walked to from `start`, the nearest first. They are struck off `open`.
[[nodiscard]] inline Plots flood(example::GridMap& open, glm::ivec2 start) {
    Plots found;
    const auto visit = [&](glm::ivec2 plot) {
        if (open.is_walkable(plot.x, plot.y) && std::exchange(cell_of(open, plot), 0) != 0)
            found.push_back(plot);
    };
    visit(start);
    for (std::size_t next = 0; next < found.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
        for (const glm::ivec2 side : sides) visit(found[next] + side);
    }
    return found;
}

[[nodiscard]] inline Plots largest_piece(example::GridMap open) {
    Plots largest;
    for (int y = 0; y < open.height; ++y) {
        for (int x = 0; x < open.width; ++x) {
            if (Plots piece = flood(open, {x, y}); piece.size() > largest.size()) largest.swap(piece);
        }
    }
    return largest;
}

[[nodiscard]] inline glm::ivec2 nearest_plot(const Plots& plots, glm::vec2 point) {
    return *std::min_element(plots.begin(), plots.end(), [&](glm::ivec2 a, glm::ivec2 b) {
        return glm::distance(middle_of(a), point) < glm::distance(middle_of(b), point);
    });
}

/// It takes a shortest way: each plot is followed by the neighbour that a flood from `end` came to first.
inline void extend_road(Plots& road, example::GridMap open, glm::ivec2 end) {
    const Plots order = flood(open, end);
    while (road.back() != end) {
        road.push_back(*std::find_if(order.begin(), order.end(), [&](glm::ivec2 plot) {
            return std::abs(plot.x - road.back().x) + std::abs(plot.y - road.back().y) == 1;
        }));
    }
}

/// Gives each company a plot, the first ones near the wall and toward `front`. False if there are too few.
[[nodiscard]] inline bool place_armies(Field& field, const Plots& piece, glm::vec2 front) {
    constexpr float open_ground = 50; // Between the wall and the attackers, in metres.
    constexpr float pull = 45;        // An army deeper than twice this goes right round the castle.
    const auto outside = [&](glm::ivec2 plot) {
        return glm::distance(middle_of(plot), field.nearest_in_castle(middle_of(plot)));
    };
    const auto rank = [&](glm::ivec2 plot) {
        const glm::vec2 way = middle_of(plot) - middle_of(field.keep);
        const float from_wall = field.is_inside(plot) ? -glm::length(way) / 2 : outside(plot);
        return std::tuple(from_wall - pull * glm::dot(glm::normalize(way), front), plot.x, plot.y);
    };
    for (const glm::ivec2 plot : piece) {
        if (outside(plot) >= open_ground) field.plots[attackers].push_back(plot);
        const bool is_road = std::find(field.road.begin(), field.road.end(), plot) != field.road.end();
        if (field.is_inside(plot) && !is_road) field.plots[defenders].push_back(plot);
    }
    for (const std::uint32_t team : {attackers, defenders}) {
        Plots& plots = field.plots[team];
        if (plots.size() < field.armies[team].size()) return false;
        std::sort(plots.begin(), plots.end(), [&](auto a, auto b) { return rank(a) < rank(b); });
        plots.resize(field.armies[team].size());
    }
    return true;
}

/// Nothing if the armies do not fit.
[[nodiscard]] inline std::optional<Field> fit_field(example::GridMap grid, int units) {
    const example::GridMap open = open_plots(grid);
    const Plots piece = largest_piece(open);
    const int garrison = units * 9 / 20;
    Field field{.grid = std::move(grid),
                .armies = {muster(attackers, units - garrison), muster(defenders, garrison)}};
    // A quarter of the castle is left empty, for room to move.
    const auto wanted = static_cast<std::ptrdiff_t>(field.armies[defenders].size() * 4 / 3 + 4);
    if (std::ssize(piece) < 2 * wanted) return std::nullopt;

    glm::vec2 middle(0);
    for (const glm::ivec2 plot : piece) middle += middle_of(plot) / static_cast<float>(piece.size());
    field.keep = nearest_plot(piece, middle);
    while (std::count_if(piece.begin(), piece.end(), [&](auto plot) { return field.is_inside(plot); }) <
           wanted)
        ++field.reach;

    const glm::vec2 front(-0.96f, 0.28f);
    const glm::vec2 camp = middle_of(field.keep) + front * static_cast<float>((field.reach + 10) * plot_side);
    const glm::ivec2 bend = nearest_plot(piece, middle_of(field.keep - glm::ivec2(field.reach + 3, 0)));
    field.road = {nearest_plot(piece, camp)};
    for (const glm::ivec2 end : {bend, field.keep}) extend_road(field.road, open, end);
    if (field.is_inside(field.road[0]) || !place_armies(field, piece, front)) return std::nullopt;
    return field;
}

/// Enlarges the grid by the least whole factor at which the armies fit.
[[nodiscard]] inline Result<Field> plan_field(const example::GridMap& grid, int units) {
    constexpr int longest_side = 4096; // Of a Map.
    const int side = std::max(grid.width, grid.height);
    if (side > longest_side)
        return tactica::make_error("a side of the map may have ", longest_side, " cells, got ", side);
    for (int factor = 1; factor * side <= longest_side; factor += 1 + factor / 8) {
        const auto is_walkable = [&](int x, int y) { return grid.is_walkable(x / factor, y / factor); };
        if (auto field = fit_field(make_grid(grid.width * factor, grid.height * factor, is_walkable), units))
            return *std::move(field);
    }
    return tactica::make_error("the map has no piece of open ground for a castle and ", units,
                               " units, even enlarged to ", longest_side, " cells a side");
}

} // namespace siege
