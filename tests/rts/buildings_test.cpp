#include "tests/rts/scene.hpp"

#include <tactica/core/random.hpp>
#include <tactica/rts/detail/building_ways.hpp>

namespace {

using namespace playing;

/// Open ground with buildings.
struct Town : Scene {
    std::uint64_t raise(glm::vec2 position, glm::vec2 half_extent, std::uint32_t team = 0,
                        glm::vec2 facing = {1, 0}, float radius = 0) {
        const rts::Kind kind =
            add_kind({.radius = radius, .speed = 0, .damage = 0, .half_extent = half_extent});
        return spawn({.kind = kind, .team = team, .position = position, .facing = facing}, 20);
    }

    /// The least gap between a unit and a living building.
    [[nodiscard]] float least_gap() const {
        float least = 1e9f;
        for (const Unit& building : units) {
            const glm::vec2 half = kinds[static_cast<std::size_t>(building.kind)].half_extent;
            if (half == glm::vec2(0) || building.health <= 0) continue;
            for (const Unit& unit : units) {
                if (kinds[static_cast<std::size_t>(unit.kind)].speed == 0) continue;
                const glm::vec2 offset = unit.position - building.position;
                const glm::vec2 within(glm::dot(offset, building.facing),
                                       tactica::detail::cross(building.facing, offset));
                least = std::min(least, glm::length(glm::max(glm::abs(within) - half, 0.0f)) - unit.radius -
                                            building.radius);
            }
        }
        return least;
    }

    /// Until each of them has had an event. Returns the least gap on the way.
    float run_to_end(const Ids& ids, float seconds) {
        float least = 1e9f;
        run_until(seconds, [&] {
            least = std::min(least, least_gap());
            return events.size() >= ids.size();
        });
        return least;
    }
};

TEST_CASE("units and groups go round a building, also one that is raised in their way") {
    for (const Party party : parties) {
        for (const float delay : {0.0f, 2.0f}) {
            CAPTURE(party);
            CAPTURE(delay);
            Town town;
            const Ids ids = town.muster(party, {.kind = town.sword});
            town.order(ids, rts::Move{{40, 0}});
            town.run(delay);
            const std::uint64_t hall = town.raise({20, 0}, {9, 3}, 0, {1, 4});
            CHECK(town.run_to_end(ids, 25) > -0.02f);
            CHECK(town.each_had(ids, {Outcome::arrived}));
            CHECK(town.at(hall) == glm::vec2(20, 0));
        }
    }
}

TEST_CASE("a ring of many pieces keeps units in until one piece dies, and again once it is healed") {
    for (const Party party : parties) {
        CAPTURE(party);
        Town town;
        town.buries = false;
        Ids ring;
        for (int i = 0; i < 28; ++i) {
            const float angle = 6.2831853f * static_cast<float>(i) / 28;
            const glm::vec2 out(std::cos(angle), std::sin(angle));
            ring.push_back(town.raise(out * 12.0f, {0.3f, 1.4f}, 0, out));
        }
        const Ids ids = town.muster(party, {.kind = town.sword});
        const auto send = [&](glm::vec2 goal, Outcome outcome) {
            town.events.clear();
            town.order(ids, rts::Move{goal});
            CHECK(town.run_to_end(ids, 60) > -0.02f);
            CHECK(town.each_had(ids, {outcome}));
        };
        send({25, 0}, Outcome::blocked);
        CHECK(town.distance(ids, {11.5f, 0}) < 4.5f);
        town.find(ring[12])->health = 0;
        send({25, 0}, Outcome::arrived);
        town.find(ring[12])->health = 1;
        send({0, 0}, Outcome::blocked);
    }
}

TEST_CASE("melee reaches a building from every side, and walks on over it once it has fallen") {
    for (const Party party : parties) {
        for (const glm::vec2 from : {glm::vec2(-20, 0), glm::vec2(16, 14), glm::vec2(1, -18)}) {
            for (const float rounding : {0.0f, 1.0f}) {
                CAPTURE(party);
                CAPTURE(from.x);
                CAPTURE(rounding);
                Town town;
                const std::uint64_t keep = town.raise({0, 0}, {4, 2}, 1, {1, 0}, rounding);
                town.find(keep)->health = 1e6f;
                const Ids ids = town.muster(party, {.kind = town.sword, .position = from});
                town.order(ids, rts::Attack{keep});
                town.queue(ids, rts::Move{{0, 0}});
                // One of a group may be left before a gap between two others that is just too narrow.
                const std::size_t strikers = ids.size() - (party == Party::group ? 1 : 0);
                CHECK(town.run_until(20, [&] { return town.shots.size() >= strikers; }));
                CHECK(town.least_gap() > -0.02f);
                town.find(keep)->health = 0;
                CHECK(town.settles(15));
                CHECK(town.each_had(ids, {Outcome::target_lost, Outcome::arrived}));
            }
        }
    }
}

TEST_CASE("a building stops the arrows that are not meant for it") {
    Town town;
    const std::uint64_t wall = town.raise({3, 0}, {0.5f, 6}, 1);
    const std::uint64_t hidden = town.spawn({.kind = town.dummy, .team = 1, .position = {5, 0}});
    town.order({town.spawn({.kind = town.add_kind({.range = 8,
                                                   .cooldown = 0.1f,
                                                   .selection = tactica::combat::TargetSelection::focus})})},
               rts::Hold{});
    town.find(hidden)->health = 5;
    CHECK(town.run_until(3, [&] { return town.find(wall) == nullptr; }));
    CHECK(town.find(hidden)->health == 5);
    CHECK(town.run_until(1, [&] { return town.find(hidden) == nullptr; }));
}

TEST_CASE("a large unit goes round a gap between buildings that a small one goes through") {
    Town town;
    town.raise({10, 6}, {1, 5});
    town.raise({10, -6}, {1, 5});
    const Ids ids{town.spawn({.kind = town.sword, .position = {4, 0}}),
                  town.spawn({.kind = town.add_kind({.radius = 1.5f})})};
    town.order(ids, rts::Move{{20, 0}});
    glm::vec2 furthest(0);
    town.run(15, [&] {
        furthest = glm::max(furthest, glm::abs(glm::vec2(town.at(ids[0]).y, town.at(ids[1]).y)));
    });
    CHECK(furthest[0] < 2);
    CHECK(furthest[1] > 12.4f);
    CHECK(town.each_had(ids, {Outcome::arrived}));
}

TEST_CASE("units leave a block of buildings that is raised on them") {
    for (const Party party : parties) {
        Town town;
        town.muster(party, {.kind = town.sword});
        town.run(1);
        for (int i = 0; i < 9; ++i) town.raise(glm::vec2(i % 3 - 1, i / 3 - 1) * 3.0f, {1.5f, 1.5f});
        CHECK(town.run_until(3, [&] { return town.least_gap() > -0.02f; }));
        CHECK(town.settles(30));
        CHECK(town.least_gap() > -0.02f);
    }
}

TEST_CASE("a step in which a building falls allocates nothing") {
    Town town;
    for (int i = 0; i < 12; ++i) town.raise({10, 3 * i - 18}, {1, 1.5f});
    const Ids ids = joined(town.muster(Party::group, {.kind = town.sword}),
                           town.muster(Party::loose, {.kind = town.sword, .position = {0, 6}}));
    town.order(ids, rts::Move{{20, 0}});
    town.run(2);
    town.units[6].health = 0;
    const Town before = town;
    town.run(2);
    town = before;
    CHECK(support::runs_cleanly([&] {
        for (int tick = 0; tick < 120; ++tick) town.tick();
    }));
}

/// The shortest way over all the corners, by Bellman and Ford; infinite if there is none.
float shortest_way(const rts::detail::Buildings& buildings, float clearance, glm::vec2 from, glm::vec2 to) {
    std::vector<glm::vec2> points{from, to};
    for (std::uint32_t i = 0; i < 4 * buildings.size(); ++i)
        points.push_back(buildings.outline(i / 4, clearance * 1.2f).box().corner(static_cast<int>(i % 4)));
    std::vector<float> lengths(points.size(), support::infinity);
    lengths[0] = 0;
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (std::size_t a = 0; a < points.size(); ++a) {
            for (std::size_t b = 0; b < points.size() && lengths[a] < support::infinity; ++b) {
                const float length = lengths[a] + glm::distance(points[a], points[b]);
                if (length >= lengths[b] || buildings.first_hit(points[a], points[b], clearance)) continue;
                lengths[b] = length;
                has_changed = true;
            }
        }
    }
    return lengths[1];
}

