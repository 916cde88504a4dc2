#pragma once

#include <tactica/avoidance/detail/neighbours.hpp>
#include <tactica/core/debug_shape.hpp>

#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::avoidance::detail {

inline void draw_neighbours(const Bodies& crowd, const Neighbours& neighbours, const DebugDraw& show) {
    const Pen pen{show, DebugCategory::neighbour};
    for (std::size_t slot = 0; slot < crowd.size(); ++slot) {
        for (const std::uint32_t other : neighbours.of(slot))
            pen.line(crowd.bodies[slot].position(), crowd.bodies[other].position());
    }
}

} // namespace TACTICA_NAMESPACE::avoidance::detail
