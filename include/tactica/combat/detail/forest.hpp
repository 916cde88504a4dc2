#pragma once

// Trees of bounding boxes over units. A formation of ordinary size is a single leaf, which costs nothing to
// build and a few SIMD steps to search; unlike a grid, a tree finds the nearest unit at any distance.

#include <tactica/combat/detail/roster.hpp>
#include <tactica/core/detail/spatial/box.hpp>
#include <tactica/core/memory.hpp>
#include <tactica/core/simd.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::combat::detail {

/// How much of a unit a search by distance must touch.
enum class Extent : std::uint8_t { centre, body, reach };

struct Node {
    Box box;
    std::array<float, 3> largest; ///< By Extent.
    std::uint32_t least_rank;
    /// A leaf's slots, which are in order of rank.
    std::uint32_t first, count;
    /// The children, where `count` is 0.
    std::uint32_t left, right;

    [[nodiscard]] float largest_of(Extent extent) const noexcept {
        return largest[static_cast<std::size_t>(extent)];
    }
};

/// The best so far of a search for the nearest unit; start it with the limit.
struct Nearest {
    float squared_distance = 1e35f;
    std::uint32_t rank = nobody;
    std::uint32_t slot = nobody;

    [[nodiscard]] bool loses_to(float other_distance, std::uint32_t other_rank) const noexcept {
        return other_distance < squared_distance || (other_distance == squared_distance && other_rank < rank);
    }
};

class Forest {
public:
    static constexpr std::uint32_t leaf_size = 64;

    /// A size to go back to.
    struct Mark {
        std::size_t nodes = 0;
        std::uint32_t slots = 0;
    };

    void reserve(std::size_t slots, std::size_t nodes) {
        nodes_.reserve(nodes);
        ranks_.resize(slots);
        // A leaf is read in whole registers, so past its end.
        for (auto* column : {&xs_, &ys_, &radii_, &reaches_}) column->resize(slots + most_lanes);
    }

    [[nodiscard]] Mark mark() const noexcept { return {nodes_.size(), used_}; }

    void cut_back(const Mark& to) {
        nodes_.resize(to.nodes);
        used_ = to.slots;
    }

    [[nodiscard]] const Node& node(std::uint32_t index) const noexcept { return nodes_[index]; }
    [[nodiscard]] std::uint32_t rank_at(std::uint32_t slot) const noexcept { return ranks_[slot]; }
    [[nodiscard]] glm::vec2 position_at(std::uint32_t slot) const noexcept { return {xs_[slot], ys_[slot]}; }

    /// Puts the units, at least one, into the next slots, and returns the root of their tree.
    std::uint32_t plant(std::span<const std::uint32_t> ranks, std::span<const Fighter> fighters) {
        TACTICA_ASSERT(!ranks.empty() && used_ + ranks.size() <= ranks_.size());
        const std::uint32_t first = used_;
        std::copy(ranks.begin(), ranks.end(), ranks_.data() + first);
        used_ += static_cast<std::uint32_t>(ranks.size());
        return split(first, used_ - first, fighters);
    }

    /// Returns one root over these, at least one, which it reorders.
    std::uint32_t join(std::span<std::uint32_t> roots) {
        if (roots.size() == 1) return roots[0];
        halve(roots, [&](std::uint32_t root) { return nodes_[root].box.low + nodes_[root].box.high; });
        const std::uint32_t left = join(roots.first(roots.size() / 2));
        return add_parent(left, join(roots.subspan(roots.size() / 2)));
    }

    /// Improves `best` with the units that `accepts(rank)`, which is asked of few. If there is an
    /// `accepts.rules_out(node)`, it spares the search whole branches.
    template <class Accept>
    void find_nearest(std::uint32_t root, glm::vec2 point, const Accept& accepts, Nearest& best) const {
        const Node& at = nodes_[root];
        if (!best.loses_to(at.box.squared_distance_to(point), at.least_rank)) return;
        if constexpr (requires { accepts.rules_out(at); }) {
            if (accepts.rules_out(at)) return;
        }
        if (at.count > 0) return search_leaf(at, point, accepts, best);
        const bool right_first =
            nodes_[at.right].box.squared_distance_to(point) < nodes_[at.left].box.squared_distance_to(point);
        find_nearest(right_first ? at.right : at.left, point, accepts, best);
        find_nearest(right_first ? at.left : at.right, point, accepts, best);
    }

