#pragma once

// Trees of bounding boxes over units. A formation of ordinary size is a single leaf, which costs nothing to
// build and a few SIMD steps to search; unlike a grid, a tree finds the nearest unit at any distance.

#include <tactica/combat/detail/leaves.hpp>
#include <tactica/combat/detail/roster.hpp>
#include <tactica/core/detail/spatial/box_tree.hpp>
#include <tactica/core/memory.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::combat::detail {

/// How much of a unit a search by distance must touch.
enum class Extent : std::uint8_t { centre, body, reach };

/// What a search needs to know of all the units below a node.
struct NodeSummary {
    std::array<float, 3> largest; ///< By Extent.
    std::uint32_t least_ordinal;

    [[nodiscard]] float largest_of(Extent extent) const noexcept {
        return largest[static_cast<std::size_t>(extent)];
    }
};

/// A leaf's slots are in order of ordinal.
struct Node : BoxNode, NodeSummary {};

/// The best so far of a search for the nearest unit; start it with the limit.
struct Nearest {
    float squared_distance = 1e35f;
    std::uint32_t ordinal = nobody;
    std::uint32_t slot = nobody;

    [[nodiscard]] bool loses_to(float other_distance, std::uint32_t other_ordinal) const noexcept {
        return other_distance < squared_distance ||
               (other_distance == squared_distance && other_ordinal < ordinal);
    }
};

class Forest {
public:
    void reserve(std::size_t slots, std::size_t nodes) {
        tree_.reserve(slots, nodes);
        summaries_.reserve(nodes);
        // A leaf is read in whole registers, so past its end.
        for (auto* column : {&xs_, &ys_, &radii_, &reaches_, &armed_}) column->resize(slots + most_lanes);
    }

    [[nodiscard]] BoxTree::Size size() const noexcept { return tree_.size(); }

    void shrink_to(const BoxTree::Size& earlier) {
        tree_.shrink_to(earlier);
        summaries_.resize(earlier.nodes);
    }

    [[nodiscard]] Node node(std::uint32_t index) const noexcept {
        return {tree_.node(index), summaries_[index]};
    }
    [[nodiscard]] std::uint32_t ordinal_at(std::uint32_t slot) const noexcept { return tree_.item_at(slot); }
    [[nodiscard]] glm::vec2 position_at(std::uint32_t slot) const noexcept { return {xs_[slot], ys_[slot]}; }

    /// Puts the units, at least one, into the next slots, and returns the root of their tree.
    std::uint32_t add_tree(std::span<const std::uint32_t> ordinals, std::span<const Fighter> fighters) {
        TACTICA_ASSERT(size().slots + ordinals.size() + most_lanes <= xs_.size());
        const std::uint32_t root =
            tree_.add(ordinals, leaf_size, Split::by_position, [&](std::uint32_t ordinal) {
                return Box{fighters[ordinal].position, fighters[ordinal].position};
            });
        summarise_new_nodes(fighters);
        return root;
    }

    /// Returns one root over these, at least one, which it reorders.
    std::uint32_t join(std::span<std::uint32_t> roots) {
        const std::uint32_t root = tree_.join(roots);
        summarise_new_nodes({});
        return root;
    }

    /// Improves `best` with the units that `accepts(ordinal)`, which is asked of few. If there is an
    /// `accepts.rules_out(node)`, it spares the search whole branches.
    template <class Accept>
    void find_nearest(std::uint32_t root, glm::vec2 point, const Accept& accepts, Nearest& best) const {
        const auto enters = [&](std::uint32_t index, float squared) {
            if (!best.loses_to(squared, summaries_[index].least_ordinal)) return false;
            if constexpr (requires { accepts.rules_out(node(index)); }) {
                return !accepts.rules_out(node(index));
            } else {
                return true;
            }
        };
        tree_.for_each_near(root, point, enters,
                            [&](const BoxNode& leaf) { search_leaf(leaf, point, nullptr, accepts, best); });
    }

    /// The same among the units whose bodies touch the disc.
    template <class Accept>
    void find_nearest_within(std::uint32_t root, const Disc& disc, glm::vec2 point, const Accept& accepts,
                             Nearest& best) const {
        any_leaf_within(root, disc, Extent::body, [&](const BoxNode& leaf) {
            search_leaf(leaf, point, &disc, accepts, best);
            return false;
        });
    }

    /// Calls `stops(leaf)` on each leaf in which a unit's extent may touch the disc, in a fixed order, until
    /// that returns true. Returns whether it did.
    template <class Stop>
    bool any_leaf_within(std::uint32_t root, const Disc& disc, Extent extent, const Stop& stops) const {
        const BoxNode& at = tree_.node(root);
        if (at.box.squared_distance_to(disc.centre) >
            square(disc.radius + summaries_[root].largest_of(extent)))
            return false;
        if (at.is_leaf()) return stops(at);
        return any_leaf_within(at.left, disc, extent, stops) ||
               any_leaf_within(at.right, disc, extent, stops);
    }

    /// The same with `stops(ordinal)`, on each unit whose extent comes within `distance` of `point`.
    template <class Stop>
    bool any_within(std::uint32_t root, glm::vec2 point, float distance, Extent extent,
                    const Stop& stops) const {
        return any_leaf_within(root, {point, distance}, extent, [&](const BoxNode& leaf) {
            return any_of(leaf, slots_within(leaf, point, distance, extent), stops);
        });
    }

