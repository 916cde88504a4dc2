#pragma once

#include <tactica/core/detail/simd/scalar.hpp>
#include <tactica/core/vector.hpp>

namespace TACTICA_NAMESPACE::detail {

/// A rectangle on the ground, along the axes. The default holds nothing, and grows to what it first includes.
struct Box {
    glm::vec2 low = glm::vec2(3e38f);
    glm::vec2 high = glm::vec2(-3e38f);

    [[nodiscard]] static Box around(glm::vec2 centre, float reach) noexcept {
        return {centre - glm::vec2(reach), centre + glm::vec2(reach)};
    }

    void include(const Box& other) noexcept {
        low = glm::vec2(lesser(low.x, other.low.x), lesser(low.y, other.low.y));
        high = glm::vec2(greater(high.x, other.high.x), greater(high.y, other.high.y));
    }

    void include(glm::vec2 point) noexcept { include(Box{point, point}); }

    [[nodiscard]] bool overlaps(const Box& other) const noexcept {
        return lesser(lesser(high.x - other.low.x, other.high.x - low.x),
                      lesser(high.y - other.low.y, other.high.y - low.y)) >= 0;
    }

    [[nodiscard]] float squared_distance_to(const Box& other) const noexcept {
        const float x = greater(greater(other.low.x - high.x, low.x - other.high.x), 0.0f);
        const float y = greater(greater(other.low.y - high.y, low.y - other.high.y), 0.0f);
        return x * x + y * y;
    }

    /// In the point's precision.
    template <GlmVector Vec>
    [[nodiscard]] ScalarOf<Vec> squared_distance_to(const Vec& point) const noexcept {
        using T = ScalarOf<Vec>;
        const T x = greater(greater(T{low.x} - point.x, point.x - T{high.x}), T{0});
        const T y = greater(greater(T{low.y} - point.y, point.y - T{high.y}), T{0});
        return x * x + y * y;
    }
};

} // namespace TACTICA_NAMESPACE::detail
