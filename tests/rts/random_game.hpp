#pragma once

// A game of three teams on a small map, whose players give every kind of order at random, group and ungroup,
// build and raze, raise and lose units, and change sides. What they do depends on the seed and the units, and
// never on the order of the engine's array. A copy goes on as the original does.

#include "tests/rts/game.hpp"

#include <tactica/core/random.hpp>

#include <array>
#include <cmath>

namespace playing {

class RandomGame {
public:
    /// Of the map, in cells of a metre.
    static constexpr int side = 96;
    static constexpr std::uint32_t teams = 3;

    struct Building {
        std::uint64_t id = 0;
        navigation::Cells cells{};
        navigation::Teams open_to = 0;
        /// The unit that it is, or 0 for a wall or a gate.
        std::uint64_t tower = 0;
    };

    Game game{{.updates_per_second = 10, .planning_budget = 200, .tile_size = 32}};
    std::vector<Building> buildings;
    /// Where the last call of `act` put up a building or changed a gate, if it did.
    std::optional<navigation::Cells> just_built;

    RandomGame(std::uint64_t seed, std::size_t unit_count) : random_(seed), unit_count_(unit_count) {
        game.dt = 1.0f / 30;
        game.buries = false;
        make_map();
        add_kinds();
        while (game.units.size() < unit_count) raise_company();
    }

    /// The players' part of a tick. Returns whether they did anything.
    bool act() {
        just_built.reset();
        if (!random_.chance(6 * game.dt) && game.dt > 0) return false;
        if (game.dt == 0) game.dt = 1.0f / 30;
        list_living();
        const std::uint32_t choice = random_.below(100);
        if (living_.empty() || (choice < 25 && game.units.size() < unit_count_)) {
            raise_company();
        } else if (choice < 70) {
            give_order();
        } else if (choice < 84) {
            regroup();
        } else if (choice < 90) {
            edit_map();
        } else if (choice < 96) {
            harm_someone();
        } else {
            change_rules();
        }
        return true;
    }

    /// The engine's part before a step: fog, and taking away the dead, who lie for a while.
    void prepare() {
        if (ticks_++ % 16 != 0) return;
        std::erase_if(game.units, [&](const Unit& unit) { return unit.health <= 0 && ticks_ % 64 == 1; });
        for (std::size_t i = buildings.size(); i-- > 0;) {
            if (buildings[i].tower != 0 && game.find(buildings[i].tower) == nullptr) raze(i);
        }
        cast_fog();
    }

    rts::Report play(tactica::ExecutorRef executor = {}) {
        act();
        prepare();
        return game.tick(executor);
    }

    /// A patrol is the one order that never ends by itself.
    void stop_patrols() {
        if (game.dt == 0) game.dt = 1.0f / 30;
        list_living();
        std::erase_if(living_, [&](std::uint64_t id) {
            return !std::holds_alternative<rts::Patrol>(sure(game.world.inspect(id)).order);
        });
        sure(game.world.order(living_, rts::Stop{}));
    }

    /// Whether a unit's centre may be here, by the cells alone.
    [[nodiscard]] bool is_ground(glm::vec2 point, rts::Kind kind, std::uint32_t team) const {
        if (!(point.x >= 0 && point.y >= 0 && point.x < side && point.y < side)) return false;
        const glm::ivec2 cell(point);
        const std::uint8_t area =
            game.map->grid()
                .areas[static_cast<std::size_t>(cell.y) * side + static_cast<std::size_t>(cell.x)];
        if (area == 0 || (area == marsh && kind == engine)) return false;
        return std::none_of(buildings.begin(), buildings.end(), [&](const Building& building) {
            const navigation::Cells& cells = building.cells;
            return (building.open_to >> team & 1) == 0 && cell.x >= cells.x &&
                   cell.x < cells.x + cells.width && cell.y >= cells.y && cell.y < cells.y + cells.height;
        });
    }

    [[nodiscard]] static bool can_move(const Unit& unit) { return unit.kind != tower && unit.health > 0; }

private:
    static constexpr std::uint8_t road = 2;
    static constexpr std::uint8_t marsh = 3;
    static constexpr rts::Kind engine{4};
    static constexpr rts::Kind tower{5};

