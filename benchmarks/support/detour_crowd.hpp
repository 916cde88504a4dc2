#pragma once

// DetourCrowd on the counterflow workload: the baseline of avoidance.speed and combat.tick.
// Link optional::detour.

#include "benchmarks/support/counterflow.hpp"
#include "benchmarks/support/figures.hpp"

#include <DetourCrowd.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace bench {

/// Agents that are asked for velocities, not paths, on a mesh of one square whose edges are out of their
/// range: the least work that DetourCrowd can be given.
class DetourCrowd {
public:
    explicit DetourCrowd(const std::vector<counterflow::Unit>& units, bool avoids = true) : avoids_(avoids) {
        is_ready_ =
            build_square() && crowd_.init(static_cast<int>(units.size()), counterflow::radius, &mesh_);
        for (const counterflow::Unit& unit : units) is_ready_ = is_ready_ && add(unit);
    }

    [[nodiscard]] bool is_ready() const { return is_ready_; }

    void run() {
        for (int step = 0; step < counterflow::steps; ++step) crowd_.update(counterflow::dt, nullptr);
    }

    /// Detour also pushes its agents apart, which would hide whether it avoids, so only their velocities
    /// count.
    [[nodiscard]] static counterflow::Outcome play(std::size_t count, bool avoids = true) {
        const std::vector<counterflow::Unit> start = counterflow::units(count);
        DetourCrowd detour(start, avoids);
        if (!detour.is_ready()) return {};
        return counterflow::play(start, [&](std::vector<counterflow::Unit>& units) {
            detour.crowd_.update(counterflow::dt, nullptr);
            int index = 0;
            for (counterflow::Unit& unit : units) {
                const dtCrowdAgent* const agent = detour.crowd_.getAgent(index++);
                unit.position += glm::vec2(agent->vel[0], agent->vel[2]) * counterflow::dt;
            }
        });
    }

private:
    [[nodiscard]] bool build_square() {
        constexpr unsigned short side = 1000;
        constexpr unsigned short border = 0x800f;
        const std::array<unsigned short, 12> vertices{0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0};
        const std::array<unsigned short, 8> polygon{0, 1, 2, 3, border, border, border, border};
        const unsigned short flags = 1;
        const unsigned char area = 0;
        dtNavMeshCreateParams square{};
        square.verts = vertices.data();
        square.vertCount = 4;
        square.polys = polygon.data();
        square.polyFlags = &flags;
        square.polyAreas = &area;
        square.polyCount = 1;
        square.nvp = 4;
        square.bmin[0] = square.bmin[2] = -100;
        square.bmax[0] = square.bmax[2] = side - 100;
        square.bmax[1] = square.walkableHeight = 2;
        square.walkableRadius = counterflow::radius;
        square.cs = square.ch = 1;
        unsigned char* data = nullptr;
        int size = 0;
        return dtCreateNavMeshData(&square, &data, &size) &&
               dtStatusSucceed(mesh_.init(data, size, DT_TILE_FREE_DATA));
    }

    /// Height, acceleration and separation weight are those of Recast's demo.
    [[nodiscard]] bool add(const counterflow::Unit& unit) {
        dtCrowdAgentParams agent{};
        agent.radius = unit.radius;
        agent.height = 2;
        agent.maxAcceleration = 8;
        agent.maxSpeed = unit.top_speed;
        agent.collisionQueryRange = counterflow::range;
        agent.pathOptimizationRange = unit.radius * 30;
        agent.separationWeight = 2;
        agent.updateFlags = avoids_ ? DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_SEPARATION : DT_CROWD_SEPARATION;
        const std::array<float, 3> position{unit.position.x, 0, unit.position.y};
        const std::array<float, 3> wanted{unit.wanted_velocity.x, 0, unit.wanted_velocity.y};
        const int index = crowd_.addAgent(position.data(), &agent);
        return index >= 0 && crowd_.getAgent(index)->state == DT_CROWDAGENT_STATE_WALKING &&
               crowd_.requestMoveVelocity(index, wanted.data());
    }

    bool avoids_;
    dtNavMesh mesh_;
    dtCrowd crowd_;
    bool is_ready_ = false;
};

/// The body of a Timed benchmark whose items are unit-steps of 1,000 units. Setting up is not timed.
inline void time_detour_crowd(benchmark::State& state) {
    const std::vector<counterflow::Unit> start = counterflow::units(counterflow::timed_count);
    static const bool passes = DetourCrowd::play(counterflow::checked_count).avoids();
    static const bool passes_without_avoidance =
        DetourCrowd::play(counterflow::checked_count, false).avoids();
    if (!require(state, passes, "DetourCrowd's agents stood still or walked into each other") ||
        !require(state, !passes_without_avoidance, "the check passes a DetourCrowd with avoidance off")) {
        return;
    }
    std::optional<DetourCrowd> crowd;
    for ([[maybe_unused]] const auto iteration : state) {
        state.PauseTiming();
        crowd.emplace(start);
        if (!require(state, crowd->is_ready(), "DetourCrowd could not be set up")) return;
        state.ResumeTiming();
        crowd->run();
    }
    state.SetItemsProcessed(state.iterations() * counterflow::steps *
                            static_cast<std::int64_t>(start.size()));
}

} // namespace bench
