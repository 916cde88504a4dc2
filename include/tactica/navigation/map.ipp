#pragma once

#include <tactica/navigation/detail/map/editing.hpp>
#include <tactica/navigation/detail/map/saving.hpp>
#include <tactica/navigation/map.hpp>

#include <utility>

namespace TACTICA_NAMESPACE::navigation {

TACTICA_DETAIL_HEAVY Result<Map> Map::create(const MapGrid& grid) {
    const Result<detail::map::Frame> frame = detail::map::frame_of(grid);
    if (!frame) return frame.error();
    Map map;
    map.data_.contents = detail::map::Contents(*frame, grid.areas);
    return map;
}

TACTICA_DETAIL_HEAVY Result<std::uint32_t> Map::add_kind(const UnitKind& kind) {
    if (tile_count() == 0) return make_error("the map has no cells; make it with Map::create");
    if (const Result<> fits = detail::map::can_hold_kinds(data_.layers.size() + 1); !fits)
        return fits.error();
    const Result<detail::map::Kind> checked = detail::map::kind_of(data_.contents.frame(), kind);
    if (!checked) return checked.error();
    data_.layers.push_back(detail::map::layer_of(data_.contents, *checked));
    return detail::count_of(data_.layers) - 1;
}

TACTICA_DETAIL_HEAVY Result<MapChange> Map::place(std::uint64_t id, const Shape& shape, Teams open_to) {
    const auto runs = detail::map::runs_of(data_.contents.frame(), shape);
    if (!runs) return runs.error();
    if (const Result<> fits = detail::map::can_place(data_.contents, id, *runs); !fits) return fits.error();
    data_.contents.place(id, {*runs, open_to});
    return detail::map::follow_edit(data_, *runs, ~open_to);
}

TACTICA_DETAIL_HEAVY Result<MapChange> Map::remove(std::uint64_t id) {
    if (const Result<> known = detail::map::has_building(data_.contents, id); !known) return known.error();
    const detail::map::Building building = data_.contents.remove(id);
    return detail::map::follow_edit(data_, building.runs, ~building.open_to);
}

TACTICA_DETAIL_HEAVY Result<MapChange> Map::set_open_to(std::uint64_t id, Teams teams) {
    if (const Result<> known = detail::map::has_building(data_.contents, id); !known) return known.error();
    const detail::map::Building old = data_.contents.remove(id);
    data_.contents.place(id, {old.runs, teams});
    return detail::map::follow_edit(data_, old.runs, old.open_to ^ teams);
}

TACTICA_DETAIL_HEAVY Result<MapChange> Map::paint(const Shape& shape, std::uint8_t area) {
    const auto runs = detail::map::runs_of(data_.contents.frame(), shape);
    if (!runs) return runs.error();
    data_.contents.paint(*runs, area);
    return detail::map::follow_edit(data_, *runs, all_teams);
}

TACTICA_DETAIL_HEAVY void Map::save(StdVector<std::byte>& bytes) const {
    detail::map::save(data_, bytes);
}

TACTICA_DETAIL_HEAVY Result<Map> Map::load(std::span<const std::byte> bytes) {
    Map map;
    if (const Result<> loaded = detail::map::load(bytes, map.data_); !loaded) return loaded.error();
    return map;
}

} // namespace TACTICA_NAMESPACE::navigation
