// rts.crowd: 2,000 loose units are sent to one point, with the World's default settings. On each RTS map they
// make two seeded journeys from the middle half of the published ones by length, starting packed round the
// start. The figure is the mean of the time until 95% have arrived, over that of the shortest path.

#include <benchmarks/support/figures.hpp>
#include <benchmarks/support/scenarios.hpp>
#include <tactica/core/random.hpp>
#include <tests/rts/crowds.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace {

constexpr std::size_t crowd_size = 2000;
constexpr std::size_t journeys_a_map = 2;
constexpr tactica::rts::KindSettings footman{.radius = 0.35f, .speed = 3};
/// How much further from the goal than the last of a packed crowd 95% of the units may rest, and the last.
constexpr float loosest_crowd = 1.5f;
constexpr float loosest_unit = 2;

[[nodiscard]] std::vector<bench::Scenario> ordinary_journeys(std::vector<bench::Scenario> all) {
    std::erase_if(all, [](const bench::Scenario& journey) { return !journey.is_walkable(); });
    std::ranges::sort(all, {}, [](const bench::Scenario& journey) {
        return std::tuple(journey.optimal_length, journey.start.x, journey.start.y, journey.goal.x,
                          journey.goal.y);
    });
    tactica::Random random(1);
    std::vector<bench::Scenario> chosen;
    while (chosen.size() < journeys_a_map)
        chosen.push_back(all[all.size() / 4 + random.below(static_cast<std::uint32_t>(all.size() / 2))]);
    return chosen;
}

/// The time until 95% have arrived, over that of the shortest path. Nothing if a check fails.
[[nodiscard]] std::optional<double> send_crowd(benchmark::State& state, const tactica::navigation::Map& map,
                                               const bench::Scenario& journey) {
    playing::Game game;
    game.map = map;
    const playing::Ids ids =
        crowds::spawn_packed(game, {.kind = game.add_kind(footman), .position = journey.start}, crowd_size);
    playing::sure(game.world.order(ids, tactica::rts::Move{.goal = journey.goal}));
    const float shortest = static_cast<float>(journey.optimal_length) / footman.speed;

    crowds::Tally tally;
    float deepest = 0;
    const auto run_until = [&](std::size_t count) {
        while (tally.arrived + tally.blocked < count && tally.seconds < 10 * shortest) {
            tally.run_until_ended(game, count, 1);
            deepest = std::max(deepest, crowds::deepest_in_wall(game));
        }
    };
    run_until(crowd_size * 95 / 100);
    const float taken = tally.seconds;
    run_until(crowd_size);
    tally.run_for(game, 10);

    const float packed = crowds::packed_distance(map, journey.goal, crowd_size);
    const bool is_gathered = crowds::furthest_on_foot(game, journey.goal, 0.95) <= loosest_crowd * packed &&
                             crowds::furthest_on_foot(game, journey.goal) <= loosest_unit * packed;
    const bool is_sound = bench::require(state, tally.arrived == crowd_size, "not every unit arrived") &&
                          bench::require(state, crowds::fastest_speed(game) < 0.01f * footman.speed,
                                         "the crowd is not at rest") &&
                          bench::require(state, is_gathered, "units rest too far from the goal") &&
                          bench::require(state, deepest < 0.01f * footman.radius, "a unit was in a wall");
    return is_sound ? std::optional(static_cast<double>(taken / shortest)) : std::nullopt;
}

void send_crowds(benchmark::State& state) {
    for ([[maybe_unused]] auto iteration : state) {
        double sum = 0;
        double worst = 0;
        for (const std::string_view name : bench::rts_maps) {
            const auto file = bench::reference_file(state, bench::map_file(name));
            if (!file) return;
            const auto [grid, journeys] = playing::sure(bench::read_map_scenarios(*file));
            auto map =
                playing::sure(tactica::navigation::Map::create({grid.width, grid.height, grid.walkable}));
            playing::sure(map.add_kind({.radius = footman.radius}));
            for (const bench::Scenario& journey : ordinary_journeys(journeys)) {
                const std::optional<double> ratio = send_crowd(state, map, journey);
                if (!ratio) return;
                sum += *ratio;
                worst = std::max(worst, *ratio);
            }
        }
        state.counters["rts.crowd"] = sum / static_cast<double>(bench::rts_maps.size() * journeys_a_map);
        state.counters["rts.crowd_worst"] = worst;
    }
}

const bench::Once all_crowds("rts/crowd", send_crowds);

const bench::Counted mean_crowd("rts.crowd", "rts/crowd");
const bench::Counted worst_crowd("rts.crowd_worst", "rts/crowd");

} // namespace
