#include "flying.hpp"

#include <cmath>
#include <numbers>

using doctest::Approx;

namespace {

using Mount3 = intercept::Mount<glm::vec3>;
constexpr float half_turn = std::numbers::pi_v<float>;
constexpr float mount_tick = 1.0f / 60;

glm::dvec3 barrel_of(const Mount3& mount) {
    const glm::dvec3 up = glm::normalize(glm::dvec3(mount.up));
    const glm::dvec3 left = glm::normalize(glm::cross(up, glm::dvec3(mount.forward)));
    const double yaw = mount.yaw;
    const double pitch = mount.pitch;
    return (glm::cross(left, up) * std::cos(yaw) + left * std::sin(yaw)) * std::cos(pitch) +
           up * std::sin(pitch);
}

} // namespace

TEST_CASE("a mount keeps to its rates and stops about any axis, and is on target when it said it would be") {
    tactica::Random random(51);
    int hits = 0;
    for (int i = 0; i < 60; ++i) {
        INFO("case ", i);
        intercept::Problem<glm::vec3> problem{
            .speed = 90, .gravity = {0, -9.81f, 0}, .shooter_velocity = {2, 0, 1}, .muzzle_length = 1};
        problem.target = flying::draw_vector<glm::vec3>(random, 90);
        problem.target_velocity = flying::draw_vector<glm::vec3>(random, 8);
        Mount3 mount{.yaw_rate = 2, .pitch_rate = 1, .least_pitch = -0.2f, .most_pitch = 1.2f};
        mount.forward = flying::draw_vector<glm::vec3>(random, 3);
        mount.up = flying::draw_vector<glm::vec3>(random, 3);
        if (i % 2 == 0) mount.least_yaw = -1;
        std::optional<float> promised;
        for (int tick = 0; tick < 100; ++tick) {
            const Mount3 before = mount;
            const auto tracking = support::must(intercept::track(problem, mount, mount_tick));
            REQUIRE(std::abs(std::remainder(mount.yaw - before.yaw, 2 * half_turn)) <=
                    2 * mount_tick + 1e-6f);
            REQUIRE(std::abs(mount.pitch - before.pitch) <= mount_tick + 1e-6f);
            REQUIRE((mount.pitch >= -0.2f && mount.pitch <= 1.2f && mount.yaw >= mount.least_yaw));
            REQUIRE(flying::angle_between(glm::dvec3(tracking.direction), barrel_of(mount)) < 1e-6);
            if (tick == 0 && tracking.shot) promised = tracking.wait;
            if (tracking.is_on_target) {
                ++hits;
                if (promised)
                    CHECK(std::abs(static_cast<float>(tick) * mount_tick - *promised) <= 1.01f * mount_tick);
                CHECK(flying::hits(problem, *tracking.shot));
                CHECK(glm::distance(tracking.velocity, tracking.shot->velocity) < 1e-3f);
                CHECK(glm::distance(tracking.muzzle, problem.shooter + tracking.direction) < 1e-5f);
                CHECK(support::must(intercept::track(problem, mount, 0)).is_on_target);
                break;
            }
            if (promised) REQUIRE(static_cast<float>(tick - 1) * mount_tick < *promised);
            problem.target += problem.target_velocity * mount_tick;
            problem.shooter += problem.shooter_velocity * mount_tick;
        }
    }
    CHECK(hits > 25);
}

TEST_CASE("a mount swings round to a target behind it, and not through its deck") {
    Mount3 mount;
    bool is_on_target = false;
    for (int tick = 0; tick < 100; ++tick) {
        const auto tracking = intercept::track({.shooter = {0, 2, 0}, .target = {-50, 1, 0.5f}, .speed = 400},
                                               mount, mount_tick);
        CHECK(tracking->direction.y > -0.021f);
        is_on_target = tracking->is_on_target;
    }
    CHECK(is_on_target);
}

TEST_CASE_TEMPLATE("a mount goes the short way unless a stop is in it", Vec, glm::dvec2, glm::dvec3) {
    // Yaw about y takes x towards -z, and in 2D towards y.
    const glm::dvec3 target = Vec::length() == 2 ? glm::dvec3(std::cos(-2.5), std::sin(-2.5), 0)
                                                 : glm::dvec3(std::cos(-2.5), 0, -std::sin(-2.5));
    const intercept::Problem<Vec> problem{.target = flying::narrowed<Vec>(target)};
    intercept::Mount<Vec> unstopped{.yaw = 2.5, .yaw_rate = 1};
    CHECK(intercept::track(problem, unstopped, 1)->wait == Approx(2 * std::numbers::pi - 6));
    CHECK(unstopped.yaw == Approx(3.5 - 2 * std::numbers::pi));

    intercept::Mount<Vec> stopped{.yaw = 2.5, .yaw_rate = 1, .least_yaw = -3, .most_yaw = 3};
    CHECK(intercept::track(problem, stopped, 1)->wait == Approx(4));
    CHECK(stopped.yaw == Approx(1.5));

    intercept::Mount<Vec> astern{.yaw = 2.5, .least_yaw = 2, .most_yaw = 4};
    CHECK(intercept::track(problem, astern, 1)->is_on_target);
    CHECK(astern.yaw == Approx(2 * std::numbers::pi - 2.5));

    // A cable that allows three quarters of a turn each way.
    intercept::Mount<Vec> wound{.yaw = 2.5, .least_yaw = -4.7, .most_yaw = 4.7};
    CHECK(intercept::track(problem, wound, 1)->is_on_target);
    CHECK(wound.yaw == Approx(2 * std::numbers::pi - 2.5));
    intercept::Mount<Vec> at_its_end{.yaw = 3.5, .yaw_rate = 1, .least_yaw = -4.7, .most_yaw = 3.6};
    CHECK(intercept::track(problem, at_its_end, 1)->wait == Approx(5));
    CHECK(at_its_end.yaw == Approx(2.5));

    intercept::Mount<Vec> narrow{.least_yaw = -1, .most_yaw = 1};
    CHECK_FALSE(intercept::track(problem, narrow, 9)->shot);
    CHECK(narrow.yaw == -1);
}

