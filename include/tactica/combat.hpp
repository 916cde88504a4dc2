#pragma once

// Whom to attack, how to fight, and learning which choices win (van der Heijden, Bakkes and Spronck,
// "Dynamic Formations in Real-Time Strategy Games", 2008).

#include <tactica/combat/commander.hpp>
#include <tactica/combat/learner.hpp>
