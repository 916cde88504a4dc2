#pragma once

// The control for every learning figure: networks drawn at random, with nothing learnt from one to the next.
// Each has up to six hidden nodes in one full layer, and a scale of its own for its weights, so that some of
// them suit any task. It has the calls of a Population, and keeps the best of each generation for the next.

#include <tactica/neat.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace searches {

namespace neat = tactica::neat;

class RandomSearch {
public:
    [[nodiscard]] static std::optional<RandomSearch> create(const neat::Settings& settings) {
        return RandomSearch(settings);
    }

    [[nodiscard]] std::optional<neat::Trial> ask() {
        if (next_.index == settings_.population) return std::nullopt;
        genome_ = next_.index == 0 && latest_ ? latest_->genome : random_genome();
        return neat::Trial{next_.generation, next_.index++};
    }

    /// Of the trial that was last asked for.
    [[nodiscard]] const neat::Genome& genome(int /*index*/) const { return genome_; }

    tactica::Result<> tell(const neat::Trial& trial, double fitness, std::span<const float> /*behaviour*/) {
        if (trial.index == 0 || fitness > latest_->fitness) latest_ = {genome_, fitness, trial.generation};
        return {};
    }

    void advance() { next_ = {next_.generation + 1, 0}; }

    [[nodiscard]] const std::optional<neat::Champion>& latest_champion() const { return latest_; }

private:
    explicit RandomSearch(neat::Settings settings)
        : settings_(std::move(settings)), random_(settings_.seed) {}

    [[nodiscard]] neat::Genome random_genome() {
        const auto inputs = static_cast<std::uint32_t>(settings_.inputs);
        const std::uint32_t first_hidden = inputs + static_cast<std::uint32_t>(settings_.outputs);
        const std::uint32_t end = first_hidden + random_.below(7);
        const float scale = 0.3f * tactica::math::pow(50.0f, random_.uniform());
        neat::Genes genes{.inputs = settings_.inputs, .outputs = settings_.outputs};
        const auto link = [&](std::uint32_t from, std::uint32_t to, bool is_delayed) {
            genes.links.push_back({static_cast<std::uint32_t>(genes.links.size()), from, to,
                                   random_.uniform(-scale, scale), true, is_delayed});
        };
        for (std::uint32_t id = inputs; id < end; ++id) {
            const bool is_output = id < first_hidden;
            genes.nodes.push_back({id, random_.uniform(-scale, scale) / 2,
                                   is_output ? settings_.output_activation : settings_.hidden_activation});
            for (std::uint32_t from = 0; from < inputs; ++from) link(from, id, false);
            for (std::uint32_t from = first_hidden; from < end && is_output; ++from) link(from, id, false);
            for (std::uint32_t from = 0; from < end && is_output && settings_.is_recurrent; ++from)
                link(from, id, true);
        }
        return *neat::Genome::create(std::move(genes));
    }

    neat::Settings settings_;
    tactica::Random random_;
    neat::Trial next_;
    neat::Genome genome_;
    std::optional<neat::Champion> latest_;
};

} // namespace searches
