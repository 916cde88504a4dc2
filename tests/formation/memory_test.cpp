// What allocates, and how much.

#include "parade.hpp"
#include "tests/support/allocations.hpp"

#include <array>

namespace parade {
namespace {

using support::allocations_during;
using support::bytes_allocated_during;

/// A tick with no avoidance, so that all that allocates is the formation's.
void step_alone(Parade& parade, tactica::NavigatorRef navigator = {}) {
    parade.troop.step(views_of(parade.units), parade.dt, navigator);
    for (Unit& unit : parade.units) unit.position += unit.wanted * parade.dt;
}

/// A corridor 600 by 6 with a tooth every 4 from each side in turn.
tactica::navigation::Mesh zigzag() {
    std::vector<std::uint8_t> cells(3600, 1);
    for (std::size_t x = 12; x < 588; x += 4) {
        for (std::size_t y = 0; y < 4; ++y) cells[(y + x % 8 / 2) * 600 + x] = 0;
    }
    return must(tactica::navigation::Mesh::from_grid(
        {.width = 600, .height = 6, .walkable = cells, .agent_radius = 0.35f}));
}

TEST_CASE("after reserve, a march through a gate with losses allocates nothing") {
    Field field(gate(2));
    const auto march = [&](Host& host, const auto& step) {
        for (int tick = 0; tick < 900; ++tick) {
            if (tick % 100 == 50) host.units.pop_back();
            step();
            host.move();
        }
    };
    Host many(3);
    const auto step_many = [&] {
        many.stepper.step(many.formations, views_of(many.units), 0.05f, field.finder);
    };
    Host for_finder = many;
    march(for_finder, [&] {
        for_finder.stepper.step(for_finder.formations, views_of(for_finder.units), 0.05f, field.finder);
    });
    many.stepper.reserve({.members = 20, .units = 60}, many.formations);
    CHECK(allocations_during([&] { march(many, step_many); }) == 0);
    CHECK(many.formations[0].state() == State::arrived);

    Host one(1);
    Formation& troop = one.formations[0];
    troop.reserve({.members = 20});
    CHECK(allocations_during(
              [&] { march(one, [&] { troop.step(views_of(one.units), 0.05f, field.finder); }); }) == 0);
}

TEST_CASE("after reserve, adding members allocates nothing, even after a rollback to none") {
    const Formation empty = must(Formation::create());
    Formation troop = empty;
    troop.reserve({.members = 100});
    const auto fill_twice = [&] {
        for (int round = 0; round < 2; ++round) {
            troop = empty;
            for (std::uint64_t id = 0; id < 100; ++id) troop.add(id);
        }
    };
    CHECK(allocations_during(fill_twice) == 0);
    CHECK((troop.size() == 100 && troop.contains(99) && !troop.contains(100)));
}

TEST_CASE("memory follows the number of units, not their square or the distance") {
    const auto bytes_for = [](std::size_t count, float distance) {
        Parade parade({.layout = {.units_per_line = 20}}, count);
        parade.troop.move_to({.goal = {distance, 0}});
        return bytes_allocated_during([&] {
            for (int tick = 0; tick < 20; ++tick) parade.troop.step(views_of(parade.units), 0.05f);
        });
    };
    CHECK(bytes_for(1000, 100) < 12 * bytes_for(100, 100));
    CHECK(bytes_for(100, 1e8f) == bytes_for(100, 100));
}

TEST_CASE("after reserve, a long march with every kind of order and mishap allocates nothing") {
    const tactica::navigation::Mesh maze = zigzag();
    tactica::navigation::Pathfinder finder(maze);
    const vec2 goal(594, 3);
    tactica::Path path;
    finder.find_path({6, 3}, goal, path);
    REQUIRE(path.points.size() > 256);
    const std::array<Layout, 3> layouts{
        {{.units_per_line = 4}, {.shape = Shape::circle}, {.shape = Shape::column}}};

    const auto allocations_on = [&](tactica::NavigatorRef navigator) {
        Parade parade({.layout = layouts[0]}, 8, {6, 3});
        parade.dt = 0.1f;
        Formation& troop = parade.troop;
        troop.reserve({.members = 8, .corners = path.points.size()});
        const std::size_t count = allocations_during([&] {
            troop.move_to({.goal = goal});
            for (std::size_t tick = 1; tick < 4000 && troop.state() != State::arrived; ++tick) {
                if (tick / 20 == 5) troop.move_to({.goal = goal - vec2(0, tick % 2)});
                if (tick % 150 == 0 && tick < 1000) troop.set_layout(layouts[tick / 150 % 3]);
                if (tick == 200) troop.map_changed();
                if (tick == 250) troop.stop();
                if (tick == 251) troop.move_to({.goal = goal});
                if (tick == 400) parade.units.pop_back();
                if (tick == 500) parade.units[1].position.x -= 24;
                if (tick == 600) parade.units[2].position.x = support::nan;
                step_alone(parade, navigator);
            }
        });
        CHECK(troop.state() == State::arrived);
        CHECK(is_close(troop.leader(), goal));
        return count;
    };
    allocations_on(finder); // Warms the finder.
    CHECK(allocations_on(finder) == 0);
    CHECK(allocations_on({}) == 0);
}

TEST_CASE("the corridor is taken when a layout or speed is first met, and not on the march") {
    Field field(gate(1));
    field.finder.reserve();
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        CAPTURE(seed);
        tactica::Random random(seed);
        std::array<Layout, 2> layouts;
        for (Layout& layout : layouts) {
            layout.shape = static_cast<Shape>(random.below(5));
            layout.spacing = random.uniform(0.5f, 4);
            layout.line_spacing = random.uniform(0.5f, 9);
            layout.leader_offset.x = random.uniform(-20, 20);
        }
        const float speed = random.uniform(1, 40);
        const float dt = random.uniform(0.1f, 2.5f);
        const auto navigator = seed % 2 == 0 ? tactica::NavigatorRef(field.finder) : tactica::NavigatorRef();
        const auto allocations = [&] {
            Parade parade({.waits_for_stragglers = false}, 10, {20, 30});
            for (Unit& unit : parade.units) unit.speed = speed;
            if (seed % 3 == 0) parade.units[1].radius = parade.units[2].radius = 0.8f;
            parade.units[3].speed = 0;
            for (const Layout& layout : layouts) {
                parade.troop.set_layout(layout);
                parade.troop.step(views_of(parade.units), 0, navigator);
            }
            parade.dt = dt;
            return allocations_during([&] {
                parade.troop.move_to({.goal = {1e4f, 10}});
                for (std::size_t tick = 0; tick < 120; ++tick) {
                    parade.troop.set_layout(layouts[tick / 40 % 2]);
                    step_alone(parade, navigator);
                }
            });
        };
        allocations(); // Warms the finder.
        CHECK(allocations() == 0);
    }
}

TEST_CASE("a member that cannot follow does not end a long march by holding on to the corridor") {
    Parade parade({}, 4);
    parade.dt = 2;
    parade.troop.move_to({.goal = {20'000, 0}});
    step_alone(parade);
    parade.units[0].position.x = support::nan;
    for (int tick = 0; tick < 20'000 && parade.troop.state() != State::arrived; ++tick) step_alone(parade);
    CHECK(parade.troop.leader() == vec2(20'000, 0));
}

TEST_CASE("a copy takes no scratch, and can reserve its own") {
    const auto bytes_to_copy = [](std::size_t units) {
        Host host(1);
        host.formations[0].reserve({.units = units});
        host.stepper.reserve({.units = units});
        std::optional<Host> copy;
        return bytes_allocated_during([&] { copy = host; });
    };
    CHECK(bytes_to_copy(10'000) == bytes_to_copy(20));

    Host host(2);
    const Capacity capacity{.members = 20, .units = 40};
    host.formations[0].reserve(capacity);
    host.stepper.reserve(capacity);
    Host copy = host;
    copy.formations[0].reserve(capacity);
    copy.stepper.reserve(capacity, copy.formations);
    CHECK(allocations_during([&] {
              copy.formations[0].step(views_of(copy.units), 0.05f);
              copy.stepper.step(copy.formations, views_of(copy.units), 0.05f);
          }) == 0);
}

TEST_CASE("a rollback onto a warm formation allocates nothing, and repeats the march") {
    Parade parade({}, 20);
    parade.troop.move_to({.goal = {30, 30}});
    step_alone(parade);
    const Formation saved = parade.troop;
    const std::vector<Unit> saved_units = parade.units;
    const auto play = [&] {
        for (int tick = 0; tick < 100; ++tick) step_alone(parade);
    };
    play();
    const vec2 end = parade.units[7].position;
    CHECK(allocations_during([&] {
              parade.troop = saved;
              parade.units = saved_units;
              play();
          }) == 0);
    CHECK(parade.units[7].position == end);
}

TEST_CASE("a move takes the memory along, and what it leaves can be used again") {
    Host host(1);
    Formation& troop = host.formations[0];
    const auto step = [&] { REQUIRE(host.stepper.step(host.formations, views_of(host.units), 0.05f)); };
    troop.set_figurehead(3);
    step();
    troop.move_to({.goal = {0, 9}});
    Formation taken = std::move(host.formations[0]);
    Stepper stepper;
    stepper = std::move(host.stepper);
    CHECK(allocations_during([&] { stepper.step({&taken, 1}, views_of(host.units), 0.05f); }) == 0);

    std::vector<std::byte> left;
    std::vector<std::byte> fresh;
    troop.save(left);
    must(Formation::create()).save(fresh);
    CHECK(left == fresh);
    troop.add(0);
    step();
    CHECK(troop.leader() == host.units[0].position);
}

TEST_CASE("reserve counts a huge number as the most") {
    const auto bytes_for = [](const Capacity& capacity) {
        Host host(1);
        return bytes_allocated_during([&] { host.formations[0].reserve(capacity); });
    };
    CHECK(bytes_for({SIZE_MAX, SIZE_MAX, SIZE_MAX}) == bytes_for({most_members, 1 << 24, 1 << 16}));
}

TEST_CASE("a Stepper and the free functions take about ten times the memory for ten times the size") {
    const auto bytes_for = [](std::size_t formations) {
        Host host(formations);
        const auto places = tactica::view(host.units, &Unit::position);
        const std::size_t count = host.units.size();
        return std::array{
            bytes_allocated_during([&] { host.stepper.step(host.formations, views_of(host.units), 0.05f); }),
            bytes_allocated_during([&] { CHECK(lay_out({.shape = Shape::circle}, count, 0.35f)); }),
            bytes_allocated_during([&] { CHECK(as_they_stand(places)); }),
            bytes_allocated_during([&] { CHECK(drawn_line(places, count)); }),
            bytes_allocated_during([&] { CHECK(assign(places, places)); }),
            bytes_allocated_during([&] { CHECK(split(places, formations)); }),
            bytes_allocated_during([&] { CHECK(closest_with_room(places, places, 1 << 30)); })};
    };
    const auto small = bytes_for(5);
    const auto large = bytes_for(50);
    for (std::size_t call = 0; call < small.size(); ++call) {
        CAPTURE(call);
        CHECK(large[call] < 12 * small[call]);
    }
}

} // namespace
} // namespace parade
