// What may not change a unit's result: the order of the array, and units far away.

#include "scene.hpp"
#include "tests/support/helpers.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

using namespace scenes;

namespace {

/// Lattices, where distances tie, a pile on one spot, and mixed sizes.
Scene scene_of_ties() {
    Scene scene{.tells_goals = true};
    scene.add_block({-9, -4}, 8, 8, 1, {.radius = 0.35f}, {20, 0});
    scene.add_block({1, -4}, 8, 8, 1, {.radius = 0.35f, .team = 1}, {-20, 0});
    scene.add_block({0, 5}, 30, 1, 0, {});
    scene.add_block({-4, -9}, 2, 1, 8, {.radius = 3}, {0, 20});
    for (std::size_t i = 0; i < scene.walkers.size(); ++i) scene.walkers[i].id = (i * 37 % 1009) << 40;
    return scene;
}

/// Whether each walker of `expected` is exactly where the one with its id is in `scene`.
bool has_same_places(const Scene& scene, const Scene& expected) {
    return std::all_of(expected.walkers.begin(), expected.walkers.end(), [&](const Walker& walker) {
        return std::any_of(scene.walkers.begin(), scene.walkers.end(), [&](const Walker& twin) {
            return twin.id == walker.id && twin.position == walker.position;
        });
    });
}

} // namespace

TEST_CASE("with ids, the order of the units changes no result") {
    for (const bool tells_ids : {true, false}) {
        tactica::Random random(5);
        Scene kept = scene_of_ties();
        kept.tells_ids = tells_ids;
        Scene shuffled = kept;
        for (int tick = 0; tick < 40; ++tick) {
            for (auto left = static_cast<std::uint32_t>(shuffled.walkers.size()); left > 1; --left)
                std::swap(shuffled.walkers[left - 1], shuffled.walkers[random.below(left)]);
            kept.tick();
            shuffled.tick();
        }
        CHECK(has_same_places(shuffled, kept) == tells_ids);
    }
}

TEST_CASE("distant units change no result") {
    Scene alone = scene_of_ties();
    alone.tells_limits = true;
    // They share its rows of cells, come first in the array, and include a giant and one that is slow to
    // stop.
    Scene among = alone;
    among.walkers.clear();
    among.add_block({-200, -9}, 30, 20, 0.9f, {.speed = 0, .priority = 3, .mask = 2, .id = 1});
    among.add_block({0, 400}, 1, 1, 0, {.radius = 40, .id = 1});
    among.add_block({0, -300}, 1, 1, 0, {.id = 1, .acceleration = 1}, {50, 0});
    among.walkers.insert(among.walkers.end(), alone.walkers.begin(), alone.walkers.end());
    alone.run(1.5f);
    among.run(1.5f);
    CHECK(has_same_places(among, alone));
}

TEST_CASE("ids that are alike are refused") {
    Scene scene{.walkers = {{.wanted = {1, 0}, .id = 4}, {.id = 4}}, .tells_ids = true};
    CHECK(support::refused_with(scene.crowd.step(scene.units(), scene.dt), "ids must all differ"));
    CHECK(scene.fastest() == 0);
}
