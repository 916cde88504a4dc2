#pragma once

// The Detour side of the races: its polygons, and the three calls that make a path.

#include "workload.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace bench {

inline constexpr std::size_t most_corners = 6;

/// Laid out as Recast leaves them, in cells.
struct DetourPolygons {
    /// x, height and y of each.
    std::vector<unsigned short> vertices{};
    /// For each, `most_corners` vertices and then as many neighbours; 0xffff for none.
    std::vector<unsigned short> polygons{};
    std::vector<unsigned char> areas{};
    /// In cells: how far off the polygons a start or a goal may lie.
    float reach = 0.01f;
};

class DetourPeer {
public:
    DetourPeer(const example::GridMap& map, const DetourPolygons& ground) : reach_(ground.reach) {
        const std::vector<unsigned short> flags(ground.areas.size(), 1);
        dtNavMeshCreateParams parameters{};
        parameters.verts = ground.vertices.data();
        parameters.vertCount = static_cast<int>(ground.vertices.size() / 3);
        parameters.polys = ground.polygons.data();
        parameters.polyFlags = flags.data();
        parameters.polyAreas = ground.areas.data();
        parameters.polyCount = static_cast<int>(ground.areas.size());
        parameters.nvp = most_corners;
        parameters.bmax[0] = static_cast<float>(map.width);
        parameters.bmax[1] = 1;
        parameters.bmax[2] = static_cast<float>(map.height);
        parameters.cs = parameters.ch = 1;
        parameters.buildBvTree = true;
        unsigned char* data = nullptr;
        int size = 0;
        room_ = parameters.polyCount + 4;
        is_ready = dtCreateNavMeshData(&parameters, &data, &size) &&
                   dtStatusSucceed(mesh_.init(data, size, DT_TILE_FREE_DATA)) &&
                   dtStatusSucceed(query_.init(&mesh_, room_));
        corridor_.resize(static_cast<std::size_t>(room_));
        corners_.resize(3 * corridor_.size());
    }

    void set_cost(std::uint8_t area, float cost) { filter_.setAreaCost(area, cost); }

    /// Whether the path is complete.
    bool find_path(const Scenario& scenario) {
        const std::array<float, 3> from{scenario.start.x, 0, scenario.start.y};
        const std::array<float, 3> to{scenario.goal.x, 0, scenario.goal.y};
        const std::array<float, 3> extent{reach_, 1, reach_};
        dtPolyRef first = 0;
        dtPolyRef last = 0;
        int count = 0;
        query_.findNearestPoly(from.data(), extent.data(), &filter_, &first, nullptr);
        query_.findNearestPoly(to.data(), extent.data(), &filter_, &last, nullptr);
        return query_.findPath(first, last, from.data(), to.data(), &filter_, corridor_.data(), &count,
                               room_) == DT_SUCCESS &&
               query_.findStraightPath(from.data(), to.data(), corridor_.data(), count, corners_.data(),
                                       nullptr, nullptr, &corner_count_, room_) == DT_SUCCESS;
    }

    [[nodiscard]] std::vector<glm::vec2> points() const {
        std::vector<glm::vec2> points(static_cast<std::size_t>(corner_count_));
        for (std::size_t index = 0; index < points.size(); ++index)
            points[index] = {corners_[3 * index], corners_[3 * index + 2]};
        return points;
    }

    bool is_ready = false;

private:
    dtNavMesh mesh_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    float reach_;
    int room_ = 0;
    std::vector<dtPolyRef> corridor_;
    std::vector<float> corners_;
    int corner_count_ = 0;
};

} // namespace bench