TEST_CASE(
    "among buildings at random, a path is clear, is found if there is one, and is nearly the shortest") {
    tactica::Random random(11);
    constexpr float clearance = 0.4f;
    int found = 0;
    for (int town = 0; town < 40; ++town) {
        CAPTURE(town);
        const auto point = [&] { return glm::vec2{random.uniform(-15, 15), random.uniform(-15, 15)}; };
        rts::detail::State state;
        for (std::uint64_t id = 0; id < 18; ++id)
            state.sites.push_back({id,
                                   point(),
                                   town % 2 == 0 ? glm::normalize(point()) : glm::vec2(id % 2, 1 - id % 2),
                                   {random.uniform(1, 7), random.uniform(0, 1.5f)}});
        rts::detail::Buildings buildings;
        buildings.update(state);
        rts::detail::CornerSearch search;
        rts::detail::BuildingNavigator navigator(buildings, clearance, search);
        const glm::vec2 from = buildings.nearest_point(point(), clearance);
        const glm::vec2 to = buildings.nearest_point(point(), clearance);
        CHECK(buildings.holder_of(from, clearance) == rts::detail::none);
        tactica::Path path;
        const tactica::Reach reach = navigator.find_path(from, to, path);
        float length = 0;
        for (std::size_t i = 1; i < path.points.size(); ++i) {
            CHECK(!navigator.walk(path.points[i - 1], path.points[i]).is_blocked);
            length += glm::distance(path.points[i - 1], path.points[i]);
        }
        const float shortest = shortest_way(buildings, clearance, from, to);
        if (shortest == support::infinity) continue;
        ++found;
        CHECK(reach == tactica::Reach::complete);
        CHECK(length <= 1.15f * shortest);
    }
    CHECK(found > 20);
}

} // namespace
