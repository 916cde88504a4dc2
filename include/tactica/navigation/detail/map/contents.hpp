#pragma once

// What a map holds, and all that a save stores: the area of each cell, and the buildings on them. A gate is a
// building that is open to some teams.

#include <tactica/core/detail/bits.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/navigation/detail/geometry.hpp>
#include <tactica/navigation/detail/map/tuning.hpp>
#include <tactica/navigation/map_contents.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <utility>

namespace TACTICA_NAMESPACE::navigation::detail::map {

/// The place of a cell, a tile or a block in a list by rows.
[[nodiscard]] inline std::size_t index_in(int columns, int x, int y) noexcept {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(columns) + static_cast<std::size_t>(x);
}

/// Squares of a grid, from `low` to `high` inclusive.
struct Range {
    glm::ivec2 low = glm::ivec2(0);
    glm::ivec2 high = glm::ivec2(-1);

    void for_each(const auto& visit) const {
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) visit(glm::ivec2(x, y));
        }
    }
};

/// Where the map lies. Inside the library a Point is in steps from the map's origin.
struct Frame {
    int width = 0;
    int height = 0;
    float cell_size = 1;
    glm::vec2 origin = glm::vec2(0);
    /// Steps to a cell: a power of two.
    int cell = 1;
    /// In tiles.
    int columns = 0;
    int rows = 0;

    [[nodiscard]] double steps_a_metre() const noexcept { return cell / static_cast<double>(cell_size); }

    [[nodiscard]] Point to_steps(glm::vec2 point) const noexcept {
        return (widened(point) - widened(origin)) * steps_a_metre();
    }

    [[nodiscard]] glm::vec2 to_metres(Point point) const noexcept {
        return rounded(widened(origin) + point * (static_cast<double>(cell_size) / cell));
    }

    /// Where the tiles' borders would cross at the origin. The fractions keep every wall and corner off them.
    [[nodiscard]] Point tile_origin() const noexcept {
        return {tile_shift * cell + 0.5, tile_shift * cell + 0.25};
    }

    [[nodiscard]] double tile_size() const noexcept { return static_cast<double>(tile_side) * cell; }

    /// The first tile of a row or a column reaches past the map's edge.
    [[nodiscard]] Point tile_corner(glm::ivec2 tile) const noexcept {
        const Point corner = tile_origin() + Point(tile) * tile_size();
        return {tile.x > 0 ? corner.x : -0.5, tile.y > 0 ? corner.y : -0.25};
    }

    /// Tiles are numbered by rows.
    [[nodiscard]] glm::ivec2 tile(Index number) const noexcept {
        return {static_cast<int>(number) % columns, static_cast<int>(number) / columns};
    }

    /// The nearest one, for a point outside the map.
    [[nodiscard]] glm::ivec2 tile_at(Point point) const noexcept {
        const Point place = (point - tile_origin()) * (1 / tile_size());
        return {static_cast<int>(std::clamp(place.x, 0.0, columns - 1.0)),
                static_cast<int>(std::clamp(place.y, 0.0, rows - 1.0))};
    }

    /// The map's cells within `margin` of these.
    [[nodiscard]] Range cells_around(const Range& cells, int margin) const noexcept {
        return {
            {(std::max)(cells.low.x - margin, 0), (std::max)(cells.low.y - margin, 0)},
            {(std::min)(cells.high.x + margin, width - 1), (std::min)(cells.high.y + margin, height - 1)}};
    }

    /// The cells that a tile overlaps, and those within `margin` of them.
    [[nodiscard]] Range cells_of(glm::ivec2 tile, int margin) const noexcept {
        return cells_around({tile * tile_side, (tile + 1) * tile_side}, margin);
    }
};

/// Cells in a row, from `begin` up to but not including `end`.
struct Run {
    std::uint16_t row = 0;
    std::uint16_t begin = 0;
    std::uint16_t end = 0;

    [[nodiscard]] Range cells() const noexcept { return {{begin, row}, {end - 1, row}}; }
};

[[nodiscard]] inline std::size_t cell_count(std::span<const Run> runs) noexcept {
    std::size_t count = 0;
    for (const Run& run : runs) count += static_cast<std::size_t>(run.end - run.begin);
    return count;
}

/// Lists, in rising order, the tiles for which `cells_of(tile, margin)` holds any of these cells.
[[nodiscard]] inline StdVector<Index> tiles_near(const Frame& frame, std::span<const Run> runs, int margin) {
    StdVector<Index> tiles;
    for (const Run& run : runs) {
        const Range cells = frame.cells_around(run.cells(), margin);
        Range{(cells.low - 1) / tile_side, cells.high / tile_side}.for_each([&](glm::ivec2 tile) {
            tiles.push_back(static_cast<Index>(index_in(frame.columns, tile.x, tile.y)));
        });
    }
    std::sort(tiles.begin(), tiles.end());
    tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());
    return tiles;
}

