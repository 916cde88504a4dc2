#pragma once

#include <tactica/core/navigator.hpp>
#include <tactica/formation/detail/geometry.hpp>

#include <optional>

namespace TACTICA_NAMESPACE::formation::detail {

/// The caller's navigator, with its answers checked before they are trusted.
class Terrain {
public:
    explicit Terrain(NavigatorRef navigator) noexcept : navigator_(navigator) {}

    [[nodiscard]] bool is_open() const noexcept { return navigator_.is_open_ground(); }

    [[nodiscard]] bool sees(glm::vec2 from, glm::vec2 to) const {
        return is_open() || !navigator_.walk(from, to).is_blocked;
    }

    /// How far one can walk along the unit vector `way`, up to `limit`.
    [[nodiscard]] float room(glm::vec2 from, glm::vec2 way, float limit) const {
        if (is_open()) return limit;
        const Walk walk = navigator_.walk(from, from + way * limit);
        if (!walk.is_blocked) return limit;
        return is_within(walk.end, world_limit) ? clamped(detail::dot(walk.end - from, way), 0, limit) : 0;
    }

    /// The walkable point nearest `point`, if it is within `limit`.
    [[nodiscard]] std::optional<glm::vec2> ground_near(glm::vec2 point, float limit) const {
        const std::optional<glm::vec2> ground = navigator_.nearest_point(point);
        if (!ground || !is_within(*ground, world_limit)) return std::nullopt;
        return detail::distance(*ground, point) <= limit ? ground : std::nullopt;
    }

    [[nodiscard]] glm::vec2 grounded(glm::vec2 point) const {
        return ground_near(point, world_limit).value_or(point);
    }

    /// Unless it is absent, the path has two points or more.
    [[nodiscard]] Reach find_path(glm::vec2 from, glm::vec2 to, Path& path) const {
        const Reach reach = navigator_.find_path(from, to, path);
        if (reach == Reach::absent || path.points.empty()) return Reach::absent;
        for (const glm::vec2& point : path.points) {
            if (!is_within(point, 2 * world_limit)) return Reach::absent;
        }
        if (path.points.size() == 1) path.points.insert(path.points.begin(), from);
        return reach;
    }

    /// Whether `to` can be reached on foot within `limit`. `path` is scratch.
    [[nodiscard]] bool is_near_on_foot(glm::vec2 from, glm::vec2 to, float limit, Path& path) const {
        return find_path(from, to, path) == Reach::complete && length_of(path.points) <= limit;
    }

private:
    NavigatorRef navigator_;
};

} // namespace TACTICA_NAMESPACE::formation::detail
