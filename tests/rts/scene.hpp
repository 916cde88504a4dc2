#pragma once

// A Game that keeps its events and shots, with a map drawn from rectangles and some measures of its units.

#include "tests/rts/game.hpp"
#include "tests/support/helpers.hpp"

#include <doctest/doctest.h>
#include <glm/geometric.hpp>

#include <array>
#include <map>
#include <span>

namespace playing {

using rts::Activity;
using rts::Outcome;

/// Whether units stand alone or in one group. A case that holds for both runs for each.
enum class Party : std::uint8_t { loose, group };
inline constexpr std::array parties{Party::loose, Party::group};

struct Scene : Game {
    static constexpr std::uint8_t grass = 1, water = 2, swamp = 3;

    rts::Kind sword = add_kind({});
    rts::Kind bow = add_kind({.range = 8});
    rts::Kind dummy = add_kind({.damage = 0});
    std::vector<rts::Event> events;
    /// By who fired.
    std::map<std::uint64_t, int> shots;
    std::size_t planned = 0;

    explicit Scene(const rts::Settings& settings = {}) : Game(settings) {}

    /// Grass from (0, 0). Kind 0 walks, and kind 1 is for shots, which cross water.
    void lay_map(int width, int height) {
        const std::vector<std::uint8_t> cells(static_cast<std::size_t>(width * height), grass);
        map = sure(navigation::Map::create({.width = width, .height = height, .areas = cells}));
        sure(map->add_kind({.radius = 0.35f, .barred_areas = std::array{water}}));
        sure(map->add_kind({}));
    }

    void build(std::uint64_t id, navigation::Cells cells, navigation::Teams open_to = 0) {
        sure(world.map_changed(sure(map->place(id, cells, open_to))));
    }
    void raze(std::uint64_t id) { sure(world.map_changed(sure(map->remove(id)))); }
    void paint(navigation::Cells cells, std::uint8_t area) {
        sure(world.map_changed(sure(map->paint(cells, area))));
    }

    /// Twelve in a group that has formed up, or three loose.
    Ids muster(Party party, const rts::NewUnit& unit,
               const rts::GroupSettings& settings = {.layout = {.units_per_line = 4}}) {
        Ids ids = party == Party::group ? spawn_block(unit, 3, 4) : spawn_block(unit, 1, 3);
        if (party == Party::group) sure(world.group(ids, settings));
        return ids;
    }

    void order(const Ids& ids, const rts::Order& order) { sure(world.order(ids, order)); }
    void queue(const Ids& ids, const rts::Order& order) { sure(world.queue(ids, order)); }

    void step_on(const rts::Ground& on) {
        planned += tick_on(on).planned;
        events.insert(events.end(), world.events().begin(), world.events().end());
        for (const rts::Shot& shot : world.shots()) ++shots[shot.from];
    }

    /// Whether `is_done()`, which is asked after each tick, came true in time.
    bool run_until(float seconds, const auto& is_done) {
        for (float time = 0; time < seconds; time += dt) {
            step_on(ground());
            if (is_done()) return true;
        }
        return false;
    }

    void run(float seconds, const auto& after_each_tick) {
        run_until(seconds, [&] { return after_each_tick(), false; });
    }
    void run(float seconds) {
        run(seconds, [] {});
    }

    /// Whether, in that time, all come to stand for two seconds with nothing planned and no fight.
    bool settles(float seconds) {
        float calm = 0;
        std::size_t planned_before = planned;
        return run_until(seconds, [&] {
            const bool stands = std::all_of(units.begin(), units.end(), [&](const Unit& unit) {
                return glm::length(unit.velocity) < 0.02f && info(unit.id).activity != Activity::fighting;
            });
            calm = std::exchange(planned_before, planned) == planned && stands ? calm + dt : 0;
            return calm >= 2;
        });
    }

    [[nodiscard]] glm::vec2 at(std::uint64_t id) { return find(id)->position; }
    [[nodiscard]] rts::UnitInfo info(std::uint64_t id) const { return sure(world.inspect(id)); }

    [[nodiscard]] glm::vec2 middle(const Ids& ids) {
        glm::vec2 sum(0);
        for (const std::uint64_t id : ids) sum += at(id);
        return sum / static_cast<float>(ids.size());
    }

    /// Of the one that is furthest from it.
    [[nodiscard]] float distance(const Ids& ids, glm::vec2 point) {
        float most = 0;
        for (const std::uint64_t id : ids) most = std::max(most, glm::distance(at(id), point));
        return most;
    }

    /// The size of the box round their centres.
    [[nodiscard]] glm::vec2 extent(const Ids& ids) {
        tactica::detail::Box box;
        for (const std::uint64_t id : ids) box.include(at(id));
        return box.high - box.low;
    }

    [[nodiscard]] bool all_are(const Ids& ids, Activity activity) const {
        return std::all_of(ids.begin(), ids.end(),
                           [&](std::uint64_t id) { return info(id).activity == activity; });
    }
    [[nodiscard]] bool any_is(const Ids& ids, Activity activity) const {
        return std::any_of(ids.begin(), ids.end(),
                           [&](std::uint64_t id) { return info(id).activity == activity; });
    }

    template <class Order>
    [[nodiscard]] bool all_have(const Ids& ids) const {
        return std::all_of(ids.begin(), ids.end(),
                           [&](std::uint64_t id) { return std::holds_alternative<Order>(info(id).order); });
    }

    /// Whether each of them has had just these events.
    [[nodiscard]] bool each_had(const Ids& ids, const std::vector<Outcome>& expected) const {
        return std::all_of(ids.begin(), ids.end(), [&](std::uint64_t id) {
            std::vector<Outcome> had;
            for (const rts::Event& event : events) {
                if (event.unit == id) had.push_back(event.outcome);
            }
            if (had != expected)
                MESSAGE("unit ", id, " had ", had.size(), " events, the last ",
                        had.empty() ? -1 : static_cast<int>(had.back()));
            return had == expected;
        });
    }

    [[nodiscard]] int shots_of(const Ids& ids) {
        int count = 0;
        for (const std::uint64_t id : ids) count += shots[id];
        return count;
    }

    /// How far the unit that is furthest off the map's ground for kind 0 is from it.
    [[nodiscard]] float off_ground() const {
        navigation::MapPathfinder finder(*map);
        float most = 0;
        for (const Unit& unit : units) {
            if (kinds[static_cast<std::size_t>(unit.kind)].speed == 0 || unit.health <= 0) continue;
            sure(finder.set_traveller({0, unit.team}));
            most =
                std::max(most, glm::distance(unit.position,
                                             finder.nearest_point(unit.position).value_or(glm::vec2(1e9f))));
        }
        return most;
    }
};

[[nodiscard]] inline Ids joined(Ids first, const Ids& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

} // namespace playing
