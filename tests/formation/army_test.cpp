// One order for several formations.

#include "parade.hpp"

#include <tactica/core/random.hpp>

namespace parade {
namespace {

struct Legion {
    std::vector<Unit> units;
    std::vector<Formation> formations;

    /// Its units stand in the layout, facing +x. `radii` are repeated as needed.
    void raise(vec2 leader, const Settings& settings = {}, std::size_t count = 40,
               const std::vector<float>& radii = {0.35f}) {
        formations.push_back(must(Formation::create(settings)));
        std::vector<float> sizes(count);
        for (std::size_t i = 0; i < count; ++i) sizes[i] = radii[i % radii.size()];
        const std::vector<Slot> slots = must(lay_out(settings.layout, count, sizes));
        for (std::size_t i = 0; i < count; ++i) {
            units.push_back({.id = units.size(), .position = leader + slots[i].offset, .radius = sizes[i]});
            formations.back().add(units.back().id);
        }
    }

    [[nodiscard]] tactica::Result<std::vector<Order>> orders(const ArmyOrder& order,
                                                             tactica::NavigatorRef navigator = {}) {
        std::vector<const Formation*> all;
        all.reserve(formations.size());
        for (const Formation& each : formations) all.push_back(&each);
        return deploy(all, views_of(units), order, navigator);
    }

    /// Each formation steps by itself and nothing avoids, so only the orders keep them apart.
    void march(const std::vector<Order>& given, const std::function<void()>& after_tick = [] {}) {
        for (std::size_t i = 0; i < given.size(); ++i) REQUIRE(formations[i].move_to(given[i]));
        for (int tick = 0; tick < 1000; ++tick) {
            for (Formation& each : formations) each.step(views_of(units), 0.2f);
            for (Unit& unit : units) unit.position += unit.wanted * 0.2f;
            after_tick();
            if (std::ranges::all_of(formations,
                                    [](const Formation& each) { return each.state() == State::arrived; }))
                return;
        }
        FAIL("the army did not arrive");
    }

