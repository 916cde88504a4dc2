#include "parade.hpp"

#include <numbers>

namespace parade {
namespace {

float least_gap(const std::vector<Slot>& slots, const std::vector<float>& radii) {
    float least = 1e9f;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            least = std::min(least, glm::distance(slots[i].offset, slots[j].offset) - radii[i] - radii[j]);
        }
    }
    return least;
}

vec2 on_map(const Placement& placement, vec2 offset) {
    const vec2 facing = placement.order.facing;
    return facing * offset.x + vec2(-facing.y, facing.x) * offset.y;
}

TEST_CASE("ranks fill from the front left, behind a leader in the middle of the first line") {
    const auto slots = must(lay_out({.units_per_line = 3, .spacing = 2, .line_spacing = 5}, 8));
    const std::vector<vec2> expected{{0, 2},  {0, 0},   {0, -2},  {-5, 2},
                                     {-5, 0}, {-5, -2}, {-10, 1}, {-10, -1}};
    REQUIRE(slots.size() == expected.size());
    for (std::size_t i = 0; i < slots.size(); ++i) CHECK(slots[i] == Slot{.offset = expected[i]});
}

TEST_CASE("stagger moves a unit back by its files from the centre") {
    for (const float stagger : {0.5f, -0.5f}) {
        const auto slots = must(lay_out({.units_per_line = 5, .spacing = 2, .stagger = stagger}, 10));
        CHECK(is_close(slots[2].offset, {0, 0}));
        CHECK(is_close(slots[1].offset, {-stagger, 2}));
        CHECK(is_close(slots[4].offset, {-2 * stagger, -4}));
        CHECK(is_close(slots[5].offset, {-1 - 2 * stagger, 4}));
    }
}

TEST_CASE("a line is all abreast, a column single file, and the leader may sit anywhere") {
    const auto line = must(lay_out({.shape = Shape::line}, 21));
    CHECK(is_close(line.front().offset, {0, 10}));
    CHECK(is_close(line.back().offset, {0, -10}));
    const auto column = must(lay_out({.shape = Shape::column, .leader_offset = {-2, 1}}, 5));
    CHECK(is_close(column.front().offset, {2, -1}));
    CHECK(is_close(column.back().offset, {-2, -1}));
}

TEST_CASE("a circle is a regular polygon that faces outward") {
    const auto slots = must(lay_out({.shape = Shape::circle, .spacing = 2}, 12));
    for (std::size_t i = 0; i < 12; ++i) {
        CHECK(is_close(slots[i].offset, slots[i].facing / std::sin(std::numbers::pi_v<float> / 12)));
        CHECK(glm::distance(slots[i].offset, slots[(i + 1) % 12].offset) == doctest::Approx(2));
    }
}

TEST_CASE("a hollow square has only its rim, facing outward") {
    const auto slots = must(lay_out({.shape = Shape::hollow_square}, 16));
    for (const Slot& slot : slots) {
        CHECK(std::max(std::abs(slot.offset.x), std::abs(slot.offset.y)) == doctest::Approx(2));
        CHECK(glm::dot(slot.offset, slot.facing) >= 1.999f);
    }
    CHECK(least_gap(slots, std::vector<float>(16)) == doctest::Approx(1));
}

TEST_CASE("custom slots are kept, and further units form ranks behind") {
    const Layout layout{.shape = Shape::custom, .slots = {{{1, 2}, {0, 3}, Role::flank}, {{-3, 0}}}};
    const auto slots = must(lay_out(layout, 4));
    CHECK(slots[0] == Slot{{1, 2}, {0, 1}, Role::flank});
    CHECK(is_close(slots[2].offset, {-4, 0.5f}));
    CHECK(must(lay_out(layout, 1)).size() == 1);
}

TEST_CASE("units of any sizes never overlap in their slots") {
    tactica::Random random(4);
    for (int round = 0; round < 600; ++round) {
        Layout layout{.shape = static_cast<Shape>(round % 6), .units_per_line = 1 + round % 7};
        layout.stagger = random.uniform(-3, 3);
        layout.line_spacing = random.uniform(0.1f, 2);
        for (int i = 0; i < round % 23; ++i) layout.slots.push_back({.offset = vec2(i % 3, i % 2)});
        std::vector<float> radii(random.below(40));
        for (float& radius : radii)
            radius = round % 5 == 0 ? 0.6f : random.uniform(0.05f, random.chance(0.2f) ? 4 : 0.5f);
        CAPTURE(round);
        CHECK(least_gap(must(lay_out(layout, radii.size(), radii)), radii) >= 0);
    }
}

TEST_CASE("one large unit widens only its own line") {
    std::vector<float> radii(9, 0.3f);
    radii[4] = 1.7f;
    const auto slots = must(lay_out({.units_per_line = 3}, 9, radii));
    CHECK(is_close(slots[0].offset, {0, 1}));
    CHECK(is_close(slots[3].offset, {-2.2f, 2.2f}));
}

