#include "benchmarks/support/figures.hpp"

#include <tactica/core/random.hpp>
#include <tactica/gravity.hpp>

#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace {

using namespace tactica;

constexpr std::size_t body_count = 10'000;
constexpr float dt = 0.02f;
constexpr float softening = 2;

struct Rock {
    glm::vec3 position;
    glm::vec3 velocity;
};

glm::vec3 random_vector(Random& random, float size) {
    glm::vec3 v(0);
    for (int axis = 0; axis < 3; ++axis) v[axis] = random.uniform(-size, size);
    return v;
}

std::vector<Rock> make_rocks(std::size_t count = body_count) {
    Random random(1);
    std::vector<Rock> rocks(count);
    for (Rock& rock : rocks) {
        rock.position = random_vector(random, 100);
        rock.velocity = random_vector(random, 3);
    }
    return rocks;
}

using Masses = std::array<gravity::PointMass<glm::vec3>, 5>;

Masses make_masses() {
    Random random(2);
    Masses masses;
    for (auto& mass : masses) {
        mass.centre = random_vector(random, 60);
        mass.strength = random.uniform(500, 1500);
        mass.softening = softening;
    }
    return masses;
}

inline std::array<float, 3> pull(const Masses& masses, float x, float y, float z) {
    std::array<float, 3> sum{};
    for (const auto& mass : masses) {
        const float dx = mass.centre.x - x;
        const float dy = mass.centre.y - y;
        const float dz = mass.centre.z - z;
        const float squared = dx * dx + dy * dy + dz * dz + softening * softening;
        const float factor = mass.strength / (squared * std::sqrt(squared));
        sum[0] += dx * factor;
        sum[1] += dy * factor;
        sum[2] += dz * factor;
    }
    return sum;
}

struct WithTactica {
    std::vector<Rock> rocks = make_rocks();
    Masses masses = make_masses();
    gravity::Field<glm::vec3> field =
        *gravity::Field<glm::vec3>::create({.point_masses = {masses.begin(), masses.end()}});

    void step() {
        field.step({.positions = view(rocks, &Rock::position), .velocities = view(rocks, &Rock::velocity)},
                   dt);
    }

    [[nodiscard]] glm::vec3 position(std::size_t i) const { return rocks[i].position; }
};

struct BodyByBody {
    using State = std::array<float, 6>;

    std::vector<Rock> rocks = make_rocks();
    Masses masses = make_masses();
    boost::numeric::odeint::runge_kutta4<State, float> stepper;

    void step() {
        const auto system = [this](const State& y, State& rate, float) {
            const auto a = pull(masses, y[0], y[1], y[2]);
            rate = {y[3], y[4], y[5], a[0], a[1], a[2]};
        };
        for (auto& [p, v] : rocks) {
            State y{p.x, p.y, p.z, v.x, v.y, v.z};
            stepper.do_step(system, y, 0.0f, dt);
            p = {y[0], y[1], y[2]};
            v = {y[3], y[4], y[5]};
        }
    }

    [[nodiscard]] glm::vec3 position(std::size_t i) const { return rocks[i].position; }
};

/// Its bodies live in the six columns of its state, so it pays for no copying in or out.
struct Vectorised {
    using State = std::vector<float>;
    static constexpr std::size_t n = body_count;

    State state = State(6 * n);
    Masses masses = make_masses();
    boost::numeric::odeint::runge_kutta4<State, float> stepper;

    Vectorised() {
        std::size_t i = 0;
        for (const auto& [p, v] : make_rocks()) {
            const std::array<float, 6> y{p.x, p.y, p.z, v.x, v.y, v.z};
            for (std::size_t column = 0; column < y.size(); ++column) state[column * n + i] = y[column];
            ++i;
        }
    }

    static void derive(const Masses masses, const float* __restrict y, float* __restrict rate) {
        std::copy(y + 3 * n, y + 6 * n, rate);
        for (std::size_t i = 0; i < n; ++i) {
            const auto a = pull(masses, y[i], y[n + i], y[2 * n + i]);
            rate[3 * n + i] = a[0];
            rate[4 * n + i] = a[1];
            rate[5 * n + i] = a[2];
        }
    }

    void step() {
        stepper.do_step([this](const State& y, State& rate, float) { derive(masses, y.data(), rate.data()); },
                        state, 0.0f, dt);
    }

    [[nodiscard]] glm::vec3 position(std::size_t i) const {
        return {state[i], state[n + i], state[2 * n + i]};
    }
};

template <class Contender>
bool agrees_with_tactica() {
    WithTactica reference;
    Contender contender;
    for (int step = 0; step < 20; ++step) {
        reference.step();
        contender.step();
    }
    for (std::size_t i = 0; i < body_count; ++i) {
        if (!(detail::distance(reference.position(i), contender.position(i)) < 1e-3f)) return false;
    }
    return true;
}

void time_steps(benchmark::State& state, auto& contender, std::size_t count) {
    contender.step();
    for (auto _ : state) {
        contender.step();
        benchmark::DoNotOptimize(contender);
        benchmark::ClobberMemory();
    }
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(count));
}

template <class Contender>
void measure(benchmark::State& state) {
    static const bool agrees = agrees_with_tactica<Contender>();
    if (!bench::require(state, agrees, "odeint and Tactica moved the bodies differently")) return;
    Contender contender;
    time_steps(state, contender, body_count);
}

void measure_ten_times(benchmark::State& state) {
    WithTactica contender{.rocks = make_rocks(10 * body_count)};
    time_steps(state, contender, contender.rocks.size());
}

const bench::Timed with_tactica("gravity/batch/tactica", measure<WithTactica>);
const bench::Timed ten_times("gravity/batch/tactica_100000", measure_ten_times);
const bench::Timed body_by_body("gravity/batch/odeint", measure<BodyByBody>);
const bench::Timed vectorised("gravity/batch/odeint_vectorised", measure<Vectorised>);

const bench::Ratio batch("gravity.batch", "gravity/batch/odeint", "gravity/batch/tactica");
const bench::Ratio batch_vs_vectorised("gravity.batch_vs_vectorised", "gravity/batch/odeint_vectorised",
                                       "gravity/batch/tactica");
const bench::Ratio growth("gravity.growth", "gravity/batch/tactica_100000", "gravity/batch/tactica");
const bench::Nanoseconds step_time("gravity.step_ns", "gravity/batch/tactica");

} // namespace
