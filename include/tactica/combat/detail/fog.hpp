#pragma once

// The enemy groups as one team sees them. Only those near that team's own groups are looked at, so armies
// that are far apart cost each other nothing. A group that it sees whole serves as it is. Any other is formed
// anew from the units that it sees, and the first such view is kept for all teams that see the same units.

#include <tactica/combat/detail/groups.hpp>
#include <tactica/core/memory.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace TACTICA_NAMESPACE::combat::detail {

[[nodiscard]] inline bool has_team(std::uint32_t teams, std::uint32_t team) noexcept {
    return ((teams >> team) & 1) != 0;
}

[[nodiscard]] inline bool is_hostile(const Settings& settings, std::uint32_t team,
                                     std::uint32_t other) noexcept {
    return other != team && !has_team(settings.allies[team], other);
}

/// A group's box, with what else decides how far it looks.
struct Lookout {
    Box box;
    float body;
    /// From its rear to as far as its front sees or can hit.
    float sight;

    Lookout(const Node& root, const Settings& settings) noexcept
        : box(root.box), body(root.largest_of(Extent::body)),
          sight(greater(settings.engage_distance + body, root.largest_of(Extent::reach)) +
                detail::distance(box.low, box.high)) {}

    /// How far its units look for a target among these enemies.
    [[nodiscard]] float horizon(const NodeSummary& enemies) const noexcept {
        return (sight + enemies.largest_of(Extent::body)) * search_margin;
    }

    /// That, or as far as the enemies can hit.
    [[nodiscard]] float limit(const NodeSummary& enemies, const Settings& settings) const noexcept {
        return greater(horizon(enemies),
                       (enemies.largest_of(Extent::reach) + body + settings.border_margin) * search_margin);
    }
};

class Fog {
public:
    struct Scene {
        Groups& groups;
        std::span<const Fighter> fighters;
        const Settings& settings;
    };

    void reserve(std::size_t count) {
        views_.reserve(count);
        for (auto* list : {&regrouped_, &seen_, &roots_}) list->reserve(count);
        is_listed_.reserve(2 * count);
    }

    /// Call it once the true groups are formed.
    void begin(const Groups& groups) {
        kept_ = groups.size();
        views_.assign(kept_.groups, {});
    }

    /// Returns the root over the nearby enemies that `observer` sees, or `nobody`. It holds until the next
    /// call.
    std::uint32_t observe(std::uint32_t observer, const Scene& scene) {
        scene.groups.shrink_to(kept_);
        roots_.clear();
        regrouped_.clear();
        is_listed_.assign(std::size_t{scene.groups.everyone()} + 1, 0);
        for (const Group& own : scene.groups.of_team(observer))
            list_near(scene.groups.everyone(), Lookout(scene.groups.forest().node(own.root), scene.settings),
                      observer, scene);

        for (const std::uint32_t group : regrouped_) {
            if (views_[group].observers == 0) views_[group] = regroup(group, observer, scene);
        }
        kept_ = scene.groups.size();
        for (const std::uint32_t group : regrouped_) {
            const bool is_shared = has_team(views_[group].observers, observer);
            const SeenGroups view = is_shared ? views_[group] : regroup(group, observer, scene);
            for (std::uint32_t i = view.first; i < view.end; ++i) roots_.push_back(scene.groups[i].root);
        }
        return scene.groups.join(roots_);
    }

    /// How many units were grouped anew since this was made, which is the work that fog causes.
    [[nodiscard]] std::size_t work_done() const noexcept { return work_done_; }

private:
    /// The groups [first, end) that a true one falls into, for some teams.
    struct SeenGroups {
        std::uint32_t first = 0, end = 0;
        std::uint32_t observers = 0;
        /// The last team that listed it.
        std::uint32_t listed_by = nobody;
    };

    /// Branches whose groups are all listed are passed over.
    void list_near(std::uint32_t index, const Lookout& own, std::uint32_t observer, const Scene& scene) {
        if (is_listed_[index] != 0) return;
        const Node node = scene.groups.forest().node(index);
        if (node.box.squared_distance_to(own.box) > square(own.limit(node, scene.settings))) return;
        if (const bool is_group = node.count > 0; is_group) {
            is_listed_[index] = 1;
            return list(node, observer, scene);
        }
        list_near(node.left, own, observer, scene);
        list_near(node.right, own, observer, scene);
        is_listed_[index] = is_listed_[node.left] & is_listed_[node.right];
    }

    /// Under `clusters_enemies`, a team's first group stands for all of them.
    void list(const Node& root, std::uint32_t observer, const Scene& scene) {
        const std::uint32_t team = scene.fighters[root.least_ordinal].team;
        if (!is_hostile(scene.settings, observer, team)) return;
        const bool clusters = scene.settings.clusters_enemies;
        const std::uint32_t index =
            scene.groups.group_at(clusters ? scene.groups.of_team(team).front().first : root.first);
        const Group& group = scene.groups[index];
        if (!clusters && has_team(group.wholly_seen_by, observer)) return roots_.push_back(group.root);
        if (!clusters && !has_team(group.partly_seen_by, observer)) return;
        if (views_[index].listed_by != observer) regrouped_.push_back(index);
        views_[index].listed_by = observer;
    }

    [[nodiscard]] SeenGroups regroup(std::uint32_t index, std::uint32_t observer, const Scene& scene) {
        const Group group = scene.groups[index];
        const Fighter& leader = scene.fighters[group.leader];
        const bool clusters = scene.settings.clusters_enemies;
        const std::uint32_t end = clusters ? scene.groups.of_team(leader.team).back().end : group.end;
        SeenGroups view{.first = scene.groups.size().groups, .observers = every_team};
        seen_.clear();
        for (std::uint32_t slot = group.first; slot < end; ++slot) {
            const std::uint32_t ordinal = scene.groups.forest().ordinal_at(slot);
            const std::uint32_t seen_by = scene.fighters[ordinal].seen_by;
            if (has_team(seen_by, observer)) seen_.push_back(ordinal);
            view.observers &= has_team(seen_by, observer) ? seen_by : ~seen_by;
        }
        if (!seen_.empty()) {
            clusters || leader.formation == no_formation
                ? scene.groups.add_clusters(seen_, scene.fighters, scene.settings.cluster_distance)
                : scene.groups.add_group(seen_, scene.fighters);
        }
        work_done_ += seen_.size();
        view.end = scene.groups.size().groups;
        return view;
    }

    /// The true groups and the views that are shared.
    Groups::Size kept_;
    StdVector<SeenGroups> views_; ///< By true group.
    StdVector<std::uint32_t> regrouped_, seen_, roots_;
    StdVector<std::uint8_t> is_listed_; ///< By node.
    std::size_t work_done_ = 0;
};

} // namespace TACTICA_NAMESPACE::combat::detail
