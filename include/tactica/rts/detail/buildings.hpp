#pragma once

// The buildings that stand on open ground, as outlines for searches and as walls for avoidance. A question
// about the ground gives a *clearance*, by which the outlines are grown for the centre of a unit of that
// size.

#include <tactica/avoidance/detail/wall_sets.hpp>
#include <tactica/core/detail/spatial/box_tree.hpp>

#include <tactica/rts/detail/kinds.hpp>
#include <tactica/rts/detail/outline.hpp>

#include <algorithm>
#include <bitset>
#include <numeric>
#include <optional>

namespace TACTICA_NAMESPACE::rts::detail {

/// Calls `visit(site)` for each of `sites` that is not among `others`. Both are by rising id.
inline void for_each_missing(std::span<const Site> sites, std::span<const Site> others, const auto& visit) {
    for (const Site& site : sites) {
        while (!others.empty() && others.front().id < site.id) others = others.subspan(1);
        if (others.empty() || others.front() != site) visit(site);
    }
}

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
        if (sites_ != state.sites || tile_size_ != state.settings.tile_size) follow(state);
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
        tree_.for_each_overlap(root_, Box::around(point, clearance), [&](const BoxNode& leaf) {
            for (const std::uint32_t building : tree_.items_of(leaf)) {
                if (building < first && outline(building, clearance).contains(point)) first = building;
            }
            return true;
        });
        return first;
    }

    [[nodiscard]] std::optional<Hit> first_hit(glm::vec2 from, glm::vec2 to, float clearance) const {
        const float length = detail::distance(from, to);
        std::pair first(1.0f, none);
        const auto may_hold_it = [&](std::uint32_t node, float squared_distance) {
            const Box& box = tree_.node(node).box;
            return std::sqrt(squared_distance) <= first.first * length + clearance &&
                   meets({box.low - clearance, box.high + clearance}, from, to);
        };
        tree_.for_each_near(root_, from, may_hold_it, [&](const BoxNode& leaf) {
            for (const std::uint32_t building : tree_.items_of(leaf)) {
                if (const auto share = outline(building, clearance).entry(from, to))
                    first = (std::min)(first, std::pair(*share, building));
            }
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
        for (const glm::vec2& way : {inside.way_out(point), axis, left_of(axis), -axis, -left_of(axis)})
            seek_ground(query, inside.put_out(point, way), depth - 1, best);
    }

    /// The walls' tiles repeat across the world, so that a building's own place gives its tile.
    [[nodiscard]] std::uint32_t tile_of(const Site& site) const noexcept {
        const auto along = [&](float coordinate) {
            return static_cast<std::uint32_t>(
                       static_cast<std::int64_t>(std::floor(coordinate / tile_size_))) %
                   wall_tiles_across;
        };
        return along(site.position.y) * wall_tiles_across + along(site.position.x);
    }

    void follow(const State& state) {
        std::bitset<std::size_t{wall_tiles_across} * wall_tiles_across> has_changed;
        if (std::exchange(tile_size_, state.settings.tile_size) != state.settings.tile_size)
            has_changed.set();
        const auto note = [&](const Site& site) { has_changed[tile_of(site)] = true; };
        for_each_missing(sites_, state.sites, note);
        for_each_missing(state.sites, sites_, note);
        sites_ = state.sites;
        for (std::uint32_t tile = 0; tile < has_changed.size(); ++tile) {
            if (has_changed[tile]) build_walls(tile);
        }
        build_tree();
    }

    void build_walls(std::uint32_t tile) {
        walls_.clear();
        for (const Site& site : sites_) {
            if (tile_of(site) == tile) Outline::of(site).add_walls(walls_);
        }
        sets_.replace(tile, avoidance::detail::every_layer, walls_);
    }

    void build_tree() {
        bounds_.clear();
        for (const Site& site : sites_) {
            const Outline shape = Outline::of(site);
            bounds_.push_back(shape.grown(shape.skin()).box().bounds());
        }
        numbers_.resize(sites_.size());
        std::iota(numbers_.begin(), numbers_.end(), 0U);
        tree_.shrink_to({});
        if (empty()) return;
        root_ = tree_.add(numbers_, buildings_a_leaf, Split::by_position,
                          [&](std::uint32_t building) { return bounds_[building]; });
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

    float tile_size_ = 0;
    StdVector<Box> bounds_;
    BoxTree tree_;
    std::uint32_t root_ = 0;
    StdVector<std::uint32_t> numbers_;
    StdVector<Wall> walls_;
    avoidance::detail::WallSets sets_;
    StdVector<float> radii_; ///< By navigator.
};

} // namespace TACTICA_NAMESPACE::rts::detail
