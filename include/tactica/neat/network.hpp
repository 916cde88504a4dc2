#pragma once

// All that a shipped game needs to run a genome. It includes none of the evolution code.

#include <tactica/core/memory.hpp>
#include <tactica/core/result.hpp>
#include <tactica/neat/detail/scratch.hpp>
#include <tactica/neat/genome.hpp>

#include <algorithm>
#include <cstddef>
#include <span>

namespace TACTICA_NAMESPACE::neat {

/// A genome compiled to flat arrays, with the state of one agent. For many agents on one const network, see
/// Runner.
class Network {
public:
    /// Allocates. The network keeps no reference to the genome.
    TACTICA_DETAIL_HEAVY explicit Network(const Genome& genome);

    /// How many floats `activate` reads.
    [[nodiscard]] std::size_t input_count() const noexcept { return program_.inputs; }
    /// How many floats `activate` writes.
    [[nodiscard]] std::size_t output_count() const noexcept { return program_.output_slots.size(); }
    /// How many floats one agent remembers between calls; 0 if feed-forward.
    [[nodiscard]] std::size_t state_size() const noexcept { return state_.size(); }

    /// Works out the outputs from the inputs. Allocates nothing. A wrong length, a NaN or an infinity is
    /// refused and changes nothing.
    TACTICA_DETAIL_HEAVY Result<> activate(std::span<const float> inputs, std::span<float> outputs) noexcept;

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

#ifndef TACTICA_COMPILED
#include <tactica/neat/network.ipp>
#endif
