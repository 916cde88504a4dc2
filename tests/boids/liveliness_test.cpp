// Cruise speed, speed per boid, noise, and the ready-made settings.

#include "tests/boids/birds.hpp"

#include <array>
#include <cmath>

namespace birds {
namespace {

struct Manner {
    /// The share of boids whose nearest neighbour is the same as 5 s before.
    double rigidity = 0;
    /// The mean cosine between the headings of nearest neighbours.
    double order = 0;
    /// The share of boids with a neighbour in sight.
    double company = 0;
};

template <class Vec>
std::size_t nearest_to(const Birds<Vec>& all, std::size_t one) {
    std::size_t nearest = one == 0 ? 1 : 0;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (i != one && glm::distance(all[i].position, all[one].position) <
                            glm::distance(all[nearest].position, all[one].position))
            nearest = i;
    }
    return nearest;
}

/// After two minutes in the open, where no bound or goal stirs the flock.
Manner manner_of(const boids::Settings& settings) {
    constexpr std::size_t count = 100;
    Birds<glm::vec3> all = cloud<glm::vec3>(count, 4);
    fly(all, 120, settings, {}, {}, 30);
    const Birds<glm::vec3> before = all;
    fly(all, 5, settings, {}, {}, 30);
    Manner manner;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t nearest = nearest_to(all, i);
        if (nearest == nearest_to(before, i)) manner.rigidity += 1.0 / count;
        manner.order +=
            glm::dot(glm::normalize(all[i].velocity), glm::normalize(all[nearest].velocity)) / count;
        if (glm::distance(all[i].position, all[nearest].position) < settings.radius)
            manner.company += 1.0 / count;
    }
    return manner;
}

/// Boids too far apart to see each other.
template <class Vec>
Birds<Vec> loners(int count) {
    Birds<Vec> all = cloud<Vec>(count, 1);
    for (std::size_t i = 0; i < all.size(); ++i) all[i].position.y += static_cast<float>(i) * 100;
    return all;
}

} // namespace

TEST_CASE("a school, a swarm and a murmuration stay together without setting into a lattice") {
    CHECK(manner_of({}).rigidity > 0.7);
    const Manner school = manner_of(boids::school());
    const Manner swarm = manner_of(boids::swarm());
    const Manner murmuration = manner_of(boids::murmuration());
    for (const Manner& manner : {school, swarm, murmuration}) {
        CHECK(manner.rigidity < 0.35);
        CHECK(manner.company > 0.9);
    }
    CHECK(school.order > 0.9);
    CHECK(murmuration.order > 0.9);
    CHECK(swarm.order < 0.4);
}

TEST_CASE_TEMPLATE("each boid settles to its own cruise speed, and keeps to its own limits", Vec, glm::vec2,
                   glm::dvec3) {
    const std::array factors{0.0f, 0.5f, 1.0f, 3.0f};
    const auto speeds_are = [&](float speed, float start, const boids::Settings& settings,
                                const boids::Surroundings<Vec>& around) {
        Birds<Vec> all = loners<Vec>(4);
        for (Bird<Vec>& bird : all) bird.velocity = at<Vec>(start);
        auto moving = views(all);
        moving.speed_factors = factors;
        auto live = flock<Vec>(settings);
        for (int tick = 0; tick < 400; ++tick) live.step(moving, 0.04f, around);
        for (std::size_t i = 0; i < all.size(); ++i)
            CHECK(std::abs(glm::length(all[i].velocity) - speed * factors[i]) < 1e-3);
    };
    speeds_are(5, 0, {.cruise_speed = 5}, {});
    speeds_are(5, 99, {.cruise_speed = 5}, {});
    speeds_are(4, 0, {}, {});
    speeds_are(8, 99, {}, {});
    const std::array goals{boids::Goal<Vec>{.position = at<Vec>(1e6)}};
    speeds_are(8, 0, {}, {.goals = goals});
}

