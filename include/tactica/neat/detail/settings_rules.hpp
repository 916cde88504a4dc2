#pragma once

#include <tactica/core/detail/validation.hpp>
#include <tactica/neat/detail/fields.hpp>
#include <tactica/neat/detail/tuning.hpp>
#include <tactica/neat/settings.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace TACTICA_NAMESPACE::neat::detail {

inline constexpr int largest_population = 1'000'000;

[[nodiscard]] inline bool is_adaptive(const Settings& settings) {
    if (settings.adaptation != Adaptation::automatic) return settings.adaptation == Adaptation::on;
    return settings.mutation == Mutation{} && settings.speciation == Speciation{} &&
           settings.breeding == Breeding{};
}

[[nodiscard]] inline bool seeks_novelty(const Settings& settings) noexcept {
    return settings.novelty.behaviour_size > 0;
}

/// Version 1 of the formats knew no adaptation, so the rates that such a file holds apply as written.
inline void keep_rates_as_written(Settings& settings) {
    if (is_adaptive(settings)) settings.adaptation = Adaptation::off;
}

[[nodiscard]] inline Result<> validate(const Mutation& mutation) noexcept {
    Validation rules;
    rules.within("mutation.add_link", mutation.add_link, 0, 1)
        .within("mutation.add_node", mutation.add_node, 0, 1)
        .within("mutation.remove_link", mutation.remove_link, 0, 1)
        .within("mutation.remove_node", mutation.remove_node, 0, 1)
        .within("mutation.toggle_link", mutation.toggle_link, 0, 1)
        .within("mutation.weights", mutation.weights, 0, 1)
        .within("mutation.perturb", mutation.perturb, 0, 1)
        .within("mutation.replace", mutation.replace, 0, 1)
        .within("mutation.sigma", mutation.sigma, 0, largest_weight)
        .within("mutation.sigma_spread", mutation.sigma_spread, 1, 1e6f)
        .within("mutation.fresh_sigma", mutation.fresh_sigma, 0, largest_weight)
        .above("mutation.weight_limit", mutation.weight_limit, 0)
        .at_most("mutation.weight_limit", mutation.weight_limit, largest_weight)
        .within("mutation.change_activation", mutation.change_activation, 0, 1);
    if (!rules.result()) return rules.result();
    const float changed = mutation.perturb + mutation.replace;
    rules.that(changed < 1.000001f, "mutation.perturb plus mutation.replace must be at most 1, got ", changed)
        .that(mutation.change_activation == 0 || !mutation.activations.empty(),
              "mutation.activations must not be empty if mutation.change_activation is above 0");
    for (const Activation activation : mutation.activations) {
        rules.known("mutation.activations", activation, Activation::inverse);
    }
    return rules.result();
}