    /// The least free ground between two units of different formations.
    [[nodiscard]] float least_gap() const {
        float least = 1e9f;
        std::size_t first = 0;
        for (const Formation& each : formations) {
            for (const Unit& unit : std::span(units).subspan(first, each.size())) {
                for (const Unit& other : std::span(units).first(first)) {
                    least = std::min(least, glm::distance(unit.position, other.position) - unit.radius -
                                                other.radius);
                }
            }
            first += each.size();
        }
        return least;
    }
};

// A company of 8 by 5 with its elbow room, and the default gap.
constexpr float company_pitch = 7 + 0.77f + 2;
constexpr float company_depth = 4 + 0.77f + 2;

[[nodiscard]] vec2 somewhere(tactica::Random& random, float reach) {
    const float x = random.uniform(-reach, reach);
    return {x, random.uniform(-reach, reach)};
}

TEST_CASE("an army stands side by side in the order it came, facing the way it came") {
    Legion legion;
    for (const float y : {0.0f, 30.0f, -30.0f}) legion.raise({0, y});
    const std::vector<Order> orders = must(legion.orders({.goal = {50, 0}}));
    CHECK(is_close(orders[0].goal, {50, 0}));
    CHECK(is_close(orders[1].goal, {50, company_pitch}));
    CHECK(is_close(orders[2].goal, {50, -company_pitch}));
    for (const Order& order : orders) CHECK(is_close(order.facing, {1, 0}));
}

TEST_CASE("a width breaks an army into lines, and lower numbers stand in front") {
    Legion legion;
    for (int i = 0; i < 4; ++i) legion.raise(vec2(-20 * (i / 2), i % 2 == 0 ? -10 : 10));
    const ArmyOrder order{.goal = {50, 0}, .facing = {3, 0}, .width = 25};
    const std::vector<Order> kept = must(legion.orders(order));
    const std::vector<int> lines{7, 7, -1, -1};
    const std::vector<Order> turned =
        must(legion.orders({.goal = {50, 0}, .facing = {1, 0}, .lines = lines}));
    for (std::size_t i = 0; i < 4; ++i) {
        const float y = i % 2 == 0 ? -company_pitch / 2 : company_pitch / 2;
        CHECK(is_close(kept[i].goal, {i < 2 ? 50 : 50 - company_depth, y}));
        CHECK(is_close(turned[i].goal, {i < 2 ? 50 - company_depth : 50, y}));
    }
}

TEST_CASE("an army spreads along a drawn front, and a shaky hand turns no formation") {
    Legion legion;
    for (const float x : {40.0f, 0.0f, 20.0f}) legion.raise({x, -40});
    const std::vector<vec2> straight{{0, 0}, {60, 0}};
    const std::vector<Order> orders = must(legion.orders({.stroke = straight}));
    // Each has a third of the ground that is to spare, half of it on either side.
    const float pitch = company_pitch + (60 - (3 * company_pitch - 2)) / 3;
    CHECK(is_close(orders[0].goal, {30 + pitch, 0}));
    CHECK(is_close(orders[1].goal, {30 - pitch, 0}));
    CHECK(is_close(orders[2].goal, {30, 0}));
    std::vector<vec2> shaky;
    for (int i = 0; i <= 200; ++i)
        shaky.emplace_back(0.3f * static_cast<float>(i), i % 2 == 0 ? 0.1f : -0.1f);
    for (const Order& order : must(legion.orders({.stroke = shaky})))
        CHECK(is_close(order.facing, {0, 1}, 0.05f));

    // A click has no direction and no width.
    const std::vector<vec2> click{{18, 20}};
    for (const Order& order : must(legion.orders({.stroke = click}))) {
        CHECK(is_close(order.facing, {0, 1}));
        CHECK(std::abs(order.goal.x - 18) < 1e-3f);
    }
}

TEST_CASE("formations of any shape and size come to rest apart, and within the width") {
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        CAPTURE(seed);
        tactica::Random random(seed);
        Legion legion;
        for (int i = 0; i < 6; ++i) {
            Settings settings{.leader = static_cast<Leader>(random.below(4))};
            settings.layout.shape = static_cast<Shape>(random.below(6));
            settings.layout.units_per_line = 2 + static_cast<int>(random.below(5));
            settings.layout.stagger = random.uniform(-1, 1);
            settings.layout.leader_offset = somewhere(random, 3);
            settings.layout.turns = i != 0;
            const vec2 leader = somewhere(random, 40);
            const std::size_t count = 1 + random.below(14);
            legion.raise(leader, settings, count, {0.35f, 0.35f, i % 2 == 0 ? 0.35f : 1.2f});
        }
        const std::vector<vec2> bend{{60, 30}, {85, 0}, {60, -30}};
        ArmyOrder order{.goal = {70, 0}, .facing = {0, 1}, .width = 35};
        if (seed % 2 == 1) order.stroke = bend;
        legion.march(must(legion.orders(order)));
        // A bend may halve the gap of 2, and the box of a wedge of mixed sizes is an estimate.
        CHECK(legion.least_gap() > (seed % 2 == 1 ? 0.9f : 1.5f));
        if (seed % 2 == 1) continue;
        CHECK(std::ranges::all_of(legion.units, [](const Unit& unit) {
            return std::abs(unit.position.x - 70) < 17.5f && unit.position.y < 1;
        }));
    }
}

TEST_CASE("the formations of an army do not meet on their way") {
    // Ahead in one line or two, to the rear, and to a flank.
    for (const ArmyOrder& order : {ArmyOrder{.goal = {80, 0}, .facing = {1, 0}, .width = 90, .gap = 4},
                                   ArmyOrder{.goal = {80, 10}, .facing = {1, 0}, .width = 25, .gap = 4},
                                   ArmyOrder{.goal = {-90, 0}, .width = 25, .gap = 4},
                                   ArmyOrder{.goal = {0, 90}, .width = 15, .gap = 4}}) {
        CAPTURE(order.goal.y);
        CAPTURE(order.width);
        Legion legion;
        for (const int i : {4, 0, 3, 5, 1, 2})
            legion.raise(vec2(-14 * (i / 3), 14 * (i % 3 - 1)), {.layout = {.units_per_line = 4}}, 12);
        float least = 1e9f;
        legion.march(must(legion.orders(order)), [&] { least = std::min(least, legion.least_gap()); });
        CHECK(least > 0);
    }
}

TEST_CASE("no two ways to one line cross, however the formations stand before it") {
    const auto side = [](vec2 from, vec2 to, vec2 point) {
        return tactica::detail::cross(to - from, point - from) > 0;
    };
    int crossings = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        tactica::Random random(seed);
        Legion legion;
        for (int i = 0; i < 8; ++i) legion.raise(somewhere(random, 30), {}, 1);
        const std::vector<Order> orders =
            must(legion.orders({.goal = {120, 0}, .facing = {1, 0}, .width = 100, .gap = 9}));
        for (std::size_t a = 0; a < 8; ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                const vec2 from = legion.units[a].position, other = legion.units[b].position;
                crossings +=
                    side(from, orders[a].goal, other) != side(from, orders[a].goal, orders[b].goal) &&
                            side(other, orders[b].goal, from) != side(other, orders[b].goal, orders[a].goal)
                        ? 1
                        : 0;
            }
        }
    }
    CHECK(crossings == 0);
}

