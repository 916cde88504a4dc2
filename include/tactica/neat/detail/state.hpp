#pragma once

// All that a training run remembers, and the checks on one that comes from a file.

#include <tactica/core/memory.hpp>
#include <tactica/core/random.hpp>
#include <tactica/neat/detail/settings_rules.hpp>
#include <tactica/neat/statistics.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace TACTICA_NAMESPACE::neat::detail {

struct Member {
    Genome genome{};
    bool is_told = false;
    /// Nothing until told, or if what was told was not finite.
    std::optional<double> fitness{};
    /// In a search for novelty, what was told with a fitness; otherwise empty.
    StdVector<float> behaviour{};
    /// The standard deviation of its fine changes, in an adaptive run.
    float step = first_step;
    bool is_challenger = false;

    bool operator==(const Member&) const = default;
};

struct Species {
    /// Its best member of the last generation.
    Genome representative{};
    std::optional<double> best_fitness{};
    /// Generations since that last rose.
    int idle_generations = 0;

    bool operator==(const Species&) const = default;
};

/// A lineage's best fitness, smoothed over the generations: at first, when it last rose notably, and now.
struct Progress {
    double start = 0;
    double last_record = 0;
    double level = 0;

    bool operator==(const Progress&) const = default;
};

/// A species of an adaptive run; see lineages.hpp.
struct Lineage {
    /// Nothing until a member has had a fitness.
    std::optional<Progress> progress{};
    /// Since the last record.
    int idle_generations = 0;
    /// For how many generations in a row a challenger has beaten the leader.
    int wins = 0;
    /// The parents of the last few generations, oldest first.
    StdVector<Genome> elders{};

    bool operator==(const Lineage&) const = default;
};

/// The next unused numbers. A link from an input to an output always has `from * outputs + output`.
struct Counters {
    std::uint32_t node = 0;
    std::uint32_t innovation = 0;

    bool operator==(const Counters&) const = default;
};

struct State {
    Settings settings{};
    Random::State random{};
    Counters next{};
    float threshold = 0;
    std::uint64_t evaluations = 0;
    std::optional<Champion> champion{};
    std::optional<Champion> latest_champion{};
    StdVector<Statistics> history{};
    StdVector<Species> species{};
    StdVector<Member> members{};
    Lineage leader{};
    std::optional<Lineage> challenger{};
    /// Earlier behaviours, one after another, in a search for novelty.
    StdVector<float> archive{};

    bool operator==(const State&) const = default;
};

[[nodiscard]] inline Counters first_counters(const Settings& settings) noexcept {
    return {.node = static_cast<std::uint32_t>(settings.inputs + settings.outputs),
            .innovation = static_cast<std::uint32_t>(settings.inputs * settings.outputs)};
}

/// The fixed number of a link straight from an input to an output.
[[nodiscard]] inline std::optional<std::uint32_t> direct_innovation(const Genes& genes,
                                                                    const LinkGene& link) noexcept {
    const auto outputs = static_cast<std::uint32_t>(genes.outputs);
    const std::uint32_t output = link.to - static_cast<std::uint32_t>(genes.inputs);
    if (link.is_delayed || !is_input(genes, link.from) || output >= outputs) return std::nullopt;
    return link.from * outputs + output;
}

[[nodiscard]] inline Result<> validate_fit(const Genes& genes, const Settings& settings) noexcept {
    const auto is_delayed = [](const LinkGene& link) { return link.is_delayed; };
    return Validation()
        .that(genes.inputs == settings.inputs && genes.outputs == settings.outputs, "it has ", genes.inputs,
              " inputs and ", genes.outputs, " outputs, and the settings have ", settings.inputs, " and ",
              settings.outputs)
        .that(settings.is_recurrent || std::none_of(genes.links.begin(), genes.links.end(), is_delayed),
              "it has a delayed link, and is_recurrent is off")
        .result();
}

