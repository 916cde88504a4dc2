#pragma once

#include <tactica/core/vector.hpp>

namespace TACTICA_NAMESPACE::boids {

/// One steered body and its limits. steering.hpp has what it can do.
template <GlmVector Vec>
struct Agent {
    /// In metres. `advance` moves it.
    Vec position = Vec(0);
    /// In metres per second. `advance` changes it.
    Vec velocity = Vec(0);
    /// In metres per second; 0 to 1e9.
    float top_speed = 8;
    /// In metres per second squared; 1e-6 to 1e9.
    float top_acceleration = 20;
    /// How long it takes to make good most of a small error in velocity, in seconds; 1e-6 to 1e9. Keep it
    /// above the time step, or the agent shudders.
    float response_time = 0.2f;
    /// The gap that it likes to keep from obstacles, in metres; 1e-6 to 1e9.
    float clearance = 1.5f;
    /// How far ahead it looks for obstacles, and for a path that it has left, in seconds; 0 to 1000. Longer
    /// is smoother.
    float look_ahead = 0.5f;
    /// In metres per second, from 0 to `top_speed`. Above 0 it cannot stop, and circles where it would.
    float least_speed = 0;
    /// The fastest that its course and facing turn, in radians per second; 1e-6 to 1e9, or 0 for no limit.
    float turn_rate = 0;
    /// Where it points. `advance` turns it to the way that the agent moves, as a unit vector, and keeps it at
    /// rest. Zero starts from the velocity.
    Vec facing = Vec(0);
    /// How far `follow_path` may stray from the path, in metres; 0 to 1e9. More takes corners faster.
    float path_tolerance = 0.2f;
};

/// The same limits for an engine whose unit of length is not the metre. The position and the velocity are the
/// engine's own, and stay as they are.
template <GlmVector Vec>
[[nodiscard]] Agent<Vec> scaled(Agent<Vec> agent, float units_per_metre) noexcept {
    agent.top_speed *= units_per_metre;
    agent.top_acceleration *= units_per_metre;
    agent.clearance *= units_per_metre;
    agent.least_speed *= units_per_metre;
    agent.path_tolerance *= units_per_metre;
    return agent;
}

} // namespace TACTICA_NAMESPACE::boids
