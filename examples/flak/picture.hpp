#pragma once

#include "examples/flak/battery.hpp"
#include "examples/support/replay.hpp"

#include <array>
#include <cstddef>
#include <string>
#include <vector>

namespace flak {

/// Draws the fight from above, and below that from the side.
class Picture {
public:
    example::Replay replay{{.title = "Flak", .low = {-260, -330}, .high = {260, 230}}};

    explicit Picture(const Sky& sky) {
        replay.note("Five guns on a planetoid each follow one fighter by radar. They aim through the pull of "
                    "the planetoid and "
                    "its moon, hold fire while a rock is in the way, and Bullet flies their shells.");
        for (const auto view : views) {
            replay.backdrop().disc(planetoid_, view(vec3(0)), planetoid_radius);
            for (std::size_t i = Sky::moon + 1; i < sky.spheres.size(); ++i)
                replay.backdrop().disc(rock_, view(sky.spheres[i].centre), sky.spheres[i].radius);
        }
        replay.backdrop().label(text_, {-215, 215}, "from above");
        replay.backdrop().label(text_, {-215, -228}, "from the side");
    }

    void draw(const Sky& sky, const Wing& wing, const Battery& battery, float seconds) {
        example::Drawing& frame = replay.frame(seconds, "Hits: " + std::to_string(battery.hits) + " of " +
                                                            std::to_string(battery.spent));
        for (const auto view : views) {
            frame.disc(moon_, view(sky.spheres[Sky::moon].centre), sky.spheres[Sky::moon].radius);
            for (const Shell& shell : battery.shells) draw_shell(frame, shell, view);
            for (const Gun& gun : battery.guns) {
                frame.disc(gun_, view(gun.position), 3);
                frame.line(gun_, view(gun.position), view(gun.position + gun.barrel * (2 * barrel_length)));
            }
            for (const Fighter& fighter : wing.fighters) {
                const glm::vec2 place = view(fighter.agent.position);
                frame.dart(fighter_, place, 3 * fighter_radius,
                           view(fighter.agent.position + fighter.agent.velocity) - place);
                if (fighter.since_hit < 0.3f) frame.disc(burst_, place, fuse_radius + 20 * fighter.since_hit);
            }
        }
    }

private:
    using Projection = glm::vec2 (*)(const vec3&);
    static constexpr std::array<Projection, 2> views{
        [](const vec3& at) { return glm::vec2(at.x, at.y); },
        [](const vec3& at) { return glm::vec2(at.x, at.z - 280); }};

    void draw_shell(example::Drawing& frame, const Shell& shell, Projection view) const {
        std::vector<glm::vec2> points;
        for (std::size_t i = 0; i < shell.trail.size(); i += 10) points.push_back(view(shell.trail[i]));
        points.push_back(view(shell.trail.back()));
        frame.path(trail_, points);
        frame.disc(shell_, points.back(), 1.3f);
    }

    example::Pen fighter_ = replay.add({.name = "fighter", .colour = example::colour::blue});
    example::Pen gun_ = replay.add({.name = "gun", .colour = example::colour::red});
    example::Pen shell_ = replay.add({.name = "shell", .colour = example::colour::orange});
    example::Pen trail_ = replay.add({.colour = example::colour::orange, .opacity = 0.3f});
    example::Pen burst_ = replay.add({.name = "hit", .colour = example::colour::yellow, .is_filled = false});
    example::Pen planetoid_ =
        replay.add({.name = "planetoid", .colour = example::colour::green, .opacity = 0.6f});
    example::Pen moon_ = replay.add({.name = "moon", .colour = example::colour::white, .opacity = 0.8f});
    example::Pen rock_ = replay.add({.name = "rock", .colour = example::colour::grey, .opacity = 0.7f});
    example::Pen text_ = replay.add({.colour = example::colour::grey});
};

} // namespace flak
