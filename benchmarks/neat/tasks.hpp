#pragma once

// Learning tasks that no example has.

#include <tactica/neat.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <span>
#include <vector>

namespace searches {

namespace neat = tactica::neat;
namespace math = tactica::math;

/// Two of six inputs, each -1 or 1, say which of the other four the output must repeat.
struct Multiplexer {
    double squared_error = 0;
    int right_rows = 0;

    explicit Multiplexer(neat::Network& network) {
        for (unsigned row = 0; row < 64; ++row) {
            std::array<float, 6> inputs{};
            for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i] = (row >> i & 1) != 0 ? 1 : -1;
            std::array<float, 1> output{};
            network.activate(inputs, output);
            const double error = std::abs(static_cast<double>(output[0]) - (row >> (2 + (row & 3)) & 1));
            squared_error += error * error;
            right_rows += error < 0.5 ? 1 : 0;
        }
    }
};

/// 128 rows of 30 inputs, whose answer is the sigmoid of one weighted sum.
class Regression {
public:
    static constexpr std::size_t inputs = 30;

    Regression() {
        tactica::Random random(5);
        std::array<float, inputs> weights{};
        for (float& weight : weights) weight = 0.4f * random.normal();
        double mean = 0;
        for (Row& row : rows_) {
            float sum = 0;
            for (std::size_t i = 0; i < inputs; ++i) {
                row.values[i] = random.uniform(-1, 1);
                sum += weights[i] * row.values[i];
            }
            row.answer = static_cast<double>(1 / (1 + math::exp(-sum)));
            mean += row.answer / static_cast<double>(rows_.size());
        }
        for (const Row& row : rows_) variation_ += (row.answer - mean) * (row.answer - mean);
    }

    [[nodiscard]] double variance_explained(neat::Network& network) const {
        double error = 0;
        for (const Row& row : rows_) {
            std::array<float, 1> output{};
            network.activate(row.values, output);
            const double miss = static_cast<double>(output[0]) - row.answer;
            error += miss * miss;
        }
        return 1 - error / variation_;
    }

private:
    struct Row {
        std::array<float, inputs> values{};
        double answer = 0;
    };

    std::array<Row, 128> rows_{};
    double variation_ = 0;
};

/// Gymnasium's Pendulum-v1, whose motor is too weak to lift it without swinging. The angle is 0 upright.
struct Pendulum {
    static constexpr float pi = std::numbers::pi_v<float>;

    float angle = 0;
    float spin = 0;
    std::array<float, 3> senses{};
    /// From 0 to 1, for a torque from -2 to 2.
    std::array<float, 1> control{};

    void sense() { senses = {math::cos(angle), math::sin(angle), spin}; }

    /// After `sense`. Returns the step's cost.
    float step() {
        const float torque = 4 * control[0] - 2;
        const float cost = angle * angle + 0.1f * spin * spin + 0.001f * torque * torque;
        spin = std::clamp(spin + (15 * senses[1] + 3 * torque) * 0.05f, -8.0f, 8.0f);
        angle += 0.05f * spin;
        if (std::abs(angle) > pi) angle -= std::copysign(2 * pi, angle);
        return cost;
    }
};

/// The mean return of 200 steps from `count` random starts.
[[nodiscard]] inline double pendulum_return(const neat::Network& network, std::size_t count,
                                            tactica::Random random, neat::Runner& runner) {
    std::vector<Pendulum> pendulums(count);
    for (Pendulum& pendulum : pendulums) {
        pendulum.angle = random.uniform(-Pendulum::pi, Pendulum::pi);
        pendulum.spin = random.uniform(-1, 1);
    }
    double cost = 0;
    for (int step = 0; step < 200; ++step) {
        for (Pendulum& pendulum : pendulums) pendulum.sense();
        runner.activate(network, {.inputs = neat::rows(pendulums, &Pendulum::senses),
                                  .outputs = neat::rows(pendulums, &Pendulum::control)});
        for (Pendulum& pendulum : pendulums) cost += static_cast<double>(pendulum.step());
    }
    return -cost / static_cast<double>(count);
}

} // namespace searches
