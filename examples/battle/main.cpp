// Two armies march across a map in formation and fight. The tick itself is in battle.hpp.

#include "battle.hpp"
#include "battlefield.hpp"
#include "picture.hpp"
#include "scenes.hpp"

#include <examples/support/arguments.hpp>
#include <examples/support/draw_map.hpp>
#include <tactica/navigation.hpp>

#include <array>
#include <cstdio>
#include <string>
#include <vector>

namespace {

using namespace battle;

enum class Scene : std::uint8_t { march, melee, siege };

/// What the command line says about one army.
struct Side {
    std::string name;
    combat::TargetSelection selection;
    combat::Behaviour behaviour;
    formation::Layout layout{.units_per_line = 10, .spacing = 1.2f, .line_spacing = 1.2f};
    int formations = 1;

    void declare(example::Arguments& arguments) {
        const std::string flag = "--" + name;
        arguments.choice(flag + "-layout", layout.shape,
                         {"ranks", "line", "column", "hollow_square", "circle"},
                         "the shape of its formations");
        arguments.number(flag + "-per-line", layout.units_per_line, 1, 500,
                         "units in each line of its ranks");
        arguments.number(flag + "-spacing", layout.spacing, 0.7f, 5, "metres between neighbours");
        arguments.number(flag + "-line-spacing", layout.line_spacing, 0.7f, 5, "metres between lines");
        arguments.number(flag + "-stagger", layout.stagger, -2, 2,
                         "above 0 for a wedge, below for a reversed one");
        arguments.number(flag + "-formations", formations, 1, 20, "how many it splits into");
        arguments.choice(flag + "-selection", selection, selection_names, "whom its units attack");
        arguments.choice(flag + "-behaviour", behaviour, behaviour_names, "how they fight");
    }

    [[nodiscard]] combat::Tactics tactics() const { return {.selection = selection, .behaviour = behaviour}; }
};

Battle set_up_battle(const std::array<Side, 2>& sides, const Camps& camps, std::uint64_t seed) {
    Battle game(seed);
    for (const std::uint32_t team : {0U, 1U}) {
        std::vector<std::vector<glm::vec2>> places(static_cast<std::size_t>(sides[team].formations));
        const auto formation_of = must(formation::split(camps[team], places.size()));
        for (std::size_t i = 0; i < formation_of.size(); ++i)
            places[formation_of[i]].push_back(camps[team][i]);
        for (const auto& each : places) game.deploy(team, sides[team].tactics(), sides[team].layout, each);
    }
    return game;
}

/// Three times the walk between the camps, and time to fight.
float time_limit(tactica::navigation::Pathfinder& finder, const Camps& camps) {
    tactica::Path path;
    finder.find_path(camps[0][0], camps[1][0], path);
    float metres = 0;
    for (std::size_t i = 1; i < path.points.size(); ++i)
        metres += std::sqrt(squared_distance(path.points[i - 1], path.points[i]));
    return 300 + 3 * metres / Soldier().speed;
}

tactica::Result<example::GridMap> map_of(Scene scene, const std::string& file) {
    if (scene != Scene::march) return scene == Scene::melee ? open_field() : siege_map();
    return file.empty() ? tactica::Result(built_in_map()) : example::read_grid_map(file);
}

std::string caption_of(Scene scene, const std::array<Side, 2>& sides) {
    if (scene == Scene::melee)
        return "The front ranks strike standing. Those behind keep their places, and step up as men fall.";
    if (scene == Scene::siege)
        return "The attackers go round a wall, take the places along the keep, and the rest wait.";
    return "Blue fights by " + policy_name(sides[0].tactics()) + ", orange by " +
           policy_name(sides[1].tactics()) + ".";
}

/// 0 or 1, or 2 for a draw.
std::size_t winner_of(const Battle& game) {
    if ((game.survivors(0) == 0) == (game.survivors(1) == 0)) return 2;
    return game.survivors(0) > 0 ? 0 : 1;
}

} // namespace

int main(int argc, char** argv) {
    std::array<Side, 2> sides{{{"blue", combat::TargetSelection::focus, combat::Behaviour::advance_and_hold},
                               {"orange", combat::TargetSelection::relative, combat::Behaviour::bounce}}};
    Scene scene = Scene::march;
    std::string map_file;
    int units = 50;
    int games = 1;
    example::Arguments arguments("battle", "Two armies march across a map in formation and fight.");
    arguments.choice("--scene", scene, {"march", "melee", "siege"},
                     "archers on a map, 300 swordsmen against 300, or 60 against a building; the last two "
                     "ignore the options for the map and the armies");
    arguments.file("--map", map_file, "a Moving AI map to use instead of the built-in one");
    arguments.number("--units", units, 1, 500, "in each army");
    arguments.number("--games", games, 1, 10'000, "how many to play; the replay shows the first");
    for (Side& side : sides) side.declare(arguments);
    if (const auto status = arguments.parse(argc, argv)) return *status;

    const auto map = map_of(scene, map_file);
    if (!map) return arguments.refuse(map.error().message);
    const auto camps = place_camps(*map, static_cast<std::size_t>(units));
    if (!camps)
        return arguments.refuse("the map has no piece of ground of " + std::to_string(2 * units) +
                                " cells, one for each unit");
    const auto mesh = tactica::navigation::Mesh::from_grid({.width = map->width,
                                                            .height = map->height,
                                                            .walkable = map->walkable,
                                                            .agent_radius = Soldier().radius});
    if (!mesh) return arguments.refuse(mesh.error().message);
    auto walls = avoidance::Walls::create(mesh->walls());
    if (!walls) return arguments.refuse(walls.error().message);
    tactica::navigation::Pathfinder finder(*mesh);
    const Terrain terrain{finder, *std::move(walls)};

    example::Replay replay(
        {.title = "Battle", .high = glm::vec2(map->width, map->height), .y_points_down = true});
    replay.note(caption_of(scene, sides));
    example::draw(replay.backdrop(), replay.add({.colour = example::colour::slate}), *map);
    Picture picture(replay, {sides[0].name, sides[1].name});

    constexpr std::array results{"blue wins", "orange wins", "a draw"};
    const float limit = time_limit(finder, *camps);
    std::array<int, 3> tally{};
    for (int number = 0; number < games; ++number) {
        const std::uint64_t seed = arguments.seed + static_cast<std::uint64_t>(number);
        Battle game = scene == Scene::march   ? set_up_battle(sides, *camps, seed)
                      : scene == Scene::melee ? melee_scene(seed)
                                              : siege_scene(seed);
        float first_shot = 0;
        float end = 0;
        game.play(limit, 20, terrain, [&](float seconds, const combat::Report& report) {
            if (first_shot == 0 && report.firing > 0) first_shot = seconds;
            end = seconds;
            // A long march gets fewer frames, which leaves room for the fight.
            if (number == 0) picture.record(game, seconds, report.fighting > 0 ? 0.06f : limit / 6000);
        });
        ++tally[winner_of(game)];
        if (first_shot > 0) std::printf("First shot at %.1f s. ", static_cast<double>(first_shot));
        std::printf("After %.1f s, blue has %zu left and orange %zu: %s.\n", static_cast<double>(end),
                    game.survivors(0), game.survivors(1), results[winner_of(game)]);
    }
    if (games > 1)
        std::printf("Blue won %d, orange won %d, and %d were drawn.\n", tally[0], tally[1], tally[2]);
    if (const auto saved = replay.save(arguments.out); !saved) return arguments.refuse(saved.error().message);
}
