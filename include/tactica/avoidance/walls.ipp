#pragma once

#include <tactica/avoidance/walls.hpp>
#include <tactica/core/detail/validation.hpp>

#include <cstddef>
#include <span>

namespace TACTICA_NAMESPACE::avoidance {

namespace detail {

/// `others` is how many walls stay beside these.
[[nodiscard]] inline Result<> validate(std::span<const Wall> walls, std::size_t others = 0) noexcept {
    constexpr float limit = largest_size;
    const auto fits = [](const glm::vec2& point) {
        return detail::is_finite(point) && detail::largest_component(point) <= limit;
    };
    Validation validation;
    validation.at_most("the number of walls", others + walls.size(), std::size_t{1} << 24);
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

} // namespace detail

TACTICA_DETAIL_HEAVY Result<> Walls::assign(std::span<const Wall> walls) {
    if (const Result<> valid = detail::validate(walls); !valid) return valid;
    sets_.build(walls);
    return {};
}

TACTICA_DETAIL_HEAVY Result<> Walls::assign_tile(std::uint32_t tile, std::span<const Wall> walls,
                                                 std::uint32_t layers) {
    detail::Validation validation;
    validation.at_most("tile", tile, 0xffff)
        .passes(detail::validate(walls, size() - sets_.size_of(tile, layers)));
    if (validation.result()) sets_.replace(tile, layers, walls);
    return validation.result();
}

TACTICA_DETAIL_HEAVY void Walls::draw(DebugDraw show, std::uint32_t layers) const {
    const detail::Box everywhere = detail::Box::around(glm::vec2(0), detail::largest_coordinate);
    sets_.for_each(everywhere, layers, [&](const detail::Segment& wall) {
        detail::Pen{show, DebugCategory::wall}.line(wall.from, wall.to);
        return true;
    });
}

} // namespace TACTICA_NAMESPACE::avoidance
