// Two formations of 10 by 10 meet on open ground, half way along marches of 60 m.

#include "benchmarks/formation/field.hpp"
#include "benchmarks/support/figures.hpp"

#include <glm/trigonometric.hpp>

#include <array>
#include <string>

namespace {

constexpr float crossing_length = 60;

[[nodiscard]] float turn_of(glm::vec2 a, glm::vec2 b, glm::vec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// The convex hull, anticlockwise, with its first corner again at the end (Andrew's monotone chain).
[[nodiscard]] std::vector<glm::vec2> hull_of(std::vector<glm::vec2> points) {
    std::ranges::sort(points, {}, [](glm::vec2 point) { return std::pair(point.x, point.y); });
    std::vector<glm::vec2> hull;
    for (int half = 0; half < 2; ++half) {
        const std::size_t first = hull.size();
        for (const glm::vec2& point : points) {
            while (hull.size() >= first + 2 && turn_of(hull[hull.size() - 2], hull.back(), point) <= 0)
                hull.pop_back();
            hull.push_back(point);
        }
        if (half == 0) hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

[[nodiscard]] double count_inside(const std::vector<glm::vec2>& points,
                                  const std::vector<glm::vec2>& others) {
    const std::vector<glm::vec2> hull = hull_of(others);
    return static_cast<double>(std::ranges::count_if(points, [&](glm::vec2 point) {
        for (std::size_t i = 1; i < hull.size(); ++i) {
            if (turn_of(hull[i - 1], hull[i], point) < 0) return false;
        }
        return true;
    }));
}

[[nodiscard]] std::vector<glm::vec2> block_at(float along, glm::vec2 heading) {
    return marches::ranks_at(heading * along, heading, 10, 10);
}

struct Mingling {
    double unit_ticks = 0;
    double inside = 0;
};

/// Seconds until a formation for each heading rests in its ranks at its goal, or nothing if one never does.
[[nodiscard]] std::optional<double> cross(const std::vector<glm::vec2>& headings, Mingling& mingling) {
    marches::Field field;
    for (const glm::vec2& heading : headings) {
        field.add(block_at(-crossing_length / 2, heading), {.layout = {.units_per_line = 10}})
            .move_to({.goal = heading * (crossing_length / 2), .facing = heading});
    }
    const auto seconds = field.run(marches::seconds_allowed(crossing_length), [&] {
        if (headings.size() < 2 || field.is_still()) return;
        const std::vector<glm::vec2> first = field.positions_of(field.formations[0]);
        const std::vector<glm::vec2> second = field.positions_of(field.formations[1]);
        mingling.inside += count_inside(first, second) + count_inside(second, first);
        mingling.unit_ticks += static_cast<double>(field.units.size());
    });
    for (std::size_t i = 0; i < headings.size(); ++i) {
        if (!marches::all_are_near(block_at(crossing_length / 2, headings[i]),
                                   field.positions_of(field.formations[i]), 0.5f))
            return std::nullopt;
    }
    return seconds;
}

void cross_at_every_angle(benchmark::State& state) {
    const glm::vec2 east(1, 0);
    // Of a block moved 2.5 m back and 0.5 m aside, 7 lines of 9 are within the other's hull.
    const double inside = count_inside(marches::ranks_at({-2.5f, 0.5f}, east, 10, 10), block_at(0, east));
    if (!bench::require(state, inside == 63, "the hull is wrong")) return;

    constexpr std::array angles{45, 90, 135, 180};
    Mingling mingling;
    double sum = 0;
    for ([[maybe_unused]] auto iteration : state) {
        for (const int degrees : angles) {
            const float angle = glm::radians(static_cast<float>(degrees));
            const glm::vec2 heading = degrees == 180 ? -east : glm::vec2(std::cos(angle), std::sin(angle));
            const auto alone = cross({east}, mingling);
            const auto together = cross({east, heading}, mingling);
            if (!bench::require(state, alone && together,
                                "a formation did not arrive at " + std::to_string(degrees) + " degrees"))
                return;
            state.counters["at_" + std::to_string(degrees)] = *together / *alone;
            sum += *together / *alone;
        }
    }
    state.counters["formation.crossing"] = sum / angles.size();
    state.counters["formation.crossing_mixed"] = mingling.inside / mingling.unit_ticks;
}

const bench::Once crossings("formation/crossing", cross_at_every_angle);

const bench::Counted crossing("formation.crossing", "formation/crossing");
const bench::Counted crossing_mixed("formation.crossing_mixed", "formation/crossing");

} // namespace
