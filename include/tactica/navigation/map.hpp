#pragma once

#include <tactica/core/navigator.hpp>
#include <tactica/core/result.hpp>
#include <tactica/navigation/detail/map/layer.hpp>
#include <tactica/navigation/map_contents.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::navigation {

class Map;

namespace detail::map {
[[nodiscard]] inline const MapData& data_of(const Map& map) noexcept;
} // namespace detail::map

/// A grid that can be edited, with areas, buildings and gates, for every kind of unit and every team. The
/// same contents give the same answers, whatever edits led to them. Threads can share it between edits.
class Map {
public:
    /// No ground at all.
    Map() = default;

    /// A map with a copy of these cells. It needs a kind of unit, from `add_kind`, before paths can be found.
    [[nodiscard]] static TACTICA_DETAIL_HEAVY Result<Map> create(const MapGrid& grid);

    /// Adds a kind of unit, and returns its number, counted from 0; at most 64 kinds. It works through the
    /// whole map, and makes each later edit dearer, so add kinds when a level loads, after its first
    /// buildings.
    [[nodiscard]] TACTICA_DETAIL_HEAVY Result<std::uint32_t> add_kind(const UnitKind& kind);

    /// Puts a building on up to 65,536 cells, under an id of your choice. It blocks all teams but `open_to`,
    /// so a gate is a building too. Buildings may overlap; a map holds at most 1,048,576.
    [[nodiscard]] TACTICA_DETAIL_HEAVY Result<MapChange> place(std::uint64_t id, const Shape& shape,
                                                               Teams open_to = 0);

    /// Takes a building away, and leaves the ground as it was. An unknown id is refused.
    [[nodiscard]] TACTICA_DETAIL_HEAVY Result<MapChange> remove(std::uint64_t id);

    /// Opens a building to these teams, and shuts it to all others.
    [[nodiscard]] TACTICA_DETAIL_HEAVY Result<MapChange> set_open_to(std::uint64_t id, Teams teams);

    /// Gives cells another area, or blocks them with 0. Buildings stay where they are.
    [[nodiscard]] TACTICA_DETAIL_HEAVY Result<MapChange> paint(const Shape& shape, std::uint8_t area);

    /// Its cells as they are now, without the buildings. The span holds until the map is assigned another.
    [[nodiscard]] MapGrid grid() const noexcept {
        const detail::map::Frame& frame = data_.contents.frame();
        return {frame.width, frame.height, data_.contents.areas(), frame.cell_size, frame.origin};
    }

    /// How many tiles of 16 by 16 cells it has. `MapPathfinder::walls` numbers them from 0.
    [[nodiscard]] std::uint32_t tile_count() const noexcept {
        return static_cast<std::uint32_t>(data_.contents.frame().columns * data_.contents.frame().rows);
    }

    /// Replaces `bytes` with the cells, the buildings and the kinds.
    TACTICA_DETAIL_HEAVY void save(StdVector<std::byte>& bytes) const;

    /// The map that was saved. Bytes that are corrupt, truncated or of a later version are refused.
    [[nodiscard]] static TACTICA_DETAIL_HEAVY Result<Map> load(std::span<const std::byte> bytes);

private:
    friend const detail::map::MapData& detail::map::data_of(const Map& map) noexcept;

    detail::map::MapData data_;
};

inline const detail::map::MapData& detail::map::data_of(const Map& map) noexcept {
    return map.data_;
}

} // namespace TACTICA_NAMESPACE::navigation

#ifndef TACTICA_COMPILED
#include <tactica/navigation/map.ipp>
#endif
