#pragma once

#include <tactica/core/memory.hpp>
#include <tactica/neat/activation.hpp>

#include <cstdint>
#include <optional>

namespace TACTICA_NAMESPACE::neat {

/// How a child is changed at random. Chances are from 0 to 1, and for each child unless they say otherwise.
/// Biases mutate like weights. Changing a field here, in Speciation or in Breeding turns automatic adaptation
/// off; see Adaptation.
struct Mutation {
    /// The chance of a new link between two nodes that have none.
    float add_link = 0.8f;
    /// The chance of splitting a link with a new node. Raise it for tasks that need many.
    float add_node = 0.05f;
    /// The chance of losing a link. Near `add_link`, genomes stop growing.
    float remove_link = 0.02f;
    /// The chance of losing a hidden node and its links.
    float remove_node = 0.005f;
    /// The chance that one link is switched off or on.
    float toggle_link = 0.01f;
    /// The chance that the weights mutate at all.
    float weights = 1;
    /// Then, each weight's chance of a nudge, drawn from a bell curve.
    float perturb = 0.4f;
    /// Or each weight's chance of a fresh value; with `perturb`, at most 1.
    float replace = 0.05f;
    /// The standard deviation of a nudge, from 0 to 1e6. Lower it to refine, raise it to explore.
    float sigma = 2.5f;
    /// From 1 to 1e6. Each child divides `sigma` by up to this, so that some refine while others explore.
    float sigma_spread = 2;
    /// The standard deviation of a fresh weight, from 0 to 1e6.
    float fresh_sigma = 2;
    /// Mutation keeps weights within plus or minus this; above 0, up to 1e6.
    float weight_limit = 30;
    /// The chance that one hidden node takes a function from `activations`.
    float change_activation = 0;
    /// At least one if `change_activation` is above 0.
    StdVector<Activation> activations{Activation::tanh, Activation::sigmoid, Activation::relu};

    /// Whether every field is equal.
    bool operator==(const Mutation&) const = default;
};

/// How genomes are sorted into species, by their distance. The distance between two genomes is a weighted sum
/// of three things. Each weight is from 0 to 1e6.
struct Speciation {
    /// For each link newer than all of the other genome's.
    float excess = 1;
    /// For each other link that only one genome has.
    float disjoint = 1;
    /// For the mean difference between the weights and biases that both have.
    float weight = 0.2f;
    /// Genomes nearer than this share a species; above 0, up to 1e9. With a target it is only the start.
    float threshold = 3;
    /// The threshold adjusts itself to give about this many species, up to 10,000; 0 keeps it fixed.
    int target_species = 3;
    /// A species that has not improved for this many generations dies out; 0 for never.
    int stagnation = 7;
    /// How many of the fittest species are spared that; 1 or more.
    int spared_species = 1;
    /// Divides the distance by the size of the larger genome, as neat-python does, so that a threshold from
    /// there serves here. Unmatched hidden nodes then count as disjoint too.
    bool divides_by_size = false;

    /// Whether every field is equal.
    bool operator==(const Speciation&) const = default;
};

/// A species gets children in proportion to its members' mean score.
enum class Sharing : std::uint8_t {
    by_rank,    ///< The score is the place in the population, so the scale of fitness does not matter.
    by_fitness, ///< The score is the fitness, counted from the lowest if that is negative.
};

/// Who breeds, how parents are combined, and who passes on unchanged.
struct Breeding {
    /// What decides how many children each species gets.
    Sharing sharing = Sharing::by_rank;
    /// The fittest share of each species that breeds, from 0 (its best alone) to 1. Lower is greedier.
    float parents = 0.2f;
    /// The chance, from 0 to 1, that a child has two parents.
    float crossover = 0.75f;
    /// The chance, from 0 to 1, that the second parent is the best of another species.
    float interspecies = 0.001f;
    /// The chance, from 0 to 1, that a link disabled in either parent is disabled in the child.
    float stay_disabled = 0.25f;
    /// The chance, from 0 to 1, that a child is instead one parent moved along the difference between two
    /// others (Storn and Price, 1997). Raise it where weights must be tuned finely and together.
    float differential = 0;
    /// How many of the fittest genomes pass on unchanged; 0 or more. With 0 the best may be lost.
    int elites = 1;
    /// How many copies of each; 1 or more. All copies together must leave room for a child.
    int elite_copies = 1;
    /// The best of each species with more members than this passes on unchanged too; 0 or more.
    int species_elite_above = 5;
    /// Turn it off to save evaluations if a genome always gets the same fitness.
    bool reevaluates_elites = true;
    /// Every this many generations all genomes, elites too, make way for a fresh first generation; 0 for
    /// never. The champion and the history stay. It suits tasks on which a run succeeds early or hardly at
    /// all.
    int restart_every = 0;

