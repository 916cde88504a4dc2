#include "tests/boids/birds.hpp"
#include "tests/determinism/boids.hpp"
#include "tests/support/allocations.hpp"

#include <array>
#include <cstring>

namespace birds {
namespace {

using support::refused_with;

boids::Settings extreme_settings(tactica::Random& random) {
    boids::Settings settings;
    for (float* size :
         {&settings.radius, &settings.top_speed, &settings.top_acceleration, &settings.clearance}) {
        *size = extreme(random, 1e-6f, *size, 1e9f);
    }
    for (float* weight : {&settings.separation_weight, &settings.alignment_weight, &settings.cohesion_weight,
                          &settings.look_ahead}) {
        *weight = extreme(random, 0, *weight, 1000);
    }
    for (float* reach : {&settings.separation_reach, &settings.alignment_reach, &settings.cohesion_reach}) {
        *reach = extreme(random, 0.001f, 0.5f, 1);
    }
    settings.view_angle = extreme(random, 1e-30f, 3.14159265f, 1e30f);
    settings.least_speed = settings.top_speed * extreme(random, 0, 0.5f, 1);
    settings.neighbour_cap = static_cast<int>(random.below(4));
    return settings;
}

template <class Vec>
boids::Bounds<Vec> extreme_bounds(tactica::Random& random, float radius) {
    const Vec corner(extreme(random, radius, 10 * radius, 9e14f));
    const Vec centre = wild_vector<Vec>(random);
    const std::array choices{boids::Bounds<Vec>{}, boids::soft_box(-corner, corner),
                             boids::wrap_around(-corner, corner),
                             boids::soft_sphere(centre, extreme(random, 1e-30f, 5, 3e38f))};
    return choices[random.below(4)];
}

/// Some of every option, so that no path goes untried.
template <class Vec = glm::vec3>
struct Scene {
    std::array<boids::Goal<Vec>, 1> goals{};
    std::array<boids::Predator<Vec>, 1> predators{};
    std::array<boids::Sphere<Vec>, 2> spheres{{{.radius = 2}, {.centre = Vec(4), .velocity = Vec(1)}}};
    std::array<boids::Plane<Vec>, 1> planes{{{.point = Vec(-5), .normal = Vec(1)}}};

    [[nodiscard]] boids::Surroundings<Vec> within(const boids::Bounds<Vec>& bounds) const {
        return {
            .bounds = bounds, .goals = goals, .predators = predators, .spheres = spheres, .planes = planes};
    }