[[nodiscard]] inline Result<> validate(const Speciation& speciation) noexcept {
    return Validation()
        .within("speciation.excess", speciation.excess, 0, 1e6f)
        .within("speciation.disjoint", speciation.disjoint, 0, 1e6f)
        .within("speciation.weight", speciation.weight, 0, 1e6f)
        .above("speciation.threshold", speciation.threshold, 0)
        .at_most("speciation.threshold", speciation.threshold, largest_threshold)
        .within("speciation.target_species", speciation.target_species, 0, 10'000)
        .at_least("speciation.stagnation", speciation.stagnation, 0)
        .at_least("speciation.spared_species", speciation.spared_species, 1)
        .result();
}

[[nodiscard]] inline Result<> validate(const Breeding& breeding, int population) noexcept {
    const std::int64_t copies = std::int64_t{breeding.elites} * breeding.elite_copies;
    return Validation()
        .known("breeding.sharing", breeding.sharing, Sharing::by_fitness)
        .within("breeding.parents", breeding.parents, 0, 1)
        .within("breeding.crossover", breeding.crossover, 0, 1)
        .within("breeding.interspecies", breeding.interspecies, 0, 1)
        .within("breeding.stay_disabled", breeding.stay_disabled, 0, 1)
        .within("breeding.differential", breeding.differential, 0, 1)
        .at_least("breeding.elites", breeding.elites, 0)
        .at_least("breeding.elite_copies", breeding.elite_copies, 1)
        .that(copies < population,
              "breeding.elites times breeding.elite_copies must be below the population of ", population,
              ", got ", copies)
        .at_least("breeding.species_elite_above", breeding.species_elite_above, 0)
        .at_least("breeding.restart_every", breeding.restart_every, 0)
        .result();
}

[[nodiscard]] inline Result<> validate(const Novelty& novelty) noexcept {
    return Validation()
        .within("novelty.behaviour_size", novelty.behaviour_size, 0, 65'536)
        .within("novelty.share", novelty.share, 0, 1)
        .at_least("novelty.neighbours", novelty.neighbours, 1)
        .within("novelty.archive_size", novelty.archive_size, 0, 1'000'000)
        .that(novelty.behaviour_size > 0 || novelty == Novelty{},
              "novelty.behaviour_size must be above 0 for the rest of novelty to apply")
        .result();
}

[[nodiscard]] inline Result<> validate_caps(const Settings& settings) noexcept {
    const double inputs = settings.inputs;
    const double sources = static_cast<double>(settings.initial_links) * inputs +
                           static_cast<double>(settings.initial_delayed_links) * (inputs + settings.outputs);
    const auto first_links = static_cast<int>(sources * settings.outputs);
    return Validation()
        .at_least("most_hidden_nodes", settings.most_hidden_nodes.value_or(0), 0)
        .that(settings.most_links.value_or(first_links) >= first_links, "most_links must be at least the ",
              first_links, " links of a first genome, got ", settings.most_links.value_or(0))
        .result();
}

/// Refuses a rate that adaptation would pass over.
[[nodiscard]] inline Result<> validate_left_to_adaptation(const Settings& settings) noexcept {
    Validation rules;
    const auto left = [&](std::string_view name, bool is_default) {
        rules.that(is_default, name, " cannot be set while adaptation is on");
    };
    const Mutation& mutation = settings.mutation;
    const Mutation usual{.activations = {}};
    left("mutation.add_link", mutation.add_link == usual.add_link);
    left("mutation.add_node", mutation.add_node == usual.add_node);
    left("mutation.remove_link", mutation.remove_link == usual.remove_link);
    left("mutation.remove_node", mutation.remove_node == usual.remove_node);
    left("mutation.toggle_link", mutation.toggle_link == usual.toggle_link);
    left("mutation.weights", mutation.weights == usual.weights);
    left("mutation.perturb", mutation.perturb == usual.perturb);
    left("mutation.replace", mutation.replace == usual.replace);
    left("mutation.sigma", mutation.sigma == usual.sigma);
    left("mutation.sigma_spread", mutation.sigma_spread == usual.sigma_spread);
    left("mutation.fresh_sigma", mutation.fresh_sigma == usual.fresh_sigma);
    left("speciation", settings.speciation == Speciation{});
    const Breeding& breeding = settings.breeding;
    left("breeding.sharing", breeding.sharing == Breeding{}.sharing);
    left("breeding.parents", breeding.parents == Breeding{}.parents);
    left("breeding.crossover", breeding.crossover == Breeding{}.crossover);
    left("breeding.interspecies", breeding.interspecies == Breeding{}.interspecies);
    left("breeding.stay_disabled", breeding.stay_disabled == Breeding{}.stay_disabled);
    left("breeding.differential", breeding.differential == Breeding{}.differential);
    left("breeding.species_elite_above", breeding.species_elite_above == Breeding{}.species_elite_above);
    return rules.result();
}

[[nodiscard]] inline Result<> validate(const Settings& settings) noexcept {
    Validation rules;
    rules.within("inputs", settings.inputs, 1, static_cast<int>(most_nodes))
        .within("outputs", settings.outputs, 1, static_cast<int>(most_nodes))
        .within("population", settings.population, 2, largest_population);
    if (!rules.result()) return rules.result();
    const bool has_delays = settings.initial_delayed_links != 0;
    const std::int64_t sources = has_delays ? 2 * settings.inputs + settings.outputs : settings.inputs;
    const std::int64_t links = sources * settings.outputs;
    if (!rules.at_most("the possible links of a first genome", links, static_cast<std::int64_t>(most_links))
             .result()) {
        return rules.result();
    }
    rules
        .at_most("the possible links of the first generation", links * settings.population,
                 std::int64_t{1} << 27)
        .within("initial_links", settings.initial_links, 0, 1)
        .within("initial_delayed_links", settings.initial_delayed_links, 0, 1)
        .that(settings.is_recurrent || !has_delays, "initial_delayed_links needs is_recurrent")
        .known("hidden_activation", settings.hidden_activation, Activation::inverse)
        .known("output_activation", settings.output_activation, Activation::inverse)
        .known("adaptation", settings.adaptation, Adaptation::on)
        .passes(validate(settings.mutation))
        .passes(validate(settings.speciation))
        .passes(validate(settings.breeding, settings.population))
        .passes(validate(settings.novelty))
        .that(settings.breeding.reevaluates_elites || !seeks_novelty(settings),
              "a search for novelty needs breeding.reevaluates_elites");
    if (!rules.result()) return rules.result();
    if (settings.adaptation == Adaptation::on) rules.passes(validate_left_to_adaptation(settings));
    return rules.passes(validate_caps(settings)).result();
}

[[nodiscard]] inline std::span<const std::string_view> names_of(Sharing /*any*/) noexcept {
    static constexpr std::array<std::string_view, 2> names{"by_rank", "by_fitness"};
    return names;
}

[[nodiscard]] inline std::span<const std::string_view> names_of(Adaptation /*any*/) noexcept {
    static constexpr std::array<std::string_view, 3> names{"automatic", "off", "on"};
    return names;
}

} // namespace TACTICA_NAMESPACE::neat::detail
