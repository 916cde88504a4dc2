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
    return rules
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
        .result();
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

namespace TACTICA_NAMESPACE::detail {

template <>
struct Fields<neat::Mutation> {
    static void list(auto& mutation, auto& visit) {
        visit("add_link", mutation.add_link);
        visit("add_node", mutation.add_node);
        visit("remove_link", mutation.remove_link);
        visit("remove_node", mutation.remove_node);
        visit("toggle_link", mutation.toggle_link);
        visit("weights", mutation.weights);
        visit("perturb", mutation.perturb);
        visit("replace", mutation.replace);
        visit("sigma", mutation.sigma);
        visit("sigma_spread", mutation.sigma_spread);
        visit("fresh_sigma", mutation.fresh_sigma);
        visit("weight_limit", mutation.weight_limit);
        visit("change_activation", mutation.change_activation);
        visit("activations", mutation.activations);
    }
};

template <>
struct Fields<neat::Speciation> {
    static void list(auto& speciation, auto& visit) {
        visit("excess", speciation.excess);
        visit("disjoint", speciation.disjoint);
        visit("weight", speciation.weight);
        visit("threshold", speciation.threshold);
        visit("target_species", speciation.target_species);
        visit("stagnation", speciation.stagnation);
        visit("spared_species", speciation.spared_species);
    }
};

template <>
struct Fields<neat::Breeding> {
    static void list(auto& breeding, auto& visit) {
        visit("sharing", breeding.sharing);
        visit("parents", breeding.parents);
        visit("crossover", breeding.crossover);
        visit("interspecies", breeding.interspecies);
        visit("stay_disabled", breeding.stay_disabled);
        visit("differential", breeding.differential);
        visit("elites", breeding.elites);
        visit("elite_copies", breeding.elite_copies);
        visit("species_elite_above", breeding.species_elite_above);
        visit("reevaluates_elites", breeding.reevaluates_elites);
        visit("restart_every", breeding.restart_every);
    }
};

template <>
struct Fields<neat::Settings> {
    static void list(auto& settings, auto& visit, std::uint32_t version) {
        visit("inputs", settings.inputs);
        visit("outputs", settings.outputs);
        visit("population", settings.population);
        visit("seed", settings.seed);
        visit("is_recurrent", settings.is_recurrent);
        visit("initial_links", settings.initial_links);
        visit("initial_delayed_links", settings.initial_delayed_links);
        visit("hidden_activation", settings.hidden_activation);
        visit("output_activation", settings.output_activation);
        visit("mutation", settings.mutation);
        visit("speciation", settings.speciation);
        visit("breeding", settings.breeding);
        if (version < 2) return;
        visit("adaptation", settings.adaptation);
    }
};

} // namespace TACTICA_NAMESPACE::detail
