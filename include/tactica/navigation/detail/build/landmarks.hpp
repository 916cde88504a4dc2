#pragma once

// Chooses landmarks farthest first: each is the vertex that lies farthest, on foot, from those before it.
// That spreads them round the rim of the map, where they bound the most paths. Each island has its own.

#include <tactica/core/memory.hpp>
#include <tactica/navigation/detail/mesh_data.hpp>
#include <tactica/navigation/detail/search/spread.hpp>

#include <algorithm>
#include <cstddef>
#include <span>

namespace TACTICA_NAMESPACE::navigation::detail {

class LandmarkChooser {
public:
    explicit LandmarkChooser(const Surface& surface)
        : surface_(surface), distances_(surface.points.size()), gaps_(surface.points.size(), endless) {}

    [[nodiscard]] Landmarks choose(Index count) && {
        Landmarks landmarks{.count = count};
        if (count == 0) return landmarks;
        landmarks.distances.resize(surface_.points.size() * count);
        // The first is the farthest from any one vertex.
        measure_from(farthest_of_each_island(gaps_));
        for (Index landmark = 0; landmark < count; ++landmark) {
            measure_from(farthest_of_each_island(landmark == 0 ? distances_ : gaps_));
            for (std::size_t vertex = 0; vertex < gaps_.size(); ++vertex) {
                gaps_[vertex] = (std::min)(gaps_[vertex], distances_[vertex]);
                const auto distance = static_cast<float>(distances_[vertex]);
                landmarks.distances[vertex * count + landmark] = distance;
                landmarks.longest = (std::max)(landmarks.longest, distance);
            }
        }
        return landmarks;
    }

private:
    [[nodiscard]] StdVector<Index> farthest_of_each_island(std::span<const double> distances) const {
        StdVector<Index> farthest(surface_.island_count, no_index);
        for (Index vertex = 0; vertex < count_of(distances); ++vertex) {
            Index& best = farthest[surface_.triangles[triangle_of(surface_.fans[vertex])].island];
            if (best == no_index || distances[vertex] > distances[best]) best = vertex;
        }
        return farthest;
    }

    void measure_from(std::span<const Index> vertices) {
        EveryVertex target(surface_, state_.tree);
        FunnelSearch search(surface_, state_, target);
        for (const Index source : vertices) {
            search.start({surface_.point(source), triangle_of(surface_.fans[source])});
            search.run_until(endless_work);
            for (Index node = 1; node < state_.tree.size(); ++node) {
                const Index vertex = state_.tree[node].vertex;
                distances_[vertex] = state_.distances.value_or(vertex, 0);
            }
        }
    }

    const Surface& surface_;
    SearchState state_;
    StdVector<double> distances_; ///< By vertex: from the newest landmark.
    StdVector<double> gaps_;      ///< By vertex: from the nearest landmark so far.
};

} // namespace TACTICA_NAMESPACE::navigation::detail
