#pragma once

// The Ground of one step, as navigators and walls, whichever form it was given in.

#include <tactica/core/detail/validation.hpp>
#include <tactica/rts/detail/building_ways.hpp>
#include <tactica/rts/detail/map_walls.hpp>
#include <tactica/rts/ground.hpp>

#include <cmath>
#include <optional>

namespace TACTICA_NAMESPACE::rts::detail {

/// One thread's scratch memory for searches.
class Finder {
public:
    CornerSearch corners;

    navigation::MapPathfinder& on(const navigation::Map& map) {
        if (std::exchange(map_, &map) != &map) finder_.emplace(map);
        return *finder_;
    }

    void reserve(const navigation::Map& map) { navigation::detail::map::PathfinderAccess::reserve(on(map)); }

private:
    const navigation::Map* map_ = nullptr;
    std::optional<navigation::MapPathfinder> finder_;
};

/// A Map's navigator for one kind and team. Many may share a Finder.
class EvenNavigator {
public:
    EvenNavigator(navigation::MapPathfinder* finder, navigation::Traveller traveller) noexcept
        : finder_(finder), traveller_(traveller) {}

    Reach find_path(glm::vec2 from, glm::vec2 to, Path& path) { return finder().find_path(from, to, path); }
    Reach find_path_within(glm::vec2 from, glm::vec2 to, SearchLimit limit, Path& path) {
        return finder().find_path_within(from, to, limit, path);
    }
    std::optional<glm::vec2> nearest_point(glm::vec2 point) { return finder().nearest_point(point); }
    Walk walk(glm::vec2 from, glm::vec2 to) { return finder().walk(from, to); }

protected:
    navigation::MapPathfinder& finder() noexcept {
        [[maybe_unused]] const Result<> set = finder_->set_traveller(traveller_);
        TACTICA_ASSERT(set.has_value());
        return *finder_;
    }

private:
    navigation::MapPathfinder* finder_;
    navigation::Traveller traveller_;
};

/// The same for a kind whose areas differ in cost. Minding costs takes a formation about a third longer.
struct CostlyNavigator : EvenNavigator {
    using EvenNavigator::EvenNavigator;
    float cost(glm::vec2 from, glm::vec2 to) { return finder().cost(from, to); }
};

/// The navigator of one kind and team, on any ground. It must stay where it is while it is lent.
class Guide {
public:
    explicit Guide(NavigatorRef other) noexcept : other_(other) {}
    explicit Guide(const BuildingNavigator& navigator) noexcept : round_buildings_(navigator) {}
    Guide(Finder& finder, const navigation::Map& map, navigation::Traveller traveller)
        : on_map_(std::in_place, &finder.on(map), traveller) {
        const auto& layer = navigation::detail::map::data_of(map).layers[traveller.kind];
        has_costs_ = layer.least_cost != layer.greatest_cost;
    }

    [[nodiscard]] NavigatorRef lend() noexcept {
        if (!on_map_) return round_buildings_ ? NavigatorRef(*round_buildings_) : other_;
        return has_costs_ ? NavigatorRef(*on_map_) : NavigatorRef(static_cast<EvenNavigator&>(*on_map_));
    }

private:
    NavigatorRef other_;
    std::optional<CostlyNavigator> on_map_;
    std::optional<BuildingNavigator> round_buildings_;
    bool has_costs_ = false;
};

class Terrain {
public:
    Terrain(const Ground& ground, MapWalls& map_walls, const Buildings& buildings) noexcept
        : ground_(ground), map_walls_(map_walls), buildings_(buildings) {}

    /// Refuses ground that does not serve every kind, and brings a map's walls up to date.
    [[nodiscard]] Result<> prepare(const State& state, Finder& finder) const {
        for (std::size_t kind = 0; kind < state.kinds.size(); ++kind) {
            if (const Result<> served = serves(state.kinds[kind], kind); !served) return served;
        }
        return map() != nullptr ? map_walls_.update(state, *map(), finder.on(*map())) : Result<>();
    }

    /// Or null.
    [[nodiscard]] const navigation::Map* map() const noexcept { return ground_.map_; }
    /// Whether it was given the game's own navigators, which only the calling thread may ask.
    [[nodiscard]] bool is_foreign() const noexcept {
        return !ground_.navigator_.is_open_ground() || !ground_.navigators_.empty();
    }
    /// Whether the game has given no ground, so that buildings are obstacles by themselves.
    [[nodiscard]] bool is_bare() const noexcept {
        return map() == nullptr && !is_foreign() && ground_.walls_ == nullptr;
    }
    /// Whether every straight line can be walked.
    [[nodiscard]] bool is_open() const noexcept {
        return map() == nullptr && !is_foreign() && buildings_.empty();
    }
    /// Whether there is ground to keep to, but no walls that show avoidance where it ends.
    [[nodiscard]] bool lacks_walls() const noexcept { return is_foreign() && ground_.walls_ == nullptr; }

