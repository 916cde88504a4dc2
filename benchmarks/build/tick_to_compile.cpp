// The file whose compilation compile_time.cpp times.

#include <examples/battle/battle.hpp>

void tick(battle::Battle& game) {
    game.tick(1.0f / 30);
}
