#pragma once

// A map as bytes: its cells, buildings and kinds, and nothing that is worked out from them. Loading checks
// them as the calls that made them would, and only then builds the layers.

#include <tactica/core/detail/archive/archive.hpp>
#include <tactica/navigation/detail/map/editing.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::navigation::detail::map {

inline constexpr ByteFormat map_format{"TMAP", 1, "map"};

struct SavedBuilding {
    std::uint64_t id = 0;
    Building building{};
};

struct SavedKind {
    float radius = 0;
    StdVector<AreaCost> costs{};
    StdVector<std::uint8_t> barred_areas{};
};

struct SavedMap {
    std::int32_t width = 0;
    std::int32_t height = 0;
    float cell_size = 1;
    glm::vec2 origin = glm::vec2(0);
    StdVector<std::uint8_t> areas{};
    StdVector<SavedBuilding> buildings{};
    StdVector<SavedKind> kinds{};
};

} // namespace TACTICA_NAMESPACE::navigation::detail::map

namespace TACTICA_NAMESPACE::detail {

template <>
struct Fields<navigation::detail::map::Run> {
    static void list(auto& run, auto& visit) {
        visit("row", run.row);
        visit("begin", run.begin);
        visit("end", run.end);
    }
};

template <>
struct Fields<navigation::detail::map::SavedBuilding> {
    static void list(auto& saved, auto& visit) {
        visit("id", saved.id);
        visit("open_to", saved.building.open_to);
        visit("runs", saved.building.runs);
    }
};

template <>
struct Fields<navigation::AreaCost> {
    static void list(auto& entry, auto& visit) {
        visit("area", entry.area);
        visit("cost", entry.cost);
    }
};

template <>
struct Fields<navigation::detail::map::SavedKind> {
    static void list(auto& kind, auto& visit) {
        visit("radius", kind.radius);
        visit("costs", kind.costs);
        visit("barred_areas", kind.barred_areas);
    }
};

template <>
struct Fields<navigation::detail::map::SavedMap> {
    static void list(auto& map, auto& visit) {
        visit("width", map.width);
        visit("height", map.height);
        visit("cell_size", map.cell_size);
        visit("origin", map.origin);
        visit("areas", map.areas);
        visit("buildings", map.buildings);
        visit("kinds", map.kinds);
    }
};

} // namespace TACTICA_NAMESPACE::detail

namespace TACTICA_NAMESPACE::navigation::detail::map {

[[nodiscard]] inline SavedKind saved_form(const Kind& kind) {
    SavedKind saved{.radius = kind.radius};
    for (std::size_t area = 1; area < kind.costs.size(); ++area) {
        if (kind.is_barred[area]) saved.barred_areas.push_back(static_cast<std::uint8_t>(area));
        if (kind.costs[area] != 1) saved.costs.push_back({static_cast<std::uint8_t>(area), kind.costs[area]});
    }
    return saved;
}

inline void save(const MapData& map, StdVector<std::byte>& bytes) {
    const Frame& frame = map.contents.frame();
    SavedMap saved{frame.width, frame.height, frame.cell_size, frame.origin};
    saved.areas.assign(map.contents.areas().begin(), map.contents.areas().end());
    for (const auto& [id, building] : map.contents.buildings()) saved.buildings.push_back({id, building});
    for (const Layer& layer : map.layers) saved.kinds.push_back(saved_form(layer.kind));
    detail::save_fields(bytes, map_format, saved);
}

[[nodiscard]] inline Result<> restore(Contents& contents, const SavedBuilding& saved) {
    const StdVector<Run>& runs = saved.building.runs;
    const auto is_on_map = [&](const Run& run) {
        return run.row < contents.frame().height && run.begin < run.end && run.end <= contents.frame().width;
    };
    if (runs.empty() || !std::all_of(runs.begin(), runs.end(), is_on_map)) {
        return make_error("building ", saved.id, " must have cells, all on the map");
    }
    const Result<> fits = can_place(contents, saved.id, runs);
    if (fits) contents.place(saved.id, saved.building);
    return fits;
}

[[nodiscard]] inline Result<> restore(MapData& map, const SavedMap& saved) {
    const bool is_blank = saved.areas.empty() && saved.buildings.empty() && saved.kinds.empty();
    if (is_blank && saved.width == 0 && saved.height == 0) return {};
    const Result<Frame> frame =
        frame_of({saved.width, saved.height, saved.areas, saved.cell_size, saved.origin});
    if (!frame) return frame.error();
    if (const Result<> fits = can_hold_kinds(saved.kinds.size()); !fits) return fits;
    StdVector<Kind> kinds;
    for (const SavedKind& given : saved.kinds) {
        const Result<Kind> kind = kind_of(*frame, {given.radius, given.costs, given.barred_areas});
        if (!kind) return kind.error();
        kinds.push_back(*kind);
    }
    map.contents = Contents(*frame, saved.areas);
    for (const SavedBuilding& building : saved.buildings) {
        if (const Result<> placed = restore(map.contents, building); !placed) return placed;
    }
    for (const Kind& kind : kinds) map.layers.push_back(layer_of(map.contents, kind));
    return {};
}

/// `map` is as new.
[[nodiscard]] inline Result<> load(std::span<const std::byte> bytes, MapData& map) {
    const Result<SavedMap> saved = detail::load_fields<SavedMap>(bytes, map_format);
    if (!saved) return saved.error();
    const Result<> restored = restore(map, *saved);
    if (!restored) return make_error("the saved map is not valid: ", restored.error().message);
    return {};
}

} // namespace TACTICA_NAMESPACE::navigation::detail::map
