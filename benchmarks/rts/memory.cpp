// What a World holds, and what it costs to copy, hash, save and load it.

#include "benchmarks/rts/heap.hpp"
#include "benchmarks/rts/open_war.hpp"
#include "benchmarks/rts/timed_map_war.hpp"

namespace world_memory {
namespace {

namespace rts = tactica::rts;

[[nodiscard]] playing::Game warm_open_war() {
    playing::Game game = open_war::game_of(warring::armies_of(open_war::unit_count));
    for (int step = 0; step < open_war::warm_steps; ++step) game.tick();
    return game;
}

void note_bytes(benchmark::State& state, const std::string& id, rts::World& world) {
    const auto units = static_cast<double>(world.size());
    state.counters[id] = heap::bytes_freed_by(world) / units;
}

void measure_open(benchmark::State& state) {
    if (!heap::can_be_measured(state)) return;
    for ([[maybe_unused]] const auto iteration : state) {
        playing::Game game = warm_open_war();
        const auto units = static_cast<double>(game.world.size());
        std::vector<std::byte> bytes;
        game.world.save(bytes);
        state.counters["rts.saved_bytes_a_unit"] = static_cast<double>(bytes.size()) / units;
        rts::World snapshot = game.world;
        note_bytes(state, "rts.snapshot_bytes_a_unit", snapshot);
        playing::Game loose = game;
        note_bytes(state, "rts.bytes_a_unit", game.world);
        playing::Ids ids;
        for (const playing::Unit& unit : loose.units) ids.push_back(unit.id);
        playing::sure(loose.world.ungroup(ids));
        loose.world.save(bytes);
        loose.world = playing::sure(rts::World::load(bytes)); // Without the room of the ended groups.
        for (int step = 0; step < open_war::steps; ++step) loose.tick();
        note_bytes(state, "rts.bytes_a_unit_loose", loose.world);
    }
}

/// A copy has no scratch memory, so it plays on until that has grown, through an order to everyone.
void measure_on_map(benchmark::State& state) {
    if (!heap::can_be_measured(state)) return;
    const map_war::War* const start = map_war::warm_war(state, map_war::Arms::mixed);
    if (start == nullptr) return;
    for ([[maybe_unused]] const auto iteration : state) {
        map_war::War war = *start;
        war.order_everyone();
        for (int step = 0; step < 3 * map_war::steps_a_second; ++step) war.tick();
        note_bytes(state, "rts.bytes_a_unit_on_map", war.game.world);
    }
}

[[nodiscard]] const rts::World& large_world() {
    static const rts::World world = warm_open_war().world;
    return world;
}

void time_each_unit(benchmark::State& state, const auto& work) {
    work();
    for ([[maybe_unused]] const auto iteration : state) work();
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(large_world().size()));
}

void time_copy(benchmark::State& state) {
    rts::World snapshot = large_world();
    time_each_unit(state, [&] {
        snapshot = large_world();
        benchmark::DoNotOptimize(snapshot);
    });
}

void time_hash(benchmark::State& state) {
    time_each_unit(state, [] { benchmark::DoNotOptimize(large_world().hash()); });
}

void time_save(benchmark::State& state) {
    std::vector<std::byte> bytes;
    time_each_unit(state, [&] { large_world().save(bytes); });
}

void time_load(benchmark::State& state) {
    std::vector<std::byte> bytes;
    large_world().save(bytes);
    time_each_unit(state, [&] { benchmark::DoNotOptimize(playing::sure(rts::World::load(bytes)).size()); });
}

const bench::Once open_run("rts/memory/open", measure_open);
const bench::Counted open_figure("rts.bytes_a_unit", "rts/memory/open");
const bench::Counted loose_figure("rts.bytes_a_unit_loose", "rts/memory/open");
const bench::Counted snapshot_figure("rts.snapshot_bytes_a_unit", "rts/memory/open");
const bench::Counted saved_figure("rts.saved_bytes_a_unit", "rts/memory/open");
const bench::Once map_run("rts/memory/map", measure_on_map);
const bench::Counted map_figure("rts.bytes_a_unit_on_map", "rts/memory/map");

const bench::Timed copy_run("rts/copy", time_copy);
const bench::Nanoseconds copy_figure("rts.state_copy_ns", "rts/copy");
const bench::Timed hash_run("rts/hash", time_hash);
const bench::Nanoseconds hash_figure("rts.state_hash_ns", "rts/hash");
const bench::Timed save_run("rts/save", time_save);
const bench::Nanoseconds save_figure("rts.state_save_ns", "rts/save");
const bench::Timed load_run("rts/load", time_load);
const bench::Nanoseconds load_figure("rts.state_load_ns", "rts/load");

} // namespace
} // namespace world_memory
