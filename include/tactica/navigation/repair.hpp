#pragma once

#include <tactica/core/config.hpp>

#include <glm/vec2.hpp>

#include <cstdint>

namespace TACTICA_NAMESPACE::navigation {

/// What can be amiss with a face that is still taken as the ground that it covers.
enum class Flaw : std::uint8_t {
    zero_area,  ///< It covers nothing, and was left out.
    seam,       ///< One of its corners lay a hair from another, and was moved there.
    t_junction, ///< A corner lay in the middle of one of its sides, which was split there.
    overlap,    ///< It covers ground that another face covers too.
};

/// One flaw that `Mesh::from_polygons` mended.
struct Repair {
    /// What was amiss.
    Flaw flaw = Flaw::zero_area;
    /// The face that had it, counted from 0 in the order given.
    std::uint32_t face = 0;
    /// A point of the face that has the flaw.
    glm::vec2 place = glm::vec2(0);
};

} // namespace TACTICA_NAMESPACE::navigation
