#include "batching.hpp"
#include "tests/support/wild.hpp"

#include <cmath>
#include <vector>

namespace {

/// An ordinary problem with some of its numbers made huge, tiny, zero, negative or not finite.
template <class Vec>
intercept::Problem<Vec> draw_wild_problem(tactica::Random& random) {
    using T = typename Vec::value_type;
    auto problem = flying::draw_problem<Vec>(random);
    const auto spoil = [&](T& number) {
        if (random.chance(0.08f)) number = support::wild_number<T>(random, true);
    };
    for (Vec* v : {&problem.shooter, &problem.target, &problem.target_velocity, &problem.gravity,
                   &problem.target_acceleration, &problem.shooter_velocity}) {
        for (int axis = 0; axis < Vec::length(); ++axis) spoil((*v)[axis]);
    }
    for (T* number : {&problem.speed, &problem.inheritance, &problem.muzzle_length, &problem.delay,
                      &problem.longest_flight, &problem.damping})
        spoil(*number);
    if (random.chance(0.1f)) problem.target = problem.shooter;
    return problem;
}

/// Makes every single call, and says whether all that came back was finite, with directions of unit length.
template <class Vec>
bool calls_are_sound(const intercept::Problem<Vec>& problem) {
    using tactica::detail::is_finite;
    const bool is_valid = intercept::validate(problem).has_value();
    bool is_sound = true;
    const auto look_at = [&](const std::optional<intercept::Shot<Vec>>& shot) {
        if (!shot) return;
        is_sound = is_sound && flying::is_unit(shot->direction) && is_finite(shot->velocity) &&
                   is_finite(shot->point) && is_finite(shot->speed) && shot->time >= 0 &&
                   shot->time <= problem.longest_flight;
    };
    const auto path = [&](auto time) { return Vec(problem.target + problem.target_velocity * time); };
    look_at(intercept::solve(problem));
    look_at(intercept::solve(problem, path));
    for (const auto& shot : intercept::solve_all(problem)) look_at(shot);
    const intercept::Shots<Vec> on_path = intercept::solve_all(problem, path);
    for (const auto& shot : on_path) look_at(shot);
    look_at(intercept::solve_for_time(problem, problem.speed));
    look_at(intercept::solve_for_apex(problem, problem.speed));
    look_at(intercept::solve_for_least_speed(problem));

    intercept::Turret<Vec> turret{.turn_rate = problem.speed};
    const auto tracking = intercept::track(problem, turret, problem.delay);
    if (tracking) look_at(tracking->shot);
    intercept::Gunner<Vec> gunner{.firing_time = problem.delay};
    const auto aim = intercept::aim(problem, {.accuracy = 0.7f, .honing_time = 1, .spread = 0.1f}, gunner);
    return is_sound && flying::is_unit(turret.facing) && tracking.has_value() == is_valid &&
           aim.has_value() == is_valid &&
           (!is_valid ||
            (flying::is_unit(aim->direction) && is_finite(aim->velocity) && is_finite(tracking->wait))) &&
           (is_valid || !intercept::solve(problem));
}

/// Whether `track` on `path` gives a sound answer, or refuses only what it would refuse with no path.
template <class Vec>
bool tracks_soundly(const intercept::Problem<Vec>& problem, const auto& path, intercept::Turret<Vec> turret,
                    tactica::ScalarOf<Vec> dt) {
    const auto tracking = intercept::track(problem, path, turret, dt);
    if (!tracking) return !intercept::track(problem, turret, dt);
    return flying::is_unit(turret.facing) && std::isfinite(tracking->wait) && tracking->wait >= 0 &&
           (!tracking->shot || flying::is_unit(tracking->shot->direction));
}

/// The same for steps, surroundings, clearance, mounts, estimators and missiles, whose own sizes come from
/// `size`.
template <class Vec>
bool engine_calls_are_sound(intercept::Problem<Vec> problem, const auto& size, const auto& vector) {
    using tactica::detail::is_finite;
    bool is_sound = true;
    const auto look_at = [&](const std::optional<intercept::Shot<Vec>>& shot) {
        if (shot)
            is_sound &= flying::is_unit(shot->direction) && is_finite(shot->velocity) &&
                        is_finite(shot->point) && shot->time >= 0 && shot->time <= problem.longest_flight;
    };
    const auto is_clear = [&](const Vec& from, const Vec& to, auto...) {
        is_sound &= is_finite(from) && is_finite(to);
        return to.x > problem.shooter.x;
    };
    const Vec pull = vector();
    const auto acceleration = [&](const Vec& position, const Vec& velocity, auto time) {
        is_sound &= is_finite(position) && is_finite(velocity) && is_finite(time);
        return pull;
    };
    const intercept::Surroundings<Vec> around{acceleration, size(), vector(), is_clear, 600, size()};
    look_at(intercept::solve(problem));
    look_at(intercept::solve_for_apex(problem, size()));
    look_at(intercept::solve_lowest_clear(problem, is_clear));
    look_at(intercept::solve_through(problem, around));
    const intercept::Shot<Vec> shot{vector(), vector()};
    for (const auto& position : {intercept::position_at(problem, shot, size()),
                                 intercept::position_at(problem, around, shot, size())})
        is_sound &= !position || is_finite(*position);

    intercept::Mount<Vec> mount{vector(), vector(), 1, 0, size(), size(), -1, 2};
    if (const auto tracking = intercept::track(problem, mount, size())) {
        look_at(tracking->shot);
        is_sound &= flying::is_unit(tracking->direction) && is_finite(tracking->muzzle) &&
                    is_finite(tracking->velocity) && is_finite(tracking->wait) && mount.yaw >= -1 &&
                    mount.yaw <= 2;
    }
    intercept::Estimator<Vec> estimator{size(), size(), size()};
    for (int i = 0; i < 5; ++i) (void)intercept::observe(estimator, vector(), size());
    intercept::Missile<Vec> missile{vector(), vector(), size()};
    return is_sound && is_finite(estimator.velocity) && is_finite(intercept::path_of(estimator)(size())) &&
           (!intercept::guide(missile, problem.target, problem.target_velocity, size()) ||
            is_finite(missile.velocity));
}

template <class Vec>
void survive_wild_problems() {
    tactica::Random random(9);
    std::vector<intercept::Problem<Vec>> problems(3'000);
    for (std::size_t i = 0; i < problems.size(); ++i) {
        INFO("case ", i);
        problems[i] = draw_wild_problem<Vec>(random);
        CHECK(calls_are_sound(problems[i]));
    }
    batching::check_against_singles(problems);
}

} // namespace

TEST_CASE("huge, tiny, coincident and non-finite input gives a sound answer or none") {
    survive_wild_problems<glm::vec3>();
    survive_wild_problems<glm::dvec2>();
}

TEST_CASE_TEMPLATE("a wild turret, path, shot, fairness or gunner is refused or gives a sound answer", Vec,
                   glm::vec3, glm::dvec2) {
    using T = tactica::ScalarOf<Vec>;
    tactica::Random random(11);
    // Sizes are never negative and seldom broken, so that most calls get past their checks.
    const auto size = [&] { return std::abs(support::wild_number<T>(random, random.chance(0.2f))); };
    const auto share = [&] { return std::abs(support::wild_number<float>(random, random.chance(0.2f))); };
    const auto vector = [&] { return support::wild_vector<Vec>(random, random.chance(0.2f)); };
    int aims = 0;
    for (int i = 0; i < 2000; ++i) {
        INFO("case ", i);
        const auto problem = draw_wild_problem<Vec>(random);
        const Vec start = i % 2 == 0 ? problem.target : vector();
        const auto path = [&](T time) { return Vec(start + problem.target_velocity * time); };
        if (i % 15 == 0) {
            const intercept::Turret<Vec> turret{vector(), size(), size()};
            CHECK(tracks_soundly(problem, path, turret, size()));
        }

        const intercept::Shot<Vec> shot{vector(), vector(), size(), vector(),
                                        support::wild_number<T>(random, true)};
        const intercept::Fairness fairness{share(), share(), share(),
                                           static_cast<intercept::Fallback>(random.below(4))};
        intercept::Gunner<Vec> gunner{random, size(), vector()};
        const auto aim =
            intercept::aim(problem, i % 3 == 0 ? std::nullopt : std::optional(shot), fairness, gunner);
        if (!aim) continue;
        ++aims;
        CHECK((flying::is_unit(aim->direction) && tactica::detail::is_finite(aim->velocity)));
        CHECK((!aim->has_solution || shot.speed >= 0));
    }
    CHECK(aims > 100);
}

TEST_CASE_TEMPLATE("wild steps, surroundings, mounts, estimators and missiles give a sound answer or none",
                   Vec, glm::vec3, glm::dvec2) {
    using T = tactica::ScalarOf<Vec>;
    tactica::Random random(12);
    const auto ordinary_size = [&] { return static_cast<T>(random.uniform(0.001f, 2)); };
    const auto ordinary_vector = [&] { return flying::draw_vector<Vec>(random, 9); };
    const auto size = [&] {
        return random.chance(0.3f) ? std::abs(support::wild_number<T>(random, true)) : ordinary_size();
    };
    const auto vector = [&] {
        return random.chance(0.3f) ? support::wild_vector<Vec>(random, true) : ordinary_vector();
    };
    for (int i = 0; i < 600; ++i) {
        INFO("case ", i);
        auto problem = draw_wild_problem<Vec>(random);
        if (i % 2 == 0) problem.time_step = size();
        problem.damping_rule = static_cast<intercept::DampingRule>(random.below(4));
        CHECK(engine_calls_are_sound(problem, size, vector));
        if (i % 4 != 0) continue;
        problem = flying::draw_problem<Vec>(random);
        if (i % 8 == 0) problem.time_step = T(0.0625);
        if (i % 28 == 0) problem.target = problem.shooter;
        CHECK(
            support::runs_cleanly([&] { engine_calls_are_sound(problem, ordinary_size, ordinary_vector); }));
    }
}

TEST_CASE_TEMPLATE("ordinary single calls raise no trap and allocate nothing", Vec, glm::vec3, glm::dvec2) {
    tactica::Random random(10);
    for (int i = 0; i < 400; ++i) {
        INFO("case ", i);
        auto problem = flying::draw_problem<Vec>(random);
        if (i % 5 == 0) problem = flying::damped(problem, random);
        if (i % 23 == 0) problem.target = problem.shooter;
        if (i == 0) problem = {};
        const auto path = [&](auto time) { return Vec(problem.target + problem.target_velocity * time); };
        bool is_sound = false;
        CHECK(support::runs_cleanly([&] {
            is_sound = calls_are_sound(problem) && (i % 23 > 1 || tracks_soundly(problem, path, {}, 0.125f));
        }));
        CHECK(is_sound);
    }
}
