// The fast kernels against plain versions.

#include "scene.hpp"
#include "tests/support/helpers.hpp"

#include <tactica/avoidance/detail/kernels.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

using namespace scenes;

namespace {

namespace inner = avoidance::detail;

vec2 point_within(tactica::Random& random, float reach) {
    return {random.uniform(-reach, reach), random.uniform(-reach, reach)};
}

/// The best of a fine lattice of velocities.
std::optional<float> least_distance_by_lattice(const std::vector<inner::HalfPlane<float>>& planes,
                                               vec2 target, float top_speed) {
    std::optional<float> least;
    for (int row = -60; row <= 60; ++row) {
        for (int column = -60; column <= 60; ++column) {
            const vec2 velocity = vec2(column, row) * (top_speed / 60);
            const auto allows = [&](const auto& plane) {
                return plane.shortfall(inner::to_lane(velocity)) <= 0;
            };
            if (length(velocity) > top_speed || !std::all_of(planes.begin(), planes.end(), allows)) continue;
            least = std::min(least.value_or(1e9f), distance(velocity, target));
        }
    }
    return least;
}

} // namespace

TEST_CASE("the chosen velocity is allowed, and no allowed one is nearer the wanted") {
    tactica::Random random(1);
    int found = 0;
    for (int trial = 0; trial < 200; ++trial) {
        std::vector<inner::HalfPlane<float>> planes(1 + random.below(10));
        for (auto& plane : planes) {
            plane.normal = inner::to_lane(tactica::detail::direction_or(point_within(random, 1), vec2(1, 0)));
            plane.bound = random.uniform(-3, 1);
        }
        planes.push_back(planes[0]);
        const vec2 target = point_within(random, 4);
        const auto choice = inner::nearest_allowed<float>(planes, inner::to_lane(target), 3);
        const std::optional<float> least = least_distance_by_lattice(planes, target, 3);
        if (least) REQUIRE(choice.is_found);
        if (!choice.is_found) continue;
        ++found;
        const vec2 velocity(choice.velocity[0], choice.velocity[1]);
        CHECK(length(velocity) < 3.0001f);
        for (const auto& plane : planes) CHECK(plane.shortfall(choice.velocity) < 1e-4f);
        if (least) CHECK(distance(velocity, target) < *least + 1e-4f);
    }
    CHECK(found > 100);
    CHECK(found < 200);
}

TEST_CASE("the neighbours are the nearest by their edges, among those in range and in the mask") {
    tactica::Random random(2);
    for (const std::size_t most : {1U, 7U, 32U}) {
        Scene scene{.walkers = std::vector<Walker>(601)};
        for (Walker& walker : scene.walkers) {
            walker.position = point_within(random, random.chance(0.5f) ? 8 : 60);
            walker.radius = random.chance(0.03f) ? random.uniform(1, 9) : random.uniform(0, 1);
            walker.layers = 1U << random.below(3);
            walker.mask = random.below(8);
        }
        inner::UnitColumns units;
        inner::CrowdColumns extras;
        inner::read_units(scene.units(), units, extras);
        inner::Bodies crowd;
        crowd.sort(units, extras, 5);
        inner::Neighbours neighbours;
        neighbours.prepare(crowd, most);
        inner::find_neighbours(crowd, {0, 601}, neighbours);

        for (std::size_t slot = 0; slot < crowd.size(); ++slot) {
            const Walker& walker = scene.walkers[crowd.grid.order()[slot]];
            const auto to_edge = [&](const Walker& other) {
                return std::max(0.0f, distance(walker.position, other.position) - other.radius);
            };
            std::vector<float> expected;
            for (const Walker& other : scene.walkers) {
                const bool counts = &other != &walker && (walker.mask & other.layers) != 0;
                const float reach = std::max({5.0f, 3 * walker.radius, 3 * other.radius});
                if (counts && distance(walker.position, other.position) <= reach)
                    expected.push_back(to_edge(other));
            }
            std::sort(expected.begin(), expected.end());
            REQUIRE(neighbours.of(slot).size() == std::min(most, expected.size()));
            std::size_t rank = 0;
            for (const std::uint32_t other : neighbours.of(slot)) {
                REQUIRE(to_edge(scene.walkers[crowd.grid.order()[other]]) ==
                        doctest::Approx(expected[rank++]).epsilon(2e-3));
            }
        }
    }
}

