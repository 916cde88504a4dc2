#pragma once

// The game's own state, and how it is set up from a Field.

#include "field.hpp"

namespace siege {

inline constexpr int ticks_a_second = 60;
inline constexpr float dt = 1.0f / ticks_a_second;

/// A soldier, an engine or a building.
struct Unit {
    /// Counted from 0. A building has the same id on the map.
    std::uint64_t id = 0;
    glm::vec2 position = glm::vec2(0);
    glm::vec2 velocity = glm::vec2(0);
    float health = 0;
    Type type = Type::foot;
    std::uint8_t team = 0;
    /// Of a building: whether its length lies along y.
    bool is_turned = false;
    /// Of the others. Both sides' companies are numbered together.
    std::uint32_t company = 0;

    [[nodiscard]] glm::vec2 half_extent() const {
        const glm::vec2 half = troop_of(type).kind.half_extent;
        return is_turned ? glm::vec2(half.y, half.x) : half;
    }
};

struct Tally {
    int attackers = 0;
    int defenders = 0;
    int buildings = 0;
};

/// The attackers give up once nine in ten are dead.
[[nodiscard]] inline bool is_beaten_off(const Tally& start, const Tally& now) {
    return now.attackers * 10 <= start.attackers;
}

/// The cells of the road that runs through one plot and on to the next.
[[nodiscard]] inline navigation::Cells road_cells(glm::ivec2 from, glm::ivec2 to) {
    constexpr int width = 6;
    const glm::ivec2 low = glm::min(from, to) * plot_side + (plot_side - width) / 2;
    const glm::ivec2 size = glm::abs(to - from) * plot_side + width;
    return {low.x, low.y, size.x, size.y};
}

class Siege {
public:
    const Field& field;
    rts::World world;
    navigation::Map map;
    std::vector<Unit> units;
    /// The buildings that have fallen.
    std::vector<Unit> ruins;
    std::uint32_t companies = 0;
    tactica::Random random;
    int ticks = 0;

    [[nodiscard]] static Result<Siege> create(const Field& field, std::uint64_t seed) {
        rts::Settings settings{.updates_per_second = 10};
        settings.combat.allies[attackers] = settings.combat.allies[defenders] = 1U << masonry;
        auto world = rts::World::create(settings);
        if (!world) return world.error();
        for (const Troop& troop : troops()) {
            if (const auto kind = world->add_kind(troop.kind); !kind) return kind.error();
        }
        auto map = navigation::Map::create({field.grid.width, field.grid.height, field.grid.walkable});
        if (!map) return map.error();

        Siege game(field, *std::move(world), *std::move(map), seed);
        for (const auto part : {&Siege::build_castle, &Siege::lay_road, &Siege::raise_armies}) {
            if (const auto done = (game.*part)(); !done) return done.error();
        }
        return game;
    }

    [[nodiscard]] float seconds() const { return static_cast<float>(ticks) * dt; }

    [[nodiscard]] bool has_lost_keep() const {
        return std::any_of(ruins.begin(), ruins.end(),
                           [](const Unit& ruin) { return ruin.type == Type::keep; });
    }

    [[nodiscard]] Tally tally() const {
        Tally tally;
        for (const Unit& unit : units)
            ++(is_building(unit.type)   ? tally.buildings
               : unit.team == attackers ? tally.attackers
                                        : tally.defenders);
        return tally;
    }

private:
    Siege(const Field& plan, rts::World new_world, navigation::Map new_map, std::uint64_t seed)
        : field(plan), world(std::move(new_world)), map(std::move(new_map)), random(seed, 1) {}

    Result<> add(Type type, std::uint32_t team, glm::vec2 position, glm::vec2 facing) {
        units.push_back({.id = units.size(),
                         .position = position,
                         .health = troop_of(type).health,
                         .type = type,
                         .team = static_cast<std::uint8_t>(team),
                         .is_turned = facing.y != 0,
                         .company = companies});
        return world.add(
            units.back().id,
            {.kind = static_cast<rts::Kind>(type), .team = team, .position = position, .facing = facing});
    }

    /// A building is a unit, so that it can fight and be fought, and is on the map, so that it blocks the
    /// way.
    Result<> build(Type type, glm::vec2 position, glm::vec2 facing = glm::vec2(1, 0)) {
        const std::uint32_t team = type == Type::wall || type == Type::gate ? masonry : defenders;
        if (const auto added = add(type, team, position, facing); !added) return added;
        const glm::ivec2 low(position - units.back().half_extent()), size(2.0f * units.back().half_extent());
        const navigation::Teams open_to = type == Type::gate ? 1U << defenders : 0;
        const auto placed =
            map.place(units.back().id, navigation::Cells{low.x, low.y, size.x, size.y}, open_to);
        return placed ? Result<>() : placed.error();
    }

