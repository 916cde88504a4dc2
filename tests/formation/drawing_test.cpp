#include "parade.hpp"
#include "tests/support/sketch.hpp"

#include <array>
#include <utility>

namespace parade {
namespace {

using support::Category;
using support::Sketch;
using support::sketch_of;

/// From the formation's queries. A unit's id is its index in `units`, which are as the last step read them.
Sketch sketch_from_queries(const Formation& troop, const std::vector<Unit>& units) {
    Sketch sketch;
    tactica::Path way;
    troop.path(way);
    sketch.path(way.points);
    for (std::size_t i = 0; i < troop.size(); ++i) {
        const Post post = troop.post(i);
        const Unit& unit = units[static_cast<std::size_t>(post.id)];
        sketch.circle(Category::slot, post.place, unit.radius);
        if (std::isnan(unit.position.x)) continue;
        if (unit.position != post.place) sketch.line(Category::slot, unit.position, post.place);
        if (post.has_given_up) sketch.label(unit.position, "gave up");
    }
    constexpr std::array names{"forming", "moving", "arrived", "blocked"};
    sketch.label(troop.leader(), names[static_cast<std::size_t>(troop.state())]);
    return sketch;
}

TEST_CASE("a formation draws its way, its members' places and its state all through a march") {
    Field field(gate(3));
    Parade parade({.patience = 2}, 8, {30, 20}, &field);
    State end = State::arrived;
    SUBCASE("that all finish") {}
    SUBCASE("on which one is stuck") {
        parade.units[2].top_speed = 0;
        end = State::blocked;
    }
    CHECK(sketch_of(parade.troop).is_empty());
    REQUIRE(parade.troop.move_to({.goal = {52, 22}}));
    CHECK(sketch_of(parade.troop).is_empty());
    std::size_t most_legs = 0;
    Sketch drawn;
    do {
        const std::vector<Unit> read = parade.units;
        parade.tick();
        drawn = sketch_of(parade.troop);
        REQUIRE(drawn == sketch_from_queries(parade.troop, read));
        most_legs = std::max(most_legs, drawn.count(Category::path));
    } while (parade.troop.state() != end && parade.seconds < 90);
    CHECK(parade.troop.state() == end);
    CHECK(most_legs >= 3);
    CHECK(drawn.count(Category::path) == 0);
    CHECK(drawn.count(Category::status) == (end == State::blocked ? 2 : 1));
}

TEST_CASE("a formation draws only what it knows") {
    Parade parade({}, 6);
    REQUIRE(parade.troop.move_to({.goal = {30, 0}}));
    parade.run(1);
    const Sketch before = sketch_of(parade.troop);

    SUBCASE("a refused step changes nothing") {
        CHECK_FALSE(parade.troop.step(views_of(parade.units), -1));
        CHECK(sketch_of(parade.troop) == before);
    }
    SUBCASE("a member has no place until it is stepped") {
        parade.enlist({-9, 3});
        CHECK(sketch_of(parade.troop).count(Category::slot) == before.count(Category::slot));
    }
    SUBCASE("a skipped member has a place, but no line to it") {
        parade.units[1].position.x = support::nan;
        CHECK(must(parade.troop.step(views_of(parade.units), 0.05f)).skipped == 1);
        CHECK(sketch_of(parade.troop) == sketch_from_queries(parade.troop, parade.units));
    }
    SUBCASE("places show without radii") {
        Units units = views_of(parade.units);
        units.radii = {};
        REQUIRE(parade.troop.step(units, 0.05f));
        std::size_t circles = 0;
        parade.troop.draw([&](const tactica::DebugShape& shape) { circles += shape.radius > 0 ? 1 : 0; });
        CHECK(circles == 6);
    }
    SUBCASE("one that has lost all its members draws nothing") {
        for (std::uint64_t id = 0; id < 6; ++id) CHECK(parade.troop.remove(id));
        CHECK(sketch_of(parade.troop).is_empty());
    }
    SUBCASE("a copy draws the same, and a move leaves nothing") {
        CHECK(sketch_of(Formation(parade.troop)) == before);
        CHECK(sketch_of(Formation(std::move(parade.troop))) == before);
        CHECK(sketch_of(parade.troop).is_empty());
    }
}

} // namespace
} // namespace parade
