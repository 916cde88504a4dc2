// A flock among many spheres, and in a level.

#include "tests/boids/birds.hpp"
#include "tests/boids/levels.hpp"
#include "tests/support/instruction_sets.hpp"

#include <array>
#include <cmath>

namespace birds {
namespace {

/// Whether adding broken spheres, which push nobody, changes no bit. Without them there are few
/// enough for every boid to be tested against each.
template <class Vec>
bool steers_as_among_few(Birds<Vec> all, std::vector<boids::Sphere<Vec>> spheres,
                         const boids::Bounds<Vec>& bounds) {
    REQUIRE(spheres.size() <= boids::detail::few_spheres);
    Birds<Vec> expected = all;
    steer(expected, {}, {.bounds = bounds, .spheres = spheres});
    spheres.insert(spheres.begin() + 2, boids::detail::few_spheres, {.centre = Vec(support::nan)});
    steer(all, {}, {.bounds = bounds, .spheres = spheres});
    return all == expected;
}

} // namespace

TEST_CASE_TEMPLATE("finding the near spheres gives the bits of testing them all", Vec, glm::vec2, glm::vec3,
                   glm::dvec3) {
    tactica::Random random(41);
    const Vec home = at<Vec>(3000, -200, 50);
    const std::array bounds{boids::Bounds<Vec>{}, boids::soft_sphere(home, 50),
                            boids::wrap_around(Vec(home - Vec(60)), Vec(home + Vec(60)))};
    for (const int count : {70, 5000}) {
        Birds<Vec> all = cloud<Vec>(count, 60);
        for (Bird<Vec>& bird : all) bird.position += home;
        all[7].is_active = false;
        all[9].velocity = at<Vec>(25);
        std::vector<boids::Sphere<Vec>> spheres(12);
        for (auto& sphere : spheres) {
            sphere.centre = home + random_point<Vec>(random, 75);
            sphere.radius = random.uniform(0, 15);
            if (random.chance(0.3f)) sphere.velocity = random_point<Vec>(random, 20);
        }
        support::on_each_instruction_set([&] {
            for (const auto& shape : bounds) CHECK(steers_as_among_few(all, spheres, shape));
        });
    }
    for (int trial = 0; trial < 200; ++trial) {
        Birds<Vec> all(20);
        for (Bird<Vec>& bird : all)
            bird = {wild_vector<Vec>(random), trial % 2 == 0 ? Vec(1) : wild_vector<Vec>(random)};
        std::vector<boids::Sphere<Vec>> spheres(3);
        for (auto& sphere : spheres)
            sphere = {wild_vector<Vec>(random), std::abs(wild_number<float>(random)),
                      trial % 3 == 0 ? wild_vector<Vec>(random) : Vec(0)};
        CHECK(steers_as_among_few(all, spheres, {}));
    }
}

TEST_CASE_TEMPLATE("a flock lured through a pillar and into a corner stays out of the level", Vec, glm::vec2,
                   glm::vec3) {
    levels::Boxes<Vec> room{{{Vec(9), Vec(14)}}};
    room.add_room(25, 0.2f);
    const std::array lure{boids::Goal<Vec>{.position = Vec(40), .weight = 2}};
    const auto share_that_enters = [&](const boids::Level<Vec>& level) {
        Birds<Vec> all = cloud<Vec>(30, 5);
        std::vector<bool> has_entered(all.size());
        float furthest = 0;
        const auto watch = [&] {
            for (std::size_t i = 0; i < all.size(); ++i) {
                if (room.distance(all[i].position) <= 0 ||
                    tactica::detail::largest_component(all[i].position) > 25)
                    has_entered[i] = true;
                furthest = std::max(furthest, all[i].position.x + all[i].position.y);
            }
        };
        fly(all, 15, {}, {.goals = lure, .level = level}, watch);
        CHECK(furthest > 36);
        return static_cast<double>(std::count(has_entered.begin(), has_entered.end(), true)) / 30;
    };
    CHECK(share_that_enters({}) == 1);
    CHECK(share_that_enters(levels::level_of<Vec>(room, true)) == 0);
    CHECK(share_that_enters(levels::level_of<Vec>(room, false)) == 0);
}

TEST_CASE_TEMPLATE("a boid that cannot stop turns round in a dead end that it enters head on", Vec, glm::vec2,
                   glm::vec3) {
    levels::Boxes<Vec> shaft;
    shaft.add_room(3, 1);
    shaft.boxes.erase(shaft.boxes.begin() + 1);
    for (const bool by_rays : {true, false}) {
        Birds<Vec> one{{.position = at<Vec>(-9, 0.3, -0.2), .velocity = at<Vec>(4)}};
        float least_gap = 9;
        fly(one, 4, {}, {.level = levels::level_of<Vec>(shaft, by_rays)},
            [&] { least_gap = std::min(least_gap, shaft.distance(one[0].position)); });
        CHECK(least_gap > 0);
        CHECK(one[0].position.x < 3);
    }
}

TEST_CASE_TEMPLATE("step moves no boid through a thin wall, even one too fast to turn", Vec, glm::vec2,
                   glm::dvec3) {
    levels::Boxes<Vec> cell;
    cell.add_room(2, 0.05f);
    for (const bool by_rays : {true, false}) {
        Birds<Vec> all = cloud<Vec>(20, 1.5f);
        Birds<Vec> before = all;
        double furthest = 0;
        double travelled = 0;
        const auto watch = [&] {
            for (std::size_t i = 0; i < all.size(); ++i) {
                furthest = std::max<double>(furthest, tactica::detail::largest_component(all[i].position));
                travelled += glm::distance(all[i].position, before[i].position) / 20;
            }
            before = all;
        };
        fly(all, 4, {.least_speed = 8, .top_acceleration = 2},
            {.level = levels::level_of<Vec>(cell, by_rays)}, watch);
        CHECK(furthest < 2);
        CHECK(travelled > 0.75 * 8 * 4);
    }
}

TEST_CASE("a lone boid steers from a level as a single agent does, and a distance leads a buried one out") {
    using Vec = glm::vec3;
    const levels::Boxes<Vec> block{{{Vec(0), Vec(10)}}};
    for (const bool by_rays : {true, false}) {
        Birds<Vec> one{{.position = {-3, 4, 5}, .velocity = {6, 2, 0}}};
        const auto level = levels::level_of<Vec>(block, by_rays);
        steer(one, {}, {.level = level});
        CHECK(one[0].acceleration.x < -10);
        CHECK(glm::distance(one[0].acceleration,
                            boids::avoid_level(boids::Agent<Vec>{one[0].position, one[0].velocity}, level)) <
              1e-4f);
    }
    Birds<Vec> buried{{.position = {3, 4, 5}}};
    fly(buried, 2, {.least_speed = 0}, {.level = levels::level_of<Vec>(block, false)});
    CHECK(block.distance(buried[0].position) > 0);
}

TEST_CASE("a level is called within its bound, for live boids only, and never from a task") {
    using Vec = glm::vec3;
    levels::Boxes<Vec> room;
    room.add_room(6, 1);
    Birds<Vec> all = cloud<Vec>(1200, 5.9f);
    auto live = flock<Vec>({.neighbour_cap = 8});
    std::uint64_t calls = 0;
    bool is_in_task = false;
    int calls_from_tasks = 0;
    const auto count = [&] {
        ++calls;
        if (is_in_task) ++calls_from_tasks;
    };
    const auto executor = [&](std::size_t tasks, const tactica::Task& task) {
        is_in_task = true;
        for (std::size_t i = 0; i < tasks; ++i) task(i);
        is_in_task = false;
    };
    const auto raycast = [&](const Vec& from, const Vec& direction, float length) {
        count();
        return room.raycast(from, direction, length);
    };
    const auto distance = [&](const Vec& point) {
        count();
        return room.distance(point);
    };
    const auto calls_each = [&](const boids::Level<Vec>& level, bool is_active = true) {
        calls = 0;
        auto moving = views(all);
        moving.active = is_active;
        CHECK(support::must(live.step(moving, 1e-4f, {.level = level}, executor)).level_calls == calls);
        return static_cast<double>(calls) / 1200;
    };
    CHECK(calls_each({.raycast = raycast}) <= 9);
    CHECK(calls_each({.raycast = raycast, .most_calls = 2}) == 2);
    CHECK(calls_each({.distance = distance}) > 8);
    CHECK(calls_each({.distance = distance, .most_calls = 16}) <= 16);
    CHECK(calls_each({.raycast = raycast, .distance = distance, .most_calls = 18}) <= 18);
    CHECK(calls_each({.raycast = raycast}, false) == 0);
    room.boxes.clear();
    CHECK(calls_each({.distance = distance}) == 1);
    CHECK(calls_from_tasks == 0);
}

TEST_CASE("a bad bound on calls is refused by name, and a level's broken answers count as open space") {
    using Vec = glm::vec2;
    Birds<Vec> all = cloud<Vec>(10, 3);
    Birds<Vec> alone = all;
    boids::Level<Vec> level{
        .raycast = [](const Vec&, const Vec&,
                      float) { return std::optional(boids::Hit<Vec>{.distance = support::nan}); },
        .distance = [](const Vec&) { return -support::infinity; }};
    CHECK(steer(all, {}, {.level = level}).ignored == 40);
    steer(alone);
    CHECK(all == alone);
    for (const int bad : {-1, 7, 1001}) {
        level.most_calls = bad;
        CHECK(support::refused_with(flock<Vec>().step(views(all), 0.1f, {.level = level}),
                                    "level.most_calls must be from 16 to 1000"));
    }
    CHECK(all == alone);
}

TEST_CASE_TEMPLATE("after reserve, a step with every option neither allocates nor traps", Vec, glm::vec2,
                   glm::dvec3) {
    levels::Boxes<Vec> room;
    room.add_room(20, 1);
    Birds<Vec> all = cloud<Vec>(1500, 19);
    all[0].velocity = Vec(0);
    std::vector<boids::Sphere<Vec>> spheres;
    for (const Bird<Vec>& place : cloud<Vec>(100, 40)) spheres.push_back({.centre = place.position});
    auto live = flock<Vec>(boids::school());
    live.reserve(all.size());
    auto moving = views(all);
    moving.speed_factors = tactica::view(all.size(), [](std::size_t i) { return static_cast<float>(i % 3); });
    for (const bool by_rays : {true, false}) {
        const auto level = levels::level_of<Vec>(room, by_rays);
        CHECK(support::runs_cleanly(
            [&] { CHECK(live.step(moving, 0.02f, {.spheres = spheres, .level = level})); }));
    }
}

} // namespace birds
