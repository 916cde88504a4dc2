#pragma once

#include <tactica/core/detail/validation.hpp>
#include <tactica/navigation/detail/following.hpp>
#include <tactica/navigation/follow.hpp>

namespace TACTICA_NAMESPACE::navigation {

TACTICA_DETAIL_HEAVY Result<glm::vec2> follow(Follower& follower, glm::vec2 position, float dt,
                                              NavigatorRef navigator, Path& scratch,
                                              const FollowSettings& settings) {
    const detail::FollowedPath& path = follower.path;
    detail::Validation validation;
    validation.finite("position", position)
        .finite("goal", follower.goal)
        .at_least("dt", dt, 0)
        .at_least("speed", settings.speed, 0)
        .at_least("arrival_distance", settings.arrival_distance, 0)
        .above("stray_distance", settings.stray_distance, 0)
        .above("patience", settings.patience, 0)
        .that(path.count == 0 ||
                  (path.count <= path.points.size() && path.next > 0 && path.next < path.count),
              "the follower's path is damaged");
    if (!validation.result()) return validation.result().error();
    if (dt == 0) return glm::vec2(0);
    return detail::Following(follower.path, position, dt, navigator, scratch, settings)
        .step(follower.goal, follower.progress);
}

} // namespace TACTICA_NAMESPACE::navigation
