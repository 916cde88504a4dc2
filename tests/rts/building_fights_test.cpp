// Buildings that attack, are attacked and are guarded.

#include "tests/rts/scene.hpp"

namespace building_fights_test {
namespace {

using namespace playing;

constexpr float endless_health = 1e6f;

std::uint64_t raise(Scene& scene, rts::NewUnit unit, glm::vec2 half_extent) {
    unit.kind = scene.add_kind({.radius = 0, .speed = 0, .damage = 0, .half_extent = half_extent});
    const std::uint64_t id = scene.spawn(unit, endless_health);
    if (scene.map) {
        const navigation::RotatedRectangle shape{unit.position, 2.0f * half_extent, unit.facing};
        sure(scene.world.map_changed(sure(scene.map->place(id, shape))));
    }
    return id;
}

[[nodiscard]] std::ptrdiff_t count_unfired(Scene& scene, const Ids& ids) {
    return std::count_if(ids.begin(), ids.end(), [&](std::uint64_t id) { return scene.shots[id] == 0; });
}

TEST_CASE("melee reaches a building on a map, however it lies on the cells") {
    struct Site {
        glm::vec2 position, facing, half_extent;
    };
    for (const Site& site : {Site{{30, 20}, {1, 0}, {2, 2}}, Site{{30.5f, 20.5f}, {1, 0}, {2, 2}},
                             Site{{30, 20}, {1, 0}, {2.5f, 2.5f}}, Site{{30.1f, 19.3f}, {0, 1}, {3, 1.5f}},
                             Site{{30.3f, 20}, {0.6f, 0.8f}, {3, 2}}}) {
        for (const Party party : parties) {
            CAPTURE(site.position.x);
            CAPTURE(site.half_extent.x);
            CAPTURE(party);
            Scene scene;
            scene.dt = 0.05f;
            scene.lay_map(48, 40);
            const Ids ids = scene.muster(party, {.kind = scene.sword, .position = {15, 18}});
            const std::uint64_t target =
                raise(scene, {.team = 1, .position = site.position, .facing = site.facing}, site.half_extent);
            scene.order(ids, rts::Attack{target});
            scene.run(25); // In a press, one may be wedged behind its friends.
            CHECK(count_unfired(scene, ids) <= (party == Party::group ? 1 : 0));
            CHECK(scene.each_had(ids, {}));
        }
    }
}

TEST_CASE("melee strikes a building that fills its cells only from its range") {
    Scene scene;
    scene.lay_map(48, 40);
    const std::uint64_t id = scene.spawn({.kind = scene.sword, .position = {20, 20}});
    scene.order({id}, rts::Attack{raise(scene, {.team = 1, .position = {30, 20}}, {2, 2})});
    REQUIRE(scene.run_until(5, [&] { return scene.shots[id] > 0; }));
    CHECK(28 - scene.at(id).x < 0.35f + rts::Settings().combat.contact_distance + 0.01f);
}

TEST_CASE("melee reaches a building though it takes the paths of a wider kind") {
    Scene scene;
    scene.lay_map(48, 40);
    const rts::Kind kind = scene.add_kind({.map_kind = sure(scene.map->add_kind({.radius = 0.9f}))});
    const Ids ids = scene.muster(Party::loose, {.kind = kind, .position = {15, 18}});
    scene.order(ids, rts::Attack{raise(scene, {.team = 1, .position = {30, 20}}, {2, 2})});
    scene.run(12);
    CHECK(count_unfired(scene, ids) == 0);
}

TEST_CASE("the paths of a wider kind do not let melee strike soldiers from further off") {
    Scene scene;
    scene.lay_map(48, 40);
    const rts::Kind kind = scene.add_kind({.map_kind = sure(scene.map->add_kind({.radius = 1.2f}))});
    const Ids ids{scene.spawn({.kind = kind, .position = {20, 20}})};
    scene.spawn({.kind = scene.dummy, .team = 1, .position = {21.2f, 20}});
    raise(scene, {.team = 1, .position = {26, 26}}, {2, 2});
    scene.order(ids, rts::Hold{});
    scene.run(2);
    CHECK(scene.shots_of(ids) == 0);
}

TEST_CASE("on a mesh, a building's radius covers the rest of its hole") {
    constexpr int side = 32;
    std::vector<std::uint8_t> cells(std::size_t{side} * side, 1);
    for (std::ptrdiff_t y = 14; y < 18; ++y) std::fill_n(cells.begin() + y * side + 20, 4, std::uint8_t{0});
    const auto mesh = sure(navigation::Mesh::from_grid(
        {.width = side, .height = side, .walkable = cells, .agent_radius = 0.7f}));
    navigation::Pathfinder finder(mesh);
    for (const bool shoots : {false, true}) {
        Scene scene;
        const Ids ids{scene.spawn({.kind = shoots ? scene.bow : scene.sword, .position = {8, 16}})};
        // The hole is 0.3 wider than the house on each side, and the mesh keeps 0.35 more room than the unit
        // needs.
        const rts::Kind house =
            scene.add_kind({.radius = 0.65f, .speed = 0, .damage = 0, .half_extent = {1.7f, 1.7f}});
        scene.order(ids, rts::Attack{scene.spawn({.kind = house, .team = 1, .position = {22, 16}}, 2)});
        for (int tick = 0; tick < 480; ++tick) scene.step_on(finder);
        CHECK(scene.each_had(ids, {Outcome::target_lost}));
    }
}

TEST_CASE("a unit that already touches a neutral building attacks it") {
    for (const Party party : parties) {
        CAPTURE(party);
        rts::Settings settings;
        settings.combat.allies[0] = 1U << 1;
        Scene scene(settings);
        const Ids ids{scene.spawn({.kind = scene.sword, .position = {28 - 0.35f, 20}})};
        if (party == Party::group) sure(scene.world.group(ids));
        const std::uint64_t wall = raise(scene, {.team = 1, .position = {30, 20}}, {2, 2});
        scene.run(1);
        scene.order(ids, rts::Attack{wall});
        scene.run(2.5f);
        CHECK(scene.shots_of(ids) == 3);
        CHECK(scene.each_had(ids, {}));
    }
}

TEST_CASE("a tower fires at others while its target is out of range") {
    Scene scene;
    const Ids tower{scene.spawn({.kind = scene.add_kind({.radius = 1, .speed = 0, .range = 10})})};
    const std::uint64_t target = scene.spawn({.kind = scene.dummy, .team = 1, .position = {40, 0}}, 100);
    const std::uint64_t other = scene.spawn({.kind = scene.dummy, .team = 1, .position = {0, 5}}, 100);
    scene.order(tower, rts::Attack{target});
    scene.run(2.5f);
    CHECK(scene.find(other)->health == 97);
    scene.find(target)->position = {8, 0};
    scene.run(2);
    CHECK(scene.find(other)->health == 97);
    CHECK(scene.find(target)->health == 98);
}

TEST_CASE("guards defend a building that is larger than their chase distance") {
    for (const Party party : parties) {
        CAPTURE(party);
        Scene scene;
        scene.dt = 0.05f;
        const Ids guards = scene.muster(party, {.kind = scene.sword, .position = {-35, 0}});
        const std::uint64_t keep = raise(scene, {}, {15, 15});
        scene.order(guards, rts::Guard{keep});
        CHECK(scene.settles(20));
        const std::uint64_t raider = scene.spawn({.kind = scene.sword, .team = 1, .position = {-16, 4}}, 5);
        scene.order({raider}, rts::Attack{keep});
        CHECK(scene.run_until(15, [&] { return scene.find(raider) == nullptr; }));
    }
}

} // namespace
} // namespace building_fights_test