    /// Those that share a navigator have the same number.
    [[nodiscard]] std::uint32_t navigator_of(const KindSettings& kind) const noexcept {
        if (kind.speed == 0) return 0;
        if (map() != nullptr || !ground_.navigators_.empty()) return kind.map_kind;
        return buildings_.empty() ? 0 : buildings_.navigator_for(kind.radius);
    }

    /// That of the ground whose border stops this kind.
    [[nodiscard]] std::uint32_t navigator_of_walls(const KindSettings& kind) const noexcept {
        return map() != nullptr ? map_walls_.smallest_alike(kind.map_kind) : navigator_of(kind);
    }

    [[nodiscard]] Guide guide(Finder& finder, std::uint32_t navigator, std::uint32_t team) const {
        if (map() != nullptr) return {finder, *map(), {navigator, team}};
        if (!buildings_.empty())
            return Guide({buildings_, buildings_.clearance_of(navigator), finder.corners});
        return Guide(ground_.navigators_.empty() ? ground_.navigator_ : ground_.navigators_[navigator]);
    }

    /// The one that lines of fire are tested with.
    [[nodiscard]] Guide guide_for_shots(Finder& finder, std::uint32_t team) const {
        return guide(finder, map() != nullptr ? map_walls_.freest_kind() : 0, team);
    }

    /// How far from a building's true edge its walls may lie.
    [[nodiscard]] float wall_error() const noexcept { return map() != nullptr ? map()->grid().cell_size : 0; }

    /// On a Map: how far the cells that a rectangle blocks reach beyond it, at most.
    [[nodiscard]] float overhang(glm::vec2 centre, glm::vec2 axis, glm::vec2 half_extent) const noexcept {
        const navigation::MapGrid grid = map()->grid();
        const glm::vec2 along(std::abs(axis.x), std::abs(axis.y));
        if (lesser(along.x, along.y) * detail::length(half_extent) > cell_tolerance * grid.cell_size)
            return grid.cell_size * (along.x + along.y);
        const glm::vec2 half = along * half_extent.x + glm::vec2(along.y, along.x) * half_extent.y;
        const glm::vec2 high = (centre + half - grid.origin) / grid.cell_size;
        const glm::vec2 low = (centre - half - grid.origin) / grid.cell_size;
        float most = 0;
        for (const float side : {high.x, high.y, -low.x, -low.y})
            most = greater(most, std::ceil(side - cell_tolerance) - side);
        return most * grid.cell_size;
    }

    /// On a Map: how far the kind's paths keep its centre from walls.
    [[nodiscard]] float clearance_of(const KindSettings& kind) const noexcept {
        return navigation::detail::map::data_of(*map()).layers[kind.map_kind].kind.radius;
    }

    [[nodiscard]] const avoidance::detail::WallSets& walls() const noexcept {
        if (map() != nullptr) return map_walls_.sets();
        return ground_.walls_ != nullptr ? avoidance::detail::sets_of(*ground_.walls_) : buildings_.walls();
    }

    /// Never 0, or other units would not see it.
    [[nodiscard]] std::uint32_t layers_of(const KindSettings& kind, std::uint32_t team) const noexcept {
        return map() != nullptr && kind.speed > 0 ? map_walls_.layers_of(kind.map_kind, team) : 1U << team;
    }

private:
    /// In cells: a shape that reaches less far into one does not block it.
    static constexpr auto cell_tolerance = static_cast<float>(navigation::detail::map::least_overlap);

    [[nodiscard]] Result<> serves(const KindSettings& kind, std::size_t number) const noexcept {
        if (map() == nullptr && ground_.navigators_.empty()) return {};
        const std::size_t count = map() != nullptr ? navigation::detail::map::data_of(*map()).layers.size()
                                                   : ground_.navigators_.size();
        if (navigator_of(kind) >= count) {
            return make_error("kind ", number, " has map_kind ", navigator_of(kind), ", but the ground has ",
                              count, map() != nullptr ? " kinds; see Map::add_kind" : " navigators");
        }
        if (map() == nullptr || kind.speed == 0) return {};
        const float clearance = clearance_of(kind);
        return Validation()
            .that(kind.radius <= clearance, "kind ", number, " has radius ", kind.radius,
                  ", but its map_kind ", kind.map_kind, " has only ", clearance)
            .result();
    }

    const Ground& ground_;
    MapWalls& map_walls_;
    const Buildings& buildings_;
};

} // namespace TACTICA_NAMESPACE::rts::detail
