#include "flying.hpp"

#include <array>
#include <cmath>
#include <numbers>

using doctest::Approx;

namespace {

/// The full lead is 30 degrees to the left.
const intercept::Problem<glm::vec2> crossing_target{
    .target = {50, 0}, .target_velocity = {0, 10}, .speed = 20};
const intercept::Problem<glm::vec2> fleeing_target{
    .target = {0, -50}, .target_velocity = {0, -30}, .speed = 20};

double degrees_of(const tactica::Result<intercept::Aim<glm::vec2>>& aim) {
    const glm::dvec2 direction(support::must(aim).direction);
    return std::atan2(direction.y, direction.x) * 180 / std::numbers::pi;
}

/// Ten bins of 2,000 expected each; 4.5 standard deviations are allowed.
void check_even(const std::array<int, 10>& bins) {
    for (const int count : bins) CHECK(std::abs(count - 2000) < 190);
}

void count_in(std::array<int, 10>& bins, double share) {
    REQUIRE((share > -1e-3 && share < 1 + 1e-3));
    ++bins[static_cast<std::size_t>(std::clamp(share * 10, 0.0, 9.0))];
}

} // namespace

TEST_CASE("accuracy and honing each take their share of the lead") {
    intercept::Gunner<glm::vec2> gunner;
    const auto degrees = [&](const intercept::Fairness& fairness) {
        return degrees_of(intercept::aim(crossing_target, fairness, gunner));
    };
    CHECK(degrees({}) == Approx(30));
    CHECK(degrees({.accuracy = 0}) == 0);
    CHECK(degrees({.accuracy = 0.5f}) == Approx(15));
    CHECK(degrees({.honing_time = 4}) == 0);
    gunner.firing_time = 1;
    CHECK(degrees({.honing_time = 4}) == Approx(7.5));
    CHECK(degrees({.accuracy = 0.4f, .honing_time = 4}) == Approx(3));
    gunner.firing_time = 9;
    CHECK(degrees({.accuracy = 0.4f, .honing_time = 4}) == Approx(12));
}

