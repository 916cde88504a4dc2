// How flocks move over time.

#include "tests/boids/birds.hpp"

#include <array>
#include <cmath>

namespace birds {
namespace {

struct Looks {
    /// The mean cosine between the headings of neighbours.
    double order = 0;
    double spacing = 0;
    double neighbours = 0;
    double speed = 0;
};

template <class Vec>
Looks looks_after_settling(int rate) {
    Birds<Vec> all = cloud<Vec>(120, Vec::length() == 2 ? 15 : 8);
    Looks looks;
    double pairs = 0;
    double samples = 0;
    int tick = 0;
    const auto watch = [&] {
        ++tick;
        if (tick < 8 * rate || tick % (rate / 2) != 0) return;
        for (const Bird<Vec>& bird : all) {
            for (const Bird<Vec>& other : all) {
                if (&other == &bird || glm::distance(other.position, bird.position) >= 4) continue;
                looks.order += glm::dot(glm::normalize(bird.velocity), glm::normalize(other.velocity));
                ++pairs;
            }
            looks.spacing += std::min(nearest_other(all, bird), 4.0);
            looks.speed += glm::length(bird.velocity);
            ++samples;
        }
    };
    fly(all, 16, {}, {.bounds = boids::soft_sphere(Vec(0), 30)}, watch, rate);
    return {looks.order / pairs, looks.spacing / samples, pairs / samples, looks.speed / samples};
}

template <class Vec>
Vec centre_of(const Birds<Vec>& all) {
    Vec sum(0);
    for (const Bird<Vec>& bird : all) sum += bird.position;
    return sum / static_cast<typename Vec::value_type>(all.size());
}

} // namespace

TEST_CASE_TEMPLATE("the defaults flock, alike at 30 and 240 Hz", Vec, glm::vec2, glm::vec3) {
    const Looks slow = looks_after_settling<Vec>(30);
    const Looks fast = looks_after_settling<Vec>(240);
    for (const Looks& looks : {slow, fast}) {
        CHECK(looks.order > 0.8);
        CHECK(looks.spacing > 1);
        CHECK(looks.neighbours > 10);
    }
    CHECK(slow.spacing / fast.spacing == doctest::Approx(1).epsilon(0.03));
    CHECK(slow.speed / fast.speed == doctest::Approx(1).epsilon(0.05));
}

TEST_CASE("speeds and accelerations keep to their limits") {
    Birds<glm::vec3> all = cloud<glm::vec3>(200, 4);
    all[0].velocity = glm::vec3(0);
    all[1].velocity = glm::vec3(500);
    fly(all, 1, {}, {});
    Birds<glm::vec3> before = all;
    const std::array goals{boids::Goal<glm::vec3>{.position = {50, 0, 0}, .weight = 100}};
    const std::array spheres{boids::Sphere<glm::vec3>{.centre = {9, 0, 0}, .radius = 3}};
    int breaches = 0;
    fly(all, 2, {}, {.goals = goals, .spheres = spheres}, [&] {
        for (std::size_t i = 0; i < all.size(); ++i) {
            const float speed = glm::length(all[i].velocity);
            if (speed < 3.9999f || speed > 8.0001f) ++breaches;
            if (glm::distance(all[i].velocity, before[i].velocity) * 60 > 20.1f) ++breaches;
        }
        before = all;
    });
    CHECK(breaches == 0);
}

TEST_CASE("a lone boid flies straight, and falls with an outside acceleration") {
    Birds<glm::vec2> all{{.velocity = {5, 0}}};
    auto alone = flock<glm::vec2>();
    alone.step(views(all), 0.5f);
    CHECK(all[0].position == glm::vec2(2.5f, 0));

    auto falling = views(all);
    falling.outside_accelerations = glm::vec2(0, -40);
    alone.step(falling, 0.125f);
    CHECK(all[0].velocity == glm::vec2(5, -5));
    all[0].acceleration = {-8, 40};
    falling.outside_accelerations = tactica::view(all, &Bird<glm::vec2>::acceleration);
    alone.step(falling, 0.125f);
    CHECK(all[0].velocity == glm::vec2(4, 0));
}

TEST_CASE("steer gives the change that step makes, and moves nothing") {
    Birds<glm::vec3> stepped = cloud<glm::vec3>(300, 8);
    fly(stepped, 1, {}, {});
    const Birds<glm::vec3> before = stepped;
    Birds<glm::vec3> steered = stepped;
    steer(steered, {}, {}, 0.02f);
    flock<glm::vec3>().step(views(stepped), 0.02f);
    for (std::size_t i = 0; i < before.size(); ++i) {
        CHECK(glm::distance(steered[i].velocity + steered[i].acceleration * 0.02f, stepped[i].velocity) <
              2e-3f);
        steered[i].acceleration = glm::vec3(0);
    }
    CHECK(steered == before);

    Birds<glm::vec3> speeder{{.velocity = {100, 0, 0}}};
    steer(speeder, {}, {}, 0.02f);
    CHECK(glm::distance(speeder[0].acceleration, glm::vec3(-20, 0, 0)) < 1e-4f);
}

TEST_CASE_TEMPLATE("boids on one spot separate", Vec, glm::vec2, glm::vec3) {
    for (const boids::Settings& settings : {boids::Settings{}, boids::Settings{.least_speed = 0},
                                            boids::Settings{.view_angle = 5, .neighbour_cap = 8}}) {
        for (const Vec& velocity : {Vec(0), at<Vec>(5)}) {
            for (const std::size_t count : {2U, 41U}) {
                Birds<Vec> all(count, {.position = at<Vec>(100, -7, 3), .velocity = velocity});
                fly(all, 2, settings, {});
                double spacing = 0;
                for (const Bird<Vec>& bird : all) {
                    CHECK(nearest_other(all, bird) > 0.01);
                    spacing += nearest_other(all, bird) / static_cast<double>(count);
                }
                CHECK(spacing > 0.5);
            }
        }
    }
}

TEST_CASE("a clump opens out under a cap much as it does without") {
    const auto spread_with = [](int cap) {
        Birds<glm::vec3> all = cloud<glm::vec3>(1000, 1);
        fly(all, 3, {.neighbour_cap = cap}, {}, {}, 30);
        double spacing = 0;
        for (const auto& bird : all) spacing += nearest_other(all, bird) / 1000;
        return spacing;
    };
    CHECK(spread_with(32) > 0.8 * spread_with(0));
}

TEST_CASE_TEMPLATE("soft bounds hold a flock, even one lured out or aimed at a face or a corner", Vec,
                   glm::vec2, glm::vec3) {
    const std::array lure{boids::Goal<Vec>{.position = Vec(100), .weight = 10}};
    for (const bool is_box : {true, false}) {
        const auto bounds = is_box ? boids::soft_box(Vec(-20), Vec(20)) : boids::soft_sphere(Vec(0), 20);
        for (int trial = 0; trial < 4; ++trial) {
            CAPTURE(trial);
            Birds<Vec> all =
                trial < 2 ? cloud<Vec>(60, 8) : Birds<Vec>{{.velocity = trial == 2 ? at<Vec>(8) : Vec(4.5f)}};
            float furthest = 0;
            fly(all, 15, {}, {.bounds = bounds, .goals = std::span(lure).first(trial == 1 ? 1 : 0)}, [&] {
                for (const Bird<Vec>& bird : all) {
                    furthest = std::max(furthest, is_box ? tactica::detail::largest_component(bird.position)
                                                         : glm::length(bird.position));
                }
            });
            CHECK(furthest > 15);
            CHECK(furthest < (trial == 1 ? 22 : 21));
        }
        Birds<Vec> stray{{.position = at<Vec>(60), .velocity = at<Vec>(8)}};
        fly(stray, 15, {}, {.bounds = bounds});
        CHECK(tactica::detail::largest_component(stray[0].position) < 20);
    }
}

TEST_CASE("a boid that meets a soft face turns back in, and does not glide along it") {
    Birds<glm::vec2> one{{.position = {0, 10}, .velocity = {4, -4}}};
    fly(one, 8, {}, {.bounds = boids::soft_box(glm::vec2(-100, 0), glm::vec2(100))});
    CHECK(one[0].position.y > 10);
}

TEST_CASE("wrapping carries boids, goals and predators across the seam") {
    const auto bounds = boids::wrap_around(glm::vec2(10, 0), glm::vec2(30, 40));
    CHECK(bounds.shape == boids::BoundsShape::wrap);
    Birds<glm::vec2> all{{.position = {29, 1}, .velocity = {4, -4}},
                         {.position = {-1985, 4020}, .velocity = {4, 0}}};
    flock<glm::vec2>().step(views(all), 0.5f, {.bounds = bounds});
    CHECK(all[0].position == glm::vec2(11, 39));
    CHECK(all[1].position == glm::vec2(17, 20));

    Birds<glm::vec2> one{{.position = {29, 20}}};
    const std::array goals{boids::Goal<glm::vec2>{.position = {12, 20}}};
    const std::array predators{boids::Predator<glm::vec2>{.position = {52, 20}}};
    steer(one, {}, {.bounds = bounds, .goals = goals});
    CHECK(one[0].acceleration == glm::vec2(20, 0));
    steer(one, {}, {.bounds = bounds, .predators = predators});
    CHECK(one[0].acceleration == glm::vec2(-20, 0));
}

TEST_CASE("a boid chases the nearest goal that it heeds, and flees the predators that it heeds") {
    using Goal = boids::Goal<glm::vec2>;
    const std::array goals{Goal{.position = {0, 50}}, Goal{.position = {30, 0}, .kind = 1},
                           Goal{.position = {-10, 0}, .radius = 9.0f},
                           Goal{.position = {0, -1}, .weight = 0}};
    const std::array predators{
        boids::Predator<glm::vec2>{.position = {0, 4}, .weight = 1, .radius = 8, .kind = 2}};
    const auto pull = [&](std::uint32_t kind, glm::vec2 position) {
        Birds<glm::vec2> one{{.position = position, .kind = kind}};
        steer(one, {}, {.goals = goals, .predators = predators});
        return one[0].acceleration;
    };
    CHECK(pull(0, {0, 0}) == glm::vec2(0, 20));
    CHECK(pull(1, {0, 0}) == glm::vec2(20, 0));
    CHECK(pull(1, {-2, 0}) == glm::vec2(-20, 0));
    CHECK(pull(2, {0, 0}) == glm::vec2(0, 10));
}

TEST_CASE_TEMPLATE("a boid that may not stop turns round for a goal dead astern or a predator dead ahead",
                   Vec, glm::vec2, glm::vec3) {
    const std::array goals{boids::Goal<Vec>{.position = at<Vec>(-100)}};
    const std::array predators{boids::Predator<Vec>{.position = at<Vec>(12)}};
    Birds<Vec> chaser{{.velocity = at<Vec>(4)}};
    Birds<Vec> prey = chaser;
    fly(chaser, 3, {}, {.goals = goals});
    CHECK(chaser[0].velocity.x < -7);
    float nearest = 12;
    fly(prey, 5, {}, {.predators = predators},
        [&] { nearest = std::min(nearest, glm::distance(prey[0].position, predators[0].position)); });
    CHECK(nearest > 4);
}

TEST_CASE_TEMPLATE("a flock flows round spheres and above a floor to its goal", Vec, glm::vec2, glm::vec3) {
    const std::array goals{boids::Goal<Vec>{.position = at<Vec>(80, -30), .weight = 3}};
    const std::array spheres{boids::Sphere<Vec>{.centre = at<Vec>(25, -1), .radius = 5},
                             boids::Sphere<Vec>{.centre = at<Vec>(45, -8, 2), .radius = 2}};
    const std::array planes{boids::Plane<Vec>{.point = at<Vec>(0, -14), .normal = at<Vec>(0, 1e-20)}};
    Birds<Vec> all = cloud<Vec>(80, 6);
    float least_gap = 100;
    float nearest_to_goal = 100;
    fly(all, 18, {}, {.goals = goals, .spheres = spheres, .planes = planes}, [&] {
        nearest_to_goal = std::min(nearest_to_goal, glm::distance(centre_of(all), at<Vec>(80, -12)));
        for (const Bird<Vec>& bird : all) {
            least_gap = std::min(least_gap, bird.position.y + 14);
            for (const auto& sphere : spheres) {
                least_gap = std::min(least_gap, glm::distance(bird.position, sphere.centre) - sphere.radius);
            }
        }
    });
    CHECK(least_gap > 0);
    CHECK(least_gap < 1.5f);
    CHECK(nearest_to_goal < 5);
}

TEST_CASE_TEMPLATE("a boid dodges a sphere dead ahead, still or oncoming, and leaves one that it is in", Vec,
                   glm::vec2, glm::vec3) {
    for (const float speed : {0.0f, 20.0f}) {
        std::array spheres{
            boids::Sphere<Vec>{.centre = at<Vec>(40), .radius = 3, .velocity = at<Vec>(-speed)}};
        Birds<Vec> one{{.velocity = at<Vec>(8)}};
        float nearest = 40;
        fly(one, 6, {}, {.spheres = spheres}, [&] {
            spheres[0].centre += spheres[0].velocity / 60.0f;
            nearest = std::min(nearest, glm::distance(one[0].position, spheres[0].centre));
        });
        CHECK(nearest > 3.5f);
    }
    const std::array spheres{boids::Sphere<Vec>{.radius = 5}};
    Birds<Vec> buried(1);
    fly(buried, 2, {.least_speed = 0}, {.spheres = spheres});
    CHECK(glm::length(buried[0].position) > 5);
}

TEST_CASE("a double flock 20 km out in centimetres flies as one at the origin in metres") {
    const glm::dvec3 out(2e6, -2e6, 2e6);
    Birds<glm::dvec3> home = cloud<glm::dvec3>(100, 7);
    Birds<glm::dvec3> away = home;
    for (Bird<glm::dvec3>& bird : away) {
        bird.position = bird.position * 100.0 + out;
        bird.velocity *= 100.0;
    }
    auto in_metres = flock<glm::dvec3>();
    auto in_centimetres = flock<glm::dvec3>(boids::scaled({}, 100));
    for (int tick = 0; tick < 20; ++tick) {
        in_metres.step(views(home), 1 / 240.0f, {.bounds = boids::soft_sphere(glm::dvec3(0), 9)});
        in_centimetres.step(views(away), 1 / 240.0f, {.bounds = boids::soft_sphere(out, 900)});
    }
    // A float there is 0.125 cm coarse.
    for (std::size_t i = 0; i < home.size(); ++i)
        CHECK(glm::distance(away[i].position - out, home[i].position * 100.0) < 0.01);
}

} // namespace birds
