// What a halt beside a wall asks of its navigator.

#include "parade.hpp"

namespace parade {
namespace {

/// A navigator of three calls that counts the paths of more than 40 m that it has had to find.
struct CountingNavigator {
    tactica::navigation::Pathfinder& finder;
    int far_searches = 0;

    Reach find_path(vec2 from, vec2 to, tactica::Path& path) {
        return counted(finder.find_path(from, to, path), path);
    }
    [[nodiscard]] std::optional<vec2> nearest_point(vec2 point) const { return finder.nearest_point(point); }
    [[nodiscard]] tactica::Walk walk(vec2 from, vec2 to) const { return finder.walk(from, to); }

    Reach counted(Reach reach, const tactica::Path& path) {
        if (tactica::formation::detail::length_of(path.points) > 40) ++far_searches;
        return reach;
    }
};

struct BoundedCounter : CountingNavigator {
    Reach find_path_within(vec2 from, vec2 to, tactica::SearchLimit limit, tactica::Path& path) {
        return counted(finder.find_path_within(from, to, limit, path), path);
    }
};

/// A fence at x from 40 to 41 whose only gap is 45 m from the halt, and a pillar before it.
std::vector<Rect> fence_and_pillar() {
    return {{{40, 0}, {41, 57}}, {{38, 13}, {39, 14}}};
}

/// Halts 40 units with their backs to the fence, so that most slots lie across it. Returns their places.
std::vector<std::pair<float, float>> halt_by_fence(Field& field, tactica::NavigatorRef navigator) {
    Parade parade({}, 40, {25, 10}, &field);
    parade.navigator = navigator;
    CHECK(parade.march_to({38.5f, 11}, {-1, 0}) == State::arrived);
    CHECK(parade.count([](const Unit& unit) { return unit.position.x < 40; }) == 40);
    std::vector<std::pair<float, float>> places;
    places.reserve(40);
    for (std::size_t i = 0; i < 40; ++i)
        places.emplace_back(parade.troop.post(i).place.x, parade.troop.post(i).place.y);
    return places;
}

TEST_CASE("a halt beside a fence makes no far search, or one if the navigator cannot stop early") {
    Field field(fence_and_pillar());
    BoundedCounter bounded{{field.finder}};
    halt_by_fence(field, bounded);
    CHECK(bounded.far_searches == 0);

    CountingNavigator plain{field.finder};
    const auto places = halt_by_fence(field, plain);
    CHECK(plain.far_searches == 1);
    // The slot just behind the pillar is out of the leader's sight, and is kept all the same.
    CHECK(std::count(places.begin(), places.end(), std::pair(38.5f, 14.5f)) == 1);
}

TEST_CASE("a formation that may split does not search round a fence from each step beside it") {
    Field field(fence_and_pillar());
    BoundedCounter bounded{{field.finder}};
    Parade parade({.split_size = 3}, 24, {35, 4}, &field);
    parade.navigator = bounded;
    CHECK(parade.march_to({35, 30}) == State::arrived);
    CHECK(bounded.far_searches == 0);
}

TEST_CASE("after a far search, straight walks accept only what a search would, and most of it") {
    std::vector<Rect> blocks = fence_and_pillar();
    for (int i = 0; i < 25; ++i)
        blocks.push_back({{5 + i % 5 * 6, 20 + i / 5 * 6}, {6 + i % 5 * 6, 21 + i / 5 * 6}});
    Field field(blocks);
    CountingNavigator plain{field.finder};
    const tactica::formation::detail::Terrain walking(plain);
    const tactica::formation::detail::Terrain searching(field.finder);
    tactica::Path path;
    REQUIRE(!walking.is_near_on_foot({39, 5}, {42, 5}, 6, path));
    tactica::Random random(3);
    int searched = 0;
    int walked = 0;
    for (int i = 0; i < 2000; ++i) {
        const vec2 from{random.uniform(4, 44), random.uniform(18, 46)};
        const vec2 to = from + vec2{random.uniform(-5, 5), random.uniform(-5, 5)};
        if (!field.mesh.contains(from) || !field.mesh.contains(to) || searching.sees(from, to)) continue;
        const float limit = 1.2f * glm::distance(from, to) + 2;
        const bool is_near = searching.is_near_on_foot(from, to, limit + 1e-3f, path);
        searched += is_near ? 1 : 0;
        if (!walking.is_near_on_foot(from, to, limit, path)) continue;
        ++walked;
        CHECK(is_near);
    }
    CHECK(plain.far_searches == 1);
    CHECK(searched > 100);
    CHECK(walked > searched * 9 / 10);
}

} // namespace
} // namespace parade