    static boids::Boids<Vec> all_views(Birds<Vec>& all) {
        boids::Boids<Vec> result = views(all);
        result.kinds = tactica::view(all, &Bird<Vec>::kind);
        result.active = tactica::view(all, &Bird<Vec>::is_active);
        result.outside_accelerations = tactica::view(all, &Bird<Vec>::acceleration);
        return result;
    }
};

} // namespace

TEST_CASE("bad settings are refused by name, and leave a flock as it was") {
    using Flock = boids::Flock<glm::vec3>;
    CHECK(refused_with(Flock::create({.radius = -4}), "radius must be above 0, got -4"));
    CHECK(
        refused_with(Flock::create({.least_speed = 9}), "least_speed must be at most top_speed (8), got 9"));
    CHECK(
        refused_with(Flock::create({.separation_reach = 1.5f}), "separation_reach must be from 0.001 to 1"));
    CHECK(refused_with(Flock::create({.neighbour_cap = 2'000'000}), "neighbour_cap"));
    CHECK(refused_with(Flock::create({.neighbour_cap = -1}), "neighbour_cap"));

    using S = boids::Settings;
    auto live = flock<glm::vec3>({.radius = 7});
    for (const auto& [field, name] :
         {std::pair(&S::radius, "radius"), std::pair(&S::separation_weight, "separation_weight"),
          std::pair(&S::separation_reach, "separation_reach"),
          std::pair(&S::alignment_weight, "alignment_weight"),
          std::pair(&S::alignment_reach, "alignment_reach"),
          std::pair(&S::cohesion_weight, "cohesion_weight"), std::pair(&S::cohesion_reach, "cohesion_reach"),
          std::pair(&S::view_angle, "view_angle"), std::pair(&S::least_speed, "least_speed"),
          std::pair(&S::top_speed, "top_speed"), std::pair(&S::top_acceleration, "top_acceleration"),
          std::pair(&S::clearance, "clearance"), std::pair(&S::look_ahead, "look_ahead")}) {
        for (const float bad : {-1.0f, support::nan, support::infinity}) {
            S settings;
            settings.*field = bad;
            const bool is_named = refused_with(live.set_settings(settings), name);
            CHECK(is_named);
        }
    }
    for (const float scale : support::bad_scales)
        CHECK(refused_with(live.set_settings(boids::scaled(S{}, scale)), "radius"));
    CHECK(live.settings().radius == 7);

    Birds<glm::vec3> pair{{}, {.position = {6, 0, 0}}};
    CHECK(live.step(views(pair), 0)->neighbours == 2);
    CHECK(live.set_settings({.radius = 5}).has_value());
    CHECK(live.step(views(pair), 0)->neighbours == 0);
}

TEST_CASE("a bad call is refused by name, and neither it nor a step of no time moves anything") {
    using Vec = glm::vec3;
    Birds<Vec> all = cloud<Vec>(10, 3);
    const Birds<Vec> before = all;
    std::vector<Vec> three(3);
    std::vector<std::uint32_t> kinds(3);
    auto live = flock<Vec>();
    const boids::Boids<Vec> good = views(all);
    const auto with = [&](auto field, const auto& value) {
        boids::Boids<Vec> changed = good;
        changed.*field = value;
        return live.step(changed, 0.1f);
    };
    using B = boids::Boids<Vec>;
    CHECK(refused_with(live.step({.positions = good.positions, .velocities = three}, 0.1f),
                       "velocities must have 10 elements, got 3"));
    CHECK(refused_with(with(&B::kinds, kinds), "kinds must have 10"));
    CHECK(refused_with(with(&B::active, kinds), "active must have 10"));
    CHECK(refused_with(with(&B::outside_accelerations, three), "outside_accelerations must have 10"));
    CHECK(refused_with(with(&B::kinds, 1U << 24), "kinds[0] must be at most 16777215"));
    CHECK(refused_with(live.steer({.positions = good.positions, .velocities = good.velocities}, 0),
                       "accelerations must have 10"));
    CHECK(
        refused_with(live.steer({.positions = Vec(0), .velocities = Vec(0)}, 0), "positions must be a view"));
    const auto too_many = tactica::view(1U << 25, [&](std::size_t) -> Vec& { return three[0]; });
    CHECK(refused_with(live.step({.positions = too_many, .velocities = too_many}, 0.1f),
                       "positions must have at most"));
    for (const float dt : {-1.0f, 1e7f, support::nan}) CHECK(refused_with(live.step(good, dt), "dt must be"));

    const auto within = [&](const boids::Bounds<Vec>& bounds) {
        return live.step(good, 0.1f, {.bounds = bounds});
    };
    CHECK(
        refused_with(within(boids::soft_box(Vec(1), Vec(2, 1, 2))), "bounds.high must be above bounds.low"));
    CHECK(refused_with(within(boids::soft_box(Vec(support::nan), Vec(1))), "bounds.low"));
    CHECK(refused_with(within(boids::soft_sphere(Vec(0), 0)), "bounds.radius must be above 0"));
    CHECK(refused_with(within(boids::wrap_around(Vec(0), Vec(9, 7, 9))), "twice the radius wide (8), got 7"));
    CHECK(refused_with(within({.shape = static_cast<boids::BoundsShape>(9)}), "bounds.shape"));

    Scene scene;
    scene.planes[0].normal = Vec(0);
    CHECK(refused_with(live.step(good, 0.1f, scene.within({})), "planes[0].normal must not be zero"));
    scene.spheres[1].radius = -1;
    CHECK(refused_with(live.step(good, 0.1f, scene.within({})),
                       "spheres[1].radius must be at least 0, got -1"));
    scene.predators[0].radius = -1;
    CHECK(refused_with(live.step(good, 0.1f, scene.within({})), "predators[0].radius"));
    scene.goals[0].weight = -1;
    CHECK(refused_with(live.step(good, 0.1f, scene.within({})), "goals[0].weight"));

    CHECK(live.step(good, 0).has_value());
    CHECK(live.step({}, 0.1f).has_value());
    CHECK(all == before);
}

TEST_CASE(
    "broken and masked boids are left alone, and broken surroundings ignored, with no harm to the rest") {
    using Vec = glm::vec3;
    Birds<Vec> clean = cloud<Vec>(100, 5);
    Birds<Vec> mixed = clean;
    const Birds<Vec> odd{{.position = {0, support::nan, 0}},
                         {.velocity = {0, 0, -support::infinity}},
                         {.acceleration = {support::nan, 0, 0}},
                         {.velocity = Vec(99), .is_active = false},
                         {.position = Vec(support::nan), .kind = ~0U, .is_active = false}};
    mixed.insert(mixed.begin() + 3, odd.begin(), odd.end());
    Scene scene;
    scene.goals[0].radius = support::nan;
    scene.predators[0].position.x = support::infinity;
    scene.spheres[0].radius = support::nan;
    scene.spheres[1].velocity.y = support::nan;
    scene.planes[0].normal.z = support::nan;

    auto live = flock<Vec>();
    const boids::Report report = support::must(live.step(Scene<>::all_views(mixed), 0.1f, scene.within({})));
    CHECK(report.skipped == 3);
    CHECK(report.ignored == 5);
    for (std::size_t i = 0; i < odd.size(); ++i) {
        for (int axis = 0; axis < 3; ++axis) {
            using tactica::detail::to_bits;
            CHECK(to_bits(mixed[3 + i].position[axis]) == to_bits(odd[i].position[axis]));
            CHECK(to_bits(mixed[3 + i].velocity[axis]) == to_bits(odd[i].velocity[axis]));
        }
    }
    mixed.erase(mixed.begin() + 3, mixed.begin() + 8);
    live.step(views(clean), 0.1f);
    CHECK(mixed == clean);
}

TEST_CASE_TEMPLATE("finite input never gives a NaN, whatever its size", Vec, glm::vec2, glm::vec3, glm::dvec2,
                   glm::dvec3) {
    tactica::Random random(3);
    const auto vector = [&] { return wild_vector<Vec>(random); };
    const auto size = [&] { return std::abs(wild_number<float>(random, false)); };
    for (int trial = 0; trial < 400; ++trial) {
        CAPTURE(trial);
        const boids::Settings settings = extreme_settings(random);
        Birds<Vec> all(random.below(40));
        for (Bird<Vec>& bird : all) bird = {vector(), vector(), vector(), random.below(2), true};
        if (trial % 2 == 0) {
            for (std::size_t i = 1; i < all.size(); i += 2) all[i].position = all[0].position;
        }
        const std::array goals{boids::Goal<Vec>{vector(), extreme(random, 0, 1, 1000), size(), {}},
                               boids::Goal<Vec>{vector()}};
        const std::array predators{boids::Predator<Vec>{vector(), extreme(random, 0, 1, 1000), size(), {}}};
        const std::array spheres{boids::Sphere<Vec>{vector(), size(), vector()}};
        const std::array planes{boids::Plane<Vec>{vector(), at<Vec>(1, extreme(random, 0, 1, 3e38f))}};
        const boids::Surroundings<Vec> surroundings{extreme_bounds<Vec>(random, settings.radius), goals,
                                                    predators, spheres, planes};
        const float dt = extreme(random, trial % 3 == 0 ? 1e-40f : 1e-9f, 0.02f, 1e6f);

        Birds<Vec> steered = all;
        steer(steered, settings, surroundings, dt);
        auto moving = views(all);
        moving.outside_accelerations = tactica::view(all, &Bird<Vec>::acceleration);
        CHECK(support::must(flock<Vec>(settings).step(moving, dt, surroundings)).skipped == 0);
        int faults = 0;
        for (std::size_t i = 0; i < all.size(); ++i) {
            const double speed = glm::length(all[i].velocity);
            if (!tactica::detail::is_finite(all[i].position) ||
                !(speed <= settings.top_speed * 1.001 && speed >= settings.least_speed * 0.999) ||
                !(glm::length(steered[i].acceleration) <= settings.top_acceleration * 1.001)) {
                ++faults;
            }
        }
        CHECK(faults == 0);
    }
}

TEST_CASE_TEMPLATE("steer passes over broken and masked boids and broken surroundings", Vec, glm::vec3,
                   glm::dvec2) {
    using tactica::detail::is_finite;
    tactica::Random random(4);
    const auto vector = [&] { return wild_vector<Vec>(random, true); };
    const auto size = [&] { return std::abs(wild_number<float>(random, true)); };
    for (int trial = 0; trial < 300; ++trial) {
        CAPTURE(trial);
        Birds<Vec> all(random.below(20));
        for (Bird<Vec>& bird : all) bird = {vector(), vector(), Vec(99), 0, random.chance(0.8f)};
        const std::array goals{boids::Goal<Vec>{vector(), 1, size(), {}}};
        const std::array predators{boids::Predator<Vec>{vector(), 1, size(), {}}};
        const std::array spheres{boids::Sphere<Vec>{vector(), size(), vector()}};
        const std::array planes{boids::Plane<Vec>{vector(), at<Vec>(1, size())}};
        const boids::Report report =
            steer(all, {}, {extreme_bounds<Vec>(random, 4), goals, predators, spheres, planes}, 0.02f);
        std::size_t broken = 0;
        for (const Bird<Vec>& bird : all) {
            const bool is_sound = is_finite(bird.position) && is_finite(bird.velocity);
            broken += bird.is_active && !is_sound ? 1 : 0;
            REQUIRE((bird.is_active && is_sound ? glm::length(bird.acceleration) < 20.01f
                                                : bird.acceleration == Vec(99)));
        }
        CHECK(report.skipped == broken);
    }
}

TEST_CASE_TEMPLATE(
    "ordinary ticks raise no trap, and allocate nothing however the count and the options change", Vec,
    glm::vec3, glm::dvec2) {
    const Scene<Vec> scene;
    Birds<Vec> first = cloud<Vec>(900, 0);
    auto original = flock<Vec>();
    original.step(views(first), 0);
    auto live = original; // A copy has lost the room that was not in use.
    SUBCASE("reserved") {
        live.reserve(900);
    }
    SUBCASE("warm") {
        live.step(views(first), 0);
    }
    for (const auto& bounds : {boids::Bounds<Vec>{}, boids::soft_sphere(Vec(0), 9),
                               boids::soft_box(Vec(-9), Vec(9)), boids::wrap_around(Vec(-9), Vec(9))}) {
        for (const auto& [count, reach] :
             {std::pair(1, 0.0f), std::pair(900, 2.0f), std::pair(13, 0.0f), std::pair(899, 1e5f)}) {
            Birds<Vec> all = cloud<Vec>(count, reach);
            all[0].velocity = Vec(0);
            all.back().is_active = count == 1;
            live.set_settings(
                {.view_angle = 4, .neighbour_cap = bounds.shape == boids::BoundsShape::box ? 0 : 16});
            const boids::Boids<Vec> everything = Scene<Vec>::all_views(all);
            const auto accelerations = tactica::view(all, &Bird<Vec>::acceleration);
            bool is_done = false;
            const auto tick = [&] {
                is_done = live.steer({everything.positions, everything.velocities, accelerations}, 0.02f,
                                     scene.within(bounds)) &&
                          live.step(everything, 0.02f, scene.within(bounds));
            };
            CHECK(support::runs_cleanly(tick));
            CHECK(is_done);
        }
    }
}

TEST_CASE_TEMPLATE("memory follows the count and not the spread", Vec, glm::vec3, glm::dvec3) {
    const auto bytes_for = [](int count, float reach) {
        Birds<Vec> all = cloud<Vec>(count, reach);
        auto live = flock<Vec>();
        return support::bytes_allocated_during([&] { live.step(views(all), 0.02f); });
    };
    const std::size_t usual = bytes_for(1000, 10);
    CHECK(bytes_for(1000, 1e7f) == usual);
    CHECK(bytes_for(10'000, 22) < 11 * usual);
}

TEST_CASE("neither scratch memory nor the order of tasks changes a bit") {
    Birds<glm::vec3> fresh = cloud<glm::vec3>(203, 6);
    Birds<glm::vec3> reused = fresh;
    Birds<glm::vec3> others = cloud<glm::vec3>(900, 3, 2);
    auto live = flock<glm::vec3>({.neighbour_cap = 20});
    live.step(Scene<>::all_views(others), 0.1f,
              Scene().within(boids::wrap_around(glm::vec3(-5), glm::vec3(5))));
    live.step(views(reused), 0.1f);
    flock<glm::vec3>({.neighbour_cap = 20}).step(views(fresh), 0.1f);
    CHECK(fresh == reused);

    determinism::Run in_order;
    determinism::run_boids(in_order);
    support::ShuffledExecutor shuffled;
    determinism::Run disturbed{.executor = shuffled, .reloads = {true}};
    determinism::run_boids(disturbed);
    CHECK(disturbed.hash == in_order.hash);
}

} // namespace birds