TEST_CASE("spread is even over an arc around the led direction, and follows the seed") {
    intercept::Gunner<glm::vec2> gunner{.random = tactica::Random(7)};
    const intercept::Fairness fairness{.accuracy = 0.5f, .spread = std::numbers::pi_v<float> / 18};
    std::array<int, 10> bins{};
    for (int i = 0; i < 20'000; ++i)
        count_in(bins, (degrees_of(intercept::aim(crossing_target, fairness, gunner)) - 5) / 20);
    check_even(bins);

    auto twin = gunner;
    const double next = degrees_of(intercept::aim(crossing_target, fairness, gunner));
    CHECK(degrees_of(intercept::aim(crossing_target, fairness, twin)) == next);
    CHECK(degrees_of(intercept::aim(crossing_target, fairness, twin)) != next);
}

TEST_CASE("spread is even over a cone, narrow or wide") {
    intercept::Gunner<glm::dvec3> gunner;
    for (const float spread : {1e-3f, 1.0f, std::numbers::pi_v<float>}) {
        std::array<int, 10> rings{};
        std::array<int, 10> sectors{};
        for (int i = 0; i < 20'000; ++i) {
            const glm::dvec3 direction =
                intercept::aim({.target = {0, 0, 5}}, {.spread = spread}, gunner)->direction;
            count_in(rings, (1 - direction.z) / (1 - std::cos(double{spread})));
            count_in(sectors, 0.5 + std::atan2(direction.y, direction.x) / (2 * std::numbers::pi));
        }
        check_even(rings);
        check_even(sectors);
    }
}

TEST_CASE("half way between opposite headings is a unit vector square to both") {
    const auto check_opposite = [](auto target, double nudge, tactica::Random& random) {
        using Vec = decltype(target);
        intercept::Gunner<Vec> gunner;
        const intercept::Shot<Vec> behind{.direction = flying::draw_vector<Vec>(random, nudge) -
                                                       glm::normalize(target)};
        const Vec direction =
            intercept::aim({.target = target}, behind, {.accuracy = 0.5f}, gunner)->direction;
        CHECK(flying::is_unit(direction));
        CHECK(flying::angle_between(direction, target) == Approx(std::numbers::pi / 2));
    };
    tactica::Random random(8);
    for (int i = 0; i < 300; ++i) {
        const double nudge = i % 2 == 0 ? 0 : std::pow(10.0, -6 - i % 12);
        check_opposite(flying::draw_vector<glm::vec2>(random, 9), nudge, random);
        check_opposite(flying::draw_vector<glm::dvec3>(random, 9), nudge, random);
    }
    for (const glm::dvec3& axis : {glm::dvec3(1, 0, 0), glm::dvec3(0, 1, 0), glm::dvec3(0, 0, 1)})
        check_opposite(axis, 0, random);
}

TEST_CASE("with no solution the caller chooses what happens") {
    using intercept::Fallback;
    intercept::Gunner<glm::vec2> gunner;
    const auto fall_back = [&](Fallback fallback) {
        return intercept::aim(fleeing_target, {.fallback = fallback}, gunner);
    };
    CHECK(degrees_of(fall_back(Fallback::last_solution)) == Approx(-90));
    CHECK(intercept::aim(crossing_target, {}, gunner)->has_solution);
    CHECK(degrees_of(fall_back(Fallback::straight_at_target)) == Approx(-90));
    CHECK(degrees_of(fall_back(Fallback::last_solution)) == Approx(30));
    CHECK(fall_back(Fallback::last_solution)->fires);
    CHECK_FALSE(fall_back(Fallback::last_solution)->has_solution);
    CHECK_FALSE(fall_back(Fallback::hold_fire)->fires);
    CHECK(degrees_of(fall_back(Fallback::hold_fire)) == Approx(-90));
}

TEST_CASE("bad fairness is named and leaves the gunner alone") {
    intercept::Gunner<glm::vec2> gunner;
    const auto refused = [&](const intercept::Fairness& fairness, const char* cause) {
        return support::refused_with(intercept::aim(crossing_target, fairness, gunner), cause);
    };
    CHECK(refused({.accuracy = 1.5f}, "accuracy must be from 0 to 1, got 1.5"));
    CHECK(refused({.honing_time = -1}, "honing_time"));
    CHECK(refused({.spread = support::nan}, "spread"));
    CHECK(refused({.fallback = static_cast<intercept::Fallback>(3)}, "fallback"));
    gunner.firing_time = -1;
    CHECK(refused({}, "firing_time"));
    CHECK(gunner.random == tactica::Random());
    CHECK(gunner.last_solution == glm::vec2(0));
}

TEST_CASE("a fair shot's velocity includes what it inherits") {
    intercept::Gunner<glm::vec2> gunner;
    const intercept::Problem<glm::vec2> problem{
        .target = {50, 0}, .speed = 20, .shooter_velocity = {0, 8}, .inheritance = 0.5f};
    CHECK(support::must(intercept::aim(problem, {.accuracy = 0}, gunner)).velocity == glm::vec2(20, 4));
    CHECK(support::must(intercept::aim(problem, {}, gunner)).velocity.y == Approx(0));
}

TEST_CASE("poor accuracy still hits a target that stands still, whichever solver aimed") {
    for (const intercept::Arc arc : {intercept::Arc::low, intercept::Arc::high}) {
        for (const double gravity : {0.0, -9.81}) {
            const intercept::Problem<glm::dvec2> problem{.target = {80, 0},
                                                         .speed = 40,
                                                         .gravity = {0, gravity},
                                                         .muzzle_length = 2,
                                                         .damping = 0.02,
                                                         .arc = arc};
            for (const auto& shot : {intercept::solve(problem), intercept::solve_for_time(problem, 6),
                                     intercept::solve_for_least_speed(problem),
                                     intercept::solve_through(problem, {.drag = 0.002, .wind = {0, 6}})}) {
                if (!shot && gravity == 0) continue;
                REQUIRE(shot);
                intercept::Gunner<glm::dvec2> gunner;
                const auto aim = support::must(
                    intercept::aim(problem, shot, {.accuracy = 0.3f, .honing_time = 2}, gunner));
                CHECK(flying::angle_between(aim.direction, shot->direction) < 1e-9);
            }
        }
    }
}

TEST_CASE("under gravity a shot lands between where the target is and where it will be") {
    for (const intercept::Arc arc : {intercept::Arc::low, intercept::Arc::high}) {
        intercept::Problem<glm::dvec2> problem{
            .target = {80, 0}, .target_velocity = {3, 0}, .speed = 40, .gravity = {0, -10}, .arc = arc};
        intercept::Gunner<glm::dvec2> gunner;
        const auto lands = [&](float accuracy) {
            const glm::dvec2 velocity =
                intercept::aim(problem,
                               {.accuracy = accuracy, .fallback = intercept::Fallback::last_solution}, gunner)
                    ->velocity;
            return velocity.x * velocity.y / 5;
        };
        CHECK(lands(0) == Approx(80));
        CHECK(lands(0.5f) == Approx((80 + lands(1)) / 2).epsilon(0.01));
        problem.target_velocity.x = 99;
        CHECK(lands(0) == Approx(80));
    }
}
