#pragma once

// The saved fields of the settings, for bytes and JSON alike.

#include <tactica/neat/detail/settings_rules.hpp>

#include <cstdint>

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
    static void list(auto& speciation, auto& visit, std::uint32_t version) {
        visit("excess", speciation.excess);
        visit("disjoint", speciation.disjoint);
        visit("weight", speciation.weight);
        visit("threshold", speciation.threshold);
        visit("target_species", speciation.target_species);
        visit("stagnation", speciation.stagnation);
        visit("spared_species", speciation.spared_species);
        if (version >= 2) visit("divides_by_size", speciation.divides_by_size);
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
struct Fields<neat::Novelty> {
    static void list(auto& novelty, auto& visit) {
        visit("behaviour_size", novelty.behaviour_size);
        visit("share", novelty.share);
        visit("neighbours", novelty.neighbours);
        visit("archive_size", novelty.archive_size);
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
        visit("most_links", settings.most_links);
        visit("most_hidden_nodes", settings.most_hidden_nodes);
        visit("novelty", settings.novelty);
    }
};

} // namespace TACTICA_NAMESPACE::detail
