#pragma once

#include <tactica/navigation/detail/map/layer.hpp>

#include <cstddef>

namespace TACTICA_NAMESPACE::navigation::detail::map {

/// A binary heap of numbered items, each in it at most once, whose keys can be lowered.
class Queue {
public:
    void reserve(std::size_t count) {
        heap_.reserve(count);
        places_.reserve(count);
    }

    /// Empties it, with room for items below `count`.
    void reset(std::size_t count) {
        for (const Entry& entry : heap_) places_[entry.item] = no_index;
        heap_.clear();
        if (places_.size() >= count) return;
        places_.resize(count, no_index);
        heap_.reserve(count);
    }

    [[nodiscard]] bool empty() const noexcept { return heap_.empty(); }
    [[nodiscard]] std::size_t size() const noexcept { return heap_.size(); }
    [[nodiscard]] Total least_key() const noexcept { return heap_.front().key; }

    /// Adds the item, or lowers its key.
    void offer(Index item, Total key) {
        if (places_[item] == no_index) {
            places_[item] = count_of(heap_);
            heap_.emplace_back();
        }
        rise(places_[item], {key, item});
    }

    Index pop() noexcept {
        const Index item = heap_.front().item;
        const Entry last = heap_.back();
        heap_.pop_back();
        places_[item] = no_index;
        if (heap_.empty()) return item;
        Index hole = 0;
        for (Index child = 1; child < heap_.size(); child = 2 * hole + 1) {
            if (child + 1 < heap_.size()) child += heap_[child + 1].key < heap_[child].key ? 1U : 0U;
            put(hole, heap_[child]);
            hole = child;
        }
        rise(hole, last);
        return item;
    }

private:
    struct Entry {
        Total key = 0;
        Index item = 0;
    };

    void put(Index place, Entry entry) noexcept {
        heap_[place] = entry;
        places_[entry.item] = place;
    }

    void rise(Index hole, Entry entry) noexcept {
        for (; hole > 0 && entry.key < heap_[(hole - 1) / 2].key; hole = (hole - 1) / 2) {
            put(hole, heap_[(hole - 1) / 2]);
        }
        put(hole, entry);
    }

    StdVector<Entry> heap_;
    StdVector<Index> places_; ///< By item: its place in the heap.
};

/// Dijkstra's search over a tile's links. `costs`, by node, holds the sources' costs and gets everyone's.
/// `next_nodes` gets each node's next towards a source; a source keeps `no_node` unless a link is as good.
template <class T>
void spread(const Tile& tile, T* costs, std::uint16_t* next_nodes, Queue& queue) {
    queue.reset(tile.nodes.size());
    for (Index node = 0; node < tile.nodes.size(); ++node) {
        next_nodes[node] = no_node;
        if (costs[node] != no_way<T>) queue.offer(node, costs[node]);
    }
    while (!queue.empty()) {
        const Index node = queue.pop();
        const T reached = costs[node];
        const Link* const end = tile.links.data() + tile.first_links[node + 1];
        for (const Link* link = tile.links.data() + tile.first_links[node]; link != end; ++link) {
            const T cost = reached + link->cost;
            if (cost > costs[link->to]) continue;
            costs[link->to] = cost;
            next_nodes[link->to] = static_cast<std::uint16_t>(node);
            queue.offer(link->to, cost);
        }
    }
}

} // namespace TACTICA_NAMESPACE::navigation::detail::map