    /// A wall with three gaps, rocks, a marsh, a road, and a yard that has no way in.
    void make_map() {
        std::vector<std::uint8_t> areas(std::size_t{side} * side, 1);
        const auto fill = [&](navigation::Cells cells, std::uint8_t area) {
            for (int y = cells.y; y < cells.y + cells.height; ++y)
                std::fill_n(areas.begin() + (std::ptrdiff_t{y} * side + cells.x), cells.width, area);
        };
        fill({0, 44, side, 5}, road);
        fill({14, 66, 16, 14}, marsh);
        for (const auto& [from, to] : {std::pair(0, 14), {17, 42}, {51, 74}, {79, side}})
            fill({47, from, 2, to - from}, 0);
        fill({78, 8, 11, 11}, 0);
        fill({79, 9, 9, 9}, 1);
        for (int rock = 0; rock < 12; ++rock) fill(random_cells(5), 0);
        game.map = sure(navigation::Map::create({side, side, areas}));
        const std::array<navigation::AreaCost, 2> costs{{{road, 0.6f}, {marsh, 3}}};
        const std::array barred{marsh};
        sure(game.map->add_kind({.radius = 0.35f}));
        sure(game.map->add_kind({.radius = 0.6f, .costs = costs}));
        sure(game.map->add_kind({.radius = 1.1f, .barred_areas = barred}));
    }

    /// Swordsmen, archers, workers, riders, engines and towers.
    void add_kinds() {
        using tactica::formation::Role;
        game.add_kind({.range = 0.2f, .damage = 4, .role = Role::front});
        game.add_kind({.radius = 0.3f, .range = 7, .cooldown = 1.5f, .damage = 3, .role = Role::rear});
        game.add_kind({.radius = 0.25f, .speed = 2.5f, .acceleration = 8, .damage = 0});
        game.add_kind({.radius = 0.6f,
                       .speed = 5,
                       .acceleration = 6,
                       .turn_rate = 3,
                       .moves_along_facing = true,
                       .range = 0.4f,
                       .damage = 6,
                       .map_kind = 1});
        game.add_kind({.radius = 1.1f,
                       .speed = 2,
                       .turn_rate = 1,
                       .range = 14,
                       .least_range = 3,
                       .cooldown = 4,
                       .damage = 15,
                       .fires_over_walls = true,
                       .map_kind = 2});
        game.add_kind({.radius = 0, .speed = 0, .range = 8, .damage = 3, .half_extent = {1.5f, 1.5f}});
    }

    [[nodiscard]] int below(int count) {
        return static_cast<int>(random_.below(static_cast<std::uint32_t>(count)));
    }
    [[nodiscard]] std::size_t index_in(const auto& list) {
        return random_.below(static_cast<std::uint32_t>(list.size()));
    }
    [[nodiscard]] std::uint64_t anyone() { return living_[index_in(living_)]; }

    /// A few are off the map.
    [[nodiscard]] glm::vec2 random_point() {
        const float x = random_.uniform(-2.0f, side + 2.0f);
        return {x, random_.uniform(-2.0f, side + 2.0f)};
    }

    [[nodiscard]] navigation::Cells random_cells(int longest) {
        return {below(side - longest), below(side - longest), 1 + below(longest), 1 + below(longest)};
    }

    void list_living() {
        living_.clear();
        for (const Unit& unit : game.units) {
            if (unit.health > 0) living_.push_back(unit.id);
        }
        std::sort(living_.begin(), living_.end());
    }

    /// A team sees the square that a unit of it is in, and the eight around.
    void cast_fog() {
        constexpr std::size_t across = 8;
        const auto square_of = [](glm::vec2 point) {
            const auto along = [](float x) {
                return 1 + static_cast<std::size_t>(std::clamp(x / 16, 0.0f, 5.0f));
            };
            return along(point.y) * across + along(point.x);
        };
        std::array<std::uint32_t, across * across> seen_by{};
        for (const Unit& unit : game.units) {
            for (std::size_t i = 0; i < 9 && unit.health > 0; ++i)
                seen_by[square_of(unit.position) + i / 3 * across + i % 3 - across - 1] |= 1U << unit.team;
        }
        for (Unit& unit : game.units) unit.seen_by = seen_by[square_of(unit.position)];
    }

