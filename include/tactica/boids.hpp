#pragma once

// Flocks, and steering for single agents.

#include <tactica/boids/agent.hpp>
#include <tactica/boids/flock.hpp>
#include <tactica/boids/settings.hpp>
#include <tactica/boids/steering.hpp>
#include <tactica/boids/surroundings.hpp>
