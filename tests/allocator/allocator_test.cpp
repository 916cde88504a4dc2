// With TACTICA_ALLOCATOR defined, every module takes its memory from it, gives it all back, and calls no
// `new`.

#include <array>
#include <cstddef>
#include <cstdlib>
#include <memory>

namespace {

/// Hands out a fixed buffer and never reuses it, so that it needs no heap of its own.
struct Arena {
    std::array<std::byte, std::size_t{32} << 20> bytes;
    std::size_t used;
    std::size_t held;
} arena;

} // namespace

template <class T>
struct ArenaAllocator {
    using value_type = T; // NOLINT(readability-identifier-naming): the standard's name

    ArenaAllocator() = default;
    template <class Other>
    ArenaAllocator(const ArenaAllocator<Other>& /*other*/) noexcept {}

    T* allocate(std::size_t count) {
        const std::size_t size = count * sizeof(T); // NOLINT(bugprone-sizeof-expression): T may be a pointer
        void* start = arena.bytes.data() + arena.used;
        std::size_t room = arena.bytes.size() - arena.used;
        if (std::align(alignof(T), size, start, room) == nullptr) std::abort();
        arena.used = arena.bytes.size() - room + size;
        arena.held += count;
        return static_cast<T*>(start);
    }

    void deallocate(T* /*start*/, std::size_t count) noexcept { arena.held -= count; }

    friend bool operator==(ArenaAllocator /*a*/, ArenaAllocator /*b*/) noexcept { return true; }
};

#define TACTICA_ALLOCATOR ::ArenaAllocator

#include "tests/support/allocations.hpp"

#include <doctest/doctest.h>
#include <tactica/tactica.hpp>

#include <cstdint>
#include <vector>

namespace {

using namespace tactica;
using glm::vec2;

/// Counted and not asserted, since an assertion may itself allocate.
int refusals = 0;

void expect(const auto& result) {
    if (!result) ++refusals;
}

void check_uses_only_the_arena(const auto& work) {
    const std::size_t used = arena.used;
    refusals = 0;
    const std::size_t calls_of_new = support::allocations_during(work);
    CHECK(calls_of_new == 0);
    CHECK(refusals == 0);
    CHECK(arena.used > used);
    CHECK(arena.held == 0);
}

template <class T>
void save_and_load(const T& object) {
    StdVector<std::byte> bytes;
    (void)object.save(bytes);
    expect(T::load(bytes));
}

/// 100 units in two teams, on 40 by 40 cells with a wall that has a gap.
struct Scene {
    std::array<std::uint64_t, 100> ids{};
    std::array<std::uint32_t, 100> teams{};
    std::array<vec2, 100> positions{}, velocities{};
    std::array<std::uint8_t, 1600> cells{};

    Scene() {
        for (std::uint32_t i = 0; i < ids.size(); ++i) {
            ids[i] = i;
            teams[i] = i % 2;
            positions[i] = vec2(glm::uvec2(3 + i % 10, 3 + i / 10));
            velocities[i] = vec2(1, 0);
        }
        for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = i % 40 != 20 || i / 80 == 5 ? 1 : 0;
    }

