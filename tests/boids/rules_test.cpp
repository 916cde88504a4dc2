#include "tests/boids/birds.hpp"

#include <cmath>
#include <numbers>

namespace birds {
namespace {

struct Expected {
    glm::dvec3 acceleration{0};
    std::uint64_t neighbours = 0;
};

template <class Vec>
glm::dvec3 widened(const Vec& v) {
    glm::dvec3 wide(0);
    for (int axis = 0; axis < Vec::length(); ++axis) wide[axis] = v[axis];
    return wide;
}

/// The rules as the manual states them, over every other bird. A `period` above 0 wraps each axis.
template <class Vec>
Expected brute_force(const Birds<Vec>& all, const Bird<Vec>& bird, const boids::Settings& settings,
                     double period) {
    const double separation = settings.radius * settings.separation_reach;
    const double alignment = settings.radius * settings.alignment_reach;
    const double cohesion = settings.radius * settings.cohesion_reach;
    const glm::dvec3 velocity = widened(bird.velocity);
    glm::dvec3 push(0);
    glm::dvec3 mismatch(0);
    glm::dvec3 centre(0);
    int aligning = 0;
    int cohering = 0;
    for (const Bird<Vec>& other : all) {
        glm::dvec3 offset = widened(other.position) - widened(bird.position);
        if (period > 0) offset -= period * glm::round(offset / period);
        const double distance = glm::length(offset);
        if (&other == &bird || !other.is_active || distance >= settings.radius) continue;
        const double cosine = glm::dot(offset, velocity) / (distance * glm::length(velocity));
        if (settings.view_angle < 6 && std::acos(std::clamp(cosine, -1.0, 1.0)) > settings.view_angle / 2)
            continue;
        if (distance < separation)
            push -= offset / distance * (separation / distance - distance / separation);
        if (other.kind != bird.kind) continue;
        if (distance < alignment) {
            mismatch += widened(other.velocity) - velocity;
            ++aligning;
        }
        if (distance < cohesion) {
            centre += offset;
            ++cohering;
        }
    }
    const glm::dvec3 sum =
        push * double{settings.separation_weight} +
        mismatch * (settings.alignment_weight / double{settings.top_speed} / std::max(aligning, 1)) +
        centre * (settings.cohesion_weight / cohesion / std::max(cohering, 1));
    return {sum * (settings.top_acceleration / std::max(glm::length(sum), 1.0)),
            static_cast<std::uint64_t>(std::max(aligning, cohering))};
}

/// Masks birds that share a spot, whose push has no one right direction.
template <class Vec>
Birds<Vec> distinct(Birds<Vec> all) {
    for (Bird<Vec>& bird : all) bird.is_active = nearest_other(all, bird) > 0;
    return all;
}

template <class Vec>
void expect_brute_force(Birds<Vec> all, const boids::Settings& settings, float period = 0) {
    boids::Surroundings<Vec> surroundings;
    if (period > 0) surroundings.bounds = boids::wrap_around(Vec(-period / 2), Vec(period / 2));
    const boids::Report report = steer(all, settings, surroundings);
    double worst = 0;
    std::uint64_t neighbours = 0;
    for (const Bird<Vec>& bird : all) {
        if (!bird.is_active) continue;
        const Expected expected = brute_force(all, bird, settings, period);
        worst = std::max(worst, glm::distance(widened(bird.acceleration), expected.acceleration));
        neighbours += expected.neighbours;
    }
    CHECK(worst < 2e-4);
    CHECK(report.neighbours == neighbours);
}

// Light enough that the top acceleration seldom hides a wrong sum.
constexpr boids::Settings gentle{
    .separation_weight = 0.02f, .alignment_weight = 0.3f, .cohesion_weight = 0.5f};

} // namespace

TEST_CASE_TEMPLATE("the three rules equal a brute-force reference", Vec, glm::vec2, glm::vec3, glm::dvec2,
                   glm::dvec3) {
    for (const int count : {0, 1, 2, 7, 9, 601})
        expect_brute_force(distinct(cloud<Vec>(count, count < 10 ? 2 : 12)), gentle);
    expect_brute_force(distinct(cloud<Vec>(300, 9)), {});
    expect_brute_force(distinct(cloud<Vec>(300, 200)), gentle);

    INFO("more candidates than one batch holds");
    boids::Settings crowded = gentle;
    crowded.separation_weight = 0.001f;
    expect_brute_force(distinct(cloud<Vec>(700, 2.5f)), crowded);
}

TEST_CASE_TEMPLATE("reaches, view, kinds, masks and wrapping equal the reference in any mix", Vec, glm::vec2,
                   glm::vec3, glm::dvec3) {
    for (unsigned options = 1; options < 32; ++options) {
        CAPTURE(options);
        const float period = options % 3 == 0 ? 8 : 21;
        Birds<Vec> all = distinct(cloud<Vec>(201, period / 2, options));
        boids::Settings settings = gentle;
        if ((options & 1) != 0) {
            settings.separation_reach = options % 5 == 0 ? 1 : 0.3f;
            (options % 7 < 3 ? settings.alignment_reach : settings.cohesion_reach) = 0.625f;
        }
        if ((options & 2) != 0) settings.view_angle = options % 3 == 1 ? 1.9f : 4.7f;
        for (std::uint32_t i = 0; i < all.size(); ++i) {
            if ((options & 4) != 0) all[i].kind = 16'777'215 - i % 3;
            if ((options & 8) != 0 && i % 4 == 1) all[i].is_active = false;
        }
        expect_brute_force(all, settings, (options & 16) != 0 ? period : 0);
    }
}

TEST_CASE("each rule alone gives the value worked out by hand") {
    const auto pull = [](const boids::Settings& settings) {
        Birds<glm::vec2> pair{{.position = {0, 0}, .velocity = {0, 4}},
                              {.position = {1, 0}, .velocity = {0, 6}}};
        steer(pair, settings);
        return pair[0].acceleration;
    };
    // 20 m/s^2 times: 0.5 (2 / 1 - 1 / 2), (6 - 4) / 8 and 1 / 4.
    CHECK(pull({.separation_weight = 0.5f,
                .separation_reach = 0.5f,
                .alignment_weight = 0,
                .cohesion_weight = 0}) == glm::vec2(-15, 0));
    CHECK(pull({.separation_weight = 0, .cohesion_weight = 0}) == glm::vec2(0, 5));
    CHECK(pull({.separation_weight = 0, .alignment_weight = 0, .cohesion_weight = 1}) == glm::vec2(5, 0));
    CHECK(pull({.separation_weight = 0, .alignment_weight = 0, .cohesion_weight = 0}) == glm::vec2(0));
}

TEST_CASE("a boid at rest sees all round") {
    Birds<glm::vec2> all{{.position = {0, 0}}, {.position = {-3, 0}, .velocity = {-1, 0}}};
    CHECK(steer(all, {.view_angle = 1}).neighbours == 1);
    CHECK(all[0].acceleration.x < 0);
    CHECK(all[1].acceleration == glm::vec2(0));
}

TEST_CASE("double flocks far apart each steer as they would at the origin") {
    const Birds<glm::dvec3> one = distinct(cloud<glm::dvec3>(60, 5));
    Birds<glm::dvec3> all;
    for (int copy = 0; copy < 12; ++copy) {
        for (Bird<glm::dvec3> bird : one) {
            bird.position += glm::dvec3(1e12 + copy * 1e7, copy % 3 * 3e8, -copy * copy * 1e3);
            all.push_back(bird);
        }
    }
    all.push_back({.position = glm::dvec3(-1e300)});
    expect_brute_force(all, gentle);
}

TEST_CASE("an outlier changes no bit of the others") {
    Birds<glm::vec3> all = cloud<glm::vec3>(500, 10);
    Birds<glm::vec3> with_outlier = all;
    with_outlier.push_back({.position = glm::vec3(1e7f, 0, 0)});
    steer(all);
    steer(with_outlier);
    with_outlier.pop_back();
    CHECK(all == with_outlier);
}

TEST_CASE_TEMPLATE("a cap changes nothing for boids under it", Vec, glm::vec2, glm::vec3) {
    boids::Settings settings = gentle;
    settings.neighbour_cap = 60;
    settings.view_angle = 5;
    const float reach = Vec::length() == 2 ? 14 : 9;
    expect_brute_force(distinct(cloud<Vec>(400, reach)), settings);
    expect_brute_force(distinct(cloud<Vec>(400, reach)), settings, 2 * reach);

    INFO("a loner beside a clump still finds its one neighbour");
    Birds<Vec> all = cloud<Vec>(3000, 0.25f);
    all.push_back({.position = at<Vec>(0, 4.5), .velocity = at<Vec>(0, 1)});
    all.push_back({.position = at<Vec>(0, 5.5), .velocity = at<Vec>(1, 0)});
    steer(all, settings);
    CHECK(glm::distance(widened(all[3000].acceleration),
                        brute_force(all, all[3000], settings, 0).acceleration) < 1e-4);
}

TEST_CASE_TEMPLATE("a cap takes just that many, without bias", Vec, glm::vec2, glm::vec3) {
    constexpr boids::Settings cohesion{.separation_weight = 0, .alignment_weight = 0, .cohesion_weight = 1};
    constexpr boids::Settings separation{
        .separation_weight = 0.0005f, .alignment_weight = 0, .cohesion_weight = 0};
    for (const int count : {400, 3000}) {
        for (boids::Settings settings : {cohesion, separation}) {
            if (settings.cohesion_weight == 0) settings.separation_reach = 1;
            Birds<Vec> exact = cloud<Vec>(count, 3);
            steer(exact, settings);
            Birds<Vec> capped = exact;
            settings.neighbour_cap = 32;
            CHECK(steer(capped, settings).neighbours == 32 * capped.size());

            glm::dvec3 drift(0);
            double agreement = 0;
            double power = 0;
            double noise = 0;
            for (std::size_t i = 0; i < exact.size(); ++i) {
                const glm::dvec3 error = widened(capped[i].acceleration - exact[i].acceleration);
                drift += error;
                noise += glm::dot(error, error);
                agreement += glm::dot(capped[i].acceleration, exact[i].acceleration);
                power += glm::dot(exact[i].acceleration, exact[i].acceleration);
            }
            // Errors with no bias add up as a random walk, here of groups of eight that share their sample.
            CHECK(glm::length(drift) < 2 * std::sqrt(8 * noise));
            CHECK(agreement / power == doctest::Approx(1).epsilon(0.07));
        }
    }
}

} // namespace birds
