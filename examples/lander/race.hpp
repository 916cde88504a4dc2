#pragma once

// How pilots do by the real rules, and which of them is champion.

#include "examples/lander/pilot.hpp"

#include <tactica/core/executor.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

namespace lander {

struct Record {
    /// Flights that landed on every planet.
    std::size_t complete = 0;
    std::size_t landings = 0;
    std::int64_t steps = 0;

    /// Surer first, and then quicker.
    [[nodiscard]] bool beats(const Record& other) const {
        return std::tie(complete, landings, other.steps) > std::tie(other.complete, other.landings, steps);
    }
};

/// Those of seeds 1 to `count`.
struct Layouts {
    Purpose purpose = Purpose::flying;
    std::size_t count = 1;
    std::size_t asteroids = 0;
};

/// One record for each pilot.
template <class Vec>
std::vector<Record> examine(std::span<const neat::Genome> pilots, const Layouts& layouts,
                            tactica::ExecutorRef executor = {}) {
    std::vector<Record> flights(layouts.count * pilots.size());
    executor(layouts.count, [&](std::size_t layout) {
        const World<Vec> world = make_world<Vec>(layout + 1, layouts.purpose, layouts.asteroids);
        for (std::size_t i = 0; i < pilots.size(); ++i) {
            neat::Network network(pilots[i]);
            const Flight<Vec> flight = fly(world, network);
            flights[layout * pilots.size() + i] = {flight.is_complete() ? 1U : 0U, flight.landings,
                                                   flight.steps};
        }
    });
    std::vector<Record> totals(pilots.size());
    for (std::size_t i = 0; i < flights.size(); ++i) {
        Record& total = totals[i % pilots.size()];
        total.complete += flights[i].complete;
        total.landings += flights[i].landings;
        total.steps += flights[i].steps;
    }
    return totals;
}

struct Choice {
    /// Into the pilots.
    std::size_t index = 0;
    Record record{};
};

/// The best of a generation has had luck with its few layouts. So the pilots race on separate ones, in ever
/// longer heats between ever fewer of them, and the last heat has `layouts` of them.
template <class Vec>
Choice choose_champion(std::span<const neat::Genome> pilots, std::size_t layouts, std::size_t asteroids,
                       tactica::ExecutorRef executor = {}) {
    struct Heat {
        std::size_t layouts;
        std::size_t survivors;
    };
    std::vector<Choice> field(pilots.size());
    for (std::size_t i = 0; i < field.size(); ++i) field[i].index = i;
    for (const Heat heat : {Heat{1 + layouts / 50, 16}, Heat{1 + layouts / 8, 4}, Heat{layouts, 1}}) {
        std::vector<neat::Genome> racers;
        racers.reserve(field.size());
        for (const Choice& pilot : field) racers.push_back(pilots[pilot.index]);
        const auto records = examine<Vec>(racers, {Purpose::choosing, heat.layouts, asteroids}, executor);
        for (std::size_t i = 0; i < field.size(); ++i) field[i].record = records[i];
        std::sort(field.begin(), field.end(), [](const Choice& a, const Choice& b) {
            return a.record.beats(b.record) || (!b.record.beats(a.record) && a.index < b.index);
        });
        field.resize(std::min(field.size(), heat.survivors));
    }
    return field.front();
}

} // namespace lander