TEST_CASE("as they stand keeps every unit where it is") {
    const std::vector<vec2> positions{{10, 10}, {14, 11}, {9, 18}};
    const Placement placement = must(as_they_stand(positions, {3, 4}));
    CHECK(is_close(placement.order.goal, {11, 13}));
    for (std::size_t i = 0; i < 3; ++i) {
        CHECK(is_close(placement.order.goal + on_map(placement, placement.layout.slots[i].offset),
                       positions[i]));
    }
}

TEST_CASE("a drawn line spreads units along the stroke, facing its left") {
    const std::vector<vec2> stroke{{0, 0}, {4, 0}, {4, 0}, {4, 4}};
    const Placement bent = must(drawn_line(stroke, 5));
    const std::vector<vec2> expected{{0, 0}, {2, 0}, {4, 0}, {4, 2}, {4, 4}};
    for (std::size_t i = 0; i < 5; ++i) {
        CHECK(is_close(bent.order.goal + on_map(bent, bent.layout.slots[i].offset), expected[i]));
    }
    CHECK(is_close(on_map(bent, bent.layout.slots[0].facing), {0, 1}));
    CHECK(is_close(on_map(bent, bent.layout.slots[4].facing), {-1, 0}));

    const Placement deep = must(drawn_line(std::span(stroke).first(2), 7, 2));
    CHECK(is_close(deep.order.goal + on_map(deep, deep.layout.slots[6].offset), {2, -4}));
    CHECK(must(drawn_line(std::span(stroke).first(1), 3)).layout.slots.size() == 3);
    CHECK(must(drawn_line(stroke, 0)).layout.slots.empty());
}

TEST_CASE("a drawn line has room for the largest unit in every slot, and stays on its stroke") {
    const std::vector<vec2> straight{{0, 0}, {10, 0}};
    const std::vector<float> radii{0.3f, 1, 0.3f, 0.3f, 0.3f, 0.3f, 0.3f};
    const Placement wide = must(drawn_line(straight, 7, 1, radii));
    // Five fit 2.2 apart or more, and the other two stand 2.2 behind.
    const std::vector<vec2> expected{{0, 0},  {2.5f, 0},     {5, 0},    {7.5f, 0},
                                     {10, 0}, {2.5f, -2.2f}, {5, -2.2f}};
    const std::vector<Slot> slots = must(lay_out(wide.layout, 7, radii));
    for (std::size_t i = 0; i < 7; ++i)
        CHECK(is_close(wide.order.goal + on_map(wide, slots[i].offset), expected[i]));
    CHECK(must(drawn_line(straight, 30, 1, 0.35f)).layout == must(drawn_line(straight, 30)).layout);

    for (const float bend : {-9.0f, -3.0f, 3.0f, 9.0f}) {
        const std::vector<vec2> stroke{{0, 0}, {6, bend}, {12, 0}};
        const Layout layout = must(drawn_line(stroke, 40, 1, 0.6f)).layout;
        float least = 9;
        for (std::size_t i = 0; i < 40; ++i) {
            for (std::size_t j = 0; j < i; ++j)
                least = std::min(least, glm::distance(layout.slots[i].offset, layout.slots[j].offset));
        }
        CHECK(least > 1.199f);
    }
    CHECK(refused_with(drawn_line(straight, 3, 1, radii), "radii"));
    CHECK(refused_with(drawn_line(straight, 3, 1, support::nan), "radius"));
}

TEST_CASE("bad layouts are refused by name") {
    CHECK(refused_with(lay_out({.shape = static_cast<Shape>(9)}, 3), "shape"));
    CHECK(refused_with(lay_out({.units_per_line = 0}, 3), "units_per_line"));
    CHECK(refused_with(lay_out({.spacing = 0}, 3), "spacing"));
    CHECK(refused_with(lay_out({.stagger = support::nan}, 3), "stagger"));
    CHECK(refused_with(lay_out({.leader_offset = {1e30f, 0}}, 3), "leader_offset"));
    CHECK(refused_with(lay_out({.slots = {{}, {.facing = vec2(0)}}}, 3), "slots[1].facing"));
    CHECK(refused_with(lay_out({}, most_members + 1), "count"));
    CHECK(refused_with(lay_out({}, 3, -1.0f), "radius"));
    const std::vector<vec2> points{{0, 0}, {support::infinity, 0}};
    CHECK(refused_with(as_they_stand(points), "positions[1]"));
    CHECK(refused_with(as_they_stand(std::span(points).first(1), vec2(0)), "facing"));
    CHECK(refused_with(drawn_line(points, 3), "stroke[1]"));
    CHECK(refused_with(drawn_line({}, 3), "at least one point"));
}

} // namespace
} // namespace parade
