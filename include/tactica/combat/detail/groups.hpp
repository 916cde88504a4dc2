#pragma once

// Who forms a group with whom: as things are, and as one team sees its enemies.

#include <tactica/combat/detail/forest.hpp>
#include <tactica/combat/detail/keyed_sort.hpp>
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
};

[[nodiscard]] inline bool has_team(std::uint32_t teams, std::uint32_t team) noexcept {
    return ((teams >> team) & 1) != 0;
}

[[nodiscard]] inline bool is_hostile(const Settings& settings, std::uint32_t team,
                                     std::uint32_t other) noexcept {
    return other != team && !has_team(settings.allies[team], other);
}

class Groups {
public:
    void reserve(std::size_t count) {
        // The true groups, then one team's view of the others, joined under one root.
        forest_.reserve(2 * count, 3 * count);
        groups_.reserve(2 * count);
        for (auto* list : {&order_, &spare_}) list->reserve(count);
        for (auto* list : {&members_, &clustered_, &cluster_ends_, &roots_}) list->reserve(count);
        unclaimed_.reserve(count);
    }

    [[nodiscard]] const Forest& forest() const noexcept { return forest_; }

    /// Finds every team's true groups among the living.
    void form(std::span<const Fighter> fighters, const Settings& settings) {
        forest_.shrink_to({});
        groups_.clear();
        order_.clear();
        teams_.fill({});
        for (std::uint32_t ordinal = 0; ordinal < fighters.size(); ++ordinal) {
            const Fighter& unit = fighters[ordinal];
            if (unit.condition != Condition::alive) continue;
            order_.push_back({std::uint64_t{unit.team} << 32 | unit.formation, ordinal});
        }
        sort_by_key(order_, spare_);
        for (std::size_t first = 0; first < order_.size();) {
            const std::uint64_t number = order_[first].key >> 32;
            Team& team = teams_[static_cast<std::size_t>(number)];
            team.first_unit = first;
            for (; first < order_.size() && order_[first].key >> 32 == number; ++first) {
                team.wholly_seen_by &= fighters[order_[first].value].seen_by;
            }
            team.end_unit = first;
            team.first_group = groups_.size();
            add_groups(team, false, fighters, settings, [](const Fighter&) { return true; });
            team.end_group = groups_.size();
        }
        true_trees_ = forest_.size();
        true_groups_ = groups_.size();
    }

    [[nodiscard]] std::span<const Group> of_team(std::uint32_t team) const noexcept {
        return std::span(groups_).first(teams_[team].end_group).subspan(teams_[team].first_group);
    }

    /// Returns the root over all the enemies that `observer` sees, or `nobody`. It holds until the next call.
    std::uint32_t observe(std::uint32_t observer, std::span<const Fighter> fighters,
                          const Settings& settings) {
        forest_.shrink_to(true_trees_);
        groups_.resize(true_groups_);
        roots_.clear();
        for (std::uint32_t other = 0; other < most_teams; ++other) {
            if (!is_hostile(settings, observer, other)) continue;
            if (has_team(teams_[other].wholly_seen_by, observer) && !settings.clusters_enemies) {
                for (const Group& group : of_team(other)) roots_.push_back(group.root);
            } else {
                add_groups(teams_[other], settings.clusters_enemies, fighters, settings,
                           [&](const Fighter& unit) { return has_team(unit.seen_by, observer); });
            }
        }
        for (std::size_t i = true_groups_; i < groups_.size(); ++i) roots_.push_back(groups_[i].root);
        return roots_.empty() ? nobody : forest_.join(roots_);
    }

    [[nodiscard]] const Group& group_at(std::uint32_t slot) const noexcept {
        return *std::upper_bound(groups_.begin(), groups_.end(), slot,
                                 [](std::uint32_t wanted, const Group& group) { return wanted < group.end; });
    }

private:
    struct Team {
        std::size_t first_unit = 0, end_unit = 0; ///< In `order_`.
        std::size_t first_group = 0, end_group = 0;
        std::uint32_t wholly_seen_by = 0xffff'ffff;
    };

    template <class Counts>
    void add_groups(const Team& team, bool clusters_all, std::span<const Fighter> fighters,
                    const Settings& settings, const Counts& counts) {
        for (std::size_t i = team.first_unit; i < team.end_unit;) {
            const std::uint64_t key = order_[i].key;
            members_.clear();
            for (; i < team.end_unit && (clusters_all || order_[i].key == key); ++i) {
                if (counts(fighters[order_[i].value])) members_.push_back(order_[i].value);
            }
            if (members_.empty()) continue;
            if (clusters_all || static_cast<std::uint32_t>(key) == no_formation) {
                add_clusters(fighters, settings.cluster_distance);
            } else {
                add_group(members_, fighters);
            }
        }
    }

    void add_group(std::span<const std::uint32_t> ordinals, std::span<const Fighter> fighters) {
        const std::uint32_t first = forest_.size().slots;
        const std::uint32_t root = forest_.add_tree(ordinals, fighters);
        const std::uint32_t end = forest_.size().slots;
        std::uint32_t leader = nobody;
        double x = 0;
        double y = 0;
        for (std::uint32_t slot = first; slot < end; ++slot) {
            const Fighter& unit = fighters[forest_.ordinal_at(slot)];
            x += static_cast<double>(unit.position.x);
            y += static_cast<double>(unit.position.y);
            if (unit.is_leader) leader = (std::min)(leader, forest_.ordinal_at(slot));
        }
        if (leader == nobody) leader = forest_.node(root).least_ordinal;
        const glm::vec2 centre(static_cast<float>(x / (end - first)), static_cast<float>(y / (end - first)));
        groups_.push_back({root, first, end, leader, centre});
    }

    /// Single linkage over `members_`: floods outward from each unit that no cluster has claimed yet.
    void add_clusters(std::span<const Fighter> fighters, float distance) {
        const BoxTree::Size before = forest_.size();
        const std::uint32_t root = forest_.add_tree(members_, fighters);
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
    BoxTree::Size true_trees_;
    std::size_t true_groups_ = 0;
    StdVector<Keyed> order_, spare_; ///< The living ordinals by team, then formation.
    StdVector<std::uint32_t> members_, clustered_, cluster_ends_, roots_;
    StdVector<std::uint64_t> unclaimed_; ///< By node: a leaf's slots, or not 0 for a branch that has some.
};

} // namespace TACTICA_NAMESPACE::combat::detail
