#pragma once

// How a loose unit gets to the goal of its task.

#include <tactica/core/detail/spatial/box.hpp>
#include <tactica/navigation/follow.hpp>
#include <tactica/rts/detail/tick.hpp>

namespace TACTICA_NAMESPACE::rts::detail {

/// What a loose unit does for one update.
struct Stride {
    enum class Kind : std::uint8_t { moving, waiting_for_path, arrived, blocked };

    Kind kind = Kind::moving;
    glm::vec2 velocity = glm::vec2(0);
};

inline void stop_walking(State& state, std::uint32_t unit) noexcept {
    state.loose[unit].walker = {};
    state.loose[unit].is_at_rest = false;
}

inline void start_walking(State& state, std::uint32_t unit) noexcept {
    stop_walking(state, unit);
    state.loose[unit].walker = {{.goal = state.loose[unit].agenda.current.goal}, true};
}

[[nodiscard]] inline Stride walk_on(Tick& tick, std::uint32_t unit) {
    Loose& loose = tick.state.loose[unit];
    navigation::Follower& follower = loose.walker.follower;
    const KindSettings& kind = tick.state.kind_of(unit);
    const glm::vec2 position = tick.state.bodies[unit].position;
    if (loose.is_at_rest) return {Stride::Kind::arrived};
    if (follower.path.count == 0 && !tick.terrain.is_open() && !tick.budget.take(search_cost))
        return {Stride::Kind::waiting_for_path,
                detail::limited((follower.goal - position) / tick.period(), kind.speed)};
    Guide guide = tick.guide_of(unit);
    const auto velocity = navigation::follow(
        follower, position, tick.period(), guide.lend(), tick.scratch.path,
        {.speed = kind.speed, .arrival_distance = kind.radius / 2, .stray_distance = 8 * kind.radius});
    if (!velocity || follower.progress == navigation::Progress::unreachable) return {Stride::Kind::blocked};
    return {follower.progress == navigation::Progress::arrived ? Stride::Kind::arrived : Stride::Kind::moving,
            *velocity};
}

/// Replaces `path` with the way that it has yet to go.
inline void way_of_walker(const State& state, std::uint32_t unit, Path& path) {
    const auto ahead = state.loose[unit].walker.follower.points_ahead();
    path.points.assign(ahead.begin(), ahead.end());
    if (!ahead.empty()) path.points[0] = state.bodies[unit].position;
}

} // namespace TACTICA_NAMESPACE::rts::detail
