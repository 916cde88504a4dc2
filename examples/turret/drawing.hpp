#pragma once

#include "examples/support/replay.hpp"
#include "range.hpp"

namespace range {

class Recorder {
public:
    Recorder();

    void record(float seconds, const World& world);

    example::Replay replay;

private:
    void draw_booth(example::Drawing& drawing, glm::vec2 origin, const Booth& booth, const Body& drone) const;
    void draw_mortar(example::Drawing& drawing, const Mortar& mortar, const Body& truck) const;

    example::Pen gun_, shot_, target_, hit_, low_arc_, high_arc_, frame_, text_;
};

} // namespace range