struct Building {
    StdVector<Run> runs;
    Teams open_to = 0;
};

class Contents {
public:
    using Buildings = std::map<std::uint64_t, Building, std::less<>,
                               TACTICA_ALLOCATOR<std::pair<const std::uint64_t, Building>>>;

    Contents() = default;

    Contents(const Frame& frame, std::span<const std::uint8_t> areas)
        : frame_(frame), areas_(areas.begin(), areas.end()), shut_to_(areas.size()),
          tile_buildings_(index_in(frame.columns, 0, frame.rows)),
          tile_fingerprints_(tile_buildings_.size()) {
        Range{{0, 0}, {frame.width - 1, frame.height - 1}}.for_each(
            [&](glm::ivec2 place) { toggle_hash(place); });
    }

    [[nodiscard]] const Frame& frame() const noexcept { return frame_; }
    [[nodiscard]] std::span<const std::uint8_t> areas() const noexcept { return areas_; }
    [[nodiscard]] const Buildings& buildings() const noexcept { return buildings_; }
    [[nodiscard]] std::uint8_t area(glm::ivec2 cell) const noexcept { return areas_[index_of(cell)]; }
    /// The teams that a building keeps out of the cell.
    [[nodiscard]] Teams shut_to(glm::ivec2 cell) const noexcept { return shut_to_[index_of(cell)]; }
    /// A hash of the cells, which tells whether something worked out from them is out of date.
    [[nodiscard]] std::uint64_t fingerprint() const noexcept { return fingerprint_; }
    /// The same by tile, for the cells from its lowest corner to the next tile's.
    [[nodiscard]] std::span<const std::uint64_t> tile_fingerprints() const noexcept {
        return tile_fingerprints_;
    }

    void paint(std::span<const Run> runs, std::uint8_t area) {
        change_cells(runs, [&](std::size_t cell) { areas_[cell] = area; });
    }

    void place(std::uint64_t id, Building building) {
        for (const Index tile : tiles_near(frame_, building.runs, 0)) tile_buildings_[tile].push_back(id);
        shut(building);
        buildings_.emplace(id, std::move(building));
    }

    /// The id must be known.
    Building remove(std::uint64_t id) {
        const auto entry = buildings_.find(id);
        Building building = std::move(entry->second);
        buildings_.erase(entry);
        change_cells(building.runs, [&](std::size_t cell) { shut_to_[cell] = 0; });
        StdVector<std::uint64_t> neighbours;
        for (const Index tile : tiles_near(frame_, building.runs, 0)) {
            std::erase(tile_buildings_[tile], id);
            neighbours.insert(neighbours.end(), tile_buildings_[tile].begin(), tile_buildings_[tile].end());
        }
        // Buildings may overlap, so those nearby shut their cells again.
        std::sort(neighbours.begin(), neighbours.end());
        neighbours.erase(std::unique(neighbours.begin(), neighbours.end()), neighbours.end());
        for (const std::uint64_t neighbour : neighbours) shut(buildings_.find(neighbour)->second);
        return building;
    }

private:
    [[nodiscard]] std::size_t index_of(glm::ivec2 cell) const noexcept {
        return index_in(frame_.width, cell.x, cell.y);
    }

    [[nodiscard]] std::uint64_t hash_of(std::size_t cell) const noexcept {
        return scramble(std::uint64_t{shut_to_[cell]} << 32 | std::uint64_t{cell} << 8 | areas_[cell]);
    }

    /// Adds a cell to the fingerprints, or takes it out again.
    void toggle_hash(glm::ivec2 place) noexcept {
        const std::uint64_t hash = hash_of(index_of(place));
        fingerprint_ ^= hash;
        tile_fingerprints_[index_in(frame_.columns, place.x / tile_side, place.y / tile_side)] ^= hash;
    }

    void shut(const Building& building) {
        change_cells(building.runs, [&](std::size_t cell) { shut_to_[cell] |= ~building.open_to; });
    }

    template <class Change>
    void change_cells(std::span<const Run> runs, const Change& change) {
        for (const Run& run : runs) {
            run.cells().for_each([&](glm::ivec2 place) {
                toggle_hash(place);
                change(index_of(place));
                toggle_hash(place);
            });
        }
    }

    Frame frame_;
    StdVector<std::uint8_t> areas_;
    StdVector<Teams> shut_to_;
    Buildings buildings_;
    StdVector<StdVector<std::uint64_t>> tile_buildings_; ///< By tile: the ids of those that overlap it.
    StdVector<std::uint64_t> tile_fingerprints_;
    std::uint64_t fingerprint_ = 0;
};

} // namespace TACTICA_NAMESPACE::navigation::detail::map
