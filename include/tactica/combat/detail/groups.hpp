#pragma once

// Who forms a group with whom: the units of a formation do, and those without one are clustered. Each group
// has a tree in the forest.

#include <tactica/combat/detail/forest.hpp>
#include <tactica/combat/detail/membership.hpp>
#include <tactica/core/memory.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::combat::detail {

/// A formation or a cluster.
struct Group {
    std::uint32_t root;
    /// Its slots in the forest.
    std::uint32_t first, end;
    std::uint32_t leader; ///< An ordinal.
    glm::vec2 centre;
    /// The teams that see all of its units, and those that see any.
    std::uint32_t wholly_seen_by, partly_seen_by;

    [[nodiscard]] std::uint32_t size() const noexcept { return end - first; }
};

class Groups {
public:
    /// How much is in use, for `shrink_to`.
    struct Size {
        BoxTree::Size trees;
        std::uint32_t groups = 0;
    };

    void reserve(std::size_t count, std::size_t groups) {
        // The true groups and two views of them, with one root over the true ones and one over a view.
        forest_.reserve(3 * count, 5 * (std::min)(count, groups + 4 * count / leaf_size));
        groups_.reserve(3 * groups);
        membership_.reserve(count);
        for (auto* list : {&clustered_, &cluster_ends_, &roots_}) list->reserve(count);
        unclaimed_.reserve(count);
    }

    [[nodiscard]] const Forest& forest() const noexcept { return forest_; }
    [[nodiscard]] const Group& operator[](std::uint32_t index) const noexcept { return groups_[index]; }
    [[nodiscard]] Size size() const noexcept {
        return {forest_.size(), static_cast<std::uint32_t>(groups_.size())};
    }

    void shrink_to(const Size& earlier) {
        forest_.shrink_to(earlier.trees);
        groups_.resize(earlier.groups);
    }

    /// Finds every team's true groups among the living.
    void form(std::span<const Fighter> fighters, const Settings& settings) {
        shrink_to({});
        teams_.fill({});
        membership_.for_each_formation(fighters, [&](std::span<const std::uint32_t> ordinals) {
            const Fighter& first = fighters[ordinals[0]];
            Team& team = teams_[first.team];
            if (team.end == 0) team.first = groups_.size();
            first.formation == no_formation ? add_clusters(ordinals, fighters, settings.cluster_distance)
                                            : add_group(ordinals, fighters);
            team.end = groups_.size();
        });
        roots_.clear();
        for (const Group& group : groups_) roots_.push_back(group.root);
        everyone_ = join(roots_);
    }

    /// The root over all the true groups, or `nobody`.
    [[nodiscard]] std::uint32_t everyone() const noexcept { return everyone_; }

    [[nodiscard]] std::span<const Group> of_team(std::uint32_t team) const noexcept {
        return std::span(groups_).first(teams_[team].end).subspan(teams_[team].first);
    }

    /// The index of the group that has the slot.
    [[nodiscard]] std::uint32_t group_at(std::uint32_t slot) const noexcept {
        const auto ends_after = [](std::uint32_t wanted, const Group& group) { return wanted < group.end; };
        return static_cast<std::uint32_t>(std::upper_bound(groups_.begin(), groups_.end(), slot, ends_after) -
                                          groups_.begin());
    }

    /// Returns one root over these, which it reorders, or `nobody` if there are none.
    std::uint32_t join(std::span<std::uint32_t> roots) {
        return roots.empty() ? nobody : forest_.join(roots);
    }

    void add_group(std::span<const std::uint32_t> ordinals, std::span<const Fighter> fighters) {
        const std::uint32_t first = forest_.size().slots;
        const std::uint32_t root = forest_.add_tree(ordinals, fighters);
        Group group{root, first, forest_.size().slots, nobody, glm::vec2(0), every_team, 0};
        double x = 0;
        double y = 0;
        for (std::uint32_t slot = first; slot < group.end; ++slot) {
            const Fighter& unit = fighters[forest_.ordinal_at(slot)];
            x += static_cast<double>(unit.position.x);
            y += static_cast<double>(unit.position.y);
            group.wholly_seen_by &= unit.seen_by;
            group.partly_seen_by |= unit.seen_by;
            if (unit.is_leader) group.leader = (std::min)(group.leader, forest_.ordinal_at(slot));
        }
        if (group.leader == nobody) group.leader = forest_.node(root).least_ordinal;
        group.centre = glm::vec2(static_cast<float>(x / group.size()), static_cast<float>(y / group.size()));
        groups_.push_back(group);
    }

    /// Single linkage: floods outward from each unit that no cluster has claimed yet.
    void add_clusters(std::span<const std::uint32_t> ordinals, std::span<const Fighter> fighters,
                      float distance) {
        const BoxTree::Size before = forest_.size();
        const std::uint32_t root = forest_.add_tree(ordinals, fighters);
        const auto first_node = before.nodes;
        unclaimed_.clear();
        for (std::uint32_t index = first_node; index <= root; ++index) {
            const Node node = forest_.node(index);
            unclaimed_.push_back(node.is_leaf() ? Forest::all_slots(node) : 1);
        }
        clustered_.clear();
        cluster_ends_.clear();
        for (std::uint32_t index = first_node; index <= root; ++index) {
            const Node leaf = forest_.node(index);
            std::uint64_t& seeds = unclaimed_[index - first_node];
            while (leaf.is_leaf() && seeds != 0) {
                std::size_t next = clustered_.size();
                take(leaf, seeds, seeds & (0 - seeds));
                for (; next < clustered_.size(); ++next) {
                    claim(root, first_node, fighters[clustered_[next]].position, distance);
                }
                cluster_ends_.push_back(static_cast<std::uint32_t>(next));
            }
        }
        forest_.shrink_to(before);
        std::uint32_t first = 0;
        for (const std::uint32_t end : cluster_ends_) {
            add_group(std::span(clustered_).first(end).subspan(first), fighters);
            first = end;
        }
    }

private:
    /// Its true groups.
    struct Team {
        std::size_t first = 0, end = 0;
    };

    /// Emptied branches are passed over, so a dense crowd takes no longer than a sparse one.
    void claim(std::uint32_t index, std::uint32_t first_node, glm::vec2 point, float distance) {
        const Node node = forest_.node(index);
        std::uint64_t& left_over = unclaimed_[index - first_node];
        if (left_over == 0 || node.box.squared_distance_to(point) > square(distance)) return;
        if (node.is_leaf()) {
            return take(node, left_over,
                        left_over & forest_.slots_within(node, point, distance, Extent::centre));
        }
        claim(node.left, first_node, point, distance);
        claim(node.right, first_node, point, distance);
        left_over = unclaimed_[node.left - first_node] | unclaimed_[node.right - first_node];
    }

    void take(const Node& leaf, std::uint64_t& left_over, std::uint64_t slots) {
        left_over &= ~slots;
        for (; slots != 0; slots &= slots - 1) {
            clustered_.push_back(
                forest_.ordinal_at(leaf.first + static_cast<std::uint32_t>(std::countr_zero(slots))));
        }
    }

    Forest forest_;
    StdVector<Group> groups_;
    std::array<Team, most_teams> teams_{};
    std::uint32_t everyone_ = nobody;
    Membership membership_;
    StdVector<std::uint32_t> clustered_, cluster_ends_, roots_;
    StdVector<std::uint64_t> unclaimed_; ///< By node: a leaf's slots, or not 0 for a branch that has some.
};

} // namespace TACTICA_NAMESPACE::combat::detail
