// The pulls between two blocks of attractors; pairs.hpp says in what order the blocks meet.

namespace TACTICA_NAMESPACE::gravity::detail::TACTICA_DETAIL_SET {

/// For each of a group of masses, its distance cubed from each body of a block.
using GroupCubes = std::array<std::array<float, block_size>, most_lanes>;

/// Adds the pulls of `count` masses on a block, and keeps their distances.
template <GlmVector Vec, class L>
void pull_block(const AttractorBlock<Vec> block, const MassSource<Vec>* masses, std::size_t count,
                GroupCubes& cubes) noexcept {
    using V = LaneVector<L, dimensions<Vec>>;
    // Each pass divides for one register and takes the roots for the next, so that no division waits on a
    // root.
    V position = V::load(*block.positions, 0);
    for (std::size_t m = 0; m < count; ++m)
        detail::store(cubes[m].data(), detail::distance_cubed(masses[m], position));
    for (std::size_t i = 0; i < block.count; i += lane_count<L>) {
        const std::size_t next = i + lane_count<L>;
        const bool has_next = next < block.count;
        const V ahead = V::load(*block.positions, has_next ? next : i);
        V sum = V::load(*block.sums, i);
        for (std::size_t m = 0; m < count; ++m) {
            const MassSource<Vec> mass = masses[m];
            sum += detail::pull_of(mass, position, detail::load<L>(&cubes[m][i]));
            if (has_next) detail::store(&cubes[m][next], detail::distance_cubed(mass, ahead));
        }
        sum.store(*block.sums, i);
        position = ahead;
    }
}

/// Adds the pulls of the full block `early` on the group of `late` that starts at `first`, from the distances
/// that `pull_block` kept.
template <GlmVector Vec, class L>
void pull_back(const AttractorBlock<Vec> early, const AttractorBlock<Vec> late, std::size_t first,
               std::size_t count, const GroupCubes& cubes) noexcept {
    using V = LaneVector<L, dimensions<Vec>>;
    for (std::size_t row = 0; row < count; row += lane_count<L>) {
        const V position = V::load(*late.positions, first + row);
        V sum = V::load(*late.sums, first + row);
        for (std::size_t m = 0; m < block_size; m += 4) {
            const std::array<L, 4> cubed =
                detail::load_quads<L>([&](std::size_t lane) { return &cubes[row + lane][m]; });
            TACTICA_DETAIL_UNROLL
            for (std::size_t k = 0; k < 4; ++k)
                sum += detail::pull_of(early.masses[m + k], position, cubed[k]);
        }
        sum.store(*late.sums, first + row);
    }
}

/// The two may be the same block.
template <GlmVector Vec>
void pull_between(const AttractorBlock<Vec>& early, const AttractorBlock<Vec>& late) noexcept {
    using L = Lanes<ScalarOf<Vec>>;
    alignas(column_alignment) GroupCubes cubes; // NOLINT(*-member-init): written before it is read
    for (std::size_t first = 0; first < late.count; first += most_lanes) {
        const std::size_t count = (std::min)(most_lanes, late.count - first);
        detail::pull_block<Vec, L>(early, late.masses + first, count, cubes);
        if (early.sums == late.sums) continue;
        for (std::size_t spare = count; spare < most_lanes; ++spare) cubes[spare].fill(1);
        detail::pull_back<Vec, L>(early, late, first, count, cubes);
    }
}

} // namespace TACTICA_NAMESPACE::gravity::detail::TACTICA_DETAIL_SET
