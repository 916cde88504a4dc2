// Searches one leaf of the forest, a unit in each lane. The columns can be read a register past `count`.

namespace TACTICA_NAMESPACE::combat::detail::TACTICA_DETAIL_SET {

template <class L>
[[nodiscard]] TACTICA_DETAIL_INLINE L squared_distances(const float* xs, const float* ys,
                                                        glm::vec2 point) noexcept {
    const L x = detail::load<L>(xs) - L(point.x);
    const L y = detail::load<L>(ys) - L(point.y);
    return x * x + y * y;
}

/// A bit for each unit within `distance` of `point`, plus its size if `sizes` is given. Those from `count` on
/// mean nothing.
template <class L = Lanes<float>>
[[nodiscard]] std::uint64_t find_within(const float* xs, const float* ys, const float* sizes,
                                        std::uint32_t count, glm::vec2 point, float distance) noexcept {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < count; i += lane_count<L>) {
        const L limit = sizes != nullptr ? L(distance) + detail::load<L>(sizes + i) : L(distance);
        bits |= std::uint64_t{detail::mask_bits(detail::squared_distances<L>(xs + i, ys + i, point) <=
                                                limit * limit)}
                << i;
    }
    return bits;
}

/// A bit for each unit ahead whose body may reach into the strip. Those from `count` on mean nothing.
template <class L = Lanes<float>>
[[nodiscard]] std::uint64_t find_in_strip(const LeafColumns& leaf, const Strip& strip) noexcept {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < leaf.count; i += lane_count<L>) {
        const L x = detail::load<L>(leaf.xs + i) - L(strip.start.centre.x);
        const L y = detail::load<L>(leaf.ys + i) - L(strip.start.centre.y);
        const L along = L(strip.heading.x) * x + L(strip.heading.y) * y;
        const L aside = detail::absolute(L(strip.heading.x) * y - L(strip.heading.y) * x);
        const L touching = L(strip.start.radius) + detail::load<L>(leaf.sizes + i);
        bits |= std::uint64_t{detail::mask_bits(along > L(0.0f) && aside < touching &&
                                                along - touching <= L(strip.length))}
                << i;
    }
    return bits;
}

/// The index of the least; of equals, the first.
template <class L = Lanes<float>>
[[nodiscard]] std::uint32_t first_least(const LeafDistances& distances, std::uint32_t count) noexcept {
    L lanes(beyond_all);
    for (std::size_t i = 0; i < count; i += lane_count<L>)
        lanes = detail::lesser(lanes, detail::load<L>(&distances[i]));
    const L least(detail::least_lane(lanes));
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < count; i += lane_count<L>) {
        bits |= std::uint64_t{detail::mask_bits(detail::load<L>(&distances[i]) <= least)} << i;
    }
    return static_cast<std::uint32_t>(std::countr_zero(bits));
}

/// Fills in the distances, and returns `first_least` of them. With `only`, units whose bodies do not touch
/// that disc count as beyond all.
template <class L = Lanes<float>>
[[nodiscard]] std::uint32_t measure_leaf(const LeafColumns& leaf, glm::vec2 point, const Disc* only,
                                         LeafDistances& distances) noexcept {
    L lanes_left = L(to_float(leaf.count)) - detail::lane_numbers<L>();
    for (std::size_t i = 0; i < leaf.count; i += lane_count<L>) {
        LaneMask<L> counts = lanes_left > L(0.0f);
        if (only != nullptr) {
            const L limit = L(only->radius) + detail::load<L>(leaf.sizes + i);
            counts = counts &&
                     detail::squared_distances<L>(leaf.xs + i, leaf.ys + i, only->centre) <= limit * limit;
        }
        const L squared = detail::squared_distances<L>(leaf.xs + i, leaf.ys + i, point);
        detail::store(&distances[i], detail::select(counts, squared, L(beyond_all)));
        lanes_left -= L(to_float(lane_count<L>));
    }
    return detail::first_least<L>(distances, leaf.count);
}

/// Adds the pushes of the units that come within the disc, on its centre. `weights` is 1 for each that
/// pushes, or else 0.
template <class L = Lanes<float>>
void add_pushes(const LeafColumns& leaf, const float* weights, const Disc& disc, Falloff falloff,
                PushSums& sums) noexcept {
    const L closest(greater(disc.radius * least_share_of_sight, least_length));
    L lanes_left = L(to_float(leaf.count)) - detail::lane_numbers<L>();
    for (std::size_t i = 0; i < leaf.count; i += lane_count<L>) {
        const L x = L(disc.centre.x) - detail::load<L>(leaf.xs + i);
        const L y = L(disc.centre.y) - detail::load<L>(leaf.ys + i);
        const L distance = detail::square_root(x * x + y * y);
        const L per_distance = L(1.0f) / detail::greater(distance, closest);
        const L depth = L(disc.radius) + detail::load<L>(leaf.sizes + i) - distance;
        const L nearness = L(disc.radius) * per_distance;
        const L full = falloff == Falloff::by_depth ? depth : nearness * nearness * nearness;
        const L strength =
            detail::keep(lanes_left > L(0.0f) && depth > L(0.0f), full * detail::load<L>(weights + i));
        const std::size_t part = i % most_lanes;
        detail::store(&sums.x[part], detail::load<L>(&sums.x[part]) + x * per_distance * strength);
        detail::store(&sums.y[part], detail::load<L>(&sums.y[part]) + y * per_distance * strength);
        detail::store(&sums.total[part], detail::load<L>(&sums.total[part]) + strength);
        detail::store(&sums.strongest[part],
                      detail::greater(detail::load<L>(&sums.strongest[part]), strength));
        lanes_left -= L(to_float(lane_count<L>));
    }
}

} // namespace TACTICA_NAMESPACE::combat::detail::TACTICA_DETAIL_SET