    [[nodiscard]] bool has_ground(glm::vec2 middle, glm::vec2 along, int half_length) const {
        for (int i = -half_length; i <= half_length; ++i) {
            const glm::ivec2 cell(glm::floor(middle + along * static_cast<float>(i)));
            if (field.grid.is_walkable(cell.x, cell.y)) return true;
        }
        return false;
    }

    /// A length of wall along one side of a plot, or a gate if the road crosses there.
    Result<> build_side(glm::ivec2 plot, glm::ivec2 out, bool has_tower) {
        const glm::vec2 middle = (middle_of(plot) + middle_of(plot + out)) / 2.0f;
        const glm::vec2 along(-out.y, out.x);
        const glm::vec2 end = middle - along * (plot_side / 2.0f);
        if (has_tower && has_ground(end, along, 0)) {
            if (const auto built = build(Type::tower, end); !built) return built;
        }
        if (!has_ground(middle, along, plot_side / 2)) return {};
        const auto is_road = [&](glm::ivec2 each) {
            return std::find(field.road.begin(), field.road.end(), each) != field.road.end();
        };
        return build(is_road(plot) && is_road(plot + out) ? Type::gate : Type::wall, middle, along);
    }

    Result<> build_castle() {
        for (const glm::ivec2 out : sides) {
            for (int i = -field.reach; i <= field.reach; ++i) {
                const glm::ivec2 plot = field.keep + out * field.reach + glm::ivec2(-out.y, out.x) * i;
                if (const auto built = build_side(plot, out, (i + field.reach) % 3 == 0); !built)
                    return built;
            }
        }
        return build(Type::keep, middle_of(field.keep));
    }

    /// The road is an area of the map. The larger a unit, the further it goes out of its way to use it.
    Result<> lay_road() {
        constexpr std::uint8_t road = 2;
        for (std::size_t i = 1; i < field.road.size(); ++i) {
            const auto painted = map.paint(road_cells(field.road[i - 1], field.road[i]), road);
            if (!painted) return painted.error();
        }
        // These are the troops' `map_kind` 0, 1 and 2.
        for (const auto& [type, cost] :
             {std::pair(Type::foot, 0.8f), {Type::rider, 0.6f}, {Type::engine, 0.4f}}) {
            const std::array costs{navigation::AreaCost{road, cost}};
            const auto kind = map.add_kind({.radius = troop_of(type).kind.radius, .costs = costs});
            if (!kind) return kind.error();
        }
        return {};
    }

    /// Engines stay loose, and the others march as a group.
    Result<> raise(const Company& company, std::uint32_t team, glm::ivec2 plot) {
        const Troop& troop = troop_of(company.type);
        const glm::ivec2 way = team == attackers ? field.keep - plot : plot - field.keep;
        const glm::vec2 ahead =
            glm::sign(std::abs(way.x) >= std::abs(way.y) ? glm::vec2(way.x, 0) : glm::vec2(0, way.y));
        std::vector<std::uint64_t> ids;
        for (int i = 0; i < company.size; ++i) {
            const int rank = i / troop.files;
            const glm::vec2 place =
                glm::vec2(troop.ranks - 1, troop.files - 1) / 2.0f - glm::vec2(rank, i % troop.files);
            const glm::vec2 offset =
                (ahead * place.x + glm::vec2(-ahead.y, ahead.x) * place.y) * troop.spacing;
            if (const auto added = add(company.type, team, middle_of(plot) + offset, ahead); !added)
                return added;
            ids.push_back(units.back().id);
        }
        ++companies;
        if (company.type == Type::engine) return {};
        const auto group = world.group(ids, {.layout = {.units_per_line = troop.files,
                                                        .spacing = troop.spacing,
                                                        .line_spacing = troop.spacing}});
        return group ? Result<>() : group.error();
    }

    Result<> raise_armies() {
        for (const std::uint32_t team : {attackers, defenders}) {
            for (std::size_t i = 0; i < field.armies[team].size(); ++i) {
                if (const auto raised = raise(field.armies[team][i], team, field.plots[team][i]); !raised)
                    return raised;
            }
        }
        return {};
    }
};

} // namespace siege
