#pragma once

#include <tactica/combat/detail/columns.hpp>
#include <tactica/core/debug_shape.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::combat::detail {

/// `index_of(id)` gives a target's index in `positions`, or `IdMap::absent` if it is gone.
inline void draw_targets(const GroundColumns& positions, std::span<const std::uint64_t> targets,
                         const auto& index_of, const DebugDraw& show) {
    const Pen pen{show, DebugCategory::target};
    for (std::size_t unit = 0; unit < targets.size(); ++unit) {
        if (targets[unit] == no_target) continue;
        const std::uint32_t enemy = index_of(targets[unit]);
        if (enemy != IdMap::absent) pen.line(positions.at(unit), positions.at(enemy));
    }
}

inline void draw_route(glm::vec2 position, const Route& route, const DebugDraw& show) {
    const Pen pen{show, DebugCategory::path};
    if (route.corner_count > 0) pen.line(position, route.corner);
    if (route.corner_count > 1) pen.line(route.corner, route.next_corner);
}

} // namespace TACTICA_NAMESPACE::combat::detail