TEST_CASE("a mount takes the arc that its stops allow, with every kind of target and surroundings") {
    // The arcs leave at 15 and 75 degrees.
    intercept::Problem<glm::vec3> problem{.target = {20, 0, 0}, .speed = 20, .gravity = {0, -10, 0}};
    const auto still = [](float) { return glm::vec3(20, 0, 0); };
    const intercept::Surroundings<glm::vec3> thin_air{.drag = 1e-7f};
    const auto check_degrees = [&](const Mount3& start, std::optional<float> expected) {
        const auto check = [&](const auto&... ways) {
            Mount3 mount = start;
            const auto first = support::must(intercept::track(problem, ways..., mount, 0.1f));
            CHECK(support::must(intercept::track(problem, ways..., mount, 9)).is_on_target ==
                  expected.has_value());
            if (!expected) return;
            CHECK(mount.pitch * 180 / half_turn == Approx(*expected).epsilon(1e-3));
            CHECK(first.wait == Approx(std::abs(mount.pitch - start.pitch) / 2 - 0.1f).epsilon(1e-3));
        };
        check();
        check(still);
        check(thin_air);
        check(still, thin_air);
    };
    check_degrees({}, 15.0f);
    check_degrees({.pitch = 0.8f, .least_pitch = 0.8f}, 75.0f);
    check_degrees({.pitch = 0.8f, .least_pitch = 0.8f, .most_pitch = 1}, std::nullopt);
    problem.arc = intercept::Arc::high;
    check_degrees({}, 75.0f);
    check_degrees({.most_pitch = 1}, 15.0f);
}

TEST_CASE("a mount waits at its stop for a target on its way in, and needs no yaw to aim along its axis") {
    Mount3 mount{.yaw_rate = 0.25f, .least_yaw = -half_turn / 4, .most_yaw = half_turn / 4};
    const auto coming = support::must(
        intercept::track({.target = {10, 0, 50}, .target_velocity = {0, 0, -16}, .speed = 1e5f}, mount, 0));
    REQUIRE(coming.shot);
    CHECK(std::atan((50 - 16 * coming.wait) / 10) == Approx(0.25f * coming.wait).epsilon(1e-3));

    Mount3 skyward{.yaw = 1};
    CHECK(intercept::track({.target = {0, 9, 0}}, skyward, 1)->is_on_target);
    CHECK(skyward.yaw == 1);
}

TEST_CASE("within its tolerance a barrel fires along its own line, not the ideal one") {
    const intercept::Problem<glm::vec2> problem{
        .shooter = {1, 1}, .target = {50, 3}, .speed = 9, .shooter_velocity = {0, 0.5f}, .muzzle_length = 2};
    intercept::Turret<glm::vec2> turret{.tolerance = 0.1f};
    intercept::Mount<glm::vec2> mount{.tolerance = 0.1f};
    for (const auto& tracking : {intercept::track(problem, turret, 0), intercept::track(problem, mount, 0)}) {
        CHECK(tracking->is_on_target);
        CHECK(tracking->muzzle == glm::vec2(3, 1));
        CHECK(tracking->velocity == glm::vec2(9, 0.5f));
    }
}

TEST_CASE("a bad mount is named and left alone") {
    const intercept::Problem<glm::vec3> problem{.target = {1, 2, 3}};
    const auto refused = [&](const Mount3& start, const char* cause) {
        Mount3 mount = start;
        return support::refused_with(intercept::track(problem, mount, 1), cause) && mount.yaw == start.yaw;
    };
    CHECK(refused({.forward = {0, 2, 0}}, "forward and up must not be zero or parallel"));
    CHECK(refused({.up = {0, 0, 0}}, "forward and up"));
    CHECK(refused({.yaw = 7}, "yaw"));
    CHECK(refused({.pitch = support::nan}, "pitch"));
    CHECK(refused({.yaw_rate = 0}, "yaw_rate"));
    CHECK(refused({.pitch_rate = -1}, "pitch_rate"));
    CHECK(refused({.least_yaw = 1, .most_yaw = 0}, "most_yaw"));
    CHECK(refused({.most_pitch = 85}, "most_pitch"));
    CHECK(refused({.tolerance = -1}, "tolerance"));
    Mount3 mount;
    CHECK(support::refused_with(intercept::track(problem, mount, -1), "dt"));
    CHECK(support::refused_with(intercept::track(problem, intercept::TargetPath<glm::vec3>(), mount, 1),
                                "path"));
    CHECK(support::refused_with(
        intercept::track(problem, intercept::Surroundings<glm::vec3>{.drag = -1}, mount, 1), "drag"));
}
