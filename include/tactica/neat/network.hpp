#pragma once

// All that a shipped game needs to run a genome. It includes none of the evolution code.

#include <tactica/core/memory.hpp>
#include <tactica/core/result.hpp>
#include <tactica/core/simd.hpp>
#include <tactica/neat/detail/kernels.hpp>
#include <tactica/neat/genome.hpp>

#include <algorithm>
#include <cstddef>
#include <span>

namespace TACTICA_NAMESPACE::neat {

/// A genome compiled to flat arrays, with the state of one agent. For many agents on one const network, see
/// Runner.
class Network {
public:
    explicit Network(const Genome& genome)
        : program_(detail::compile(genome.genes())), state_(program_.remembered_slots.size()) {
        scratch_.grow(program_, 1);
    }

    [[nodiscard]] std::size_t input_count() const noexcept { return program_.inputs; }
    [[nodiscard]] std::size_t output_count() const noexcept { return program_.output_slots.size(); }
    /// How many floats one agent remembers between calls; 0 if feed-forward.
    [[nodiscard]] std::size_t state_size() const noexcept { return state_.size(); }

    /// Allocates nothing. A wrong length, a NaN or an infinity is refused and changes nothing.
    Result<> activate(std::span<const float> inputs, std::span<float> outputs) noexcept {
        if (inputs.size() == input_count() && outputs.size() == output_count() &&
            detail::run_one<detail::Lanes<float>>(program_, inputs.data(), outputs.data(), state_.data(),
                                                  scratch_)) {
            return {};
        }
        return refusal(inputs.size(), outputs.size());
    }

    /// Forgets all earlier calls.
    void reset() noexcept { std::fill(state_.begin(), state_.end(), 0.0f); }

private:
    friend class Runner;

    [[nodiscard]] Error refusal(std::size_t inputs, std::size_t outputs) const noexcept {
        if (inputs == input_count() && outputs == output_count()) {
            return make_error("inputs must be finite");
        }
        return make_error("the network has ", input_count(), " inputs and ", output_count(), " outputs, got ",
                          inputs, " and ", outputs);
    }

    detail::Program program_;
    StdVector<float> state_;
    detail::Scratch scratch_;
};

} // namespace TACTICA_NAMESPACE::neat
