#include "batching.hpp"
#include "tests/determinism/intercept.hpp"
#include "tests/support/allocations.hpp"

#include <vector>

namespace {

template <class Vec>
std::vector<intercept::Problem<Vec>> draw_problems(std::size_t count) {
    tactica::Random random(count);
    std::vector<intercept::Problem<Vec>> problems(count);
    for (std::size_t i = 0; i < count; ++i) {
        problems[i] = flying::draw_problem<Vec>(random, i % 7 == 0 ? 1e6 : 100);
        if (i % 50 == 9) problems[i] = flying::damped(problems[i], random);
    }
    return problems;
}

template <class Vec = glm::vec3>
std::vector<batching::Entity<Vec>> draw_entities(std::size_t count) {
    std::vector<batching::Entity<Vec>> entities;
    for (const auto& problem : draw_problems<Vec>(count)) entities.push_back({problem});
    return entities;
}

} // namespace

TEST_CASE("a batch gives the very shots of single solves") {
    for (const std::size_t count : {0U, 1U, 17U, 128U, 4'321U}) {
        batching::check_against_singles(draw_problems<glm::vec3>(count));
        batching::check_against_singles(draw_problems<glm::dvec2>(count));
    }
}

TEST_CASE("a scalar just before or after a vector in a struct is copied with it, and nothing else is") {
    struct Gun {
        float speed_before;
        glm::vec3 target_velocity;
        float speed_after;
        glm::vec3 target;
        float time_before;
        glm::vec3 direction;
        float time_after;
    };
    using tactica::view;
    for (const bool is_before : {true, false}) {
        std::vector<Gun> guns;
        for (const auto& problem : draw_problems<glm::vec3>(384))
            guns.push_back({problem.speed, problem.target_velocity, 2 * problem.speed, problem.target, -1,
                            glm::vec3(-1), -1});
        guns[130].target.x = support::nan;
        const auto speed = is_before ? &Gun::speed_before : &Gun::speed_after;
        const auto time = is_before ? &Gun::time_before : &Gun::time_after;
        const auto report =
            intercept::BatchSolver<glm::vec3>().solve({.shooters = glm::vec3(0),
                                                       .targets = view(guns, &Gun::target),
                                                       .target_velocities = view(guns, &Gun::target_velocity),
                                                       .speeds = view(guns, speed),
                                                       .directions = view(guns, &Gun::direction),
                                                       .times = view(guns, time)});
        CHECK(support::must(report).skipped == 1);
        for (const Gun& gun : guns) {
            const auto shot = intercept::solve<glm::vec3>(
                {.target = gun.target, .target_velocity = gun.target_velocity, .speed = gun.*speed});
            const float otherwise = &gun == &guns[130] ? -1 : 0;
            CHECK(gun.direction == (shot ? shot->direction : glm::vec3(otherwise)));
            CHECK(gun.*time == (shot ? shot->time : otherwise));
            CHECK((is_before ? gun.time_after : gun.time_before) == -1);
        }
    }
}

TEST_CASE("many guns can share one target and one speed") {
    const std::vector<glm::vec3> guns{{0, 0, 0}, {30, 0, 0}, {0, 0, 900}};
    std::vector<glm::vec3> directions(3);
    intercept::BatchSolver<glm::vec3> solver;
    const auto report = solver.solve({.shooters = guns,
                                      .targets = glm::vec3(10, 0, 0),
                                      .speeds = 20.0f,
                                      .longest_flights = 5.0f,
                                      .directions = directions});
    CHECK(support::must(report).solved == 2);
    CHECK(directions == std::vector<glm::vec3>{{1, 0, 0}, {-1, 0, 0}, {0, 0, 0}});
}

TEST_CASE("a batch names what is wrong with it and writes nothing") {
    auto entities = draw_entities(5);
    const auto good = batching::batch_of(entities, {}, intercept::Arc::low);
    const auto refused = [&](const auto& spoil, const char* cause) {
        auto batch = good;
        spoil(batch);
        return support::refused_with(intercept::BatchSolver<glm::vec3>().solve(batch), cause);
    };
    std::vector<float> four(4);
    CHECK(refused([&](auto& batch) { batch.delays = four; }, "delays must have 5 elements, got 4"));
    CHECK(refused([&](auto& batch) { batch.times = four; }, "times must have 5"));
    CHECK(refused([](auto& batch) { batch.targets = {}; }, "targets must have 5"));
    CHECK(refused([](auto& batch) { batch.directions = {}; }, "directions must be given"));
    std::vector<float> five(5);
    CHECK(refused([&](auto& batch) { batch.directions = tactica::view(five, five, four); },
                  "axes of directions must be equally long"));
    CHECK(refused([](auto& batch) { batch.speeds = -1.0f; }, "speed must be above 0"));
    CHECK(refused([](auto& batch) { batch.arc = static_cast<intercept::Arc>(5); }, "arc"));
    for (const auto& entity : entities) CHECK(entity.is_solved == 2);
}

TEST_CASE("a batch allocates nothing after reserve, and its memory stops growing") {
    const auto bytes_for = [](std::size_t count) {
        return support::bytes_allocated_during([&] { intercept::BatchSolver<glm::vec3>().reserve(count); });
    };
    CHECK(bytes_for(~std::size_t{0}) == bytes_for(100'000));
    CHECK(bytes_for(1'000'000) < 1'000'000);

    auto entities = draw_entities(5'000);
    const auto batch = batching::batch_of(entities, {}, intercept::Arc::low);
    intercept::BatchSolver<glm::vec3> original;
    original.reserve(entities.size());
    auto solver = original;
    solver.reserve(entities.size());
    CHECK(support::allocations_during([&] { solver.solve(batch); }) == 0);
}

TEST_CASE_TEMPLATE("ordinary batches raise no trap, in lanes that miss or are spare", Vec, glm::vec3,
                   glm::dvec2) {
    intercept::BatchSolver<Vec> solver;
    solver.reserve(3'003);
    const auto along_x = flying::narrowed<Vec>({1, 0, 0});
    for (int kind = 0; kind < 8; ++kind) {
        auto entities = draw_entities<Vec>(3'003);
        entities[3] = {};
        entities[4] = {{.target = along_x * Vec(5), .target_velocity = along_x}};
        entities[5] = {{.target = along_x * Vec(5), .target_velocity = flying::narrowed<Vec>({0, 1, 0})}};
        const auto batch = batching::batch_of(entities, {kind % 2 == 0, kind % 4 < 2},
                                              kind < 4 ? intercept::Arc::low : intercept::Arc::high);
        CHECK(support::runs_cleanly([&] { solver.solve(batch); }));
    }
}

TEST_CASE("neither the executor nor a reload changes the scenario's hash") {
    support::ShuffledExecutor shuffled;
    determinism::Run plain;
    determinism::Run varied{.executor = shuffled, .reloads = {true}};
    determinism::run_intercept(plain);
    determinism::run_intercept(varied);
    CHECK(plain.hash == varied.hash);
}
