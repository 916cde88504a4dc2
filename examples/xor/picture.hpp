#pragma once

#include "examples/support/replay.hpp"
#include "examples/xor/task.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>

namespace xor_task {

/// Paints what a network answers all over the square of its two inputs.
class Picture {
public:
    explicit Picture(example::Replay& replay)
        : replay_(&replay), text_(replay.add(example::Style{.colour = example::colour::white})) {
        for (std::size_t i = 0; i < shades_.size(); ++i) {
            const float lean = 2 * (static_cast<float>(i) + 0.5f) / static_cast<float>(shades_.size()) - 1;
            const char* const name = i == 0 ? "answers 0" : i + 1 == shades_.size() ? "answers 1" : "";
            shades_[i] =
                replay.add(example::Style{name, lean < 0 ? example::colour::blue : example::colour::orange,
                                          0.8f * (lean < 0 ? -lean : lean)});
        }
    }

    void record(tactica::neat::Network& network, int generation) {
        example::Drawing& frame = replay_->frame(0.4f * static_cast<float>(generation),
                                                 "The best of generation " + std::to_string(generation));
        constexpr int cells = 28;
        constexpr float side = 0.05f;
        for (int row = 0; row < cells; ++row) {
            for (int column = 0; column < cells; ++column) {
                const glm::vec2 low = glm::vec2(column, row) * side - 0.2f;
                const float value = answer(network, {low.x + side / 2, low.y + side / 2});
                const auto shade = static_cast<std::size_t>(value * static_cast<float>(shades_.size()));
                frame.box(shades_[std::min(shade, shades_.size() - 1)], low, low + side);
            }
        }
        for (const Case& row : cases) {
            frame.label(text_, {row.inputs[0], row.inputs[1]}, row.wanted > 0 ? "wants 1" : "wants 0");
        }
    }

private:
    example::Replay* replay_;
    example::Pen text_;
    std::array<example::Pen, 10> shades_{};
};

} // namespace xor_task
