// Ordinary input does not stop an engine that traps invalid operations and division by zero.

#include "parade.hpp"

namespace parade {
namespace {

TEST_CASE("layouts, assignments and picks do not trap, even where points coincide") {
    const std::vector<std::vector<vec2>> crowds{
        {}, {{1, 2}}, {{1, 2}, {1, 2}, {1, 2}}, {{0, 0}, {1, 0}, {2, 0}}, {{0, 0}, {4, 1}, {1, 2}}};
    const std::vector<std::uint64_t> ids{0, 1, 2};
    for (const std::vector<vec2>& points : crowds) {
        const Candidates units{std::span(ids).first(points.size()), points, 0.35f};
        Selection selection;
        CHECK_FALSE(support::would_trap([&] {
            CHECK(as_they_stand(points));
            CHECK(drawn_line(points, 5).has_value() == !points.empty());
            CHECK(split(points, 2));
            CHECK(closest_with_room(points, points, 1));
            for (const vec2 to : {vec2(1, 2), vec2(1, 5), vec2(-3, -3)}) {
                CHECK(selection.pick_point(units, to));
                CHECK(selection.pick_rectangle(units, {1, 2}, to));
                CHECK(selection.pick_quad(units, {vec2(1, 2), to, to, 2.0f * to}));
            }
        }));
    }
}

TEST_CASE("a march on open ground does not trap, in any shape, from a heap or at a standstill") {
    for (std::size_t run = 0; run < 36; ++run) {
        CAPTURE(run);
        Parade parade({.layout = {.shape = static_cast<Shape>(run % 6)}}, run / 6 % 2 == 0 ? 1 : 9);
        for (Unit& unit : parade.units) {
            unit.position = vec2(0);
            if (run / 12 == 1) unit.radius = 0;
            if (run / 12 == 2) unit.speed = 0;
        }
        CHECK_FALSE(support::would_trap([&] {
            for (const vec2 goal : {vec2(0), vec2(15, 0), vec2(-15, 0), vec2(0, 9)}) {
                parade.troop.move_to({.goal = goal});
                for (int tick = 0; tick < 80; ++tick) {
                    const float dt = tick % 40 == 0 ? 0 : 0.1f;
                    parade.troop.step(views_of(parade.units), dt);
                    for (Unit& unit : parade.units) unit.position += unit.wanted * dt;
                }
            }
        }));
    }
}

} // namespace
} // namespace parade
