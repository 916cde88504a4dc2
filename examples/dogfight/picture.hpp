#pragma once

#include "examples/dogfight/dogfight.hpp"
#include "examples/support/replay.hpp"

#include <string>

namespace dogfight {

class Picture {
public:
    example::Replay replay{{.title = "Dogfight", .low = -corner, .high = corner}};

    explicit Picture(const Dogfight& fight) {
        replay.note("A flock chases the rocket through asteroids while the planets pull at it. The turret "
                    "fires at where a ship is about to be.");
        for (const auto& planet : fight.planets()) {
            replay.backdrop().disc(pull_, planet.centre, planet.fade_radius);
            replay.backdrop().disc(pull_, planet.centre, planet.full_radius);
            replay.backdrop().disc(planet_, planet.centre, planet.solid_radius);
        }
    }

    void draw(const Dogfight& fight, float seconds) {
        example::Drawing& frame = replay.frame(seconds, "Hits: " + std::to_string(fight.tally.hits) + " of " +
                                                            std::to_string(fight.tally.shots));
        for (std::size_t i = fight.planets().size(); i < fight.rocks.size(); ++i) {
            frame.disc(asteroid_, fight.rocks[i].centre, fight.rocks[i].radius);
        }
        for (const Ship& ship : fight.ships) {
            if (ship.grounded <= 0) frame.dart(ship_, ship.position, 1.2f * ship_radius, ship.velocity);
        }
        for (const Ship& ship : fight.ships) {
            if (ship.grounded > 2.5f) frame.disc(blast_, ship.position, 1 + 5 * (3 - ship.grounded));
        }
        frame.dart(rocket_, fight.rocket.position, 2.2f, fight.rocket.velocity);
        frame.unit(turret_, fight.turret, 2, fight.barrel);
        for (const Bolt& bolt : fight.bolts) {
            frame.line(turret_, bolt.position - bolt.velocity * 0.06f, bolt.position);
            frame.disc(mark_, bolt.mark, 1.2f);
        }
    }

private:
    example::Pen ship_ = replay.add({.name = "ship", .colour = example::colour::blue});
    example::Pen rocket_ = replay.add({.name = "rocket", .colour = example::colour::orange});
    example::Pen asteroid_ = replay.add({.name = "asteroid", .colour = example::colour::grey});
    example::Pen planet_ = replay.add({.name = "planet", .colour = example::colour::green, .opacity = 0.7f});
    example::Pen pull_ = replay.add({.name = "its pull", .colour = example::colour::green, .opacity = 0.06f});
    example::Pen turret_ = replay.add({.name = "turret", .colour = example::colour::red});
    example::Pen mark_ = replay.add({.name = "its aim", .colour = example::colour::red, .is_filled = false});
    example::Pen blast_ =
        replay.add({.name = "ship lost", .colour = example::colour::yellow, .is_filled = false});
};

} // namespace dogfight
