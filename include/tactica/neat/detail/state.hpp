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
    return rules.result();
}

} // namespace TACTICA_NAMESPACE::neat::detail

namespace TACTICA_NAMESPACE::detail {

template <>
struct Fields<neat::Statistics> {
    static void list(auto& statistics, auto& visit) {
        visit("skipped", statistics.skipped);
        visit("generation", statistics.generation);
        visit("evaluations", statistics.evaluations);
        visit("best_fitness", statistics.best_fitness);
        visit("mean_fitness", statistics.mean_fitness);
        visit("worst_fitness", statistics.worst_fitness);
        visit("species", statistics.species);
        visit("threshold", statistics.threshold);
        visit("mean_hidden_nodes", statistics.mean_hidden_nodes);
        visit("mean_links", statistics.mean_links);
    }
};

template <>
struct Fields<neat::Champion> {
    static void list(auto& champion, auto& visit) {
        visit("fitness", champion.fitness);
        visit("generation", champion.generation);
        visit("genome", champion.genome);
    }
};

template <>
struct Fields<neat::detail::Member> {
    static void list(auto& member, auto& visit) {
        visit("is_told", member.is_told);
        visit("fitness", member.fitness);
        visit("genome", member.genome);
    }
};

template <>
struct Fields<neat::detail::Species> {
    static void list(auto& species, auto& visit) {
        visit("best_fitness", species.best_fitness);
        visit("idle_generations", species.idle_generations);
        visit("representative", species.representative);
    }
};

template <>
struct Fields<neat::detail::Counters> {
    static void list(auto& counters, auto& visit) {
        visit("node", counters.node);
        visit("innovation", counters.innovation);
    }
};

template <>
struct Fields<neat::detail::State> {
    static void list(auto& state, auto& visit, std::uint32_t version) {
        visit("settings", state.settings);
        visit("random", state.random);
        visit("next", state.next);
        visit("threshold", state.threshold);
        visit("evaluations", state.evaluations);
        visit("champion", state.champion);
        visit("latest_champion", state.latest_champion);
        visit("history", state.history);
        visit("species", state.species);
        visit("members", state.members);
        if constexpr (is_loading<decltype(state)>) {
            if (version < 2) neat::detail::keep_rates_as_written(state.settings);
        }
    }
};

} // namespace TACTICA_NAMESPACE::detail
