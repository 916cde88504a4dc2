// What one building costs until paths and avoidance both know of it, for three sizes of unit and two teams,
// against making everything afresh.

#include "workload.hpp"

#include <tactica/avoidance.hpp>
#include <tactica/core/random.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <numeric>
#include <vector>

namespace {

using namespace tactica;
using navigation::Cells;

constexpr std::array<float, 3> unit_radii{0.35f, 0.7f, 1.4f};
constexpr std::uint32_t team_count = 2;
constexpr int building_side = 4;

/// A map with seeded sites on free ground: some for gates, which the teams own in turn, and some to build on.
struct Level {
    example::GridMap ground;
    std::vector<Cells> gates = sites(16, 1);
    std::vector<Cells> plots = sites(100, 2);

    [[nodiscard]] std::vector<Cells> sites(std::size_t count, std::uint64_t seed) const {
        Random random(seed);
        std::vector<Cells> found;
        while (found.size() < count) {
            const auto x = static_cast<int>(random.below(static_cast<std::uint32_t>(ground.width)));
            const auto y = static_cast<int>(random.below(static_cast<std::uint32_t>(ground.height)));
            bool is_free = true;
            for (int cell = 0; cell < building_side * building_side; ++cell) {
                is_free = is_free && ground.is_walkable(x + cell % building_side, y + cell / building_side);
            }
            if (is_free) found.push_back({x, y, building_side, building_side});
        }
        return found;
    }
};

/// A map, and avoidance's walls for each kind and team.
class EditableLevel {
public:
    explicit EditableLevel(const Level& level)
        : map(*navigation::Map::create({level.ground.width, level.ground.height, level.ground.walkable})) {
        for (std::uint32_t gate = 0; gate < level.gates.size(); ++gate) {
            is_sound &= map.place(1 + gate, level.gates[gate], 1U << gate % team_count).has_value();
        }
        for (const float radius : unit_radii) is_sound &= map.add_kind({.radius = radius}).has_value();
        navigation::MapChange everything;
        everything.tiles.resize(map.tile_count());
        std::iota(everything.tiles.begin(), everything.tiles.end(), 0U);
        update_walls(everything);
    }

    void update_walls(const Result<navigation::MapChange>& change) {
        is_sound &= change.has_value();
        for (std::uint32_t view = 0; view < walls_.size() && is_sound; ++view) {
            is_sound &= finder_.set_traveller({view / team_count, view % team_count}).has_value();
            for (const std::uint32_t tile : change->tiles) {
                is_sound &= walls_[view].assign_tile(tile, finder_.walls(tile)).has_value();
            }
        }
    }

    navigation::Map map;
    bool is_sound = true;

private:
    navigation::MapPathfinder finder_{map};
    std::array<avoidance::Walls, unit_radii.size() * team_count> walls_;
};

void time_edits(benchmark::State& state, int copies) {
    const auto ground = bench::tiled_map(state, copies);
    if (!ground) return;
    const Level level{*ground};
    // The large one takes seconds to make, and each turn leaves it as it was.
    static std::map<int, EditableLevel> made;
    EditableLevel& edited = made.try_emplace(copies, level).first->second;
    for ([[maybe_unused]] auto turn : state) {
        // All go up before any comes down, so that no edit finds its tiles in the cache.
        std::uint64_t id = level.gates.size();
        for (const Cells& plot : level.plots) edited.update_walls(edited.map.place(++id, plot));
        for (std::uint64_t old = level.gates.size() + 1; old <= id; ++old)
            edited.update_walls(edited.map.remove(old));
    }
    if (!bench::require(state, edited.is_sound, "an edit was refused")) return;
    state.SetItemsProcessed(state.iterations() * 2 * static_cast<std::int64_t>(level.plots.size()));
}

/// Times `build(level)`, which says whether it worked.
void time_afresh(benchmark::State& state, const auto& build) {
    const auto ground = bench::tiled_map(state, 1);
    if (!ground) return;
    const Level level{*ground};
    bool is_sound = true;
    for ([[maybe_unused]] auto turn : state) is_sound &= build(level);
    if (bench::require(state, is_sound, "the level was refused")) state.SetItemsProcessed(state.iterations());
}

void time_map_afresh(benchmark::State& state) {
    time_afresh(state, [](const Level& level) { return EditableLevel(level).is_sound; });
}

bool build_meshes_for(const Level& level, std::uint32_t team) {
    example::GridMap ground = level.ground;
    for (std::size_t gate = 0; gate < level.gates.size(); ++gate) {
        const Cells& cells = level.gates[gate];
        for (int y = cells.y; gate % team_count != team && y < cells.y + cells.height; ++y) {
            std::fill_n(ground.walkable.begin() + std::ptrdiff_t{y} * ground.width + cells.x, cells.width, 0);
        }
    }
    return std::all_of(unit_radii.begin(), unit_radii.end(), [&](float radius) {
        const auto mesh = navigation::Mesh::from_grid(bench::grid_of(ground, radius));
        return mesh && avoidance::Walls::create(mesh->walls());
    });
}

void time_meshes_afresh(benchmark::State& state) {
    time_afresh(state,
                [](const Level& level) { return build_meshes_for(level, 0) && build_meshes_for(level, 1); });
}

const bench::Timed edits_512("navigation/edit/512", [](benchmark::State& state) { time_edits(state, 1); });
const bench::Timed edits_2048("navigation/edit/2048", [](benchmark::State& state) { time_edits(state, 4); });
const bench::Timed map_afresh("navigation/afresh/map", time_map_afresh);
const bench::Timed meshes_afresh("navigation/afresh/meshes", time_meshes_afresh);

// The quicker way to start afresh counts.
const bench::Ratio edit_figure("navigation.edit",
                               {{"navigation/afresh/map", "navigation/edit/512"},
                                {"navigation/afresh/meshes", "navigation/edit/512"}},
                               bench::Ratio::Combined::least);
const bench::Ratio edit_growth_figure("navigation.edit_growth", "navigation/edit/2048",
                                      "navigation/edit/512");
const bench::Nanoseconds edit_time_figure("navigation.edit_ns", "navigation/edit/512");
const bench::Nanoseconds map_build_figure("navigation.map_build_ns", "navigation/afresh/map");

} // namespace
