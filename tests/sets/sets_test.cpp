// Wider registers group entities differently. On random scenes, no result may show it.

#include "tests/support/helpers.hpp"
#include "tests/support/instruction_sets.hpp"

#include <tactica/tactica.hpp>

#include <cstring>

using namespace tactica;

namespace {

/// `play(random)` returns a list of floats or of vectors.
void check_alike_on_each_set(int seeds, const auto& play) {
    for (int seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        std::vector<decltype(play(std::declval<Random&>()))> results;
        support::on_each_instruction_set([&] {
            Random random(static_cast<std::uint64_t>(seed));
            const auto& result = results.emplace_back(play(random));
            REQUIRE(result.size() == results[0].size());
            const std::size_t bytes = result.size() * sizeof result[0];
            const bool has_same_bits = std::memcmp(result.data(), results[0].data(), bytes) == 0;
            REQUIRE(has_same_bits);
        });
    }
}

/// On a lattice now and then, where ties and shared spots are common.
template <class Vec>
std::vector<Vec> scattered(Random& random, std::size_t count, float side) {
    const bool is_on_lattice = random.chance(0.3f);
    std::vector<Vec> points(count, Vec(0));
    for (Vec& point : points) {
        for (int axis = 0; axis < detail::dimensions<Vec>; ++axis) {
            const float coordinate = random.uniform(0, side);
            point[axis] = is_on_lattice ? std::floor(coordinate) : coordinate;
        }
    }
    return points;
}

} // namespace

TEST_CASE_TEMPLATE("flocks fly alike on every instruction set", Vec, glm::vec2, glm::vec3, glm::dvec2) {
    check_alike_on_each_set(40, [](Random& random) {
        const std::size_t count = 1 + random.below(900);
        const float side = random.uniform(8, 90);
        std::vector<Vec> positions = scattered<Vec>(random, count, side);
        std::vector<Vec> velocities = scattered<Vec>(random, count, 6);
        std::vector<std::uint32_t> kinds(count);
        for (std::uint32_t& kind : kinds) kind = random.below(2);
        boids::Settings settings;
        if (random.chance(0.3f)) settings.view_angle = 4;
        if (random.chance(0.3f)) settings.alignment_reach = 0.6f;
        if (random.chance(0.2f)) settings.separation_weight = 0;
        if (random.chance(0.2f)) settings.neighbour_cap = 12;
        boids::Boids<Vec> all{.positions = positions, .velocities = velocities};
        if (random.chance(0.3f)) all.kinds = kinds;
        const auto bounds =
            random.chance(0.5f) ? boids::wrap_around(Vec(0), Vec(side)) : boids::soft_box(Vec(0), Vec(side));
        auto flock = support::must(boids::Flock<Vec>::create(settings));
        for (int step = 0; step < 2; ++step) REQUIRE(flock.step(all, 0.1f, {.bounds = bounds}).has_value());
        return positions;
    });
}

TEST_CASE("crowds avoid alike on every instruction set") {
    check_alike_on_each_set(60, [](Random& random) {
        const std::size_t count = 1 + random.below(1500);
        const float side = random.chance(0.2f) ? 3 : random.uniform(10, 150);
        const std::vector<glm::vec2> positions = scattered<glm::vec2>(random, count, side);
        const std::vector<glm::vec2> wanted = scattered<glm::vec2>(random, count, 3);
        std::vector<glm::vec2> velocities = scattered<glm::vec2>(random, count, 2);
        std::vector<float> radii(count);
        for (float& radius : radii) radius = random.uniform(0.2f, 0.8f);
        const std::array<Wall, 1> fence{{{glm::vec2(0), glm::vec2(side)}}};
        auto crowd = support::must(
            avoidance::Crowd::create({.neighbour_cap = 1 + static_cast<int>(random.below(14))}));
        const avoidance::Units units{.positions = positions,
                                     .velocities = velocities,
                                     .wanted_velocities = wanted,
                                     .radii = radii,
                                     .top_speeds = 4.0f};
        REQUIRE(crowd.step(units, 0.05f, support::must(avoidance::Walls::create(fence))).has_value());
        return velocities;
    });
}

TEST_CASE("networks answer alike on every instruction set") {
    check_alike_on_each_set(30, [](Random& random) {
        neat::Settings settings;
        settings.inputs = 1 + static_cast<int>(random.below(20));
        settings.outputs = 3;
        const neat::Network network(support::must(neat::Population::create(settings)).genome(0));
        const std::size_t count = 1 + random.below(300);
        std::vector<float> inputs(count * network.input_count());
        for (float& input : inputs) input = random.chance(0.01f) ? support::nan : random.normal();
        std::vector<float> outputs(count * 3);
        const neat::Agents agents{neat::rows(inputs, network.input_count()), neat::rows(outputs, 3)};
        outputs.push_back(
            static_cast<float>(support::must(neat::Runner().activate(network, agents)).skipped));
        return outputs;
    });
}

TEST_CASE("units are matched to slots alike on every instruction set") {
    check_alike_on_each_set(12, [](Random& random) {
        const std::size_t count = 65 + random.below(200);
        const std::vector<glm::vec2> units = scattered<glm::vec2>(random, count, 20);
        const std::vector<glm::vec2> slots = scattered<glm::vec2>(random, count, 20);
        return support::must(formation::assign(units, slots));
    });
}
