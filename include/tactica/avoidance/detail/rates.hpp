#pragma once

#include <tactica/avoidance/settings.hpp>

namespace TACTICA_NAMESPACE::avoidance::detail {

/// A tick's settings, with most times as rates per second.
struct Rates {
    float tick = 0;
    float horizon = 0;
    float per_tick = 0;
    float per_horizon = 0;
    float per_parting = 0;
    float wall_horizon = 0;
    float push = 0;
    float sidestep = 0;

    Rates(const Settings& settings, float dt) noexcept
        : tick(dt), horizon(greater(settings.horizon, dt)), per_tick(1 / dt), per_horizon(1 / horizon),
          per_parting(1 / greater(parting_time, dt)), wall_horizon(greater(settings.wall_horizon, dt)),
          push(settings.push), sidestep(settings.sidestep) {}
};

} // namespace TACTICA_NAMESPACE::avoidance::detail
