// Two teams walk to and fro across a town while buildings go up. They prefer roads and keep out of the swamp,
// and only one team may use the gate. After each building, only the units whose paths it touched plan again.

#include "examples/support/arguments.hpp"
#include "picture.hpp"
#include "town.hpp"

#include <tactica/avoidance.hpp>
#include <tactica/core/random.hpp>
#include <tactica/navigation.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

namespace {

using namespace tactica;
using town::Unit;

constexpr float dt = 1.0f / 30;
constexpr int ticks_a_building = 45;
constexpr std::uint32_t unit_count = 12;
constexpr navigation::FollowSettings walking{.speed = 7, .arrival_distance = 1, .stray_distance = 1.5f};

class Game {
public:
    std::vector<Unit> units;

    Game(navigation::Map& map, float radius) : map_(map), radius_(radius) {
        for (std::uint32_t i = 0; i < unit_count; ++i) {
            const float y = (static_cast<float>(i) + 0.5f) * town::height / unit_count;
            const glm::vec2 start(i % 4 < 2 ? 3 : town::width - 3, y);
            units.push_back({.team = i % 2, .position = start, .follower = {.goal = across_from(start)}});
        }
    }

    /// Each team has a layer and walls of its own, so that the gate stops only one of them.
    [[nodiscard]] Result<> fetch_walls(std::uint32_t tile) {
        for (const std::uint32_t team : {0U, 1U}) {
            if (const Result<> served = finder_.set_traveller({.team = team}); !served) return served;
            if (const Result<> set = walls_.assign_tile(tile, finder_.walls(tile), 1U << team); !set)
                return set;
        }
        return {};
    }

    /// Returns how many units plan again.
    [[nodiscard]] Result<int> build(std::uint64_t id, const navigation::Shape& shape, float seconds) {
        const Result<navigation::MapChange> change = map_.place(id, shape);
        if (!change) return change.error();
        for (const std::uint32_t tile : change->tiles) {
            if (const Result<> fetched = fetch_walls(tile); !fetched) return fetched.error();
        }
        int touched = 0;
        for (Unit& unit : units) {
            if (const Result<> served = finder_.set_traveller({.team = unit.team}); !served)
                return served.error();
            if (!finder_.is_touched(unit.follower.points_ahead(), *change)) continue;
            unit.follower = {.goal = unit.follower.goal};
            unit.touched_at = seconds;
            ++touched;
        }
        return touched;
    }

    [[nodiscard]] Result<> tick() {
        for (Unit& unit : units) {
            if (const Result<> aimed = aim(unit); !aimed) return aimed;
        }
        const auto report =
            crowd_.step({.positions = view(units, &Unit::position),
                         .velocities = view(units, &Unit::velocity),
                         .wanted_velocities = view(units, &Unit::wanted_velocity),
                         .radii = radius_,
                         .top_speeds = walking.speed,
                         .layers = view(units, [](const Unit& unit) { return 1U << unit.team; })},
                        dt, walls_);
        if (!report) return report.error();
        for (Unit& unit : units) unit.position += unit.velocity * dt;
        return {};
    }

    [[nodiscard]] int crossings() const { return crossings_; }

private:
    [[nodiscard]] static glm::vec2 across_from(glm::vec2 point) {
        return glm::vec2(town::width, town::height) - point;
    }

    [[nodiscard]] Result<> aim(Unit& unit) {
        if (unit.follower.progress == navigation::Progress::arrived) {
            unit.follower.goal = across_from(unit.follower.goal);
            ++crossings_;
        }
        if (const Result<> served = finder_.set_traveller({.team = unit.team}); !served) return served;
        const Result<glm::vec2> wanted =
            navigation::follow(unit.follower, unit.position, dt, finder_, scratch_, walking);
        if (!wanted) return wanted.error();
        unit.wanted_velocity = *wanted;
        return {};
    }

    navigation::Map& map_;
    float radius_;
    navigation::MapPathfinder finder_{map_};
    Path scratch_;
    avoidance::Crowd crowd_ = *avoidance::Crowd::create({.horizon = 0.7f});
    avoidance::Walls walls_;
    int crossings_ = 0;
};

/// A seeded house on either side of the wall, on which no unit stands.
navigation::RotatedRectangle choose_house(const std::vector<Unit>& units, float radius, Random& random) {
    for (;;) {
        navigation::RotatedRectangle house;
        house.centre.x = random.uniform(12, 38) + (random.chance(0.5f) ? 46.0f : 0.0f);
        house.centre.y = random.uniform(3, town::height - 3);
        house.size = {random.uniform(3, 6), 3};
        if (random.chance(0.4f)) house.facing = {1, random.uniform(-2, 2)};
        const auto is_near = [&](const Unit& unit) {
            return glm::distance(unit.position, house.centre) < 5 + radius;
        };
        if (std::none_of(units.begin(), units.end(), is_near)) return house;
    }
}

Result<> play(int buildings, float radius, const example::Arguments& arguments) {
    Result<navigation::Map> map = town::create_map(radius);
    if (!map) return map.error();
    Game game(*map, radius);
    for (std::uint32_t tile = 0; tile < map->tile_count(); ++tile) {
        if (const Result<> fetched = game.fetch_walls(tile); !fetched) return fetched;
    }
    Picture picture(*map);
    Random random(arguments.seed);
    std::string caption;
    int replans = 0;
    for (int tick = 0; tick < (buildings + 1) * ticks_a_building; ++tick) {
        const float seconds = static_cast<float>(tick) * dt;
        if (tick > 0 && tick % ticks_a_building == 0) {
            const auto id = static_cast<std::uint64_t>(tick / ticks_a_building);
            const navigation::Shape house = choose_house(game.units, radius, random);
            const Result<int> touched = game.build(id, house, seconds);
            if (!touched) return touched.error();
            picture.add_building(house);
            replans += *touched;
            caption = "Building " + std::to_string(id) + " touched " + std::to_string(*touched) + " of " +
                      std::to_string(unit_count) + " paths";
        }
        if (const Result<> ticked = game.tick(); !ticked) return ticked;
        if (tick % 3 == 0) picture.draw(game.units, radius, seconds, caption);
    }
    std::printf("%u units crossed the town %d times. %d buildings made them plan again %d times.\n",
                unit_count, game.crossings(), buildings, replans);
    return picture.save(arguments.out);
}

} // namespace

int main(int argc, char** argv) {
    int buildings = 30;
    float radius = 0.7f;
    example::Arguments arguments("paths",
                                 "Two teams cross a town with roads and a gate while buildings go up.");
    arguments.number("--buildings", buildings, 1, 100, "how many go up");
    arguments.number("--radius", radius, 0, 2, "the units' radius, in cells");
    if (const auto status = arguments.parse(argc, argv)) return *status;

    const Result<> played = play(buildings, radius, arguments);
    return played ? 0 : arguments.refuse(played.error().message);
}
