#include "reference.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

using namespace tactica;

namespace {

/// Offers only the three calls that every Navigator has.
struct ThreeCalls {
    navigation::Pathfinder finder;

    Reach find_path(glm::vec2 from, glm::vec2 to, Path& path) { return finder.find_path(from, to, path); }
    [[nodiscard]] std::optional<glm::vec2> nearest_point(glm::vec2 point) const {
        return finder.nearest_point(point);
    }
    [[nodiscard]] Walk walk(glm::vec2 from, glm::vec2 to) const { return finder.walk(from, to); }
};

static_assert(BoundedNavigator<navigation::Pathfinder>);
static_assert(Navigator<ThreeCalls> && !BoundedNavigator<ThreeCalls>);

} // namespace

TEST_CASE("a limit on length holds for any navigator, and on open ground") {
    const navigation::Mesh mesh =
        reference::mesh_of(reference::map_of({"...#...", "...#...", "...#...", "...#...", "......."}));
    navigation::Pathfinder finder{mesh};
    ThreeCalls plain{navigation::Pathfinder{mesh}};
    Path path;
    for (const NavigatorRef navigator : {NavigatorRef(finder), NavigatorRef(plain)}) {
        CHECK(navigator.find_path_within({0, 0}, {7, 0}, {.length = 11}, path) == Reach::complete);
        CHECK(reference::length_of(path) == 5 + 1 + 5);
        CHECK(navigator.find_path_within({0, 0}, {7, 0}, {.length = 10.99f}, path) == Reach::absent);
        CHECK(path.points.empty());
    }
    CHECK(NavigatorRef().find_path_within({0, 0}, {7, 0}, {.length = 7}, path) == Reach::complete);
    CHECK(NavigatorRef().find_path_within({0, 0}, {7, 0}, {.length = 6}, path) == Reach::absent);
}

TEST_CASE("a limit on length removes the longer paths and changes no other") {
    Random random(21);
    Path path;
    Path full;
    int refused = 0;
    for (int trial = 0; trial < 60; ++trial) {
        const auto map = reference::random_map(random, 40, 30, random.uniform(0.02f, 0.4f));
        navigation::Mesh mesh = reference::mesh_of(map, trial % 2 == 0 ? 0 : 0.3f);
        REQUIRE(mesh.set_landmarks(trial % 3 == 0 ? 3 : 0));
        navigation::Pathfinder finder{mesh};
        for (int query = 0; query < 50; ++query) {
            const glm::vec2 from = reference::random_point(random, map);
            const glm::vec2 to = reference::random_point(random, map);
            const Reach reach = finder.find_path(from, to, full);
            const double length = reference::length_of(full);
            const auto limit =
                static_cast<float>(length * std::array{0.3, 0.9999, 1.0001, 3.0}[random.below(4)]);
            const bool fits = length <= static_cast<double>(limit);
            CHECK(finder.find_path_within(from, to, {.length = limit}, path) ==
                  (fits ? reach : Reach::absent));
            CHECK(reference::length_of(path) == doctest::Approx(fits ? length : 0).epsilon(1e-7));
            refused += fits ? 0 : 1;
        }
    }
    CHECK(refused > 1000);
}

TEST_CASE("a search with a limit on length does not look at the rest of the map") {
    // A fence with a gap at its far end, through a wood and across bare ground.
    const auto work_for = [](int height, bool has_trees) {
        Random random(22);
        auto map = reference::random_map(random, 41, height, has_trees ? 0.05f : 0);
        for (std::size_t row = 0; row + 2 < static_cast<std::size_t>(height); ++row) {
            map.walkable[41 * row + 19] = row % 2 == 0 || row < 20 ? 1 : 0;
            map.walkable[41 * row + 20] = 0;
            map.walkable[41 * row + 21] = 1;
        }
        const navigation::Mesh mesh = reference::mesh_of(map);
        navigation::Pathfinder finder{mesh};
        Path path;
        CHECK(finder.find_path({19.5f, 5}, {21.5f, 5}, path) == Reach::complete);
        CHECK(finder.work_done() > static_cast<std::uint64_t>(height / 2));
        CHECK(finder.find_path_within({19.5f, 5}, {21.5f, 5}, {.length = 10}, path) == Reach::absent);
        return finder.work_done();
    };
    CHECK(work_for(2000, true) < 100);
    CHECK(work_for(2000, false) < 100);
}

TEST_CASE("a search that runs out of work gives a walkable path that gets no farther from the goal") {
    Random random(23);
    Path path;
    Path full;
    int advanced = 0;
    for (int trial = 0; trial < 40; ++trial) {
        const auto map = reference::random_map(random, 50, 50, random.uniform(0.02f, 0.4f));
        const navigation::Mesh mesh = reference::mesh_of(map, trial % 2 == 0 ? 0 : 0.3f);
        navigation::Pathfinder finder{mesh};
        for (int query = 0; query < 50; ++query) {
            const glm::vec2 from = reference::random_point(random, map);
            const glm::vec2 to = reference::random_point(random, map);
            const Reach reach = finder.find_path(from, to, full);
            const auto needed = static_cast<std::uint32_t>(finder.work_done());
            CHECK(finder.find_path_within(from, to, {.work = 2 * needed + 2}, path) == reach);
            CHECK(path.points == full.points);

            const std::uint32_t work = random.below(needed + 1);
            const Reach cut = finder.find_path_within(from, to, {.work = work}, path);
            // The last step may fork a route, and compare both halves with their rivals.
            CHECK(finder.work_done() <= work + 2 * navigation::detail::most_rivals);
            REQUIRE(cut != Reach::absent);
            CHECK((cut == Reach::complete) == (path.points.back() == to));
            CHECK(reference::is_walkable_throughout(mesh, path));
            const float gain = detail::distance(path.points.front(), full.points.back()) -
                               detail::distance(path.points.back(), full.points.back());
            CHECK(gain > -1e-3f);
            advanced += cut == Reach::partial && gain > 1 ? 1 : 0;
        }
    }
    CHECK(advanced > 1000);
}

TEST_CASE("no path fits a length below 0 or not a number, and any fits an infinite one") {
    const navigation::Mesh mesh = reference::mesh_of(reference::map_of({".#.", "..."}));
    navigation::Pathfinder finder{mesh};
    Path path;
    for (const float length : {-1.0f, -support::infinity, support::nan}) {
        CHECK(finder.find_path_within({0, 0}, {3, 0}, {.length = length}, path) == Reach::absent);
    }
    CHECK(finder.find_path_within({0, 0}, {3, 0}, {.length = support::infinity}, path) == Reach::complete);
}
