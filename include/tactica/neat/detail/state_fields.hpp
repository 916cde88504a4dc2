#pragma once

// The saved fields of a training run, for bytes and JSON alike.

#include <tactica/neat/detail/settings_fields.hpp>
#include <tactica/neat/detail/state.hpp>

#include <cstdint>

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
    static void list(auto& member, auto& visit, std::uint32_t version) {
        visit("is_told", member.is_told);
        visit("fitness", member.fitness);
        visit("genome", member.genome);
        if (version < 2) return;
        visit("behaviour", member.behaviour);
        visit("step", member.step);
        visit("is_challenger", member.is_challenger);
    }
};

template <>
struct Fields<neat::detail::Progress> {
    static void list(auto& progress, auto& visit) {
        visit("start", progress.start);
        visit("last_record", progress.last_record);
        visit("level", progress.level);
    }
};

template <>
struct Fields<neat::detail::Lineage> {
    static void list(auto& lineage, auto& visit) {
        visit("progress", lineage.progress);
        visit("idle_generations", lineage.idle_generations);
        visit("wins", lineage.wins);
        visit("elders", lineage.elders);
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
        if (version >= 2) {
            visit("leader", state.leader);
            visit("challenger", state.challenger);
            visit("archive", state.archive);
        } else if constexpr (is_loading<decltype(state)>) {
            neat::detail::keep_rates_as_written(state.settings);
        }
    }
};

} // namespace TACTICA_NAMESPACE::detail
