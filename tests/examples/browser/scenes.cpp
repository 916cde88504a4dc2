// Writes the same three balls as a flat replay and as a 3D one, for mouse.js.

#include "examples/support/replay.hpp"

int main() {
    for (const bool is_3d : {false, true}) {
        example::Replay::Settings settings{.title = "balls", .low = glm::vec2(-100), .high = glm::vec2(100)};
        if (is_3d) settings.z_range = glm::vec2(-100, 100);
        example::Replay replay(settings);
        replay.backdrop().disc(replay.add({"", 0x00ff00}), glm::vec3(0, 0, 50), 10);
        const example::Pen blue = replay.add({"", 0x0000ff});
        replay.add(example::Track{replay.add({"", 0xff0000}), 10, 1, {{0, 0, 0}, {20, 0, 0}, {80, 0, 0}}});
        for (const float seconds : {0.0f, 1.5f, 2.0f})
            replay.frame(seconds).disc(blue, glm::vec3(0, 0, -50), 5);
        if (!replay.save(is_3d ? "space.html" : "flat.html")) return 1;
    }
}
