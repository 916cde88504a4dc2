#include "benchmarks/gravity/contender.hpp"

#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace orbiting {
namespace {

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

struct BodyByBody : Contender {
    using State = std::array<float, 6>;

    std::vector<Rock> rocks;
    Masses masses;
    boost::numeric::odeint::runge_kutta4<State, float> stepper;

    BodyByBody(std::vector<Rock> start, const Masses& sources) : rocks(std::move(start)), masses(sources) {}

    void step() override {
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

    [[nodiscard]] glm::vec3 position(std::size_t i) const override { return rocks[i].position; }
};

/// Its bodies live in the six columns of its state, so it pays for no copying in or out.
struct Vectorised : Contender {
    using State = std::vector<float>;
    static constexpr std::size_t n = body_count;

    State state = State(6 * n);
    Masses masses;
    boost::numeric::odeint::runge_kutta4<State, float> stepper;

    Vectorised(const std::vector<Rock>& start, const Masses& sources) : masses(sources) {
        std::size_t i = 0;
        for (const auto& [p, v] : start) {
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

    void step() override {
        stepper.do_step([this](const State& y, State& rate, float) { derive(masses, y.data(), rate.data()); },
                        state, 0.0f, dt);
    }

    [[nodiscard]] glm::vec3 position(std::size_t i) const override {
        return {state[i], state[n + i], state[2 * n + i]};
    }
};

} // namespace

std::unique_ptr<Contender> odeint_body_by_body(const std::vector<Rock>& rocks, const Masses& masses) {
    return std::make_unique<BodyByBody>(rocks, masses);
}

std::unique_ptr<Contender> odeint_vectorised(const std::vector<Rock>& rocks, const Masses& masses) {
    return std::make_unique<Vectorised>(rocks, masses);
}

} // namespace orbiting
