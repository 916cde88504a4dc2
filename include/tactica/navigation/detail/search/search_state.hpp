#pragma once

// The memory of a search. funnel_search.hpp says how it is used.

#include <tactica/core/memory.hpp>
#include <tactica/navigation/detail/search/funnel.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace TACTICA_NAMESPACE::navigation::detail {

/// An array that is cleared at no cost: an entry counts only while it has the array's current stamp.
template <class T>
class StampedArray {
public:
    void clear(std::size_t count) {
        if (++stamp_ == 0) {
            entries_.clear();
            stamp_ = 1;
        }
        if (entries_.size() < count) entries_.resize(count);
    }

    [[nodiscard]] T value_or(Index index, T blank) const noexcept {
        return entries_[index].stamp == stamp_ ? entries_[index].value : blank;
    }

    /// The value, which starts as `blank`.
    [[nodiscard]] T& at(Index index, T blank) noexcept {
        entries_[index] = {stamp_, value_or(index, blank)};
        return entries_[index].value;
    }

private:
    struct Entry {
        std::uint32_t stamp = 0;
        T value{};
    };

    StdVector<Entry> entries_;
    std::uint32_t stamp_ = 0;
};

/// A funnel that waits to cross its mouth.
struct Route {
    Funnel funnel;
    Edge exit = no_edge;
    Index rival = no_index; ///< The next route through the same side.
    bool is_beaten = false;
};

/// Routes by least estimate, and of equal ones the newest. A route that is queued often comes first at once,
/// so the first waits outside the heap.
class RouteQueue {
public:
    void clear(std::size_t room) {
        first_.reset();
        heap_.clear();
        heap_.reserve(room);
    }

    /// `endless` if it is empty.
    [[nodiscard]] double least_estimate() const noexcept {
        if (first_) return first_->estimate;
        return heap_.empty() ? endless : heap_.front().estimate;
    }

    [[nodiscard]] bool is_empty() const noexcept { return !first_ && heap_.empty(); }

    /// `route` is the newest so far.
    void push(double estimate, Index route) {
        std::optional<Entry> rest = Entry{estimate, route};
        if (estimate <= least_estimate()) std::swap(rest, first_);
        if (!rest) return;
        heap_.push_back(*rest);
        std::push_heap(heap_.begin(), heap_.end());
    }

    [[nodiscard]] Index pop() {
        if (first_) return std::exchange(first_, std::nullopt)->route;
        std::pop_heap(heap_.begin(), heap_.end());
        const Index route = heap_.back().route;
        heap_.pop_back();
        return route;
    }

private:
    struct Entry {
        double estimate;
        Index route;

        bool operator<(const Entry& other) const noexcept {
            return estimate != other.estimate ? estimate > other.estimate : route < other.route;
        }
    };

    std::optional<Entry> first_;
    StdVector<Entry> heap_;
};

struct SearchState {
    PathTree tree;
    StdVector<Route> routes;
    RouteQueue queue;
    StampedArray<double> distances;   ///< By vertex: the shortest path so far.
    StampedArray<Index> first_routes; ///< By edge: the head of the list of rivals through it.
    Index start_triangle = no_index;
    std::uint64_t sides_reached = 0; ///< How many have such a list.
    /// Steps so far: triangles entered and rivals compared.
    std::uint64_t work = 0;

    /// Empties it, and takes the memory that ordinary searches on this surface need.
    void clear(const Surface& surface) {
        const std::size_t triangles = surface.triangles.size();
        distances.clear(surface.points.size());
        first_routes.clear(4 * triangles);
        sides_reached = 0;
        routes.clear();
        queue.clear(triangles + 3);
        tree.reserve(3 * triangles + 4);
        routes.reserve(2 * triangles + 3);
    }
};

/// The memory of a search for one goal.
struct PathScratch {
    SearchState search;
    StampedArray<Index> goal_sides; ///< By triangle: the bit of the side that leads down the goal's dead end.
    StampedArray<float> bounds;     ///< By vertex: what the landmarks say of its distance to the goal.
};

/// A funnel that has entered a triangle.
struct Arrival {
    Funnel funnel;
    Index next = no_index; ///< The next arrival in the same triangle.
};

/// The memory of a search that spreads from a goal, and keeps the way back from every triangle.
struct SharedState {
    SearchState search;
    StdVector<Arrival> arrivals;
    StampedArray<Index> first_arrivals; ///< By triangle.
};

} // namespace TACTICA_NAMESPACE::navigation::detail
