// Marches with a navigator that tells costs.

#include "parade.hpp"

#include <limits>

namespace parade {
namespace {

/// Ground that is walkable everywhere, and costs 5 in the blocks. Its paths go round them.
struct SwampNavigator {
    std::vector<Rect> swamps;
    Field dry{swamps};
    /// What it answers in place of any cost.
    std::optional<float> nonsense{};

    Reach find_path(vec2 from, vec2 to, tactica::Path& path) { return dry.finder.find_path(from, to, path); }
    [[nodiscard]] static std::optional<vec2> nearest_point(vec2 point) { return point; }
    [[nodiscard]] static tactica::Walk walk(vec2 /*from*/, vec2 to) { return {.end = to}; }

    [[nodiscard]] float cost(vec2 from, vec2 to) const {
        double wet = 0;
        for (const Rect& swamp : swamps) {
            double enters = 0;
            double leaves = 1;
            for (int axis = 0; axis < 2; ++axis) {
                const double start = from[axis];
                const double run = to[axis] == from[axis] ? 1e-12 : static_cast<double>(to[axis]) - start;
                const double low = (swamp.low[axis] - start) / run;
                const double high = (swamp.high[axis] - start) / run;
                enters = std::max(enters, std::min(low, high));
                leaves = std::min(leaves, std::max(low, high));
            }
            wet += std::max(leaves - enters, 0.0);
        }
        return nonsense.value_or(glm::distance(from, to) * static_cast<float>(1 + 4 * wet));
    }
};

/// The same navigator with its costs hidden.
template <class N>
struct WithoutCosts {
    N& inner;

    Reach find_path(vec2 from, vec2 to, tactica::Path& path) { return inner.find_path(from, to, path); }
    [[nodiscard]] std::optional<vec2> nearest_point(vec2 point) const { return inner.nearest_point(point); }
    [[nodiscard]] tactica::Walk walk(vec2 from, vec2 to) const { return inner.walk(from, to); }
};

static_assert(tactica::WeightedNavigator<SwampNavigator> &&
              !tactica::WeightedNavigator<WithoutCosts<SwampNavigator>>);

/// Marches to `goal`, and returns the seconds that a unit spends on average more than 0.3 m deep in a swamp.
float seconds_wading(Parade& parade, const std::vector<Rect>& swamps, vec2 goal) {
    float seconds = 0;
    parade.after_tick = [&] {
        const std::size_t wading = parade.count([&](const Unit& unit) {
            return std::any_of(swamps.begin(), swamps.end(), [&](const Rect& swamp) {
                const vec2 depth =
                    glm::min(unit.position - vec2(swamp.low), vec2(swamp.high) - unit.position);
                return std::min(depth.x, depth.y) > 0.3f;
            });
        });
        seconds += parade.dt * static_cast<float>(wading) / static_cast<float>(parade.units.size());
    };
    CHECK(parade.march_to(goal, {1, 0}) == State::arrived);
    parade.after_tick = nullptr;
    return seconds;
}

TEST_CASE("every layout keeps out of a swamp that its path goes round, if it is told the costs") {
    // The dry way is 10 m wide, and bends twice.
    SwampNavigator swamp{
        .swamps = {{{35, 0}, {42, 38}}, {{52, 22}, {60, 60}}, {{35, 48}, {52, 60}}, {{42, 0}, {60, 12}}}};
    for (const Shape shape : {Shape::ranks, Shape::line, Shape::hollow_square, Shape::circle}) {
        CAPTURE(shape);
        Parade parade({.layout = {.shape = shape}}, 16, {22, 30});
        parade.navigator = swamp;
        CHECK(seconds_wading(parade, swamp.swamps, {74, 30}) == 0);
        CHECK(parade.stands_in_layout({74, 30}, {1, 0}));
    }
    WithoutCosts<SwampNavigator> blind{swamp};
    Parade control({.layout = {.shape = Shape::line}}, 16, {22, 30});
    control.navigator = blind;
    CHECK(seconds_wading(control, swamp.swamps, {74, 30}) > 1);
}

TEST_CASE("it queues along a causeway, and goes on with the same bits if saved there") {
    SwampNavigator swamp{.swamps = {{{35, 0}, {50, 29}}, {{35, 32}, {50, 60}}}};
    Parade parade({}, 24, {20, 22});
    parade.navigator = swamp;
    Parade reloaded = parade;
    // Avoidance knows nothing of the swamp, and may jostle one into it at the mouth.
    CHECK(seconds_wading(parade, swamp.swamps, {75, 36}) < 0.1f);
    CHECK(parade.stands_in_layout({75, 36}, {1, 0}));

    // A new layout has the corridor measured again.
    Parade kept = reloaded;
    for (Parade* each : {&kept, &reloaded}) {
        each->avoids = false;
        each->troop.move_to({.goal = {75, 36}});
        each->run(7);
    }
    std::vector<std::byte> bytes;
    reloaded.troop.save(bytes);
    reloaded.troop = must(Formation::load(bytes));
    for (Parade* each : {&kept, &reloaded}) {
        REQUIRE(each->troop.set_layout({.units_per_line = 6}));
        each->run(5);
    }
    for (std::size_t i = 0; i < kept.units.size(); ++i)
        CHECK(kept.units[i].position == reloaded.units[i].position);
}

TEST_CASE("a member on the far side of a swamp walks round it to join") {
    SwampNavigator swamp{.swamps = {{{30, 22}, {44, 38}}}};
    Parade parade({}, 8, {22, 30});
    parade.navigator = swamp;
    parade.run(1);
    parade.enlist({50, 30});
    CHECK(seconds_wading(parade, swamp.swamps, {22, 31}) == 0);
}

TEST_CASE("costs that make no sense count as none") {
    using Limits = std::numeric_limits<float>;
    SwampNavigator swamp{.swamps = {{{30, 27}, {34, 33}}}};
    for (const float cost :
         {0.0f, -1.0f, Limits::quiet_NaN(), Limits::infinity(), Limits::max(), Limits::min()}) {
        CAPTURE(cost);
        swamp.nonsense = cost;
        Parade parade({}, 8, {22, 30});
        parade.navigator = swamp;
        CHECK(parade.march_to({42, 30}) == State::arrived);
    }
}

namespace navigation = tactica::navigation;

/// 100 by 60 cells of grass, on which a test may paint swamp and road.
struct Country {
    static constexpr std::uint8_t swamp = 2;
    static constexpr std::uint8_t road = 3;

