#pragma once

// Checks what a map is given, and brings its layers up to date after an edit.

#include <tactica/core/detail/validation.hpp>
#include <tactica/navigation/detail/map/layer_builder.hpp>
#include <tactica/navigation/detail/map/shapes.hpp>

#include <algorithm>
#include <cmath>
#include <span>

namespace TACTICA_NAMESPACE::navigation::detail::map {

[[nodiscard]] inline Result<Frame> frame_of(const MapGrid& grid) noexcept {
    Validation validation;
    validation.within("width", grid.width, 1, largest_side)
        .within("height", grid.height, 1, largest_side)
        .within("cell_size", grid.cell_size, least_cell_size, greatest_cell_size)
        .finite("origin", grid.origin);
    if (!validation.result()) return validation.result().error();
    const Point low = widened(grid.origin) / static_cast<double>(grid.cell_size);
    const Point size(grid.width, grid.height);
    const double extent =
        (std::max)({detail::largest_component(low), detail::largest_component(Point(low + size)),
                    detail::largest_component(size), 2.0 * tile_side});
    const std::size_t cells = index_in(grid.width, 0, grid.height);
    validation
        .that(grid.areas.size() == cells, "areas must have ", cells, " elements, got ", grid.areas.size())
        .that(extent <= farthest_cell, "origin must keep the map within ", farthest_cell,
              " cells of (0, 0), got ", extent);
    if (!validation.result()) return validation.result().error();
    return Frame{.width = grid.width,
                 .height = grid.height,
                 .cell_size = grid.cell_size,
                 .origin = grid.origin,
                 .cell = lattice_within(static_cast<int>(std::ceil(extent)), grid.cell_size, 0).cell,
                 .columns = (grid.width + tile_side - 1) / tile_side,
                 .rows = (grid.height + tile_side - 1) / tile_side};
}

[[nodiscard]] inline Result<Kind> kind_of(const Frame& frame, const UnitKind& given) noexcept {
    Kind kind{.radius = given.radius};
    kind.costs.fill(1);
    kind.is_barred[0] = true;
    for (const std::uint8_t area : given.barred_areas) kind.is_barred[area] = true;
    std::array<bool, area_count> is_listed{};
    Validation validation;
    validation.within("radius", given.radius, 0, largest_radius * frame.cell_size);
    for (const AreaCost& entry : given.costs) {
        const bool fits =
            detail::is_finite(entry.cost) && entry.cost >= least_cost && entry.cost <= greatest_cost;
        validation
            .that(fits, "the cost of area ", entry.area, " must be from ", least_cost, " to ", greatest_cost,
                  ", got ", entry.cost)
            .that(!kind.is_barred[entry.area], "area ", entry.area,
                  " is blocked or barred, so it can have no cost")
            .that(!is_listed[entry.area], "area ", entry.area, " is given two costs");
        if (!validation.result()) break;
        is_listed[entry.area] = true;
        kind.costs[entry.area] = entry.cost;
    }
    if (!validation.result()) return validation.result().error();
    return kind;
}

[[nodiscard]] inline Result<> can_hold_kinds(std::size_t count) noexcept {
    return Validation().at_most("the number of kinds", count, most_kinds).result();
}

[[nodiscard]] inline Result<> can_place(const Contents& contents, std::uint64_t id,
                                        std::span<const Run> runs) {
    return Validation()
        .that(!contents.buildings().contains(id), "a building with the id ", id, " is already on the map")
        .at_most("the number of buildings", contents.buildings().size() + 1, most_buildings)
        .at_most("the number of a building's cells", cell_count(runs), most_cells_a_building)
        .result();
}

[[nodiscard]] inline Result<> has_building(const Contents& contents, std::uint64_t id) {
    return Validation().that(contents.buildings().contains(id), "no building has the id ", id).result();
}

/// Rebuilds what depends on these cells, at least one, which have changed for these teams.
[[nodiscard]] inline MapChange follow_edit(MapData& map, std::span<const Run> runs, Teams teams) {
    const Frame& frame = map.contents.frame();
    Box cells;
    for (const Run& run : runs)
        cells.include(Box{glm::vec2(run.begin, run.row), glm::vec2(run.end, run.row + 1)});
    const auto in_metres = [&](glm::vec2 cell) { return frame.to_metres(widened(cell) * Point(frame.cell)); };
    MapChange change{.low = in_metres(cells.low), .high = in_metres(cells.high), .teams = teams};
    for (Layer& layer : map.layers) {
        StdVector<Index> tiles = tiles_near(frame, runs, layer.margin);
        LayerBuilder(map.contents, layer).rebuild(tiles);
        // Those of a wider margin hold those of a narrower one.
        if (tiles.size() > change.tiles.size()) change.tiles = std::move(tiles);
    }
    return change;
}

} // namespace TACTICA_NAMESPACE::navigation::detail::map
