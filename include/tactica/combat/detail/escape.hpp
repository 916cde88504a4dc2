#pragma once

// Which way a unit withdraws. Every threat pushes it straight away, some harder than others, and it goes
// along the sum. Between enemies the pushes cancel, and the way out is to the side.

#include <tactica/combat/detail/front.hpp>

#include <cstdint>

namespace TACTICA_NAMESPACE::combat::detail {

class Pushes {
public:
    /// `out` is a unit vector.
    void add(glm::vec2 out, float strength) noexcept {
        sum_ += out * strength;
        total_ += strength;
        if (strength <= strongest_) return;
        strongest_ = strength;
        from_strongest_ = out;
    }

    [[nodiscard]] float strongest() const noexcept { return strongest_; }

    /// A unit vector, or zero if nothing pushes.
    [[nodiscard]] glm::vec2 direction() const noexcept {
        if (total_ == 0) return glm::vec2(0);
        const glm::vec2 mean = sum_ / total_;
        if (detail::length_squared(mean) >= square(cancelled_push)) return mean / detail::length(mean);
        return left_of(from_strongest_) * (detail::cross(from_strongest_, mean) < 0 ? -1.0f : 1.0f);
    }

private:
    glm::vec2 sum_ = glm::vec2(0);
    float total_ = 0;
    glm::vec2 from_strongest_ = glm::vec2(0);
    float strongest_ = 0;
};

/// Each threat in sight pushes by the inverse cube of its distance, so one that is close outweighs a whole
/// rank that is several times as far.
[[nodiscard]] inline Pushes pushes_by_nearness(const Front& front, const Surroundings& around,
                                               std::uint32_t ordinal) {
    const Fighter& unit = front.fighter(ordinal);
    const float sight = front.sight_of(unit);
    Pushes pushes;
    front.any_within(around, unit.position, sight, Extent::body, [&](std::uint32_t other) {
        const Fighter& enemy = front.fighter(other);
        if (!front.is_threat(enemy, unit)) return false;
        const Bearing bearing = bearing_of(unit, enemy, ordinal, other);
        const float apart = bearing.distance - (half_diagonal_of(unit) + half_diagonal_of(enemy));
        const float nearness = sight / greater(apart, greater(sight * least_share_of_sight, 1e-30f));
        pushes.add(-bearing.toward, nearness * nearness * nearness);
        return false;
    });
    return pushes;
}

/// Each threat pushes by how deep the unit stands in its range.
[[nodiscard]] inline Pushes pushes_by_depth(const Front& front, const Surroundings& around,
                                            std::uint32_t ordinal) {
    const Fighter& unit = front.fighter(ordinal);
    const float clearance = unit.radius + front.settings.border_margin;
    Pushes pushes;
    front.any_within(around, unit.position, clearance, Extent::reach, [&](std::uint32_t other) {
        const Fighter& enemy = front.fighter(other);
        const Bearing bearing = bearing_of(unit, enemy, ordinal, other);
        const float depth = clearance + enemy.reach - bearing.distance;
        if (depth > 0 && front.is_threat(enemy, unit)) pushes.add(-bearing.toward, depth);
        return false;
    });
    return pushes;
}

} // namespace TACTICA_NAMESPACE::combat::detail
