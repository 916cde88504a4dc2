#pragma once

// Best-first search over the triangles of a surface, in which each route carries its own funnel and so knows
// its true length. A route runs down a corridor without touching the queue. At a junction it forks, and both
// halves are queued by an estimate that is never too long.
//
// Routes that pass an obstacle on different sides reach the same triangles, and the search stays small only
// by dropping most of them. Three rules do, and none can drop the only shortest path to any point:
//  1. a shorter path to the route's apex is known;
//  2. every point of its mouth is reached sooner by going to one of the mouth's ends and then along it;
//  3. a rival, which is another route through the same side, is no longer to both ends.
//
// A target says where the search is going:
//  - `exits_of(triangle)`: a bit for each side worth leaving by;
//  - `enter(triangle, funnel)`: hears of each crossing, and returns whether the route goes on;
//  - `estimate(funnel)`: the order of the queue;
//  - `bound()`: the estimate at which the search is over;
//  - `needs_every_vertex`: whether the far corner of a triangle with no exit gets its distance too.

#include <tactica/navigation/detail/search/search_state.hpp>
#include <tactica/navigation/detail/tuning.hpp>

#include <algorithm>
#include <cstdint>

namespace TACTICA_NAMESPACE::navigation::detail {

/// More work than any search does.
inline constexpr std::uint64_t endless_work = std::uint64_t{1} << 62;

/// Settling for any path crosses each side once, so it ends and finds its goal whatever the geometry.
enum class Aim : std::uint8_t { shortest, any_path };

template <class Target>
class FunnelSearch {
public:
    FunnelSearch(const Surface& surface, SearchState& state, Target& target, Aim aim = Aim::shortest) noexcept
        : surface_(surface), state_(state), tree_(state.tree), target_(target), aim_(aim) {}

    /// Forgets all but the count of work.
    void start(const Place& place) {
        state_.clear(surface_);
        state_.start_triangle = place.triangle;
        tree_.restart(place.point);
        for (const Index corner : surface_.triangles[place.triangle].corners) add_node(0, corner);
        for (Index side = 0; side < 3; ++side) {
            if ((target_.exits_of(place.triangle) >> side & 1) == 0) continue;
            offer({.left = 1 + (side + 1) % 3, .right = 1 + side}, edge_of(place.triangle, side));
        }
    }

    /// Goes on until the search is over, and returns true, or until the count of work reaches `last_step`. A
    /// route goes back into the queue after `stride` steps down one corridor.
    bool run_until(std::uint64_t last_step, std::uint64_t stride = endless_work) {
        while (state_.queue.least_estimate() < target_.bound()) {
            if (state_.work >= last_step) return false;
            take_next((std::min)(last_step, state_.work + stride));
        }
        return true;
    }

    /// Follows the best route in the queue, until `last_step` at the latest.
    void take_next(std::uint64_t last_step) {
        const Route route = state_.routes[state_.queue.pop()];
        if (!route.is_beaten && !is_detour(route.funnel)) follow(route.funnel, route.exit, last_step);
    }

private:
    TACTICA_DETAIL_INLINE Index add_node(Index parent, Index vertex) {
        const Index node = tree_.add(parent, surface_.point(vertex), vertex);
        double& best = state_.distances.at(vertex, endless);
        best = (std::min)(best, tree_[node].distance);
        return node;
    }

    [[nodiscard]] double best_at(Index node) const noexcept {
        return state_.distances.value_or(tree_[node].vertex, endless);
    }

    [[nodiscard]] bool is_late(Index node) const noexcept {
        return tree_[node].distance > best_at(node) * detour_factor;
    }

    /// Rules 1 and 2. For the second, one point decides: the one where the ways by both ends are equally
    /// long.
    [[nodiscard]] bool is_detour(const Funnel& funnel) const noexcept {
        if (aim_ == Aim::any_path) return false;
        if (funnel.apex != 0 && is_late(funnel.apex)) return true;
        if (!is_late(funnel.left) || !is_late(funnel.right)) return false;
        const double width = tree_.width_of(funnel);
        const double offset = (best_at(funnel.right) - best_at(funnel.left) + width) / 2;
        return tree_.distance_on_mouth(funnel, offset, width) >
               (best_at(funnel.left) + offset) * detour_factor;
    }

    /// Carries a funnel down a corridor, as far as the next junction.
    void follow(Funnel funnel, Edge exit, std::uint64_t last_step) {
        do {
            ++state_.work;
            const Edge entry = surface_.across(exit);
            const Index triangle = triangle_of(entry);
            if (triangle == state_.start_triangle || !target_.enter(triangle, funnel)) return;
            const Index exits = target_.exits_of(triangle) & ~bit_of(entry);
            if (exits == 0 && !Target::needs_every_vertex) return;
            const Index tip = surface_.origin(before(entry));
            const Point point = surface_.point(tip);
            if (exits == bit_of(after(entry))) {
                Index bend = tree_.bend_on_left(funnel, point);
                if (bend == funnel.apex) funnel.apex = bend = tree_.bend_on_right(funnel, point);
                funnel.left = add_node(bend, tip);
                exit = after(entry);
            } else if (exits == bit_of(before(entry))) {
                Index bend = tree_.bend_on_right(funnel, point);
                if (bend == funnel.apex) funnel.apex = bend = tree_.bend_on_left(funnel, point);
                funnel.right = add_node(bend, tip);
                exit = before(entry);
            } else {
                const Index left = tree_.bend_on_left(funnel, point);
                const Index right = left == funnel.apex ? tree_.bend_on_right(funnel, point) : funnel.apex;
                const Index node = add_node(left == funnel.apex ? right : left, tip);
                if (exits == 0) return;
                offer({left, funnel.left, node}, before(entry));
                offer({right, node, funnel.right}, after(entry));
                return;
            }
        } while (state_.work < last_step);
        enqueue({funnel, exit});
    }

    /// Queues a route unless a rule drops it, and unlinks the rivals that it beats.
    void offer(const Funnel& funnel, Edge exit) {
        if (is_detour(funnel)) return;
        Index& first = state_.first_routes.at(exit, no_index);
        if (aim_ == Aim::any_path && first != no_index) return;
        state_.sides_reached += first == no_index ? 1 : 0;
        const double left = tree_[funnel.left].distance;
        const double right = tree_[funnel.right].distance;
        Index* link = &first;
        for (Index compared = 0; compared < most_rivals && *link != no_index; ++compared) {
            ++state_.work;
            Route& rival = state_.routes[*link];
            const double rival_left = tree_[rival.funnel.left].distance;
            const double rival_right = tree_[rival.funnel.right].distance;
            if (rival_left <= left * tie_factor && rival_right <= right * tie_factor) return;
            if (left <= rival_left && right <= rival_right) {
                rival.is_beaten = true;
                *link = rival.rival;
            } else {
                link = &rival.rival;
            }
        }
        first = enqueue({funnel, exit, first});
    }

    Index enqueue(const Route& route) {
        const Index number = count_of(state_.routes);
        state_.routes.push_back(route);
        state_.queue.push(target_.estimate(route.funnel), number);
        return number;
    }

    const Surface& surface_;
    SearchState& state_;
    PathTree& tree_;
    Target& target_;
    Aim aim_;
};

} // namespace TACTICA_NAMESPACE::navigation::detail