    [[nodiscard]] bool has_room(const rts::NewUnit& unit, float radius) const {
        for (int i = 0; i < 9; ++i) {
            const int row = i / 3;
            if (!is_ground(unit.position + glm::vec2(i % 3 - 1, row - 1) * radius, unit.kind, unit.team))
                return false;
        }
        return std::none_of(game.units.begin(), game.units.end(), [&](const Unit& other) {
            return tactica::detail::distance(other.position, unit.position) < radius + other.radius;
        });
    }

    void raise_company() {
        constexpr std::array<std::uint32_t, 8> mix{0, 0, 1, 1, 2, 3, 3, 4};
        const rts::Kind kind{mix[index_in(mix)]};
        const float radius = game.kinds[static_cast<std::size_t>(kind)].radius;
        const std::uint32_t team = random_.below(teams);
        const glm::vec2 corner = random_point();
        Ids ids;
        for (int i = below(kind == engine ? 3 : 24); i >= 0; --i) {
            const int row = i / 5;
            const rts::NewUnit unit{kind, team, corner + glm::vec2(i % 5, row) * (3 * radius)};
            if (has_room(unit, radius)) ids.push_back(game.spawn(unit));
        }
        if (!ids.empty() && random_.chance(0.6f)) sure(game.world.group(ids, random_group_settings()));
    }

    /// One unit, its group, those of its team that are near it, or its whole team.
    [[nodiscard]] Ids select() {
        const Unit first = *game.find(anyone());
        const auto group = sure(game.world.inspect(first.id)).group;
        const int choice = below(20);
        if (choice < 2) return {first.id};
        if (choice < 9 && group)
            return {game.world.members(*group).begin(), game.world.members(*group).end()};
        const float reach = choice == 19 ? 1000 : random_.uniform(2.0f, 20.0f);
        Ids ids;
        for (const Unit& unit : game.units) {
            if (unit.team == first.team && tactica::detail::distance(unit.position, first.position) < reach)
                ids.push_back(unit.id);
        }
        std::sort(ids.begin(), ids.end());
        return ids;
    }

    void give_order() {
        const Ids ids = select();
        const glm::vec2 goal = random_point();
        const glm::vec2 facing = random_.chance(0.3f) ? random_point() - goal : glm::vec2(0);
        const std::uint64_t target = anyone();
        const glm::vec2 along = (random_point() - goal) * 0.2f;
        const std::array stroke{goal - along, goal + facing * 0.05f, goal + along};
        const std::array<rts::Order, 12> orders{rts::Stop{},           rts::Hold{},
                                                rts::Move{goal},       rts::Move{goal, facing},
                                                rts::AttackMove{goal}, rts::AttackMove{goal, facing},
                                                rts::Attack{target},   rts::Patrol{goal},
                                                rts::Guard{target},    rts::Follow{target},
                                                rts::FormLine{stroke}, rts::Move{goal}};
        const rts::Order& order = orders[index_in(orders)];
        const bool has_short_queues = std::all_of(ids.begin(), ids.end(), [&](std::uint64_t id) {
            return sure(game.world.inspect(id)).queued < 4;
        });
        sure(random_.chance(0.3f) && has_short_queues ? game.world.queue(ids, order)
                                                      : game.world.order(ids, order));
    }

