#pragma once

#include <tactica/core/navigator.hpp>
#include <tactica/core/result.hpp>
#include <tactica/navigation/follower.hpp>

namespace TACTICA_NAMESPACE::navigation {

/// The velocity that takes a unit at `position` along its path for the next `dt` seconds. It plans when it
/// has no path, has strayed from it or meets a wall. `scratch` may be shared by all units of a thread. Bad
/// settings, and a position, goal or `dt` that is not finite, are refused.
[[nodiscard]] Result<glm::vec2> follow(Follower& follower, glm::vec2 position, float dt,
                                       NavigatorRef navigator, Path& scratch,
                                       const FollowSettings& settings = {});

} // namespace TACTICA_NAMESPACE::navigation

#ifndef TACTICA_COMPILED
#include <tactica/navigation/follow.ipp>
#endif
