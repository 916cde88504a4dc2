// Intercept, boids and gravity together, under the Bullet physics engine.

#include "examples/flak/picture.hpp"
#include "examples/support/arguments.hpp"

#include <cstdio>

int main(int argc, char** argv) {
    int rocks = 24;
    int seconds = 45;
    bool ignores_gravity = false;
    example::Arguments arguments("flak",
                                 "Guns on a planetoid fire at a wing of fighters. Bullet flies the shells.");
    arguments.number("--rocks", rocks, 0, 60, "how many rocks lie along the fighters' way");
    arguments.number("--seconds", seconds, 1, 300, "how long it lasts");
    arguments.flag("--no-allowance", ignores_gravity, "the guns aim as if nothing pulled at their shells");
    if (const auto status = arguments.parse(argc, argv)) return *status;

    tactica::Random random(arguments.seed);
    flak::Sky sky(rocks, random);
    flak::Wing wing;
    flak::Battery battery(!ignores_gravity);
    flak::Picture picture(sky);
    for (int tick = 0; tick < seconds * 60; ++tick) {
        const float now = static_cast<float>(tick) * flak::dt;
        sky.move_moon(now);
        if (const auto fired = battery.aim_and_fire(sky, wing, now, random); !fired)
            return arguments.refuse(fired.error().message);
        if (tick % 4 == 0) picture.draw(sky, wing, battery, now);
        battery.fly_shells(sky, now);
        if (const auto flown = wing.fly(sky); !flown) return arguments.refuse(flown.error().message);
        battery.burst_shells(sky, wing);
    }

    std::printf("%d of %d shells burst within %.0f m of a fighter.\n", battery.hits, battery.spent,
                double{flak::fuse_radius});
    std::printf("Among %d rocks, the fighters crashed %d times.\n", rocks, wing.crashes);
    const auto saved = picture.replay.save(arguments.out);
    return saved ? 0 : arguments.refuse(saved.error().message);
}
