#pragma once

// Which way a unit withdraws. Every threat pushes it straight away, some harder than others, and it goes
// along the sum. Between enemies the pushes cancel, and the way out is to the side.

#include <tactica/combat/detail/front.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace TACTICA_NAMESPACE::combat::detail {

class Escape {
public:
    /// By nearness, the threats in sight push. By depth, those that have the unit in range do.
    Escape(const Front& front, const Surroundings& around, std::uint32_t ordinal, Falloff falloff)
        : front_(front), around_(around), unit_(front.fighter(ordinal)), ordinal_(ordinal), falloff_(falloff),
          extent_(falloff == Falloff::by_depth ? Extent::reach : Extent::body),
          disc_{unit_.position, falloff == Falloff::by_depth ? unit_.radius + front.settings.border_margin
                                                             : front.sight_of(unit_)} {
        const bool needs_care = front.callbacks.can_target || front.columns.has_footprints;
        for (const std::uint32_t root : around.trees()) {
            front.forest().any_leaf_within(root, disc_, extent_, [&](const BoxNode& leaf) {
                needs_care ? add_with_care(leaf)
                           : add(front.forest().columns_of(leaf, extent_), front.forest().armed_in(leaf));
                return false;
            });
        }
    }

    [[nodiscard]] float strongest() const noexcept {
        return folded(sums_.strongest, [](float a, float b) { return greater(a, b); });
    }

    /// A unit vector, or zero if nothing pushes.
    [[nodiscard]] glm::vec2 direction() const {
        const auto plus = [](float a, float b) { return a + b; };
        const float total = folded(sums_.total, plus);
        if (total == 0) return glm::vec2(0);
        const glm::vec2 mean = glm::vec2(folded(sums_.x, plus), folded(sums_.y, plus)) / total;
        if (detail::length_squared(mean) >= square(cancelled_push)) return mean / detail::length(mean);
        const glm::vec2 side = left_of(from_nearest_threat());
        return detail::dot(side, mean) < 0 ? -side : side;
    }

private:
    /// In pairs, which is quicker than in a row.
    [[nodiscard]] static float folded(const std::array<float, most_lanes>& parts,
                                      const auto& combine) noexcept {
        const auto quarter = [&](std::size_t i) {
            return combine(combine(parts[i], parts[i + 8]), combine(parts[i + 4], parts[i + 12]));
        };
        static_assert(most_lanes == 16);
        return combine(combine(quarter(0), quarter(2)), combine(quarter(1), quarter(3)));
    }

    void add(const LeafColumns& leaf, const float* weights) noexcept {
        TACTICA_DETAIL_DISPATCH(add_pushes<>)(leaf, weights, disc_, falloff_, sums_);
    }

    /// Asks of each enemy whether it can target the unit, and puts one with a footprint at its nearest point.
    void add_with_care(const BoxNode& leaf) {
        std::array<float, leaf_size> xs{}, ys{}, sizes{}, weights{};
        const Forest& forest = front_.forest();
        for (std::uint64_t bits = forest.slots_within(leaf, disc_.centre, disc_.radius, extent_); bits != 0;
             bits &= bits - 1) {
            const auto i = static_cast<std::uint32_t>(std::countr_zero(bits));
            const Fighter& enemy = front_.fighter(forest.ordinal_at(leaf.first + i));
            const glm::vec2 place =
                are_discs(unit_, enemy) ? enemy.position : unit_.position + line_between(unit_, enemy);
            xs[i] = place.x;
            ys[i] = place.y;
            sizes[i] = (extent_ == Extent::reach ? enemy.reach : enemy.radius) - half_diagonal_of(enemy) -
                       half_diagonal_of(unit_);
            weights[i] = front_.is_threat(enemy, unit_) ? 1.0f : 0.0f;
        }
        add({xs.data(), ys.data(), sizes.data(), leaf.count}, weights.data());
    }

    [[nodiscard]] glm::vec2 from_nearest_threat() const {
        const auto threatens = [&](std::uint32_t enemy) {
            return front_.is_threat(front_.fighter(enemy), unit_);
        };
        const std::uint32_t enemy =
            front_.nearest(around_, unit_.position, 8 * largest_number, threatens).ordinal;
        return enemy == nobody ? glm::vec2(1, 0)
                               : -bearing_of(unit_, front_.fighter(enemy), ordinal_, enemy).toward;
    }

    const Front& front_;
    const Surroundings& around_;
    const Fighter& unit_;
    std::uint32_t ordinal_;
    Falloff falloff_;
    Extent extent_;
    Disc disc_;
    PushSums sums_;
};

} // namespace TACTICA_NAMESPACE::combat::detail