    [[nodiscard]] rts::GroupSettings random_group_settings() {
        namespace combat = tactica::combat;
        using tactica::formation::Shape;
        constexpr std::array shapes{Shape::ranks,  Shape::ranks,         Shape::ranks, Shape::line,
                                    Shape::column, Shape::hollow_square, Shape::circle};
        rts::GroupSettings settings{{.shape = shapes[index_in(shapes)], .units_per_line = 3 + below(6)}};
        const auto selection = static_cast<combat::TargetSelection>(
            below(combat::detail::enumerator_count<combat::TargetSelection>));
        const auto behaviour =
            static_cast<combat::Behaviour>(below(combat::detail::enumerator_count<combat::Behaviour>));
        if (random_.chance(0.3f) && selection != combat::TargetSelection::custom)
            settings.selection = selection;
        if (random_.chance(0.3f) && behaviour != combat::Behaviour::custom) settings.behaviour = behaviour;
        if (random_.chance(0.2f)) settings.speed_share = 0.7f;
        return settings;
    }

    void regroup() {
        Ids ids = select();
        std::erase_if(ids, [&](std::uint64_t id) { return !can_move(*game.find(id)); });
        if (ids.empty()) return;
        const auto group = sure(game.world.inspect(ids[0])).group;
        const int choice = below(4);
        if (choice == 0) return sure(game.world.ungroup(ids));
        if (choice == 1 && group) return sure(game.world.set_group_settings(*group, random_group_settings()));
        sure(game.world.group(ids, random_group_settings()));
    }

    void tell(tactica::Result<navigation::MapChange> change) {
        sure(game.world.map_changed(sure(std::move(change))));
    }

    void raze(std::size_t index) {
        tell(game.map->remove(buildings[index].id));
        if (Unit* const unit = game.find(buildings[index].tower)) unit->health = 0;
        buildings.erase(buildings.begin() + static_cast<std::ptrdiff_t>(index));
    }

    /// A building goes up wherever it falls, also on units.
    void edit_map() {
        if (below(10) < static_cast<int>(buildings.size())) {
            const std::size_t index = index_in(buildings);
            Building& building = buildings[index];
            if (building.open_to == 0 || random_.chance(0.5f)) return raze(index);
            just_built = building.cells;
            building.open_to = 1 + random_.below(7);
            return tell(game.map->set_open_to(building.id, building.open_to));
        }
        Building building{.id = ++buildings_made_, .cells = random_cells(7)};
        const int choice = below(4);
        if (choice == 0) building = {building.id, {47, 42, 2, 9}, 1 + random_.below(7)};
        if (choice == 1) {
            building.cells = {below(side - 3), below(side - 3), 3, 3};
            const glm::vec2 centre = glm::vec2(building.cells.x, building.cells.y) + 1.5f;
            building.tower = game.spawn({tower, random_.below(teams), centre}, 100);
        }
        buildings.push_back(building);
        just_built = building.cells;
        tell(game.map->place(building.id, building.cells, building.open_to));
    }

    void harm_someone() {
        const int choice = below(4);
        for (const std::uint64_t id : choice == 0 ? select() : Ids{anyone()}) {
            if (choice == 0 && random_.chance(0.5f)) continue;
            if (choice == 1) sure(game.world.remove(id));
            if (choice == 1 || choice == 2) {
                std::erase_if(game.units, [&](const Unit& unit) { return unit.id == id; });
            } else {
                game.find(id)->health = 0;
            }
        }
    }

    /// An alliance, the rate of updates, the length of a tick, or a pause.
    void change_rules() {
        constexpr std::array rates{10.0f, 10.0f, 10.0f, 10.0f, 20.0f, 30.0f};
        constexpr std::array ticks{0.0f, 1.0f / 60, 1.0f / 30, 1.0f / 20, 1.0f / 20, 0.1f};
        rts::Settings settings = game.world.settings();
        const std::uint32_t team = random_.below(teams);
        const std::uint32_t other = (team + 1) % teams;
        settings.combat.allies[team] ^= 1U << other;
        if (random_.chance(0.9f)) {
            settings.combat.allies[other] &= ~(1U << team);
            settings.combat.allies[other] |= (settings.combat.allies[team] >> other & 1) << team;
        }
        settings.updates_per_second = rates[index_in(rates)];
        sure(game.world.set_settings(settings));
        game.dt = ticks[index_in(ticks)];
    }

    tactica::Random random_;
    std::size_t unit_count_;
    Ids living_;
    std::uint64_t buildings_made_ = 0;
    std::uint64_t ticks_ = 0;
};

} // namespace playing
