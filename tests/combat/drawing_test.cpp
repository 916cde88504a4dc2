#include <tests/combat/field.hpp>
#include <tests/combat/fixture.hpp>
#include <tests/support/sketch.hpp>

#include <algorithm>
#include <utility>

namespace {

using support::Category;
using support::Sketch;
using support::sketch_of;

/// From the views that a step wrote.
Sketch targets_and_routes(const Army& army) {
    Sketch sketch;
    for (const Soldier& unit : army) {
        const auto target = std::ranges::find(army, unit.target, &Soldier::id);
        if (target != army.end()) sketch.line(Category::target, unit.position, target->position);
        const std::array points{unit.position, unit.route.corner, unit.route.next_corner};
        sketch.path(std::span(points).first(1U + unit.route.corner_count));
    }
    return sketch;
}

} // namespace

TEST_CASE("a commander draws a line from each unit to its target") {
    Army army;
    tactica::Random random(3);
    for (std::uint32_t i = 0; i < 40; ++i) {
        const glm::vec2 position{random.uniform(0, 20), random.uniform(0, 20)};
        army.push_back({.id = 1000 + i * 7 % 40, .position = position, .team = i % 3});
    }
    army[4].position.y = support::nan;
    army[5].health = 0;
    combat::Commander commander = must(combat::Commander::create());
    commander.reserve(100);
    CHECK(sketch_of(commander).is_empty());
    CHECK(must(commander.step(views_of(army), 0.1f)).fighting == 38);
    const Sketch expected = targets_and_routes(army);
    CHECK(expected.count(Category::target) == 38);
    CHECK(sketch_of(commander) == expected);

    SUBCASE("and nothing after a refused step") {
        Army wrong = army;
        wrong.insert(wrong.begin(), {.id = 1});
        float dt = 0.1f;
        SUBCASE("for its time") {
            dt = -1;
        }
        SUBCASE("for an id") {
            wrong[0].id = wrong[1].id;
        }
        SUBCASE("for a team") {
            wrong[0].team = 99;
        }
        CHECK_FALSE(commander.step(views_of(wrong), dt));
        CHECK(sketch_of(commander).is_empty());
        army.resize(20);
        CHECK(must(commander.step(views_of(army), 0.1f)).fighting == 18);
        CHECK(sketch_of(commander) == targets_and_routes(army));
    }
    SUBCASE("which a copy shares and a move takes along") {
        CHECK(sketch_of(combat::Commander(commander)) == expected);
        CHECK(sketch_of(combat::Commander(std::move(commander))) == expected);
        CHECK(sketch_of(commander).is_empty()); // NOLINT(bugprone-use-after-move)
    }
}

TEST_CASE("a commander draws the routes round a wall") {
    Town town(40, {{{18, 10}, {20, 30}}});
    Army army;
    enlist(army, swordsman, {{15, 20}, {15, 22}});
    enlist(army, {.team = 1, .top_speed = 0}, {{23, 20}});
    combat::Commander commander = must(combat::Commander::create());
    REQUIRE(commander.step(all_views_of(army), 0.1f, town.finder));
    const Sketch drawn = sketch_of(commander);
    CHECK(drawn.count(Category::path) >= 4);
    CHECK(drawn == targets_and_routes(army));
    REQUIRE(commander.step(views_of(army), 0.1f));
    CHECK(sketch_of(commander).count(Category::path) == 0);
}