/// Whether a loaded genome is one that the run could have bred, so that no later mutation can clash with it.
[[nodiscard]] inline Result<> normalise_in(Genome& genome, const State& state) {
    Genes& genes = GenomeAccess::genes(genome);
    Validation rules;
    if (!rules.passes(normalise(genes)).passes(validate_fit(genes, state.settings)).result()) {
        return rules.result();
    }
    rules.that(genes.nodes.back().id < state.next.node, "node ", genes.nodes.back().id,
               " is not below next.node");
    const std::uint32_t first_free = first_counters(state.settings).innovation;
    for (const LinkGene& link : genes.links) {
        const std::optional<std::uint32_t> fixed = direct_innovation(genes, link);
        rules.that(fixed ? link.innovation == *fixed
                         : link.innovation >= first_free && link.innovation < state.next.innovation,
                   "link ", link.innovation, " has a number that this run cannot have given it");
    }
    return rules.result();
}

[[nodiscard]] inline Result<> validate_lineages(const State& state) noexcept {
    Validation rules;
    for (const Lineage* lineage : {&state.leader, state.challenger ? &*state.challenger : &state.leader}) {
        rules.within("idle_generations", lineage->idle_generations, 0, static_cast<int>(state.history.size()))
            .within("wins", lineage->wins, 0, static_cast<int>(state.history.size()));
    }
    std::size_t challengers = 0;
    for (const Member& member : state.members) {
        challengers += member.is_challenger ? 1 : 0;
        rules.within("a member's step", member.step, 0, largest_weight);
    }
    return rules.that(challengers < state.members.size(), "every member is a challenger")
        .that(state.challenger.has_value() == (challengers > 0),
              "challenger must be given if and only if a member is one")
        .result();
}

[[nodiscard]] inline Result<> validate_behaviour(std::span<const float> behaviour,
                                                 const Settings& settings) noexcept {
    const int size = settings.novelty.behaviour_size;
    if (behaviour.size() == static_cast<std::size_t>(size)) return {};
    return make_error("novelty.behaviour_size is ", size, ", and the behaviour has ", behaviour.size(),
                      " numbers");
}

[[nodiscard]] inline Result<> validate_behaviours(const State& state) noexcept {
    const auto size = static_cast<std::size_t>(state.settings.novelty.behaviour_size);
    Validation rules;
    for (std::size_t i = 0; i < state.members.size(); ++i) {
        const Member& member = state.members[i];
        const std::size_t wanted = member.fitness ? size : 0;
        rules.that(member.behaviour.size() == wanted, "member ", i, " must have a behaviour of ", wanted,
                   " numbers, got ", member.behaviour.size());
    }
    rules.that(size == 0 ? state.archive.empty() : state.archive.size() % size == 0, "the archive's ",
               state.archive.size(), " numbers are not whole behaviours of ", size);
    return rules.result();
}

[[nodiscard]] inline Result<> normalise(State& state) {
    Validation rules;
    if (!rules.passes(validate(state.settings)).result()) return rules.result();
    rules.within("the number of members", state.members.size(), 2, std::size_t{largest_population})
        .at_most("the number of species", state.species.size(), std::size_t{largest_population})
        .above("threshold", state.threshold, 0)
        .at_most("threshold", state.threshold, largest_threshold)
        .at_least("next.innovation", state.next.innovation, first_counters(state.settings).innovation);
    const auto take = [&](Genome& genome, const auto&... place) {
        if (!rules.result()) return;
        const Result<> valid = normalise_in(genome, state);
        rules.that(valid.has_value(), place..., ": ", valid.error().message);
    };
    if (state.champion) take(state.champion->genome, "champion");
    if (state.latest_champion) take(state.latest_champion->genome, "latest_champion");
    for (std::size_t i = 0; i < state.species.size(); ++i) {
        take(state.species[i].representative, "species ", i);
        rules.within("idle_generations", state.species[i].idle_generations, 0,
                     static_cast<int>(state.history.size()));
    }
    for (std::size_t i = 0; i < state.members.size(); ++i) {
        Member& member = state.members[i];
        take(member.genome, "member ", i);
        rules.that(member.is_told || !member.fitness, "member ", i, " has a fitness and was never told one");
    }
    for (Genome& elder : state.leader.elders) take(elder, "an elder of the leader");
    if (state.challenger) {
        for (Genome& elder : state.challenger->elders) take(elder, "an elder of the challenger");
    }
    return rules.passes(validate_lineages(state)).passes(validate_behaviours(state)).result();
}

} // namespace TACTICA_NAMESPACE::neat::detail
