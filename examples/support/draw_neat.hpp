#pragma once

#include "examples/support/replay.hpp"

#include <tactica/neat/genes.hpp>
#include <tactica/neat/statistics.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace example {
namespace network_layout {

inline constexpr float diagram_width = 100;
inline constexpr float diagram_height = 70;
/// Deeper nodes share the last column.
inline constexpr int most_columns = 8;

inline std::map<std::uint32_t, glm::vec2> place_nodes(const tactica::neat::Genes& genes) {
    const auto inputs = static_cast<std::uint32_t>(genes.inputs);
    const auto terminals = inputs + static_cast<std::uint32_t>(genes.outputs);
    std::map<std::uint32_t, int> depths;
    for (const auto& node : genes.nodes) depths[node.id] = 1;
    for (int pass = 1; pass < most_columns; ++pass) {
        for (const auto& link : genes.links) {
            if (!link.is_enabled || link.is_delayed) continue;
            depths[link.to] = std::clamp(depths[link.from] + 1, depths[link.to], most_columns);
        }
    }

    std::map<int, std::vector<std::uint32_t>> columns;
    for (std::uint32_t id = 0; id < terminals; ++id)
        columns[id < inputs ? 0 : most_columns + 1].push_back(id);
    for (const auto& node : genes.nodes) {
        if (node.id >= terminals) columns[depths[node.id]].push_back(node.id);
    }

    std::map<std::uint32_t, glm::vec2> places;
    float column = 0;
    for (const auto& [depth, ids] : columns) {
        const float x = diagram_width * column++ / static_cast<float>(columns.size() - 1);
        // Hidden columns are staggered, so that a chain of nodes does not lie along one line.
        const float stagger = ids.front() < terminals ? 0.5f : depth % 2 == 0 ? 0.2f : 0.8f;
        for (std::size_t row = 0; row < ids.size(); ++row) {
            const float share = (static_cast<float>(row) + stagger) / static_cast<float>(ids.size());
            places[ids[row]] = {x, diagram_height * (1 - share)};
        }
    }
    return places;
}

} // namespace network_layout

/// Inputs on the left, outputs on the right, and hidden nodes between them by depth. `names` labels the
/// inputs and then the outputs.
inline void draw_network(Replay& replay, const tactica::neat::Genes& genes,
                         const std::vector<std::string>& names) {
    std::array<std::array<Pen, 3>, 2> link_pens{};
    for (std::size_t strength = 0; strength < 3; ++strength) {
        const float opacity = 0.2f + 0.4f * static_cast<float>(strength);
        link_pens[0][strength] = replay.add(Style{"", colour::blue, opacity});
        link_pens[1][strength] = replay.add(Style{"", colour::orange, opacity});
    }
    const Pen node_pen = replay.add(Style{"", colour::white});

    const bool has_delays =
        std::any_of(genes.links.begin(), genes.links.end(), [](const auto& link) { return link.is_delayed; });
    const std::string title = "The network: blue links add, orange ones subtract";
    Drawing& diagram = replay.diagram(has_delays ? title + ", bent ones are delayed" : title, {-30, 0},
                                      {network_layout::diagram_width + 22, network_layout::diagram_height});
    const auto places = network_layout::place_nodes(genes);
    for (const auto& link : genes.links) {
        if (!link.is_enabled) continue;
        const std::size_t strength = std::abs(link.weight) < 1 ? 0 : std::abs(link.weight) < 3 ? 1 : 2;
        const glm::vec2 from = places.at(link.from);
        const glm::vec2 to = places.at(link.to);
        const glm::vec2 bend = (from + to) / 2.0f + glm::vec2(0, link.is_delayed ? 7 : 0);
        const glm::vec2 aside(link.from == link.to ? 3 : 0, 0);
        diagram.path(link_pens[link.weight < 0 ? 1 : 0][strength],
                     std::array{from, bend - aside, bend + aside, to});
    }
    for (const auto& [id, place] : places) diagram.disc(node_pen, place, 1.1f);
    std::uint32_t id = 0;
    for (const std::string& name : names) {
        const glm::vec2 place = places.at(id++);
        diagram.label(node_pen, place + glm::vec2(place.x == 0 ? -16 : 11, 0), name);
    }
}

/// Best and mean fitness against evaluations.
[[nodiscard]] inline Chart fitness_chart(std::span<const tactica::neat::Statistics> history,
                                         bool is_logarithmic) {
    Chart chart{
        .title = "Fitness",
        .x_label = "evaluations",
        .y_label = "fitness",
        .is_logarithmic = is_logarithmic,
        .series = {{.name = "best", .colour = colour::green}, {.name = "mean", .colour = colour::grey}}};
    for (const tactica::neat::Statistics& generation : history) {
        chart.series[0].points.emplace_back(generation.evaluations, generation.best_fitness);
        chart.series[1].points.emplace_back(generation.evaluations, generation.mean_fitness);
    }
    return chart;
}

} // namespace example