    /// Calls `stops(rank)` on each unit whose extent comes within `distance` of `point`, in a fixed order,
    /// until that returns true. Returns whether it did.
    template <class Stop>
    bool any_within(std::uint32_t root, glm::vec2 point, float distance, Extent extent,
                    const Stop& stops) const {
        const Node& at = nodes_[root];
        if (at.box.squared_distance_to(point) > square(distance + at.largest_of(extent))) return false;
        if (at.count == 0) {
            return any_within(at.left, point, distance, extent, stops) ||
                   any_within(at.right, point, distance, extent, stops);
        }
        for (std::uint64_t bits = slots_within(at, point, distance, extent); bits != 0; bits &= bits - 1) {
            if (stops(ranks_[at.first + static_cast<std::uint32_t>(std::countr_zero(bits))])) return true;
        }
        return false;
    }

    /// One bit for each of a leaf's slots.
    [[nodiscard]] static std::uint64_t all_slots(const Node& leaf) noexcept {
        return ~std::uint64_t{0} >> (leaf_size - leaf.count);
    }

    [[nodiscard]] std::uint64_t slots_within(const Node& leaf, glm::vec2 point, float distance,
                                             Extent extent) const noexcept {
        const float* const sizes = (extent == Extent::reach ? reaches_ : radii_).data() + leaf.first;
        const L share(extent == Extent::centre ? 0.0f : 1.0f);
        std::uint64_t bits = 0;
        for (std::size_t i = 0; i < leaf.count; i += lane_count<L>) {
            const L limit = L(distance) + detail::load<L>(sizes + i) * share;
            const auto within = squared_distances(leaf.first + i, point) <= limit * limit;
            bits |= std::uint64_t{detail::mask_bits(within)} << i;
        }
        return bits & all_slots(leaf);
    }

private:
    using L = Lanes<float>;

    static constexpr float beyond = 1e36f;

    /// Read from `leaf_size - count` on, it puts the lanes past a leaf's end beyond every unit.
    static constexpr auto tail_distances = [] {
        std::array<float, leaf_size + most_lanes> distances{};
        for (std::size_t i = leaf_size; i < distances.size(); ++i) distances[i] = beyond;
        return distances;
    }();

    [[nodiscard]] TACTICA_DETAIL_INLINE L squared_distances(std::size_t slot,
                                                            glm::vec2 point) const noexcept {
        const L x = detail::load<L>(xs_.data() + slot) - L(point.x);
        const L y = detail::load<L>(ys_.data() + slot) - L(point.y);
        return x * x + y * y;
    }

    template <class Accept>
    void search_leaf(const Node& leaf, glm::vec2 point, const Accept& accepts, Nearest& best) const {
        std::array<float, leaf_size> distances; // NOLINT(*-member-init): filled below
        for (std::size_t i = 0; i < leaf.count; i += lane_count<L>) {
            const L tail = detail::load<L>(&tail_distances[leaf_size - leaf.count + i]);
            detail::store(&distances[i], detail::greater(squared_distances(leaf.first + i, point), tail));
        }
        for (std::uint32_t tries = 0; tries < leaf.count; ++tries) {
            const std::uint32_t i = first_least(distances, leaf.count);
            const std::uint32_t rank = ranks_[leaf.first + i];
            if (!best.loses_to(distances[i], rank)) return;
            if (accepts(rank)) {
                best = {distances[i], rank, leaf.first + i};
                return;
            }
            distances[i] = beyond;
        }
    }

