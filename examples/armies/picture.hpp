#pragma once

// How the armies are drawn: a colour for each company.

#include "examples/support/draw_debug.hpp"
#include "examples/support/draw_map.hpp"
#include "examples/support/replay.hpp"
#include "host.hpp"

#include <string>
#include <vector>

class Picture {
public:
    example::Replay replay;

    explicit Picture(glm::vec2 size) : replay({.title = "Armies", .high = size}) {
        namespace colour = example::colour;
        for (const std::uint32_t each : {colour::blue, colour::orange, colour::green, colour::yellow,
                                         colour::pink, colour::red, colour::white}) {
            companies_.push_back(replay.add({.colour = each}));
        }
    }

    /// `front` is the line that the player drew, if any.
    void draw(float seconds, const std::string& caption, const Host& host,
              const std::vector<glm::vec2>& front) {
        example::Drawing& frame = replay.frame(seconds, caption);
        example::draw(frame, wall_, host.map);
        if (!front.empty()) frame.path(front_, front);
        for (std::size_t i = 0; i < host.companies.size(); ++i) {
            const tactica::formation::Formation& company = host.companies[i];
            for (std::size_t member = 0; member < company.size(); ++member) {
                frame.disc(companies_[i % companies_.size()], host.soldiers[company.post(member).id].position,
                           Host::radius);
            }
            frame.dart(leader_, company.leader(), 0.7f, company.facing());
        }
        for (const tactica::formation::Formation& company : host.companies) company.draw(overlay_.on(frame));
    }

private:
    example::Pen wall_ = replay.add({.name = "wall", .colour = example::colour::slate});
    example::Pen front_ =
        replay.add({.name = "drawn front", .colour = example::colour::white, .opacity = 0.5f});
    example::Pen leader_ = replay.add({.name = "virtual leader", .colour = example::colour::grey});
    example::Overlay overlay_{
        replay,
        {{tactica::DebugCategory::path, {.name = "path", .colour = example::colour::grey, .opacity = 0.6f}}}};
    std::vector<example::Pen> companies_;
};
