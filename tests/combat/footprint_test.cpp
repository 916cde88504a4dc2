// Bodies that are rectangles.

#include "fixture.hpp"

#include <tactica/core/math.hpp>

namespace {

/// Points along the sides of the unit's rectangle, 200 to a side.
std::vector<glm::vec2> outline_of(const Soldier& unit) {
    const glm::vec2 axis = unit.footprint_axis / tactica::detail::length(unit.footprint_axis);
    std::vector<glm::vec2> points;
    for (int step = -100; step <= 100; ++step) {
        const float share = static_cast<float>(step) / 100;
        for (const glm::vec2 point :
             {glm::vec2(share, 1), glm::vec2(share, -1), glm::vec2(1, share), glm::vec2(-1, share)})
            points.push_back(unit.position + tactica::detail::rotated(point * unit.half_extent, axis));
    }
    return points;
}

float gap_by_sampling(const Soldier& a, const Soldier& b) {
    float least = support::infinity;
    const std::vector<glm::vec2> others = outline_of(b);
    for (const glm::vec2 point : outline_of(a)) {
        for (const glm::vec2 other : others)
            least = (std::min)(least, tactica::detail::distance_squared(point, other));
    }
    return std::sqrt(least) - a.radius - b.radius;
}

} // namespace

TEST_CASE("ranges run between the edges of rectangles, turned any way") {
    tactica::Random random(1);
    for (int round = 0; round < 30; ++round) {
        Army army;
        const float angle = random.uniform(0, 7);
        enlist(army, {.behaviour = Behaviour::custom}, {{0, 0}});
        enlist(army, {.team = 1}, {glm::vec2(tactica::math::cos(angle), tactica::math::sin(angle)) * 11.0f});
        for (Soldier& unit : army) {
            unit.radius = random.uniform(0, 1);
            if (random.chance(0.3f)) continue;
            for (int axis = 0; axis < 2; ++axis) {
                unit.half_extent[axis] = random.uniform(0, 3);
                unit.footprint_axis[axis] = random.uniform(-2, 2);
            }
        }
        const float gap = gap_by_sampling(army[0], army[1]);
        army[0].range = gap + 0.01f;
        army[1].range = gap - 0.01f;
        float told = 0;
        combat::Units units = all_views_of(army);
        units.behave = [&](const combat::Duel& duel) { return told = duel.gap, std::optional<glm::vec2>(); };
        decide(units);
        CHECK(told == doctest::Approx(gap).epsilon(0.001));
        CHECK((army[0].firing_at == 1 && army[1].firing_at == combat::nobody));
    }
}

TEST_CASE("a long wall is noticed, approached and struck at its nearest edge") {
    Army army;
    enlist(army, {.radius = 0.5f, .range = 0}, {{18, 17}});
    enlist(army, {.team = 1, .top_speed = 0, .range = 0, .half_extent = {20, 1}}, {{0, 0}});
    CHECK(decide(army).fighting == 0);
    army[0].position.y = 6.5f;
    for (int tick = 0; tick < 30; ++tick) decide(army), carry_out(army, 0.125f);
    CHECK(is_at(army[0].position, {18, 1.5f}));
    CHECK(is_at(army[0].facing, {0, -1}));
    CHECK(army[1].health == 80);
}

TEST_CASE("opportunity fire, a least range and a leash heed the edge, not the disc around it") {
    Army army;
    enlist(army, {.range = 3, .selection = TargetSelection::focus}, {{0, 5}});
    enlist(army, {.team = 1, .top_speed = 0, .half_extent = {10, 1}}, {{0, 0}});
    decide(army);
    CHECK(army[0].firing_at == combat::nobody);
    army[0].range = 6;
    army[0].least_range = 3.5f;
    decide(army);
    CHECK(army[0].firing_at == 1);
    army[0] = {.position = {0, 9}, .range = 3, .anchor = {0, 9}, .leash = 4.5f};
    CHECK(targets_of(army) == Ids{combat::no_target});
    army[0].leash = 5.5f;
    CHECK(targets_of(army) == Ids{1});
}
