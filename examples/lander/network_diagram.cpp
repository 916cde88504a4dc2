#include "examples/lander/network_diagram.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace lander {
namespace {

using tactica::neat::Genes;
using tactica::neat::LinkGene;

constexpr float diagram_width = 100;
constexpr float diagram_height = 70;
/// Deeper nodes share the last column.
constexpr int most_columns = 8;

/// Of the inputs and then the outputs, which is the order of their ids.
std::vector<std::string> terminal_names(bool is_classic) {
    if (!is_classic) {
        return {"velocity, side", "velocity, nose", "gravity, side", "gravity, nose",
                "target, side",   "target, nose",   "ground, side",  "ground, nose",
                "target is near", "throttle",       "steering"};
    }
    std::vector<std::string> names;
    for (int angle = 0; angle < 360; angle += 60) {
        for (const char* sense : {" target", " obstacle", " cosine"})
            names.push_back(std::to_string(angle) + sense);
    }
    names.insert(names.end(), {"main", "left", "right"});
    return names;
}

std::map<std::uint32_t, glm::vec2> place_nodes(const Genes& genes) {
    const auto inputs = static_cast<std::uint32_t>(genes.inputs);
    const auto terminals = inputs + static_cast<std::uint32_t>(genes.outputs);
    std::map<std::uint32_t, int> depths;
    for (const auto& node : genes.nodes) depths[node.id] = 1;
    for (int pass = 1; pass < most_columns; ++pass) {
        for (const LinkGene& link : genes.links) {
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

} // namespace

void draw_network(example::Replay& replay, const Genes& genes, bool is_classic) {
    namespace colour = example::colour;
    std::array<std::array<example::Pen, 3>, 2> link_pens{};
    for (std::size_t strength = 0; strength < 3; ++strength) {
        const float opacity = 0.2f + 0.4f * static_cast<float>(strength);
        link_pens[0][strength] = replay.add(example::Style{"", colour::blue, opacity});
        link_pens[1][strength] = replay.add(example::Style{"", colour::orange, opacity});
    }
    const example::Pen node_pen = replay.add(example::Style{"", colour::white});

    example::Drawing& diagram = replay.diagram("The network: blue links add, orange ones subtract", {-30, 0},
                                               {diagram_width + 22, diagram_height});
    const auto places = place_nodes(genes);
    for (const LinkGene& link : genes.links) {
        if (!link.is_enabled) continue;
        const std::size_t strength = std::abs(link.weight) < 1 ? 0 : std::abs(link.weight) < 3 ? 1 : 2;
        diagram.line(link_pens[link.weight < 0 ? 1 : 0][strength], places.at(link.from), places.at(link.to));
    }
    for (const auto& [id, place] : places) diagram.disc(node_pen, place, 1.1f);
    std::uint32_t id = 0;
    for (const std::string& name : terminal_names(is_classic)) {
        const glm::vec2 place = places.at(id++);
        diagram.label(node_pen, place + glm::vec2(place.x == 0 ? -16 : 11, 0), name);
    }
}

} // namespace lander