    [[nodiscard]] navigation::Mesh mesh() const {
        return *navigation::Mesh::from_grid(
            {.width = 40, .height = 40, .walkable = cells, .agent_radius = 0.3f});
    }
};

TEST_CASE("the count of calls of new sees a list that is not Tactica's") {
    CHECK(support::allocations_during([] { const std::vector<int> list(3); }) == 1);
}

TEST_CASE_FIXTURE(Scene, "formation uses only the engine's allocator") {
    check_uses_only_the_arena([&] {
        const navigation::Mesh ground = mesh();
        navigation::Pathfinder finder(ground);
        auto troop = *formation::Formation::create();
        for (const std::uint64_t id : ids) expect(troop.add(id));
        expect(troop.move_to({.goal = {22, 20}, .facing = {1, 0}}));
        for (int tick = 0; tick < 100; ++tick) {
            expect(troop.step(
                {.ids = ids, .positions = positions, .speeds = 3.0f, .wanted_velocities = velocities}, 0.2f,
                finder));
            for (std::size_t i = 0; i < ids.size(); ++i) positions[i] += 0.2f * velocities[i];
        }
        save_and_load(troop);

        const std::array centres{vec2(0), vec2(30)};
        expect(formation::split(positions, 3));
        expect(formation::closest_with_room(positions, centres, 60));
        expect(formation::assign(positions, velocities, formation::Matching::exact));
        expect(formation::drawn_line(centres, 9));
        expect(formation::as_they_stand(positions, vec2(1, 0)));

        formation::Selection selection;
        expect(selection.pick_rectangle({.ids = ids, .positions = positions}, vec2(0), vec2(40)));
        selection.group();
        expect(selection.store(1));
        save_and_load(selection);
    });
}

TEST_CASE_FIXTURE(Scene, "navigation uses only the engine's allocator") {
    check_uses_only_the_arena([&] {
        navigation::Mesh ground = mesh();
        expect(ground.set_landmarks(2));
        Path path;
        expect(navigation::Pathfinder(ground).find_path(vec2(2), vec2(38), path) == Reach::complete);
        navigation::SharedSearch shared(ground);
        expect(shared.set_goal(vec2(38)));
        shared.advance();
        expect(shared.next_corner(vec2(2)));

        // Two triangles that overlap, and so must be mended.
        const std::array points{vec2(0), vec2(9, 0), vec2(0, 9), vec2(1), vec2(9, 1), vec2(9)};
        const std::array<std::uint32_t, 6> corners{0, 1, 2, 3, 4, 5};
        expect(navigation::Mesh::from_polygons({.vertices = points, .indices = corners}));

        auto map = *navigation::Map::create({.width = 40, .height = 40, .areas = cells});
        expect(map.add_kind({.radius = 0.3f}));
        expect(map.place(1, navigation::RotatedRectangle{vec2(30), vec2(3), vec2(1)}));
        expect(navigation::MapPathfinder(map).find_path(vec2(2), vec2(38), path) == Reach::complete);
        save_and_load(map);
    });
}

TEST_CASE_FIXTURE(Scene, "avoidance uses only the engine's allocator") {
    check_uses_only_the_arena([&] {
        const auto walls = *avoidance::Walls::create(mesh().walls());
        expect(
            avoidance::Crowd::create()->step({positions, velocities, vec2(1, 0), 0.4f, 2.0f}, 0.1f, walls));
    });
}

TEST_CASE_FIXTURE(Scene, "combat uses only the engine's allocator") {
    check_uses_only_the_arena([&] {
        expect(combat::Commander::create()->step({.ids = ids,
                                                  .positions = positions,
                                                  .teams = teams,
                                                  .top_speeds = 2.0f,
                                                  .ranges = 3.0f,
                                                  .wanted_velocities = velocities},
                                                 0.1f));
        auto learner = *combat::Learner::create({});
        expect(learner.learn(learner.draw(), 3, 1));
        save_and_load(learner);
    });
}

TEST_CASE_FIXTURE(Scene, "rts uses only the engine's allocator") {
    check_uses_only_the_arena([&] {
        auto map = *navigation::Map::create({.width = 40, .height = 40, .areas = cells});
        expect(map.add_kind({.radius = 0.3f}));
        auto world = *rts::World::create();
        const std::array kinds{*world.add_kind({.radius = 0.3f, .range = 0.3f}),
                               *world.add_kind({.radius = 0.3f, .range = 4})};
        for (std::uint32_t i = 0; i < ids.size(); ++i)
            expect(world.add(ids[i], {.kind = kinds[i % 2], .team = i / 50, .position = positions[i]}));

        const std::span<const std::uint64_t> all = ids;
        const std::array stroke{vec2(25, 5), vec2(25, 30)};
        expect(world.group(all.first(15)));
        expect(world.group(all.subspan(15, 15)));
        expect(world.order(all.first(50), rts::FormLine{stroke}));
        expect(world.queue(all.first(50), rts::Patrol{vec2(5)}));
        expect(world.order(all.last(50), rts::AttackMove{.goal = {30, 20}}));
        for (int tick = 0; tick < 30; ++tick) {
            if (tick == 10)
                expect(world.map_changed(*map.place(1, navigation::RotatedRectangle{vec2(24, 14), vec2(3)})));
            const rts::Units units{.ids = ids, .positions = positions, .velocities = velocities};
            expect(tick < 25 ? world.step(units, 0.1f, map) : world.step(units, 0.1f));
            for (std::size_t i = 0; i < ids.size(); ++i) positions[i] += 0.1f * velocities[i];
        }
        save_and_load(rts::World(world));
    });
}

TEST_CASE_FIXTURE(Scene, "boids use only the engine's allocator") {
    check_uses_only_the_arena(
        [&] { expect(boids::Flock<vec2>::create()->step({positions, velocities}, 0.1f)); });
}

TEST_CASE_FIXTURE(Scene, "gravity uses only the engine's allocator") {
    check_uses_only_the_arena([&] {
        auto field = *gravity::Field<vec2>::create({.planets = {gravity::Planet<vec2>()}});
        expect(field.step({positions, velocities}, 0.1f));
        expect(field.step({.positions = positions, .velocities = velocities, .strengths = 1.0f}, 0.1f));
    });
}

TEST_CASE_FIXTURE(Scene, "intercept uses only the engine's allocator") {
    check_uses_only_the_arena([&] {
        expect(intercept::BatchSolver<vec2>().solve(
            {.shooters = vec2(0), .targets = positions, .speeds = 9.0f, .directions = velocities}));
    });
}

TEST_CASE("neat uses only the engine's allocator") {
    check_uses_only_the_arena([] {
        auto population = *neat::Population::create({.inputs = 2, .outputs = 1});
        std::array<float, 16> inputs{1, 2};
        std::array<float, 8> outputs{};
        const auto fitness = [&](neat::Network& network) {
            expect(neat::Runner().activate(network, {neat::rows(inputs, 2), neat::rows(outputs, 1)}));
            return static_cast<double>(outputs[0]);
        };
        neat::evolve(population, fitness, {.generations = 8});
        save_and_load(population);
        save_and_load(population.champion()->genome);
    });
}

} // namespace
