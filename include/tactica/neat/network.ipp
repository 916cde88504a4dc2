#pragma once

#include <tactica/neat/detail/kernels.hpp>
#include <tactica/neat/network.hpp>

#include <span>

namespace TACTICA_NAMESPACE::neat {

TACTICA_DETAIL_HEAVY Network::Network(const Genome& genome)
    : program_(detail::compile(genome.genes())), state_(program_.remembered_slots.size()) {
    scratch_.grow(program_, 1);
}

TACTICA_DETAIL_HEAVY Result<> Network::activate(std::span<const float> inputs,
                                                std::span<float> outputs) noexcept {
    if (inputs.size() == input_count() && outputs.size() == output_count() &&
        TACTICA_DETAIL_DISPATCH_8(run_one<>)(program_, inputs.data(), outputs.data(), state_.data(),
                                             scratch_)) {
        return {};
    }
    return refusal(inputs.size(), outputs.size());
}

} // namespace TACTICA_NAMESPACE::neat
