#include "examples/dogfight/dogfight.hpp"
#include "examples/dogfight/picture.hpp"
#include "examples/support/arguments.hpp"

#include <cstdio>

int main(int argc, char** argv) {
    int ships = 150;
    int asteroids = 40;
    int seconds = 60;
    bool aims_straight = false;
    example::Arguments arguments("dogfight",
                                 "A flock of ships chases a rocket among planets and asteroids, under fire.");
    arguments.number("--ships", ships, 1, 1000, "how many ships fly");
    arguments.number("--asteroids", asteroids, 0, 100, "how many asteroids drift");
    arguments.number("--seconds", seconds, 1, 300, "how long it lasts");
    arguments.flag("--no-lead", aims_straight, "the turret fires at where a ship is, not where it will be");
    if (const auto status = arguments.parse(argc, argv)) return *status;

    dogfight::Dogfight fight(ships, asteroids, !aims_straight, arguments.seed);
    dogfight::Picture picture(fight);
    double distance = 0;
    double samples = 0;
    for (int tick = 0; tick < seconds * 60; ++tick) {
        if (tick % 4 == 0) picture.draw(fight, static_cast<float>(tick) * dogfight::dt);
        if (const auto result = fight.tick(); !result) return arguments.refuse(result.error().message);
        for (const dogfight::Ship& ship : fight.ships) {
            if (ship.grounded > 0) continue;
            distance += glm::distance(ship.position, fight.rocket.position);
            ++samples;
        }
    }

    std::printf("%d ships chased the rocket for %d s, on average %.0f m behind it.\n", ships, seconds,
                distance / samples);
    std::printf("Among %d asteroids and %zu planets, %d crashed.\n", asteroids, fight.planets().size(),
                fight.tally.crashes);
    std::printf("The turret hit with %d of %d shots.\n", fight.tally.hits, fight.tally.shots);
    if (const auto saved = picture.replay.save(arguments.out); !saved)
        return arguments.refuse(saved.error().message);
    return 0;
}
