#pragma once

// The walls of a Map, as avoidance needs them. Kinds that are barred from the same areas share the walls of
// the smallest among them. Each such kind and team is a *traveller*, whose walls have a layer bit of their
// own. They are compared with the map by fingerprints in each step, so they also follow a rollback of the
// map.

#include <tactica/avoidance/detail/wall_sets.hpp>
#include <tactica/navigation/map.hpp>
#include <tactica/navigation/map_pathfinder.hpp>
#include <tactica/rts/detail/state.hpp>

#include <algorithm>
#include <array>
#include <bit>

namespace TACTICA_NAMESPACE::rts::detail {

/// It holds only scratch memory.
class MapWalls {
public:
    /// `finder` is for `map`, which has every kind's `map_kind`.
    [[nodiscard]] Result<> update(const State& state, const navigation::Map& map,
                                  navigation::MapPathfinder& finder) {
        const MapData& data = navigation::detail::map::data_of(map);
        if (kinds_fingerprint_of(data) != kinds_fingerprint_) reset(data);
        follow_edits(data, finder);
        if (add_travellers(state, finder)) return {};
        reset(data); // Some may have been left from another world.
        if (add_travellers(state, finder)) return {};
        return make_error(
            "the number of teams times the number of different sets of barred areas must be at most ",
            most_travellers);
    }

    [[nodiscard]] const avoidance::detail::WallSets& sets() const noexcept { return sets_; }

    [[nodiscard]] std::uint32_t layers_of(std::uint32_t map_kind, std::uint32_t team) const noexcept {
        return layers_[smallest_alike_[map_kind]][team];
    }

    [[nodiscard]] std::uint32_t smallest_alike(std::uint32_t map_kind) const noexcept {
        return smallest_alike_[map_kind];
    }

    /// The kind that the least stands in the way of, which is the one that shots are tested with.
    [[nodiscard]] std::uint32_t freest_kind() const noexcept { return freest_kind_; }

private:
    using MapData = navigation::detail::map::MapData;
    static constexpr std::size_t most_travellers = 32;

    [[nodiscard]] static std::uint64_t kinds_fingerprint_of(const MapData& map) noexcept {
        std::uint64_t hash = 1;
        for (const auto& layer : map.layers) hash = scramble(hash ^ layer.fingerprint);
        return hash;
    }

    void reset(const MapData& map) {
        sets_ = {};
        layers_ = {};
        travellers_.clear();
        kinds_fingerprint_ = kinds_fingerprint_of(map);
        fingerprint_ = map.contents.fingerprint();
        tile_fingerprints_.assign(map.contents.tile_fingerprints().begin(),
                                  map.contents.tile_fingerprints().end());
        changed_.reserve(9 * tile_fingerprints_.size());
        const auto hindrance = [&](std::uint32_t index) {
            const auto& kind = map.layers[index].kind;
            return std::pair(std::count(kind.is_barred.begin(), kind.is_barred.end(), true), kind.radius);
        };
        freest_kind_ = 0;
        for (std::uint32_t kind = 0; kind < map.layers.size(); ++kind) {
            if (hindrance(kind) < hindrance(freest_kind_)) freest_kind_ = kind;
            std::uint32_t& smallest = smallest_alike_[kind] = kind;
            for (std::uint32_t other = 0; other < map.layers.size(); ++other) {
                if (map.layers[other].kind.is_barred == map.layers[kind].kind.is_barred &&
                    std::pair(hindrance(other), other) < std::pair(hindrance(smallest), smallest))
                    smallest = other;
            }
        }
    }

    /// A cell can move the walls of its own tile and of the eight around it.
    void follow_edits(const MapData& map, navigation::MapPathfinder& finder) {
        if (std::exchange(fingerprint_, map.contents.fingerprint()) == map.contents.fingerprint()) return;
        const auto& frame = map.contents.frame();
        const auto now = map.contents.tile_fingerprints();
        changed_.clear();
        for (std::uint32_t tile = 0; tile < now.size(); ++tile) {
            if (std::exchange(tile_fingerprints_[tile], now[tile]) == now[tile]) continue;
            navigation::detail::map::Range{frame.tile(tile) - 1, frame.tile(tile) + 1}.for_each(
                [&](glm::ivec2 at) {
                    if (at.x >= 0 && at.y >= 0 && at.x < frame.columns && at.y < frame.rows)
                        changed_.push_back(static_cast<std::uint32_t>(at.y * frame.columns + at.x));
                });
        }
        std::sort(changed_.begin(), changed_.end());
        changed_.erase(std::unique(changed_.begin(), changed_.end()), changed_.end());
        for (const navigation::Traveller& traveller : travellers_) {
            for (const std::uint32_t tile : changed_) copy_tile(traveller, tile, finder);
        }
    }

    /// False if there are too many.
    [[nodiscard]] bool add_travellers(const State& state, navigation::MapPathfinder& finder) {
        for (std::size_t kind = 0; kind < state.kinds.size(); ++kind) {
            for (std::uint32_t teams = state.kinds[kind].speed > 0 ? state.teams_of_kind[kind] : 0;
                 teams != 0; teams &= teams - 1) {
                const navigation::Traveller traveller{smallest_alike_[state.kinds[kind].map_kind],
                                                      static_cast<std::uint32_t>(std::countr_zero(teams))};
                std::uint32_t& layer = layers_[traveller.kind][traveller.team];
                if (layer != 0) continue;
                if (travellers_.size() == most_travellers) return false;
                layer = 1U << travellers_.size();
                travellers_.push_back(traveller);
                for (std::uint32_t tile = 0; tile < tile_fingerprints_.size(); ++tile)
                    copy_tile(traveller, tile, finder);
            }
        }
        return true;
    }

    void copy_tile(navigation::Traveller traveller, std::uint32_t tile, navigation::MapPathfinder& finder) {
        if (finder.set_traveller(traveller))
            sets_.replace(tile, layers_[traveller.kind][traveller.team], finder.walls(tile));
    }

    avoidance::detail::WallSets sets_;
    StdVector<navigation::Traveller> travellers_; ///< By layer bit.
    std::array<std::array<std::uint32_t, combat::most_teams>, most_map_kinds> layers_{};
    std::array<std::uint32_t, most_map_kinds> smallest_alike_{};
    std::uint32_t freest_kind_ = 0;
    /// Of the map as the walls have it.
    std::uint64_t kinds_fingerprint_ = 0;
    std::uint64_t fingerprint_ = 0;
    StdVector<std::uint64_t> tile_fingerprints_;
    StdVector<std::uint32_t> changed_;
};

} // namespace TACTICA_NAMESPACE::rts::detail
