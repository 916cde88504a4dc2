#pragma once

#include "examples/poles/task.hpp"
#include "examples/support/replay.hpp"

#include <array>
#include <cstddef>
#include <string>

namespace poles {

/// Films networks at the task, one after another.
class Picture {
public:
    explicit Picture(example::Replay& replay)
        : replay_(&replay), cart_(replay.add(example::Style{"cart", example::colour::grey})),
          poles_{replay.add(example::Style{"long pole", example::colour::blue}),
                 replay.add(example::Style{"short pole", example::colour::orange})},
          force_(replay.add(example::Style{"force", example::colour::green})) {
        const example::Pen track = replay.add(example::Style{.colour = example::colour::slate});
        const auto end = static_cast<float>(track_limit) + half_width;
        replay.backdrop().box(track, {-end, -0.2f}, {end, -0.15f});
        for (const float x : {-end - 0.05f, end}) replay.backdrop().box(track, {x, -0.2f}, {x + 0.05f, 0.1f});
    }

    /// Until a pole falls, or for `actions`.
    void film(const tactica::neat::Genome& genome, const std::string& caption, int actions) {
        Network network(genome);
        Cart cart;
        for (int action = 0; action < actions && !has_failed(cart); ++action) {
            const double force = act(network, cart);
            seconds_ += static_cast<float>(seconds_per_action);
            draw(replay_->frame(seconds_, caption), cart, force);
        }
        seconds_ += 0.5f;
    }

private:
    static constexpr float half_width = 0.25f;

    void draw(example::Drawing& frame, const Cart& cart, double force) const {
        const glm::vec2 centre(cart.position, 0);
        frame.box(cart_, centre - glm::vec2(half_width, 0.15f), centre + glm::vec2(half_width, 0));
        for (std::size_t pole = 0; pole < 2; ++pole) {
            const auto [sine, cosine] = sine_cosine(cart.angles[pole]);
            const glm::vec2 hinge = centre + glm::vec2(pole == 0 ? -0.1f : 0.1f, 0);
            const glm::vec2 tip =
                hinge + glm::vec2(sine, cosine) * static_cast<float>(2 * half_lengths[pole]);
            frame.line(poles_[pole], hinge, tip);
            frame.disc(poles_[pole], tip, 0.02f);
        }
        frame.line(force_, centre + glm::vec2(0, -0.3f), centre + glm::vec2(force / top_force, -0.3f));
    }

    example::Replay* replay_;
    example::Pen cart_;
    std::array<example::Pen, 2> poles_;
    example::Pen force_;
    float seconds_ = 0;
};

} // namespace poles