TEST_CASE("on a map an army stays on its goal's side of a wall, and faces along its way in") {
    // The way to the goal leads round the wall's east end, and back west.
    Field field({{{0, 30}, {85, 32}}});
    Legion legion;
    for (const float y : {5.0f, 15.0f, 25.0f}) legion.raise({20, y});
    const ArmyOrder order{.goal = {20, 37}};
    CHECK(std::ranges::any_of(must(legion.orders({.goal = order.goal, .facing = {-1, 0}})),
                              [](const Order& each) { return each.goal.y < 30; }));
    for (const Order& each : must(legion.orders(order, field.finder))) {
        CHECK(each.goal.y > 32);
        CHECK(is_close(each.facing, {-1, 0}, 0.1f));
    }
}

TEST_CASE("dead and broken units take nothing from the rest of an army") {
    Legion legion;
    for (const float y : {-20.0f, 20.0f, 50.0f}) legion.raise({0, y});
    legion.raise({0, 0}, {}, 0);
    legion.units.resize(80);
    legion.units[3].position.x = support::nan;
    legion.units[44].radius = support::infinity;
    const std::vector<Order> orders = must(legion.orders({.goal = {50, 0}, .facing = {1, 0}}));
    CHECK(is_close(orders[0].goal, {50, -company_pitch / 2}));
    CHECK(is_close(orders[1].goal, {50, company_pitch / 2}));
    CHECK(orders[2] == Order{{50, 0}, {1, 0}});
    CHECK(orders[3] == orders[2]);
    CHECK(must(Legion().orders({})).empty());

    Legion points;
    for (int i = 0; i < 70; ++i) points.raise({0, 0}, {}, 1, {0});
    for (const Order& order : must(points.orders({.gap = 0}))) CHECK(order == Order{{0, 0}, {1, 0}});
}

TEST_CASE("bad army orders are refused by name") {
    Legion legion;
    for (const float y : {-20.0f, 20.0f}) legion.raise({0, y});
    CHECK(refused_with(legion.orders({.goal = {support::nan, 0}}), "goal"));
    CHECK(refused_with(legion.orders({.facing = {support::infinity, 0}}), "facing"));
    CHECK(refused_with(legion.orders({.width = -1}), "width"));
    CHECK(refused_with(legion.orders({.gap = support::nan}), "gap"));
    CHECK(refused_with(legion.orders({.goal = {0, 1e9f}, .facing = {1, 0}, .gap = 1e6f}), "must end within"));
    const std::vector<vec2> stroke{{0, 0}, {1e30f, 0}};
    CHECK(refused_with(legion.orders({.stroke = stroke}), "stroke[1]"));
    const std::vector<int> lines{0};
    CHECK(refused_with(legion.orders({.lines = lines}), "lines"));
    CHECK(refused_with(deploy(std::vector<const Formation*>(1), views_of(legion.units), {}), "null"));
    CHECK(refused_with(
        deploy(std::vector<const Formation*>(1025, legion.formations.data()), views_of(legion.units), {}),
        "number of formations"));
    legion.units[5].id = 2;
    CHECK(refused_with(legion.orders({}), "the id 2"));
}

} // namespace
} // namespace parade
