// An outside game that fights the battle example to its end, on the map that its argument names.

#include <examples/battle/battle.hpp>
#include <examples/battle/battlefield.hpp>
#include <tactica/core/simd.hpp>
#include <tactica/navigation.hpp>

#include <cstdio>

int main(int argc, char** argv) {
    using namespace battle;
    const example::GridMap map = argc > 1 ? must(example::read_grid_map(argv[1])) : built_in_map();
    const auto mesh = must(tactica::navigation::Mesh::from_grid({.width = map.width,
                                                                 .height = map.height,
                                                                 .walkable = map.walkable,
                                                                 .agent_radius = Soldier().radius}));
    tactica::navigation::Pathfinder finder(mesh);
    const Terrain terrain{finder, must(avoidance::Walls::create(mesh.walls()))};

    const auto camps = place_camps(map, 50);
    if (!camps) return 1;
    Battle game(1);
    for (const std::uint32_t team : {0U, 1U}) game.deploy(team, {}, layout_of({}), (*camps)[team]);
    game.play(3000, 20, terrain, [](float, const combat::Report&) {});

    double places = 0;
    for (const Soldier& soldier : game.soldiers) places += double{soldier.position.x} + soldier.position.y;
    std::printf("On %s: %zu against %zu are left, at places that sum to %a.\n",
                tactica::active_instruction_set(), game.survivors(0), game.survivors(1), places);
    return (game.survivors(0) == 0) != (game.survivors(1) == 0) ? 0 : 1;
}
