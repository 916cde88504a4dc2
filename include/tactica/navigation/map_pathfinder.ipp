#pragma once

#include <tactica/navigation/detail/map/borders.hpp>
#include <tactica/navigation/detail/map/path_search.hpp>
#include <tactica/navigation/map_pathfinder.hpp>

#include <algorithm>
#include <limits>

namespace TACTICA_NAMESPACE::navigation {

TACTICA_DETAIL_HEAVY Result<> MapPathfinder::set_traveller(Traveller traveller) noexcept {
    const detail::map::MapData& map = detail::map::data_of(*map_);
    if (!detail::map::ground_of(map, traveller)) return detail::map::knows(map, traveller);
    traveller_ = traveller;
    return {};
}

TACTICA_DETAIL_HEAVY Reach MapPathfinder::find_path_within(glm::vec2 from, glm::vec2 to, SearchLimit limit,
                                                           Path& path) {
    path.points.clear();
    scratch_.work = 0;
    const auto ground = detail::map::ground_of(detail::map::data_of(*map_), traveller_);
    if (!ground || !detail::is_finite(from) || !detail::is_finite(to)) return Reach::absent;
    return detail::map::PathSearch(*ground, scratch_, limit).find(from, to, path);
}

TACTICA_DETAIL_HEAVY std::optional<glm::vec2> MapPathfinder::nearest_point(glm::vec2 point) const noexcept {
    const auto ground = detail::map::ground_of(detail::map::data_of(*map_), traveller_);
    const auto settled = detail::map::settle(ground, point);
    if (!settled) return std::nullopt;
    return detail::map::in_place_of(ground->frame(), point, *settled);
}

TACTICA_DETAIL_HEAVY Walk MapPathfinder::walk(glm::vec2 from, glm::vec2 to) const noexcept {
    const auto ground = detail::map::ground_of(detail::map::data_of(*map_), traveller_);
    const auto start = detail::map::settle(ground, from);
    if (!start || !detail::is_finite(to)) return {.end = from, .is_blocked = true};
    return detail::map::walk(*ground, *start, to);
}

TACTICA_DETAIL_HEAVY float MapPathfinder::cost(glm::vec2 from, glm::vec2 to) const noexcept {
    const auto ground = detail::map::ground_of(detail::map::data_of(*map_), traveller_);
    if (!ground || !detail::is_finite(from) || !detail::is_finite(to)) return 0;
    const detail::map::Frame& frame = ground->frame();
    const double metres = ground->cost(frame.to_steps(from), frame.to_steps(to)) / frame.steps_a_metre();
    return static_cast<float>((std::min)(metres, static_cast<double>((std::numeric_limits<float>::max)())));
}

TACTICA_DETAIL_HEAVY bool MapPathfinder::is_touched(std::span<const glm::vec2> points,
                                                    const MapChange& change) const noexcept {
    const auto ground = detail::map::ground_of(detail::map::data_of(*map_), traveller_);
    return ground && (change.teams >> traveller_.team & 1) != 0 &&
           detail::map::touches(*ground, change, points);
}

TACTICA_DETAIL_HEAVY std::span<const Wall> MapPathfinder::walls(std::uint32_t tile) {
    walls_.clear();
    const auto ground = detail::map::ground_of(detail::map::data_of(*map_), traveller_);
    const auto add = [&](const Wall& wall) { walls_.push_back(wall); };
    if (ground && tile < map_->tile_count())
        detail::map::for_each_wall(*ground, ground->frame().tile(tile), add);
    return walls_;
}

TACTICA_DETAIL_HEAVY void MapPathfinder::draw(DebugDraw show) const {
    const auto ground = detail::map::ground_of(detail::map::data_of(*map_), traveller_);
    const auto add = [&](const Wall& wall) {
        detail::Pen{show, DebugCategory::wall}.line(wall.from, wall.to);
    };
    for (std::uint32_t tile = 0; ground && tile < map_->tile_count(); ++tile)
        detail::map::for_each_wall(*ground, ground->frame().tile(tile), add);
}

} // namespace TACTICA_NAMESPACE::navigation
