#pragma once

// Networks with any activation and aggregation, one agent at a time. It works in double with exact functions,
// since a logarithm or an inverse would magnify the error of the SIMD kernels' tanh.

#include <tactica/core/math.hpp>
#include <tactica/neat/detail/program.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

namespace TACTICA_NAMESPACE::neat::detail {

[[nodiscard]] inline double held(double x, double limit) noexcept {
    return std::clamp(x, -limit, limit);
}

[[nodiscard]] inline double activated(Activation activation, double x) noexcept {
    switch (activation) {
    case Activation::identity: return x;
    case Activation::relu: return x > 0 ? x : 0;
    case Activation::clamped: return held(x, 1);
    case Activation::tanh: return math::tanh(x);
    case Activation::sigmoid: return 1 / (1 + math::exp(-x));
    case Activation::steep_sigmoid: return 1 / (1 + math::exp(-4.9 * x));
    case Activation::leaky_relu: return x > 0 ? x : 0.005 * x;
    case Activation::elu: return x > 0 ? x : math::expm1(x);
    case Activation::selu: return 1.0507009873554805 * (x > 0 ? x : 1.6732632423543772 * math::expm1(x));
    case Activation::softplus: return math::log(1 + math::exp(5 * held(x, 12))) / 5;
    case Activation::sin: return math::sin(held(x, 60));
    case Activation::gauss: return math::exp(-5 * held(x, 3.4) * held(x, 3.4));
    case Activation::hat: return 1 - std::abs(held(x, 1));
    case Activation::abs: return std::abs(x);
    case Activation::square: return x * x;
    case Activation::cube: return x * x * x;
    case Activation::exp: return math::exp(held(x, 60));
    case Activation::log: return math::log((std::max)(x, 1e-7));
    case Activation::inverse: return std::abs(x) < 1e-300 ? 0 : 1 / x;
    }
    return x;
}

/// May reorder `terms`.
[[nodiscard]] inline double aggregated(Aggregation aggregation, std::span<double> terms) noexcept {
    if (terms.empty()) return aggregation == Aggregation::product ? 1 : 0;
    const auto fold = [&](const auto& join) {
        double result = terms[0];
        for (const double term : terms.subspan(1)) result = join(result, term);
        return result;
    };
    const auto add = [](double a, double b) { return a + b; };
    switch (aggregation) {
    case Aggregation::sum: return fold(add);
    case Aggregation::product: return fold([](double a, double b) { return held(a * b, 1e90); });
    case Aggregation::greatest: return fold([](double a, double b) { return b > a ? b : a; });
    case Aggregation::least: return fold([](double a, double b) { return b < a ? b : a; });
    case Aggregation::largest_size:
        return fold([](double a, double b) { return std::abs(b) > std::abs(a) ? b : a; });
    case Aggregation::mean: return fold(add) / static_cast<double>(terms.size());
    case Aggregation::median: break;
    }
    std::sort(terms.begin(), terms.end());
    const double median = (terms[(terms.size() - 1) / 2] + terms[terms.size() / 2]) / 2;
    return median == 0 ? 0 : median; // sorts differ in where they leave -0
}

/// The doubles that `run_general` needs.
[[nodiscard]] inline std::size_t general_scratch_size(const Program& program) noexcept {
    return program.is_plain ? 0 : program.slot_count() + program.most_terms;
}

/// Fills the neurons' slots from those before them.
TACTICA_DETAIL_NOINLINE inline void run_general(const Program& program, float* slots,
                                                double* scratch) noexcept {
    double* const values = scratch;
    double* const terms = scratch + program.slot_count();
    std::size_t slot = 0;
    for (; slot < program.first_neuron_slot; ++slot) values[slot] = static_cast<double>(slots[slot]);
    std::size_t next = 0;
    for (const Neuron& neuron : program.neurons) {
        std::size_t count = 0;
        for (; next < neuron.terms_end; ++next) {
            terms[count++] =
                static_cast<double>(program.terms[next].weight) * values[program.terms[next].slot];
        }
        const NodeGene& gene = neuron.gene;
        const double total = static_cast<double>(gene.bias) +
                             static_cast<double>(gene.gain) * aggregated(gene.aggregation, {terms, count});
        values[slot] = held(activated(gene.activation, total), 1e80); // its cube is still finite
        slots[slot] = elementary::saturated<float>(values[slot]);
        ++slot;
    }
}

} // namespace TACTICA_NAMESPACE::neat::detail