    [[nodiscard]] static TACTICA_DETAIL_INLINE std::uint32_t
    first_least(const std::array<float, leaf_size>& values, std::uint32_t count) noexcept {
        L lanes(beyond);
        for (std::size_t i = 0; i < count; i += lane_count<L>) {
            lanes = detail::lesser(lanes, detail::load<L>(&values[i]));
        }
        std::array<float, lane_count<L>> least{};
        detail::store(least.data(), lanes);
        for (std::size_t half = lane_count<L> / 2; half > 0; half /= 2) {
            for (std::size_t i = 0; i < half; ++i) least[i] = lesser(least[i], least[i + half]);
        }
        std::uint64_t bits = 0;
        for (std::size_t i = 0; i < count; i += lane_count<L>) {
            bits |= std::uint64_t{detail::mask_bits(detail::load<L>(&values[i]) <= L(least[0]))} << i;
        }
        return static_cast<std::uint32_t>(std::countr_zero(bits));
    }

    /// Moves the lower half along the longer side to the front. The order is total, so every standard
    /// library finds the same halves.
    template <class Place>
    static void halve(std::span<std::uint32_t> items, const Place& place_of) {
        Box box{place_of(items[0]), place_of(items[0])};
        for (const std::uint32_t item : items) box.include(place_of(item));
        const bool along_x = box.high.x - box.low.x >= box.high.y - box.low.y;
        std::nth_element(items.data(), items.data() + items.size() / 2, items.data() + items.size(),
                         [&](std::uint32_t a, std::uint32_t b) {
                             const float first = along_x ? place_of(a).x : place_of(a).y;
                             const float second = along_x ? place_of(b).x : place_of(b).y;
                             return first < second || (first == second && a < b);
                         });
    }

    std::uint32_t split(std::uint32_t first, std::uint32_t count, std::span<const Fighter> fighters) {
        if (count <= leaf_size) return add_leaf(first, count, fighters);
        halve(std::span(ranks_).subspan(first, count),
              [&](std::uint32_t rank) { return fighters[rank].position; });
        const std::uint32_t left = split(first, count / 2, fighters);
        return add_parent(left, split(first + count / 2, count - count / 2, fighters));
    }

    std::uint32_t add_leaf(std::uint32_t first, std::uint32_t count, std::span<const Fighter> fighters) {
        std::uint32_t* const ranks = ranks_.data() + first;
        if (!std::is_sorted(ranks, ranks + count)) std::sort(ranks, ranks + count);
        Box box{fighters[ranks[0]].position, fighters[ranks[0]].position};
        float radius = 0;
        float reach = 0;
        for (std::uint32_t slot = first; slot < first + count; ++slot) {
            const Fighter& unit = fighters[ranks_[slot]];
            box.include(unit.position);
            radius = greater(radius, unit.radius);
            reach = greater(reach, unit.reach);
            xs_[slot] = unit.position.x;
            ys_[slot] = unit.position.y;
            radii_[slot] = unit.radius;
            reaches_[slot] = unit.reach;
        }
        return add({box, {0, radius, reach}, ranks[0], first, count, nobody, nobody});
    }

    std::uint32_t add_parent(std::uint32_t left, std::uint32_t right) {
        Node parent = nodes_[left];
        const Node& other = nodes_[right];
        parent.box.include(other.box);
        for (std::size_t i = 0; i < parent.largest.size(); ++i) {
            parent.largest[i] = greater(parent.largest[i], other.largest[i]);
        }
        parent.least_rank = (std::min)(parent.least_rank, other.least_rank);
        parent.count = 0;
        parent.left = left;
        parent.right = right;
        return add(parent);
    }

    std::uint32_t add(const Node& added) {
        nodes_.push_back(added);
        return static_cast<std::uint32_t>(nodes_.size() - 1);
    }

    StdVector<Node> nodes_;
    StdVector<std::uint32_t> ranks_;
    StdVector<float> xs_, ys_, radii_, reaches_;
    std::uint32_t used_ = 0;
};

} // namespace TACTICA_NAMESPACE::combat::detail
