#pragma once

#include <tactica/avoidance/walls.hpp>
#include <tactica/core/detail/validation.hpp>

#include <cstddef>
#include <span>

namespace TACTICA_NAMESPACE::avoidance {

namespace detail {

[[nodiscard]] inline Result<> validate(std::span<const Wall> walls) noexcept {
    constexpr float limit = largest_size;
    const auto fits = [](const glm::vec2& point) {
        return detail::is_finite(point) && detail::largest_component(point) <= limit;
    };
    Validation validation;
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

} // namespace detail

TACTICA_DETAIL_HEAVY Result<> Walls::assign(std::span<const Wall> walls) {
    if (const Result<> valid = detail::validate(walls); !valid) return valid;
    tree_.build(walls);
    return {};
}

} // namespace TACTICA_NAMESPACE::avoidance
