#include "recast_mesh.hpp"
#include "tests/rts/scene.hpp"

namespace detour_rts {
namespace {

using namespace playing;

TEST_CASE("a world fights its way round a pit on a Detour mesh, with walls or without") {
    // A field 60 by 30 m, with a pit from x = 25 to 35 that leaves a way 6 m wide at the top.
    support::recast::Level level;
    level.add_slope({0, 0}, {25, 30}, 0, 0);
    level.add_slope({25, 24}, {35, 30}, 0, 0);
    level.add_slope({35, 0}, {60, 30}, 0, 0);
    const auto mesh = support::recast::build(level, 32);
    auto finder = support::must(tactica::detour::Pathfinder::create(mesh->query, mesh->filter));
    const auto walls =
        support::must(tactica::avoidance::Walls::create(finder.collect_walls(support::recast::agent_radius)));

    for (const bool has_walls : {false, true}) {
        CAPTURE(has_walls);
        Scene scene;
        scene.dt = 0.05f;
        const Ids group = scene.muster(Party::group, {.kind = scene.sword, .position = {12, 8}});
        const Ids loose = scene.spawn_block({.kind = scene.bow, .position = {12, 18}}, 4, 4);
        const Ids lost{scene.spawn({.kind = scene.dummy, .position = {20, 4}})};
        scene.spawn_block({.kind = scene.dummy, .team = 1, .position = {40, 26}}, 2, 2, 1, 10);
        scene.order(group, rts::AttackMove{{50, 6}});
        scene.order(loose, rts::AttackMove{{52, 18}});
        scene.order(lost, rts::Move{{28, 4}});

        const Ids all = joined(joined(group, loose), lost);
        float furthest_off = 0;
        for (int tick = 0; tick < 1200 && scene.events.size() < all.size(); ++tick) {
            scene.step_on(has_walls ? rts::Ground(finder, walls) : rts::Ground(finder));
            for (const Unit& unit : scene.units) {
                const glm::vec2 ground = finder.nearest_point(unit.position).value_or(glm::vec2(1e9f));
                furthest_off = std::max(furthest_off, glm::distance(unit.position, ground));
            }
        }
        CHECK(furthest_off < 0.01f);
        CHECK(scene.units.size() == all.size());
        CHECK(scene.each_had(joined(group, loose), {Outcome::arrived}));
        CHECK(scene.each_had(lost, {Outcome::blocked}));
        CHECK(scene.distance(group, {50, 6}) < 4);
        CHECK(scene.distance(loose, {52, 18}) < 4);
    }
}

} // namespace
} // namespace detour_rts
