#pragma once

// The buildings that stand on open ground, as outlines for searches and as walls for avoidance. A question
// about the ground gives a *clearance*, by which the outlines are grown for the centre of a unit of that
// size.

#include <tactica/avoidance/detail/wall_sets.hpp>
#include <tactica/core/detail/spatial/box_tree.hpp>

#include <tactica/rts/detail/kinds.hpp>
#include <tactica/rts/detail/outline.hpp>

#include <algorithm>
#include <numeric>
#include <optional>

namespace TACTICA_NAMESPACE::rts::detail {

/// It holds only scratch memory, and follows `State::sites`.
class Buildings {
public:
    /// Where a straight line first meets a building.
    struct Hit {
        std::uint32_t building = none;
        /// Just outside it.
        glm::vec2 point = glm::vec2(0);
        glm::vec2 normal = glm::vec2(0);
    };

    void update(const State& state) {
        if (sites_ != state.sites) rebuild(state.sites);
        if (!empty()) list_radii(state.kinds);
    }

    [[nodiscard]] bool empty() const noexcept { return sites_.empty(); }
    [[nodiscard]] std::uint32_t size() const noexcept { return static_cast<std::uint32_t>(sites_.size()); }
    [[nodiscard]] const avoidance::detail::WallSets& walls() const noexcept { return sets_; }
    [[nodiscard]] Outline outline(std::uint32_t building, float clearance) const noexcept {
        return Outline::of(sites_[building]).grown(clearance);
    }

    /// Kinds of one radius share a navigator. Number 0 has no clearance.
    [[nodiscard]] std::uint32_t navigator_for(float radius) const noexcept {
        return static_cast<std::uint32_t>(std::lower_bound(radii_.begin(), radii_.end(), radius) -
                                          radii_.begin());
    }
    [[nodiscard]] float clearance_of(std::uint32_t navigator) const noexcept {
        return clearance_share * radii_[navigator];
    }

    /// The first building that the point is in, or `none`.
    [[nodiscard]] std::uint32_t holder_of(glm::vec2 point, float clearance) const {
        std::uint32_t first = none;
        for_each_near({point, point}, clearance, [&](std::uint32_t building) {
            if (building < first && outline(building, clearance).contains(point)) first = building;
        });
        return first;
    }

    [[nodiscard]] std::optional<Hit> first_hit(glm::vec2 from, glm::vec2 to, float clearance) const {
        Box line{from, from};
        line.include(to);
        std::pair first(2.0f, none);
        for_each_near(line, clearance, [&](std::uint32_t building) {
            if (const auto share = outline(building, clearance).entry(from, to))
                first = (std::min)(first, std::pair(*share, building));
        });
        if (first.second == none) return std::nullopt;
        const Outline met = outline(first.second, clearance);
        const glm::vec2 point = from + (to - from) * first.first;
        const glm::vec2 normal = met.way_out(point);
        return Hit{first.second, met.put_out(point, normal), normal};
    }

    /// Tries each way out of the building that the point is in, and so on for those that it then lands in.
    /// Deep in a block of buildings, it settles for the way out along x.
    [[nodiscard]] glm::vec2 nearest_point(glm::vec2 point, float clearance) const {
        std::optional<glm::vec2> best;
        seek_ground({point, clearance}, point, most_buildings_left, best);
        for (std::uint32_t tries = 0; !best && tries < size(); ++tries) {
            const std::uint32_t holder = holder_of(point, clearance);
            if (holder == none) break;
            const Outline inside = outline(holder, clearance);
            point.x = inside.box().bounds().high.x + inside.skin();
        }
        return best.value_or(point);
    }

private:
    struct Query {
        glm::vec2 point;
        float clearance;
    };

    void seek_ground(const Query& query, glm::vec2 point, int depth, std::optional<glm::vec2>& best) const {
        if (best && distance_squared(query.point, point) >= distance_squared(query.point, *best)) return;
        const std::uint32_t holder = holder_of(point, query.clearance);
        if (holder == none) best = point;
        if (holder == none || depth == 0) return;
        const Outline inside = outline(holder, query.clearance);
        const glm::vec2 axis = inside.core.axis;
        for (const glm::vec2 way : {inside.way_out(point), axis, left_of(axis), -axis, -left_of(axis)})
            seek_ground(query, inside.put_out(point, way), depth - 1, best);
    }

    void for_each_near(const Box& area, float clearance, const auto& visit) const {
        tree_.for_each_overlap(root_, {area.low - clearance, area.high + clearance},
                               [&](const BoxNode& leaf) {
                                   for (const std::uint32_t building : tree_.items_of(leaf)) visit(building);
                                   return true;
                               });
    }

    void rebuild(const StdVector<Site>& sites) {
        sites_ = sites;
        walls_.clear();
        for (const Site& site : sites) Outline::of(site).add_walls(walls_);
        sets_.build(walls_);
        numbers_.resize(sites.size());
        std::iota(numbers_.begin(), numbers_.end(), 0U);
        tree_.shrink_to({});
        if (empty()) return;
        root_ = tree_.add(numbers_, buildings_a_leaf, Split::by_position,
                          [&](std::uint32_t building) { return outline(building, 0).box().bounds(); });
    }

    /// If there are too many, some kinds share the navigator of a larger one.
    void list_radii(const StdVector<KindSettings>& kinds) {
        radii_.assign(1, 0);
        for (const KindSettings& kind : kinds) {
            if (kind.speed > 0) radii_.push_back(kind.radius);
        }
        std::sort(radii_.begin(), radii_.end());
        radii_.erase(std::unique(radii_.begin(), radii_.end()), radii_.end());
        if (radii_.size() <= most_map_kinds) return;
        for (std::size_t i = 1; i < most_map_kinds; ++i)
            radii_[i] = radii_[i * (radii_.size() - 1) / (most_map_kinds - 1)];
        radii_.resize(most_map_kinds);
    }

    StdVector<Site> sites_;

    BoxTree tree_;
    std::uint32_t root_ = 0;
    StdVector<std::uint32_t> numbers_;
    StdVector<Wall> walls_;
    avoidance::detail::WallSets sets_;
    StdVector<float> radii_; ///< By navigator.
};

} // namespace TACTICA_NAMESPACE::rts::detail
