#include "reference.hpp"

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