    navigation::Map map = must(
        navigation::Map::create({.width = 100, .height = 60, .areas = std::vector<std::uint8_t>(6000, 1)}));
    navigation::MapPathfinder finder{map};

    Country() {
        const std::vector<navigation::AreaCost> costs{{swamp, 5}, {road, 0.5f}};
        REQUIRE(map.add_kind({.radius = 0.35f, .costs = costs}));
    }

    [[nodiscard]] std::uint8_t area_at(vec2 point) const {
        const glm::ivec2 cell = glm::clamp(glm::ivec2(point), glm::ivec2(0), glm::ivec2(99, 59));
        const int index = cell.y * 100 + cell.x;
        return map.grid().areas[static_cast<std::size_t>(index)];
    }

    /// Marches as an engine would that slows units to a fifth in the swamp. Returns the seconds that it took.
    float seconds_to(Parade& parade, vec2 goal) const {
        parade.after_tick = [&] {
            for (Unit& unit : parade.units) {
                if (area_at(unit.position) == swamp) unit.position -= 0.8f * unit.velocity * parade.dt;
            }
        };
        REQUIRE(parade.troop.move_to({.goal = goal}));
        CHECK(parade.finish(200) == State::arrived);
        return parade.seconds;
    }
};

TEST_CASE("on a map it rounds a swamp about as fast as it rounds a wall") {
    const navigation::Cells patch{35, 15, 30, 30};
    const auto seconds_past = [&](std::uint8_t area, const navigation::Shape& shape) {
        Country country;
        REQUIRE(country.map.paint(shape, area));
        Parade parade({}, 24, {15, 30});
        parade.navigator = country.finder;
        return country.seconds_to(parade, {88, 30});
    };
    for (const navigation::Shape& shape :
         {navigation::Shape(patch),
          navigation::Shape(navigation::RotatedRectangle{{50, 30}, {26, 22}, {2, 1}})}) {
        CHECK(seconds_past(Country::swamp, shape) < 1.1f * seconds_past(0, shape));
    }
}

TEST_CASE("on seeded maps of swamps and roads, it is sooner there if it is told the costs") {
    float told = 0;
    float untold = 0;
    for (std::uint64_t seed = 100; seed < 108; ++seed) {
        CAPTURE(seed);
        tactica::Random random(seed);
        Country country;
        for (int i = 0; i < 8; ++i) {
            const navigation::RotatedRectangle patch{{random.uniform(30, 70), random.uniform(0, 60)},
                                                     {random.uniform(4, 24), random.uniform(2, 10)},
                                                     {random.uniform(-1, 1), 0.5f}};
            REQUIRE(country.map.paint(patch, i < 7 ? Country::swamp : Country::road));
        }
        WithoutCosts<navigation::MapPathfinder> blind{country.finder};
        Parade parade({.split_size = seed % 4 == 0 ? 2.0f : 0}, 24, {14, 30});
        parade.avoids = false;
        Parade control = parade;
        parade.navigator = country.finder;
        control.navigator = blind;
        told += country.seconds_to(parade, {90, 30});
        untold += country.seconds_to(control, {90, 30});
    }
    CHECK(told < 0.85f * untold);
}

TEST_CASE("on a map it wades through a swamp that it cannot round, and keeps its ranks there") {
    Country country;
    REQUIRE(country.map.paint(navigation::Cells{40, 0, 10, 60}, Country::swamp));
    Parade parade({}, 24, {15, 30});
    parade.navigator = country.finder;
    parade.troop.move_to({.goal = {80, 30}});
    while (parade.troop.leader().x < 47 && parade.seconds < 30) parade.tick();
    CHECK(parade.stands_in_layout(parade.troop.leader(), parade.troop.facing(), 0.5f));
    CHECK(parade.finish() == State::arrived);
}

TEST_CASE("on a map it keeps to a road with a bend, if it is told the costs") {
    for (const int width : {2, 4, 9}) {
        CAPTURE(width);
        Country country;
        REQUIRE(country.map.paint(navigation::Cells{0, 6, 70 + width, width}, Country::road));
        REQUIRE(country.map.paint(navigation::Cells{70, 6, width, 54}, Country::road));
        const auto share_on_road = [&](tactica::NavigatorRef navigator) {
            Parade parade({}, 24, {8, 14});
            parade.navigator = navigator;
            float on_road = 0;
            float all = 0;
            parade.after_tick = [&] {
                for (const Unit& unit : parade.units) {
                    if (unit.position.x < 35 || unit.position.y > 35) continue;
                    all += 1;
                    if (country.area_at(unit.position) == Country::road) on_road += 1;
                }
            };
            CHECK(parade.march_to({72, 56}) == State::arrived);
            return on_road / all;
        };
        CHECK(share_on_road(country.finder) > 0.9f);
        WithoutCosts<navigation::MapPathfinder> blind{country.finder};
        if (width < 8) CHECK(share_on_road(blind) < 0.8f); // A wider road holds all 8 files anyway.
    }
}

TEST_CASE("on a map it crosses a road at a slant without narrowing") {
    Country country;
    REQUIRE(country.map.paint(navigation::Cells{48, 0, 4, 60}, Country::road));
    Parade parade({}, 24, {15, 20});
    parade.navigator = country.finder;
    parade.after_tick = [&] {
        REQUIRE(!tactica::formation::detail::FormationAccess::data(parade.troop).queue.is_formed());
    };
    CHECK(parade.march_to({85, 40}) == State::arrived);
}

TEST_CASE("on a map it passes a gate that is open to its team, and is blocked by one that is not") {
    Country country;
    Field walls(gate(3));
    for (const Rect& wall : gate(3)) {
        const glm::ivec2 size = wall.high - wall.low;
        REQUIRE(country.map.paint(navigation::Cells{wall.low.x, wall.low.y, size.x, size.y}, 0));
    }
    REQUIRE(country.map.place(1, navigation::Cells{40, 30, 2, 3}, 1U << 4));
    for (const std::uint32_t team : {4U, 5U}) {
        REQUIRE(country.finder.set_traveller({.team = team}));
        Parade parade({}, 24, {15, 25}, &walls);
        parade.navigator = country.finder;
        CHECK(parade.march_to({70, 30}, {1, 0}) == (team == 4 ? State::arrived : State::blocked));
        CHECK(parade.count([](const Unit& unit) { return unit.position.x > 40; }) == (team == 4 ? 24 : 0));
        CHECK(parade.ticks_off_mesh == 0);
    }
}

} // namespace
} // namespace parade
