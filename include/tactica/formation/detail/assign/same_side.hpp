#pragma once

#include <tactica/formation/detail/assign/tuning.hpp>
#include <tactica/formation/detail/terrain.hpp>

#include <algorithm>

namespace TACTICA_NAMESPACE::formation::detail {

/// `goal`, or else the nearest free ground to it. If that is a long way round from `anchor`, it is where the
/// straight walk from there meets the wall. `width` is the formation's, and `path` is scratch.
[[nodiscard]] inline glm::vec2 on_same_side(glm::vec2 anchor, glm::vec2 goal, float width,
                                            const Terrain& terrain, Path& path) {
    anchor = terrain.grounded(anchor);
    const glm::vec2 ground = terrain.grounded(goal);
    if (terrain.sees(anchor, ground)) return ground;
    const float direct = detail::distance(anchor, goal);
    if (terrain.is_near_on_foot(anchor, ground, tuning::army_detour * direct + width, path)) return ground;
    const glm::vec2 way = direction_or(goal - anchor, glm::vec2(1, 0));
    return anchor + way * (std::max)(terrain.room(anchor, way, direct) - width / 2, 0.0f);
}

} // namespace TACTICA_NAMESPACE::formation::detail
