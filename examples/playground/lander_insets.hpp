#pragma once

// The lander scene's two small pictures: fitness by generation, and a network.

#include "examples/lander/sensors.hpp"
#include "examples/playground/canvas.hpp"
#include "examples/support/draw_neat.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace playground {

/// The scale is logarithmic, since fitness spans ten orders of magnitude.
inline void draw_fitness(Canvas& canvas, std::span<const tactica::neat::Statistics> history) {
    constexpr glm::vec2 size(130, 64);
    constexpr int top_power = 12;
    canvas.begin_inset("Fitness by generation: best and mean", {{-24, -10}, {136, 70}});
    for (int power = 0; power <= top_power; power += 4) {
        const float y = size.y * static_cast<float>(power) / top_power;
        canvas.stroke(colour::stone);
        canvas.line({0, y}, {size.x, y});
        canvas.fill(colour::grey);
        canvas.label({-3, y}, power == 0 ? "1" : "1e" + std::to_string(power), Canvas::Align::right);
    }
    const std::size_t generations = std::max<std::size_t>(history.size(), 20);
    canvas.label({size.x, -6}, std::to_string(generations), Canvas::Align::right);

    const auto plot = [&](double tactica::neat::Statistics::* fitness, std::uint32_t rgb) {
        std::vector<glm::vec2> points;
        for (const auto& past : history) {
            const double x = past.generation / static_cast<double>(generations - 1);
            points.push_back(size * glm::vec2(x, std::log10(std::max(past.*fitness, 1.0)) / top_power));
        }
        canvas.stroke(rgb, 1, 1.5f);
        canvas.path(points);
    };
    plot(&tactica::neat::Statistics::mean_fitness, colour::grey);
    plot(&tactica::neat::Statistics::best_fitness, colour::green);
}

inline void draw_genes(Canvas& canvas, const tactica::neat::Genes& genes) {
    canvas.begin_inset("Its network: blue adds, red subtracts", {{-62, -20}, {138, 90}});
    auto places = example::network_layout::place_nodes(genes);
    for (auto& [id, place] : places) place.y = 35 + 1.5f * (place.y - 35);
    for (const auto& link : genes.links) {
        if (!link.is_enabled) continue;
        const float strength = std::min(std::abs(link.weight) / 5, 1.0f);
        canvas.stroke(link.weight < 0 ? colour::red : colour::blue, 0.25f + 0.65f * strength,
                      0.5f + 2 * strength);
        canvas.line(places.at(link.from), places.at(link.to));
    }
    canvas.fill(colour::white);
    for (const auto& [id, place] : places) canvas.circle(place, 2);

    canvas.fill(colour::grey);
    const auto inputs = static_cast<std::uint32_t>(genes.inputs);
    for (std::uint32_t id = 0; id < inputs; ++id)
        canvas.label(places.at(id) - glm::vec2(5, 0), lander::input_names[id], Canvas::Align::right);
    canvas.label(places.at(inputs) + glm::vec2(5, 0), "throttle", Canvas::Align::left);
    canvas.label(places.at(inputs + 1) + glm::vec2(5, 0), "steering", Canvas::Align::left);
}

} // namespace playground