TEST_CASE("a search in lanes finds what a search alone does") {
    tactica::Random random(6);
    // At the largest range, there are more candidates than lanes can tell apart.
    for (const float range : {2.0f, 3.0f, 60.0f}) {
        Scene scene{.tells_limits = range > 2};
        scene.add_block({0, 0}, 95, 95, 1, {});
        for (Walker& walker : scene.walkers) {
            walker.velocity = point_within(random, 2);
            walker.acceleration = random.chance(0.2f) ? 1 : 0;
        }
        inner::UnitColumns units;
        inner::CrowdColumns extras;
        inner::read_units(scene.units(), units, extras);
        inner::Bodies crowd;
        crowd.sort(units, extras, range);
        inner::Neighbours in_lanes;
        in_lanes.prepare(crowd, 10);
        inner::Neighbours alone = in_lanes;
        inner::find_neighbours(crowd, {3000, 3200}, in_lanes);
        for (std::uint32_t slot = 3000; slot < 3200; ++slot) {
            inner::search_alone(crowd, slot, alone);
            const auto found = in_lanes.of(slot);
            REQUIRE(found.size() >= 8);
            REQUIRE(std::equal(found.begin(), found.end(), alone.of(slot).begin(), alone.of(slot).end()));
        }
    }
}

TEST_CASE("a giant adds only itself to the candidates of others") {
    const auto candidates_with = [](float radius) {
        Scene scene;
        scene.add_block({0, 0}, 60, 60, 2, {});
        scene.walkers.push_back({.position = {-35, 0}, .radius = radius});
        inner::UnitColumns units;
        inner::CrowdColumns extras;
        inner::read_units(scene.units(), units, extras);
        inner::Bodies crowd;
        crowd.sort(units, extras, 5);
        const std::uint32_t slot = crowd.grid.slot_of(610);
        const auto place = inner::to_lane(crowd.bodies[slot].position());
        inner::Shortlist<float> list({slot, slot + 1});
        for (const inner::Level& level : crowd.levels) list.add(crowd, level, place, level.largest_reach);
        return list.added_count();
    };
    CHECK(candidates_with(30) == candidates_with(0.5f) + 1);
}

TEST_CASE("the wall index finds the walls that a scan does") {
    tactica::Random random(3);
    for (const std::size_t count : {1U, 4U, 5U, 9U, 1000U}) {
        std::vector<tactica::Wall> walls(count);
        for (tactica::Wall& wall : walls) {
            wall.from = point_within(random, 30);
            wall.to = wall.from + point_within(random, random.chance(0.1f) ? 40 : 2);
        }
        inner::WallTree tree;
        tree.build(walls);
        support::require(tree.validate());
        for (int query = 0; query < 50; ++query) {
            const auto box = inner::Box::around(point_within(random, 30), 10);
            std::vector<int> visits(count);
            tree.for_each(box, [&](const inner::Segment& wall) { return ++visits[wall.index] > 0; });
            std::vector<int> expected;
            expected.reserve(count);
            for (const auto& [from, to, clearance] : walls) {
                expected.push_back(
                    std::max(from.x, to.x) >= box.low.x && std::min(from.x, to.x) <= box.high.x &&
                    std::max(from.y, to.y) >= box.low.y && std::min(from.y, to.y) <= box.high.y);
            }
            REQUIRE(visits == expected);
        }
    }
}

TEST_CASE("two units that can dodge get velocities that stay clear until the horizon") {
    tactica::Random random(4);
    int dodges = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        Scene scene{.walkers = std::vector<Walker>(2), .settings = {.horizon = 2, .range = 20, .push = 0}};
        for (Walker& walker : scene.walkers) {
            walker.position = point_within(random, 4);
            walker.velocity = point_within(random, 2);
            walker.wanted = point_within(random, 2);
            walker.radius = random.uniform(0.1f, 1);
            walker.priority = static_cast<std::int32_t>(random.below(2));
            walker.top_speed = 20;
        }
        const Walker& a = scene.walkers[0];
        const Walker& b = scene.walkers[1];
        const vec2 offset = b.position - a.position;
        if (length(offset) < 1.3f * (a.radius + b.radius)) continue;
        const auto closest = [&](vec2 closing) {
            return length(tactica::detail::nearest_on_segment(vec2(0), offset, offset - closing * 2.0f));
        };
        dodges += closest(a.wanted - b.wanted) < a.radius + b.radius ? 1 : 0;
        scene.move();
        REQUIRE(closest(a.velocity - b.velocity) > a.radius + b.radius - 1e-3f);
    }
    CHECK(dodges > 50);
}

TEST_CASE("a unit alone gets its wanted velocity, within its top speed") {
    Scene scene{.walkers = {{.wanted = {1, -2}}, {.position = {50, 0}, .wanted = {30, 40}}}};
    scene.move();
    CHECK(scene.walkers[0].velocity == vec2(1, -2));
    CHECK(distance(scene.walkers[1].velocity, vec2(1.8f, 2.4f)) < 1e-6f);
}
