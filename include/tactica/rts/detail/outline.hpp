#pragma once

// The shape of a building on open ground.

#include <tactica/core/navigator.hpp>
#include <tactica/formation/detail/oriented_box.hpp>
#include <tactica/rts/detail/state.hpp>

#include <array>
#include <limits>
#include <optional>

namespace TACTICA_NAMESPACE::rts::detail {

using formation::detail::OrientedBox;

/// Whether a straight line has a point in the box.
[[nodiscard]] inline bool meets(const Box& box, glm::vec2 from, glm::vec2 to) noexcept {
    Box line{from, from};
    line.include(to);
    const glm::vec2 middle = (box.low + box.high) * 0.5f;
    const glm::vec2 half = box.high - middle;
    const glm::vec2 along = to - from;
    return line.overlaps(box) && std::abs(detail::cross(along, middle - to)) <=
                                     half.x * std::abs(along.y) + half.y * std::abs(along.x);
}

/// All points that are nearer to a rectangle than `rounding`.
struct Outline {
    OrientedBox core{};
    float rounding = 0;

    /// It has some thickness, so that it has four walls.
    [[nodiscard]] static Outline of(const Site& site) noexcept {
        const glm::vec2 half = site.half_extent;
        const float least = least_thickness * greater(half.x, half.y);
        return {{site.position, site.facing, {greater(half.x, least), greater(half.y, least)}}, site.radius};
    }

    [[nodiscard]] Outline grown(float margin) const noexcept { return {core, rounding + margin}; }
    /// The rectangle round it.
    [[nodiscard]] OrientedBox box() const noexcept { return core.grown(rounding); }

    /// How far outside a point must be put, for the error of a float not to bring it back in.
    [[nodiscard]] float skin() const noexcept {
        return building_skin *
               (detail::largest_component(core.centre) + core.half.x + core.half.y + rounding);
    }

    [[nodiscard]] bool contains(glm::vec2 point) const noexcept {
        const glm::vec2 offset = local(point);
        return box().contains(point) &&
               !(is_off_corner(offset) && detail::distance(offset, in_core(offset)) >= rounding);
    }

    /// The share of a straight line after which it is first inside, if it ever is. A line that enters the box
    /// off a corner can get no further in without meeting the circle round that corner.
    [[nodiscard]] std::optional<float> entry(glm::vec2 from, glm::vec2 to) const noexcept {
        const std::optional<float> share = box().entry(from, to);
        if (!share) return std::nullopt;
        const glm::vec2 offset = local(from + (to - from) * *share);
        const glm::vec2 corner = in_core(offset) - offset;
        if (!is_off_corner(offset) || detail::length(corner) < rounding) return share;
        const glm::vec2 way = direction_or(local(to) - local(from), glm::vec2(0));
        const float along = detail::dot(way, corner);
        const float aside = std::abs(detail::cross(way, corner));
        if (along <= 0 || aside >= rounding) return std::nullopt;
        const float further = greater(along - std::sqrt(rounding * rounding - aside * aside), 0.0f);
        const float length = detail::distance(from, to);
        return further < (1 - *share) * length ? std::optional(*share + further / length) : std::nullopt;
    }

    /// The unit vector toward the nearest part of its edge, and on outward.
    [[nodiscard]] glm::vec2 way_out(glm::vec2 point) const noexcept {
        const glm::vec2 offset = local(point);
        const bool is_end = std::abs(offset.x) - core.half.x >= std::abs(offset.y) - core.half.y;
        const glm::vec2 side =
            is_end ? glm::vec2(offset.x < 0 ? -1 : 1, 0) : glm::vec2(0, offset.y < 0 ? -1 : 1);
        return rotated(is_off_corner(offset) ? direction_or(offset - in_core(offset), side) : side,
                       core.axis);
    }

    /// The point moved to just outside, along `way_out` or the normal of any side.
    [[nodiscard]] glm::vec2 put_out(glm::vec2 point, glm::vec2 way) const noexcept {
        const glm::vec2 own = formation::detail::in_frame(way, core.axis);
        const float edge = std::abs(own.x) * core.half.x + std::abs(own.y) * core.half.y + rounding + skin();
        return point + way * (edge - detail::dot(point - core.centre, way));
    }

    /// Clockwise, with each round corner as a few walls that touch it from outside.
    void add_walls(StdVector<Wall>& walls) const {
        // The tangents of 11.25 degrees, and the corner between those at 22.5 and 45.
        constexpr float first = 0.19891237f;
        const std::array<glm::vec2, 4> arc{
            {{first, 1}, {0.56645450f, 0.84775907f}, {0.84775907f, 0.56645450f}, {1, first}}};
        const std::size_t count = rounding > least_rounding * skin() ? arc.size() : 1;
        const auto corner = [&](std::size_t index) {
            const auto quarter = static_cast<int>(index / count % 4);
            if (count == 1) return box().corner(quarter);
            glm::vec2 out = arc[index % count];
            for (int turns = 0; turns < quarter; ++turns) out = -left_of(out);
            return core.corner(quarter) + rotated(out, core.axis) * rounding;
        };
        // Any clearance makes a wall one-sided, so that it lets out a unit that is inside.
        for (std::size_t i = 0; i < 4 * count; ++i)
            walls.push_back({corner(i), corner(i + 1), (std::numeric_limits<float>::min)()});
    }

private:
    [[nodiscard]] glm::vec2 local(glm::vec2 point) const noexcept {
        return formation::detail::in_frame(point - core.centre, core.axis);
    }
    [[nodiscard]] glm::vec2 in_core(glm::vec2 offset) const noexcept {
        return {std::clamp(offset.x, -core.half.x, core.half.x),
                std::clamp(offset.y, -core.half.y, core.half.y)};
    }
    [[nodiscard]] bool is_off_corner(glm::vec2 offset) const noexcept {
        return std::abs(offset.x) > core.half.x && std::abs(offset.y) > core.half.y;
    }
};

} // namespace TACTICA_NAMESPACE::rts::detail