    /// Whether every field is equal.
    bool operator==(const Breeding&) const = default;
};

/// Selects genomes for behaving unlike the others (Lehman and Stanley, 2011), which finds a way where rising
/// fitness leads to a dead end. The champion and the statistics still go by fitness.
struct Novelty {
    /// How many numbers describe a behaviour, up to 65,536. With 0 there is no search for novelty.
    int behaviour_size = 0;
    /// From 0 to 1: how much selection goes by novelty. The rest goes by fitness.
    float share = 1;
    /// A behaviour's novelty is its mean distance to this many nearest others; 1 or more.
    int neighbours = 15;
    /// How many earlier behaviours are kept to compare with, from 0 to 1,000,000. More take longer.
    int archive_size = 500;

    /// Whether every field is equal.
    bool operator==(const Novelty&) const = default;
};

/// Whether a run works out for itself how to change its weights, or follows the rates that it is given.
enum class Adaptation : std::uint8_t {
    automatic, ///< On while `mutation`, `speciation` and `breeding` all hold their defaults, and else off.
    off,       ///< Every rate applies as written. The run has the same bits as in release 0.1.0.
    on,        ///< Of those three, only `weight_limit`, `change_activation`, `activations`, `elites`,
               ///< `elite_copies`, `reevaluates_elites` and `restart_every` may be set.
};

/// All that shapes a training run. Set `inputs` and `outputs`, and try the other defaults first.
struct Settings {
    /// From 1 to 1,048,576. Every node has a bias, so none need be constant.
    int inputs = 1;
    /// From 1 to 1,048,576. A first genome may have at most 4,194,304 possible links.
    int outputs = 1;
    /// From 2 to 1,000,000. Larger is slower on easy tasks and surer on deceptive ones.
    int population = 50;
    /// The same seed, settings and fitness give the same run.
    std::uint64_t seed = 1;
    /// Whether delayed links may evolve, which gives networks a memory.
    bool is_recurrent = false;
    /// The chance that each input starts linked to each output: 1 is connected, 0 is empty.
    float initial_links = 1;
    /// If recurrent, the chance that each input and output starts with a delayed link to each output.
    float initial_delayed_links = 0;
    /// Of new hidden nodes.
    Activation hidden_activation = Activation::tanh;
    /// Sets the outputs' range.
    Activation output_activation = Activation::sigmoid;
    /// The rates of random change.
    Mutation mutation{};
    /// How genomes are sorted into species.
    Speciation speciation{};
    /// Who breeds, and how.
    Breeding breeding{};
    /// Whether the run follows those three as written, or adapts to the task.
    Adaptation adaptation = Adaptation::automatic;
    /// No genome grows beyond this many links, disabled ones included; at least what it starts with.
    std::optional<int> most_links{};
    /// Nor beyond this many hidden nodes; 0 or more.
    std::optional<int> most_hidden_nodes{};
    /// A search for novelty, which is off until it has a `behaviour_size`.
    Novelty novelty{};

    /// Whether every field is equal.
    bool operator==(const Settings&) const = default;
};

/// The settings of Stanley and Miikkulainen, "Evolving Neural Networks through Augmenting Topologies", 2002.
/// The paper leaves `sigma`, `fresh_sigma`, `weight_limit`, `parents`, `spared_species` and `elites` open.
[[nodiscard]] inline Settings paper_settings(int inputs, int outputs) {
    return {.inputs = inputs,
            .outputs = outputs,
            .population = 150,
            .hidden_activation = Activation::steep_sigmoid,
            .output_activation = Activation::steep_sigmoid,
            .mutation = {.add_link = 0.05f,
                         .add_node = 0.03f,
                         .remove_link = 0,
                         .remove_node = 0,
                         .toggle_link = 0,
                         .weights = 0.8f,
                         .perturb = 0.9f,
                         .replace = 0.1f,
                         .sigma = 1,
                         .sigma_spread = 1,
                         .fresh_sigma = 1,
                         .weight_limit = 8},
            .speciation = {.excess = 1,
                           .disjoint = 1,
                           .weight = 0.4f,
                           .threshold = 3,
                           .target_species = 0,
                           .stagnation = 15,
                           .spared_species = 2},
            .breeding = {.sharing = Sharing::by_fitness,
                         .parents = 0.2f,
                         .crossover = 0.75f,
                         .interspecies = 0.001f,
                         .stay_disabled = 0.75f,
                         .differential = 0,
                         .elites = 1,
                         .species_elite_above = 5}};
}

} // namespace TACTICA_NAMESPACE::neat