    /// The same on each unit ahead whose body may reach into the strip.
    template <class Stop>
    bool any_in_strip(std::uint32_t root, const Strip& strip, const Stop& stops) const {
        const float half = strip.length / 2;
        const Disc around{strip.start.centre + strip.heading * half, half + strip.start.radius};
        return any_leaf_within(root, around, Extent::body, [&](const BoxNode& leaf) {
            return any_of(leaf,
                          all_slots(leaf) &
                              TACTICA_DETAIL_DISPATCH(find_in_strip<>)(columns_of(leaf, Extent::body), strip),
                          stops);
        });
    }

    /// With radii for sizes, unless `extent` is the reach.
    [[nodiscard]] LeafColumns columns_of(const BoxNode& leaf, Extent extent) const noexcept {
        return {&xs_[leaf.first], &ys_[leaf.first],
                &(extent == Extent::reach ? reaches_ : radii_)[leaf.first], leaf.count};
    }

    /// By slot: 1 for a unit that does damage, or else 0.
    [[nodiscard]] const float* armed_in(const BoxNode& leaf) const noexcept { return &armed_[leaf.first]; }

    /// One bit for each of a leaf's slots.
    [[nodiscard]] static std::uint64_t all_slots(const BoxNode& leaf) noexcept {
        return ~std::uint64_t{0} >> (leaf_size - leaf.count);
    }

    [[nodiscard]] std::uint64_t slots_within(const BoxNode& leaf, glm::vec2 point, float distance,
                                             Extent extent) const noexcept {
        const float* const sizes = &(extent == Extent::reach ? reaches_ : radii_)[leaf.first];
        return all_slots(leaf) & TACTICA_DETAIL_DISPATCH(find_within<>)(
                                     &xs_[leaf.first], &ys_[leaf.first],
                                     extent == Extent::centre ? nullptr : sizes, leaf.count, point, distance);
    }

    /// For tests: says what is wrong with the tree under `root`.
    [[nodiscard]] Result<> validate(std::uint32_t root, std::span<const Fighter> fighters) const {
        const auto box_of = [&](std::uint32_t ordinal) {
            return Box{fighters[ordinal].position, fighters[ordinal].position};
        };
        if (const Result<> valid = tree_.validate(root, box_of); !valid) return valid;
        const NodeSummary& summary = summaries_[root];
        const bool is_outgrown =
            any_within(root, glm::vec2(0), 4 * largest_number, Extent::centre, [&](std::uint32_t ordinal) {
                return ordinal < summary.least_ordinal ||
                       fighters[ordinal].radius > summary.largest_of(Extent::body) ||
                       fighters[ordinal].reach > summary.largest_of(Extent::reach);
            });
        if (is_outgrown) return make_error("the summary of node ", root, " leaves out a unit");
        return {};
    }

private:
    template <class Stop>
    bool any_of(const BoxNode& leaf, std::uint64_t slots, const Stop& stops) const {
        for (; slots != 0; slots &= slots - 1) {
            if (stops(ordinal_at(leaf.first + static_cast<std::uint32_t>(std::countr_zero(slots)))))
                return true;
        }
        return false;
    }

    template <class Accept>
    void search_leaf(const BoxNode& leaf, glm::vec2 point, const Disc* only, const Accept& accepts,
                     Nearest& best) const {
        LeafDistances distances; // NOLINT(*-member-init): filled below
        std::uint32_t i =
            TACTICA_DETAIL_DISPATCH(measure_leaf<>)(columns_of(leaf, Extent::body), point, only, distances);
        while (distances[i] != beyond_all && best.loses_to(distances[i], ordinal_at(leaf.first + i))) {
            if (accepts(ordinal_at(leaf.first + i))) {
                best = {distances[i], ordinal_at(leaf.first + i), leaf.first + i};
                return;
            }
            distances[i] = beyond_all;
            i = TACTICA_DETAIL_DISPATCH(first_least<>)(distances, leaf.count);
        }
    }

    void summarise_new_nodes(std::span<const Fighter> fighters) {
        for (auto index = static_cast<std::uint32_t>(summaries_.size()); index < size().nodes; ++index) {
            const BoxNode& at = tree_.node(index);
            summaries_.push_back(at.is_leaf() ? fill_leaf(at, fighters)
                                              : combined(summaries_[at.left], summaries_[at.right]));
        }
    }

    [[nodiscard]] NodeSummary fill_leaf(const BoxNode& leaf, std::span<const Fighter> fighters) noexcept {
        float radius = 0;
        float reach = 0;
        for (std::uint32_t slot = leaf.first; slot < leaf.first + leaf.count; ++slot) {
            const Fighter& unit = fighters[ordinal_at(slot)];
            radius = greater(radius, unit.radius);
            reach = greater(reach, unit.reach);
            xs_[slot] = unit.position.x;
            ys_[slot] = unit.position.y;
            radii_[slot] = unit.radius;
            reaches_[slot] = unit.reach;
            armed_[slot] = unit.damage > 0 ? 1.0f : 0.0f;
        }
        return {{0, radius, reach}, ordinal_at(leaf.first)};
    }

    [[nodiscard]] static NodeSummary combined(NodeSummary left, const NodeSummary& right) noexcept {
        for (std::size_t i = 0; i < left.largest.size(); ++i)
            left.largest[i] = greater(left.largest[i], right.largest[i]);
        left.least_ordinal = (std::min)(left.least_ordinal, right.least_ordinal);
        return left;
    }

    BoxTree tree_;
    StdVector<NodeSummary> summaries_;                   ///< By node.
    StdVector<float> xs_, ys_, radii_, reaches_, armed_; ///< By slot.
};

} // namespace TACTICA_NAMESPACE::combat::detail
