#pragma once

#include <tactica/avoidance/detail/wall_tree.hpp>
#include <tactica/core/detail/validation.hpp>
#include <tactica/core/navigator.hpp>

#include <cstddef>
#include <span>

namespace TACTICA_NAMESPACE::avoidance {

/// A copy of a map's walls, indexed. Build it once, and share it between crowds and threads.
///
/// A wall with no clearance is a fence: it stops units a radius away on either side, and may be a single
/// point. A wall with a clearance is a border of walkable ground, as a mesh gives: it stops units that come
/// from its left, and brings back those that are slightly behind it. Borders meet at exactly equal ends.
class Walls {
public:
    /// Open ground.
    Walls() = default;

    /// Takes up to 16,777,216 walls, with coordinates and clearances of at most 1e9 in size.
    [[nodiscard]] static Result<Walls> create(std::span<const Wall> walls) {
        Walls made;
        if (const Result<> assigned = made.assign(walls); !assigned) return assigned.error();
        return made;
    }

    /// Replaces the walls after the map has changed, reusing memory.
    Result<> assign(std::span<const Wall> walls) {
        if (const Result<> valid = validate(walls); !valid) return valid;
        tree_.build(walls);
        return {};
    }

    [[nodiscard]] std::size_t size() const noexcept { return tree_.size(); }

private:
    friend class Crowd;

    [[nodiscard]] static Result<> validate(std::span<const Wall> walls) noexcept {
        constexpr float limit = detail::largest_size;
        const auto fits = [](const glm::vec2& point) {
            return detail::is_finite(point) && detail::largest_component(point) <= limit;
        };
        detail::Validation validation;
        validation.at_most("the number of walls", walls.size(), std::size_t{1} << 24);
        for (std::size_t i = 0; i < walls.size() && validation.result(); ++i) {
            const Wall& wall = walls[i];
            validation
                .that(fits(wall.from) && fits(wall.to), "wall ", i, " must have finite ends within ", limit,
                      " of the origin")
                .that(detail::is_finite(wall.clearance) && wall.clearance >= 0 && wall.clearance <= limit,
                      "wall ", i, " must have a clearance from 0 to ", limit, ", got ", wall.clearance);
        }
        return validation.result();
    }

    detail::WallTree tree_;
};

} // namespace TACTICA_NAMESPACE::avoidance
