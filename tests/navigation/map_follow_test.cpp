#include "map_scenes.hpp"

namespace {

using namespace tactica;
using namespace reference;
using glm::vec2;
using navigation::Cells;
using navigation::Follower;
using navigation::MapChange;
using navigation::Progress;

/// A unit on a map, and a navigator that counts its searches.
struct MapWalker {
    MapPathfinder finder;
    vec2 position;
    Follower follower;
    int searches = 0;
    double paid = 0;
    Path scratch{};

    Reach find_path(vec2 from, vec2 to, Path& path) {
        ++searches;
        return finder.find_path(from, to, path);
    }
    [[nodiscard]] std::optional<vec2> nearest_point(vec2 point) const { return finder.nearest_point(point); }
    [[nodiscard]] Walk walk(vec2 from, vec2 to) const { return finder.walk(from, to); }
    [[nodiscard]] float cost(vec2 from, vec2 to) const { return finder.cost(from, to); }

    /// Runs until the unit rests, or the ticks run out. No step may cross a wall.
    void run(int ticks = 10'000) {
        constexpr float dt = 0.1f;
        bool is_on_ground = true;
        do {
            const vec2 next =
                position + support::must(navigation::follow(follower, position, dt, *this, scratch)) * dt;
            is_on_ground &= !finder.walk(position, next).is_blocked;
            paid += static_cast<double>(finder.cost(position, next));
            position = next;
        } while (--ticks > 0 && follower.progress == Progress::moving);
        CHECK(is_on_ground);
    }

    void hear_of(const MapChange& change) {
        if (finder.is_touched(follower.points_ahead(), change)) follower = {.goal = follower.goal};
    }
};

TEST_CASE("a follower on a map pays what its path costs, and says how it ended") {
    Random random(51);
    int unreachable = 0;
    for (const float radius : {0.0f, 0.35f, 1.1f}) {
        CostGrid grid = rocky(random, 170, 90, 120, 12);
        grid.add_roads_and_swamps(random);
        const Map map = map_for(grid, {.radius = radius, .costs = area_costs});
        MapPathfinder finder{map};
        Path path;
        for (int trial = 0; trial < 40; ++trial) {
            INFO("radius ", radius, ", trial ", trial);
            const vec2 start = *finder.nearest_point(random_point(random, map));
            MapWalker walker{finder, start, {.goal = random_point(random, map)}};
            const bool can_arrive = finder.find_path(start, walker.follower.goal, path) == Reach::complete;
            walker.run();
            CHECK(walker.follower.progress == (can_arrive ? Progress::arrived : Progress::unreachable));
            CHECK(tactica::detail::distance(walker.position, path.points.back()) < 0.051f);
            CHECK(walker.paid < 1.03 * grid.cost_along(path.points) + 1);
            CHECK(walker.searches <= 3 + static_cast<int>(path.points.size()) / 8);
            unreachable += can_arrive ? 0 : 1;
        }
    }
    CHECK(unreachable > 10);
}

TEST_CASE("a follower plans again only for an edit that touches what is left of its path") {
    Map map = map_for(meadow(100, 40), {.radius = 0.5f, .costs = area_costs});
    REQUIRE(map.place(1, Cells{20, 0, 2, 30}));
    MapWalker walker{MapPathfinder{map}, {5, 5}, {.goal = {95, 30.5f}}};
    CHECK(walker.follower.points_ahead().empty());
    walker.run(150);
    REQUIRE(walker.position.x > 30);
    CHECK(walker.follower.points_ahead().back() == walker.follower.goal);

    walker.hear_of(support::must(map.place(2, Cells{10, 14, 4, 4})));      // on the way that it has come
    walker.hear_of(support::must(map.place(3, Cells{50, 5, 4, 4})));       // far to one side
    walker.hear_of(support::must(map.place(4, Cells{50, 25, 1, 10}, 1U))); // a gate of its own team
    walker.run(1);
    CHECK(walker.searches == 1);

    // No step of its own would tell it of a swamp, which is 20 wide and costs 40 more to cross.
    const double straight_on = walker.paid + static_cast<double>(95 - walker.position.x);
    walker.hear_of(support::must(map.paint(Cells{60, 26, 20, 9}, swamp)));
    walker.run();
    CHECK(walker.searches == 2);
    CHECK(walker.follower.progress == Progress::arrived);
    CHECK(walker.paid < straight_on + 5);
}

TEST_CASE("a follower that is told nothing waits at a gate that shuts in its way") {
    Map map = map_for(meadow(60, 6), {.radius = 0.5f});
    REQUIRE(map.place(1, Cells{30, 0, 1, 6}, 0b10));
    MapWalker walker{finder_for(map, {.team = 1}), {5, 3}, {.goal = {55, 3}}};
    walker.run(10);
    REQUIRE(map.set_open_to(1, 0b01));
    walker.run();
    CHECK(walker.follower.progress == Progress::unreachable);
    CHECK(walker.position.x == doctest::Approx(29.5).epsilon(0.002));

    walker.hear_of(support::must(map.set_open_to(1, 0b10)));
    walker.run();
    CHECK(walker.follower.progress == Progress::arrived);
}

} // namespace