TEST_CASE_TEMPLATE("noise is as strong as its weight, favours no way, is smooth, and follows its seed", Vec,
                   glm::vec2, glm::dvec3) {
    boids::Settings settings{.noise_weight = 0.25f};
    Birds<Vec> all = loners<Vec>(2000);
    steer(all, settings);
    Birds<Vec> moved = all;
    for (Bird<Vec>& bird : moved) bird.position.x += 0.1f;
    steer(moved, settings);
    Birds<Vec> reseeded = all;
    settings.noise_seed = 1;
    steer(reseeded, settings);

    Vec sum(0);
    double power = 0;
    double likeness = 0;
    double greatest_change = 0;
    for (std::size_t i = 0; i < all.size(); ++i) {
        sum += all[i].acceleration;
        power += glm::dot(all[i].acceleration, all[i].acceleration);
        likeness += glm::dot(all[i].acceleration, reseeded[i].acceleration);
        greatest_change =
            std::max<double>(greatest_change, glm::distance(all[i].acceleration, moved[i].acceleration));
    }
    CHECK(std::abs(std::sqrt(power / 2000) - 0.25 * 20) < 0.2);
    CHECK(glm::length(sum) / 2000 < 0.3);
    CHECK(std::abs(likeness / power) < 0.06);
    CHECK((greatest_change > 0.1 && greatest_change < 0.3));
}

TEST_CASE("scaled settings cruise and wander alike in their own units") {
    Birds<glm::vec3> metres = cloud<glm::vec3>(50, 6);
    Birds<glm::vec3> small_units = metres;
    for (auto& bird : small_units) bird = {bird.position * 128.0f, bird.velocity * 128.0f};
    steer(metres, boids::school());
    steer(small_units, boids::scaled(boids::school(), 128));
    for (std::size_t i = 0; i < metres.size(); ++i)
        CHECK(small_units[i].acceleration == metres[i].acceleration * 128.0f);
}

TEST_CASE("bad speeds and noise are refused by name, and a broken speed factor skips its boid") {
    using S = boids::Settings;
    auto live = flock<glm::vec2>();
    for (const auto& [field, name] :
         {std::pair(&S::cruise_speed, "cruise_speed"), std::pair(&S::cruise_weight, "cruise_weight"),
          std::pair(&S::noise_weight, "noise_weight"), std::pair(&S::noise_length, "noise_length")}) {
        for (const float bad : {-1.0f, 2e9f, support::nan}) {
            S settings;
            settings.*field = bad;
            const bool is_named = support::refused_with(live.set_settings(settings), name);
            CHECK(is_named);
        }
    }
    CHECK(support::refused_with(live.set_settings({.cruise_speed = 3}),
                                "from least_speed (4) to top_speed (8), got 3"));

    Birds<glm::vec2> all = cloud<glm::vec2>(2, 3);
    const auto before = all;
    const auto step_with = [&](const std::vector<float>& factors) {
        auto moving = views(all);
        moving.speed_factors = factors;
        return live.step(moving, 0.1f);
    };
    CHECK(support::refused_with(step_with({1}), "speed_factors must have 2 elements"));
    CHECK(support::refused_with(step_with({1, -2}), "speed_factors[1] must be from 0 to 1000, got -2"));
    CHECK(all == before);
    CHECK(support::must(step_with({support::nan, 1})).skipped == 1);
    CHECK((all[0] == before[0] && all[1] != before[1]));
}

TEST_CASE_TEMPLATE("cruise, noise, speed factors and a level give no NaN for any finite input", Vec,
                   glm::vec2, glm::dvec3) {
    tactica::Random random(51);
    const boids::Level<Vec> level{.distance = [&](const Vec&) { return wild_vector<Vec>(random).x; }};
    for (int trial = 0; trial < 300; ++trial) {
        const float top = extreme(random, 1e-6f, 8, 1e9f);
        auto live = flock<Vec>({.least_speed = top / 2,
                                .top_speed = top,
                                .cruise_speed = top,
                                .cruise_weight = extreme(random, 0, 1, 1000),
                                .noise_weight = extreme(random, 0, 1, 1000),
                                .noise_length = extreme(random, 1e-6f, 9, 1e9f)});
        Birds<Vec> all(9);
        for (Bird<Vec>& bird : all) bird = {wild_vector<Vec>(random), wild_vector<Vec>(random)};
        auto moving = views(all);
        moving.speed_factors = extreme(random, 0, 1e-30f, 1000);
        REQUIRE(live.step(moving, extreme(random, 1e-9f, 0.02f, 1e6f), {.level = level}));
        CHECK(live.step(moving, 0)->skipped == 0);
    }
}

} // namespace birds
