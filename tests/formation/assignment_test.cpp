#include "parade.hpp"

#include <numeric>
#include <set>
#include <tuple>

namespace parade {
namespace {

using SlotNumbers = std::vector<std::uint32_t>;

std::vector<vec2> scattered(tactica::Random& random, std::size_t count, float reach) {
    std::vector<vec2> points(count, vec2(0));
    for (vec2& point : points) {
        for (int axis = 0; axis < 2; ++axis) point[axis] = random.uniform(-reach, reach);
    }
    return points;
}

std::vector<vec2> offsets_of(const Layout& layout, std::size_t count) {
    std::vector<vec2> offsets;
    for (const Slot& slot : must(lay_out(layout, count))) offsets.push_back(slot.offset);
    return offsets;
}

SlotNumbers in_order(std::size_t count) {
    SlotNumbers matching(count);
    std::iota(matching.begin(), matching.end(), 0U);
    return matching;
}

bool uses_each_slot_once(SlotNumbers matching) {
    std::sort(matching.begin(), matching.end());
    return matching == in_order(matching.size());
}

/// Squared distances, less what the shift between the centroids adds to every matching.
double cost_of(const std::vector<vec2>& units, const std::vector<vec2>& slots, const SlotNumbers& matching) {
    glm::dvec2 shift(0);
    double squares = 0;
    for (std::size_t i = 0; i < units.size(); ++i) {
        const glm::dvec2 trip = glm::dvec2(slots[matching[i]]) - glm::dvec2(units[i]);
        shift += trip;
        squares += glm::dot(trip, trip);
    }
    return squares - glm::dot(shift, shift) / static_cast<double>(units.size());
}

TEST_CASE("the exact rule equals trying every permutation") {
    tactica::Random random(1);
    for (std::size_t round = 0; round < 140; ++round) {
        std::vector<vec2> units = scattered(random, 1 + round % 7, 3);
        if (round % 2 == 0)
            std::transform(units.begin(), units.end(), units.begin(), [](vec2 v) { return glm::floor(v); });
        const std::vector<vec2> slots = round % 3 == 0 ? offsets_of({.units_per_line = 3}, units.size())
                                                       : scattered(random, units.size(), 5);
        SlotNumbers each = in_order(units.size());
        double best = 1e30;
        do {
            best = std::min(best, cost_of(units, slots, each));
        } while (std::next_permutation(each.begin(), each.end()));
        CHECK(cost_of(units, slots, must(assign(units, slots, Matching::exact))) == doctest::Approx(best));
        CHECK(cost_of(units, slots, must(assign(units, slots))) == doctest::Approx(best));
    }
}

TEST_CASE("the quick rule sorts into lines by depth and then along each, in the formation's frame") {
    const std::vector<vec2> slots{{0, 101}, {1, 101}, {0, 100}, {1, 100}};
    const std::vector<vec2> units{{9, 1}, {8, 3}, {-5, 2}, {-7, 0}};
    CHECK(must(assign(units, slots, Matching::quick, {0, 1})) == SlotNumbers{3, 1, 0, 2});
    const std::vector<vec2> slanted{{0, 0}, {1, 1}, {2, 2}, {3, 3}};
    CHECK(must(assign(slanted, slots, Matching::quick, {0, 1})) == SlotNumbers{2, 3, 0, 1});
    CHECK(must(assign(slanted, slots, Matching::quick, {1, 0})) == SlotNumbers{2, 0, 3, 1});
}

TEST_CASE("large groups come close to the optimum, and no pair would gain by swapping") {
    tactica::Random random(2);
    for (const Shape shape : {Shape::ranks, Shape::circle, Shape::line}) {
        const std::vector<vec2> units = scattered(random, 203, 12);
        const std::vector<vec2> slots = offsets_of({.shape = shape, .units_per_line = 20}, units.size());
        const double best = cost_of(units, slots, must(assign(units, slots, Matching::exact)));
        for (const Matching rule : {Matching::automatic, Matching::swaps}) {
            const SlotNumbers matching = must(assign(units, slots, rule));
            REQUIRE(uses_each_slot_once(matching));
            const double ratio = cost_of(units, slots, matching) / best;
            CHECK(ratio >= 1 - 1e-6);
            CHECK(ratio < (rule == Matching::automatic ? 1.02 : 1.1));
            float worst = 0;
            for (std::size_t i = 0; i < units.size(); ++i) {
                for (std::size_t j = 0; j < i; ++j) {
                    worst = std::min(worst,
                                     glm::dot(units[i] - units[j], slots[matching[i]] - slots[matching[j]]));
                }
            }
            CHECK(worst > -1e-3f);
        }
    }
}

TEST_CASE("every rule gives each slot once for coincident, tiny and huge input") {
    tactica::Random random(3);
    for (const std::size_t count : {0U, 1U, 2U, 67U}) {
        for (const float unit_reach : {0.0f, 1e-30f, 1.0f, 1e9f}) {
            for (const float slot_reach : {0.0f, 1.0f, 1e9f}) {
                const auto units = scattered(random, count, unit_reach);
                const auto slots = scattered(random, count, slot_reach);
                for (const Matching rule :
                     {Matching::automatic, Matching::quick, Matching::swaps, Matching::exact}) {
                    SlotNumbers matching;
                    CHECK_FALSE(support::would_trap([&] { matching = *assign(units, slots, rule); }));
                    CHECK((matching.size() == count && uses_each_slot_once(matching)));
                }
            }
        }
    }
}

TEST_CASE("an army splits into compact formations of even size") {
    tactica::Random random(5);
    std::vector<vec2> units = scattered(random, 30, 2);
    for (std::size_t i = 0; i < units.size(); ++i) units[i].y += 50 * static_cast<float>(i % 3);
    const SlotNumbers camps = must(split(units, 3));
    for (std::size_t i = 0; i < units.size(); ++i) CHECK(camps[i] == i % 3);

    for (std::uint32_t count = 1; count < 35; ++count) {
        const SlotNumbers parts = must(split(units, count));
        for (std::uint32_t part = 0; part < count; ++part) {
            const auto size = std::count(parts.begin(), parts.end(), part);
            CHECK((size == 30 / count || size == (30 + count - 1) / count));
        }
    }
    CHECK(must(split({}, 4)).empty());
}

TEST_CASE("each unit goes to the closest formation with room") {
    const std::vector<vec2> units{{2, 0}, {1, 0}, {9, 0}, {-20, 0}};
    const std::vector<vec2> centres{{0, 0}, {10, 0}, {2, 0}};
    const std::vector<int> vacancies{1, 2, 0};
    CHECK(must(closest_with_room(units, centres, vacancies)) ==
          std::vector<std::optional<std::uint32_t>>{1U, 0U, 1U, std::nullopt});
    CHECK_FALSE(must(closest_with_room(units, {}, 1))[0].has_value());
}

TEST_CASE("closest_with_room equals going through all pairs, the closest first") {
    tactica::Random random(5);
    for (std::uint32_t run = 0; run < 200; ++run) {
        CAPTURE(run);
        std::vector<vec2> units = scattered(random, random.below(40), static_cast<float>(run % 4 * 3));
        std::vector<vec2> centres = scattered(random, random.below(12), static_cast<float>(run % 3 * 3));
        // Whole numbers make ties, and exact distances.
        for (vec2& unit : units) unit = glm::round(unit) + vec2(run % 5 * 5, 0);
        for (vec2& centre : centres) centre = glm::round(centre);
        std::vector<int> room(centres.size());
        for (int& each : room) each = static_cast<int>(random.below(6));
        const auto found = must(closest_with_room(units, centres, room));

        std::set<std::tuple<float, std::size_t, std::uint32_t>> pairs;
        for (std::size_t unit = 0; unit < units.size(); ++unit) {
            for (std::uint32_t centre = 0; centre < centres.size(); ++centre) {
                const vec2 between = units[unit] - centres[centre];
                pairs.emplace(glm::dot(between, between), unit, centre);
            }
        }
        std::vector<std::optional<std::uint32_t>> expected(units.size());
        for (const auto& [distance, unit, centre] : pairs) {
            if (!expected[unit] && room[centre]-- > 0) expected[unit] = centre;
        }
        CHECK(found == expected);
    }
}

TEST_CASE("closest_with_room refuses too many pairs before it reads any") {
    std::size_t reads = 0;
    const auto many = tactica::view(16'385, [&](std::size_t) { return vec2(++reads, 0); });
    CHECK(refused_with(closest_with_room(many, many, 1), "positions times centres"));
    CHECK(reads == 0);
}

TEST_CASE("bad assignments are refused by name") {
    const std::vector<vec2> two{{0, 0}, {1, 0}};
    const std::vector<vec2> broken{{0, 0}, {support::nan, 0}};
    const std::vector<vec2> too_many(most_members + 1, vec2(0));
    CHECK(refused_with(assign(two, std::span(two).first(1)), "slots must have 2"));
    CHECK(refused_with(assign(two, broken), "slots[1]"));
    CHECK(refused_with(assign(too_many, too_many), "at most 4096"));
    CHECK(refused_with(assign(two, two, static_cast<Matching>(7)), "matching"));
    CHECK(refused_with(assign(two, two, Matching::quick, vec2(0)), "facing"));
    CHECK(refused_with(split(two, 0), "count"));
    CHECK(refused_with(split(broken, 1), "positions[1]"));
    CHECK(refused_with(closest_with_room(two, two, -1), "vacancies"));
    CHECK(refused_with(closest_with_room(two, broken, 1), "centres[1]"));
}

} // namespace
} // namespace parade
