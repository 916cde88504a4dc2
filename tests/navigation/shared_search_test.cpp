#include "reference.hpp"

#include <cstdint>
#include <optional>
#include <vector>

using namespace tactica;
using navigation::Mesh;
using navigation::NextCorner;
using navigation::SharedSearch;

TEST_CASE("from anywhere, a shared search's corners make a shortest path") {
    Random random(31);
    Path shortest;
    int reached = 0;
    int cut_off = 0;
    for (int trial = 0; trial < 120; ++trial) {
        CAPTURE(trial);
        const auto map = reference::random_map(random, 30, 24, random.uniform(0.02f, 0.35f));
        const Mesh mesh = reference::mesh_of(map, trial % 2 == 0 ? 0 : 0.3f);
        navigation::Pathfinder finder{mesh};
        const glm::vec2 click = reference::random_point(random, map);
        const glm::vec2 goal = *mesh.nearest_point(click);
        SharedSearch search{mesh};
        REQUIRE(search.set_goal(click));
        CHECK(search.advance());
        for (int query = 0; query < 40; ++query) {
            const glm::vec2 from = reference::random_point(random, map);
            std::optional<NextCorner> next = search.next_corner(from);
            REQUIRE(next.has_value() == (finder.find_path(from, goal, shortest) == Reach::complete));
            ++(next ? reached : cut_off);
            if (!next) continue;
            CHECK(next->distance_to_goal == doctest::Approx(reference::length_of(shortest)).epsilon(1e-5));
            Path path{{shortest.points.front(), next->point}};
            while (!next->is_goal && path.points.size() < 100) {
                next = search.next_corner(next->point).value();
                path.points.push_back(next->point);
            }
            CHECK(path.points.back() == goal);
            CHECK(reference::length_of(path) ==
                  doctest::Approx(reference::length_of(shortest)).epsilon(1e-5));
            CHECK(reference::is_walkable_throughout(mesh, path));
        }
    }
    CHECK(reached > 2000);
    CHECK(cut_off > 100);
}

TEST_CASE("a shared search that is spread over ticks gives only final answers, near ones first") {
    Random random(32);
    const auto map = reference::random_map(random, 60, 60, 0.15f);
    const Mesh mesh = reference::mesh_of(map, 0.3f);
    SharedSearch whole{mesh};
    REQUIRE(whole.set_goal({30, 30}));
    whole.advance();
    SharedSearch sliced = whole;
    REQUIRE(sliced.set_goal({30, 30}));
    CHECK(!sliced.next_corner({30, 30}));
    int ticks = 0;
    int early_answers = 0;
    for (bool is_finished = false; !is_finished; ++ticks) {
        is_finished = sliced.advance(200);
        for (int query = 0; query < 50; ++query) {
            const glm::vec2 from = reference::random_point(random, map);
            const std::optional<NextCorner> next = sliced.next_corner(from);
            if (is_finished) CHECK(next.has_value() == whole.next_corner(from).has_value());
            if (!next) continue;
            CHECK(next->point == whole.next_corner(from).value().point);
            if (ticks < 5) CHECK(next->distance_to_goal < 20);
            early_answers += is_finished ? 0 : 1;
        }
    }
    CHECK(ticks > 20);
    CHECK(early_answers > 300);
    CHECK(support::runs_cleanly(
        [&] { CHECK((sliced.set_goal({30, 30}) && sliced.advance() && sliced.next_corner({30, 30}))); }));
}

TEST_CASE("a shared search starts again on a rebuilt mesh, and refuses a bad goal") {
    Mesh mesh = reference::mesh_of(reference::map_of({".....", ".....", "....."}));
    SharedSearch search{mesh};
    CHECK(search.advance());
    CHECK(!search.next_corner({0.5f, 1.25f}));
    REQUIRE(search.set_goal({4.5f, 1.25f}));
    search.advance();
    CHECK(support::refused_with(search.set_goal({support::nan, 0}), "goal must be finite"));
    CHECK(search.next_corner({0.5f, 1.25f}).value().is_goal);
    CHECK(!search.next_corner({support::infinity, 0}));

    mesh = reference::mesh_of(reference::map_of({".....", "..#..", "....."}));
    CHECK(!search.next_corner({0.5f, 1.25f}));
    search.advance();
    CHECK(search.next_corner({0.5f, 1.25f}).value().point == glm::vec2(2, 1));

    mesh = Mesh();
    CHECK(search.advance());
    CHECK(!search.next_corner({0.5f, 1.25f}));
}
